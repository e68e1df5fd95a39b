"""The trigger `dead_letters`: an alert for the first letters, and then a summary."""

from typing import Any, override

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
from homeassistant.util.hass_dict import HassKey

from ...const import DOMAIN
from ...core.model.keys import digest
from ..owners import OwnedTrigger
from .memory import async_get_alerts
from .watch import AlertWatch
from .wording import async_get_texts

PLATFORM = f"{DOMAIN}.dead_letters"
TELLS = "tells"
_WATCHES: HassKey[dict[str, AlertWatch]] = HassKey(f"{DOMAIN}_alert_watches")
# Any less, and real letters would often look like echoes.
_MIN_QUIET = 300


def _seconds(value: Any) -> float:
    return cv.positive_time_period(value).total_seconds()


def without_blanks(value: Any) -> list[str]:
    """Validate a list of texts. The editor leaves blank rows among them."""
    texts = (cv.string(it).strip() for it in cv.ensure_list(value) if it is not None)
    return [text for text in texts if text]


_SCHEMA = probatio.Schema(
    {
        probatio.Optional(CONF_OPTIONS, default=dict): {
            probatio.Optional("scopes", default=list): without_blanks,
            # The blueprint says whom it tells, so that an alert to nobody is refused.
            probatio.Optional(TELLS): {
                probatio.Required("phones"): without_blanks,
                probatio.Required("actions"): probatio.Coerce(bool),
            },
            probatio.Optional("gather", default=30): _seconds,
            probatio.Optional("quiet", default=900): probatio.All(
                _seconds,
                probatio.Range(min=_MIN_QUIET, msg="expected 5 minutes or more"),
            ),
        }
    }
)


class DeadLettersTrigger(OwnedTrigger):
    """Fires when there are dead letters that nobody has been told of."""

    @classmethod
    @override
    async def async_validate_config(
        cls, hass: HomeAssistant, config: ConfigType
    ) -> ConfigType:
        """Return the configuration with its defaults."""
        valid: ConfigType = _SCHEMA(config)
        tells = valid[CONF_OPTIONS].get(TELLS)
        if tells is not None and not any(tells.values()):
            raise probatio.Invalid((await async_get_texts(hass))["tells_nobody"])
        return valid

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        """Keep the options."""
        super().__init__(hass, config)
        # Another phone makes no new watch, which would tell every letter again.
        self._options = {k: v for k, v in (config.options or {}).items() if k != TELLS}

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Join the watch for these options, which outlives a reload."""
        alerts = await async_get_alerts(self._hass)
        watches = self._hass.data.setdefault(_WATCHES, {})
        name = digest((self._owner, self._options))
        if name not in watches:
            watches[name] = AlertWatch(self._hass, alerts, name, self._options)
        return watches[name].attach(run_action)


TRIGGERS: dict[str, type[Trigger]] = {"dead_letters": DeadLettersTrigger}
