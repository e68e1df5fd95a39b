"""Local calendar periods, for work that happens once an hour, day, week or month."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo
from enum import StrEnum
from typing import NamedTuple

# The most by which two time zones differ.
ZONE_SPREAD = 26 * 3600


class ZoneChange(NamedTuple):
    """When the time zone changed, and the zone before the change."""

    at: float
    before: tzinfo


class Period(StrEnum):
    """A stretch of the local calendar."""

    HOUR = "hour"
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def label(self, moment: datetime, changes: Sequence[ZoneChange] = ()) -> str:
        """Name the period that holds a local moment.

        A period that was under way when the time zone changed keeps its name until it
        ends in either zone.
        """
        for at, before in changes:
            if all(
                self._name(datetime.fromtimestamp(at, zone))
                == self._name(moment.astimezone(zone))
                for zone in (before, moment.tzinfo)
            ):
                return self._name(moment.astimezone(before))
        return self._name(moment)

    def _name(self, moment: datetime) -> str:
        # The offset keeps apart the two hours that share a name in autumn.
        formats = {
            "hour": "%Y-%m-%dT%H%z",
            "day": "%Y-%m-%d",
            "week": "%G-W%V",
            "month": "%Y-%m",
        }
        return moment.strftime(formats[self])

    def end(self, moment: datetime) -> float:
        """Return the timestamp at which the period of a local moment ends."""
        today = moment.date()
        match self:
            case Period.HOUR:
                start = moment.replace(minute=0, second=0, microsecond=0)
                return (start.astimezone(UTC) + timedelta(hours=1)).timestamp()
            case Period.DAY:
                day = today + timedelta(days=1)
            case Period.WEEK:
                day = today + timedelta(days=7 - today.weekday())
            case Period.MONTH:
                day = (today.replace(day=1) + timedelta(days=32)).replace(day=1)
        return datetime.combine(day, time(), moment.tzinfo).timestamp()
