"""Applies a changed `ttl` to the keys that an automation or script already holds."""

import asyncio
from contextlib import suppress
from typing import Any

from homeassistant.const import EVENT_STATE_CHANGED, STATE_UNAVAILABLE
from homeassistant.core import Event, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.storage import Store as File
from homeassistant.helpers.template import Template

from ..const import DOMAIN
from ..core.model.records import Policy
from ..engine import Engine
from ..engine.background import start_task
from ..runs.config.entities import (
    AUTOMATION,
    SCRIPT,
    all_entities,
    is_runner,
    scope_of_entity,
    script_of,
    with_entity_id,
)
from ..runs.config.label import Settings, label_settings
from ..runs.config.plan import plan_of
from ..runs.config.steps import config_at
from ..store import StoreError
from . import fields
from .claim import SCHEMA

_OF_KEYS = ("ttl", "cooldown", "period", "scope")


def _as_written(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _as_written(part) for name, part in value.items()}
    return value.template if isinstance(value, Template) else value


def key_settings(entity: Entity) -> Settings | None:
    """Return the settings that hold for all of an entity's keys, if any do.

    Those are the label's, or the fields of an only claim that are no templates.
    """
    if (script := script_of(entity)) is None:
        return None
    if not (claims := plan_of(script).claims):
        return label_settings(entity)
    data = config_at(script.sequence, claims[0]).get("data", {})
    if len(claims) > 1 or not isinstance(data, dict):
        return None
    written = _as_written(data)
    try:
        valid = fields.validate(SCHEMA, {k: written.get(k) for k in _OF_KEYS})
    except ServiceValidationError:
        return None
    return valid | {"key": written.get("key") or written.get("file")}


def _ttl_of(entity: Entity, settings: Settings) -> float | None:
    """Return the life of the keys in an entity's own scope, if a setting decides."""
    # The keys of imported items have a `ttl` of their own.
    imports = (script := script_of(entity)) and plan_of(script).imports
    if imports or settings.get("period") or settings.get("scope"):
        return None
    ttl: float | None = settings.get("ttl")
    return Policy().ttl if ttl is None and settings.get("key") else ttl


async def async_follow_ttls(engine: Engine) -> None:
    """From now on, notice a `ttl` that `protect` or an edit changes.

    A file has the `ttl` that each scope's keys were last given, so that neither a
    restart nor an outage hides a change.
    """
    hass, changing = engine.hass, asyncio.Lock()
    file = File[dict[str, float | None]](hass, 1, f"{DOMAIN}.ttls", atomic_writes=True)
    applied = await file.async_load() or {}
    changed: dict[str, float] = {}

    def remember(scope: str, ttl: float | None) -> None:
        applied[scope] = ttl
        file.async_delay_save(applied.copy)

    async def apply() -> None:
        async with changing:
            with suppress(StoreError):
                while changed:
                    scope, ttl = next(iter(changed.items()))
                    await engine.keys.change_ttl(scope, ttl)
                    if changed.get(scope) == ttl:
                        remember(scope, changed.pop(scope))

    @callback
    def apply_soon() -> None:
        if changed:
            start_task(hass, apply(), "ttl")

    def note(entity: Entity | None) -> None:
        if entity is None or (settings := key_settings(entity)) is None:
            return
        scope, ttl = scope_of_entity(entity), _ttl_of(entity, settings)
        if scope in applied and ttl == changed.get(scope, applied[scope]):
            return
        if scope in applied and ttl is not None:
            changed[scope] = ttl
            apply_soon()
        else:
            changed.pop(scope, None)
            remember(scope, ttl)

    @callback
    def may_have_changed(data: Any) -> bool:
        if not is_runner(data["entity_id"]):
            return False
        old = data.get("old_state")
        return old is None or old.state == STATE_UNAVAILABLE

    @callback
    def on_event(event: Event[Any]) -> None:
        note(with_entity_id(hass, event.data["entity_id"]))

    engine.access.listen(apply_soon)
    hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, on_event, may_have_changed)
    hass.bus.async_listen(EVENT_STATE_CHANGED, on_event, may_have_changed)
    for entity in (*all_entities(hass, AUTOMATION), *all_entities(hass, SCRIPT)):
        note(entity)
