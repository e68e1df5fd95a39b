"""Wait for something to become true."""

from collections.abc import Callable
import inspect
import time

# Only a wait that fails lasts so long, so this is enough for a very busy machine.
PATIENCE = 60
# Each look may cost a connection, so a wait that lasts looks less often.
_FIRST_PAUSE = 0.01
_LONGEST_PAUSE = 0.06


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


def _quote(predicate: Callable[[], object]) -> str:
    try:
        return inspect.getsource(predicate).strip()
    except OSError, TypeError:
        return repr(predicate)
