"""The subscription to the counts and the breakers, which any user may have."""

import probatio

from homeassistant.components import websocket_api
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.core import HomeAssistant, callback

from ..const import DOMAIN
from ..engine import DATA_ENGINE, Engine
from ..engine.admin.views import breaker_view
from .commands import Message, title, titled


def _status(engine: Engine, *, admin: bool) -> Message:
    if (problem := engine.access.problem) is not None:
        return {"problem": problem.value}
    overview, now = engine.monitor.overview, engine.access.now()
    status: Message = {
        "problem": None,
        "letters": overview.letters,
        "waiting": overview.waiting,
        "duplicates": overview.duplicates,
        "breakers": [
            {"name": name, "title": title(engine, name)} | breaker_view(breaker, now)
            for name, breaker in overview.breakers.items()
        ],
    }
    if admin:
        by_scope = overview.letters_by_scope
        scopes = [{"scope": scope, "letters": n} for scope, n in by_scope.items()]
        status["scopes"] = titled(engine, scopes)
    return status


@websocket_api.websocket_command({probatio.Required("type"): f"{DOMAIN}/subscribe"})
@callback
def subscribe(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    """Send the status whenever it changes. A reload of the entry does not end it."""
    engine = hass.data[DATA_ENGINE]

    @callback
    def send() -> None:
        # A store that has just opened is still unread, and the monitor will call.
        if engine.access.problem is not None or engine.monitor.available:
            status = _status(engine, admin=connection.user.is_admin)
            connection.send_event(msg["id"], status)

    # The monitor says nothing while the entry is unloaded.
    listening = (engine.monitor.listen(send), engine.access.listen(send))

    @callback
    def unsubscribe() -> None:
        for stop in listening:
            stop()

    connection.subscriptions[msg["id"]] = unsubscribe
    connection.send_result(msg["id"])
    send()
