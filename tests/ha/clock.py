"""A clock that stands still while a thread, a process or a destination works.

So a slow disk or a busy machine changes nothing that a test can see: no time limit
runs out during a write or a call, and no test looks before the work is done. When all
is at rest, the clock skips to the next timer.
"""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from time import CLOCK_MONOTONIC, clock_gettime
from unittest.mock import patch

from freezegun import freeze_time

from .work import POLL, watching_work

START = datetime(2026, 6, 10, 19, tzinfo=UTC)
# What a turn of the event loop takes, so that what happens later has a later time.
TURN = 0.0001
# The real seconds for which a test waits for rest.
PATIENCE = 120

_START, _START_SECONDS = START.replace(tzinfo=None), START.timestamp()
_MICROSECOND = timedelta(microseconds=1)


def real_time():
    return clock_gettime(CLOCK_MONOTONIC)


class Clock:
    """The time of an event loop, which a test can move."""

    def __init__(self, loop, work):
        # In microseconds.
        self._passed = 0
        self._readings = count()
        self._loop = loop
        self._select = loop._selector.select
        self._work = work
        # When each of those who wait for rest gives up.
        self._resting = {}

    def read(self):
        """Return the time in UTC, to any thread. No two readings are the same."""
        return _START + (self._passed + next(self._readings)) * _MICROSECOND

    def seconds(self):
        """Return the time as `time.monotonic` does, at a fraction of the cost."""
        return _START_SECONDS + (self._passed + next(self._readings)) / 1e6

    def move_to(self, moment):
        self._passed += (moment - self.read().replace(tzinfo=UTC)) // _MICROSECOND

    async def rest(self):
        """Wait until only time, or the test, can make anything more happen."""
        rested = self._loop.create_future()
        self._resting[rested] = real_time() + PATIENCE
        try:
            assert await rested, "A task never waits, or a thread never answers"
        finally:
            del self._resting[rested]

    def not_waiting_for_threads(self):
        """Let time pass, in a test that keeps a thread waiting on purpose."""
        return patch.object(self._work, "waits_for_threads", False)

    def select(self, timeout):
        """Wait for input in place of the event loop, and let the right time pass."""
        events = self._select(0)
        if busy := bool(events) or timeout == 0:
            if self._work.note_busy_turn():
                events = self._select(POLL)
        else:
            # Asked first, since an answer is sent before its work is seen to be over.
            busy = self._work.goes_on()
            events = self._select(POLL if busy else 0)
        passed = TURN if events or timeout == 0 else 0
        at_rest = not (busy or events)
        for rested, give_up_at in self._resting.items():
            if not rested.done() and (at_rest or real_time() > give_up_at):
                rested.set_result(at_rest)
        if at_rest and not self._resting:
            events, passed = self._sleep(timeout)
        self._passed += round(passed * 1e6)
        return events

    def _sleep(self, timeout):
        """Return the input that has ended a sleep, and the time that has passed."""
        if timeout and not self._work.needs_real_time():
            return [], timeout
        began = real_time()
        events = self._select(timeout)
        # The machine may have been slow to wake us.
        return events, min(real_time() - began, timeout or PATIENCE)


@contextmanager
def steady_clock(loop):
    """Put an event loop, and all that asks for the time, on a `Clock`."""
    with freeze_time(START, ignore=["rig", "_pytest"]), watching_work(loop) as work:
        clock = Clock(loop, work)
        with (
            patch("freezegun.api.get_current_time", clock.read),
            patch.object(loop, "time", clock.seconds),
            patch.object(loop._selector, "select", clock.select),
        ):
            yield clock
