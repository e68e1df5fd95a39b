"""A lock, a door, a valve or an alarm is done only once it rests at its goal."""

import pytest
from pytest_homeassistant_custom_component.common import async_capture_events

from homeassistant.components.cover import CoverEntityFeature
from rig.behaviours import status
from tests.configs import guard, send, verification

from .acme import set_up
from .appliances import do, house, labelled, let_pass, start
from .test_continue_on_error import GO_ON, PORCH, PUSH, phone
from .test_device_kinds import add_platform
from .test_label import outcomes

__all__ = ["house", "phone"]

LOCK = do("lock.lock", "lock.front")
CLOSE = do("cover.close_cover", "cover.garage")
ARM = do("alarm_control_panel.alarm_arm_away", "alarm_control_panel.house")


def only_starts(entity, **way):
    """Have a device take each command, and show only that it is on its way."""

    def take(name, **_):
        entity.commands.append(name)
        entity.show(**way)

    entity.take = take
    return entity


async def rest(home, entity, **values):
    entity.show(is_locking=False, is_closing=False, **values)
    await let_pass(home, 1, step=1)


async def summary(home):
    return [(it["urgent"], it["error"]) for it in await home.letters()]


@pytest.fixture
def lock(house):
    house["lock.front"].show(is_locked=False)
    return only_starts(house["lock.front"], is_locking=True, is_jammed=False)


@pytest.fixture
def garage(house):
    house["cover.garage"].show(is_closed=False)
    return only_starts(house["cover.garage"], is_closing=True)


@pytest.mark.parametrize("end", ["jammed", "unlocked"])
async def test_a_lock_that_falls_back_is_told_again_and_has_an_urgent_letter(
    home, lock, end
):
    await labelled(home, LOCK)
    await start(home)
    await rest(home, lock, is_jammed=end == "jammed")
    assert await summary(home) == [(True, f"lock.front is {end} after lock.lock")]
    await let_pass(home, 20)
    await rest(home, lock, is_locked=True)
    await let_pass(home, 300, step=60)
    assert (lock.commands, await home.letters()) == (["lock", "lock"], [])
    assert await outcomes(home) == ["done"]


async def test_a_lock_that_always_jams_is_told_five_times_and_keeps_its_letter(
    home, lock
):
    await labelled(home, LOCK)
    await start(home)
    for _ in range(7):
        await rest(home, lock, is_jammed=True)
        await let_pass(home, 40)
        # Many locks clear the jam by themselves.
        await rest(home, lock, is_jammed=False)
    assert lock.commands == ["lock"] * 5
    assert [it["urgent"] for it in await home.letters()] == [True]


async def test_a_lock_that_shows_locking_before_its_call_fails_is_retried(home, lock):
    def take(name, **values):
        lock.show(is_locking=True)
        del lock.take
        lock.hang()
        try:
            lock.take(name, **values)
        finally:
            lock.hang(hangs=False)

    lock.take = take
    await labelled(home, LOCK)
    await start(home)
    await let_pass(home, 5, step=1)
    await rest(home, lock)
    await let_pass(home, 300, step=60)
    assert (lock.commands, await outcomes(home)) == (["lock", "lock"], ["done"])


async def test_a_lock_that_tries_long_after_its_call_failed_is_still_retried(
    home, house
):
    lock = house["lock.front"]
    lock.show(is_locked=False)
    lock.hang()
    await labelled(home, LOCK, settings={"verify_timeout": 1})
    await start(home)
    await let_pass(home, 8, step=1)
    lock.commands.clear()
    lock.hang(hangs=False)
    lock.show(is_locking=True)
    await rest(home, lock)
    await let_pass(home, 300, step=30)
    assert (lock.commands, await outcomes(home)) == (["lock"], ["done"])
    assert home.hass.states.get("lock.front").state == "locked"


async def test_a_slow_lock_makes_no_noise(home, lock):
    await labelled(home, LOCK)
    await start(home)
    await let_pass(home, 100)
    assert await home.letters() == []
    await rest(home, lock, is_locked=True)
    await let_pass(home, 300, step=60)
    assert (lock.commands, await outcomes(home)) == (["lock"], ["done"])


@pytest.mark.parametrize(
    "back", [{"is_opening": True}, {}, {"current_cover_position": 40}]
)
async def test_a_garage_that_turns_back_gets_one_command_and_an_urgent_letter(
    home, garage, back
):
    await labelled(home, CLOSE)
    await start(home)
    await let_pass(home, 5, step=1)
    await rest(home, garage, **back)
    assert [it["urgent"] for it in await home.letters()] == [True]
    await let_pass(home, 600, step=60)
    assert (garage.commands, await outcomes(home)) == (["close"], ["failed"])
    await rest(home, garage, is_opening=False, is_closed=True)
    assert (await home.letters(), await outcomes(home)) == ([], ["done"])


async def test_a_duplicate_of_the_event_does_not_move_a_garage_that_turned_back(
    home, garage
):
    await labelled(home, CLOSE, settings={"key": "night"})
    await start(home)
    await rest(home, garage)
    await start(home)
    await let_pass(home, 120, step=60)
    assert (garage.commands, await home.reasons()) == (["close"], ["failed"])
    await home.ask("replay", all=True)
    await let_pass(home, 5, step=1)
    assert garage.commands == ["close", "close"]


