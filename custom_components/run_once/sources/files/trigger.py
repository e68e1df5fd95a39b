"""The trigger `run_once.file`: a file has come to rest in a folder."""

import contextvars
from datetime import timedelta
from typing import Any, cast, override

import probatio

from homeassistant.const import CONF_OPTIONS
from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.trigger import (
    Trigger,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
)
from homeassistant.helpers.typing import ConfigType

from ...const import DOMAIN
from ...core.model.durations import is_cleared
from ..owners import OwnedTrigger
from .memory import async_get_memory
from .patterns import parse_patterns
from .watch import Folder, FolderWatch

_SETTLE = 5


def _folder(value: Any) -> str:
    if not (path := cv.string(value).strip()) or not path.isprintable():
        raise probatio.Invalid("expected the path of a folder, such as /media/inbox")
    return path


def _settle(value: Any) -> timedelta:
    settle: timedelta = cv.positive_time_period(_SETTLE if is_cleared(value) else value)
    return settle


_SCHEMA = probatio.Schema(
    {
        probatio.Required(CONF_OPTIONS): {
            probatio.Required("folder"): _folder,
            probatio.Optional("patterns", default="*"): parse_patterns,
            probatio.Optional("settle", default=_SETTLE): _settle,
        }
    }
)


class FileTrigger(OwnedTrigger):
    """Fires for each new or changed file, until a claim has been stored for it."""

    @classmethod
    @override
    async def async_validate_config(
        cls, hass: HomeAssistant, config: ConfigType
    ) -> ConfigType:
        """Validate the options. The folder itself may appear later."""
        return cast(ConfigType, _SCHEMA(config))

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        """Take the options."""
        super().__init__(hass, config)
        assert config.options is not None
        self._folder = Folder(
            hass.config.path(config.options["folder"]),
            config.options["patterns"],
            config.options["settle"].total_seconds(),
        )

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Start watching."""
        hass = self._hass
        memory = await async_get_memory(hass)
        watch = FolderWatch(
            hass, self._folder, memory, self._owner, self._automation, run_action
        )
        # A run may have switched the automation on, and this is no part of it.
        task = contextvars.Context().run(
            hass.async_create_background_task, watch.run(), f"{DOMAIN} folder"
        )

        def detach() -> None:
            task.cancel()

        return detach


TRIGGERS: dict[str, type[Trigger]] = {"file": FileTrigger}
