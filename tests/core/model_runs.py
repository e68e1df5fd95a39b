"""Runs, as the engine reports them to the rules. They can be cut off at each `yield`.

They only write down what happens. The real journal and judge say what to skip.
"""

from dataclasses import replace

from custom_components.run_once.core.catalog.kinds import Kind
from custom_components.run_once.core.model.failures import (
    Cause,
    Doubt,
    Failure,
    http_failure,
)
from custom_components.run_once.core.model.journal import Branch, Entry, Status
from custom_components.run_once.core.model.messages import Ending, How, InTime, Progress
from custom_components.run_once.core.model.records import Verification
from custom_components.run_once.core.rules.judge import (
    goes_on,
    is_wanted,
    take_found,
    take_not_found,
)
from custom_components.run_once.engine.tree import pass_current

from .model_world import MESSAGE, SHUT

_TIMEOUT = Failure("Timeout", Cause.OUTAGE, Doubt.UNCERTAIN)
_CUT_OFF = Failure("Cut off", Cause.INTERRUPTED, Doubt.UNCERTAIN)
_BUSY = (http_failure(503, "it"), None)
# What the caller sees, and after what share of `verify_timeout` the effect lands.
_FATES = (
    *[(None, 0)] * 14,
    *[_BUSY] * 3,
    (http_failure(429, "it", retry_after=40), None),
    (http_failure(400, "it"), None),
    (http_failure(500, "it"), None),
    (http_failure(500, "it"), 0),
    *[(_TIMEOUT, lands) for lands in (None, None, 0, 0.5, 0.99)],
    (Failure("Unknown action", Cause.MISTAKE), None),
)
_LEEWAY = {SHUT: InTime.SAFE, MESSAGE: InTime.MESSAGES}


class Attempt:
    """One granted claim."""

    def __init__(self, home, order, answer):
        self.home, self.world, self.luck = home, home.world, home.luck
        self.order, self.answer = order, answer
        self.automation, self.policy = order.automation, order.automation.policy
        self.journal = answer.journal
        self.operation = answer.journal.idempotency_key
        self.claimed_at = self.world.now
        _, self.began = self.world.attempts.get(self.operation, (1, self.claimed_at))
        self.wakes_at = 0
        self.queue = self.opening = None
        self.ended = self.silenced = False
        self._steps = self._go()

    def proceed(self):
        next(self._steps, None)

    def note(self, text):
        self.world.note(f"{self.operation} {text}")

    def _call(self, index):
        step = self.automation.steps[index]
        failure, lands = _BUSY if self.home.outage else self.luck.choice(_FATES)
        self.note(f"step {index}: {failure and failure.error}, lands {lands}")
        self.order.called = True
        if step.kind is not Kind.READ and not self.silenced:
            self.world.call(self.operation, self.order, step, self.claimed_at)
        if lands is not None:
            delay = lands * self.policy.verify_timeout
            self.world.commit(self.operation, self.order, index, self.began, delay)
        return failure

    def _check(self, patience, *, misspelt=False):
        """Return whether a check finds the effects, and why it proves nothing."""
        world, until = self.world, self.world.time + patience
        # Where no single step is in doubt, a check has to answer for all of them.
        kinds = (Kind.ONCE, Kind.SETTING) if self.journal.failure else (Kind.ONCE,)
        flaw = "The look-up failed" if self.luck.random() < 0.2 else None
        if flaw or misspelt or not world.finds(self.order, kinds):
            yield
            world.pass_time(max(until - world.time, 0))
        found = not (flaw or misspelt) and world.finds(self.order, kinds)
        self.note(f"checks: {flaw or found}")
        yield
        return found, flaw

    def _send(self, ending):
        self.ended = True
        self.note(f"ends: {ending.how}")
        self.world.move(self.policy)
        self.home.send(ending)


class Caller(Attempt):
    """A caller outside any run, which has a lease and makes one call."""

    def __init__(self, *args):
        super().__init__(*args)
        self.lapses_at = self.world.time + self.policy.lease

    def cut_off(self, how):
        self.ended = True

    def _go(self):
        fence = self.answer.fence
        if self.answer.verify_first:
            found, flaw = yield from self._check(self.policy.verify_timeout)
            if found or flaw:
                how = How.COMPLETED if found else How.ENDED
                failure = flaw and Failure(flaw, Cause.DECLARED)
                self._send(Ending(fence=fence, how=how, failure=failure))
                return
        if self.world.time >= self.lapses_at:
            self.ended = True
            return
        failure = self._call(0)
        yield
        how = How.ENDED if failure else How.COMPLETED
        self._send(Ending(fence=fence, how=how, failure=failure))


