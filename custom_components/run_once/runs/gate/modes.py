"""Keep an automation's mode from dropping or stopping runs because of the gate.

A plain run that never waits is over before the next event comes. One that waits at the
gate is not, so its mode would drop that event. And in the mode `restart`, a duplicate
would stop the first run before anybody knew that it was one. So Home Assistant is made
to let such a run in, and the mode is applied here a moment later.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
import logging
import sys
from typing import Any, override

from homeassistant.core import CALLBACK_TYPE
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.script import (
    SCRIPT_MODE_PARALLEL,
    SCRIPT_MODE_QUEUED,
    SCRIPT_MODE_RESTART,
    SCRIPT_MODE_SINGLE,
    Script,
    _ScriptRun,
)
from homeassistant.helpers.trace import script_execution_cv
from homeassistant.util.async_ import create_eager_task

from ...const import DOMAIN
from ...core.model.messages import How
from ..config.entities import script_of
from .run import Run, stop_run
from .steering import stop
from .step import Step

# A run that is still there after so many turns of the event loop is really waiting.
_TURNS = 20
# A run that is told to go on takes its step so many turns later.
_TURNS_TO_WAKE = 3

type Native = _ScriptRun


class _Runs(list[_ScriptRun]):
    """A script's list of runs, which counts fewer when a new run asks to start."""

    def __init__(self, runs: list[_ScriptRun]) -> None:
        super().__init__(runs)
        # While there is one of these, every new run is let in.
        self.reasons: set[object] = set()
        self.held: Counter[_ScriptRun] = Counter()
        self.released: dict[_ScriptRun, asyncio.Event] = {}
        # Retries, which plain Home Assistant would not be running at all.
        self.aside: set[_ScriptRun] = set()
        # Those among them that the next run replaces.
        self.yielding: set[_ScriptRun] = set()
        # Those among them that were let into a full queue, and end at their first step.
        self.surplus: set[_ScriptRun] = set()

    @override
    def append(self, native: _ScriptRun) -> None:
        super().append(native)
        queued = native._script.script_mode == SCRIPT_MODE_QUEUED
        if queued and self.held and not self.reasons:
            native._hass.async_create_task(
                self._mark_if_surplus(native), f"{DOMAIN} queue"
            )

    @override
    def remove(self, native: _ScriptRun) -> None:
        super().remove(native)
        self.aside.discard(native)
        self.surplus.discard(native)

    async def _mark_if_surplus(self, native: _ScriptRun) -> None:
        """Mark a run as surplus if its queue is full while the first really waits."""
        while len(self.before(native)) >= native._script.max_runs:
            await self.until_idle(first := self[0])
            if not first._stopped.is_set():
                if len(self.before(native)) >= native._script.max_runs:
                    self.aside.add(native)
                    self.surplus.add(native)
                return

    def release(self, native: _ScriptRun) -> None:
        """End a single hold on a run."""
        self.held[native] -= 1
        if not self.held[native]:
            del self.held[native]
            if released := self.released.pop(native, None):
                released.set()

    async def until_idle(self, native: _ScriptRun) -> bool:
        """Wait until a run has ended or really waits.

        Return whether the run was held.
        """
        turns, was_held = 0, False
        while turns < _TURNS and not native._stopped.is_set():
            if native in self.held:
                await self.released.setdefault(native, asyncio.Event()).wait()
                turns, was_held = 0, True
            else:
                await asyncio.sleep(0)
                turns += 1
        return was_held

    @override
    def __len__(self) -> int:
        count = super().__len__()
        if (self.reasons or self.held or self.aside) and _a_new_run_asks():
            return 0 if self.reasons or self.held else count - len(self.aside)
        return count

    def before(self, native: _ScriptRun) -> list[_ScriptRun]:
        """Return the runs that began earlier, and count against the mode."""
        earlier = self[: self.index(native)] if native in self else []
        return (
            [other for other in earlier if other not in self.aside]
            if self.aside
            else earlier
        )


def _a_new_run_asks() -> bool:
    # It asks the list itself, or a property of the script.
    starting = Script.async_run.__code__
    return starting in (sys._getframe(2).f_code, sys._getframe(3).f_code)


def _runs_of(script: Script) -> _Runs:
    if not isinstance(script._runs, _Runs):
        script._runs = _Runs(script._runs)
    return script._runs


def weigh_restarts(run: Run) -> None:
    """Keep a run from being restarted by a run that may be a duplicate."""
    if restarts(run):
        _runs_of(run.script).reasons.add(run)


def forget(run: Run) -> None:
    """Leave a run to Home Assistant."""
    if isinstance(runs := run.script._runs, _Runs):
        runs.reasons.discard(run)
        set_aside(run, aside=False)


def set_aside(run: Run, *, aside: bool) -> None:
    """Say whether a run is left out when new runs are counted against the mode."""
    runs = _runs_of(run.script)
    (runs.aside.add if aside else runs.aside.discard)(run.native)
    runs.yielding.discard(run.native)


