"""Redelivers waiting work: retries, resumes, held work and replays alike."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant, callback

from ..core.messages import Fence
from ..core.models import TIMED, Operation
from ..core.recovery import bounce, expire, is_overdue
from ..runs import snapshot
from ..runs.redelivery import Blocked, redeliver
from ..runs.run import Run
from ..store import StoreError
from ..store.agenda import CHUNK, read_agenda
from .access import Access
from .background import call_later, start_task

# Timers ignore a step of the wall clock, so look at it again this often.
_MAX_SLEEP = 60


@dataclass(eq=False, slots=True)
class Ticket:
    """Ties a redelivered run to the operation that it was started for."""

    operation: Operation
    fence: Fence
    # A claim has asked for the operation, and the store has answered it.
    asked: bool = False
    answered: bool = False


class Scheduler:
    """The store is its only queue, so it starts the same way after a crash."""

    def __init__(self, hass: HomeAssistant, access: Access) -> None:
        """Begin stopped."""
        self._hass = hass
        self._access = access
        # By the id of the context that each run was started with.
        self._tickets: dict[str, Ticket] = {}
        # For each breaker, the runs that count against the width of its queue.
        self.load: Counter[str] = Counter()
        self._started = self._looking = self._again = False
        self._wakes_at: float | None = None
        self._cancel_timer: CALLBACK_TYPE | None = None

    @callback
    def start(self, _: HomeAssistant) -> None:
        """Take up the waiting work."""
        self._started = True
        self.kick()

    def stop(self) -> None:
        """Start nothing more."""
        self._started = False
        self._clear_timer()

    def ticket_of(self, run: Run) -> Ticket | None:
        """Return the ticket of a run, if it is a redelivery."""
        context_id = run.context.parent_id if run.is_automation else run.context.id
        if (ticket := self._tickets.get(context_id or "")) is None:
            return None
        # What a redelivered run starts has a related context.
        origin = ticket.operation.open_parts()[0].delivery.origin
        assert origin is not None
        same = (
            origin.item_id == run.entity.unique_id
            if origin.item_id
            else origin.entity_id == run.entity.entity_id
        )
        return (
            ticket if same and run.entity.entity_id.startswith(origin.domain) else None
        )

    def unload(self, breaker: str) -> None:
        """Give up a place in a breaker's queue."""
        self.load[breaker] -= 1
        if not self.load[breaker]:
            del self.load[breaker]
        self.kick()

    @callback
    def kick(self, _: datetime | None = None) -> None:
        """Look for work that is due."""
        self._again = True
        if self._started and not self._looking and not self._hass.is_stopping:
            self._looking = True
            start_task(self._hass, self._look(), "scheduler")

    def wake_by(self, at: float) -> None:
        """Make sure to look again at a time."""
        if self._started and (self._wakes_at is None or at < self._wakes_at):
            self._clear_timer()
            self._wakes_at = at
            delay = min(max(at - self._access.now(), 0), _MAX_SLEEP)
            self._cancel_timer = call_later(self._hass, delay, self._wake)

    @callback
    def _wake(self, _: datetime) -> None:
        self._clear_timer()
        self.kick()

    def _clear_timer(self) -> None:
        if self._cancel_timer is not None:
            self._cancel_timer()
        self._cancel_timer = self._wakes_at = None

    async def _look(self) -> None:
        try:
            # The return of the store is another kick.
            with suppress(StoreError):
                while self._again and self._started and not self._hass.is_stopping:
                    self._again = False
                    await self._take_up_agenda()
        finally:
            self._looking = False

    async def _take_up_agenda(self) -> None:
        started = frozenset(t.fence for t in self._tickets.values() if not t.answered)
        agenda = await self._access.read(
            partial(read_agenda, started=started, busy=dict(self.load))
        )
        now = self._access.now()
        for operation in agenda.due:
            if is_overdue(operation, now):
                agenda.overdue.append(operation.id)
            else:
                self._dispatch(operation)
        await asyncio.gather(
            *(
                self._access.write(partial(expire, operation_id=id_), id_)
                for id_ in agenda.overdue
            )
        )
        self._again |= bool(agenda.overdue) or len(agenda.due) >= CHUNK
        if agenda.next_at is not None:
            self.wake_by(agenda.next_at)

    def _dispatch(self, operation: Operation) -> None:
        origin = operation.open_parts()[0].delivery.origin
        # A script goes on with the rights of whoever started it, and no more.
        context = Context(user_id=origin.user_id if origin else None)
        ticket = Ticket(operation, Fence(operation.id, operation.token))
        self._tickets[context.id] = ticket
        if operation.lane:
            self.load[operation.lane] += 1
        start_task(self._hass, self._redeliver(ticket, context), "redelivery")

    async def _redeliver(self, ticket: Ticket, context: Context) -> None:
        operation = ticket.operation
        work, progress = operation.open_parts()
        origin, saved = work.delivery.origin, work.delivery.saved
        assert origin is not None
        assert saved is not None
        resuming = work.finishing or bool(progress.sleeps)
        blocked = await redeliver(
            self._hass,
            origin,
            snapshot.restore(saved),
            context,
            patience=work.deadline - self._access.now(),
            skip_conditions=resuming or work.forced or work.last_look is not None,
            even_if_off=work.finishing,
        )
        if not ticket.answered and not self._hass.is_stopping:
            # A condition such as "the door is open" may fail because it did work.
            job = partial(
                bounce,
                ticket=ticket.fence,
                why=blocked.value,
                can_look=blocked is Blocked.CONDITIONS,
            )
            with suppress(StoreError):
                await self._access.write(job, operation.id)
        del self._tickets[context.id]
        if operation.lane not in (None, TIMED):
            self.unload(operation.lane)
        elif not ticket.answered:
            self.kick()
