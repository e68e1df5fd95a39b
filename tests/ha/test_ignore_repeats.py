"""A debounce by content: repeats act once, and nothing else is suppressed."""

import pytest

from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import device_registry as dr
from homeassistant.setup import async_setup_component
from rig.behaviours import Gate, hold_after_commit, status
from tests.configs import from_blueprint, on_event

from .test_identities import NOTIFY, Job, add_buttons, publish, with_mqtt

PRESS = {"device_ieee": "00:11", "endpoint_id": 1, "command": "on", "args": []}


class Debounced(Job):
    async def on(self, *triggers, **inputs):
        defaults = {
            "triggers": list(triggers) or on_event("zha_event"),
            "actions": [NOTIFY],
        }
        await self.home.configure(
            from_blueprint("ignore_repeats", "job", **defaults | inputs)
        )

    async def press(self, after=0, **changes):
        await self.home.jump(seconds=after)
        await self.event("zha_event", PRESS | changes)


@pytest.fixture
def job(home, destination):
    return Debounced(home, destination)


async def test_one_press_as_three_events_acts_once_and_the_next_press_acts(home, job):
    await job.on()
    for after in (0, 0.8, 0.8):
        await job.press(after)
    assert job.effects == 1
    await job.press(1.5)
    assert job.effects == 2
    await home.until(
        lambda: home.hass.states.get("sensor.run_once_duplicates").state == "2", step=1
    )


async def test_fifty_repeats_at_once_act_once(home, job):
    await job.on()
    await home.deliver("zha_event", *["a"] * 50, **PRESS)
    assert job.effects == 1


async def test_other_buttons_and_commands_are_not_suppressed(job):
    await job.on(window=60)
    others = [{"command": "off"}, {"endpoint_id": 2}, {"device_ieee": "00:12"}]
    for changes in [{}, *others, {"args": [1]}] * 2:
        await job.press(**changes)
    assert job.effects == 5


async def test_two_automations_do_not_suppress_each_other(home, job):
    inputs = {"triggers": on_event("zha_event"), "actions": [NOTIFY]}
    await home.configure(*(from_blueprint("ignore_repeats", n, **inputs) for n in "ab"))
    await job.press()
    assert job.effects == 2


@pytest.mark.parametrize(("ids", "effects"), [("ab", 2), ("aa", 1)])
async def test_overlapping_triggers_are_one_only_with_one_id(job, ids, effects):
    await job.on(*(on_event("zha_event")[0] | {"id": id_} for id_ in ids))
    await job.press()
    assert job.effects == effects


@pytest.mark.parametrize(("extend", "effects"), [(False, 3), (True, 1)])
async def test_a_phone_that_rests_on_a_tag(home, job, extend, effects):
    assert await async_setup_component(home.hass, "tag", {})
    await job.on({"trigger": "tag", "tag_id": ["a", "b"]}, window=30, extend=extend)
    for _ in range(6):
        await job.event("tag_scanned", {"tag_id": "a", "device_id": "phone"})
        await home.jump(seconds=20)
    assert job.effects == effects
    await job.event("tag_scanned", {"tag_id": "b", "device_id": "phone"})
    await home.jump(seconds=11)
    await job.event("tag_scanned", {"tag_id": "a", "device_id": "phone"})
    assert job.effects == effects + 2


@with_mqtt
async def test_mqtt_repeats_may_differ_in_their_link_fields(home, job, mqtt_mock_entry):
    await home.configure()
    await mqtt_mock_entry()
    await job.on({"trigger": "mqtt", "topic": "z/+"}, window=60)
    for topic, payload, effects in [
        ("z/a", {"action": "on", "linkquality": 9, "x": [{"last_seen": 1}]}, 1),
        ("z/a", {"x": [{"last_seen": 2}], "linkquality": 7, "action": "on"}, 1),
        ("z/b", {"action": "on", "x": [{}]}, 2),
        ("z/a", {"action": "off", "x": [{}]}, 3),
        ("z/a", "1.10", 4),
        ("z/a", "1.1", 5),
        ("z/a", "1.1", 5),
        ("z/a", "[" * 400 + "]" * 400, 6),
    ]:
        await publish(home.hass, topic, payload)
        assert job.effects == effects


