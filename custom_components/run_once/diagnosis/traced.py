"""Pair runs by their traces. Only runs that did the same thing make a pair."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from homeassistant.helpers.script import SCRIPT_MODE_PARALLEL

from ..runs.evidence.traces import Effect
from .events import is_clock
from .evidence import INSTANT, SOON, WINDOW, DiagnosedCause, Pair, Sighting

# How far back a run's partner is sought, which keeps the search linear.
_REACH = 50
# Repeating these is how they are used: a blink, or three notches louder.
_STEPWISE = ("toggle", "increment", "decrement", "_up", "_down", "_next", "_previous")


def same_data(one: Sighting, other: Sighting) -> bool:
    """Whether two runs were given the same event data."""
    digest = one.occasion.digest
    return digest is not None and digest == other.occasion.digest


def one_moment(one: Sighting, other: Sighting) -> bool:
    """Whether one cause, or one time of day, started both runs."""
    return abs(other.start - one.start) < INSTANT and (
        one.context_id == other.context_id
        or (is_clock(one.platform) and is_clock(other.platform))
    )


def _one_event(first: Sighting, second: Sighting) -> bool:
    close = second.start - first.start <= WINDOW
    return one_moment(first, second) or (close and same_data(first, second))


def acted(runs: Iterable[Sighting]) -> list[Sighting]:
    """Return the runs that had an effect, but for retries of earlier ones."""
    return [run for run in runs if run.effects and not run.retry]


def _of_two_triggers(
    first: Sighting, second: Sighting, *, identical: bool
) -> DiagnosedCause | None:
    if _one_event(first, second):
        # One scene may change two lights, and each deserves its own message.
        if same_data(first, second):
            return DiagnosedCause.OVERLAPPING_TRIGGERS
        if first.occasion.is_state == second.occasion.is_state:
            return DiagnosedCause.OVERLAPPING_TRIGGERS if identical else None
    state, other = sorted((first, second), key=lambda run: not run.occasion.is_state)
    mixed = state.occasion.is_state and not other.occasion.is_state
    close = second.start - first.start <= WINDOW
    if mixed and close and identical and other.occasion.digest is not None:
        return DiagnosedCause.TWO_SIGNALS
    return None


def _of_a_state(
    first: Sighting, second: Sighting, *, identical: bool, adjacent: bool
) -> DiagnosedCause | None:
    before, now = first.occasion, second.occasion
    close = second.start - first.start <= WINDOW
    if now.meaning != before.meaning:
        # Each repeat of a press gives an event entity a new time for its state.
        repeat = now.stamped and close and identical and now.content == before.content
        return DiagnosedCause.REPEATED_DELIVERY if repeat else None
    if now.returned:
        # An automation that runs only on returns means to report them.
        replay = now.stamped or not before.returned
        return DiagnosedCause.REPLAY_AFTER_UNAVAILABLE if replay else None
    if now.only_attributes:
        repeat = (adjacent and identical) or not second.reads_attributes
        return DiagnosedCause.ATTRIBUTE_CHANGE if repeat else None
    return DiagnosedCause.BOUNCE if close else None


def _is_sent_again(first: Sighting, second: Sighting, *, adjacent: bool) -> bool:
    gap = second.start - first.start
    # People press a button again after some seconds, but a server repeats itself.
    resent = second.platform == "webhook" and adjacent and gap <= SOON
    named = second.occasion.event_id is not None
    return same_data(first, second) and (gap <= WINDOW or resent or named)


def _cause(
    first: Sighting, second: Sighting, *, adjacent: bool
) -> DiagnosedCause | None:
    identical = bool(
        {e.digest for e in first.effects} & {e.digest for e in second.effects}
    )
    # A message that tells the time differs, and is a duplicate all the same.
    if not identical and {e.path for e in first.effects}.isdisjoint(
        e.path for e in second.effects
    ):
        return None
    if first.trigger_index != second.trigger_index and (
        cause := _of_two_triggers(first, second, identical=identical)
    ):
        return cause
    before, now = first.occasion, second.occasion
    if now.is_state:
        if cause := _of_a_state(first, second, identical=identical, adjacent=adjacent):
            return cause
        if now.returned:
            # It may repeat an earlier run than this one.
            return None
    elif _is_sent_again(first, second, adjacent=adjacent):
        return DiagnosedCause.REPEATED_DELIVERY
    same_meaning = now.meaning is not None and now.meaning == before.meaning
    overlap = second.mode == SCRIPT_MODE_PARALLEL and second.start < first.end
    # Two claims that both won are two operations by their author's own keys.
    if overlap and identical and same_meaning and not second.claimed:
        return DiagnosedCause.OVERLAPPING_RUNS
    return None


def between_runs(runs: Sequence[Sighting]) -> Iterator[Pair]:
    """Pair each run of an automation with the latest one that it repeats."""
    active = acted(runs)
    for index, second in enumerate(active):
        for first in reversed(active[max(index - _REACH, 0) : index]):
            if cause := _cause(first, second, adjacent=first is active[index - 1]):
                yield Pair(cause, first, second)
                break


def _repeats(first: Effect, between: Sequence[Effect], second: Effect) -> bool:
    if second.at - first.at > WINDOW or second.action.endswith(_STEPWISE):
        return False
    if first.path == second.path:
        return not between if second.item is None else first.item == second.item
    # On, off and on again is not the same thing twice.
    domain = second.action.partition(".")[0]
    return not any(effect.action.startswith(f"{domain}.") for effect in between)


def within_runs(runs: Sequence[Sighting]) -> Iterator[Pair]:
    """Pair a run with itself, at the two times when it did one thing."""
    for run in runs:
        latest: dict[str, int] = {}
        for index, second in enumerate(run.effects):
            at, latest[second.digest] = latest.get(second.digest), index
            if at is None:
                continue
            first, *between = run.effects[at:index]
            if _repeats(first, between, second):
                then, now = replace(run, start=first.at), replace(run, start=second.at)
                yield Pair(
                    DiagnosedCause.REPEATED_IN_ONE_RUN, then, now, action=second.action
                )
                break


def between_automations(runs: Iterable[Sighting]) -> Iterator[Pair]:
    """Pair the runs of different automations that did one thing for one event."""
    by_effect: defaultdict[str, list[Sighting]] = defaultdict(list)
    for second in sorted(acted(runs), key=lambda run: run.start):
        digests = dict.fromkeys(effect.digest for effect in second.effects)
        earlier = (run for it in digests for run in reversed(by_effect[it][-_REACH:]))
        for first in earlier:
            if first.entity_id != second.entity_id and _one_event(first, second):
                yield Pair(DiagnosedCause.TWO_AUTOMATIONS, first, second)
                break
        for digest in digests:
            by_effect[digest].append(second)


def dropped(runs: Sequence[Sighting]) -> Iterator[Pair]:
    """Pair each event that a mode lost with the run that stood in its way."""
    started = [run for run in runs if not run.dropped]
    lost = [run for run in runs if run.dropped]
    varied = len({run.occasion.meaning for run in lost}) > 1
    for run in lost:
        busy = [it for it in started if it.start <= run.start <= it.end]
        if not busy:
            # Its trace is gone, but different events cannot all have been repeats.
            if varied:
                unknown = Sighting(
                    entity_id=run.entity_id, item_id=run.item_id, mode=run.mode
                )
                yield Pair(DiagnosedCause.DROPPED_BY_MODE, unknown, run)
        elif not any(_rightly_dropped(it, run) for it in busy):
            yield Pair(DiagnosedCause.DROPPED_BY_MODE, busy[0], run)


def _rightly_dropped(busy: Sighting, run: Sighting) -> bool:
    """Whether the mode stopped an equal event, which may be what it is there for."""
    meaning = run.occasion.meaning
    if meaning == busy.occasion.meaning and (meaning is not None or run.silent):
        return True
    if busy.trigger_index == run.trigger_index:
        return False
    twin = _of_two_triggers(busy, run, identical=True)
    return twin is not None or one_moment(busy, run)
