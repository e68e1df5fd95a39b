"""Lets Run Once meet a `wait_for_trigger` in place of some of the step's triggers."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, override

from homeassistant.core import callback
from homeassistant.helpers.template import Template
from homeassistant.util.ulid import ulid_now

from ...const import DOMAIN
from ..config.trigger_config import ConfiguredTrigger, enabled_triggers
from . import steering
from .step import Step

_EVENT = f"{DOMAIN}_wait_met"


def triggers_of(step: Step) -> Iterator[ConfiguredTrigger]:
    """Yield the triggers that a step waits for."""
    configs = step.config.get("wait_for_trigger", ())
    return enabled_triggers(step.run.entity, configs, dict(step.variables))


class _EventType(Template):
    """The event's name, which Home Assistant renders just as it begins to listen."""

    __slots__ = ("on_render",)
    on_render: Callable[[], None]

    @override
    def async_render(self, *args: Any, **kwargs: Any) -> Any:
        self.on_render()
        return _EVENT


class WaitTrigger:
    """An extra trigger of a wait, which gives the run the variables of another."""

    def __init__(self, step: Step) -> None:
        """Leave the step as it is until `replace`."""
        self._step = step
        self._data = {"id": ulid_now()}
        self._variables: dict[str, Any] | None = None
        self._is_attached = False

    def replace(self, indexes: Collection[int]) -> None:
        """Switch off some of the step's triggers, and add this one."""
        step = self._step
        event_type = _EventType(_EVENT, step.run.hass)
        event_type.on_render = self._note_attached
        own = {"event_type": [event_type], "event_data": self._data, "variables": self}
        others = [
            config | {"enabled": False} if index in indexes else config
            for index, config in enumerate(step.config["wait_for_trigger"])
        ]
        steering.wait_for(step, [*others, {"platform": "event", **own}])

    def fire(self, variables: dict[str, Any]) -> bool:
        """Meet the wait. Return false if an earlier call has done so."""
        if self._variables is not None:
            return False
        self._variables = variables
        self._send()
        return True

    def async_render(self, *_: Any) -> dict[str, Any] | None:
        """Return the trigger's `variables`, which replace `trigger` too."""
        return self._variables

    def _note_attached(self) -> None:
        self._is_attached = True
        self._step.run.hass.loop.call_soon(self._send)

    @callback
    def _send(self) -> None:
        if self._is_attached and self._variables is not None:
            self._step.run.hass.bus.async_fire(_EVENT, self._data)
