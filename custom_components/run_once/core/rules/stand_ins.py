"""What takes the place of a key's record that cannot be read."""

from ..model.failures import Cause, Doubt, Failure
from ..model.journal import Journal
from ..model.phases import Done, GivenUp
from ..model.records import Operation

UNREADABLE = "Its record could not be read, so it may or may not have happened"

# Open work outlives its `ttl`, so the time in its row may have passed.
_SHORTEST_LIFE = 24 * 3600


def stand_in(
    id_: str, scope: str, *, state: str, expires_at: float, now: float, is_open: bool
) -> Operation:
    """Return a record that keeps the key taken. A key not done is put in doubt."""
    done = state == "done"
    failure = Failure(UNREADABLE, Cause.MISTAKE, Doubt.PARTIAL)
    return Operation(
        id=id_,
        scope=scope,
        # The key itself was in the part that cannot be read.
        key=id_,
        phase=Done(None) if done else GivenUp(),
        token="",
        began_at=now,
        expires_at=max(expires_at, now + _SHORTEST_LIFE) if is_open else expires_at,
        journal=None if done else Journal(idempotency_key=id_, failure=failure),
    )
