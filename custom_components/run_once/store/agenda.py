"""Queries for the scheduler: what is due, and which work has lost its owner."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import Executable, bindparam, func, select

from ..core.model.messages import Fence
from ..core.model.phases import Queued
from ..core.model.records import FOREVER, NOBODY, Letter, Operation, State
from ..core.rules.queues import next_turns, width
from .migrations import check_version
from .schema import QUEUED, SIGNED_OFF, instances, letters, operations, upsert
from .transaction import Transaction
from .unreadable import decode_all

# Rows handled in one go, so that a long queue does not hold up claims.
CHUNK = 100
# Queued rows that change their owner in one go. Each is written anew.
INHERITED = 250

_c = operations.c
_OF_OWNER = _c.owner.is_not(None) & (_c.owner == bindparam("owner"))
# The index of open work can tell this, and has such rows in the order of their turns.
_IN_QUEUE = (
    _c.due_at.is_(None) & (_c.state == State.WAITING.value) & _c.turn.is_not(None)
)
_DUE = (
    select(_c.id, _c.token)
    .where(_OF_OWNER, _c.due_at <= bindparam("now"))
    .order_by(_c.due_at)
    .limit(bindparam("limit"))
)
_NEXT_DUE = select(func.min(_c.due_at)).where(_OF_OWNER, _c.due_at > bindparam("now"))
_HAS_DEADLINE = _c.give_up_at.is_not(None) & (_c.owner == bindparam("owner"))
_OVERDUE = (
    select(_c.id).where(_HAS_DEADLINE, _c.give_up_at <= bindparam("now")).limit(CHUNK)
)
_NEXT_DEADLINE = select(func.min(_c.give_up_at)).where(
    _HAS_DEADLINE, _c.give_up_at < FOREVER
)
_NEXT_QUEUE = (
    select(_c.queue)
    .where(QUEUED, _c.owner == bindparam("owner"), _c.queue > bindparam("after"))
    .order_by(_c.queue)
    .limit(1)
)
_HEADS = (
    select(_c.id, _c.token)
    .where(QUEUED, _c.owner == bindparam("owner"), _c.queue == bindparam("queue"))
    .order_by(_c.turn, _c.id)
    .limit(bindparam("limit"))
)
_NEXT_OWNER = select(func.min(_c.owner)).where(
    _c.owner.is_not(None), _c.owner > bindparam("after")
)


@dataclass(slots=True)
class Agenda:
    """What the scheduler has to do."""

    due: list[Operation] = field(default_factory=list)
    # Leases that have run out, and queued work that is past its deadline.
    overdue: list[str] = field(default_factory=list)
    next_at: float | None = None

    def wake(self, at: float | None) -> None:
        """Note a time at which there will be more to do."""
        if at is not None and (self.next_at is None or at < self.next_at):
            self.next_at = at


def read_agenda(
    tx: Transaction, started: frozenset[Fence], busy: Mapping[str, int]
) -> Agenda:
    """Return the work to start, given what has been started and each queue's load."""
    agenda = Agenda()
    scalar, owner = tx.connection.scalar, tx.instance.owner
    mine = {"owner": owner, "now": tx.now}
    leases = {"owner": NOBODY, "now": tx.now}
    agenda.overdue = [
        *_not_started(tx, _DUE, leases, started, CHUNK),
        *tx.connection.scalars(_OVERDUE, mine),
    ]
    agenda.due = _waiting(tx, _not_started(tx, _DUE, mine, started, CHUNK))
    agenda.wake(scalar(_NEXT_DUE, leases))
    agenda.wake(scalar(_NEXT_DUE, mine))
    agenda.wake(scalar(_NEXT_DEADLINE, mine))

    queue: str | None = ""
    # One probe of the index for each queue, however long it is.
    while queue := scalar(_NEXT_QUEUE, {"owner": owner, "after": queue}):
        if heads := _heads(tx, queue, started):
            turns = next_turns(tx, heads, busy.get(queue, 0))
            agenda.due += turns.due
            agenda.overdue += turns.overdue
            agenda.wake(turns.next_at)
    agenda.overdue = list(dict.fromkeys(agenda.overdue))
    return agenda


def _not_started(
    tx: Transaction,
    query: Executable,
    asked: Mapping[str, object],
    started: frozenset[Fence],
    limit: int,
) -> list[str]:
    rows = tx.connection.execute(query, {**asked, "limit": limit + len(started)})
    return [row.id for row in rows if Fence(*row) not in started][:limit]


