"""Writes in the journal what a step did."""

from ..catalog.aims import Aim
from ..catalog.calls import CallResult
from ..catalog.kinds import Kind, gives_exit_code, is_logging, is_message, recipients
from ..catalog.urgency import is_urgent_call
from ..model.entries import Branch, Entry, Status
from ..model.failures import Cause, Failure
from ..model.journal import MAX_OWED
from ..model.keys import digest
from ..model.messages import How
from ..model.saved import Saved
from ..redaction import values_in
from .accepted_failures import accept_end_of_blocks, accept_failure, forget_old_rounds
from .attempt import Attempt
from .late_steps import most_patient_row, note_switched
from .step_commands import after_call, note_not_put_back
from .steps import Role, Step, StepEnd

CLAIM = "run_once.claim"
_TOO_MANY = (
    f"It cannot go on where it stopped, because over {MAX_OWED} calls have failed"
)
_MOST_LISTED = 10
# A wait for an event that ends sooner was met already.
_REALLY_WAITED = 0.5
_BUSY = Failure("A script that it calls was already running", Cause.POSTPONED)


def end_step(attempt: Attempt, step: Step, end: StepEnd, now: float) -> None:
    """Note how a step has ended."""
    entry = attempt.tree.find(step)
    if entry is None or entry.status in (Status.CLAIM, Status.HALTED):
        return
    if end.role is Role.DISABLED:
        if entry.failure is None:
            entry.status = Status.DONE
    elif end.skipped:
        return
    elif attempt.halted and end.refused:
        take_back(attempt, step)
    elif end.role is Role.BLOCKS:
        _end_blocks(attempt, step, entry, end, now)
    elif end.role is Role.CALL:
        _end_call(attempt, step, entry, end, now)
    elif entry.is_asleep and end.role is not Role.VERIFICATION:
        _end_wait(attempt, step, entry, end, now)
    else:
        _end_other(attempt, step, entry, end, now)
    if end.left_out:
        note_not_put_back(attempt, end, attempt.tree.place(step), now)


def take_back(attempt: Attempt, step: Step) -> None:
    """Note that a step which was about to begin has not begun."""
    if (entry := attempt.tree.find(step)) is not None:
        attempt.journal.drop_commands_of(attempt.tree.place(step))
        if entry.status is Status.BEGUN and entry.kind is Kind.ONCE:
            entry.status = Status.FAILED if entry.failure else Status.AHEAD


def hold_back(attempt: Attempt, step: Step, why: str) -> None:
    """Halt a run before a step that had been noted as begun."""
    attempt.halted = why
    take_back(attempt, step)


def _end_blocks(
    attempt: Attempt, step: Step, entry: Entry, end: StepEnd, now: float
) -> None:
    attempt.condition_failure = attempt.condition_failure or end.condition_failure
    inner = {
        branch.current.status for branch in entry.branches.values() if branch.current
    }
    goes_on = not (attempt.route and attempt.route.skips(step.block))
    if end.swallowed and goes_on and not (entry.passed or end.cut_off):
        accept_end_of_blocks(attempt, entry, attempt.tree.place(step), now)
        attempt.journal.effects += 1
        attempt.journal.called = True
    elif end.failure is not None and not entry.branches:
        fail_step(attempt, step, entry, end.failure, now, end)
        return
    elif end.missing_scripts and not (entry.branches or end.cut_off):
        error = f"The script that it turns on does not exist: {end.missing_scripts}"
        fail_step(attempt, step, entry, Failure(error, Cause.MISTAKE), now, end)
        return
    elif inner == {Status.HALTED} and end.in_parallel:
        entry.status = Status.HALTED
    attempt.finish_step(step, end.shape)


def _end_call(
    attempt: Attempt, step: Step, entry: Entry, end: StepEnd, now: float
) -> None:
    if (call := end.call) is None:
        take_back(attempt, step)
        return
    journal, place = attempt.journal, attempt.tree.place(step)
    journal.drop_commands_of(place)
    if end.went_off is not None:
        journal.went_off = end.went_off
    attempt.called_at = attempt.called_at or now
    entry.action = call.action or entry.action
    entry.kind = Kind.ONCE if entry.doubt else call.kind
    # The command has ended, and the automation judges for itself how that went.
    if (
        end.reads_exit_code
        and end.raised is None
        and not end.cut_off
        and gives_exit_code(entry.action)
    ):
        call.failure = None
    accepted = _is_accepted(entry, end)
    after_call(attempt, call, entry, place, now, accepted=accepted)
    _note_aims(attempt, entry, place, call)
    if (failure := call.failure) is not None and accepted:
        failure = accept_failure(attempt, entry, place, failure, now)
    if failure is None:
        _pass_call(attempt, step, entry, place, end, now)
    else:
        _fail_call(attempt, step, entry, failure, end, now)


