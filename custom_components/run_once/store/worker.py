"""A thread that owns one connection, and serves waiting jobs together."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass
from queue import SimpleQueue
import socket
from threading import Lock, Thread
import time
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import DataError, DBAPIError, SQLAlchemyError

from ..core.model.ledger import Instance
from .changes import Changes
from .clock import local_time
from .databases import Database
from .errors import StoreError, StoreProblem, store_error
from .migrations import migrate
from .shrinking import pack
from .transaction import Transaction
from .upkeep import check_identity
from .values import MissingValueError

# Bounds how long the last job of a batch waits for the others.
MAX_BATCH = 256
_PACKED_TOGETHER = 250

_NO_CONTEXT = Context()


@dataclass(slots=True)
class Job:
    """A function of the ledger. A job may run twice, so must change nothing else."""

    run: Callable[[Transaction], Any]
    future: asyncio.Future[Any]
    # The operation that it will read, so that a batch can read them all at once.
    operation_id: str | None = None
    # Gives the answer if that needs no write, so that it need not wait for the commit.
    peek: Callable[[Transaction], Any] | None = None
    result: Any = None
    error: BaseException | None = None


class Worker:
    """Runs jobs in order. A writer commits each batch before answering its jobs."""

    def __init__(
        self,
        name: str,
        database: Database,
        instance: Instance,
        on_commit: Callable[[Changes], None] | None,
    ) -> None:
        """Start the thread. Only a worker with `on_commit` may write."""
        self._database = database
        self._instance = instance
        self._on_commit = on_commit
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[list[Job] | None] = SimpleQueue()
        self._waiting: list[Job] = []
        self._batch_scheduled = False
        self._connection: Connection | None = None
        self._generation = 0
        # The operations that have ended since the last packing.
        self._ended: set[str] = set()
        # The way to cut that connection, and when the thread began to use it.
        self._line: socket.socket | None = None
        self._line_lock = Lock()
        self._busy_since: float | None = None
        self._stopped: asyncio.Future[None] = self._loop.create_future()
        # The futures of the jobs that the thread has, and has not answered.
        self.in_hand: set[asyncio.Future[Any]] = set()
        self.batches_answered = 0
        # The database's clock minus this machine's.
        self.clock_offset = 0.0
        # A daemon, so that a server that never answers cannot hold up a shutdown.
        self._thread = Thread(target=self._serve, name=name, daemon=True)
        self._thread.start()

    def submit[T](
        self,
        run: Callable[[Transaction], T],
        operation_id: str | None = None,
        peek: Callable[[Transaction], T | None] | None = None,
    ) -> asyncio.Future[T]:
        """Queue a job. A job whose future is done before its turn does not run."""
        future: asyncio.Future[T] = self._loop.create_future()
        self._waiting.append(Job(run, future, operation_id, peek))
        self._schedule_batch()
        return future

    async def stop(self) -> None:
        """Finish the queued jobs and close the connection."""
        while self._waiting:
            self._send_batch_to_thread()
        self._queue.put(None)
        await asyncio.shield(self._stopped)
        # The thread is past its last statement.
        self._thread.join()

    def hang_up(self, stuck_for: float) -> None:
        """Cut the connection if the thread has waited for `stuck_for` seconds."""
        since = self._busy_since
        with self._line_lock, suppress(OSError):
            if self._line and since and time.monotonic() - since >= stuck_for:
                self._line.shutdown(socket.SHUT_RDWR)

    def _schedule_batch(self) -> None:
        # After the tasks that are ready have run, so that their jobs share a batch.
        if self._waiting and not (self.in_hand or self._batch_scheduled):
            self._batch_scheduled = True
            self._loop.call_soon(self._send_batch_to_thread, context=_NO_CONTEXT)

    def _send_batch_to_thread(self) -> None:
        self._batch_scheduled = False
        if batch := self._waiting[:MAX_BATCH]:
            del self._waiting[:MAX_BATCH]
            self.in_hand.update(job.future for job in batch)
            self._queue.put(batch)

    def _serve(self) -> None:
        while batch := self._queue.get():
            self._busy_since = time.monotonic()
            self._serve_batch(batch)
            self._busy_since = None
        self._disconnect()
        self._call_in_event_loop(self._stopped.set_result, None)

    def _serve_batch(self, batch: list[Job]) -> None:
        changes = None
        try:
            if wanted := [job for job in batch if not job.future.done()]:
                try:
                    changes = self._transact(wanted)
                except MissingValueError:
                    if self._on_commit is not None:
                        raise
                    # A reader holds no lock, so the row may have changed meanwhile.
                    self._transact(wanted)
        except Exception as err:  # noqa: BLE001
            # Closing rolls back.
            self._disconnect()
            if (outage := _as_store_error(err)) is not None:
                self._database.suspect |= outage.problem is StoreProblem.DAMAGED
                for job in batch:
                    job.error = StoreError(outage.problem, str(outage))
            elif len(batch) > 1:
                # A fault in one job. The others get their turn.
                for job in batch:
                    self._serve_batch([job])
                return
            else:
                batch[0].error = err
        self._call_in_event_loop(self._answer, batch, changes)

    def _begin(self, jobs: list[Job]) -> Transaction:
        if self._generation != self._database.generation:
            self._disconnect()
        if (connection := self._connection) is not None:
            try:
                return self._begin_on(connection, jobs)
            except DBAPIError as err:
                # A connection that the server closed while it was idle is no outage.
                wanted = not all(job.future.done() for job in jobs)
                if not (err.connection_invalidated and wanted):
                    raise
            self._disconnect()
        return self._begin_on(self._connect(), jobs)

    def _begin_on(self, connection: Connection, jobs: list[Job]) -> Transaction:
        transaction = Transaction(self._database, connection, self._instance)
        transaction.begin(write=self._on_commit is not None)
        transaction.preload(job.operation_id for job in jobs if job.operation_id)
        return transaction

    def _transact(self, jobs: list[Job]) -> Changes | None:
        transaction = self._begin(jobs)
        if self._database.shared:
            self.clock_offset = transaction.now - local_time()
        for job in self._answer_early(jobs, transaction):
            job.result = job.run(transaction)
        if self._on_commit is None:
            return None
        self._pack_if_due(transaction)
        transaction.commit()
        return transaction.changes

    def _pack_if_due(self, transaction: Transaction) -> None:
        self._ended |= transaction.ended
        if len(self._ended) >= _PACKED_TOGETHER:
            ended, self._ended = self._ended, set()
            pack(transaction, ended)

    def _answer_early(self, jobs: list[Job], transaction: Transaction) -> list[Job]:
        """Answer the jobs that need no write, and return the other jobs."""
        early: list[Job] = []
        others: list[Job] = []
        for job in jobs:
            job.result = job.peek(transaction) if job.peek else None
            (others if job.result is None else early).append(job)
        if early and others:
            self._call_in_event_loop(
                _resolve, [(job.future, job.result) for job in early]
            )
        return others

    def _connect(self) -> Connection:
        write = self._on_commit is not None
        self._generation = self._database.generation
        self._connection = connection = self._database.connect(write=write)
        self._line = self._database.line(connection)
        if write:
            # On every connect: another instance may have been upgraded meanwhile.
            transaction = Transaction(self._database, connection, self._instance)
            transaction.begin(write=True)
            # A long migration is no sign of a stuck server, and must not be cut off.
            self._busy_since = None
            migrate(transaction)
            self._busy_since = time.monotonic()
            check_identity(connection, self._database.identity)
            transaction.commit()
            self._generation = self._database.generation = self._generation + 1
        return connection

    def _disconnect(self) -> None:
        with self._line_lock:
            if self._line is not None:
                self._line.close()
                self._line = None
        if (connection := self._connection) is not None:
            self._connection = None
            with suppress(SQLAlchemyError):
                connection.invalidate()
                connection.close()

    def _call_in_event_loop(self, callback: Callable[..., None], *args: Any) -> None:
        # The loop is closed if the database held this thread past a shutdown.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(callback, *args)

    def _answer(self, batch: list[Job], changes: Changes | None) -> None:
        self.batches_answered += 1
        for job in batch:
            self.in_hand.remove(job.future)
            if job.future.done():
                continue
            if job.error is None:
                job.future.set_result(job.result)
            else:
                job.future.set_exception(job.error)
        self._schedule_batch()
        if changes is not None and self._on_commit is not None:
            self._on_commit(changes)


def _resolve(answers: list[tuple[asyncio.Future[Any], Any]]) -> None:
    for future, result in answers:
        if not future.done():
            future.set_result(result)


def _as_store_error(error: Exception) -> StoreError | None:
    """Return the outage that an error stands for; none for a single job's fault."""
    if isinstance(error, DBAPIError) and not isinstance(error, DataError):
        return store_error(error)
    if isinstance(error, OSError):
        return StoreError(StoreProblem.READ_ONLY, error.strerror or "")
    return error if isinstance(error, StoreError) else None
