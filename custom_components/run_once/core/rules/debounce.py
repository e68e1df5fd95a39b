"""Bursts: deliveries of the same content that follow each other closely."""

from dataclasses import dataclass, replace

from ..model.ledger import Ledger
from ..model.records import Latest

# Seconds by which the clocks of two instances may differ.
_CLOCK_SLACK = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Pulse:
    """A delivery that may begin a burst or belong to a burst."""

    # Stands for the scope and the content, or for the scope and an entity.
    name: str
    # The name of the burst, if this delivery begins one.
    token: str
    # An entity's state, with which the token ends. Another state ends the burst.
    state: str = ""
    window: float
    extend: bool


def burst_of(pulse: Pulse, latest: Latest | None, now: float) -> Latest:
    """Return the burst that a delivery belongs to. `at` is when its window ends."""
    ends = now + pulse.window
    # A clock that has stepped back must not leave a button dead until it catches up.
    if (
        latest is None
        or not now < latest.at <= ends + _CLOCK_SLACK
        or not latest.idempotency_key.endswith(pulse.state)
    ):
        return Latest(pulse.name, "", pulse.token, ends)
    return replace(latest, at=ends) if pulse.extend else latest


def join_burst(ledger: Ledger, pulse: Pulse, remembered: Latest | None) -> Latest:
    """Return a delivery's burst, and store a burst that is new or has grown.

    The burst that the caller has `remembered` may have begun while the store was down.
    """
    stored = ledger.latest(pulse.name)
    latest = max(
        filter(None, (stored, remembered)), key=lambda known: known.at, default=None
    )
    if (burst := burst_of(pulse, latest, ledger.now)) != stored:
        ledger.save_latest(burst)
    return burst
