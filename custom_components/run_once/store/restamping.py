"""Move the records' times when the clock steps."""

from sqlalchemy import select

from ..core.decisions import decide
from ..core.model.events import Rewritten
from ..core.model.records import State
from ..core.rules.clock_step import ClockStep
from ..core.rules.moving import shifted
from .schema import breakers, history, latest, letters, operations, queues
from .transaction import Transaction
from .unreadable import decode_all


def restamp(tx: Transaction, step: ClockStep) -> set[str]:
    """Shift the records that a step moves, and the rest of the transaction too.

    Return the ids of the operations that were shifted.
    """
    tx.flush()
    c = operations.c
    live = (c.expires_at > min(tx.now, tx.now + step.by)) | c.owner.is_not(None)
    rows = tx.connection.execute(select(operations).where(live))
    found = decode_all(tx, operations, rows)
    moved = set()
    for operation in filter(step.moves, found):
        decide(tx, Rewritten(shifted(operation, step.by)))
        moved.add(operation.id)

    rows = tx.connection.execute(
        select(letters).where(letters.c.created_at >= step.since)
    )
    for letter in filter(step.moves, decode_all(tx, letters, rows)):
        tx.save_letter(shifted(letter, step.by))

    rows = tx.connection.execute(select(breakers))
    for breaker in filter(step.moves, decode_all(tx, breakers, rows)):
        tx.save_breaker(shifted(breaker, step.by))

    names = select(latest.c.name).where(latest.c.at >= step.since)
    for name in tx.connection.scalars(names).all():
        if (newest := tx.latest(name)) and step.moves(newest):
            tx.save_latest(shifted(newest, step.by))

    for name in tx.connection.scalars(select(queues.c.name)).all():
        if step.moves(queue := tx.queue(name)):
            tx.save_queue(shifted(queue, step.by))

    rows = tx.connection.execute(select(history).where(history.c.at >= step.since))
    for counted in filter(step.moves, decode_all(tx, history, rows)):
        tx.record(shifted(counted, step.by).entry)
    tx.now += step.by
    return moved


def has_open_work(tx: Transaction) -> bool:
    """Whether any operation is running, or waits for anything but its entities."""
    c = operations.c
    is_active = (
        (c.state == State.RUNNING.value) | c.due_at.is_not(None) | c.queue.is_not(None)
    )
    query = select(c.id).where(c.owner.is_not(None), is_active).limit(1)
    return tx.connection.scalar(query) is not None
