"""Home Assistant's own MQTT locks, covers, fans and plugs, on a real broker.

Automations with no label play the devices: they hear a command, and publish states.
Every case starts at once, so that the cases share their waits.
"""

import pytest

from rig import LOOPBACK
from rig.broker import Broker
from rig.waiting import until
from tests.configs import command, plain

from .asking import letters, wait_until_idle
from .house import outcomes, protect
from .real_actions import _entry
from .test_real_triggers import publish, shows

OBEY = 5

JAMS = ["LOCKING", 0.3, "JAMMED"]
REVERSES = ["closing", 0.3, "opening", 0.3, "open"]
# Each device's reports after its first command, after its second, and so on. The last
# are for all further commands. A number is a pause, and a pair is for another topic.
DEVICES = {
    "lock.jams": [JAMS],
    "lock.falls_back": [["LOCKING", 0.3, "UNLOCKED"]],
    "lock.jams_once": [JAMS, ["LOCKING", 0.3, "LOCKED"]],
    "lock.slow": [["LOCKING", OBEY * 2, "LOCKED"]],
    "cover.reverses": [REVERSES],
    "cover.slow_garage": [["closing", OBEY * 2, "closed"]],
    "cover.blind": [["closing", 0.3, ("position", "50"), "stopped"]],
    # At 0% it is off, and goes on reporting its last speed.
    "fan.to_zero": [["OFF", ("speed", "3")]],
    # 67% is a little over two of three speeds, so it is told to stay at full.
    "fan.to_67": [[("speed", "3")]],
    "lock.front": [JAMS],
    "cover.garage": [REVERSES],
    "switch.plug": [[], ["ON"]],
    "light.hall": [["OFF"]],
}
FIRST = {"lock": "UNLOCKED", "cover": "open", "fan": "ON", "light": "ON"}


def speed(entity_id, percentage):
    step = command("fan.set_percentage", entity_id)
    return step | {"data": {"percentage": percentage}}


def named(action, *names):
    domain = action.partition(".")[0]
    return [plain(name, command(action, f"{domain}.{name}")) for name in names]


GOOD_NIGHT = {
    "lock.front": "lock.lock",
    "cover.garage": "cover.close_cover",
    "switch.plug": "switch.turn_on",
    "light.hall": "light.turn_off",
}
CASES = [
    *named("lock.lock", "jams", "falls_back", "jams_once", "slow"),
    *named("cover.close_cover", "reverses", "slow_garage", "blind"),
    plain("to_zero", speed("fan.to_zero", 0)),
    plain("to_67", speed("fan.to_67", 67)),
    plain(
        "good_night",
        *(
            command(action, entity_id) | {"continue_on_error": True}
            for entity_id, action in GOOD_NIGHT.items()
        ),
    ),
]


def discovery(entity_id):
    domain, name = entity_id.split(".")
    found = {"name": name, "state_topic": entity_id}
    found["command_topic"] = f"{entity_id}/set"
    if name == "blind":
        found |= {"device_class": "blind", "position_topic": f"{entity_id}/position"}
    elif domain == "cover":
        found["device_class"] = "garage"
    elif domain == "switch":
        found["device_class"] = "outlet"
    elif domain == "fan":
        found["percentage_command_topic"] = f"{entity_id}/set"
        found |= {"percentage_state_topic": f"{entity_id}/speed", "speed_range_max": 3}
    return found


def firmware(entity_id, answers):
    """Return the automation that plays a device."""

    def step(report):
        if isinstance(report, int | float):
            return {"delay": report}
        topic, payload = entity_id, report
        if isinstance(report, tuple):
            topic, payload = f"{entity_id}/{report[0]}", report[1]
        return {"action": "mqtt.publish", "data": {"topic": topic, "payload": payload}}

    heard = {"trigger": "mqtt", "topic": f"{entity_id}/set"}
    *first, last = ([step(report) for report in it] for it in answers)
    is_first = "{{ this.attributes.last_triggered is none }}"
    steps = [{"if": is_first, "then": first[0], "else": last}] if first else last
    name = f"device_{entity_id.replace('.', '_')}"
    return {"id": name, "triggers": [heard], "actions": steps, "mode": "queued"}


@pytest.fixture(scope="module")
def broker():
    with Broker() as server:
        yield server


