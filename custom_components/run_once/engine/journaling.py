"""Writes what each step of a run is about to do, and did, in its attempt's journal."""

from dataclasses import replace

from ..core.calls import CallResult
from ..core.failures import Cause, Failure
from ..core.journal import MAX_OWED, Branch, Entry, Status, without_rounds
from ..core.kinds import Kind, is_logging, is_message, makes_safe
from ..core.messages import How, Leeway
from ..core.recovery import UNRECORDED
from ..runs import snapshot, steering
from ..runs.call_kinds import action_of_device
from ..runs.calls import CallWatcher
from ..runs.checks import flaw_in_look_up
from ..runs.config import CLAIM
from ..runs.entities import is_off
from ..runs.errors import FailureError, describe
from ..runs.run import Step
from ..runs.scripts import TURN_ON, Start, missing_scripts, starts_runs
from . import commands
from .access import Access
from .attempt import Attempt
from .overtaking import Overtaking
from .step_errors import failure_is_accepted, is_ignored_later, is_in_parallel

# A shorter wait is not worth a write of its own.
_SHORT_WAIT = 1

_TOO_LATE = Failure("The deadline had passed before this step", Cause.EXPIRED)
_OVERTAKEN = "It is not retried, because a later call may have been meant to undo it"
_TOO_MANY = (
    f"It cannot go on where it stopped, because over {MAX_OWED} calls have failed"
)
_BUSY = Failure("A script that it calls was already running", Cause.POSTPONED)


