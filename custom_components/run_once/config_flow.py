"""Config flow for Run Once."""

from dataclasses import replace
import re
from typing import Any

import probatio

from homeassistant.config_entries import ConfigFlow, ConfigFlowResult
from homeassistant.helpers.selector import TextSelector

from .const import CONF_DATABASE_URL, DOMAIN
from .engine.connecting import probe
from .store import StoreError, StoreProblem
from .store.address import MASK, Address, BadAddressError

_SCHEMA = probatio.Schema({probatio.Optional(CONF_DATABASE_URL): TextSelector()})

_PROBLEMS = {
    StoreProblem.NO_DRIVER: "no_driver",
    StoreProblem.NEWER: "newer_schema",
    StoreProblem.READ_ONLY: "no_permission",
}
# libpq gives a failure to connect no code, only words.
_WORDS = {
    "unknown_host": r"failed to resolve host|could not translate host name",
    "refused": r"Connection refused",
    "timeout": r"timeout expired|timed out|did not answer",
    "invalid_auth": r'authentication failed|no password supplied|role ".*" does not',
    "no_database": r'database ".*" does not exist',
    "no_permission": r"permission denied|pg_hba\.conf|not permitted to log in",
}


def _cause(error: StoreError) -> str:
    """Return the key of the text that says why a database failed its test."""
    said = (key for key, words in _WORDS.items() if re.search(words, str(error)))
    return _PROBLEMS.get(error.problem) or next(said, "cannot_connect")


def _data(url: str | None) -> dict[str, str]:
    return {CONF_DATABASE_URL: url} if url else {}


class RunOnceConfigFlow(ConfigFlow, domain=DOMAIN):
    """Add the one entry, and choose its database."""

    def __init__(self) -> None:
        """Begin with the local database."""
        # What the form shows, and whose password the mask stands for.
        self._address: Address | None = None

    @property
    def _url(self) -> str | None:
        return self._address.url if self._address else None

    async def async_step_user(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for a PostgreSQL database, which is optional."""
        if user_input is None:
            return self._form("user")
        try:
            self._read(user_input)
            if self._url:
                await probe(self.hass, self._url)
        except (BadAddressError, StoreError) as err:
            return self._form("user", err)
        return self.async_create_entry(title="Run Once", data=_data(self._url))

    def _read(self, user_input: dict[str, Any]) -> None:
        text = user_input.get(CONF_DATABASE_URL, "").strip()
        before, address = self._address, Address.parse(text) if text else None
        # The hidden password goes to no other server than the one it was given for.
        if (
            address
            and before
            and address.password == MASK
            and (address.host, address.port) == (before.host, before.port)
        ):
            address = replace(address, password=before.password)
        self._address = address

    def _form(
        self, step_id: str, error: BadAddressError | StoreError | None = None
    ) -> ConfigFlowResult:
        errors = {}
        if error is not None:
            cause = _cause(error) if isinstance(error, StoreError) else "invalid_url"
            errors[CONF_DATABASE_URL] = cause
        shown = _data(self._address.shown if self._address else None)
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(_SCHEMA, shown),
            errors=errors,
            description_placeholders={
                "error": str(error or ""),
                "example": "postgresql://user:password@host:5432/database",
            },
        )
