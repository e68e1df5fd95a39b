"""Find the run behind an action call, and follow what it does next."""

import asyncio
from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

from homeassistant.const import (
    ATTR_DOMAIN,
    ATTR_ENTITY_ID,
    ATTR_SERVICE,
    ATTR_SERVICE_DATA,
    EVENT_CALL_SERVICE,
    EVENT_STATE_CHANGED,
)
from homeassistant.core import (
    CALLBACK_TYPE,
    Context,
    Event,
    EventStateChangedData,
    HomeAssistant,
    ServiceCall,
    callback,
)
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.script import Script, _ScriptRun
from homeassistant.helpers.trace import (
    trace_cv,
    trace_id_get,
    trace_path_get,
    trace_path_stack_cv,
    variables_cv,
)

from ..const import DOMAIN
from .config import step_at, to_path
from .entities import AUTOMATION, SCRIPT, all_entities, script_of, with_entity_id
from .logged import LoggedFailures
from .run import Run, Step
from .targets import check_targets

# Set in the task of a watched call, so all that the call starts inherits it.
_CALLER: ContextVar[Step | None] = ContextVar("run_once_caller", default=None)
_RUNNERS = (f"{AUTOMATION}.", f"{SCRIPT}.")


class UnknownInternalsError(Exception):
    """This Home Assistant keeps its runs in a way that is not understood."""


def _read_internals(step: Step) -> None:
    """Raise now, not after an effect, if something that is needed later is gone."""
    run = step.run
    _ = step.error, step.element._timestamp, run.cut_off, run.candidates[0]._stopped
    run.first_variables()


def _context_of(entity: Entity | None, caller: Step) -> Context:
    """Return the context of a run that a step started. An automation makes its own."""
    context = caller.run.context
    script = script_of(entity)
    for run in reversed(script._runs) if script else ():
        if (
            run._context is not None
            and run._context.parent_id == context.id
            and run._variables.get("trigger") == {"platform": None}
        ):
            return run._context
    return context


def scope_without_internals() -> str | None:
    """Return the scope of the calling run, as far as its trace's name tells."""
    trace_id = trace_id_get()
    return trace_id[0].removeprefix(f"{AUTOMATION}.") if trace_id else None


