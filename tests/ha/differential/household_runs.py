"""Runs generated houses, one after the other, and records all that each one does."""

import asyncio
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
import json
import logging
from unittest.mock import patch

from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.run_once.const import DOMAIN
from homeassistant.components import logbook
from homeassistant.const import MATCH_ALL
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er, issue_registry as ir
from homeassistant.loader import DATA_CUSTOM_COMPONENTS
from homeassistant.setup import async_setup_component

from .house import House, _is_invalid
from .household_steps import SLOW_CALL
from .programs import ONCE

_HELPERS = ("input_boolean", "counter")
# Not `automation_triggered`: in the mode `restart`, that comes before the older run has
# ended, where a plain automation fires it just after.
_EVENTS = ("call_service", "logbook_entry", "script_started")
# Home Assistant ends a loop after 10,000 events in one dispatch, which takes seconds.
_DISPATCH_LIMIT = 500
# A house is at rest after so long a silence. That outlasts its delays, and a retry's.
_SILENCE = 200
# A house that goes beyond one of these never ends.
_MOST_SECONDS = 10_000
_MOST_HAPPENINGS = 1500
_MOST_TURNS_AT_ONE_MOMENT = 5000
# Timers are due on a grid of so many decimals, so that roundings do not add up.
_DECIMALS = 5
# The garbage collector logs these at any time, even for an earlier Home Assistant.
_COLLECTED = ("Error while unloading script", "exception was never retrieved")


@dataclass
class Record:
    """What a house has done in one form. Times are in seconds since its first push."""

    # Each is a time and a text: calls and events, then warnings and errors.
    happenings: list = field(default_factory=list)
    log: list = field(default_factory=list)
    states: dict = field(default_factory=dict)
    # How many runs each automation and script still has at the end.
    unfinished: dict = field(default_factory=dict)
    letters: list = field(default_factory=list)
    repairs: list = field(default_factory=list)
    # Why the house was stopped, if it did not come to rest.
    endless: str | None = None


class _Timer(asyncio.TimerHandle):
    """Of timers that tie, the first one set comes first, as with a clock that runs.

    Otherwise their order would depend on which other timers there are.
    """

    numbers = count()

    def __init__(self, when, callback, args, loop, context=None):
        # Even the shortest sleep must move the clock, or its sleeper would spin.
        if when > (now := loop.time()):
            when = round(max(when, now + 10**-_DECIMALS), _DECIMALS)
        super().__init__(when, callback, args, loop, context)
        self.number = next(self.numbers)

    def __lt__(self, other):
        return (self._when, self.number) < (other._when, getattr(other, "number", -1))


