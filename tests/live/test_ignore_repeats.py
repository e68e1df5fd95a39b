"""The blueprint ignore_repeats, with a real broker."""

import pytest

from rig import LOOPBACK
from rig.broker import Broker
from rig.waiting import until
from tests.configs import from_blueprint, rest_commands

from .asking import letters, wait_until_idle
from .real_actions import _entry

DATA = {"name": "door", "event": {"id": "{{ trigger.payload }}"}}
SEND = {"action": "rest_command.send", "data": DATA}


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    door = {"triggers": [{"trigger": "mqtt", "topic": "door/+"}], "actions": [SEND]}
    config = {
        "rest_command": rest_commands(destination, timeout=20),
        "automation": [from_blueprint("ignore_repeats", "door", window=0.01, **door)],
    }
    with Broker() as broker:
        hass = make_shared_hass(config, start=False)
        address = {"broker": LOOPBACK, "port": broker.port, "protocol": "5"}
        entries = {"entries": [_entry("mqtt", address, version=2)]}
        hass.storage.write("core.config_entries", entries, minor=5)
        hass.start().restart()
        yield hass


def test_a_retained_message_acts_once_whatever_the_restarts(hass, destination):
    def publish(topic, payload, *expected):
        message = {"topic": topic, "payload": payload, "retain": True}
        hass.call("mqtt", "publish", message)
        until(lambda: payload in destination.ids("door")[len(expected) :])
        wait_until_idle(hass, "door")
        assert destination.ids("door") == [*expected, payload]

    publish("door/front", "open")
    hass.restart(kill=True)
    until(lambda: hass.ws({"type": "trace/list", "domain": "automation"}))
    publish("door/back", "shut", "open")
    # The same again, but live, is a real message.
    publish("door/front", "open", "open", "shut")
    assert letters(hass, "door") == []
