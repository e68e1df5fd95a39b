"""What a trigger on states makes of its entities at one moment.

A reading is the part of the states that the trigger cares about: the state itself, or
whether a number is in range, or whether a template is true. While it stays the same,
nothing has happened as far as that trigger is concerned.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from homeassistant.const import MATCH_ALL, STATE_UNAVAILABLE
from homeassistant.core import State
from homeassistant.helpers import config_validation as cv, entity_registry as er
from homeassistant.helpers.template import result_as_boolean
from homeassistant.helpers.trigger import EntityTriggerBase
from homeassistant.helpers.typing import ConfigType

from ...core.model.keys import digest
from ...runs.config.changes import NO_VALUE, in_range
from ...runs.config.template_reader import read_templates
from ...runs.config.trigger_config import ConfiguredTrigger, targets_of
from ...runs.config.triggers import to_text

_MATCH_FIELDS = frozenset({"from", "to", "not_from", "not_to"})
# The attribute that each of Home Assistant's numeric device triggers reads.
_DEVICE_ATTRIBUTES = {
    "position": "current_position",
    "tilt_position": "current_tilt_position",
    "current_temperature_changed": "current_temperature",
    "current_humidity_changed": "current_humidity",
    "target_humidity_changed": "humidity",
}


@dataclass(frozen=True, slots=True)
class Reading:
    """A JSON value, and the entities that it was read from."""

    value: Any
    entity_ids: Collection[str]


@dataclass(frozen=True, slots=True)
class Reader:
    """How to take a trigger's readings."""

    entity_ids: Collection[str]
    # Given the state that has changed, if each entity has a reading of its own.
    read: Callable[[Any], Reading]
    # All the entities make one reading.
    combined: bool = False
    # The trigger speaks of absence, so a return is news to it.
    wants_returns: bool = False
    # The trigger has no `to`, so it fires for a drop-out without asking for one.
    takes_any_state: bool = False
    # These states are not a value, for this trigger.
    absent_states: frozenset[str] = NO_VALUE

    def is_absent(self, state: State | None) -> bool:
        """Whether an entity has nothing to say."""
        # `restored` marks the stand-in for an entity that is not loaded.
        return (
            state is None
            or state.state in self.absent_states
            or (state.state == STATE_UNAVAILABLE and "restored" in state.attributes)
        )


def _each(
    entity_ids: Collection[str], value: Callable[[State], Any], **traits: Any
) -> Reader:
    return Reader(entity_ids, lambda it: Reading(value(it), [it.entity_id]), **traits)


def _value(seen: Any, attributes: Any = False) -> str:
    return digest(to_text([seen, attributes]))[:16]


# A few states, such as "on" and "off", make up most readings.
_value_of_state = lru_cache(_value)


def _state(config: ConfigType) -> Reader:
    attribute = config.get("attribute")
    origins = cv.ensure_list(config.get("from"))
    ends = [*origins, *cv.ensure_list(config.get("to"))]
    named = {state for state in NO_VALUE if state in ends}
    any_change = _MATCH_FIELDS.isdisjoint(config) and not config.get("for")

    def value(state: State) -> str | None:
        seen = state.state if attribute is None else state.attributes.get(attribute)
        if origins and "to" not in config and seen not in origins:
            # Its `for` counts for as long as the entity is in any other state.
            return None
        if attribute is None and not any_change:
            return _value_of_state(seen)
        return _value(seen, attribute is None and sorted(state.attributes.items()))

    return _each(
        config["entity_id"],
        value,
        wants_returns=bool(named),
        takes_any_state=not named and config.get("to") in (None, MATCH_ALL),
        absent_states=NO_VALUE - named if named else NO_VALUE,
    )


def _numeric(trigger: ConfiguredTrigger, config: ConfigType) -> Reader:
    return _each(config["entity_id"], partial(in_range, trigger, config))


def _device(trigger: ConfiguredTrigger) -> Reader | None:
    """Read as the state or numeric-state trigger that a device trigger stands for."""
    config = trigger.config
    registry = er.async_get(trigger.hass)
    entity_id = er.async_resolve_entity_id(registry, config["entity_id"])
    if entity_id is None or "zone" in config:
        return None
    if "above" not in config and "below" not in config:
        reader = _state({"entity_id": [entity_id], "to": config.get("to")})
        # The other types, such as `turned_on`, stand for a `to`.
        any_change = "changed" in config["type"]
        return reader if any_change else replace(reader, takes_any_state=False)
    attribute = _DEVICE_ATTRIBUTES.get(config["type"])
    if attribute is None and config["domain"] != "sensor":
        return None
    return _numeric(
        trigger, config | {"entity_id": [entity_id], "attribute": attribute}
    )


def _template(trigger: ConfiguredTrigger) -> Reader:
    template = trigger.config["value_template"]

    def read(_: State | None) -> Reading:
        # Home Assistant has logged any warning about the template.
        info = template.async_render_to_info(trigger.variables, log_fn=lambda *_: None)
        if info.has_time or info.all_states or info.domains:
            # It can change while the entities that it names do not.
            return Reading(None, [])
        value = not info.exception and result_as_boolean(info.result())
        return Reading(value, sorted(info.entities))

    use = read_templates(template)
    # What an imported macro asks cannot be seen.
    asks = use.asks_about_absence or use.imports
    return Reader([], read, combined=True, wants_returns=asks)


def _entity(trigger: ConfiguredTrigger, instance: EntityTriggerBase) -> Reader:
    entity_ids = sorted(targets_of(trigger.hass, instance))
    behavior = trigger.options.get("behavior", "each")
    if behavior == "each":
        return _each(
            entity_ids, lambda it: instance.is_valid_state(it, lambda *_, **__: None)
        )

    def read(_: State | None) -> Reading:
        matches, included = instance.count_matches(entity_ids)
        enough = matches > 0 and (behavior == "first" or matches == included)
        return Reading(enough, entity_ids)

    return Reader(entity_ids, read, combined=True)


def may_have_reader(trigger: ConfiguredTrigger) -> bool:
    """Whether a trigger is of a kind that follows states."""
    if trigger.platform == "device":
        return "entity_id" in trigger.config
    # The newer triggers ignore a return by themselves, but their `for` forgets.
    newer = "." in trigger.platform and bool(trigger.options.get("for"))
    return newer or trigger.platform in ("state", "numeric_state", "template")


async def reader_of(trigger: ConfiguredTrigger) -> Reader | None:
    """Return how to read such a trigger; none if that cannot be known."""
    match trigger.platform:
        case "state":
            return _state(trigger.config)
        case "numeric_state":
            return _numeric(trigger, trigger.config)
        case "template":
            return _template(trigger)
        case "device":
            return _device(trigger)
    instance = await trigger.instance()
    known = isinstance(instance, EntityTriggerBase)
    return _entity(trigger, instance) if known else None
