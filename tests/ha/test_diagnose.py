"""Each cause is named when it happens, and not when something only resembles it."""

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from homeassistant.core import Context
from homeassistant.util import dt as dt_util
from rig.behaviours import status
from tests.configs import by_hand, claim, from_blueprint, guard, on_event, send

RING = {"action": "test.ring", "data": {"message": "Someone is at the door"}}
PRESSED = "2026-06-10T18:00:00.000+00:00"


def plain(name, *steps, **config):
    """Return an automation that has no guard."""
    actions = list(steps or [RING])
    return {
        "id": name,
        "alias": name,
        "triggers": on_event(name),
        "actions": actions,
    } | config


def on_state(entity_id, **options):
    return {"trigger": "state", "entity_id": entity_id, **options}


def say(message):
    return {"action": "test.ring", "data": {"message": message}}


@pytest.fixture(autouse=True)
def rings(home):
    return async_mock_service(home.hass, "test", "ring")


async def causes(home, **data):
    return [it["cause"] for it in (await home.ask("diagnose", **data))["findings"]]


async def only(home, cause, **data):
    (finding,) = (await home.ask("diagnose", **data))["findings"]
    assert finding["cause"] == cause
    # A text that is missing shows as its name.
    assert "diagnose_" not in finding["title"] + finding["summary"] + finding["cure"]
    return finding


async def why(home):
    answer = await home.ask("diagnose")
    assert answer["findings"] == []
    (entry,) = answer["inconclusive"]
    return entry["why"]


async def change(home, entity_id, *states, gap=60):
    for state in states:
        home.hass.states.async_set(entity_id, state)
        await home.finish()
        await home.advance(seconds=gap)


async def overlap(home, *ids, gap=10):
    """Fire each event while the first one's run is in a delay of a minute."""
    for id_ in ids:
        home.fire("a", id_)
        await home.until(
            lambda: home.hass.states.get("automation.a").attributes["current"]
        )
        await home.jump(seconds=gap)
    await home.until(
        lambda: not home.hass.states.get("automation.a").attributes["current"], 30
    )


async def test_two_triggers_for_one_change_overlap(home, rings):
    triggers = [
        on_state("cover.door", id="any"),
        on_state("cover.door", to="open", id="open"),
    ]
    await home.configure(plain("a", triggers=triggers, mode="queued"))
    await change(home, "cover.door", "open")

    finding = await only(home, "overlapping_triggers")
    assert len(rings) == 2
    first, second = finding["evidence"]
    assert {first["trigger_id"], second["trigger_id"]} == {"any", "open"}
    assert first["context_id"] == second["context_id"]
    assert first["data"] == {"entity_id": "cover.door", "from": None, "to": "open"}


async def test_two_triggers_with_their_own_branches_do_not_overlap(home, rings):
    triggers = [
        on_state("cover.door", id="any"),
        on_state("cover.door", to="open", id="open"),
    ]
    branch = {
        "if": "{{ trigger.id == 'open' }}",
        "then": [RING],
        "else": [say("Moved")],
    }
    await home.configure(plain("a", branch, triggers=triggers, mode="queued"))
    await change(home, "cover.door", "open")

    assert len(rings) == 2
    assert await causes(home) == []


async def test_one_scene_that_changes_two_entities_is_no_overlap(home, rings):
    triggers = [on_state("light.a"), on_state("light.b")]
    await home.configure(
        plain("a", say("{{ trigger.entity_id }}"), triggers=triggers, mode="queued")
    )
    scene = Context()
    for light in ("light.a", "light.b"):
        home.hass.states.async_set(light, "on", context=scene)
    await home.finish()

    assert len(rings) == 2
    assert await causes(home) == []


@pytest.mark.parametrize("inputs", [{}, {"key": ""}], ids=["a key", "no key"])
async def test_a_guard_s_refusal_shows_overlapping_triggers(home, inputs):
    await home.configure(guard("a", triggers=on_event("a") * 2, **inputs))
    await home.deliver("a", "1")

    finding = await only(home, "overlapping_triggers")
    assert "Run Once refused" in finding["summary"]
    assert finding["stopped"]
    assert len({run["run_id"] for run in finding["evidence"]}) == 2


