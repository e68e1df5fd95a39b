"""Which calls a person must hear of at once, if they fail."""

from .aims import Aim
from .lateness import Case, Row, is_door, row_of

_SECURING = ("lock.lock", "alarm_control_panel.alarm_arm_")


def is_urgent_call(aim: Aim) -> bool:
    """Return whether a call is for safety, locks, closes a door or arms."""
    case = Case(aim)
    secures = aim.action.startswith(_SECURING) or (is_door(case) and aim.is_off)
    return secures or row_of(case) is Row.SAFETY
