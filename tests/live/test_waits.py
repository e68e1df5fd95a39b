"""A wait keeps its end through a crash, a restart and a reload."""

from pathlib import Path

import pytest

from rig import VENVS
from rig.waiting import until
from tests.configs import command, plain, send

from .asking import letters, skip, wait_until_asleep
from .house import build, protect, wait_for_outcomes

LENGTH = 600
# The clock skips all of a wait but its last seconds.
GAP = LENGTH - 4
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
    protect(hass, "stairs", window=LENGTH)
    return hass


def names_for(how):
    return [it for it in NAMES if it.startswith(how)]


def begin(hass, how):
    names = names_for(how)
    hass.set_state("sensor.dark", "on")
    hass.set_state("sensor.mood", "first")
    for name in names:
        hass.fire(name)
    until(lambda: all(hass.state(f"light.{it}") == "on" for it in names))
    hass.set_state("sensor.dark", "off")
    hass.set_state("sensor.mood", "second")
    wait_until_asleep(hass, *names)


def latest_trace(hass, name):
    item = {"domain": "automation", "item_id": name}
    runs = hass.ws({"type": "trace/list", **item})
    latest = max(runs, key=lambda it: it["timestamp"]["start"])
    return hass.ws({"type": "trace/get", "run_id": latest["run_id"], **item})["trace"]


def move(hass, name):
    for state in ("off", "on"):
        hass.set_state(f"binary_sensor.{name}", state)
    until(lambda: "action/1" in latest_trace(hass, name))
    hass.set_state(f"binary_sensor.{name}", "off")
    until(lambda: "action/2" in latest_trace(hass, name))


def assert_off_on_time(hass, destination, how):
    for name in names_for(how):
        wait_for_outcomes(hass, name, "done")
        on, off = destination.effects(f"light.{name}")
        assert (on.id, off.id, destination.ids(name)) == ("on", "off", ["first"])
        assert off.time - on.time + GAP >= LENGTH
        assert letters(hass, name) == []


def start_after_gap(hass):
    hass.shim.advance_clock(GAP)
    hass.start()


def test_the_light_goes_off_on_time_once_and_with_the_first_runs_variables(
    hass, destination
):
    # The clean stop comes first, since it saves the labels.
    for number in range(3):
        move(hass, "hall")
        assert len(destination.calls("light.hall")) == number + 1
    begin(hass, "restart")
    hass.stop()
    start_after_gap(hass)
    assert_off_on_time(hass, destination, "restart")
    wait_for_outcomes(hass, "hall", "replaced", "replaced", "done")
    assert destination.ids("light.hall") == ["on", "on", "on", "off"]
    *_, on, off = destination.effects("light.hall")
    assert off.time - on.time + GAP >= LENGTH
    assert letters(hass, "hall") == []

    begin(hass, "kill")
    wait_until_asleep(hass, "boot")
    hass.kill()
    start_after_gap(hass)
    assert_off_on_time(hass, destination, "kill")

    begin(hass, "reload")
    skip(hass, GAP)
    hass.set_automations(automations(description="Edited"))
    assert_off_on_time(hass, destination, "reload")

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
