"""Judges one step's call from the evidence: done, failed cleanly, or in doubt."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from ..model.failures import Cause, Doubt, Failure
from ..redaction import redact, reply_in
from .aims import Aim
from .kinds import Goal, Kind, strictest

_SHOW_AS = 'If {} is a plug, set its "Show as" to Outlet, and such a call is retried'


@dataclass(slots=True)
class Target:
    """An entity that a step's call, or a call made in turn, addressed."""

    entity_id: str
    # The innermost call that reaches the entity, and its data without targets.
    action: str
    data: dict[str, Any]
    kind: Kind
    # None if the entity's state cannot show it.
    goal: Goal | None
    # Its state before the call, as `look_of` gives it.
    before: str | None
    # False if it was missing or unavailable, so that Home Assistant skipped it.
    reached: bool
    # Missed, but only as part of an area, label, group or scene that answered.
    optional: bool = False
    # When its state had last changed, before the call.
    changed_at: float | None = None
    # After the call, its state has neither reached the goal nor changed at all.
    is_behind: bool = False
    # After the call, the entity rests at the goal.
    is_there: bool = False
    # During the call, the entity left its state and came back to that state.
    is_back: bool = False
    # The call was made for its response.
    answers: bool = False
    device_class: str | None = None
    # The entity is away, perhaps only because Home Assistant has just started.
    is_loading: bool = False
    # The call would be a setting, if the switch were shown as an outlet.
    needs_show_as: bool = False

    @property
    def aim(self) -> Aim:
        """What the call is to do to the entity."""
        return Aim(self.action, self.data, self.entity_id, self.device_class)


@dataclass(slots=True)
class CallResult:
    """The result of one step's call. An unavailable entity is not a `failure`."""

    # The step's first call, if it made one, with the targets in its data.
    action: str | None
    data: dict[str, Any]
    kind: Kind
    failure: Failure | None
    targets: list[Target]
    # The HTTP status, if one is known.
    status: int | None
    # The entities that only passed the call on, such as groups and scenes.
    relays: set[str] = field(default_factory=set)

    @property
    def may_have_acted(self) -> bool:
        """Whether a call was made, and did not fail cleanly."""
        clean = self.failure is not None and not self.failure.doubt
        return self.action is not None and not clean


class Covers(Enum):
    """How much of a call is proven to have had no effect by an error."""

    # The whole call: Home Assistant or Run Once itself says that nothing happened.
    CALL = auto()
    # One request, which others may have preceded.
    REQUEST = auto()
    # The input, which an action normally checks before it acts.
    INPUT = auto()


@dataclass(frozen=True, slots=True)
class Problem:
    """An error that was raised or logged, judged without the step's other calls."""

    failure: Failure
    covers: Covers = Covers.REQUEST
    status: int | None = None
    # The start of the server's answer, which may go on arriving until the call ends.
    body: bytes | bytearray = b""


@dataclass(eq=False, slots=True)
class Call:
    """What was seen of a call: the step's own call, or a call nested inside."""

    action: str
    data: dict[str, Any]
    kind: Kind
    parent: Call | None = None
    targets: list[Target] = field(default_factory=list)
    # The targets that were addressed through an area, label, group or scene.
    unnamed: set[str] = field(default_factory=set)
    # The targets that only pass the call on, such as groups.
    relays: set[str] = field(default_factory=set)
    # The targets that run actions which the user wrote: template entities.
    scripted: set[str] = field(default_factory=set)
    # The areas, devices, labels and entities that the call can never reach.
    unreachable: list[str] = field(default_factory=list)
    # The call does nothing but make other calls, all of which are seen.
    only_forwards: bool = False
    # A missed target does not matter, because other entities of the scene answered.
    others_answered: bool = False
    one_request: bool = False
    # The call ended without any wait, so no request can have been answered.
    instant: bool = True
    problems: list[Problem] = field(default_factory=list)
    status: int | None = None

    @property
    def reached(self) -> int:
        """The number of entities that got the call."""
        return sum(target.reached for target in self.targets)


@dataclass(slots=True)
class Evidence:
    """All that was seen of one step."""

    # The kind of the step, going by its configuration.
    kind: Kind
    # In the order in which they began.
    calls: list[Call] = field(default_factory=list)
    # How the step failed, apart from its calls.
    failure: Failure | None = None


