"""Everyday duplicates get a cause and a cure, and a cured finding goes."""

from itertools import count

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from rig.behaviours import status
from tests.configs import guard, on_event, post as post_step

from .test_diagnose import (
    RING,
    causes,
    change,
    on_state,
    only,
    overlap,
    plain,
    say,
    why,
)

DOOR = "binary_sensor.door"


@pytest.fixture(autouse=True)
def rings(home):
    return async_mock_service(home.hass, "test", "ring")


@pytest.fixture
async def post(home, hass_client_no_auth):
    assert await async_setup_component(home.hass, "webhook", {})
    client = await hass_client_no_auth()

    async def send(*bodies, gap=6):
        for body in bodies:
            await client.post("/api/webhook/hook", json=body)
            await home.finish()
            await home.advance(seconds=gap)

    await home.configure(
        plain("a", triggers=[{"trigger": "webhook", "webhook_id": "hook"}])
    )
    return send


async def cure(home, cause, **settings):
    """Apply a finding's cure as the panel's button does, and see the finding go."""
    finding = await only(home, cause)
    assert (
        finding["protect"].items() >= {"entity_id": "automation.a", **settings}.items()
    )
    assert ("label Run Once" in finding["cure"]) == (finding["action"] == "protect")
    assert finding["label_helps"]
    await home.call("run_once.protect", **finding["protect"])
    assert await causes(home) == []
    await home.advance(minutes=2)
    return finding["protect"]


async def expect_cured(home, rings, effects):
    assert len(rings) == effects
    assert await causes(home) == []


async def report_battery(home, state, *levels):
    for level in levels:
        home.hass.states.async_set(DOOR, state, {"battery": level})
        await home.finish()
        await home.advance(minutes=5)


async def test_a_state_trigger_that_fires_on_an_attribute(home, rings):
    await home.configure(plain("a", triggers=[on_state(DOOR)]))
    await report_battery(home, "on", 90, 89)

    assert len(rings) == 2
    await cure(home, "attribute_change")
    for state in ("off", "on"):
        await report_battery(home, state, 88, 87)
    await expect_cured(home, rings, 2 + 2)


@pytest.mark.parametrize("labels", [{"run_once"}, set()], ids=["label on", "off"])
async def test_a_cure_keeps_ignore_dropouts_and_both_hold(home, rings, labels):
    await home.configure(plain("a", triggers=[on_state(DOOR)]))
    await home.call("run_once.protect", entity_id="automation.a", ignore_dropouts=True)
    er.async_get(home.hass).async_update_entity("automation.a", labels=labels)
    await home.advance(minutes=2)
    await report_battery(home, "on", 90, 89)

    await cure(home, "attribute_change", ignore_dropouts=True)
    await report_battery(home, "off", 88, 87)
    for state in ("unavailable", "off"):
        await report_battery(home, state, 87)
    assert len(rings) == 2 + 1


async def test_no_key_is_offered_that_another_trigger_could_not_render(home):
    await home.configure(plain("a", triggers=[on_state(DOOR), *on_event("a")]))
    await report_battery(home, "on", 90, 89)

    finding = await only(home, "attribute_change")
    assert finding["protect"] is None
    assert "to: null" in finding["cure"]


@pytest.mark.parametrize(
    ("step", "trigger"),
    [
        (say("{{ trigger.to_state.attributes.battery }}"), on_state(DOOR)),
        (say(f"{{{{ state_attr('{DOOR}', 'battery') }}}}"), on_state(DOOR)),
        (RING, on_state(DOOR, attribute="battery")),
    ],
    ids=["in a step", "by a function", "in the trigger"],
)
async def test_an_automation_that_is_about_an_attribute_is_healthy(
    home, rings, step, trigger
):
    await home.configure(plain("a", step, triggers=[trigger]))
    await report_battery(home, "on", 90, 89)

    assert len(rings) == 2
    assert await causes(home) == []


