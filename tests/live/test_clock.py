"""A machine with no clock of its own: wrong at boot, and corrected later."""

from datetime import datetime
import time

import pytest

from rig.behaviours import OK, status
from rig.waiting import until
from tests.configs import from_blueprint, guard, on_event, post, rest_commands

from .asking import (
    ask,
    deliver,
    letters,
    skip,
    state_of,
    wait_for_letters,
    wait_for_state,
    wait_until_asleep,
    wait_until_idle,
)

HOUR = 3600
DAY = 24 * HOUR
YEAR = 365 * DAY
WATERING = 45
RETRY = 600


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    watering = from_blueprint(
        "timed_run",
        "lawn",
        triggers=on_event("lawn"),
        duration=WATERING,
        start=[post("open")],
        stop=[post("shut")],
    )
    return make_shared_hass(
        {
            "rest_command": rest_commands(destination, timeout=60),
            "automation": [
                watering,
                *(guard(name) for name in ("behind", "ahead", "fresh")),
                guard("trips", breaker="trips"),
                *(
                    guard(name, retry_delay=RETRY, give_up_after=HOUR)
                    for name in ("stale", "retried")
                ),
            ],
        },
    )


def boot(hass, off_by):
    """Cut the power, and start with a clock that no time server has set yet."""
    hass.kill()
    hass.shim.unsynchronise()
    hass.shim.shift_clock(off_by)
    hass.start()


def step(hass, off_by):
    """Let a time server set the clock, and wait until the records go by it."""
    hass.shim.shift_clock(off_by)
    hass.shim.synchronise()
    until(lambda: abs(saved_time(hass) - off_by - time.time()) < HOUR / 2)


def saved_time(hass):
    saved = hass.storage.read("run_once.clock")
    return 0 if saved["unset_since"] else saved["at"]


def fail_once(hass, destination, name):
    destination.script(name, status(503), OK)
    hass.fire(name, {"id": "a"})
    wait_for_state(hass, name, "a", "waiting")


def test_a_valve_shuts_in_time_after_a_boot_an_hour_behind(hass, destination):
    deliver(hass, "ahead", "before the boot")
    hass.fire("lawn")
    until(lambda: destination.effects("open"))
    wait_until_asleep(hass, "lawn")
    rest = WATERING - (time.time() - destination.calls("open")[0].time)
    boot(hass, -HOUR)
    started_at = time.time()
    until(lambda: destination.effects("shut"), 2 * WATERING)
    assert destination.calls("shut")[0].time <= started_at + rest
    step(hass, 0)
    wait_until_idle(hass, "lawn")
    assert (len(destination.calls("open")), letters(hass, "lawn")) == (1, [])


def test_a_year_ahead_loses_no_key_and_shuts_no_breaker_for_good(hass, destination):
    deliver(hass, "ahead", "before the boot", "before the step")
    step(hass, YEAR)
    deliver(hass, "ahead", "meanwhile")
    assert ask(hass, "purge") == {"cleaned": 0}
    for _ in range(5):
        hass.call("run_once", "record_failure", {"breaker": "trips"})
    step(hass, 0)

    deliver(hass, "ahead", "before the boot", "before the step", "meanwhile")
    assert len(destination.calls("ahead")) == 3
    key = ask(hass, "lookup", scope="ahead", key="meanwhile")
    assert seconds_until(key["expires_at"]) == pytest.approx(DAY, abs=120)
    breaker = ask(hass, "breaker_status")["breakers"]["trips"]
    assert seconds_until(breaker["next_probe"]) == pytest.approx(300, abs=60)


def seconds_until(text):
    return datetime.fromisoformat(text).timestamp() - time.time()


def test_a_retry_expires_after_a_long_power_cut_and_fresh_events_act(hass, destination):
    fail_once(hass, destination, "stale")
    # By the unset clock the retry is due, and eight hours have really passed.
    boot(hass, RETRY)
    deliver(hass, "fresh", "a")
    assert destination.ids("fresh") == ["a"]
    assert state_of(hass, "stale", "a") == "waiting"
    step(hass, 8 * HOUR)
    assert wait_for_letters(hass, "stale")[0]["reason"] == "expired"
    assert len(destination.calls("stale")) == 1


def test_what_happens_three_days_behind_survives_the_correction(hass, destination):
    boot(hass, 0)
    deliver(hass, "behind", "a")
    fail_once(hass, destination, "retried")
    step(hass, 3 * DAY)
    deliver(hass, "behind", "a")
    assert len(destination.calls("behind")) == 1
    assert state_of(hass, "retried", "a") == "waiting"
    skip(hass, RETRY)
    wait_for_state(hass, "retried", "a", "done")
    assert destination.ids("retried") == ["a"]
