"""Follows protected runs step by step, and ends their attempts when they end."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.util.async_ import create_eager_task

from ..const import DOMAIN
from ..core.failures import Cause, Doubt, Failure
from ..core.journal import Status
from ..core.judge import Verdict, judge, take_not_found
from ..core.messages import Answer, How, Outcome
from ..core.models import Verification
from ..runs import modes, steering
from ..runs.branch_order import BranchOrder
from ..runs.config import CLAIM, SLEEP
from ..runs.errors import describe
from ..runs.gate import Gate
from ..runs.label import KEY_SETTINGS
from ..runs.redelivery import conditions_hold
from ..runs.run import Block, Run, Step
from ..runs.scripts import Start, Starts, starts_runs
from ..runs.triggers import trigger_of
from .arrivals import Arrivals
from .attempt import Attempt
from .attempts import Attempts
from .background import call_later
from .block_ends import note_block_end
from .journaling import Journaling, take_back
from .protection import Protection, Settings
from .route import Route
from .scheduler import Scheduler, Ticket
from .step_errors import failure_of_condition
from .tree import span_of, steps_around

# Claims a run that has no claim step, by the settings of its label.
type LabelClaim = Callable[
    [Step, Settings], Callable[[], object] | Coroutine[Any, Any, None]
]

# A script that was turned on may run until the clean-up turns it off.
SCRIPT_WAIT = 10
NOT_STORED = "Run Once could not store its progress, so the run goes on later"
UNVERIFIED = Failure(
    "The run ended before its verification", Cause.INTERRUPTED, Doubt.PARTIAL
)
_STOPPED = Failure(
    "The run stopped before its clean-up", Cause.INTERRUPTED, Doubt.PARTIAL
)
_LOST = Failure("Run Once lost track of the run", Cause.MISTAKE, Doubt.PARTIAL)
_NO_WAY = "It cannot go on where it stopped, because the new run did not get there"


@dataclass(slots=True)
class _State:
    """What is known of a followed run, apart from its attempts."""

    began_at: float = 0
    ticket: Ticket | None = None
    route: Route | None = None
    # The settings of its label, until it has been claimed by them.
    settings: Settings | None = None
    # Its mode has no room for it.
    crowded: bool = False
    # The earlier runs that it stops, once it is known to be no duplicate.
    replaces: list[modes.Native] = field(default_factory=list)
    # Why it takes no further step.
    stopped: str | None = None
    # The blocks whose claim was refused, and which do not look at the answer.
    refused: set[Block] = field(default_factory=set)


class Following:
    """Listens at the gate: claims labelled runs, steers resumes, and journals steps."""

    def __init__(
        self, hass: HomeAssistant, attempts: Attempts, scheduler: Scheduler
    ) -> None:
        """Follow no run yet."""
        self._hass = hass
        self._attempts = attempts
        self._scheduler = scheduler
        self._journaling = Journaling(attempts.calls, attempts.access)
        self._arrivals = Arrivals()
        self._branch_order = BranchOrder()
        self._states: dict[Run, _State] = {}
        self.gate = Gate(hass, self)
        self.protection = Protection(hass, self.gate)
        self._starts = Starts(hass, self.gate, self._on_start, self._on_refusal)
        self.claim_by_label: LabelClaim | None = None

    def follow(self, step: Step) -> None:
        """Follow the run of a claim, if the gate has not seen it begin."""
        if step.run not in self._states:
            self._states[step.run] = _State()
            self.gate.follow(step)
            modes.weigh_restarts(step.run)

    def ticket_of(self, run: Run) -> Ticket | None:
        """Return the ticket of a redelivered run that has not yet made its claim."""
        ticket = state.ticket if (state := self._states.get(run)) else None
        return ticket if ticket and not ticket.asked else None

    def note_refusal(self, step: Step, answer: Answer) -> None:
        """Keep a run whose claim was refused from acting, or replacing another."""
        if (state := self._states.get(step.run)) is None:
            return
        if answer.winner is not None or answer.outcome is Outcome.IGNORED:
            state.replaces = []
        if step.action != CLAIM or (state.ticket and state.ticket.is_steered(step)):
            state.stopped = f"Run Once: {answer.outcome}"
        elif not step.run.plan.tests_answer(step.path):
            state.refused.add(span_of(step))

    def wants(self, run: Run) -> bool:
        """Say whether to follow a run that is about to take its first step."""
        state = _State(self._attempts.access.now(), self._scheduler.take_ticket(run))
        called = self._starts.adopt(run)
        around = self._attempts.around(run.root)
        settings = None if run.plan.claims else self.protection.settings_of(run.entity)
        has_key = not KEY_SETTINGS.isdisjoint(settings or ())
        if state.ticket is not None:
            state.route = state.ticket.route
            if not run.plan.claims or (state.route and not state.ticket.origin.path):
                state.settings = settings or {}
            waits = state.ticket.operation.open_parts()[1].asleep is not None
            modes.set_aside(run, aside=not waits)
        else:
            state.crowded = modes.was_let_in(run)
            state.replaces = modes.earlier_runs(run) if not state.crowded else []
            state.route = next((it.route for it in around if it.route), None)
            if not around or has_key:
                state.settings = settings
        labelled = state.settings is not None
        if wanted := bool(called or labelled or state.crowded or run.plan.claims):
            self._states[run] = state
        # A script with no key has no duplicates, so its mode is left to do its work.
        by_trigger = run.is_automation and settings is not None
        if wanted and (by_trigger or has_key or run.plan.claims or state.ticket):
            modes.weigh_restarts(run)
        return wanted

    def before(self, step: Step) -> Awaitable[None] | None:
        """See a step that is about to begin. It waits for what this returns."""
        state = self._states[step.run]
        action = steering.action_called(step)
        if state.crowded:
            self._prepare(step, action)
            return self._take_turn(state, step, action)
        return self._claim_and_proceed(state, step, action, prepared=False)

    def _prepare(self, step: Step, action: str | None) -> None:
        """Start to observe a step. This must happen in the run's own task."""
        if starts_runs(action):
            self._starts.expect(step)
        else:
            self._journaling.observe(step)

    async def _take_turn(self, state: _State, step: Step, action: str | None) -> None:
        state.crowded = False
        if not await modes.take_turn(step, partial(_conditions_hold, step.run)):
            self._starts.turn_away(step.run)
            return
        state.replaces = modes.earlier_runs(step.run)
        if not step.block.ended and (
            work := self._claim_and_proceed(state, step, action, prepared=True)
        ):
            await work

    def _claim_and_proceed(
        self, state: _State, step: Step, action: str | None, *, prepared: bool
    ) -> Awaitable[None] | None:
        settings, state.settings = state.settings, None
        assert self.claim_by_label is not None
        if settings is None:
            return self._proceed(state, step, action, prepared=prepared)
        if not prepared:
            self._prepare(step, action)
        if not callable(claim := self.claim_by_label(step, settings)):
            return self._wait_for_claim(state, step, action, create_eager_task(claim))

        def begin() -> Awaitable[None] | None:
            claim()
            return self._proceed(state, step, action, prepared=True)

        ours = (action or "").startswith(f"{DOMAIN}.")
        if step.observation is None or ours or state.replaces:
            return begin()
        # Nothing can keep this call from being made, so it goes first.
        self.gate.once_begun(step, begin)
        return None

    async def _wait_for_claim(
        self, state: _State, step: Step, action: str | None, claim: asyncio.Task[None]
    ) -> None:
        if not claim.done():
            with modes.held(step):
                await self._arrivals.wait(step.run, claim)
        claim.result()
        if not step.block.ended and (
            work := self._proceed(state, step, action, prepared=True)
        ):
            await work

    def _proceed(
        self, state: _State, step: Step, action: str | None, *, prepared: bool
    ) -> Awaitable[None] | None:
        around = self._attempts.around(step.block)
        if not self._is_taken(state, step, around):
            return None
        if action in (CLAIM, SLEEP):
            steering.tolerate_templates(step)
        elif step.type == "repeat" and step.planned_rounds is None:
            steering.fix_loop(step)
        acts = step.is_effect or step.is_wait
        step.run.has_acted |= acts
        if step.is_wait and state.ticket is not None:
            _resume_wait(step, around)
        elif acts and state.ticket is None:
            self._scheduler.newest_run[step.run.key] = state.began_at
        to_save = None
        if around:
            if not prepared:
                self._prepare(step, action)
            if self._journaling.before(attempt := around[0], step, action):
                to_save = attempt
            elif acts:
                self._attempts.save_soon(attempt)
            self._attempts.watch_commands(attempt)
        # A run with a claim step may yet turn out to be a duplicate.
        earlier = []
        if acts or not step.run.plan.claims:
            earlier, state.replaces = state.replaces, []
        if to_save or earlier or self._branch_order.is_behind(step):
            return self._wait(step, earlier, to_save, acts=acts)
        if acts:
            self._arrivals.leave(step.run)
        return None

    def _is_taken(self, state: _State, step: Step, around: list[Attempt]) -> bool:
        """Return whether the run may take a step. If not, stop or skip the step."""
        halted = next((it for it in around if it.halted), None)
        if why := state.stopped or (halted and halted.halted):
            steering.stop(step, why)
            if halted and not _skips(state, step.block):
                current = halted.tree.branch(step.block).current
                if current is None or current.status in (Status.DONE, Status.FAILED):
                    halted.tree.entry(step)
            return False
        if state.route is not None:
            if state.ticket and step.block.is_run and not step.index:
                state.route.begin(step)
            if not state.route.steer(step):
                return False
        refused = state.refused and not state.refused.isdisjoint(step.block.outwards())
        # A look-up with no condition to test its answer is skipped.
        untested = step.run.plan.verifications.get(step.path) is False
        if (refused and step.is_effect) or untested:
            steering.skip(step)
            return False
        return True

    async def _wait(
        self,
        step: Step,
        earlier: list[modes.Native],
        attempt: Attempt | None,
        *,
        acts: bool,
    ) -> None:
        modes.replace(earlier)
        await modes.ended(earlier)
        if attempt or self._branch_order.is_behind(step):
            async with self._branch_order.in_turn(step):
                if attempt and not await self._attempts.save_first(attempt):
                    attempt.halted = NOT_STORED
                    take_back(attempt, step)
                    steering.stop(step, NOT_STORED)
        if acts:
            self._arrivals.leave(step.run)

    def after(self, step: Step) -> None:
        """See a step that has ended."""
        for start in self._starts.stop_expecting(step):
            if start.run is None and start.is_waited_for:
                self._starts.settle(start)
        around = self._attempts.around(step.block)
        if step.action == CLAIM and around and around[0].span is span_of(step):
            # The claims outside it stay at this step, which a resume may repeat.
            around = around[:1]
        skipped = _skips(self._states[step.run], step.block)
        for attempt in around:
            self._journaling.after(attempt, step, skipped=skipped)
            self._attempts.watch_commands(attempt)

    def _on_start(self, start: Start) -> None:
        for attempt in self._attempts.around(start.caller.block)[:1]:
            self._journaling.script_asked(attempt, start)

    def _on_refusal(self, start: Start) -> None:
        for attempt in self._attempts.around(start.caller.block):
            if start in attempt.starts:
                self._journaling.script_refused(attempt, start)
                self._script_ended(attempt, start)

    def _script_ended(self, attempt: Attempt, start: Start) -> None:
        attempt.starts.discard(start)
        attempt.script_ended.set()
        if attempt.span.ended and not attempt.starts:
            self._conclude(attempt)

    def block_ended(self, block: Block) -> None:
        """See a list of steps that has ended, after its last step."""
        state = self._states[block.run]
        state.refused.discard(block)
        skipped = _skips(state, block)
        if state.route is not None:
            state.route.forget(block)
        inner: Attempt | None = None
        for attempt in self._attempts.around(block):
            note_block_end(attempt, block, skipped=skipped, inner=inner)
            if attempt.span is block:
                inner = inner or attempt
                self._span_ended(attempt)
            elif (block.is_run or block.is_parallel) and not attempt.run.cut_off:
                self._attempts.save_soon(attempt)
            for start in [it for it in attempt.starts if it.run is block.run]:
                if block.is_run:
                    self._script_ended(attempt, start)
        self._attempts.leave(block)
        if block.is_run:
            del self._states[block.run]
            self._arrivals.leave(block.run)
            modes.replace(state.replaces)

    def _span_ended(self, attempt: Attempt) -> None:
        if not (attempt.span.broken or attempt.halted):
            leave_the_rest(attempt)
        if not attempt.starts:
            self._conclude(attempt)
            return
        self._attempts.save_soon(attempt)
        if attempt.policy.always_finish and (
            attempt.span.broken or attempt.span.stopped
        ):
            call_later(
                self._hass, SCRIPT_WAIT, callback(lambda _: self._conclude(attempt))
            )

    def _conclude(self, attempt: Attempt) -> None:
        """End an attempt whose run has left it without a record."""
        if attempt.ended or attempt.confirmed is not None:
            return
        if attempt.policy.lease is not None and not attempt.halted:
            # A detached claim outlives its run.
            self._attempts.let_go(attempt)
            return
        if attempt.only_checks and not (attempt.interrupted or attempt.halted):
            # Its verification has a fault, which it would only meet again.
            take_not_found(attempt.journal, attempt.policy, "It did not end")
        elif not (attempt.interrupted or attempt.halted):
            if attempt.was_cancelled and not self._hass.is_stopping:
                attempt.tree.root.end_unless_failed()
            _judge_ending(attempt)
        self._attempts.end_soon(attempt)

    def broke(self, run: Run) -> None:
        """Put a run's attempts in doubt, since it can no longer be followed."""
        self._states.pop(run, None)
        self._arrivals.leave(run)
        for step in run.open_steps.values():
            self._starts.stop_expecting(step)
        for attempt in self._attempts.of_run(run):
            attempt.journal.restart(_LOST)
            attempt.span.ended = True
            self._attempts.end(attempt, How.ENDED)


