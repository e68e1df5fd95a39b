"""What the history calls a step, and which devices or people the step was for."""

from collections.abc import Iterable, Mapping
import re
from typing import Any

from ..model.history import StepRecord
from ..redaction import redact
from .kinds import is_message

# Each once call writes the records of all the steps before it, so a record stays small.
_MAX_TARGETS = 20
_MAX_NAME_LENGTH = 100
_RECIPIENT_FIELDS = ("target", "chat_id")
# The address of a companion app is the id of its webhook, which is a secret.
_TOKEN = re.compile(r"[\w-]{24,}")
# By an action, or by its domain where the user has named the action.
_NAMES = {
    "delay": "Wait",
    "wait_for_trigger": "Wait",
    "wait_template": "Wait",
    "event": "Fire an event",
    "run_once.request": "Send a request",
    "rest_command": "Send a request",
    "shell_command": "Run a command",
    "script": "Run a script",
}
_NAMED_BY_USER = ("notify.", "rest_command.", "script.", "shell_command.")


def short_name(text: object) -> str:
    """Return a user's name for a step or a recipient, fit to be stored."""
    return redact(str(text))[:_MAX_NAME_LENGTH]


def addressees(
    action: str | None, data: Mapping[str, Any], entity_ids: Iterable[str]
) -> list[str]:
    """Return the entities of a call, and the recipients that a message names."""
    found = [entity_id for entity_id in entity_ids if entity_id]
    fields = _RECIPIENT_FIELDS if action and is_message(action) else ()
    for named in filter(None, map(data.get, fields)):
        found += (
            short_name(recipient)
            for recipient in (named if isinstance(named, list) else [named])
            if isinstance(recipient, str | int) and not _TOKEN.fullmatch(str(recipient))
        )
    return list(dict.fromkeys(found))[:_MAX_TARGETS]


def name_of(step: StepRecord) -> str:
    """Return a step's alias, or else what the step does in plain words."""
    if step.alias:
        return step.alias
    if is_message(step.action):
        return "Send a message"
    domain, _, verb = step.action.partition(".")
    words = (verb or domain).replace("_", " ").capitalize()
    return _NAMES.get(step.action) or (not step.targets and _NAMES.get(domain)) or words


def targets_of(step: StepRecord) -> list[str]:
    """Return a step's targets. An action such as `notify.ana` is its own recipient."""
    is_recipient = not step.targets and step.action.startswith(_NAMED_BY_USER)
    return [step.action] if is_recipient else step.targets
