"""Ends work that a person has cancelled, or whose automation has been switched off.

A cancellation also stops a live run, and leaves no letter. A switch-off ends only what
Run Once would add to plain Home Assistant: retries, resends and resumes. Neither ends
an `always_finish` operation that has begun.
"""

from ..model.commands import Command, Stage
from ..model.failures import Doubt
from ..model.journal import Journal
from ..model.ledger import Ledger
from ..model.messages import How
from ..model.records import Operation, Policy, Reason, Resolution
from .cooldowns import end_cooldown
from .judge import final_failures
from .obeying import lost, unavailable
from .transitions import close_letter, drop, end_undone, finish, give_up, own_letter
from .urgency import is_urgent

_CANCELLED = "It was cancelled"
_OUR_TRIGGERS = "run_once."


def not_put_back(journal: Journal) -> list[str]:
    """Return the entities that stay as a run has set them, if the run ends now."""
    has_rest = journal.run is not None and not journal.run.ended
    things = [thing for thing, goal in journal.switched.items() if goal and has_rest]
    return sorted({*(thing.split()[0] for thing in things), *_owed_clean_up(journal)})


def _owed_clean_up(journal: Journal) -> list[str]:
    """Return the entities that have yet to be put back, or made safe."""
    commands = journal.commands.values()
    return [command.entity_id for command in commands if command.row.is_clean_up]


def hasten_clean_up(journal: Journal, policy: Policy, now: float) -> bool:
    """End the sleep that comes before a clean-up. Return whether there was any."""
    if journal.sleeps.get(policy.clean_up or "", 0) <= now or not journal.asleep:
        return False
    assert policy.clean_up is not None
    journal.asleep.ends_at = journal.woke_at = journal.sleeps[policy.clean_up] = now
    return True


def end_cancelled(ledger: Ledger, operation: Operation) -> None:
    """End an operation as `cancelled`. Its key is kept if its run may have acted."""
    work, journal = operation.open_parts()
    journal.interrupt(_CANCELLED, Doubt.UNCERTAIN)
    end_cooldown(ledger, operation.scope, operation.id)
    work.error = None
    if work.replay and (letter := own_letter(ledger, operation)):
        # Only the replay is called off, so the letter's event must not be lost.
        work.replay, work.error = False, letter.error
        journal.commands = _no_longer_sent(journal)
        give_up(ledger, operation, letter.reason)
        return
    if letter := own_letter(ledger, operation):
        close_letter(ledger, letter.id, Resolution.DISCARDED)
    if journal.may_have_acted:
        finish(ledger, operation, outcome=How.CANCELLED)
    else:
        journal.restart()
        drop(ledger, operation, How.CANCELLED)


def _no_longer_sent(journal: Journal) -> dict[str, Command]:
    """Return the commands that have not got through, as a letter keeps them."""
    ends = (
        lost(command, command.failure or unavailable(command))
        for command in journal.commands.values()
        if command.failure or command.stage not in (Stage.SENT, Stage.WITH_STEP)
    )
    return {end.id: end for end in ends if isinstance(end, Command)}


def stop_commands(operation: Operation) -> None:
    """Have an operation that was switched off confirm and send no more commands."""
    _, journal = operation.open_parts()
    journal.commands = _no_longer_sent(journal)


def end_switched_off(ledger: Ledger, operation: Operation) -> None:
    """End unfinished work whose automation was switched off, or lost its label."""
    work, journal = operation.open_parts()
    # A sender that was told "stored" has forgotten its event, with or without a key.
    was_sent = (work.delivery.summary.trigger or "").startswith(_OUR_TRIGGERS)
    if (
        work.policy.has_given_key
        or was_sent
        or own_letter(ledger, operation)
        or journal.doubt
        or _owed_clean_up(journal)
        or (journal.failures() and not_put_back(journal))
        or is_urgent(journal, work.policy)
    ):
        give_up(ledger, operation, Reason.UNDELIVERABLE, work.switched_off)
    elif final_failures(journal, work.policy):
        give_up(ledger, operation, Reason.FAILED)
    else:
        journal.commands = {}
        end_undone(ledger, operation, How.SWITCHED_OFF, work.switched_off)