async def test_one_press_that_arrives_three_times_is_a_repeated_delivery(home):
    await home.configure(plain("a"))
    for quality in (90, 84, 87):
        await home.deliver("a", "button", linkquality=quality)
        await home.advance(seconds=1.2)

    finding = await only(home, "repeated_delivery")
    assert finding["count"] == 2
    assert [run["data"]["linkquality"] for run in finding["evidence"]] == [84, 87]


@pytest.mark.parametrize("labelled", [False, True])
async def test_three_real_presses_two_seconds_apart_are_healthy(home, rings, labelled):
    await home.configure(
        plain("a", triggers=[on_state("event.button"), *on_event("a")])
    )
    if labelled:
        await home.call("run_once.protect", entity_id="automation.a")
    for _ in range(3):
        await change(home, "event.button", dt_util.utcnow().isoformat(), gap=2)
    for _ in range(3):
        await home.deliver("a", "button")
        await home.advance(seconds=2)

    assert len(rings) == 6
    assert await causes(home) == []


@pytest.mark.parametrize(
    "action",
    ["light.turn_on", "switch.turn_on", "media_player.volume_up", "timer.start"],
)
async def test_a_repeat_of_a_call_that_nobody_minds_is_healthy(home, action):
    calls = async_mock_service(home.hass, *action.split("."))
    await home.configure(plain("a", {"action": action}, {"action": action}))
    for _ in range(2):
        await home.deliver("a", "button")

    assert len(calls) == 4
    assert await causes(home) == []


@pytest.mark.parametrize(
    ("action", "data", "found"),
    [
        ("light.turn_on", {"brightness_step_pct": 10}, []),
        ("media_player.volume_up", {}, []),
        ("counter.increment", {}, ["repeated_delivery"]),
    ],
)
async def test_a_button_that_goes_a_notch_further_is_meant_to_be_pressed_fast(
    home, action, data, found
):
    async_mock_service(home.hass, *action.split("."))
    await home.configure(plain("a", {"event": "up"}, {"action": action, "data": data}))
    for _ in range(2):
        await home.deliver("a", "button")

    assert await causes(home) == found


async def test_two_presses_some_time_apart_are_healthy(home, rings):
    await home.configure(plain("a"))
    for _ in range(2):
        home.hass.bus.async_fire("a", {"command": "press"})
        await home.advance(minutes=2)

    assert len(rings) == 2
    assert await home.ask("diagnose") == {
        "findings": [],
        "inconclusive": [],
        "checked": 1,
    }


async def test_different_events_at_once_are_healthy(home, rings):
    await home.configure(plain("a", mode="parallel"))
    await home.deliver("a", "1", "2", "3")

    assert len(rings) == 3
    assert await causes(home) == []


async def test_a_message_id_shows_a_repeat_at_any_later_time(home):
    await home.configure(plain("a"))
    for _ in range(2):
        await home.deliver("a", "x", message_id="m1")
        await home.advance(minutes=5)

    await only(home, "repeated_delivery")


async def test_an_id_that_may_name_a_button_proves_nothing(home):
    await home.configure(plain("a"))
    for _ in range(2):
        await home.deliver("a", "x")
        await home.advance(minutes=5)

    assert await causes(home) == []


@pytest.mark.parametrize("stored_traces", [5, 0])
async def test_a_refused_repeat_is_named_with_or_without_traces(home, stored_traces):
    await home.configure(by_hand("a") | {"trace": {"stored_traces": stored_traces}})
    for _ in range(3):
        await home.deliver("a", "1")
        await home.advance(minutes=5)

    finding = await only(home, "repeated_delivery")
    winner, refused = finding["evidence"]
    assert finding["count"] == 2
    assert (winner["attempt"], refused["attempt"]) == (1, None)
    assert refused["data"] == {"id": "1"}
    assert winner["run_id"] != refused["run_id"]


@pytest.mark.parametrize(
    "limit", [{"key": "", "period": "day"}, {"key": "chime", "ttl": 3600}]
)
async def test_a_limit_on_how_often_refuses_without_a_finding(home, destination, limit):
    await home.configure(guard("a", **limit))
    for _ in range(2):
        await home.deliver("a", "button")
        await home.advance(minutes=5)

    assert destination.ids("a") == ["button"]
    assert await causes(home) == []


async def test_a_guard_in_a_called_script_is_not_a_second_effect(home, rings):
    script = {"mode": "parallel", "sequence": [*claim(key="{{ id }}"), RING]}
    call = {"action": "script.once", "data": {"id": "{{ trigger.event.data.id }}"}}
    await home.configure(plain("a", call), once=script)
    await home.deliver("a", "x")
    await home.deliver("a", "x")

    assert len(rings) == 1
    assert await causes(home) == []


