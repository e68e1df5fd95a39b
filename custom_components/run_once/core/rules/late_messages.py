"""Late messages: after an outage a recipient gets the newest few, and not a flood."""

from datetime import UTC, datetime

from ..model.history import StepRecord
from ..model.ledger import Ledger
from ..model.phases import Queued, Waiting
from ..model.records import Operation, Resolution
from .folding import fold_message
from .judge import Verdict, judge
from .secrecy import masker_for
from .transitions import close_letter, end_undone, move, own_letter

NEWEST = 5
# Failures that are no further apart than this belong to one burst.
_BURST = 10
# The queue is cut each time that it grows, so it is never much longer than `NEWEST`.
_MOST_SEATED = 100
_LONGEST_TEXT = 300
_CROWDED_OUT = f"It was not sent, because {NEWEST} newer messages were waiting"


def note_failed_message(ledger: Ledger, queue: str) -> bool:
    """Count a failure, and return whether a whole burst of messages is failing.

    A burst is over before its first message has used its quick retries.
    """
    burst = ledger.queue(f"burst {queue}")
    earlier = burst.failures if ledger.now - burst.opens_at <= _BURST else 0
    burst.failures, burst.opens_at = earlier + 1, ledger.now
    ledger.save_queue(burst)
    return burst.failures > NEWEST


def keep_newest(ledger: Ledger, queue: str) -> None:
    """Move all but the newest of a recipient's waiting messages into one letter."""
    for operation in map(
        ledger.operation, ledger.seated(queue, _MOST_SEATED)[:-NEWEST]
    ):
        if operation is not None and isinstance(operation.phase, Queued):
            _leave_out_message(ledger, operation)


def _leave_out_message(ledger: Ledger, operation: Operation) -> None:
    """Give up an operation's failed message, and go on with any other work."""
    work, journal = operation.open_parts()
    if (failed := journal.failed_step()) is None:
        return
    place, entry = failed
    due = datetime.fromtimestamp(entry.due_at, UTC).isoformat(timespec="seconds")
    data = entry.saved.text if entry.saved else ""
    text = masker_for(work.delivery, journal).data(data)[:_LONGEST_TEXT]
    line = f"{due} {entry.action} {text}"
    if not entry.is_accepted or entry.is_urgent:
        fold_message(ledger, operation.scope, work.delivery, line, work.error or "")
    journal.settle(place)
    journal.note_sequel(
        StepRecord(operation.attempt, place, entry.action, "replaced", ledger.now)
    )
    journal.tries, journal.had_last_try = 0, False
    # A run that the scheduler is just starting has the old journal.
    operation.token, work.seat = ledger.new_token(), None
    verdict = judge(journal, work.policy)
    if not (journal.failures() or journal.commands):
        if letter := own_letter(ledger, operation):
            close_letter(ledger, letter.id, Resolution.DISCARDED)
        operation.letter_id = None
        if entry.is_last or verdict is Verdict.FINISHED:
            end_undone(ledger, operation, "replaced", _CROWDED_OUT)
            return
    move(ledger, operation, Waiting(ledger.now))
