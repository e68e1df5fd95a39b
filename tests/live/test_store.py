"""The store behaves the same on SQLite and on PostgreSQL."""

import asyncio
from functools import partial
import json
from secrets import token_hex

import pytest
from sqlalchemy import inspect, select

from custom_components.run_once.core.decisions import decide
from custom_components.run_once.core.model.events import CloseLetter
from custom_components.run_once.core.model.failures import Cause, Failure
from custom_components.run_once.core.model.journal import Journal
from custom_components.run_once.core.model.ledger import Instance
from custom_components.run_once.core.model.messages import Ending, How, Request
from custom_components.run_once.core.model.origin import Origin
from custom_components.run_once.core.model.records import (
    Delivery,
    Latest,
    Policy,
    Resolution,
)
from custom_components.run_once.core.model.saved import Saved
from custom_components.run_once.core.rules.breaker import Breaker
from custom_components.run_once.core.rules.ending import end
from custom_components.run_once.store import (
    Store,
    StoreError,
    StoreProblem,
    agenda,
    migrations,
    reports,
    schema,
    upkeep,
)
from custom_components.run_once.store.databases import PostgreSQL, SQLite
from rig.proxy import Proxy

ORIGIN = Origin(domain="automation", item_id="a", entity_id="automation.a")


@pytest.fixture
async def open_store():
    stores = []

    def make(database):
        instance = Instance(f"site{len(stores)}", "boot", f"Home {len(stores)}")
        stores.append(Store(database, instance, lambda _: None))
        return stores[-1]

    yield make
    await asyncio.gather(*(store.close() for store in stores))


@pytest.fixture(params=["sqlite", "postgresql"])
def connect(request, open_store, tmp_path):
    """Open one more store on the test's database."""
    if request.param == "sqlite":
        return lambda: open_store(SQLite(tmp_path / "run_once.db"))
    url = request.getfixturevalue("postgres").new_database()
    return lambda: open_store(PostgreSQL(url))


@pytest.fixture
async def store(connect):
    return connect()


async def take(store, key, scope="s", payload=None, saved="{}", **policy):
    request = Request(
        scope=scope,
        key=key,
        token=token_hex(8),
        policy=Policy(breaker="b", **policy),
        journal=Journal(idempotency_key=token_hex(8)),
        delivery=Delivery(
            id=token_hex(8),
            received_at=0,
            origin=ORIGIN,
            saved=Saved.of(saved),
            payload=payload,
        ),
    )
    return await store.write(partial(decide, event=request), request.operation_id)


async def complete(store, answer, result=None):
    ending = Ending(fence=answer.fence, how=How.COMPLETED, result=result)
    return await store.write(partial(end, ending=ending), answer.fence.operation_id)


async def fail(store, answer):
    ending = Ending(fence=answer.fence, failure=Failure("no", Cause.OUTAGE))
    return await store.write(partial(end, ending=ending))


async def problem_of(call):
    with pytest.raises(StoreError) as caught:
        await call
    return caught.value.problem


def sql(statement):
    return lambda tx: tx.connection.exec_driver_sql(statement).close()


async def test_a_done_key_and_its_result_outlast_the_connection(store, connect):
    await complete(store, await take(store, "k"), {"n": 1.5, "text": "ñ\0'😀"})
    await store.close()
    answer = await take(connect(), "k")
    assert (answer.outcome, answer.result) == (
        "duplicate",
        {"n": 1.5, "text": "ñ\0'😀"},
    )


async def test_of_many_claims_on_two_connections_one_gets_each_key(store, connect):
    stores = (store, connect())
    for one in stores:
        await take(one, "connected")
    keys = [str(n) for n in range(100)]
    answers = await asyncio.gather(*(take(s, k) for k in keys * 2 for s in stores))
    assert sorted(a.key for a in answers if a.outcome == "claimed") == sorted(keys)