class Journaling:
    """Turns the steps that the gate sees into entries."""

    def __init__(self, calls: CallWatcher, access: Access) -> None:
        """Take what observes a call, and the clock that the journal goes by."""
        self._calls = calls
        self._now = access.now
        self._overtaking = Overtaking(access)

    def observe(self, step: Step) -> None:
        """Start to gather evidence about a step, in the run's own task."""
        if step.observation is None and step.is_effect:
            step.observation = self._calls.begin(step.config, step.run.context)

    def before(self, attempt: Attempt, step: Step, action: str | None) -> bool:
        """Note a step that is about to begin. Return whether it waits for the disk."""
        if _is_inside_verification(step):
            return False
        if not step.index:
            attempt.blocks.add(step.block)
        entry = attempt.tree.entry(step)
        if step.config.get("enabled") is False:
            return False
        if step.is_look:
            entry.is_last = True
            # Save finished calls first, or a crash and a wrong check would repeat them.
            return attempt.unsaved and not attempt.is_young
        if starts_runs(action) or step.has_blocks:
            entry.status, entry.failure, entry.action = Status.AHEAD, None, action or ""
        if step.type in ("if", "choose", "condition"):
            steering.watch_conditions(step)
        elif step.is_wait:
            self._begin_wait(attempt, step, entry)
        elif step.is_effect and not starts_runs(action):
            return self._begin_call(attempt, step, entry, action or _name_of(step))
        return False

    def _begin_wait(self, attempt: Attempt, step: Step, entry: Entry) -> None:
        now = self._now()
        if entry.is_asleep and entry.ends_at is not None:
            # A clock that steps back must not keep a valve open for longer.
            left = min(max(entry.ends_at - now, 0), entry.length or 0)
            steering.fix_wait(step, left)
            return
        entry.status, entry.failure = Status.BEGUN, None
        entry.length = steering.fix_wait(step)
        entry.ends_at = None if entry.length is None else now + entry.length
        attempt.journal.woke_at = max(attempt.journal.woke_at, entry.ends_at or now)
        attempt.unsaved |= entry.length is None or entry.length >= _SHORT_WAIT

    def _begin_call(
        self, attempt: Attempt, step: Step, entry: Entry, action: str
    ) -> bool:
        kind = self._calls.kind_before(step.config)
        entry.kind = Kind.ONCE if entry.doubt else kind
        entry.is_last = _is_last(attempt, step)
        entry.answers = step.run.plan.response_in_use(step.path)
        place = attempt.tree.place(step)
        limited = attempt.leeway is not Leeway.ALL and kind is not Kind.READ
        if limited and _leeway_for(step, action) not in attempt.leeway:
            # A later message might say that this step has happened.
            attempt.leeway &= ~Leeway.MESSAGES
            entry.action = action
            entry.fail(_TOO_LATE)
            attempt.record(step, action, "expired", self._now())
            steering.skip(step)
            return False
        if attempt.journal.has_gap and kind is Kind.ONCE and entry.failure is None:
            entry.action = action
            self._fail(attempt, step, entry, UNRECORDED)
            steering.skip(step)
            return False
        if entry.failure is None:
            _end_overtaken(attempt, place, action)
        elif entry.saved and entry.shape == step.run.plan.shape(step.path):
            _call_again(attempt, step, entry, place)
        attempt.journal.drop_commands_of(place)
        entry.action = entry.action or action
        if not self._overtaking.before(attempt, step, action, kind):
            entry.status, entry.failure, entry.saved = Status.DONE, None, None
            attempt.journal.called = True
            attempt.finish_step(step)
            attempt.record(step, action, "replaced", self._now())
            steering.skip(step)
            return False
        if entry.kind is not Kind.ONCE:
            return False
        entry.status = Status.BEGUN
        commands.before_once_step(attempt, step, place, self._now())
        return not attempt.is_young

    def after(self, attempt: Attempt, step: Step, *, skipped: bool) -> None:
        """Note how a step has ended. If `skipped`, a resume does not go on from it."""
        if _is_inside_verification(step):
            result = step.observation and _end_observation(step)
            flaw = flaw_in_look_up(step, result or None)
            attempt.checks.flaw = attempt.checks.flaw or flaw
            return
        if (entry := attempt.tree.find(step)) is None:
            return
        if entry.status in (Status.CLAIM, Status.HALTED):
            return
        if step.was_skipped:
            self._after_skipped(attempt, step, entry)
        elif attempt.halted and _was_refused(step):
            take_back(attempt, step)
        elif step.is_look:
            self._after_other(attempt, step, entry)
        elif step.has_blocks or starts_runs(entry.action):
            self._after_blocks(attempt, step, entry, goes_on=not skipped)
        elif step.observation is not None:
            self._after_call(attempt, step, entry)
        elif entry.is_asleep:
            self._after_wait(attempt, step, entry)
        else:
            self._after_other(attempt, step, entry)

    def _after_skipped(self, attempt: Attempt, step: Step, entry: Entry) -> None:
        # Its own `enabled` said so. A step that a resume skips keeps its entry.
        if step.config.get("enabled", True) is not True and entry.failure is None:
            attempt.journal.drop_commands_of(attempt.tree.place(step))
            entry.status = Status.DONE

    def _after_blocks(
        self, attempt: Attempt, step: Step, entry: Entry, *, goes_on: bool
    ) -> None:
        attempt.condition_error = attempt.condition_error or step.condition_error
        inner = {it.current.status for it in entry.branches.values() if it.current}
        if step.swallowed and goes_on and not (entry.passed or step.run.cut_off):
            for branch in entry.branches.values():
                branch.abandon(keep_doubt=False)
            attempt.journal.effects += 1
            attempt.journal.called = True
        elif step.error is not None and not entry.branches:
            self._fail(
                attempt, step, entry, Failure(describe(step.error), Cause.MISTAKE)
            )
            return
        elif entry.action == TURN_ON and (missing := _only_missing(step, entry)):
            error = f"The script that it turns on does not exist: {missing}"
            self._fail(attempt, step, entry, Failure(error, Cause.MISTAKE))
            return
        elif inner == {Status.HALTED} and is_in_parallel(attempt, step):
            entry.status = Status.HALTED
        attempt.finish_step(step)

    def _after_call(self, attempt: Attempt, step: Step, entry: Entry) -> None:
        journal, now = attempt.journal, self._now()
        result = _end_observation(step)
        self._overtaking.after(attempt, step, result)
        place = attempt.tree.place(step)
        began = result.action or step.error or step.result or not step.run.cut_off
        if not began:
            take_back(attempt, step)
            return
        journal.drop_commands_of(place)
        if any(it.entity_id == attempt.run.entity.entity_id for it in result.targets):
            journal.went_off = is_off(attempt.run.entity)
        attempt.called_at = attempt.called_at or now
        entry.action = result.action or entry.action
        entry.kind = Kind.ONCE if entry.doubt else result.kind
        raised = not entry.passed and is_ignored_later(attempt, step)
        accepted = raised or failure_is_accepted(step)
        commands.after_call(attempt, step, result, now, accepted=accepted)
        if result.failure is not None and not accepted:
            if result.action and result.failure.cause is not Cause.MISTAKE:
                entry.saved = step.run.save(result.data)
                entry.shape = step.run.plan.shape(step.path)
            self._fail(attempt, step, entry, result.failure)
            return
        if entry.failure is not None and attempt.policy.retries is None:
            # The next step that fails gets quick retries of its own.
            journal.tries = 0
        entry.status = Status.HALTED if raised else Status.DONE
        entry.failure = entry.saved = None
        attempt.finish_step(step)
        attempt.unsaved |= entry.kind is Kind.ONCE
        missed = bool(result.targets) and not any(it.reached for it in result.targets)
        outcome = "unavailable" if missed else "ignored" if result.failure else "done"
        if outcome == "done" and any(
            it.place == place for it in journal.commands.values()
        ):
            outcome = "sent"
        attempt.record(step, entry.action, outcome, now)
        if accepted or not missed:
            journal.called = True
            journal.effects += entry.kind is not Kind.READ
            journal.logged |= is_logging(entry.action)

    def _after_wait(self, attempt: Attempt, step: Step, entry: Entry) -> None:
        journal, now = attempt.journal, self._now()
        if step.run.cut_off and step.error is None:
            return
        timed_out = isinstance(step.error, TimeoutError)
        if step.error is not None and not timed_out:
            self._after_other(attempt, step, entry)
            return
        entry.ends_at = min(now, entry.ends_at or now)
        journal.woke_at = max(it.ends_at or 0 for _, it in journal.entries())
        attempt.record(
            step, entry.action or step.type, "timed_out" if timed_out else "done", now
        )
        if timed_out:
            # It stays the current step, at which a resume would time out again.
            if is_in_parallel(attempt, step):
                entry.status, attempt.unsaved = Status.HALTED, True
            return
        entry.status = Status.DONE
        attempt.finish_step(step)
        if attempt.owed and entry.length != 0:
            attempt.owed_before_wait = [it for it in journal.entries() if it[1].failure]

    def _after_other(self, attempt: Attempt, step: Step, entry: Entry) -> None:
        error = step.condition_error or (None if step.swallowed else step.error)
        if isinstance(error, FailureError):
            self._fail(attempt, step, entry, error.failure)
        elif error is not None:
            self._fail(attempt, step, entry, Failure(describe(error), Cause.MISTAKE))
        elif step.type == "stop" and is_in_parallel(attempt, step):
            entry.status, entry.failure = Status.HALTED, None
        elif step.type == "stop" or step.action == CLAIM or not _has_run(step):
            # A resume has to take these again.
            entry.status, entry.failure = Status.AHEAD, None
        else:
            attempt.declined |= step.result.get("result") is False
            entry.status, entry.failure = Status.DONE, None
            attempt.finish_step(step)

    def _fail(
        self, attempt: Attempt, step: Step, entry: Entry, failure: Failure
    ) -> None:
        is_new = entry.failure is None
        entry.fail(failure)
        if step.error is not None and not step.swallowed:
            attempt.step_errors.append(step.error)
        outcome = "in_doubt" if entry.doubt else "failed"
        action = entry.action or step.type
        attempt.record(step, action, outcome, self._now(), failure.error)
        attempt.unsaved = True
        attempt.owed += is_new
        if attempt.owed > MAX_OWED and step.error is None:
            attempt.journal.obstacle = _TOO_MANY
            attempt.journal.effects += bool(entry.doubt)
            attempt.journal.drop_commands_of(attempt.tree.place(step))
            entry.status, entry.failure = Status.DONE, None

    def script_asked(self, attempt: Attempt, start: Start) -> None:
        """Note that a step has asked for the run of a script."""
        step = start.caller
        entry = attempt.tree.entry(step)
        entry.branches.setdefault(start.name, Branch())
        params = step.result.get("params", {})
        entry.saved = entry.saved or step.run.save(params.get("service_data", {}))
        attempt.starts.add(start)

    def script_refused(self, attempt: Attempt, start: Start) -> None:
        """Note that a script's run never began."""
        step = start.caller
        if (entry := attempt.tree.find(step)) is None or step.run.cut_off:
            return
        if start.cut_off is How.ENDED:
            attempt.interrupted = True
        elif start.cut_off or failure_is_accepted(step):
            _leave_out(attempt, entry, start)
        elif step.error is not None:
            self._fail(
                attempt, step, entry, Failure(describe(step.error), Cause.MISTAKE)
            )
        elif attempt.policy.has_given_key:
            self._fail(attempt, step, entry, _BUSY)
        else:
            _leave_out(attempt, entry, start)
            attempt.record(step, entry.action, "dropped", self._now(), _BUSY.error)


