"""Decides when a command to a single entity is sent again, and when it is lost."""

from dataclasses import replace

from ..catalog.aims import Aim
from ..catalog.kinds import Kind, look_of, sets_state
from ..catalog.lateness import SECONDS, Row
from ..model.commands import Command, End, EntityState, Send, Stage
from ..model.failures import Cause, Doubt, Failure
from .obeying import disobeyed, lost, shown_by, unavailable

# The pause before a command that was turned away is sent again.
_RESEND_DELAY = 10
_LONGEST_RESEND_DELAY = 50
# A device that takes a command and does not obey gets it twice before a person is told.
# If the command may be an hour late, it is sent up to five times.
_SENDS = 2
_PATIENT_SENDS = 5
# The last resend comes so long before the deadline.
_LAST_TRY = 1


def review(command: Command, state: EntityState, now: float) -> Command | End | Send:
    """Decide from the entity's state and the time whether to wait, send or end."""
    if news := shown_by(command, state, now):
        return news
    due, late = now >= command.due_at, now >= command.deadline
    match command.stage:
        case Stage.MISSED if state is None and command.spares_returns:
            return End.REPLACED
        case Stage.LOST if state is not None and command.spares_returns:
            return End.REPLACED
        case Stage.WITH_STEP if due and command.kind is Kind.ONCE:
            return End.FORGOTTEN
        case Stage.SENDING:
            error = f"Home Assistant stopped while {command.name} was being sent"
            return lost(command, Failure(error, Cause.INTERRUPTED, Doubt.UNCERTAIN))
        case Stage.SENT if due and state is None and command.kind is not Kind.ONCE:
            return replace(command, stage=Stage.MISSED)
        case Stage.SENT if due:
            return _after_silence(command, state, now)
        case Stage.MISSED if late:
            return lost(command, command.failure or unavailable(command))
        case Stage.MISSED if state is not None and (due or not command.sends):
            return Send()
        case Stage.MISSED if due and not (command.failure or command.needs_no_letter):
            return replace(command, failure=unavailable(command))
    return command


def _after_silence(
    command: Command, state: EntityState, now: float
) -> Command | End | Send:
    """Decide what follows when an entity has had its time, and is not at the goal."""
    if state and state[0] == command.before == "unknown" and not command.failure:
        # The entity may never report a state, so its silence proves nothing.
        return End.FORGOTTEN
    patient = SECONDS[command.row] >= SECONDS[Row.LASTING]
    taken = command.sends - command.failed_sends
    has_tries = (
        taken < (_PATIENT_SENDS if patient else _SENDS) and now < command.deadline
    )
    sends_again = command.kind is not Kind.ONCE and (command.endless or has_tries)
    # Some healthy devices report a minute or more after they have obeyed.
    if now < (tells_at := command.first_due_at + command.patience):
        return Send() if sends_again else replace(command, due_at=tells_at)
    if not sends_again:
        return lost(command, disobeyed(command, state))
    if taken < _SENDS or command.failure or command.needs_no_letter:
        return Send()
    return replace(command, failure=disobeyed(command, state))


def next_review(command: Command, now: float) -> float | None:
    """Return when time alone will change something for a command."""
    if not command.is_pending:
        return None
    if command.stage is Stage.MISSED and command.due_at <= now:
        return command.deadline
    return command.due_at


