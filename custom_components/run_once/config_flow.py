"""Config flow for Run Once."""

from typing import Any

from homeassistant.config_entries import ConfigFlow, ConfigFlowResult

from .const import DOMAIN


class RunOnceConfigFlow(ConfigFlow, domain=DOMAIN):
    """Add the one entry."""

    async def async_step_user(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for confirmation only."""
        if user_input is None:
            return self.async_show_form(step_id="user")
        return self.async_create_entry(title="Run Once", data={})
