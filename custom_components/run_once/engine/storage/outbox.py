"""The way from a run to the store: directly, or by the backlog while that is down."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from homeassistant.core import HomeAssistant, callback

from ...core.model.commands import Command, End, Stage
from ...core.model.messages import CommandChange, Report
from ...store import StoreError
from ..background import start_task
from .access import Access
from .backlog import Backlog
from .marker import Gap, Marker

# How long a run waits for a store that it can do without. With the time for the
# marker, that is within two seconds.
PATIENCE = 1.8
_MARKER_TIME = 0.1
# The time is counted in parts, so that a busy event loop uses up only one of them.
_PARTS = 4

# Hears of a message that has gone to the backlog.
type OnKept = Callable[[Report], None] | None


class Receipt(Enum):
    """The result of sending a message to the store."""

    STORED = auto()
    # The store has refused the message, since the attempt is over.
    STALE = auto()
    # The message waits in the backlog: on disk, or only in memory.
    KEPT = auto()
    UNWRITTEN = auto()


class Outbox:
    """Sends each operation's messages in order, and limits how long runs wait."""

    def __init__(
        self, hass: HomeAssistant, access: Access, backlog: Backlog, marker: Marker
    ) -> None:
        """Take the store, the backlog, and the marker for messages that both miss."""
        self._hass = hass
        self._access = access
        self._backlog = backlog
        self._marker = marker
        # For each operation, the end of the latest message that is on its way.
        self._last_sent: dict[str, asyncio.Event] = {}
        # The writes that a run has stopped waiting for.
        self._overdue: set[asyncio.Task[Any]] = set()
        backlog.listen(self._close_gap)

    async def send(self, message: Report, on_kept: OnKept = None) -> Receipt:
        """Give the store a message, or else keep the message in the backlog."""
        id_ = message.operation_id
        earlier = self._last_sent.get(id_)
        self._last_sent[id_] = sent = asyncio.Event()
        # A write that fails may have been committed all the same.
        offered = self._access.problem is None
        try:
            with suppress(StoreError):
                taken = await self._access.decide(message)
                return Receipt.STORED if taken else Receipt.STALE
            # An earlier write may take longer to fail, and must be kept first.
            if earlier is not None:
                await earlier.wait()
            keeping = self._backlog.keep(message, offered=offered)
            if on_kept is not None:
                on_kept(message)
        except asyncio.CancelledError:
            # The run was stopped meanwhile, and the write may have been skipped.
            self._backlog.keep(message)
            raise
        finally:
            sent.set()
            if self._last_sent.get(id_) is sent:
                del self._last_sent[id_]
            self._close_gap()
        return Receipt.KEPT if await asyncio.shield(keeping) else Receipt.UNWRITTEN

    async def send_news(
        self, operation_id: str, command_id: str, news: Command | End, resend: bool
    ) -> Receipt:
        """Send a change of a command whose run has ended."""
        command, end = (news, None) if isinstance(news, Command) else (None, news)
        change = CommandChange(
            operation_id=operation_id,
            command_id=command_id,
            command=command,
            end=end,
            is_resend=resend,
        )
        receipt = await self.send(change)
        acts_once = command is not None and command.stage is Stage.SENDING
        if acts_once and receipt is Receipt.UNWRITTEN:
            await self.note_unrecorded()
        return receipt

    async def briefly[T](self, write: Coroutine[Any, Any, T]) -> T | None:
        """Return the result of a write; none if the store is down or too slow.

        A slow write goes on. Until it ends nobody waits again, so that a run waits
        for a hanging disk once and not before each of its steps.
        """
        task = start_task(self._hass, _unless_down(write), "write")
        try:
            for _ in range(_PARTS):
                if not (task.done() or self._overdue):
                    await asyncio.wait([task], timeout=PATIENCE / _PARTS)
        finally:
            if not task.done():
                self._overdue.add(task)
                task.add_done_callback(self._overdue.discard)
        return task.result() if task.done() else None

    async def note_unrecorded(self) -> None:
        """Warn the next start that a run is about to act with no record on disk."""
        await asyncio.shield(self._marker.open(Gap.MEMORY))

    async def note_overdue(self) -> None:
        """Give that warning for a run that has no time left to wait for the disk."""
        is_known = Gap.MEMORY in self._marker.gaps
        if not is_known and not (marking := self._marker.open(Gap.MEMORY)).done():
            await asyncio.wait([marking], timeout=_MARKER_TIME)

    @callback
    def _close_gap(self) -> None:
        if not (self._last_sent or self._backlog):
            self._marker.close(Gap.MEMORY)


async def _unless_down[T](write: Coroutine[Any, Any, T]) -> T | None:
    with suppress(StoreError):
        return await write
    return None
