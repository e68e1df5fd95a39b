"""The commands that list the history and tell all about one operation."""

from datetime import datetime
from functools import partial

import probatio

from ..actions import fields
from ..actions.history import entry_view
from ..core.model.history import CountedEntry, HistoryEntry
from ..core.model.records import Letter, State
from ..engine import Engine
from ..engine.admin.views import operation_view
from ..runs.config.edits import fits
from ..store import Transaction
from ..store.history import HistoryFilter, daily_counts, history_entry, history_page
from ..store.reports import MAX_REFUSALS, recent_refusals
from . import letter_views
from .commands import FILTER, PAGE, Message, WebsocketCommand, title, titled

# Entries are kept for 30 times 24 hours, which reach into this many days.
_DAYS_KEPT = 31
_DUPLICATES_SHOWN = 10
# A finished operation keeps its time to the millisecond.
_ROUNDING = 0.001
_NOT_IN_LISTS = ("steps", "origin")


async def _list(engine: Engine, msg: Message) -> Message:
    selection = HistoryFilter(
        scope=msg.get("scope"),
        outcome=msg.get("outcome"),
        search=msg.get("search"),
        until=msg.get("as_of"),
    )

    def read(tx: Transaction) -> Message:
        entries, total = history_page(tx, selection, msg["offset"], msg["limit"])
        items = [
            {name: it for name, it in view.items() if name not in _NOT_IN_LISTS}
            for view in map(entry_view, entries)
        ]
        return {"items": items, "total": total, "as_of": msg.get("as_of", tx.now)}

    # Duplicates are written in the background, and the latest should be counted.
    await engine.refusals.flush()
    page = await engine.access.scan(read)
    return page | {"items": titled(engine, page["items"])}


async def _scopes(engine: Engine, msg: Message) -> Message:
    days = await engine.access.scan(partial(daily_counts, days=_DAYS_KEPT))
    scopes = sorted({scope for day in days for scope in day.counts})
    return {"items": titled(engine, ({"scope": scope} for scope in scopes))}


def _find(tx: Transaction, id_: str) -> tuple[CountedEntry | None, Letter | None]:
    """Return an operation's entry and its letter, given the id of either."""
    counted, letter = history_entry(tx, id_), tx.letter(id_)
    if counted is None and letter is not None:
        counted = history_entry(tx, letter.journal.idempotency_key)
    elif letter is None and counted is not None and counted.entry.letter_id:
        letter = tx.letter(counted.entry.letter_id)
    return counted, letter


def _waiting(tx: Transaction, entry: HistoryEntry) -> Message | None:
    """Return what an entry's operation waits for, if it is still open."""
    operation = tx.operation(entry.operation_id) if entry.operation_id else None
    if operation is None or operation.work is None or entry.outcome != State.WAITING:
        return None
    view = operation_view(operation)
    return {name: view[name] for name in ("waits_for", "due_at", "deadline")}


def _duplicates(tx: Transaction, counted: CountedEntry) -> list[Message]:
    """Return the latest duplicates of an entry. Its key may have had other entries."""
    entry = counted.entry
    if entry.operation_id is None or not counted.duplicates:
        return []
    first, last = entry.at - _ROUNDING, entry.updated_at + _ROUNDING
    return [
        it
        for it in recent_refusals(tx, entry.operation_id, MAX_REFUSALS)
        if (won_at := it["winner"]["at"])
        and first <= datetime.fromisoformat(won_at).timestamp() <= last
    ][:_DUPLICATES_SHOWN]


def _resumes(engine: Engine, letter: Letter) -> bool:
    """Whether a replay would go on where the run stopped, and not start it again."""
    journal = letter.journal
    exact = journal.run is not None and not journal.obstacle
    return exact and fits(engine.hass, letter.delivery.origin, journal)


async def _operation(engine: Engine, msg: Message) -> Message:
    def read(tx: Transaction) -> tuple[Message, Letter | None]:
        counted, letter = _find(tx, msg["operation"])
        story = {
            "operation": counted and entry_view(counted),
            "letter": letter and letter_views.details(letter),
            "waiting": counted and _waiting(tx, counted.entry),
            "duplicates": _duplicates(tx, counted) if counted else [],
        }
        return story, letter

    await engine.refusals.flush()
    story, letter = await engine.access.scan(read)
    if letter is not None:
        story["letter"]["resumes"] = _resumes(engine, letter)
    for record in filter(None, (story["operation"], story["letter"])):
        record["title"] = title(engine, record["scope"])
    return story


COMMANDS = (
    WebsocketCommand(
        "history", _list, {**FILTER, **PAGE, probatio.Optional("outcome"): fields.name}
    ),
    WebsocketCommand("history/scopes", _scopes, {}),
    WebsocketCommand(
        "operation", _operation, {probatio.Required("operation"): fields.name}
    ),
)
