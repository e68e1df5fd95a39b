"""Find the run, the block and the step behind the code that is executing."""

import sys
from types import CodeType, FrameType
from typing import Any

from homeassistant.core import HomeAssistant, ServiceCall
from homeassistant.helpers.script import Script, _ScriptRun
from homeassistant.helpers.script_variables import ScriptRunVariables
from homeassistant.helpers.trace import (
    trace_cv,
    trace_id_get,
    trace_stack_cv,
    trace_stack_top,
)

from ..config.entities import UnknownInternalsError, all_entities, owner_of, script_of
from ..config.plan import plan_of
from ..config.steps import Path, config_at
from .run import Run
from .step import Block, Step


def _frame_of(code: CodeType) -> FrameType | None:
    """Return a function's nearest frame. Eager tasks share their starter's stack."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code is not code:
        frame = frame.f_back
    return frame


def asking_step() -> tuple[_ScriptRun, FrameType]:
    """Return Home Assistant's list of steps that is at the gate, and its frame."""
    if (frame := _frame_of(_ScriptRun._async_step.__code__)) is None:
        raise UnknownInternalsError("no step is asking for its breakpoint")
    return frame.f_locals["self"], frame


def go_on(debugger: FrameType) -> None:
    """Release a single held step. The debugger would wake all the run's branches."""
    # The frame has no variables left if the run was stopped meanwhile.
    if (told := debugger.f_locals.get("done")) is not None and not told.done():
        told.set_result(None)


def caller_of(call: ServiceCall) -> _ScriptRun | None:
    """Return Home Assistant's object for the list of steps that made a call."""
    if (frame := _frame_of(_ScriptRun._async_step_call_service.__code__)) is None:
        return None
    native: _ScriptRun = frame.f_locals["self"]
    # Another action may make the call for it, as a Python script does.
    own = frame.f_locals["params"]["service"].lower() == call.service
    return native if own and native._context is call.context else None


def is_a_try(call: ServiceCall) -> bool:
    """Whether a call is a step that a person runs by itself from the editor."""
    native = caller_of(call)
    script = native._script if native else None
    alone = script is not None and script.top_level and len(script.sequence) == 1
    return alone and script is not None and script.domain == "websocket_api"


def _scopes(native: _ScriptRun) -> list[ScriptRunVariables]:
    """Return the scopes of a list of steps, from its run's to its own."""
    scopes = [native._variables]
    while (outer := scopes[-1]._previous) is not None:
        scopes.append(outer)
    return scopes[::-1]


def top_variables(native: _ScriptRun) -> ScriptRunVariables:
    """Return the variables of the run that a list of steps is in."""
    return _scopes(native)[0]


def run_at_its_start(hass: HomeAssistant, native: _ScriptRun) -> Run | None:
    """Return the run of an automation or script that is at its first step."""
    first = native._script.top_level and not native._step
    return _run(hass, native) if first else None


def _run(hass: HomeAssistant, native: _ScriptRun) -> Run | None:
    script, trace, trace_id = native._script, trace_cv.get(), trace_id_get()
    if (entity := owner_of(script)) is None:
        return None
    if trace is None or trace_id is None or native._context is None:
        raise UnknownInternalsError(f"a run of {entity.entity_id} has no trace")
    variables = top_variables(native)
    plan = plan_of(script)
    return Run(
        hass, entity, script, plan, native, native._context, variables, trace, *trace_id
    )


def _top(hass: HomeAssistant, native: _ScriptRun) -> _ScriptRun | None:
    """Return the whole run of which a list of steps is a part."""
    if native._script.top_level:
        return native
    variables = top_variables(native)
    for entity in all_entities(hass, native._script.domain):
        if script := script_of(entity):
            for run in script._runs:
                if run._context is native._context and top_variables(run) is variables:
                    return run
    return None


def step_in_the_middle(hass: HomeAssistant, native: _ScriptRun) -> Step | None:
    """Return the current step of a run that the gate has not seen from its start."""
    if (top := _top(hass, native)) is None or (run := _run(hass, top)) is None:
        return None
    way: list[tuple[Path, Path]] = []
    sequence: Any = native._script.sequence
    while sequence is not run.script.sequence:
        way.insert(0, run.plan.block_paths[id(sequence)])
        sequence = config_at(run.script.sequence, way[0][0][:-1])
    rounds = [
        scope._local_data["repeat"]
        for scope in _scopes(native)[1:]
        if scope._local_data
    ]
    block, stack = run.root, list(trace_stack_cv.get() or ())
    block.native = top
    for depth, (path, within) in enumerate(way):
        config = config_at(run.script.sequence, path)
        element = stack[depth - len(way) - 1]
        block.step = run.open_steps[path] = Step(block, int(path[-1]), config, element)
        block = _add_block(
            block.step, within, rounds.pop(0) if "repeat" in config else None
        )
    block.native = native
    block.step = step = current_step(block, native)
    run.open_steps[step.path] = step
    run.has_acted = step.path != ("0",)
    return step


def current_step(block: Block, native: _ScriptRun) -> Step:
    """Return the step that a list of steps is at."""
    element = trace_stack_top(trace_stack_cv)
    assert element is not None
    return Step(block, native._step, native._script.sequence[native._step], element)


def new_block(parent: Step, within: Path, native: _ScriptRun) -> Block:
    """Return the block for a list of steps that is at its first step."""
    repeat = None
    if parent.type == "repeat":
        if parent.planned_rounds is not None:
            parent.variables.define_local("repeat", next(parent.planned_rounds))
        repeat = native._variables["repeat"]
    return _add_block(parent, within, repeat)


def _add_block(parent: Step, within: Path, repeat: dict[str, Any] | None) -> Block:
    name = "/".join(within)
    if repeat is not None:
        parent.rounds += 1
        name += f"#{repeat['index']}"
    block = Block(parent.run, name, parent.path + within, parent, repeat=repeat)
    parent.blocks.append(block)
    return block


def restore_script(block: Block) -> None:
    """Restore the real script of a list of steps, if a step used a stand-in."""
    if block.native is not None and not isinstance(block.native._script, Script):
        block.native._script = block.native._script.script  # type: ignore[unreachable]


def note_how_it_ended(block: Block, last: Step | None) -> None:
    """Note whether a block came to its end."""
    block.broken = block.was_cancelled or block.run.cut_off
    # A resume goes on after the error of a call that it only repeats.
    if last is not None and not (last.swallowed or last.was_let_off):
        block.broken |= last.broken or last.error is not None
        block.error = last.error
        block.stopped = last.stopped or last.result.get("error") is False