def yield_to_next(run: Run) -> None:
    """Have a new event replace a run, where the mode `single` would drop that event."""
    if run.script.script_mode == SCRIPT_MODE_SINGLE:
        set_aside(run, aside=True)
        _runs_of(run.script).yielding.add(run.native)


def let_in(script: Script) -> CALLBACK_TYPE:
    """Let new runs in whatever the mode, and return the way to stop."""
    runs, reason = _runs_of(script), object()
    runs.reasons.add(reason)
    return partial(runs.reasons.discard, reason)


def before_waking(action: Callable[[], None], turns: int = _TURNS_TO_WAKE) -> None:
    """Call back just before the step whose work at the gate ends now is taken."""
    if turns:
        asyncio.get_running_loop().call_soon(before_waking, action, turns - 1)
    else:
        action()


@contextmanager
def held(step: Step | None, *, callers: bool = True) -> Iterator[None]:
    """Note that a run waits where a plain run would not, and so do its callers."""
    steps = [] if step is None else list(step.outwards()) if callers else [step]
    waiting = [
        (_runs_of(run.script), run.native) for run in {step.run for step in steps}
    ]
    for runs, native in waiting:
        runs.held[native] += 1
    try:
        yield
    finally:
        for runs, native in waiting:
            before_waking(partial(runs.release, native))


def _limit(script: Script) -> int:
    return script.max_runs if script.script_mode == SCRIPT_MODE_PARALLEL else 1


def is_full(script: Script, starting: int = 0) -> bool:
    """Whether a script's mode would keep another run from beginning now."""
    return script.runs + starting >= _limit(script)


def counted(script: Script) -> int:
    """Return how many of a script's runs count against its mode."""
    aside = script._runs.aside if isinstance(script._runs, _Runs) else ()
    return script.runs - len(aside)


def was_let_in(run: Run) -> bool:
    """Whether a run at its first step was admitted although the mode has no room."""
    script = run.script
    if not isinstance(script._runs, _Runs):
        return False
    if script.script_mode == SCRIPT_MODE_QUEUED:
        return run.native in script._runs.surplus
    return counted(script) > _limit(script)


async def take_turn(step: Step, conditions_hold: Callable[[], bool]) -> bool:
    """Wait until the earlier runs have ended or really wait. False drops this run."""
    run, script = step.run, step.run.script
    runs = _runs_of(script)
    if run.native in runs.surplus:
        _drop(step)
        return False
    overtook = False
    for earlier in runs.before(run.native)[-1:]:
        # An event that a run caused came during that run, with or without the gate.
        own = earlier._context and earlier._context.id == run.context.parent_id
        if not own and earlier in runs.held:
            # Its callers do not count as held: the earlier run may be one of them.
            with held(step, callers=False):
                overtook = await runs.until_idle(earlier)
    # The conditions were checked too early: the held run may have set a flag.
    if overtook and not conditions_hold():
        stop(step, "Conditions not met")
        return False
    if restarts(run) or len(runs.before(run.native)) < _limit(script):
        return True
    _drop(step)
    return False


def _drop(step: Step) -> None:
    script = step.run.script
    single = script.script_mode == SCRIPT_MODE_SINGLE
    why = "Already running" if single else "Maximum number of runs exceeded"
    if script._max_exceeded != "SILENT":
        script._log(why, level=logging.getLevelNamesMapping()[script._max_exceeded])
    stop(step, why)
    if (reason := script_execution_cv.get()) and step.block.task:
        execution = "failed_single" if single else "failed_max_runs"
        reason.script_execution = execution
        # The stop says "finished", and the trace is closed just after that.
        step.block.task.add_done_callback(
            lambda _: setattr(reason, "script_execution", execution)
        )


def restarts(run: Run) -> bool:
    """Whether a run's mode is `restart`."""
    return run.script.script_mode == SCRIPT_MODE_RESTART


def earlier_runs(run: Run) -> list[Native]:
    """Return the runs that a new run replaces."""
    if not isinstance(runs := run.script._runs, _Runs):
        return []
    return runs.before(run.native) if restarts(run) else list(runs.yielding)


def replace(runs: list[Native]) -> None:
    """Tell runs to stop, because a newer run takes their place."""
    for native in runs:
        if not native._stop.done():
            # The newer run may have ended by the time that these ask why.
            stop_signal: asyncio.Future[Any] = native._stop
            stop_signal.set_result(How.REPLACED)


def drop_queued(entity: Entity) -> int:
    """Stop the runs that wait for their turn in the mode `queued`, and count them."""
    script = script_of(entity)
    if script is None or script.script_mode != SCRIPT_MODE_QUEUED:
        return 0
    waiting = script._runs[1:]
    for native in waiting:
        stop_run(native, entity)
    return len(waiting)


async def ended(runs: list[Native]) -> None:
    """Wait until runs that were told to stop have ended."""
    for native in runs:
        # With a task, the new run begins in the same turn as a plain run would.
        await create_eager_task(native.async_stop())
