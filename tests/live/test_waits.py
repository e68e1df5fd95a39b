"""A wait keeps its end through a crash, a restart and a reload."""

from datetime import datetime
from pathlib import Path
import time

import pytest

from rig import VENVS
from rig.waiting import until
from tests.configs import command, plain, send

from .asking import letters, wait_for_writes, wait_until_stored
from .house import build, protect, wait_for_outcomes, wait_until_saved

LENGTH = 20
WAITS = {
    "delay": {"delay": LENGTH},
    "trigger": {
        "wait_for_trigger": [{"trigger": "event", "event_type": "never"}],
        "timeout": LENGTH,
    },
}
NAMES = [f"{how}_{wait}" for how in ("kill", "restart", "reload") for wait in WAITS]
MOTION = "homeassistant/motion_light.yaml"


def evening(name, **more):
    """Return a light that comes on while it is dark, and goes off after a wait."""
    report = send(name) | {"data": {"name": name, "event": {"id": "{{ mood }}"}}}
    steps = [
        {"variables": {"mood": "{{ states('sensor.mood') }}"}},
        command("light.turn_on", f"light.{name}"),
        WAITS[name.partition("_")[2]],
        command("light.turn_off", f"light.{name}"),
        report,
    ]
    return plain(
        name, {"if": "{{ is_state('sensor.dark', 'on') }}", "then": steps}, **more
    )


def motion_light(name):
    inputs = {
        "motion_entity": f"binary_sensor.{name}",
        "light_target": {"entity_id": f"light.{name}"},
        "no_motion_wait": LENGTH,
    }
    return {
        "id": name,
        "alias": name,
        "use_blueprint": {"path": MOTION, "input": inputs},
    }


def automations(**more):
    edited = [evening(it, **more if it.startswith("reload") else {}) for it in NAMES]
    start = [{"trigger": "homeassistant", "event": "start"}]
    boot = plain("boot", {"delay": 3600}, triggers=start)
    return [*edited, motion_light("hall"), motion_light("stairs"), boot]


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    lights = [f"light.{it}" for it in (*NAMES, "hall", "stairs")]
    hass = build(make_shared_hass, destination, lights, [])
    (shipped,) = VENVS.glob(
        "live/lib/*/*/homeassistant/*/automation/blueprints/motion*"
    )
    installed = Path(hass.config_dir, "blueprints", "automation", MOTION)
    installed.parent.mkdir(exist_ok=True)
    installed.write_text(shipped.read_text())
    hass.set_automations(automations())
    protect(hass, *NAMES, "hall", "boot")
    protect(hass, "stairs", window=10)
    return hass


def begin(hass, how):
    names = [it for it in NAMES if it.startswith(how)]
    hass.set_state("sensor.dark", "on")
    hass.set_state("sensor.mood", "first")
    for name in names:
        hass.fire(name)
    until(lambda: all(hass.state(f"light.{it}") == "on" for it in names))
    hass.set_state("sensor.dark", "off")
    hass.set_state("sensor.mood", "second")
    wait_for_writes(hass)


def latest_trace(hass, name):
    item = {"domain": "automation", "item_id": name}
    runs = hass.ws({"type": "trace/list", **item})
    latest = max(runs, key=lambda it: it["timestamp"]["start"])
    return hass.ws({"type": "trace/get", "run_id": latest["run_id"], **item})["trace"]


def resumed_wait(hass, name):
    """Return the length that the trace of the latest run gives its wait."""
    trace = latest_trace(hass, name)
    (wait,), (off,) = trace["action/0/then/2"], trace["action/0/then/3"]
    began, ended = (datetime.fromisoformat(it["timestamp"]) for it in (wait, off))
    return (ended - began).total_seconds()


def move(hass, name):
    for state in ("off", "on"):
        hass.set_state(f"binary_sensor.{name}", state)
    until(lambda: "action/1" in latest_trace(hass, name))
    hass.set_state(f"binary_sensor.{name}", "off")
    until(lambda: "action/2" in latest_trace(hass, name))


def test_the_light_goes_off_on_time_once_and_with_the_first_runs_variables(
    hass, destination
):
    wait_until_saved(hass, *NAMES)
    begin(hass, "kill")
    wait_until_stored(hass, "kill_delay", "kill_trigger")
    hass.restart(kill=True)
    begin(hass, "restart")
    for number in range(3):
        move(hass, "hall")
        until(lambda: len(destination.calls("light.hall")) == number + 1)  # noqa: B023
    moved_at = time.time()
    wait_for_writes(hass)
    hass.restart()
    begin(hass, "reload")
    hass.set_automations(automations(description="Edited"))

    for name in NAMES:
        wait_for_outcomes(hass, name, "done", timeout=60)
        on, off = destination.effects(f"light.{name}")
        assert (on.id, off.id, destination.ids(name)) == ("on", "off", ["first"])
        assert off.time - on.time >= LENGTH
        assert letters(hass, name) == []
        # The wait that was resumed was shorter by the time that had passed.
        assert resumed_wait(hass, name) < LENGTH
    wait_for_outcomes(hass, "hall", "replaced", "replaced", "done", timeout=60)
    assert destination.ids("light.hall") == ["on", "on", "on", "off"]
    assert destination.effects("light.hall")[-1].time >= moved_at + LENGTH - 1
    assert letters(hass, "hall") == []
    # Each of the two starts began a run, and only the latest is left.
    wait_for_outcomes(hass, "boot", "replaced", "running")
    assert hass.attributes("automation.boot")["current"] == 1
    assert hass.ws({"type": "run_once/house"})["helped"]["resumed"] == len(NAMES) + 1


def test_with_a_window_a_duplicate_does_not_cut_the_first_run_short(hass, destination):
    move(hass, "stairs")
    hass.set_state("binary_sensor.stairs", "on")
    until(lambda: hass.state("sensor.run_once_duplicates") == "1")
    assert hass.attributes("automation.stairs")["current"] == 1
    assert destination.ids("light.stairs") == ["on"]
    wait_for_outcomes(hass, "stairs", "running")
