"""Starts the scripts that the setting `fallback` names."""

from collections import deque

from homeassistant.const import (
    ATTR_ENTITY_ID,
    EVENT_STATE_CHANGED,
    SERVICE_TURN_ON,
    STATE_ON,
    STATE_UNAVAILABLE,
)
from homeassistant.core import (
    CALLBACK_TYPE,
    Context,
    CoreState,
    EventStateChangedData,
    State,
    callback,
)
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.start import async_at_started
from homeassistant.util.ulid import ulid_now

from ...const import DOMAIN, LOGGER
from ...core.model.events import TakeFallback
from ...core.model.records import Letter
from ...core.rules.fallbacks import context_id_for
from ...engine import Engine
from ...engine.admin.views import letter_view
from ...engine.background import start_task
from ...runs.config.entities import SCRIPT
from ...store import StoreError
from .wording import Texts, async_get_texts, line, name_of


def _is_full(script: State | None) -> bool:
    """Whether a script's mode has no room for another run."""
    if script is None or script.state != STATE_ON:
        return False
    # A script in mode `restart` would drop the run for the letter before.
    runs: int = script.attributes["current"]
    most: int = script.attributes.get("max", 1)
    return runs >= most


class Fallbacks:
    """Starts each script for one letter after another, as its mode has room.

    A letter owes its fallback until just before the start, so a restart loses none.
    """

    def __init__(self, engine: Engine) -> None:
        """Start nothing until `start`."""
        self._engine = engine
        self._hass = engine.hass
        # The ids of the letters that wait for each script.
        self._waiting: dict[str, deque[str]] = {}
        self._starting: set[str] = set()

    def start(self) -> CALLBACK_TYPE:
        """Follow the letters and the scripts, and return the way to stop."""
        stops = (
            self._engine.monitor.listen(self._line_up),
            # Until then, a script or the actions that it calls may be missing.
            async_at_started(self._hass, self._line_up),
            self._hass.bus.async_listen(
                EVENT_STATE_CHANGED, self._start_next, self._is_awaited
            ),
        )

        def stop() -> None:
            self._waiting = {}
            for stop_one in stops:
                stop_one()

        return stop

    @callback
    def _is_awaited(self, change: EventStateChangedData) -> bool:
        return change["entity_id"] in self._waiting

    @callback
    def _line_up(self, _: object = None) -> None:
        self._waiting = {}
        owing = self._engine.open_letters.owing_fallback
        for brief in sorted(owing, key=lambda it: (not it.is_urgent, it.created_at)):
            assert brief.fallback is not None
            self._waiting.setdefault(brief.fallback, deque()).append(brief.id)
        self._start_next()

    @callback
    def _start_next(self, _: object = None) -> None:
        if self._hass.state is not CoreState.running or self._engine.access.problem:
            return
        for script, ids in self._waiting.items():
            is_full = _is_full(self._hass.states.get(script))
            if ids and script not in self._starting and not is_full:
                self._starting.add(script)
                start_task(self._hass, self._start(script, ids.popleft()), "fallback")

    def _exists(self, script: str) -> bool:
        state = self._hass.states.get(script)
        return state is not None and state.state != STATE_UNAVAILABLE

    async def _start(self, script: str, letter_id: str) -> None:
        try:
            # Nothing may be awaited between the commit and the start.
            texts = await async_get_texts(self._hass)
            if await self._is_ours(script, letter_id) and (
                letter := await self._engine.access.decide(
                    TakeFallback(letter_id, script)
                )
            ):
                await self._run(script, letter, texts)
        except StoreError:
            LOGGER.debug("%s: its fallback waits for the database", letter_id)
        finally:
            self._starting.discard(script)
            self._hass.loop.call_soon(self._start_next)

    async def _is_ours(self, script: str, letter_id: str) -> bool:
        """Whether to take a fallback. Another instance may have a script we lack."""
        if self._exists(script) or not self._engine.access.shared:
            return True
        letters = await self._engine.letters.read([letter_id])
        return any(it.instance == self._engine.instance.name for it in letters)

    async def _run(self, script: str, letter: Letter, texts: Texts) -> None:
        hass, issue_id = self._hass, f"fallback_missing_{script}"
        name = name_of(hass, letter)
        if not self._exists(script):
            LOGGER.error("The fallback %s of %s does not exist", script, name)
            ir.async_create_issue(
                hass,
                DOMAIN,
                issue_id,
                is_fixable=True,
                is_persistent=True,
                severity=ir.IssueSeverity.ERROR,
                translation_key="fallback_missing",
                translation_placeholders={"script": script, "name": name},
            )
            return
        ir.async_delete_issue(hass, DOMAIN, issue_id)
        LOGGER.debug("%s: its fallback %s starts", letter.id, script)
        view = letter_view(letter) | {"message": line(hass, texts, letter)}
        # The call returns as soon as the script's state shows the new run.
        await hass.services.async_call(
            SCRIPT,
            SERVICE_TURN_ON,
            {ATTR_ENTITY_ID: script, "variables": {"letter": view}},
            blocking=True,
            context=Context(id=context_id_for(letter.delivery, ulid_now(), script)),
        )
