"""Keeps a copy of each stored row that cannot be read, and tells the user."""

from contextlib import suppress
from functools import partial
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.dispatcher import async_dispatcher_connect, dispatcher_send
from homeassistant.helpers.storage import STORAGE_DIR
from homeassistant.util.file import WriteError, write_utf8_file_atomic
from homeassistant.util.signal_type import SignalType

from ...const import DOMAIN, LOGGER
from ...core.model.keys import digest
from ...scopes import scope_name
from ...store import StoreError
from ...store.unreadable import set_aside
from ..background import start_task

if TYPE_CHECKING:
    from .access import Access

ISSUE = "unreadable_record"
# With the row's table, its key, and the scope or breaker that it belongs to.
_FOUND = SignalType[str, str, str](f"{DOMAIN}_unreadable")


def keep_row(
    hass: HomeAssistant, copy: dict[str, Any], key: str, error: Exception
) -> None:
    """Sync a row's copy to a file, and report the row. Runs in a store thread."""
    text = json.dumps(copy, indent=2, default=repr)
    path = Path(hass.config.path(STORAGE_DIR, f"{DOMAIN}.unreadable.{digest(text)}"))
    if not path.exists():
        try:
            write_utf8_file_atomic(str(path), text, private=True)
        except WriteError as err:
            raise err.__cause__ or err from None
        # The error's own text may quote a payload.
        LOGGER.error(
            "A row of %s cannot be read (%s), and is set aside in %s",
            *(copy["table"], type(error).__name__, path),
        )
    row = copy["row"]
    owner = row.get("scope") or (key if copy["table"].endswith("breakers") else "")
    dispatcher_send(hass, _FOUND, copy["table"], key, owner)


class UnreadableRows:
    """Raises the repair for each such row, and has the writer set the row aside."""

    def __init__(self, hass: HomeAssistant, access: Access) -> None:
        """Listen for rows, and for the store to become usable."""
        self._hass = hass
        self._access = access
        # The tables and keys of the rows that may still be in the store.
        self._found: set[tuple[str, str]] = set()
        async_dispatcher_connect(hass, _FOUND, self._on_found)
        access.listen(self._set_all_aside)

    @callback
    def _on_found(self, table: str, key: str, scope: str) -> None:
        name = scope_name(self._hass, scope) if scope else "Run Once"
        ir.async_create_issue(
            self._hass,
            DOMAIN,
            f"{ISSUE}_{digest(scope)}",
            is_fixable=True,
            is_persistent=True,
            severity=ir.IssueSeverity.ERROR,
            translation_key=ISSUE,
            translation_placeholders={"name": name},
        )
        self._found.add((table, key))
        self._set_all_aside()

    @callback
    def _set_all_aside(self) -> None:
        while self._found and self._access.problem is None:
            start_task(
                self._hass, self._set_aside(*self._found.pop()), "unreadable row"
            )

    async def _set_aside(self, table: str, key: str) -> None:
        # If this fails, the row is reported again when it is next met.
        with suppress(StoreError):
            await self._access.write(partial(set_aside, table_name=table, key=key))
