"""Words a letter's error, and decides when a changed error is news to a person."""

import re

from ..model.journal import Journal
from ..model.ledger import Ledger, LetterChange
from ..model.records import Letter
from .urgency import is_urgent

_MOST_NAMED = 5
_MORE = re.compile(r"\d+ more commands have failed\. ")


def rename_devices(ledger: Ledger, letter: Letter, named: list[str]) -> None:
    """Put the commands that have failed by now in place of those a letter named."""
    journal, rest = letter.journal, f"{letter.error}. "
    for text in named:
        rest = rest.replace(f"{text.rstrip('.')}. ", "")
    error = letter_error(journal, _MORE.sub("", rest).strip()) or letter.error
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


def letter_error(journal: Journal, *first: str | None) -> str:
    """Return a letter's text, which names the failed devices, the urgent ones first."""
    lost = sorted(journal.lost_commands(), key=lambda command: not command.is_urgent)
    texts = [*first, *(command.error for command in lost[:_MOST_NAMED])]
    if len(lost) > _MOST_NAMED:
        texts.append(f"{len(lost) - _MOST_NAMED} more commands have failed")
    return ". ".join(dict.fromkeys(text.rstrip(".") for text in texts if text))
