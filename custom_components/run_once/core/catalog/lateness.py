"""The table of lateness: how late each call may be. The first line that fits counts."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import lru_cache

from .aims import Aim
from .kinds import is_message


class Row(StrEnum):
    """A group of calls that may be equally late."""

    LETTING_IN = "letting_in"
    PUTTING_BACK = "putting_back"
    SAFETY = "safety"
    MOMENT = "moment"
    LASTING = "lasting"
    OTHER = "other"

    @property
    def is_clean_up(self) -> bool:
        """Whether such a call still follows a step that was too late."""
        return self in (Row.PUTTING_BACK, Row.SAFETY)


SECONDS = {
    Row.LETTING_IN: 10,
    Row.PUTTING_BACK: 24 * 3600,
    Row.SAFETY: 24 * 3600,
    Row.MOMENT: 10,
    Row.LASTING: 3600,
    Row.OTHER: 120,
}
# The classes of the sensors whose runs are emergencies.
DANGERS = ("moisture", "smoke", "gas", "carbon_monoxide")
_TIMED = ("time", "sun", "calendar", "timer", "schedule")
_DOORS = ("garage", "gate", "door", None)


@dataclass(frozen=True, slots=True)
class Case:
    """A call's aim, and what its run adds."""

    aim: Aim
    # The call reverses an earlier step of its run.
    reverses: bool = False
    # A leak, smoke, gas or carbon monoxide started the run.
    emergency: bool = False


def _always(_: Case) -> bool:
    return True


def is_door(case: Case) -> bool:
    """Return whether a call moves a garage door, a gate or a door."""
    return case.aim.action.startswith("cover.") and case.aim.device_class in _DOORS


def _opens_door(case: Case) -> bool:
    return is_door(case) and not case.aim.is_off


def _speaks(case: Case) -> bool:
    is_speaker = case.aim.entity_id.endswith(("_speak", "_announce"))
    return is_speaker or str(case.aim.data.get("message")) == "TTS"


# The row, the patterns of the actions' names, and what else must hold.
_TABLE: tuple[tuple[Row, str, Callable[[Case], bool]], ...] = (
    (Row.LETTING_IN, "lock.unlock lock.open alarm_control_panel.alarm_disarm", _always),
    (
        Row.LETTING_IN,
        "cover.open_cover cover.toggle cover.set_cover_position",
        _opens_door,
    ),
    (Row.PUTTING_BACK, "*", lambda case: case.reverses and not is_door(case)),
    (Row.SAFETY, "valve.* siren.*", lambda case: case.aim.is_off),
    (
        Row.SAFETY,
        "*.turn_off *.set_*_mode fan.*",
        lambda case: case.emergency and case.aim.is_off,
    ),
    (Row.MOMENT, "*.toggle *.toggle_* *.press remote.*_command", _always),
    (Row.MOMENT, "*.increment *.decrement *.increase_* *.decrease_*", _always),
    (Row.MOMENT, "*.select_next *.select_previous *.volume_up *.volume_down", _always),
    (
        Row.MOMENT,
        "timer.change *.media_*_track *.media_play_pause *.play_media",
        _always,
    ),
    (Row.MOMENT, "tts.* assist_satellite.* chime_tts.* notify.alexa_media*", _always),
    (Row.MOMENT, "siren.turn_on *.play_announcement *.announce", _always),
    (Row.MOMENT, "vacuum.locate *.media_seek camera.play_stream", _always),
    (Row.MOMENT, "timer_list.add_time timer_list.subtract_time", _always),
    (Row.MOMENT, "notify.*", _speaks),
    (Row.MOMENT, "light.*", lambda case: case.aim.is_relative),
    (Row.LASTING, "*", lambda case: is_message(case.aim.action)),
    (Row.LASTING, "lock.lock", _always),
    (
        Row.LASTING,
        "switch.* fan.* humidifier.* water_heater.* climate.*",
        lambda case: case.aim.is_off,
    ),
)


@lru_cache(maxsize=512)
def _lines_for(action: str) -> list[tuple[Row, Callable[[Case], bool]]]:
    return [
        (row, holds)
        for row, patterns, holds in _TABLE
        if any(fnmatchcase(action, pattern) for pattern in patterns.split())
    ]


def row_of(case: Case) -> Row:
    """Return the row of the first line that fits a call."""
    lines = _lines_for(case.aim.action)
    return next((row for row, holds in lines if holds(case)), Row.OTHER)


def rows_of_scene(rows: list[Row]) -> list[Row]:
    """Return the rows of a scene's members. A scene puts back all, or nothing."""
    if Row.PUTTING_BACK not in rows:
        return rows
    return [row if row is Row.LETTING_IN else Row.PUTTING_BACK for row in rows]


def is_timed(*sources: object) -> bool:
    """Return whether any of a trigger's type, entity and event is bound to a time."""
    return any(str(source).partition(".")[0] in _TIMED for source in sources)
