"""What the commands for administrators share: permission, errors, paging and names."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any

import probatio

from homeassistant.components import websocket_api
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.core import HomeAssistant
from homeassistant.helpers.typing import VolDictType

from ..actions import fields
from ..const import DOMAIN
from ..core.model.records import FOREVER
from ..engine import DATA_ENGINE, Engine
from ..entity import store_errors
from ..scopes import scope_name

type Message = dict[str, Any]

MAX_PAGE = 50
_MAX_SEARCH_LENGTH = 1024

FILTER: VolDictType = {
    probatio.Optional("scope"): fields.name,
    probatio.Optional("search"): probatio.All(
        str, str.strip, probatio.Length(max=_MAX_SEARCH_LENGTH)
    ),
    # A list answers its time. Given back, it keeps newer rows from moving the page.
    probatio.Optional("as_of"): fields.number(0, FOREVER),
}
PAGE: VolDictType = {
    probatio.Optional("limit", default=MAX_PAGE): fields.count(1, MAX_PAGE),
    probatio.Optional("offset", default=0): fields.count(0, 10**9),
}


@dataclass(frozen=True, slots=True)
class WebsocketCommand:
    """One command, whose type is `run_once/` and its name."""

    name: str
    answer: Callable[[Engine, Message], Awaitable[Message]]
    schema: VolDictType


def admin_handler(command: WebsocketCommand) -> websocket_api.WebSocketCommandHandler:
    """Return the handler of a command, which refuses all but administrators."""

    @websocket_api.require_admin
    @websocket_api.websocket_command(
        {probatio.Required("type"): f"{DOMAIN}/{command.name}", **command.schema}
    )
    @websocket_api.async_response
    async def handle(
        hass: HomeAssistant, connection: ActiveConnection, msg: Message
    ) -> None:
        with store_errors():
            result = await command.answer(hass.data[DATA_ENGINE], msg)
        connection.send_result(msg["id"], result)

    return handle


def title(engine: Engine, name: str) -> str:
    """Return what people call a scope or breaker, whose name is often a bare id."""
    present = scope_name(engine.hass, name)
    # A breaker keeps the name that a deleted automation had.
    breaker = engine.monitor.overview.breakers.get(name)
    return breaker.title if breaker and present == name else present


def titled(engine: Engine, records: Iterable[Message]) -> list[Message]:
    """Return the records, each with the title of its scope."""
    return [record | {"title": title(engine, record["scope"])} for record in records]
