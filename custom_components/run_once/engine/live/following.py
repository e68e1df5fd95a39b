"""Follows protected runs step by step, and ends their attempts when they end."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.entity import Entity
from homeassistant.util.async_ import create_eager_task

from ...const import DOMAIN
from ...core.live import block_ends, step_ends, step_starts
from ...core.model.messages import Answer, Outcome
from ...runs.config.conditions import conditions_hold
from ...runs.config.entities import entity_of, scope_of_entity
from ...runs.config.label import REFUSING_SETTINGS, Settings
from ...runs.config.steps import CLAIM, SLEEP
from ...runs.gate import facts, modes, steering
from ...runs.gate.branch_order import BranchOrder
from ...runs.gate.gate import Gate
from ...runs.gate.orders import carry_out
from ...runs.gate.run import Run
from ...runs.gate.scripts import Start, Starts, starts_runs
from ...runs.gate.step import Block, Step
from ..background import call_later, start_task
from ..storage.access import Access
from ..storage.outbox import Outbox
from .arrivals import Arrivals
from .attempts import NOT_STORED, SCRIPT_WAIT, Attempts
from .journaling import Journaling
from .live_run import RESUME, LiveAttempt, LiveResume, LiveRun
from .protection import Protection
from .sleeps import Sleep

# A labelled run's claim: a function if the run need not wait, and else a coroutine.
type LabelClaim = Callable[[], object] | Coroutine[Any, Any, None]


class Following:
    """Listens at the gate: claims labelled runs, steers resumes, and journals steps."""

    def __init__(
        self,
        hass: HomeAssistant,
        access: Access,
        outbox: Outbox,
        claim: Callable[[Step, Settings], LabelClaim],
    ) -> None:
        """Follow no run yet."""
        self._hass = hass
        self._claim_by_label = claim
        self.gate = Gate(hass, self)
        self.protection = Protection(hass, self.gate)
        self.attempts = Attempts(hass, access, outbox, self.protection.obstacle)
        self._journaling = Journaling(access, self.attempts.touch_log)
        self._starts = Starts(hass, self.gate, self._on_start, self._on_refusal)
        self._arrivals = Arrivals()
        self._branch_order = BranchOrder()
        self._live: dict[Run, LiveRun] = {}
        self._sleeps: dict[Step, Sleep] = {}
        # By scope: when the latest new run that acted began.
        self._acted: dict[str, float] = {}

    def follow(self, step: Step) -> None:
        """Follow the run of a claim, if the gate has not seen the run begin."""
        if step.run not in self._live:
            self._live[step.run] = LiveRun()
            self.gate.follow(step)
            modes.weigh_restarts(step.run)

    def resume_of(self, step: Step | None) -> LiveResume | None:
        """Return the resume of a step's run, until the run reaches its operation."""
        live = self._live.get(step.run) if step else None
        return live.resume if live and live.resume and not live.resume.claim else None

    def last_acted(self, entity: Entity) -> float:
        """Return when the latest new run of an entity began that acted or waited."""
        return self._acted.get(scope_of_entity(entity), 0)

    def note_refusal(self, step: Step, answer: Answer) -> None:
        """Keep a run whose claim was refused from acting, or replacing another."""
        if (live := self._live.get(step.run)) is None:
            return
        if answer.winner is not None or answer.outcome is Outcome.IGNORED:
            live.replaces = []
        steered = live.resume and live.route and live.resume.claim is step
        if step.action != CLAIM or steered:
            live.stopped = f"Run Once: {answer.outcome}"
        elif not step.run.plan.tests_answer(step.path):
            live.refused.add(step.span)

    def is_steering(self) -> bool:
        """Return whether the calling run is a resume, or was called by a resume."""
        return RESUME.get() is not None

    def wants(self, run: Run) -> bool:
        """Say whether to follow a run that is about to take its first step."""
        live, called = LiveRun(self.attempts.access.now()), self._starts.adopt(run)
        around = self.attempts.around(run.root)
        settings = None if run.plan.claims else self.protection.settings_of(run.entity)
        has_key = not REFUSING_SETTINGS.isdisjoint(settings or ())
        if (resume := self._resume_for(run, called=called)) is not None:
            live.resume, live.route = resume, resume.route
            origin = resume.work.delivery.origin
            if not run.plan.claims or (live.route and origin and not origin.path):
                live.settings = settings or {}
            journal = resume.answer.journal
            modes.set_aside(run, aside=not (journal and journal.asleep))
        else:
            live.crowded = modes.was_let_in(run)
            live.replaces = [] if live.crowded else modes.earlier_runs(run)
            live.route = next(
                (attempt.route for attempt in around if attempt.route), None
            )
            if not around or has_key:
                live.settings = settings
        if not (called or live.settings is not None or live.crowded or run.plan.claims):
            return False
        self._live[run] = live
        # A script with no key has no duplicates, so its mode is left to do its work.
        by_trigger = run.is_automation and settings is not None
        if by_trigger or has_key or run.plan.claims or resume:
            modes.weigh_restarts(run)
        return True

    def _resume_for(self, run: Run, *, called: bool) -> LiveResume | None:
        """Return the resume that started a run, if any, and link the two."""
        if (resume := RESUME.get()) is None:
            return None
        delivery = resume.work.delivery
        assert delivery.origin is not None
        assert delivery.saved is not None
        if resume.run or run.entity is not entity_of(self._hass, delivery.origin):
            if not called:
                # The run only reacts to a step of the resume.
                RESUME.set(None)
            return None
        resume.run, run.first = run, resume.first
        run.remember(run.first, delivery.saved)
        return resume

    def before(self, step: Step) -> Awaitable[None] | None:
        """Handle a step that is about to begin. The step awaits the returned value."""
        live, step.called = self._live[step.run], steering.action_called(step)
        if live.crowded:
            self._observe(step)
            return self._take_turn(live, step)
        return self._claim_and_proceed(live, step)

    def _observe(self, step: Step) -> None:
        """Start to gather evidence about a step. This needs the run's own task."""
        if starts_runs(step.called):
            self._starts.expect(step)
        elif step.observation is None and step.is_effect:
            step.observation = self.attempts.calls.begin(step.config, step.run.context)

    async def _take_turn(self, live: LiveRun, step: Step) -> None:
        live.crowded = False
        if not await modes.take_turn(
            step, partial(conditions_hold, step.run.entity, step.run.first)
        ):
            self._starts.turn_away(step.run)
            return
        live.replaces = modes.earlier_runs(step.run)
        if not step.block.ended and (work := self._claim_and_proceed(live, step)):
            await work

    def _claim_and_proceed(self, live: LiveRun, step: Step) -> Awaitable[None] | None:
        settings, live.settings = live.settings, None
        if settings is None:
            return self._proceed(live, step)
        self._observe(step)
        if not callable(claim := self._claim_by_label(step, settings)):
            return self._wait_for_claim(live, step, create_eager_task(claim))

        def begin(made_at: float | None = None) -> Awaitable[None] | None:
            claim()
            return self._proceed(live, step, made_at)

        ours = (step.called or "").startswith(f"{DOMAIN}.")
        if step.observation is None or ours or live.replaces or live.resume:
            return begin()
        # Nothing can prevent this call, so the call is made before the claim.
        steering.fix_enabled(step)
        self.gate.once_begun(step, partial(begin, self.attempts.access.now()))
        return None

    async def _wait_for_claim(
        self, live: LiveRun, step: Step, claim: asyncio.Task[None]
    ) -> None:
        if not claim.done():
            with modes.held(step):
                await self._arrivals.wait(step.run, claim)
        claim.result()
        if not step.block.ended and (work := self._proceed(live, step)):
            await work

    def _proceed(
        self, live: LiveRun, step: Step, made_at: float | None = None
    ) -> Awaitable[None] | None:
        around = self.attempts.around(step.block)
        if not self._may_take_step(live, step, around):
            return None
        steering.fix_enabled(step)
        if step.called in (CLAIM, SLEEP):
            steering.tolerate_templates(step)
        elif step.type == "repeat" and step.planned_rounds is None:
            steering.fix_loop(step)
        acts = step.is_effect or step.is_wait
        step.run.has_acted |= acts
        if step.is_wait and live.resume is not None:
            _resume_wait(step, around)
        elif acts and live.resume is None:
            self._acted[scope_of_entity(step.run.entity)] = live.began_at
        to_save = None
        for attempt in around[:1]:
            self._observe(step)
            if self._journaling.before(attempt, step, made_at):
                to_save = attempt
            elif acts:
                self.attempts.save_soon(attempt)
            self.attempts.watch_commands(attempt)
            if Sleep.is_needed(attempt, step):
                self._sleeps[step] = sleep = Sleep(self.attempts, attempt, step)
                start_task(self._hass, sleep.start(), "sleep")
        earlier: list[modes.Native] = []
        # A run with a claim step may yet turn out to be a duplicate.
        if acts or not step.run.plan.claims:
            earlier, live.replaces = live.replaces, []
        if to_save or earlier or self._branch_order.is_behind(step):
            return self._wait(step, earlier, to_save, acts=acts)
        if acts:
            self._arrivals.leave(step.run)
        return None

    def _may_take_step(
        self, live: LiveRun, step: Step, around: list[LiveAttempt]
    ) -> bool:
        """Return whether the run may take a step. If not, stop or skip the step."""
        halted = next((attempt for attempt in around if attempt.halted), None)
        if why := live.stopped or (halted and halted.halted):
            steering.stop(step, why)
            if halted and not (live.route and live.route.skips(step.block)):
                step_starts.stop_before(halted, step)
            return False
        if live.route is not None:
            is_first = live.resume is not None and step.path == ("0",)
            if not carry_out(step, live.route.steer(step, is_first=is_first)):
                return False
        refused = live.refused and not live.refused.isdisjoint(step.block.outwards())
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
        attempt: LiveAttempt | None,
        *,
        acts: bool,
    ) -> None:
        modes.replace(earlier)
        await modes.ended(earlier)
        if attempt or self._branch_order.is_behind(step):
            async with self._branch_order.in_turn(step):
                if attempt and not await self._save_in_time(attempt, step):
                    step_ends.hold_back(attempt, step, NOT_STORED)
                    steering.stop(step, NOT_STORED)
        if acts:
            self._arrivals.leave(step.run)

    async def _save_in_time(self, attempt: LiveAttempt, step: Step) -> bool:
        """Store the journal before a step. A slow write can make the step too late."""
        is_saved = await self.attempts.save_first(attempt)
        return is_saved and self.attempts.access.now() <= step.deadline

    def after(self, step: Step) -> None:
        """Record the end of a step in the attempts around the step."""
        self._wake(step)
        for start in self._starts.stop_expecting(step):
            if start.run is None and start.is_waited_for:
                self._starts.settle(start)
        around = self.attempts.around(step.block)
        if step.action == CLAIM and around and around[0].span is step.span:
            # The claims outside stay at this step, which a resume may repeat.
            around = around[:1]
        for attempt in around:
            self._journaling.after(attempt, step)
            self.attempts.watch_commands(attempt)

    def _wake(self, step: Step) -> None:
        if sleep := self._sleeps.pop(step, None):
            sleep.stop()

    def _on_start(self, start: Start) -> None:
        for attempt in self.attempts.around(start.caller.block)[:1]:
            self._journaling.script_asked(attempt, start)

    def _on_refusal(self, start: Start) -> None:
        for attempt in self.attempts.around(start.caller.block):
            if start in attempt.starts:
                self._journaling.script_missed(attempt, start)
                self._script_ended(attempt, start)

    def _script_ended(self, attempt: LiveAttempt, start: Start) -> None:
        attempt.starts.discard(start)
        attempt.script_ended.set()
        if attempt.span.ended and not attempt.starts:
            self.attempts.conclude(attempt)

    def block_ended(self, block: Block) -> None:
        """Handle the end of a list of steps, after the last step has ended."""
        live, inner = self._live[block.run], None
        live.refused.discard(block)
        for attempt in self.attempts.around(block):
            block_ends.end_block(attempt, block, facts.block_end_of(block), inner)
            if attempt.span is block:
                inner = inner or attempt
                self._span_ended(attempt)
            elif (block.is_run or block.is_parallel) and not attempt.run.cut_off:
                self.attempts.save_soon(attempt)
            for start in [start for start in attempt.starts if start.run is block.run]:
                if block.is_run:
                    self._script_ended(attempt, start)
        if live.route is not None:
            live.route.forget(block)
        self.attempts.leave(block)
        if block.is_run:
            del self._live[block.run]
            self._arrivals.leave(block.run)
            modes.replace(live.replaces)

    def _span_ended(self, attempt: LiveAttempt) -> None:
        if not attempt.starts:
            self.attempts.conclude(attempt)
            return
        self.attempts.save_soon(attempt)
        span = attempt.span
        if attempt.policy.always_finish and (span.broken or span.stopped):
            conclude = callback(lambda _: self.attempts.conclude(attempt))
            call_later(self._hass, SCRIPT_WAIT, conclude)

    def broke(self, run: Run) -> None:
        """Put a run's attempts in doubt, since the run can no longer be followed."""
        self._live.pop(run, None)
        self._arrivals.leave(run)
        for step in run.open_steps.values():
            self._wake(step)
            self._starts.stop_expecting(step)
        for attempt in self.attempts.of_run(run):
            block_ends.lose_track(attempt)
            attempt.span.ended = True
            self.attempts.end(attempt)


def _resume_wait(step: Step, around: list[LiveAttempt]) -> None:
    """Let a resumed run wait. The awaited event may have happened meanwhile."""
    entry = around[0].tree.find(step) if around else None
    modes.set_aside(step.run, aside=False)
    if (
        entry is not None
        and entry.is_asleep
        and (step.type == "wait_for_trigger" or steering.wait_for_values(step))
    ):
        modes.yield_to_next(step.run)
