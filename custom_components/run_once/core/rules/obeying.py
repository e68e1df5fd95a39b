"""Reads from an entity's state whether the entity has obeyed a command."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..catalog import ways
from ..catalog.goals import has_arrived, look_of
from ..catalog.kinds import Kind
from ..catalog.states import JAMMED, NO_STATE
from ..model.commands import Command, End, EntityState, Stage
from ..model.failures import Cause, Failure

# The pause before a lock or a valve that has fallen back is told again.
_PAUSE_AFTER_FALL = 10


def shown_by(command: Command, state: EntityState, now: float) -> Command | End | None:
    """Return what an entity's state changes for a command, if anything."""
    if state is None or state[0] in NO_STATE or command.goal is None:
        return None
    is_there = ways.rests_at if command.to_the_end else has_arrived
    changed = command.before not in (None, look_of(command.goal, *state))
    if is_there(command.goal, *state) and _counts(command, changed=changed):
        return End.OBEYED
    if command.to_the_end:
        return _on_the_way(command, *state, now, changed=changed)
    return End.REPLACED if changed and command.kind is not Kind.ONCE else None


def _counts(command: Command, *, changed: bool) -> bool:
    """Return whether an entity that shows the goal needs the command no more."""
    is_out = command.stage in (Stage.SENT, Stage.LOST)
    if command.kind is not Kind.ONCE:
        # A state does not show all of a command, such as a colour. So a command that
        # may not have got through is still sent to an entity that was there already.
        return changed or is_out
    # A relay that is on may still need its pulse, unless it has just come on.
    if command.stage is Stage.WITH_STEP:
        return changed
    return is_out and command.to_the_end and command.sends > 0


def _on_the_way(
    command: Command,
    state: str,
    attributes: Mapping[str, Any],
    now: float,
    *,
    changed: bool,
) -> Command | End | None:
    """Follow a lock, a door, a valve or an alarm that does not rest at its goal."""
    assert command.goal is not None
    is_sent = command.stage is Stage.SENT
    if not (is_sent or (command.stage is Stage.WITH_STEP and command.is_pending)):
        return None
    if way := ways.way_to(command.goal, state):
        due_at = max(command.due_at, now + way.seconds)
        moving = replace(command, is_moving=True, due_at=due_at)
        return None if command.is_moving else moving
    moved = command.is_moving or changed
    if (is_sent or moved) and ways.may_rest_here(command.action, state, attributes):
        return End.OBEYED
    if moved and ways.can_be_called_off(command.action):
        return End.REPLACED if is_sent else End.FORGOTTEN
    if not (command.is_moving or (changed and state == JAMMED)):
        return None
    if not is_sent:
        return End.FORGOTTEN
    failure = disobeyed(command, (state, attributes))
    if command.kind is Kind.ONCE:
        return lost(command, failure)
    return replace(
        command,
        is_moving=False,
        before=look_of(command.goal, state, attributes),
        due_at=now + _PAUSE_AFTER_FALL,
        failure=None if command.needs_no_letter else failure,
    )


def lost(command: Command, failure: Failure) -> Command | End:
    """Return a command that is no longer sent."""
    if command.needs_no_letter:
        return End.IGNORED
    return replace(command, stage=Stage.LOST, failure=failure, spares_returns=False)


def disobeyed(command: Command, state: EntityState) -> Failure:
    """Return the failure of a command that its entity has not carried out."""
    error = f"The state of {command.entity_id} did not change after {command.action}"
    if command.to_the_end:
        shown = state[0] if state else "unavailable"
        error = f"{command.entity_id} is {shown} after {command.action}"
    return Failure(error, Cause.OUTAGE)


def unavailable(command: Command) -> Failure:
    """Return the failure of a command whose entity is not there."""
    error = f"Missing or unavailable for {command.action}: {command.entity_id}"
    return Failure(error, Cause.OUTAGE)
