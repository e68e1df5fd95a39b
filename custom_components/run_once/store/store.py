"""The event loop's interface to the database threads."""

import asyncio
from collections.abc import Callable
from functools import partial

from ..core.model.ledger import Instance
from .changes import Changes
from .clock import local_time
from .databases import Database
from .errors import StoreError, StoreProblem
from .transaction import Transaction
from .watchdog import TIME_LIMIT, Watchdog
from .worker import Worker


class Store:
    """Runs jobs on three threads: a writer, a reader for claims, and a scanner."""

    def __init__(
        self,
        database: Database,
        instance: Instance,
        on_commit: Callable[[Changes], None],
    ) -> None:
        """Start the threads. They connect when first needed, and after each error."""
        self.database = database
        self._writer = Worker("run_once writer", database, instance, on_commit)
        self._reader = Worker("run_once reader", database, instance, None)
        self._scanner = Worker("run_once scanner", database, instance, None)
        workers = self._writer, self._reader, self._scanner
        self._watchdogs = {worker: Watchdog(worker) for worker in workers}
        self._closed = False

    def now(self) -> float:
        """Return the time by the database's clock, as last compared."""
        return local_time() + self._writer.clock_offset

    async def write[T](
        self,
        job: Callable[[Transaction], T],
        operation_id: str | None = None,
        peek: Callable[[Transaction], T | None] | None = None,
        patient: bool = True,
    ) -> T:
        """Run a job in a transaction, and return once that is on disk.

        If `peek` finds the answer without a write, that waits for no sync. A local
        file may take any time over a `patient` job, such as a migration.
        """
        writing = self._submit(self._writer, job, operation_id, peek, patient=patient)
        if peek is not None and self._writer.in_hand:
            # The job keeps its place meanwhile, so claims are answered in order.
            peeking = self._submit(self._reader, peek, operation_id)
            peeking.add_done_callback(partial(self._answer_early, writing))
        return await writing

    def _answer_early[T](
        self, writing: asyncio.Future[T], peeking: asyncio.Future[T | None]
    ) -> None:
        answer = None if peeking.exception() else peeking.result()
        if not (answer is None or writing.done() or writing in self._writer.in_hand):
            writing.set_result(answer)

    async def read[T](
        self, job: Callable[[Transaction], T], operation_id: str | None = None
    ) -> T:
        """Run a quick job that only reads, without waiting for any commit."""
        return await self._submit(self._reader, job, operation_id)

    async def scan[T](self, job: Callable[[Transaction], T]) -> T:
        """Run a job that may read many rows."""
        return await self._submit(self._scanner, job)

    def _submit[T](
        self,
        worker: Worker,
        job: Callable[[Transaction], T],
        operation_id: str | None = None,
        peek: Callable[[Transaction], T | None] | None = None,
        *,
        patient: bool = True,
    ) -> asyncio.Future[T]:
        if self._closed:
            raise StoreError(StoreProblem.CLOSED)
        future = worker.submit(job, operation_id, peek)
        if self.database.shared or not patient:
            self._watchdogs[worker].watch(future)
        return future

    async def close(self) -> None:
        """Finish what is queued, and close the connections."""
        self._closed = True
        try:
            async with asyncio.timeout(TIME_LIMIT if self.database.shared else None):
                try:
                    await asyncio.gather(self._reader.stop(), self._scanner.stop())
                finally:
                    # Last, since the last connection folds the log into the file.
                    stopping = asyncio.ensure_future(self._writer.stop())
                await stopping
        except TimeoutError:
            for worker in (self._reader, self._scanner, self._writer):
                worker.hang_up(stuck_for=0)
