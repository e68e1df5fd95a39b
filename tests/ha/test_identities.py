"""Keys from triggers: what is the same operation, and what is another."""

from datetime import UTC, datetime, timedelta
import json

import pytest
from pytest_homeassistant_custom_component.common import (
    async_fire_mqtt_message,
    setup_test_component_platform,
)

from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.components.event import EventDeviceClass, EventEntity
from homeassistant.helpers.sun import get_astral_event_next
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from rig.behaviours import status
from tests.configs import from_blueprint, on_event

NOTIFY = {"action": "rest_command.send", "data": {"name": "job", "event": {}}}
# The mocked MQTT client leaves its keep-alive timer behind.
with_mqtt = pytest.mark.parametrize("expected_lingering_timers", [True])


class Job:
    """A guard with no key."""

    def __init__(self, home, destination):
        self.home = home
        self.destination = destination

    async def on(self, *triggers, copies=1, **inputs):
        """Set it up. Copies share their keys, so each event is delivered to each."""
        inputs |= {"triggers": list(triggers), "actions": [NOTIFY], "scope": "job"}
        await self.home.configure(
            *(from_blueprint("guard", f"job{n}", **inputs) for n in range(copies))
        )

    @property
    def effects(self):
        return len(self.destination.effects("job"))

    async def event(self, name, data):
        self.home.hass.bus.async_fire(name, data)
        await self.home.finish()

    async def at(self, moment):
        """Move the clock to just past a moment, when its timers have come due."""
        if isinstance(moment, str):
            moment = datetime.fromisoformat(moment)
        ahead = moment.astimezone(UTC) - dt_util.utcnow()
        await self.home.advance(seconds=ahead.total_seconds() + 0.55)
        await self.home.finish(background=True)


@pytest.fixture
async def job(home, destination):
    await home.hass.config.async_set_time_zone("Europe/Berlin")
    yield Job(home, destination)
    # Triggers on the clock would leave their timers behind.
    await home.configure()


class Button(EventEntity):
    """An event entity that can go offline."""

    _attr_device_class = EventDeviceClass.DOORBELL
    _attr_should_poll = False

    def __init__(self, name):
        self._attr_name = name
        self._attr_event_types = ["ring", "hold"]

    async def press(self, kind="ring"):
        self._trigger_event(kind)
        await self.online(True)

    async def online(self, available):
        self._attr_available = available
        self.async_write_ha_state()
        await self.hass.async_block_till_done()


async def add_buttons(hass, *names):
    buttons = list(map(Button, names))
    await hass.data["event"].async_add_entities(buttons)
    await hass.async_block_till_done()
    return buttons


BELL = {"trigger": "state", "entity_id": "event.bell"}


@pytest.fixture
async def bell(home):
    return (await add_buttons(home.hass, "bell"))[0]


async def test_a_doorbell_that_comes_back_online_does_not_ring(home, job, bell):
    await job.on(BELL)
    await bell.press()
    for days in (0, 400):
        await bell.online(False)
        await home.advance(days=days, seconds=1)
        await home.ask("purge")
        await bell.online(True)
    assert job.effects == 1
    assert await home.letters() == []


@pytest.mark.parametrize(
    "trigger",
    [
        BELL,
        {"trigger": "doorbell.rang", "target": {"entity_id": "event.bell"}},
        {
            "trigger": "event.received",
            "target": {"entity_id": "event.bell"},
            "options": {"event_type": "ring"},
        },
    ],
    ids=lambda trigger: trigger["trigger"],
)
async def test_each_press_rings_once_however_close(job, bell, trigger):
    await job.on(trigger, copies=2)
    await bell.press()
    await bell.press()
    assert job.effects == 2


async def test_the_press_that_brings_a_doorbell_back_rings(home, job, bell):
    await job.on(BELL)
    for rings in (1, 2):
        await bell.online(False)
        await home.advance(minutes=1)
        await bell.press()
        assert job.effects == rings


async def test_a_press_from_before_the_guard_does_not_ring(home, job, bell):
    await bell.press()
    await job.on(BELL)
    await home.advance(minutes=1)
    await bell.online(False)
    await bell.online(True)
    assert job.effects == 0


async def test_a_press_that_was_declined_does_not_ring_later(home, job, bell):
    await job.on(BELL, conditions="{{ not is_state('sensor.mode', 'night') }}")
    await bell.press()
    home.hass.states.async_set("sensor.mode", "night")
    await bell.press()
    await home.advance(hours=8)
    home.hass.states.async_set("sensor.mode", "day")
    await bell.online(False)
    await bell.online(True)
    assert job.effects == 1


