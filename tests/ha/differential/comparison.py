"""What a protected run owes its plain twin. Each function yields the differences."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise, zip_longest

from custom_components.run_once.core.rules.store_waits import YOUNG

from .programs import READ, SETTING, STOPPED_WITH_ERROR

# "On, wait, off" must not become "off, on" because the first call failed in the log.
_UNDONE = "a later call may have been meant to undo it"
# The parts of a call that have the name of its run in them.
_NAMED = ("id", "lane", "sees")


def _by_lane(case):
    lanes = {}
    for effect in case.effects:
        at = None if case.program.has_race else effect.at
        lanes.setdefault(effect.lane, []).append((effect, at))
    return lanes


def _replaced_at_once(case):
    """Return the runs that the mode replaces at the very moment of their trigger.

    How far such a run gets depends on turns of the event loop, not on time.
    """
    pairs = enumerate(pairwise(case.triggers))
    same = {f"x{number}" for number, (at, following) in pairs if at == following}
    return same if case.program.mode == "restart" else set()


def without_fault(case, plain):
    """Expect the same calls and data, in each lane's order, at the same moments."""
    got, expected = _by_lane(case), _by_lane(plain)
    for lane in sorted(got.keys() | expected.keys()):
        may_do_more = lane.partition("_")[0] in _replaced_at_once(case)
        for ours, theirs in zip_longest(got.get(lane, ()), expected.get(lane, ())):
            if ours != theirs and not (may_do_more and theirs is None):
                yield f"different: {ours} in place of {theirs}"
                break
    for letter in case.letters:
        if not _is_asked_for(letter):
            yield f"needless letter: {letter['error']}"


def _is_asked_for(letter):
    return STOPPED_WITH_ERROR in letter["error"]


def twice(case):
    """Expect no once-step to come a second time, even with other data.

    A forced replay of a letter that lists what it repeats makes those calls once more.
    """
    replayed_from = len(case.alone) if case.rewound else 0
    for effects in (case.effects[:replayed_from], case.effects[replayed_from:]):
        ids = Counter(it.id for it in effects if it.action not in (SETTING, READ))
        yield from (f"twice: {id_}" for id_, times in ids.items() if times > 1)


def with_fault(case, plain, least=(), is_owed=lambda _: True):
    """Expect the plain run's calls, or else a letter for a doubt.

    When a person has seen to that letter, no call is missing. `least` are the calls
    that the plain run makes in spite of the same fault.
    """
    yield from twice(case)
    for effect in case.effects:
        if effect not in plain.effects:
            twins = [it for it in plain.effects if it.id == effect.id]
            yield f"different: {effect} in place of {twins}"
    for letter in case.letters:
        if not (case.doubtful or _UNDONE in letter["error"] or _is_asked_for(letter)):
            yield f"needless letter: {letter['error']}"
    for effect in [it for it in least if it not in case.alone][:1]:
        yield f"less than plain: {effect}"
    if case.seen_to or not case.letters:
        missing = [it for it in plain.effects if it not in case.effects]
        for effect in list(filter(is_owed, missing))[:1]:
            yield f"missing: {effect}"
    yield from _out_of_turn(case, plain)


def in_a_burst(case, plain):
    """Expect each run that was on disk to end as a run by itself does.

    The mode may drop or replace a run, and a restart loses those that are queued.
    """
    runs = [f"x{number}" for number in range(len(case.triggers))]
    begun = {_run_of(it) for it in case.effects if it.action not in (SETTING, READ)}
    if case.form != "key":
        begun &= {_run_of(it) for it in case.effects if it.at < case.down_at - YOUNG}
    owed = begun & {runs[-1]} if case.program.mode == "restart" else begun
    effects = [
        replace(it, **{name: getattr(it, name).replace("x0", run) for name in _NAMED})
        for run in runs
        for it in plain.effects
    ]
    plain = replace(plain, effects=effects)
    return with_fault(case, plain, is_owed=lambda it: _run_of(it) in owed)


def _run_of(effect):
    return effect.lane.partition("_")[0]


def _have_an_order(one, other):
    """Whether two calls are in one lane, or one is in a branch of the other's."""
    shorter, longer = sorted((f"{one.lane}_", f"{other.lane}_"), key=len)
    turned_on = "t" in longer.removeprefix(shorter)
    return longer.startswith(shorter) and not turned_on


def _out_of_turn(case, plain):
    # A call whose failure was only logged does not stop its run, and comes later.
    late = {id_ for id_, how in case.failures.items() if how.startswith("logged")}
    turns = {effect: turn for turn, effect in enumerate(plain.effects)}
    firsts = [it for it in dict.fromkeys(case.effects) if it in turns]
    for number, effect in enumerate(firsts):
        early = effect.at < plain.effects[turns[effect]].at - 0.001
        if early and not case.program.has_race:
            yield f"early: {effect}"
            return
        for later in firsts[number + 1 :]:
            overtaken = turns[later] < turns[effect] and later.id not in late
            if overtaken and _have_an_order(later, effect):
                yield f"out of order: {effect} before {later}"
                return