def _leave_out(attempt: Attempt, entry: Entry, start: Start) -> None:
    """Note that a script's run never began, and is not owed."""
    entry.branches[start.name] = Branch(ended=True)
    attempt.journal.called = True


def take_back(attempt: Attempt, step: Step) -> None:
    """Note that a step which was about to begin has not."""
    if (entry := attempt.tree.find(step)) is not None:
        attempt.journal.drop_commands_of(attempt.tree.place(step))
        if entry.status is Status.BEGUN and entry.kind is Kind.ONCE:
            entry.status = Status.FAILED if entry.failure else Status.AHEAD


def _only_missing(step: Step, entry: Entry) -> str:
    """Name the scripts that a step asked for, if it found none of them."""
    found = entry.branches or step.run.cut_off
    return "" if found else ", ".join(missing_scripts(step))


def _is_inside_verification(step: Step) -> bool:
    return step.block.parent is not None and step.block.parent.is_look


def _was_refused(step: Step) -> bool:
    """Whether we stopped a step, or one of our actions would not let the run pass."""
    stopped = "stop" in step.result and step.type != "stop"
    ours = isinstance(step.error, FailureError) and (step.is_look or not step.is_effect)
    return stopped or ours or step.stopped


def _has_run(step: Step) -> bool:
    """Whether a step was not cut off. Only a call can be, in the middle."""
    return not (step.run.cut_off and (step.type == "call_service" or step.has_blocks))


