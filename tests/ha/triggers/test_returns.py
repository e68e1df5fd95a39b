"""An entity that only comes back is a duplicate; one that changed meanwhile is new."""

import asyncio
import errno
from itertools import count
from unittest.mock import patch

import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.run_once.engine.storage import append_log
from custom_components.run_once.sources.triggers import memory
from custom_components.run_once.store import Store
from homeassistant.helpers import device_registry as dr, entity_registry as er
from tests.configs import from_blueprint

from .conftest import SENSOR, automation, tell

STATE = {"trigger": "state", "entity_id": SENSOR}
FINISHED = STATE | {"to": "finished"}
ABOVE = {"trigger": "numeric_state", "entity_id": SENSOR, "above": 25}


def template(text):
    return {"trigger": "template", "value_template": "{{ " + text + " }}"}


def device_trigger(hass, domain, **config):
    """Return a device trigger on the entity `<domain>.washer`."""
    entry = MockConfigEntry(domain="test")
    entry.add_to_hass(hass)
    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("test", "washer")}
    )
    entity = er.async_get(hass).async_get_or_create(
        domain, "test", "washer", device_id=device.id, suggested_object_id="washer"
    )
    ids = {"device_id": device.id, "entity_id": entity.id}
    return {"trigger": "device", "domain": domain, **ids, **config}


KINDS = pytest.mark.parametrize(
    ("trigger", "unmet", "met", "still_met"),
    [
        (FINISHED, "running", "finished", "finished"),
        (ABOVE, "20", "30", "31"),
        (ABOVE | {"value_template": "{{ state.state | int(0) * 2 }}"}, "9", "15", "16"),
        (template(f"states('{SENSOR}') | float(0) > 25"), "20", "30", "31"),
    ],
    ids=["state", "numeric", "numeric template", "template"],
)


@KINDS
async def test_the_washer_gives_one_notice_for_each_wash(
    house, trigger, unmet, met, still_met
):
    await house.set(unmet)
    await house.protect(automation(trigger))
    await house.set(met, "unavailable", still_met, "unknown", met, None, met)
    assert house.effects == 1
    await house.set(unmet, "unavailable", met)
    assert house.effects == 2
    await house.set("unavailable", unmet, "unavailable", met)
    assert house.effects == 3
    assert await house.home.letters() == []


@KINDS
@pytest.mark.parametrize(("washed_again", "effects"), [(False, 1), (True, 2)])
async def test_a_return_after_a_power_cut(
    house, trigger, unmet, met, still_met, washed_again, effects
):
    await house.set(unmet)
    await house.protect(automation(trigger))
    await house.set(met, *[unmet] * washed_again)
    await house.cut_power()
    await house.set("unavailable")
    await house.boot(hours=3)
    await house.set(still_met)
    assert house.effects == effects


@pytest.mark.parametrize(
    ("domain", "config", "states"),
    [
        ("binary_sensor", {"type": "opened"}, ["off", "on", "on"]),
        ("lock", {"type": "locked"}, ["unlocked", "locked", "locked"]),
        ("sensor", {"type": "temperature", "above": 25}, ["20", "30", "31"]),
    ],
)
async def test_a_device_trigger(house, domain, config, states):
    unmet, met, still_met = states
    trigger = device_trigger(house.hass, domain, **config)
    own = {"entity_id": f"{domain}.washer"}
    await house.set(unmet, **own)
    await house.protect(automation(trigger))
    await house.set(met, "unavailable", still_met, **own)
    assert house.effects == 1
    await house.set(unmet, "unavailable", met, **own)
    assert house.effects == 2


async def test_duplicates_are_counted(house):
    await house.protect(automation(FINISHED))
    await house.set("finished", "unavailable", "finished")
    states = house.hass.states
    await house.home.until(
        lambda: states.get("sensor.run_once_duplicates").state == "1", step=1
    )


@pytest.mark.parametrize("style", ["guard", "by hand"])
async def test_a_claim_with_no_key_needs_no_label(house, style):
    claim = {"action": "run_once.claim", "response_variable": "operation"}
    steps = [claim, {"condition": "{{ operation.claimed }}"}, tell()]
    await house.configure(
        from_blueprint("guard", "job", triggers=[FINISHED], actions=[tell()])
        if style == "guard"
        else automation(FINISHED, actions=steps)
    )
    await house.set("finished", "unavailable", "finished", "running", "finished")
    assert house.effects == 2


async def test_another_of_the_triggers_states_is_new(house):
    await house.protect(automation(STATE | {"to": ["finished", "blocked"]}))
    await house.set("finished", "unavailable", "blocked")
    assert house.effects == 2


