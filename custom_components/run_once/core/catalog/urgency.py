"""Which calls a person must hear of at once, if they fail."""

from functools import lru_cache
from typing import NamedTuple

from .aims import Aim
from .lateness import Case, Row, is_door, row_of

_SECURING = ("lock.lock", "alarm_control_panel.alarm_arm_")
_PATIENT = (Row.SAFETY, Row.LASTING)


def is_urgent_call(aim: Aim) -> bool:
    """Return whether a call is for safety, locks, closes a door or arms."""
    case = Case(aim)
    secures = aim.action.startswith(_SECURING) or (is_door(case) and aim.is_off)
    return secures or row_of(case) is Row.SAFETY


class Stakes(NamedTuple):
    """What a run's steps, as written, say about how late and how urgent the run is."""

    first_row: Row
    has_safety: bool
    has_urgent_step: bool


# Each run of an automation asks the same.
@lru_cache(maxsize=1024)
def stakes_of(actions: tuple[str, ...], names_door: bool, emergency: bool) -> Stakes:
    """Return the stakes of a run. Its covers are blinds unless it names a door."""
    kind = "door" if names_door else "blind"
    aims = [Aim(action, device_class=kind) for action in actions]
    rows = [row_of(Case(aim, emergency=emergency)) for aim in aims]
    return Stakes(
        first_row=rows[0] if rows and rows[0] in _PATIENT else Row.OTHER,
        has_safety=emergency or Row.SAFETY in rows,
        has_urgent_step=any(map(is_urgent_call, aims)),
    )
