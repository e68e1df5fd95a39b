"""What the watches on an automation's triggers have in common."""

from collections.abc import Mapping
from dataclasses import dataclass
import json
from typing import Any

from homeassistant.core import CALLBACK_TYPE, callback
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.template import Template

from ...const import DOMAIN, LOGGER
from ...core.model.keys import digest
from ...runs.config.label import label_settings
from ...runs.config.trigger_config import ConfiguredTrigger
from .memory import Memory

DEFAULT_CATCH_UP = 600

# An edit of these leaves it the same trigger.
_NOT_ITS_NATURE = frozenset({"alias", "enabled", "note", "variables"})


def settings_of(automation: Entity) -> Mapping[str, Any] | None:
    """Return a protected automation's settings; none if it is not protected."""
    if (settings := label_settings(automation)) is not None:
        return settings
    blueprint = getattr(automation, "referenced_blueprint", None) or ""
    return {} if blueprint.startswith(f"{DOMAIN}/") else None


def catch_up_of(automation: Entity) -> float:
    """Return for how many seconds a gap is made up for."""
    settings = settings_of(automation)
    return 0 if settings is None else settings.get("catch_up", DEFAULT_CATCH_UP)


def ignores_dropouts(automation: Entity) -> bool:
    """Whether an automation has the setting `ignore_dropouts`."""
    return bool((settings_of(automation) or {}).get("ignore_dropouts"))


def _as_written(value: Any) -> Any:
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    return value.template if isinstance(value, Template) else str(value)


def _name_of(trigger: ConfiguredTrigger) -> str:
    """Return a name that outlasts a restart, a rename and an edit of the actions."""
    automation = trigger.automation
    config = {k: v for k, v in trigger.config.items() if k not in _NOT_ITS_NATURE}
    variables = {k: v for k, v in trigger.variables.items() if k != "this"}
    nature = [automation.unique_id or automation.entity_id, config, variables]
    return digest(json.dumps(nature, default=_as_written, skipkeys=True))[:16]


@dataclass(slots=True)
class Uptime:
    """What the watches know about this start of Home Assistant and the one before."""

    # All that was due until then was seen by the previous process.
    seen_until: float
    # It had surely ended by then.
    ended_by: float
    # Home Assistant has started and its clock is set, so automations may be started.
    ready: bool = False


class Watch:
    """Follows one trigger, and remembers what is needed after a gap."""

    def __init__(self, trigger: ConfiguredTrigger, memory: Memory) -> None:
        """Take the trigger, and where to remember."""
        self.trigger = trigger
        self.name = _name_of(trigger)
        self._hass = trigger.hass
        self._memory = memory
        self._undo: list[CALLBACK_TYPE] = []
        self.stopped = False

    async def start(self) -> None:
        """Begin to listen."""
        raise NotImplementedError

    @callback
    def start_soon(self) -> None:
        """Start in the background. A watch that cannot start stays stopped."""
        self._hass.async_create_background_task(self._try_start(), f"{DOMAIN} watch")

    async def _try_start(self) -> None:
        try:
            await self.start()
        except Exception:  # noqa: BLE001
            self.stop()
            LOGGER.exception(
                "Cannot follow a trigger of %s, so it fires as in plain Home Assistant",
                self.trigger.automation.entity_id,
            )

    @callback
    def stop(self) -> None:
        """Stop listening. What it remembers stays."""
        self.stopped = True
        while self._undo:
            self._undo.pop()()

    def _on_stop(self, undo: CALLBACK_TYPE) -> None:
        if self.stopped:
            undo()
        else:
            self._undo.append(undo)

    def _recall(self, part: str) -> Any:
        return self._memory.get(f"{self.name} {part}")

    def _remember(self, part: str, value: Any, *, sync: bool = False) -> None:
        if not self.stopped:
            self._memory.set(f"{self.name} {part}", value, sync=sync)
