"""Whether a late call is still wanted. Every late call asks `why_unwanted`.

A call is late by the time that failures, an absent device or a stopped Home Assistant
have cost since plain Home Assistant would have made the call.
"""

from collections.abc import Callable
from enum import StrEnum

from ..catalog.aims import Aim
from ..catalog.lateness import SECONDS, Row


class Unwanted(StrEnum):
    """Why a late call is not made. The value is a letter's error."""

    TIME = "It would have been too late, so it was not done"
    TOUCH = (
        "It is not retried, because it could undo what a newer event has done. Replay "
        "it if it is still wanted"
    )
    CONDITIONS = "The conditions of its automation no longer hold"


def why_unwanted(
    aim: Aim,
    row: Row,
    *,
    now: float,
    due_at: float,
    deadline: float,
    is_touched: bool,
    conditions_hold: Callable[[bool], bool],
) -> Unwanted | None:
    """Return the test that a late call fails for one target, if any.

    `conditions_hold` is told whether the state that triggered the run must hold too.
    """
    # First, since work that somebody has taken over needs no letter.
    if is_touched:
        return Unwanted.TOUCH
    if now > deadline:
        return Unwanted.TIME
    if aim.is_command and not row.is_clean_up:
        with_trigger = now - due_at > SECONDS[Row.OTHER]
        return None if conditions_hold(with_trigger) else Unwanted.CONDITIONS
    return None
