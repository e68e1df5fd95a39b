"""Config flow for Run Once."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import replace
import re
from typing import Any

import probatio

from homeassistant.config_entries import ConfigEntry, ConfigFlow, ConfigFlowResult
from homeassistant.const import CONF_PASSWORD
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.selector import (
    BooleanSelector,
    TextSelector,
    TextSelectorConfig,
    TextSelectorType,
)

from .const import CONF_DATABASE_URL, CONF_LABEL, DEFAULT_LABEL, DOMAIN
from .engine import DATA_ENGINE
from .engine.storage.connecting import probe
from .engine.storage.location import LOCAL, Location, leave_behind
from .labels import async_own_label, async_users_label
from .options_flow import RunOnceOptionsFlow
from .runs.config.entities import AUTOMATION, SCRIPT
from .store import StoreError, StoreProblem
from .store.address import MASK, Address, BadAddressError

_SCHEMA = probatio.Schema({probatio.Optional(CONF_DATABASE_URL): TextSelector()})
_LEAVE_BEHIND = "leave_behind"
_LEAVE_BEHIND_SCHEMA = probatio.Schema(
    {probatio.Required(_LEAVE_BEHIND, default=False): BooleanSelector()}
)
_PASSWORD_SCHEMA = probatio.Schema(
    {
        probatio.Optional(CONF_PASSWORD): TextSelector(
            TextSelectorConfig(
                type=TextSelectorType.PASSWORD, autocomplete="current-password"
            )
        )
    }
)

_PROBLEMS = {
    StoreProblem.WRONG_PASSWORD: "invalid_auth",
    StoreProblem.NO_DRIVER: "no_driver",
    StoreProblem.NEWER: "newer_schema",
    StoreProblem.READ_ONLY: "no_permission",
}
# libpq gives a failure to connect no code, only words.
_WORDS = {
    "unknown_host": r"failed to resolve host|could not translate host name",
    "refused": r"Connection refused",
    "timeout": r"timeout expired|timed out|did not answer",
    "tls_untrusted": r"certificate verify failed",
    "tls_wrong_host": r"does not match host name",
    "tls_no_authority": r"root certificate file",
    "tls_not_offered": r"server does not support SSL",
    "tls_client": r"client certificate|certificate (file|authentication)|private key|"
    r"alert (unknown ca|.*certificate)",
    "invalid_auth": r'authentication failed|role ".*" does not',
    "no_database": r'database ".*" does not exist',
    "no_permission": r"permission denied|pg_hba\.conf|not permitted to log in",
}


def _cause(error: StoreError) -> str:
    """Return the key of the text that says why a database failed its test."""
    said = (key for key, words in _WORDS.items() if re.search(words, str(error)))
    return _PROBLEMS.get(error.problem) or next(said, "cannot_connect")


class _PasswordNeededError(Exception):
    """The URL has the mask where no known password may stand."""


_URL_ERRORS = (BadAddressError, _PasswordNeededError, StoreError)


def _data(url: str | None) -> dict[str, str]:
    return {CONF_DATABASE_URL: url} if url else {}


class RunOnceConfigFlow(ConfigFlow, domain=DOMAIN):
    """Add the one entry, and choose its database."""

    _old_address: Address

    def __init__(self) -> None:
        """Begin with the local database."""
        # The latest address that could be read. The mask stands for its password.
        self._address: Address | None = None
        self._password_was_typed = False
        # What the form shows.
        self._text = ""
        self._identity: int | None = None
        self._old_error = ""
        self._shares_label = False

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> RunOnceOptionsFlow:
        """Return the flow for the options."""
        return RunOnceOptionsFlow()

    @property
    def _url(self) -> str | None:
        return self._address.url if self._address else None

    async def async_step_user(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for a PostgreSQL database, which is optional."""
        if user_input is None:
            return await self.async_step_label()
        try:
            await self._read_and_test(user_input)
            old = await Location.load(self.hass)
        except _URL_ERRORS as err:
            return self._form("user", err)
        if not old.url or old.is_at(self._url or LOCAL, self._identity):
            return self._create(self._url)
        # An entry that was deleted has left its records there.
        self._old_address = Address.parse(old.url)
        return await self.async_step_old_database()

    async def async_step_label(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask about a label of the user's that has the id which ours would have."""
        if (label := async_users_label(self.hass)) is None:
            return self._form("user")
        entries = er.async_entries_for_label(er.async_get(self.hass), DEFAULT_LABEL)
        count = sum(entry.domain in (AUTOMATION, SCRIPT) for entry in entries)
        return self.async_show_menu(
            step_id="label",
            menu_options=["new_label", "share_label"],
            description_placeholders={"label": label.name, "count": str(count)},
        )

    async def async_step_new_label(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Leave the user's label alone."""
        return self._form("user")

    async def async_step_share_label(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Protect all that has the user's label."""
        self._shares_label = True
        return self._form("user")

    async def async_step_old_database(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Offer the database of an entry that was deleted."""
        return self.async_show_menu(
            step_id="old_database",
            menu_options=["use_old", "start_without"],
            description_placeholders={"database": self._old_address.shown},
        )

    async def async_step_use_old(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for the old database's password, which went with its entry."""
        return await self._ask_password(
            "use_old", self._old_address, user_input, self._create
        )

    async def async_step_start_without(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Take the database that was entered, and leave the old records alone."""
        try:
            await leave_behind(self.hass, self._url or LOCAL, self._identity)
        except StoreError as err:
            return self._form("user", err)
        return self._create(self._url)

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for another database, or another way to the same one."""
        if user_input is None:
            self._read(self._get_reconfigure_entry().data)
            self._password_was_typed = False
            return self._form("reconfigure")
        try:
            await self._read_and_test(user_input)
        except _URL_ERRORS as err:
            return self._form("reconfigure", err)
        try:
            await self._test_old_database()
        except StoreError as err:
            self._old_error = str(err)
            return await self.async_step_leave_behind()
        return self._save()

    async def async_step_leave_behind(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Offer the way out when the old database is gone for good."""
        errors = {}
        if user_input is not None and not user_input[_LEAVE_BEHIND]:
            errors[_LEAVE_BEHIND] = "not_confirmed"
        elif user_input is not None:
            engine = self.hass.data.get(DATA_ENGINE)
            try:
                async with engine.mover.lock if engine else nullcontext():
                    await leave_behind(self.hass, self._url or LOCAL, self._identity)
                    return self._save()
            except StoreError as err:
                return self._form("reconfigure", err)
        return self.async_show_form(
            step_id="leave_behind",
            data_schema=_LEAVE_BEHIND_SCHEMA,
            errors=errors,
            description_placeholders={"error": self._old_error},
        )

    async def async_step_reauth(
        self, entry_data: Mapping[str, Any]
    ) -> ConfigFlowResult:
        """Begin when the server has refused the password."""
        return await self.async_step_reauth_confirm()

    async def async_step_reauth_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for the password alone, and keep the rest of the URL."""
        entry = self._get_reauth_entry()

        def save(url: str) -> ConfigFlowResult:
            return self.async_update_reload_and_abort(
                entry, data=_data(url), reason="reauth_successful"
            )

        address = Address.parse(entry.data[CONF_DATABASE_URL])
        return await self._ask_password("reauth_confirm", address, user_input, save)

    async def _ask_password(
        self,
        step_id: str,
        address: Address,
        user_input: dict[str, Any] | None,
        finish: Callable[[str], ConfigFlowResult],
    ) -> ConfigFlowResult:
        errors, detail = {}, ""
        if user_input is not None:
            url = replace(address, password=user_input.get(CONF_PASSWORD, "")).url
            try:
                await probe(self.hass, url)
            except BadAddressError:
                errors["base"] = "wrong_password"
            except StoreError as err:
                cause, detail = _cause(err), str(err)
                # The other text tells how to write a password inside a URL.
                errors["base"] = "wrong_password" if cause == "invalid_auth" else cause
            else:
                return finish(url)
        return self.async_show_form(
            step_id=step_id,
            data_schema=_PASSWORD_SCHEMA,
            errors=errors,
            description_placeholders={"database": address.shown, "error": detail},
        )

    async def _test_old_database(self) -> None:
        """Raise if the records have to move, and cannot."""
        now = await Location.load(self.hass)
        if now.is_at(self._url or LOCAL, self._identity):
            return
        if await now.has_records(self.hass):
            await probe(self.hass, now.url, now.identity)
        # Damage may lie deeper than a test reads.
        engine = self.hass.data.get(DATA_ENGINE)
        error = engine.access.error if engine else None
        if error and error.problem in (StoreProblem.DAMAGED, StoreProblem.MOVING):
            raise StoreError(error.problem, str(error))

    def _create(self, url: str | None) -> ConfigFlowResult:
        shared = async_users_label(self.hass) if self._shares_label else None
        label = shared or async_own_label(self.hass)
        return self.async_create_entry(
            title="Run Once",
            data=_data(url),
            options={CONF_LABEL: label.label_id},
            description_placeholders={"label": label.name},
        )

    def _save(self) -> ConfigFlowResult:
        return self.async_update_reload_and_abort(
            self._get_reconfigure_entry(),
            data=_data(self._url),
            reason="reconfigure_successful",
        )

    async def _read_and_test(self, user_input: Mapping[str, Any]) -> None:
        self._read(user_input)
        self._identity = await probe(self.hass, self._url) if self._url else None

    def _read(self, user_input: Mapping[str, Any]) -> None:
        self._text = (user_input.get(CONF_DATABASE_URL) or "").strip()
        before = self._address
        address = Address.parse(self._text) if self._text else None
        if address is None or address.password != MASK:
            self._password_was_typed = True
        # A saved password goes to no other machine than the one it was given for.
        elif before and (self._password_was_typed or address.host == before.host):
            address = replace(address, password=before.password)
        else:
            raise _PasswordNeededError
        self._address = address
        self._text = address.shown if address else ""

    def _form(self, step_id: str, error: Exception | None = None) -> ConfigFlowResult:
        errors = {}
        if isinstance(error, StoreError):
            errors[CONF_DATABASE_URL] = _cause(error)
        elif isinstance(error, _PasswordNeededError):
            errors[CONF_DATABASE_URL] = "password_needed"
        elif error is not None:
            errors[CONF_DATABASE_URL] = "invalid_url"
        shown = _data(self._text)
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(_SCHEMA, shown),
            errors=errors,
            description_placeholders={
                "error": str(error or ""),
                "example": "postgresql://user:password@host:5432/database",
            },
        )
