"""Remove the breakers that nothing asks for any more, and so their entities."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from homeassistant.const import EVENT_STATE_CHANGED, STATE_UNAVAILABLE
from homeassistant.core import (
    CALLBACK_TYPE,
    CoreState,
    EventStateChangedData,
    HomeAssistant,
    callback,
)
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.start import async_at_started

from ...const import DOMAIN
from ...core.rules.breaker import ASKING_FIELDS
from ...runs.config.entities import (
    AUTOMATION,
    SCRIPT,
    all_entities,
    is_runner,
    scope_of_entity,
    script_of,
)
from ...runs.config.label import is_labelled
from ...runs.config.steps import action_of, walk
from ...store import StoreError, Transaction
from ...store.reports import all_breakers, has_queue
from ..background import call_later
from ..storage.access import Access
from .monitor import Monitor

# A reload takes automations away for a moment.
_SETTLING_TIME = 10
_INTERVAL = timedelta(days=1)


class UnusedBreakers:
    """Compares the breakers with the automations whenever either may have changed."""

    def __init__(self, hass: HomeAssistant, access: Access, monitor: Monitor) -> None:
        """Take the way to the store."""
        self._hass = hass
        self._access = access
        self._monitor = monitor
        self._known: set[str] = set()
        self._cancel: CALLBACK_TYPE | None = None

    def start(self) -> CALLBACK_TYPE:
        """Follow the automations and the breakers, and return the way to stop."""
        hass, soon = self._hass, self._review_soon
        stops = [
            async_at_started(hass, soon),
            async_track_time_interval(hass, soon, _INTERVAL, cancel_on_shutdown=True),
            hass.bus.async_listen(EVENT_STATE_CHANGED, soon, _has_gone),
            hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, soon, _is_runner),
            self._monitor.listen(self._on_overview),
        ]

        def stop() -> None:
            for cancel in filter(None, (*stops, self._cancel)):
                cancel()
            self._cancel = None

        return stop

    @callback
    def _on_overview(self) -> None:
        names = set(self._monitor.overview.breakers)
        if names - self._known:
            self._review_soon()
        self._known = names

    @callback
    def _review_soon(self, _: object = None) -> None:
        if self._cancel is None and self._monitor.overview.breakers:
            self._cancel = call_later(self._hass, _SETTLING_TIME, self._review)

    async def _review(self, _: datetime) -> None:
        self._cancel = None
        if (hass := self._hass).state is not CoreState.running:
            return
        entities = [*all_entities(hass, AUTOMATION), *all_entities(hass, SCRIPT)]
        asked = {name for entity in entities for name in _asked_by(hass, entity)}
        scopes = set(map(scope_of_entity, entities))
        with suppress(StoreError):
            if await self._access.write(partial(_remove, asked=asked, scopes=scopes)):
                self._monitor.refresh_soon()


def _remove(tx: Transaction, asked: set[str], scopes: set[str]) -> bool:
    """Note which breakers this instance asks for, and return whether any has gone."""
    removed = False
    for breaker in filter(None, map(tx.breaker, all_breakers(tx))):
        name, before = breaker.name, dict(breaker.wanted_by)
        if not before and name not in scopes:
            # It is from a release that did not note this, and may have a caller.
            breaker.note_use(max(breaker.last_success or 0, breaker.opened_at or 0))
        breaker.review_users(tx.instance.site, tx.now, asked=name in asked)
        if not (breaker.wanted_by or breaker.is_kept or has_queue(tx, name)):
            tx.delete_breaker(name)
            removed = True
        elif breaker.wanted_by != before:
            tx.save_breaker(breaker)
    return removed


def _asked_by(hass: HomeAssistant, entity: Entity) -> Iterator[str]:
    """Yield the breakers that an automation or script names, or may need."""
    scope = scope_of_entity(entity)
    if (script := script_of(entity)) is None:
        # Its configuration has a mistake, and nobody knows what it will ask for.
        yield scope
        return
    entry = er.async_get(hass).async_get(entity.entity_id)
    if entry is not None and is_labelled(hass, entry):
        yield from _asked_in(entry.options.get(DOMAIN, {}), scope)
    for _, step in walk(script.sequence):
        if (action_of(step) or "").startswith(f"{DOMAIN}."):
            yield from _asked_in(step.get("data"), scope)


def _asked_in(data: Any, own_scope: str) -> Iterator[str]:
    # What a template names is known only from its use.
    if not isinstance(data, Mapping) or not any(map(data.get, ASKING_FIELDS)):
        return
    for name in (data.get("breaker"), data.get("scope"), own_scope):
        if isinstance(name, str) and name.strip().lower() not in ("", "true", "false"):
            yield name.strip()
            return


@callback
def _is_runner(data: er.EventEntityRegistryUpdatedData) -> bool:
    return is_runner(data["entity_id"])


@callback
def _has_gone(data: EventStateChangedData) -> bool:
    new = data["new_state"]
    gone = new is None or new.state == STATE_UNAVAILABLE
    return gone and is_runner(data["entity_id"])
