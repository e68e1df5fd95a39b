"""The house, which records each call and outlives any start of Home Assistant."""

import asyncio
from contextlib import asynccontextmanager, closing
from copy import deepcopy
from dataclasses import replace
from itertools import chain
import json
import logging
from pathlib import Path
import sqlite3
from tempfile import mkdtemp

import aiohttp
import pytest
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_test_home_assistant,
    mock_storage,
)

from custom_components.run_once.const import DOMAIN
from homeassistant.components.trace.const import DATA_TRACE
from homeassistant.core import SupportsResponse, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.loader import DATA_CUSTOM_COMPONENTS
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

from .cases import DOUBTFUL, Effect
from .programs import ONCE, READ, SETTING

# A slow call takes so long to arrive, and as long again to return.
LATENCY = 0.1
ECHO = 2.2
DOWNTIME = 3.3
QUIET = 15
ROUNDS = 100

_DATABASE = ".storage/run_once.db"


def _refusal():
    return aiohttp.ClientConnectorError(
        aiohttp.client_reqrep.ConnectionKey("hub", 80, False, True, None, None, None),
        ConnectionRefusedError(111, "Connection refused"),
    )


class House:
    """Holds the cases, and the disk that each start of Home Assistant finds."""

    def __init__(self, folder, cases):
        self.folder = Path(mkdtemp(dir=folder))
        (self.folder / ".storage").mkdir()
        self.cases = {it.name: it for it in cases}
        self.storage = {}
        self.states = {}
        # The marks that are being answered, and how often each still is.
        self.echoes = {}
        self.hass = None
        self.now = asyncio.get_running_loop().time

    def after_power_cut(self):
        """Return the house as it would be if the power failed now."""
        cases = [
            replace(
                it, effects=[*it.effects], tried=[*it.tried], doubtful=[*it.doubtful]
            )
            for it in self.cases.values()
        ]
        twin = House(self.folder.parent, cases)
        twin.storage, twin.states = deepcopy(self.storage), dict(self.states)
        twin.echoes = dict(self.echoes)
        with (
            closing(sqlite3.connect(self.folder / _DATABASE)) as database,
            closing(sqlite3.connect(twin.folder / _DATABASE)) as copy,
        ):
            database.backup(copy)
        return twin

    def config(self):
        cases = self.cases.values()
        return {
            "automation": [it.automation() for it in cases],
            "script": {k: it for case in cases for k, it in case.scripts().items()},
        }

    @asynccontextmanager
    async def running(self):
        """Start Home Assistant, and stop it cleanly afterwards."""
        with mock_storage(self.storage):
            async with async_test_home_assistant(config_dir=str(self.folder)) as hass:
                self.hass = hass
                try:
                    await self._set_up(hass)
                    yield
                finally:
                    await hass.async_stop(force=True)

    async def _set_up(self, hass):
        hass.data.pop(DATA_CUSTOM_COMPONENTS)
        for action in (ONCE, SETTING, READ):
            response = SupportsResponse("only" if action == READ else "optional")
            hass.services.async_register(
                *action.split("."), self._serve, supports_response=response
            )
        hass.bus.async_listen("mark", self._on_mark)
        for entity_id, state in self.states.items():
            hass.states.async_set(entity_id, state)
        registry, config = er.async_get(hass), self.config()
        for case in self.cases.values():
            if case.form == "label":
                entry = registry.async_get_or_create(
                    "automation", "automation", case.name, suggested_object_id=case.name
                )
                registry.async_update_entity(entry.entity_id, labels={DOMAIN})
        for domain in ("homeassistant", "script", "automation"):
            assert await async_setup_component(hass, domain, config)
        # A task copies the example blueprints, and fails if our set-up overtakes it.
        await hass.async_block_till_done()
        if any(it.form != "plain" for it in self.cases.values()):
            entry = MockConfigEntry(domain=DOMAIN, entry_id="entry")
            entry.add_to_hass(hass)
            assert await hass.config_entries.async_setup(entry.entry_id)
        assert not [it for it in hass.states.async_all() if _is_invalid(it)]
        for id_ in self.echoes:
            self._echo_later(id_)

    def _effect(self, action, data, answers=False):
        case = self.cases[data["id"].partition("x")[0]]
        at = round(self.now() - case.began, 3)
        return case, Effect.of(case, action, data, at, answers)

    async def _serve(self, call):
        case, effect = self._effect(
            f"{call.domain}.{call.service}", call.data, call.return_response
        )
        failure = None if effect.id in case.tried else case.failures.get(effect.id)
        case.tried.append(effect.id)
        if effect.action == ONCE:
            case.doubtful.append(effect)
        if effect.slow:
            await asyncio.sleep(LATENCY)
        if failure not in ("refused", "logged", "lost"):
            case.effects.append(effect)
        if effect.slow:
            await asyncio.sleep(LATENCY)
        if effect.action == ONCE and (failure not in DOUBTFUL or effect.excused):
            case.doubtful.remove(effect)
        logger = logging.getLogger(f"homeassistant.components.{call.domain}")
        if failure == "logged":
            logger.error("Could not send it: %s", _refusal())
        elif failure == "logged in doubt":
            logger.error("No answer came")
        if failure == "refused":
            raise HomeAssistantError("Could not connect") from _refusal()
        if failure in ("in doubt", "lost") or call.data["broken"]:
            raise HomeAssistantError("No answer came") from TimeoutError()
        return {"to": effect.id} if call.return_response else None

    def _set(self, entity_id, state):
        self.states[entity_id] = state
        self.hass.states.async_set(entity_id, state)

    @callback
    def _on_mark(self, event):
        case, effect = self._effect("event", event.data)
        case.effects.append(effect)
        lane = event.data["lane"]
        self._set(f"sensor.{lane}", marks := self.states.get(f"sensor.{lane}", 0) + 1)
        if event.data.get("echo"):
            self.echoes[event.data["id"]] = lane, marks, 10
            self._echo_later(event.data["id"])

    def _echo_later(self, id_):
        """Answer a mark several times, since nobody may be listening at first."""

        async def echo():
            while id_ in self.echoes:
                await asyncio.sleep(ECHO)
                lane, marks, times = self.echoes.pop(id_)
                self._set(
                    f"echo.{lane}", max(marks, self.states.get(f"echo.{lane}", 0))
                )
                self.hass.bus.async_fire("echo", {"id": id_})
                if times:
                    self.echoes[id_] = lane, marks, times - 1

        self.hass.async_create_background_task(echo(), "echo")

    def trigger(self, case, after=0):
        """Fire a case's triggers, beginning so many seconds from now."""

        def fire(offset):
            for number, it in enumerate(case.triggers):
                if it == offset:
                    self.hass.bus.async_fire(case.name, {"id": f"{case.name}x{number}"})

        case.began = self.now() + after
        for offset in set(case.triggers):
            self.hass.loop.call_at(case.began + offset, fire, offset)

    async def run_until_down(self):
        """Trigger the cases so that all come to their `down_at` at one moment."""
        lead = max(it.down_at for it in self.cases.values())
        for case in self.cases.values():
            self.trigger(case, after=lead - case.down_at)
        await asyncio.sleep(lead)

    async def reload(self, domain):
        """Edit the description of each automation or script, which stops its runs."""
        config = self.config()
        items = config[domain]
        for item in items.values() if domain == "script" else items:
            item["description"] = "Edited"
        path = self.folder / "configuration.yaml"
        await self.hass.async_add_executor_job(path.write_text, json.dumps(config))
        await self.hass.services.async_call(domain, "reload", blocking=True)

    async def ask(self, action, **data):
        return await self.hass.services.async_call(
            DOMAIN, action, data, blocking=True, return_response=True
        )

    def _case_of(self, entity_id):
        return self.cases.get(entity_id.partition(".")[2].partition("_")[0])

    async def _until_quiet(self):
        """Wait until nothing has run for longer than the pause before a retry."""
        before = None
        for _ in range(ROUNDS):
            await asyncio.sleep(QUIET)
            states = self.hass.states.async_all(("automation", "script"))
            if states == before and not any(it.attributes["current"] for it in states):
                return
            before, changed = states, [it for it in states if it not in (before or ())]
        pytest.fail(
            f"Never ends: {[str(self._case_of(it.entity_id)) for it in changed]}"
        )

    async def see_to_letters(self):
        """Do as a person would who looks whether the call in doubt has arrived."""
        for case in self.cases.values():
            case.alone = list(case.effects)
            arrived = {it in case.effects for it in case.doubtful}
            # The rest cannot go on without a response that it reads.
            stuck = any(it.answers and it in case.effects for it in case.doubtful)
            stuck &= not all(it["has_rest"] for it in case.letters)
            # To mark it done would say that it succeeded, which it never does.
            stuck |= any(it.broken and it in case.effects for it in case.doubtful)
            case.seen_to = bool(case.letters) and len(arrived) <= 1 and not stuck
            for letter in case.letters if case.seen_to else ():
                if True in arrived:
                    await self.ask("resolve", id=letter["id"], resume=True)
                else:
                    case.rewound |= bool(letter["repeats"])
                    await self.ask("replay", id=letter["id"], force=True)
        if any(it.seen_to for it in self.cases.values()):
            await self._until_quiet()

    async def settle(self):
        """Let every run end, and note how it did."""
        await self._until_quiet()
        for key, traces in self.hass.data[DATA_TRACE].items():
            case = self._case_of(key)
            for trace in traces.all_traces() if case else ():
                for step in chain(*trace._trace.values()):
                    case.steps_at.add(step._timestamp.timestamp() - case.began)
        if self.hass.services.has_service(DOMAIN, "claim"):
            answer = await self.ask("list_dead_letters", limit=1000)
            for case in self.cases.values():
                letters = answer["dead_letters"]
                case.letters = [it for it in letters if it["scope"] == case.name]


def _is_invalid(state):
    return state.domain in ("automation", "script") and state.state == "unavailable"


async def run(folder, cases):
    """Trigger each case, and let it end."""
    house = House(folder, cases)
    async with house.running():
        for case in cases:
            house.trigger(case)
        await house.settle()
        await house.see_to_letters()


async def run_through_reload(folder, cases, domain):
    """Reload in the middle of each case, and let it end."""
    house = House(folder, cases)
    async with house.running():
        await house.run_until_down()
        await house.reload(domain)
        await house.settle()
        await house.see_to_letters()


async def run_through_restart(folder, clock, cases):
    """Take Home Assistant down in the middle of each case.

    Return the cases as they end after a crash, and as they end after a clean stop.
    """
    house = House(folder, cases)
    async with house.running():
        await house.run_until_down()
        crashed, down = house.after_power_cut(), dt_util.utcnow()
    ends = {}
    for how, it in (("crash", crashed), ("stop", house)):
        clock.move_to(down)
        await asyncio.sleep(DOWNTIME)
        async with it.running():
            await it.settle()
            await it.see_to_letters()
        ends[how] = list(it.cases.values())
    return ends
