"""The circuit breaker's state machine."""

from dataclasses import dataclass, field
from enum import StrEnum

MAX_BREAKERS = 500
THRESHOLD = 5
COOLDOWN = 300
# A probe that neither ends nor crashes must not hold the breaker for ever.
PROBE_TIME_LIMIT = 300
# Recording every success would add a page to every commit.
LAST_SUCCESS_RESOLUTION = 10
# Each of these fields of a claim needs a breaker, and so asks for one.
ASKING_FIELDS = ("breaker", "hold", "outlast", "max_parallel")

_DAY = 24 * 3600
_UNUSED_LIFE = 30 * _DAY
# The entry in `wanted_by` for outside callers and templates, which no configuration
# shows.
_CALLERS = ""


class BreakerState(StrEnum):
    """Whether work may pass."""

    CLOSED = "closed"
    OPEN = "open"
    HALF_OPEN = "half_open"


@dataclass(slots=True, kw_only=True)
class Breaker:
    """Stops calls to a destination that keeps failing."""

    name: str
    title: str
    threshold: int = THRESHOLD
    cooldown: float = COOLDOWN
    paused: bool = False
    # The settings that a person has changed, even if they are now the defaults again.
    chosen: list[str] = field(default_factory=list)
    failures: int = 0
    opened_at: float | None = None
    # The id of the operation that holds the probe slot.
    probe: str | None = None
    probe_until: float = 0
    last_success: float | None = None
    # The installations that ask for the breaker, and when each last said so.
    wanted_by: dict[str, float] = field(default_factory=dict)
    # Grows with each change, so that a reader can tell which copy is newer.
    version: int = 0

    @property
    def is_kept(self) -> bool:
        """Whether a person's pause or settings protect the breaker from removal."""
        return self.paused or (self.threshold, self.cooldown) != (THRESHOLD, COOLDOWN)

    def chosen_settings(self) -> set[str]:
        """Return the names of the settings that are not mere defaults."""
        defaults = {"threshold": THRESHOLD, "cooldown": COOLDOWN, "paused": False}
        changed = (
            name for name, default in defaults.items() if getattr(self, name) != default
        )
        return {*self.chosen, *changed}

    @property
    def next_probe(self) -> float | None:
        """When an open breaker becomes half open."""
        return None if self.opened_at is None else self.opened_at + self.cooldown

    def state(self, now: float) -> BreakerState:
        """Work out the breaker's state, so that a new cooldown applies at once."""
        if (next_probe := self.next_probe) is None:
            return BreakerState.CLOSED
        return BreakerState.OPEN if now < next_probe else BreakerState.HALF_OPEN

    def admits_at(self) -> float | None:
        """Return the earliest time at which new work passes; none while paused."""
        if self.paused:
            return None
        return max(self.next_probe or 0, self.probe_until if self.probe else 0)

    def can_proceed(self, now: float) -> bool:
        """Whether new work would pass now."""
        return (admits_at := self.admits_at()) is not None and admits_at <= now

    def take_probe(self, operation_id: str, now: float) -> None:
        """Give the one probe slot to an operation."""
        self.probe = operation_id
        self.probe_until = now + PROBE_TIME_LIMIT

    def note_use(self, now: float) -> bool:
        """Note a use, which delays removal. Return whether the breaker changed."""
        if now - max(self.wanted_by.values(), default=0) < 2 * _DAY:
            return False
        self.wanted_by = self.wanted_by | {_CALLERS: now}
        return True

    def review_users(self, site: str, now: float, *, asked: bool) -> None:
        """Note whether an installation wants the breaker, and forget old uses."""
        users = {
            user: at for user, at in self.wanted_by.items() if now - at < _UNUSED_LIFE
        }
        said_at = users.pop(site, 0)
        if asked:
            # This installation accounts for the earlier uses by unknown callers.
            users.pop(_CALLERS, None)
            users[site] = said_at if now - said_at < _DAY / 2 else now
        self.wanted_by = users

    def reset(self) -> None:
        """Close the breaker. A pause is a person's choice, and stays."""
        self.failures = 0
        self.opened_at = self.probe = None

    def record_success(self, now: float) -> None:
        """Close the breaker because the destination works."""
        self.reset()
        self.last_success = now

    def record_failure(self, now: float, *, probe: bool) -> None:
        """Count an operation that used up its attempts, or a failed probe."""
        self.failures += 1
        if probe or (self.opened_at is None and self.failures >= self.threshold):
            self.opened_at = now
            self.probe = None

    def success_is_news(self, operation_id: str, now: float) -> bool:
        """Whether an operation's success changes anything worth a write."""
        if self.opened_at is not None:
            # Work that began before the breaker opened says nothing about now.
            return self.probe == operation_id
        return (
            self.failures > 0
            or self.last_success is None
            or abs(now - self.last_success) >= LAST_SUCCESS_RESOLUTION
        )