async def test_keys_are_exact_whatever_they_hold(store):
    keys = ["a", "A", "a ", "á", "a\0", "%s", ":x", "'; --", "😀" * 1024, ("a", "b")]
    for wanted in ("claimed", "in_progress"):
        answers = [await take(store, key, "😀" * 255) for key in keys]
        assert [(a.key, a.outcome) for a in answers] == [(k, wanted) for k in keys]


async def test_a_faulty_job_takes_back_its_writes_and_spares_the_others(store):
    def faulty(tx):
        tx.connection.execute(schema.counters.update().values(value=1))
        raise ZeroDivisionError

    first, error, last = await asyncio.gather(
        take(store, "a"), store.write(faulty), take(store, "b"), return_exceptions=True
    )
    assert isinstance(error, ZeroDivisionError)
    assert first.outcome == last.outcome == "claimed"
    assert (await store.scan(reports.overview)).duplicates == 0


async def test_a_write_that_the_database_refuses_commits_nothing_beside_it(store):
    def half_valid(tx):
        tx.save_breaker(Breaker(name="valid", title="Valid"))
        tx.save_latest(Latest("subject", None, "", 0))

    with pytest.raises(StoreError, match=r"(?i)not.null"):
        await store.write(half_valid)
    assert await store.write(reports.all_breakers) == {}


async def test_a_pause_from_another_connection_stops_the_next_claim(store, connect):
    def pause(tx):
        tx.breaker("b").paused = True
        tx.save_breaker(tx.breaker("b"))

    await complete(store, await take(store, "before"))
    await connect().write(pause)
    assert (await take(store, "after")).outcome == "paused"


async def test_a_batch_larger_than_the_network_buffers_is_written_and_read(store):
    keys, text = [str(n) for n in range(40)], "x" * 1_000_000
    answers = await asyncio.gather(*(take(store, key) for key in keys))
    await asyncio.gather(*(complete(store, answer, text) for answer in answers))
    answers = await asyncio.gather(*(take(store, key) for key in keys))
    assert [answer.result == text for answer in answers] == [True] * 40


async def test_an_id_that_no_letter_can_have_is_just_unknown(store):
    assert await store.write(lambda tx: tx.letter("a\0b")) is None


async def test_letters_are_paged_filtered_and_counted(store):
    payload = "x" * 2**20
    for key, scope in (("a", "one"), ("b", "two"), ("c", "one")):
        await fail(store, await take(store, key, scope, payload, retries=0))
    one = reports.LetterFilter(scope="one")
    page, total = await store.scan(lambda tx: reports.letter_page(tx, one, 1, 5))
    assert ([letter.key for letter in page], total) == (["a"], 2)
    assert page[0].delivery.payload == payload
    overview = await store.scan(reports.overview)
    assert overview.letters_by_scope == {"one": 2, "two": 1}
    assert overview.breakers["b"].failures == 3


async def test_waiting_work_is_due_for_its_owner_alone(store, connect):
    await fail(store, await take(store, "now", retry_delay=0))
    await fail(store, await take(store, "later", retry_delay=60))
    read = partial(agenda.read_agenda, started=frozenset(), busy={})
    mine = await store.read(read)
    assert [operation.key for operation in mine.due] == ["now"]
    assert mine.next_at == pytest.approx(store.now() + 60, abs=20)
    other = connect()
    assert (await other.read(read)).due == []
    assert await other.scan(agenda.other_owners) == {"site0.boot": None}
    waiting = await other.scan(partial(agenda.work_of, owner="site0.boot", after=""))
    assert {operation.key for operation in waiting} == {"now", "later"}


async def test_a_queue_lets_its_first_go_whoever_owns_it(store, connect):
    other = connect()
    first = await take(store, "first", in_order=True)
    later = [take(other, str(n), in_order=True) for n in range(20)]
    assert {it.outcome for it in await asyncio.gather(*later)} == {"queued"}
    read = partial(agenda.read_agenda, started=frozenset(), busy={})
    assert (await other.read(read)).due == []
    await complete(store, first)
    assert [operation.key for operation in (await other.read(read)).due] == ["0"]


