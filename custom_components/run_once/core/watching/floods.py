"""When an automation runs so often that one more run says nothing new about it."""

from dataclasses import dataclass

# Enough to find any loop or duplicate, which a few runs in a row show.
RUNS_A_SECOND = 100


@dataclass(slots=True)
class Pace:
    """How many runs an automation has begun within the latest second."""

    since: float = 0
    runs: int = 0

    def is_flood(self, start: float) -> bool:
        """Count a run, and return whether the second has had more than enough."""
        if not 0 <= start - self.since < 1:
            self.since, self.runs = start, 0
        self.runs += 1
        return self.runs > RUNS_A_SECOND
