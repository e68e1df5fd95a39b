"""Keeps the live attempts, and tells the store how far each has got and how it ends."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from contextvars import Context
from typing import Any

from homeassistant.core import HomeAssistant

from ...const import LOGGER
from ...core.live.attempt import attempt_fields
from ...core.live.block_ends import end_run
from ...core.live.step_commands import take_news
from ...core.model.commands import Command, End, Stage
from ...core.model.entries import Status
from ...core.model.events import Misjudged
from ...core.model.history import HistoryEntry
from ...core.model.messages import Answer, Ending, Fence, Request
from ...core.model.records import Policy
from ...core.rules.clock_step import ClockStep
from ...core.rules.ending import unstored_entry
from ...core.rules.store_waits import YOUNG, needs_store
from ...runs.config.steps import CLAIM
from ...runs.config.triggers import trigger_of
from ...runs.evidence.calls import CallWatcher
from ...runs.gate import snapshot
from ...runs.gate.facts import block_end_of
from ...runs.gate.run import Run
from ...runs.gate.step import Block, Step
from ...store.clock import local_time
from ..background import start_task
from ..due.confirmations import Confirmations, Obstacle, Sender
from ..storage.access import Access
from ..storage.outbox import OnKept, Outbox, Receipt
from .live_run import Checks, LiveAttempt, LiveResume
from .touch_log import TouchLog
from .unstored_trouble import UnstoredTrouble

# At shutdown the runs have been stopped, so their records are moments away.
_SHUTDOWN_WAIT = 5
# A script that was turned on may run until the clean-up turns it off.
SCRIPT_WAIT = 10
NOT_STORED = "Run Once could not store its progress, so the run goes on later"


class Attempts:
    """Tracks the live attempts, and records the end of each, however its run ends."""

    def __init__(
        self, hass: HomeAssistant, access: Access, outbox: Outbox, obstacle: Obstacle
    ) -> None:
        """Begin with no attempts."""
        self.hass = hass
        self.access = access
        self.outbox = outbox
        self.calls = CallWatcher(hass)
        self.touch_log = TouchLog(hass, access)
        self._trouble = UnstoredTrouble(hass, access)
        self.confirmations = Confirmations(
            hass, self.calls, self.touch_log, access, self._report, obstacle
        )
        access.listen(self.confirmations.review_all)
        access.clock.on_step.append(self._on_clock_step)
        # The attempts, by the block with which they end. The latest attempt is last.
        self._by_span: dict[Block, list[LiveAttempt]] = {}
        self._by_operation: dict[str, LiveAttempt] = {}
        self._recording: set[asyncio.Task[Any]] = set()
        self._recorded_at_once: asyncio.Future[bool] = hass.loop.create_future()
        self._recorded_at_once.set_result(True)
        # Called for each run that ends without a commit.
        self.on_unstored: list[Callable[[Request, HistoryEntry], None]] = []

    @property
    def idle(self) -> bool:
        """Whether every attempt has ended, and its end has been sent."""
        return not (self._by_operation or self._recording)

    def in_hand(self) -> set[str]:
        """Return the operations that have a live attempt, or commands under watch."""
        return self._by_operation.keys() | self.confirmations.operations

    def begin(
        self,
        step: Step,
        answer: Answer,
        request: Request | None = None,
        *,
        policy: Policy,
        resume: LiveResume | None = None,
        opening: Callable[[bool], Request] | None = None,
    ) -> LiveAttempt:
        """Begin the attempt of a claim that was granted, or of a resume."""
        run, now = step.run, self.hass.loop.time()
        fields = attempt_fields(answer, policy, run.root, resume)
        if request is not None:
            fields["scope"] = request.scope
        attempt = LiveAttempt(
            **fields,
            span=step.span,
            save=snapshot.save,
            opening=opening,
            acted_at=local_time(),
            checks=Checks(now),
        )
        if resume is not None:
            resume.claim, resume.attempt = step, attempt
            attempt.on_end = resume.release
            attempt.origin = run.origin(step.path if step.action == CLAIM else ())
        if resume and self.access.clock.is_before_start(resume.work.arrived_at):
            attempt.blind_for = self.access.now() - self.access.clock.stopped_at
            attempt.spans_boot = self.access.clock.is_before_start(attempt.since)
        if attempt.only_checks:
            attempt.acted_at += (answer.began_at or 0) - self.access.now()
            attempt.checks.until = now + answer.lands_within
        attempt.begin(step, run.version)
        LOGGER.debug(
            "%s: attempt %d begins in %s, from a trigger of type %s (history entry %s)",
            attempt.fence.operation_id,
            attempt.number,
            run.entity.entity_id,
            trigger_of(run.first).get("platform"),
            attempt.journal.idempotency_key,
        )
        if step.action == CLAIM and attempt.route is None:
            alone = not self.around(step.block)
            attempt.mark_claim(step, finishes_loops=alone and step.is_in_known_loops)
        # A later claim must not resume from the top: this claim would refuse the run.
        run.has_acted = True
        self._by_span.setdefault(attempt.span, []).append(attempt)
        self._by_operation[attempt.fence.operation_id] = attempt
        if attempt.span.ended:
            # The run was stopped while it waited at the gate.
            self.end(attempt)
        return attempt

    def live(self) -> list[LiveAttempt]:
        """Return the attempts that last as long as their runs."""
        attempts = self._by_operation.values()
        return [attempt for attempt in attempts if attempt.policy.lease is None]

    def with_id(self, operation_id: str) -> LiveAttempt | None:
        """Return an operation's live attempt."""
        return self._by_operation.get(operation_id)

    def with_fence(self, fence: Fence) -> LiveAttempt | None:
        """Return the live attempt that a token names."""
        attempt = self._by_operation.get(fence.operation_id)
        return attempt if attempt and attempt.fence == fence else None

    def _all_around(self, block: Block) -> Iterator[LiveAttempt]:
        for outer in block.outwards() if self._by_span else ():
            yield from reversed(self._by_span.get(outer, ()))

    def around(self, block: Block) -> list[LiveAttempt]:
        """Return the open attempts that a block is in, the innermost first."""
        return [attempt for attempt in self._all_around(block) if not attempt.ended]

    def of_run(self, run: Run) -> list[LiveAttempt]:
        """Return the open attempts that a run has made or is a part of."""
        own = [attempt for attempt in self._by_operation.values() if attempt.run is run]
        return list(dict.fromkeys(own + self.around(run.root)))

    def of(self, step: Step) -> LiveAttempt | None:
        """Return the claim that a step is about: the latest, open if any is."""
        found = list(self._all_around(step.block))
        # A script with a claim of its own must not end its caller's.
        found = [attempt for attempt in found if attempt.run is found[0].run]
        return next(
            (attempt for attempt in found if not attempt.ended),
            found[0] if found else None,
        )

    def leave(self, span: Block) -> None:
        """Forget a block's attempts, once the block and the attempts have ended."""
        if span.ended and all(attempt.ended for attempt in self._by_span.get(span, ())):
            self._by_span.pop(span, None)

    async def save(self, attempt: LiveAttempt) -> Receipt:
        """Store an attempt's journal, however long that takes."""
        if attempt.policy.lease is not None or attempt.ended or attempt.is_left_alone:
            return Receipt.STORED
        if attempt.confirmed is None:
            attempt.stop_timer()
        if (receipt := await self.outbox.send(attempt.progress())) is Receipt.STORED:
            attempt.opening = None
        self._trouble.note_attempt(attempt)
        return receipt

    async def save_first(self, attempt: LiveAttempt) -> bool:
        """Store a journal before its run acts. Return whether the run may go on."""
        policy, shared = attempt.policy, self.access.shared
        if policy.always_finish and (attempt.resumed or attempt.journal.woke_at):
            start_task(self.hass, self.save(attempt), "progress")
            return True
        if needs_store(policy, shared=shared) and not policy.always_finish:
            return await self.save(attempt) is Receipt.STORED
        if (receipt := await self.outbox.briefly(self._save_or_warn(attempt))) is None:
            await self.outbox.note_overdue()
        # Only another instance can have taken the run's place.
        return receipt is not Receipt.STALE or not shared

    async def _save_or_warn(self, attempt: LiveAttempt) -> Receipt:
        if (receipt := await self.save(attempt)) is Receipt.UNWRITTEN:
            await self.outbox.note_unrecorded()
        return receipt

    def save_soon(self, attempt: LiveAttempt) -> None:
        """Store an attempt's journal in the background, unless its next step does."""
        if attempt.unsaved and not attempt.is_young:
            self.hass.loop.call_soon(self._save_changes, attempt)

    def save_later(self, attempt: LiveAttempt) -> None:
        """Store an attempt's journal within half a second, to share a commit."""
        attempt.unsaved = True
        if attempt.save_timer is None:
            attempt.save_timer = self.hass.loop.call_later(
                YOUNG, self._on_timer, attempt, context=Context()
            )

    def _on_timer(self, attempt: LiveAttempt) -> None:
        attempt.save_timer = None
        if attempt.confirmed is not None:
            attempt.confirmed.set()
        else:
            self._save_changes(attempt)

    def _save_changes(self, attempt: LiveAttempt) -> None:
        if attempt.unsaved and not attempt.ended:
            start_task(self.hass, self.save(attempt), "progress")

    def conclude(self, attempt: LiveAttempt) -> None:
        """Record a run's end and its entities' first reports in a single commit."""
        if attempt.ended or attempt.confirmed is not None:
            return
        if attempt.policy.lease is not None and not attempt.halted:
            # A detached claim outlives its run.
            self.forget(attempt)
            return
        end_run(attempt, block_end_of(attempt.span), is_shutdown=self.hass.is_stopping)
        self.watch_commands(attempt)
        if not attempt.only_awaits_entities:
            self.end(attempt)
        else:
            attempt.confirmed = asyncio.Event()
            self.save_later(attempt)
            self._track(self._end_when_set(attempt, attempt.confirmed))

    async def _end_when_set(
        self, attempt: LiveAttempt, confirmed: asyncio.Event
    ) -> None:
        await confirmed.wait()
        if not attempt.ended:
            self.end(attempt)

    def end(self, attempt: LiveAttempt, result: Any = None) -> asyncio.Future[bool]:
        """Record the end of an attempt.

        The future gives False if the attempt had been replaced.
        """
        self.watch_commands(attempt)
        if self._end_unstored(attempt):
            return self._recorded_at_once
        ending = attempt.ending(result)
        self.forget(attempt)
        task = self._track(self._record_end(attempt, ending))
        # The next operation in the queue must not start before this ending is stored.
        task.add_done_callback(lambda _: attempt.on_end and attempt.on_end())
        return task

    def _end_unstored(self, attempt: LiveAttempt) -> bool:
        """End a run that leaves only its history, if this run is such a run."""
        claim, journal = attempt.lone_claim, attempt.journal
        if claim is None or journal.serial:
            return False
        entry = unstored_entry(claim, journal, attempt.how, self.access.now())
        if entry is None:
            return False
        LOGGER.debug("%s: ends unstored (%s)", claim.operation_id, entry.outcome)
        self.forget(attempt)
        self.access.history.add(entry)
        for listener in self.on_unstored:
            listener(claim, entry)
        return True

    def _track[T](self, recording: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = start_task(self.hass, recording, "record")
        self._recording.add(task)
        task.add_done_callback(self._recording.discard)
        return task

    async def _record_end(self, attempt: LiveAttempt, ending: Ending) -> bool:
        if attempt.is_left_alone:
            return True
        is_current = await self.record(ending, attempt.note_kept)
        self._trouble.note_attempt(attempt)
        return is_current

    async def record(self, ending: Ending, on_kept: OnKept = None) -> bool:
        """Store an ending, now or when the store is back. False means stale."""
        try:
            return await self.outbox.send(ending, on_kept) is not Receipt.STALE
        except Exception:  # noqa: BLE001
            LOGGER.exception("The end of a run could not be judged, so it is in doubt")
        # If this fails too, the next start finds the run cut off.
        with suppress(Exception):
            await self.access.decide(Misjudged(ending.fence))
        return False

    async def leave_runs_alone(self) -> None:
        """Let the current runs continue unprotected, and never resume those runs."""
        self.confirmations.drop_all()
        endings = []
        for attempt in self.live():
            if not attempt.is_left_alone:
                attempt.is_left_alone = True
                endings.append(attempt.ending_as_plain())
        await asyncio.gather(*map(self.record, endings))

    def forget(self, attempt: LiveAttempt) -> None:
        """Note that an attempt is over, and that later steps are not its own."""
        attempt.ended = True
        attempt.stop_timer()
        if attempt.confirmed is not None:
            attempt.confirmed.set()
        if self._by_operation.get(attempt.fence.operation_id) is attempt:
            del self._by_operation[attempt.fence.operation_id]
        self.leave(attempt.span)

    def stop_watching(self, attempt: LiveAttempt) -> None:
        """Send none of an attempt's commands again. Its letter can still close."""
        attempt.is_unwatched = True
        self.watch_commands(attempt)

    def watch_commands(self, attempt: LiveAttempt) -> None:
        """Watch the commands that are now in an attempt's journal."""
        journal, operation_id = attempt.journal, attempt.fence.operation_id
        watched = journal.commands or self.confirmations.is_watching(operation_id)
        if not watched or attempt.is_left_alone:
            return
        # The commands of a call that is under way matter only after a crash.
        begun = {at for at, entry in journal.entries() if entry.status is Status.BEGUN}
        commands = [
            command
            for command in journal.commands.values()
            if command.stage is not Stage.WITH_STEP or command.place not in begun
            if command.stage is Stage.LOST or not attempt.is_unwatched
        ]
        first = None if attempt.is_forced else attempt.run.first_variables()
        origin = attempt.run.origin()
        sender = Sender(
            operation_id, attempt.scope, origin, attempt.actor, journal, first
        )
        self.confirmations.watch(sender, commands)

    def _on_clock_step(self, step: ClockStep, moved: set[str]) -> None:
        """Shift the times that are in memory, as the stored ones have been."""
        for id_, attempt in self._by_operation.items():
            if id_ in moved or (step.corrects and attempt.opening is not None):
                moved.add(id_)
                attempt.shift(step.by)
                attempt.acted_at += step.by
            elif step.corrects and attempt.spans_boot:
                attempt.note_lost_time(step.by)
                if attempt.sleeps_since_before(step.since):
                    # Its timer is wrong. The resume finds what is left of the wait.
                    attempt.run.interrupt()
        self.confirmations.shift(moved, step.by)

    def _report(
        self, sender: Sender, command_id: str, news: Command | End, resend: bool
    ) -> asyncio.Future[bool]:
        """Pass a change of a command to its live attempt, or else to the store."""
        storing = self._store_command_change(sender, command_id, news, resend)
        return start_task(self.hass, storing, "command")

    async def _store_command_change(
        self, sender: Sender, command_id: str, news: Command | End, resend: bool
    ) -> bool:
        id_ = sender.operation_id
        if (attempt := self._by_operation.get(id_)) is None:
            receipt = await self.outbox.send_news(id_, command_id, news, resend)
            self._trouble.note_command(sender, command_id, news)
            return receipt is not Receipt.STALE
        known = take_news(attempt, command_id, news, self.access.now())
        if attempt.confirmed is not None and not attempt.journal.commands:
            attempt.confirmed.set()
        elif news is End.OBEYED or (isinstance(news, End) and attempt.is_young):
            # The lights of one room obey within moments of each other.
            self.save_later(attempt)
        else:
            return await self.save_first(attempt) and known
        return known

    async def recorded(self) -> None:
        """Wait briefly for the records of the runs that a shutdown has stopped."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_SHUTDOWN_WAIT):
                while self._by_operation or self._recording:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
