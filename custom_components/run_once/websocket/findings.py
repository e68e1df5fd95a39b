"""The commands about findings, and about the duplicates among recent runs."""

import probatio

from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import VolDictType

from ..actions import fields
from ..actions.settings import check_settings
from ..diagnosis import DATA_WATCHER, diagnose, house_findings
from ..diagnosis.preview import preview
from ..diagnosis.watcher import Found
from ..engine import Engine
from ..runs.config.entities import scope_of_entity, with_entity_id
from .commands import Message, WebsocketCommand


async def _findings(engine: Engine, msg: Message) -> Message:
    return await house_findings(engine, msg.get("entity_id"), msg["language"])


async def _diagnose(engine: Engine, msg: Message) -> Message:
    """Answer as the action does, but in the reader's language."""
    return await diagnose(engine, msg.get("entity_id"), msg["language"])


def _found(engine: Engine, msg: Message) -> Found:
    if (found := engine.hass.data[DATA_WATCHER].find(msg["finding_id"])) is None:
        raise fields.refusal("unknown_finding")
    return found


async def _dismiss(engine: Engine, msg: Message) -> Message:
    _, finding = _found(engine, msg)
    engine.hass.data[DATA_WATCHER].dismiss(finding.fault, dismissed=msg["dismissed"])
    return {}


async def _cancel(engine: Engine, msg: Message) -> Message:
    automation, _ = _found(engine, msg)
    await engine.hass.data[DATA_WATCHER].cancel(automation)
    return {}


async def _preview(engine: Engine, msg: Message) -> Message:
    """Answer for the given settings, or else for those that are saved."""
    if (entity := with_entity_id(engine.hass, msg["entity_id"])) is None:
        raise fields.refusal("unknown_automation", entity_id=msg["entity_id"])
    watcher = engine.hass.data[DATA_WATCHER]
    if (automation := watcher.automations.get(scope_of_entity(entity))) is None:
        return {"runs": []}
    settings = automation.saved_settings
    if "settings" in msg:
        checked = await check_settings(engine.hass, msg["settings"], [entity])
        if checked.errors:
            raise next(iter(checked.errors.values()))
        settings = checked.settings
    return {"runs": preview(automation, settings)}


_READER: VolDictType = {
    probatio.Optional("entity_id"): cv.entity_id,
    probatio.Required("language"): cv.language,
}
_FINDING: VolDictType = {probatio.Required("finding_id"): str}

COMMANDS = (
    WebsocketCommand("findings", _findings, _READER),
    WebsocketCommand("diagnose", _diagnose, _READER),
    WebsocketCommand(
        "dismiss_finding",
        _dismiss,
        {**_FINDING, probatio.Optional("dismissed", default=True): bool},
    ),
    WebsocketCommand("cancel_stuck_run", _cancel, _FINDING),
    WebsocketCommand(
        "preview_duplicates",
        _preview,
        {
            probatio.Required("entity_id"): cv.entity_domain("automation"),
            probatio.Optional("settings"): dict,
        },
    ),
)
