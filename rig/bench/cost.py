"""What one operation costs in time and in writes."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path

from .figures import report
from .home import Home, home
from .measuring import Work, bytes_written, compare, our_files, sqlite_floor, timed

CALLERS = 64


@contextmanager
def _dbos(folder: Path) -> Iterator[Work]:
    """Give a DBOS workflow of one step, on SQLite."""
    dbos = import_module("dbos").DBOS
    url = f"sqlite:///{folder / 'dbos.db'}"
    dbos(config={"name": "bench", "system_database_url": url, "log_level": "ERROR"})
    step = dbos.step(name="step")(lambda: None)
    workflow = dbos.workflow(name="workflow")(lambda: step())  # noqa: PLW0108
    # It refuses to run its plain functions on a thread that has an event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(dbos.launch).result()
        yield partial(asyncio.get_running_loop().run_in_executor, thread, workflow)
        thread.submit(dbos.destroy).result()


async def _against_floor(folder: Path, it: Home, count: int, limit: float) -> float:
    floor = sqlite_floor(folder)
    times = await compare({"floor": floor, "ours": it.operation}, 15, count)
    report("Floor: two bare commits", times["floor"] * 1000, " ms")
    report("Claim and complete", times["ours"] / times["floor"], "x", at_most=limit)
    # Apart, since its threads would slow the others.
    with _dbos(folder) as workflow:
        theirs = await compare({"floor": floor, "dbos": workflow}, 5, count // 2)
    report("DBOS workflow of one step", theirs["dbos"] / theirs["floor"], "x")
    return times["floor"]


async def fast_disk(folder: Path) -> None:
    """On this machine's disk."""
    async with home(folder) as it:
        await _against_floor(folder, it, 200, 8)


async def slow_disk(folder: Path) -> None:
    """With 5 ms added to each sync, as on an SD card."""
    async with home(folder) as it:

        async def crowd() -> None:
            await asyncio.gather(*(timed(it.operation, 20) for _ in range(CALLERS)))

        each = (await compare({"crowd": crowd}, 9, 1))["crowd"] / (20 * CALLERS)
        await it.operation(key="twice")
        duplicate = await timed(partial(it.ask, "claim", key="twice"), 500)
        floor = await _against_floor(folder, it, 20, 1.14)
        report(f"Throughput of {CALLERS} callers", floor / each, "x", at_least=23)
        report("A duplicate, against one commit", duplicate / (floor / 2), "x")


async def writes(folder: Path) -> None:
    """Bytes written to disk, checkpoints included."""
    async with home(folder) as it:
        await it.deliver("guard", 5000)
        for what, work in (
            ("Claim and complete", it.operation),
            ("A guarded event", partial(it.deliver, "guard")),
        ):
            before = bytes_written()
            await timed(work, 3000)
            written = (bytes_written() - before) / 3000
            report(what, written / 1000, " KB")
        # The scheduler's last look at a lease leaves a mark in SQLite's shared memory.
        await asyncio.sleep(65)
        # By file, since Home Assistant saves its own now and then.
        files = our_files(folder)
        await asyncio.sleep(65)
        changed = our_files(folder) - files
        report("Our files that changed in 65 s of idling", len(changed), at_most=0)


async def guard_overhead(folder: Path) -> None:
    """From event to record, for an automation whose one action does nothing."""
    async with home(folder) as it:
        works = {
            name: partial(it.deliver, name) for name in ("bare", "two_steps", "guard")
        }
        times = await compare(works, 15, 100)
        report("Bare automation", times["bare"] * 1000, " ms")
        report("Two steps by hand", times["two_steps"] / times["bare"], "x")
        report("The guard blueprint", times["guard"] / times["bare"], "x")
