"""The dead-letter stream: announce, list, replay and close."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import batched, chain
import logging
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ...const import EVENT_DEAD_LETTER, LOGGER
from ...core.decisions import decide
from ...core.model.events import CloseLetter, Hindrance, Replay
from ...core.model.ledger import LetterChange
from ...core.model.messages import Fence
from ...core.model.records import Letter, Reason, Resolution
from ...core.rules.letters import has_rest, repeated_calls, settle_all
from ...core.rules.touches import Touch, Touches
from ...runs.config.edits import fits
from ...runs.config.triggers import to_text
from ...runs.gate.redelivery import verifies
from ...store import Transaction
from ...store.agenda import CHUNK
from ...store.reports import LetterFilter, letter_ids, letter_page, letter_stream
from ..live.attempts import Attempts
from ..live.live_run import LiveAttempt
from .owed_calls import Owed, owed_by, rest_of
from .views import letter_view, public_letter

type Results = dict[str, Hindrance | None]

# A page ends early at this many bytes, but always has one letter.
MAX_PAGE_SIZE = 4 * 1024 * 1024
# Letters with the same scope and reason form a series, until a gap of this length.
_QUIET = 3600


def _in_words(hass: HomeAssistant, thing: str, touch: Touch) -> str:
    """Return a touch as "Hall, light.hall: off (2026-06-11 04:30)"."""
    at = dt_util.as_local(dt_util.utc_from_timestamp(touch.due_at))
    # After its action, a goal has only a hash of the data.
    goal = f": {touch.goal.split()[0]}" if touch.goal else ""
    if state := hass.states.get(thing.partition(" ")[0]):
        thing = f"{state.name}, {thing}"
    return f"{thing.removesuffix(' state')}{goal} ({at:%Y-%m-%d %H:%M})"


def _shared_entities(owed: dict[str, Owed]) -> dict[str, str]:
    """Return one name for all the letters that common entities link together."""
    groups: list[tuple[set[str], list[str]]] = []
    for id_, calls in owed.items():
        entities, ids = {aim.entity_id for aim in calls.aims if aim.is_command}, [id_]
        for linked in [group for group in groups if group[0] & entities]:
            groups.remove(linked)
            entities, ids = entities | linked[0], ids + linked[1]
        if entities:
            groups.append((entities, ids))
    return {id_: min(names) for names, ids in groups if len(ids) > 1 for id_ in ids}


def _can_be_stopped(attempt: LiveAttempt) -> bool:
    """Whether a resume could stand for all of a run, and no caller would go on."""
    run = attempt.run
    has_no_caller = run.is_automation or (run.context.user_id and not run.caller)
    return attempt.span is run.root and bool(has_no_caller)


class Letters:
    """Lists, announces, replays and closes dead letters.

    Each change answers, for each letter, why it was skipped, or else none.
    """

    def __init__(self, attempts: Attempts) -> None:
        """Take the live attempts, which have the way to the store and the touches."""
        self._attempts = attempts
        self._touches = attempts.touch_log.touches
        self._hass = attempts.hass
        self._access = attempts.access
        self._made_at: dict[tuple[str, Reason], float] = {}

    def announce(self, changes: Sequence[tuple[LetterChange, Letter]]) -> None:
        """Fire an event for each change that has been committed."""
        for change, letter in changes:
            data = public_letter(letter) | {"change": change.value}
            if change is LetterChange.MADE:
                self._log(letter, data["error"])
            elif letter.resolution is not None:
                data["resolution"] = letter.resolution.value
            self._hass.bus.async_fire(EVENT_DEAD_LETTER, data)

    def _log(self, letter: Letter, error: str) -> None:
        """Warn of the first letter of a series.

        An automation may forward the log, and then each line could make a letter.
        """
        now, series = self._hass.loop.time(), (letter.scope, letter.reason)
        self._made_at = {k: at for k, at in self._made_at.items() if now - at < _QUIET}
        LOGGER.log(
            logging.DEBUG if series in self._made_at else logging.WARNING,
            "Dead letter %s in %s (%s): %s",
            letter.id,
            letter.scope,
            letter.reason,
            error,
        )
        self._made_at[series] = now

    async def page(
        self, selection: LetterFilter, offset: int, limit: int
    ) -> tuple[list[dict[str, Any]], int]:
        """Return open letters, newest first, and how many there are in all."""

        def read(tx: Transaction) -> tuple[list[dict[str, Any]], int]:
            letters, total = letter_stream(tx, selection, offset, limit)
            views: list[dict[str, Any]] = []
            size = 0
            for view in map(letter_view, letters):
                size += len(to_text(view).encode())
                if views and size > MAX_PAGE_SIZE:
                    break
                views.append(view)
            return views, total

        return await self._access.scan(read)

    async def select(self, selection: LetterFilter) -> list[str]:
        """Return the ids of open letters, oldest first."""
        return await self._access.scan(partial(letter_ids, selection=selection))

    async def replay(self, ids: Sequence[str], *, force: bool = False) -> Results:
        """Queue the letters' deliveries again, in the order in which they were due."""
        owed: dict[str, Owed] = {}
        events = {id_: Replay(id_, force) for id_ in ids}
        for chunk in batched(ids, CHUNK, strict=False):
            for letter in await self.read(chunk):
                origin = letter.delivery.origin
                resumable = fits(self._hass, origin, letter.journal)
                checks = verifies(self._hass, origin)
                events[letter.id] = Replay(letter.id, force, checks, resumable)
                owed[letter.id] = owed_by(self._hass, letter)
        touched = {} if force else await self._touched(owed)
        shared = _shared_entities(owed)
        results: Results = {}
        in_order = sorted(ids, key=lambda id_: owed[id_].due_at if id_ in owed else 0)
        for chunk in batched(in_order, CHUNK, strict=False):
            results |= await self._each(
                [
                    replace(
                        events[id_], is_touched=id_ in touched, shares=shared.get(id_)
                    )
                    for id_ in chunk
                ]
            )
        return results

    async def objections(self, ids: Sequence[str]) -> dict[str, list[str]]:
        """Return what a forced replay would repeat, and what it would override."""
        letters = await self.read(ids[:CHUNK])
        owed = {letter.id: owed_by(self._hass, letter) for letter in letters}
        touches = (await self._touched(owed)).values()
        calls = (repeated_calls(letter.journal) for letter in letters)
        return {
            "calls": list(dict.fromkeys(chain(*calls))),
            "touches": sorted(set(chain(*touches))),
        }

    async def rest(self, ids: Sequence[str]) -> dict[str, Any]:
        """Return how many letters have steps after their failed step, and which."""
        count, steps = 0, dict[str, None]()
        for chunk in batched(ids, CHUNK, strict=False):
            for letter in filter(has_rest, await self.read(chunk)):
                count += 1
                steps |= dict.fromkeys(rest_of(self._hass, letter))
        return {"count": count, "steps": list(steps)}

    async def read(self, ids: Sequence[str]) -> list[Letter]:
        """Return a few letters, open or closed."""
        return await self._access.scan(
            lambda tx: list(filter(None, map(tx.letter, ids)))
        )

    async def _touched(self, owed: dict[str, Owed]) -> dict[str, list[str]]:
        """Return, by letter, what has given its targets another goal since.

        A later letter counts too, unless that letter is replayed afterwards.
        """
        goals = {id_: list(calls.goals()) for id_, calls in owed.items()}
        if not any(goals.values()):
            return {}
        others, _ = await self._access.scan(
            lambda tx: letter_page(tx, LetterFilter(), 0, CHUNK)
        )
        later = Touches()
        for letter in others:
            if letter.id not in owed:
                for thing, touch in owed_by(self._hass, letter).goals():
                    later.note(thing, touch)
        actors = {calls.actor for calls in owed.values()}
        touched: dict[str, list[str]] = {}
        for known in (self._touches, later):
            for id_, things in goals.items():
                for thing, mine in things:
                    touch = known.newest.get(thing, mine)
                    if touch.overrules(mine) and touch.actor not in actors:
                        touched.setdefault(id_, []).append(
                            _in_words(self._hass, thing, touch)
                        )
        return touched

    async def close(
        self, ids: Sequence[str], how: Resolution, *, resume: bool = False
    ) -> Results:
        """Close the letters as resolved or discarded, or go on with their rest."""
        results: Results = {}
        for chunk in batched(ids, CHUNK, strict=False):
            results |= await self._each(
                [CloseLetter(id_, how, resume) for id_ in chunk]
            )
        return results

    async def _each(self, events: Sequence[Replay | CloseLetter]) -> Results:
        unique = {event.letter_id: event for event in events}
        stoppable = {it.fence for it in self._attempts.live() if _can_be_stopped(it)}
        answers = await asyncio.gather(
            *(self._decide(event, stoppable) for event in unique.values())
        )
        return dict(zip(unique, answers, strict=True))

    async def _decide(
        self, event: Replay | CloseLetter, stoppable: set[Fence]
    ) -> Hindrance | None:
        """Apply a person's answer to a letter, and to its run if that is in a wait."""

        def apply(tx: Transaction) -> tuple[Fence | None, Hindrance | None]:
            letter = tx.letter(event.letter_id)
            operation = tx.operation(letter.operation_id or "") if letter else None
            if not (operation and operation.letter_id == event.letter_id):
                return None, decide(tx, event)
            fence = Fence(operation.id, operation.token)
            if isinstance(event, Replay) and fence in stoppable:
                return fence, decide(tx, replace(event, can_stop_run=True))
            return fence, decide(tx, event)

        fence, hindrance = await self._access.write(apply)
        if (
            hindrance is None
            and fence
            and (attempt := self._attempts.with_fence(fence))
        ):
            if isinstance(event, Replay):
                # The replay makes the failed call, and waits for the rest of the time.
                attempt.is_left_alone = True
                attempt.stop_runs()
            else:
                settle_all(attempt.journal)
                self._attempts.watch_commands(attempt)
                self._attempts.save_later(attempt)
        return hindrance
