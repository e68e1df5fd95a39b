"""Takes troubled houses through their day, and records each target's calls."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from homeassistant.components.cover import CoverEntity
from homeassistant.components.light import ColorMode, LightEntity
from homeassistant.components.lock import LockEntity
from homeassistant.components.switch import SwitchEntity
from homeassistant.components.valve import ValveEntity, ValveEntityFeature
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Context, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component

from .house import _refusal
from .machine import Machine
from .troubled_houses import ACTIONS, BELL, CALM_AT, RESTARTS, Step, switches_on

_BELL_EVERY = 53
# Longer than all the pauses of a job together.
_REPLAY_TIME = 1400
_MOST_CALLS_AT_ONE_MOMENT = 20


@dataclass(frozen=True)
class Call:
    """A call for a target, or a change that a person has made at the device."""

    at: float
    step: Step
    # "label", "other" or "hand".
    by: str
    # "done", "refused" or "away".
    result: str


@dataclass
class Record:
    """What the houses have done."""

    # By target.
    calls: dict = field(default_factory=lambda: defaultdict(list))
    # By job and number of the step: when a delay began, or a wait was met.
    pauses: dict = field(default_factory=lambda: defaultdict(list))
    # The jobs that were triggered, and those with a letter once all was calm.
    begun: set = field(default_factory=set)
    letters: set = field(default_factory=set)
    # The calls that were made again and again, with no pause.
    endless: set = field(default_factory=set)
    # By job: when each replay began and ended, and whether it was forced.
    replays: dict = field(default_factory=lambda: defaultdict(list))


class _Device:
    _attr_should_poll = False

    def __init__(self, street, entity_id):
        self.street, self.entity_id = street, entity_id

    @property
    def available(self):
        return self.street.result_at(self.entity_id) != "away"

    @property
    def is_on(self):
        return self.street.is_on[self.entity_id]

    @property
    def is_closed(self):
        return not self.is_on

    def _obey(self, on):
        action = ACTIONS[self.entity_id.partition(".")[0]][not on]
        self.street.serve(Step(action, self.entity_id), self._context)

    async def async_turn_on(self, **_):
        self._obey(True)

    async def async_turn_off(self, **_):
        self._obey(False)

    is_locked = is_closed
    async_unlock = async_open_cover = async_open_valve = async_turn_on
    async_lock = async_close_cover = async_close_valve = async_turn_off


class _Light(_Device, LightEntity):
    _attr_color_mode = ColorMode.ONOFF
    _attr_supported_color_modes = frozenset({ColorMode.ONOFF})


class _Switch(_Device, SwitchEntity):
    pass


class _Valve(_Device, ValveEntity):
    _attr_reports_position = False
    _attr_supported_features = ValveEntityFeature.OPEN | ValveEntityFeature.CLOSE


class _Lock(_Device, LockEntity):
    pass


class _Garage(_Device, CoverEntity):
    _attr_device_class = "garage"


_CLASSES = dict(zip(ACTIONS, (_Light, _Switch, _Valve, _Lock, _Garage), strict=True))


class _Street(Machine):
    """One Home Assistant with several houses, whose devices outlive its restarts."""

    def __init__(self, folder, clock, houses):
        self.houses, self.record = houses, Record()
        self.labelled = {job.name: job for house in houses for job in house.labelled}
        self.jobs = [job for it in houses for job in it.labelled + it.unlabelled]
        super().__init__(folder, clock, *(job.config() for job in self.jobs))
        self.is_on = {name: on for it in houses for name, on in it.devices.items()}
        self.outages = defaultdict(list)
        for house in houses:
            for outage in house.outages:
                self.outages[outage.target].append(outage)
        self.devices, self.others = {}, set()
        self.loop = asyncio.get_running_loop()
        self.began = self.loop.time()

    def now(self):
        return round(self.loop.time() - self.began, 3)

    def _is_labelled(self, automation):
        return automation["id"] in self.labelled

    async def _set_up(self, hass):
        self.devices = {
            name: _CLASSES[name.partition(".")[0]](self, name) for name in self.is_on
        }
        for domain, kind in _CLASSES.items():
            assert await async_setup_component(hass, domain, {})
            devices = [it for it in self.devices.values() if isinstance(it, kind)]
            await hass.data[domain].async_add_entities(devices)
        for step in (step for job in self.jobs for step in job.steps):
            if step.action and step.target == step.action:
                hass.services.async_register(*step.action.split("."), self._request)
        hass.services.async_register("logbook", "log", self._log)
        hass.bus.async_listen(EVENT_CALL_SERVICE, self._on_call)
        hass.bus.async_listen("automation_triggered", self._on_run)
        await super()._set_up(hass)

    def result_at(self, target):
        now = self.now()
        outages = [it for it in self.outages[target] if it.begins <= now < it.ends]
        if any(outage.is_away for outage in outages):
            return "away"
        return "refused" if outages else "done"

    def serve(self, step, context, *, by=None):
        """Note a call, and obey it unless its target is out of order."""
        if self._crashed:
            return
        result = "done" if by else self.result_at(step.target)
        by = by or ("other" if context.id in self.others else "label")
        calls = self.record.calls[step.target]
        calls.append(call := Call(self.now(), step, by, result))
        if calls.count(call) > _MOST_CALLS_AT_ONE_MOMENT:
            self.record.endless.add(step)
            # The clock would stand still for as long as this goes on.
            self._clock.tick(0.01)
        if result == "refused":
            raise HomeAssistantError("Could not connect") from _refusal()
        if result == "done" and step.target in self.devices:
            self.is_on[step.target] = switches_on(step)
            self.devices[step.target].async_write_ha_state()

    @callback
    def _request(self, call):
        self.serve(Step(*[f"{call.domain}.{call.service}"] * 2), call.context)

    @callback
    def _log(self, call):
        if not self._crashed:
            name, number = call.data["message"].split()
            self.record.pauses[name, int(number)].append(self.now())

    @callback
    def _on_call(self, event):
        """Note the calls that Home Assistant keeps from an unavailable device."""
        targets = event.data["service_data"].get("entity_id", [])
        for target in [targets] if isinstance(targets, str) else targets:
            if self.result_at(target) == "away":
                action = f"{event.data['domain']}.{event.data['service']}"
                self.serve(Step(action, target), event.context)

    @callback
    def _on_run(self, event):
        if event.data["name"] not in self.labelled:
            self.others.add(event.context.id)

    def _trigger(self, job):
        self.record.begun.add(job.name)
        self.hass.bus.async_fire(job.name)

    def _person(self, step, by_hand):
        async def press():
            self.others.add((context := Context()).id)
            data = {"entity_id": step.target}
            with suppress(HomeAssistantError):
                await self.hass.services.async_call(
                    *step.action.split("."), data, blocking=True, context=context
                )

        changes = self.is_on[step.target] != switches_on(step)
        if not by_hand:
            self.hass.async_create_task(press())
        elif changes and self.result_at(step.target) != "away":
            self.serve(step, None, by="hand")

    def _happenings(self):
        """Yield each time with what happens then. Unlike things never tie."""
        for job in self.jobs:
            offset = 0 if job.name in self.labelled else 0.3
            yield job.at + offset, partial(self._trigger, job)
        for house in self.houses:
            for at, step, by_hand in house.people:
                yield at + 0.4, partial(self._person, step, by_hand)
            for outage in house.outages:
                if device := self.devices.get(outage.target):
                    yield outage.begins + 0.001, device.async_write_ha_state
                    yield outage.ends + 0.001, device.async_write_ha_state

    async def live_until(self, end):
        """Let all happen that is due before a time, and ring the bell now and then."""
        now, ring = self.now(), partial(self.hass.bus.async_fire, BELL)
        bells = [(at + 0.1, ring) for at in range(0, int(end), _BELL_EVERY)]
        for at, happen in (*self._happenings(), *bells):
            if now <= at < end:
                self.loop.call_at(self.began + at, happen)
        await asyncio.sleep(end - now)

    async def _letters(self):
        return (await self.ask("list_dead_letters", limit=1000))["dead_letters"]

    async def replay(self):
        """Replay each letter, and force those that stay. A house's jobs take turns."""
        self.record.letters = {letter["scope"] for letter in await self._letters()}
        for turn, force in ((0, False), (0, True), (1, False), (1, True)):
            names = {job.name for it in self.houses for job in it.labelled[turn:][:1]}
            begins = self.now()
            ends = begins + _REPLAY_TIME
            for letter in await self._letters():
                if letter["scope"] in names:
                    self.record.replays[letter["scope"]].append((begins, ends, force))
                    with suppress(HomeAssistantError):
                        await self.ask("replay", id=letter["id"], force=force)
            await self.live_until(ends)


async def run(folder, clock, houses):
    """Return the record of some houses, through each restart and then the replays."""
    street = _Street(folder, clock, houses)
    for at, seconds, crashes in RESTARTS:
        async with street.running():
            await street.live_until(at)
            if crashes:
                street.crash()
        await asyncio.sleep(at + seconds - street.now())
    async with street.running():
        await street.live_until(CALM_AT)
        await street.replay()
    return street.record