def judge_call(evidence: Evidence) -> CallResult:
    """Return the result of a step, from the evidence about its calls."""
    calls = evidence.calls
    if not calls:
        return CallResult(None, {}, evidence.kind, evidence.failure, [], None)
    inner: dict[Call, list[Call]] = {call: [] for call in calls}
    kinds: dict[Call, Kind] = {}
    # A call begins after the one that made it, so this meets the inner ones first.
    for call in reversed(calls):
        passes_on = call.only_forwards and inner[call] and not call.scripted
        own = Kind.READ if passes_on else call.kind
        kinds[call] = strictest(own, *(kinds[child] for child in inner[call]))
        if call.parent is not None:
            inner[call.parent].append(call)
    first, targets = calls[0], _targets(inner, kinds)
    return CallResult(
        first.action,
        first.data,
        kinds[first],
        _with_advice(_failure_of_step(evidence, inner), targets),
        targets,
        next((call.status for call in reversed(calls) if call.status), None),
        {entity_id for call in calls for entity_id in call.relays},
    )


def _with_advice(failure: Failure | None, targets: list[Target]) -> Failure | None:
    """Tell a person who has to settle a doubt how to be spared the next."""
    switches = [target.entity_id for target in targets if target.needs_show_as]
    if failure is None or not failure.doubt or not switches:
        return failure
    advice = _SHOW_AS.format(switches[0])
    return replace(failure, error=f"{failure.error.rstrip('.')}. {advice}")


def _failure_of_step(
    evidence: Evidence, inner: dict[Call, list[Call]]
) -> Failure | None:
    """Return the first failure, with the doubt that all the calls together leave."""
    failures = [evidence.failure] if evidence.failure else []
    doubts = []
    for call, made in inner.items():
        own = [_failure_of_problem(problem, call) for problem in call.problems]
        if own:
            doubts.append(max(failure.doubt for failure in own))
        elif made:
            # What the call did besides its nested calls was not seen.
            if not call.only_forwards and call.kind is not Kind.READ:
                doubts.append(Doubt.PARTIAL if call.reached > 1 else Doubt.UNCERTAIN)
        elif call.kind is not Kind.READ and _acted(call) and not call.only_forwards:
            doubts.append(Doubt.PARTIAL)
        failures += own
        if call.unreachable:
            error = f"Not found for {call.action}: {', '.join(call.unreachable)}"
            failures.append(Failure(redact(error), Cause.MISTAKE))
    if not failures:
        return None
    doubt = max(*doubts, *(failure.doubt for failure in failures), Doubt.NONE)
    # Checking for one of several doubtful effects does not settle the others.
    if sum(bool(call.problems and _acted(call)) for call in inner) > 1 and doubt:
        doubt = Doubt.PARTIAL
    wait = max(failure.retry_after for failure in failures)
    failure = failures[0].without_secrets_of(*(call.data for call in inner))
    return replace(failure, doubt=doubt, retry_after=wait)


def _acted(call: Call) -> bool:
    """Return whether a call got to an integration, rather than being skipped."""
    return call.reached > 0 or not (call.targets or call.unreachable)


def _failure_of_problem(problem: Problem, call: Call) -> Failure:
    """Return a problem as a failure, in doubt unless the whole call had no effect."""
    failure = problem.failure
    if problem.body:
        failure = replace(failure, reply=reply_in(problem.body))
    if not _acted(call):
        return replace(failure, doubt=Doubt.NONE)
    if problem.covers is Covers.CALL:
        return failure
    if call.reached > 1:
        # Home Assistant calls them all, and passes on only one error.
        return replace(failure, doubt=Doubt.PARTIAL)
    if call.one_request or (problem.covers is Covers.INPUT and call.instant):
        return failure
    return replace(failure, doubt=max(failure.doubt, Doubt.UNCERTAIN))


def _targets(inner: dict[Call, list[Call]], kinds: dict[Call, Kind]) -> list[Target]:
    """Return each entity with the innermost call that addressed the entity."""
    targets: list[Target] = []
    answered = any(
        call.others_answered
        or any(
            target.reached and target.entity_id in call.unnamed - call.relays
            for target in call.targets
        )
        for call in inner
        if call.unnamed or call.others_answered
    )
    for call, made in inner.items():
        passed_on = [target for child in made for target in child.targets]
        covered = {target.entity_id for target in passed_on}
        for target in call.targets:
            entity_id = target.entity_id
            if entity_id in covered or (target.reached and entity_id in call.relays):
                continue
            if not target.reached:
                target.optional = answered and entity_id in call.unnamed
            elif made and (
                entity_id in call.scripted or not (call.scripted or call.relays)
            ):
                # To repeat a template entity's command is to repeat its actions.
                target.kind = kinds[call]
                if not all(passed.reached for passed in passed_on):
                    target.goal = target.before = None
            targets.append(target)
    return targets
