"""What many keys, a long queue and a long life cost."""

import asyncio
from contextlib import closing
from functools import partial
import multiprocessing
from operator import sub
from pathlib import Path
import sqlite3
import sys
import time
from uuid import uuid4

from .figures import report
from .home import Home, home
from .measuring import compare, meanwhile, memory_mb, timed

KEYS = 1_000_000
EXPIRED_ONE_IN = 10


def _fill(path: Path) -> None:
    """Copy a guarded event's row a million times, in the random order of real keys."""
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size=-1000000")
        table = "run_once_operations"
        _, state, _, *rest = database.execute(f"SELECT * FROM {table}").fetchone()  # noqa: S608
        later = time.time() + 3600
        database.executemany(
            f"INSERT INTO {table} VALUES (?, ?, ?{', ?' * len(rest)})",  # noqa: S608
            (
                (uuid4().hex, state, later if n % EXPIRED_ONE_IN else 0.5, *rest)
                for n in range(KEYS)
            ),
        )


async def _hold_up(it: Home, action: str) -> None:
    async with (
        meanwhile(it.operation) as operations,
        meanwhile(partial(asyncio.sleep, 0.001)) as ticks,
    ):
        took = await timed(partial(it.ask, action))
    report(f"{action}: its own time", took, " s")
    report(f"{action}: slowest operation meanwhile", max(operations) * 1000, " ms")
    report(f"{action}: longest stall of the event loop", max(ticks) * 1000, " ms")


async def million_keys(folder: Path) -> None:
    """With a million keys, a tenth of them expired."""
    async with home(folder / "full") as full, home(folder / "empty") as empty:
        await full.deliver("guard")
        entries = full.hass.config_entries
        (entry,) = entries.async_entries("run_once")
        start = partial(entries.async_setup, entry.entry_id)
        await entries.async_unload(entry.entry_id)

        path = folder / "full/.storage/run_once.db"
        filler = multiprocessing.get_context("spawn").Process(
            target=_fill, args=(path,)
        )
        filler.start()
        await asyncio.to_thread(filler.join)
        report("Size of a key", path.stat().st_size / KEYS, " bytes", at_most=400)

        before = memory_mb()
        report("Start-up", await timed(start) * 1000, " ms")
        times = await compare(
            {"full": full.operation, "empty": empty.operation}, 15, 400
        )
        figure = times["full"] / times["empty"]
        report("Claim and complete, against no keys", figure, "x", at_most=1.3)
        for action in ("stats", "purge"):
            await _hold_up(full, action)
        report("Growth of memory", memory_mb() - before, " MB", at_most=30)


async def drain(folder: Path) -> None:
    """Held work, from the end of a pause until all of it is done."""
    async with home(folder) as it:
        await it.deliver("held")
        each = {}
        for count in (1000, 10_000):
            await it.pause("held", paused=True)
            for _ in range(count // 100):
                await it.deliver("held", 100)
            before, began = it.effects, time.perf_counter()
            await it.pause("held", paused=False)
            await it.hass.async_block_till_done()
            each[count] = (time.perf_counter() - began) / count
            assert it.effects - before == count
        figure = each[10_000] / each[1000]
        report("Each of 10,000, against each of 1,000", figure, "x", at_most=1.3)


async def leaks(folder: Path) -> None:
    """Growth over 100,000 guarded events, after 10,000 to warm up."""
    async with home(folder) as it:

        async def census(name: str, events: int) -> tuple[float, ...]:
            await timed(partial(it.deliver, name, 50), events // 50)
            memory = memory_mb()
            listeners = sum(it.hass.bus.async_listeners().values())
            return listeners, len(asyncio.all_tasks()), sys.getallocatedblocks(), memory

        before = await census("guard", 10_000)
        after = await census("guard", 100_000)
        assert it.effects == 110_000
        listeners, tasks, blocks, memory = map(sub, after, before, strict=True)
        report("Listeners", listeners, at_most=0)
        report("Tasks", tasks, at_most=0)
        report("Memory", memory, " MB")
        report("Blocks that Python holds", blocks)
        # Home Assistant parses each rendered id, and Python keeps the names it meets.
        *_, first, _ = await census("templated", 10_000)
        *_, last, _ = await census("templated", 100_000)
        report("Blocks, for the same ids with no guard", last - first)
