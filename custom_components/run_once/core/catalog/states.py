"""The states that mean the same for any entity: absent, off, on the way, or jammed."""

from typing import NamedTuple

NO_STATE = ("unavailable", "unknown")
JAMMED = "jammed"
OFF_OR_SHUT = ("off", "closed")


class Way(NamedTuple):
    """Where a device is going, and how many seconds the way may take."""

    # The start of the goal's state.
    leads_to: str
    seconds: float


ON_THE_WAY = {
    "locking": Way("locked", 120),
    "unlocking": Way("unlocked", 120),
    "closing": Way("closed", 300),
    "opening": Way("open", 300),
    "arming": Way("armed", 600),
    "pending": Way("armed", 600),
    "disarming": Way("disarmed", 120),
}