async def test_waiting_work_is_inherited_whole_and_running_work_is_not(store, connect):
    await fail(store, await take(store, "retry", retry_delay=0))
    for key in ("running", "queued"):
        await take(store, key, in_order=True)
    heir = connect()
    await heir.write(partial(agenda.inherit_waiting, owner="site0.boot"))
    for owner, keys in {"site0": {"running"}, "site1": {"retry", "queued"}}.items():
        work = await heir.scan(partial(agenda.work_of, owner=f"{owner}.boot", after=""))
        assert {operation.key for operation in work} == keys


def stored_values(tx):
    return list(tx.connection.scalars(select(schema.saved_values.c.body)))


async def test_a_large_value_is_stored_once_until_nothing_has_it(store, connect):
    large, other = f'{{"note": "{"ñ" * 100_000}"}}', connect()
    done, failed = [
        await take(it, token_hex(), saved=large, retries=0) for it in (store, other)
    ]
    await complete(store, done)
    await fail(other, failed)
    await store.write(upkeep.drop_unused_values)
    assert await store.read(stored_values) == [large]

    everything = reports.LetterFilter()
    (letter,), _ = await connect().scan(
        lambda tx: reports.letter_page(tx, everything, 0, 9)
    )
    assert letter.delivery.saved.text == large
    await store.write(
        lambda tx: decide(tx, CloseLetter(letter.id, Resolution.DISCARDED))
    )
    await store.write(upkeep.drop_unused_values)
    assert await store.read(stored_values) == []

    # The other instance has it in its cache, and must still store it again.
    await take(other, "again", saved=large)
    assert await store.read(stored_values) == [large]


async def test_a_row_whose_value_is_gone_is_damage(store, connect):
    answer = await take(store, "k", saved=f'"{"x" * 100_000}"')
    await store.write(sql("DELETE FROM run_once_values"))
    read = connect().read(lambda tx: tx.operation(answer.fence.operation_id))
    assert await problem_of(read) is StoreProblem.DAMAGED


async def test_only_keys_that_have_ended_and_expired_are_purged(store):
    await complete(store, await take(store, "old", ttl=1e-6))
    await complete(store, await take(store, "live"))
    await take(store, "running", ttl=1e-6)
    find = partial(upkeep.expired_keys, after="", grace=0, scope=None)
    (expired,), _ = await store.scan(find)
    assert (await store.read(lambda tx: tx.operation(expired))).key == "old"
    await store.write(upkeep.purge_leftovers)
    counts = await store.scan(partial(reports.key_counts, scope="s"))
    assert (counts["done"], counts["running"]) == (1, 1)


async def test_all_refusals_are_counted_and_the_newest_are_kept(store):
    rows = [
        {"id": str(n), "at": n, "operation_id": "o", "body": json.dumps({"n": n})}
        for n in range(510)
    ]
    counts = {("a", ""): 510}
    await store.write(
        partial(reports.add_refusals, counts=counts, latest={}, rows=rows)
    )
    kept = await store.read(lambda tx: reports.recent_refusals(tx, "o", 1000))
    assert [it["n"] for it in kept] == list(range(509, 9, -1))
    assert (await store.scan(reports.overview)).duplicates == 510


async def test_an_instance_that_signed_off_no_longer_counts_as_alive(store, connect):
    other = connect()
    for one in (store, other):
        await one.write(agenda.beat)
    await other.write(agenda.sign_off)
    seen = [partial(agenda.last_seen, owner=f"site{n}.boot") for n in (0, 1)]
    assert [await store.scan(it) is not None for it in seen] == [True, False]


async def test_a_newer_schema_is_refused_also_by_a_connected_instance(store, connect):
    newer = "UPDATE run_once_counters SET value = 99 WHERE name = 'schema_version'"
    await store.write(sql(newer))
    assert await problem_of(take(connect(), "k")) is StoreProblem.NEWER
    assert await problem_of(store.write(agenda.beat)) is StoreProblem.NEWER


