"""All that differs between SQLite and PostgreSQL."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
import socket
from threading import Lock
from typing import Any

from lru import LRU
from sqlalchemy import URL, Connection, NullPool, create_engine, text

from .address import Address
from .clock import local_time
from .errors import StoreError, StoreProblem
from .file_lock import LockingConnection
from .migrations import stored_version

# A larger file would hold up start-up, so its damage is found when it is met.
_QUICK_TO_CHECK = 16 * 1024 * 1024
# Each is up to a megabyte or so.
_CACHED_VALUES = 16
# So that no store meets the file that another has only just made.
_OPENING = Lock()


class Database(ABC):
    """Connects, and begins transactions. Used only by the store's threads."""

    # Other processes use the database too, which needs heartbeats and time limits.
    shared: bool
    # Damage has been met, so the file must be checked before the next write.
    suspect = False
    # Counts the writer's connections. Each may have found a restored file or another
    # server, and the readers must not go on answering from the old one.
    generation = 0
    # The identity that the database must have, if known.
    identity: int | None = None
    # Takes the copy, the key and the error of a row that cannot be decoded. Without a
    # place to keep it, such a row is an error.
    keep_row: Callable[[dict[str, Any], str, Exception], None] | None = None

    def __init__(self) -> None:
        """Begin with no values in the cache, which all the threads share."""
        self.recent_values: Any = LRU(_CACHED_VALUES)

    @abstractmethod
    def connect(self, *, write: bool) -> Connection:
        """Open a connection on which `begin` and COMMIT mark the transactions."""

    @abstractmethod
    def begin(self, connection: Connection, *, write: bool) -> float:
        """Return the time by the database's clock.

        With `write`, first become the only writer until the commit.
        """

    def line(self, connection: Connection) -> socket.socket | None:
        """Return a socket with which another thread can cut a connection."""
        return None


def _connect(url: URL, **connect_args: Any) -> Connection:
    return create_engine(
        url,
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        connect_args=connect_args,
    ).connect()


def _driver(connection: Connection) -> Any:
    return connection.connection.driver_connection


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

    def _open(self, mode: str) -> Connection:
        query = {"uri": "true", "mode": mode}
        url = URL.create("sqlite", database=self.path.as_uri(), query=query)
        connection = _connect(url, factory=LockingConnection)
        # Text that is not UTF-8 is then one row's fault, and not the whole query's.
        _driver(connection).text_factory = partial(str, errors="surrogateescape")
        return connection

    def connect(self, *, write: bool) -> Connection:
        """Open the file. For writing, first refuse a damaged or newer file."""
        if not write:
            return self._open("ro")
        with _OPENING:
            if self.path.exists():
                self._check()
                return self._open_for_writing(new=False)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # The file holds payloads, and SQLite gives its other files the same mode.
            self.path.touch(mode=0o600)
            try:
                return self._open_for_writing(new=True)
            except BaseException:
                # An empty file would look like a file that has lost its records.
                self.path.unlink()
                raise

    def _check(self) -> None:
        """Refuse a newer or damaged file, which even opening for writing may change."""
        if not (size := self.path.stat().st_size):
            # SQLite would take the file for new, and every key would be free again.
            raise StoreError(StoreProblem.DAMAGED, "Its file is empty")
        with self._open("ro") as probe:
            stored_version(probe)
            if self.suspect or size < _QUICK_TO_CHECK:
                _check_pages(probe)
        self.suspect = False

    def _open_for_writing(self, *, new: bool) -> Connection:
        connection = self._open("rw")
        try:
            # A commit writes whole pages. Smaller still, and a key would not fit one.
            connection.exec_driver_sql("PRAGMA page_size=2048")
            if new:
                # This setting lets the file shrink, and has to precede the first write.
                connection.exec_driver_sql("PRAGMA auto_vacuum=INCREMENTAL")
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("PRAGMA synchronous=FULL")
            # Zeroes a deleted row wherever that costs no write.
            connection.exec_driver_sql("PRAGMA secure_delete=FAST")
            connection.exec_driver_sql("PRAGMA journal_size_limit=8388608")
            connection.exec_driver_sql("PRAGMA wal_autocheckpoint=2000")
            _driver(connection).hold(self.path)
        except BaseException:
            connection.close()
            raise
        return connection

    def begin(self, connection: Connection, *, write: bool) -> float:
        """Use the file's write lock, and this machine's time."""
        if write:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        return local_time()


_CLOCK = "SELECT CAST(extract(epoch FROM clock_timestamp()) AS double precision)"
# "run_once" in ASCII.
WRITE_LOCK = 0x72756E5F6F6E6365
# At this level each later read sees what the last holder of the lock committed.
_BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED"
_LOCK = f"{_CLOCK} FROM pg_advisory_xact_lock({WRITE_LOCK})"
_SETTINGS = (
    "SET statement_timeout = '8s'",
    # A frozen instance must not keep the write lock from the others.
    "SET idle_in_transaction_session_timeout = '5s'",
    (
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    ),
)
# A session that froze during a statement does not count as idle, and no server setting
# ends that session. So each writer ends such sessions when connecting.
_EVICT = text(
    """
    SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND granted
      AND (CAST(classid AS bigint) << 32 | CAST(objid AS bigint)) = :lock
      AND datname = current_database() AND usename = current_user
      AND wait_event_type = 'Client'
      AND state_change < clock_timestamp() - interval '6 seconds'
    """
).bindparams(lock=WRITE_LOCK)
# Left to itself, each version of SQLAlchemy picks another driver.
_PSYCOPG = URL.create("postgresql+psycopg")
_PARAMETERS = {
    "application_name": "run_once",
    "client_encoding": "utf8",
    "connect_timeout": 5,
    "tcp_user_timeout": 8000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}


class PostgreSQL(Database):
    """A server that several instances may share."""

    shared = True

    def __init__(self, url: str) -> None:
        """Take an ordinary postgresql:// URL."""
        super().__init__()
        self.address = Address.parse(url)

    def connect(self, *, write: bool) -> Connection:
        """Connect, with a time limit on everything."""
        try:
            connection = _connect(_PSYCOPG, **_PARAMETERS | self.address.parameters)
        except ImportError as err:
            raise StoreError(StoreProblem.NO_DRIVER, str(err)) from err
        except UnicodeError as err:
            detail = "failed to resolve host: its name is not valid"
            raise StoreError(StoreProblem.UNREACHABLE, detail) from err
        try:
            for setting in _SETTINGS:
                connection.exec_driver_sql(setting)
            if write:
                _check_encoding(connection)
                connection.execute(_EVICT)
        except BaseException:
            connection.close()
            raise
        return connection

    def line(self, connection: Connection) -> socket.socket:
        """Return a copy of the socket, which outlives the driver's own socket."""
        return socket.socket(fileno=socket.dup(_driver(connection).fileno()))

    def begin(self, connection: Connection, *, write: bool) -> float:
        """Take one lock for all writers, so that the rules see what SQLite shows."""
        if write:
            connection.exec_driver_sql(_BEGIN)
        now: float = connection.exec_driver_sql(_LOCK if write else _CLOCK).scalar_one()
        return now


def _check_encoding(connection: Connection) -> None:
    """Refuse a database in which one event's text could fail a shared commit."""
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
    if encoding not in ("UTF8", "SQL_ASCII"):
        detail = f"Its encoding is {encoding}, and must be UTF8"
        raise StoreError(StoreProblem.UNREACHABLE, detail)
