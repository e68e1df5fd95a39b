"""A command: a call to one entity, kept until the entity is known to have obeyed."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ..catalog.kinds import Goal, Kind
from ..catalog.lateness import Row
from .failures import Cause, Failure
from .saved import Saved

# An entity's state and attributes; none if it is missing or unavailable.
type EntityState = tuple[str, Mapping[str, Any]] | None


class Stage(StrEnum):
    """Where a command stands."""

    # The command was sent, and the entity has not reached the goal yet.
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
    # The run can do without the command: other targets of its step have answered, or
    # the step has `continue_on_error`.
    optional: bool = False
    # The entity has obeyed only once it rests at the goal, and is on its way there now.
    to_the_end: bool = False
    is_moving: bool = False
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
    # For so long after the command was due, an entity's silence makes no letter.
    patience: float = 0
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
    def needs_no_letter(self) -> bool:
        """Whether only the history tells of the command's failure."""
        return self.optional and not self.is_urgent

    @property
    def error(self) -> str:
        """The text of its failure, which always names the entity."""
        text = self.failure.error if self.failure else ""
        return text if self.entity_id in text else f"{self.name}: {text}"

    @property
    def is_spent(self) -> bool:
        """Whether a once call has reached its entity, which then did not obey."""
        was_taken = self.kind is Kind.ONCE and self.sends > self.failed_sends
        return was_taken and bool(self.failure and self.failure.cause is Cause.OUTAGE)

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
    # The command has failed, and needs no letter.
    IGNORED = "ignored"
    # Nothing more can be learnt. If its step has failed, it stays so.
    FORGOTTEN = "forgotten"
