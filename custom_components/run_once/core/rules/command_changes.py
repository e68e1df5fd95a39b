"""Stores what becomes of the commands of a run that has ended."""

from ..catalog.kinds import Kind
from ..model.entries import Status
from ..model.journal import Journal
from ..model.ledger import Ledger
from ..model.messages import CommandChange
from ..model.phases import Confirming, GivenUp, Running
from ..model.records import Operation, Reason, Work
from .admission import admit_resend
from .deadlines import deadline
from .ending import plan_next
from .letter_errors import update_error
from .transitions import finish, own_letter, write_letter


def change_command(ledger: Ledger, change: CommandChange) -> bool:
    """Store a command's change. Return false if the command is gone or not admitted."""
    operation = ledger.operation(change.operation_id)
    journal = operation.journal if operation else None
    if not operation or not journal or change.command_id not in journal.commands:
        return False
    if change.is_resend and not admit_resend(ledger, operation):
        return False
    named = _errors(journal)
    journal.change_command(
        change.command_id, change.news, operation.attempt, ledger.now
    )
    # A garage may turn back after another step of its run has failed.
    is_news = _errors(journal) != named
    if isinstance(operation.phase, GivenUp):
        if is_news and (letter := own_letter(ledger, operation)):
            letter.journal = journal
            update_error(ledger, letter)
        _reopen_or_update(ledger, operation, journal)
    elif isinstance(operation.phase, Running):
        ledger.save_operation(operation)
    else:
        # A run that was started with the old journal must not go on.
        operation.token = ledger.new_token()
        if isinstance(operation.phase, Confirming) or not journal.failures():
            plan_next(ledger, operation)
        else:
            if is_news:
                write_letter(ledger, operation, Reason.FAILED)
            ledger.save_operation(operation)
    return True


def _errors(journal: Journal) -> list[str]:
    return [command.error for command in journal.lost_commands()]


def _reopen_or_update(ledger: Ledger, operation: Operation, journal: Journal) -> None:
    """Go on with an operation that was given up, if its entities have obeyed."""
    if (letter := own_letter(ledger, operation)) is None:
        ledger.save_operation(operation)
        return
    letter.journal = journal
    ledger.save_letter(letter)
    current = [
        entry for _, entry in journal.entries() if not (entry.passed or entry.branches)
    ]
    only_record = all(
        entry.is_last and (entry.kind is Kind.READ or entry.status is Status.DONE)
        for entry in current
    )
    # The next in order has had its turn by now, or a person has switched the work off.
    is_over = letter.policy.in_order or letter.reason is Reason.UNDELIVERABLE
    if journal.failures() or journal.commands or (is_over and not only_record):
        ledger.save_operation(operation)
        return
    at = letter.delivery.received_at
    operation.work = Work(
        policy=letter.policy,
        delivery=letter.delivery,
        owner=ledger.instance.owner,
        arrived_at=at,
        since=at,
    )
    if only_record and ledger.now > deadline(operation):
        finish(ledger, operation)
    else:
        plan_next(ledger, operation)
