"""The history says what started a run, whom each step was for, and what was stopped."""

import json

import pytest
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_capture_events,
    async_mock_service,
)

from custom_components.run_once.runs.config.trigger_words import trigger_words
from homeassistant.const import MATCH_ALL
from homeassistant.core import Context
from homeassistant.util import dt as dt_util
from tests.configs import KEY, command, from_blueprint, on_event, plain, post

from .acme import set_up, unplug
from .test_label import protect
from .test_wear import commits  # noqa: F401

ACT = {"event": "acted"}
SECRET = "Hunter2 swordfish"


async def runs(home, **selection):
    return (await home.ask("history", **selection))["operations"]


async def labelled(home, *steps, triggers=None, **settings):
    more = {"triggers": triggers} if triggers else {}
    await home.configure(plain("job", *(steps or [ACT]), mode="parallel", **more))
    await protect(home, **settings)
    await home.finish(background=True)


async def set_state(home, entity_id, state):
    state, attributes = state if isinstance(state, tuple) else (state, {})
    home.hass.states.async_set(entity_id, state, attributes)
    await home.finish()


def seconds_between(earlier, later):
    return round(
        (
            dt_util.parse_datetime(later) - dt_util.parse_datetime(earlier)
        ).total_seconds()
    )


RING = ("2026-06-10T19:00:00.000+00:00", {"event_type": "ring"})


@pytest.mark.parametrize(
    ("entity_id", "options", "old", "new", "detail"),
    [
        ("binary_sensor.door", {}, "off", "on", ": off → on"),
        ("binary_sensor.door", {"for": 60}, "off", "on", ": off → on for 0:01:00"),
        (
            "sensor.hall",
            {"trigger": "numeric_state", "above": 25},
            "9",
            "25.5",
            ": 9 → 25.5",
        ),
        ("sensor.washer", {}, "running", "idle", ": running → idle"),
        ("person.ana", {}, "Zoe's school", "home", ": Zoe's school → home"),
        (
            "fan.a",
            {"attribute": "speed"},
            ("on", {"speed": 1}),
            ("on", {"speed": 2}),
            ": speed 1 → 2",
        ),
        ("event.bell", {}, "unknown", RING, ": ring"),
        ("input_text.note", {}, "old", "swordfish", ""),
        ("text.code", {}, "1234", "5678", ""),
        ("sensor.last_sms", {}, "Hello there", SECRET, ""),
    ],
)
async def test_a_change_of_state_is_told_without_free_text(
    home, entity_id, options, old, new, detail
):
    await set_state(home, entity_id, old)
    trigger = {"trigger": "state", "entity_id": entity_id} | options
    await labelled(home, triggers=[trigger])
    await set_state(home, entity_id, new)
    await home.advance(seconds=61)
    assert [it["trigger"] for it in await runs(home)] == [entity_id + detail]


@pytest.mark.parametrize(
    ("trigger", "words"),
    [
        ({"trigger": "time", "at": "12:01"}, "time: 12:01"),
        ({"trigger": "time_pattern", "minutes": "/1"}, "time_pattern"),
        ({"trigger": "event", "event_type": "job"}, "event: job"),
        ({"trigger": "event", "event_type": "timer.finished"}, "timer.tea: finished"),
        ({"trigger": "tag", "tag_id": "swordfish"}, "tag: Bin"),
    ],
)
async def test_times_and_events_are_told_without_their_data(home, trigger, words):
    await labelled(home, triggers=[trigger])
    home.fire("job", "a", text=SECRET)
    home.fire("timer.finished", "a", entity_id="timer.tea")
    home.hass.bus.async_fire("tag_scanned", {"tag_id": "swordfish", "name": "Bin"})
    await home.advance(seconds=61)
    assert [it["trigger"] for it in await runs(home)] == [words]
    await home.configure()


async def test_a_template_is_told_by_the_change_that_made_it_true(home):
    await set_state(home, "sensor.hall", "9")
    is_warm = "{{ states('sensor.hall') | int > 25 }}"
    await labelled(home, triggers=[{"trigger": "template", "value_template": is_warm}])
    await set_state(home, "sensor.hall", "26")
    assert [it["trigger"] for it in await runs(home)] == ["sensor.hall: 9 → 26"]


