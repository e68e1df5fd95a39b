"""Watches entities until they have got and obeyed their commands, in the background."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from homeassistant.const import EVENT_CALL_SERVICE, STATE_UNAVAILABLE
from homeassistant.core import (
    CALLBACK_TYPE,
    Context,
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
    valid_entity_id,
)
from homeassistant.helpers.event import async_track_state_change_event

from ...const import LOGGER
from ...core.catalog.aims import Aim
from ...core.catalog.kinds import Kind, kind_of, strictest
from ...core.catalog.lateness import Case, row_of
from ...core.model.commands import Command, End, EntityState, Send, Stage
from ...core.model.failures import Cause, Failure
from ...core.model.journal import Journal
from ...core.model.origin import Origin
from ...core.rules import commands as rules
from ...core.rules.moving import shifted
from ...core.rules.obeying import lost, unavailable
from ...core.rules.touches import Touch
from ...core.rules.wanted import Unwanted, why_unwanted
from ...runs.config.entities import entity_of
from ...runs.evidence.aims import SETS, aim_at, aims_of_call
from ...runs.evidence.calls import CallWatcher
from ...runs.evidence.events import listen_at_once
from ...runs.gate import redelivery, snapshot
from ..background import call_later, start_task
from ..live.late_calls import still_hold
from ..live.touch_log import TouchLog
from ..storage.access import Access

# Stores a command's change, or asks for a resend. False means the command is over.
type Report = Callable[[Sender, str, Command | End, bool], asyncio.Future[bool]]
# Says why stored work cannot act now, as `Protection.obstacle` does.
type Obstacle = Callable[..., redelivery.Blocked | None]


@dataclass(frozen=True, slots=True)
class Sender:
    """The operation that gave some commands."""

    operation_id: str
    scope: str
    origin: Origin
    # The name of the operation's touches.
    actor: str
    journal: Journal
    # The run's first variables; none if its conditions do not count.
    first: Mapping[str, Any] | None


@dataclass(eq=False, slots=True)
class _Watch:
    sender: Sender
    command: Command
    sending: bool = False
    cancel_timer: CALLBACK_TYPE | None = None


def _state_if_available(state: State | None) -> EntityState:
    there = state is not None and state.state != STATE_UNAVAILABLE
    return (state.state, state.attributes) if state and there else None


def _not_sent(command: Command, why: str) -> Command | End:
    return lost(command, Failure(f"{command.name} was not sent. {why}", Cause.MISTAKE))


class Confirmations:
    """Watches entities until they obey their commands, and resends commands."""

    def __init__(
        self,
        hass: HomeAssistant,
        calls: CallWatcher,
        touch_log: TouchLog,
        access: Access,
        report: Report,
        obstacle: Obstacle,
    ) -> None:
        """Take the call watcher, the clock, and callbacks for changes and obstacles."""
        self._hass = hass
        self._calls = calls
        self._log = touch_log
        # How many commands are watched in each domain.
        self._domains: Counter[str] = Counter()
        # The commands for one entity are sent one after the other.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._now, self._clock = access.now, access.clock
        self._report = report
        self._obstacle = obstacle
        self._by_entity: dict[str, list[_Watch]] = {}
        self._by_operation: defaultdict[str, dict[str, _Watch]] = defaultdict(dict)
        self._stop_tracking: dict[str, CALLBACK_TYPE] = {}
        self._stop_listening: CALLBACK_TYPE | None = None
        # The operation for which each of our own calls is made, by its context.
        self._sending: dict[str, str] = {}

    @property
    def operations(self) -> set[str]:
        """The operations that have a command which is being watched."""
        return set(self._by_operation)

    def is_watching(self, operation_id: str) -> bool:
        """Whether an operation has a command that is being watched."""
        return operation_id in self._by_operation

    def watch(self, sender: Sender, commands: Iterable[Command]) -> None:
        """Watch these commands, and stop watching the operation's other commands."""
        wanted = {command.id: command for command in commands}
        known = dict(self._by_operation.get(sender.operation_id, {}))
        for id_ in known.keys() - wanted.keys():
            self._drop(known[id_])
        for id_, command in wanted.items():
            if (watch := known.get(id_)) is None:
                watch = self._add(sender, command)
            elif watch.sending:
                continue
            watch.sender, watch.command = sender, command
            self._review(watch)

    def watch_stored(self, sender: Sender, commands: Iterable[Command]) -> None:
        """Watch stored commands. After a start, an entity needs time to report."""
        now = self._now()
        self.watch(
            sender,
            (
                command
                if command.stage is Stage.MISSED
                else replace(command, due_at=max(command.due_at, now + command.timeout))
                for command in commands
            ),
        )

    def forget(self, operation_id: str, *, keeps_lost: bool = False) -> None:
        """Stop watching an operation's commands. A lost command is never sent."""
        for watch in list(self._by_operation.get(operation_id, {}).values()):
            if not (keeps_lost and watch.command.stage is Stage.LOST):
                self._drop(watch)

    def drop_all(self) -> None:
        """Stop watching every command."""
        for watches in list(self._by_entity.values()):
            for watch in list(watches):
                self._drop(watch)

    def shift(self, operation_ids: set[str], by: float) -> None:
        """Move the times of some operations' commands with the clock."""
        for operation_id in self._by_operation.keys() & operation_ids:
            for watch in self._by_operation[operation_id].values():
                watch.command = shifted(watch.command, by)

    def _add(self, sender: Sender, command: Command) -> _Watch:
        watch, entity_id = _Watch(sender, command), command.entity_id
        self._by_operation[sender.operation_id][command.id] = watch
        if entity_id not in self._by_entity:
            self._stop_tracking[entity_id] = async_track_state_change_event(
                self._hass, entity_id, self._on_state
            )
        self._by_entity.setdefault(entity_id, []).append(watch)
        self._domains[entity_id.partition(".")[0]] += 1
        if self._stop_listening is None:
            self._stop_listening = listen_at_once(
                self._hass, EVENT_CALL_SERVICE, self._on_call, self._may_concern
            )
        return watch

    def _is_watched(self, watch: _Watch) -> bool:
        return watch in self._by_entity.get(watch.command.entity_id, ())

    def _drop(self, watch: _Watch) -> None:
        if not self._is_watched(watch):
            return
        self._clear_timer(watch)
        operation_id, entity_id = watch.sender.operation_id, watch.command.entity_id
        del self._by_operation[operation_id][watch.command.id]
        if not self._by_operation[operation_id]:
            del self._by_operation[operation_id]
        self._by_entity[entity_id].remove(watch)
        self._domains[entity_id.partition(".")[0]] -= 1
        if not self._by_entity[entity_id]:
            del self._by_entity[entity_id]
            self._stop_tracking.pop(entity_id)()
        if not self._by_entity and self._stop_listening is not None:
            self._stop_listening()
            self._stop_listening = None

    @staticmethod
    def _clear_timer(watch: _Watch) -> None:
        if watch.cancel_timer is not None:
            watch.cancel_timer()
            watch.cancel_timer = None

    def _state(self, watch: _Watch) -> EntityState:
        return _state_if_available(self._hass.states.get(watch.command.entity_id))

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        for watch in list(self._by_entity.get(event.data["entity_id"], ())):
            # The event's own state, since the entity may have changed back already.
            state = _state_if_available(event.data["new_state"])
            if isinstance(news := rules.review(watch.command, state, 0), End):
                self._take(watch, news)
            else:
                self._review(watch)

    def _may_concern(self, data: Mapping[str, Any]) -> bool:
        """Whether a call may be for a watched entity. Every call in the house asks."""
        # A group, a scene or `homeassistant.turn_off` makes calls of its own.
        if not self._domains.get(data["domain"]):
            return False
        fields = data["service_data"]
        named = fields.get("entity_id")
        if isinstance(named, list) and len(named) == 1:
            (named,) = named
        is_one = isinstance(named, str) and valid_entity_id(named)
        return not is_one or named in self._by_entity or not SETS.isdisjoint(fields)

    def _on_call(self, data: Mapping[str, Any], context: Context) -> None:
        if not self._may_concern(data):
            return
        action = f"{data['domain']}.{data['service']}"
        if kind_of(action, data["service_data"], response_only=True) is Kind.READ:
            return
        ours = self._sending.get(context.id)
        for aim in aims_of_call(self._hass, action, data["service_data"]):
            for watch in list(self._by_entity.get(aim.entity_id, ())):
                is_lost = watch.command.stage is Stage.LOST
                other = is_lost or watch.sender.operation_id != ours
                if other and self._touches(aim, watch):
                    is_own = self._log.actor_of(context) == watch.sender.actor
                    news = rules.after_newer_command(
                        watch.command, aim, self._state(watch), is_own=is_own
                    )
                    self._take(watch, news)

    def _aim(self, command: Command) -> Aim:
        data = snapshot.restore(command.data)
        return aim_at(self._hass, command.entity_id, command.action, data)

    def _touches(self, aim: Aim, watch: _Watch) -> bool:
        """Whether another call takes over from a watched command."""
        command, mine = watch.command, self._aim(watch.command)
        if aim.thing != mine.thing:
            return False
        if not aim.goal or aim.goal != mine.goal:
            return True
        # A protected run retries its own call, unless that gives up sooner.
        as_patient = not command.row.is_clean_up or row_of(Case(aim)).is_clean_up
        if as_patient and self._calls.is_observing():
            return True
        return not rules.outlasts_repeat(command, self._state(watch), self._now())

    @callback
    def review_all(self) -> None:
        """Look at every command again, since the clock may have stepped."""
        for watches in list(self._by_entity.values()):
            for watch in list(watches):
                self._review(watch)

    @callback
    def _review(self, watch: _Watch, due: float = 0, _: datetime | None = None) -> None:
        if watch.sending or not self._is_watched(watch) or self._hass.is_stopping:
            return
        # A clock that has stepped back must not delay the review that is now due.
        now = max(self._now(), due)
        news = rules.review(watch.command, self._state(watch), now)
        self._clear_timer(watch)
        if isinstance(news, Send):
            watch.sending = True
            start_task(self._hass, self._send(watch), "command")
        elif news is not watch.command:
            self._take(watch, news)
        elif (at := rules.next_review(news, now)) is not None:
            review = partial(self._review, watch, at)
            watch.cancel_timer = call_later(self._hass, max(at - now, 0), review)

    def _take(self, watch: _Watch, news: Command | End) -> None:
        if not self._is_watched(watch) or news == watch.command:
            return
        report = partial(self._report, watch.sender, watch.command.id)
        if isinstance(news, End):
            self._drop(watch)
            report(news, False)
            return
        report(news, False)
        watch.command = news
        if news.failure is not None and news.kind is Kind.SETTING:
            self._drop_older_settings(watch)
        self._review(watch)

    def _drop_older_settings(self, newest: _Watch) -> None:
        """Stop watching older lost settings, whose letter the newest setting takes."""
        for watch in list(self._by_entity[newest.command.entity_id]):
            command, sender = watch.command, watch.sender
            if watch is newest:
                return
            alone = len(self._by_operation[sender.operation_id]) == 1
            is_lost = command.stage is Stage.LOST and command.kind is Kind.SETTING
            if alone and is_lost and sender.scope == newest.sender.scope:
                self._drop(watch)

    async def _send(self, watch: _Watch) -> None:
        try:
            async with self._turns.setdefault(watch.command.entity_id, asyncio.Lock()):
                news = await self._try_to_send(watch)
        finally:
            watch.sending = False
        if news is not None:
            self._take(watch, news)

    async def _try_to_send(self, watch: _Watch) -> Command | End | None:
        command, sender = watch.command, watch.sender
        if (blocked := await self._reason_not_to_send(watch)) is Unwanted.TOUCH:
            return rules.after_touch(command)
        if blocked is not None:
            return None if self._hass.is_stopping else _not_sent(command, blocked)
        once = command.kind is Kind.ONCE
        staged = replace(command, stage=Stage.SENDING) if once else command
        if self._is_watched(watch) and watch.command is command:
            watch.command = staged
            if not await self._report(sender, command.id, staged, True):
                self._drop(watch)
        # A newer command may have come meanwhile.
        if not self._is_watched(watch) or watch.command is not staged:
            return None
        if self._now() > command.deadline and not command.endless:
            # The write was slow.
            return _not_sent(command, Unwanted.TIME)
        LOGGER.debug("%s: %s is sent again", sender.operation_id, command.name)
        context = Context(user_id=sender.origin.user_id)
        data = snapshot.restore(command.data) | {"entity_id": command.entity_id}
        before = self._state(watch)
        self._sending[context.id] = sender.operation_id
        late_by = self._now() - (command.first_due_at or self._now())
        self._log.expect(context, sender.actor, late_by, command.timeout)
        try:
            result = await self._calls.send(command.action, data, context)
        finally:
            del self._sending[context.id]
        missed = any(not target.reached for target in result.targets)
        failure = result.failure or (unavailable(command) if missed else None)
        # An entity that was missing could not say what sort of device it is.
        command = replace(command, kind=strictest(command.kind, result.kind))
        return rules.after_send(command, failure, before, self._now())

    async def _reason_not_to_send(self, watch: _Watch) -> str | None:
        """Return the reason why a command must not be sent again, if there is any."""
        sender, command = watch.sender, watch.command
        if command.endless:
            return None
        went_off = sender.journal.went_off
        obstacle = partial(self._obstacle, sender.origin, even_if_off=went_off)
        if obstacle():
            await redelivery.wait_for_reload()
        if blocked := obstacle():
            return blocked
        entity, aim = entity_of(self._hass, sender.origin), self._aim(command)
        assert entity is not None
        due_at = command.first_due_at or self._now()
        mine = Touch(due_at, sender.actor, aim.goal)
        return why_unwanted(
            aim,
            command.row,
            now=self._now() + self._clock.hidden_since(due_at),
            due_at=due_at,
            deadline=command.deadline,
            is_touched=aim.sets_state and self._log.touches.is_touched(aim.thing, mine),
            conditions_hold=lambda with_trigger: (
                sender.first is None
                or still_hold(entity, sender.first, sender.journal, with_trigger)
            ),
        )
