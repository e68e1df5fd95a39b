"""The rules for what goes wrong other than a duplicate."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence

from ..model.history import HistoryEntry, StepRecord
from .duplicates import of_two_triggers
from .notes import RunNote, Sign, Standstill, StepFailure, Traits
from .summary import DAY, AutomationSummary, DiagnosedCause, Fault

# A backup or an update may take an hour, which harms nobody unless events wait for it.
_LONG_CALL = 3600
_LONG_CALL_IN_THE_WAY = 120
# A wait for the morning, or for somebody to come home, is over within a day.
_LONG_WAIT_IN_THE_WAY = DAY
# A daily run is an hour late when the clocks go back.
_OVERDUE_MARGIN = 1.05
# Home Assistant gives a state the context of a call for so many seconds.
_LINK = 5
_LOOP_ROUNDS = 20
_REMEMBERED_LINKS = 200

# How often each automation has run in a chain of runs, of which each started the next.
type Rounds = Mapping[str, int]


class Chains:
    """Follows which run has started which, by their contexts."""

    def __init__(self) -> None:
        """Begin with no runs."""
        self._links: OrderedDict[str | None, tuple[float, Rounds]] = OrderedDict()

    def add(self, name: str, context: str, parent: str | None, at: float) -> Rounds:
        """Return the chain that ends with a run of the named automation."""
        began, rounds = self._links.get(parent, (at, {}))
        if at - began > _LINK:
            rounds = {}
        rounds = {**rounds, name: rounds.get(name, 0) + 1}
        self._links[context] = at, rounds
        if len(self._links) > _REMEMBERED_LINKS:
            self._links.popitem(last=False)
        return rounds


def is_echo(rounds: Rounds) -> bool:
    """Whether a chain has come back to an automation, which explains any repeat."""
    return max(rounds.values()) > 1


def loop_of(name: str, rounds: Rounds) -> list[str]:
    """Return the automations of a loop, if the named one comes first among them."""
    if rounds[name] < _LOOP_ROUNDS:
        return []
    members = sorted(it for it, count in rounds.items() if 2 * count >= rounds[name])
    return members if members[0] == name else []


def is_lost(
    dropped: RunNote, busy: Sequence[RunNote], traits: Traits, *, in_time: bool
) -> bool:
    """Whether an event that the mode dropped differs from all those being handled.

    The event is `in_time` if a run under way has only waited so far.
    """
    event = dropped.event
    if in_time and event.state and not traits.reads_trigger:
        # That run will find the new state, and do what this one would have done.
        return False
    no_news = {Sign.RETURN, Sign.STALE, Sign.DROPOUT, Sign.NO_EVENT}
    if not traits.reads_attributes:
        no_news.add(Sign.ONLY_ATTRIBUTES)
    expected = traits.silent or traits.can_spare_events
    if expected or not event.platform or not no_news.isdisjoint(event.signs):
        return False
    return not any(
        run.event.meaning == event.meaning or of_two_triggers(run, dropped)
        for run in busy
    )


def is_stuck(
    standstill: Standstill, now: float, traits: Traits, *, in_the_way: bool
) -> bool:
    """Whether a run will not go on. It is in the way if it has kept out an event."""
    if standstill.action is None:
        long = now - standstill.since >= _LONG_WAIT_IN_THE_WAY
        return long and in_the_way and not traits.silent
    return now - standstill.since >= (
        _LONG_CALL_IN_THE_WAY if in_the_way else _LONG_CALL
    )


def note_stuck(summary: AutomationSummary, run: RunNote, where: Standstill) -> None:
    """Count a stuck run."""
    summary.note(DiagnosedCause.STUCK, where.since, action=where.action).evidence = (
        run,
    )


def is_behind_stuck_run(summary: AutomationSummary, fault: Fault) -> bool:
    """Whether a stuck run explains why events were dropped."""
    stuck = summary.faults.get((DiagnosedCause.STUCK, ""))
    return (
        stuck is not None
        and fault.cause is DiagnosedCause.DROPPED_BY_MODE
        and fault.evidence[0].run_id == stuck.evidence[0].run_id
    )


def note_cancelled(summary: AutomationSummary) -> None:
    """Forget a stuck run that a person has cancelled, and the events behind it."""
    for fault in list(summary.faults.values()):
        if is_behind_stuck_run(summary, fault):
            summary.end(fault.cause)
    summary.end(DiagnosedCause.STUCK)


def note_failure(
    summary: AutomationSummary, run: RunNote, failure: StepFailure
) -> None:
    """Count a failure that has left no letter."""
    summary.note(
        DiagnosedCause.FAILED,
        run.start,
        failure.about,
        action=failure.action,
        error=failure.error,
        accepted=failure.accepted,
        label_helps=failure.retried,
    ).evidence = (run,)


def left_undone(entry: HistoryEntry) -> list[StepRecord]:
    """Return the steps of a protected run that is done, which no retry has mended."""
    latest = {step.place: step for step in entry.steps if entry.outcome == "done"}
    return [step for step in latest.values() if step.error]


def review_absences(
    summary: AutomationSummary,
    absences: Mapping[str, float | None],
    now: float,
    settled_at: float,
) -> None:
    """Take since when each absent entity is unavailable, or None if it is gone.

    Until `settled_at`, an entity may only be waiting for its integration to start.
    """
    cause = DiagnosedCause.MISSING_ENTITY
    for fault in [it for it in summary.faults.values() if it.cause is cause]:
        since = absences.get(fault.about)
        came_back_between = since is not None and since > max(fault.at, settled_at)
        if fault.about not in absences or came_back_between:
            summary.end(cause, fault.about)
    for entity_id, since in absences.items() if now >= settled_at else ():
        fault = summary.fault(cause, since or now, entity_id)
        fault.details = {"gone": since is None}
        fault.count = int(since is None or now - fault.at >= DAY)


def review_overdue(
    summary: AutomationSummary, every: float | None, now: float, settled_at: float
) -> None:
    """Take the time within which a run is expected, or None if none is."""
    summary.last_success = (summary.last_success or now) if every else None
    since = summary.last_success or now
    if not every or now - since <= every * _OVERDUE_MARGIN:
        summary.end(DiagnosedCause.OVERDUE)
    elif now >= settled_at:
        fault = summary.fault(DiagnosedCause.OVERDUE, since + every)
        fault.count, fault.details = 1, {"every": every}


def review_switch(summary: AutomationSummary, off_since: float | None) -> None:
    """Take since when a protected automation is off with nothing to switch it on."""
    if off_since is None:
        summary.end(DiagnosedCause.SWITCHED_OFF)
    else:
        summary.fault(DiagnosedCause.SWITCHED_OFF, off_since).count = 1