async def test_the_word_attribute_in_a_message_hides_no_finding(home):
    step = say("No attribute, but {{ trigger.to_state.last_updated }}")
    await home.configure(plain("a", step, triggers=[on_state(DOOR)]))
    await report_battery(home, "on", 90, 89)

    assert await causes(home) == ["attribute_change"]


async def test_a_door_that_bounces(home, rings):
    await home.configure(plain("a", triggers=[on_state(DOOR, to="on")]))
    await change(home, DOOR, "off", "on", "off", "on", gap=0.1)

    assert len(rings) == 2
    await cure(home, "bounce", window=3)
    await change(home, DOOR, "off", "on", "off", "on", gap=0.1)
    await change(home, DOOR, "off", "on")
    await expect_cured(home, rings, 2 + 2)


async def test_a_bounce_gets_no_window_where_both_directions_act(home):
    step = say("{{ trigger.to_state.state }}")
    await home.configure(plain("a", step, triggers=[on_state(DOOR, to=None)]))
    await change(home, DOOR, "on", "off", "on", gap=0.1)

    finding = await only(home, "bounce")
    assert finding["protect"] is None
    assert '"For"' in finding["cure"]


async def test_a_door_that_opens_twice_is_healthy(home, rings):
    await home.configure(plain("a", triggers=[on_state(DOOR, to="on")]))
    await change(home, DOOR, "on", "off", "on")

    assert len(rings) == 2
    assert await home.ask("diagnose") == {
        "findings": [],
        "inconclusive": [],
        "checked": 1,
    }


async def test_one_press_that_is_an_event_and_a_state(home, rings):
    event, state = *on_event("a"), on_state("sensor.button", to="single")
    await home.configure(plain("a", triggers=[event, state]))
    await home.deliver("a", "button")
    await change(home, "sensor.button", "single")

    assert len(rings) == 2
    assert (await only(home, "two_signals"))["protect"] is None
    await home.configure(plain("a", triggers=[event]))
    assert "last edited" in await why(home)


async def test_events_that_differ_only_in_elapsed(home, rings):
    async def press(button):
        for elapsed in (51000, 1400, 1400.5):
            await home.deliver("a", button, elapsed=elapsed)
            await home.advance(seconds=1.1)

    await home.configure(plain("a"))
    await press("left")

    await cure(home, "repeated_delivery", window=4)
    await press("left")
    await press("right")
    await expect_cured(home, rings, 3 + 2)


async def test_a_press_that_an_event_entity_reports_twice(home, rings):
    async def press():
        for _ in range(2):
            await change(home, "event.button", dt_util.utcnow().isoformat(), gap=0.3)

    await home.configure(plain("a", triggers=[on_state("event.button")]))
    await press()

    await cure(home, "repeated_delivery", window=3)
    await press()
    await expect_cured(home, rings, 2 + 1)


async def test_an_equal_webhook_six_seconds_later(home, post, rings):
    await post({"text": "hello"}, {"text": "hello"})

    await cure(home, "repeated_delivery", window=10)
    await post({"text": "hello"}, {"text": "hello"}, {"text": "bye"})
    await expect_cured(home, rings, 2 + 2)


async def test_a_webhook_that_goes_on_off_on_is_no_repeat(home, post):
    await post({"state": "on"}, {"state": "off"}, {"state": "on"})

    assert await causes(home) == []


async def test_an_event_s_id_becomes_the_key(home, post, rings):
    await post({"event_id": "e1"}, {"event_id": "e2"}, {"event_id": "e1"}, gap=600)

    await cure(home, "repeated_delivery", key="{{ trigger.json.event_id }}")
    await post({"event_id": "e3"}, {"event_id": "e4"}, {"event_id": "e3"}, gap=600)
    await expect_cured(home, rings, 3 + 2)


async def test_an_id_that_two_different_events_share_is_not_offered(home, post):
    start, end = ({"event_id": "e1", "action": it} for it in ("start", "end"))
    await post(start, start, end, gap=600)

    assert (await only(home, "repeated_delivery"))["protect"] is None


