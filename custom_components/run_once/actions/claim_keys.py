"""Finds a claim's key: the one that it gives, its trigger's identity, or a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
import re
from typing import Any

from homeassistant.helpers.template import Template
from homeassistant.util.ulid import ulid_now

from ..const import DOMAIN
from ..core.model.history import Why
from ..core.model.keys import BadKeyError, Key, KeyProblem, make_key
from ..core.model.periods import Period
from ..engine import Engine
from ..engine.live.requests import default_scope
from ..engine.time_zones import DATA_TIME_ZONES
from ..runs.config.template_reader import read_templates
from ..runs.config.templates import as_written, exact_key
from ..runs.config.triggers import trigger_of
from ..runs.gate.run import defined_variables
from ..runs.gate.step import Step
from ..sources.files.hashing import file_key
from ..sources.triggers.bursts import burst_end, burst_key, is_burst
from ..sources.triggers.identities import identify
from ..sources.triggers.watched import why_repeat
from . import fields

# As text, all events would share these: trigger.json.id, states('sensor.x'), { id }.
_EXPRESSION = re.compile(
    r"(^|\{)\W*((trigger|repeat|this)\s*[.\[]|(states|state_attr|now)\()"
    r"|\{\s*[a-z_]+(\.\w+)*\s*\}",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Found:
    """A claim's key, and what comes with it."""

    # None if the trigger reports no new event.
    key: Key | None
    # Set if the trigger is known to have only repeated itself.
    repeat: Why | None = None
    stale: bool = False
    # The key is the name of its period, and so is safe to keep for longer.
    names_period: bool = False
    # Defaults for the policy.
    policy: dict[str, Any] = field(default_factory=dict)
    payload: Any = None
    former_key: Key | None = None
    former_payload: Any = None
    # By how many seconds a trigger on the clock fired too late.
    overdue_by: float = 0


def require_braces(text: str) -> None:
    """Refuse a key's fixed text if that text was meant as a template."""
    if _EXPRESSION.search(text):
        raise BadKeyError(KeyProblem.NO_BRACES, text.strip())


def key_from(step: Step, written: Any) -> Key | None:
    """Return the key that a text or a template gives exactly; none if it is empty."""
    if fields.is_blank(written):
        return None
    for part in written if isinstance(written, list) else [written]:
        text = part.template if isinstance(part, Template) and part.is_static else part
        if isinstance(text, str):
            require_braces(text)
    return make_key(exact_key(step.run.hass, written, step.variables))


def given_key(step: Step | None, data: Mapping[str, Any]) -> Key | None:
    """Return the field `key` exactly; none if it was left out or left empty."""
    missing = object()
    written = as_written(step, "key", missing) if step else missing
    if step is None or written is missing:
        return make_key(data["key"]) if "key" in data else None
    return key_from(step, written)


def lacks_trigger(step: Step | None, written: Any) -> bool:
    """Whether a run was started by hand, and a template reads its trigger."""
    run = step.run if step else None
    if run is None or not run.is_automation or trigger_of(run.first).get("platform"):
        return False
    return read_templates([written, defined_variables(run.entity)]).may_read("trigger")


def _given_file(step: Step | None, data: Mapping[str, Any]) -> str | None:
    if "file" not in data or (step and fields.is_blank(as_written(step, "file", True))):
        return None
    if not isinstance(path := data["file"], str) or not path or "\0" in path:
        raise BadKeyError(KeyProblem.FILE, "it is not a path")
    return path


