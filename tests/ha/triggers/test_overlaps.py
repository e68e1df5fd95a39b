"""One event that fires two triggers acts once, unless the actions tell them apart."""

from datetime import timedelta

import pytest
from pytest_homeassistant_custom_component.common import setup_test_component_platform

from homeassistant.components.calendar import CalendarEvent
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

from ..test_identities import BELL, TELEGRAM, Calendar, add_buttons
from .conftest import SENSOR, automation, tell

WARM = {"trigger": "numeric_state", "entity_id": SENSOR, "above": 20, "id": "warm"}
HOT = WARM | {"above": 30, "id": "hot"}
IF_HOT = {"if": [{"condition": "trigger", "id": "hot"}], "then": tell(), "else": tell()}


@pytest.mark.parametrize(
    ("config", "effects"),
    [
        ({}, 1),
        ({"mode": "queued"}, 1),
        ({"mode": "restart"}, 1),
        ({"actions": [tell("{{ trigger.to_state.state }}")]}, 1),
        ({"actions": [tell("A trigger, and trigger.id: {{ 1 }} {# trigger #}")]}, 1),
        ({"actions": [tell("{{ 'the trigger fired' }}")]}, 1),
        ({"actions": [tell("{{ trigger.id }}")]}, 2),
        ({"actions": [tell("{{ trigger['above'] }}")]}, 2),
        ({"actions": [tell("{{ trigger.get('id') }}")]}, 2),
        ({"actions": [IF_HOT]}, 2),
        ({"variables": {"t": "{{ trigger.id }}"}, "actions": [tell("{{ t }}")]}, 2),
        ({"triggers": [WARM, HOT | {"variables": {"level": 2}}]}, 2),
    ],
)
async def test_one_change_over_two_limits(house, config, effects):
    await house.set("10")
    await house.protect(automation(WARM, HOT, **config))
    await house.set("35")
    await house.home.until(lambda: house.effects >= effects, step=0.1)
    await house.wait(seconds=5)
    assert house.effects == effects


async def test_two_changes_are_two_events(house):
    await house.set("10")
    await house.protect(automation(WARM, HOT))
    await house.set("25", "35")
    assert house.effects == 2


async def test_one_change_with_two_durations_is_two_events(house):
    await house.set("10")
    await house.protect(automation(WARM, HOT | {"for": 60}))
    await house.set("35")
    await house.wait(seconds=61)
    assert house.effects == 2


async def test_equal_events_each_act_once(house):
    press = {"trigger": "event", "event_type": "press"}
    await house.protect(automation(press, press | {"event_data": {"id": "a"}}))
    await house.home.deliver("press", "a", "a")
    assert house.effects == 2


async def test_equal_webhooks_each_act_once(house, hass_client_no_auth):
    assert await async_setup_component(house.hass, "webhook", {})
    hook = {"trigger": "webhook", "webhook_id": "hook"}
    await house.protect(automation(hook, hook))
    client = await hass_client_no_auth()
    for _ in range(2):
        await client.post("/api/webhook/hook", json={})
        await house.settle()
    assert house.effects == 2


TEN = {"trigger": "time", "at": "22:00"}
HOURLY = {"trigger": "time_pattern", "minutes": 0}


@pytest.mark.parametrize(("text", "effects"), [("told", 1), ("{{ trigger.id }}", 2)])
@pytest.mark.parametrize(
    "triggers",
    [(TEN, TEN), (TEN, HOURLY), (HOURLY, HOURLY | {"hours": "/2"})],
    ids=["times", "a time and a pattern", "patterns"],
)
async def test_two_triggers_for_one_time_act_once(house, triggers, text, effects):
    await house.at("2026-06-10T21:30+02:00")
    await house.protect(automation(*triggers, actions=[tell(text)]))
    await house.at("2026-06-10T22:00+02:00")
    assert house.effects == effects


async def test_a_press_reaches_both_triggers_that_the_actions_tell_apart(house):
    (bell,) = await add_buttons(house.hass, "bell")
    both = automation(BELL | {"id": "a"}, BELL | {"id": "b"})
    await house.protect(both | {"actions": [tell("{{ trigger.id }}")]})
    for _ in range(2):
        await bell.press()
    await house.wait(minutes=1)
    await bell.online(False)
    await bell.online(True)
    assert sorted(house.told) == ["a", "a", "b", "b"]