@pytest.fixture(scope="module")
def hass(broker, make_shared_hass):
    hass = make_shared_hass({}, start=False)
    address = {"broker": LOOPBACK, "port": broker.port, "protocol": "5"}
    entries = {"entries": [_entry("mqtt", address, version=2)]}
    hass.storage.write("core.config_entries", entries, minor=5)
    hass.start()
    hass.set_automations([*CASES, *(firmware(*it) for it in DEVICES.items())])
    publish(hass, "cover.blind/position", "100", retain=True)
    firsts = {it: FIRST.get(it.partition(".")[0], "OFF") for it in DEVICES}
    for entity_id, state in firsts.items():
        publish(hass, entity_id, state, retain=True)
        publish(hass, f"{entity_id}/speed", "3", retain=True)
        topic = f"homeassistant/{entity_id.replace('.', '/')}/config"
        publish(hass, topic, discovery(entity_id), retain=True)
    for entity_id, state in firsts.items():
        shows(hass, entity_id, state.lower())
    until(lambda: hass.attributes("fan.to_67").get("percentage") == 100)
    protect(hass, *(it["id"] for it in CASES), verify_timeout=OBEY)
    return hass


@pytest.fixture(scope="module", autouse=True)
def announced(hass):
    """Start every case, and give the events about letters."""
    wanted = {"type": "subscribe_events", "event_type": "run_once_dead_letter"}
    with hass.subscribe(wanted) as events:
        for case in CASES:
            hass.fire(case["id"])
        yield events


def scopes(events):
    return {event["data"]["scope"] for event in events}


def errors(hass, scope):
    return " ".join(letter["error"] for letter in letters(hass, scope))


def wait_until_told_again(broker, entity_id):
    until(lambda: broker.received(f"{entity_id}/set") > 1)


def rest(hass, broker, entity_id):
    """Wait until nothing more can follow, and return the device's count of commands."""
    scope = entity_id.partition(".")[2]
    until(lambda: broker.received(f"{entity_id}/set") and outcomes(hass, scope))
    wait_until_idle(hass, scope)
    return broker.received(f"{entity_id}/set")


@pytest.mark.parametrize("name", ["jams", "falls_back"])
def test_a_lock_that_does_not_lock_is_told_again_and_leaves_an_urgent_letter(
    hass, broker, name
):
    wait_until_told_again(broker, f"lock.{name}")
    (letter,) = letters(hass, name)
    assert letter["urgent"] is True
    assert f"lock.{name}" in letter["error"]


def test_a_lock_that_jams_once_ends_locked_with_no_open_letter(hass, broker):
    assert rest(hass, broker, "lock.jams_once") == 2
    assert hass.state("lock.jams_once") == "locked"
    assert (letters(hass, "jams_once"), outcomes(hass, "jams_once")) == ([], ["done"])


def test_a_garage_that_reverses_gets_one_command_and_an_urgent_letter(
    hass, broker, announced
):
    assert rest(hass, broker, "cover.reverses") == 1
    (letter,) = letters(hass, "reverses")
    assert letter["urgent"] is True
    assert "cover.reverses" in letter["error"]
    assert outcomes(hass, "reverses") != ["done"]
    until(lambda: "reverses" in scopes(announced))


@pytest.mark.parametrize(
    ("entity_id", "state"),
    [
        ("lock.slow", "locked"),
        ("cover.slow_garage", "closed"),
        ("cover.blind", "open"),
        ("fan.to_zero", "off"),
        ("fan.to_67", "on"),
    ],
)
def test_a_healthy_device_gets_one_command_and_never_a_letter(
    hass, broker, announced, entity_id, state
):
    name = entity_id.partition(".")[2]
    assert rest(hass, broker, entity_id) == 1
    shows(hass, entity_id, state)
    assert outcomes(hass, name) == ["done"]
    assert name not in scopes(announced)


def test_good_night_acts_at_once_tells_the_plug_again_and_names_lock_and_garage(
    hass, broker
):
    wait_until_told_again(broker, "lock.front")
    shows(hass, "switch.plug", "on")
    until(lambda: "cover.garage" in errors(hass, "good_night"))
    commands = [f"{entity_id}/set" for entity_id in GOOD_NIGHT]
    assert [broker.received(it) for it in commands[1:]] == [1, 2, 1]
    assert [it for it in broker.topics() if it in commands][:4] == commands
    assert hass.state("light.hall") == "off"
    text = errors(hass, "good_night")
    assert [it for it in GOOD_NIGHT if it in text] == ["lock.front", "cover.garage"]
    assert all(letter["urgent"] for letter in letters(hass, "good_night"))
