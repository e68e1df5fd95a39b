"""Puts programs through each fault in turn. Each trial returns what went wrong."""

from dataclasses import replace
from itertools import cycle, pairwise

from custom_components.run_once.core.rules.store_waits import YOUNG

from . import comparison
from .cases import CLEAN, DOUBTFUL, PROTECTED, Case
from .house import LATENCY, run, run_through_reload, run_through_restart

# A long loop adds no new kind of moment.
_MOST = 24


def _some(items):
    return items[:: -(-len(items) // _MOST)] if items else []


async def _plain_runs(folder, programs):
    await run(folder, cases := [Case(it, "plain") for it in programs])
    return cases


async def no_fault(folder, programs):
    """Give each program a burst of triggers, in each form."""
    groups = [
        [Case(program, form, program.burst) for form in ("plain", *PROTECTED)]
        for program in programs
    ]
    await run(folder, [case for group in groups for case in group])
    assert any(plain.effects for plain, *_ in groups)
    return [
        f"{case}: {difference}"
        for plain, *cases in groups
        for case in cases
        for difference in comparison.without_fault(case, plain)
    ]


async def failures(folder, programs):
    """Let each call fail once, cleanly and in doubt. The ways and forms take turns."""
    forms, clean, doubtful = cycle(PROTECTED), cycle(CLEAN), cycle(DOUBTFUL)
    trials = [
        (plain, call, Case(plain.program, next(forms), failures={call.id: next(ways)}))
        for plain in await _plain_runs(folder, programs)
        for call in _some([it for it in plain.effects if it.action != "event"])
        for ways in (clean, doubtful)
    ]
    twins = [Case(it.program, "plain", failures=it.failures) for *_, it in trials]
    await run(folder, [*twins, *(case for *_, case in trials)])
    return [
        f"{case}: {difference}"
        for (plain, call, case), twin in zip(trials, twins, strict=True)
        # With `continue_on_error`, the author has said what a failure is to mean.
        for difference in comparison.with_fault(
            case, twin if call.excused else plain, least=twin.effects
        )
    ]


def _moments(plain):
    """Return a moment in each step that takes time. A call has two."""
    slow = [it.at for it in plain.effects if it.slow]
    times = {0, *plain.steps_at, *slow, *(it + LATENCY for it in slow)}
    times = sorted({round(it, 2) for it in times})
    return _some([round((one + two) / 2, 3) for one, two in pairwise(times)])


async def _at_each_step(folder, programs):
    forms = cycle(PROTECTED)
    return [
        (plain, Case(plain.program, next(forms), down_at=moment))
        for plain in await _plain_runs(folder, programs)
        for moment in _moments(plain)
    ]


async def _restart(folder, clock, trials, compare=comparison.with_fault):
    ends = await run_through_restart(folder, clock, [case for _, case in trials])
    return [
        f"{case}, {how}: {difference}"
        for how, cases in ends.items()
        for (plain, _), case in zip(trials, cases, strict=True)
        # A crash ends a young run with no key as it ends a plain one.
        if how != "crash" or case.form == "key" or case.down_at > YOUNG
        for difference in compare(case, plain)
    ]


async def restarts(folder, clock, programs):
    """Crash, and stop cleanly, at each step in turn. The forms take turns."""
    return await _restart(folder, clock, await _at_each_step(folder, programs))


async def reloads(folder, programs):
    """Reload the automation at each step in turn, and then only its scripts."""
    trials = await _at_each_step(folder, programs)
    await run_through_reload(folder, [case for _, case in trials], "automation")
    callers = [
        Case(it.program, it.form, down_at=it.down_at)
        for _, it in trials
        if it.program.scripts
    ]
    if callers:
        await run_through_reload(folder, callers, "script")
    return [
        f"{case}: {difference}"
        for plain, case in trials
        for difference in comparison.with_fault(case, plain)
        # As in a plain run, a caller goes on at once when its script is reloaded. The
        # rest of that script comes later, so neither order nor data can be the same.
    ] + [f"{it}, scripts: {twice}" for it in callers for twice in comparison.twice(it)]


async def restarts_after_failures(folder, clock, programs):
    """Let each call fail, and restart while its retry waits or runs."""
    forms, ways = cycle(PROTECTED), cycle((*CLEAN, "logged in doubt", *CLEAN))
    pauses = cycle((0.255, 0.555, 1.255, 4.055))
    trials = [
        (plain, Case(plain.program, next(forms), (0,), {call.id: next(ways)}, down_at))
        for plain in await _plain_runs(folder, programs)
        for call in _some([it for it in plain.effects if it.action != "event"])
        if not call.excused
        for down_at in [round(call.at + next(pauses), 3)]
    ]
    return await _restart(folder, clock, trials)


async def restarts_in_bursts(folder, clock, programs):
    """Restart while the runs of a burst wait, replace or overlap each other."""
    trials = [
        (
            plain,
            replace(case, triggers=burst, down_at=round(burst[-1] + case.down_at, 3)),
        )
        for plain, case in (await _at_each_step(folder, programs))[::2]
        for burst in [plain.program.burst]
    ]
    return await _restart(folder, clock, trials, comparison.in_a_burst)
