"""Queues: operations that take turns, because of an order, a breaker or an outage."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..model.entries import without_rounds
from ..model.ledger import Ledger
from ..model.phases import Queued
from ..model.records import Operation, Policy, Seat, Verification
from .deadlines import deadline, excuse_cooldown

# How many operations of a queue run at once, unless they say otherwise.
DRAIN_WIDTH = 4
# The pause between attempts during an outage doubles from the first to the last.
_FIRST_PAUSE = 10
_LONGEST_PAUSE = 60

_ORDER = "order "
_OUTAGE = "outage "


def breaker_queue(breaker: str | None) -> str:
    """Return the name of the queue behind a breaker."""
    return f"breaker {breaker}"


def replay_seat(scope: str, shares: str | None, due_at: float) -> Seat:
    """Return a replay's place. Replays that share an entity go one at a time."""
    return Seat(f"{_ORDER}replay {shares}" if shares else f"replay {scope}", due_at)


def take_seat(ledger: Ledger, operation: Operation) -> None:
    """Give a new or replayed operation the place that its policy asks for."""
    work, _ = operation.open_parts()
    if work.policy.in_order:
        queue = ledger.queue(_ORDER + operation.scope)
        # The clock can step back, so a turn is always later than the one before.
        queue.last_turn = max(queue.last_turn + 0.001, ledger.now)
        ledger.save_queue(queue)
        work.seat = Seat(queue.name, queue.last_turn)
    elif work.policy.max_parallel is not None:
        work.seat = Seat(breaker_queue(work.policy.breaker), work.arrived_at)


def keeps_order(seat: Seat | None) -> bool:
    """Whether a seat is in a queue that nobody may overtake in."""
    return seat is not None and seat.queue.startswith(_ORDER)


def in_outage(seat: Seat | None) -> bool:
    """Whether a seat is in a queue that waits for an outage to end."""
    return seat is not None and seat.queue.startswith(_OUTAGE)


def recipient_of(operation: Operation) -> str:
    """Return whom a failed message is for, if newer messages may crowd it out."""
    work, journal = operation.open_parts()
    policy, failed = work.policy, journal.failed_step()
    checked = policy.verification is not Verification.NONE
    must_go = policy.in_order or policy.has_given_key or checked
    return "" if must_go or failed is None else failed[1].recipient


def outage_seat(ledger: Ledger, operation: Operation) -> Seat:
    """Return a place among those who wait for the same step to work again.

    The place is the last, so an operation that always fails holds up no other. An
    operation that must give way to a newer event stays ahead of the newer event, and
    the messages for one recipient keep their order.
    """
    work, journal = operation.open_parts()
    place, entry = journal.failed_step() or ("", None)
    if recipient := recipient_of(operation):
        return Seat(f"{_OUTAGE}{operation.scope} {recipient}", work.arrived_at)
    turn = work.arrived_at if entry and entry.gives_way else ledger.now
    return Seat(f"{_OUTAGE}{operation.scope} {without_rounds(place)}", turn)


def pause(failures: int) -> float:
    """Return how long to leave a destination alone after so many slow retries."""
    return float(min(_FIRST_PAUSE * 2 ** min(failures, 10), _LONGEST_PAUSE))


def width(seat: Seat, policy: Policy) -> int:
    """Return how many operations of a queue may run at once."""
    if keeps_order(seat) or in_outage(seat):
        return 1
    return policy.max_parallel or DRAIN_WIDTH


def turn_at(ledger: Ledger, operation: Operation) -> float | None:
    """Return when its queue lets an operation start; none while another is ahead."""
    seat = operation.open_parts()[0].seat
    if seat is None or not (keeps_order(seat) or in_outage(seat)):
        return 0
    if keeps_order(seat) and ledger.first_in(seat.queue) != operation.id:
        return None
    return ledger.queue(seat.queue).opens_at


def excuse_wait(ledger: Ledger, operation: Operation) -> None:
    """Keep the time spent waiting for a turn from using up the deadline."""
    work, _ = operation.open_parts()
    if operation.phase == Queued(patient=True) and work.seat is not None:
        work.since = max(work.since, ledger.queue(work.seat.queue).opens_at)
    # The work that has opened a breaker waits for its probe too.
    if in_outage(work.seat) and (breaker := ledger.breaker(work.policy.breaker or "")):
        excuse_cooldown(operation, breaker)


@dataclass(slots=True)
class Turns:
    """A queue's due and overdue operations, and when to check the queue again."""

    due: list[Operation] = field(default_factory=list)
    overdue: list[str] = field(default_factory=list)
    next_at: float | None = None


def next_turns(ledger: Ledger, heads: Sequence[Operation], busy: int) -> Turns:
    """Return which of a queue's first operations start, with so many running."""
    head = heads[0]
    work, _ = head.open_parts()
    assert work.seat is not None
    room = width(work.seat, work.policy) - busy
    if room <= 0 or (at := turn_at(ledger, head)) is None:
        return Turns()
    if at > ledger.now:
        return Turns(next_at=at)
    for operation in heads:
        excuse_wait(ledger, operation)
    if overdue := [
        operation.id for operation in heads if ledger.now >= deadline(operation)
    ]:
        return Turns(overdue=overdue)
    breaker = ledger.breaker(work.policy.breaker) if work.policy.breaker else None
    if breaker is None or (breaker.opened_at is None and not breaker.paused):
        return Turns(due=list(heads[:room]))
    if breaker.can_proceed(ledger.now):
        return Turns(due=[head])
    return Turns(next_at=min(deadline(head), breaker.admits_at() or deadline(head)))
