"""Watching changes no run, keeps no payload, and stays small."""

import logging
from pathlib import Path
from unittest.mock import patch

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.run_once.core.watching.summary import RECENT_RUNS
from custom_components.run_once.diagnosis import DATA_WATCHER
from custom_components.run_once.engine.live.touch_log import TouchLog
from custom_components.run_once.engine.storage.append_log import AppendLog
from custom_components.run_once.runs.watching.traced_run import TracedRun
from custom_components.run_once.sources.triggers.rehearsal import Rehearsal
from custom_components.run_once.sources.triggers.states import StateWatch
from homeassistant.components.trace.const import DATA_TRACE
from homeassistant.components.trace.util import async_list_traces
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.const import EVENT_HOMEASSISTANT_FINAL_WRITE
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util.limited_size_dict import LimitedSizeDict

from .test_diagnose import RING, causes, change, on_state, only, plain, say, why

SECRET = "s3cret-4711"


@pytest.fixture(autouse=True)
def rings(home):
    return async_mock_service(home.hass, "test", "ring")


@pytest.fixture
def file(home):
    return Path(home.hass.config.path(".storage", "run_once.watched"))


async def set_watching(home, watch):
    flows = home.hass.config_entries.options
    form = await flows.async_init(home.entry.entry_id)
    await flows.async_configure(form["flow_id"], {"watch": watch})
    await home.finish()


async def test_the_option_stops_the_watching_and_deletes_what_was_noted(home, file):
    await home.configure(plain("a"))
    for _ in range(2):
        await home.deliver("a", "1")
    await home.advance(seconds=2)
    assert file.exists()

    await set_watching(home, False)
    await home.deliver("a", "1")
    assert "not being watched" in await why(home)
    assert home.hass.states.get("sensor.run_once_findings").state == "unavailable"
    assert not file.exists()

    await set_watching(home, True)
    assert await causes(home) == []
    for _ in range(2):
        await home.deliver("a", "1")
    assert (await only(home, "repeated_delivery"))["count"] == 1
    assert len(await async_list_traces(home.hass, "automation", None)) == 5


@pytest.mark.parametrize("how", ["switch off", "disable", "remove"])
async def test_traces_are_as_they_were_when_the_watching_ends(home, file, rings, how):
    async def listed():
        return await async_list_traces(home.hass, "automation", "automation.a")

    hass, entry_id = home.hass, home.entry.entry_id
    await home.configure(plain("a", trace={"stored_traces": 2}))
    for _ in range(3):
        await home.deliver("a", "1")
    await home.advance(seconds=2)
    before = await listed()
    assert file.exists()

    if how == "switch off":
        await set_watching(home, False)
    elif how == "disable":
        by_user = ConfigEntryDisabler.USER
        await hass.config_entries.async_set_disabled_by(entry_id, by_user)
    else:
        await hass.config_entries.async_remove(entry_id)
    assert await listed() == before
    await home.deliver("a", "1")
    await home.advance(minutes=11)

    assert len(rings) == 4
    assert (await listed())[:-1] == before[1:]
    traces = hass.data[DATA_TRACE]
    assert (type(traces), type(traces["automation.a"].runs)) == (dict, LimitedSizeDict)
    assert logging.getLogger("homeassistant.components.rest_command").handlers == []
    assert not file.exists()


async def test_runs_make_their_calls_in_the_same_order_when_watched(home, rings):
    def talker(name, *steps):
        first, last = say(f"{name} begins"), say(f"{name} ends")
        triggers = [on_state("sensor.door")]
        return plain(name, first, *steps, last, triggers=triggers, mode="queued")

    async def play():
        rings.clear()
        for state in ("open", "unavailable", "open", "shut"):
            home.hass.states.async_set("sensor.door", state)
        await home.finish()
        return [call.data["message"] for call in rings]

    await home.configure(
        talker("a", {"delay": 0}), talker("b"), talker("c", {"parallel": [RING, RING]})
    )
    watched = await play()
    await set_watching(home, False)
    assert len(watched) == 32
    assert await play() == watched


