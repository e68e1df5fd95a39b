"""Judge the steps that a run has taken since its claim or its last checkpoint."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..core.failures import Cause, Doubt, Failure
from .config import Path, side_by_side
from .errors import FailureError, describe, failure_of
from .run import Run, Step

_CUT_OFF = Failure(
    "The run was switched off, edited, restarted or shut down in the middle",
    Cause.INTERRUPTED,
    Doubt.UNCERTAIN,
)
_UNSEEN = Failure(
    "The run made a call whose outcome could not be read", Cause.MISTAKE, Doubt.PARTIAL
)
# A call of its own and one that it forwards, as `homeassistant.turn_on` does.
_CALLS_OF_ONE_EFFECT = 2


@dataclass(slots=True)
class Verdict:
    """What some steps amount to."""

    succeeded: int = 0
    failures: list[Failure] = field(default_factory=list)
    # A condition step failed.
    declined: bool = False
    # A plain `stop` ended the run.
    stopped: bool = False

    @property
    def failure(self) -> Failure | None:
        """The first failure, with the doubt that all the steps together leave."""
        if not self.failures:
            return None
        first = self.failures[0]
        doubts = [
            failure.doubt
            for failure in self.failures
            if failure.doubt and failure is not _CUT_OFF
        ]
        if self.succeeded or len(doubts) > 1:
            doubt = Doubt.PARTIAL
        else:
            doubt = max(failure.doubt for failure in self.failures)
        cause = first.cause
        if doubt and cause is Cause.POSTPONED:
            cause = Cause.INTERRUPTED
        return replace(first, cause=cause, doubt=doubt)


def steps_since(
    run: Run, mark: int, claim: Path, until: int | None = None
) -> Iterator[Step]:
    """Yield in order the steps that count for a claim, with those of called scripts."""
    for step in reversed(list(run.steps(mark, until))):
        if not side_by_side(step.path, claim):
            yield step
            for script in step.scripts:
                # From its own claim on, a script answers for itself.
                own = script.first_claim if script.claims else None
                yield from steps_since(script, 0, (), own)


def judge(run: Run, mark: int, claim: Path, *, idle: bool = False) -> Verdict:
    """Judge the steps since a mark. An idle run loses nothing by being cut off."""
    verdict = Verdict()
    explained: set[int] = set()
    raised: list[Step] = []
    for step in steps_since(run, mark, claim):
        if step.error is not None and not step.accepted:
            raised.append(step)
        if "condition" in step.config and step.result.get("result") is False:
            verdict.declined = True
        if step.run is run and step.result.get("error") is False:
            verdict.stopped = True
        if step.is_look or not step.is_effect:
            continue
        if step.scripts_called:
            verdict.succeeded += sum(script.claims > 0 for script in step.scripts)
            verdict.succeeded += step.is_composite
            failure = _script_failure(step)
        else:
            explained.add(id(step.error))
            failure = call_failure(step)
            verdict.succeeded += failure is None
        if failure is not None and step.accepted and failure is not _CUT_OFF:
            verdict.succeeded += 1
        elif failure is not None:
            verdict.failures.append(failure)

    # An error is also noted on each step around the one that raised it.
    for step in reversed(raised):
        if id(step.error) not in explained:
            explained.add(id(step.error))
            verdict.failures.append(_other_failure(step))
    if not (verdict.succeeded or verdict.failures):
        # Home Assistant takes these for false, but nobody chose to do nothing.
        verdict.failures += [
            Failure(describe(error), Cause.MISTAKE)
            for step in steps_since(run, mark, claim)
            if not step.is_look and (error := step.condition_error)
        ]
    if run.acted_unseen:
        verdict.failures.append(_UNSEEN)
    if run.cut_off:
        verdict.failures.append(
            replace(_CUT_OFF, cause=Cause.POSTPONED, doubt=Doubt.NONE)
            if idle
            else _CUT_OFF
        )
    return verdict


def call_failure(step: Step) -> Failure | None:
    """Return how a step that is an effect failed, if it did."""
    if step.error is not None:
        if not step.calls and "device_id" not in step.config:
            # It never got as far as its action.
            return Failure(describe(step.error), Cause.MISTAKE)
        failure: Failure | None = failure_of(step.error)
    elif step.task is not None and (not step.task.done() or step.task.cancelled()):
        return _CUT_OFF
    else:
        failure = step.unreported or _swallowed(step)
    # One error says nothing of the other targets, unless no target was tried.
    several = step.targets > 1 or step.calls > _CALLS_OF_ONE_EFFECT
    if failure and (
        step.is_composite or (several and failure.cause is not Cause.MISTAKE)
    ):
        return replace(failure, doubt=Doubt.PARTIAL)
    return failure


def _swallowed(step: Step) -> Failure | None:
    """Return the error of a call within the step's, which a group does not pass on."""
    for task in step.nested:
        if task.done() and not task.cancelled() and (error := task.exception()):
            return Failure(describe(error), Cause.OUTAGE, Doubt.PARTIAL)
    return None


def _waits_for_scripts(step: Step) -> bool:
    return step.result.get("params", {}).get("service") not in ("turn_on", "toggle")


def _script_failure(step: Step) -> Failure | None:
    """Return how a call of scripts failed, apart from the steps that they took."""
    if step.unreported:
        return step.unreported
    if len(step.scripts) < step.scripts_called and step.error is None:
        return Failure("A script that it calls was already running", Cause.POSTPONED)
    for script in step.scripts:
        # Stopping a script that was only turned on is an ordinary way to use it,
        # once it has acted.
        if script.cut_off and (
            _waits_for_scripts(step)
            or script.hass.is_stopping
            or not any(it.is_effect for it in script.steps())
        ):
            return _CUT_OFF
    return None


def _other_failure(step: Step) -> Failure:
    """Return what the error of a step that is no effect means."""
    assert step.error is not None
    if isinstance(step.error, FailureError):
        return step.error.failure
    declared = "stop" in step.config or isinstance(step.error, TimeoutError)
    return Failure(
        describe(step.error),
        Cause.DECLARED if declared else Cause.MISTAKE,
        looked=step.is_look,
    )


def broke_off(run: Run, mark: int) -> bool:
    """Whether a run was cut off, raised an error or met a `stop` since a mark."""
    return run.cut_off or any(
        "stop" in step.config or (step.error is not None and not step.accepted)
        for step in run.steps(mark)
    )


async def scripts_ended(run: Run, mark: int, claim: Path, asking: Run | None) -> None:
    """Wait for the scripts that were turned on, since their steps count too."""
    # A script cannot wait for itself, or for those that called it.
    waiting = set()
    while asking is not None:
        waiting.add(asking)
        asking = asking.caller.run if asking.caller else None
    while scripts := [
        script
        for step in steps_since(run, mark, claim)
        for script in step.scripts
        if script not in waiting and not script.claims
    ]:
        for script in scripts:
            waiting.add(script)
            await script.ended()
