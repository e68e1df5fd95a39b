"""The commands that list waiting work, and free a key that is held."""

import probatio

from homeassistant.helpers.typing import VolDictType

from ..actions import fields
from ..actions.held_keys import key_settings
from ..core.model.events import Forget
from ..core.model.history import HistoryEntry
from ..core.model.records import Operation, State
from ..core.redaction import mask
from ..core.rules import cooldowns
from ..core.rules.cancelling import not_put_back
from ..engine import Engine
from ..engine.admin.history_views import waiting_view
from ..engine.admin.views import iso
from ..runs.config.entities import entity_of
from ..store import Transaction
from ..store.history import history_entry
from ..store.open_work import open_by_id, open_page
from .commands import PAGE, Message, WebsocketCommand, titled

_OPERATION: VolDictType = {probatio.Required("operation"): fields.name}


def _row(tx: Transaction, operation: Operation) -> Message:
    work, journal = operation.open_parts()
    waiting, origin = waiting_view(tx, operation), work.delivery.origin
    return {
        "id": operation.entry_id,
        "scope": operation.scope,
        "entity_id": origin and origin.entity_id,
        "at": iso(work.delivery.received_at),
        "waits_for": waiting["waits_for"] or "step",
        "due_at": waiting["due_at"],
        "error": mask(work.error) if journal.failures() else None,
        "devices": waiting["targets"],
        "not_put_back": not_put_back(journal),
        "has_letter": operation.letter_id is not None and not work.replay,
        "finishes": work.finishing,
        "can_cancel": not work.finishing
        or journal.sleeps.get(work.policy.clean_up or "", 0) > tx.now,
    }


async def _list(engine: Engine, msg: Message) -> Message:
    def read(tx: Transaction) -> tuple[list[Message], int]:
        operations, total = open_page(tx, msg["offset"], msg["limit"])
        return [_row(tx, operation) for operation in operations], total

    rows, total = await engine.access.scan(read)
    return {"items": titled(engine, rows), "total": total}


def _entry(tx: Transaction, id_: str) -> HistoryEntry | None:
    letter = tx.letter(id_)
    counted = history_entry(tx, letter.journal.idempotency_key if letter else id_)
    return counted.entry if counted else None


def _holds(tx: Transaction, entry: HistoryEntry) -> Message:
    """Return until when an entry's key is held, and when its cooldown began."""
    operation = tx.operation(entry.operation_id or "")
    holder = tx.latest(cooldowns.PREFIX + entry.scope)
    holds: Message = {}
    if holder is not None and holder.idempotency_key == entry.id:
        holds["cooldown_from"] = holder.at
    if (
        operation is not None
        and operation.entry_id == entry.id
        and operation.state in (State.DONE, State.IN_DOUBT)
        and operation.live(tx.now)
    ):
        holds["key"] = {"until": iso(operation.expires_at)}
    return holds


async def _steering(engine: Engine, msg: Message) -> Message:
    """Answer what a person can do to an operation: cancel it, or end what it blocks."""

    def read(tx: Transaction) -> tuple[HistoryEntry | None, Message]:
        if (entry := _entry(tx, msg["operation"])) is not None:
            operation = tx.operation(entry.operation_id or "")
            if not (operation and operation.work and operation.entry_id == entry.id):
                return entry, _holds(tx, entry)
        else:
            operation = open_by_id(tx, msg["operation"])
        return None, {"waiting": _row(tx, operation)} if operation else {}

    entry, answer = await engine.access.scan(read)
    if "waiting" in answer:
        return {"waiting": titled(engine, [answer["waiting"]])[0]}
    if (began_at := answer.pop("cooldown_from", None)) and entry and entry.origin:
        entity = entity_of(engine.hass, entry.origin)
        settings = (entity and key_settings(entity)) or {}
        if (until := began_at + settings.get("cooldown", 0)) > engine.access.now():
            answer["cooldown"] = {"until": iso(until)}
    return answer


async def _free(engine: Engine, msg: Message) -> Message:
    """Free the key that an operation holds, and end its cooldown."""

    def read(tx: Transaction) -> HistoryEntry | None:
        entry = _entry(tx, msg["operation"])
        # A later operation may have the key by now.
        return entry if entry and _holds(tx, entry) else None

    if (entry := await engine.access.scan(read)) and entry.operation_id:
        await engine.access.decide(Forget(entry.operation_id, entry.scope))
    return {}


COMMANDS = (
    WebsocketCommand("waiting", _list, PAGE),
    WebsocketCommand("operation/steering", _steering, _OPERATION),
    WebsocketCommand("operation/free", _free, _OPERATION),
)
