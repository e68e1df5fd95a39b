"""The action `cancel`, which ends waiting work."""

from typing import Any

import probatio

from homeassistant.const import ATTR_ENTITY_ID, ENTITY_MATCH_ALL
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.target import (
    TargetSelection,
    async_extract_referenced_entity_ids,
)

from ..runs.config.entities import AUTOMATION, SCRIPT, all_entities
from ..store import Transaction
from ..store.history import history_entry
from . import fields
from .registry import Action, ActionCall, Response

SCHEMA = probatio.Schema(
    {
        **cv.TARGET_SERVICE_FIELDS,
        probatio.Optional("id"): probatio.All(probatio.EnsureList(), [fields.name]),
    }
)


def _targets(hass: HomeAssistant, data: dict[str, Any]) -> list[Entity]:
    """Return the automations and scripts that a call names, or that its areas hold."""
    runners = {
        entity.entity_id: entity
        for domain in (AUTOMATION, SCRIPT)
        for entity in all_entities(hass, domain)
    }
    if data.get(ATTR_ENTITY_ID) == ENTITY_MATCH_ALL:
        return list(runners.values())
    selected = async_extract_referenced_entity_ids(hass, TargetSelection(data))
    if wrong := selected.referenced - runners.keys():
        raise fields.refusal("cancel_wrong_target", entity_id=min(wrong))
    named = selected.referenced | selected.indirectly_referenced
    return [runners[entity_id] for entity_id in sorted(named & runners.keys())]


async def _cancel(call: ActionCall) -> Response:
    engine, data = call.engine, call.fields()
    entities, ids = _targets(engine.hass, data), data.get("id", [])
    if not (entities or ids):
        raise fields.refusal("cancel_nothing_named")
    # A run that calls off the earlier work of its own automation goes on.
    own = engine.attempts.around(call.step.block) if call.step else []
    result = await engine.cancelling.cancel(entities, ids, own)

    def is_known(tx: Transaction) -> bool:
        return any(history_entry(tx, id_) or tx.letter(id_) for id_ in ids)

    found = result.ended or result.finishing
    if not (found or entities):
        await engine.access.history.flush()
        if not await engine.access.scan(is_known):
            raise fields.refusal("cancel_unknown", id=ids[0])
    return {
        "cancelled": len(result.ended) + result.not_begun,
        "finishing": len(result.finishing),
        "not_put_back": sorted(result.not_put_back),
    }


ACTIONS = (Action("cancel", _cancel, SCHEMA),)