def _is_accepted(entry: Entry, end: StepEnd) -> bool:
    """Whether `continue_on_error` covers a call, now or at the end of a `parallel`."""
    later = end.accepted_later and not entry.passed
    return later or end.accepted or entry.is_accepted


def _note_aims(attempt: Attempt, entry: Entry, place: str, call: CallResult) -> None:
    """Note what a call may have set, and how late and how urgent its retry is."""
    aims = [target.aim for target in call.targets if target.kind is not Kind.READ]
    if call.failure is not None:
        failed = aims or [Aim(entry.action, call.data)]
        entry.row = most_patient_row(attempt, failed)
        entry.is_urgent |= any(map(is_urgent_call, failed))
    if call.may_have_acted:
        note_switched(attempt.journal.switched, aims, done=call.failure is None)
        _note_call_since_failure(attempt, entry, place, aims)


def _fail_call(
    attempt: Attempt,
    step: Step,
    entry: Entry,
    failure: Failure,
    end: StepEnd,
    now: float,
) -> None:
    """Keep a failed call, with all that its retry or replay needs."""
    call = end.call
    assert call is not None
    if call.action and failure.cause is not Cause.MISTAKE:
        entry.saved, entry.shape = attempt.save(call.data), end.shape
    entry.credentials = list(values_in(call.data))
    if is_message(entry.action):
        entry.recipient = digest(str([entry.action, recipients(call.data)]))
    fail_step(attempt, step, entry, failure, now, end)
    forget_old_rounds(attempt, entry, attempt.tree.place(step))
    goes_on = (end.raised is None or end.swallowed) and not (
        entry.passed or end.cut_off
    )
    if goes_on and entry.kind is Kind.ONCE and not is_message(entry.action):
        attempt.note_rewind(step)


def _pass_call(
    attempt: Attempt, step: Step, entry: Entry, place: str, end: StepEnd, now: float
) -> None:
    """Finish the step of a call that has succeeded, or whose failure is dropped."""
    call, journal, accepted = end.call, attempt.journal, _is_accepted(entry, end)
    assert call is not None
    journal.due_at = journal.due_at if entry.passed else now - attempt.late_by
    if entry.failure is not None and attempt.policy.retries is None:
        # The next step that fails gets quick retries of its own.
        journal.tries, journal.had_last_try = 0, False
    # A question that nobody has answered raises an error, and has not failed.
    is_unanswered = end.raised is not None and end.in_parallel and not accepted
    halts = (end.accepted_later or is_unanswered) and not entry.passed
    entry.status = Status.HALTED if halts else Status.DONE
    entry.failure = entry.saved = None
    attempt.finish_step(step, end.shape)
    attempt.unsaved |= entry.kind is Kind.ONCE
    missed = bool(call.targets) and not any(target.reached for target in call.targets)
    error = call.failure.error if call.failure else None
    result = _result(attempt, call, place, missed)
    attempt.record(step, entry.action, result, now, error)
    if call.failure is None and (accepted or not missed):
        journal.called = True
        journal.effects += entry.kind is not Kind.READ
        journal.logged |= is_logging(entry.action)


def _note_call_since_failure(
    attempt: Attempt, entry: Entry, place: str, aims: list[Aim]
) -> None:
    """List a call that a replay would make again, if it rewinds the run."""
    rewind = attempt.journal.open_rewind
    if rewind and rewind.place != place and entry.kind is not Kind.READ:
        name = f"{entry.action} for {aims[0].entity_id}" if aims else entry.action
        rewind.calls = list(dict.fromkeys([*rewind.calls, name]))[:_MOST_LISTED]


def _result(attempt: Attempt, call: CallResult, place: str, missed: bool) -> str:
    """Return what the history says of a call that has not failed its step."""
    if missed or call.failure:
        return "unavailable" if missed else "ignored"
    watched = any(
        command.place == place for command in attempt.journal.commands.values()
    )
    return "sent" if watched else "done"