@with_mqtt
async def test_device_triggers_are_told_apart(home, job, mqtt_mock_entry):
    await home.configure()
    await mqtt_mock_entry()
    for action in ("single", "double"):
        config = {
            "automation_type": "trigger",
            "device": {"identifiers": ["remote"], "name": "Remote"},
            "topic": "z/remote/action",
            "payload": action,
            "type": "action",
            "subtype": action,
        }
        topic = f"homeassistant/device_automation/{action}/config"
        await publish(home.hass, topic, config)
    (entry,) = home.hass.config_entries.async_entries("mqtt")
    (device,) = dr.async_entries_for_config_entry(
        dr.async_get(home.hass), entry.entry_id
    )
    trigger = {"trigger": "device", "domain": "mqtt", "device_id": device.id}
    trigger |= {"type": "action", "id": "remote"}
    await job.on(*(trigger | {"subtype": s} for s in ("single", "double")), window=60)
    for action in ("single", "double") * 2:
        await publish(home.hass, "z/remote/action", action)
    assert job.effects == 2


@pytest.mark.parametrize("ignore", [["sequence", "id"], "sequence, id"])
async def test_the_fields_to_ignore_can_be_chosen(job, ignore):
    await job.on(ignore=ignore, window=60)
    await job.press(params={"sequence": 1}, id=1)
    await job.press(params={"sequence": 2}, id=2)
    assert job.effects == 1


async def test_states_are_compared_by_entity_and_new_state(home, job):
    trigger = {"trigger": "state", "entity_id": ["sensor.a", "sensor.b"], "not_to": ""}
    await job.on(trigger, window=60)
    changes = [
        ("a", "single"),
        ("a", ""),
        ("a", "single"),
        ("a", "hold"),
        ("b", "hold"),
    ]
    for quality, (name, state) in enumerate(changes):
        home.hass.states.async_set(f"sensor.{name}", state, {"linkquality": quality})
        await home.finish()
    assert job.effects == 3


@pytest.mark.parametrize("ends", [[{}], [{"to": "on"}, {"to": "off"}]])
async def test_the_latest_state_gets_its_run(home, job, destination, ends):
    show = NOTIFY | {
        "data": {"name": "job", "event": {"id": "{{ states('sensor.a') }}"}}
    }
    triggers = [{"trigger": "state", "entity_id": "sensor.a"} | end for end in ends]
    await job.on(*triggers, window=60, actions=[show])
    for quality, state in enumerate(["on", "on", "off", "on", "on"]):
        home.hass.states.async_set("sensor.a", state, {"linkquality": quality})
        await home.finish()
    assert destination.ids("job") == ["on", "off", "on"]


async def test_each_manual_run_acts(home, job):
    await job.on(window=60)
    for _ in range(2):
        await home.call("automation.trigger", entity_id="automation.job")
        await home.finish()
    assert job.effects == 2


@pytest.mark.parametrize("named", [{}, {"notification_id": "leak"}])
async def test_one_notification_made_twice_acts_once(home, job, named):
    assert await async_setup_component(home.hass, "persistent_notification", {})
    await job.on({"trigger": "persistent_notification"}, window=60)
    for message in ("Leak", "Leak", "Smoke"):
        await home.call("persistent_notification.create", message=message, **named)
        await home.finish()
    assert job.effects == 2


def upload(boundary, content):
    part = 'Content-Disposition: form-data; name="photo"; filename="a.jpg"'
    return {
        "data": f"--{boundary}\r\n{part}\r\n\r\n{content}\r\n--{boundary}--\r\n",
        "headers": {"Content-Type": f"multipart/form-data; boundary={boundary}"},
    }


