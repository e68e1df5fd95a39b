"""Options flow for Run Once."""

from typing import Any

import probatio

from homeassistant.config_entries import ConfigFlowResult, OptionsFlowWithReload
from homeassistant.helpers.selector import BooleanSelector

from .const import CONF_WATCH

_SCHEMA = probatio.Schema(
    {probatio.Required(CONF_WATCH, default=True): BooleanSelector()}
)


class RunOnceOptionsFlow(OptionsFlowWithReload):
    """Choose whether all automations are watched."""

    async def async_step_init(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Show the options, and save them."""
        if user_input is not None:
            return self.async_create_entry(data=user_input)
        schema = self.add_suggested_values_to_schema(_SCHEMA, self.config_entry.options)
        return self.async_show_form(step_id="init", data_schema=schema)