async def test_an_event_entity_that_comes_back_replays_its_press(home, rings):
    bell = on_state("event.bell", not_to=["unavailable"])
    await home.configure(plain("a", triggers=[bell]))
    await change(home, "event.bell", PRESSED, "unavailable", PRESSED)

    finding = await only(home, "replay_after_unavailable")
    assert len(rings) == 2
    assert finding["evidence"][1]["data"]["from"] == "unavailable"


async def test_a_guard_s_refusal_shows_a_replay_after_unavailable(home, rings):
    await home.configure(
        guard("a", triggers=[on_state("event.bell")], key="", actions=[RING])
    )
    await change(home, "event.bell", "unknown", PRESSED, "unavailable", PRESSED)

    await only(home, "replay_after_unavailable")
    assert len(rings) == 1


async def test_coming_back_with_a_new_press_is_no_replay(home, rings):
    bell = on_state("event.bell", not_to=["unavailable"])
    await home.configure(plain("a", triggers=[bell]))
    await change(home, "event.bell", dt_util.utcnow().isoformat(), "unavailable")
    await change(home, "event.bell", dt_util.utcnow().isoformat())

    assert len(rings) == 2
    assert await causes(home) == []


async def test_an_automation_that_reports_returns_is_healthy(home, rings):
    await home.configure(
        plain("a", triggers=[on_state("light.a", **{"from": "unavailable"})])
    )
    await change(home, "light.a", "unavailable", "on", "unavailable", "on")

    assert len(rings) == 2
    assert await causes(home) == []


async def test_parallel_runs_for_the_same_thing_overlap(home, rings):
    await home.configure(plain("a", {"delay": 60}, RING, mode="parallel"))
    await overlap(home, "x", "x")

    finding = await only(home, "overlapping_runs")
    assert len(rings) == 2
    assert finding["evidence"][1]["mode"] == "parallel"


async def test_a_repeat_is_found_even_if_it_ends_before_its_original(home):
    slow_at_first = {"delay": "{{ 5 if this.attributes.current else 60 }}"}
    await home.configure(plain("a", slow_at_first, RING, mode="parallel"))
    await overlap(home, "x", "x")

    await only(home, "overlapping_runs")


@pytest.mark.parametrize(
    ("mode", "second"), [("parallel", "y"), ("restart", "x"), ("queued", "x")]
)
async def test_other_events_and_other_modes_do_not_overlap(home, rings, mode, second):
    await home.configure(plain("a", RING, {"delay": 60}, mode=mode))
    await overlap(home, "x", second)

    assert len(rings) == 2
    assert await causes(home) == []


async def test_two_automations_that_do_one_thing_are_named_from_either(home):
    await home.configure(plain("a"), plain("b", triggers=on_event("a")), plain("c"))
    await home.deliver("a", "1")

    for entity_id in ("automation.a", "automation.b"):
        finding = await only(home, "two_automations", entity_id=entity_id)
        assert finding["entity_id"] == entity_id
        assert {run["item_id"] for run in finding["evidence"]} == {"a", "b"}
    assert await causes(home, entity_id="automation.c") == []


async def test_two_automations_that_share_a_scope_are_named(home):
    both = {"triggers": on_event("a"), "scope": "shared"}
    await home.configure(guard("a", **both), guard("b", **both))
    await home.deliver("a", "1")

    finding = await only(home, "two_automations")
    assert {run["item_id"] for run in finding["evidence"]} == {"a", "b"}


async def test_automations_that_differ_in_deed_or_event_are_healthy(home, rings):
    await home.configure(
        plain("a"), plain("b", say("Other"), triggers=on_event("a")), plain("c")
    )
    await home.deliver("a", "1")
    await home.deliver("c", "1")

    assert len(rings) == 3
    assert await causes(home) == []


@pytest.mark.parametrize("mode", [{}, {"mode": "parallel", "max": 2}], ids=str)
async def test_a_different_event_during_a_run_is_dropped_by_mode(home, rings, mode):
    await home.configure(plain("a", RING, {"delay": 60}, **mode))
    await overlap(home, "x", "y", "z")

    finding = await only(home, "dropped_by_mode")
    assert finding["count"] == 3 - len(rings)
    assert [run["data"] for run in finding["evidence"]] == [{"id": "x"}, {"id": "z"}]


