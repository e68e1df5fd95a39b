"""This machine's clock, read the way that Home Assistant reads it."""

from homeassistant.util import dt as dt_util


def local_time() -> float:
    """Return seconds since the epoch."""
    return dt_util.utcnow().timestamp()
