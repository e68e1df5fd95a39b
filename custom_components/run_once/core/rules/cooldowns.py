"""The setting `cooldown`: a scope gets at most one run in that time.

Only the start of the latest run is stored, so a changed setting applies at once. The
pause of an open breaker is another thing, and is in `breaker.py`.
"""

from ..model.ledger import Ledger
from ..model.messages import Answer, Outcome, Request
from ..model.records import Latest, Operation, Summary

PREFIX = "cooldown "


def refusal_within(
    request: Request, now: float, holder: Latest | None, winner: Summary
) -> Answer | None:
    """Return the refusal of a delivery that came too near the `holder`'s run."""
    cooldown = request.policy.cooldown
    # A delivery that has waited for the store may be older than the holder.
    if holder is None or abs(now - request.age - holder.at) >= cooldown:
        return None
    return Answer(
        outcome=Outcome.COOLDOWN,
        key=request.key,
        winner=winner,
        winner_id=holder.operation_id,
        began_at=holder.at,
        until=holder.at + cooldown,
    )


def cooldown_refusal(ledger: Ledger, request: Request) -> Answer | None:
    """Return the refusal of a delivery whose scope is in its cooldown."""
    holder = ledger.latest(PREFIX + request.scope) if request.policy.cooldown else None
    if holder is None or not holder.operation_id:
        return None
    operation = ledger.operation(holder.operation_id)
    winner = operation.summary if operation else Summary()
    return refusal_within(request, ledger.now, holder, winner)


def start_cooldown(ledger: Ledger, operation: Operation) -> None:
    """Let a new operation start its scope's cooldown. A replay starts none."""
    work, journal = operation.open_parts()
    if not work.policy.cooldown or work.replay:
        return
    name, at = PREFIX + operation.scope, work.arrived_at
    holder = ledger.latest(name)
    if holder is None or at >= min(holder.at, ledger.now):
        ledger.save_latest(Latest(name, operation.id, journal.idempotency_key, at))


def end_cooldown(ledger: Ledger, scope: str, operation_id: str) -> None:
    """End a scope's cooldown, if this operation has started the cooldown."""
    holder = ledger.latest(PREFIX + scope)
    if holder is not None and holder.operation_id == operation_id:
        ledger.save_latest(Latest(holder.name, "", "", holder.at))


def end_needless_cooldown(ledger: Ledger, operation: Operation) -> None:
    """End the cooldown of an operation that ends without having acted."""
    work, journal = operation.work, operation.journal
    if work and journal and work.policy.cooldown and not journal.may_have_acted:
        end_cooldown(ledger, operation.scope, operation.id)
