"""Bring what release 0.1.0 stored up to schema version 2.

Its records have no tree of steps. Their journals have no `run` and no `start`, so their
runs begin at the top and find their way by checkpoints and sleeps, as they did then.
"""

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import batched
from typing import TYPE_CHECKING, Any

import orjson
from sqlalchemy import Connection, Row, Table, column, select, table

from ..core.decisions import decide
from ..core.model.events import Rewritten
from ..core.model.failures import Cause, Doubt, Failure
from ..core.model.journal import Check, Journal
from ..core.model.keys import digest
from ..core.model.messages import Ending, Fence, How, Message, Request
from ..core.model.phases import GivenUp, Leased, Queued, Running, Waiting
from ..core.model.records import (
    NOBODY,
    Delivery,
    Letter,
    Operation,
    Policy,
    Reason,
    Seat,
    State,
    Summary,
    Work,
)
from ..core.rules.queues import breaker_queue
from ..core.rules.transitions import letter_entry
from . import schema
from .json_records import read, read_key
from .unreadable import decode_all

if TYPE_CHECKING:
    from .transaction import Transaction

type _Json = dict[str, Any]

_ALTERATIONS = (
    "DROP INDEX run_once_open_work",
    "DROP INDEX run_once_queued_work",
    "ALTER TABLE run_once_operations RENAME COLUMN lane TO queue",
    "ALTER TABLE run_once_operations ADD COLUMN turn DOUBLE PRECISION",
    "ALTER TABLE run_once_operations ADD COLUMN digests TEXT",
    "ALTER TABLE run_once_letters ADD COLUMN commands INTEGER",
    "ALTER TABLE run_once_letters ADD COLUMN words TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE run_once_letters ADD COLUMN targets TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE run_once_letters ADD COLUMN digests TEXT",
)
# The defaults of version 1, which it did not write.
_POLICY = {"retries": 3, "give_up_after": 120}
_ACTED_BEFORE = (
    "It is not started again, because its run has an effect before the claim"
)
# A row can hold a payload of a megabyte.
_CHUNK = 50


def upgrade(tx: Transaction) -> None:
    """Change the tables, and rewrite every row but those of done keys."""
    connection = tx.connection
    for statement in _ALTERATIONS:
        connection.exec_driver_sql(statement)
    if not tx.database.shared:
        _add_rowid(connection)
    schema.metadata.create_all(connection)
    for index in (*schema.operations.indexes, *schema.letters.indexes):
        index.create(connection, checkfirst=True)

    breakers = decode_all(
        tx, schema.breakers, connection.execute(select(schema.breakers)).all()
    )
    kept = {breaker.name for breaker in breakers if breaker.is_kept}
    c = schema.operations.c
    retrying = set()
    rows = _rows(tx, schema.operations, c.state != State.DONE.value)
    for operation in decode_all(
        tx, schema.operations, rows, lambda row, _: _operation(tx, row, kept)
    ):
        decide(tx, Rewritten(operation))
        if operation.work is not None:
            retrying.add(operation.letter_id)
    rows = _rows(tx, schema.letters)
    for letter in decode_all(
        tx, schema.letters, rows, lambda row, _: _letter(row, kept)
    ):
        letter.retrying = letter.closed_at is None and letter.id in retrying
        tx.save_letter(letter)
        if letter.closed_at is None:
            tx.record(letter_entry(letter, letter.reason))


def _add_rowid(connection: Connection) -> None:
    """Give SQLite's table of operations a rowid, by copying the table."""
    operations = schema.operations
    old = table("run_once_version_1", *map(column, operations.c.keys()))
    connection.exec_driver_sql(f"ALTER TABLE {operations.name} RENAME TO {old.name}")
    operations.create(connection)
    connection.execute(operations.insert().from_select(old.c.keys(), select(old)))
    connection.exec_driver_sql(f"DROP TABLE {old.name}")


def _rows(tx: Transaction, of: Table, *where: Any) -> Iterator[Row[Any]]:
    ids = tx.connection.scalars(select(of.c.id).where(*where)).all()
    for chunk in batched(ids, _CHUNK, strict=False):
        yield from tx.connection.execute(select(of).where(of.c.id.in_(chunk))).all()
        tx.flush()
        tx.forget()


def _policy(old: _Json, scope: str, kept: Container[str] = ()) -> Policy:
    """Return a policy, with a breaker only if the user asked for a breaker."""
    data = {name: value for name, value in old.items() if name != "single_effect"}
    policy = read(Policy, _POLICY | data)
    policy.steers_itself = policy.always_finish
    asked = policy.hold or policy.outlast or policy.max_parallel is not None
    if policy.breaker == scope and not asked and scope not in kept:
        policy.breaker = policy.breaker_title = None
    return policy


def _delivery(old: _Json) -> Delivery:
    gone = ("ordinal", "looped", "acted_before")
    origin = old.get("origin")
    origin = origin and {
        name: value for name, value in origin.items() if name not in gone
    }
    return read(Delivery, old | {"origin": origin})


def _acted_before(delivery: _Json) -> bool:
    return bool(delivery.get("origin", {}).get("acted_before"))


def _journal(progress: _Json, failure: Failure | None) -> Journal:
    """Return the journal of an operation whose latest attempt had this failure."""
    doubt = max(
        Doubt(progress.get("doubt", 0)), failure.doubt if failure else Doubt.NONE
    )
    if doubt:
        failure = failure or Failure("It may have happened", Cause.INTERRUPTED)
        failure = replace(failure, doubt=doubt)
    sleeps = progress.get("sleeps", {})
    return Journal(
        idempotency_key=progress["idempotency_key"],
        checkpoints=progress.get("checkpoints", []),
        sleeps=sleeps,
        woke_at=max(sleeps.values(), default=0),
        failure=failure,
        check=Check.DUE if progress.get("ignored") else Check.OPEN,
    )


