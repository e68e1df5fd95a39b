"""A timer, a schedule helper or a `for` that came due in a gap is a missed time."""

from datetime import timedelta

import pytest

from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

from .conftest import automation, tell

TIMER = "timer.tea"
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ON_TIMER = {
    "event": {"trigger": "event", "event_type": "timer.finished"},
    "state": {"trigger": "state", "entity_id": TIMER, "to": "idle"},
}


@pytest.mark.parametrize("kind", ON_TIMER)
async def test_a_timer_that_home_assistant_also_reports_runs_once(house, kind):
    ends = (dt_util.utcnow() + timedelta(minutes=1)).replace(microsecond=0).isoformat()
    await house.set("idle", entity_id=TIMER)
    await house.protect(automation(ON_TIMER[kind]))
    await house.set("active", entity_id=TIMER, finishes_at=ends)
    await house.cut_power()
    await house.boot(minutes=2)
    assert house.effects == 1

    finished = {"entity_id": TIMER, "finished_at": ends}
    house.hass.bus.async_fire("timer.finished", finished)
    await house.set("idle", entity_id=TIMER)
    assert house.effects == 1

    await house.set("active", entity_id=TIMER, finishes_at="2030-01-01T00:00:00+00:00")
    house.hass.bus.async_fire("timer.finished", finished | {"finished_at": "later"})
    await house.set("idle", entity_id=TIMER)
    assert house.effects == 2


async def test_each_edge_of_a_schedule_is_delivered_in_order_with_its_data(house):
    blocks = [
        {"from": "00:00", "to": "00:02", "data": {"level": 2}},
        {"from": "23:58", "to": "24:00", "data": {"level": 1}},
    ]
    config = {"heat": {"name": "heat", **dict.fromkeys(DAYS, blocks)}}
    await async_setup_component(house.hass, "schedule", {"schedule": config})
    target = {"target": {"entity_id": "schedule.heat"}}
    said = "{{ trigger.now.strftime('%H:%M') }} "
    said += "{{ trigger.to_state.attributes.get('level') }}"
    triggers = (
        {"trigger": f"schedule.block_{it}", **target} for it in ("started", "ended")
    )
    await house.protect(automation(*triggers, actions=[tell(said)]))
    await house.at("2026-06-10T23:57+02:00")
    await house.cut_power()
    await house.boot("2026-06-11T00:04+02:00")
    assert house.told == ["23:58 1", "00:00 2", "00:02 None"]
    await house.hass.data["entity_components"]["schedule"].async_remove_entity(
        "schedule.heat"
    )


async def test_a_for_that_ended_in_a_gap_says_when(house):
    trigger = {"trigger": "state", "entity_id": "fan.a", "to": "on", "for": 60}
    late = tell("{{ (now() - trigger.now).total_seconds() // 60 }} minutes late")
    await house.set("off", entity_id="fan.a")
    await house.protect(automation(trigger, actions=[late]))
    await house.set("on", entity_id="fan.a")
    await house.cut_power()
    await house.boot(seconds=270)
    await house.wait(seconds=1)
    assert house.told == ["3.0 minutes late"]
