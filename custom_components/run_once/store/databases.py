"""All that differs between SQLite and PostgreSQL."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Executable,
    NullPool,
    Table,
    create_engine,
    make_url,
)
from sqlalchemy.dialects import postgresql, sqlite

from . import schema
from .clock import local_time
from .errors import StoreError, StoreProblem
from .migrations import stored_version

# A larger file would hold up start-up, so its damage is found when it is met.
_QUICK_TO_CHECK = 16 * 1024 * 1024


class Database(ABC):
    """Connects, and begins transactions. Only the store's threads call it."""

    # Other processes use it too, so it needs heartbeats and time limits.
    shared: bool
    # Damage has been met, so it must be checked before it is written to again.
    suspect = False

    def __init__(self) -> None:
        """Build the statements that depend on the dialect."""
        self.upserts = {
            table: self._upsert(table) for table in schema.metadata.tables.values()
        }

    def _upsert(self, table: Table) -> Executable:
        insert = postgresql.insert(table) if self.shared else sqlite.insert(table)
        return insert.on_conflict_do_update(
            index_elements=list(table.primary_key),
            set_={
                c.name: insert.excluded[c.name] for c in table.c if not c.primary_key
            },
        )

    @abstractmethod
    def connect(self, *, write: bool) -> Connection:
        """Open a connection on which `begin` and COMMIT mark the transactions."""

    @abstractmethod
    def begin(self, connection: Connection) -> float:
        """Become the only writer until the commit, and return the time."""

    @abstractmethod
    def now(self, connection: Connection) -> float:
        """Return the time by the database's clock."""


def _connect(url: URL, **connect_args: Any) -> Connection:
    return create_engine(
        url,
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        connect_args=connect_args,
    ).connect()


def _check_pages(connection: Connection) -> None:
    finding = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
    if finding != "ok":
        raise StoreError(StoreProblem.DAMAGED, "Its pages are not consistent")


class SQLite(Database):
    """A file that this process alone uses."""

    shared = False

    def __init__(self, path: Path) -> None:
        """Name the file, which is made on first use."""
        super().__init__()
        self.path = path
        # While a backup copies the file, only its write-ahead log may change.
        self.checkpoints_held = False

    def _open(self, mode: str) -> Connection:
        query = {"uri": "true", "mode": mode}
        return _connect(URL.create("sqlite", database=self.path.as_uri(), query=query))

    def connect(self, *, write: bool) -> Connection:
        """Open the file, having made sure that it is one to write to."""
        if not write:
            return self._open("ro")
        if self.path.exists():
            # Even opening it for writing could change a newer or damaged file.
            with self._open("ro") as probe:
                stored_version(probe)
                if self.suspect or self.path.stat().st_size < _QUICK_TO_CHECK:
                    _check_pages(probe)
            self.suspect = False
        else:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # It holds payloads, and SQLite gives its other files the same mode.
            self.path.touch(mode=0o600)
        connection = self._open("rw")
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("PRAGMA synchronous=FULL")
            connection.exec_driver_sql("PRAGMA journal_size_limit=8388608")
            self.set_checkpoints(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def set_checkpoints(self, connection: Connection) -> None:
        """Apply `checkpoints_held` to the writer's connection."""
        pages = 0 if self.checkpoints_held else 1000
        connection.exec_driver_sql(f"PRAGMA wal_autocheckpoint={pages}")

    def begin(self, connection: Connection) -> float:
        """Take the write lock."""
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return local_time()

    def now(self, connection: Connection) -> float:
        """Return this machine's time."""
        return local_time()


_CLOCK = "SELECT CAST(extract(epoch FROM clock_timestamp()) AS double precision)"
# The number is "run_once" in ASCII.
_LOCK_AND_CLOCK = f"{_CLOCK} FROM pg_advisory_xact_lock(8247619644016649061)"
_SETTINGS = (
    "SET statement_timeout = '8s'",
    # A frozen instance must not keep the write lock from the others.
    "SET idle_in_transaction_session_timeout = '3s'",
    (
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    ),
)


class PostgreSQL(Database):
    """A server that several instances may share."""

    shared = True

    def __init__(self, url: str) -> None:
        """Take an ordinary postgresql:// URL."""
        super().__init__()
        # Left to itself, each version of SQLAlchemy picks another driver.
        self.url = make_url(url).set(drivername="postgresql+psycopg")

    def connect(self, *, write: bool) -> Connection:
        """Connect, with a time limit on everything."""
        connection = _connect(
            self.url,
            application_name="run_once",
            client_encoding="utf8",
            connect_timeout=5,
            tcp_user_timeout=8000,
            keepalives_idle=5,
            keepalives_interval=2,
        )
        try:
            for setting in _SETTINGS:
                connection.exec_driver_sql(setting)
        except BaseException:
            connection.close()
            raise
        return connection

    def begin(self, connection: Connection) -> float:
        """Take one lock for all writers, so that the rules see what SQLite shows."""
        connection.exec_driver_sql("BEGIN ISOLATION LEVEL READ COMMITTED")
        return float(connection.exec_driver_sql(_LOCK_AND_CLOCK).scalar_one())

    def now(self, connection: Connection) -> float:
        """Return the server's time."""
        return float(connection.exec_driver_sql(_CLOCK).scalar_one())
