"""The ledger on a database connection."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import asdict, dataclass, field
from functools import cache
import random
from secrets import token_hex

from sqlalchemy import ClauseElement, Connection, bindparam, func, or_, select

from ..core.breaker import Breaker
from ..core.ledger import Instance, LetterChange
from ..core.models import Latest, Letter, Operation, State
from . import codec
from .databases import Database
from .prepared import Call, Rows, execute
from .schema import breakers, latest, letters, operations

_DELETE_OPERATION = operations.delete().where(operations.c.id == bindparam("gone"))
_BREAKER = select(breakers).where(breakers.c.name == bindparam("name"))
_BREAKER_COUNT = select(func.count()).select_from(breakers)
_LETTER = select(letters).where(letters.c.id == bindparam("id"))
_LATEST = select(latest).where(latest.c.name == bindparam("name"))
_DONE_SINCE = (
    letters.update()
    .where(letters.c.operation_id == bindparam("done"))
    .values(done_since=1)
)


@cache
def _operations_by_id(count: int) -> ClauseElement:
    names = (operations.c.id == bindparam(f"id{n}") for n in range(count))
    return select(operations).where(or_(*names))


def _read_operations(ids: Sequence[str]) -> Call:
    # Padded to a power of two, so that a few statements serve all batches.
    count = 1 << (len(ids) - 1).bit_length()
    return _operations_by_id(count), {f"id{n}": ids[n % len(ids)] for n in range(count)}


def _take[T](
    changed: dict[str, T], upsert: ClauseElement, to_row: Callable[[T], codec.Values]
) -> list[Call]:
    """Return the statements that write changed records, which then count as written."""
    writes: list[Call] = [(upsert, to_row(record)) for record in changed.values()]
    changed.clear()
    return writes


@dataclass(slots=True)
class Changes:
    """What a commit did that the rest of the integration cares about."""

    letters: list[tuple[LetterChange, Letter]] = field(default_factory=list)
    breakers: list[Breaker] = field(default_factory=list)
    # Something has begun or ceased to wait for the scheduler.
    agenda: bool = False
    # The earliest end of a lease that was written.
    lease_ends: float | None = None


class Transaction:
    """Reads each record once, and writes all that changed in a few statements."""

    now: float

    def __init__(
        self, database: Database, connection: Connection, instance: Instance
    ) -> None:
        """Wrap a connection, on which to `begin`."""
        self.database = database
        self.connection = connection
        self.instance = instance
        self.changes = Changes()
        self._operations: dict[str, Operation | None] = {}
        self._breakers: dict[str, Breaker | None] = {}
        self._letters: dict[str, Letter | None] = {}
        self._latest: dict[str, Latest | None] = {}
        self._were_waiting: set[str] = set()
        self._changed_operations: dict[str, Operation | None] = {}
        self._changed_breakers: dict[str, Breaker] = {}
        self._changed_letters: dict[str, Letter] = {}
        self._changed_latest: dict[str, Latest] = {}

    def begin(
        self, *, write: bool, ids: Sequence[str] = (), breaker: str | None = None
    ) -> None:
        """Begin, and in the same round trip read the records that will be needed."""
        reads = [_read_operations(ids)] if ids else []
        if breaker is not None:
            reads.append((_BREAKER, {"name": breaker}))
        self.now, rows = self.database.begin(self.connection, *reads, write=write)
        if ids:
            self._keep_operations(ids, rows[0])
        if breaker is not None:
            self._keep_breaker(breaker, rows[-1])

    def commit(self) -> None:
        """Write all that has been saved and commit it, in one round trip."""
        execute(self.connection, *self._take_writes(), ("COMMIT", {}))

    @property
    def last_breaker(self) -> str | None:
        """The name of the breaker that was read last."""
        return next(reversed(self._breakers), None)

    def new_token(self) -> str:
        """Return text that nobody has had before."""
        return token_hex(8)

    def jitter(self) -> float:
        """Return a random factor between 0.5 and 1.5."""
        return random.uniform(0.5, 1.5)

    def preload(self, operation_ids: Iterable[str]) -> None:
        """Read many operations in one statement."""
        ids = [id_ for id_ in set(operation_ids) if id_ not in self._operations]
        if ids:
            self._keep_operations(ids, *execute(self.connection, _read_operations(ids)))

    def _keep_operations(self, ids: Sequence[str], rows: Rows) -> None:
        self._operations.update(dict.fromkeys(ids))
        for operation in map(codec.to_operation, rows):
            self._operations[operation.id] = operation
            if operation.state is State.WAITING:
                self._were_waiting.add(operation.id)

    def operation(self, operation_id: str) -> Operation | None:
        """Return the record of a key, expired or not."""
        if operation_id not in self._operations:
            self.preload((operation_id,))
        return self._operations[operation_id]

    def save_operation(self, operation: Operation) -> None:
        """Write the record of a key."""
        self._operations[operation.id] = operation
        self._changed_operations[operation.id] = operation

    def delete_operation(self, operation_id: str) -> None:
        """Remove the record of a key."""
        self._operations[operation_id] = self._changed_operations[operation_id] = None

    def breaker(self, name: str) -> Breaker | None:
        """Return a breaker."""
        if name not in self._breakers:
            (rows,) = execute(self.connection, (_BREAKER, {"name": name}))
            self._keep_breaker(name, rows)
        return self._breakers[name]

    def _keep_breaker(self, name: str, rows: Rows) -> None:
        self._breakers[name] = codec.to_breaker(rows[0]) if rows else None

    def breaker_count(self) -> int:
        """Return how many breakers there are."""
        upsert = self.database.upserts[breakers]
        execute(
            self.connection, *_take(self._changed_breakers, upsert, codec.breaker_row)
        )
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
            self._letters[letter_id] = None if row is None else codec.to_letter(row)
        return self._letters[letter_id]

    def save_letter(self, letter: Letter, change: LetterChange | None = None) -> None:
        """Write a dead letter, and announce the change once it is committed."""
        self._letters[letter.id] = self._changed_letters[letter.id] = letter
        if change is not None:
            self.changes.letters.append((change, copy(letter)))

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
            self._latest[name] = None if row is None else Latest(*row)
        return self._latest[name]

    def save_latest(self, latest: Latest) -> None:
        """Write the newest operation for a subject or of a series."""
        self._latest[latest.name] = self._changed_latest[latest.name] = latest

    def flush(self) -> None:
        """Write all that has been saved so far."""
        execute(self.connection, *self._take_writes())

    def _take_writes(self) -> list[Call]:
        self._note_agenda()
        upserts = self.database.upserts
        writes: list[Call] = [
            (_DELETE_OPERATION, {"gone": id_})
            if operation is None
            else (upserts[operations], codec.operation_row(operation))
            for id_, operation in self._changed_operations.items()
        ]
        self._changed_operations.clear()
        return [
            *writes,
            *_take(self._changed_breakers, upserts[breakers], codec.breaker_row),
            *_take(self._changed_letters, upserts[letters], codec.letter_row),
            *_take(self._changed_latest, upserts[latest], asdict),
        ]

    def _note_agenda(self) -> None:
        changes = self.changes
        if not self._were_waiting.isdisjoint(self._changed_operations):
            changes.agenda = True
        for operation in filter(None, self._changed_operations.values()):
            if operation.state is State.WAITING:
                changes.agenda = True
            elif (ends := operation.due_at) is not None:
                changes.lease_ends = min(changes.lease_ends or ends, ends)
