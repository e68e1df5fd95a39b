"""Calls and what becomes of them, for runs and for callers outside any run."""

from custom_components.run_once.core.catalog.kinds import Kind
from custom_components.run_once.core.model.failures import (
    Cause,
    Doubt,
    Failure,
    http_failure,
)
from custom_components.run_once.core.model.messages import Ending, How
from custom_components.run_once.core.model.records import Verification

from . import model_rules as rules
from .model_programs import POST

_TIMEOUT = Failure("Timeout", Cause.OUTAGE, Doubt.UNCERTAIN)
BUSY = (http_failure(503, "it"), None)
# What the caller sees, and after what share of `verify_timeout` the effect lands.
FATES = (
    *[(None, 0)] * 24,
    *[BUSY] * 4,
    (http_failure(429, "it", retry_after=40), None),
    (http_failure(400, "it"), None),
    (http_failure(500, "it"), None),
    (http_failure(500, "it"), 0),
    *[(_TIMEOUT, lands) for lands in (None, None, 0, 0.5, 0.99)],
    (Failure("Unknown action", Cause.MISTAKE), None),
)


class Claimant:
    """Whoever has been granted a claim."""

    def __init__(self, home, order, answer):
        self.home, self.world, self.luck = home, home.world, home.luck
        self.order, self.answer = order, answer
        self.automation, self.policy = order.automation, order.automation.policy
        self.id = answer.fence.operation_id
        self.operation = answer.journal.idempotency_key
        self.story = self.world.stories[self.operation]
        self.began = self.story.began or self.world.now
        self.wakes_at = 0
        self.queue = None
        self.ended = self.silenced = False
        self.steps = self._go()

    def proceed(self):
        self.wakes_at = next(self.steps, 0)

    def note(self, text):
        self.world.note(f"{self.operation} {text}")

    def targets(self, node):
        device = node.device
        return [rules.target_of(node, self.world.state_of(device))] if device else []

    def call(self, node, place):
        """Make a call, and return its failure."""
        world = self.world
        failure, lands = BUSY if self.home.outage else self.luck.choice(FATES)
        if node.device:
            self.home.watcher.see_call(node.device)
            if world.devices[node.device].away:
                # Home Assistant skips the entity, and raises nothing.
                failure, lands = None, None
        self.note(f"calls {place}: {failure and failure.error}, lands {lands}")
        self.order.called = True
        if node.kind is not Kind.READ and not self.silenced:
            world.call(self.order)
        if node.kind is Kind.SETTING:
            world.give(node.device, node.goal, (self.operation, self.order.key), place)
        if lands is not None and node.kind is Kind.SETTING:
            world.reach(node.device, node.goal)
            if self.policy.verification is not Verification.NONE:
                # The user's verification takes the place of the device's state.
                world.let_off(world.devices[node.device])
        elif lands is not None and node.kind is Kind.ONCE:
            delay = lands * self.policy.verify_timeout
            world.commit(self.operation, self.order, place, self.began, delay)
        return failure

    def check(self, patience, *, misspelt=False):
        """Return whether a check finds the effects, and why it proves nothing."""
        # Where no single step is in doubt, a check has to answer for all of them.
        everything = self.answer.journal.failure is not None
        flaw = "The look-up failed" if self.luck.random() < 0.2 else None

        def finds():
            there = self.world.finds(self.operation, self.order, everything=everything)
            return there and not (flaw or misspelt)

        if not finds():
            yield self.world.time + patience
        found = finds()
        self.note(f"checks: {flaw or found}")
        yield 0
        return found, flaw


class Caller(Claimant):
    """A caller outside any run, which has a lease and makes one call."""

    def __init__(self, *args):
        super().__init__(*args)
        self.lapses_at = self.world.time + self.policy.lease

    def cut_off(self, how):
        self.ended = True

    def _go(self):
        found = failure = None
        if self.answer.verify_first:
            found, flaw = yield from self.check(self.policy.verify_timeout)
            failure = flaw and Failure(flaw, Cause.DECLARED)
        if not (found or failure):
            if self.world.time >= self.lapses_at:
                self.ended = True
                return
            failure = self.call(POST, (0,))
            yield 0
        self.ended, how = True, How.ENDED if failure else How.COMPLETED
        self.note(f"ends: {how}")
        self.home.send(Ending(fence=self.answer.fence, how=how, failure=failure))
