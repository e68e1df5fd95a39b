"""The senders of a chaos run, which post each event until it is accepted.

An event with no key is posted only once, since a second delivery would be a new event.
"""

import asyncio
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
import time

import aiohttp

from ..loop import LoopThread
from .kinds import Event, Without

# An event, and the addresses of the instances that it is posted to at once.
type Sending = tuple[Event, Sequence[str]]


class Senders:
    """They post to the webhooks, and note which events have had a 2xx."""

    def __init__(self, without: Without) -> None:
        """Begin with no events."""
        self._thread = LoopThread("senders")
        self._without = without
        self._turn = asyncio.Lock()
        self.events: dict[Event, None] = {}
        # When each event was first posted.
        self.sent_at: dict[Event, float] = {}
        # Which instance last accepted each event, and when.
        self.accepted: dict[Event, tuple[str, float]] = {}
        self._spent: set[Event] = set()
        self.deliveries = 0
        # Counts of sendings.
        self.begun = self.ended = 0

    @property
    def unaccepted(self) -> list[Event]:
        """The events that have had no 2xx and may be posted again, oldest first."""
        over = {*self.accepted, *self._spent}
        return [event for event in self.events if event not in over]

    def accepted_since(self, moment: float, url: str) -> set[Event]:
        """Return the events that an instance has accepted after a moment."""
        answers = self.accepted.copy().items()
        return {event for event, (by, at) in answers if by == url and at > moment}

    def send(self, sendings: Iterable[Sending]) -> Future[None]:
        """Begin to post each of the events once."""
        batch = list(sendings)
        self.events |= {event: None for event, _ in batch}
        self.begun += len(batch)
        return self._thread.submit(self._send_all(batch))

    def close(self) -> None:
        """Stop sending."""
        self._thread.close()

    async def _send_all(self, batch: list[Sending]) -> None:
        connector = aiohttp.TCPConnector(limit=12)
        async with aiohttp.ClientSession(connector=connector) as session:
            await asyncio.gather(*(self._send(session, *it) for it in batch))

    async def _send(
        self, session: aiohttp.ClientSession, event: Event, urls: Sequence[str]
    ) -> None:
        if event.kind.in_order:
            async with self._turn:
                if self._has_its_turn(event):
                    await self._post(session, event, urls)
        elif not event.kind.keyless:
            await self._post(session, event, urls)
        elif event not in self._spent:
            self._spent.add(event)
            await self._post(session, event, urls[:1])
        self.ended += 1

    def _has_its_turn(self, event: Event) -> bool:
        """Whether all before it are accepted, so that the order of arrival is known."""
        waiting = (it for it in list(self.events) if it not in self.accepted)
        first = next((it for it in waiting if it.kind is event.kind), None)
        return event in self.accepted or event == first

    async def _post(
        self, session: aiohttp.ClientSession, event: Event, urls: Sequence[str]
    ) -> None:
        self.sent_at.setdefault(event, time.time())
        is_plain = event.kind.has_plain_webhook(self._without)

        async def post(url: str) -> None:
            self.deliveries += 1
            api = "api" if is_plain else "api/run_once"
            webhook = f"{url}/{api}/webhook/{event.kind.name}"
            with suppress(aiohttp.ClientError):
                async with session.post(webhook, json={"id": event.id}) as answer:
                    if 200 <= answer.status < 300:
                        self.accepted[event] = url, time.time()

        await asyncio.gather(*map(post, urls))