def _end_wait(
    attempt: Attempt, step: Step, entry: Entry, end: StepEnd, now: float
) -> None:
    if end.cut_off and end.raised is None:
        return
    if end.raised is not None and not end.timed_out:
        _end_other(attempt, step, entry, end, now)
        return
    journal, result = attempt.journal, "timed_out" if end.timed_out else "done"
    entry.ends_at = min(now, entry.ends_at or now)
    journal.woke_at = max(entry.ends_at or 0 for _, entry in journal.entries())
    attempt.record(step, entry.action or step.type, result, now)
    entry.saved = None
    if end.was_met and end.met_late_by is not None:
        attempt.late_by = end.met_late_by
    elif end.was_met and end.took > _REALLY_WAITED:
        # What follows is due at the event that has just come.
        attempt.late_by, attempt.spans_boot = 0, False
    elif end.was_met:
        attempt.late_by = max(attempt.late_by, attempt.blind_for)
    if end.took > _REALLY_WAITED:
        journal.off_for, attempt.blind_for = min(journal.off_for, attempt.late_by), 0
    journal.due_at = attempt.held_since = now - attempt.late_by
    journal.excused_until = min(journal.excused_until, now)
    if end.timed_out:
        # The wait stays the current step, at which a resume would time out again.
        if end.in_parallel:
            entry.status, attempt.unsaved = Status.HALTED, True
        return
    entry.status = Status.DONE
    attempt.finish_step(step, end.shape)
    # Or a step that crashes the process would look like a wait, at every start.
    attempt.has_woken |= attempt.origin is not None and step.type != "delay"
    if attempt.owed and entry.length != 0:
        attempt.owed_before_wait = [
            placed for placed in journal.entries() if placed[1].failure
        ]


def _end_other(
    attempt: Attempt, step: Step, entry: Entry, end: StepEnd, now: float
) -> None:
    if failure := end.condition_failure or (None if end.swallowed else end.failure):
        fail_step(attempt, step, entry, failure, now, end)
    elif step.type == "stop" and end.in_parallel:
        entry.status, entry.failure = Status.HALTED, None
    elif step.type == "stop" or step.action == CLAIM or end.unfinished:
        # A resume has to take these steps again.
        entry.status, entry.failure = Status.AHEAD, None
    else:
        attempt.declined |= end.declined
        entry.status, entry.failure = Status.DONE, None
        attempt.finish_step(step, end.shape)


def fail_step(
    attempt: Attempt,
    step: Step,
    entry: Entry,
    failure: Failure,
    now: float,
    end: StepEnd | None = None,
) -> None:
    """Note a failure. A run that has gone past too many can no longer be resumed."""
    attempt.owed += entry.failure is None
    entry.fail(failure)
    if end and end.raised is not None and not end.swallowed:
        attempt.step_errors.append(end.raised)
    result = "in_doubt" if entry.doubt else "failed"
    attempt.record(step, entry.action or step.type, result, now, failure.error)
    attempt.unsaved = True
    if attempt.owed > MAX_OWED and (end is None or end.raised is None):
        attempt.journal.obstacle = _TOO_MANY
        attempt.journal.effects += bool(entry.doubt)
        attempt.journal.drop_commands_of(attempt.tree.place(step))
        entry.status, entry.failure = Status.DONE, None


def ask_for_script(attempt: Attempt, step: Step, name: str, data: Saved | None) -> None:
    """Note that a step has asked for a script's run, whose block has this name."""
    entry = attempt.tree.entry(step)
    entry.branches.setdefault(name, Branch())
    entry.saved = entry.saved or data


def miss_script(
    attempt: Attempt,
    step: Step,
    name: str,
    end: StepEnd,
    cut_off: How | None,
    now: float,
) -> None:
    """Note that a script's run never began: dropped, or `cut_off` in a queue."""
    if (entry := attempt.tree.find(step)) is None or end.cut_off:
        return
    if cut_off is How.ENDED:
        attempt.interrupted = True
        return
    if not (cut_off or end.accepted):
        # Plain Home Assistant drops the call too. Only a key makes it work to be done.
        if end.failure or attempt.policy.has_given_key:
            fail_step(attempt, step, entry, end.failure or _BUSY, now, end)
            return
        attempt.record(step, entry.action, "dropped", now, _BUSY.error)
    entry.branches[name] = Branch(ended=True)
    attempt.journal.called = True
