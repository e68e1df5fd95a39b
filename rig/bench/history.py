"""What the panel's queries cost when the history is full."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import batched
from pathlib import Path
from uuid import uuid4

from custom_components.run_once.core.model.history import HistoryEntry, StepRecord
from custom_components.run_once.core.model.origin import Origin
from custom_components.run_once.store import Transaction, history

from .home import home
from .measuring import compare, meanwhile, ratio, report

_SCOPES = 50


def _record(tx: Transaction, numbers: tuple[int, ...]) -> None:
    for number in numbers:
        at = tx.now - history.ENTRY_LIFE * (1 - number / history.MAX_ENTRIES)
        scope = str(1760000000000 + number % _SCOPES)
        failed = number % 99 == 0
        tx.record(
            HistoryEntry(
                id=uuid4().hex,
                operation_id=uuid4().hex,
                scope=scope,
                key=str(uuid4()),
                at=at,
                updated_at=at,
                outcome="failed" if failed else "done",
                attempts=1,
                error="HTTP 503 from the destination" if failed else None,
                origin=Origin(
                    domain="automation",
                    item_id=scope,
                    entity_id="automation.good_night",
                    run_id=uuid4().hex,
                ),
                steps=[StepRecord(1, n, "light.turn_off", "done", at) for n in "012"],
            )
        )


def _page(offset: int = 0, **selection: str) -> Callable[[Transaction], object]:
    chosen = history.HistoryFilter(
        scope=selection.get("scope"),
        outcome=selection.get("outcome"),
        search=selection.get("search"),
    )
    return partial(history.history_page, selection=chosen, offset=offset, limit=50)


async def full_history(folder: Path) -> None:
    """With 100,000 operations of history, against one plain scan of their table."""
    async with home(folder) as it:
        (entry,) = it.hass.config_entries.async_entries("run_once")
        access = entry.runtime_data.access
        for numbers in batched(range(history.MAX_ENTRIES), 1000, strict=False):
            await access.write(partial(_record, numbers=numbers))
        size = (folder / ".storage/run_once.db").stat().st_size / history.MAX_ENTRIES
        report("Size of an entry of three steps", f"{size:.0f} bytes")

        (oldest,), _ = await access.scan(_page(history.MAX_ENTRIES - 1))
        scan = "SELECT max(updated_at) FROM run_once_history"
        jobs: dict[str, Callable[[Transaction], object]] = {
            "scan": lambda tx: tx.connection.exec_driver_sql(scan).all(),
            "The first page": _page(),
            "The last page": _page(history.MAX_ENTRIES - 50),
            "One scope's failures": _page(scope="1760000000007", outcome="failed"),
            "A search for the oldest key": _page(search=oldest.entry.key),
            "A search for an error": _page(search="503 from"),
            "One entry": partial(history.history_entry, entry_id=oldest.entry.id),
            "Daily counts for 30 days": partial(history.daily_counts, days=30),
            "Daily counts for a year": partial(history.daily_counts, days=366),
        }
        works = {name: partial(access.scan, job) for name, job in jobs.items()}
        async with meanwhile(partial(asyncio.sleep, 0.001)) as ticks:
            times = await compare(works, 5, 1)
        floor = times.pop("scan")
        for name, seconds in times.items():
            report(name, ratio(seconds, floor), "under 300 ms")
        report("Longest stall of the event loop", f"{max(ticks) * 1000:.0f} ms")
