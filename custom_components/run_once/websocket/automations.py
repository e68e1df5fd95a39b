"""The commands that describe automations: their protection and their webhooks."""

from dataclasses import asdict
from functools import partial

import probatio

from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.entity import Entity

from ..const import DOMAIN
from ..core.model.history import DayCounts
from ..engine import Engine
from ..runs.config.entities import (
    AUTOMATION,
    SCRIPT,
    all_entities,
    is_off,
    scope_of_entity,
    script_of,
)
from ..runs.config.label import is_labelled, label_settings
from ..runs.config.plan import plan_of
from ..sources.webhooks import async_addresses
from ..store.history import daily_counts
from .commands import Message, WebsocketCommand, title

_DAYS_CHARTED = 30


def _view(engine: Engine, entity: Entity, days: list[DayCounts]) -> Message:
    entry, scope = entity.registry_entry, scope_of_entity(entity)
    script = script_of(entity)
    labelled = entry is not None and is_labelled(engine.hass, entry)
    return {
        "entity_id": entity.entity_id,
        "item_id": entity.unique_id,
        "scope": scope,
        "title": title(engine, scope),
        "labelled": labelled,
        "obstacle": "invalid" if script is None else "off" if is_off(entity) else None,
        "by_trigger": not labelled and label_settings(entity) is not None,
        "claims": script is not None and bool(plan_of(script).claims),
        "settings": dict(entry.options.get(DOMAIN, {})) if entry else {},
        "counts": {it.day: it.counts[scope] for it in days if scope in it.counts},
    }


async def _list(engine: Engine, msg: Message) -> Message:
    """Answer all automations and scripts, or the one that is named."""
    await engine.access.history.flush()
    days = await engine.access.scan(partial(daily_counts, days=_DAYS_CHARTED))
    items = [
        _view(engine, entity, days)
        for domain in (AUTOMATION, SCRIPT)
        for entity in all_entities(engine.hass, domain)
        if msg.get("entity_id") in (None, entity.entity_id)
    ]
    return {"items": items, "days": [it.day for it in days]}


async def _webhooks(engine: Engine, msg: Message) -> Message:
    return {"items": list(map(asdict, await async_addresses(engine.hass)))}


_ONE = probatio.Optional("entity_id")

COMMANDS = (
    WebsocketCommand("automations", _list, {_ONE: cv.entity_id}),
    WebsocketCommand("webhooks", _webhooks, {}),
)