async def test_an_attribute_is_compared_and_not_the_state(house):
    await house.protect(automation(STATE | {"attribute": "phase", "to": "done"}))
    for state, phase, effects in [("a", "done", 1), ("b", "done", 1), ("b", "spin", 1)]:
        await house.set("unavailable")
        await house.set(state, phase=phase)
        assert house.effects == effects
    await house.set("unavailable")
    await house.set("b", phase="done")
    assert house.effects == 2


async def test_each_entity_of_a_trigger_is_followed_by_itself(house):
    await house.protect(automation(FINISHED | {"entity_id": [SENSOR, "sensor.dryer"]}))
    await house.set("finished", "unavailable")
    await house.set("unavailable", "finished", entity_id="sensor.dryer")
    await house.set("finished")
    assert house.effects == 2


@pytest.mark.parametrize(
    ("trigger", "effects"),
    [
        (FINISHED | {"from": "unavailable"}, 2),
        (FINISHED | {"from": ["running", "unavailable"]}, 3),
        (STATE | {"to": "unavailable"}, 2),
        (template(f"has_value('{SENSOR}')"), 2),
        (template(f"states('{SENSOR}') != 'unavailable'"), 2),
    ],
)
async def test_a_trigger_that_names_absence_gets_what_it_asks_for(
    house, trigger, effects
):
    await house.set("running")
    await house.protect(automation(trigger))
    await house.set("finished", *["unavailable", "finished"] * 2)
    assert house.effects == effects


async def test_words_in_a_templates_text_do_not_name_absence(house):
    test = f"is_state('{SENSOR}', 'finished')"
    text = "{# has_value #}{% if " + test + " %}true{% else %}unknown{% endif %}"
    await house.protect(automation({"trigger": "template", "value_template": text}))
    await house.set("running", "finished", "unavailable", "finished")
    assert house.effects == 1


async def test_an_automation_that_acted_on_the_departure_gets_the_return(house):
    show = [tell("{{ trigger.to_state.state }}")]
    await house.protect(automation(STATE, actions=show))
    await house.set("finished", "unavailable", "finished")
    assert house.told == ["finished", "unavailable", "finished"]


@pytest.mark.parametrize("place", ["conditions", "actions"])
async def test_an_automation_that_passed_over_the_departure_does_not(house, place):
    test = {"condition": "state", "entity_id": SENSOR, "state": "finished"}
    config = {place: [test, tell()] if place == "actions" else [test]}
    await house.protect(automation(STATE, **config))
    await house.set("finished", "unavailable", "finished", "unknown", "finished")
    assert house.effects == 1
    await house.set("unavailable")
    await house.set("finished", programme="wool")
    assert house.effects == 2


async def test_a_limit_that_moved_meanwhile_makes_it_new(house):
    await house.set("25", entity_id="sensor.limit")
    await house.set("20")
    await house.protect(automation(ABOVE | {"above": "sensor.limit"}))
    await house.set("unavailable")
    await house.set("15", entity_id="sensor.limit")
    await house.set("20")
    assert house.effects == 1


async def test_a_template_on_two_entities(house):
    door = {"entity_id": "sensor.door"}
    both = f"is_state('sensor.door', 'shut') and is_state('{SENSOR}', 'finished')"
    await house.protect(automation(template(both)))
    await house.set("shut", **door)
    await house.set("finished", "unavailable")
    await house.set("unavailable", "shut", **door)
    await house.set("finished")
    assert house.effects == 1
    await house.set("unavailable")
    await house.set("open", "shut", **door)
    await house.set("finished")
    assert house.effects == 2


async def test_a_dead_entity_in_a_template_hides_no_change(house):
    either = f"is_state('{SENSOR}', 'finished') or is_state('sensor.dead', 'finished')"
    await house.protect(automation(template(either)))
    await house.set("finished", "unavailable", "running", "unavailable", "finished")
    assert house.effects == 2


async def test_a_template_that_reads_the_time_is_always_new(house):
    evening = f"is_state('{SENSOR}', 'finished') and now().hour == 21"
    await house.protect(automation(template(evening)))
    await house.set("finished", "unavailable")
    await house.wait(days=1)
    await house.set("finished")
    assert house.effects == 2


async def test_a_change_that_the_automation_slept_through_is_told_on_return(house):
    await house.set("running")
    await house.protect(automation(FINISHED))
    await house.cut_power()
    await house.set("finished")
    await house.boot(minutes=1)
    await house.set(*["unavailable", "finished"] * 2)
    assert house.effects == 1


async def test_runs_that_wait_in_a_queue_are_judged_by_their_own_change(house):
    await house.protect(automation(FINISHED, mode="queued"))
    for state in ["finished", "unknown", "finished", "running", "unknown", "finished"]:
        house.hass.states.async_set(SENSOR, state)
    await house.settle()
    assert house.effects == 2


