"""The actions on dead letters."""

from collections import Counter
from functools import partial
import json
from typing import Any

import probatio

from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..core.model.events import Hindrance
from ..core.model.records import Reason, Resolution
from ..engine.admin.letters import Results
from ..store.reports import LetterFilter
from . import fields
from .registry import Action, ActionCall, Response

# Pressing a button twice is no mistake.
_HARMLESS = (None, Hindrance.CLOSED, Hindrance.IN_PROGRESS)


_FILTERS: dict[str, Any] = {
    "scope": fields.name,
    "reason": probatio.In([reason.value for reason in Reason]),
    "since": fields.timestamp,
    "until": fields.timestamp,
}
_FILTER = {probatio.Optional(name): check for name, check in _FILTERS.items()}
_SELECTION = {
    **_FILTER,
    probatio.Optional("id"): probatio.All(
        probatio.EnsureList(), [fields.name], probatio.Length(min=1)
    ),
    probatio.Optional("all"): cv.boolean,
}


async def _filter(call: ActionCall) -> LetterFilter:
    data: dict[str, Any] = call.fields() | {"scope": await call.scope()}
    return LetterFilter(**{name: data[name] for name in _FILTERS if name in data})


def _log_line(letter: dict[str, Any]) -> str:
    error = {name: letter[name] for name in ("id", "reason", "error", "attempts")}
    return (
        f"[{letter['created_at']}] CASE={letter['scope']}"
        f" | ERROR={json.dumps(error)} | PAYLOAD={json.dumps(letter['payload'])}"
    )


async def _list(call: ActionCall) -> Response:
    data = call.fields()
    letters, total = await call.engine.letters.page(
        await _filter(call), data["offset"], data["limit"]
    )
    following = data["offset"] + len(letters)
    return {
        "dead_letters": list(map(_log_line, letters))
        if data["format"] == "log"
        else letters,
        "total": total,
        "next_offset": following if following < total else None,
    }


async def _select(call: ActionCall, data: dict[str, Any]) -> list[str]:
    """Return the ids that a call names. A filter left blank must not mean all."""
    raw = call.service_call.data
    filtered = [name for name in (*_FILTERS, "all") if data.get(name)]
    if "id" in data and filtered:
        raise fields.refusal("exclusive_fields", field="id", other=filtered[0])
    if "id" in data:
        return list(dict.fromkeys(data["id"]))
    if blank := [name for name in _FILTERS if name in raw and name not in data]:
        raise fields.refusal("missing_field", field=blank[0])
    if not filtered:
        raise fields.refusal("no_selection")
    return await call.engine.letters.select(await _filter(call))


async def _answer(call: ActionCall, done: str, results: Results) -> Response:
    data = call.fields()
    if len(data.get("id", ())) == 1:
        ((letter_id, hindrance),) = results.items()
        if hindrance not in _HARMLESS:
            found = await call.engine.letters.objections([letter_id])
            lists = {name: "; ".join(texts) for name, texts in found.items() if texts}
            raise fields.refusal(f"letter_{hindrance}", id=letter_id, **lists)
    counts = Counter(results.values())
    return {
        done: counts.pop(None, 0),
        "skipped": {str(hindrance): count for hindrance, count in counts.items()},
    }


async def _replay(call: ActionCall) -> Response:
    data = call.fields()
    ids = await _select(call, data)
    results = await call.engine.letters.replay(ids, force=data["force"])
    return await _answer(call, "replayed", results)


async def _close(how: Resolution, call: ActionCall) -> Response:
    data = call.fields()
    results = await call.engine.letters.close(
        await _select(call, data), how, resume=data.get("resume", False)
    )
    if len(data.get("id", ())) == 1 and Hindrance.IN_PROGRESS in results.values():
        raise fields.refusal("letter_in_progress", id=data["id"][0])
    return await _answer(call, how.value, results)


ACTIONS = (
    Action(
        "list_dead_letters",
        _list,
        probatio.Schema(
            {
                **_FILTER,
                probatio.Optional("limit", default=100): fields.count(1, 1000),
                probatio.Optional("offset", default=0): fields.count(0, 10**9),
                probatio.Optional("format", default="json"): probatio.In(
                    ["json", "log"]
                ),
            }
        ),
        SupportsResponse.ONLY,
    ),
    Action(
        "replay",
        _replay,
        probatio.Schema(
            {**_SELECTION, probatio.Optional("force", default=False): cv.boolean}
        ),
    ),
    Action(
        "resolve",
        partial(_close, Resolution.RESOLVED),
        probatio.Schema({**_SELECTION, probatio.Optional("resume"): cv.boolean}),
    ),
    Action(
        "discard", partial(_close, Resolution.DISCARDED), probatio.Schema(_SELECTION)
    ),
)
