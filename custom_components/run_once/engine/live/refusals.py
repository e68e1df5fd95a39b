"""Count refused deliveries, and remember the latest beside the ones that won."""

import asyncio
from collections import Counter, deque
from datetime import datetime
from functools import partial
from typing import Any

from homeassistant.core import Context, HomeAssistant
from homeassistant.util.ulid import ulid_now

from ...const import EVENT_REFUSED, LOGGER
from ...core.model.history import Duplicate, Why
from ...core.model.messages import Answer, Outcome, Request
from ...core.model.records import Summary
from ...store import StoreError
from ...store.json_records import dumps
from ...store.reports import MAX_REFUSALS, add_refusals, recent_refusals
from ..admin.history_views import duplicate_view
from ..admin.monitor import Monitor
from ..admin.views import iso, public_key
from ..background import Timer
from ..storage.access import Access

# Refusals are written in the background, so that a duplicate waits for no sync.
_FLUSH_DELAY = 2


def _summary_view(summary: Summary, at: float | None) -> dict[str, Any]:
    return {"at": iso(at), **summary._asdict()}


class Refusals:
    """Collects refused deliveries, and writes them in batches.

    Refusals are only evidence, so a crash may safely lose the last two seconds.
    """

    def __init__(self, hass: HomeAssistant, access: Access, monitor: Monitor) -> None:
        """Begin with no refusals."""
        self._hass = hass
        self._access = access
        self._monitor = monitor
        self._counts: Counter[tuple[str, str]] = Counter()
        self._latest: dict[tuple[str, str], Duplicate] = {}
        self._rows: deque[dict[str, Any]] = deque(maxlen=MAX_REFUSALS)
        self._timer = Timer(hass, self.flush)
        self._writing = asyncio.Lock()

    def note(
        self, request: Request, answer: Answer, context: Context | None = None
    ) -> None:
        """Record a delivery that was refused because its key was already taken."""
        if answer.outcome is Outcome.IGNORED:
            self.note_no_news(request.scope, request.delivery.trigger)
        if answer.winner is None:
            return
        now = self._access.now()
        summary, origin = request.delivery.summary, request.delivery.origin
        head = {
            "scope": request.scope,
            "outcome": answer.outcome.value,
            "entity_id": origin.entity_id if origin else None,
        }
        LOGGER.debug(
            "%s: a delivery to %s is refused (%s)",
            request.operation_id,
            head["entity_id"] or "a caller",
            answer.outcome,
        )
        duplicate = request.as_duplicate(answer, now)
        body = head | {
            **duplicate_view(duplicate),
            "key": request.key,
            "refused": _summary_view(summary, now),
            "winner": _summary_view(answer.winner, answer.began_at)
            | {"attempt": answer.attempt},
            "same_data": summary.data_digest == answer.winner.data_digest,
        }
        operation_id = answer.winner_id or request.operation_id
        self._count(request.scope, operation_id, duplicate)
        self._rows.append(
            {
                "id": ulid_now(),
                "at": now,
                "operation_id": operation_id,
                "body": dumps(body),
            }
        )
        # A second import of a long list would otherwise fill the logbook.
        if context is not None:
            data = head | {"key": public_key(request.key)}
            self._hass.bus.async_fire(EVENT_REFUSED, data, context=context)

    def note_no_news(self, scope: str, trigger: str) -> None:
        """Record a trigger that brought no new event, beside its scope's latest run."""
        self._count(scope, "", Duplicate(self._access.now(), trigger, Why.NO_NEWS))

    def _count(self, scope: str, operation_id: str, duplicate: Duplicate) -> None:
        self._counts[scope, operation_id] += 1
        self._latest[scope, operation_id] = duplicate
        if not self._timer.is_set:
            self._timer.set(_FLUSH_DELAY)

    async def flush(self, _: datetime | None = None) -> None:
        """Write the collected refusals to the store."""
        self._timer.clear()
        # A reader must also wait for the refusals that are being written already.
        async with self._writing:
            if self._counts:
                await self._write()

    async def _write(self) -> None:
        counts, latest, rows = self._counts, self._latest, list(self._rows)
        self._counts, self._latest = Counter(), {}
        self._rows.clear()
        # A duplicate may be counted on the newest entry of its scope.
        await self._access.history.flush()
        try:
            await self._access.write(
                partial(add_refusals, counts=counts, latest=latest, rows=rows)
            )
        except StoreError:
            self._counts += counts
            self._latest = latest | self._latest
            self._rows = deque([*rows, *self._rows], maxlen=MAX_REFUSALS)
        else:
            self._monitor.refresh_soon()

    async def recent(
        self, operation_id: str | None = None, limit: int = MAX_REFUSALS
    ) -> list[dict[str, Any]]:
        """Return refused deliveries, newest first."""
        await self.flush()
        return await self._access.read(
            partial(recent_refusals, operation_id=operation_id, limit=limit)
        )
