"""A late call is made only within the time of its row."""

# ruff: noqa: F811 - the tests take the imported fixture

import asyncio
from datetime import timedelta

import pytest

from custom_components.run_once.engine.storage.outbox import Outbox
from homeassistant.helpers import device_registry as dr, entity_registry as er
from homeassistant.util import dt as dt_util
from rig.behaviours import OK, status
from tests.configs import KEY, guard, plain, post

from .acme import set_up
from .appliances import become, come_back, do, house, labelled, let_pass, start  # noqa: F401
from .test_label import outcomes, protect

UNLOCK = do("lock.unlock", "lock.front")
CLOSE = do("valve.close_valve", "valve.main")
WARM = do("climate.set_temperature", "climate.hall", temperature=21)
ON = do("light.turn_on", "light.hall")
PUMP_ON, PUMP_OFF = (do(f"switch.turn_{it}", "switch.pump") for it in ("on", "off"))


async def away_for(home, entity, seconds, begin=start):
    entity.show(available=False)
    await begin(home)
    await let_pass(home, seconds, step=max(seconds // 5, 1))
    await come_back(home, entity)


async def held_up_for(home, house, seconds):
    """Start a run whose thermostat times out for a while."""
    house["climate.hall"].hang()
    await start(home)
    await let_pass(home, seconds, step=5)
    house["climate.hall"].hang(hangs=False)
    await let_pass(home, 150)


@pytest.mark.parametrize(
    ("action", "entity_id", "state", "in_time", "too_late"),
    [
        ("lock.unlock", "lock.front", {}, 5, 90),
        ("cover.open_cover", "cover.garage", {}, 5, 90),
        (
            "alarm_control_panel.alarm_disarm",
            "alarm_control_panel.house",
            {"alarm_state": "armed_away"},
            5,
            90,
        ),
        ("light.toggle", "light.hall", {}, 5, 90),
        ("siren.turn_on", "siren.chime", {}, 5, 90),
        ("cover.open_cover", "cover.blind", {}, 90, 150),
        ("lock.lock", "lock.front", {"is_locked": False}, 3000, 4000),
        ("homeassistant.turn_off", "switch.pump", {"is_on": True}, 3000, 4000),
        ("valve.close_valve", "valve.main", {}, 80_000, 90_000),
    ],
)
async def test_a_device_that_returns_gets_its_command_only_in_time(
    home, house, action, entity_id, state, in_time, too_late
):
    entity = house[entity_id]
    entity.show(**state)
    await labelled(home, do(action, entity_id))
    await away_for(home, entity, too_late)
    assert (entity.commands, len(await home.letters())) == ([], 1)
    await away_for(home, entity, in_time)
    assert len(entity.commands) == 1


@pytest.mark.parametrize(("write_takes", "commands"), [(1, ["unlock"]), (9, [])])
@pytest.mark.parametrize("held_up_by", ["the lock", "an earlier step"])
async def test_a_slow_write_lets_nobody_in_late(
    home, house, monkeypatch, held_up_by, write_takes, commands
):
    lock, send, slowed = house["lock.front"], Outbox.send, []

    async def send_slowly(outbox, message, *args):
        if "lock.unlock" in repr(message) and lock.available and not slowed:
            slowed.append(message)
            await asyncio.sleep(write_takes)
        return await send(outbox, message, *args)

    monkeypatch.setattr(Outbox, "send", send_slowly)
    await home.configure(plain("job", WARM, UNLOCK))
    await protect(home, key=KEY)
    if held_up_by == "the lock":
        lock.show(available=False)
    else:
        house["climate.hall"].hang()
    home.fire("job", "1")
    await let_pass(home, 2, step=1)
    house["climate.hall"].hang(hangs=False)
    lock.show(available=True)
    await home.until(lambda: slowed, step=0.5)
    for _ in range(20):
        await home.jump(seconds=0.5)
    await let_pass(home, 60)

    assert (lock.commands, len(await home.letters())) == (commands, not commands)


async def test_a_valve_that_is_away_for_ten_minutes_shuts(home, house):
    await labelled(home, CLOSE)
    house["valve.main"].show(available=False)
    await start(home)
    await let_pass(home, 600, step=60)
    assert len(await home.letters()) == 1
    await come_back(home, house["valve.main"])
    assert (house["valve.main"].commands, await home.letters()) == (["close"], [])


async def test_a_valve_that_ignores_three_commands_shuts(home, house):
    valve = house["valve.main"]
    await labelled(home, CLOSE)
    valve.obeys = False
    await start(home)
    await home.until(lambda: len(valve.commands) == 3, step=10)
    assert len(await home.letters()) == 1
    valve.obeys = True
    await let_pass(home, 300, step=30)
    assert (valve.state, len(valve.commands), await home.letters()) == ("closed", 4, [])


@pytest.mark.parametrize(
    ("kind", "commands"), [("moisture", ["off"]), ("motion", [])], ids=str
)
async def test_switching_off_has_a_day_in_an_emergency(home, house, kind, commands):
    house["switch.pump"].show(is_on=True)
    await become(home, "binary_sensor.floor", "off", device_class=kind)
    wet = {"trigger": "state", "entity_id": "binary_sensor.floor", "to": "on"}
    await labelled(home, PUMP_OFF, triggers=[wet])

    async def leak(home):
        await become(home, "binary_sensor.floor", "on", device_class=kind)

    await away_for(home, house["switch.pump"], 7200, leak)
    assert house["switch.pump"].commands == commands


@pytest.mark.parametrize(
    "way", ["action", "scene", "apply", "snapshot", "device", "group", "script"]
)
async def test_a_door_is_not_unlocked_late_in_any_way(home, house, way):
    states = {"lock.front": "unlocked"}
    await set_up(home, "scene", [{"name": "welcome", "entities": states}])
    device = dr.async_get(home.hass).async_get_or_create(
        config_entry_id=home.entry.entry_id, identifiers={("test", "front")}
    )
    entry = er.async_get(home.hass).async_update_entity(
        "lock.front", device_id=device.id
    )
    await set_up(home, "group", {"doors": ["lock.front"]})
    step = {
        "action": UNLOCK,
        "scene": {"scene": "scene.welcome"},
        "apply": {"action": "scene.apply", "data": {"entities": states}},
        "device": {"domain": "lock", "type": "unlock"}
        | {"device_id": device.id, "entity_id": entry.id},
        "snapshot": {"action": "scene.apply"}
        | {"data": {"entities": {"lock.front": "unlocking"}}},
        "group": do("lock.unlock", "group.doors"),
        "script": {"action": "script.welcome"},
    }[way]
    await home.configure(plain("job", WARM, step), welcome={"sequence": [UNLOCK]})
    await protect(home)
    await held_up_for(home, house, 30)
    assert (house["lock.front"].commands, len(await home.letters())) == ([], 1)
    await start(home)
    assert house["lock.front"].commands == ["unlock"]


async def test_only_putting_back_and_safety_follow_a_step_that_is_too_late(
    home, house, destination
):
    await labelled(home, PUMP_ON, WARM, UNLOCK, ON, post("note"), PUMP_OFF, CLOSE)
    await held_up_for(home, house, 30)
    assert house["switch.pump"].commands == ["on", "off"]
    assert house["valve.main"].commands == ["close"]
    assert house["lock.front"].commands == house["light.hall"].commands == []
    assert (destination.ids("note"), await home.reasons()) == ([], ["expired"])


async def test_the_pump_goes_off_after_a_step_that_never_works(home, house):
    await labelled(home, PUMP_ON, WARM, ON, PUMP_OFF)
    await held_up_for(home, house, 150)
    assert house["switch.pump"].commands == ["on", "off"]
    assert (house["light.hall"].commands, len(await home.letters())) == ([], 1)


@pytest.mark.parametrize(
    ("step", "limit", "away", "sent"),
    [
        (UNLOCK, 300, 200, 1),
        (UNLOCK, 300, 400, 0),
        (CLOSE, 30, 60, 0),
        (ON, 900, 600, 1),
    ],
)
async def test_give_up_after_replaces_the_table(home, house, step, limit, away, sent):
    entity = house[step["target"]["entity_id"][0]]
    await labelled(home, step, settings={"give_up_after": limit})
    await away_for(home, entity, away)
    assert (len(entity.commands), len(await home.letters())) == (sent, 1 - sent)


async def test_give_up_after_starts_no_later_retry(home, destination):
    await labelled(home, post("job"), settings={"give_up_after": 20})
    destination.behave("job", status(503))
    await start(home)
    await let_pass(home, 20, step=2)
    destination.behave("job", OK)
    await let_pass(home, 300, step=30)
    assert (destination.ids("job"), len(await home.letters())) == ([], 1)


@pytest.mark.parametrize(
    ("step", "away", "sent"),
    [
        (ON, 600, 1),
        (do("light.toggle", "light.hall"), 600, 1),
        (ON, 1200, 0),
        (UNLOCK, 30, 0),
    ],
)
async def test_a_time_trigger_gives_catch_up_to_all_but_letting_in(
    home, house, step, away, sent
):
    entity = house[step["target"]["entity_id"][0]]
    at = (dt_util.now() + timedelta(seconds=60)).strftime("%H:%M:%S")
    triggers = [{"trigger": "time", "at": at}]
    await labelled(home, step, triggers=triggers, settings={"catch_up": 900})
    await away_for(home, entity, away, lambda home: let_pass(home, 60, step=60))
    assert (len(entity.commands), len(await home.letters())) == (sent, 1 - sent)
    await home.configure()


async def test_a_turn_in_a_queue_and_a_delay_are_not_late(home, house):
    await labelled(home, {"delay": 300}, UNLOCK, mode="queued")
    await start(home)
    await start(home)
    await let_pass(home, 900, step=100)
    assert (house["lock.front"].commands, await home.letters()) == (["unlock"] * 2, [])


async def test_a_server_that_is_back_at_85_seconds_gets_the_call(home, destination):
    await labelled(home, post("job"))
    destination.behave("job", status(503))
    await start(home)
    await let_pass(home, 85, step=1)
    destination.behave("job", OK)
    await let_pass(home, 40, step=1)
    await let_pass(home, 300, step=100)
    assert (destination.ids("job"), await home.letters()) == (["a"], [])


async def test_the_work_that_opened_a_breaker_goes_at_the_probe(home, destination):
    await home.configure(guard("job", breaker="shop"))
    destination.behave("job", status(503))
    await home.deliver("job", *"abcde")

    def is_open():
        states = home.hass.states.async_all("sensor")
        return any(it.state == "open" for it in states)

    await home.until(is_open, step=1)
    await let_pass(home, 8, step=1)
    destination.behave("job", OK)
    await let_pass(home, 400, step=10)
    assert (sorted(destination.ids("job")), await home.letters()) == ([*"abcde"], [])


async def test_a_typo_is_fixed_in_a_sent_message_while_the_run_sleeps(home, house):
    def steps(text):
        tell = {"action": "notify.phone", "data": {"message": text}}
        return PUMP_ON, tell, {"delay": 600}, PUMP_OFF

    messages = []
    home.hass.services.async_register("notify", "phone", messages.append)
    await labelled(home, *steps("Pmup on"))
    await start(home)
    await let_pass(home, 100, step=50)
    await labelled(home, *steps("Pump on"))
    await let_pass(home, 490, step=70)
    assert house["switch.pump"].commands == ["on"]
    await let_pass(home, 20)
    assert (house["switch.pump"].commands, len(messages)) == (["on", "off"], 1)
    assert (await home.letters(), await outcomes(home)) == ([], ["done"])


async def test_a_for_trigger_gives_catch_up_too(home, house):
    await become(home, "binary_sensor.motion", "on")
    still = {"trigger": "state", "entity_id": "binary_sensor.motion", "to": "off"}
    await labelled(home, ON, triggers=[still | {"for": 60}], settings={"catch_up": 900})

    async def leave(home):
        await become(home, "binary_sensor.motion", "off")
        await let_pass(home, 60, step=60)

    await away_for(home, house["light.hall"], 600, leave)
    assert (house["light.hall"].commands, await home.letters()) == (["on"], [])