def _end_observation(step: Step) -> CallResult:
    assert step.observation is not None
    return step.observation.end(step.error, cut_off=step.run.cut_off)


def _name_of(step: Step) -> str:
    if step.type == "device":
        return action_of_device(step.config)
    return "scene.turn_on" if step.type == "scene" else step.type


def _leeway_for(step: Step, action: str) -> Leeway:
    data = step.config.get("data")
    if makes_safe(action, data if isinstance(data, dict) else {}):
        return Leeway.SAFE
    return Leeway.MESSAGES if is_message(action) else Leeway.OTHERS


def _is_last(attempt: Attempt, step: Step) -> bool:
    """Whether no other effect can follow a step, in its script or in the callers."""
    caller: Step | None = step
    while caller is not None and caller.run.plan.is_last_effect(caller.path):
        if caller.run is attempt.run:
            return True
        caller = caller.run.caller
    return False


def _call_again(attempt: Attempt, step: Step, entry: Entry, place: str) -> None:
    """Repeat a failed call with the data that it had, for the entities that need it."""
    assert entry.saved is not None
    action, data = entry.action, snapshot.restore(entry.saved)
    left = [it for it in attempt.journal.commands.values() if it.place == place]
    if entry.kind is Kind.SETTING and len({(it.action, it.data) for it in left}) == 1:
        action = left[0].action
        entity_ids = [it.entity_id for it in left]
        data = snapshot.restore(left[0].data) | {"entity_id": entity_ids}
    steering.call(step, action, data)
    if entry.passed:
        steering.go_on_after_error(step)


def _end_overtaken(attempt: Attempt, place: str, action: str) -> None:
    """Keep "on, wait, off" from becoming "off, on" when the first call has failed."""
    for at, entry in attempt.owed_before_wait:
        related = entry.action.partition(".")[0] == action.partition(".")[0]
        another = without_rounds(at) != without_rounds(place)
        repeated = entry.kind is Kind.ONCE and not is_message(entry.action)
        if entry.failure is not None and related and another and repeated:
            if _OVERTAKEN not in (error := entry.failure.error):
                error = f"{error.rstrip('.')}. {_OVERTAKEN}"
            entry.failure = replace(entry.failure, error=error, cause=Cause.MISTAKE)