def _waiting(tx: Transaction, ids: list[str]) -> list[Operation]:
    tx.preload(ids)
    # These are separate reads, and an operation may have moved on in between.
    return [
        operation
        for operation in map(tx.operation, ids)
        if operation and operation.state is State.WAITING
    ]


def _heads(tx: Transaction, queue: str, started: frozenset[Fence]) -> list[Operation]:
    """Return as many of a queue's first operations as may run at once."""
    asked = {"owner": tx.instance.owner, "queue": queue}

    def first(count: int) -> list[Operation]:
        found = _waiting(tx, _not_started(tx, _HEADS, asked, started, count))
        return [operation for operation in found if isinstance(operation.phase, Queued)]

    if not (heads := first(1)):
        return []
    work, _ = heads[0].open_parts()
    assert work.seat is not None
    count = min(width(work.seat, work.policy), CHUNK)
    return first(count) if count > 1 else heads


def letters_with_commands(tx: Transaction) -> list[Letter]:
    """Return this installation's open letters that close if an entity arrives."""
    c = letters.c
    query = select(letters).where(c.closed_at.is_(None), c.commands.is_not(None))
    found = decode_all(tx, letters, tx.connection.execute(query).all())
    return [
        letter
        for letter in found
        if not tx.database.shared
        or letter.delivery.summary.instance == tx.instance.site
    ]


def beat(tx: Transaction) -> float:
    """Say that this process is alive, and return the time."""
    # Another instance may have been updated since this one connected.
    check_version(tx.connection)
    _write_heartbeat(tx, tx.instance.name)
    return tx.now


def sign_off(tx: Transaction) -> None:
    """Say that this process has ended, so that nobody waits for its lease."""
    _write_heartbeat(tx, SIGNED_OFF)


def _write_heartbeat(tx: Transaction, name: str) -> None:
    row = {"owner": tx.instance.owner, "name": name, "seen_at": tx.now}
    tx.connection.execute(upsert(instances), row)


def last_seen(tx: Transaction, owner: str) -> float | None:
    """Return a process's latest heartbeat; none if signed off or never seen."""
    c = instances.c
    query = select(c.seen_at).where(c.owner == owner, c.name != SIGNED_OFF)
    seen_at: float | None = tx.connection.scalar(query)
    return seen_at


def other_owners(tx: Transaction) -> dict[str, float | None]:
    """Return the other processes that have open work, and when each was last seen."""
    owners: dict[str, float | None] = {}
    owner: str | None = NOBODY
    # One probe of the index for each owner, however much work they have.
    while owner := tx.connection.execute(_NEXT_OWNER, {"after": owner}).scalar():
        if owner != tx.instance.owner:
            owners[owner] = last_seen(tx, owner)
    return owners


def inherit_waiting(tx: Transaction, owner: str) -> bool:
    """Take over the waiting work of an ended process, without decoding the rows.

    Return true if only the head of a long queue was taken. Other work needs `adopt`.
    """
    tx.flush()
    # Somebody has to begin to watch the entities of a journal that has commands.
    only_waits = (_c.state == State.WAITING.value) & ~_c.body.contains('"commands":')
    theirs = select(_c.id).where(_c.owner == owner).correlate(None)
    head = theirs.where(_IN_QUEUE, only_waits).order_by(_c.turn).limit(INHERITED)
    take = operations.update().where(only_waits).values(owner=tx.instance.owner)
    # By their ids, which the index gives without reading the rows of the queue.
    tx.connection.execute(take.where(_c.id.in_(theirs.where(~_IN_QUEUE))))
    taken = tx.connection.execute(take.where(_c.id.in_(head)))
    tx.forget()
    tx.changes.agenda = True
    return taken.rowcount == INHERITED


def work_of(
    tx: Transaction, owner: str, after: str, *, queued: bool = True
) -> list[Operation]:
    """Return a chunk of a process's open work, in the order of its ids."""
    query = select(_c.id).where(_OF_OWNER).order_by(_c.id).limit(CHUNK)
    if not queued:
        query = query.where(~_IN_QUEUE)
    asked = {"owner": owner}
    while ids := tx.connection.scalars(query.where(_c.id > after), asked).all():
        tx.preload(ids)
        if work := [
            operation
            for operation in map(tx.operation, ids)
            if operation and operation.owner == owner
        ]:
            return work
        # All of these were unreadable, and an empty chunk would mean the end.
        after = ids[-1]
    return []
