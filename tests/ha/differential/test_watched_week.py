"""A week in a house of 40 automations: its faults are found, and nothing else is."""

import asyncio
from datetime import timedelta

import pytest

from custom_components.run_once.const import DOMAIN
from custom_components.run_once.core.watching.summary import DiagnosedCause
from custom_components.run_once.diagnosis import DATA_WATCHER
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from tests.configs import on_event

from .machine import Machine, act

PLANTED = {
    "washer": "replay_after_unavailable",
    "bell": "repeated_delivery",
    "window": "attribute_change",
    "gate": "bounce",
    "heat": "overlapping_triggers",
    "scene": "two_signals",
    "feeder": "overlapping_runs",
    "post_a": "two_automations",
    "bins": "repeated_in_one_run",
    "orders": "dropped_by_mode",
    "alert": "failed",
    "backup": "failed",
    "pump": "cut_off",
    "camera": "stuck",
    "mirror_a": "loop",
    "leak": "missing_entity",
    "alarm": "switched_off",
    "report": "overdue",
}
HEALTHY_ROOMS = 6
STATES = {
    "binary_sensor.gate": "off",
    "binary_sensor.heat": "off",
    "sensor.remote": "none",
    "sensor.washer": "idle",
    "binary_sensor.window": "off",
    "binary_sensor.leak": "off",
    "switch.a": "off",
    "switch.b": "off",
    **{f"binary_sensor.motion_{number}": "off" for number in range(HEALTHY_ROOMS)},
    **{f"sensor.power_{number}": "0" for number in range(HEALTHY_ROOMS)},
}


def automation(name, *steps, triggers=None, **config):
    actions = list(steps or [act(name)])
    own = {"id": name, "alias": name, "triggers": triggers or on_event(name)}
    return own | {"actions": actions} | config


def on_state(entity_id, **options):
    return [{"trigger": "state", "entity_id": entity_id, **options}]


def mirror(own, other):
    flip = {"action": "hub.flip", "data": {"switch": f"switch.{other}"}}
    triggers = on_state(f"switch.{own}", **{"from": ["on", "off"]})
    steps = {"delay": 0.2}, flip
    return automation(f"mirror_{own}", *steps, triggers=triggers, mode="queued")


def healthy(number):
    motion = on_state(f"binary_sensor.motion_{number}", to="on")
    power = {"trigger": "numeric_state", "entity_id": f"sensor.power_{number}"}
    steps = act(f"on {number}"), {"delay": 20}, act(f"off {number}")
    return [
        automation(f"light_{number}", *steps, triggers=motion, mode="restart"),
        automation(f"power_{number}", triggers=[power | {"above": 100}]),
        automation(f"button_{number}", act(f"button {number}"), {"delay": 5}),
    ]


HOUSE = [
    automation("washer", triggers=on_state("sensor.washer", to="finished")),
    automation("bell"),
    automation("window", triggers=on_state("binary_sensor.window")),
    automation("gate", triggers=on_state("binary_sensor.gate", to="on")),
    automation(
        "heat",
        triggers=[
            *on_state("binary_sensor.heat", to="on"),
            *on_state("binary_sensor.heat", **{"from": "off"}),
        ],
        mode="queued",
    ),
    automation(
        "scene",
        triggers=[*on_event("scene"), *on_state("sensor.remote", to="single")],
        mode="queued",
    ),
    automation("feeder", act("feeder"), {"delay": 10}, mode="parallel"),
    automation("post_a", act("post"), triggers=on_event("post")),
    automation("post_b", act("post"), triggers=on_event("post")),
    automation("bins", act("bins"), act("bins")),
    automation("garage"),
    automation("fan"),
    automation("orders", act("orders"), {"delay": 10}),
    automation("alert", {"action": "notify.phone", "data": {"message": "alert"}}),
    automation("backup", {"action": "hub.break", "continue_on_error": True}),
    automation("pump", act("pump on"), {"delay": 300}, act("pump off")),
    automation("camera", act("camera"), {"action": "hub.snapshot"}),
    mirror("a", "b"),
    mirror("b", "a"),
    automation("leak", triggers=on_state("binary_sensor.leak", to="on")),
    automation("alarm"),
    automation("report"),
    *(each for number in range(HEALTHY_ROOMS) for each in healthy(number)),
]