@pytest.mark.parametrize(
    ("part", "name", "error"),
    [
        (Rehearsal, "note", ValueError),
        (TracedRun, "deeds", ValueError),
        (AppendLog, "_replace", OSError),
    ],
)
async def test_an_error_of_ours_reaches_no_run(home, rings, caplog, part, name, error):
    with patch.object(part, name, side_effect=error):
        await home.configure(plain("a", RING, {"delay": 0}, say("Last")))
        for _ in range(3):
            await home.deliver("a", "1")
        await home.advance(minutes=11)

    assert len(rings) == 6
    traces = await async_list_traces(home.hass, "automation", None)
    assert [it["script_execution"] for it in traces] == ["finished"] * 3
    assert caplog.text.count("ERROR") <= 1


@pytest.mark.parametrize("part", [(TouchLog, "save"), (StateWatch, "_read")], ids=str)
async def test_an_error_in_a_listener_of_ours_reaches_no_run(home, rings, part):
    commands = async_mock_service(home.hass, "light", "turn_on")
    light = {"action": "light.turn_on", "target": {"entity_id": "light.hall"}}
    await home.configure(plain("a", light, RING, triggers=[on_state("sensor.door")]))
    with patch.object(*part, side_effect=ValueError) as broken:
        await change(home, "sensor.door", "open", "shut")

    assert broken.called
    assert (len(commands), len(rings)) == (2, 2)


@pytest.mark.parametrize(
    "entity_id", [4711, {"a": 1}, [None], "not an entity"], ids=str
)
async def test_a_call_s_own_field_named_entity_id_upsets_nothing(
    home, rings, caplog, entity_id
):
    data = {"entity_id": entity_id}
    await home.configure(plain("a", {"action": "test.ring", "data": data}))
    await home.deliver("a", "1")

    assert [call.data for call in rings] == [data]
    assert "ERROR" not in caplog.text


async def test_findings_need_no_store(home):
    await home.configure(plain("a"))
    await home.entry.runtime_data.access.close()
    for _ in range(2):
        await home.deliver("a", "1")

    await only(home, "repeated_delivery")


async def test_the_file_holds_no_payload_state_or_error_text(home, file):
    def fail(call):
        raise HomeAssistantError(f"{call.data['message']} was refused")

    home.hass.services.async_register("test", "break", fail)
    broken = {"action": "test.break", "data": {"message": SECRET}}
    held = on_state("input_text.code", to=None, **{"for": 1})
    await home.configure(plain("a", say(SECRET), broken), plain("b", triggers=[held]))
    for _ in range(2):
        await home.deliver("a", SECRET, event_id=SECRET)
    await change(home, "input_text.code", SECRET, "unavailable", SECRET)
    assert len(await causes(home)) == 3
    home.hass.bus.async_fire(EVENT_HOMEASSISTANT_FINAL_WRITE)
    await home.finish()

    assert "repeated_delivery" in file.read_text()
    assert SECRET not in file.read_text()


async def test_a_busy_automation_writes_little_and_keeps_little(home, file):
    await home.configure(plain("well"), plain("noisy"))
    await home.advance(minutes=11)
    commits = patch.object(home.entry.runtime_data.access, "write", side_effect=OSError)
    with commits as write:
        for number in range(100):
            await home.deliver("well", str(number))
            await home.deliver("noisy", "same")
            await home.advance(seconds=1)

    assert write.call_count == 0
    assert (await only(home, "repeated_delivery"))["count"] == 99
    assert len(file.read_text().splitlines()) <= 5
    for automation in home.hass.data[DATA_WATCHER].automations.values():
        assert (len(automation.summary.recent), automation.open_runs) == (
            RECENT_RUNS,
            [],
        )


@pytest.mark.parametrize(
    "lines",
    [
        "garbage",
        '{"version": 1}\n["summary a", [1]]\n["under_way b", 7]\n["x',
    ],
    ids=["another file", "bad lines"],
)
async def test_a_damaged_file_is_a_new_beginning(home, file, lines):
    await home.configure(plain("a"))
    await set_watching(home, False)
    file.write_text(lines)
    await set_watching(home, True)
    for _ in range(2):
        await home.deliver("a", "1")

    await only(home, "repeated_delivery")


async def test_traces_that_are_not_understood_stop_only_the_watching(home, rings):
    await home.configure(plain("a"))
    await home.call("run_once.protect", entity_id="automation.a", window=3)
    await set_watching(home, False)
    with patch("custom_components.run_once.runs.probe.async_store_trace"):
        await set_watching(home, True)
    for _ in range(2):
        await home.deliver("a", "1")

    assert len(rings) == 1
    assert "not being watched" in await why(home)
