"""When the script of the setting `fallback` starts: once for each operation.

The id of a fallback's context ends with a mark for each fallback that led there. A
letter keeps the context that caused its run, so a loop is seen after a restart, and on
another instance too.
"""

import re
from zlib import crc32

from ..model.events import TakeFallback
from ..model.ledger import Ledger
from ..model.records import Delivery, Letter
from .transitions import open_letter

_MARK = re.compile("FB[0-9A-F]{4}")
_MARKS = re.compile(f"(?:{_MARK.pattern})+$")
# A fallback may have a fallback of its own. An id has no room for more marks.
_LONGEST_CHAIN = 2


def _mark(script: str) -> str:
    return f"FB{crc32(script.encode()) & 0xFFFF:04X}"


def _marks(context_id: str | None) -> list[str]:
    found = _MARKS.search(context_id or "")
    return _MARK.findall(found[0]) if found else []


def is_marked(context_id: str) -> bool:
    """Whether a context is that of a fallback."""
    return bool(_marks(context_id))


def context_id_for(delivery: Delivery, new_id: str, script: str | None = None) -> str:
    """Return a new id for a delivery's later run, or for its fallback `script`."""
    marks = "".join(_marks(delivery.summary.context_id))
    marks += _mark(script) if script else ""
    return new_id[: len(new_id) - len(marks)] + marks


def owed_fallback(letter: Letter) -> str | None:
    """Return the script that has yet to start for an open letter."""
    script = letter.policy.fallback
    if script is None or letter.fell_back_for == letter.journal.idempotency_key:
        return None
    marks = _marks(letter.delivery.summary.context_id)
    if _mark(script) in marks or len(marks) >= _LONGEST_CHAIN:
        return None
    return script if letter.is_urgent or not letter.retrying else None


def take_fallback(ledger: Ledger, event: TakeFallback) -> Letter | None:
    """Return the letter to the first who asks to start its fallback."""
    letter = open_letter(ledger, event.letter_id)
    if letter is None or owed_fallback(letter) != event.script:
        return None
    letter.fell_back_for = letter.journal.idempotency_key
    ledger.save_letter(letter)
    operation = ledger.operation(letter.operation_id) if letter.operation_id else None
    # The letter may close, and a later step of the operation may make another.
    if operation and operation.work and operation.entry_id == letter.fell_back_for:
        operation.work.fell_back = True
        ledger.save_operation(operation)
    return letter