@pytest.mark.parametrize("labelled", [False, True])
async def test_four_of_five_orders_are_dropped_by_mode(home, rings, labelled):
    await home.configure(plain("a", RING, {"delay": 60}, trace={"stored_traces": 0}))
    if labelled:
        await home.call("run_once.protect", entity_id="automation.a")
    await overlap(home, *"12345", gap=1)

    finding = await only(home, "dropped_by_mode")
    assert (len(rings), finding["count"]) == (1, 4)
    assert (finding["action"], finding["label_helps"]) == ("edit", False)


@pytest.mark.parametrize(
    ("steps", "found"),
    [
        ([RING, {"delay": 60}], True),
        ([RING, {"delay": 600}, {"event": "over"}], True),
        ([{"delay": 60}, say("{{ trigger.entity_id }}")], True),
        ([{"delay": 60}, RING], False),
        ([RING, {"delay": 600}], False),
    ],
    ids=["soon after", "in the work", "to be named", "in time", "in a long pause"],
)
async def test_an_event_from_another_trigger_is_dropped_by_mode(
    home, rings, steps, found
):
    triggers = [on_state(f"binary_sensor.{it}", to="on") for it in ("front", "back")]
    await home.configure(plain("a", *steps, triggers=triggers))
    for door in ("front", "back"):
        home.hass.states.async_set(f"binary_sensor.{door}", "off")
        home.hass.states.async_set(f"binary_sensor.{door}", "on")
        await home.jump(seconds=10)
    await home.advance(minutes=11)

    assert len(rings) == 1
    assert await causes(home) == ["dropped_by_mode"] * found


@pytest.mark.parametrize(
    ("config", "second"),
    [({}, "x"), ({"max_exceeded": "silent"}, "y")],
    ids=["the same event", "on purpose"],
)
async def test_a_mode_that_drops_rightly_loses_nothing(home, rings, config, second):
    await home.configure(plain("a", RING, {"delay": 60}, **config))
    await overlap(home, "x", second)

    assert len(rings) == 1
    assert await causes(home) == []


async def test_an_automation_that_also_polls_can_spare_an_event(home, rings):
    triggers = [*on_event("a"), {"trigger": "time_pattern", "minutes": 45}]
    await home.configure(plain("a", RING, {"delay": 60}, triggers=triggers))
    await overlap(home, "x", "y")

    assert (len(rings), await causes(home)) == (1, [])
    await home.configure()


async def test_a_time_pattern_is_healthy(home, rings):
    await home.configure(
        plain("a", triggers=[{"trigger": "time_pattern", "seconds": "/1"}])
    )
    await home.until(lambda: len(rings) >= 4, 1)
    await home.call("automation.turn_off", entity_id="automation.a")

    assert await causes(home) == []


async def test_importing_a_list_again_is_healthy(home, rings):
    items = "{{ [{'id': 1}, {'id': 2}] }}"
    inputs = {"triggers": on_event("a"), "items": items, "actions": [RING]}
    await home.configure(from_blueprint("import_items", "a", **inputs))
    for id_ in "xy":
        await home.deliver("a", id_)
        await home.advance(minutes=5)

    assert len(rings) == 2
    assert len(await home.entry.runtime_data.refusals.recent()) == 2
    assert await causes(home) == []


async def test_a_retry_is_no_duplicate(home, destination):
    destination.script("a", status(503), status(503))
    await home.configure(guard("a"))
    await home.deliver("a", "1")

    assert await home.settled("a", "1") == "done"
    assert len(destination.calls("a")) == 3
    assert await causes(home) == []


async def test_a_replay_is_no_duplicate(home, destination):
    destination.script("a", status(500))
    await home.configure(by_hand("a", send("a"), before=[RING]))
    await home.deliver("a", "1")
    await home.ask("replay", scope="a", force=True)

    assert await home.settled("a", "1") == "done"
    assert len(destination.calls("a")) == 2
    assert await causes(home) == []


@pytest.mark.parametrize(
    ("config", "events", "says"),
    [
        ({"id": None}, 2, "no id"),
        ({}, 0, "has not run"),
    ],
)
async def test_it_says_when_it_has_seen_no_run(home, config, events, says):
    await home.configure({k: v for k, v in plain("a", **config).items() if v})
    for _ in range(events):
        await home.deliver("a", "1")

    assert says in await why(home)
