"""Options flow for Run Once."""

from typing import Any

import probatio

from homeassistant.config_entries import ConfigFlowResult, OptionsFlowWithReload
from homeassistant.helpers.selector import BooleanSelector
from homeassistant.util import dt as dt_util

from .const import CONF_LABEL_SINCE, CONF_WATCH

_LABEL_NEW = "label_new"
_SCHEMA = probatio.Schema(
    {
        probatio.Required(CONF_WATCH, default=True): BooleanSelector(),
        probatio.Required(_LABEL_NEW, default=False): BooleanSelector(),
    }
)


class RunOnceOptionsFlow(OptionsFlowWithReload):
    """Choose whether all automations are watched, and new ones labelled."""

    async def async_step_init(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Show the options, and save them. The label's id is kept."""
        options = dict(self.config_entry.options)
        if user_input is None:
            shown = options | {_LABEL_NEW: CONF_LABEL_SINCE in options}
            schema = self.add_suggested_values_to_schema(_SCHEMA, shown)
            return self.async_show_form(step_id="init", data_schema=schema)
        options[CONF_WATCH] = user_input[CONF_WATCH]
        if user_input[_LABEL_NEW]:
            options.setdefault(CONF_LABEL_SINCE, dt_util.utcnow().timestamp())
        else:
            options.pop(CONF_LABEL_SINCE, None)
        return self.async_create_entry(data=options)
