"""The latest events of an automation or script, read from Home Assistant's traces."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from homeassistant.components.trace.util import async_get_trace, async_list_traces
from homeassistant.helpers.entity import Entity

from ..config.entities import AUTOMATION, trace_key
from ..config.triggers import trigger_of

# An edit of these can change what a run begins with.
_SOURCES = ("trigger", "triggers", "trigger_variables", "variables", "fields")


@dataclass(frozen=True, slots=True)
class RecentEvent:
    """The variables with which a run began."""

    at: datetime
    variables: Mapping[str, Any]
    # A trace from before a restart has only text for the trigger's objects.
    is_exact: bool


async def recent_events(entity: Entity) -> list[RecentEvent]:
    """Return the events that passed the conditions, newest first.

    Manual runs, and runs from before an edit of the triggers, are left out.
    """
    hass, domain = entity.hass, entity.entity_id.partition(".")[0]
    key, events = trace_key(domain, entity.unique_id), []
    config = getattr(entity, "raw_config", None) or {}
    for brief in await async_list_traces(hass, domain, key):
        if (
            brief.get("not_triggered")
            or brief["script_execution"] == "failed_conditions"
        ):
            continue
        # A busy automation may push the trace out meanwhile.
        with suppress(KeyError):
            trace: Mapping[str, Any] = await async_get_trace(hass, key, brief["run_id"])
            event, then = _event_of(trace), trace["config"] or {}
            is_real = domain != AUTOMATION or trigger_of(event.variables).get(
                "platform"
            )
            is_current = all(then.get(name) == config.get(name) for name in _SOURCES)
            if event.variables and is_real and is_current:
                events.append(event)
    return sorted(events, key=lambda event: event.at, reverse=True)


def _event_of(trace: Mapping[str, Any]) -> RecentEvent:
    first_step: Mapping[str, Any] = next(iter(trace["trace"].values()), [{}])[0]
    start = trace["timestamp"]["start"]
    is_exact = isinstance(start, datetime)
    return RecentEvent(
        start if is_exact else datetime.fromisoformat(start),
        first_step.get("changed_variables", {}),
        is_exact,
    )
