"""The commands that list the history and tell all about one operation."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

import probatio

from ..actions import fields
from ..actions.history import FILTERS, read_history, update_history
from ..core.model.history import CountedEntry
from ..core.model.records import Letter
from ..engine import Engine
from ..engine.admin.history_views import entry_view
from ..engine.admin.names import target_name
from ..runs.config.edits import fits
from ..store import Transaction
from ..store.history import daily_counts, history_entry
from ..store.reports import MAX_REFUSALS, recent_refusals
from . import letter_views
from .commands import FILTER, PAGE, Message, WebsocketCommand, title, titled

# Entries are kept for 30 times 24 hours, which reach into this many days.
_DAYS_KEPT = 31
_DUPLICATES_SHOWN = 10
# A finished operation keeps its time to the millisecond.
_ROUNDING = 0.001
_NOT_IN_LISTS = ("steps", "origin")


def _names(engine: Engine, parts: Iterable[Message | None]) -> dict[str, str]:
    """Return the names of the entities and phones that triggers and steps mention."""
    mentioned = {
        target
        for part in filter(None, parts)
        for target in (
            *part.get("targets", ()),
            (part.get("trigger") or "").partition(":")[0],
        )
    }
    names = {target: target_name(engine.hass, target) for target in mentioned}
    return {target: name for target, name in names.items() if name != target}


async def _list(engine: Engine, msg: Message) -> Message:
    ends = [msg[name] for name in ("until", "as_of") if name in msg]
    views, total = await read_history(engine, msg | {"until": min(ends, default=None)})
    items = [
        {name: value for name, value in view.items() if name not in _NOT_IN_LISTS}
        for view in views
    ]
    parts = (
        part
        for item in items
        for part in (item, item["waiting"], item["last_duplicate"])
    )
    return {
        "items": titled(engine, items),
        "names": _names(engine, parts),
        "total": total,
        "as_of": msg.get("as_of", engine.access.now()),
    }


async def _scopes(engine: Engine, msg: Message) -> Message:
    await engine.access.history.flush()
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
            "operation": counted and entry_view(tx, counted),
            "letter": letter and letter_views.details(letter),
            "duplicates": _duplicates(tx, counted) if counted else [],
        }
        return story, letter

    await update_history(engine)
    story, letter = await engine.access.scan(read)
    if letter is not None:
        story["letter"]["resumes"] = _resumes(engine, letter)
    for record in filter(None, (story["operation"], story["letter"])):
        record["title"] = title(engine, record["scope"])
    if view := story["operation"]:
        parts = view, view["waiting"], view["last_duplicate"], *view["steps"]
        story["names"] = _names(engine, (*parts, *story["duplicates"]))
    return story


COMMANDS = (
    WebsocketCommand("history", _list, FILTER | FILTERS | PAGE),
    WebsocketCommand("history/scopes", _scopes, {}),
    WebsocketCommand(
        "operation", _operation, {probatio.Required("operation"): fields.name}
    ),
)
