"""What people install works: the release zip, a clone, and the demo."""

import re
import subprocess
import zipfile

import pytest

from rig import CHECKOUT, VENVS
from tests.configs import guard, rest_commands

from .asking import deliver

FOLDER = "custom_components/run_once"

# The Marketplace's own code, which the newest Home Assistant has.
EXTRACT = """
import json, sys
from homeassistant.components.marketplace.repositories import base
archive = base.RepositoryArchive(sys.stdin.buffer.read())
settings = json.loads(archive.read("hacs.json"))
read = base.RepositoryManifest.from_dict(settings).to_dict()
assert {name: read[name] for name in settings} == settings
archive.extract_directory(sys.argv[1], sys.argv[2])
"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def from_the_release_zip(scratch, target):
    run(CHECKOUT / "scripts/release", scratch)
    with zipfile.ZipFile(scratch / "run_once.zip") as archive:
        archive.extractall(target)


def from_a_clone(scratch, target):
    run("git", "clone", "--quiet", "--depth=1", CHECKOUT.as_uri(), scratch / "clone")
    archive = run(
        "git", "archive", "--format=zip", "--prefix=x/", "HEAD", cwd=scratch / "clone"
    )
    run(VENVS / "live/bin/python", "-c", EXTRACT, FOLDER, target, input=archive)


@pytest.mark.parametrize("install", [from_the_release_zip, from_a_clone])
def test_one_folder_is_all_that_an_empty_home_assistant_needs(
    make_hass, destination, tmp_path, install
):
    name = install.__name__
    hass = make_hass(
        {"rest_command": rest_commands(destination, 60)},
        install=None,
        start=False,
        warm=False,
    )
    install(tmp_path, hass.config_dir / FOLDER)
    hass.start()
    hass.add_entry({}, "run_once")

    listed = hass.ws({"type": "blueprint/list", "domain": "automation"})
    ours = {f"run_once/{p.name}" for p in (CHECKOUT / FOLDER / "blueprints").iterdir()}
    assert {path for path, it in listed.items() if "metadata" in it} > ours
    hass.set_automations([guard(name)])
    for id_ in "aab":
        deliver(hass, name, id_)
    assert destination.ids(name) == ["a", "b"]

    card = re.search(r'"(/[^"]*run-once-card\.js[^"]*)"', hass.anonymous.get("/").text)[
        1
    ]
    assert "run-once-card" in hass.anonymous.get(card).text
    assert "ERROR" not in hass.log()


def test_the_demo_compares_the_twins_and_gets_through_an_outage():
    report = run(CHECKOUT / "scripts/demo", "--exit", text=True)
    assert re.findall(r"^(.+?) +(\d+) +(\d+)$", report, re.MULTILINE) == [
        ("The sensor drops out twice", "3", "1"),
        ("The server answers 503 once", "0", "1"),
        ("Home Assistant restarts", "0", "1"),
    ]
    assert "- An entity came back with its old state. sensor.washer" in report
    assert "the sensor drops out twice. Notices from Plain: 1\n" in report
    assert "Their breaker is open" in report
    assert "The breaker is closed. Received: A-1, A-2, A-3\n" in report
