"""A trigger's `for` goes on counting through a short gap, and fires once."""

import pytest

from homeassistant.helpers import entity_registry as er
from tests.configs import from_blueprint

from .conftest import automation, tell
from .test_returns import device_trigger, template

FAN = "fan.washer"
FORTY = {"minutes": 40}
ON = {"trigger": "state", "entity_id": FAN, "to": "on", "for": FORTY}
NEWER = {"trigger": "fan.turned_on", "target": {"entity_id": FAN}}
KINDS = {
    "state": ON,
    "from": {"trigger": "state", "entity_id": FAN, "from": "off", "for": FORTY},
    "templated": ON | {"for": {"minutes": "{{ 20 * 2 }}"}},
    "numeric": {
        "trigger": "numeric_state",
        "entity_id": FAN,
        "value_template": "{{ (state.state == 'on') | int }}",
        "above": 0,
        "for": FORTY,
    },
    "template": template(f"is_state('{FAN}', 'on')") | {"for": FORTY},
    "device": None,
    "newer": NEWER | {"options": {"for": FORTY}},
    "newer, all": NEWER | {"options": {"for": FORTY, "behavior": "all"}},
}


async def fan(house, *states):
    await house.set(*states, entity_id=FAN)


async def ten_minutes_on(house, trigger=ON, settings=None, **config):
    await fan(house, "off")
    await house.protect(automation(trigger, **config), **settings or {})
    await fan(house, "on")
    await house.wait(minutes=10)


async def unavailable(house, minutes, then="on"):
    await fan(house, "unavailable")
    await house.wait(minutes=minutes)
    await fan(house, then)


async def restart(house, minutes, then="on"):
    await house.cut_power()
    await fan(house, then)
    await house.boot(minutes=minutes)


async def slow_restart(house, minutes, then="on"):
    await house.cut_power()
    await fan(house, None)
    await house.boot(minutes=minutes)
    await fan(house, "unknown", then)


async def expect_one_firing_in(house, minutes):
    await house.wait(minutes=minutes, seconds=-20)
    assert house.effects == 0
    await house.wait(seconds=21)
    assert house.effects == 1
    await house.wait(hours=1)
    assert house.effects == 1


GAPS = pytest.mark.parametrize("gap", [unavailable, restart, slow_restart])


@GAPS
@pytest.mark.parametrize("kind", KINDS)
async def test_on_for_forty_minutes_fires_once_at_forty(house, kind, gap):
    trigger = KINDS[kind] or device_trigger(
        house.hass, "fan", type="turned_on", **{"for": FORTY}
    )
    await ten_minutes_on(house, trigger)
    await gap(house, 2)
    await expect_one_firing_in(house, 28)


@GAPS
async def test_it_does_not_fire_if_the_state_differs_afterwards(house, gap):
    await ten_minutes_on(house)
    await gap(house, 2, then="off")
    await house.wait(hours=1)
    assert house.effects == 0


async def test_without_a_gap_it_fires_as_in_plain_home_assistant(house):
    await ten_minutes_on(house)
    await expect_one_firing_in(house, 30)


async def test_a_change_after_the_gap_starts_the_count_again(house):
    await ten_minutes_on(house)
    await unavailable(house, 2)
    await fan(house, "off", "on")
    await expect_one_firing_in(house, 40)


@GAPS
async def test_an_end_that_falls_in_the_gap_fires_on_the_return(house, gap):
    await ten_minutes_on(house)
    await house.wait(minutes=28)
    await gap(house, 5)
    await house.wait(seconds=1)
    assert house.effects == 1
    await house.wait(hours=1)
    assert house.effects == 1


@pytest.mark.parametrize(("settings", "minutes"), [({}, 12), ({"catch_up": 0}, 1)])
@pytest.mark.parametrize("gap", [unavailable, slow_restart])
async def test_a_longer_gap_starts_the_count_again(house, gap, settings, minutes):
    await ten_minutes_on(house, settings=settings)
    await gap(house, minutes)
    await expect_one_firing_in(house, 40)