class House(Machine):
    """Has no label at first, and keeps the labels and the states between starts."""

    def __init__(self, folder, clock, *automations):
        super().__init__(folder, clock, *automations)
        self.states = dict(STATES)
        self.settings = {}
        self.troubles = set()
        self.flips = 0

    def _is_labelled(self, automation):
        return automation["id"] in self.settings

    async def _set_up(self, hass):
        services = {
            "hub.flip": self._flip,
            "hub.break": self._break,
            "hub.snapshot": self._snapshot,
            "notify.phone": self._push,
        }
        for action, serve in services.items():
            hass.services.async_register(*action.split("."), serve)
        for entity_id, state in self.states.items():
            hass.states.async_set(entity_id, state)
        registry = er.async_get(hass)
        for name, settings in self.settings.items():
            entry = registry.async_get_or_create(
                "automation", "automation", name, suggested_object_id=name
            )
            registry.async_update_entity_options(entry.entity_id, DOMAIN, settings)
        await super()._set_up(hass)

    def _meets(self, trouble):
        met = trouble in self.troubles
        self.troubles.discard(trouble)
        return met

    async def _flip(self, call):
        self.flips -= 1
        if self.flips > 0:
            switch = call.data["switch"]
            state = "off" if self.hass.states.is_state(switch, "on") else "on"
            self.hass.states.async_set(switch, state, context=call.context)

    async def _break(self, _):
        if self._meets("backup"):
            raise HomeAssistantError("The disk is full")

    async def _snapshot(self, _):
        if self._meets("camera"):
            await asyncio.Event().wait()

    async def _push(self, _):
        if self._meets("alert"):
            raise HomeAssistantError("Not sent") from ConnectionRefusedError()
        self.calls.append("alert")

    async def call(self, action, **data):
        await self.hass.services.async_call(*action.split("."), data, blocking=True)

    async def protect(self, entity_id, **settings):
        await self.call("run_once.protect", entity_id=entity_id, **settings)
        entry = er.async_get(self.hass).async_get(entity_id)
        self.settings[entry.unique_id] = entry.options.get(DOMAIN, {})

    async def set(self, entity_id, *states, gap=4, **attributes):
        for state in states:
            self.states[entity_id] = state
            self.hass.states.async_set(entity_id, state, attributes)
            await asyncio.sleep(gap)

    async def fire(self, name, *ids, gap=0.3):
        for id_ in ids:
            self.hass.bus.async_fire(name, {"id": id_})
            await asyncio.sleep(gap)

    async def skip(self, **duration):
        await asyncio.sleep(30)
        self._clock.tick(timedelta(**duration))
        await asyncio.sleep(2)

    async def live_a_day(self):
        """Use every automation as it is meant, the faulty ones too."""
        for _ in range(2):
            for number in range(HEALTHY_ROOMS):
                await self.set(
                    f"binary_sensor.motion_{number}", "on", "off", "on", "off"
                )
                await self.set(f"sensor.power_{number}", "150", "170", "20")
                await self.fire(f"button_{number}", "press", "press", gap=2)
            for name in ("bell", "orders", "alert", "backup", "camera"):
                await self.fire(name, str(dt_util.utcnow()))
            for name in ("scene", "feeder", "garage", "fan"):
                await self.fire(name, str(dt_util.utcnow()))
            await self.set("binary_sensor.gate", "on", "off")
            await self.set("sensor.washer", "running", "finished")
            await self.set("binary_sensor.window", "on", "off")
            await self.skip(hours=12)

    async def findings(self):
        return {it["item_id"]: it for it in (await self.ask("diagnose"))["findings"]}

    async def causes(self):
        findings = (await self.ask("diagnose"))["findings"]
        return sorted((it["item_id"], it["cause"]) for it in findings)

    async def go_wrong(self):
        """Bring about the faults that the label can cure, and return the calls made."""
        before = len(self.calls)
        await self.set(
            "sensor.washer", "running", "finished", "unavailable", "finished"
        )
        await self.fire("bell", "press", "press")
        for level in (90, 89):
            await self.set("binary_sensor.window", "on", battery=level)
        await self.set("binary_sensor.gate", "on", "off", "on", "off", gap=0.2)
        await self.set("binary_sensor.heat", "on", "off")
        self.troubles.add("alert")
        await self.fire("alert", "1", gap=10)
        return self.calls[before:]