async def test_messages_sentences_calendars_and_devices_are_told_without_their_text(
    hass, device_registry
):
    (entry := MockConfigEntry()).add_to_hass(hass)
    remote = device_registry.async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("zha", "1")}, name="Remote"
    )
    press = {
        "platform": "device",
        "device_id": remote.id,
        "type": "short_press",
        "subtype": "left",
    }
    meeting = {"entity_id": "calendar.work", "calendar_event": {"summary": SECRET}}
    for trigger, config, words in (
        (
            {"platform": "mqtt", "topic": "sms/in", "payload": SECRET},
            {},
            "mqtt: sms/in",
        ),
        ({"platform": "conversation", "sentence": SECRET}, {}, "conversation"),
        (
            {"platform": "calendar", "event": "start", **meeting},
            {},
            "calendar.work: start",
        ),
        ({"platform": "homeassistant", "event": "start"}, {}, "homeassistant: start"),
        (
            {"platform": "mqtt", "payload": SECRET},
            press,
            "device: Remote, short press, left",
        ),
        ({"platform": "webhook", "alias": "A parcel"}, {}, "webhook: A parcel"),
    ):
        assert trigger_words(hass, trigger, config) == words


async def test_sunset_is_told(home):
    await labelled(home, triggers=[{"trigger": "sun", "event": "sunset"}])
    await home.advance(hours=9)
    assert [it["trigger"] for it in await runs(home)] == ["sun: sunset"]
    await home.configure()


@pytest.mark.parametrize("platform", ["webhook", "run_once.webhook"])
async def test_a_webhook_is_told_without_its_id(home, hass_client_no_auth, platform):
    await set_up(home, "webhook", {})
    address = {"webhook_id": "swordfish", "local_only": False}
    options = address if platform == "webhook" else {"options": address}
    await labelled(home, triggers=[{"trigger": platform, "id": "swordfish", **options}])
    path = "webhook" if platform == "webhook" else "run_once/webhook"
    await (await hass_client_no_auth()).post(
        f"/api/{path}/swordfish", json={"a": SECRET}
    )
    await home.finish()
    (run,) = await runs(home)
    assert run["trigger"] == "webhook"
    assert "swordfish" not in json.dumps(run)


async def test_runs_by_hand_and_scripts_say_who_asked(home, hass_admin_user):
    script = {"sequence": [ACT]}
    await home.configure(
        plain("job", ACT), plain("other", {"action": "script.a"}), a=script
    )
    await protect(home, ["automation.job", "script.a"])
    await home.call("automation.trigger", entity_id="automation.job")
    await home.call("script.a", Context(user_id=hass_admin_user.id))
    await home.advance(seconds=1)
    await home.deliver("other", "a")
    assert [it["trigger"] for it in await runs(home)] == ["action", "manual", "manual"]


@pytest.mark.usefixtures("acme")
async def test_each_step_has_a_name_and_its_devices_or_recipients(home):
    for name in ("ana", "mail"):
        async_mock_service(home.hass, "notify", name)
    recipients = ["ben@example.org", "f" * 64]
    await labelled(
        home,
        command("light.turn_on", "light.a", "light.b") | {"alias": "Light the hall"},
        command("switch.turn_off", "switch.relay"),
        {"action": "notify.ana", "data": {"message": SECRET}},
        {"action": "notify.mail", "data": {"message": SECRET, "target": recipients}},
        post("job"),
    )
    await home.deliver("job", "a", text=SECRET)
    (run,) = await runs(home)
    assert [(it["name"], sorted(it["targets"])) for it in run["steps"]] == [
        ("Light the hall", ["light.a", "light.b"]),
        ("Turn off", ["switch.relay"]),
        ("Send a message", ["notify.ana"]),
        ("Send a message", ["ben@example.org"]),
        ("Send a request", ["rest_command.send"]),
    ]
    assert not run["key_given"]
    assert "swordfish" not in json.dumps(run)
    assert await runs(home, search="swordfish") == []


@pytest.mark.usefixtures("acme")
async def test_a_device_that_is_waited_for_is_named_before_and_after(home):
    await unplug(home, "light.b")
    await labelled(
        home, command("light.turn_on", "light.a", "light.b") | {"alias": "Hall"}
    )
    await home.deliver("job", "a")
    await home.advance(seconds=1)
    (run,) = await runs(home)
    assert (run["waiting"]["waits_for"], run["waiting"]["targets"]) == (
        "entity",
        ["light.b"],
    )
    await home.call("acme.connect", devices=["light.b"], available=True)
    await home.until(lambda: runs(home, outcome="done"), step=1)
    last = (await runs(home))[0]["steps"][-1]
    assert (last["name"], last["targets"], last["result"]) == (
        "Hall",
        ["light.b"],
        "done",
    )


async def test_a_delay_is_listed_with_its_end_and_only_the_first_look_writes(
    home,
    commits,  # noqa: F811
):
    await labelled(home, ACT, {"delay": 600}, ACT)
    home.fire("job", "a")
    await home.until(lambda: commits, step=0.3)
    assert len(commits) == 1
    for _ in range(3):
        (run,) = await runs(home)
    assert (run["outcome"], len(run["steps"]), len(commits)) == ("running", 1, 2)
    assert seconds_between(run["at"], run["waiting"]["due_at"]) == 600
    await home.advance(seconds=601)
    (run,) = await runs(home)
    assert (run["outcome"], run["waiting"]) == ("done", None)