def after_send(
    command: Command, failure: Failure | None, state: EntityState, now: float
) -> Command | End:
    """Return a command's next stage, or its end, after a resend."""
    command = replace(command, sends=command.sends + 1, is_moving=False)
    if failure is None:
        is_watched = command.to_the_end or command.kind is not Kind.ONCE
        if command.goal is None or not is_watched:
            return End.OBEYED
        before = look_of(command.goal, *state) if state else None
        due_at = now + command.timeout
        return replace(command, stage=Stage.SENT, before=before, due_at=due_at)
    if command.kind is not Kind.ONCE:
        failure = replace(failure, doubt=Doubt.NONE)
    if failure.doubt or failure.cause not in (Cause.OUTAGE, Cause.INTERRUPTED):
        return lost(command, failure)
    pause = min(
        _RESEND_DELAY * 2 ** min(command.failed_sends, 10), _LONGEST_RESEND_DELAY
    )
    if now + _LAST_TRY < (last_try := command.deadline - _LAST_TRY):
        pause = min(pause, last_try - now)
    return replace(
        command,
        stage=Stage.MISSED,
        due_at=now + max(pause, failure.retry_after),
        failed_sends=command.failed_sends + 1,
        failure=None if command.needs_no_letter else command.failure or failure,
    )


def without_step(command: Command, retry_at: float, now: float) -> Command:
    """Return the command of a failed call, for a run that goes on all the same."""
    command = replace(command, optional=True)
    if command.kind is Kind.ONCE:
        return replace(command, stage=Stage.SENT, due_at=now + command.timeout)
    return replace(
        command, stage=Stage.MISSED, due_at=retry_at, failed_sends=command.sends
    )


def after_time_off(command: Command, seconds: float) -> Command:
    """Return a command whose time, if it is for clean-up, stood still for a while."""
    if not (seconds and command.row.is_clean_up) or command.endless:
        return command
    return replace(command, deadline=command.deadline + seconds)


def after_gap(command: Command) -> Command:
    """Return a command that may have been sent while nothing could be written."""
    is_owed = command.kind is Kind.ONCE and command.stage is Stage.MISSED
    in_doubt = is_owed and not command.endless
    return replace(command, stage=Stage.SENDING) if in_doubt else command


def outlasts_repeat(command: Command, state: EntityState, now: float) -> bool:
    """Whether a command is still owed after another caller gave the same command."""
    # The other caller does not watch whether the door shuts this time.
    if (
        command.to_the_end
        and command.stage in (Stage.SENT, Stage.LOST)
        and command.sends
    ):
        return True
    owed = command.stage not in (Stage.LOST, Stage.SENDING) and now < command.deadline
    return owed and (command.kind is Kind.SETTING or state is None)


def after_newer_command(
    command: Command, newer: Aim, state: EntityState, *, is_own: bool = False
) -> Command | End:
    """Return a command's next stage, or its end, when its entity gets another."""
    is_unseen = command.stage is Stage.SENDING and command.goal is None
    if is_unseen or not sets_state(command.action):
        # A second message, press or snapshot does not stand for the first.
        return command
    if command.kind is Kind.ONCE and command.stage is Stage.WITH_STEP:
        return End.FORGOTTEN
    if state is None and command.failure is not None:
        # The newer command misses the entity too, so the letter stays.
        return replace(
            command,
            stage=Stage.LOST,
            spares_returns=newer.spares_returns,
            is_undone=command.is_undone or is_own,
        )
    return End.REPLACED


def renewed(command: Command, now: float, deadline: float, *, force: bool) -> Command:
    """Return a command for a replay to send again. A command in doubt is unchanged."""
    doubtful = command.failure is not None and command.failure.doubt and not force
    if command.stage is Stage.WITH_STEP or doubtful:
        return command
    failure = command.failure and replace(command.failure, doubt=Doubt.NONE)
    return replace(
        command,
        stage=Stage.MISSED,
        sends=0,
        failed_sends=0,
        is_moving=False,
        first_due_at=now,
        spares_returns=False,
        before=None,
        due_at=now,
        deadline=deadline,
        failure=failure,
    )


def after_touch(command: Command) -> Command | End:
    """Return what becomes of a command whose entity has been touched since."""
    # A lock that somebody has tried by hand, and that is still open, keeps its letter.
    if command.to_the_end and command.stage is Stage.SENT and command.failure:
        return lost(command, command.failure)
    return End.REPLACED
