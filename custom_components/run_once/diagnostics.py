"""Diagnostics, which people attach to public reports.

Each field is chosen by name. Keys, payloads and error texts, which can quote
both, are never among them.
"""

from contextlib import suppress
from functools import partial
from typing import Any

from homeassistant.components.diagnostics import async_redact_data
from homeassistant.core import HomeAssistant

from .const import CONF_DATABASE_URL
from .core.model.records import Letter
from .engine import Engine, RunOnceConfigEntry
from .engine.admin.views import breaker_view, iso
from .store import StoreError
from .store.reports import LetterFilter, letter_page

_LATEST = 50
_SIDE = ("at", "trigger", "context_id", "mode", "instance")


def _letter(letter: Letter) -> dict[str, Any]:
    return {
        "scope": letter.scope,
        "reason": letter.reason.value,
        "attempts": letter.attempts,
        "created_at": iso(letter.created_at),
        "trigger": letter.delivery.summary.trigger,
        "replayable": letter.delivery.saved is not None,
    }


def _refusal(refusal: dict[str, Any]) -> dict[str, Any]:
    return {name: refusal[name] for name in ("scope", "outcome", "same_data")} | {
        side: {name: refusal[side][name] for name in _SIDE}
        for side in ("refused", "winner")
    }


async def _records(engine: Engine) -> dict[str, Any]:
    await engine.refusals.flush()
    await engine.monitor.refresh()
    letters, _ = await engine.access.scan(
        partial(letter_page, selection=LetterFilter(), offset=0, limit=_LATEST)
    )
    overview, now = engine.monitor.overview, engine.access.now()
    return {
        "keys": await engine.keys.stats(None),
        "waiting": overview.waiting,
        "duplicates": overview.duplicates,
        "dead_letters": overview.letters_by_scope,
        "breakers": {
            name: breaker_view(it, now)
            | {"threshold": it.threshold, "cooldown": it.cooldown}
            for name, it in overview.breakers.items()
        },
        "latest_dead_letters": list(map(_letter, letters)),
        "latest_refusals": list(
            map(_refusal, await engine.refusals.recent(limit=_LATEST))
        ),
    }


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: RunOnceConfigEntry
) -> dict[str, Any]:
    """Return the state of the store and, unless it is down, of its records."""
    engine, records = entry.runtime_data, None
    with suppress(StoreError):
        records = await _records(engine)
    return {
        "entry": async_redact_data(entry.data, {CONF_DATABASE_URL}),
        "instance": engine.instance.site,
        "shared": engine.access.shared,
        "problem": engine.access.problem,
        "backlog": len(engine.backlog),
        "records": records,
    }
