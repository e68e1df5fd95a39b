"""The text and the buttons of an alert, in the words of the house."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
import re
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_translations
from homeassistant.util import dt as dt_util

from ...const import DOMAIN
from ...core.catalog.aims import Aim
from ...core.catalog.kinds import is_message
from ...core.catalog.urgency import is_urgent_call
from ...core.model.keys import digest
from ...core.model.records import Letter
from ...core.redaction import without_quotes
from ...core.rules.telling import Brief
from ...engine import Engine
from ...engine.admin.owed_calls import owed_by
from ...scopes import scope_name

type Texts = dict[str, str]

# A button from before alerts named one scope has no mark, and acts on all.
BUTTON = re.compile(
    r"RUN_ONCE_(?P<verb>REPLAY|DISCARD)_(?P<notice>[0-9A-Z]+_\d{1,9})(?:_(?P<mark>.+))?"
)

# A push message holds 4 KB in all.
MAX_LINES = 5
_MAX_LINE_LENGTH = 200
_MAX_NAME_LENGTH = 50
_MAX_DEVICES = 3
# What an action does to a device, by a pattern of its name.
_DEEDS = {
    "*.close_cover": "close",
    "*.close_valve": "close",
    "*.open_cover": "open",
    "*.open_valve": "open",
    "lock.open": "open",
    "lock.lock": "lock",
    "lock.unlock": "unlock",
    "*.alarm_arm_*": "arm",
    "*.alarm_disarm": "disarm",
    "script.*": "start",
    "*.turn_on": "turn_on",
    "*.turn_off": "turn_off",
}


async def async_get_texts(hass: HomeAssistant) -> Texts:
    """Return the texts of alerts, in the language of the home."""
    prefix = f"component.{DOMAIN}.common.alert_"
    texts = await async_get_translations(hass, hass.config.language, "common", [DOMAIN])
    return {key.removeprefix(prefix): text for key, text in texts.items()}


def mark_of(scope: str) -> str:
    """Return the short text by which a button names a scope."""
    return digest(scope)[:8]


def buttons(
    texts: Texts, notice: str, mark: str | None, name: str | None = None
) -> list[dict[str, Any]]:
    """Return the buttons for one scope's letters, as the companion apps take them."""
    return [
        {
            "action": "_".join(filter(None, ("RUN_ONCE", verb.upper(), notice, mark))),
            "title": f"{texts[verb]}: {name}" if name else texts[verb],
            "destructive": verb == "discard",
            "authenticationRequired": True,
        }
        for verb in ("replay", "discard")
    ]


def name_of(hass: HomeAssistant, letter: Letter) -> str:
    """Return the name of the automation or script that left a letter."""
    origin = letter.delivery.origin
    state = hass.states.get(origin.entity_id) if origin else None
    return (state.name if state else scope_name(hass, letter.scope))[:_MAX_NAME_LENGTH]


def _deed(aim: Aim) -> str:
    if is_message(aim.action):
        return "send_to"
    deeds = (it for pattern, it in _DEEDS.items() if fnmatchcase(aim.action, pattern))
    return next(deeds, "operate")


def _owed_aims(hass: HomeAssistant, letter: Letter) -> list[Aim]:
    """Return the aims of the one action that matters most in a letter."""
    aims = [] if letter.not_kept else owed_by(hass, letter).aims
    first = max(
        aims, key=lambda it: letter.is_urgent and is_urgent_call(it), default=None
    )
    return [aim for aim in aims if first and aim.action == first.action]


def what_happened(hass: HomeAssistant, texts: Texts, letter: Letter) -> str:
    """Return what was not done to which devices; nothing if no device is known."""
    aims = _owed_aims(hass, letter)
    states = filter(None, (hass.states.get(aim.entity_id) for aim in aims))
    if not (names := list(dict.fromkeys(it.name[:_MAX_NAME_LENGTH] for it in states))):
        return ""
    devices = ", ".join(names[:_MAX_DEVICES])
    if len(names) > _MAX_DEVICES:
        devices = texts["and_more"].format(
            names=devices, count=len(names) - _MAX_DEVICES
        )
    deed = texts[f"deed_{_deed(aims[0])}"].format(devices=devices)
    return texts["in_doubt" if letter.journal.doubt else "not_done"].format(deed=deed)


def line(hass: HomeAssistant, texts: Texts, letter: Letter, count: int = 1) -> str:
    """Return one line about a letter, which stands for `count` letters of its scope."""
    parts = [what_happened(hass, texts, letter)]
    if (missed_at := letter.delivery.missed_at) and not letter.attempts:
        time = dt_util.as_local(dt_util.utc_from_timestamp(missed_at))
        parts.insert(0, texts["missed"].format(time=f"{time:%H:%M}"))
    if not any(parts):
        parts = [f"{without_quotes(letter.error)[:_MAX_LINE_LENGTH].rstrip('.')}."]
    if letter.retrying:
        parts.append(texts["still_trying"])
    many = f" ({count})" if count > 1 else ""
    return f"{name_of(hass, letter)}{many}: {' '.join(filter(None, parts))}"


async def summary(
    engine: Engine, briefs: Sequence[Brief], notice: str
) -> dict[str, Any]:
    """Return the title, message and buttons for some letters.

    Each scope has a line. The urgent come first, and then the newest. The buttons act
    on the scope of the first line.
    """
    hass, texts = engine.hass, await async_get_texts(engine.hass)
    by_scope: dict[str, list[Brief]] = {}
    for brief in sorted(briefs, key=lambda it: (not it.is_urgent, -it.created_at)):
        by_scope.setdefault(brief.scope, []).append(brief)
    letters = await engine.letters.read(
        [own[0].id for own in by_scope.values()][:MAX_LINES]
    )
    lines = [line(hass, texts, it, len(by_scope[it.scope])) for it in letters]
    if more := len(by_scope) - len(lines):
        lines.append(texts["more"].format(count=more))
    scope, (first, *_) = next(iter(by_scope.items()))
    name = name_of(hass, letters[0]) if letters else scope
    title = "urgent" if first.is_urgent else "many" if len(briefs) > 1 else "one"
    return {
        "title": texts[title].format(name=name, count=len(briefs)),
        "message": "\n".join(lines),
        "urgent": first.is_urgent,
        "buttons": buttons(
            texts, notice, mark_of(scope), name if len(by_scope) > 1 else None
        ),
    }


async def unstored_summary(hass: HomeAssistant, letter: Letter) -> dict[str, Any]:
    """Return the same for a letter that the store lacks, which no button can reach."""
    texts = await async_get_texts(hass)
    return {
        "title": texts["urgent"].format(name=name_of(hass, letter)),
        "message": f"{line(hass, texts, letter)}\n{texts['unstored']}",
        "urgent": True,
        "buttons": [],
        "unstored": True,
    }
