"""Finds the run that a run repeats, and names the cause.

Doing a harmless thing twice, such as switching a light on, is no finding. The one
exception is an old state that comes back, which acts at a time when nothing should.
"""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from sys import intern
from typing import Any

from ..catalog.kinds import Kind, kind_of, sets_state
from .notes import Deed, Effect, RunNote, Sign, Traits
from .summary import AutomationSummary, DiagnosedCause

# A radio repeats a press within this many seconds. A second press comes later.
ECHO = 1.5
# What one event starts, starts within this many seconds.
INSTANT = 1
# A sender that got no answer sends again within this many seconds.
RESEND = 60
# A phone at the edge of a zone leaves and enters again within this many seconds.
ZONE_JITTER = 300
_MOST_DEEDS = 4
_RUNS_FOR_A_CURE = 6
_REMEMBERED_DEEDS = 64
# Repeating these is how they are used, as for three notches louder.
_STEPWISE = ("crement", "_up", "_down", "_next", "_previous", "_track", "send_command")
# One run repeats these on purpose, as for a blink.
_SIGNALS = ("toggle", "press")

type Repeat = tuple[DiagnosedCause, RunNote]


def _is_notch(action: str, data: Mapping[str, Any]) -> bool:
    if action.startswith(("counter.", "event.")):
        return False
    return action.endswith(_STEPWISE) or any("_step" in str(name) for name in data)


@lru_cache
def _never_adds_up(action: str) -> bool:
    return (
        sets_state(action)
        or action.partition(".")[2].startswith(("set_", "select_", "reload"))
        or action.startswith(("timer.", "script."))
        or action.endswith(_STEPWISE)
    )


def adds_up(action: str, data: Mapping[str, Any]) -> bool:
    """Whether a person would notice that a call was made twice, and mind."""
    if action.endswith(".toggle"):
        return True
    if _never_adds_up(action) or data.get("retain") or "notification_id" in data:
        return False
    return kind_of(action, data, response_only=True) is Kind.ONCE


def deeds_of(
    effects: Sequence[Effect], marks: Sequence[int | None]
) -> tuple[Deed, ...]:
    """Return what is kept of a run's effects. Only those that add up have a mark."""
    if any(marks) and any(_is_notch(it.action, it.data) for it in effects):
        # All else that such a run does is meant to come with each notch.
        return ()
    deeds = [
        Deed(intern(it.path), mark)
        for it, mark in zip(effects, marks, strict=True)
        if mark
    ]
    return tuple(dict.fromkeys(deeds))[:_MOST_DEEDS]


def one_moment(one: RunNote, other: RunNote) -> bool:
    """Whether one cause, or one time of day, started both runs."""
    return abs(other.start - one.start) < INSTANT and (
        one.context_id == other.context_id
        or (Sign.CLOCK in one.event.signs and Sign.CLOCK in other.event.signs)
    )


def _is_identical(first: RunNote, second: RunNote) -> bool:
    return any(one.mark == other.mark for one in first.deeds for other in second.deeds)


def _is_alike(first: RunNote, second: RunNote) -> bool:
    """Whether two runs took one step. A message that tells the time may differ."""
    return any(
        one.path == other.path or one.mark == other.mark
        for one in first.deeds
        for other in second.deeds
    )


def of_two_triggers(first: RunNote, second: RunNote) -> DiagnosedCause | None:
    """Return how one event reached two triggers, if it did."""
    before, now = first.event, second.event
    gap = second.start - first.start
    if before.idx == now.idx or gap > ECHO:
        return None
    if Sign.TWIN in now.signs or Sign.OVERLAP in now.signs:
        return DiagnosedCause.OVERLAPPING_TRIGGERS
    mixed = (Sign.STATE in before.signs) != (Sign.STATE in now.signs)
    timed = Sign.CLOCK in before.signs or Sign.CLOCK in now.signs
    if mixed and not timed and before.platform:
        return DiagnosedCause.TWO_SIGNALS
    return DiagnosedCause.OVERLAPPING_TRIGGERS if one_moment(first, second) else None


def _of_a_state(
    first: RunNote, second: RunNote, traits: Traits, *, adjacent: bool
) -> DiagnosedCause | None:
    signs, gap = second.event.signs, second.start - first.start
    if Sign.ONLY_ATTRIBUTES in signs:
        same = adjacent and _is_identical(first, second)
        repeat = same or not traits.reads_attributes
        return DiagnosedCause.ATTRIBUTE_CHANGE if repeat else None
    if Sign.STAMPED in signs:
        # Each repeat of a press gives an event entity a new time for its state.
        return DiagnosedCause.REPEATED_DELIVERY if gap <= ECHO else None
    limit = ZONE_JITTER if Sign.ZONE in signs else ECHO
    return DiagnosedCause.BOUNCE if gap <= limit else None


