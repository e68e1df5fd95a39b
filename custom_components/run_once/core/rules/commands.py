"""Commands to single entities: confirm them by their state, and send them again."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from ..catalog.aims import Aim
from ..catalog.kinds import Goal, Kind, has_arrived, look_of, sets_state
from ..catalog.lateness import SECONDS, Row
from ..model.failures import Cause, Doubt, Failure
from ..model.saved import Saved

# The pause before a command that was turned away is sent again.
_RESEND_DELAY = 10
_LONGEST_RESEND_DELAY = 50
# A device that takes a command and does not obey gets it twice before a person is told.
# If the command may be an hour late, it is sent up to five times.
_SENDS = 2
_PATIENT_SENDS = 5
# The last resend comes so long before the deadline.
_LAST_TRY = 1
_NO_STATE = ("unavailable", "unknown")

# An entity's state and attributes; none if it is missing or unavailable.
type EntityState = tuple[str, Mapping[str, Any]] | None


class Stage(StrEnum):
    """Where a command stands."""

    # The command was sent, and the entity's state has not changed yet.
    SENT = "sent"
    # The entity was unavailable, and gets the command on its return.
    MISSED = "missed"
    # The command is on its way, and must not be sent twice.
    SENDING = "sending"
    # Its step failed, but counts as done if the entity reaches the goal.
    WITH_STEP = "with_step"
    # No longer sent. The letter still closes if the entity reaches the goal.
    LOST = "lost"


@dataclass(frozen=True, slots=True, kw_only=True)
class Command:
    """A call to a single entity, kept until the entity is known to have obeyed."""

    id: str
    entity_id: str
    action: str
    data: Saved
    kind: Kind
    stage: Stage
    # The place of the step that gave the command.
    place: str
    goal: Goal | None = None
    # The entity's state before the command, as `look_of` gives it.
    before: str | None = None
    # Other targets of its step answered, so it never makes a letter.
    optional: bool = False
    # The command is clean-up, and is sent until the entity obeys.
    endless: bool = False
    # The entity may just have been given power when it returns, and is left alone.
    spares_returns: bool = False
    # Its own run has since given the entity another command, so no replay sends this.
    is_undone: bool = False
    row: Row = Row.OTHER
    is_urgent: bool = False
    # When plain Home Assistant would have given the command.
    first_due_at: float = 0
    # How often the command has been sent, and how often that has failed.
    sends: int = 0
    failed_sends: int = 0
    # How long the entity may take to obey.
    timeout: float
    # When to act if nothing has happened, and the last time at which it may be sent.
    due_at: float
    deadline: float
    # Set when the command needs a dead letter.
    failure: Failure | None = None

    @property
    def name(self) -> str:
        """Its action and its entity, for people."""
        return f"{self.action} for {self.entity_id}"

    @property
    def is_pending(self) -> bool:
        """Whether the command is still sent or awaited, without a person's help."""
        if self.stage is Stage.WITH_STEP:
            return self.kind is Kind.ONCE
        return self.stage is not Stage.LOST

    @property
    def is_undelivered(self) -> bool:
        """Whether the command has not reached an entity that the step needs."""
        return not self.optional and self.stage not in (Stage.SENT, Stage.WITH_STEP)


class Send:
    """Says that a command has to be sent now."""


class End(StrEnum):
    """Why a command is over."""

    OBEYED = "done"
    # A person or a newer command has taken over.
    REPLACED = "replaced"
    # Nothing more can be learnt. If its step has failed, it stays so.
    FORGOTTEN = "forgotten"


def review(command: Command, state: EntityState, now: float) -> Command | End | Send:
    """Decide from the entity's state and the time whether to wait, send or end."""
    if end := _shown_by(command, state):
        return end
    due, late = now >= command.due_at, now >= command.deadline
    patient = SECONDS[command.row] >= SECONDS[Row.LASTING]
    taken = command.sends - command.failed_sends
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
        case Stage.SENT if due and state is None:
            return replace(command, stage=Stage.MISSED)
        case Stage.SENT if due:
            if taken < _SENDS and not late:
                return Send()
            if not (
                command.endless or (patient and taken < _PATIENT_SENDS and not late)
            ):
                return lost(command, _ignored(command))
            if command.failure is None:
                return replace(command, failure=_ignored(command))
            return Send()
        case Stage.MISSED if late:
            return lost(command, command.failure or unavailable(command))
        case Stage.MISSED if state is not None and (due or not command.sends):
            return Send()
        case Stage.MISSED if due and not command.failure and not command.optional:
            return replace(command, failure=unavailable(command))
    return command


def _shown_by(command: Command, state: EntityState) -> End | None:
    """Return how a command has ended, if the entity's state shows an end."""
    if state is None or state[0] in _NO_STATE or command.goal is None:
        return None
    arrived = has_arrived(command.goal, *state)
    changed = command.before not in (None, look_of(command.goal, *state))
    if command.kind is Kind.ONCE:
        # A relay that is on may still need its pulse, unless it has just come on.
        sent = command.stage is Stage.WITH_STEP
        return End.OBEYED if sent and arrived and changed else None
    # A state does not show all of a command, such as a colour. So one that may not
    # have got through is still sent to an entity that was there already.
    if arrived and (changed or command.stage in (Stage.SENT, Stage.LOST)):
        return End.OBEYED
    return End.REPLACED if changed else None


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
    command = replace(command, sends=command.sends + 1)
    if failure is None:
        if command.kind is Kind.ONCE or command.goal is None:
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
    due_at, failed = now + max(pause, failure.retry_after), command.failed_sends + 1
    return replace(command, stage=Stage.MISSED, due_at=due_at, failed_sends=failed)


def after_time_off(command: Command, seconds: float) -> Command:
    """Return a command whose time, if it is for clean-up, stood still for a while."""
    if not (seconds and command.row.is_clean_up) or command.endless:
        return command
    return replace(command, deadline=command.deadline + seconds)


def outlasts_repeat(command: Command, state: EntityState, now: float) -> bool:
    """Whether a command is still owed after another caller gave the same command."""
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


def lost(command: Command, failure: Failure) -> Command | End:
    """Return a command that is no longer sent."""
    if command.optional:
        return End.FORGOTTEN
    return replace(command, stage=Stage.LOST, failure=failure, spares_returns=False)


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
        first_due_at=now,
        spares_returns=False,
        before=None,
        due_at=now,
        deadline=deadline,
        failure=failure,
    )


def unavailable(command: Command) -> Failure:
    """Return the failure of a command whose entity is not there."""
    error = f"Missing or unavailable for {command.action}: {command.entity_id}"
    return Failure(error, Cause.OUTAGE)


def _ignored(command: Command) -> Failure:
    error = f"The state of {command.entity_id} did not change after {command.action}"
    return Failure(error, Cause.OUTAGE)