@pytest.fixture
def house(tmp_path, clock):
    return House(tmp_path, clock, *HOUSE)


async def test_a_week_s_faults_are_all_found_and_the_cures_work(house):
    assert len(HOUSE) == 40
    # That cause needs a second Home Assistant, and has a live test.
    assert {*PLANTED.values(), "two_instances"} == set(DiagnosedCause)
    async with house.running():
        await house.live_a_day()
        assert await house.causes() == []
        doubled = ["washer", "bell", "window", "gate", "heat"]
        assert await house.go_wrong() == [name for name in doubled for _ in range(2)]
        await house.fire("scene", "1", gap=0.1)
        await house.set("sensor.remote", "single", "none")
        await house.fire("feeder", "1", "1", gap=4)
        await house.fire("post", "1")
        await house.fire("bins", "1")
        await house.fire("orders", *"12345")
        house.troubles |= {"backup", "camera"}
        await house.fire("backup", "1")
        await house.fire("camera", "1", "2")
        house.flips = 60
        await house.set("switch.a", "on")
        await house.set("binary_sensor.leak", "unavailable")
        # These two causes exist only for an automation with the label.
        await house.protect("automation.report", expect_every={"days": 1})
        await house.protect("automation.alarm")
        await house.call("automation.turn_off", entity_id="automation.alarm")
        await house.live_a_day()
        await house.fire("pump", "1", gap=100)
        ids = {name: it["id"] for name, it in (await house.findings()).items()}
    async with house.running():
        await house.call("automation.turn_off", entity_id="automation.alarm")
        for _ in range(3):
            await house.live_a_day()
        await house.skip(minutes=10)
        house.crash()
    async with house.running():
        await house.call("automation.turn_off", entity_id="automation.alarm")
        for _ in range(2):
            await house.live_a_day()
        assert len(house.calls) > 500
        assert await house.causes() == sorted(PLANTED.items())
        assert house.hass.states.get("sensor.run_once_findings").state == "18"
        findings = await house.findings()
        assert {name: findings[name]["id"] for name in ids} == ids

        cures = {name: it["protect"] for name, it in findings.items() if it["protect"]}
        assert cures.keys() == {*doubled, "alert", "pump"}
        for cure in cures.values():
            await house.protect(**cure)
        assert await house.go_wrong() == [*doubled, "alert"]

        house.troubles.add("camera")
        await house.fire("camera", "3", "4", gap=100)
        stuck = (await house.findings())["camera"]
        assert stuck["action"] == "cancel"
        watcher = house.hass.data[DATA_WATCHER]
        await watcher.cancel(watcher.find(stuck["id"])[0])
        await house.fire("camera", "5")
        assert house.calls[-3:] == ["alert", "camera", "camera"]
        await house.fire("pump", "2", gap=100)
    async with house.running():
        await house.call("automation.turn_off", entity_id="automation.alarm")
        await asyncio.sleep(400)
        assert (house.calls.count("pump on"), house.calls.count("pump off")) == (2, 1)
        left = PLANTED.keys() - {*cures, "camera"}
        assert sorted(await house.findings()) == sorted(left)


@pytest.mark.parametrize(("after", "found"), [(100, ["cut_off"]), (301, [])])
async def test_a_crash_cuts_off_only_a_run_that_is_under_way(
    tmp_path, clock, after, found
):
    house = House(tmp_path, clock, *(it for it in HOUSE if it["id"] == "pump"))
    async with house.running():
        await house.fire("pump", "1", gap=after)
        house.crash()
    async with house.running():
        assert [cause for _, cause in await house.causes()] == found


async def test_a_state_that_comes_back_after_a_restart_is_a_replay(tmp_path, clock):
    house = House(tmp_path, clock, HOUSE[0])
    async with house.running():
        await house.set("sensor.washer", "finished")
    house.states["sensor.washer"] = "unavailable"
    async with house.running():
        await house.set("sensor.washer", "finished")
        (finding,) = (await house.findings()).values()

    assert house.calls == ["washer", "washer"]
    assert (finding["cause"], finding["action"]) == (PLANTED["washer"], "protect")
    assert all(run["run_id"] for run in finding["evidence"])