async def test_a_ring_that_got_a_503_is_told_once(home, job, bell, destination):
    destination.script("job", status(503))
    await job.on(BELL)
    await bell.press()
    key = ["event.bell", bell.state]
    await bell.online(False)
    await bell.online(True)
    assert await home.settled("job", key) == "done"
    assert (len(destination.calls("job")), job.effects) == (2, 1)


async def test_waiting_for_a_doorbell_to_go_offline_acts_each_time(job, bell):
    await job.on(BELL | {"to": "unavailable"})
    for online in (False, True, False):
        await bell.online(online)
    assert job.effects == 2


TELEGRAM = {"id": 7, "chat_id": 100, "bot": {"id": 1}, "command": "/open"}
CALLBACK = {"id": "44", "chat_id": None, "chat_instance": "-9", "bot": {"id": 1}}
POST = {"feed_url": "https://feed.test/", "link": "https://feed.test/" + "a" * 2000}
MAIL = {
    "server": "mail.test",
    "username": "me",
    "date": datetime(2026, 6, 10, tzinfo=UTC),
    "sender": "shop@mail.test",
    "subject": "",
    "uid": "1",
    "initial": True,
}
MOVED = {"uid": "2", "initial": False}


@pytest.mark.parametrize(
    ("name", "first", "same", "others", "hours"),
    [
        (
            "telegram_command",
            TELEGRAM,
            {},
            [{"id": 8}, {"chat_id": 101}, {"bot": {"id": 2}}],
            48,
        ),
        ("telegram_callback", CALLBACK, {}, [{"id": "45"}], 48),
        (
            "feedreader",
            POST | {"id": "1"},
            {"title": "Edited", "link": "https://feed.test/moved"},
            [{"id": "2"}, {"feed_url": "https://other.test/"}],
            90 * 24,
        ),
        ("feedreader", POST, {"title": "x"}, [{"link": POST["link"] + "b"}], 90 * 24),
        (
            "imap_content",
            MAIL | {"headers": {"Message-ID": ("<1@mail.test>",)}},
            MOVED | {"headers": {"Message-Id": (" <1@mail.test>",)}},
            [{"headers": {"Message-ID": ("<2@mail.test>",)}}, {"username": "you"}],
            30 * 24,
        ),
        (
            "imap_content",
            MAIL,
            MOVED,
            [
                {"subject": "Invoice"},
                {"sender": "bank@mail.test"},
                {"date": MAIL["date"] + timedelta(seconds=1)},
            ],
            30 * 24,
        ),
    ],
    ids=["telegram", "telegram button", "feed", "feed link", "mail", "mail without id"],
)
async def test_an_event_with_an_identity_acts_once_while_it_is_remembered(
    job, name, first, same, others, hours
):
    await job.on(*on_event(name))
    await job.event(name, first)
    await job.home.advance(hours=hours - 1)
    await job.event(name, first | same)
    assert job.effects == 1
    for other in others:
        await job.event(name, first | other)
    assert job.effects == 1 + len(others)
    await job.home.advance(hours=2)
    await job.event(name, first)
    assert job.effects == 2 + len(others)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("zha_event", {"device_ieee": "00:11", "command": "on"}),
        ("tag_scanned", {"tag_id": "a"}),
        ("mobile_app_notification_action", {"action": "OPEN"}),
        ("feedreader", {"feed_url": "https://feed.test/", "title": "No id or link"}),
        ("imap_content", MAIL | {"date": None}),
    ],
)
async def test_an_event_with_no_safe_identity_acts_each_time(home, job, name, data):
    await job.on(*on_event(name))
    for _ in range(2):
        await job.event(name, data)
    assert job.effects == 2
    assert await home.letters() == []


async def test_each_change_of_state_acts(home, job):
    await job.on({"trigger": "state", "entity_id": "light.hall"})
    for state in ("on", "off", "on"):
        home.hass.states.async_set("light.hall", state)
        await home.finish()
    assert job.effects == 3


@pytest.fixture
async def mqtt(home, mqtt_mock_entry):
    # Its set-up reads configuration.yaml.
    await home.configure()
    await mqtt_mock_entry()


