"""The tables.

Times are seconds since the epoch. `body` holds JSON. A search reads `words`, and the
entity ids in `targets`.
"""

from functools import cache

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TextClause,
    text,
)

VERSION = 3

metadata = MetaData()

# Holds the schema version, the database's identity and the count of refused duplicates.
counters = Table(
    "run_once_counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)


def _partial_index(name: str, *columns: str, where: TextClause) -> Index:
    return Index(name, *columns, sqlite_where=where, postgresql_where=where)


# Work that waits for its turn. A query has to say this literally to use its index.
QUEUED = text("state = 'waiting' AND queue IS NOT NULL AND due_at IS NULL")
_HAS_VALUES = text("digests IS NOT NULL")

# The indexes cover open work only. One on `expires_at` would cost every key its
# bytes and every commit a page, to spare a scan that runs four times a day.
# The table keeps SQLite's rowid. Otherwise a row of open work would not fit a page, and
# each commit would write twice as many. The price is `shrinking.pack`.
operations = Table(
    "run_once_operations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("state", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("owner", Text),
    Column("queue", Text),
    Column("turn", Double),
    Column("due_at", Double),
    Column("give_up_at", Double),
    Column("token", Text, nullable=False),
    Column("scope", Text, nullable=False),
    Column("digests", Text),
    Column("body", Text, nullable=False),
    _partial_index(
        "run_once_open_work",
        *("owner", "due_at", "state", "turn"),
        where=text("owner IS NOT NULL"),
    ),
    _partial_index(
        "run_once_queued_work",
        *("owner", "give_up_at"),
        where=text("give_up_at IS NOT NULL"),
    ),
    _partial_index(
        "run_once_seats", "queue", "turn", "id", where=text("queue IS NOT NULL")
    ),
    _partial_index("run_once_turns", "owner", "queue", "turn", "id", where=QUEUED),
    _partial_index("run_once_operations_with_values", "state", where=_HAS_VALUES),
)

letters = Table(
    "run_once_letters",
    metadata,
    Column("id", Text, primary_key=True),
    Column("scope", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("operation_id", Text, index=True),
    Column("created_at", Double, nullable=False),
    Column("closed_at", Double),
    Column("done_since", Integer, nullable=False),
    # How many entities the letter still watches, if any.
    Column("commands", Integer),
    Column("words", Text, nullable=False),
    Column("targets", Text, nullable=False, server_default=""),
    Column("digests", Text),
    Column("body", Text, nullable=False),
    Index("run_once_letters_by_age", "closed_at", "created_at", "id"),
    Index("run_once_letters_by_scope", "closed_at", "scope", "reason"),
    _partial_index(
        "run_once_letters_with_commands",
        *("closed_at", "commands"),
        where=text("commands IS NOT NULL"),
    ),
    _partial_index("run_once_letters_with_values", "closed_at", where=_HAS_VALUES),
)

# The large values that operations and letters list in their `digests`.
saved_values = Table(
    "run_once_values",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

queues = Table(
    "run_once_queues",
    metadata,
    Column("name", Text, primary_key=True),
    Column("opens_at", Double, nullable=False),
    Column("last_turn", Double, nullable=False),
    Column("failures", Integer, nullable=False),
    sqlite_with_rowid=False,
)

breakers = Table(
    "run_once_breakers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

latest = Table(
    "run_once_latest",
    metadata,
    Column("name", Text, primary_key=True),
    Column("operation_id", Text, nullable=False),
    Column("idempotency_key", Text, nullable=False),
    Column("at", Double, nullable=False),
    sqlite_with_rowid=False,
)

refusals = Table(
    "run_once_refusals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", Double, nullable=False, index=True),
    Column("operation_id", Text, nullable=False),
    Column("body", Text, nullable=False),
)

# In place of the name of a process that has shut down.
SIGNED_OFF = ""

# The heartbeats of the processes that share a database.
instances = Table(
    "run_once_instances",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("seen_at", Double, nullable=False),
)

history = Table(
    "run_once_history",
    metadata,
    Column("id", Text, primary_key=True),
    Column("operation_id", Text),
    Column("scope", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("duplicates", BigInteger, nullable=False, server_default="0"),
    Column("last_duplicate", Text),
    Column("words", Text, nullable=False),
    Column("targets", Text, nullable=False, server_default=""),
    Column("body", Text, nullable=False),
    # This index grows at one end, and alone answers the lists and the daily counts.
    Index("run_once_history_by_age", "at", "scope", "outcome"),
)

# The counts of the operations whose entries have been removed from the history.
# A row such as "2026-06-10 help" has the counts of `help_given.py`.
history_days = Table(
    "run_once_history_days",
    metadata,
    Column("day", Text, primary_key=True),
    Column("body", Text, nullable=False),
)


@cache
def upsert(table: Table, without: tuple[str, ...] = ()) -> TextClause:
    """Return a statement that inserts or replaces a row, except some columns.

    Both databases spell it alike. SQLAlchemy 2.0 would compile its own construct for
    this at every execution.
    """
    (key,) = table.primary_key
    names = [column.name for column in table.c if column.name not in without]
    values = ", ".join(f":{name}" for name in names)
    changes = ", ".join(
        f"{name} = excluded.{name}" for name in names if name != key.name
    )
    return text(
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({values})"  # noqa: S608
        f" ON CONFLICT ({key.name}) DO UPDATE SET {changes}"
    )
