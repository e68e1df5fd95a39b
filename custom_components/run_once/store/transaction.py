"""The ledger on a database connection."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import asdict, replace
import random
from secrets import token_hex
from typing import Any

from sqlalchemy import Connection, Executable, Row, bindparam, func, select

from ..core.model.history import Help, HistoryEntry
from ..core.model.ledger import Instance, LetterChange
from ..core.model.phases import Done, Leased
from ..core.model.records import Latest, Letter, Operation, Queue, Reason, State
from ..core.rules.breaker import Breaker
from ..core.rules.telling import brief_of
from . import codec
from .changes import Changes, DoneWork
from .databases import Database
from .help_given import add_help
from .history_rows import entry_row
from .schema import breakers, history, latest, letters, operations, queues, upsert
from .scrubbing import Leftovers
from .unreadable import decode
from .values import LargeValues

_OPERATIONS = select(operations).where(operations.c.id.in_(bindparam("ids")))
# SQLAlchemy writes the statement above anew for each list.
_OPERATION = select(operations).where(operations.c.id == bindparam("id"))
_DELETE_OPERATION = operations.delete().where(operations.c.id == bindparam("gone"))
_UPDATE_OPERATION = operations.update().where(operations.c.id == bindparam("changed"))
_BREAKER = select(breakers).where(breakers.c.name == bindparam("name"))
_BREAKER_COUNT = select(func.count()).select_from(breakers)
_LETTER = select(letters).where(letters.c.id == bindparam("id"))
_REFUSED = select(letters.c.id).where(
    letters.c.closed_at.is_(None),
    letters.c.scope == bindparam("scope"),
    letters.c.reason == bindparam("reason"),
    letters.c.operation_id.is_(None),
)
_LATEST = select(latest).where(latest.c.name == bindparam("name"))
_QUEUE = select(queues).where(queues.c.name == bindparam("name"))
_SEATS = (
    select(operations.c.turn, operations.c.id)
    .where(operations.c.queue == bindparam("queue"))
    .order_by(operations.c.turn, operations.c.id)
    .limit(bindparam("limit"))
)
_SAVE_ENTRY = upsert(history, without=("duplicates", "last_duplicate"))
_DONE_SINCE = (
    letters.update()
    .where(letters.c.operation_id == bindparam("done"))
    .values(done_since=1)
)


def _concerns_agenda(operation: Operation) -> bool:
    work = operation.work
    return work is not None and (
        work.seat is not None or operation.state is State.WAITING
    )


class Transaction:
    """Reads each record once, and writes all that changed in a few statements."""

    now: float
    writes: bool

    def __init__(
        self, database: Database, connection: Connection, instance: Instance
    ) -> None:
        """Wrap a connection, on which to `begin`."""
        self.database = database
        self.connection = connection
        self.instance = instance
        self.changes = Changes()
        self.values = LargeValues(connection, database.recent_values)
        self._leftovers = Leftovers(connection, self.values)
        self._operations: dict[str, Operation | None] = {}
        self._breakers: dict[str, Breaker | None] = {}
        self._letters: dict[str, Letter | None] = {}
        self._latest: dict[str, Latest | None] = {}
        self._queues: dict[str, Queue] = {}
        # The rows of the running operations, as they were read.
        self._running_rows: dict[str, Row[Any]] = {}
        self._were_on_agenda: set[str] = set()
        self._were_asleep: set[str] = set()
        self._watched: set[str] = set()
        self._changed_operations: dict[str, Operation | None] = {}
        self._changed_breakers: dict[str, Breaker] = {}
        self._changed_letters: dict[str, Letter] = {}
        self._changed_latest: dict[str, Latest] = {}
        self._changed_queues: dict[str, Queue] = {}
        self._entries: dict[str, HistoryEntry] = {}
        # The operations that have been saved with no work left.
        self.ended: set[str] = set()
        # Work that cannot be done inside a transaction. It must not raise.
        self.after_commit: Callable[[], None] | None = None

    def begin(self, *, write: bool) -> None:
        """Begin, and read the clock."""
        self.writes = write
        self.now = self.database.begin(self.connection, write=write)

    def commit(self) -> None:
        """Write all saved records, and commit the transaction."""
        self.flush()
        self.connection.exec_driver_sql("COMMIT")
        if self.after_commit is not None:
            self.after_commit()

    def execute_many(self, statement: Executable, rows: Sequence[codec.Values]) -> None:
        """Run a statement for each row. With no rows, SQLAlchemy would run once."""
        if rows:
            self.connection.execute(statement, rows)

    def new_token(self) -> str:
        """Return text that nobody has had before."""
        return token_hex(8)

    def jitter(self) -> float:
        """Return a random factor between 0.5 and 1.5."""
        return random.uniform(0.5, 1.5)

    def preload(self, operation_ids: Iterable[str]) -> None:
        """Read many operations in one statement."""
        ids = [id_ for id_ in set(operation_ids) if id_ not in self._operations]
        if not ids:
            return
        if len(ids) == 1:
            rows = self.connection.execute(_OPERATION, {"id": ids[0]}).all()
        else:
            rows = self.connection.execute(_OPERATIONS, {"ids": ids}).all()
        self._operations.update(dict.fromkeys(ids))
        for row in rows:
            self._operations[row.id] = operation = decode(self, operations, row)
            self._leftovers.note_operation(row, operation)
            if _concerns_agenda(operation):
                self._were_on_agenda.add(row.id)
            if operation.state is State.RUNNING and not self.database.shared:
                self._running_rows[row.id] = row
            if operation.is_asleep:
                self._were_asleep.add(row.id)

    def forget(self) -> None:
        """Drop flushed records from the cache, to save memory in a long job."""
        self._operations.clear()
        self._running_rows.clear()
        self._letters.clear()

    def operation(self, operation_id: str) -> Operation | None:
        """Return the record of a key, expired or not."""
        if operation_id not in self._operations:
            self.preload((operation_id,))
        return self._operations[operation_id]

    def save_operation(self, operation: Operation) -> None:
        """Write the record of a key."""
        self._operations[operation.id] = operation
        self._changed_operations[operation.id] = operation
        if operation.work is None:
            self.ended.add(operation.id)
        if isinstance(phase := operation.phase, Done):
            trigger_id, began_at = operation.summary.trigger_id, operation.began_at
            done = DoneWork(operation.scope, phase.entry_id, trigger_id, began_at)
            self.changes.done.append(done)

    def delete_operation(self, operation_id: str) -> None:
        """Remove the record of a key."""
        self._operations[operation_id] = self._changed_operations[operation_id] = None
        self.values.forget_row(operation_id)

    def breaker(self, name: str) -> Breaker | None:
        """Return a breaker."""
        if name not in self._breakers:
            row = self.connection.execute(_BREAKER, {"name": name}).first()
            self._breakers[name] = decode(self, breakers, row)
        return self._breakers[name]

    def breaker_count(self) -> int:
        """Return how many breakers there are."""
        self._write(upsert(breakers), self._changed_breakers, codec.breaker_row)
        return self.connection.execute(_BREAKER_COUNT).scalar_one()

    def save_breaker(self, breaker: Breaker) -> None:
        """Write a breaker."""
        breaker.version += 1
        self._breakers[breaker.name] = self._changed_breakers[breaker.name] = breaker
        self.changes.breakers.append(copy(breaker))

    def delete_breaker(self, name: str) -> None:
        """Remove a breaker."""
        self._breakers[name] = None
        self._changed_breakers.pop(name, None)
        self.connection.execute(breakers.delete().where(breakers.c.name == name))

    def letter(self, letter_id: str) -> Letter | None:
        """Return a dead letter, open or closed."""
        if "\0" in letter_id:
            # People type these ids, and PostgreSQL cannot even be asked for this one.
            return None
        if letter_id not in self._letters:
            row = self.connection.execute(_LETTER, {"id": letter_id}).first()
            self._letters[letter_id] = decode(self, letters, row)
            self._leftovers.note_letter(row)
        return self._letters[letter_id]

    def save_letter(self, letter: Letter, change: LetterChange | None = None) -> None:
        """Write a dead letter, and announce the change after the commit."""
        self._letters[letter.id] = self._changed_letters[letter.id] = letter
        self.changes.briefs[letter.id] = brief_of(letter)
        if change is not None:
            self.changes.letters.append((change, copy(letter)))

    def refused_count(self, scope: str, reason: Reason) -> int:
        """Return how many deliveries that got no operation have an open letter."""
        asked = {"scope": scope, "reason": reason.value}
        changed = self._changed_letters
        stored = set(self.connection.scalars(_REFUSED, asked)) - changed.keys()
        return len(stored) + sum(
            (letter.scope, letter.reason, letter.operation_id, letter.closed_at)
            == (scope, reason, None, None)
            for letter in changed.values()
        )

    def mark_done_since(self, operation_id: str) -> None:
        """Note on a key's letters that the key has been done."""
        # At once, so that a letter made later in this transaction is not marked.
        self.connection.execute(_DONE_SINCE, {"done": operation_id})
        for letter in self._letters.values():
            if letter and letter.operation_id == operation_id:
                letter.done_since = True

    def latest(self, name: str) -> Latest | None:
        """Return the newest operation for a subject or of a series."""
        if name not in self._latest:
            row = self.connection.execute(_LATEST, {"name": name}).first()
            self._latest[name] = decode(self, latest, row)
        return self._latest[name]

    def save_latest(self, latest: Latest) -> None:
        """Write the newest operation for a subject or of a series."""
        self._latest[latest.name] = self._changed_latest[latest.name] = latest

    def queue(self, name: str) -> Queue:
        """Return the stored queue with this name, or else a new queue."""
        if name not in self._queues:
            row = self.connection.execute(_QUEUE, {"name": name}).first()
            self._queues[name] = decode(self, queues, row) or Queue(name=name)
        return self._queues[name]

    def save_queue(self, queue: Queue) -> None:
        """Write a queue."""
        self._queues[queue.name] = self._changed_queues[queue.name] = queue

    def first_in(self, queue: str) -> str | None:
        """Return the id of the first operation in a queue, of any owner."""
        return next(iter(self.seated(queue, 1)), None)

    def seated(self, queue: str, limit: int) -> list[str]:
        """Return the ids of a queue's first operations, in their order."""
        changed = self._changed_operations
        asked = {"queue": queue, "limit": len(changed) + limit}
        rows = self.connection.execute(_SEATS, asked)
        seats = [(turn, id_) for turn, id_ in rows if id_ not in changed]
        for id_, operation in changed.items():
            seat = operation.work.seat if operation and operation.work else None
            if seat is not None and seat.queue == queue:
                seats.append((seat.turn, id_))
        return [id_ for _, id_ in sorted(seats)[:limit]]

    def watch_commands(self, operation: Operation) -> None:
        """Have this instance follow an operation's commands after the commit."""
        self._watched.add(operation.id)

    def record(self, entry: HistoryEntry, *, is_news: bool = True) -> None:
        """Write a history entry, replacing any entry with the same id."""
        self._entries[entry.id] = entry
        self.changes.recorded += 1
        if is_news:
            self.changes.entries.append(entry)

    def count_help(self, counts: Mapping[Help, int]) -> None:
        """Add to today's counts of what Run Once has done."""
        add_help(self, counts)

    def flush(self) -> None:
        """Write all that has been saved so far, with one statement for each table."""
        self._note_changes()
        changed = self._changed_operations
        gone = [
            {"gone": id_} for id_, operation in changed.items() if operation is None
        ]
        self.execute_many(_DELETE_OPERATION, gone)
        self._update_running()
        self._write(upsert(operations), changed, self._operation_row)
        self._write(upsert(breakers), self._changed_breakers, codec.breaker_row)
        self._write(upsert(letters), self._changed_letters, self._letter_row)
        self._write(upsert(latest), self._changed_latest, asdict)
        self._write(upsert(queues), self._changed_queues, asdict)
        self._write(_SAVE_ENTRY, self._entries, entry_row)
        self.changes.values_freed = self.values.freed

    def _update_running(self) -> None:
        """Write only a run's changed columns, since each index would cost a page."""
        for id_ in self._running_rows.keys() & self._changed_operations.keys():
            old, operation = self._running_rows.pop(id_), self._changed_operations[id_]
            if operation is not None and operation.state is State.RUNNING:
                del self._changed_operations[id_]
                row = self._operation_row(operation).items()
                new = {name: it for name, it in row if it != getattr(old, name)}
                if new:
                    self.connection.execute(_UPDATE_OPERATION, new | {"changed": id_})

    def _operation_row(self, operation: Operation) -> codec.Values:
        row = codec.operation_row(operation, self.values)
        if operation.state is State.WAITING:
            self.changes.kept_bytes += self.values.size_of(row)
        return row

    def _letter_row(self, letter: Letter) -> codec.Values:
        row = codec.letter_row(letter, self.values)
        self.changes.kept_bytes += self.values.size_of(row)
        return row

    def _write(
        self,
        statement: Executable,
        changed: dict[str, Any],
        to_row: Callable[[Any], codec.Values],
    ) -> None:
        if changed:
            rows = [to_row(record) for record in changed.values() if record]
            self.execute_many(statement, rows)
            changed.clear()

    def _note_changes(self) -> None:
        changes = self.changes
        if not self.database.shared:
            changes.needs_scrub = self._leftovers.check(
                self._changed_operations,
                self._changed_letters.values(),
                self._entries.values(),
            )
        if not self._were_on_agenda.isdisjoint(self._changed_operations):
            changes.agenda = True
        changes.sleeps |= not self._were_asleep.isdisjoint(self._changed_operations)
        for operation in filter(None, self._changed_operations.values()):
            changes.sleeps |= operation.is_asleep
            changes.agenda |= _concerns_agenda(operation)
            if isinstance(operation.phase, Leased):
                ends = operation.phase.until
                changes.lease_ends = min(changes.lease_ends or ends, ends)
        changes.commands = [
            replace(
                operation,
                journal=operation.journal and operation.journal.copy(),
                work=copy(operation.work),
            )
            for operation in map(self._operations.get, self._watched)
            if operation is not None
        ]