async def test_a_longer_catch_up_spans_a_longer_gap(house):
    await ten_minutes_on(house, settings={"catch_up": {"minutes": 30}})
    await restart(house, 20)
    await expect_one_firing_in(house, 10)


async def test_many_gaps_in_a_row(house):
    await ten_minutes_on(house)
    for gap in (restart, unavailable, slow_restart, restart):
        await gap(house, 6)
    await expect_one_firing_in(house, 6)


@GAPS
async def test_once_it_has_fired_no_gap_makes_it_fire_again(house, gap):
    await ten_minutes_on(house)
    await house.wait(minutes=31)
    for minutes in (1, 100):
        await gap(house, minutes)
        await house.wait(hours=1)
    assert house.effects == 1


@pytest.mark.parametrize("change", ["edit", "rename"])
async def test_it_counts_through_a_change_to_the_automation(house, change):
    await ten_minutes_on(house)
    await house.wait(minutes=15)
    if change == "edit":
        await house.configure(automation(ON, actions=[tell("edited")]))
    else:
        registry = er.async_get(house.hass)
        registry.async_update_entity("automation.job", new_entity_id="automation.fan")
        await house.settle()
    await expect_one_firing_in(house, 15)


async def test_switching_the_automation_off_ends_the_count(house):
    await ten_minutes_on(house)
    for action in ("turn_off", "turn_on"):
        await house.home.call(f"automation.{action}", entity_id="automation.job")
    await house.wait(hours=1)
    assert house.effects == 0


async def test_taking_the_label_off_leaves_plain_home_assistant(house):
    await ten_minutes_on(house)
    await unavailable(house, 2)
    er.async_get(house.hass).async_update_entity("automation.job", labels=set())
    await expect_one_firing_in(house, 40)


async def test_the_run_gets_the_variables_that_it_would_have_had(house):
    fields = ["id", "idx", "alias", "platform", "entity_id", "attribute", "description"]
    text = "".join(f"{{{{ trigger.{name} }}}}|" for name in fields)
    text += "{{ trigger.for }}|{{ trigger.from_state.state }}|{{ room }}"
    trigger = ON | {"id": "long", "alias": "Long", "variables": {"room": "bath"}}
    triggers = [{"trigger": "event", "event_type": "other"}, trigger]
    await ten_minutes_on(house, triggers=triggers, actions=[tell(text)])
    await house.wait(minutes=31)
    await fan(house, "off", "on")
    await slow_restart(house, 2)
    await house.wait(minutes=39)
    on_time, after_restart = house.told
    assert after_restart == on_time


async def test_declined_at_forty_it_still_fires_when_plain_home_assistant_does(house):
    await ten_minutes_on(house, conditions="{{ is_state('sensor.mode', 'home') }}")
    await unavailable(house, 2)
    await house.wait(minutes=29)
    await house.set("home", entity_id="sensor.mode")
    await expect_one_firing_in(house, 11)


@pytest.mark.parametrize(
    "settings", [{"key": "{{ now().isoformat() }}"}, {"window": 3}, {"period": "hour"}]
)
async def test_the_late_firing_is_a_duplicate_whatever_the_key(house, settings):
    await house.wait(minutes=15)
    await ten_minutes_on(house, settings=settings)
    await unavailable(house, 2)
    await expect_one_firing_in(house, 28)


@pytest.mark.parametrize("blueprint", ["guard", "ignore_repeats"])
async def test_our_blueprints_need_no_label(house, blueprint):
    await fan(house, "off")
    await house.configure(
        from_blueprint(blueprint, "job", triggers=[ON], actions=[tell()])
    )
    await fan(house, "on")
    await house.wait(minutes=10)
    await unavailable(house, 2)
    await expect_one_firing_in(house, 28)


async def test_offline_for_forty_minutes_counts_through_a_restart(house):
    await fan(house, "on")
    await house.protect(automation(ON | {"to": "unavailable"}))
    await fan(house, "unavailable")
    await house.wait(minutes=10)
    await slow_restart(house, 2, then="unavailable")
    await house.wait(minutes=41)
    assert house.effects == 1
