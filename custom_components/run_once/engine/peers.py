"""Heartbeats, and the work of processes that have ended or gone silent."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from homeassistant.core import CALLBACK_TYPE, CoreState, HomeAssistant
from homeassistant.helpers.event import async_track_time_interval

from ..core.models import Operation
from ..core.recovery import adopt, strand
from ..runs.redelivery import exists
from ..store import Store, StoreError, Transaction
from ..store.agenda import beat, other_owners, sign_off, work_of
from .access import Access
from .monitor import Monitor
from .scheduler import Scheduler

HEARTBEAT = 2
LEASE = 15

type _Rule = Callable[[Transaction], None]


class Peers:
    """On SQLite there are none, and any other owner is an earlier start of this one."""

    def __init__(
        self,
        hass: HomeAssistant,
        access: Access,
        scheduler: Scheduler,
        monitor: Monitor,
    ) -> None:
        """Take the parts that follow what other instances do."""
        self._hass = hass
        self._access = access
        self._scheduler = scheduler
        self._monitor = monitor
        # By the database's clock: our latest heartbeat, and the start of their run.
        self._beat_at = self._present_since = 0.0
        self._beating = self._judging = False

    async def join(self, store: Store) -> None:
        """Be known as alive before claiming anything."""
        if store.database.shared:
            await self._beat(store)

    async def recover_own(self, store: Store) -> None:
        """Take up what an earlier start left in a database that nobody shares."""
        if not store.database.shared:
            for owner in await store.scan(other_owners):
                await self._see_to(
                    store, owner, partial(self._adopt, owner, ended=True)
                )

    def start(self) -> CALLBACK_TYPE:
        """Keep the heartbeat if it is needed, and return the way to stop."""
        if not self._access.shared:
            return lambda: None
        return async_track_time_interval(
            self._hass, self._tick, timedelta(seconds=HEARTBEAT)
        )

    async def sign_off(self, *, idle: bool) -> None:
        """Let others take up our waiting work at once."""
        if idle and self._access.shared:
            with suppress(StoreError):
                await self._access.write(sign_off)

    async def _beat(self, store: Store) -> None:
        await store.write(beat)
        now = store.now()
        if now - self._beat_at > LEASE / 2:
            self._present_since = now
        self._beat_at = now

    async def _tick(self, _: datetime) -> None:
        if self._beating:
            return
        try:
            store = self._access.store
            self._beating = True
            try:
                await self._beat(store)
            finally:
                self._beating = False
            # Others may have closed a breaker, made a letter or left a lease.
            self._monitor.refresh_soon()
            self._scheduler.kick()
            if not self._judging and self._hass.state is CoreState.running:
                self._judging = True
                try:
                    await self._judge(store)
                finally:
                    self._judging = False
        except StoreError as err:
            self._access.went_down(err)

    async def _judge(self, store: Store) -> None:
        for owner, seen_at in (await store.scan(other_owners)).items():
            # After an outage everybody's heartbeat is old, so each gets a whole lease.
            silence = store.now() - max(seen_at or 0, self._present_since)
            if seen_at is None or silence > LEASE:
                rule = partial(self._adopt_or_strand, owner, silence)
                await self._see_to(store, owner, rule)

    def _adopt(self, owner: str, operation: Operation, *, ended: bool) -> _Rule:
        return partial(adopt, operation_id=operation.id, owner=owner, ended=ended)

    def _adopt_or_strand(
        self,
        owner: str,
        silence: float,
        operation: Operation,
    ) -> _Rule | None:
        origin = operation.open_parts()[0].delivery.origin
        # Home Assistant locks its folder, so an earlier start in ours has ended.
        ended = self._access.instance.started_here(owner)
        if ended or exists(self._hass, origin):
            return self._adopt(owner, operation, ended=ended)
        # An instance that has the automation gets the first chance.
        if silence > LEASE + 2 * HEARTBEAT:
            return partial(strand, operation_id=operation.id, owner=owner)
        return None

    async def _see_to(
        self, store: Store, owner: str, rule_for: Callable[[Operation], _Rule | None]
    ) -> None:
        after = ""
        while operations := await store.scan(
            partial(work_of, owner=owner, after=after)
        ):
            rules = ((rule_for(operation), operation.id) for operation in operations)
            await asyncio.gather(
                *(store.write(rule, id_) for rule, id_ in rules if rule)
            )
            after = operations[-1].id
