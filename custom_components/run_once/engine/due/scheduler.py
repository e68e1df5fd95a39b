"""Finds the waiting work that is due, and has it resumed."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback

from ...core.model.events import NoRoom, Overdue
from ...core.model.messages import Event, Fence
from ...core.model.phases import Waiting
from ...core.model.records import FOREVER, Operation
from ...core.rules.deadlines import deadline
from ...core.rules.resuming import is_overdue
from ...store import StoreError
from ...store.agenda import CHUNK, read_agenda
from ..background import Timer, start_task
from ..storage.access import Access
from .resumes import Resumes

# Timers ignore a step of the wall clock, so check the clock this often.
_MAX_SLEEP = 60


class Scheduler:
    """Resumes each waiting operation at the operation's due time.

    The store is the only queue, so the scheduler starts the same way after a crash.
    """

    def __init__(self, hass: HomeAssistant, access: Access, resumes: Resumes) -> None:
        """Begin stopped."""
        self._hass = hass
        self._access = access
        self._resumes = resumes
        # The operations that are being resumed, and which the store still has waiting.
        self._starting: set[Fence] = set()
        # Retries that are due, but wait for the clock to be set, and when each arrived.
        self._held: dict[Fence, float] = {}
        # For each queue, the runs that count against its width.
        self.load: Counter[str] = Counter()
        self._started = self._looking = self._again = False
        self._holds = 0
        self._wakes_at: float | None = None
        self._timer = Timer(hass, self.plan_anew)

    @callback
    def start(self, _: HomeAssistant) -> None:
        """Take up the waiting work."""
        self._started = True
        self.kick()

    def stop(self) -> None:
        """Start nothing more."""
        self._started = False
        self._clear_timer()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Start nothing for a while, so that a queue that is being emptied stands."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.kick()

    @property
    def _may_look(self) -> bool:
        return self._started and not (self._holds or self._hass.is_stopping)

    def occupy(self, queue: str | None) -> CALLBACK_TYPE:
        """Count a run against a queue's limit, and return a function to undo that."""
        places = [queue] if queue else []
        self.load.update(places)

        def release() -> None:
            if places:
                self.load -= Counter(places)
                places.clear()
                self.kick()

        return release

    @callback
    def kick(self, _: datetime | None = None) -> None:
        """Start a search for work that is due."""
        self._again = True
        if self._may_look and not self._looking:
            self._looking = True
            start_task(self._hass, self._process_due_work(), "scheduler")

    def wake_by(self, at: float) -> None:
        """Search for due work again no later than the given time."""
        if self._started and (self._wakes_at is None or at < self._wakes_at):
            self._wakes_at = at
            delay = min(max(at - self._access.now(), 0), _MAX_SLEEP)
            self._timer.set(delay)

    @callback
    def plan_anew(self, _: datetime | None = None) -> None:
        """Search with no timer, since that has fired or a clock step made it wrong."""
        self._clear_timer()
        self.kick()

    def _clear_timer(self) -> None:
        self._timer.clear()
        self._wakes_at = None

    async def _process_due_work(self) -> None:
        try:
            # When the store is back, `kick` is called again.
            with suppress(StoreError):
                while self._again and self._may_look:
                    self._again = False
                    await self._process_agenda()
        finally:
            self._looking = False

    async def _process_agenda(self) -> None:
        started = frozenset(self._starting)
        self._held = {
            fence: at for fence, at in self._held.items() if self._access.holds(at)
        }
        agenda = await self._access.read(
            partial(
                read_agenda, started=started.union(self._held), busy=dict(self.load)
            )
        )
        now = self._access.now()
        events: dict[str, Event[None]] = {id_: Overdue(id_) for id_ in agenda.overdue}
        due = [
            operation
            for operation in agenda.due
            if not self._hold_until_clock_set(operation)
        ]
        for operation in due:
            fence = Fence(operation.id, operation.token)
            if is_overdue(operation, now):
                events[operation.id] = Overdue(operation.id)
            elif self._has_no_room(operation):
                events[operation.id] = NoRoom(fence)
            else:
                start_task(self._hass, self._resume(operation, fence), "resume")
        await asyncio.gather(*map(self._access.decide, events.values()))
        self._again |= bool(events) or len(due) >= CHUNK
        if agenda.next_at is not None:
            self.wake_by(agenda.next_at)

    def _hold_until_clock_set(self, operation: Operation) -> bool:
        """Hold an operation whose deadline cannot be checked until the clock is set."""
        arrived_at = operation.open_parts()[0].arrived_at
        if not self._access.holds(arrived_at) or deadline(operation) == FOREVER:
            return False
        if isinstance(operation.phase, Waiting):
            # New work may pass a held retry. In a queue, new work waits its turn.
            self._held[Fence(operation.id, operation.token)] = arrived_at
            self._again = True
        return True

    def _has_no_room(self, operation: Operation) -> bool:
        work, _ = operation.open_parts()
        if not isinstance(operation.phase, Waiting) or work.seat is None:
            return False
        # In a queue, clean-up would wait for a breaker that is open or paused.
        limit = None if work.finishing else work.policy.max_parallel
        return limit is not None and self.load[work.seat.queue] >= limit

    async def _resume(self, operation: Operation, fence: Fence) -> None:
        seat = operation.open_parts()[0].seat
        release = self.occupy(seat.queue if seat else None)
        self._starting.add(fence)
        on_taken = partial(self._starting.discard, fence)
        # After an error the fence stays, or the same error would follow without end.
        await self._resumes.resume(operation, on_taken, release)
        if fence in self._starting:
            self._starting.remove(fence)
            self.kick()
