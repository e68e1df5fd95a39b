"""Notice the scripts and automations that a step starts, so that they are followed."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, ENTITY_MATCH_ALL, EVENT_CALL_SERVICE
from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant
from homeassistant.helpers.script import Script, _ScriptRun
from homeassistant.helpers.target import TargetSelection

from ...const import DOMAIN
from ...core.model.messages import How
from ..config.entities import (
    AUTOMATION,
    SCRIPT,
    script_of,
    trace_key,
    with_entity_id,
    with_item_id,
)
from ..evidence.call_targets import describe_call
from ..evidence.events import listen_at_once
from .gate import Gate
from .run import CALLED, Run
from .step import Step

TRIGGER = f"{AUTOMATION}.trigger"
TURN_ON = f"{SCRIPT}.turn_on"
_NOT_WAITED_FOR = (TURN_ON, f"{SCRIPT}.toggle")
_START_NOTHING = (f"{SCRIPT}.turn_off", f"{SCRIPT}.reload")

# Each is set in a task, and inherited by all that the task starts.
_CALLER: ContextVar[Step | None] = ContextVar("run_once_caller", default=None)
_STARTING: ContextVar[Start | None] = ContextVar("run_once_start", default=None)


def starts_runs(action: str | None) -> bool:
    """Whether an action does nothing but start scripts or automations."""
    return action == TRIGGER or (
        action is not None
        and action.startswith(f"{SCRIPT}.")
        and action not in _START_NOTHING
    )


def waits_for_runs(action: str) -> bool:
    """Whether an action that starts runs returns only when they have ended."""
    return action not in _NOT_WAITED_FOR


def passes_on_errors(caller: Step) -> bool:
    """Whether an error in a run becomes the error of the step that started the run."""
    action = _action_of(caller)
    return action != TRIGGER and waits_for_runs(action)


def _action_of(caller: Step) -> str:
    params = caller.result.get("params", {})
    return f"{params.get('domain')}.{params.get('service')}"


def missing_scripts(step: Step) -> list[str]:
    """Return the scripts that a step has named in its call, and that do not exist."""
    params = step.result.get("params", {})
    data = {**params.get("service_data", {}), **params.get("target", {})}
    named = TargetSelection(data).entity_ids - {ENTITY_MATCH_ALL}
    return sorted(
        entity_id
        for entity_id in named
        if script_of(with_entity_id(step.run.hass, entity_id)) is None
    )


def entity_ids_of(hass: HomeAssistant, names: Iterable[str]) -> list[str]:
    """Return the scripts that the blocks with these names are the runs of."""
    found = (
        with_item_id(hass, *name.removeprefix(CALLED).split(".", 1)) for name in names
    )
    return [entity.entity_id for entity in found if entity is not None]


@dataclass(eq=False, slots=True)
class Start:
    """A run that a step has asked for. The mode may delay or refuse the run."""

    caller: Step
    key: str
    run: Run | None = None
    over: bool = False
    # Why the run was stopped while waiting for its turn. `ENDED` is an accident.
    cut_off: How | None = None

    @property
    def is_waited_for(self) -> bool:
        """Whether the calling step waits until the run has ended."""
        return waits_for_runs(_action_of(self.caller))

    @property
    def name(self) -> str:
        """The name of its block."""
        return CALLED + self.key


class Starts:
    """Listens only while a step that starts runs is under way."""

    def __init__(
        self,
        hass: HomeAssistant,
        gate: Gate,
        on_start: Callable[[Start], None],
        on_refusal: Callable[[Start], None],
    ) -> None:
        """Take the callbacks for a requested run, and for a run that never begins."""
        self._hass = hass
        self._gate = gate
        self._on_start = on_start
        self._on_refusal = on_refusal
        self._callers: dict[Step, list[Start]] = {}
        # The automations that each step triggers, and whether only its mode, and
        # not a condition, is taken to be the reason if one does not run.
        self._triggered: dict[Step, list[tuple[str, Script, bool]]] = {}
        self._listeners: list[CALLBACK_TYPE] = []

    def expect(self, step: Step) -> None:
        """Watch for the runs that this task's next step starts."""
        if step in self._callers:
            return
        _CALLER.set(step)
        self._callers[step] = []
        if not self._listeners:
            self._listeners = [
                listen_at_once(self._hass, name, self._on_event)
                for name in ("script_started", "automation_triggered")
            ]
            self._listeners.append(
                listen_at_once(self._hass, EVENT_CALL_SERVICE, self._on_call)
            )

    def stop_expecting(self, step: Step) -> list[Start]:
        """Stop watching a step that has ended, and return the runs that it started."""
        starts = self._callers.pop(step, [])
        for key, script, due in self._triggered.pop(step, ()):
            if (due or script.is_running) and all(other.key != key for other in starts):
                starts.append(Start(step, key))
                self._on_start(starts[-1])
        while not self._callers and self._listeners:
            self._listeners.pop()()
        return starts

    def adopt(self, run: Run) -> bool:
        """Link a run at its first step to the step that asked for the run."""
        start = _STARTING.get()
        if start is None or start.run is not None or start.key != run.key:
            return False
        start.run, run.caller = run, start.caller
        run.root.name, run.root.parent = start.name, start.caller
        start.caller.blocks.append(run.root)
        return True

    def turn_away(self, run: Run) -> None:
        """Report that a run never began, since its mode dropped it at the gate."""
        if (start := _STARTING.get()) is not None and start.run is run:
            start.caller.blocks.remove(run.root)
            start.run = run.caller = run.root.parent = None
            self.settle(start)

    def settle(self, start: Start) -> None:
        """Report a requested run, if the run now clearly never began."""
        if not start.over:
            start.over = True
            if start.run is None:
                self._on_refusal(start)

    def _on_call(self, call: Mapping[str, Any], context: Context) -> None:
        """Note the triggered automations, since a refused run fires no event."""
        caller, data = _CALLER.get(), call["service_data"]
        if (
            caller is None
            or caller not in self._callers
            or context is not caller.run.context
            or f"{call['domain']}.{call['service']}" != TRIGGER
        ):
            return
        unconditional = bool(data.get("skip_condition", True))
        for target in describe_call(self._hass, TRIGGER, data, None)[0].targets:
            entity = with_entity_id(self._hass, target.entity_id)
            if entity and (script := script_of(entity)) and script.sequence:
                key = trace_key(AUTOMATION, entity.unique_id)
                due = unconditional or script.is_running
                self._triggered.setdefault(caller, []).append((key, script, due))

    def _on_event(self, data: Mapping[str, Any], context: Context) -> None:
        """Both events are fired in the task of the run that is about to begin."""
        caller, asked = _CALLER.get(), _STARTING.get()
        # Once a run has begun, further runs are started by that run's own steps.
        if caller not in self._callers or (asked and asked.caller is caller):
            return
        assert caller is not None
        entity = with_entity_id(self._hass, data[ATTR_ENTITY_ID])
        script, own = script_of(entity), caller.run.context
        if entity is None or script is None or not script.sequence:
            return
        if script.domain == SCRIPT:
            ours = context is own
        else:
            # Others merely react to what the step does, and have a trigger.
            ours = context.parent_id == own.id and "source" not in data
        if ours and (task := asyncio.current_task()):
            start = Start(caller, trace_key(script.domain, entity.unique_id))
            _STARTING.set(start)
            self._callers[caller].append(start)
            close = self._gate.open(start.key)
            follow = partial(self._follow, start, script, set(script._runs), close)
            task.add_done_callback(lambda _: follow())
            self._on_start(start)

    def _follow(
        self,
        start: Start,
        script: Script,
        earlier: set[_ScriptRun],
        close: CALLBACK_TYPE,
    ) -> None:
        """Find out what became of a requested run, now that the call is over."""
        context = start.caller.run.context
        new = (native for native in script._runs if native not in earlier)
        queued = next((native for native in new if native._context is context), None)
        if start.run is not None or queued is None:
            close()
            self.settle(start)
            return

        async def wait() -> None:
            try:
                await queued._stopped.wait()
            finally:
                # A shutdown cancels this task before it stops the script.
                on_purpose = queued._stopped.is_set() and not (
                    self._hass.is_stopping or script._unloaded
                )
                start.cut_off = How.SWITCHED_OFF if on_purpose else How.ENDED
                close()
                self.settle(start)

        # `script.turn_on` returns while its run still waits in the script's queue.
        self._hass.async_create_background_task(wait(), f"{DOMAIN} queued script")
