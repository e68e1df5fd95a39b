"""The websocket commands behind the card."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
import json
from typing import Any

import probatio

from homeassistant.components import websocket_api
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.typing import VolDictType

from .actions import fields
from .const import DOMAIN
from .core.models import Reason, Resolution
from .engine import DATA_ENGINE, Engine
from .engine.letters import Results
from .engine.views import breaker_view, operation_view
from .entity import store_errors
from .runs.entities import AUTOMATION, SCRIPT, with_entity_id, with_item_id
from .store.reports import LetterFilter, waiting_page

type Message = dict[str, Any]
type Handler = Callable[[Engine, Message], Awaitable[Message]]

MAX_PAGE = 50
MAX_PAYLOAD_SHOWN = 4000

_LIMIT: VolDictType = {
    probatio.Optional("limit", default=MAX_PAGE): fields.count(1, MAX_PAGE)
}
_PAGE: VolDictType = {
    **_LIMIT,
    probatio.Optional("offset", default=0): fields.count(0, 10**9),
}
_FILTER: VolDictType = {
    probatio.Optional("scope"): fields.name,
    probatio.Optional("reason"): probatio.Coerce(Reason),
    probatio.Optional("as_of"): probatio.Coerce(float),
}
_IDS: VolDictType = {probatio.Required("ids"): [fields.name]}


def _title(engine: Engine, name: str) -> str:
    """Return what people call a scope or breaker, whose name is often a bare id."""
    hass = engine.hass
    domain, _, item_id = name.partition(".")
    if domain == SCRIPT:
        entity = with_item_id(hass, SCRIPT, item_id)
    elif domain == AUTOMATION:
        entity = with_entity_id(hass, name)
    else:
        entity = with_item_id(hass, AUTOMATION, name)
    if entity and (state := hass.states.get(entity.entity_id)):
        return state.name
    # A breaker keeps the name that a deleted automation had.
    breaker = engine.monitor.overview.breakers.get(name)
    return breaker.title if breaker else name


def _titled(engine: Engine, records: list[Message]) -> list[Message]:
    return [record | {"title": _title(engine, record["scope"])} for record in records]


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
            {"name": name, "title": _title(engine, name)} | breaker_view(breaker, now)
            for name, breaker in overview.breakers.items()
        ],
    }
    if admin:
        by_scope = overview.letters_by_scope
        scopes = [{"scope": scope, "letters": n} for scope, n in by_scope.items()]
        status["scopes"] = _titled(engine, scopes)
    return status


@websocket_api.websocket_command({probatio.Required("type"): f"{DOMAIN}/subscribe"})
@callback
def _subscribe(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    """Follow the engine and not the entry, so that a reload ends nothing."""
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


def _filter(msg: Message) -> LetterFilter:
    return LetterFilter(
        scope=msg.get("scope"), reason=msg.get("reason"), until=msg.get("as_of")
    )


def _shorten_payloads(letters: list[Message]) -> None:
    """Turn each payload into text, which also keeps long numbers exact in a browser."""
    for letter in letters:
        if (text := letter["payload"]) is not None and not isinstance(text, str):
            text = json.dumps(text, indent=2, ensure_ascii=False)
        letter["payload"] = text and text[:MAX_PAYLOAD_SHOWN]
        letter["payload_cut"] = letter["payload"] != text


async def _letters(engine: Engine, msg: Message) -> Message:
    """Answer a page. Giving its `as_of` back keeps newer letters from moving it."""
    selection = _filter(msg)
    letters, total = await engine.letters.page(selection, msg["offset"], msg["limit"])
    as_of, newer = msg.get("as_of", engine.access.now()), 0
    if "as_of" in msg:
        _, in_all = await engine.letters.page(replace(selection, until=None), 0, 0)
        newer = max(in_all - total, 0)
    await engine.hass.async_add_executor_job(_shorten_payloads, letters)
    return {
        "items": _titled(engine, letters),
        "total": total,
        "as_of": as_of,
        "newer": newer,
    }


async def _select(engine: Engine, msg: Message) -> Message:
    """Answer ids, so that a person confirms exactly the letters that are acted on."""
    selection, in_doubt = _filter(msg), 0
    ids = await engine.letters.select(selection)
    if selection.reason in (None, Reason.IN_DOUBT):
        doubtful = replace(selection, reason=Reason.IN_DOUBT)
        _, in_doubt = await engine.letters.page(doubtful, 0, 0)
    return {"ids": ids, "in_doubt": in_doubt}


def _report(results: Results) -> Message:
    """Name the skipped letters, unlike the actions, so that only those are forced."""
    skipped: dict[str, list[str]] = {}
    for letter_id, hindrance in results.items():
        if hindrance is not None:
            skipped.setdefault(hindrance.value, []).append(letter_id)
    return {"done": list(results.values()).count(None), "skipped": skipped}


async def _replay(engine: Engine, msg: Message) -> Message:
    ids = list(dict.fromkeys(msg["ids"]))
    return _report(await engine.letters.replay(ids, force=msg["force"]))


async def _close(how: Resolution, engine: Engine, msg: Message) -> Message:
    return _report(await engine.letters.close(list(dict.fromkeys(msg["ids"])), how))


async def _waiting(engine: Engine, msg: Message) -> Message:
    operations = await engine.access.scan(
        partial(waiting_page, offset=msg["offset"], limit=msg["limit"])
    )
    return {
        "items": _titled(engine, list(map(operation_view, operations))),
        "total": engine.monitor.overview.waiting,
    }


async def _duplicates(engine: Engine, msg: Message) -> Message:
    return {"items": _titled(engine, await engine.refusals.recent(limit=msg["limit"]))}


async def _pause(engine: Engine, msg: Message) -> Message:
    if not await engine.breakers.configure(msg["breaker"], paused=msg["paused"]):
        raise fields.refusal("unknown_breaker", name=msg["breaker"])
    return {}


_ADMIN_COMMANDS: dict[str, tuple[Handler, VolDictType]] = {
    "letters": (_letters, _FILTER | _PAGE),
    "letters/select": (_select, _FILTER),
    "letters/replay": (
        _replay,
        {**_IDS, probatio.Optional("force", default=False): bool},
    ),
    "letters/resolve": (partial(_close, Resolution.RESOLVED), _IDS),
    "letters/discard": (partial(_close, Resolution.DISCARDED), _IDS),
    "waiting": (_waiting, _PAGE),
    "duplicates": (_duplicates, _LIMIT),
    "pause": (
        _pause,
        {probatio.Required("breaker"): fields.name, probatio.Required("paused"): bool},
    ),
}


def _admin_command(
    name: str, handler: Handler, schema: VolDictType
) -> websocket_api.WebSocketCommandHandler:
    @websocket_api.require_admin
    @websocket_api.websocket_command(
        {probatio.Required("type"): f"{DOMAIN}/{name}", **schema}
    )
    @websocket_api.async_response
    async def command(
        hass: HomeAssistant, connection: ActiveConnection, msg: Message
    ) -> None:
        with store_errors():
            result = await handler(hass.data[DATA_ENGINE], msg)
        connection.send_result(msg["id"], result)

    return command


@callback
def async_setup_websocket(hass: HomeAssistant) -> None:
    """Register the commands."""
    websocket_api.async_register_command(hass, _subscribe)
    for name, command in _ADMIN_COMMANDS.items():
        websocket_api.async_register_command(hass, _admin_command(name, *command))
