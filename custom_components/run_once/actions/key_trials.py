"""Tries a key before it is saved: on an automation's triggers and its latest events."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.template import Template

from ..core.model.keys import BadKeyError, Key, KeyProblem, make_key
from ..runs.config.entities import SCRIPT, script_of
from ..runs.config.template_reader import read_templates
from ..runs.config.templates import exact_key, variables_read
from ..runs.evidence.recent_events import RecentEvent
from . import fields

type WrittenKey = str | list[str]

_OF_EVERY_TRIGGER = {"id", "idx", "alias", "platform", "description"}
_OF_A_STATE = {"entity_id", "from_state", "to_state", "for"}
# What the common triggers give. Any other trigger may give anything.
_TRIGGER_FIELDS = {
    "state": _OF_A_STATE | {"attribute"},
    "numeric_state": _OF_A_STATE | {"above", "below"},
    "template": _OF_A_STATE,
    "event": {"event"},
    "mqtt": {"topic", "payload", "payload_json", "qos"},
    "webhook": {"webhook_id", "json", "data", "query"},
    "time": {"now", "entity_id"},
    "time_pattern": {"now"},
}
# Each names one event, so that a person who copies the example loses no real event.
_A_CHANGE = "{{ trigger.entity_id }} {{ trigger.to_state.last_updated }}"
_EXAMPLES = {
    "state": _A_CHANGE,
    "numeric_state": _A_CHANGE,
    "event": "{{ trigger.event.data.id }}",
    "mqtt": "{{ trigger.payload_json.id }}",
    "webhook": "{{ trigger.json.id }}",
    "run_once.webhook": "{{ trigger.json.id }}",
}


@dataclass(frozen=True, slots=True)
class KeyTrial:
    """What a key gives for the event of a time: a value, or else an error."""

    at: datetime
    value: Key | None = None
    error: BadKeyError | None = None


def try_key(
    entity: Entity, key: WrittenKey, events: Sequence[RecentEvent]
) -> KeyTrial | None:
    """Return the result for the latest event, or raise if the key fits no event."""
    trials = [
        trial
        for event in events
        if (trial := _trial(entity, key, event)).error is None or event.is_exact
    ]
    # An entity that is unavailable now may have a value at the next event.
    mistakes = [it.error for it in trials if it.error and _is_mistake(it.error)]
    if script_of(entity) is not None:
        _require_known_variables(entity, key, events)
        if len(mistakes) == len(trials):
            _require_trigger_fields(entity, key)
    if trials and len(mistakes) == len(trials):
        raise fields.key_refusal(mistakes[0])
    return trials[0] if trials else None


def example_key(entity: Entity, events: Sequence[RecentEvent]) -> str | None:
    """Return a key that suits all the triggers of an automation, if one is known."""
    examples = {_EXAMPLES.get(platform) for platform in _platforms(entity)}
    if len(examples) != 1 or (example := examples.pop()) is None:
        return None
    return None if events and _trial(entity, example, events[0]).error else example


def _trial(entity: Entity, key: WrittenKey, event: RecentEvent) -> KeyTrial:
    try:
        written = key_templates(entity, key)
        return KeyTrial(
            event.at, make_key(exact_key(entity.hass, written, event.variables))
        )
    except BadKeyError as err:
        return KeyTrial(event.at, error=err)


def key_templates(entity: Entity, key: WrittenKey) -> Template | list[Template]:
    """Return a stored key as templates."""
    if isinstance(key, list):
        return [Template(part, entity.hass) for part in key]
    return Template(str(key), entity.hass)


def _is_mistake(error: BadKeyError) -> bool:
    return error.detail == "undefined" or error.problem is KeyProblem.WRONG_TYPE


def _config(entity: Entity) -> Mapping[str, Any]:
    return getattr(entity, "raw_config", None) or {}


def _triggers(entity: Entity) -> list[Mapping[str, Any]]:
    """Return the triggers as written. A nested list of triggers has no platform."""
    config = _config(entity)
    written = cv.ensure_list(config.get("triggers", config.get("trigger")))
    return [trigger if isinstance(trigger, Mapping) else {} for trigger in written]


def _platforms(entity: Entity) -> set[str]:
    return {str(it.get("trigger", it.get("platform"))) for it in _triggers(entity)}


def _require_known_variables(
    entity: Entity, key: WrittenKey, events: Sequence[RecentEvent]
) -> None:
    config = _config(entity)
    known = {"this", "context"}.union(*(event.variables for event in events))
    for part in (config, *_triggers(entity)):
        for section in ("variables", "trigger_variables", "fields"):
            known.update(part.get(section) or ())
    if entity.entity_id.startswith(f"{SCRIPT}."):
        # A script need not declare what its callers give it.
        known |= variables_read(entity.hass, config)
        if not (events or config.get("fields")):
            known |= variables_read(entity.hass, key) - {"trigger"}
    else:
        known.add("trigger")
    if unknown := variables_read(entity.hass, key) - known:
        raise fields.refusal(
            "key_unknown_variable",
            field="key",
            name=min(unknown),
            known=", ".join(sorted(known)),
        )


def _require_trigger_fields(entity: Entity, key: WrittenKey) -> None:
    read = (read_templates(key).fields_of("trigger") or set()) - _OF_EVERY_TRIGGER
    platforms = _platforms(entity)
    if not (read and platforms and platforms <= _TRIGGER_FIELDS.keys()):
        return
    given = set[str]().union(*(_TRIGGER_FIELDS[it] for it in platforms))
    if read.isdisjoint(given):
        raise fields.refusal(
            "key_other_trigger",
            field="key",
            name=f"trigger.{min(read)}",
            known=", ".join(f"trigger.{name}" for name in sorted(given)),
        )
