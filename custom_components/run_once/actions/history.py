"""The action that tells what happened to past operations."""

from dataclasses import asdict
from functools import partial
from typing import Any

import probatio

from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..core.model.history import CountedEntry
from ..engine.admin.views import iso, plain_key
from ..store.history import HistoryFilter, history_page
from . import fields
from .registry import Action, ActionCall, Response

_MAX_SEARCH_LENGTH = 1024


def entry_view(counted: CountedEntry) -> dict[str, Any]:
    """Return a history entry for an administrator."""
    entry, origin = counted.entry, counted.entry.origin
    return {
        "id": entry.id,
        "scope": entry.scope,
        "key": plain_key(entry.key),
        "at": iso(entry.at),
        "updated_at": iso(entry.updated_at),
        "outcome": entry.outcome,
        "attempts": entry.attempts,
        "duplicates": counted.duplicates,
        "error": entry.error,
        "dead_letter": entry.letter_id,
        "origin": origin
        and {
            name: getattr(origin, name)
            for name in ("domain", "item_id", "entity_id", "run_id")
        },
        "steps": [asdict(step) | {"at": iso(step.at)} for step in entry.steps],
    }


async def _history(call: ActionCall) -> Response:
    data = call.fields()
    offset, limit = data.pop("offset"), data.pop("limit")
    # Duplicates are written in the background, and the latest should be counted.
    await call.engine.refusals.flush()
    entries, total = await call.engine.access.scan(
        partial(
            history_page, selection=HistoryFilter(**data), offset=offset, limit=limit
        )
    )
    following = offset + len(entries)
    return {
        "operations": list(map(entry_view, entries)),
        "total": total,
        "next_offset": following if following < total else None,
    }


ACTIONS = (
    Action(
        "history",
        _history,
        probatio.Schema(
            {
                probatio.Optional("scope"): fields.name,
                probatio.Optional("outcome"): fields.name,
                probatio.Optional("search"): probatio.All(
                    cv.string, probatio.Length(max=_MAX_SEARCH_LENGTH)
                ),
                probatio.Optional("since"): fields.timestamp,
                probatio.Optional("until"): fields.timestamp,
                probatio.Optional("limit", default=100): fields.count(1, 1000),
                probatio.Optional("offset", default=0): fields.count(0, 10**9),
            }
        ),
        SupportsResponse.ONLY,
    ),
)
