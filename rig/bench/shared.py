"""What a shared PostgreSQL database costs."""

import asyncio
import multiprocessing
from multiprocessing.queues import SimpleQueue
from multiprocessing.synchronize import Barrier
from pathlib import Path
import time
from uuid import uuid4

import psycopg

from ..postgres import Postgres
from .figures import report
from .home import home
from .measuring import compare

SECONDS = 5
CALLERS = 16


def _client(folder: Path, url: str, start: Barrier, counts: SimpleQueue[int]) -> None:
    """Be one instance: count the operations of one caller, then of several."""

    async def run() -> None:
        async with home(folder, url) as it:

            async def caller(until: float) -> int:
                done = 0
                while time.monotonic() < until:
                    await it.operation()
                    done += 1
                return done

            for callers in (1, CALLERS):
                await asyncio.to_thread(start.wait)
                until = time.monotonic() + SECONDS
                done = await asyncio.gather(*(caller(until) for _ in range(callers)))
                counts.put(sum(done))

    asyncio.run(run())


def _throughput(folder: Path, url: str, clients: int) -> None:
    spawning = multiprocessing.get_context("spawn")
    start, counts = spawning.Barrier(clients), spawning.SimpleQueue()
    processes = [
        spawning.Process(
            target=_client, args=(folder / uuid4().hex, url, start, counts)
        )
        for _ in range(clients)
    ]
    for process in processes:
        process.start()
    for callers in (1, CALLERS):
        rate = sum(counts.get() for _ in processes) / SECONDS
        report(f"{clients} instances, {callers} callers each", rate, " a second")
    for process in processes:
        process.join()


async def _against_floor(folder: Path, url: str, disk: str) -> None:
    with psycopg.connect(url) as bare:
        bare.execute("CREATE TABLE keys (key text PRIMARY KEY, state text)")
        bare.commit()

        async def floor() -> None:
            key = (uuid4().hex,)
            bare.execute("INSERT INTO keys VALUES (%s, 'running')", key)
            bare.commit()
            bare.execute("UPDATE keys SET state = 'done' WHERE key = %s", key)
            bare.commit()

        async with home(folder / uuid4().hex, url) as it:
            times = await compare({"floor": floor, "ours": it.operation}, 15, 200)
    report(f"Floor: two bare commits, {disk}", times["floor"] * 1000, " ms")
    figure = times["ours"] / times["floor"]
    report(f"Claim and complete, {disk}", figure, "x", at_most=5.7)


async def postgresql(folder: Path) -> None:
    """On a PostgreSQL server on this machine."""
    with Postgres() as server:
        await _against_floor(folder, server.new_database(), "this disk")
        for clients in (1, 2, 4):
            _throughput(folder, server.new_database(), clients)
        # The server then sleeps before each flush of its log.
        server.execute("ALTER SYSTEM SET commit_siblings = 0")
        server.execute("ALTER SYSTEM SET commit_delay = 250")
        server.execute("SELECT pg_reload_conf()")
        await _against_floor(folder, server.new_database(), "0.25 ms more a sync")
