"""The action that tells what happened to past operations."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, time
from functools import partial
from typing import Any

import probatio

from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import VolDictType
from homeassistant.util import dt as dt_util, slugify

from ..core.model.records import Reason
from ..engine import Engine
from ..engine.admin.history_views import entry_view
from ..engine.admin.names import search_for
from ..store import StoreError, Transaction, schema
from ..store.history import HistoryFilter, history_page, list_runs, unlisted_runs
from . import fields
from .registry import Action, ActionCall, Response

_MAX_SEARCH_LENGTH = 1024
OUTCOMES = (
    *("done", "running", "waiting", *(reason.value for reason in Reason)),
    *("cancelled", "discarded", "replaced", "switched_off", "timed_out"),
    *("resolved", "released", "moved"),
)


def _outcome(value: Any) -> str:
    if (outcome := slugify(cv.string(value))) not in OUTCOMES:
        raise probatio.Invalid(f"expected one of {', '.join(OUTCOMES)}")
    return outcome


def _moment(time_of_day: time, value: Any) -> float:
    """Validate a date and time. A date alone gets this time of day."""
    day = dt_util.parse_date(str(value).strip())
    return fields.timestamp(datetime.combine(day, time_of_day) if day else value)


FILTERS: VolDictType = {
    probatio.Optional("outcome"): _outcome,
    probatio.Optional("duplicates"): cv.boolean,
    probatio.Optional("since"): partial(_moment, time.min),
    probatio.Optional("until"): partial(_moment, time.max),
}


async def update_history(engine: Engine) -> None:
    """Write what the history gets only when needed, such as runs under way."""
    await engine.access.history.flush()
    await engine.refusals.flush()
    if await engine.access.scan(unlisted_runs):
        # What is in the history can still be read from a full disk.
        with suppress(StoreError):
            await engine.access.write(list_runs)


async def read_history(
    engine: Engine, asked: Mapping[str, Any]
) -> tuple[list[dict[str, Any]], int]:
    """Return the page of entries that valid fields ask for, and the number in all."""
    await update_history(engine)
    text, plain = (
        asked.get("search"),
        ("scope", "outcome", "duplicates", "since", "until"),
    )
    selection = HistoryFilter(
        search=await search_for(engine.hass, engine.access, schema.history, text),
        **{name: asked.get(name) for name in plain},
    )

    def read(tx: Transaction) -> tuple[list[dict[str, Any]], int]:
        entries, total = history_page(tx, selection, asked["offset"], asked["limit"])
        return [entry_view(tx, counted) for counted in entries], total

    return await engine.access.scan(read)


async def _history(call: ActionCall) -> Response:
    data: dict[str, Any] = call.fields() | {"scope": await call.scope()}
    operations, total = await read_history(call.engine, data)
    following = data["offset"] + len(operations)
    return {
        "operations": operations,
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
                probatio.Optional("search"): probatio.All(
                    cv.string, probatio.Length(max=_MAX_SEARCH_LENGTH)
                ),
                **FILTERS,
                probatio.Optional("limit", default=100): fields.count(1, 1000),
                probatio.Optional("offset", default=0): fields.count(0, 10**9),
            }
        ),
        SupportsResponse.ONLY,
    ),
)