@pytest.mark.parametrize(
    "requests",
    [
        [
            {"json": {"door": door, "rssi": n}, "headers": {"X-Try": str(n)}}
            for n, door in enumerate(["front", "front", "back"])
        ],
        [upload("one", "cat"), upload("two", "cat"), upload("two", "dog")],
        [
            {"data": "ring"},
            {"data": "ring", "headers": {"X-Try": "2"}},
            {"data": "knock"},
        ],
    ],
    ids=["headers", "boundary", "text"],
)
async def test_a_resent_webhook_acts_once(home, job, hass_client_no_auth, requests):
    hook = {"trigger": "run_once.webhook", "options": {"webhook_id": "hook"}}
    await job.on(hook, window=60)
    client = await hass_client_no_auth()
    for request, effects in zip(requests, [1, 1, 2], strict=True):
        await client.post("/api/run_once/webhook/hook", **request)
        await home.finish()
        assert job.effects == effects


async def test_event_entities_are_compared_by_the_kind_of_event(home, job):
    left, right = await add_buttons(home.hass, "left", "right")
    trigger = {"trigger": "state", "entity_id": ["event.left", "event.right"]}
    await job.on(trigger, window=60)
    for button, kind in [(left, "ring"), (left, "hold"), (right, "ring")] * 2:
        await button.press(kind)
    assert job.effects == 3
    await home.jump(hours=1)
    await left.online(False)
    await left.online(True)
    assert job.effects == 3
    await left.press("hold")
    assert job.effects == 4
    assert await home.letters() == []


async def test_slow_actions_do_not_stretch_the_window(home, job, destination):
    gate = Gate()
    destination.script("job", hold_after_commit(gate))
    await job.on()
    home.hass.bus.async_fire("zha_event", PRESS)
    await home.until(lambda: gate.arrived)
    await home.jump(seconds=4)
    home.hass.bus.async_fire("zha_event", PRESS)
    await home.until(lambda: job.effects == 2)
    gate.release()
    await home.finish()
    assert await home.letters() == []


async def test_a_retry_is_no_repeat_and_does_not_extend_the_window(
    home, job, destination
):
    destination.script("job", status(503))
    await job.on(window=60, extend=True)
    await job.press()
    await home.jump(seconds=40)
    await home.until(lambda: job.effects == 1)
    await job.press(30)
    assert job.effects == 2


async def test_a_press_that_keeps_failing_is_a_letter_that_replays(
    home, job, destination
):
    destination.script("job", *[status(503)] * 4)
    await job.on(window=60)
    await job.press()
    await home.until(home.letters, step=0.2)
    assert await home.reasons() == ["failed"]
    await home.ask("replay", all=True)
    await home.until(lambda: job.effects == 1, step=0.1)
    await job.press()
    assert job.effects == 1
    assert await home.letters() == []


@pytest.mark.parametrize("window", ["soon", 0, {"days": 2}])
async def test_a_bad_window_keeps_the_press_for_a_replay(home, job, window):
    await job.on(window=window)
    await job.press()
    assert await home.reasons() == ["bad_key"]
    await job.on()
    await home.ask("replay", all=True)
    await home.until(lambda: job.effects == 1, step=0.1)


async def test_a_clock_that_steps_back_leaves_the_button_working(job):
    await job.on()
    await job.press()
    await job.press(-3600)
    assert job.effects == 2


async def test_repeats_that_come_while_the_store_is_closed_act_once(home, job):
    await job.on(window=60)
    await job.press()
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    for command in ("on", "off", "off"):
        await job.press(command=command)
    assert job.effects == 2
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await job.press(command="off")
    await home.advance(seconds=5)
    assert job.effects == 2


async def test_the_action_is_refused_without_a_trigger(home):
    with pytest.raises(ServiceValidationError) as error:
        await home.ask("debounce")
    assert error.value.translation_key == "debounce_without_trigger"
