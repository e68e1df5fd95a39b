"""A run as the engine reports it to the rules. It can be cut off at each `yield`."""

from dataclasses import replace
from functools import partial

from custom_components.run_once.core.admission import permit
from custom_components.run_once.core.ending import note_progress
from custom_components.run_once.core.failures import Cause, Doubt, Failure, http_failure
from custom_components.run_once.core.messages import Ending, EndingKind
from custom_components.run_once.core.models import Verification

_FAILED_LOOKS = 0.25
_TIMEOUT = Failure("Timeout", Cause.OUTAGE, Doubt.UNCERTAIN)
# What the caller sees, and after what share of `verify_timeout` the effect lands.
_FATES = (
    *[(None, 0)] * 6,
    *[(http_failure(503, "it"), None)] * 3,
    (http_failure(429, "it", retry_after=40), None),
    (http_failure(400, "it"), None),
    (http_failure(500, "it"), None),
    (http_failure(500, "it"), 0),
    *[(_TIMEOUT, lands) for lands in (None, None, 0, 0.5, 0.9, 0.99)],
    (Failure("Unknown action", Cause.MISTAKE), None),
    (Failure("Stopped", Cause.DECLARED), None),
    (Failure("Already running", Cause.POSTPONED), None),
)


class StoreDownError(Exception):
    """A write failed, and may or may not have been committed."""


class Run:
    """One granted claim."""

    def __init__(self, home, automation, delivery_id, answer):
        self.home, self.world = home, home.world
        self.automation, self.policy = automation, automation.policy
        self.delivery_id, self.answer = delivery_id, answer
        self.progress = answer.progress
        self.operation = answer.progress.idempotency_key
        self.claimed_at = self.world.time
        self.began = self.world.now
        self.guided = self.policy.verification is Verification.GUIDED
        self.acting = not (self.guided and answer.verify_first)
        # Since the latest checkpoint.
        self.succeeded = 0
        self.verified = self.ended = self.silenced = False
        if self.acting and not answer.resumed:
            self.world.begin_acting(delivery_id)
        self._steps = self._go()

    def proceed(self):
        if self.lapsed:
            # Its caller knows that it may no longer act, but may still report.
            if self.succeeded == self.automation.steps:
                self._end(EndingKind.DONE)
            self.ended = True
            return
        try:
            next(self._steps, None)
        except StoreDownError:
            self.cut_off()

    @property
    def lapsed(self):
        lease = self.policy.lease
        return lease is not None and self.world.time >= self.claimed_at + lease

    def cut_off(self):
        if self.verified:
            self._end(EndingKind.DONE)
        elif self.acting:
            self._fail(Failure("Cut off", Cause.INTERRUPTED, Doubt.UNCERTAIN))
        else:
            self._fail(Failure("Cut off", Cause.POSTPONED))

    def _go(self):
        if self.answer.verify_first and not (yield from self._look_first()):
            return
        if self.home.luck.random() < 0.04 and not self.progress.checkpoints:
            self._end(EndingKind.RELEASED)
            return
        failure = yield from self._act()
        if self.ended:
            return
        if self.guided and (failure is None or failure.doubt or self.succeeded):
            if self.succeeded:
                self._note(acted=True)
            sight = yield from self._look(self.world.time + self.policy.verify_timeout)
            if sight == "found":
                failure = None
            else:
                failure = failure or Failure("Not found", Cause.OUTAGE, Doubt.PARTIAL)
                failure = replace(failure, looked=True, missing=sight == "missing")
        if failure is None:
            self._end(EndingKind.DONE)
        else:
            self._fail(failure)

    def _look_first(self):
        patience = self.answer.look_for if self.guided else self.policy.verify_timeout
        sight = yield from self._look(self.claimed_at + patience)
        if sight == "found":
            self._end(EndingKind.DONE)
        elif self.guided:
            flaw = "The look-up failed" if sight == "flawed" else None
            fence = self.answer.fence
            self.acting = self.home.write(partial(permit, fence=fence, flaw=flaw))
            self.world.note(f"{self.delivery_id} is permitted: {self.acting}")
            self.ended, self.began = not self.acting, self.world.now
            if self.acting and not self.answer.resumed:
                self.world.begin_acting(self.delivery_id)
            yield
        elif sight == "flawed":
            self._fail(Failure("The look-up failed", Cause.DECLARED))
        return not self.ended

    def _look(self, until):
        world, chance = self.world, self.home.luck.random()
        # A misspelt check can be caught only once a step is known to have succeeded.
        blind = chance < _FAILED_LOOKS or (
            chance < 0.6 and self.operation in self.home.warned
        )
        if blind or not world.finds(self.automation):
            yield
            world.pass_time(max(until - world.time, 0))
        self.verified = not blind and world.finds(self.automation)
        miss = "flawed" if chance < _FAILED_LOOKS else "missing"
        sight = "found" if self.verified else miss
        world.note(f"{self.delivery_id} looks: {sight}")
        yield
        return sight

    def _act(self):
        automation = self.automation
        for step in range(len(self.progress.checkpoints), automation.steps):
            failure, lands = self.home.luck.choice(_FATES)
            error = failure and failure.error
            self.world.note(f"{self.delivery_id} step {step}: {error}, lands {lands}")
            if lands is not None:
                delay = lands * self.policy.verify_timeout
                self.world.commit(
                    self.delivery_id, self.operation, step, self.began, delay
                )
            self.succeeded += failure is None
            yield
            if failure is not None:
                return failure
            if automation.checkpoints and step < automation.steps - 1:
                passed = [*self.progress.checkpoints, f"step {step}"]
                self.progress = replace(
                    self.progress, checkpoints=passed, one_effect_left=True
                )
                self.succeeded = 0
                self.ended = not self._note(acted=False)
                yield
        return None

    def _note(self, *, acted):
        job = partial(note_progress, fence=self.answer.fence, progress=self.progress)
        stored = self.home.write(partial(job, acted=acted, asleep_until=None))
        if stored and acted:
            self.home.warned.add(self.operation)
        return stored

    def _fail(self, failure):
        if self.succeeded:
            postponed = failure.cause is Cause.POSTPONED
            cause = Cause.INTERRUPTED if postponed else failure.cause
            failure = replace(failure, cause=cause, doubt=Doubt.PARTIAL)
        self._end(EndingKind.FAILED, failure)

    def _end(self, kind, failure=None):
        self.ended = True
        self.world.note(f"{self.delivery_id} ends {kind}: {failure}")
        self.home.record(Ending(self.answer.fence, kind, None, failure, self.progress))
