"""Read the traces that Home Assistant keeps, live or restored from disk."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
import json
from typing import Any

from homeassistant.components.trace.util import async_get_trace, async_list_traces
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.json import ExtendedJSONEncoder
from homeassistant.helpers.script import DEFAULT_SCRIPT_MODE
from homeassistant.helpers.template import is_complex
from homeassistant.helpers.trace import trace_cv
from homeassistant.helpers.typing import ConfigType

from ...const import DOMAIN
from ...core.catalog.kinds import Kind, is_logging, kind_of
from ...core.model.keys import digest
from ..config.entities import AUTOMATION, all_entities, script_of, with_item_id
from ..config.label import label_settings
from ..config.steps import CLAIM, VERIFY, action_of, is_effect, step_at, to_path, walk
from ..config.template_reader import TemplateUse, parts_of, read_templates
from ..gate.run import REDELIVERED

_DROPPED = ("failed_single", "failed_max_runs")
# An edit of these changes nothing that a run does.
_COSMETIC = frozenset({"alias", "description", "trace"})
_TRIGGER_NAMES = frozenset({"id", "idx", "alias"})


@dataclass(frozen=True, slots=True)
class Trace:
    """A stored trace, with the traces of the scripts that the run called."""

    record: Mapping[str, Any]
    # The steps as validated; empty if they have been edited since.
    sequence: Any
    children: Mapping[str, Trace]
    # The configuration as it is now.
    config: Mapping[str, Any] | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Automation:
    """The current version of an automation, and the automation's traces."""

    entity_id: str
    item_id: str | None
    name: str
    # The label's settings, if any, and the latest time when they may have changed.
    settings: dict[str, Any] | None
    settings_since: float
    # Its settings, which stay while the label is off.
    saved: dict[str, Any]
    triggers: list[ConfigType]
    reads_attributes: bool
    tells_triggers_apart: bool
    claims_itself: bool
    claims_without_key: bool
    # Its keys name events, so a refusal at any later time is of a repeat.
    keys_events: bool
    claims_in_loop: bool
    traces: list[Trace]

    @property
    def names_absence(self) -> bool:
        """Whether a trigger asks for changes from or to an absent state."""
        states = str(
            [(trigger.get("from"), trigger.get("to")) for trigger in self.triggers]
        )
        return "'unavailable'" in states or "'unknown'" in states

    @property
    def follows_states_only(self) -> bool:
        """Whether each of its runs is for a change of a state, and of no attribute."""
        kinds = {trigger.get("platform") for trigger in self.triggers}
        return kinds == {"state"} and not self.reads_attributes


@dataclass(frozen=True, slots=True, kw_only=True)
class Effect:
    """An execution of a step that can change something."""

    action: str
    # Stands for the action with all its data.
    digest: str
    path: str
    at: float
    # Stands for the item of the surrounding `for_each`.
    item: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class PastRun:
    """The facts that a trace gives about a run, in plain values."""

    run_id: str
    context_id: str
    parent_id: str | None
    start: float
    end: float
    mode: str
    # The automation has been edited since.
    outdated: bool
    # Above 1 for a retry or a resume. Work that only waited for its turn has 1.
    attempt: int
    # Whether the mode refused the run, and whether such refusals are set to be silent.
    dropped: bool
    silent: bool
    trigger: dict[str, Any]
    effects: list[Effect] = field(default_factory=list)
    # What its claims answered.
    claims: list[Mapping[str, Any]] = field(default_factory=list)


def is_traced() -> bool:
    """Whether the caller is a step of any script, as in Settings > Tools."""
    return trace_cv.get() is not None


def _without_cosmetic_keys(config: Mapping[str, Any] | None) -> dict[str, Any]:
    return {
        name: value for name, value in (config or {}).items() if name not in _COSMETIC
    }


async def _trace(hass: HomeAssistant, domain: str, item: str, run: str) -> Trace | None:
    # A busy automation may push the trace out meanwhile.
    await asyncio.sleep(0)
    try:
        record: Mapping[str, Any] = await async_get_trace(hass, f"{domain}.{item}", run)
    except KeyError:
        return None
    called = [
        element["child_id"]
        for elements in record["trace"].values()
        for element in elements
        if "child_id" in element and element["child_id"]["domain"] != AUTOMATION
    ]
    children = {
        called_run["run_id"]: child
        for called_run in called
        if (
            child := await _trace(
                hass, called_run["domain"], called_run["item_id"], called_run["run_id"]
            )
        )
    }
    entity: Any = with_item_id(hass, domain, item)
    script = script_of(entity)
    config = entity.raw_config if script else None
    current = _without_cosmetic_keys(config) == _without_cosmetic_keys(record["config"])
    return Trace(
        record, script.sequence if script and current else [], children, config
    )


