"""New events and duplicates from a real broker and a real timer, in one house."""

import json

import pytest

from rig import LOOPBACK
from rig.broker import Broker
from rig.waiting import until
from tests.configs import rest_commands

from .asking import letters, skip, wait_until_idle
from .house import protect
from .real_actions import _entry
from .test_triggers import label, now

REMOTE = {"identifiers": ["remote"], "name": "Remote"}
DISCOVERED = {
    "binary_sensor/bell": {"name": "bell", "state_topic": "bell", "expire_after": 1},
    "binary_sensor/leak": {
        "name": "leak",
        "state_topic": "leak",
        "availability_topic": "leak/link",
    },
    "switch/plug": {
        "name": None,
        "unique_id": "plug",
        "device": {"identifiers": ["plug"], "name": "Plug"},
        "command_topic": "plug",
        "state_topic": "plug",
        "availability_topic": "plug/link",
    },
    "device_automation/remote": {
        "automation_type": "trigger",
        "type": "action",
        "subtype": "single",
        "topic": "remote",
        "payload": "single",
        "device": REMOTE,
    },
}


def job(name, *triggers, says="ran", **config):
    data = {"name": name, "event": {"id": says}}
    actions = [{"action": "rest_command.send", "data": data}]
    own = {"id": name, "alias": name, "mode": "parallel", "actions": actions}
    return own | {"triggers": list(triggers)} | config


def comes_on(entity_id):
    return {"trigger": "state", "entity_id": entity_id, "to": "on"}


def review(kind):
    field = {"payload": kind, "value_template": "{{ value_json.type }}"}
    return {"trigger": "mqtt", "topic": "frigate/reviews", **field}


def remaining(seconds):
    return {
        "trigger": "timer.remaining_time_reached",
        "target": {"entity_id": "timer.oven"},
        "options": {"remaining": {"seconds": seconds}},
    }


def held(milliseconds):
    return {
        "trigger": "button.held",
        "target": {"entity_id": "event.dimmer"},
        "options": {"interval": {"milliseconds": milliseconds}},
    }


def automations(devices):
    plug = {"entity_id": "switch.plug"}
    either = {"domain": "switch", "type": "changed_states", **plug}
    either |= {"trigger": "device", "device_id": devices["Plug"]}
    press = {"domain": "mqtt", "type": "action", "subtype": "single"}
    press |= {"trigger": "device", "device_id": devices["Remote"]}
    at_home = "{{ is_state('sensor.mode', 'home') }}"
    state = "{{ trigger.to_state.state }}"
    return [
        job("review", review("new"), review("genai")),
        job("oven", remaining(2), remaining(1)),
        job("held", held(300), held(500), says="n{{ trigger.repeat_count }}"),
        job("leak", comes_on("binary_sensor.leak"), conditions=at_home),
        job("bell", comes_on("binary_sensor.bell")),
        job("tv", comes_on("media_player.tv")),
        job("any", {"trigger": "state", **plug}, says=state),
        job("either", either, says=state),
        job("default", either, says=state),
        job("press", press),
        job("plain_press", press),
    ]


def publish(hass, topic, payload, *, retain=False):
    text = payload if isinstance(payload, str) else json.dumps(payload)
    hass.call("mqtt", "publish", {"topic": topic, "payload": text, "retain": retain})


def button(hass, event_type):
    types = ["long_press_start", "long_press_end"]
    attributes = {"device_class": "button", "event_types": types}
    attributes["event_type"] = event_type
    hass.set_state("event.dimmer", now(hass).isoformat(), attributes)


def shows(hass, entity_id, state):
    until(lambda: hass.state(entity_id) == state, seen=lambda: hass.state(entity_id))


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    config = {"rest_command": rest_commands(destination, timeout=60)}
    config["timer"] = {"oven": {}}
    with Broker() as broker:
        hass = make_shared_hass(config, start=False)
        address = {"broker": LOOPBACK, "port": broker.port, "protocol": "5"}
        entries = {"entries": [_entry("mqtt", address, version=2)]}
        hass.storage.write("core.config_entries", entries, minor=5)
        hass.start()
        for name, found in DISCOVERED.items():
            publish(hass, f"homeassistant/{name}/config", found, retain=True)
        for topic in ("leak", "plug"):
            publish(hass, f"{topic}/link", "online", retain=True)
            publish(hass, topic, "OFF", retain=True)

        def devices():
            listed = hass.ws({"type": "config/device_registry/list"})
            return {it["name"]: it["id"] for it in listed}

        until(lambda: {"Plug", "Remote"} <= devices().keys())
        shows(hass, "switch.plug", "off")
        shows(hass, "binary_sensor.leak", "off")
        button(hass, "long_press_end")
        hass.set_automations(jobs := automations(devices()))
        for name in {it["id"] for it in jobs} - {"plain_press"}:
            label(hass, name)
        protect(hass, "any", "either", ignore_dropouts=True)
        protect(hass, "press", window=0.01)
        yield hass


