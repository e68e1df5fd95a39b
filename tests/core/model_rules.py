"""Every call that the model makes into the rules, in the order of the real engine."""

from dataclasses import replace

from custom_components.run_once.core.catalog.calls import CallResult, Target
from custom_components.run_once.core.catalog.kinds import Kind
from custom_components.run_once.core.decisions import decide
from custom_components.run_once.core.live import (
    attempt,
    block_ends,
    progress,
    route,
    step_commands,
    step_ends,
    step_starts,
)
from custom_components.run_once.core.live.progress import HaltError
from custom_components.run_once.core.live.steps import Order, Role
from custom_components.run_once.core.model.entries import Status
from custom_components.run_once.core.model.events import NoRoom, Overdue
from custom_components.run_once.core.model.messages import Fence
from custom_components.run_once.core.model.phases import Waiting
from custom_components.run_once.core.model.saved import Saved
from custom_components.run_once.core.rules import commands, resuming
from custom_components.run_once.core.rules.claiming import peek
from custom_components.run_once.core.rules.commands import (
    after_newer_command,
    after_send,
    next_review,
    review,
)
from custom_components.run_once.core.rules.obeying import unavailable
from custom_components.run_once.core.rules.queues import breaker_queue
from custom_components.run_once.core.rules.store_waits import needs_store
from custom_components.run_once.core.rules.transitions import use_breaker

from .model_programs import CLAIM, VERIFY

# The rules that the model calls as they are.
__all__ = [
    "HaltError",
    "after_newer_command",
    "after_send",
    "breaker_queue",
    "decide",
    "needs_store",
    "next_review",
    "peek",
    "review",
    "unavailable",
    "use_breaker",
]


def in_place_of_resume(operation, now, load):
    """Return the event for work that is due but gets no run; none if it gets one."""
    if resuming.is_overdue(operation, now):
        return Overdue(operation.id)
    work = operation.work
    limit = None if work.finishing else work.policy.max_parallel
    waits = isinstance(operation.phase, Waiting) and work.seat and limit
    if waits and load[work.seat.queue] >= limit:
        return NoRoom(Fence(operation.id, operation.token))
    return None


def plan_resume(operation, answer, steps):
    """Return the resume of an operation that has been taken."""
    layout, only_checks = route.Layout(), resuming.is_check(operation)
    if CLAIM in steps:
        layout.claim = [route.Turn("0", CLAIM.type)]
    if VERIFY in steps:
        layout.verification = [route.Turn(str(steps.index(VERIFY)), VERIFY.type)]
    assert route.why_no_route(operation.work, layout, only_checks=only_checks) is None
    return attempt.Resume(
        scope=operation.scope,
        work=operation.work,
        attempts_before=operation.attempt,
        answer=answer,
        route=route.plan_route(
            answer.journal, operation.work, layout, only_checks=only_checks
        ),
        only_checks=only_checks,
    )


def target_of(node, state):
    """Return what Home Assistant shows of a call's device, before the call."""
    goal = node.goal and {"state": [node.goal]}
    before = state[0] if state and goal else None
    return Target(node.device, node.action, {}, node.kind, goal, before, bool(state))


class Follower:
    """Tells the rules what a run does, as `Following` and `Journaling` do."""

    def __init__(self, world, top, answer, policy, request, resume):
        self.world, self.top = world, top
        self.route = resume and resume.route
        fields = attempt.attempt_fields(answer, policy, top, resume)
        if resume is None:
            fields["scope"] = request.scope
        self.attempt = attempt.Attempt(
            **fields, span=top, save=lambda data: Saved.of(str(data))
        )
        self.has_claimed = False

    def claim(self, step):
        self.has_claimed = True
        self.attempt.begin(step, "version")
        if step.node is CLAIM and self.route is None:
            self.attempt.mark_claim(step, finishes_loops=False)

    def steer(self, step):
        if self.route is None:
            return Order()
        return self.route.steer(step, is_first=step.place == (0,))

    def stop_before(self, step):
        if not (self.route and self.route.skips(step.block)):
            step_starts.stop_before(self.attempt, step)

    def begin_step(self, step, start, targets):
        """Return the step's order, and whether the step waits for the store."""
        order = step_starts.begin_step(self.attempt, step, start, self.world.now)
        if order.skip:
            return order, False
        if start.role is Role.CALL:
            step_starts.begin_call(self.attempt, step, targets, self.world.now)
        return order, step_starts.must_save_first(self.attempt, step, start.role)

    def hold_back(self, step):
        step_ends.hold_back(self.attempt, step, "Not stored")

    def end_step(self, step, end):
        step_ends.end_step(self.attempt, step, end, self.world.now)

    def end_block(self, block, end):
        block_ends.end_block(self.attempt, block, end)
        if self.route is not None:
            self.route.forget(block)

    def end_run(self, end):
        block_ends.end_run(self.attempt, end)

    def needs_check(self, step):
        return self.attempt.only_checks or progress.may_have_effect(self.attempt, step)

    def checked(self, step, found, flaw):
        if not found:
            raise progress.note_not_found(self.attempt, step, flaw)
        progress.note_found(self.attempt, step)

    def complete(self, step):
        progress.complete(self.attempt, step)

    def take_news(self, command_id, news):
        return step_commands.take_news(self.attempt, command_id, news, self.world.now)

    def commands(self):
        """Return the commands to watch, without those of a call that is under way."""
        journal = self.attempt.journal
        begun = {at for at, it in journal.entries() if it.status is Status.BEGUN}
        return [
            it
            for it in journal.commands.values()
            if it.stage is not commands.Stage.WITH_STEP or it.place not in begun
        ]


def result_of(node, failure, targets):
    return CallResult(node.action, {}, node.kind, failure, targets, None)


def staged(command):
    """Return a command as it is stored just before it is sent again."""
    once = command.kind is Kind.ONCE
    return replace(command, stage=commands.Stage.SENDING) if once else command
