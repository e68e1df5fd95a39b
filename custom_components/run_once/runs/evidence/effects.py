"""What became of the run that a trigger started."""

from collections.abc import Callable
from typing import Protocol

from ...core.model.messages import How
from ..config.steps import is_effect, step_at, to_path
from ..gate.run import Run


class RunEffects(Protocol):
    """Tells later whether a run acted."""

    def when_ended(self, action: Callable[[], None]) -> None:
        """Call back after the run's last step."""

    def may_have_acted(self) -> bool:
        """Whether the run has had an effect, or is still under way."""

    def is_original(self) -> bool:
        """Whether the run deals with its event, so that a second run is needless."""


class Effects:
    """The effects of a run that the gate follows."""

    def __init__(self, run: Run) -> None:
        """Take a run that is under way."""
        self._run = run

    def when_ended(self, action: Callable[[], None]) -> None:
        """Call back after the run's last step."""
        if (task := self._run.root.task) is not None:
            task.add_done_callback(lambda _: action())

    def may_have_acted(self) -> bool:
        """Whether the run has had an effect, or is still under way."""
        if not self._run.native._stopped.is_set():
            return True
        paths = (path for path in self._run.trace if path.startswith("action/"))
        steps = (step_at(self._run.script.sequence, to_path(path)) for path in paths)
        return any(step and is_effect(step) for step in steps)

    def is_original(self) -> bool:
        """Whether the run deals with its event, so that a second run is needless."""
        run, native = self._run, self._run.native
        if run.cut_off:
            # Only a run that a shutdown or a reload has stopped is resumed.
            return run.why_cut_off() is How.ENDED
        if self.may_have_acted() or run.plan.claims:
            return True
        # A run that we stopped is a duplicate itself, or waits for its turn.
        written = run.script.sequence[native._step]
        return "stop" in native._action and "stop" not in written
