"""The action `import_items`: one operation, and later one run, for each item."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import batched
import json
from typing import Any

import probatio

from homeassistant.helpers import issue_registry as ir
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..core.model.keys import BadKeyError, digest
from ..core.model.messages import Answer, Outcome
from ..core.model.records import FOREVER
from ..core.rules.queues import DRAIN_WIDTH
from ..engine.admin.views import plain_key
from ..engine.live.requests import Ask, default_scope
from ..runs.config.templates import as_written
from ..runs.config.triggers import to_text, trigger_of
from ..runs.gate.step import Step
from ..sources.items import NoListError, as_list, check_earlier_steps, key_of, list_at
from ..store.agenda import CHUNK
from . import fields
from .policy import POLICY_FIELDS, policy_of, scope_of
from .registry import Action, ActionCall, Allowed, Response

# The `trigger.platform` of an item's run.
ITEM = f"{DOMAIN}.item"

_DEFAULTS = {
    "ttl": FOREVER,
    "hold": True,
    "outlast": True,
    "give_up_after": 7 * 24 * 3600,
    "max_parallel": DRAIN_WIDTH,
}
# These count before an item's run begins. Its claim gives the rest.
_QUEUE_FIELDS = (
    "scope",
    "ttl",
    "breaker",
    "give_up_after",
    "max_parallel",
    "safe_to_repeat",
)
_COUNTED_AS = {
    Outcome.QUEUED: "queued",
    Outcome.DEFERRED: "queued",
    Outcome.DUPLICATE: "duplicates",
    Outcome.IN_PROGRESS: "duplicates",
}

SCHEMA = probatio.Schema(
    {
        probatio.Optional("items"): object,
        probatio.Optional("id_field", default="id"): fields.name,
        **{probatio.Optional(name): POLICY_FIELDS[name] for name in _QUEUE_FIELDS},
    }
)


def _find_list(step: Step, value: Any) -> Sequence[Any]:
    if name := step.run.plan.empty_ending:
        raise NoListError("no_actions", name)
    check_earlier_steps(step)
    if value is None:
        raise NoListError("items_not_a_list", "empty")
    # Only what the author wrote is a path, never what a template gave.
    if isinstance(written := as_written(step, "items", None), str):
        return list_at(dict(step.variables), written.strip())
    return as_list(value)


def _list_or_issue(step: Step, value: Any) -> Sequence[Any]:
    """Return the list. Without one, raise an issue that lasts until there is one."""
    run = step.run
    issue_id = f"import_{digest(default_scope(run))}"
    try:
        items = _find_list(step, value)
    except NoListError as err:
        refusal = fields.refusal(err.problem, detail=err.detail)
        ir.async_create_issue(
            run.hass,
            DOMAIN,
            issue_id,
            is_fixable=False,
            severity=ir.IssueSeverity.ERROR,
            translation_key="import_failed",
            translation_placeholders={"name": run.script.name, "error": str(refusal)},
        )
        raise refusal from err
    ir.async_delete_issue(run.hass, DOMAIN, issue_id)
    return items


async def _import_items(call: ActionCall) -> Response:
    if (step := call.step) is None:
        raise fields.refusal("needs_run", field="items")
    if trigger_of(step.run.first_variables()).get("platform") == ITEM:
        # Each item would queue the others again, without end.
        raise fields.refusal("items_in_item_run")
    data = call.fields()
    items = _list_or_issue(step, data.get("items"))
    scope, id_field = scope_of(call.step, data), data["id_field"]
    policy = policy_of(call.engine, _DEFAULTS | data, scope, step, dt_util.now())
    keyless = Ask(scope=scope, policy=policy, key=None)
    taken: set[object] = set()
    reply = Answer(outcome=Outcome.QUEUED, waiting=True)

    async def submit(item: Any) -> str:
        """Store an item, and return what it counts as."""
        nonlocal reply
        trigger = {"platform": ITEM, "description": "an imported item", "item": item}
        try:
            key = key_of(item, id_field)
        except BadKeyError as err:
            error = fields.refusal("item_bad_id", field=id_field, detail=err.detail)
            await call.engine.claims.submit(
                replace(keyless, error=str(error)),
                step.run,
                {"trigger": trigger, "item": item},
                letter_id=digest((scope, json.loads(to_text(item)))),
            )
            return "refused"
        if key in taken:
            return "duplicates"
        taken.add(key)
        answer = await call.engine.claims.submit(
            replace(keyless, key=key),
            step.run,
            {"trigger": trigger | {"key": plain_key(key)}, "item": item},
        )
        if answer.outcome is Outcome.FULL:
            reply = answer
        return _COUNTED_AS.get(answer.outcome, "refused")

    counts = Counter(queued=0, duplicates=0, refused=0)
    # A chunk shares one commit, and other claims pass between two chunks.
    for chunk in batched(items, CHUNK, strict=False):
        counts.update(await asyncio.gather(*map(submit, chunk)))
    # A webhook that brought the list can now be told whether it is stored.
    call.engine.claims.tell(step.run.context, reply)
    return {"total": len(items), **counts}


ACTIONS = (Action("import_items", _import_items, SCHEMA, allowed=Allowed.SCRIPTS),)