async def test_a_letter_names_each_device_that_failed_and_is_announced_for_each(
    home, lock, garage
):
    events = async_capture_events(home.hass, "run_once_dead_letter")
    await labelled(home, LOCK, CLOSE)
    await start(home)
    await rest(home, lock, is_jammed=True)
    await rest(home, garage)
    jammed = "lock.front is jammed after lock.lock"
    both = f"{jammed}. cover.garage is open after cover.close_cover"
    assert await summary(home) == [(True, both)]
    assert [event.data["error"] for event in events] == [jammed, both]


async def test_a_letter_for_a_garage_stays_if_it_turns_back_for_a_person_too(
    home, garage
):
    await labelled(home, CLOSE)
    await start(home)
    await rest(home, garage)
    await home.call("cover.close_cover", entity_id="cover.garage")
    await rest(home, garage)
    assert await summary(home) == [
        (True, "cover.garage is open after cover.close_cover")
    ]


async def test_a_garage_that_a_person_stops_leaves_no_letter(home, garage):
    await labelled(home, CLOSE)
    await start(home)
    await home.call("cover.open_cover", entity_id="cover.garage")
    await rest(home, garage)
    await let_pass(home, 600, step=60)
    assert (await home.letters(), await outcomes(home)) == ([], ["replaced"])


@pytest.mark.parametrize(
    ("step", "entity_id"),
    [(CLOSE, "cover.garage"), (ARM, "alarm_control_panel.house")],
)
@pytest.mark.parametrize("goes_away", [False, True])
async def test_a_door_or_an_alarm_that_does_nothing_gets_no_second_command(
    home, house, step, entity_id, goes_away
):
    device = house[entity_id]
    device.show(is_closed=False)
    device.obeys = False
    await labelled(home, step)
    await start(home)
    device.show(available=not goes_away)
    await let_pass(home, 60)
    device.show(available=True)
    await let_pass(home, 600, step=30)
    assert len(device.commands) == 1
    assert [it["urgent"] for it in await home.letters()] == [True]


async def test_a_slow_gate_is_watched_through_a_reload(home, garage):
    await labelled(home, CLOSE)
    await start(home)
    await let_pass(home, 10)
    await home.hass.config_entries.async_reload(home.entry.entry_id)
    await let_pass(home, 200)
    assert await home.letters() == []
    await rest(home, garage)
    assert (garage.commands, len(await home.letters())) == (["close"], 1)


@pytest.mark.parametrize("device_class", ["blind", None])
async def test_a_blind_that_stops_halfway_makes_no_noise(home, garage, device_class):
    garage.show(device_class=device_class, current_cover_position=100)
    await labelled(home, CLOSE)
    await start(home)
    await rest(home, garage, current_cover_position=50)
    await let_pass(home, 600, step=30)
    assert (garage.commands, await outcomes(home)) == (["close"], ["done"])


@pytest.mark.parametrize(
    ("end", "outcome"), [("armed_away", "done"), ("disarmed", "replaced")]
)
async def test_arming_may_take_minutes_and_a_person_may_cancel_it(
    home, house, end, outcome
):
    panel = only_starts(house["alarm_control_panel.house"], alarm_state="arming")
    await labelled(home, ARM)
    await start(home)
    await let_pass(home, 240, step=30)
    await rest(home, panel, alarm_state=end)
    await let_pass(home, 600, step=60)
    assert (panel.commands, await outcomes(home)) == (["arm"], [outcome])


async def test_a_valve_that_opens_again_is_told_again(home, house):
    valve = only_starts(house["valve.main"], is_closing=True)
    await labelled(home, do("valve.close_valve", "valve.main"))
    await start(home)
    await rest(home, valve)
    await let_pass(home, 20)
    await rest(home, valve, is_closed=True)
    await let_pass(home, 300, step=60)
    assert (valve.commands, await outcomes(home)) == (["close", "close"], ["done"])


async def test_a_thermostat_that_reports_late_leaves_no_letter(home, house):
    thermostat = house["climate.hall"]
    thermostat.show(hvac_mode="heat")
    thermostat.obeys = False
    await labelled(home, do("climate.set_temperature", "climate.hall", temperature=21))
    await start(home)
    await let_pass(home, 100)
    assert await home.letters() == []
    await rest(home, thermostat, target_temperature=21)
    await let_pass(home, 300, step=60)
    assert await outcomes(home) == ["done"]


@pytest.mark.parametrize("answer", [400, 503])
async def test_a_garage_that_turns_back_is_told_of_though_another_step_has_failed(
    home, garage, destination, answer
):
    destination.behave("phone", status(answer))
    await labelled(home, CLOSE, PUSH)
    await start(home)
    await let_pass(home, 8, step=1)
    events = async_capture_events(home.hass, "run_once_dead_letter")
    await rest(home, garage)
    refused = f"HTTP {answer} from notify.phone"
    both = f"{refused}. cover.garage is open after cover.close_cover"
    assert await summary(home) == [(True, both)]
    await rest(home, garage, is_closed=True)
    assert await summary(home) == [(False, refused)]
    assert [event.data["error"] for event in events] == [both]


