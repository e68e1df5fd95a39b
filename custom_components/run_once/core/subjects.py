"""Newer commands replace older ones, and a series keeps only its latest key."""

from .ledger import Ledger
from .models import FOREVER, Latest, Operation, Policy, Progress, Reason, State
from .transitions import REPLACED, give_up

# An event that was the latest a moment ago may still be on its way a second time.
_SERIES_GRACE = 24 * 3600


def is_replaced(ledger: Ledger, policy: Policy, progress: Progress) -> bool:
    """Whether a newer command has named the same subject."""
    if policy.subject is None:
        return False
    latest = ledger.latest(f"subject {policy.subject}")
    return latest is None or latest.idempotency_key != progress.idempotency_key


def take_subject(ledger: Ledger, operation: Operation) -> None:
    """Become the newest command for the subject, unless a newer one came first."""
    work, progress = operation.open_parts()
    if work.policy.subject is None:
        return
    name = f"subject {work.policy.subject}"
    latest = ledger.latest(name)
    # Only a delivery that was held up can be the older one: a clock that
    # steps back must not make a fresh command lose.
    if latest and work.first_at < min(latest.at, ledger.now):
        return
    ledger.save_latest(
        Latest(name, operation.id, progress.idempotency_key, work.first_at)
    )
    if latest is None or latest.operation_id == operation.id:
        return
    # An older command that is running learns of this when its attempt ends.
    older = ledger.operation(latest.operation_id)
    if older and older.state is State.WAITING:
        older_work, older_progress = older.open_parts()
        if not older_work.finishing and is_replaced(
            ledger, older_work.policy, older_progress
        ):
            give_up(ledger, older, Reason.EXPIRED, REPLACED)


def take_series(ledger: Ledger, operation: Operation) -> None:
    """Become the latest of a series, and let the one before it expire."""
    work, progress = operation.open_parts()
    if work.policy.series is None:
        return
    name = f"series {work.policy.series}"
    latest = ledger.latest(name)
    ledger.save_latest(Latest(name, operation.id, progress.idempotency_key, FOREVER))
    if (
        latest
        and latest.operation_id != operation.id
        and (older := ledger.operation(latest.operation_id))
    ):
        older.expires_at = min(older.expires_at, ledger.now + _SERIES_GRACE)
        ledger.save_operation(older)
