"""Actions, triggers, translations, icons and generated files agree."""

import json
import re

import pytest
import yaml

from custom_components.run_once.actions import ACTIONS
from custom_components.run_once.core.model.keys import KeyProblem
from custom_components.run_once.store import StoreProblem
from custom_components.run_once.trigger import TRIGGERS
from homeassistant.helpers import (
    config_validation as cv,
    entity_registry as er,
    selector,
    service,
    trigger,
)
from rig.generated import INTEGRATION, ROOT, generated


def load(name):
    return yaml.safe_load((INTEGRATION / name).read_text())


ENGLISH = load("translations/en.json")
ICONS = load("icons.json")


def fields_of(description):
    """Return the fields, with those in sections, and the names of the sections."""
    fields, sections = {}, set()
    for name, field in description.get("fields", {}).items():
        if "fields" in field:
            sections.add(name)
        fields |= field.get("fields", {name: field})
    return fields, sections


def texts(strings, path=()):
    for name, value in strings.items():
        if isinstance(value, dict):
            yield from texts(value, (*path, name))
        else:
            yield (*path, name), value


def test_generated_files_are_up_to_date():
    files = generated()
    on_disk = [*INTEGRATION.glob("blueprints/*"), *INTEGRATION.glob("translations/*")]
    assert {path: path.read_text() for path in on_disk} == files, "Run scripts/generate"


@pytest.mark.parametrize(
    ("kind", "names"),
    [("services", {a.name for a in ACTIONS}), ("triggers", set(TRIGGERS))],
)
def test_each_is_described_translated_and_has_an_icon(kind, names):
    described = load(f"{kind}.yaml")
    assert set(described) == set(ENGLISH[kind]) == set(ICONS[kind]) == names
    for name, description in described.items():
        strings = ENGLISH[kind][name]
        fields, sections = fields_of(description)
        assert set(fields) == set(strings.get("fields", ())), name
        assert sections == set(strings.get("sections", ())), name
        for it in (strings, *strings.get("fields", {}).values()):
            assert {"name", "description"} <= set(it), name
        for field in fields.values():
            select = selector.validate_selector(field["selector"]).get("select", {})
            if key := select.get("translation_key"):
                assert set(select["options"]) == set(
                    ENGLISH["selector"][key]["options"]
                )


def test_the_editor_offers_the_fields_that_each_action_takes():
    described = load("services.yaml")
    for action in ACTIONS:
        fields, _ = fields_of(described[action.name])
        if "target" in described[action.name]:
            fields |= cv.TARGET_SERVICE_FIELDS
        assert set(map(str, fields)) == set(map(str, action.schema.schema)), action.name


async def test_home_assistant_accepts_the_descriptions(home):
    actions = (await service.async_get_all_descriptions(home.hass))["run_once"]
    assert all(actions[action.name]["fields"] for action in ACTIONS)
    triggers = await trigger.async_get_all_descriptions(home.hass)
    assert all(triggers[f"run_once.{name}"]["fields"] for name in TRIGGERS)


async def test_each_entity_has_a_translated_name(home):
    await home.call("run_once.record_success", breaker="one")
    await home.finish()
    entries = er.async_entries_for_config_entry(
        er.async_get(home.hass), home.entry.entry_id
    )
    entities = {(entry.domain, entry.translation_key) for entry in entries}
    assert entities == {
        (d, key) for d, keys in ENGLISH["entity"].items() for key in keys
    }
    assert entities >= {(d, key) for d, keys in ICONS["entity"].items() for key in keys}


def test_each_error_and_issue_has_a_text():
    source = "".join(path.read_text() for path in INTEGRATION.rglob("*.py"))
    used = set(re.findall(r'(?:refusal\(\s*|translation_key=)"(\w+)"', source))
    used |= {*KeyProblem, *(f"store_{problem}" for problem in StoreProblem)}
    assert used - {*ENGLISH["exceptions"], *ENGLISH["issues"]} == {"store_closed"}


def test_spanish_has_every_text_with_the_same_placeholders():
    def placeholders(strings):
        return {path: set(re.findall(r"{\w+}", text)) for path, text in texts(strings)}

    assert placeholders(load("translations/es.json")) == placeholders(ENGLISH)


def test_the_changelog_names_the_manifests_version():
    version = json.loads((INTEGRATION / "manifest.json").read_text())["version"]
    assert f"## {version}" in (INTEGRATION.parents[1] / "CHANGELOG.md").read_text()


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_problem_of_the_store_has_a_text_on_the_sensor_and_the_card(language):
    sensor = load(f"translations/{language}.json")["entity"]["binary_sensor"][
        "database"
    ]
    assert set(sensor["state_attributes"]["problem"]["state"]) == set(StoreProblem)
    card = (ROOT / f"frontend/src/strings/{language}/frame.ts").read_text()
    assert [it for it in StoreProblem if f'"problem.{it}"' not in card] == []


def test_the_set_up_dialog_names_the_label_and_the_panel():
    text = ENGLISH["config"]["step"]["user"]["description"]
    assert "label **Run Once**" in text
    assert "**Run Once** in the sidebar" in text