def _is_sent_again(first: RunNote, second: RunNote, *, adjacent: bool) -> bool:
    before, now = first.event, second.event
    gap = second.start - first.start
    if Sign.CLOCK in now.signs or now.content != before.content:
        return False
    resent = now.platform == "webhook" and adjacent and gap <= RESEND
    return gap <= ECHO or resent or bool(now.key)


def _cause(
    first: RunNote, second: RunNote, traits: Traits, *, adjacent: bool
) -> DiagnosedCause | None:
    before, now = first.event, second.event
    if before.idx != now.idx:
        # One scene may change two lights, and each deserves its own message.
        is_one = Sign.TWIN in now.signs or _is_identical(first, second)
        return of_two_triggers(first, second) if is_one else None
    if now.identity and now.identity == before.identity:
        # A tracked object is reported many times, and each new report may be wanted.
        no_news = now.content == before.content or _is_identical(first, second)
        if no_news and second.start - first.start < before.ttl:
            return DiagnosedCause.REPEATED_DELIVERY
    if now.meaning != before.meaning or Sign.CAME_BACK in now.signs:
        return None
    if Sign.STATE in now.signs:
        if cause := _of_a_state(first, second, traits, adjacent=adjacent):
            return cause
    elif _is_sent_again(first, second, adjacent=adjacent):
        return DiagnosedCause.REPEATED_DELIVERY
    overlap = traits.mode == "parallel" and second.start < first.end
    # Two claims that both won are two operations by their author's own keys.
    if overlap and _is_identical(first, second) and not traits.claims_itself:
        return DiagnosedCause.OVERLAPPING_RUNS
    return None


def _is_replay(run: RunNote, traits: Traits) -> bool:
    signs = run.event.signs
    if Sign.CAME_BACK not in signs:
        return False
    if Sign.DROPOUT in signs:
        # With no `to`, the automation may only keep something in step with the entity.
        return bool(run.deeds) and not traits.asks_about_absence
    return Sign.RETURN in signs or Sign.STALE in signs


def repeat_of(
    second: RunNote, recent: Sequence[RunNote], traits: Traits
) -> Repeat | None:
    """Return why a run repeats an earlier run of its automation, and which."""
    is_replay = _is_replay(second, traits)
    if not (second.acted and second.event.platform and (second.deeds or is_replay)):
        return None
    earlier = [
        run for run in reversed(recent) if run.acted and run.start <= second.start
    ]
    if is_replay:
        same = (run for run in earlier if run.event.meaning == second.event.meaning)
        return DiagnosedCause.REPLAY_AFTER_UNAVAILABLE, next(same, RunNote())
    for first in earlier:
        cause = _cause(first, second, traits, adjacent=first is earlier[0])
        if cause and _is_alike(first, second):
            return cause, first
    return None


def note_repeat(
    summary: AutomationSummary, repeat: Repeat, second: RunNote, settings: int
) -> None:
    """Count a duplicate, and keep the runs on which a cure can be tried."""
    cause, first = repeat
    runs = [run for run in summary.recent if run.start <= second.start]
    burst = list(takewhile(lambda run: run.repeats, reversed(runs)))
    original = runs[-len(burst) - 1 :][0] if first.repeats else first
    fault = summary.note(cause, second.start)
    fault.evidence, fault.settings = (first, second), settings
    fault.span = max(fault.span, second.start - original.start)
    needed = sum(run.start >= original.start for run in runs)
    fault.runs = tuple(runs[-max(needed, _RUNS_FOR_A_CURE) :])


def _repeats(first: Effect, between: Sequence[Effect], second: Effect) -> bool:
    if second.at - first.at > ECHO or second.action.endswith(_SIGNALS):
        return False
    if first.path == second.path:
        return not between if second.item is None else first.item == second.item
    # On, off and on again is not the same thing twice.
    domain = second.action.partition(".")[0]
    return not any(effect.action.startswith(f"{domain}.") for effect in between)


def repeat_within(
    effects: Sequence[Effect], marks: Sequence[int | None]
) -> tuple[Effect, Effect] | None:
    """Return the two times at which one run did one thing."""
    latest: dict[int | None, int] = {}
    for index, mark in enumerate(marks):
        at, latest[mark] = latest.get(mark), index
        if mark and at is not None:
            first, *between = effects[at:index]
            if _repeats(first, between, effects[index]):
                return first, effects[index]
    return None


class HouseDeeds:
    """The latest deeds of all automations."""

    def __init__(self) -> None:
        """Begin with none."""
        self._latest: OrderedDict[int, tuple[str, RunNote]] = OrderedDict()

    def add(self, name: str, run: RunNote) -> tuple[str, RunNote] | None:
        """Return another automation, with its run, that did the same for one event."""
        found = None
        for deed in run.deeds:
            other, first = self._latest.pop(deed.mark, (name, run))
            if other != name and one_moment(first, run):
                found = other, first
            self._latest[deed.mark] = name, run
        while len(self._latest) > _REMEMBERED_DEEDS:
            self._latest.popitem(last=False)
        return found
