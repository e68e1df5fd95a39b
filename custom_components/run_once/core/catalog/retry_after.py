"""Reads the HTTP header `Retry-After`."""

from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
import math

_LONGEST = 10**9


def retry_after(value: str | None, now: float) -> float:
    """Return the seconds to wait from the Unix time `now`, or 0 if none are given."""
    try:
        seconds = float(value or 0)
    except ValueError:
        seconds = 0
        with suppress(ValueError, OverflowError):
            date = parsedate_to_datetime(value or "")
            # The asctime form names no zone, and HTTP dates are all in UTC.
            seconds = date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now
    return min(max(seconds, 0), _LONGEST) if math.isfinite(seconds) else 0
