"""A clock that stands still while anything works, and then jumps to the next timer.

So a disk takes no time, and two runs that do the same do it at the same moments.
"""

from contextlib import contextmanager
from datetime import timedelta
from functools import lru_cache
from math import ceil
import time
from unittest.mock import patch

from freezegun import freeze_time

from tests.ha.work import POLL, watching_work


@contextmanager
def jumping_clock(loop):
    """Have the event loop skip each sleep in which no thread works for it."""
    select = loop._selector.select

    def skip_sleep(timeout):
        if timeout == 0:
            return select(POLL if work.note_busy_turn() else 0)
        if work.goes_on() or timeout is None:
            return select(None)
        frozen.tick(timedelta(microseconds=ceil(timeout * 1e6)))
        return select(0)

    @lru_cache(maxsize=1)
    def seconds_at(_):
        return time.monotonic()

    with (
        freeze_time("2026-06-10 19:00:00+00:00", ignore=["_pytest"]) as frozen,
        # It would read the stack each time that anything asks for the time.
        patch("freezegun.api.call_stack_inspection_limit", 0),
        # A timer that is due must not be missed by a rounding of so large a time.
        patch.object(loop, "_clock_resolution", 1e-6),
        patch.object(loop, "time", lambda: seconds_at(frozen())),
        patch.object(loop._selector, "select", skip_sleep),
        watching_work(loop) as work,
    ):
        yield frozen
