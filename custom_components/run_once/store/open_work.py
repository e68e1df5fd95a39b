"""Queries about the work that runs or waits, for people who watch or cancel it."""

from sqlalchemy import ColumnElement, func, select

from ..core.model.origin import Origin
from ..core.model.records import FOREVER, Operation, State
from .codec import dumps
from .schema import operations
from .transaction import Transaction

_c = operations.c
# The test of the owner lets an index answer, and leaves out the detached claims.
_OPEN = _c.owner > ""
_WAITS = _c.state == State.WAITING.value
_IS_ASLEEP = _c.give_up_at.is_not(None) & (_c.give_up_at >= FOREVER)
# Live runs, retries by their time, and then devices and queues in the index's order.
_PARTS = (
    (~_WAITS, (_c.id,)),
    (_WAITS & _c.due_at.is_not(None), (_c.due_at,)),
    (_WAITS & _c.due_at.is_(None), (_c.owner, _c.turn)),
)


def _count(tx: Transaction, where: ColumnElement[bool]) -> int:
    return int(tx.connection.scalar(select(func.count()).where(_OPEN, where)) or 0)


def waiting_count(tx: Transaction) -> int:
    """Count the operations that wait, in the store or in a wait of their live run."""
    return _count(tx, _WAITS) + _count(tx, _IS_ASLEEP)


def open_page(tx: Transaction, offset: int, limit: int) -> tuple[list[Operation], int]:
    """Return a page of the open work, and how much there is in all."""
    ids: list[str] = []
    total = 0
    for where, order in _PARTS:
        query = select(_c.id).where(_OPEN, where).order_by(*order)
        query = query.offset(max(offset - total, 0)).limit(limit - len(ids))
        ids += tx.connection.scalars(query)
        total += _count(tx, where)
    return open_operations(tx, ids), total


def open_operations(tx: Transaction, ids: list[str]) -> list[Operation]:
    """Return those of these operations that are still open."""
    tx.preload(ids)
    return [found for found in map(tx.operation, ids) if found and found.work]


def _mentioning(tx: Transaction, value: str) -> list[str]:
    """Return the open work whose row holds a value, without decoding any row."""
    holds = _c.body.contains(dumps(value), autoescape=True)
    query = select(_c.id).where(_OPEN, holds).order_by(_c.turn)
    return list(tx.connection.scalars(query))


def candidates_of(tx: Transaction, origin: Origin) -> list[str]:
    """Return the ids of all open work of an automation or script, and maybe others."""
    return _mentioning(tx, origin.item_id or origin.entity_id)


def open_by_id(tx: Transaction, id_: str) -> Operation | None:
    """Return the open operation that has a history entry or a letter with this id."""
    found = open_operations(tx, _mentioning(tx, id_))
    return next((it for it in found if id_ in (it.entry_id, it.letter_id)), None)
