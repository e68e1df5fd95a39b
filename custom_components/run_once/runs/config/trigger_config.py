"""An automation's triggers as configured, and the way to start it as they would."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant, callback
from homeassistant.helpers.automation import get_relative_description_key
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.script import SCRIPT_MODE_SINGLE
from homeassistant.helpers.target import (
    TargetSelection,
    async_extract_referenced_entity_ids,
)
from homeassistant.helpers.template import Template
from homeassistant.helpers.trigger import (
    EntityTriggerBase,
    TriggerConfig,
    async_initialize_triggers,
)
from homeassistant.helpers.typing import ConfigType
from homeassistant.loader import async_get_integration

from ...const import DOMAIN, LOGGER
from .entities import with_entity_id

type Trigger = Mapping[str, Any]

# These are dealt with when the automation is started, or before a copy is made.
_NOT_COPIED = frozenset({"variables", "enabled"})


@dataclass(frozen=True, slots=True)
class ConfiguredTrigger:
    """An enabled trigger of an automation."""

    automation: Entity
    index: int
    config: ConfigType
    # What its templates see: `this` and the automation's `trigger_variables`.
    variables: dict[str, Any]

    @property
    def hass(self) -> HomeAssistant:
        """The Home Assistant instance of the trigger's automation."""
        return self.automation.hass

    @property
    def platform(self) -> str:
        """Its type, such as `state` or `sun.sunset`."""
        return str(self.config["platform"])

    @property
    def options(self) -> ConfigType:
        """The trigger's settings, which newer triggers keep one level down."""
        options: ConfigType = self.config.get("options", self.config)
        return options

    async def attach_copy(
        self, action: Callable[[Trigger], None], *, with_for: bool = False
    ) -> CALLBACK_TYPE:
        """Call back whenever the trigger would fire, by default without its `for`."""

        @callback
        def fired(variables: dict[str, Any], context: Context | None = None) -> None:
            action(variables["trigger"])

        def log(level: int, message: str, **details: Any) -> None:
            # The automation has logged the same about its own trigger.
            LOGGER.debug("%s: a copy for %s", message, self.automation.entity_id)

        left_out = _NOT_COPIED if with_for else _NOT_COPIED | {"for"}
        config = {k: v for k, v in self.config.items() if k not in left_out}
        if "options" in config and not with_for:
            config["options"] = {k: v for k, v in self.options.items() if k != "for"}
        name = str(self.automation.name)
        detach = await async_initialize_triggers(
            self.hass, [config], fired, DOMAIN, name, log, variables=self.variables
        )
        return detach or (lambda: None)

    async def module(self) -> Any:
        """Return the trigger platform of its integration."""
        domain = self.platform.partition(".")[0]
        integration = await async_get_integration(self.hass, domain)
        return await integration.async_get_platform("trigger")

    async def instance(self) -> Any:
        """Return an unattached object of the trigger's class, for newer triggers."""
        classes = await (await self.module()).async_get_triggers(self.hass)
        domain = self.platform.partition(".")[0]
        config = TriggerConfig(
            key=self.platform, target=self.config.get("target"), options=self.options
        )
        return classes[get_relative_description_key(domain, self.platform)](
            self.hass, config
        )

    def run_variables(self, payload: Trigger) -> dict[str, Any]:
        """Return the variables that Home Assistant gives a run of this trigger."""
        names = {
            "id": self.config.get("id", str(self.index)),
            "idx": str(self.index),
            "alias": self.config.get("alias"),
        }
        variables = {"trigger": {"platform": self.platform, **payload, **names}}
        if own := self.config.get("variables"):
            variables |= own.async_render(self.hass, variables)
        return variables

    async def fire(self, payload: Trigger, context: Context | None = None) -> None:
        """Run an enabled automation to its end, if its conditions hold."""
        automation: Any = self.automation
        await automation._async_trigger_if_enabled(self.run_variables(payload), context)


def configured_triggers(automation: Any) -> Iterator[ConfiguredTrigger]:
    """Yield the triggers that an automation attaches."""
    state = automation.hass.states.get(automation.entity_id)
    variables = {"this": state and state.as_dict()}
    if own := automation._trigger_variables:
        variables = own.async_render(automation.hass, variables, limited=True)
    yield from enabled_triggers(automation, automation._trigger_config, variables)


def enabled_triggers(
    automation: Entity, configs: Iterable[ConfigType], variables: dict[str, Any]
) -> Iterator[ConfiguredTrigger]:
    """Yield the enabled triggers of a list."""
    for index, config in enumerate(configs):
        enabled = config.get("enabled", True)
        if isinstance(enabled, Template):
            enabled = enabled.async_render(variables, limited=True)
        if enabled:
            yield ConfiguredTrigger(automation, index, config, variables)


def targets_of(hass: HomeAssistant, trigger: EntityTriggerBase) -> set[str]:
    """Return the entities that an entity trigger of the newer kind listens to."""
    selected = async_extract_referenced_entity_ids(
        hass,
        TargetSelection(trigger._target),
        expand_group=False,
        primary_entities_only=trigger._primary_entities_only,
    )
    return trigger.entity_filter(selected.referenced | selected.indirectly_referenced)


def next_sun_event(trigger: Any, after: datetime) -> datetime | None:
    """Return when a sun trigger is next due."""
    due: datetime | None = trigger._get_next_event(after)
    return due


def sun_payload(trigger: Any) -> dict[str, Any]:
    """Return the data that a sun trigger gives to a run."""
    description = f"sun event {trigger._context or trigger._event}"
    return {"description": description, **trigger._action_payload()}


def calendar_edge(trigger: Any) -> tuple[str, timedelta]:
    """Return whether a calendar trigger waits for a start or an end, and its offset."""
    options = trigger._options
    # Home Assistant 2026.10 keeps the offset's sign apart.
    sign = -1 if options.get("offset_type") == "before" else 1
    return options.get("event") or trigger._event_type, sign * options["offset"]


async def wait_for_turn(automation: Any, patience: float) -> None:
    """Wait while the automation's mode would drop a new run, but only so long."""
    script = automation.action_script
    with suppress(TimeoutError):
        async with asyncio.timeout(patience):
            while script.script_mode == SCRIPT_MODE_SINGLE and script.runs:
                await script._runs[0]._stopped.wait()


def expires(hass: HomeAssistant, entity_id: str) -> bool:
    """Whether an entity is an MQTT sensor with `expire_after`."""
    return bool(getattr(with_entity_id(hass, entity_id), "_expire_after", None))
