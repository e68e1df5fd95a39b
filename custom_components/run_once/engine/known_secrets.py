"""Reads the values of `secrets.yaml`, so that they can be masked."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from homeassistant.const import ATTR_SERVICE, EVENT_CALL_SERVICE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util.yaml import SECRET_YAML, load_yaml_dict

from ..core.redaction import know_secrets, values_in

# A folder of packages may have secrets of its own.
_FOLDERS = ("", "*/", "*/*/")


@callback
def _is_reload(data: Mapping[str, Any]) -> bool:
    return str(data.get(ATTR_SERVICE)).startswith("reload")


async def async_follow_secrets(hass: HomeAssistant) -> None:
    """Read the secrets now and at each reload, as Home Assistant does."""
    # A value that was taken out of the file may still be in a letter.
    secrets: set[str] = set()
    reading = Lock()

    def read(_: Event | None = None) -> None:
        top = Path(hass.config.config_dir)
        with reading:
            for path in (it for sub in _FOLDERS for it in top.glob(sub + SECRET_YAML)):
                # Home Assistant reports a broken file, if it uses the file.
                with suppress(HomeAssistantError, OSError):
                    values = load_yaml_dict(path)
                    # This only sets the log level of Home Assistant's reader.
                    values.pop("logger", None)
                    secrets.update(map(str.strip, values_in(values, is_secret=True)))
            know_secrets(secrets)

    await hass.async_add_executor_job(read)
    # A listener that is no callback runs in the executor.
    hass.bus.async_listen(EVENT_CALL_SERVICE, read, _is_reload)
