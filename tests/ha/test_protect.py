"""The action `protect` adds the label, and stores settings with the entity."""

import pytest

from custom_components.run_once.core.model.records import FOREVER
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.helpers import (
    area_registry as ar,
    entity_registry as er,
    label_registry as lr,
)
from tests.configs import KEY, on_event, send

WASHER = "automation.washer"


def plain(name):
    return {
        "id": name,
        "alias": name,
        "triggers": on_event(name),
        "actions": [send(name)],
    }


@pytest.fixture
async def washer(home):
    await home.configure(plain("washer"), feed={"sequence": []})
    return home


def protection(home, entity_id=WASHER):
    entry = er.async_get(home.hass).async_get(entity_id)
    return entry.labels, entry.options.get("run_once")


async def protect(home, entity_id=WASHER, **settings):
    await home.call("run_once.protect", entity_id=entity_id, **settings)


async def test_setting_up_creates_the_label(home):
    assert lr.async_get(home.hass).async_get_label("run_once").name == "Run Once"


async def test_a_deleted_label_is_created_again(washer):
    lr.async_get(washer.hass).async_delete("run_once")
    await washer.finish()
    await protect(washer)
    assert lr.async_get(washer.hass).async_get_label("run_once").name == "Run Once"
    assert protection(washer) == ({"run_once"}, None)


async def test_a_renamed_label_is_kept(washer):
    labels = lr.async_get(washer.hass)
    labels.async_update("run_once", name="Safe")
    await protect(washer)
    assert [label.name for label in labels.async_list_labels()] == ["Safe"]


async def test_the_users_own_label_of_that_name_is_left_alone(washer):
    labels = lr.async_get(washer.hass)
    labels.async_delete("run_once")
    labels.async_update(labels.async_create("Mine").label_id, name="Run Once")
    await protect(washer)
    names = {label.label_id: label.name for label in labels.async_list_labels()}
    assert names == {"mine": "Run Once", "run_once": "Run Once*"}


async def test_other_labels_stay_and_no_entity_is_added(washer):
    registry = er.async_get(washer.hass)
    registry.async_update_entity(WASHER, labels={"laundry"})
    before = set(registry.entities)
    await protect(washer, [WASHER, "script.feed"])
    await washer.finish()
    assert protection(washer) == ({"laundry", "run_once"}, None)
    assert protection(washer, "script.feed") == ({"run_once"}, None)
    assert set(registry.entities) == before


async def test_an_area_gives_its_automations_and_nothing_else(washer):
    registry = er.async_get(washer.hass)
    area = ar.async_get(washer.hass).async_create("Cellar").id
    lamp = registry.async_get_or_create("light", "demo", "lamp").entity_id
    for entity_id in (WASHER, lamp):
        registry.async_update_entity(entity_id, area_id=area)
    await washer.call("run_once.protect", area_id=area)
    assert protection(washer) == ({"run_once"}, None)
    assert protection(washer, lamp) == (set(), None)


async def test_settings_are_plain_values_and_replace_the_old_ones(washer):
    await protect(
        washer,
        key=[KEY, "washer"],
        ttl="forever",
        min_interval={"milliseconds": 500},
        retries=2.0,
        give_up_after="01:00:00",
        breaker=True,
        in_order="on",
        catch_up=0,
    )
    stored = {
        "key": [KEY, "washer"],
        "ttl": FOREVER,
        "min_interval": 0.5,
        "retries": 2,
        "give_up_after": 3600,
        "breaker": True,
        "in_order": True,
        "catch_up": 0,
    }
    assert protection(washer)[1] == stored
    await protect(washer, **stored)
    assert protection(washer)[1] == stored
    await protect(washer, breaker="billing", key="", ttl={"hours": 0}, period="Day")
    assert protection(washer)[1] == {"breaker": "billing", "period": "day"}
    await protect(washer, breaker=False)
    assert protection(washer) == ({"run_once"}, None)


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("{{ states('sensor.cycle') }}", "{{ states('sensor.cycle') }}"),
        (["{{ now().year }}", "a"], ["{{ now().year }}", "a"]),
        ("{% raw %}" + KEY + "{% endraw %}", KEY),
    ],
)
async def test_a_script_stores_the_key_unrendered(home, written, stored):
    step = {
        "action": "run_once.protect",
        "target": {"entity_id": WASHER},
        "data": {"key": written},
    }
    await home.configure(plain("washer"), set_up={"sequence": [step]})
    await home.call("script.set_up")
    assert protection(home)[1] == {"key": stored}


async def test_the_actions_page_cannot_store_a_rendered_key(washer, hass_ws_client):
    client = await hass_ws_client()

    async def run(key):
        step = {"action": "run_once.protect", "data": {"entity_id": WASHER, "key": key}}
        await client.send_json_auto_id({"type": "execute_script", "sequence": [step]})
        return await client.receive_json()

    assert "raw block" in (await run("{{ now().year }}"))["error"]["message"]
    assert protection(washer) == (set(), None)
    await run("{% raw %}{{ now().year }}{% endraw %}")
    assert protection(washer)[1] == {"key": "{{ now().year }}"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"key": "trigger.json.id"}, r"trigger.json.id.*double braces"),
        ({"key": ["a", "trigger['id']"]}, "braces"),
        ({"key": "states('sensor.x')"}, "braces"),
        ({"key": "{{ trigger.json.id"}, "key is not a valid template"),
        ({"key": {"a": 1}}, "must be text"),
        ({"key": ["a", " "]}, "has no value"),
        ({"window": -1}, "window must be a time"),
        ({"period": "year"}, "period is not valid"),
        ({"hold": True}, "no field hold"),
        ({"entity_id": [WASHER, "light.lamp"]}, "light.lamp is not an automation"),
        ({"entity_id": [WASHER, "script.gone"]}, "script.gone is not an automation"),
        ({"entity_id": []}, "Choose at least one"),
    ],
)
async def test_a_bad_call_names_the_cause_and_changes_nothing(washer, fields, message):
    with pytest.raises(ServiceValidationError, match=message):
        await protect(washer, **fields)
    assert protection(washer) == (set(), None)


async def test_an_automation_with_no_id_is_told_to_get_one(home):
    config = plain("washer")
    del config["id"]
    await home.configure(config)
    with pytest.raises(ServiceValidationError, match=r"has no id.*Give it one"):
        await protect(home)


async def test_only_administrators_may_protect(washer, hass_read_only_user):
    with pytest.raises(Unauthorized):
        await protect(washer, context=Context(user_id=hass_read_only_user.id))
    assert protection(washer) == (set(), None)
