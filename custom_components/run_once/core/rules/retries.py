"""When the next attempt comes: soon at first, then slowly until the deadline."""

from ..model.failures import Cause, Failure
from ..model.ledger import Ledger
from ..model.phases import Queued, Waiting
from ..model.records import Operation, Policy, Reason
from .deadlines import deadline, is_too_late, last_try_at
from .late_messages import keep_newest, note_failed_message
from .queues import in_outage, keeps_order, outage_seat, pause, recipient_of
from .transitions import (
    breaker_of,
    count_failure,
    give_up,
    move,
    own_letter,
    write_letter,
)
from .urgency import is_urgent

QUICK_RETRIES = 3
# Growing delays stop here, so that a long outage is not followed by a long wait.
MAX_BACKOFF = 300
MAX_FINISHING_DELAY = 30
# The delay before a call that was postponed, and has not failed.
SHORT_DELAY = 0.5

_NO_TIME = "Its next attempt would begin after its deadline"


def quick_retries(policy: Policy) -> int:
    """Return how many retries come before a person is told."""
    return QUICK_RETRIES if policy.retries is None else policy.retries


def counts_against_breaker(failure: Failure, policy: Policy) -> bool:
    """Whether a failure says that the destination is in trouble."""
    if failure.cause is Cause.REFUSED:
        return policy.safe_to_repeat
    return failure.cause in (Cause.OUTAGE, Cause.DECLARED)


def retry(ledger: Ledger, operation: Operation, failure: Failure) -> None:
    """Plan another attempt after a failure that allows a retry, or give up."""
    work, journal = operation.open_parts()
    policy = work.policy
    has_quick_retries = journal.tries <= QUICK_RETRIES and policy.retries is None
    if has_quick_retries and _is_known_to_fail(ledger, operation):
        journal.tries = QUICK_RETRIES + 1
    used_up = journal.tries > quick_retries(policy)
    breaker = breaker_of(ledger, operation)
    probed = breaker is not None and breaker.probe == operation.id
    if counts_against_breaker(failure, policy) and (
        probed or journal.tries == quick_retries(policy) + 1
    ):
        count_failure(ledger, operation)
    if probed and policy.hold:
        # The probe's failure is the outage's fault, not this operation's.
        journal.tries -= 1
    elif used_up and not work.finishing:
        if policy.retries is None or policy.outlast:
            _retry_slowly(ledger, operation, failure)
        else:
            give_up(ledger, operation, Reason.FAILED)
        return
    elif used_up:
        write_letter(ledger, operation, Reason.FAILED, "It is still being retried")
    wait_until(ledger, operation, ledger.now + _delay(ledger, operation, failure))


def _is_known_to_fail(ledger: Ledger, operation: Operation) -> bool:
    """Whether other operations have shown that quick retries would not help."""
    work, journal = operation.open_parts()
    if work.finishing or keeps_order(work.seat) or not journal.tries:
        return False
    queue = outage_seat(ledger, operation).queue
    if ledger.first_in(queue) is not None:
        return True
    return bool(recipient_of(operation)) and note_failed_message(ledger, queue)


def wait_until(ledger: Ledger, operation: Operation, due_at: float) -> None:
    """Let an operation wait for a time, unless that is after its deadline."""
    work, journal = operation.open_parts()
    if due_at > (last := deadline(operation)):
        if (last_try := last_try_at(operation)) and last_try > ledger.now:
            due_at, journal.had_last_try = last_try, True
        elif is_too_late(operation, due_at):
            give_up(ledger, operation, Reason.EXPIRED, _NO_TIME)
            return
        else:
            due_at = last
    if in_outage(work.seat):
        work.seat = None
    if letter := own_letter(ledger, operation):
        letter.retrying = True
        ledger.save_letter(letter)
    move(ledger, operation, Waiting(due_at))


def _delay(ledger: Ledger, operation: Operation, failure: Failure) -> float:
    work, journal = operation.open_parts()
    delay, earlier = work.policy.retry_delay, max(journal.tries - 1, 0)
    if work.finishing:
        doubled = max(delay, SHORT_DELAY) * 2 ** min(earlier, 10)
        delay = min(doubled, MAX_FINISHING_DELAY)
    elif work.policy.backoff > 1:
        grown = delay * work.policy.backoff ** min(earlier, 64)
        delay = min(grown, max(delay, MAX_BACKOFF)) * ledger.jitter()
    return max(delay, failure.retry_after)


def _retry_slowly(ledger: Ledger, operation: Operation, failure: Failure) -> None:
    """Tell a person, and go on trying without hammering the destination."""
    work, journal = operation.open_parts()
    # Work that asked to wait out an outage makes no letter until its deadline.
    is_quiet = work.policy.outlast and not is_urgent(journal, work.policy)
    if not is_quiet or own_letter(ledger, operation):
        write_letter(ledger, operation, Reason.FAILED)
    least = max(failure.retry_after, work.policy.retry_delay)
    if keeps_order(work.seat):
        slow_tries = journal.tries - quick_retries(work.policy) - 1
        wait_until(ledger, operation, ledger.now + max(pause(slow_tries), least))
        return
    seat = outage_seat(ledger, operation)
    queue = ledger.queue(seat.queue)
    if in_outage(work.seat):
        queue.failures += 1
    elif ledger.first_in(seat.queue) is None:
        queue.failures = 0
    else:
        # Newcomers must not keep putting off the attempt of those who wait.
        least = failure.retry_after
    if in_outage(work.seat) or ledger.first_in(seat.queue) is None:
        least = max(least, pause(queue.failures))
    queue.opens_at = max(queue.opens_at, ledger.now + least)
    ledger.save_queue(queue)
    work.seat = seat
    move(ledger, operation, Queued())
    if recipient_of(operation):
        keep_newest(ledger, seat.queue)