class Watcher:
    """Listens on the bus, but only while a run that has claimed is alive."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Watch nothing yet."""
        self._hass = hass
        # By the identity of the trace, which is the one thing that no runs share.
        self._runs: dict[int, Run] = {}
        self._logged = LoggedFailures(self._current_step)
        self._listeners: list[CALLBACK_TYPE] = []

    def step_of(self, call: ServiceCall) -> Step | None:
        """Return the step that made a call, if an automation or script did."""
        if (trace := trace_cv.get()) is None:
            return None
        try:
            run = self._runs.get(id(trace)) or self._find(call.context)
            step = run.current_step() if run and run.context is call.context else None
            # Tasks inherit a run's context variables, and may call long after.
            params = step.result.get("params", {}) if step else {}
            if params.get(ATTR_SERVICE, "").lower() != call.service:
                return None
            if step is not None:
                _read_internals(step)
        except (AttributeError, LookupError, TypeError) as err:
            raise UnknownInternalsError(repr(err)) from err
        return step

    def is_within_run(self, context: Context) -> bool:
        """Whether a call comes from a live run, even if at no step that is known."""
        return trace_cv.get() is not None and self._find(context) is not None

    def watch(self, run: Run) -> None:
        """Follow a run, and the scripts that it calls, until `forget`."""
        self._runs[id(run.trace)] = run
        if not self._listeners:
            bus = self._hass.bus
            self._listeners = [
                bus.async_listen(EVENT_CALL_SERVICE, self._on_call),
                bus.async_listen("script_started", self._on_script_called),
                bus.async_listen(
                    EVENT_STATE_CHANGED, self._on_script_started, _is_called_script
                ),
                self._logged.attach(),
            ]

    def forget(self, run: Run) -> None:
        """Stop following a run."""
        self._runs.pop(id(run.trace), None)
        for step in run.steps():
            for script in step.scripts:
                if not script.claims:
                    self.forget(script)
        while not self._runs and self._listeners:
            self._listeners.pop()()

    def _find(self, context: Context, entity: Entity | None = None) -> Run | None:
        """Return the live run that the context variables describe."""
        trace, trace_id = trace_cv.get(), trace_id_get()
        if trace is None or trace_id is None:
            return None
        domain = trace_id[0].partition(".")[0]
        if domain not in (AUTOMATION, SCRIPT):
            return None
        if entity is None and trace:
            this = next(iter(trace.values()))[0]._variables.get("this")
            if isinstance(this, Mapping):
                entity = with_entity_id(self._hass, str(this.get(ATTR_ENTITY_ID)))
        # `this` is only a hint: it is out of date after a rename.
        for entities in ([entity], None):
            for found in entities or all_entities(self._hass, domain):
                script = script_of(found)
                if (
                    found is not None
                    and script is not None
                    and trace_id[0] == f"{domain}.{found.unique_id}"
                    and (runs := self._candidates(script, context))
                ):
                    return Run(
                        self._hass, found, script, context, trace, trace_id[1], runs
                    )
        return None

    def _candidates(self, script: Script, context: Context) -> list[_ScriptRun]:
        runs = [run for run in script._runs if run._context is context]
        if len(runs) > 1:
            # One caller has started the script several times.
            known = {
                run for watched in self._runs.values() for run in watched.candidates
            }
            runs = [run for run in runs if run not in known] or runs
            if not trace_cv.get():
                return runs[-1:]
            seen = variables_cv.get() or {}
            return [
                run
                for run in runs
                if run._started
                and all(seen.get(k, v) is v for k, v in run._variables.items())
            ] or runs
        return runs

    def _current_step(self) -> Step | None:
        run = self._runs.get(id(trace_cv.get()))
        if run is None:
            return None
        # A template entity that a step has only triggered answers for itself.
        context = (variables_cv.get() or {}).get("context")
        if isinstance(context, Context) and context is not run.context:
            return None
        # An entity may run a script of its own, which writes to the same trace.
        if step_at(run.script.sequence, to_path(trace_path_get())) is None:
            caller = _CALLER.get()
            return caller if caller and caller.run is run else None
        return run.current_step()

    def _adopt_script(self, entity: Entity | None) -> None:
        """Follow the script that a watched step has just started."""
        caller = _CALLER.get()
        if (
            caller is not None
            and len(caller.scripts) < caller.scripts_called
            and id(trace_cv.get()) not in self._runs
            and id(caller.run.trace) in self._runs
            and (run := self._find(_context_of(entity, caller), entity))
        ):
            run.caller = caller
            caller.scripts.append(run)
            self.watch(run)

    @callback
    def _on_call(self, event: Event[dict[str, Any]]) -> None:
        self._adopt_script(None)
        step = self._current_step()
        if step is None:
            run = self._runs.get(id(trace_cv.get()))
            if run is not None and event.context is run.context:
                run.acted_unseen |= event.data[ATTR_DOMAIN] != DOMAIN
            return
        # A group makes its calls in tasks of its own, and with no context.
        if step.calls and (task := asyncio.current_task()) is not None:
            step.nested.append(task)
        if event.context is not step.run.context:
            return
        _CALLER.set(step)
        self._logged.make_audible()
        step.calls += 1
        if step.calls > 1:
            return
        if "params" in step.result:
            step.task = asyncio.current_task()
            # Such an entity's actions would push onto the run's own path, and so
            # give the run's later steps the wrong names.
            trace_path_stack_cv.set(list(trace_path_stack_cv.get() or ()))
        data = event.data
        step.targets, step.unreported = check_targets(
            self._hass, data[ATTR_DOMAIN], data[ATTR_SERVICE], data[ATTR_SERVICE_DATA]
        )
        if (data[ATTR_DOMAIN], data[ATTR_SERVICE]) == (AUTOMATION, "trigger"):
            # It is waited for and hides its failures, just as a script does.
            step.scripts_called = step.targets

    @callback
    def _on_script_called(self, event: Event[dict[str, Any]]) -> None:
        """Count it, since a script that refuses to start says nothing more."""
        if (caller := _CALLER.get()) and event.context is caller.run.context:
            caller.scripts_called += 1

    @callback
    def _on_script_started(self, event: Event[EventStateChangedData]) -> None:
        self._adopt_script(with_entity_id(self._hass, event.data[ATTR_ENTITY_ID]))


@callback
def _is_called_script(data: EventStateChangedData) -> bool:
    return _CALLER.get() is not None and data["entity_id"].startswith(_RUNNERS)
