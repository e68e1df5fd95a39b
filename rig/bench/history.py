"""What the panel's queries cost when the history is full."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import batched
from pathlib import Path
from typing import Any
from uuid import uuid4

from custom_components.run_once.actions.history import read_history
from custom_components.run_once.core.model.history import HistoryEntry, StepRecord
from custom_components.run_once.core.model.origin import Origin
from custom_components.run_once.store import Transaction, history
from homeassistant.util.ulid import ulid_at_time

from .figures import report
from .home import home
from .measuring import compare, meanwhile

_SCOPES = 50


def _lights(automation: int) -> list[str]:
    return [f"light.bulb_{automation}_{number}" for number in range(3)]


def _record(tx: Transaction, numbers: tuple[int, ...]) -> None:
    for number in numbers:
        at = tx.now - history.ENTRY_LIFE * (1 - number / history.MAX_ENTRIES)
        automation = number % _SCOPES
        scope = str(1760000000000 + automation)
        failed = number % 99 == 0
        tx.record(
            HistoryEntry(
                id=ulid_at_time(at),
                operation_id=uuid4().hex,
                scope=scope,
                key=str(uuid4()),
                trigger=f"binary_sensor.motion_{automation}: off → on",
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
                steps=[
                    StepRecord(
                        1, str(place), "light.turn_off", "done", at, targets=[light]
                    )
                    for place, light in enumerate(_lights(automation))
                ],
            )
        )


async def full_history(folder: Path) -> None:
    """With 100,000 operations of history, against one plain scan of their table."""
    async with home(folder) as it:
        (entry,) = it.hass.config_entries.async_entries("run_once")
        access = entry.runtime_data.access
        for numbers in batched(range(history.MAX_ENTRIES), 1000, strict=False):
            await access.write(partial(_record, numbers=numbers))
        size = (folder / ".storage/run_once.db").stat().st_size / history.MAX_ENTRIES
        report("Size of an entry of three steps", size, " bytes")

        for automation in range(_SCOPES):
            for light in _lights(automation):
                name = f"Lámpara {automation} del salón"
                it.hass.states.async_set(light, "off", {"friendly_name": name})

        def page(**asked: Any) -> Callable[[], Awaitable[Any]]:
            asked = {"offset": 0, "limit": 50} | asked
            return partial(read_history, entry.runtime_data, asked)

        (oldest,), _ = await page(offset=history.MAX_ENTRIES - 1)()
        scan = "SELECT max(updated_at) FROM run_once_history"
        jobs: dict[str, Callable[[Transaction], object]] = {
            "scan": lambda tx: tx.connection.exec_driver_sql(scan).all(),
            "One entry": partial(history.history_entry, entry_id=oldest["id"]),
            "Daily counts for 30 days": partial(history.daily_counts, days=30),
            "Daily counts for a year": partial(history.daily_counts, days=366),
        }
        works: dict[str, Callable[[], Awaitable[object]]] = {
            "The first page": page(),
            "The last page": page(offset=history.MAX_ENTRIES - 50),
            "One scope's failures": page(scope="1760000000007", outcome="failed"),
            "The oldest day": page(until=access.now() - history.ENTRY_LIFE + 24 * 3600),
            "Those with duplicates": page(duplicates=True),
            "A search for the oldest key": page(search=oldest["key"]),
            "A search for an error": page(search="503 from"),
            "A search for one light's name": page(search="lampara 7 "),
            "A search for the name of all lights": page(search="salon"),
            **{name: partial(access.scan, job) for name, job in jobs.items()},
        }
        async with meanwhile(partial(asyncio.sleep, 0.001)) as ticks:
            times = await compare(works, 5, 1)
        report("Floor: one plain scan", times.pop("scan") * 1000, " ms")
        for name, seconds in times.items():
            report(name, seconds * 1000, " ms", at_most=300)
        report("Longest stall of the event loop", max(ticks) * 1000, " ms")
