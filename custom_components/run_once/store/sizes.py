"""How much each scope has stored of letters and waiting work."""

from collections import Counter, defaultdict

from sqlalchemy import func, select

from ..core.model.records import State
from .schema import letters, operations, saved_values
from .transaction import Transaction

_KEPT = (
    (letters, letters.c.closed_at.is_(None)),
    # The test of the owner lets the index of open work answer.
    (
        operations,
        (operations.c.owner > "") & (operations.c.state == State.WAITING.value),
    ),
)


def bytes_by_scope(tx: Transaction) -> Counter[str]:
    """Add up the open letters, the waiting operations and their large values."""
    execute = tx.connection.execute
    sizes: Counter[str] = Counter()
    values: defaultdict[str, set[str]] = defaultdict(set)
    for table, is_kept in _KEPT:
        c = table.c
        query = select(c.scope, c.digests, func.sum(func.octet_length(c.body)))
        rows = execute(query.where(is_kept).group_by(c.scope, c.digests))
        for scope, digests, size in rows:
            sizes[scope] += size
            values[scope].update((digests or "").split())
    query = select(saved_values.c.digest, func.octet_length(saved_values.c.body))
    value_sizes = Counter({row[0]: row[1] for row in execute(query)})
    for scope, digests in values.items():
        sizes[scope] += sum(value_sizes[digest] for digest in digests)
    return sizes
