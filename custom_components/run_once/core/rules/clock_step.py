"""Decides which records have their times shifted when the clock jumps."""

from dataclasses import dataclass

from ..model.history import CountedEntry
from ..model.records import FOREVER, Latest, Letter, Operation, Queue
from .breaker import Breaker
from .moving import Record

_DAY = 24 * 3600
# Every time zone's hours and days begin at a multiple of this.
_QUARTER_HOUR = 900


@dataclass(frozen=True, slots=True)
class ClockStep:
    """A jump of the clock. A record that is shifted by the jump keeps its age."""

    by: float
    # The records made from this time on go by the clock as it was before the jump.
    since: float
    # The clock was wrong. If not, time may have passed, as in a paused machine.
    corrects: bool

    def moves(self, record: Record) -> bool:
        """Whether a record's times are to be shifted."""
        match record:
            case Operation(work=None):
                return self._moves_key(record)
            case Operation(work=work) if work is not None:
                # A step back must put off no wait, however long ago it began.
                return self.by < 0 or self._moves(work.arrived_at)
            case Breaker():
                return self._moves(record.opened_at or record.last_success or 0)
            case Queue():
                return self.by < 0 or self._moves(
                    max(record.opens_at, record.last_turn)
                )
            case Letter():
                return self._moves(record.created_at)
            case CountedEntry():
                return self._moves(record.entry.at)
            case Latest():
                return self._moves(record.at)
        return False

    def _moves(self, made_at: float) -> bool:
        return self.corrects and made_at >= self.since

    def _moves_key(self, key: Operation) -> bool:
        """Keep a key for its whole life, even if time may have passed."""
        ends_with_period = key.expires_at % _QUARTER_HOUR == 0
        return (
            key.began_at >= self.since
            and key.expires_at < FOREVER
            and (abs(self.by) > _DAY or not ends_with_period)
        )
