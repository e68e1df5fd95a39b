"""Edited blueprints of 0.1.0 still work, and its examples outlive a crash."""

from datetime import UTC, datetime, timedelta
import shutil

import pytest

from rig import CHECKOUT
from rig.behaviours import (
    COMMIT_THEN_HANG,
    HANG,
    OK,
    Behaviour,
    Gate,
    hold_after_commit,
    status,
)
from rig.waiting import until
from tests.configs import from_blueprint, guard, on_event, post, send, verification
from tests.manual import printed

from .asking import (
    deliver,
    letters,
    reasons,
    state_of,
    wait_for_letters,
    wait_for_state,
    wait_for_writes,
    wait_until_idle,
)
from .house import hasty, with_hasty

FIXTURES = CHECKOUT / "tests/fixtures/version_1_automations"
BLUEPRINTS = ("guard.yaml", "timed_run.yaml", "reach_state.yaml")
NOON = datetime(2027, 6, 1, 12, tzinfo=UTC)
SHOP = "script.bill_and_ship"
CELLAR = {"entity_id": "automation.air_the_cellar"}


def watering(name):
    steps = {"start": [post(f"{name}_open")], "stop": [post(f"{name}_shut")]}
    return from_blueprint(
        "timed_run", name, triggers=on_event(name), duration={"hours": 1}, **steps
    )


def door(name):
    inputs = {"entity": f"cover.{name}", "states": "closed", "verify_timeout": 2}
    return from_blueprint(
        "reach_state", name, triggers=on_event(name), actions=[post(name)], **inputs
    )


def device(name):
    return {
        "name": name,
        "turn_on": [post(f"{name}_on")],
        "turn_off": [post(f"{name}_off")],
    }


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    config = printed("watering_2") | printed("guard_3")
    config["automation"][0]["alias"] = "air_the_cellar"
    config["automation"] += [
        guard("busy", on_success=[send("thanks")]),
        guard("blind", actions=[hasty(send("blind"))]),
        *(
            guard(n, actions=[hasty(send(n))], **verification(n))
            for n in ("landed", "missing")
        ),
        guard("killed", **verification("killed")),
        *map(watering, ("lawn", "pots")),
        *map(door, ("garage", "gate", "shed")),
    ]
    # A direct call would wait for the whole hour.
    config["script"]["air"] = {
        "sequence": [{"action": "automation.trigger", "target": CELLAR}]
    }
    commands = with_hasty(destination)
    for name in ("bill", "ship"):
        commands[name] = {
            "url": destination.url(name),
            "method": "post",
            "timeout": 600,
        }
    config |= {"rest_command": commands, "template": [{"fan": [device("cellar")]}]}
    hass = make_shared_hass(config, start=False)
    folder = hass.config_dir / "blueprints/automation/run_once"
    folder.mkdir(parents=True)
    for name in BLUEPRINTS:
        shutil.copy(FIXTURES / name, folder)
    hass.shim.set_clock(NOON)
    yield hass.start()
    for name in BLUEPRINTS:
        assert (folder / name).read_text() == (FIXTURES / name).read_text()


def counts(destination, *names):
    return [len(destination.effects(name)) for name in names]


def test_a_guard_retries_a_503_and_settles_a_timeout_by_its_check(hass, destination):
    fates = {
        "busy": status(503),
        "blind": COMMIT_THEN_HANG,
        "landed": COMMIT_THEN_HANG,
        "missing": HANG,
    }
    for name, fate in fates.items():
        destination.script(name, fate)
        hass.fire(name, {"id": "a"})
    for name in fates:
        wait_until_idle(hass, name)
        deliver(hass, name, "a")
    assert {n: (state_of(hass, n, "a"), reasons(hass, n)) for n in fates} == {
        "busy": ("done", []),
        "blind": ("in_doubt", ["in_doubt"]),
        "landed": ("done", []),
        "missing": ("done", []),
    }
    assert counts(destination, *fates, "thanks") == [1] * 5


def test_a_guard_keeps_an_event_without_an_id_as_one_letter(hass, destination):
    hass.fire("busy")
    wait_until_idle(hass, "busy")
    assert reasons(hass, "busy") == ["bad_key"]


def test_a_door_gets_its_command_again_only_if_it_has_not_moved(hass, destination):
    # The call that moves a door ends only once the door has closed.
    gates = {name: Gate() for name in ("garage", "gate", "shed")}
    destination.script("garage", status(503), hold_after_commit(gates["garage"]))
    destination.script("gate", Behaviour(after=gates["gate"], ending="drop"))
    destination.script("shed", OK, hold_after_commit(gates["shed"]))
    wanted = {"garage": 1, "gate": 1, "shed": 2}
    for name in wanted:
        hass.set_state(f"cover.{name}", "open")
        hass.fire(name)
    for name, gate in gates.items():
        gate.wait()
        hass.set_state(f"cover.{name}", "closed")
        gate.release()
    for name in wanted:
        wait_until_idle(hass, name)
        assert letters(hass, name) == []
    assert counts(destination, *wanted) == [*wanted.values()]


def kill_and_start(hass, minutes_after_noon):
    hass.kill()
    hass.shim.set_clock(NOON + timedelta(minutes=minutes_after_noon))
    hass.start()


def test_what_was_switched_on_is_switched_off_after_kill_9(hass, destination):
    calls = {"type": "subscribe_events", "event_type": "call_service"}
    with hass.subscribe(calls) as events:
        hass.fire("lawn")
        hass.call("script", "turn_on", {"entity_id": "script.air"})
        until(lambda: [it["data"]["service"] for it in events].count("sleep") == 2)
    wait_for_writes(hass)
    gate = Gate()
    for name in ("pots_open", "killed", "ship"):
        destination.script(name, hold_after_commit(gate))
    billed = counts(destination, "bill", "ship")
    hass.fire("pots")
    hass.fire("killed", {"id": "a"})
    hass.call("script", "turn_on", {"entity_id": SHOP, "variables": {"order": 2}})
    gate.wait(3)

    kill_and_start(hass, 30)
    gate.release()
    # Cut off in its start, it is shut at once. The others wait out their hour.
    assert wait_for_letters(hass, "pots")[0]["reason"] == "in_doubt"
    wait_for_state(hass, "killed", "a", "done")
    wait_for_state(hass, SHOP, "2", "in_doubt")
    for name in ("lawn", "air_the_cellar"):
        until(lambda name=name: hass.attributes(f"automation.{name}")["current"])
    assert counts(destination, "pots_shut", "lawn_shut", "cellar_off") == [1, 0, 0]

    destination.script("lawn_shut", status(503))
    kill_and_start(hass, 180)
    for name in ("lawn", "air_the_cellar"):
        wait_until_idle(hass, name)
        assert letters(hass, name) == []
    hass.fire("lawn")
    hass.call("automation", "trigger", CELLAR)
    wait_until_idle(hass, "lawn")
    once = ("pots_open", "pots_shut", "lawn_open", "lawn_shut", "killed")
    assert counts(destination, *once, "cellar_on", "cellar_off") == [1] * 7
    assert counts(destination, "bill", "ship") == [it + 1 for it in billed]
