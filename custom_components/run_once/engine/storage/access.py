"""Access to the store: marks it unavailable when it fails, and reopens it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import Context
from datetime import datetime
from functools import partial
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from ...const import CONF_DATABASE_URL, DOMAIN, LOGGER
from ...core.decisions import decide
from ...core.model.ledger import Instance
from ...core.model.messages import Event, Request
from ...core.rules.claiming import peek
from ...store import Changes, Store, StoreError, StoreProblem, Transaction
from ...store.clock import local_time
from ...store.databases import Database
from ...store.upkeep import prove_writable
from ..background import Timer
from ..clock import Clock
from .connecting import install_driver
from .location import expect_identity
from .recent_history import RecentHistory

_ISSUE = "store"
_RETRY = 2
# Set-up goes on after this, so that no server or move holds up a start.
_FIRST_WAIT = 3
# Retry these less often: each try may read the whole file, start an installer, or fail
# a login.
_SLOW_RETRY = {
    StoreProblem.DAMAGED: 60,
    StoreProblem.NEWER: 60,
    StoreProblem.NO_DRIVER: 60,
    StoreProblem.MOVING: 10,
    StoreProblem.REPLACED: 10,
    StoreProblem.WRONG_PASSWORD: 10,
}


class Access:
    """Runs jobs on the store, and reopens the store after a failure.

    While the store is down, calls fail at once, so that no run hangs on it.
    """

    def __init__(
        self,
        hass: HomeAssistant,
        instance: Instance,
        on_commit: Callable[[Changes], None],
        on_open: Callable[[Store], Awaitable[None]],
    ) -> None:
        """Take the callbacks for after each commit and before each opening."""
        self._hass = hass
        self.instance = instance
        self._on_commit = on_commit
        self._on_open = on_open
        self._store: Store | None = None
        self._listeners: list[CALLBACK_TYPE] = []
        self._retry_timer = Timer(hass, self._try_to_open)
        self._opening = asyncio.Lock()
        self.clock = Clock(hass, self)
        self.history = RecentHistory(hass, self)
        self.problem: StoreProblem | None = StoreProblem.CLOSED
        # The latest failure, for as long as the problem lasts.
        self.error: StoreError | None = None

    @property
    def store(self) -> Store:
        """The store, or None while the store is unusable."""
        if self.problem is not None or self._store is None:
            raise StoreError(self.problem or StoreProblem.CLOSED)
        return self._store

    @property
    def shared(self) -> bool:
        """Whether other instances may use the database too."""
        if self._store is not None:
            return self._store.database.shared
        entries = self._hass.config_entries.async_entries(DOMAIN)
        return any(entry.data.get(CONF_DATABASE_URL) for entry in entries)

    def now(self) -> float:
        """Return the time by the database's clock."""
        return self._store.now() if self._store else local_time()

    def holds(self, arrived_at: float) -> bool:
        """Whether stored work must wait for the clock to be set."""
        return not self.shared and self.clock.holds(arrived_at)

    def listen(self, listener: CALLBACK_TYPE) -> CALLBACK_TYPE:
        """Call back whenever the store goes down or comes back, or its time jumps."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def wait_until_back(self) -> bool:
        """Wait out an outage. Return false if the store is closed instead."""
        changed = asyncio.Event()
        stop_listening = self.listen(changed.set)
        try:
            while self.problem not in (None, StoreProblem.CLOSED):
                await changed.wait()
                changed.clear()
        finally:
            stop_listening()
        return self.problem is None

    @callback
    def announce(self) -> None:
        """Call the listeners."""
        for listener in list(self._listeners):
            listener()

    async def write[T](
        self,
        job: Callable[[Transaction], T],
        operation_id: str | None = None,
        peek: Callable[[Transaction], T | None] | None = None,
    ) -> T:
        """Run a job in a transaction, and return once the commit is on disk."""
        patient = False
        return await self._guard(self.store.write(job, operation_id, peek, patient))

    async def decide[T](self, event: Event[T]) -> T:
        """Apply an event by the rules, and return once the commit is on disk."""
        early: Any = (
            partial(peek, request=event) if isinstance(event, Request) else None
        )
        return await self.write(partial(decide, event=event), event.subject, early)

    async def read[T](
        self, job: Callable[[Transaction], T], operation_id: str | None = None
    ) -> T:
        """Run a quick job that only reads."""
        return await self._guard(self.store.read(job, operation_id))

    async def scan[T](self, job: Callable[[Transaction], T]) -> T:
        """Run a job that may read many rows."""
        return await self._guard(self.store.scan(job))

    async def _guard[T](self, call: Awaitable[T]) -> T:
        try:
            return await call
        except StoreError as err:
            self.went_down(err)
            raise

    async def open(self, database: Database) -> None:
        """Try to open a database. If that fails, keep trying."""
        self._store = Store(database, self.instance, self._committed)
        opening = Context().run(
            self._hass.async_create_background_task,
            self._try_to_open(),
            f"{DOMAIN} opening",
        )
        await asyncio.wait([opening], timeout=_FIRST_WAIT)

    @callback
    def _committed(self, changes: Changes) -> None:
        # A server has a clock of its own, and its heartbeats never rest.
        if not self.shared:
            self.clock.note_work()
        self._on_commit(changes)

    async def close(self) -> None:
        """Finish the queued jobs, and close the database."""
        store, self._store = self._store, None
        self._retry_timer.clear()
        self._set(StoreProblem.CLOSED)
        if store is not None:
            await store.close()

    async def _try_to_open(self, _: datetime | None = None) -> None:
        async with self._opening:
            if (store := self._store) is None:
                return
            recovering = self.problem is not StoreProblem.CLOSED
            try:
                await install_driver(self._hass, store.database)
                await expect_identity(self._hass, store.database)
                await store.write(prove_writable if recovering else lambda _: None)
                await self._on_open(store)
            except StoreError as err:
                if store is self._store:
                    self._report(err)
                return
            if store is self._store:
                if recovering:
                    LOGGER.info("The database is usable again")
                self._set(None)

    @callback
    def went_down(self, error: StoreError) -> None:
        """Mark the database as unavailable after a failed call."""
        if self.problem is None and error.problem is not StoreProblem.CLOSED:
            self._report(error)

    def _report(self, error: StoreError) -> None:
        self.error = error
        if error.problem is not self.problem:
            LOGGER.error(
                "The database cannot be used (%s: %s), so work with a key waits",
                error.problem,
                error,
            )
            ir.async_create_issue(
                self._hass,
                DOMAIN,
                _ISSUE,
                is_fixable=False,
                severity=ir.IssueSeverity.ERROR,
                translation_key=f"store_{error.problem}",
                translation_placeholders={"error": str(error)},
            )
            self._set(error.problem)
        if not self._retry_timer.is_set:
            delay = _SLOW_RETRY.get(error.problem, _RETRY)
            self._retry_timer.set(delay)

    def _set(self, problem: StoreProblem | None) -> None:
        self.problem = problem
        if problem in (None, StoreProblem.CLOSED):
            self.error = None
            ir.async_delete_issue(self._hass, DOMAIN, _ISSUE)
        self.announce()
