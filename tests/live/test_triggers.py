"""Labelled automations through flapping sensors, kill -9 and missed times."""

from datetime import datetime, timedelta
import itertools

import pytest

from rig.waiting import until
from tests.configs import from_blueprint, rest_commands

from .asking import letters, wait_for_letters, wait_until_idle

BLUEPRINT = """
blueprint:
  name: Tell me when the appliance has finished
  domain: automation
  input:
    sensor:
    notice:
triggers:
  - trigger: state
    entity_id: !input sensor
    to: finished
actions: !input notice
"""
FORTY = {"minutes": 40}


def post(name):
    return [{"action": "rest_command.send", "data": {"name": name, "event": {}}}]


def job(name, trigger, **config):
    own = {"id": name, "alias": name, "triggers": [trigger], "actions": post(name)}
    return own | config


def at(moment):
    return {"trigger": "time", "at": moment}


def on_for_forty(name):
    trigger = {"trigger": "state", "entity_id": f"fan.{name}", "to": "on"}
    return job(name, trigger | {"for": FORTY})


def washer():
    inputs = {"sensor": "sensor.washer", "notice": post("washer")}
    use = {"path": "neighbour/appliance.yaml", "input": inputs}
    return {"id": "washer", "alias": "washer", "use_blueprint": use}


AUTOMATIONS = [
    washer(),
    job("backup", at("03:00")),
    job("bins", {"trigger": "calendar", "entity_id": "calendar.bins"}),
    job("declined", at("23:00")),
    job("pi", at("12:00")),
    job("spring", at("02:30")),
    on_for_forty("steady"),
    on_for_forty("stopped"),
]


def label(hass, name):
    change = {"entity_id": f"automation.{name}", "labels": ["run_once"]}
    hass.ws({"type": "config/entity_registry/update", **change})


def now(hass):
    answer = hass.post("/api/template", {"template": "{{ now().isoformat() }}"})
    return datetime.fromisoformat(answer.text)


def remembered(hass, entity_id):
    """Return what the file of the triggers has about an entity, as text."""
    return str(
        [it for name, it in hass.storage.triggers().items() if entity_id in name]
    )


def boot(hass, moment):
    """Cut the power, and start again at another time."""
    hass.kill()
    if isinstance(moment, str):
        moment = datetime.fromisoformat(moment)
    hass.shim.set_clock(moment)
    hass.start()


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    """One house. Its clock only goes forward, so the tests keep their order."""
    config = {"rest_command": rest_commands(destination, timeout=60)}
    hass = make_shared_hass(config, start=False, time_zone="Europe/Berlin")
    blueprint = hass.config_dir / "blueprints/automation/neighbour/appliance.yaml"
    blueprint.parent.mkdir(parents=True)
    blueprint.write_text(BLUEPRINT)
    boot(hass, "2027-03-01T02:35+01:00")
    hass.add_entry({"calendar_name": "bins"}, "local_calendar")
    until(lambda: hass.state("calendar.bins"))
    hass.set_automations(AUTOMATIONS)
    for automation in AUTOMATIONS:
        label(hass, automation["id"])
    fans = {"entity_id": ["automation.steady", "automation.stopped"]}
    hass.call("run_once", "protect", fans | {"catch_up": {"hours": 1}})
    # Home Assistant saves labels late, or when it stops.
    hass.restart()
    return hass


@pytest.fixture
def expect(hass, destination):
    def expect(name, effects):
        def seen():
            return len(destination.effects(name))

        until(lambda: seen() >= effects, seen=seen)
        wait_until_idle(hass, name)
        assert seen() == effects

    return expect


def test_the_washer_gives_one_notice_for_each_wash(hass, expect):
    def files():
        return {it: it.read_bytes() for it in hass.config_dir.rglob("*.yaml")}

    def goes(*states):
        for state in states:
            hass.set_state("sensor.washer", state)
            wait_until_idle(hass, "washer")

    def crash(*, has_told):
        # Whether the present state has had its run is written a moment later.
        until(lambda: ("True" in remembered(hass, "sensor.washer")) == has_told)
        hass.restart(kill=True)

    before = files()
    goes("running", "finished", "unavailable", "finished", "unknown", "finished")
    expect("washer", 1)
    goes("running", "unavailable", "finished")
    expect("washer", 2)

    crash(has_told=True)
    goes("finished", "running")
    expect("washer", 2)
    crash(has_told=False)
    goes("finished")
    expect("washer", 3)
    assert letters(hass, "washer") == []
    assert files() == before


