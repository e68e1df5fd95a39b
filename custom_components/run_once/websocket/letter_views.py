"""Dead letters as the panel shows them. Call these outside the event loop."""

import json

from ..core.model.records import Letter
from ..core.redaction import mask
from ..engine.admin.views import iso, letter_view, plain_key
from ..runs.gate.redelivery import Blocked
from .commands import Message

MAX_PAYLOAD_SHOWN = 4000


def failure(letter: Letter) -> Message:
    """Return why a letter is open. `obstacle` lets the panel translate our errors."""
    blocked = next((it for it in Blocked if letter.error.startswith(it)), None)
    return {
        "reason": letter.reason.value,
        "obstacle": blocked and blocked.name.lower(),
        "error": mask(letter.error.removeprefix(blocked or "").removeprefix(". ")),
    }


def _devices(letter: Letter) -> list[str]:
    """Return the entities that have not obeyed, or else those of the failed step."""
    journal = letter.journal
    if lost := {command.entity_id for command in journal.lost_commands()}:
        return sorted(lost)
    place, _ = journal.failed_step() or ("", None)
    steps = (step for step in reversed(journal.records) if step.place == place)
    return next((step.targets for step in steps), [])


def row(letter: Letter) -> Message:
    """Return a letter for a list, without its payload."""
    return failure(letter) | {
        "id": letter.id,
        "scope": letter.scope,
        "key": plain_key(letter.key),
        "created_at": iso(letter.created_at),
        "retrying": letter.retrying,
        "urgent": letter.is_urgent,
        "devices": _devices(letter),
        "answered": letter.is_answered and letter.retrying,
    }


def details(letter: Letter) -> Message:
    """Return all of a letter. Its payload is text, which keeps long numbers exact."""
    view = letter_view(letter)
    if (text := view["payload"]) is not None and not isinstance(text, str):
        text = json.dumps(text, indent=2, ensure_ascii=False)
    shown = {
        "payload": text and text[:MAX_PAYLOAD_SHOWN],
        "payload_cut": len(text or "") > MAX_PAYLOAD_SHOWN,
        "resolution": letter.resolution,
    }
    return view | row(letter) | shown
