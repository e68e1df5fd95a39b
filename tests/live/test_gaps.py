"""What came due or came true while Home Assistant was off, after a stop and a kill."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from rig import VENVS
from rig.waiting import until
from tests.configs import command, plain

from .asking import letters, wait_until_asleep, wait_until_idle
from .house import build, connect, outcomes, protect

MOTION = "homeassistant/motion_light.yaml"
MINUTE, HOUR = 60, 3600
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
START = datetime(2027, 2, 2, 6, tzinfo=UTC)
# One in each of the two half hours for which Home Assistant is off.
BLOCKS = [{"from": "06:25", "to": "06:28"}, {"from": "06:55", "to": "06:58"}]
TIMERS = ("kept", "lost", "short")
DEVICES = [
    "light.hall",
    "light.lamp",
    "switch.heating",
    "switch.router",
    "lock.door",
    "valve.main",
]


def on_state(entity_id, **more):
    return {"trigger": "state", "entity_id": entity_id, **more}


def finished(name):
    data = {"entity_id": f"timer.{name}"}
    return {"trigger": "event", "event_type": "timer.finished", "event_data": data}


def newer(kind, entity_id, **options):
    return {"trigger": kind, "target": {"entity_id": entity_id}, "options": options}


def report(name, what="{{ trigger.platform }}"):
    return {
        "action": "rest_command.send",
        "data": {"name": name, "event": {"id": what}},
    }


MISSED = {
    "timer_event": finished("kept"),
    "timer_state": on_state("timer.kept", to="idle"),
    "timer_newer": newer("timer.finished", "timer.kept"),
    "timer_unrestored": finished("lost"),
    "timer_remaining": newer(
        "timer.remaining_time_reached", "timer.kept", remaining={"minutes": 1}
    ),
    "block_state": on_state("schedule.heat", to="on"),
    "block_started": newer("schedule.block_started", "schedule.heat"),
    "block_ended": newer("schedule.block_ended", "schedule.heat"),
}
TOO_OLD = {"old_timer": finished("short")}
WHAT_MET_IT = "{{ wait.completed }} {{ wait.trigger.idx }} {{ wait.trigger.platform }} {{ wait.trigger.from_state.state }}-{{ wait.trigger.to_state.state }}"  # noqa: E501
WAITS = {
    "slow": on_state("binary_sensor.slow", to="off", **{"from": "on"}),
    "held": on_state("binary_sensor.hall", to="off", **{"for": 2}),
    "already": on_state("binary_sensor.already", to="off"),
}


def window(name):
    opened = {"condition": "state", "entity_id": f"binary_sensor.{name}", "state": "on"}
    steps = report(name, "{{ trigger.to_state.state }}"), opened, {"delay": 29 * MINUTE}
    triggers = [on_state(f"binary_sensor.{name}", to=["on", "off"])]
    return plain(
        name, *steps, report(name, "heating off"), triggers=triggers, mode="restart"
    )


def off_and_on(entity_id, pause):
    domain = entity_id.partition(".")[0]
    off, on = (command(f"{domain}.turn_{it}", entity_id) for it in ("off", "on"))
    return [off, {"delay": pause}, on]


def automations():
    inputs = {
        "motion_entity": "binary_sensor.hall",
        "light_target": {"entity_id": "light.hall"},
        "no_motion_wait": 1,
    }
    door = [{"wait_for_trigger": [WAITS["slow"]]}, command("lock.unlock", "lock.door")]
    leak = [on_state("binary_sensor.leak", to="on")]
    slow_window = window("slow_window")
    slow_window["actions"][2] = {"delay": HOUR}
    return [
        *(
            plain(name, report(name), triggers=[it])
            for name, it in (MISSED | TOO_OLD).items()
        ),
        *(
            plain(
                name,
                {"wait_for_trigger": [it]},
                report(name, WHAT_MET_IT),
                mode="restart",
            )
            for name, it in WAITS.items()
        ),
        {
            "id": "hall",
            "alias": "hall",
            "use_blueprint": {"path": MOTION, "input": inputs},
        },
        window("window"),
        slow_window,
        plain("door", *door),
        plain("heating", *off_and_on("switch.heating", 5 * MINUTE)),
        plain("router", {"delay": MINUTE}, *off_and_on("switch.router", 1)),
        plain("lamp", {"delay": MINUTE}, *off_and_on("light.lamp", 1)),
        plain("leak", command("valve.close_valve", "valve.main"), triggers=leak),
    ]


def sensor(name, state):
    """Return a sensor that shows a state from the start, or none until it is set."""
    return {"name": name, "state": f"{{{{ {state} }}}}"}


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    timers = {
        name: {"duration": 27 * MINUTE, "restore": name == "kept"}
        for name in ("kept", "lost")
    }

    def make(*args, **options):
        hass = make_shared_hass(*args, **options)
        hass.shim.set_clock(START)
        return hass

    hass = build(
        make,
        destination,
        DEVICES,
        [],
        timer=timers | {"short": {"duration": 5 * MINUTE, "restore": True}},
        schedule={"heat": {"name": "heat", **dict.fromkeys(DAYS, BLOCKS)}},
        template=[{"binary_sensor": [sensor("hall", False), sensor("window", False)]}],
    )
    (shipped,) = VENVS.glob(
        "live/lib/*/*/homeassistant/*/automation/blueprints/motion*"
    )
    installed = Path(hass.config_dir, "blueprints", "automation", MOTION)
    installed.parent.mkdir(exist_ok=True)
    installed.write_text(shipped.read_text())
    hass.set_automations(automations())
    names = [it["id"] for it in automations()]
    protect(hass, *names)
    # Their reports come half an hour late, which is too late for a web request.
    protect(hass, *WAITS, "window", "slow_window", give_up_after=HOUR)
    return hass


def fall_asleep(hass):
    """Start each timer, and each run that is to be waiting when the gap begins."""
    hass.set_state("binary_sensor.already", "off")
    for name in ("hall", "slow", "window", "slow_window"):
        hass.set_state(f"binary_sensor.{name}", "on")
    for name in (*WAITS, "door", "heating", "router", "lamp"):
        hass.fire(name)
    hass.call("timer", "start", {"entity_id": "all"})
    runs = (
        *WAITS,
        "hall",
        "window",
        "slow_window",
        "door",
        "heating",
        "router",
        "lamp",
    )
    wait_until_asleep(hass, *runs)
    ends = [hass.attributes(f"timer.{it}")["finishes_at"] for it in TIMERS]
    until(lambda: all(end in str(hass.storage.triggers()) for end in ends))


def start_at(hass, minutes):
    """Start with the valve away."""
    stored = hass.storage.read("core.config_entries")
    for entry in stored["entries"]:
        if entry["domain"] == "acme":
            entry["data"]["away"] = ["valve.main"]
    hass.storage.write("core.config_entries", stored, minor=5)
    hass.shim.set_clock(START + timedelta(minutes=minutes))
    hass.start()


def load_slow_sensors(hass):
    """Give three sensors their first states, once the runs wait for those again."""
    slow = ("slow", "already", "slow_window")
    for name in (*slow, "door"):
        until(lambda name=name: hass.attributes(f"automation.{name}")["current"])
    for state in ("unavailable", "off"):
        wait_until_asleep(hass, *slow, "door")
        for name in slow:
            hass.set_state(f"binary_sensor.{name}", state)


@pytest.fixture(scope="module")
def gaps(hass, destination):
    """Return what arrived around each gap. A leak begins before the second.

    The stop comes first, since it saves the labels.
    """
    names = [*DEVICES, *(it["id"] for it in automations())]
    seen = {}
    for how, minutes in (("stop", 30), ("kill", 60)):
        before = {name: len(destination.ids(name)) for name in names}
        if how == "kill":
            hass.set_state("binary_sensor.leak", "on", {"device_class": "moisture"})
        fall_asleep(hass)
        getattr(hass, how)()
        start_at(hass, minutes)
        load_slow_sensors(hass)
        for name in MISSED:
            until(lambda name=name, old=before: len(destination.ids(name)) > old[name])
        until(lambda: letters(hass, "old_timer"))
        for name in {it["id"] for it in automations()} - {"already", "leak"}:
            wait_until_idle(hass, name)
        seen[how] = {name: destination.ids(name)[before[name] :] for name in names}
        seen[how]["letters"] = {name: letters(hass, name) for name in names}
    return seen


@pytest.fixture(params=["stop", "kill"])
def gap(request, gaps):
    return gaps[request.param]


@pytest.mark.parametrize("name", MISSED)
def test_a_timer_or_a_block_that_came_due_gets_one_run(gap, name):
    assert gap[name] == [MISSED[name]["trigger"]]
    assert gap["letters"][name] == []


def test_a_timer_that_ended_too_long_ago_is_a_letter(gap):
    assert gap["old_timer"] == []
    assert {it["reason"] for it in gap["letters"]["old_timer"]} == {"expired"}


def test_the_motion_light_goes_off_if_the_motion_ended_in_the_gap(gap):
    assert gap["light.hall"] == ["on", "off"]


@pytest.mark.parametrize("name", ["slow", "held"])
def test_a_wait_is_met_by_a_slow_sensor_and_after_its_for(gap, name):
    assert gap[name] == ["True 0 state on-off"]


def test_a_wait_is_not_met_by_a_state_from_before_the_gap(gap):
    assert gap["already"] == []


def test_the_step_after_a_wait_is_late_by_the_whole_gap(gap):
    assert gap["lock.door"] == []
    assert {it["reason"] for it in gap["letters"]["door"]} == {"expired"}


@pytest.mark.parametrize("name", ["window", "slow_window"])
def test_a_window_that_was_shut_in_the_gap_leaves_the_heating_on(gap, name):
    assert gap[name] == ["on", "off"]


def test_the_heating_is_put_back_after_half_an_hour(gap):
    assert gap["switch.heating"] == ["off", "on"]


def test_off_and_on_after_a_wait_are_both_made_or_neither(gap):
    # A switch may be switched off an hour late, and a light may not.
    assert gap["switch.router"] == ["off", "on"]
    assert gap["light.lamp"] == []
    assert gap["letters"]["lamp"]


def test_a_leak_shuts_a_valve_that_was_away_for_six_hours(hass, destination, gaps):
    hass.call("valve", "close_valve", {"entity_id": "valve.main"})
    hass.stop()
    start_at(hass, 30 + 6 * 60)
    hass.call("valve", "close_valve", {"entity_id": "valve.main"})
    assert destination.ids("valve.main") == []
    connect(hass, "valve.main", available=True)
    until(lambda: hass.state("valve.main") == "closed")
    until(
        lambda: outcomes(hass, "leak") == ["done"], seen=lambda: outcomes(hass, "leak")
    )
    assert destination.ids("valve.main") == ["close"]
