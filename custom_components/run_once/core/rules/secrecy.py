"""Finds the secrets of stored work, and drops the data of work that has ended."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
import json
from typing import Any

from ..model.entries import Branch
from ..model.journal import Journal
from ..model.records import Delivery
from ..model.saved import Saved
from ..redaction import Masker, holds_secret
from .help_given import SETBACKS

_DROPPED = "It cannot go on where it stopped, because its variables were deleted"


def _branches(*tops: Branch | None) -> Iterator[Branch]:
    for top in filter(None, tops):
        yield top
        for _, entry in top.walk():
            yield from entry.branches.values()


def masker_for(delivery: Delivery, journal: Journal) -> Masker:
    """Return a masker that knows the secrets in work's event, variables and calls."""
    named: list[tuple[str, Saved | None]] = [("", delivery.saved)]
    named += (("", command.data) for command in journal.commands.values())
    data: list[Any] = [delivery.payload]
    for branch in _branches(journal.start, journal.run):
        named += branch.variables.items()
        named += (("", entry.saved) for entry in branch.entries.values())
    for name, saved in named:
        with suppress(ValueError, RecursionError):
            if saved:
                data.append({name: json.loads(saved.text)})
    data += ({"credentials": entry.credentials} for _, entry in journal.entries())
    # The calls come first, since a sender's data may name too many secrets.
    return Masker(*reversed(data))


def has_delayed_secret(journal: Journal) -> bool:
    """Return whether a command with a secret has had to wait for its device."""
    commands = journal.commands.values()
    places = {it.place for it in journal.records if commands and it.result in SETBACKS}
    return any(it.place in places and holds_secret(it.data.text) for it in commands)


def drop_data(journal: Journal, *, may_go_on: bool) -> None:
    """Drop the data in the journal of work that has ended, and has no open letter.

    The same event may come again and go on with the work. That run renders the failed
    calls anew, and needs the variables, of which only those with a secret go.
    """

    def stays(saved: Saved, name: str = "") -> bool:
        if may_go_on and not holds_secret(f'"{name}":{saved.text}'):
            return True
        journal.obstacle = journal.obstacle or _DROPPED
        return False

    # Other copies of the journal share these.
    journal.start = journal.start and journal.start.copy()
    if rewind := journal.rewind:
        journal.rewind = rewind = replace(rewind, run=rewind.run.copy())
    journal.commands = {
        id_: command for id_, command in journal.commands.items() if stays(command.data)
    }
    journal.failure = journal.failure and replace(journal.failure, reply="")
    for branch in _branches(journal.start, journal.run, rewind.run if rewind else None):
        branch.variables = {
            name: saved
            for name, saved in branch.variables.items()
            if stays(saved, name)
        }
        for entry in branch.entries.values():
            entry.credentials = []
            is_call = entry.failure is not None and not entry.branches
            if entry.saved and (is_call or not stays(entry.saved)):
                entry.saved = None
            entry.failure = entry.failure and replace(entry.failure, reply="")
