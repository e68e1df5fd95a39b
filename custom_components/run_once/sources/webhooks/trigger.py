"""The trigger `webhook`, as Home Assistant validates and attaches it."""

from inspect import getclosurevars, isfunction
from typing import Any, override

import probatio

from homeassistant.const import CONF_OPTIONS
from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.trigger import (
    Trigger,
    TriggerAction,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
)
from homeassistant.helpers.typing import ConfigType

from ...const import DOMAIN
from .addresses import async_with_id
from .credentials import names_read_by
from .options import OPTIONS_SCHEMA, options_of
from .registry import ListenerRole, WebhookListener, async_get_registry

_SCHEMA = probatio.Schema(
    {probatio.Optional(CONF_OPTIONS, default=dict): OPTIONS_SCHEMA}
)


def _is_editor(action: TriggerAction) -> bool:
    """Whether an action only reports to a websocket, from inside its wrapper."""
    inside = getclosurevars(action).nonlocals.values() if isfunction(action) else ()
    return any(isfunction(it) and ".websocket_api." in it.__module__ for it in inside)


class WebhookTrigger(Trigger):
    """Fires for each event that is sent to its address."""

    @classmethod
    @override
    async def async_validate_config(
        cls, hass: HomeAssistant, config: ConfigType
    ) -> ConfigType:
        """Return the configuration with its defaults."""
        valid: ConfigType = _SCHEMA(config)
        return valid

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        """Keep the options."""
        super().__init__(hass, config)
        self._options = options_of(config.options or {})
        self._role, self._owner = ListenerRole.OTHER, "a script or template"
        self._reads: frozenset[str] = frozenset()

    @override
    async def async_attach_action(
        self, action: TriggerAction, *args: Any, **kwargs: Any
    ) -> CALLBACK_TYPE:
        """Find out what attaches the trigger. Only the action tells."""
        if isinstance(automation := getattr(action, "__self__", None), Entity):
            self._role, self._owner = ListenerRole.AUTOMATION, automation.entity_id
            self._options = await async_with_id(self._hass, self._options, automation)
            self._reads = names_read_by(getattr(automation, "raw_config", None))
        elif _is_editor(action):
            self._role = ListenerRole.EDITOR
        elif not self._options.webhook_id:
            raise HomeAssistantError(
                translation_domain=DOMAIN, translation_key="webhook_needs_id"
            )
        return await super().async_attach_action(action, *args, **kwargs)

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Listen at the webhook id."""
        listener = WebhookListener(
            self._options, run_action, self._role, self._owner, self._reads
        )
        return async_get_registry(self._hass).attach(listener)


TRIGGERS: dict[str, type[Trigger]] = {"webhook": WebhookTrigger}
