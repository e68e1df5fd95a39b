"""Deliveries that are not kept, and the one letter that counts them."""

from dataclasses import replace

from ..model.journal import Journal
from ..model.keys import digest
from ..model.ledger import Ledger, LetterChange
from ..model.records import Delivery, Letter, Policy, Reason

# The most open letters of one scope and reason for deliveries that got no operation.
MAX_REFUSED_LETTERS = 100
_MOST_LINES = 500

CANNOT_WAIT = "It would have had to wait for its turn"


def fold_refused(
    ledger: Ledger, scope: str, delivery: Delivery, reason: Reason, error: str
) -> None:
    """Count a refused delivery in one shared letter, once the limit is reached."""
    why = f"{MAX_REFUSED_LETTERS} dead letters with this reason were open"
    letter_id = digest(("folded", scope, reason))
    letter = _shared_letter(ledger, letter_id, scope, delivery, reason)
    _count(ledger, letter, "not kept", f"{why}. The latest: {error}")


def fold_for_room(ledger: Ledger, scope: str, delivery: Delivery, error: str) -> None:
    """Count a delivery that would have to wait, or be a letter, in a full scope."""
    why = f"this scope was full of dead letters and waiting work. The latest: {error}"
    letter = _shared_letter(ledger, _full_id(scope), scope, delivery, Reason.REJECTED)
    _count(ledger, letter, "not kept", why)


def fold_message(
    ledger: Ledger, scope: str, delivery: Delivery, line: str, error: str
) -> None:
    """Keep a message that newer ones have crowded out, as a line of one letter."""
    letter = _shared_letter(
        ledger, digest(("messages", scope)), scope, delivery, Reason.EXPIRED
    )
    lines = [*(letter.delivery.payload or ()), line][-_MOST_LINES:]
    letter.delivery = replace(letter.delivery, payload=lines)
    why = f"only the newest messages go after an outage. The latest error: {error}"
    _count(ledger, letter, "not sent", why)


def not_kept_while_full(ledger: Ledger, scope: str) -> int:
    """Return how many deliveries the open letter of a full scope has counted."""
    letter = ledger.letter(_full_id(scope))
    return letter.not_kept if letter and letter.closed_at is None else 0


def _full_id(scope: str) -> str:
    return digest(("full", scope))


def _shared_letter(
    ledger: Ledger, letter_id: str, scope: str, delivery: Delivery, reason: Reason
) -> Letter:
    letter = ledger.letter(letter_id)
    if letter is None or letter.closed_at is not None:
        letter = Letter(
            id=letter_id,
            scope=scope,
            key=None,
            operation_id=None,
            reason=reason,
            error="",
            instance=ledger.instance.name,
            created_at=ledger.now,
            updated_at=ledger.now,
            policy=Policy(),
            delivery=Delivery(
                id=letter_id, received_at=ledger.now, origin=delivery.origin
            ),
            journal=Journal(idempotency_key=ledger.new_token()),
        )
    return letter


def _count(ledger: Ledger, letter: Letter, fate: str, why: str) -> None:
    letter.not_kept += 1
    many = f"{letter.not_kept:,} deliveries were"
    count = "1 delivery was" if letter.not_kept == 1 else many
    letter.error = f"{count} {fate}, because {why}"
    # Announce only the first, or a flood of events would cause a flood of alerts.
    ledger.save_letter(letter, LetterChange.MADE if letter.not_kept == 1 else None)