@pytest.mark.parametrize(
    ("settings", "why", "lasts"),
    [
        ({"key": KEY, "ttl": 300}, "same_key", 300),
        ({"window": 30}, "window", 30),
        ({"cooldown": 600}, "cooldown", 600),
        # It is noon.
        ({"period": "day"}, "period", 12 * 3600),
    ],
)
async def test_a_stopped_event_says_when_why_and_until_when(home, settings, why, lasts):
    await labelled(home, **settings)
    await home.deliver("job", "a")
    await home.advance(seconds=10)
    await home.deliver("job", "a")
    (run,) = await runs(home)
    stopped = run["last_duplicate"]
    assert (run["duplicates"], stopped["why"], stopped["trigger"]) == (
        1,
        why,
        "event: job",
    )
    assert seconds_between(run["at"], stopped["at"]) == 10
    assert seconds_between(run["at"], stopped["until"]) == pytest.approx(lasts, abs=5)


async def test_the_blueprint_for_repeats_says_when_its_window_ends(home):
    inputs = {"triggers": on_event("job"), "actions": [ACT], "window": {"seconds": 30}}
    await home.configure(from_blueprint("ignore_repeats", "job", **inputs))
    for _ in range(2):
        await home.deliver("job", "a")
    (run,) = await runs(home)
    assert run["last_duplicate"]["why"] == "window"
    assert seconds_between(run["at"], run["last_duplicate"]["until"]) == 30


async def test_a_return_counts_on_the_run_that_is_still_in_its_delay(home):
    door = "binary_sensor.door"
    await set_state(home, door, "off")
    trigger = {"trigger": "state", "entity_id": door, "to": "on"}
    await labelled(home, ACT, {"delay": 60}, triggers=[trigger])
    for state in ("on", "unavailable", "on"):
        home.hass.states.async_set(door, state)
        await home.jump(seconds=1)
    await home.jump(seconds=3)
    await home.advance(seconds=60)
    (run,) = await runs(home)
    assert run["last_duplicate"] | {"at": None} == {
        "at": None,
        "trigger": f"{door}: unavailable → on",
        "why": "returned",
        "until": None,
    }


async def test_two_triggers_for_one_event_are_given_as_the_reason(home):
    await labelled(home, triggers=on_event("job") * 2)
    await home.deliver("job", "a")
    assert [it["last_duplicate"]["why"] for it in await runs(home)] == ["two_triggers"]


async def test_events_and_states_tell_other_users_nothing_of_triggers_or_targets(home):
    async_mock_service(home.hass, "notify", "mail")
    mail = {
        "action": "notify.mail",
        "data": {"message": "a", "target": "ben@example.org"},
    }
    trigger = {"trigger": "event", "event_type": "intruder"}
    await labelled(
        home, mail, {"action": "notify.gone"}, triggers=[trigger], key=KEY, cooldown=60
    )
    events = async_capture_events(home.hass, MATCH_ALL)
    await home.deliver("intruder", "a")
    await home.deliver("intruder", "b")
    await home.advance(seconds=5)
    public = [it.data for it in events if "run_once" in f"{it.event_type} {it.data}"]
    assert {"run_once_refused", "run_once_dead_letter"} <= {
        it.event_type for it in events
    }
    for word in ("intruder", "ben@"):
        assert word in json.dumps(await runs(home))
        assert word not in str(public)


@pytest.mark.parametrize("how", ["label", "window", "blueprint"])
async def test_a_trigger_that_brings_no_new_event_is_listed_as_stopped(home, how):
    bell, now = "event.bell", dt_util.utcnow().isoformat()
    await set_state(home, bell, "unknown")
    triggers = [{"trigger": "state", "entity_id": bell}]
    if how == "blueprint":
        inputs = {"triggers": triggers, "actions": [ACT]}
        await home.configure(from_blueprint("ignore_repeats", "job", **inputs))
    else:
        await labelled(home, triggers=triggers, window=3 if how == "window" else None)
    await set_state(home, bell, (now, RING[1]))
    await home.advance(minutes=1)
    for state in ("unavailable", RING):
        await set_state(home, bell, state)
    (run,) = await runs(home)
    assert (run["duplicates"], run["last_duplicate"]["why"]) == (2, "no_news")


async def test_work_in_a_queue_has_the_time_of_its_turn(home):
    await labelled(home, min_interval=600, give_up_after=5)
    acted = async_capture_events(home.hass, "acted")
    for id_ in "ab":
        await home.deliver("job", id_)
    (run,) = await runs(home, outcome="waiting")
    assert seconds_between(run["at"], run["waiting"]["due_at"]) == 600
    # The wait for a turn does not count against `give_up_after`.
    for _ in range(10):
        await home.advance(seconds=60.1)
    assert (len(acted), await home.letters()) == (2, [])
