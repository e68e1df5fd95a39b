"""Whether a trigger would have fired for a change that Home Assistant did not see."""

from collections.abc import Callable, Collection
from contextvars import Context
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from typing import Any

import probatio

from homeassistant.components.binary_sensor.device_trigger import TURNED_ON
from homeassistant.const import STATE_OFF, STATE_ON, STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import State
from homeassistant.exceptions import ConditionError, TemplateError
from homeassistant.helpers import config_validation as cv, entity_registry as er
from homeassistant.helpers.condition import async_numeric_state
from homeassistant.helpers.event import process_state_match
from homeassistant.helpers.template import render_complex
from homeassistant.helpers.trigger import EntityTriggerBase
from homeassistant.helpers.typing import ConfigType

from .trigger_config import ConfiguredTrigger, targets_of

NO_VALUE = frozenset({STATE_UNAVAILABLE, STATE_UNKNOWN})
# The entities whose missed changes can be worked out, with their times.
HELPERS = ("timer.", "schedule.")
# Their state is the time of their latest event.
TIMESTAMPED = frozenset({"button", "event", "input_button", "scene", "tag"})

# The other types of device trigger, such as `locked`, are named after their state.
_DEVICE_STATES = {
    "turned_on": STATE_ON,
    "turned_off": STATE_OFF,
    "opened": "open",
    "changed_states": None,
}


@dataclass(frozen=True, slots=True)
class ChangeTest:
    """A trigger's test of a change from one known state to another."""

    trigger: ConfiguredTrigger
    entity_ids: Collection[str]
    fires: Callable[[State, State], bool]
    # The part of a state that the trigger cares about. A `for` ends if that changes.
    read: Callable[[State], object]
    # What this kind of trigger adds to its payload.
    extra: dict[str, Any] = field(default_factory=dict)

    def payload(self, old: State, new: State) -> dict[str, Any] | None:
        """Return what the trigger gives a run, or none if it would not fire."""
        if not self.fires(old, new):
            return None
        change = {"entity_id": new.entity_id, "from_state": old, "to_state": new}
        period: timedelta | None = None
        if written := self.trigger.options.get("for"):
            variables = self.trigger.variables | {"trigger": change}
            try:
                period = cv.positive_time_period(render_complex(written, variables))
            except TemplateError, probatio.Invalid:
                return None
        kind = "numeric state" if "above" in self.extra else "state"
        about = {"for": period, "description": f"{kind} of {new.entity_id}"}
        return change | about | self.extra


def _matcher(config: ConfigType, name: str) -> Callable[[Any], bool]:
    if (unwanted := config.get(f"not_{name}")) is not None:
        return process_state_match(unwanted, invert=True)
    return process_state_match(config.get(name))


def _state(trigger: ConfiguredTrigger, config: ConfigType) -> ChangeTest | None:
    ends = [cv.ensure_list(config.get(name)) for name in ("from", "to")]
    if any(end and NO_VALUE.issuperset(map(str, end)) for end in ends):
        # The trigger is about absence, of which a gap says nothing.
        return None
    attribute = config.get("attribute")
    is_origin, is_goal = _matcher(config, "from"), _matcher(config, "to")

    def value(state: State) -> Any:
        return state.state if attribute is None else state.attributes.get(attribute)

    def fires(old: State, new: State) -> bool:
        before, after = value(old), value(new)
        return before != after and is_origin(before) and is_goal(after)

    def read(state: State) -> object:
        seen = value(state)
        return (is_origin(seen), is_goal(seen)) if any(ends) else seen

    extra = {"attribute": attribute}
    return ChangeTest(trigger, config["entity_id"], fires, read, extra)


def in_range(
    trigger: ConfiguredTrigger, config: ConfigType, state: State
) -> bool | None:
    """Whether a state is within a numeric trigger's limits; none if it is no number."""
    limits: dict[str, Any] = {
        name: config.get(name) for name in ("below", "above", "attribute")
    }
    own = {"platform": "numeric_state", "entity_id": state.entity_id, **limits}
    test = partial(
        async_numeric_state,
        value_template=config.get("value_template"),
        variables=trigger.variables | {"trigger": own},
        **limits,
    )
    try:
        # It would write to the trace of whichever run changed the state.
        return Context().run(test, trigger.hass, state)
    except ConditionError:
        return None


def _numeric(trigger: ConfiguredTrigger, config: ConfigType) -> ChangeTest:
    read = partial(in_range, trigger, config)
    return ChangeTest(
        trigger,
        config["entity_id"],
        lambda old, new: read(old) is False and read(new) is True,
        read,
        {name: config.get(name) for name in ("below", "above")},
    )


def _device(trigger: ConfiguredTrigger) -> ChangeTest | None:
    config, registry = trigger.config, er.async_get(trigger.hass)
    entity_id = er.async_resolve_entity_id(registry, config.get("entity_id", ""))
    if entity_id is None or "zone" in config:
        return None
    own, kind = {"entity_id": [entity_id]}, config["type"]
    if "above" in config or "below" in config:
        return _numeric(trigger, config | own) if config["domain"] == "sensor" else None
    goal = config.get("to") or _DEVICE_STATES.get(kind, kind)
    if config["domain"] == "binary_sensor":
        goal = STATE_ON if kind in TURNED_ON else STATE_OFF
    return _state(trigger, own | {"to": goal})


def _entity(trigger: ConfiguredTrigger, instance: EntityTriggerBase) -> ChangeTest:
    entity_ids = sorted(targets_of(trigger.hass, instance))

    def read(state: State) -> bool:
        return instance.is_valid_state(state, lambda *_, **__: None)

    def fires(old: State, new: State) -> bool:
        if not (read(new) and instance.is_valid_transition(old, new)):
            return False
        states = {name: trigger.hass.states.get(name) for name in entity_ids}
        matches, included = instance.count_matches(
            entity_ids, states | {new.entity_id: new}
        )
        needed = {"first": 1, "all": included}
        return matches == needed.get(trigger.options.get("behavior", ""), matches)

    return ChangeTest(trigger, entity_ids, fires, read)


async def change_test(trigger: ConfiguredTrigger) -> ChangeTest | None:
    """Return the test of a trigger on states; none for any other trigger."""
    match trigger.platform:
        case "state":
            return _state(trigger, trigger.config)
        case "numeric_state":
            return _numeric(trigger, trigger.config)
        case "device":
            return _device(trigger)
    instance = await trigger.instance() if "target" in trigger.config else None
    known = isinstance(instance, EntityTriggerBase)
    return _entity(trigger, instance) if known else None  # type: ignore[arg-type]
