"""The store's threads, with a faulty job or a server that misbehaves."""

import asyncio
from contextlib import asynccontextmanager
import errno
import threading
from unittest.mock import patch

import pytest

from custom_components.run_once.core.model.ledger import Instance
from custom_components.run_once.core.rules.breaker import Breaker
from custom_components.run_once.store import (
    Store,
    StoreError,
    StoreProblem,
    migrations,
    schema,
)
from custom_components.run_once.store.agenda import beat, last_seen
from custom_components.run_once.store.databases import PostgreSQL, SQLite
from custom_components.run_once.store.reports import all_breakers

from .databases import postgres_fixture  # noqa: F401

LIMIT = "custom_components.run_once.store.watchdog.TIME_LIMIT"

pytestmark = pytest.mark.usefixtures("socket_enabled")


@asynccontextmanager
async def store_on(database):
    store = Store(database, Instance("site", "boot", "Home"), lambda _: None)
    try:
        yield store
    finally:
        await store.close()


@pytest.fixture
def local(tmp_path):
    return SQLite(tmp_path / "run_once.db")


def adding(name):
    return lambda tx: tx.save_breaker(Breaker(name=name, title=name))


def hanging(tx):
    tx.connection.exec_driver_sql("SELECT pg_sleep(5)")


async def test_a_faulty_job_writes_nothing_and_spares_its_batch(local):
    def faulty(tx):
        adding("faulty")(tx)
        raise ZeroDivisionError

    async with store_on(local) as store:
        writes = map(store.write, (adding("a"), faulty, adding("b")))
        _, error, _ = await asyncio.gather(*writes, return_exceptions=True)
        assert isinstance(error, ZeroDivisionError)
        assert set(await store.read(all_breakers)) == {"a", "b"}


async def test_closing_finishes_what_is_queued_and_refuses_more(local):
    async with store_on(local) as store:
        writes = asyncio.gather(*(store.write(adding(str(n))) for n in range(600)))
        await asyncio.sleep(0)
    await writes
    with pytest.raises(StoreError, match="closed"):
        await store.write(adding("late"))
    async with store_on(local) as store:
        assert len(await store.read(all_breakers)) == 600


async def test_a_file_that_cannot_be_made_is_an_outage(tmp_path):
    (tmp_path / "file").touch()
    async with store_on(SQLite(tmp_path / "file" / "run_once.db")) as store:
        with pytest.raises(StoreError) as caught:
            await store.write(adding("a"))
    assert caught.value.problem is StoreProblem.READ_ONLY


async def test_a_first_write_that_fails_leaves_no_file_that_looks_damaged(local):
    full = OSError(errno.ENOSPC, "No space left on device")
    async with store_on(local) as store:
        with (
            patch("sqlite3.dbapi2.connect", side_effect=full),
            pytest.raises(StoreError),
        ):
            await store.write(adding("a"))
        await store.write(adding("b"))
        assert set(await store.read(all_breakers)) == {"b"}


async def test_an_older_schema_is_migrated_once_and_keeps_its_records(local):
    async with store_on(local) as store:
        await store.write(adding("a"))
    steps = []
    with (
        patch.dict(migrations.MIGRATIONS, {schema.VERSION: steps.append}),
        patch.object(schema, "VERSION", schema.VERSION + 1),
    ):
        for _ in range(2):
            async with store_on(local) as store:
                assert set(await store.write(all_breakers)) == {"a"}
    assert len(steps) == 1


async def test_a_connection_that_was_closed_while_idle_is_no_outage(postgres):
    async with store_on(PostgreSQL(postgres.new_database())) as store:
        await store.write(adding("a"))
        postgres.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE application_name = 'run_once'"
        )
        at = await store.write(beat)
        assert await store.read(lambda tx: last_seen(tx, tx.instance.owner)) == at


async def test_a_call_that_gets_no_answer_fails_and_the_next_one_works(postgres):
    async with store_on(PostgreSQL(postgres.new_database())) as store:
        await store.write(adding("a"))
        with patch(LIMIT, 0.3), pytest.raises(StoreError, match="did not answer"):
            await store.read(hanging)
        assert set(await store.read(all_breakers)) == {"a"}


async def test_closing_cuts_a_call_that_gets_no_answer(postgres):
    begun = threading.Event()

    def hang_for_long(tx):
        tx.connection.exec_driver_sql("SET statement_timeout = 0")
        begun.set()
        tx.connection.exec_driver_sql("SELECT pg_sleep(100)")

    async with store_on(PostgreSQL(postgres.new_database())) as store:
        await store.write(adding("a"))
        with patch(LIMIT, 1000):
            stuck = asyncio.ensure_future(store.read(hang_for_long))
            await asyncio.to_thread(begun.wait)
        with patch("custom_components.run_once.store.store.TIME_LIMIT", 0.1):
            await store.close()
        with pytest.raises(StoreError):
            await stuck


async def test_a_host_name_that_cannot_be_encoded_is_an_outage():
    with patch("socket.getaddrinfo", side_effect=UnicodeError):
        async with store_on(PostgreSQL("postgresql://u@a..invalid/db")) as store:
            with pytest.raises(StoreError, match="resolve host"):
                await store.write(adding("a"))