async def test_a_drop_out_of_a_trigger_with_no_to_gets_the_setting_that_works(
    home, rings
):
    await home.configure(plain("a", triggers=[on_state(DOOR)]))
    await change(home, DOOR, "off", "unavailable", "off")

    assert len(rings) == 3
    await cure(home, "replay_after_unavailable", ignore_dropouts=True)
    await change(home, DOOR, "unavailable", "off", "unavailable", "on")
    await expect_cured(home, rings, 3 + 1)


async def test_two_thresholds_whose_message_names_the_threshold_need_an_edit(
    home, rings
):
    triggers = [
        {"trigger": "numeric_state", "entity_id": "sensor.heat", "above": limit}
        for limit in (25, 30)
    ]
    step = say("Above {{ trigger.above }}")
    await home.configure(plain("a", step, triggers=triggers, mode="queued"))
    await change(home, "sensor.heat", "20", "35")

    finding = await only(home, "overlapping_triggers")
    assert (finding["action"], finding["protect"]) == ("edit", None)
    await home.call("run_once.protect", entity_id="automation.a")
    await change(home, "sensor.heat", "20", "35")
    assert len(rings) == 4
    assert (await only(home, "overlapping_triggers"))["count"] == 2


async def test_the_cure_for_an_attribute_change_also_holds_in_a_drop_out(home, rings):
    away = "{{ trigger.to_state.state != 'unavailable' }}"
    await home.configure(plain("a", triggers=[on_state(DOOR)], conditions=away))
    await home.call("run_once.protect", entity_id="automation.a")
    await report_battery(home, "on", 90, 89)

    await cure(home, "attribute_change")
    await report_battery(home, "off", 88, 87)
    for state in ("unavailable", "off"):
        await report_battery(home, state, 87)
    await expect_cured(home, rings, 2 + 1)


@pytest.fixture
async def arrive(home):
    """Have a phone leave the home zone and enter it again, each time somewhere else."""
    assert await async_setup_component(home.hass, "zone", {})
    config, places = home.hass.config, count()

    async def move(entity_id="device_tracker.phone"):
        for state, offset in (("not_home", 1), ("home", next(places) / 1e6)):
            place = {
                "latitude": config.latitude + offset,
                "longitude": config.longitude,
                "gps_accuracy": 5,
                "in_zones": ["zone.home"] * (state == "home"),
            }
            home.hass.states.async_set(entity_id, state, place)
            await home.advance(seconds=20)

    return move


def on_arrival(*entity_ids):
    zone = {"zone": "zone.home", "event": "enter"}
    return [{"trigger": "zone", "entity_id": list(entity_ids), **zone}]


async def test_a_zone_trigger_that_repeats_gets_a_cooldown(home, rings, arrive):
    await home.configure(plain("a", triggers=on_arrival("device_tracker.phone")))
    await arrive()
    await arrive()

    assert len(rings) == 2
    await cure(home, "bounce", cooldown=300)
    await arrive()
    await arrive()
    await expect_cured(home, rings, 2 + 1)


async def test_no_cooldown_is_offered_that_would_drop_another_arrival(home, arrive):
    phones = "device_tracker.phone", "device_tracker.other"
    await home.configure(plain("a", triggers=on_arrival(*phones)))
    await arrive("device_tracker.other")
    await arrive()
    await arrive()

    finding = await only(home, "bounce")
    assert finding["protect"] is None
    assert '"For"' not in finding["cure"]


async def test_no_window_is_offered_that_would_have_dropped_a_real_press(home, rings):
    await home.configure(plain("a"))
    for gap in (2.5, 60, 0.2, 60):
        await home.deliver("a", "button")
        await home.advance(seconds=gap)

    await cure(home, "repeated_delivery", window=1)