async def publish(hass, topic, payload):
    text = payload if isinstance(payload, str) else json.dumps(payload)
    async_fire_mqtt_message(hass, topic, text)
    await hass.async_block_till_done()


@pytest.mark.parametrize("prefix", ["frigate", "cameras"])
@with_mqtt
async def test_frigate_acts_once_for_each_object(home, job, mqtt, prefix):
    await job.on({"trigger": "mqtt", "topic": f"{prefix}/+"})
    for topic, kind, id_, effects in [
        ("events", "new", "1.10-a", 1),
        ("events", "update", "1.10-a", 1),
        ("events", "new", "1.10-b", 2),
        ("reviews", "new", "1.10-b", 3),
    ]:
        body = {"type": kind, "after": {"id": id_, "camera": "drive"}}
        await publish(home.hass, f"{prefix}/{topic}", body)
        assert job.effects == effects


@with_mqtt
async def test_a_frigate_object_acts_once_however_long_it_is_tracked(home, job, mqtt):
    await job.on({"trigger": "mqtt", "topic": "frigate/events"})
    for _ in range(5):
        await publish(home.hass, "frigate/events", {"after": {"id": "car"}})
        await home.advance(hours=20)
    assert job.effects == 1


async def review(home, *severities):
    for before, after in zip([severities[0], *severities], severities, strict=False):
        body = {"before": {"severity": before}, "after": {"id": "r", "severity": after}}
        await publish(home.hass, "frigate/reviews", body)


@pytest.mark.parametrize(
    ("conditions", "effects"),
    [([], 2), ("{{ trigger.payload_json.after.severity == 'alert' }}", 1)],
)
@with_mqtt
async def test_a_frigate_review_acts_again_when_it_becomes_an_alert(
    home, job, mqtt, conditions, effects
):
    await job.on({"trigger": "mqtt", "topic": "frigate/reviews"}, conditions=conditions)
    await review(home, "detection", "detection", "alert", "alert")
    assert job.effects == effects


@pytest.mark.parametrize(
    ("severities", "effects"),
    [(["detection"], 0), (["alert"], 0), (["detection", "alert", "alert"], 1)],
)
@with_mqtt
async def test_a_review_that_version_0_1_stored_is_still_known(
    home, job, mqtt, severities, effects
):
    claimed = await home.ask("claim", scope="job", key=["frigate/reviews", "r"])
    await home.ask("complete", token=claimed["token"])
    await job.on({"trigger": "mqtt", "topic": "frigate/reviews"})
    await review(home, *severities)
    assert job.effects == effects


@pytest.mark.parametrize("payload", ["ON", {"after": {"id": 1, "total": 5}}])
@with_mqtt
async def test_other_mqtt_messages_act_each_time(home, job, mqtt, payload):
    await job.on({"trigger": "mqtt", "topic": "orders/events"})
    for _ in range(2):
        await publish(home.hass, "orders/events", payload)
    assert job.effects == 2


class Calendar(CalendarEntity):
    """Lists the events that it is given."""

    _attr_name = "bins"
    _attr_should_poll = False
    event = None

    def __init__(self, events):
        self.events = events

    async def async_get_events(self, hass, start_date, end_date):
        return [e for e in self.events if e.start <= end_date and e.end >= start_date]


@pytest.mark.parametrize("uid", [True, False], ids=["with uid", "without"])
@pytest.mark.parametrize("style", ["classic", "target"])
async def test_a_calendar_acts_once_for_each_edge_of_each_event(home, job, uid, style):
    start = dt_util.now().replace(microsecond=0) + timedelta(minutes=2)
    minute = timedelta(minutes=1)

    def event(name, at):
        return CalendarEvent(at, at + minute, name, uid=name if uid else None)

    paper, again = event("paper", start), event("paper", start + 5 * minute)
    calendar = Calendar([paper, paper, event("glass", start), again])
    setup_test_component_platform(home.hass, "calendar", [calendar])
    config = {"calendar": {"platform": "test"}}
    assert await async_setup_component(home.hass, "calendar", config)
    await home.finish()
    entity = {"entity_id": "calendar.bins"}
    classic = {"trigger": "calendar", **entity}
    await job.on(
        classic | {"offset": "-00:01:00"},
        classic
        if style == "classic"
        else {"trigger": "calendar.event_started", "target": entity, "options": {}},
        classic | {"event": "end"},
    )
    await home.finish(background=True)
    for minutes, effects in [(-1, 2), (0, 4), (1, 6), (4, 7), (5, 8)]:
        await job.at(start + minutes * minute)
        assert job.effects == effects