def _operation(tx: Transaction, row: Row[Any], kept: Container[str]) -> Operation:
    body = orjson.loads(row.body) + [None] * 2
    key, began_at, attempt, summary, _, fingerprint, letter_id, progress, old = body[:9]
    operation = Operation(
        id=row.id,
        scope=row.scope,
        key=read_key(key),
        phase=GivenUp(),
        token=row.token,
        began_at=began_at,
        expires_at=row.expires_at,
        attempt=attempt,
        fingerprint=fingerprint,
        letter_id=letter_id,
        summary=Summary(*summary),
    )
    if old is None:
        error = "It failed" if row.state == State.FAILED else "It may have happened"
        operation.journal = _journal(progress, Failure(error, Cause.OUTAGE))
        return operation

    policy = _policy(old["policy"], row.scope, kept)
    operation.work = work = Work(
        policy=policy,
        delivery=_delivery(old["delivery"]),
        owner=row.owner,
        arrived_at=old["first_at"],
        since=old["deadline"] - (_POLICY | old["policy"])["give_up_after"],
        finishing=old.get("finishing", False),
        error=old.get("error"),
        lands_by=old.get("look_until", 0),
        replay=old.get("replay", False),
        forced=old.get("forced", False),
    )
    failure = None
    if row.owner == NOBODY:
        operation.phase = Leased(row.due_at)
    elif row.state == State.RUNNING:
        failure = _interrupted_failure(tx, row.owner, old, progress)
        wakes_at = old.get("asleep_until") or 0
        # After its wait, the run may have gone on, and left its ending in the backlog.
        asleep = wakes_at > tx.now and (failure is None or work.finishing)
        operation.phase = Waiting(wakes_at) if asleep else Running()
    else:
        operation.phase = Queued() if row.queue else Waiting(row.due_at)
        if row.queue:
            work.seat = Seat(breaker_queue(row.queue), row.due_at)
        if work.error is not None:
            failure = Failure(work.error, Cause.POSTPONED)
    # Adoption counts the attempt that was under way, if that has failed.
    under_way = bool(old.get("acting"))
    operation.journal = replace(
        _journal(progress, failure),
        tries=max(old.get("tries", 0) - under_way, 0),
        counted=attempt - under_way,
    )
    return operation


def _interrupted_failure(
    tx: Transaction, owner: str, old: _Json, progress: _Json
) -> Failure | None:
    """Return the most that a run can have done; none if a new start is safe."""
    error = "Home Assistant stopped in the middle of it"
    one_effect = old["policy"].get("single_effect") or progress.get("one_effect_left")
    acting = old.get("acting") and old.get("asleep_until") is None
    doubt = Doubt.NONE
    if old.get("acted") or (acting and not one_effect):
        doubt = Doubt.PARTIAL
    elif acting:
        # Another instance may still be making its call.
        elsewhere = tx.database.shared and not tx.instance.started_here(owner)
        doubt = Doubt.ABANDONED if elsewhere else Doubt.UNCERTAIN
    if _acted_before(old["delivery"]):
        return Failure(f"{error}. {_ACTED_BEFORE}", Cause.MISTAKE, doubt)
    return Failure(error, Cause.INTERRUPTED, doubt) if doubt else None


def _letter(row: Row[Any], kept: Container[str]) -> Letter:
    old = orjson.loads(row.body) | {"done_since": bool(row.done_since)}
    failure = Failure(old["error"], Cause.OUTAGE) if row.operation_id else None
    journal = _journal(old.pop("progress"), failure)
    policy, delivery = (
        _policy(old["policy"], row.scope, kept),
        _delivery(old["delivery"]),
    )
    letter = read(Letter, old | dict.fromkeys(("policy", "delivery", "journal")))
    return replace(letter, policy=policy, delivery=delivery, journal=journal)


def message_from_version_1(kind: str, body: str) -> Message:
    """Return the message in an entry of the backlog."""
    old = orjson.loads(body)
    return _request(old) if kind == "request" else _ending(old)


def _request(old: _Json) -> Request:
    plain = ("error", "fingerprint", "key_is_content", "stale", "queue", "age")
    request = Request(
        scope=old["scope"],
        key=read_key(old["key"]),
        reason=Reason.FAILED if old.get("invalid") else Reason.BAD_KEY,
        token=old["token"],
        policy=_policy(old["policy"], old["scope"]),
        delivery=_delivery(old["delivery"]),
        journal=Journal(idempotency_key=digest((old["scope"], old["token"]))),
        **{name: old[name] for name in plain if name in old},
    )
    if request.key is not None and _acted_before(old["delivery"]):
        reason = Reason.UNDELIVERABLE
        return replace(request, key=None, reason=reason, error=_ACTED_BEFORE)
    return request


def _ending(old: _Json) -> Ending:
    fence, progress = Fence(**old["fence"]), old.get("progress")
    if old["kind"] == "done":
        return Ending(fence=fence, how=How.COMPLETED, result=old.get("result"))
    failure = None
    if data := old.get("failure"):
        doubt = Doubt(data.get("doubt", 0))
        # Version 1 does not say if the run had other effects that a check would miss.
        if doubt and not (progress and progress.get("one_effect_left")):
            doubt = Doubt.PARTIAL
        cause = Cause(data["cause"])
        failure = Failure(data["error"], cause, doubt, data.get("retry_after", 0))
    how = How.ENDED if failure else How.RELEASED
    if progress is None:
        return Ending(fence=fence, how=how, failure=failure)
    return Ending(fence=fence, how=how, journal=_journal(progress, failure))
