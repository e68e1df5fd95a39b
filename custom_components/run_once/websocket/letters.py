"""The commands that list and settle dead letters."""

from collections import Counter
from collections.abc import Awaitable
from dataclasses import replace

import probatio

from homeassistant.helpers.typing import VolDictType

from ..actions import fields
from ..core.model.records import FOREVER, Reason, Resolution
from ..engine import Engine
from ..engine.admin.letters import Results
from ..engine.admin.names import search_for
from ..store import Transaction, schema
from ..store.reports import LetterFilter, letter_groups, letter_stream
from .commands import FILTER, PAGE, Message, WebsocketCommand, titled
from .letter_views import failure, row

_SHOWN_IN_GROUP = 3
_MAX_FOLLOWED = 500
_MOST_URGENT = 200

_FILTER: VolDictType = {**FILTER, probatio.Optional("reason"): probatio.Coerce(Reason)}
_IDS: VolDictType = {probatio.Required("ids"): [fields.name]}


async def _filter(engine: Engine, msg: Message) -> LetterFilter:
    text = msg.get("search")
    return LetterFilter(
        scope=msg.get("scope"),
        reason=msg.get("reason"),
        search=await search_for(engine.hass, engine.access, schema.letters, text),
        until=msg.get("as_of"),
        first=[brief.id for brief in engine.open_letters.urgent[-_MOST_URGENT:]],
    )


def _page(tx: Transaction, selection: LetterFilter, offset: int, limit: int) -> Message:
    letters, total = letter_stream(tx, selection, offset, limit)
    return {"items": [row(letter) for letter in letters], "total": total}


async def _list(engine: Engine, msg: Message) -> Message:
    selection = await _filter(engine, msg)

    def read(tx: Transaction) -> Message:
        page = _page(tx, selection, msg["offset"], msg["limit"])
        return page | {"as_of": msg.get("as_of", tx.now)}

    page = await engine.access.scan(read)
    return page | {"items": titled(engine, page["items"])}


async def _groups(engine: Engine, msg: Message) -> Message:
    """Answer the groups of one scope and one reason, each with its newest letters."""
    selection = await _filter(engine, msg)

    def read(tx: Transaction) -> Message:
        groups = letter_groups(tx, selection)
        items = []
        for group in groups[msg["offset"] :][: msg["limit"]]:
            within = replace(selection, scope=group.scope, reason=Reason(group.reason))
            head = {"scope": group.scope, "reason": group.reason}
            items.append(head | _page(tx, within, 0, _SHOWN_IN_GROUP))
        return {"items": items, "total": len(groups), "as_of": msg.get("as_of", tx.now)}

    page = await engine.access.scan(read)
    return page | {"items": titled(engine, page["items"])}


async def _select(engine: Engine, msg: Message) -> Message:
    """Answer ids, so that a person confirms exactly the letters that are acted on."""
    return {"ids": await engine.letters.select(await _filter(engine, msg))}


async def _rest(engine: Engine, msg: Message) -> Message:
    """Answer which steps would be left out if these letters were marked done."""
    return await engine.letters.rest(_ids(msg))


def _ids(msg: Message) -> list[str]:
    return list(dict.fromkeys(msg["ids"]))


async def _report(engine: Engine, settling: Awaitable[Results]) -> Message:
    """Name the letters, unlike the actions, so that they can be followed or forced."""
    at = engine.access.now()
    by_hindrance: dict[str | None, list[str]] = {}
    for letter_id, hindrance in (await settling).items():
        by_hindrance.setdefault(hindrance and hindrance.value, []).append(letter_id)
    return {"at": at, "done": by_hindrance.pop(None, []), "skipped": by_hindrance}


async def _replay(engine: Engine, msg: Message) -> Message:
    report = await _report(engine, engine.letters.replay(_ids(msg), force=msg["force"]))
    skipped = report["skipped"]
    held = [*skipped.get("pair", ()), *skipped.get("touched", ())]
    return report | (await engine.letters.objections(held) if held else {})


async def _resolve(engine: Engine, msg: Message) -> Message:
    closing = engine.letters.close(_ids(msg), Resolution.RESOLVED, resume=msg["resume"])
    return await _report(engine, closing)


async def _discard(engine: Engine, msg: Message) -> Message:
    return await _report(engine, engine.letters.close(_ids(msg), Resolution.DISCARDED))


async def _progress(engine: Engine, msg: Message) -> Message:
    """Answer what has become of letters that were replayed at the time `since`.

    `setback` is the error of one that has failed again, and is still being retried.
    """

    def read(tx: Transaction) -> Message:
        pending, setback = [], None
        closed: Counter[str] = Counter()
        failed: dict[tuple[str, str | None], Message] = {}
        for letter_id in _ids(msg):
            if (letter := tx.letter(letter_id)) is None:
                closed["removed"] += 1
            elif letter.resolution is not None:
                operation = tx.operation(letter.operation_id or "")
                goes_on = operation is not None and operation.is_asleep
                closed["goes_on" if goes_on else letter.resolution.value] += 1
            elif letter.retrying:
                pending.append(letter_id)
                if letter.updated_at >= msg["since"]:
                    setback = failure(letter)
            else:
                why: Message = {**failure(letter), "ids": []}
                alike = failed.setdefault((why["reason"], why["obstacle"]), why)
                alike["ids"].append(letter_id)
        return {
            "pending": pending,
            "setback": setback,
            "closed": closed,
            "failed": [*failed.values()],
        }

    return await engine.access.scan(read)


COMMANDS = (
    WebsocketCommand("letters", _list, _FILTER | PAGE),
    WebsocketCommand("letters/groups", _groups, _FILTER | PAGE),
    WebsocketCommand("letters/select", _select, _FILTER),
    WebsocketCommand(
        "letters/replay",
        _replay,
        {**_IDS, probatio.Optional("force", default=False): bool},
    ),
    WebsocketCommand(
        "letters/resolve",
        _resolve,
        {**_IDS, probatio.Optional("resume", default=False): bool},
    ),
    WebsocketCommand("letters/rest", _rest, _IDS),
    WebsocketCommand("letters/discard", _discard, _IDS),
    WebsocketCommand(
        "letters/progress",
        _progress,
        {
            probatio.Required("ids"): probatio.All(
                [fields.name], probatio.Length(max=_MAX_FOLLOWED)
            ),
            probatio.Required("since"): fields.number(0, FOREVER),
        },
    ),
)
