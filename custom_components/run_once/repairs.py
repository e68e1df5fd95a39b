"""The repair flows: for the dead letters of a scope, and for a deleted label."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial, wraps
from itertools import batched
from typing import Any, NamedTuple
from urllib.parse import quote

from homeassistant.components.repairs import (
    ConfirmRepairFlow,
    RepairsFlow,
    RepairsFlowResult,
)
from homeassistant.core import HomeAssistant

from .core.model.events import Hindrance
from .core.model.records import Resolution
from .core.redaction import mask
from .core.rules.breaker import BreakerState
from .engine import DATA_ENGINE, Engine
from .engine.admin.letters import Results
from .labels import LABEL_DELETED, async_set_label, lost_label
from .scopes import scope_name
from .store import StoreError, Transaction
from .store.agenda import CHUNK
from .store.reports import LetterFilter

# After this many seconds, the dialog says that the replay is still going on.
_PATIENCE = 30
_LISTED = 5
_SHOWN_LENGTH = 200
# The reports of a replay that left letters open. The first that applies is shown.
_REPORTS = ("failed_again", "in_doubt", "held", "not_replayed", "under_way")
_REPORT_OF = {
    Hindrance.IN_DOUBT: "in_doubt",
    Hindrance.BREAKER: "held",
    Hindrance.IN_PROGRESS: "under_way",
}

type _Input = dict[str, Any] | None
type _Step = Callable[[LettersFlow, _Input], Awaitable[RepairsFlowResult]]


class _Brief(NamedTuple):
    """What the dialog needs of a letter, without its payload."""

    line: str
    breaker: str | None
    updated_at: float
    resolution: Resolution | None


def _code(text: str) -> str:
    """Return Markdown that shows a text as it is, whatever it holds."""
    return f"`{' '.join(text[:_SHOWN_LENGTH].replace('`', "'").split()) or '-'}`"


def _briefs(tx: Transaction, ids: Sequence[str]) -> dict[str, _Brief]:
    briefs = {}
    for letter in filter(None, map(tx.letter, ids)):
        key = ", ".join(letter.key) if isinstance(letter.key, tuple) else letter.key
        line = f"- {_code(key or '')}: {_code(mask(letter.error) or '')}"
        briefs[letter.id] = _Brief(
            line, letter.policy.breaker, letter.updated_at, letter.resolution
        )
    return briefs


def _needs_store(step: _Step) -> _Step:
    @wraps(step)
    async def guarded(flow: LettersFlow, user_input: _Input) -> RepairsFlowResult:
        try:
            return await step(flow, user_input)
        except StoreError:
            return flow.async_abort(reason="store_unavailable")

    return guarded


class LettersFlow(RepairsFlow):
    """Replays or discards a scope's letters, and reports what became of them.

    It always ends by aborting, since Home Assistant deletes a finished flow's
    issue. The issue goes by itself when its last letter is closed. Each result
    has a text of its own, so that the frontend shows it in the user's language.
    """

    def __init__(self, engine: Engine, scope: str) -> None:
        """Take the scope."""
        self._engine = engine
        self._scope = scope
        # A letter that comes while the dialog is open was not among those counted.
        self._letters: dict[str, _Brief] = {}
        self._results: Results = {}
        self._replaying: asyncio.Task[None] | None = None

    async def _read(self, ids: Sequence[str]) -> dict[str, _Brief]:
        briefs: dict[str, _Brief] = {}
        for chunk in batched(ids, CHUNK, strict=False):
            briefs |= await self._engine.access.scan(partial(_briefs, ids=chunk))
        return briefs

    def _placeholders(self, listed: Sequence[_Brief]) -> dict[str, str]:
        lines = [letter.line for letter in reversed(listed[-_LISTED:])]
        return {
            "scope": scope_name(self.hass, self._scope),
            "count": str(len(listed)),
            "total": str(len(self._letters)),
            "letters": "\n".join([*lines, "- …"] if len(listed) > _LISTED else lines),
            "panel": f"/run-once/letters?scope={quote(self._scope, safe='')}",
        }

    def _open_breakers(self) -> list[str]:
        now = self._engine.access.now()
        used = {letter.breaker for letter in self._letters.values()}
        return [
            name
            for name, breaker in self._engine.monitor.overview.breakers.items()
            if name in used and breaker.state(now) is BreakerState.OPEN
        ]

    @_needs_store
    async def async_step_init(self, user_input: _Input) -> RepairsFlowResult:
        """Show the latest letters, and offer the choice."""
        if not self._letters:
            ids = await self._engine.letters.select(LetterFilter(scope=self._scope))
            self._letters = await self._read(ids)
        if not self._letters:
            return self.async_abort(reason="no_letters")
        return self.async_show_menu(
            step_id="init",
            menu_options=["reset" if self._open_breakers() else "replay", "discard"],
            description_placeholders=self._placeholders([*self._letters.values()]),
        )

    @_needs_store
    async def async_step_reset(self, user_input: _Input) -> RepairsFlowResult:
        """Close the open breakers, and replay."""
        for name in self._open_breakers():
            await self._engine.breakers.reset(name)
        return await self.async_step_replay(None)

    @_needs_store
    async def async_step_replay(self, user_input: _Input) -> RepairsFlowResult:
        """Replay the letters for which that is safe, and wait for the result."""
        if self._replaying is None:
            # They may have been tried again since the dialog opened.
            self._letters = await self._read([*self._letters])
            self._results = await self._engine.letters.replay([*self._letters])
            self._replaying = self.hass.async_create_background_task(
                self._wait_for_replay(), "run_once repair", eager_start=False
            )
        if self._replaying.done():
            return self.async_show_progress_done(next_step_id="report")
        return self.async_show_progress(
            step_id="replay", progress_action="replay", progress_task=self._replaying
        )

    def _is_unchanged(self, letter_id: str, now: _Brief) -> bool:
        before = self._letters[letter_id]
        return now.resolution is None and now.updated_at == before.updated_at

    async def _wait_for_replay(self) -> None:
        pending = [id_ for id_, hindrance in self._results.items() if not hindrance]
        changed = asyncio.Event()
        stop_listening = self._engine.monitor.listen(changed.set)
        try:
            with suppress(TimeoutError, StoreError):
                async with asyncio.timeout(_PATIENCE):
                    while pending := [
                        id_
                        for id_, letter in (await self._read(pending)).items()
                        if self._is_unchanged(id_, letter)
                    ]:
                        await changed.wait()
                        changed.clear()
        finally:
            stop_listening()

    @_needs_store
    async def async_step_report(self, user_input: _Input) -> RepairsFlowResult:
        """Say how many are done, and why the others are still open."""
        letters = await self._read([*self._letters])
        left: dict[str, list[_Brief]] = {report: [] for report in _REPORTS}
        for id_, letter in letters.items():
            if letter.resolution is not None:
                continue
            if hindrance := self._results[id_]:
                report = _REPORT_OF.get(hindrance, "not_replayed")
            else:
                waiting = self._is_unchanged(id_, letter)
                report = "under_way" if waiting else "failed_again"
            left[report].append(letter)
        reason = next((report for report in left if left[report]), "replayed")
        done = sum(it.resolution is Resolution.DONE for it in letters.values())
        placeholders = self._placeholders(left.get(reason, [])) | {"done": str(done)}
        return self.async_abort(reason=reason, description_placeholders=placeholders)

    @_needs_store
    async def async_step_discard(self, user_input: _Input) -> RepairsFlowResult:
        """Discard the letters, after asking."""
        placeholders = self._placeholders([*self._letters.values()])
        if user_input is None:
            return self.async_show_form(
                step_id="discard", description_placeholders=placeholders
            )
        results = await self._engine.letters.close(
            [*self._letters], Resolution.DISCARDED
        )
        placeholders["done"] = str([*results.values()].count(None))
        reason = "discarded_some" if any(results.values()) else "discarded"
        return self.async_abort(reason=reason, description_placeholders=placeholders)


class RestoreLabelFlow(ConfirmRepairFlow):
    """Gives the label back to the automations and scripts that had it."""

    async def async_step_confirm(
        self, user_input: dict[str, str] | None = None
    ) -> RepairsFlowResult:
        """Ask, and then restore the label."""
        if user_input is not None:
            async_set_label(self.hass, lost_label(self.hass), on=True)
        return await super().async_step_confirm(user_input)


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None
) -> RepairsFlow:
    """Return the flow for an issue. Most issues are only confirmed."""
    if issue_id == LABEL_DELETED:
        return RestoreLabelFlow()
    if data is None:
        return ConfirmRepairFlow()
    return LettersFlow(hass.data[DATA_ENGINE], data["scope"])
