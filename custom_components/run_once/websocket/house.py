"""The commands behind the first page, and behind the preview of the steps."""

from collections import Counter
from functools import partial

import probatio

from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..actions import fields
from ..actions.policy import policy_of
from ..const import DOMAIN
from ..core.model.records import Verification
from ..diagnosis.starts import policies_by_start
from ..diagnosis.step_preview import step_preview
from ..engine import Engine
from ..engine.admin.names import target_name
from ..runs.config.entities import scope_of_entity, script_of, with_entity_id
from ..runs.config.label import Settings
from ..runs.config.plan import plan_of
from ..sources.triggers.watch import DEFAULT_CATCH_UP
from ..store.help_given import help_of_days
from .commands import Message, WebsocketCommand, titled

_DAYS = 30


async def _house(engine: Engine, msg: Message) -> Message:
    """Answer who has dead letters, the urgent first, and what Run Once has done."""
    helped = await engine.access.scan(partial(help_of_days, days=_DAYS))
    urgent = Counter(brief.scope for brief in engine.open_letters.urgent)
    letters = [
        {"scope": scope, "count": count, "is_urgent": scope in urgent}
        for scope, count in engine.monitor.overview.letters_by_scope.items()
    ]
    letters.sort(key=lambda it: (it["is_urgent"], it["count"]), reverse=True)
    return {"letters": titled(engine, letters), "helped": helped}


async def _preview_steps(engine: Engine, msg: Message) -> Message:
    """Answer for the saved settings, whether the label is on or not."""
    hass, entity_id = engine.hass, msg["entity_id"]
    if (entity := with_entity_id(hass, entity_id)) is None:
        raise fields.refusal("protect_wrong_target", entity_id=entity_id)
    if (script := script_of(entity)) is None:
        return {"steps": [], "has_more": False, "retries": None, "names": {}}
    entry = entity.registry_entry
    settings: Settings = entry.options.get(DOMAIN, {}) if entry else {}
    policy = policy_of(engine, settings, scope_of_entity(entity), None, dt_util.now())
    if plan_of(script).verification is not None:
        policy.verification = Verification.GUIDED
    catch_up = settings.get("catch_up", DEFAULT_CATCH_UP)
    steps, has_more = step_preview(entity, policies_by_start(entity, policy, catch_up))
    targets = {target for step in steps for target in step["targets"]}
    return {
        "steps": steps,
        "has_more": has_more,
        "retries": policy.retries,
        "names": {target: target_name(hass, target) for target in targets},
    }


COMMANDS = (
    WebsocketCommand("house", _house, {}),
    WebsocketCommand(
        "preview_steps",
        _preview_steps,
        {probatio.Required("entity_id"): cv.entity_domain(["automation", "script"])},
    ),
)