@pytest.mark.parametrize("then", [[], [{"delay": 600}]])
async def test_a_jam_has_a_letter_while_it_lasts_though_a_message_is_still_owed(
    home, lock, destination, then
):
    destination.behave("phone", status(503))
    await labelled(home, PUSH | GO_ON, LOCK, *then)
    await start(home)
    await let_pass(home, 8, step=1)
    await rest(home, lock, is_jammed=True)
    ((urgent, error),) = await summary(home)
    assert (urgent, "lock.front is jammed" in error) == (True, True)
    await let_pass(home, 14, step=2)
    await rest(home, lock, is_locked=True)
    await let_pass(home, 4, step=1)
    assert (lock.commands, await home.letters()) == (["lock"] * 2, [])


async def test_the_members_of_groups_are_watched_to_the_end(home, lock, garage):
    await add_platform(home, "lock", "group", name="all", entities=["lock.front"])
    await add_platform(home, "cover", "group", name="all", entities=["cover.garage"])
    await labelled(
        home, do("lock.lock", "lock.all"), do("cover.close_cover", "cover.all")
    )
    await start(home)
    await rest(home, lock, is_jammed=True)
    await rest(home, garage)
    await let_pass(home, 20)
    ((urgent, error),) = await summary(home)
    assert (urgent, "lock.front" in error, "cover.garage" in error) == (True,) * 3
    assert (lock.commands, garage.commands) == (["lock"] * 2, ["close"])


@pytest.mark.parametrize(("ends_at", "letters"), [(0, []), (100, [True])])
async def test_a_garage_that_a_scene_closes_by_its_position_is_watched(
    home, garage, ends_at, letters
):
    garage.show(
        current_cover_position=100, supported_features=CoverEntityFeature.SET_POSITION
    )

    async def move(position):
        garage.take(position)

    garage.async_set_cover_position = move
    shut = {"cover.garage": {"state": "closed", "current_position": 0}}
    await set_up(home, "scene", [{"name": "night", "entities": shut}])
    await labelled(home, {"scene": "scene.night"})
    await start(home)
    await rest(home, garage, current_cover_position=ends_at, is_closed=not ends_at)
    assert [it["urgent"] for it in await home.letters()] == letters
    await let_pass(home, 600, step=60)
    assert (garage.commands, len(await home.letters())) == ([0], len(letters))


async def test_a_door_opener_that_locks_again_during_its_call_makes_no_noise(
    home, house
):
    opener = house["lock.front"]

    async def buzz():
        opener.take("unlock", is_locked=False)
        opener.show(is_locked=True)

    opener.async_unlock = buzz
    await labelled(home, do("lock.unlock", "lock.front"), PORCH)
    await let_pass(home, 10)
    await start(home)
    await let_pass(home, 300, step=60)
    assert (opener.commands, await outcomes(home)) == (["unlock"], ["done"])


@pytest.mark.parametrize(("jams", "letters"), [(True, [True]), (False, [])])
async def test_a_lock_whose_state_was_unknown_has_a_letter_only_if_it_jams(
    home, house, jams, letters
):
    lock = only_starts(house["lock.front"], is_jammed=jams)
    lock.show(is_locked=None)
    await labelled(home, LOCK)
    await start(home)
    await let_pass(home, 300, step=30)
    assert [it["urgent"] for it in await home.letters()] == letters
    assert jams or (lock.commands, await outcomes(home)) == (["lock"], ["done"])


def verified_guard(*steps):
    return guard("job", actions=[*steps, send("job")], **verification("job"))


async def test_a_check_that_passes_does_not_hide_a_jam(home, lock, destination):
    await home.configure(verified_guard(LOCK))
    await start(home)
    await rest(home, lock, is_jammed=True)
    assert await summary(home) == [(True, "lock.front is jammed after lock.lock")]
    await let_pass(home, 20)
    await rest(home, lock, is_locked=True)
    await let_pass(home, 300, step=60)
    assert (lock.commands, destination.ids("job")) == (["lock", "lock"], ["a"])
    assert (await home.letters(), await outcomes(home)) == ([], ["done"])


@pytest.mark.parametrize("shuts", [False, True])
async def test_a_guard_with_a_check_watches_its_garage(
    home, garage, destination, shuts
):
    await home.configure(verified_guard(CLOSE))
    await start(home)
    await let_pass(home, 5, step=1)
    await rest(home, garage, is_closed=shuts)
    await let_pass(home, 600, step=60)
    assert (garage.commands, destination.ids("job")) == (["close"], ["a"])
    assert [it["urgent"] for it in await home.letters()] == [True] * (not shuts)


async def test_a_door_on_its_way_does_not_stand_for_a_skipped_check(home, garage):
    await home.configure(verified_guard(CLOSE, {"stop": "Enough"}))
    await start(home)
    await rest(home, garage, is_closed=True)
    assert await home.reasons() == ["in_doubt"]
