"""Heartbeats, and the work of processes that have ended or gone silent."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from functools import partial

from homeassistant.core import CALLBACK_TYPE, CoreState, HomeAssistant
from homeassistant.helpers.event import async_track_time_interval

from ...const import DOMAIN
from ...core.decisions import decide
from ...core.model.events import Adopt, MoveAbandoned, Orphaned
from ...core.model.messages import Event
from ...core.model.records import Operation
from ...core.rules.moving import move_of
from ...runs.gate.redelivery import exists
from ...store import Store, StoreError, Transaction
from ...store.agenda import (
    beat,
    inherit_waiting,
    last_seen,
    other_owners,
    sign_off,
    work_of,
)
from ..admin.monitor import Monitor
from ..storage.access import Access
from ..storage.marker import Gap, Marker
from .scheduler import Scheduler

HEARTBEAT = 2
LEASE = 15
# How long parked work is left to the instance that is moving it.
MOVE_PATIENCE = 3600

type _Rule = Callable[[Transaction], None]


class Peers:
    """Sends this instance's heartbeat, and takes over the work of silent ones.

    On SQLite there are no peers: any other owner is an earlier start of this instance.
    """

    def __init__(
        self,
        hass: HomeAssistant,
        access: Access,
        scheduler: Scheduler,
        monitor: Monitor,
        marker: Marker,
    ) -> None:
        """Take the parts of the engine that react to the work of other instances."""
        self._hass = hass
        self._access = access
        self._scheduler = scheduler
        self._monitor = monitor
        self._marker = marker
        self._began = hass.loop.time()
        # By the database's clock: our latest heartbeat, and the start of their run.
        self._beat_at = self._present_since = 0.0
        self._parked_since: dict[str, float] = {}
        self._beating = self._judging = False

    @asynccontextmanager
    async def joined(self, store: Store) -> AsyncIterator[None]:
        """Be known as alive while a store is being opened, however long that takes."""
        if not store.database.shared:
            yield
            return

        async def tick(_: datetime) -> None:
            with suppress(StoreError):
                await self._heartbeat(store)

        await self._heartbeat(store)
        stop = async_track_time_interval(self._hass, tick, timedelta(seconds=HEARTBEAT))
        try:
            yield
        finally:
            stop()

    async def recover_own(self, store: Store) -> None:
        """Recover the work that an earlier start left in an unshared database."""
        if not store.database.shared:
            for owner in await store.scan(other_owners):
                more = await store.write(partial(inherit_waiting, owner=owner))
                recover = partial(self._recover, owner)
                await self._decide_for_work_of(store, owner, recover, queued=not more)
                if more:
                    self._hass.async_create_background_task(
                        self._recover_remaining_work(store, owner),
                        f"{DOMAIN} inheriting",
                    )
            self._marker.close(Gap.EARLIER_RUNS)

    def _adoption(self, owner: str, operation: Operation) -> Adopt:
        gap = Gap.EARLIER_RUNS in self._marker.gaps
        off_for = self._access.clock.off_for
        return Adopt(operation.id, owner, ended=True, gap=gap, off_for=off_for)

    def _recover(self, owner: str, operation: Operation) -> _Rule:
        return partial(decide, event=self._adoption(owner, operation))

    async def _recover_remaining_work(self, store: Store, owner: str) -> None:
        """Recover a long queue in parts, so that new claims do not have to wait."""
        try:
            while await store.write(partial(inherit_waiting, owner=owner)):
                pass
            await self._decide_for_work_of(store, owner, partial(self._recover, owner))
        except StoreError as err:
            # The recovery continues when the store next opens.
            self._access.went_down(err)

    def start(self) -> CALLBACK_TYPE:
        """Start the heartbeat if needed, and return a function that stops it."""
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

    async def _heartbeat(self, store: Store) -> None:
        now = await store.write(beat)
        if not 0 <= now - self._beat_at <= LEASE / 2:
            self._present_since = now
        self._beat_at = now

    async def _tick(self, _: datetime) -> None:
        if self._beating:
            return
        try:
            store = self._access.store
            self._beating = True
            try:
                await self._heartbeat(store)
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

    def _silence(self, seen_at: float | None) -> float:
        """Return for how long we have been heard and another has not."""
        # After an outage everybody's heartbeat is old, so each gets a whole lease.
        return self._beat_at - max(seen_at or 0, self._present_since)

    async def _judge(self, store: Store) -> None:
        owners = await store.scan(other_owners)
        if not any(map(self._access.instance.started_here, owners)):
            self._marker.close(Gap.EARLIER_RUNS)
        self._parked_since = {
            owner: self._parked_since.get(owner, self._beat_at)
            for owner in filter(move_of, owners)
        }
        for owner, seen_at in owners.items():
            if owner in self._parked_since:
                if self._silence(self._parked_since[owner]) > MOVE_PATIENCE:
                    await self._decide_for_work_of(
                        store, owner, partial(_abandon, owner)
                    )
            elif seen_at is None or self._silence(seen_at) > LEASE:
                await self._decide_for_work_of(
                    store, owner, partial(self._rule, owner, seen_at)
                )

    def _rule(
        self, owner: str, seen_at: float | None, operation: Operation
    ) -> _Rule | None:
        origin = operation.open_parts()[0].delivery.origin
        # Home Assistant locks its folder, so an earlier start in ours has ended. One
        # that was heard after we began is a clone of the whole disk, and may wake.
        began_at = self._beat_at - (self._hass.loop.time() - self._began)
        ended = self._access.instance.started_here(owner) and (
            seen_at is None or seen_at < began_at + HEARTBEAT
        )
        event: Event[None]
        if ended:
            event = self._adoption(owner, operation)
        elif exists(self._hass, origin):
            event = Adopt(operation.id, owner, ended=False)
        elif self._silence(seen_at) > LEASE + 2 * HEARTBEAT:
            # An instance that has the automation had the first chance.
            event = Orphaned(operation.id, owner)
        else:
            return None

        def if_still_silent(tx: Transaction) -> None:
            if last_seen(tx, owner) == seen_at:
                decide(tx, event)

        return if_still_silent

    async def _decide_for_work_of(
        self,
        store: Store,
        owner: str,
        rule_for: Callable[[Operation], _Rule | None],
        *,
        queued: bool = True,
    ) -> None:
        after = ""
        while operations := await store.scan(
            partial(work_of, owner=owner, after=after, queued=queued)
        ):
            rules = ((rule_for(operation), operation.id) for operation in operations)
            await asyncio.gather(
                *(store.write(rule, id_) for rule, id_ in rules if rule)
            )
            after = operations[-1].id


def _abandon(owner: str, operation: Operation) -> _Rule:
    return partial(decide, event=MoveAbandoned(operation.id, owner))