def test_what_fell_due_in_a_power_cut_runs_once_at_the_start(hass, expect):
    event = {"start_date_time": "2027-03-01 03:01", "end_date_time": "2027-03-01 04:00"}
    hass.call(
        "calendar",
        "create_event",
        {"entity_id": "calendar.bins", "summary": "Paper", **event},
    )
    for moment in ("03:04", "03:05"):
        boot(hass, f"2027-03-01T{moment}+01:00")
        expect("backup", 1)
        expect("bins", 1)
    assert letters(hass, "backup") == []


def test_on_for_forty_minutes_fires_once_across_a_power_cut(hass, expect, destination):
    began = now(hass)
    for fan in ("fan.steady", "fan.stopped"):
        hass.set_state(fan, "on")
    due = began + timedelta(**FORTY)
    # Each count is written, with its trigger, a moment after it begins.
    until(
        lambda: all(
            "to_state" in remembered(hass, f"fan.{it}") for it in ("steady", "stopped")
        )
    )

    boot(hass, due - timedelta(seconds=4))
    hass.set_state("fan.stopped", "off")
    hass.set_state("fan.steady", "on")
    expect("steady", 1)
    fired = hass.attributes("automation.steady")["last_triggered"]
    assert datetime.fromisoformat(fired) >= due

    boot(hass, due + timedelta(minutes=3))
    hass.set_state("fan.steady", "on")
    expect("steady", 1)
    assert destination.effects("stopped") == []


def test_a_job_that_its_conditions_declined_is_not_caught_up(hass, destination):
    others = [it for it in AUTOMATIONS if it["id"] not in ("declined", "spring")]
    # A slow machine needs a later time, to have loaded the job by then.
    for lead in itertools.count(3, 5):
        due = now(hass).replace(microsecond=0) + timedelta(seconds=lead)
        later = f"{{{{ now().timestamp() > {due.timestamp() + 120} }}}}"
        declined = job("declined", at(f"{due:%H:%M:%S}"), conditions=later)
        witness = job("spring", at(f"{due + timedelta(minutes=3):%H:%M:%S}"))
        hass.set_automations(
            [*others, declined, witness | {"actions": post("witness")}]
        )
        if now(hass) < due:
            break
    # The file says until when no time was missed.
    until(lambda: hass.storage.triggers()["uptime"][0] >= due.timestamp())

    boot(hass, due + timedelta(minutes=4))
    until(lambda: destination.effects("witness"))
    assert destination.effects("declined") == []
    hass.set_automations(AUTOMATIONS)


def test_a_machine_that_boots_at_the_wrong_time_catches_up_once_it_is_set(hass, expect):
    hass.shim.unsynchronise()
    boot(hass, now(hass))
    expect("pi", 0)
    hass.shim.set_clock(datetime.fromisoformat("2027-03-01T12:04+01:00"))
    hass.shim.synchronise()
    expect("pi", 1)


def test_weeks_off_leave_one_letter_and_a_skipped_time_runs_just_after(
    hass, expect, destination
):
    boot(hass, "2027-03-28T01:59:55+01:00")
    (letter,) = wait_for_letters(hass, "pi")
    assert letter["reason"] == "expired"
    assert len(destination.effects("pi")) == 1
    expect("spring", 1)
    assert "Traceback" not in hass.log()


def test_a_held_button_acts_for_each_repeat(hass, destination):
    def button(event_type):
        types = ["long_press_start", "long_press_end"]
        attributes = {"device_class": "button", "event_types": types}
        attributes["event_type"] = event_type
        hass.set_state("event.dimmer", now(hass).isoformat(), attributes)

    held = {"trigger": "button.held", "target": {"entity_id": "event.dimmer"}}
    held["options"] = {"interval": {"milliseconds": 200}}
    data = {"name": "held", "event": {"id": "n{{ trigger.repeat_count }}"}}
    actions = [{"action": "rest_command.send", "data": data}]
    button("long_press_end")
    hass.set_automations(
        [from_blueprint("guard", "held", triggers=[held], actions=actions)]
    )
    button("long_press_start")
    until(lambda: len(destination.ids("held")) >= 3)
    button("long_press_end")
    wait_until_idle(hass, "held")
    ids = destination.ids("held")
    assert set(ids) == {f"n{count}" for count in range(len(ids))}