async def add_alarm(hass, time):
    config = {"input_datetime": {"alarm": {"has_time": True, "initial": time}}}
    assert await async_setup_component(hass, "input_datetime", config)


@pytest.mark.parametrize("late", [0, 3, 45])
@pytest.mark.parametrize(
    "at", ["02:30", {"entity_id": "input_datetime.alarm", "offset": "-00:30:00"}]
)
async def test_half_past_two_runs_once_when_the_clocks_go_back(home, job, at, late):
    await add_alarm(home.hass, "03:00:00")
    await job.at("2026-10-25T02:00+02:00")
    await job.on({"trigger": "time", "at": at})
    await job.at("2026-10-25T02:30+02:00")
    await job.at(f"2026-10-25T02:30:{late:02}+01:00")
    assert job.effects == 1
    assert len((await home.ask("lookup", scope="job", key=key_of(at)))["refused"]) == 1
    await job.at("2026-10-26T02:30+01:00")
    assert job.effects == 2


def key_of(at):
    return ["time" if at == "02:30" else at["entity_id"], "0", "2026-10-25 02:30:00"]


@pytest.mark.parametrize("inputs", [{}, {"period": "day"}])
async def test_a_daily_job_is_not_skipped_after_a_late_or_short_day(job, inputs):
    await job.at("2027-03-26T06:00+01:00")
    await job.on({"trigger": "time", "at": "07:00"}, copies=2, **inputs)
    days = ["26T07:05+01:00", "27T07:00+01:00", "28T07:00+02:00"]
    for effects, moment in enumerate(days, 1):
        await job.at(f"2027-03-{moment}")
        assert job.effects == effects


@pytest.mark.parametrize(
    "second", ["22:00:01", "22:00:20", "{{ '22:00:20' }}", "input_datetime.alarm"]
)
async def test_two_times_in_one_minute_both_run(home, job, second):
    await add_alarm(home.hass, "22:00:20")
    await job.on({"trigger": "time", "at": ["22:00:00", second]})
    for moment in ("22:00:00", "22:00:01", "22:00:20"):
        await job.at(f"2026-06-10T{moment}+02:00")
    assert job.effects == 2


async def test_two_close_times_that_fire_together_both_run(home, job, clock):
    await job.on({"trigger": "time", "at": ["22:00:00", "22:00:02"]})
    # The helper that fires timers would give both the same microsecond.
    clock.move_to(datetime.fromisoformat("2026-06-10T22:00:03+02:00"))
    await home.finish(background=True)
    assert job.effects == 2


async def test_two_close_times_each_run_once_when_the_clocks_go_back(job):
    await job.at("2026-10-25T02:00+02:00")
    await job.on({"trigger": "time", "at": ["02:30:00", "02:30:05"]}, copies=2)
    for zone in ("+02:00", "+01:00"):
        await job.at(f"2026-10-25T02:30:00{zone}")
        await job.at(f"2026-10-25T02:30:05{zone}")
        assert job.effects == 2


async def test_each_instant_that_a_sensor_names_runs(home, job):
    await job.at("2026-10-25T02:00+02:00")
    await job.on({"trigger": "time", "at": "sensor.timer"}, copies=2)
    moments = ["02:30:00+02:00", "02:30:15+02:00", "02:30:00+01:00"]
    for effects, moment in enumerate(moments, 1):
        due = f"2026-10-25T{moment}"
        home.hass.states.async_set("sensor.timer", due, {"device_class": "timestamp"})
        await home.finish()
        await job.at(due)
        assert job.effects == effects


async def test_a_time_pattern_runs_in_both_hours_when_the_clocks_go_back(job):
    await job.at("2026-10-25T02:00+02:00")
    await job.on({"trigger": "time_pattern", "minutes": 30}, copies=2)
    await job.at("2026-10-25T02:30+02:00")
    assert job.effects == 1
    await job.at("2026-10-25T02:30+01:00")
    assert job.effects == 2


@pytest.mark.parametrize(
    "trigger", [{"trigger": "sun", "event": "sunset"}, {"trigger": "sun.sunset"}]
)
async def test_each_sunset_runs_once(home, job, trigger):
    await job.on(trigger, copies=2)
    for effects in (1, 2):
        await job.at(get_astral_event_next(home.hass, "sunset"))
        assert job.effects == effects