def _keys_events(claim: ConfigType) -> bool:
    """Whether a claim is neither a limit on how often, nor a scan of files."""
    data = claim.get("data")
    if not isinstance(data, Mapping):
        return True
    fixed = data.get("key") and not is_complex(data["key"])
    return not (fixed or data.get("period") or data.get("file"))


def _has_no_key(claim: ConfigType) -> bool:
    data = claim.get("data", {})
    return isinstance(data, Mapping) and not any(
        map(data.get, ("key", "period", "file"))
    )


def _reads_attributes(config: ConfigType, use: TemplateUse) -> bool:
    """Whether a trigger, a condition or a template may look at an attribute."""
    # A filter is given a path as text, as in `map(attribute='attributes.battery')`.
    names = {name for _, name in use.lookups} | use.strings
    return (
        use.imports
        or use.calls("state_attr", "is_state_attr", "state_attr_translated")
        or any(name.partition(".")[0] == "attributes" for name in names)
        or any(
            isinstance(part, Mapping) and "attribute" in part
            for part in parts_of(config)
        )
    )


def _automation(hass: HomeAssistant, entity: Any, traces: list[Trace]) -> Automation:
    script = script_of(entity)
    steps = walk(script.sequence if script else [])
    claims = [("repeat" in p, step) for p, step in steps if action_of(step) == CLAIM]
    entry = er.async_get(hass).async_get(entity.entity_id)
    settings = label_settings(entity)
    state = hass.states.get(entity.entity_id)
    written = _without_cosmetic_keys(entity.raw_config)
    use = read_templates(written)
    of_trigger = use.fields_of("trigger")
    return Automation(
        entity_id=entity.entity_id,
        item_id=entity.unique_id,
        name=state.name if state else entity.entity_id,
        saved=dict(entry.options.get(DOMAIN, {})) if entry else {},
        settings=None if settings is None else dict(settings),
        settings_since=entry.modified_at.timestamp() if entry else 0,
        # An entity with an invalid configuration has none.
        triggers=getattr(entity, "_trigger_config", []),
        reads_attributes=_reads_attributes(written, use),
        tells_triggers_apart=of_trigger is None or bool(of_trigger & _TRIGGER_NAMES),
        claims_itself=bool(claims),
        claims_without_key=any(_has_no_key(claim) for _, claim in claims),
        keys_events=any(not loop and _keys_events(c) for loop, c in claims),
        claims_in_loop=any(loop for loop, _ in claims),
        traces=traces,
    )


async def read_automations(hass: HomeAssistant) -> list[Automation]:
    """Return every automation, letting other work run after each trace."""
    automations = []
    for entity in all_entities(hass, AUTOMATION):
        item_id, traces = entity.unique_id, []
        if item_id is not None:
            key = f"{AUTOMATION}.{item_id}"
            for brief in await async_list_traces(hass, AUTOMATION, key):
                if not brief.get("not_triggered") and (
                    trace := await _trace(hass, AUTOMATION, item_id, brief["run_id"])
                ):
                    traces.append(trace)  # noqa: PERF401
        automations.append(_automation(hass, entity, traces))
        await asyncio.sleep(0)
    return automations


def _plain(value: Any) -> Any:
    """Return a value in its stored form, so that live and stored traces compare."""
    try:
        text = json.dumps(value, cls=ExtendedJSONEncoder, skipkeys=True)
    except ValueError, RecursionError:
        return {}
    return json.loads(text, parse_constant=str)


def _seconds(moment: datetime | str) -> float:
    if isinstance(moment, str):
        moment = datetime.fromisoformat(moment)
    return moment.timestamp()


def _called(element: Mapping[str, Any]) -> str | None:
    params = element.get("result", {}).get("params")
    return f"{params['domain']}.{params['service']}" if params else None