def _conditions_hold(run: Run) -> bool:
    # A run that was started by hand has skipped them.
    triggered = trigger_of(run.first).get("platform") is not None
    return not triggered or conditions_hold(run.entity, run.first)


def _resume_wait(step: Step, around: list[Attempt]) -> None:
    """Let a redelivered run wait. What it waited for may have come meanwhile."""
    entry = around[0].tree.find(step) if around else None
    modes.set_aside(step.run, aside=False)
    if (
        entry is not None
        and entry.is_asleep
        and (step.type == "wait_for_trigger" or steering.wait_for_values(step))
    ):
        modes.yield_to_next(step.run)


def _skips(state: _State, block: Block) -> bool:
    return state.route is not None and state.route.skips(block)


def leave_the_rest(attempt: Attempt) -> None:
    """Keep a resume from taking the steps after the claim's round or branch."""
    if depth := len(steps_around(attempt.span)):
        journal = attempt.journal
        journal.start = journal.start and journal.start.without_the_rest(depth)
        attempt.tree.root.leave_the_rest(depth)


def _judge_ending(attempt: Attempt) -> None:
    """Add what only the end of the run shows to its journal."""
    journal, policy, span = attempt.journal, attempt.policy, attempt.span
    if journal.run is None or journal.failures() or attempt.how is not How.ENDED:
        return
    if span.error in attempt.step_errors:
        # The step's entities have obeyed after all, so a resume takes the next step.
        return
    if judge(journal, policy) is Verdict.RESUME:
        # An error that belongs to no single step, such as a loop that never ends.
        failure = Failure(describe(span.error), Cause.MISTAKE) if span.error else None
        current = [it for _, it in journal.entries() if not it.passed]
        if current and (failure := attempt.inner_failure or failure):
            current[-1].fail(failure)
        else:
            journal.obstacle = _NO_WAY
            journal.restart(replace(_LOST, error=_NO_WAY))
    elif failure := failure_of_condition(attempt):
        journal.restart(failure)
    elif not journal.called or journal.commands:
        return
    elif policy.verification is Verification.GUIDED and not attempt.checks.found:
        journal.restart(UNVERIFIED)
    elif (
        policy.steers_itself
        and span.stopped
        and not (attempt.resumed or journal.sleeps)
    ):
        journal.restart(_STOPPED)
