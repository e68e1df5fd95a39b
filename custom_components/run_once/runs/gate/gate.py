"""The gate: tells of each step of a run before it begins, and can hold it there.

Before each step, Home Assistant's debugger asks whether the step has a breakpoint. The
gate is a set of breakpoints that answers this itself. It says yes only for a step that
has to wait, so any other step goes on in the same turn of the event loop.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
import sys
from types import FrameType
from typing import Any, Protocol, override

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, ServiceCall, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.script import (
    DATA_SCRIPT_BREAKPOINTS,
    NODE_ANY,
    RUN_ID_ANY,
    SCRIPT_DEBUG_CONTINUE_ALL,
    _ScriptRun,
)
from homeassistant.helpers.trace import trace_stack_cv

from ...const import DOMAIN, LOGGER
from . import finding, modes
from .run import Run
from .step import Block, Step

_LOST = "Run Once has lost track of this run, which could repeat its finished steps"


class _LostError(HomeAssistantError):
    """Ends a resumed run at the gate."""


class Listener(Protocol):
    """Receives the events of the followed runs. Each method runs in the event loop."""

    def wants(self, run: Run) -> bool:
        """Say whether to follow a run that is about to take its first step."""

    def before(self, step: Step) -> Awaitable[None] | None:
        """Handle a step that is about to begin. The step awaits the returned value."""

    def after(self, step: Step) -> None:
        """See a step that has ended."""

    def block_ended(self, block: Block) -> None:
        """See a list of steps that has ended, after its last step."""

    def is_steering(self) -> bool:
        """Return whether the calling run is a resume, or was called by a resume."""

    def broke(self, run: Run) -> None:
        """Hear that a run can no longer be followed."""


class Breakpoints(set[str]):
    """The breakpoints of an automation or script."""

    def __init__(self, at_step: Callable[[FrameType], bool]) -> None:
        """Take the function that says whether a step has to wait."""
        super().__init__()
        self._at_step = at_step

    @override
    def __contains__(self, node: object) -> bool:
        """Answer the debugger, which asks about this step and then about any step."""
        waits = node != NODE_ANY and self._at_step(sys._getframe(1))
        return waits or super().__contains__(node)


class Gate:
    """Follows the runs of the automations and scripts for which the gate is open."""

    def __init__(self, hass: HomeAssistant, listener: Listener) -> None:
        """Be open for none."""
        self._hass = hass
        self._listener = listener
        self._open: Counter[str] = Counter()
        # Runs by the id of their variables, which all their blocks share.
        self._runs: dict[int, Run] = {}
        self._blocks: dict[_ScriptRun, Block] = {}
        # The resumes that can no longer be steered, by the id of their variables.
        self._stopped: dict[int, Run] = {}
        self._put_off: dict[Step, Callable[[], object]] = {}
        self._closers: dict[Run, CALLBACK_TYPE] = {}
        # Sent when a debugging session has cleared all breakpoints.
        async_dispatcher_connect(hass, SCRIPT_DEBUG_CONTINUE_ALL, self._set_all)

    def open(self, key: str) -> CALLBACK_TYPE:
        """See the runs of an automation or script, and return the way to stop."""
        self._open[key] += 1
        self._set(key)
        return partial(self._close, key)

    def _breakpoints(self, key: str) -> dict[str, set[str]]:
        everything = self._hass.data.setdefault(DATA_SCRIPT_BREAKPOINTS, {})
        return everything.setdefault(key, {})

    def _set(self, key: str) -> None:
        by_run = self._breakpoints(key)
        if not isinstance(by_run.get(RUN_ID_ANY), Breakpoints):
            by_run[RUN_ID_ANY] = Breakpoints(self._at_step)

    @callback
    def _set_all(self) -> None:
        for key in self._open:
            self._set(key)

    def _close(self, key: str) -> None:
        self._open[key] -= 1
        if not self._open[key]:
            del self._open[key]
            by_run = self._breakpoints(key)
            by_run.pop(RUN_ID_ANY, None)
            if not by_run:
                del self._hass.data[DATA_SCRIPT_BREAKPOINTS][key]

    def step_of(self, call: ServiceCall) -> Step | None:
        """Return the step that made a call, if an automation or script did."""
        if (native := finding.caller_of(call)) is None:
            return None
        if (block := self._blocks.get(native)) is not None:
            return block.step
        return finding.step_in_the_middle(self._hass, native)

    def follow(self, step: Step) -> None:
        """Follow a run from a step that `step_of` found, unless already followed."""
        run = step.run
        if run not in self._closers:
            self._follow(run)
            self._blocks[step.native] = step.block
            self._hass.async_create_background_task(
                self._until_ended(run), f"{DOMAIN} run"
            )

    def once_begun(self, step: Step, work: Callable[[], object]) -> None:
        """Put off some work until a step has begun, but not beyond the step's end."""
        self._put_off[step] = work
        self._hass.loop.call_soon(self._guarded, step.run, self._run_put_off_work, step)

    def _run_put_off_work(self, step: Step) -> None:
        if (work := self._put_off.pop(step, None)) is not None:
            work()

    def _guarded[T](self, run: Run, action: Callable[[T], None], argument: T) -> None:
        try:
            action(argument)
        except Exception:  # noqa: BLE001
            self._break(run)

    async def _until_ended(self, run: Run) -> None:
        await run.ended()
        self._on_done(run.root)

    def _follow(self, run: Run) -> None:
        self._runs[id(run.variables)] = run
        self._closers[run] = self.open(run.key)

    def _forget(self, run: Run) -> None:
        if close := self._closers.pop(run, None):
            del self._runs[id(run.variables)]
            modes.forget(run)
            close()

    def _at_step(self, debugger: FrameType) -> bool:
        """Tell the listener of the step that asks. Return whether the step waits.

        If that fails, a first run goes on as it is written. A resume would then repeat
        its finished steps, so it ends with an error.
        """
        run = None
        try:
            native, frame = finding.asking_step()
            if self._stopped and id(finding.top_variables(native)) in self._stopped:
                raise _LostError(_LOST)  # noqa: TRY301
            if (block := self._blocks.get(native) or self._enter(native)) is None:
                return False
            run = block.run
            if block.task is None:
                self._bind(block, native)
            self._end_step(block)
            block.step = step = finding.current_step(block, native)
            step.frame, run.open_steps[step.path] = frame, step
            waits = self._hold(run, self._listener.before(step), debugger)
        except _LostError:
            raise
        except Exception:  # noqa: BLE001
            if self._break(run):
                raise _LostError(_LOST) from None
            return False
        if id(run.variables) in self._stopped:
            raise _LostError(_LOST)
        return waits

    def _enter(self, native: _ScriptRun) -> Block | None:
        """Return the block of a list of steps that has not been seen before."""
        if (run := self._runs.get(id(finding.top_variables(native)))) is None:
            run = finding.run_at_its_start(self._hass, native)
            if run is None or not self._listener.wants(run):
                return None
            self._follow(run)
        if native is run.native:
            return run.root
        path, within = run.plan.block_paths[id(native._script.sequence)]
        parent = run.open_steps[path]
        for earlier in [
            block for block in parent.blocks if block.path == path + within
        ]:
            if native._step:
                return earlier
            self._end_block(earlier)
        return finding.new_block(parent, within, native)

    def _bind(self, block: Block, native: _ScriptRun) -> None:
        self._blocks[native] = block
        block.native, block.task = native, asyncio.current_task()
        assert block.task is not None
        block.task.add_done_callback(lambda _: self._on_done(block))
        if block.is_parallel and (stack := trace_stack_cv.get()):
            # The branches share this stack, so a step that has waited at the gate
            # would give its result to another branch's step.
            element = stack.pop()
            trace_stack_cv.set([*stack, element])

    def _on_done(self, block: Block) -> None:
        self._guarded(block.run, self._end_block, block)

    def _end_step(self, block: Block) -> None:
        if (step := block.step) is None:
            return
        self._run_put_off_work(step)
        for inner in [block for block in step.blocks if block.run is step.run]:
            self._end_block(inner)
        for called in [
            block for block in step.blocks if block.task and block.task.done()
        ]:
            self._end_block(called)
        block.step = step.frame = None
        del block.run.open_steps[step.path]
        finding.restore_script(block)
        try:
            self._listener.after(step)
        finally:
            if step.observation is not None:
                step.observation.end(None, cut_off=False)

    def _end_block(self, block: Block) -> None:
        if block.ended or block.run not in self._closers:
            return
        if block.step is not None:
            self._run_put_off_work(block.step)
        block.ended = True
        step = block.step
        self._end_step(block)
        finding.note_how_it_ended(block, step)
        if block.native is not None:
            self._blocks.pop(block.native, None)
        if (parent := block.parent) is not None:
            parent.blocks.remove(block)
            if not block.is_run:
                parent.broken |= block.broken
                parent.stopped |= block.stopped
        self._listener.block_ended(block)
        if block.is_run:
            self._forget(block.run)

    def _break(self, run: Run | None) -> bool:
        """Stop following a run after an error. Return whether the run has to end."""
        stops = self._listener.is_steering()
        outcome = "ends" if stops else "goes on as it is written"
        LOGGER.exception("A run cannot be followed, and %s", outcome)
        if run is None:
            return stops
        if stops:
            for each in {block.run for block in run.root.outwards()}:
                self._stop(each)
        self._forget(run)
        for native in [
            candidate for candidate, block in self._blocks.items() if block.run is run
        ]:
            del self._blocks[native]
        for step in run.open_steps.values():
            if step.observation is not None:
                step.observation.end(None, cut_off=False)
        try:
            self._listener.broke(run)
        except Exception:  # noqa: BLE001
            LOGGER.exception("The end of that run cannot be recorded either")
        return stops

    def _stop(self, run: Run) -> None:
        """Refuse every further step of a run, including a step waiting at the gate."""
        self._stopped[id(run.variables)], close = run, self.open(run.key)
        run.stop()

        async def until_ended() -> None:
            await run.ended()
            self._stopped.pop(id(run.variables), None)
            close()

        self._hass.async_create_background_task(until_ended(), f"{DOMAIN} run")

    def _hold(self, run: Run, work: Awaitable[Any] | None, debugger: FrameType) -> bool:
        """Keep a step waiting until some work is done.

        Return whether the step must wait.
        """
        if work is None:
            return False
        task = self._hass.async_create_task(
            self._await_guarded(run, work), f"{DOMAIN} gate"
        )
        if task.done():
            return False
        # This is called in a later turn, when the step waits for the debugger.
        task.add_done_callback(lambda _: finding.go_on(debugger))
        return True

    async def _await_guarded(self, run: Run, work: Awaitable[Any]) -> None:
        try:
            await work
        except Exception:  # noqa: BLE001
            self._break(run)
