"""Calls off work: for `run_once.cancel`, and when an automation is switched off."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from itertools import batched
import json

from homeassistant.const import EVENT_STATE_CHANGED, STATE_OFF, STATE_ON
from homeassistant.core import Event, EventStateChangedData, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity import Entity

from ...core.decisions import decide
from ...core.model.events import Cancel
from ...core.model.messages import How
from ...core.model.origin import Origin
from ...core.model.records import FOREVER, Operation
from ...core.rules.cancelling import hasten_clean_up, not_put_back
from ...runs.config.entities import AUTOMATION, origin_of, with_entity_id
from ...runs.config.label import had_label
from ...runs.gate import modes
from ...runs.gate.redelivery import Blocked
from ...store import StoreError, Transaction
from ...store.agenda import CHUNK
from ...store.open_work import candidates_of, open_by_id, open_operations
from ..background import start_task
from ..due.scheduler import Scheduler
from ..live.following import Following
from ..live.live_run import LiveAttempt
from ..storage.append_log import AppendLog

type _Find = Callable[[Transaction], list[str]]
type _Test = Callable[[Operation], bool]


@dataclass(slots=True)
class Cancelled:
    """What a cancellation has done, by the ids of the operations."""

    ended: set[str] = field(default_factory=set)
    # How many runs have ended that waited in Home Assistant's own queue.
    not_begun: int = 0
    # Those with `always_finish`, which go on to their end.
    finishing: set[str] = field(default_factory=set)
    not_put_back: set[str] = field(default_factory=set)


def _is_from(operation: Operation, origin: Origin) -> bool:
    own = operation.open_parts()[0].delivery.origin
    return own is not None and own.runner == origin.runner


class Cancelling:
    """Finds the live and the stored work that is to end, and tells the rules."""

    def __init__(self, following: Following, scheduler: Scheduler) -> None:
        """Listen for automations that are switched off, and labels that go."""
        self._attempts = attempts = following.attempts
        self._hass, self._access = attempts.hass, attempts.access
        self._protection = following.protection
        self._scheduler = scheduler
        # The switch-offs that came while the store was down, with the time of each.
        self._pending = AppendLog(self._hass, "switched_off", version=1, pause=0)
        self._access.listen(self._send_pending)
        listen = self._hass.bus.async_listen
        listen(EVENT_STATE_CHANGED, self._on_switch, _is_switched_off)
        listen(
            er.EVENT_ENTITY_REGISTRY_UPDATED,
            self._on_label,
            partial(had_label, self._hass),
        )

    async def load(self) -> None:
        """Read the switch-offs that an earlier process could not store."""
        await self._pending.load()

    async def cancel(
        self,
        entities: Collection[Entity],
        ids: Collection[str],
        spared: Collection[LiveAttempt],
    ) -> Cancelled:
        """Cancel the work of automations and scripts, and the operations with `ids`."""
        result = Cancelled()
        skipped = {attempt.fence.operation_id for attempt in spared}
        with self._scheduler.held():
            for entity in filter(self._protection.protects, entities):
                result.not_begun += modes.drop_queued(entity)
            runs = {
                attempt.run
                for attempt in self._attempts.live()
                if attempt.run.entity in entities
                or attempt.journal.idempotency_key in ids
            } - {attempt.run for attempt in spared}
            for attempt in self._attempts.live():
                if attempt.run in runs:
                    self._cancel_live(attempt, result)

            def is_wanted(operation: Operation, origin: Origin | None = None) -> bool:
                is_named = origin is None or _is_from(operation, origin)
                return is_named and operation.id not in skipped

            for origin in map(origin_of, entities):
                find = partial(candidates_of, origin=origin)
                await self._call_off(find, partial(is_wanted, origin=origin), result)
            if ids:
                await self._call_off(partial(_with_ids, ids=ids), is_wanted, result)
        return result

    def _cancel_live(self, attempt: LiveAttempt, result: Cancelled) -> None:
        """Stop a live run. Its end reaches the store even through an outage."""
        operation_id, journal = attempt.fence.operation_id, attempt.journal
        if attempt.policy.always_finish:
            result.finishing.add(operation_id)
            if hasten_clean_up(journal, attempt.policy, self._access.now()):
                # The resume finds that the sleep is over.
                attempt.run.stop()
            return
        result.ended.add(operation_id)
        result.not_put_back.update(not_put_back(journal))
        attempt.how = How.CANCELLED
        self._attempts.stop_watching(attempt)
        self._attempts.end(attempt)
        self._attempts.confirmations.forget(operation_id)
        attempt.stop_runs()

    async def _call_off(
        self, find: _Find, test: _Test, result: Cancelled, why: Blocked | None = None
    ) -> None:
        """Call off stored work, a little at a time, so that claims pass in between."""

        def apply(tx: Transaction, ids: list[str]) -> Cancelled:
            part = Cancelled()
            for operation in filter(test, open_operations(tx, ids)):
                left = not_put_back(operation.open_parts()[1])
                if decide(tx, Cancel(operation.id, why)):
                    part.ended.add(operation.id)
                    part.not_put_back.update(left)
                else:
                    part.finishing.add(operation.id)
            return part

        # Once the writer has answered, a reader sees the runs that have just stopped.
        await self._access.write(lambda _: None)
        for chunk in batched(await self._access.scan(find), CHUNK, strict=False):
            part = await self._access.write(partial(apply, ids=list(chunk)))
            self._note(part, result, stops=why is None)

    def _note(self, part: Cancelled, result: Cancelled, *, stops: bool) -> None:
        """Let memory follow the store. A resume may have begun during the write."""
        for operation_id in part.ended:
            if (attempt := self._attempts.with_id(operation_id)) is not None:
                self._attempts.stop_watching(attempt)
                if stops:
                    attempt.is_left_alone = True
                    attempt.stop_runs()
            self._attempts.confirmations.forget(operation_id, keeps_lost=not stops)
        result.ended |= part.ended
        result.finishing |= part.finishing
        result.not_put_back |= part.not_put_back

    @callback
    def _on_switch(self, event: Event[EventStateChangedData]) -> None:
        entity = with_entity_id(self._hass, event.data["entity_id"])
        if entity is None or not self._protection.protects(entity):
            return
        own = (it.run for it in self._attempts.live() if it.run.entity is entity)
        if all(run.context.id != event.context.id for run in own):
            self._switch_off(entity, Blocked.OFF)

    @callback
    def _on_label(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        entity = with_entity_id(self._hass, event.data["entity_id"])
        if entity is not None and not self._protection.protects(entity):
            self._switch_off(entity, Blocked.NO_LABEL)

    def _switch_off(self, entity: Entity, why: Blocked) -> None:
        if self._hass.is_stopping:
            return
        for attempt in self._attempts.live():
            if attempt.run.entity is entity and attempt.opening is not None:
                # The store must know of a young run, to note that nothing follows.
                start_task(self._hass, self._attempts.save(attempt), "progress")
        at = self._access.now()
        start_task(self._hass, self._send(origin_of(entity), why, at), "switch-off")

    @callback
    def _send_pending(self) -> None:
        if self._access.problem is not None:
            return
        for name, at in list(self._pending.values.items()):
            domain, item_id, entity_id, why = json.loads(name)
            origin = Origin(domain=domain, item_id=item_id, entity_id=entity_id)
            start_task(self._hass, self._send(origin, Blocked[why], at), "switch-off")

    async def _send(self, origin: Origin, why: Blocked, at: float) -> None:
        def is_ended(operation: Operation) -> bool:
            work, journal = operation.open_parts()
            return (
                _is_from(operation, origin)
                # Each instance has a switch of its own.
                and self._access.instance.started_here(work.owner)
                and (work.arrived_at if work.replay else work.delivery.received_at)
                <= at
                and not (journal.went_off and why is Blocked.OFF)
            )

        find = partial(candidates_of, origin=origin)
        name = json.dumps([origin.domain, origin.item_id, origin.entity_id, why.name])
        with self._scheduler.held():
            try:
                await self._call_off(find, is_ended, Cancelled(), why)
            except StoreError:
                latest = max(at, self._pending.values.get(name, at))
                self._pending.set(name, latest, sync=True)
            else:
                if self._pending.values.get(name, FOREVER) <= at:
                    self._pending.set(name, None)


def _with_ids(tx: Transaction, ids: Collection[str]) -> list[str]:
    return [found.id for id_ in ids if (found := open_by_id(tx, id_))]


@callback
def _is_switched_off(data: EventStateChangedData) -> bool:
    if not data["entity_id"].startswith(f"{AUTOMATION}."):
        return False
    old, new = data["old_state"], data["new_state"]
    return bool(old and new and (old.state, new.state) == (STATE_ON, STATE_OFF))
