"""The dead-letter stream: announce, list, replay and close."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import batched
import logging
from typing import Any

from homeassistant.core import HomeAssistant

from ...const import EVENT_DEAD_LETTER, LOGGER
from ...core.model.events import CloseLetter, Hindrance, Replay
from ...core.model.ledger import LetterChange
from ...core.model.records import Letter, Reason, Resolution
from ...runs.config.edits import fits
from ...runs.config.triggers import to_text
from ...runs.gate.redelivery import verifies
from ...store import Transaction
from ...store.agenda import CHUNK
from ...store.reports import LetterFilter, letter_ids, letter_stream
from ..storage.access import Access
from .views import letter_view, public_letter

type Results = dict[str, Hindrance | None]

# A page ends early at this many bytes, but always has one letter.
MAX_PAGE_SIZE = 4 * 1024 * 1024
# Letters with the same scope and reason form a series, until a gap of this length.
_QUIET = 3600


class Letters:
    """Lists, announces, replays and closes dead letters.

    Each change answers, for each letter, why it was skipped, or else none.
    """

    def __init__(self, hass: HomeAssistant, access: Access) -> None:
        """Take the way to the store."""
        self._hass = hass
        self._access = access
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
        """Queue the letters' deliveries again."""

        def read(tx: Transaction, chunk: Sequence[str]) -> list[Letter | None]:
            return list(map(tx.letter, chunk))

        def event(id_: str, letter: Letter | None) -> Replay:
            origin = letter.delivery.origin if letter else None
            resumable = letter is None or fits(self._hass, origin, letter.journal)
            return Replay(id_, force, verifies(self._hass, origin), resumable)

        results: Results = {}
        for chunk in batched(ids, CHUNK, strict=False):
            found = await self._access.scan(partial(read, chunk=chunk))
            results |= await self._each(list(map(event, chunk, found, strict=True)))
        return results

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
        answers = await asyncio.gather(*map(self._access.decide, unique.values()))
        return dict(zip(unique, answers, strict=True))
