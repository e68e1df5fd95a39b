"""Clocks, counters and the floor."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
import gc
from pathlib import Path
import sqlite3
from statistics import median
from time import perf_counter
from uuid import uuid4

# What is added to each sync, to make a disk as slow as an SD card.
SLOW_SYNC = 0.005

type Work = Callable[[], Awaitable[object]]


async def timed(work: Work, count: int = 1) -> float:
    """Return the mean time of a piece of work, done so many times in a row."""
    began = perf_counter()
    for _ in range(count):
        await work()
    return (perf_counter() - began) / count


async def compare(
    works: Mapping[str, Work], rounds: int, count: int
) -> dict[str, float]:
    """Time each in turn, so that all meet the same load; take the median round."""
    times: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(rounds + 1):
        for name, work in works.items():
            times[name].append(await timed(work, count))
    # The first round warms up.
    return {name: median(each[1:]) for name, each in times.items()}


def sqlite_floor(folder: Path) -> Work:
    """Return the least that any durable claim and record can cost: two commits."""
    database = sqlite3.connect(folder / "floor.db", isolation_level=None)
    database.execute("PRAGMA journal_mode=WAL")
    database.execute("PRAGMA synchronous=FULL")
    database.execute("CREATE TABLE keys (key TEXT PRIMARY KEY, state TEXT)")

    async def two_commits() -> None:
        key = (uuid4().hex,)
        database.execute("INSERT INTO keys VALUES (?, 'running')", key)
        database.execute("UPDATE keys SET state = 'done' WHERE key = ?", key)

    return two_commits


def _own(file: str, name: str) -> int:
    lines = Path("/proc/self", file).read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))


def bytes_written() -> int:
    """Return how much this process has caused to be written to disk."""
    return _own("io", "write_bytes")


def our_files(folder: Path) -> set[tuple[str, int]]:
    """Return the name of each file of Run Once, and when the file last changed."""
    files = (folder / ".storage").glob("run_once*")
    return {(file.name, file.stat().st_mtime_ns) for file in files}


def memory_mb() -> float:
    """Return this process's resident memory."""
    gc.collect()
    return _own("status", "VmRSS") / 1024


@asynccontextmanager
async def meanwhile(work: Work) -> AsyncIterator[list[float]]:
    """Repeat a piece of work during a block, and collect its times."""
    times: list[float] = []
    going = True

    async def repeat() -> None:
        while going:
            times.append(await timed(work))

    task = asyncio.create_task(repeat())
    try:
        yield times
    finally:
        going = False
        await task