async def test_a_silence_after_a_press_is_an_event_of_its_own(house):
    (bell,) = await add_buttons(house.hass, "bell")
    await house.protect(automation(BELL, BELL | {"for": 60}))
    await bell.press()
    await house.wait(seconds=61)
    assert house.effects == 2


async def test_two_times_that_remain_on_a_timer_are_two_events(house):
    assert await async_setup_component(house.hass, "timer", {"timer": {"oven": {}}})
    left = {"trigger": "timer.remaining_time_reached"}
    left["target"] = {"entity_id": "timer.oven"}
    triggers = [left | {"options": {"remaining": {"minutes": n}}} for n in (5, 1, 1)]
    await house.protect(automation(*triggers))
    await house.home.call("timer.start", entity_id="timer.oven", duration=600)
    for effects in (1, 2, 2):
        await house.wait(minutes=5 if effects == 1 else 4, seconds=1)
        assert house.effects == effects


def command(text):
    data = {"event_data": {"command": text}}
    return {"trigger": "event", "event_type": "telegram_command", **data}


async def test_an_id_acts_once_for_each_trigger(house):
    await house.protect(automation(command("/open"), command("/shut")))
    for text, effects in [("/open", 1), ("/shut", 2), ("/open", 2), ("/shut", 2)]:
        house.hass.bus.async_fire("telegram_command", TELEGRAM | {"command": text})
        await house.settle()
        assert house.effects == effects


@pytest.mark.parametrize(("text", "effects"), [("told", 1), ("{{ trigger.id }}", 2)])
async def test_a_message_that_fires_two_triggers_is_not_new_the_second_time(
    house, text, effects
):
    both = automation(command("/open"), command("/open"), actions=[tell(text)])
    await house.protect(both)
    for _ in range(2):
        house.hass.bus.async_fire("telegram_command", TELEGRAM)
        await house.settle()
        assert house.effects == effects


async def test_a_key_that_version_0_2_stored_stops_each_trigger(house):
    claimed = await house.home.ask("claim", scope="job", key=["telegram", 1, 100, 7])
    await house.home.ask("complete", token=claimed["token"])
    await house.protect(automation(command("/open"), command("/shut")))
    for text in ("/open", "/shut"):
        house.hass.bus.async_fire("telegram_command", TELEGRAM | {"command": text})
        await house.settle()
    assert house.effects == 0


async def test_a_trigger_of_another_kind_leaves_the_key_as_it_is(house):
    await house.protect(automation(WARM, command("/open")))
    house.hass.bus.async_fire("telegram_command", TELEGRAM)
    assert await house.home.settled("job", ["telegram", 1, 100, 7]) == "done"


@pytest.mark.parametrize(("text", "effects"), [("told", 1), ("{{ trigger.id }}", 2)])
async def test_one_calendar_event_for_two_triggers(house, text, effects):
    start = dt_util.now().replace(microsecond=0) + timedelta(minutes=2)
    paper = CalendarEvent(start, start + timedelta(hours=1), "paper", uid="paper")
    setup_test_component_platform(house.hass, "calendar", [Calendar([paper])])
    config = {"calendar": {"platform": "test"}}
    assert await async_setup_component(house.hass, "calendar", config)
    await house.settle()
    bins = {"trigger": "calendar", "entity_id": "calendar.bins"}
    await house.protect(automation(bins, bins, actions=[tell(text)]))
    await house.at(start)
    assert house.effects == effects


@pytest.mark.parametrize(("second", "answer"), [("garage", 202), ("shop", 200)])
async def test_an_id_acts_once_at_each_webhook_address(
    house, hass_client_no_auth, second, answer
):
    hooks = [
        {"trigger": "run_once.webhook", "options": {"webhook_id": name}}
        for name in ("shop", second)
    ]
    await house.protect(automation(*hooks))
    client, answers = await hass_client_no_auth(), []
    for name in ("shop", second, "shop", second):
        sent = await client.post(f"/api/run_once/webhook/{name}", json={"id": "1"})
        answers.append(sent.status)
        await house.settle()
    assert answers == [202, answer, 200, 200]
    assert house.effects == answers.count(202)