class Run(Attempt):
    """A run of an automation: its steps, and then its verification if it has one."""

    def __init__(self, *args, only_checks=False, is_replay=False):
        super().__init__(*args)
        journal = self.journal
        self.only_checks, self.is_replay = only_checks, is_replay
        self.in_time = self.answer.in_time
        self.earlier_doubt = self.calling = None
        self.called_at = self.index = 0
        self.unsaved = False
        self.is_retry = self.order.called and bool(journal.failures())
        self.resumes = journal.must_resume and not only_checks
        if not only_checks:
            self.earlier_doubt = journal.failure if journal.doubt else None
            if not self.resumes:
                journal.restart()
            journal.run, journal.failure = journal.run or Branch(), None

    def cut_off(self, how):
        """End it as a reload or a switch would."""
        if self.calling is not None:
            self.calling.fail(_CUT_OFF)
        unwanted = self.journal.must_resume and not self.policy.always_finish
        if how is How.SWITCHED_OFF and unwanted and not self.only_checks:
            self.journal.run.abandon(keep_doubt=True)
            self.journal.run.prune()
            self.world.want_only(self.operation, self.index)
            self._end(how)
        else:
            self._end()

    def _go(self):
        if self.only_checks:
            yield from self._verify(self.answer.lands_within)
            return
        if not self.resumes and self.luck.random() < 0.04:
            self._decline()
            return
        root, steps = self.journal.run, self.automation.steps
        guided = self.policy.verification is Verification.GUIDED
        skipping = self.resumes and (root.ended or root.entries)
        for index in range(len(steps) + guided):
            entry = root.entries.get(str(index))
            if skipping:
                if entry is None or not is_wanted(entry, self.journal, self.policy):
                    continue
                skipping = not goes_on(entry, self.journal, self.policy)
                if entry.status is Status.DONE:
                    continue
            if entry is None:
                pass_current(root)
                entry = root.entries[str(index)] = Entry(type="step")
            self.index = index
            if index == len(steps):
                yield from self._verify_after_steps(entry)
            elif steps[index].delay:
                yield from self._wait(entry, steps[index].delay)
            else:
                yield from self._take_call(entry, index)
            if self.ended:
                return
        if not skipping:
            pass_current(root)
            root.ended = True
        root.prune()
        self._end()

    def _decline(self):
        """Let a condition end it before its first call."""
        if not (self.is_retry or self.order.replayed):
            self.home.note_declined(self.operation)
        self.journal.run.ended = True
        self._end()

    def _wait(self, entry, length):
        world, journal = self.world, self.journal
        if not entry.is_asleep:
            entry.status, entry.length = Status.BEGUN, length
            entry.ends_at = world.now + length
            journal.woke_at = max(journal.woke_at, entry.ends_at)
            world.wakes[self.operation] = journal.woke_at
            self.save()
        self.note(f"waits for {entry.ends_at - world.now:.0f} s")
        self.wakes_at = world.time + min(entry.ends_at - world.now, length)
        yield
        journal.woke_at = entry.ends_at = min(world.now, entry.ends_at)
        entry.status = Status.DONE

    def _take_call(self, entry, index):
        steps, journal = self.automation.steps, self.journal
        step = steps[index]
        entry.kind, entry.action = step.kind, step.action
        entry.is_last = all(it.kind is Kind.READ for it in steps[index + 1 :])
        needs = _LEEWAY.get(step, InTime.OTHERS)
        if step.kind is not Kind.READ and needs not in self.in_time:
            self.in_time &= ~InTime.MESSAGES
            entry.fail(Failure("Too late", Cause.EXPIRED))
            return
        self.calling = entry
        if step.kind is Kind.ONCE:
            entry.status = Status.BEGUN
            if not self.save():
                entry.status = Status.FAILED if entry.failure else Status.AHEAD
                self._end()
                return
            yield
        elif self.unsaved:
            self.save()
        failure = self._call(index)
        yield
        self.calling, self.called_at = None, self.called_at or self.world.now
        self.unsaved |= failure is not None or step.kind is Kind.ONCE
        if failure is None:
            if entry.failure is not None and self.policy.retries is None:
                journal.tries = 0
            entry.status, entry.failure, journal.called = Status.DONE, None, True
            journal.effects += step.kind is not Kind.READ
            return
        entry.fail(failure)
        # Home Assistant raises some failures, and only logs others.
        if not entry.passed and self.luck.random() < 0.5:
            self.note("raises")
            self._end()

    def _verify_after_steps(self, entry):
        entry.is_last = True
        if self.unsaved and not self.save():
            self._end()
            return
        entry.status = Status.BLOCKED
        if all(it.doubt for it in self.journal.failures()):
            yield from self._verify(self.policy.verify_timeout)
        else:
            self._end()

    def _verify(self, patience):
        journal = self.journal
        # A misspelt check can be caught only if every call is known to have succeeded.
        misspelt = (
            not (journal.doubt or self.earlier_doubt) and self.luck.random() < 0.1
        )
        found, flaw = yield from self._check(patience, misspelt=misspelt)
        if not found:
            take_not_found(journal, self.policy, flaw, replay=self.is_replay)
            self._end()
            return
        nothing_left = take_found(journal, replay=self.is_replay)
        self.earlier_doubt = None
        if journal.failures() or (self.only_checks and not nothing_left):
            self._end()
        else:
            journal.run = Branch(ended=True)
            self._end(How.COMPLETED)

    def _snapshot(self, *, final):
        journal = self.journal
        journal.serial, self.unsaved = journal.serial + 1, False
        left = journal.run and (not journal.run.ended or journal.failures())
        if self.earlier_doubt and (left or not final or not journal.called):
            return replace(
                journal.copy(), failure=journal.failure or self.earlier_doubt
            )
        return journal.copy()

    def _opening(self):
        age = self.world.now - self.claimed_at
        return self.opening and replace(self.opening, age=max(age, 0))

    def save(self):
        """Store the journal, and return whether the run may go on."""
        journal = self._snapshot(final=False)
        stored = self.home.send(
            Progress(fence=self.answer.fence, journal=journal, opening=self._opening())
        )
        if stored is None:
            return self.policy.own_key or self.policy.always_finish
        self.opening = None
        return stored

    def _end(self, how=How.ENDED):
        self._send(
            Ending(
                fence=self.answer.fence,
                how=how,
                journal=self._snapshot(final=True),
                called_at=self.called_at,
                opening=self._opening(),
            )
        )
