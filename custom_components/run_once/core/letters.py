"""What a person can do with a dead letter, or with a key."""

from copy import deepcopy
from dataclasses import replace
from enum import StrEnum

from .breaker import BreakerState
from .failures import Doubt
from .keys import digest
from .ledger import Ledger, LetterChange
from .models import Letter, Operation, Resolution, State, Verification, Work
from .subjects import is_replaced, take_subject
from .transitions import (
    close_letter,
    expiry,
    finish,
    open_letter,
    shelve,
    use_breaker,
    wait,
)

# A replay has its own deadline, which must leave it time to start.
MIN_REPLAY_TIME = 120


class Hindrance(StrEnum):
    """Why a letter was left as it was."""

    UNKNOWN = "unknown"
    CLOSED = "closed"
    IN_PROGRESS = "in_progress"
    NOT_REPLAYABLE = "not_replayable"
    BREAKER = "breaker"
    # `force` overrides these three.
    IN_DOUBT = "in_doubt"
    REPLACED = "replaced"
    DONE_SINCE = "done_since"


def _operation_id(letter: Letter) -> str:
    """Return where the letter's work runs: at its key, or in a place of its own."""
    return letter.operation_id or digest(letter.id)


def _find(ledger: Ledger, letter_id: str) -> Letter | Hindrance:
    if letter := open_letter(ledger, letter_id):
        return letter
    return Hindrance.CLOSED if ledger.letter(letter_id) else Hindrance.UNKNOWN


def replay(
    ledger: Ledger, letter_id: str, *, force: bool, verifies: bool
) -> Hindrance | None:
    """Queue a letter's delivery again. `verifies` is of the automation as it is now."""
    if isinstance(letter := _find(ledger, letter_id), Hindrance):
        return letter
    if letter.delivery.saved is None or letter.delivery.origin is None:
        return Hindrance.NOT_REPLAYABLE
    before = ledger.operation(_operation_id(letter))
    if before and before.work is not None:
        return Hindrance.IN_PROGRESS
    if not force and (risk := _risk(ledger, letter, before, verifies=verifies)):
        return risk
    policy = letter.policy
    breaker = use_breaker(ledger, policy.breaker, policy.breaker_title)
    if breaker is None or (
        not policy.hold
        and (breaker.paused or breaker.state(ledger.now) is BreakerState.OPEN)
    ):
        return Hindrance.BREAKER

    if before and before.state is State.DONE:
        ledger.mark_done_since(before.id)
    progress = deepcopy(letter.progress)
    if force:
        progress.doubt = Doubt.NONE
    # The person answers for whatever the run does before its claim.
    origin = replace(letter.delivery.origin, acted_before=False)
    operation = Operation(
        id=_operation_id(letter),
        scope=letter.scope,
        key=letter.key if letter.operation_id else None,
        state=State.WAITING,
        token=ledger.new_token(),
        began_at=ledger.now,
        expires_at=max(expiry(policy, ledger.now), before.expires_at if before else 0),
        attempt=letter.attempts,
        fingerprint=letter.fingerprint,
        letter_id=letter.id,
        summary=letter.delivery.summary,
        progress=progress,
        work=Work(
            policy=policy if letter.operation_id else replace(policy, subject=None),
            delivery=replace(letter.delivery, id=letter.id, origin=origin),
            first_at=ledger.now,
            deadline=ledger.now + max(policy.give_up_after, MIN_REPLAY_TIME),
            look_until=letter.updated_at + policy.verify_timeout
            if progress.doubt
            else 0,
            replay=True,
            forced=force,
        ),
    )
    take_subject(ledger, operation)
    # Queued by the letter's age, so that many replay in their first order.
    wait(ledger, operation, min(letter.created_at, ledger.now), queued=True)
    ledger.save_letter(letter, LetterChange.REPLAYED)
    return None


def _risk(
    ledger: Ledger, letter: Letter, before: Operation | None, *, verifies: bool
) -> Hindrance | None:
    """Return the harm that a replay could do."""
    if letter.operation_id is None:
        # It goes through the claim as a new delivery, which weighs all this.
        return None
    if letter.done_since or (before and before.state is State.DONE):
        return Hindrance.DONE_SINCE
    policy = letter.policy
    if is_replaced(ledger, policy, letter.progress):
        return Hindrance.REPLACED
    if policy.safe_to_repeat:
        return None
    if before and before.doubt and before.letter_id != letter.id:
        return Hindrance.IN_DOUBT
    can_look = verifies or policy.verification is Verification.CALLER
    return Hindrance.IN_DOUBT if letter.progress.doubt and not can_look else None


def close(ledger: Ledger, letter_id: str, how: Resolution) -> Hindrance | None:
    """Close a letter: resolved if it did happen, discarded if it is not wanted."""
    if isinstance(letter := _find(ledger, letter_id), Hindrance):
        return letter
    operation = ledger.operation(_operation_id(letter))
    if operation and operation.letter_id != letter.id:
        operation = None
    if operation and operation.state is State.RUNNING:
        return Hindrance.IN_PROGRESS
    close_letter(ledger, letter.id, how)
    if operation and operation.work is not None:
        shelve(ledger, operation)
    if operation and operation.key is not None and how is Resolution.RESOLVED:
        finish(ledger, operation)
    return None


def forget(ledger: Ledger, operation_id: str) -> bool | Hindrance:
    """Free a key, and return whether it was live. Its letter stays."""
    if (operation := ledger.operation(operation_id)) is None:
        return False
    if operation.work is not None:
        return Hindrance.IN_PROGRESS
    _remove(ledger, operation)
    return operation.live(ledger.now)


def purge(ledger: Ledger, operation_ids: list[str]) -> int:
    """Remove those of the keys that are still expired, and count them."""
    expired = [
        operation
        for operation in map(ledger.operation, operation_ids)
        if operation and not operation.live(ledger.now)
    ]
    for operation in expired:
        _remove(ledger, operation)
    return len(expired)


def _remove(ledger: Ledger, operation: Operation) -> None:
    if operation.state is State.DONE:
        ledger.mark_done_since(operation.id)
    ledger.delete_operation(operation.id)
