"""This machine's time, as it goes into the records.

This clock follows the wall clock, but never jumps by itself. When the wall clock
jumps, this clock keeps its pace until `engine.clock` has shifted the records.
"""

from collections.abc import Callable
import ctypes
import sys
import time

# A smaller step is followed at once, and moves no record.
STEP = 10

# What adjtimex(2) returns for a clock that is not synchronised.
_TIME_ERROR = 5
_TIMEX_SIZE = 256


def is_synchronised() -> bool:
    """Whether the kernel says that a time server keeps the wall clock right."""
    # A request that is all zeros changes nothing.
    request = ctypes.create_string_buffer(_TIMEX_SIZE)
    return sys.platform == "linux" and bool(
        0 <= ctypes.CDLL(None).adjtimex(request) < _TIME_ERROR
    )


def _read() -> tuple[float, float]:
    """Return the wall clock's time, and its origin, which only a step changes."""
    wall = time.time()
    return wall, wall - time.monotonic()


class SteadyClock:
    """A clock that any thread may read, and only the event loop may set."""

    def __init__(self) -> None:
        """Follow the wall clock blindly until `start`."""
        self._on_step: Callable[[], object] | None = None
        self._origin = self._wall_origin = 0.0

    def start(self, on_step: Callable[[], object], ahead: float = 0) -> None:
        """Run so far ahead of the wall clock. Any thread may call `on_step`."""
        self._wall_origin = _read()[1]
        self._origin = self._wall_origin + ahead
        self._on_step = on_step

    def stop(self) -> None:
        """Follow the wall clock blindly again."""
        self._on_step = None

    def now(self) -> float:
        """Return seconds since the epoch."""
        wall, origin = _read()
        if (on_step := self._on_step) is None:
            return wall
        if abs(origin - self._wall_origin) > STEP:
            on_step()
        gap = origin - self._origin
        return wall if abs(gap) <= STEP else wall - gap

    def compare(self) -> tuple[float, bool]:
        """Return the wall clock's lead, and whether that clock has jumped again."""
        origin = _read()[1]
        stepped = abs(origin - self._wall_origin) > STEP
        self._wall_origin = origin
        if abs(origin - self._origin) <= STEP:
            self._origin = origin
        return origin - self._origin, stepped

    def move(self, by: float) -> None:
        """Jump by so many seconds."""
        self._origin += by


STEADY_CLOCK = SteadyClock()


def local_time() -> float:
    """Return seconds since the epoch."""
    return STEADY_CLOCK.now()
