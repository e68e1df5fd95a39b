"""Which calls are watched to the end, and what a state on the way says."""

from collections.abc import Mapping
from typing import Any

from .aims import Aim
from .goals import Goal, has_arrived
from .lateness import Case, is_door
from .states import ON_THE_WAY, Way

_ARMING = "alarm_control_panel.alarm_arm_"
_WATCHED = (
    *("lock.lock", "lock.unlock"),
    *(_ARMING, "alarm_control_panel.alarm_disarm"),
)
_OPEN = "cover.open_cover"


def is_watched_to_end(aim: Aim) -> bool:
    """Return whether a call is done only once its device rests at the goal.

    Any other device has obeyed once it moves, since people stop a blind halfway.
    """
    if is_door(Case(aim)):
        return aim.is_off or aim.action == _OPEN
    shuts_valve = aim.action.startswith("valve.") and aim.is_off
    return shuts_valve or aim.action.startswith(_WATCHED)


def rests_at(goal: Goal, state: str, attributes: Mapping[str, Any]) -> bool:
    """Return whether a device has reached a goal, and is no longer on its way."""
    return state not in ON_THE_WAY and has_arrived(goal, state, attributes)


def way_to(goal: Goal, state: str) -> Way | None:
    """Return the way on which a device is, if the way leads to the goal."""
    way = ON_THE_WAY.get(state)
    leads_there = way and any(
        it.startswith(way.leads_to) for it in goal.get("state", ())
    )
    return way if leads_there or state == goal.get("moving") else None


def can_be_called_off(action: str) -> bool:
    """Return whether only a person turns a device back from this action's way."""
    return action.startswith(_ARMING)


def may_rest_here(action: str, state: str, attributes: Mapping[str, Any]) -> bool:
    """Return whether a cover is part open, and need go no further.

    A gate may open part way, and a cover with a position and no class may be a blind.
    """
    is_part_open = state == "open" and attributes.get("current_position", 100) != 100
    is_classless = (
        action.startswith("cover.") and attributes.get("device_class") is None
    )
    return is_part_open and (is_classless or action == _OPEN)