@pytest.fixture
def expect(hass, destination):
    def expect(name, *said):
        def seen():
            return destination.ids(name)

        until(lambda: len(seen()) >= len(said), seen=seen)
        wait_until_idle(hass, name)
        assert seen() == list(said)
        assert letters(hass, name) == []

    return expect


def firings(hass, name):
    query = {"type": "trace/list", "domain": "automation", "item_id": name}
    return {it["run_id"] for it in hass.ws(query)}


def drop_out(hass, topic, entity_id):
    for link, state in [("offline", "unavailable"), ("online", "on")]:
        publish(hass, f"{topic}/link", link)
        shows(hass, entity_id, state)


def test_a_leak_that_the_conditions_declined_acts_on_its_return(hass, expect):
    publish(hass, "leak", "ON")
    shows(hass, "binary_sensor.leak", "on")
    expect("leak")
    hass.set_state("sensor.mode", "home")
    for _ in range(2):
        drop_out(hass, "leak", "binary_sensor.leak")
        expect("leak", "ran")


def test_a_doorbell_that_expires_rings_each_time(hass, expect):
    for rings in (1, 2, 3):
        shows(hass, "binary_sensor.bell", "unavailable")
        publish(hass, "bell", "ON")
        expect("bell", *["ran"] * rings)


def test_a_dropout_is_no_event_only_with_ignore_dropouts(hass, expect):
    publish(hass, "plug", "ON")
    shows(hass, "switch.plug", "on")
    for name in ("any", "either", "default"):
        expect(name, "on")
    publish(hass, "plug/link", "offline")
    expect("default", "on", "unavailable")
    publish(hass, "plug/link", "online")
    expect("default", "on", "unavailable", "on")
    expect("any", "on")
    expect("either", "on")


def test_a_review_acts_once_as_new_and_once_with_its_description(hass, expect):
    for count, kind in enumerate(["new", "genai", "new", "genai"], 1):
        after = {"id": "1.5-a", "camera": "drive", "severity": "alert"}
        publish(hass, "frigate/reviews", {"type": kind, "after": after})
        until(lambda count=count: len(firings(hass, "review")) == count)
        expect("review", *["ran"] * min(count, 2))


def test_a_timer_tells_of_each_time_that_remains(hass, expect):
    hass.call("timer", "start", {"entity_id": "timer.oven", "duration": 3})
    shows(hass, "timer.oven", "idle")
    expect("oven", "ran", "ran")


def test_two_paces_of_a_held_button_share_only_the_press(hass, destination):
    button(hass, "long_press_start")
    until(lambda: "n4" in destination.ids("held"))
    button(hass, "long_press_end")
    wait_until_idle(hass, "held")
    assert [destination.ids("held").count(it) for it in ("n0", "n1")] == [1, 2]


def test_a_television_that_was_off_comes_on_twice(hass, expect):
    for seconds, runs in [(90, 1), (90, 2), (20, 2)]:
        hass.set_state("media_player.tv", "unavailable")
        skip(hass, seconds)
        hass.set_state("media_player.tv", "on")
        expect("tv", *["ran"] * runs)


def test_a_retained_press_does_not_act_again_at_a_restart(hass, expect, destination):
    def plain_has_run(times):
        until(lambda: len(destination.ids("plain_press")) == times)

    publish(hass, "remote", "single", retain=True)
    expect("press", "ran")
    for restarts in (1, 2, 3):
        hass.restart()
        plain_has_run(1 + restarts)
        expect("press", "ran")
    publish(hass, "remote", "single", retain=True)
    expect("press", "ran", "ran")
    assert "Traceback" not in hass.log()
