"""Steps of the wall clock, and a start behind the saved time."""

from datetime import timedelta
import time
from types import SimpleNamespace

import pytest

from custom_components.run_once.engine import clock as engine_clock
from custom_components.run_once.store import clock as store_clock
from homeassistant.util import dt as dt_util
from rig.behaviours import status
from tests.configs import by_hand, command, plain, send
from tests.ha.test_confirmations import wait
from tests.ha.test_keys import done
from tests.ha.test_label import protect
from tests.ha.test_newer_wins import flaky

FILE = "run_once.clock"


@pytest.fixture
def step(home, monkeypatch):
    """Return a function that steps the wall clock alone, as a time server does."""
    offset = timedelta()
    clocks = SimpleNamespace(
        time=lambda: time.time() + offset.total_seconds(), monotonic=time.monotonic
    )
    monkeypatch.setattr(store_clock, "time", clocks)

    async def by(*, wait=True, **duration):
        nonlocal offset
        offset += timedelta(**duration)
        await (home.advance if wait else home.jump)(seconds=2)

    return by


@pytest.fixture
def saved(clock, hass_storage, monkeypatch, request):
    """Start with what an earlier process saved, and no word from a time server."""
    monkeypatch.setattr(engine_clock, "is_synchronised", lambda: False)
    data = request.param | {"at": dt_util.utcnow().timestamp() + request.param["at"]}
    hass_storage[FILE] = {"version": 1, "data": data}


@pytest.mark.parametrize("days", [-365, -1, 3, 365])
async def test_a_key_keeps_its_life_through_a_step(home, step, days):
    await done(home, key="a", ttl=3600)
    await step(days=days)
    await home.advance(minutes=59)
    assert await done(home, key="a", ttl=3600) == "duplicate"
    await home.advance(minutes=1)
    assert await done(home, key="a", ttl=3600) == "claimed"


async def test_history_that_is_not_written_yet_keeps_its_age_through_a_step(home, step):
    await home.configure(plain("job", {"event": "acted"}))
    await protect(home)
    await home.deliver("job", "a")
    await step(days=-3)
    (run,) = (await home.ask("history"))["operations"]
    assert run["at"].startswith("2026-06-07")


async def test_a_timer_from_before_a_step_delays_no_later_retry(
    home, step, destination
):
    await home.configure(
        by_hand("slow", retry_delay=100, give_up_after=3600), by_hand("quick")
    )
    for name in ("slow", "quick"):
        destination.script(name, status(503))
    await home.deliver("slow", "a")
    await step(minutes=10)
    await home.deliver("quick", "a")
    await home.advance(seconds=2)
    assert destination.ids("slow") == destination.ids("quick") == ["a"]


async def test_a_step_back_that_is_undone_frees_no_key(home, step):
    await done(home, key="a")
    await step(days=-3)
    await step(days=3)
    assert await done(home, key="a") == "duplicate"


async def test_a_machine_that_was_paused_overnight_begins_a_new_day(home, step):
    await done(home, key="feed", period="day")
    await step(hours=13)
    assert await done(home, key="feed", period="day") == "claimed"


@pytest.mark.parametrize("saved", [{"at": -5, "has_server": True}], indirect=True)
async def test_a_run_in_a_delay_keeps_its_retries_through_a_correction(
    saved, home, step, destination
):
    destination.script("job", status(503))
    await home.configure(by_hand("job", {"delay": 600}, send("job")))
    home.fire("job", "a")
    await home.until(lambda: home.entry.runtime_data.attempts._by_operation)
    await step(days=3, wait=False)
    await home.until(lambda: home.entry.runtime_data.access.clock.is_set)
    await home.advance(minutes=10)
    assert await home.settled("job", "a") == "done"
    assert destination.ids("job") == ["a"]


async def test_a_step_waits_for_the_database(home, step):
    await done(home, key="a")
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    await step(days=3)
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    assert await done(home, key="a") == "duplicate"
    await home.advance(seconds=2)
    assert await done(home, key="a") == "duplicate"
    now = home.entry.runtime_data.access.now() - dt_util.utcnow().timestamp()
    assert now == pytest.approx(3 * 86400, abs=5)


@pytest.mark.parametrize("saved", [{"at": -5, "proven": 1e9}], indirect=True)
async def test_a_purge_believes_a_leap_after_three_days(saved, home):
    for days, cleaned in [(2, 0), (2, 1)]:
        await home.advance(days=days)
        await home.finish(background=True)
        await done(home, key=f"key {cleaned}", ttl=1)
        await home.advance(seconds=2)
        assert await home.ask("purge") == {"cleaned": cleaned}


@pytest.mark.parametrize(
    ("saved", "minutes"),
    [({"at": 3600}, 15), ({"at": -5, "has_server": True}, 24 * 60)],
    indirect=["saved"],
)
async def test_an_unset_clock_is_believed_in_the_end(saved, home, minutes):
    access = home.entry.runtime_data.access
    before_the_boot = dt_util.utcnow().timestamp() - 10
    assert access.holds(before_the_boot)
    assert not access.holds(access.now())
    await home.advance(minutes=minutes - 1)
    assert not access.clock.is_set
    assert access.holds(before_the_boot) is (minutes == 15)
    await home.advance(minutes=2)
    assert access.clock.is_set
    assert not access.holds(before_the_boot)
    assert access.now() == pytest.approx(dt_util.utcnow().timestamp(), abs=1)


@pytest.mark.parametrize("saved", [{"at": -5}], indirect=True)
async def test_a_machine_that_has_no_time_server_waits_for_none(saved, home):
    assert home.entry.runtime_data.access.clock.is_set


async def test_the_time_is_saved_only_while_there_is_work(home, hass_storage):
    await home.ask("claim", key="open", lease=300)
    await home.advance(minutes=2)
    await home.advance(minutes=2)
    age = dt_util.utcnow().timestamp() - hass_storage[FILE]["data"]["at"]
    assert age < 60
    for _ in range(4):
        await home.advance(minutes=10)
    del hass_storage[FILE]
    for _ in range(5):
        await home.advance(hours=1)
    assert FILE not in hass_storage


@pytest.mark.usefixtures("acme")
async def test_a_clock_that_is_set_back_makes_no_old_command_newer(
    home,
    destination,
    step,
):
    await home.configure(
        plain("job", flaky(destination), command("light.turn_on", "light.a")),
        plain("night", command("light.turn_off", "light.a")),
    )
    await protect(home, ["automation.job", "automation.night"])
    await home.deliver("night", "a")
    await step(seconds=-25)
    await home.deliver("job", "a")
    await wait(home, 60)
    assert destination.ids("light.a") == ["off", "on"]
