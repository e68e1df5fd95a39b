"""After a power cut the clock is unset, and nobody knows how late the work is."""

# ruff: noqa: F811 - the tests take the imported fixtures

from datetime import timedelta

import pytest

from custom_components.run_once.engine import clock as engine_clock
from custom_components.run_once.store.clock import local_time
from homeassistant.helpers.sun import get_astral_event_next
from homeassistant.util import dt as dt_util
from tests.configs import plain

from .appliances import do, house, labelled, let_pass, start  # noqa: F401
from .test_clock import FILE, step  # noqa: F401

UNLOCK = do("lock.unlock", "lock.front")
OPEN, CLOSE = (do(f"valve.{it}_valve", "valve.main") for it in ("open", "close"))
ON = do("light.turn_on", "light.hall")


@pytest.fixture
def power_cut(home, hass_storage, monkeypatch):
    """Return a function that boots with the time of the cut, and no time server."""
    monkeypatch.setattr(engine_clock, "is_synchronised", lambda: False)

    async def cut(*steps, saved_ago=60, **more):
        await let_pass(home, 1, step=1)
        entries, clock = home.hass.config_entries, home.entry.runtime_data.access.clock
        await entries.async_unload(home.entry.entry_id)
        await home.configure(plain("job", *steps, description="reloaded", **more))
        await home.clock.rest()
        saved = {"at": local_time() - saved_ago, "has_server": True}
        hass_storage[FILE] = {"version": 1, "data": saved}
        await clock.start()
        await entries.async_setup(home.entry.entry_id)
        await home.clock.rest()

    return cut


async def cut_during(home, power_cut, *steps):
    await labelled(home, *steps)
    await start(home)
    await power_cut(*steps)


async def test_a_delay_that_ends_while_the_clock_is_unset_lets_nobody_in(
    home, house, power_cut
):
    await cut_during(home, power_cut, OPEN, {"delay": 20}, ON, UNLOCK, CLOSE)
    await let_pass(home, 40, step=2)
    assert house["lock.front"].commands == []
    assert house["light.hall"].commands == ["on"]
    assert house["valve.main"].commands == ["open", "close"]
    assert await home.reasons() == ["expired"]


async def test_an_event_that_ends_a_wait_is_on_time_whatever_the_clock(
    home, house, power_cut, step
):
    bell = {"wait_for_trigger": [{"trigger": "event", "event_type": "bell"}]}
    await cut_during(home, power_cut, bell, {"delay": 10}, UNLOCK)
    await let_pass(home, 10)
    await start(home, "bell")
    await step(hours=8, wait=False)
    await let_pass(home, 20, step=2)
    assert (house["lock.front"].commands, await home.letters()) == (["unlock"], [])


async def test_a_delay_that_the_corrected_clock_shows_to_be_over_ends_late(
    home, house, power_cut, step
):
    await cut_during(home, power_cut, OPEN, {"delay": 600}, UNLOCK, CLOSE)
    await step(hours=8, wait=False)
    await let_pass(home, 4, step=2)
    assert house["valve.main"].commands == ["open", "close"]
    await let_pass(home, 660, step=60)
    assert (house["lock.front"].commands, await home.reasons()) == ([], ["expired"])


async def test_a_delay_ends_at_its_true_time_once_the_clock_is_corrected(
    home, house, power_cut, step
):
    await cut_during(home, power_cut, {"delay": 600}, UNLOCK)
    await step(minutes=5, wait=False)
    await let_pass(home, 280, step=140)
    assert house["lock.front"].commands == []
    await let_pass(home, 30, step=2)
    assert house["lock.front"].commands == ["unlock"]
    await let_pass(home, 600, step=300)
    assert (house["lock.front"].commands, await home.letters()) == (["unlock"], [])


async def test_a_delay_that_began_after_the_boot_keeps_its_length_but_is_late(
    home, house, power_cut, step
):
    steps = {"delay": 10}, OPEN, {"delay": 100}, ON, CLOSE
    await cut_during(home, power_cut, *steps)
    await let_pass(home, 12, step=2)
    await step(days=2, wait=False)
    await let_pass(home, 80, step=40)
    assert house["valve.main"].commands == ["open"]
    await let_pass(home, 40)
    assert house["valve.main"].commands == ["open", "close"]
    assert (house["light.hall"].commands, await home.reasons()) == ([], ["expired"])


@pytest.mark.parametrize("saved_ago", [5, 58])
async def test_a_lock_that_returns_while_the_clock_is_unset_stays_locked(
    home, house, power_cut, saved_ago
):
    lock = house["lock.front"]
    lock.show(available=False)
    await labelled(home, UNLOCK)
    await start(home)
    await power_cut(UNLOCK, saved_ago=saved_ago)
    lock.show(available=True)
    await let_pass(home, 60)
    assert (lock.commands, len(await home.letters())) == ([], 1)


@pytest.mark.parametrize("kind", ["time", "sun"])
async def test_a_timer_that_the_unset_clock_has_set_lets_nobody_in_late(
    home, house, power_cut, step, kind
):
    due = get_astral_event_next(home.hass, "sunset").replace(microsecond=0)
    when = {"at": f"{dt_util.as_local(due):%X}"} if kind == "time" else {}
    triggers = [{"trigger": kind, **(when or {"event": "sunset"})}]
    await labelled(home, ON, UNLOCK, triggers=triggers)
    await step(minutes=-5)
    await power_cut(ON, UNLOCK, triggers=triggers)
    await step(minutes=5)
    # Home Assistant's timers do not notice the correction, and fire late by as much.
    late = due + timedelta(minutes=5) - dt_util.utcnow()
    await home.advance(seconds=late.total_seconds())
    await let_pass(home, 20)
    assert house["light.hall"].commands == ["on"]
    assert (house["lock.front"].commands, await home.reasons()) == ([], ["expired"])
    await home.configure()
