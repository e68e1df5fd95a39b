"""Deliveries and outcomes that wait on the local disk until the store takes them."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import batched
from typing import Any, TypedDict

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.storage import Store as File

from ...const import DOMAIN, LOGGER
from ...core.decisions import decide
from ...core.model.messages import (
    Answer,
    CommandChange,
    Event,
    Message,
    Progress,
    Request,
    after_waiting,
    is_first,
    is_only_history,
)
from ...store import Store, StoreError, codec
from ...store.clock import local_time
from ...store.version_1 import message_from_version_1
from ..background import Timer, start_task
from ..live.refusals import Refusals
from .access import Access
from .append_log import AppendLog

MAX_DELIVERIES = 10_000
MAX_SIZE = 32 * 1024 * 1024
_CHUNK = 250

_PAUSE_AFTER_FAILURE = 10
_NAME = "backlog"
_MESSAGE = "message"
_CLAIM = "claim "
_ATTEMPT = "attempt "
_UNREADABLE = "backlog_unreadable"


class BacklogFullError(Exception):
    """No more deliveries can wait."""


class _Entry(TypedDict):
    # Any other kind is from the first storage format.
    kind: str
    # By this machine's clock, since the database's cannot be asked.
    at: float
    body: str


def _name_of(message: Message) -> str:
    """Return the name under which a later message replaces an earlier message."""
    if isinstance(message, Request):
        return f"{_CLAIM}{message.token}"
    if isinstance(message, CommandChange):
        return f"command {message.operation_id} {message.command_id}"
    return f"{_ATTEMPT}{message.fence}"


@dataclass(slots=True)
class _Share:
    """The entries of a single kind. Each kind has its own limit."""

    sizes: dict[str, int] = field(default_factory=dict)
    size: int = 0

    def has_room(self, size: int) -> bool:
        """Whether another entry fits."""
        return len(self.sizes) < MAX_DELIVERIES and self.size + size <= MAX_SIZE

    def put(self, name: str, size: int) -> None:
        """Count an entry, in place of any earlier entry with the same name."""
        self.size += size - self.sizes.get(name, 0)
        self.sizes[name] = size

    def remove(self, name: str) -> None:
        """Remove an entry from the count, if present."""
        self.size -= self.sizes.pop(name, 0)


class Backlog:
    """Keeps messages in a file while the store is down, to be applied later.

    Applying an entry twice is harmless, so a crash while draining loses nothing.
    """

    def __init__(self, hass: HomeAssistant, access: Access, refusals: Refusals) -> None:
        """Name the file."""
        self.hass = hass
        self._access = access
        self._refusals = refusals
        # If the disk is full too, memory has to do.
        self._log = AppendLog(hass, _NAME, version=2, pause=_PAUSE_AFTER_FAILURE)
        self._deliveries = _Share()
        # The runs with no key of which the store has heard nothing. Only their
        # entries can be dropped: any other may be what keeps a step from repeating.
        self._keyless = _Share()
        self._overflowed = False
        self._retry_timer = Timer(hass, self._retry)
        self._draining = asyncio.Lock()
        self._listeners: list[Callable[[], None]] = []
        access.listen(self._on_access)

    def __len__(self) -> int:
        """Return how many deliveries and outcomes wait."""
        return len(self._log.values)

    def listen(self, listener: Callable[[], None]) -> None:
        """Call back each time that the store has taken the waiting messages."""
        self._listeners.append(listener)

    async def load(self) -> None:
        """Read the messages that an earlier process left."""
        if not await self._log.load():
            # Up to 0.2.0, the file was one list.
            listed = await _file(self.hass, _NAME).async_load()
            for number, entry in enumerate(listed or []):
                name = entry.get("name") if isinstance(entry, dict) else None
                self._log.values[str(name or number)] = entry
        for name, entry in self._log.values.items():
            if name.startswith(_CLAIM):
                self._deliveries.put(name, len(str(entry)))

    def attempted(self) -> list[str]:
        """Return the ids of the operations of which an attempt has an entry."""
        fences = (name for name in self._log.values if name.startswith(_ATTEMPT))
        return [fence.removeprefix(_ATTEMPT).partition(".")[0] for fence in fences]

    def keep(self, message: Message, *, offered: bool = True) -> asyncio.Task[bool]:
        """Add to the backlog. The task says whether the message is on disk.

        Unless it was `offered` to the store, the store surely does not have it.
        """
        name, body = _name_of(message), codec.dumps_message(message)
        entry: _Entry | None = _Entry(kind=_MESSAGE, at=local_time(), body=body)
        is_unknown = not offered and (name in self._keyless.sizes or is_first(message))
        self._keyless.remove(name)
        if isinstance(message, Request):
            self._take_delivery(name, len(body))
        elif is_only_history(message) and (is_unknown or is_first(message)):
            entry = None
        elif is_unknown and self._keyless.has_room(len(body)):
            self._keyless.put(name, len(body))
        elif is_unknown:
            self._note_overflow()
            entry = None
            if isinstance(message, Progress):
                self._keyless.put(name, 0)
        self._log.set(name, entry, sync=True)
        return start_task(self.hass, self._write(), "backlog")

    def _take_delivery(self, name: str, size: int) -> None:
        if not self._deliveries.has_room(size):
            self._note_overflow()
            raise BacklogFullError
        self._deliveries.put(name, size)

    def _note_overflow(self) -> None:
        # Once, since an automation may forward each line, and be refused again.
        if not self._overflowed:
            self._overflowed = True
            LOGGER.error("Too many deliveries wait, so no more of them are kept")

    async def _write(self) -> bool:
        written = await self._log.written()
        if not written and not self._retry_timer.is_set:
            self._retry_timer.set(_PAUSE_AFTER_FAILURE)
        self._on_access()
        return written

    async def _retry(self, _: datetime) -> None:
        self._log.try_again()
        await self._write()

    @callback
    def _on_access(self) -> None:
        """Pass on the messages that came while the store was being opened."""
        if self and self._access.problem is None:
            start_task(self.hass, self._try(), "backlog")

    async def _try(self) -> None:
        try:
            await self.drain(self._access.store)
        except StoreError as err:
            self._access.went_down(err)

    async def drain(self, store: Store) -> None:
        """Give the waiting messages to the store, oldest first."""
        async with self._draining:
            # Waiting for later entries too would keep the store closed under steady
            # traffic.
            if not (waiting := list(self._log.values.items())):
                return
            self._keyless = _Share()
            for chunk in batched(waiting, _CHUNK, strict=False):
                taken = await asyncio.gather(*(self._apply(store, e) for _, e in chunk))
                await self._set_aside(
                    [e for (_, e), ok in zip(chunk, taken, strict=True) if not ok]
                )
                for name, entry in chunk:
                    if self._log.values.get(name) is entry:
                        self._log.set(name, None, sync=True)
                        self._deliveries.remove(name)
            self._overflowed = False
            # The store has taken writes, so the disk has room again.
            self._log.try_again()
            await self._log.written()
            for listener in self._listeners:
                listener()

    async def _apply(self, store: Store, entry: _Entry) -> bool:
        """Give the store an entry. Return False if no store could accept the entry."""
        try:
            message = _read(entry)
            event: Event[Any] = message
            answer = await store.write(partial(decide, event=event), event.subject)
        except StoreError:
            raise
        except Exception as err:  # noqa: BLE001
            # Its text could quote a payload.
            LOGGER.error("An entry of the backlog raised %s", type(err).__name__)
            return False
        if isinstance(message, Request) and isinstance(answer, Answer):
            self._refusals.note(message, answer)
        return True

    async def _set_aside(self, entries: list[_Entry]) -> None:
        """Keep entries that cannot be read, so that they hold up no others."""
        if not entries:
            return
        file = _file(self.hass, _UNREADABLE)
        await file.async_save(kept := [*(await file.async_load() or []), *entries])
        ir.async_create_issue(
            self.hass,
            DOMAIN,
            _UNREADABLE,
            is_fixable=False,
            is_persistent=True,
            severity=ir.IssueSeverity.ERROR,
            translation_key=_UNREADABLE,
            translation_placeholders={"count": str(len(kept))},
        )


def _file(hass: HomeAssistant, name: str) -> File[list[_Entry]]:
    return File(
        hass,
        1,
        f"{DOMAIN}.{name}",
        private=True,
        atomic_writes=True,
        serialize_in_event_loop=False,
    )


def _read(entry: _Entry) -> Message:
    if entry["kind"] == _MESSAGE:
        message = codec.to_message(entry["body"])
    else:
        message = message_from_version_1(entry["kind"], entry["body"])
    return after_waiting(message, max(local_time() - entry["at"], 1e-3))
