"""Every YAML example in the docs loads, and every link leads somewhere."""

import re

import pytest
import yaml

from rig import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]
EXAMPLES = {
    f"{page.stem}_{number}".lower().replace("-", "_"): yaml.safe_load(text)
    for page in PAGES
    for number, text in enumerate(
        re.findall(
            r"^ *```yaml\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE
        )
    )
}


def as_configuration(name, example):
    """Put a lone action call into a script."""
    return (
        {"script": {name: {"sequence": [example]}}} if "action" in example else example
    )


def steps(node):
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for item in node:
            yield from steps(item)


def test_every_example_loads(make_hass):
    config = {"automation": [], "script": {}}
    for name, example in EXAMPLES.items():
        if example.get("type") == "custom:run-once-card":
            continue
        for domain, value in as_configuration(name, example).items():
            if domain == "automation":
                # Off, since they name hosts and folders that are not ours.
                config[domain] += [
                    it | {"id": f"{name}_{n}", "initial_state": False}
                    for n, it in enumerate(value)
                ]
            else:
                config[domain] = config.get(domain, {}) | (value or {})
    # Folders that a reader has, and this machine does not.
    config.get("homeassistant", {}).pop("allowlist_external_dirs", None)
    hass = make_hass(config | {"automation": []})
    hass.set_automations(config["automation"])

    states = [
        state["state"]
        for state in hass.get("/api/states").json
        if state["entity_id"].startswith(("automation.", "script."))
    ]
    assert states == ["off"] * (len(config["automation"]) + len(config["script"]))
    assert "ERROR" not in hass.log()

    described = hass.ws({"type": "get_services"})["run_once"]
    for step in steps(list(EXAMPLES.values())):
        if str(step.get("action")).startswith("run_once."):
            offered = set().union(*steps(described[step["action"].partition(".")[2]]))
            assert set(step.get("data", ())) <= offered


def test_every_example_gives_only_inputs_that_its_blueprint_has():
    uses = [
        it["use_blueprint"]
        for it in steps([*EXAMPLES.values()])
        if "use_blueprint" in it
    ]
    folder = CHECKOUT / "blueprints/automation"
    for use in uses:
        offered = re.findall(r"!input (\w+)", (folder / use["path"]).read_text())
        assert set(use["input"]) <= set(offered)
    shipped = {f"run_once/{path.name}" for path in (folder / "run_once").iterdir()}
    assert {use["path"] for use in uses} == shipped


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings_that_exist(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            slugs = [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ]
            assert anchor in slugs