async def find_key(
    engine: Engine,
    step: Step | None,
    key: Key | None,
    data: Mapping[str, Any],
    scope: str,
    received_at: datetime,
) -> Found:
    """Return the key of a claim that has given this one, or none."""
    if (path := _given_file(step, data)) is not None:
        if key is not None:
            raise fields.refusal("exclusive_fields", field="key", other="file")
        return Found(await file_key(engine.hass, path))
    if key is None and "period" in data:
        time_zones = engine.hass.data[DATA_TIME_ZONES]
        label = time_zones.label(Period(data["period"]), received_at)
        found = await find_key(engine, step, label, data, scope, received_at)
        return replace(found, names_period=True)
    if step is None:
        return _own_key(engine, None) if key is None else Found(key)
    run, resume = step.run, engine.following.resume_of(step)
    if resume is not None and resume.key is not None and key is None:
        return Found(resume.key)
    trigger, window, ttl = trigger_of(run.first), data.get("window"), data.get("ttl")
    if _tells_of_outage(trigger):
        return _own_key(engine, step)
    if key is None and not window:
        return key_of_trigger(
            engine, step, scope, received_at, ttl, is_new=resume is None
        )
    if not resume and (why := why_repeat(run, trigger, keyed=key is not None, ttl=ttl)):
        return Found(None, repeat=why)
    if key is None and window:
        key = await burst_key(engine, scope, trigger, window, automation=run.entity)
    return Found(key, policy={"found_key": is_burst(key) and not _is_sent(trigger)})


def why_taken(
    engine: Engine, found: Found, data: Mapping[str, Any], received_at: datetime
) -> tuple[Why, float | None]:
    """Return what it means if a key is taken, and the end of its window or period."""
    if found.repeat or found.stale:
        return found.repeat or Why.RETURNED, None
    if is_burst(found.key):
        return Why.WINDOW, burst_end(engine.hass, str(found.key))
    if "period" in data:
        return Why.PERIOD, Period(data["period"]).end(received_at)
    is_identity = "ttl" in found.policy
    return Why.SAME_EVENT if is_identity else Why.SAME_KEY, None


def _is_sent(trigger: Mapping[str, Any]) -> bool:
    """Whether a trigger is one of ours, whose source can bring an event again."""
    return str(trigger.get("platform")).startswith(f"{DOMAIN}.")


def _tells_of_outage(trigger: Mapping[str, Any]) -> bool:
    """Whether a trigger is an alert that a key would keep waiting for the store."""
    return "unstored" in trigger and _is_sent(trigger)


def key_of_trigger(
    engine: Engine,
    step: Step,
    scope: str,
    received_at: datetime,
    ttl: float | None,
    *,
    is_new: bool,
) -> Found:
    """Return the key that a run's trigger gives, or else a new one."""
    run = step.run
    trigger = trigger_of(run.first)
    if _tells_of_outage(trigger):
        return _own_key(engine, step)
    identity = identify(run, trigger, received_at, ttl)
    if identity is None or (identity.parts is None and not is_new):
        return _own_key(engine, step)
    if identity.parts is None:
        return Found(None, repeat=identity.repeat)
    alone = scope == default_scope(run) and not engine.access.shared
    if alone and trigger.get("platform") == "time_pattern":
        # Only another instance or automation could bring the same second again.
        return _own_key(engine, step)
    former = identity.former or trigger.get("former_key")
    any_body = identity.former or trigger.get("former_any_body")
    return Found(
        make_key(identity.parts),
        stale=identity.stale,
        policy={
            "ttl": identity.ttl,
            "series": identity.series and f"{scope} {identity.series}",
            "extend_ttl": identity.extend_ttl,
            "found_key": not _is_sent(trigger),
        },
        # Our webhook says so if its sender promises that one key means one body.
        payload=trigger.get("digest") if trigger.get("one_body") else None,
        former_key=_former(former),
        former_payload=None if any_body else trigger.get("digest"),
        overdue_by=identity.overdue_by,
    )


def _former(parts: Any) -> Key | None:
    try:
        return make_key(parts)
    except BadKeyError:
        return None


def _own_key(engine: Engine, step: Step | None) -> Found:
    """Return a key for a delivery that is a new operation in any case."""
    if step is not None and (around := engine.attempts.around(step.block)):
        # The outer claim's resume may come here again.
        outer = around[0]
        key = outer.journal.idempotency_key, outer.tree.place(step)
        return Found(key, policy={"found_key": not outer.policy.has_given_key})
    return Found(ulid_now(), policy={"own_key": True, "ttl": 0})
