"""Wait for something to become true."""

from collections.abc import Callable
from functools import partial
import inspect
import time

# Only a wait that fails lasts so long, so this is enough for a very busy machine.
PATIENCE = 60
# Each look may cost a connection, so a wait that lasts looks less often.
_FIRST_PAUSE = 0.01
_LONGEST_PAUSE = 0.06
_JOB_PAUSE = 0.5


def until[T](
    predicate: Callable[[], T | None],
    timeout: float = PATIENCE,
    *,
    seen: Callable[[], object] | None = None,
) -> T:
    """Return the predicate's first true value.

    The failure quotes the predicate, and what `seen` returns at that moment.
    """
    __tracebackhide__ = True
    deadline = time.monotonic() + timeout
    pause = _FIRST_PAUSE
    while not (value := predicate()):
        if time.monotonic() > deadline:
            last = seen() if seen else value
            raise TimeoutError(
                f"Not true after {timeout:g} s: {_quote(predicate)}\nSeen: {last!r}"
            )
        time.sleep(pause)
        pause = min(pause * 1.5, _LONGEST_PAUSE)
    return value


def until_counted(count: Callable[[], int], wanted: int) -> None:
    """Wait for a long job, for as long as its count goes on rising."""
    __tracebackhide__ = True
    while (reached := count()) < wanted:
        time.sleep(_JOB_PAUSE)
        until(partial(_exceeds, count, reached), seen=count)


def _exceeds(count: Callable[[], int], reached: int) -> bool:
    return count() > reached


def _quote(predicate: Callable[[], object]) -> str:
    try:
        return inspect.getsource(predicate).strip()
    except OSError, TypeError:
        return repr(predicate)