async def test_a_schema_that_lacks_a_table_is_refused(store, connect):
    await store.write(sql("DROP TABLE run_once_letters"))
    assert await problem_of(take(connect(), "k")) is StoreProblem.DAMAGED


def add_step(monkeypatch, *statements):
    def step(tx):
        for statement in statements:
            tx.connection.exec_driver_sql(statement)

    monkeypatch.setitem(migrations.MIGRATIONS, schema.VERSION, step)
    monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)


ADD_COLUMN = "ALTER TABLE run_once_breakers ADD COLUMN extra INTEGER"


def has_extra(tx):
    columns = inspect(tx.connection).get_columns("run_once_breakers")
    return "extra" in [column["name"] for column in columns]


async def test_instances_that_start_together_migrate_once(store, connect, monkeypatch):
    await complete(store, await take(store, "k"))
    add_step(monkeypatch, ADD_COLUMN)
    answers = await asyncio.gather(*(take(connect(), "k") for _ in range(6)))
    assert [answer.outcome for answer in answers] == ["duplicate"] * 6
    assert await store.scan(has_extra)


async def test_a_migration_that_fails_changes_nothing(store, connect, monkeypatch):
    await take(store, "k")
    with monkeypatch.context() as patch:
        add_step(patch, ADD_COLUMN, "SELECT * FROM nowhere")
        await problem_of(take(connect(), "k"))
    assert not await store.scan(has_extra)
    assert (await take(connect(), "k")).outcome == "in_progress"


async def test_instances_that_start_together_make_one_schema(postgres, open_store):
    url = postgres.new_database()
    stores = [open_store(PostgreSQL(url)) for _ in range(8)]
    answers = await asyncio.gather(*(take(store, "k") for store in stores))
    assert sorted(a.outcome for a in answers) == ["claimed"] + ["in_progress"] * 7


async def test_a_restart_of_the_server_between_calls_is_no_outage(postgres, open_store):
    store = open_store(PostgreSQL(postgres.new_database()))
    await take(store, "k")
    await store.scan(reports.overview)
    postgres.stop()
    postgres.start()
    assert (await take(store, "k")).outcome == "in_progress"
    assert "b" in (await store.scan(reports.overview)).breakers


async def test_a_frozen_server_fails_each_call_and_serves_again(
    postgres, open_store, monkeypatch
):
    store = open_store(PostgreSQL(postgres.new_database()))
    await take(store, "k")
    await store.scan(reports.overview)
    postgres.freeze()
    try:
        with monkeypatch.context() as patch:
            patch.setattr("custom_components.run_once.store.watchdog.TIME_LIMIT", 0.5)
            calls = (take(store, "frozen"), store.scan(reports.overview))
            problems = await asyncio.gather(*map(problem_of, calls))
    finally:
        postgres.thaw()
    assert problems == [StoreProblem.UNREACHABLE] * 2
    assert (await take(store, "frozen")).outcome == "claimed"


async def test_a_line_that_dies_in_mid_statement_blocks_nobody_for_good(
    postgres, open_store
):
    url = postgres.new_database()
    other = open_store(PostgreSQL(url))
    with Proxy(postgres.port) as proxy:
        store = open_store(PostgreSQL(proxy.through(url)))
        await asyncio.gather(take(store, "warm"), take(other, "warm"))
        proxy.stall(at="stalled")
        keys = [*map(str, range(50)), "stalled"]
        calls = asyncio.gather(*(take(store, k) for k in keys), return_exceptions=True)
        while not proxy.faults:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        # The first call may wait for the lock in vain.
        await asyncio.gather(take(other, "meanwhile"), return_exceptions=True)
        assert (await take(other, "stalled")).outcome == "claimed"
        assert (await calls)[-1].problem is StoreProblem.UNREACHABLE
        assert (await take(store, "stalled")).outcome == "in_progress"
