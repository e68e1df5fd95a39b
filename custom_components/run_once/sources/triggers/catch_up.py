"""Delivers the times that fell due while Home Assistant was not running."""

import asyncio
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import groupby

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ...const import LOGGER
from ...engine import Engine
from ...engine.background import start_task
from ...engine.storage.marker import Gap
from ...runs.config.trigger_config import wait_for_turn
from .schedules import Occurrence, Schedule
from .watch import catch_up_of

_FARTHEST_BACK = timedelta(days=366)
# How long a run has before the next missed time is delivered beside it.
_HEAD_START = 5
_CALENDAR_PATIENCE = 10


async def deliver(hass: HomeAssistant, occurrences: Iterable[Occurrence]) -> None:
    """Start the automations in the order of their times: 'on' before 'off'."""
    run: asyncio.Task[None] | None = None
    previous: datetime | None = None
    for occurrence in sorted(occurrences, key=lambda it: it.at):
        trigger = occurrence.trigger
        gap = (occurrence.at - (previous or occurrence.at)).total_seconds()
        if run is not None:
            await asyncio.wait([run], timeout=min(gap, _HEAD_START))
        # On time, an earlier run would have had the gap in which to end.
        await wait_for_turn(trigger.automation, max(gap, _HEAD_START))
        run = start_task(hass, trigger.fire(occurrence.payload), "catch-up")
        previous = occurrence.at
    if run is not None:
        # Until the run has made its claim, a crash would lose it.
        await asyncio.wait([run], timeout=_HEAD_START)


async def _missed(
    schedule: Schedule, since: float, until: datetime
) -> list[Occurrence] | None:
    """Return what a schedule has missed; none if it should be asked again later."""
    automation = schedule.trigger.automation
    if schedule.stopped or not (allowed := catch_up_of(automation)):
        return []
    start = max(dt_util.utc_from_timestamp(since), until - _FARTHEST_BACK)
    try:
        async with asyncio.timeout(_CALENDAR_PATIENCE):
            return await schedule.between(start, until) if start < until else []
    except Exception as err:  # noqa: BLE001
        # A calendar raises whatever its library does, and may be slow to load.
        if (dt_util.utcnow() - until).total_seconds() <= allowed:
            return None
        LOGGER.warning(
            "Cannot tell what %s missed while Home Assistant was off: %r",
            automation.entity_id,
            err,
        )
        return []


async def _report(engine: Engine, late: list[Occurrence]) -> None:
    """Leave one letter for an automation's times, which replays the latest."""
    latest = max(late, key=lambda it: it.at)
    automation = latest.trigger.automation
    due = f"{dt_util.as_local(latest.at):%Y-%m-%d %H:%M}"
    times = f"{len(late)} times, last " if len(late) > 1 else ""
    why = (
        f"It was due {times}at {due}, while Home Assistant was off. That is longer "
        f"ago than its catch_up of {catch_up_of(automation) / 60:g} minutes"
    )
    if Gap.MISSED_TIMES in engine.marker.gaps:
        why = (
            f"It was due {times}at {due}. Nothing could be written to the disk before "
            "the restart, so it may or may not have run"
        )
    variables = latest.trigger.run_variables(latest.payload)
    await engine.claims.missed(automation, variables, why)


async def catch_up(
    engine: Engine, since: dict[Schedule, float], until: datetime
) -> dict[Schedule, float]:
    """Deliver or report what was missed. Return the schedules that gave no answer."""
    answers = await asyncio.gather(*(_missed(*it, until) for it in since.items()))
    now = dt_util.utcnow()
    recent: list[Occurrence] = []
    late: list[Occurrence] = []
    for occurrence in (it for answer in answers for it in answer or ()):
        allowed = catch_up_of(occurrence.trigger.automation)
        in_time = (now - occurrence.at).total_seconds() <= allowed
        # After a gap in the records, the time may have had its run.
        known = Gap.MISSED_TIMES not in engine.marker.gaps
        (recent if in_time and known else late).append(occurrence)
    # An automation's schedules are next to each other.
    reports = [
        _report(engine, list(times))
        for _, times in groupby(late, lambda it: it.trigger.automation)
    ]
    delivery = deliver(engine.hass, recent)
    for result in await asyncio.gather(delivery, *reports, return_exceptions=True):
        if result is not None:
            LOGGER.error("Cannot catch up with a missed time", exc_info=result)
    unanswered = {}
    for (schedule, start), answer in zip(since.items(), answers, strict=True):
        if answer is None:
            unanswered[schedule] = start
        else:
            schedule.mark_caught_up()
    return unanswered
