"""Tests an automation's conditions again, for a run or a call that is late."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import HomeAssistant, State
from homeassistant.exceptions import ConditionError, HomeAssistantError
from homeassistant.helpers import condition, entity_registry as er
from homeassistant.helpers.typing import ConfigType

from .entities import AUTOMATION
from .template_reader import read_templates, templates
from .triggers import trigger_of


def conditions_hold(
    entity: Any, first_variables: Mapping[str, Any], changed: Collection[str] = ()
) -> bool:
    """Whether an automation's conditions hold for a trigger. A script has none.

    A condition is left out if it reads an entity that the run has `changed`.
    """
    if not entity.entity_id.startswith(AUTOMATION) or entity._condition is None:
        return True
    # A run that was started by hand has skipped its conditions.
    if trigger_of(first_variables).get("platform") is None:
        return True
    hass, checker = entity.hass, entity._condition
    state = hass.states.get(entity.entity_id)
    variables = {"this": state and state.as_dict(), **first_variables}
    try:
        if entity._variables:
            variables = entity._variables.async_render(hass, variables)
        return not any(
            test.async_check(variables=variables) is False
            for test, config in _parts(checker, checker.config)
            if not changed or _read_by(entity, config, variables).isdisjoint(changed)
        )
    except HomeAssistantError:
        return False


def _parts(checker: Any, configs: list[ConfigType]) -> Iterator[tuple[Any, ConfigType]]:
    """Yield the conditions that must all hold, with each `and` taken apart."""
    for test, config in zip(checker._conditions, configs, strict=True):
        if isinstance(test, condition.AndConditionChecker):
            yield from _parts(test, config["conditions"])
        else:
            yield test, config


def _read_by(entity: Any, config: ConfigType, variables: dict[str, Any]) -> set[str]:
    registry = er.async_get(entity.hass)
    named = condition.async_extract_entities(config)
    read = {er.async_resolve_entity_id(registry, name) or name for name in named}
    for template in templates(config):
        read |= template.async_render_to_info(variables).entities
        if read_templates(template).may_read("this"):
            read.add(entity.entity_id)
    return read


def trigger_holds(
    hass: HomeAssistant, first_variables: Mapping[str, Any], changed: Collection[str]
) -> bool:
    """Whether the state that triggered a run has lasted, as far as can be seen."""
    trigger = trigger_of(first_variables)
    then = trigger.get("to_state")
    if not isinstance(then, State) or then.entity_id in changed:
        return True
    now = hass.states.get(then.entity_id)
    if now is None or now.state in (STATE_UNAVAILABLE, STATE_UNKNOWN):
        return True
    if trigger.get("platform") == "numeric_state":
        try:
            above, below = trigger.get("above"), trigger.get("below")
            was_in = condition.async_numeric_state(hass, then, below, above)
            return not was_in or condition.async_numeric_state(hass, now, below, above)
        except ConditionError:
            return True
    if attribute := trigger.get("attribute"):
        return now.attributes.get(attribute) == then.attributes.get(attribute)
    # A reading never stays exactly the same.
    return now.state == then.state or "unit_of_measurement" in then.attributes
