"""Pair runs by their traces. Only runs that did the same thing make a pair."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from homeassistant.helpers.script import SCRIPT_MODE_PARALLEL

from ..runs.traces import Effect
from .events import is_clock
from .evidence import INSTANT, WINDOW, Cause, Pair, Sighting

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


def _acted(runs: Iterable[Sighting]) -> list[Sighting]:
    return [run for run in runs if run.effects and not run.retry]


def _cause(first: Sighting, second: Sighting) -> Cause | None:
    identical = bool(
        {e.digest for e in first.effects} & {e.digest for e in second.effects}
    )
    # A message that tells the time differs, and is a duplicate all the same.
    alike = identical or bool(
        {e.path for e in first.effects} & {e.path for e in second.effects}
    )
    before, now = first.occasion, second.occasion
    same_meaning = now.meaning is not None and now.meaning == before.meaning
    if not alike:
        return None
    if first.trigger_index != second.trigger_index and _one_event(first, second):
        # One scene may change two lights, and each deserves its own message.
        twice = identical or same_data(first, second)
        return Cause.OVERLAPPING_TRIGGERS if twice else None
    # An automation that runs only on returns means to report them.
    if same_meaning and now.returned and (now.stamped or not before.returned):
        return Cause.REPLAY_AFTER_UNAVAILABLE
    if same_data(first, second) and (
        second.start - first.start <= WINDOW or now.has_event_id
    ):
        return Cause.REPEATED_DELIVERY
    overlap = second.mode == SCRIPT_MODE_PARALLEL and second.start < first.end
    # Two claims that both won are two operations by their author's own keys.
    if overlap and identical and same_meaning and not second.claimed:
        return Cause.OVERLAPPING_RUNS
    return None


def between_runs(runs: Sequence[Sighting]) -> Iterator[Pair]:
    """Pair each run of an automation with the latest one that it repeats."""
    acted = _acted(runs)
    for index, second in enumerate(acted):
        for first in reversed(acted[max(index - _REACH, 0) : index]):
            if cause := _cause(first, second):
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
                yield Pair(Cause.REPEATED_IN_ONE_RUN, then, now, action=second.action)
                break


def between_automations(runs: Iterable[Sighting]) -> Iterator[Pair]:
    """Pair the runs of different automations that did one thing for one event."""
    by_effect: defaultdict[str, list[Sighting]] = defaultdict(list)
    for second in sorted(_acted(runs), key=lambda run: run.start):
        digests = dict.fromkeys(effect.digest for effect in second.effects)
        earlier = (run for it in digests for run in reversed(by_effect[it][-_REACH:]))
        for first in earlier:
            if first.entity_id != second.entity_id and _one_event(first, second):
                yield Pair(Cause.TWO_AUTOMATIONS, first, second)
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
                yield Pair(Cause.DROPPED_BY_MODE, unknown, run)
        elif not any(_rightly_dropped(it, run) for it in busy):
            yield Pair(Cause.DROPPED_BY_MODE, busy[0], run)


def _rightly_dropped(busy: Sighting, run: Sighting) -> bool:
    """Whether the mode stopped a duplicate, or is a cooldown on purpose."""
    if run.silent and run.occasion.meaning == busy.occasion.meaning:
        return True
    if same_data(busy, run):
        return run.start - busy.start <= WINDOW or run.occasion.has_event_id
    return busy.trigger_index != run.trigger_index and one_moment(busy, run)


def doubt(runs: Sequence[Sighting]) -> str | None:
    """Return why runs that make no pair do not clear their automation either."""
    if not runs:
        return "no_traces"
    if all(run.dropped for run in runs):
        return "only_dropped"
    acted = _acted(runs)
    if any(run.occasion.returned and not run.claimed for run in acted):
        return "returned"
    ids = [it.occasion.digest for it in acted if it.occasion.has_id and not it.claimed]
    if len(set(ids)) < len(ids):
        return "same_data"
    return "one_trace" if len(runs) == 1 else None
