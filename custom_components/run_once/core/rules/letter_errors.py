"""Words a letter's error, and decides when a changed error is news to a person."""

from ..model.journal import Journal
from ..model.ledger import Ledger, LetterChange
from ..model.records import Letter, Operation
from .urgency import is_urgent

_MOST_NAMED = 5


def update_error(ledger: Ledger, letter: Letter) -> None:
    """Have a letter's error name the commands that have failed by now."""
    journal = letter.journal
    error = letter_error(journal, letter.opening) or letter.error
    urgent = is_urgent(journal, letter.policy)
    if news := is_news(letter, journal, error, urgent):
        letter.updated_at = ledger.now
    letter.error, letter.is_urgent = error, urgent
    ledger.save_letter(letter, LetterChange.MADE if news else None)


def is_news(letter: Letter, journal: Journal, error: str, urgent: bool) -> bool:
    """Whether a person who has heard of a letter must hear of its new text too."""
    return urgent > letter.is_urgent or any(
        it.is_urgent and it.entity_id in error and it.entity_id not in letter.error
        for it in journal.lost_commands()
    )


def opening_of(operation: Operation, letter: Letter | None, why: str | None) -> str:
    """Return what a letter's error says before it names the failed devices."""
    work, journal = operation.open_parts()
    error, lost = work.error, journal.lost_commands()
    if lost and letter is not None and error == letter.error:
        # Work that has come from a letter has the letter's whole error.
        error = letter.opening
    elif any(it.failure and error in (it.error, it.failure.error) for it in lost):
        error = None
    return _sentences(why, error)


def letter_error(journal: Journal, opening: str) -> str:
    """Return a letter's text, which names the failed devices, the urgent ones first."""
    lost = sorted(journal.lost_commands(), key=lambda command: not command.is_urgent)
    texts = [opening, *(command.error for command in lost[:_MOST_NAMED])]
    if len(lost) > _MOST_NAMED:
        texts.append(f"{len(lost) - _MOST_NAMED} more commands have failed")
    return _sentences(*texts)


def _sentences(*texts: str | None) -> str:
    return ". ".join(dict.fromkeys(text.rstrip(".") for text in texts if text))