class _Street(House):
    """One Home Assistant with several houses, of which only one is awake at a time."""

    def __init__(self, folder, households, form):
        super().__init__(folder, [])
        self.households, self.form = households, form
        self.record, self.began = Record(), 0
        self.cut_off = asyncio.Event()

    def config(self):
        config = {"automation": [], "script": {}, **{it: {} for it in _HELPERS}}
        for house in self.households:
            config["automation"] += house.automations
            config["script"] |= house.scripts
            for domain, name in (it.split(".") for it in house.helpers):
                config[domain][name] = {}
        # Validation changes what it is given.
        return json.loads(json.dumps(config))

    async def _set_up(self, hass):
        hass.data.pop(DATA_CUSTOM_COMPONENTS)
        hass.services.async_register(*ONCE.split("."), self._serve)
        # The logbook itself would need the recorder and the frontend.
        hass.services.async_register(
            "logbook", "log", self._log_entry, logbook.LOG_MESSAGE_SCHEMA
        )
        registry, config = er.async_get(hass), self.config()
        for house in self.households:
            labelled = {"labelled": house.runners, "partly labelled": house.some}
            for entity_id in labelled.get(self.form, ()):
                domain, name = entity_id.split(".")
                registry.async_get_or_create(
                    domain, domain, name, suggested_object_id=name
                )
                registry.async_update_entity(entity_id, labels={DOMAIN})
        for domain in ("homeassistant", *_HELPERS, "script", "automation"):
            assert await async_setup_component(hass, domain, config)
        # A task copies the example blueprints, and fails if our set-up overtakes it.
        await hass.async_block_till_done()
        if self.form != "plain":
            entry = MockConfigEntry(domain=DOMAIN, entry_id="entry")
            entry.add_to_hass(hass)
            assert await hass.config_entries.async_setup(entry.entry_id)
        assert not [it for it in hass.states.async_all() if _is_invalid(it)]
        hass.bus.async_listen(MATCH_ALL, self._on_event)
        await asyncio.sleep(_SILENCE)

    async def _serve(self, call):
        if call.data["slow"]:
            await asyncio.sleep(SLOW_CALL)
        self.note(self.record.happenings, f"{call.data['step']} is done")

    @callback
    def _log_entry(self, call):
        logbook.async_log_entry(self.hass, **call.data, context=call.context)

    @callback
    def _on_event(self, event):
        kind, data = event.event_type, event.data
        if kind == "state_changed" and data["entity_id"].startswith(_HELPERS):
            text = f"{data['entity_id']} is {data['new_state'].state}"
        elif kind == "call_service":
            text = f"{data['domain']}.{data['service']} {_text(data['service_data'])}"
        elif kind in _EVENTS or kind.startswith(self.prefixes):
            text = f"{kind} {_text(data)}"
        else:
            return
        if not text.startswith(DOMAIN):
            self.note(self.record.happenings, text)

    @property
    def prefixes(self):
        return tuple(f"h{it.seed}_" for it in self.households)

    def note(self, notes, text):
        notes.append((round(self.now() - self.began, _DECIMALS), text))
        if len(notes) > _MOST_HAPPENINGS:
            self.give_up(f"more than {_MOST_HAPPENINGS} calls and events: {text}")

    def give_up(self, why):
        self.record.endless = self.record.endless or why
        self.cut_off.set()

    async def _push(self, pushes):
        for at, signal in pushes:
            if (seconds := round(self.began + at - self.now(), _DECIMALS)) > 0:
                await asyncio.sleep(seconds)
            if "." in signal:
                await self.hass.services.async_call(
                    "input_boolean", "toggle", {"entity_id": signal}, blocking=True
                )
            else:
                self.hass.bus.async_fire(signal)

    async def _until_at_rest(self):
        seen = None
        while seen != (seen := len(self.record.happenings)) and not self.record.endless:
            if self.now() - self.began > _MOST_SECONDS:
                self.give_up(f"still at work after {_MOST_SECONDS} s")
            with suppress(TimeoutError):
                await asyncio.wait_for(self.cut_off.wait(), _SILENCE)

    async def _end_runs(self, house):
        """End a house's runs by force, or they would outlive Home Assistant."""
        automations = self.hass.data["automation"]
        for entity in filter(None, map(automations.get_entity, house.runners)):
            await entity.async_turn_off(stop_actions=False)
        for task in asyncio.all_tasks():
            if task.get_coro().__qualname__.endswith("ScriptRun.async_run"):
                task.cancel()
        await asyncio.sleep(_SILENCE)

    async def live(self, house):
        """Do what a house's people do, let it come to rest, and return its record."""
        hass, issues = self.hass, ir.async_get(self.hass).issues
        known_issues = set(issues)
        self.record = record = Record()
        self.began = round(self.now(), _DECIMALS)
        hass.async_create_background_task(self._push(house.pushes), "pushes")
        await self._until_at_rest()
        record.states = {it: hass.states.get(it).state for it in house.helpers}
        for entity_id in house.runners:
            entity = hass.data[entity_id.partition(".")[0]].get_entity(entity_id)
            script = getattr(entity, "action_script", None) or entity.script
            record.unfinished[entity_id] = script.runs
        record.repairs = sorted(name for _, name in issues.keys() - known_issues)
        # What follows is no part of the house's life.
        self.record = Record()
        if self.form != "plain" and not record.endless:
            async with asyncio.timeout(_SILENCE):
                answer = await self.ask("list_dead_letters", limit=1000)
            letters = answer["dead_letters"]
            record.letters = [it for it in letters if f"h{house.seed}_" in it["scope"]]
        if record.endless or any(record.unfinished.values()):
            await self._end_runs(house)
        return record


def _text(data):
    return json.dumps(dict(data), sort_keys=True, default=str)


@contextmanager
def _hearing_the_log(street):
    """Note the warnings and errors of Home Assistant itself."""
    logger, handler = logging.getLogger("homeassistant"), logging.Handler()
    handler.emit = lambda it: street.note(
        street.record.log, f"{it.levelname} {it.name}: {it.getMessage()}"
    )
    handler.addFilter(lambda it: not any(s in it.getMessage() for s in _COLLECTED))
    level = logger.level
    logger.setLevel(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


@contextmanager
def _noticing_spins(street, clock):
    """Move the clock for an event loop that never rests, so that time limits apply."""
    selector = asyncio.get_running_loop()._selector
    select, moment, turns = selector.select, None, 0

    def count_turn(timeout):
        nonlocal moment, turns
        turns = turns + 1 if moment == street.now() else 0
        if turns > _MOST_TURNS_AT_ONE_MOMENT:
            street.give_up("the event loop spins")
            clock.tick(_SILENCE)
            # The next time limit need not be waited for so long.
            timeout, turns = 0, _MOST_TURNS_AT_ONE_MOMENT * 0.95
        moment = street.now()
        return select(timeout)

    with patch.object(selector, "select", count_turn):
        yield


async def run(folder, clock, households, form):
    """Return a record for each house. A form is plain, labelled or partly labelled."""
    records = []
    while rest := households[len(records) :]:
        street = _Street(folder, rest, form)
        with (
            patch("asyncio.events.TimerHandle", _Timer),
            patch("homeassistant.core._MAX_QUEUED_EVENT_DISPATCHES", _DISPATCH_LIMIT),
            _hearing_the_log(street),
            _noticing_spins(street, clock),
        ):
            async with street.running():
                for house in rest:
                    records.append(await street.live(house))
                    # It would go on in the records of the houses that follow.
                    if records[-1].endless:
                        break
    return records