async def test_a_return_does_not_cut_short_a_run_in_mode_restart(house):
    steps = [tell("first"), {"delay": 60}, tell("last")]
    await house.protect(automation(FINISHED, mode="restart", actions=steps))
    house.hass.states.async_set(SENSOR, "finished")
    await house.home.until(lambda: house.told)
    await house.home.jump(seconds=30)
    for state in ("unavailable", "finished"):
        house.hass.states.async_set(SENSOR, state)
    await house.home.until(lambda: "last" in house.told, step=0.5)
    assert house.told == ["first", "last"]
    assert await house.home.letters() == []


@pytest.mark.parametrize("held_at", [0, 1, 2])
async def test_nor_does_a_return_while_that_run_waits_for_the_disk(house, held_at):
    steps = [tell("first"), {"delay": 60}, tell("last")]
    await house.protect(automation(FINISHED, mode="restart", actions=steps))
    writes, disk, write = count(), asyncio.Event(), Store.write

    async def slow(*args):
        if next(writes) >= held_at:
            await disk.wait()
        return await write(*args)

    with patch.object(Store, "write", slow):
        house.hass.states.async_set(SENSOR, "finished")
        await house.home.jump(seconds=5)
        for state in ("unavailable", "finished"):
            house.hass.states.async_set(SENSOR, state)
        await house.home.jump(seconds=5)
    disk.set()
    await house.home.until(lambda: "last" in house.told, step=5)
    await house.settle()
    assert house.told == ["first", "last"]
    assert await house.home.letters() == []


async def test_a_window_refuses_both_returns_and_quick_repeats(house):
    await house.protect(automation(FINISHED), window=10)
    await house.set("finished", "running", "finished")
    assert house.effects == 1
    await house.wait(seconds=11)
    await house.set("unavailable", "finished")
    assert house.effects == 1
    await house.set("running", "finished")
    assert house.effects == 2


async def test_it_is_remembered_through_a_rename_an_edit_and_a_reload(house):
    await house.protect(automation(FINISHED))
    await house.set("finished", "unavailable")
    er.async_get(house.hass).async_update_entity(
        "automation.job", new_entity_id="automation.other"
    )
    await house.settle()
    await house.set("finished", "unavailable")
    await house.configure(automation(ABOVE | {"enabled": False}, FINISHED))
    await house.hass.config_entries.async_reload(house.home.entry.entry_id)
    await house.set("finished")
    assert house.effects == 1


@pytest.mark.parametrize("how", ["off", "label", "deleted"])
async def test_nothing_is_kept_from_before_a_time_unwatched(house, how):
    await house.protect(automation(FINISHED))
    await house.set("finished")
    if how == "off":
        await house.home.call("automation.turn_off", entity_id="automation.job")
    elif how == "label":
        er.async_get(house.hass).async_update_entity("automation.job", labels=set())
    else:
        await house.configure()
    await house.set("running", "unavailable")
    await house.protect(automation(FINISHED))
    await house.home.call("automation.turn_on", entity_id="automation.job")
    await house.set("finished")
    assert house.effects == 2


async def test_an_unprotected_automation_is_not_followed(house):
    clock = {"trigger": "time", "at": "21:05"}
    await house.configure(automation(FINISHED, clock))
    await house.set("finished", "unavailable", "finished")
    await house.wait(minutes=2)
    assert house.effects == 2
    assert not house.file.exists()


async def test_a_busy_sensor_writes_nothing_while_its_reading_stays(house):
    await house.set("1")
    await house.protect(automation(ABOVE))
    size = house.file.stat().st_size
    await house.set(*map(str, range(2, 20)))
    await house.wait(minutes=5)
    assert house.file.stat().st_size == size


async def test_the_file_does_not_grow_without_end(house, monkeypatch):
    monkeypatch.setattr(append_log, "SPARE_LINES", 5)
    await house.protect(automation(FINISHED))
    await house.set(*map(str, range(30)))
    assert len(house.file.read_text().splitlines()) < 10


@pytest.mark.parametrize("damage", [b'["torn', b"\0\0\xff\n", b"7\n"])
async def test_a_file_whose_end_is_torn_is_read_as_far_as_it_is_whole(house, damage):
    await house.protect(automation(FINISHED))
    await house.set("finished", "unavailable")
    house.file.write_bytes(house.file.read_bytes() + damage)
    for states, effects in [(["finished", "running"], 1), (["finished"], 2)]:
        await house.cut_power()
        await house.set("unavailable")
        await house.boot(minutes=1)
        await house.set(*states)
        assert house.effects == effects


async def test_a_file_that_cannot_be_kept_up_to_date_is_deleted(house, caplog):
    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    await house.protect(automation(FINISHED))
    await house.set("finished")
    with patch.object(memory.Memory, "_append", no_space):
        await house.set("running", "finished", "unavailable", "finished")
    assert not house.file.exists()
    assert house.effects == 2
    assert caplog.text.count("No space left on device") == 1
    await house.wait(minutes=6)
    await house.set("running")
    assert house.file.exists()
