"""The YAML examples of today's manual, and those of each release as printed."""

import re

import yaml

from rig import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]
EXAMPLES = {
    f"{page.stem}_{number}".lower().replace("-", "_"): yaml.safe_load(text)
    for page in PAGES
    for number, text in enumerate(
        re.findall(
            r"^ *```ya?ml\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE
        ),
        start=1,
    )
}
# A file is named after its page, and its place on that page.
VERSION_1 = CHECKOUT / "tests/fixtures/version_1_manual"
# The other six examples of 0.2.0 are those of 0.1.0, without an alias.
VERSION_2 = CHECKOUT / "tests/fixtures/version_2_manual"


def printed(name, places=(), manual=VERSION_1):
    """Return a released example, with our own hosts and folders for the reader's."""
    text = (manual / f"{name}.yaml").read_text()
    for theirs, ours in dict(places).items():
        assert theirs in text
        text = text.replace(theirs, str(ours))
    assert "example.com" not in text, "It would call a host that is not ours"
    return yaml.safe_load(text)
