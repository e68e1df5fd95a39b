"""Newer commands replace older ones, and a series keeps only its latest key."""

from ..model.journal import Journal
from ..model.ledger import Ledger
from ..model.records import (
    FOREVER,
    Latest,
    Operation,
    Policy,
    Reason,
    Resolution,
    State,
)
from .transitions import close_letter, end_undone, give_up, own_letter

REPLACED = "A newer run or command replaced it"

# An event that was the latest a moment ago may still be on its way a second time.
_SERIES_GRACE = 24 * 3600


def is_replaced(ledger: Ledger, policy: Policy, journal: Journal) -> bool:
    """Whether a newer command has named the same subject."""
    if policy.subject is None:
        return False
    latest = ledger.latest(f"subject {policy.subject}")
    return latest is None or latest.idempotency_key != journal.idempotency_key


def end_replaced(ledger: Ledger, operation: Operation) -> None:
    """End an operation that is no longer wanted, and so leaves no letter."""
    work, journal = operation.open_parts()
    if work.replay:
        give_up(ledger, operation, Reason.EXPIRED, REPLACED)
        return
    if letter := own_letter(ledger, operation):
        close_letter(ledger, letter.id, Resolution.DISCARDED)
    journal.commands = {}
    end_undone(ledger, operation, "replaced", REPLACED)


def take_subject(ledger: Ledger, operation: Operation) -> None:
    """Become the newest command for the subject, unless a newer one came first."""
    work, journal = operation.open_parts()
    if work.policy.subject is None:
        return
    name = f"subject {work.policy.subject}"
    latest = ledger.latest(name)
    # Only a delivery that was held up can be the older one: a clock that
    # steps back must not make a fresh command lose.
    if latest and work.arrived_at < min(latest.at, ledger.now):
        return
    ledger.save_latest(
        Latest(name, operation.id, journal.idempotency_key, work.arrived_at)
    )
    if latest is None or latest.operation_id == operation.id:
        return
    # An older command that is running learns of this when its attempt ends.
    older = ledger.operation(latest.operation_id)
    if older and older.state is State.WAITING:
        older_work, older_journal = older.open_parts()
        if not older_work.finishing and is_replaced(
            ledger, older_work.policy, older_journal
        ):
            end_replaced(ledger, older)


def take_series(ledger: Ledger, operation: Operation) -> None:
    """Become the latest of a series, and let the one before it expire."""
    work, journal = operation.open_parts()
    if work.policy.series is None:
        return
    name = f"series {work.policy.series}"
    latest = ledger.latest(name)
    ledger.save_latest(Latest(name, operation.id, journal.idempotency_key, FOREVER))
    if (
        latest
        and latest.operation_id != operation.id
        and (older := ledger.operation(latest.operation_id))
    ):
        older.expires_at = min(older.expires_at, ledger.now + _SERIES_GRACE)
        ledger.save_operation(older)