def _effect_of(
    element: Mapping[str, Any], step: ConfigType | None
) -> tuple[str, Any] | None:
    """Return the name and the data of a step's effect, if the step can have any."""
    result = element.get("result", {})
    if "error" in element or result.get("enabled") is False:
        return None
    if action := _called(element):
        # A trace does not say whether an action only gives a response.
        kind = kind_of(action, {}, response_only=True)
        reads = kind is Kind.READ and not is_logging(action)
        return (action, result) if is_effect({"action": action}) and not reads else None
    if "event" in result:
        return f"event.{result['event']}", result
    if "scene" in result:
        return "scene.turn_on", result
    # A device step leaves no result.
    if step and "device_id" in step and is_effect(step):
        return f"{step['domain']}.{step.get('type')}", step
    return None


def _loop_of(path: str) -> str | None:
    before, loop, _ = path.rpartition("/repeat/")
    return before + loop if loop else None


def _is_poll(trace: Trace, path: str, step: ConfigType | None) -> bool:
    """Whether a step fetches something for the condition of its loop."""
    if not (step and "response_variable" in step and (loop := _loop_of(path))):
        return False
    return any(
        other.startswith((f"{loop}while", f"{loop}until"))
        for other in trace.record["trace"]
    )


def _elements(trace: Trace) -> list[Mapping[str, Any]]:
    elements = [element for each in trace.record["trace"].values() for element in each]
    return sorted(elements, key=lambda element: _seconds(element["timestamp"]))


def _effects(
    trace: Trace, caller: str = "", outer: str | None = None
) -> Iterator[Effect]:
    elements = _elements(trace)
    looks = tuple(
        loop
        for element in elements
        if _called(element) == VERIFY and (loop := _loop_of(element["path"]))
    )
    latest = outer
    for element in elements:
        path = element["path"]
        repeat = element.get("changed_variables", {}).get("repeat")
        if isinstance(repeat, Mapping) and "item" in repeat:
            latest = digest(_plain(repeat["item"]))
        item = latest if _loop_of(path) else outer
        step = step_at(trace.sequence, to_path(path))
        if path.startswith(looks) or _is_poll(trace, path, step):
            continue
        if child := trace.children.get(element.get("child_id", {}).get("run_id")):
            yield from _effects(child, f"{caller}{path}/", item)
        elif deed := _effect_of(element, step):
            yield Effect(
                action=deed[0],
                digest=digest(_plain(deed[1])),
                path=caller + path,
                at=_seconds(element["timestamp"]),
                item=item,
            )


def _claims(trace: Trace) -> Iterator[Mapping[str, Any]]:
    for element in _elements(trace):
        if (_called(element) or "").startswith(f"{DOMAIN}."):
            for value in element.get("changed_variables", {}).values():
                if isinstance(value, Mapping) and "claimed" in value:
                    yield value
    for child in trace.children.values():
        yield from _claims(child)


def past_run(trace: Trace) -> PastRun | None:
    """Return the run in a trace, or None if there is no step. Runs in the executor."""
    record, config = trace.record, trace.record["config"] or {}
    if not (elements := _elements(trace)):
        return None
    context, times = _plain(record["context"]), record["timestamp"]
    if times["finish"] is not None:
        end = _seconds(times["finish"])
    elif isinstance(times["start"], str):
        # The trace was saved during the run, and the shutdown ended the run.
        end = _seconds(elements[-1]["timestamp"])
    else:
        end = float("inf")
    variables = next(iter(record["trace"].values()))[0].get("changed_variables", {})
    trigger = _plain(variables.get("trigger"))
    return PastRun(
        run_id=record["run_id"],
        context_id=context["id"],
        parent_id=context["parent_id"],
        start=_seconds(times["start"]),
        end=end,
        mode=config.get("mode", DEFAULT_SCRIPT_MODE),
        outdated=_plain(_without_cosmetic_keys(config))
        != _plain(_without_cosmetic_keys(trace.config)),
        attempt=variables.get(REDELIVERED, 1),
        dropped=record["script_execution"] in _DROPPED,
        silent=str(config.get("max_exceeded")).lower() == "silent",
        trigger=trigger if isinstance(trigger, dict) else {},
        effects=sorted(_effects(trace), key=lambda effect: effect.at),
        claims=list(_claims(trace)),
    )
