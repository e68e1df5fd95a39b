"""What a troubled house is owed, judged only by the calls that its targets got.

This is a second reading of the rules for late calls, so it imports nothing of ours.
"""

from .troubled_houses import CALM_AT
from .troubled_runs import run

_DAY, _HOUR = 24 * 3600, 3600
# A call that is no later than this is on time.
_MOMENT = 1
# So long after a run's own command, a change of the device counts as the run's.
_VERIFY_TIMEOUT = 30
# Any other call that fails may have acted, and stops its run until a person decides.
_RETRIED = (
    *("light.", "switch.turn_off", "lock.lock", "valve.close_valve"),
    *("notify.", "rest_command."),
)


async def troubled(folder, clock, houses):
    """Run the houses, and return each broken promise with what led up to it."""
    houses = list(houses)
    record = await run(folder, clock, houses)
    return [
        f"seed {house.seed}: {finding}\n{_story(record, job)}"
        for house in houses
        for job in house.labelled
        if job.name in record.begun
        for check in (_endless, _too_late, _over_a_touch, _not_put_back, _half_a_pair)
        for finding in check(record, house, job)
    ]


def _story(record, job):
    targets = dict.fromkeys(step.target for step in job.steps)
    calls = sorted((c for it in targets for c in record.calls[it]), key=lambda c: c.at)
    # Of the tries of one call that end alike, the first is enough.
    firsts = {}
    for call in calls:
        firsts.setdefault((call.step, call.result, call.by == "label" or call.at), call)
    return "\n".join(
        [
            f"    at {job.at}: {', '.join(map(str, job.steps))}",
            *(
                f"    {it.at} {it.step} by {it.by}: {it.result}"
                for it in firsts.values()
            ),
            f"    letter: {job.name in record.letters}",
        ]
    )


def _pairs(job):
    """Yield each call that a later call of the job reverses, with that later call."""
    for number, first in enumerate(job.steps):
        for back in job.steps[number + 1 :]:
            if first.action and back.target == first.target:
                yield first, back


def _allowed(job, step):
    """Return how late a call may be. The first row that fits applies."""
    if step.action in ("lock.unlock", "cover.open_cover"):
        return 10
    is_back = any(step == back for _, back in _pairs(job))
    if is_back and not step.action.startswith("cover."):
        return _DAY
    if step.action == "valve.close_valve":
        return _DAY
    if step.action.startswith("tts."):
        return 10
    if step.action.startswith(("notify.", "lock.lock", "switch.turn_off")):
        return _HOUR
    return 120


def _due(record, job, step, *, forgiving):
    """Return when plain Home Assistant would have made a call.

    After a wait that an event has met, a run is on time. With `forgiving`, it also is
    at the start of a delay that follows a call.
    """
    due, has_called = job.at, False
    for number, earlier in enumerate(job.steps[: job.steps.index(step)]):
        seen = [at for at in record.pauses[job.name, number] if at < CALM_AT]
        if seen and (not earlier.delay or (forgiving and has_called)):
            due = seen[0]
        due += earlier.delay
        has_called |= bool(earlier.action)
    return due


def _got(record, step, begins=0, ends=CALM_AT):
    """Return the times at which a labelled step's call was obeyed."""
    return [
        call.at
        for call in record.calls[step.target]
        if (call.step, call.by, call.result) == (step, "label", "done")
        and begins <= call.at < ends
    ]


def _touches(record, house, job, step, since, until):
    """Yield what others have done against a call, between two times."""
    calls = record.calls[step.target]
    own = [it.at for it in calls if it.by == "label" and it.step in job.steps]
    for call in calls:
        if call.step == step or not since < call.at < until:
            continue
        if call.by == "label":
            # A late call of another job does not become newer by being late.
            other = next(it for it in house.labelled if call.step in it.steps)
            if other is job or _due(record, other, call.step, forgiving=False) <= since:
                continue
        if call.by != "hand" or not any(
            0 <= call.at - at <= _VERIFY_TIMEOUT for at in own
        ):
            yield call


def _endless(record, house, job):
    yield from (f"endless: {step}" for step in job.steps if step in record.endless)


def _too_late(record, house, job):
    for step in (step for step in job.steps if step.action):
        allowed = _allowed(job, step)
        due = _due(record, job, step, forgiving=allowed >= 120)
        for at in _got(record, step):
            if at - due > allowed + _MOMENT:
                yield f"too late: {step} at {at}, due at {due}, with {allowed} s"


def _over_a_touch(record, house, job):
    unforced = [it[:2] for it in record.replays[job.name] if not it[2]]
    for step in (step for step in job.steps if step.action):
        due = _due(record, job, step, forgiving=_allowed(job, step) >= 120)
        for span in [(0, CALM_AT), *unforced]:
            for at in _got(record, step, *span):
                touch = next(_touches(record, house, job, step, due, at), None)
                if touch and at - due > _MOMENT:
                    kind = "replay over a touch" if span[0] else "over a touch"
                    yield f"{kind}: {step} at {at}, due at {due}, touched {touch.at}"


def _is_spared(house, step, since):
    """Whether a light may stay on, since a person may just have given it power."""
    outages = (it for it in house.outages if it.target == step.target)
    is_away = any(outage.is_away and outage.ends > since for outage in outages)
    return step.action == "light.turn_off" and is_away


def _is_in_doubt(record, job):
    return any(
        (call.step, call.by, call.result) == (step, "label", "refused")
        for step in job.steps
        if not step.action.startswith(_RETRIED)
        for call in record.calls[step.target]
    )


def _not_put_back(record, house, job):
    for first, back in _pairs(job):
        if not (switched := _got(record, first)):
            continue
        calls, due = record.calls[back.target], _due(record, job, back, forgiving=False)
        since = [call for call in calls if switched[-1] <= call.at < CALM_AT]
        done = [call.step for call in since if call.result == "done"]
        is_taken_over = any(
            call.by != "label" and call.step == first and call.at > due
            for call in since
        )
        if back in done[1:] or is_taken_over or _is_spared(house, back, due):
            continue
        if job.name not in record.letters:
            yield f"left with no letter: {first} at {switched[-1]}"
        # No outage lasts a day, so a letter will do only for a door or a doubt.
        elif _allowed(job, back) == _DAY and not _is_in_doubt(record, job):
            yield f"not put back: {first} at {switched[-1]}"


def _half_a_pair(record, house, job):
    for first, back in _pairs(job):
        for begins, ends, _ in record.replays[job.name]:
            switched = _got(record, first, begins, ends)
            if switched and not _got(record, back, switched[-1], ends):
                yield f"half a pair: {first} at {switched[-1]}"
