"""Purging, proving that a write works, and telling databases apart."""

from secrets import randbits

from sqlalchemy import ColumnElement, Connection, select

from ..core.rules import cooldowns
from .errors import StoreError, StoreProblem
from .schema import counters, instances, latest, letters, operations, queues
from .transaction import Transaction

_DAY = 24 * 3600
# A closed letter is kept so that a late press of its button gets a true answer.
CLOSED_LETTER_LIFE = 7 * _DAY
SUBJECT_LIFE = 90 * _DAY
# Keys read in one go, so that no reader holds the write-ahead log for long.
_SCAN_CHUNK = 5000
_IDENTITY = select(counters.c.value).where(counters.c.name == "identity")


def expired_keys(
    tx: Transaction, after: str, grace: float, scope: str | None
) -> tuple[list[str], str | None]:
    """Return the expired keys in a chunk of the table, and the chunk's last id."""
    c = operations.c
    expired = (c.expires_at <= tx.now - grace) & c.owner.is_(None)
    return _keys_in_chunk(tx, after, expired, scope)


def held_keys(tx: Transaction, after: str, scope: str) -> tuple[list[str], str | None]:
    """Return a scope's live keys in a chunk of the table, and the chunk's last id."""
    c = operations.c
    live = (c.expires_at > tx.now) | c.owner.is_not(None)
    return _keys_in_chunk(tx, after, live, scope)


def _keys_in_chunk(
    tx: Transaction, after: str, where: ColumnElement[bool], scope: str | None
) -> tuple[list[str], str | None]:
    c = operations.c
    last: str | None = tx.connection.scalar(
        select(c.id).where(c.id > after).order_by(c.id).offset(_SCAN_CHUNK).limit(1)
    )
    query = select(c.id).where(c.id > after, where)
    if last is not None:
        query = query.where(c.id <= last)
    if scope is not None:
        query = query.where(c.scope == scope)
    return list(tx.connection.scalars(query)), last


def purge_leftovers(tx: Transaction) -> None:
    """Remove old closed letters, subjects, bursts, heartbeats, queues and values."""
    tx.flush()
    execute = tx.connection.execute
    execute(letters.delete().where(letters.c.closed_at < tx.now - CLOSED_LETTER_LIFE))
    # A cooldown may be as long as a year, and there is only one for each scope.
    subjects = latest.delete().where(~latest.c.name.startswith(cooldowns.PREFIX))
    execute(subjects.where(latest.c.at < tx.now - SUBJECT_LIFE))
    # A debounce's bursts name no operation, and there can be one for each message.
    bursts = latest.delete().where(latest.c.operation_id == "")
    execute(bursts.where(latest.c.at < tx.now - _DAY))
    execute(instances.delete().where(instances.c.seen_at < tx.now - _DAY))
    c, yesterday = queues.c, tx.now - _DAY
    in_use = select(operations.c.id).where(operations.c.queue == c.name).exists()
    still = (c.opens_at < yesterday) & (c.last_turn < yesterday)
    execute(queues.delete().where(still, ~in_use))
    drop_unused_values(tx)


def drop_unused_values(tx: Transaction) -> None:
    """Remove the large values that no operation or letter has any more."""
    tx.flush()
    tx.values.drop_unused()


def prove_writable(tx: Transaction) -> None:
    """Make a small real write, since a full disk still serves reads."""
    recoveries = counters.update().where(counters.c.name == "recoveries")
    tx.connection.execute(recoveries.values(value=counters.c.value + 1))


def identity(tx: Transaction) -> int:
    """Return the number by which a database is known again under another URL."""
    if (number := tx.connection.scalar(_IDENTITY)) is None:
        number = randbits(52)
        tx.connection.execute(counters.insert(), {"name": "identity", "value": number})
    return int(number)


def check_identity(connection: Connection, expected: int | None) -> None:
    """Refuse a database that was dropped and made again: every key would be free."""
    if expected is not None and connection.scalar(_IDENTITY) != expected:
        detail = "It is not the database that held the records"
        raise StoreError(StoreProblem.REPLACED, detail)