@pytest.mark.parametrize(
    ("trigger", "states"),
    [
        (
            {"trigger": "state", "to": "finished"},
            ["running", "finished", "unavailable", "finished"],
        ),
        ({"trigger": "numeric_state", "above": 20}, ["10", "25", "unavailable", "26"]),
    ],
)
async def test_a_return_from_unavailable_is_cured_by_the_label_alone(
    home, rings, trigger, states
):
    await home.configure(
        plain("a", triggers=[trigger | {"entity_id": "sensor.washer"}])
    )
    await change(home, "sensor.washer", *states)

    assert list(await cure(home, "replay_after_unavailable")) == ["entity_id"]
    await change(home, "sensor.washer", *states)
    # This time it changes while it is away, which `from` in the trigger would lose.
    await change(home, "sensor.washer", states[0], *states[2:])
    await expect_cured(home, rings, 2 + 2)


async def test_two_triggers_for_one_event_are_cured_by_the_label_alone(home, rings):
    await home.configure(plain("a", triggers=on_event("a") * 2, mode="queued"))
    await home.deliver("a", "1")

    assert list(await cure(home, "overlapping_triggers")) == ["entity_id"]
    await home.deliver("a", "2")
    await expect_cured(home, rings, 2 + 1)


@pytest.mark.parametrize("before", [[], [RING]], ids=["first step", "second step"])
async def test_a_retry_of_a_labelled_run_is_no_duplicate(
    home, post, destination, before
):
    hook = {"trigger": "webhook", "webhook_id": "hook"}
    await home.configure(plain("a", *before, post_step("a"), triggers=[hook]))
    await home.call("run_once.protect", entity_id="automation.a")
    destination.script("a", status(503))
    await post({"text": "hello"}, gap=0)
    await home.until(lambda: destination.effects("a"), 0.2)
    await home.finish()

    assert await causes(home) == []


async def test_a_cure_keeps_the_other_settings_and_a_bare_label_is_none(home, post):
    await post({}, {})
    await home.call("run_once.protect", entity_id="automation.a", retries=1)

    await cure(home, "repeated_delivery", window=10, retries=1)


async def test_an_automation_with_its_own_claim_is_not_told_to_add_the_label(home):
    await home.configure(guard("a", key="{{ context.id }}", actions=[RING]))
    for _ in range(2):
        await home.deliver("a", "1")

    assert (await only(home, "repeated_delivery"))["protect"] is None


async def test_a_new_name_is_no_cure(home):
    await home.configure(plain("a"))
    for _ in range(2):
        await home.deliver("a", "1")
    await home.configure(plain("a", alias="Bell", description="Rings"))

    await only(home, "repeated_delivery")


async def test_no_mode_is_advised_that_leads_back_to_the_one_before(home):
    steps = ({"delay": 60}, RING)
    await home.configure(plain("a", *steps, mode="parallel"))
    await overlap(home, "x", "x")
    assert "single" not in (await only(home, "overlapping_runs"))["cure"]

    await home.configure(plain("a", *steps, mode="single"))
    await overlap(home, "x", "x")
    assert await causes(home) == []
    await overlap(home, "x", "y")
    assert "parallel" not in (await only(home, "dropped_by_mode"))["cure"]

    await home.configure(plain("a", *steps, mode="queued"))
    await overlap(home, "x", "y")
    assert await causes(home) == []


async def test_a_repeat_that_waited_for_its_turn_is_still_found(home, post, rings):
    await home.call("run_once.protect", entity_id="automation.a", min_interval=5)
    await post({"text": "hello"}, {"text": "hello"}, gap=0)
    await home.until(lambda: len(rings) == 2, 0.5)
    await home.finish()

    assert (await only(home, "repeated_delivery"))["protect"]["min_interval"] == 5


async def test_returns_that_overlap_have_one_cause(home):
    trigger = on_state("sensor.washer", to="finished")
    await home.configure(
        plain("a", RING, {"delay": 60}, triggers=[trigger], mode="parallel")
    )
    for state in ("finished", "unavailable", "finished", "unknown", "finished"):
        home.hass.states.async_set("sensor.washer", state)
    await home.until(
        lambda: home.hass.states.get("automation.a").attributes["current"] == 3
    )
    await home.advance(minutes=2)

    assert (await only(home, "replay_after_unavailable"))["count"] == 2
