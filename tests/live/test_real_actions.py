"""Each way in which real actions fail, through the guard, counted at the other end."""

from contextlib import contextmanager

import pytest

from rig.behaviours import COMMIT_THEN_HANG, HANG, Behaviour, status
from rig.broker import Broker
from rig.mail import DROP, MailServer
from rig.waiting import until
from tests.configs import guard, post
from tests.live.asking import ask, letters, state_of, wait_for_state
from tests.live.real_actions import (
    TELEGRAM,
    add_entries,
    answering,
    configuration,
    serve_all,
)


@pytest.fixture(scope="module")
def broker():
    with Broker() as server:
        yield server


@pytest.fixture(scope="module")
def mail():
    with MailServer() as server:
        yield server


@pytest.fixture(scope="module")
def shared(make_shared_hass, destination, broker, mail, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hass")
    hass = make_shared_hass(
        configuration(destination, folder), config_dir=folder, start=False
    )
    add_entries(hass, destination, broker, mail)
    serve_all(destination)
    return hass.start()


@pytest.fixture
def hass(shared, destination):
    serve_all(destination)
    return shared


def call(action, entity_id=None, **data):
    target = {"target": {"entity_id": entity_id}} if entity_id else {}
    return {"action": action, "data": data, **target}


def message(action, entity_id=None):
    return call(action, entity_id, message="Leak")


def start(hass, steps, **inputs):
    """Guard each step by itself, under its name, and give each guard one event."""
    hass.set_automations(
        [guard(name, actions=[it], **inputs) for name, it in steps.items()]
    )
    for name in steps:
        hass.fire(name, {"id": "a"})


def expect(hass, names, state):
    for name in names:
        wait_for_state(hass, name, "a", state)


def repeat(hass, names):
    """Give each guard its event again, and wait until it is refused."""
    for name in names:
        hass.fire(name, {"id": "a"})

    def refused():
        history = ask(hass, "history", limit=100)["operations"]
        return {operation["scope"] for operation in history if operation["duplicates"]}

    until(lambda: refused().issuperset(names), seen=refused)


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


def senders(hass, prefix):
    """Return the steps that make one HTTP request each."""
    devices = hass.ws({"type": "config/device_registry/list"})
    (phone,) = (device["id"] for device in devices if device["name"] == "phone")
    push = {"domain": "mobile_app", "type": "notify", "message": "Leak"}
    steps = {
        "rest": message("notify.rest"),
        "slack": message("notify.slack"),
        "requests": message("notify.requests"),
        "telegram": message("telegram_bot.send_message"),
        "push": message("notify.mobile_app_phone"),
        "device": push | {"device_id": phone},
        "all": message("notify.notify"),
        "relay": call("switch.turn_on", "switch.rest"),
    }
    return {f"{prefix}_{name}": step for name, step in steps.items()}


ONCE_EACH = {"rest": 1, "slack": 1, "requests": 1, "telegram": 1, "push": 3, "relay": 1}


def effects(destination):
    return {name: len(destination.effects(name)) for name in ONCE_EACH}


def test_a_message_to_a_closed_port_arrives_once_when_it_opens(hass, destination):
    steps = senders(hass, "closed")
    with stopped(destination):
        start(hass, steps)
        expect(hass, steps, "waiting")
    expect(hass, steps, "done")
    assert effects(destination) == ONCE_EACH


def test_a_message_that_is_turned_away_arrives_once_afterwards(hass, destination):
    steps = senders(hass, "busy")
    flood = {"ok": False, "description": "Flood", "parameters": {"retry_after": 1}}
    destination.script("telegram", answering(flood, 429))
    destination.script("slack", answering({"ok": False, "error": "ratelimited"}, 429))
    destination.script("push", *[status(429)] * 3)
    for name in ("rest", "requests", "relay"):
        destination.script(name, status(503))
    start(hass, steps)
    expect(hass, steps, "done")
    assert effects(destination) == ONCE_EACH
    assert all(len(destination.calls(it)) == 2 * ONCE_EACH[it] for it in ONCE_EACH)


def test_a_failure_that_is_only_logged_is_a_letter_and_not_repeated(hass, destination):
    destination.behave("slack", answering({"ok": False, "error": "fatal_error"}))
    for name in ("rest", "log", "log_in_thread"):
        destination.behave(name, Behaviour(status=500))
    steps = {
        "slack": message("notify.slack"),
        "rest": message("notify.rest"),
        "notify": message("notify.shell"),
        "switch": call("switch.turn_on", "switch.shell"),
        "cover": call("cover.open_cover", "cover.shell"),
        "log": call("acme.log", name="log", id="a"),
        "log_in_thread": call("acme.log_in_thread", name="log_in_thread", id="a"),
    }
    start(hass, steps)
    expect(hass, steps, "in_doubt")
    repeat(hass, steps)
    for name in steps:
        file = hass.config_dir / name
        tries = file.read_text().split() if file.exists() else destination.calls(name)
        assert (name, len(tries), len(letters(hass, name))) == (name, 1, 1)


def test_telegram_gets_its_message_once_it_has_set_itself_up(hass, destination):
    steps = {
        "early": message("telegram_bot.send_message"),
        "early_entity": message("telegram_bot.send_message", "notify.me"),
    }
    reload = f"/api/config/config_entries/entry/{TELEGRAM}/reload"
    with stopped(destination):
        hass.post(reload)
        assert hass.entries("telegram_bot")[0]["state"] == "setup_retry"
        start(hass, steps)
        expect(hass, steps, "waiting")
    hass.post(reload)
    expect(hass, steps, "done")
    paths = [effect.path for effect in destination.effects("telegram")]
    assert sum(path.endswith("sendMessage") for path in paths) == 2


def test_mail_arrives_once_when_its_server_is_back(hass, mail):
    steps = {
        "mail_entity": message("notify.send_message", "notify.smtp_me"),
        "mail_action": message("notify.smtp"),
    }
    mail.messages.clear()
    with stopped(mail):
        start(hass, steps)
        expect(hass, steps, "waiting")
    expect(hass, steps, "done")
    assert len(mail.messages) == 2


def test_mail_that_may_have_been_taken_is_not_sent_again(hass, mail):
    mail.messages.clear()
    # The integration tries a second time by itself, and that try is turned away.
    mail.replies.extend([DROP, "451 Later"])
    start(hass, {"mail_lost": message("notify.send_message", "notify.smtp_me")})
    expect(hass, ["mail_lost"], "in_doubt")
    assert len(mail.messages) == 1


def test_mqtt_publishes_once_when_the_broker_is_back(hass, broker):
    steps = {
        f"qos{qos}": call("mqtt.publish", topic=f"qos{qos}", qos=qos) for qos in (0, 1)
    }
    seen = len(hass.log())
    with stopped(broker):
        until(lambda: "The connection was lost" in hass.log()[seen:])
        start(hass, steps)
        expect(hass, ["qos0"], "waiting")
        expect(hass, ["qos1"], "in_doubt")
    expect(hass, ["qos0"], "done")
    # The client has kept the second message, and sends it by itself.
    until(lambda: broker.received("qos1"))
    assert [broker.received(name) for name in steps] == [1, 1]


def test_mqtt_with_no_acknowledgement_is_in_doubt(hass, broker):
    broker.process.freeze()
    try:
        start(hass, {"no_ack": call("mqtt.publish", topic="no_ack", qos=1)})
        expect(hass, ["no_ack"], "in_doubt")
    finally:
        broker.process.thaw()
    assert until(lambda: broker.received("no_ack")) == 1


def test_a_device_that_a_call_reaches_in_turn_gets_it_when_it_is_back(
    hass, destination
):
    speaker = {"media_player_entity_id": "media_player.speaker", "message": "Leak"}
    devices = {
        "light.apply": call("scene.apply", entities={"light.apply": "on"}),
        "light.scene": {"scene": "scene.evening"},
        "light.member": call("light.turn_on", "light.group"),
        "light.behind": call("switch.turn_on", "switch.front"),
        "media_player.speaker": call("tts.speak", "tts.voice", **speaker),
    }
    steps = {name.partition(".")[2]: step for name, step in devices.items()}
    hass.call("acme", "connect", {"devices": [*devices], "available": False})
    start(hass, steps)
    expect(hass, steps, "waiting")
    hass.call("acme", "connect", {"devices": [*devices], "available": True})
    expect(hass, steps, "done")
    assert [len(destination.calls(name)) for name in devices] == [1] * len(devices)


def test_a_setting_that_is_lost_is_sent_again_and_a_pulse_is_not(hass, destination):
    destination.script("light.deaf", status(202))
    destination.script("light.slow", HANG)
    destination.script("switch.slow", COMMIT_THEN_HANG)
    steps = {
        "deaf": call("light.turn_on", "light.deaf"),
        "slow": call("light.turn_on", "light.slow"),
        "pulse": call("switch.turn_on", "switch.slow"),
    }
    start(hass, steps, verify_timeout=1)
    until(lambda: hass.state("light.deaf") == hass.state("light.slow") == "on")
    expect(hass, ["deaf", "slow"], "done")
    expect(hass, ["pulse"], "in_doubt")
    for device in ("light.deaf", "light.slow", "switch.slow"):
        assert destination.ids(device) == ["on"]


def test_an_infrared_television_gets_its_power_key_once(hass, destination):
    destination.script("infrared.blaster", COMMIT_THEN_HANG)
    start(hass, {"tv": call("media_player.turn_off", "media_player.lg_tv")})
    expect(hass, ["tv"], "in_doubt")
    repeat(hass, ["tv"])
    assert destination.ids("infrared.blaster") == ["key"]


def test_what_has_partly_happened_is_never_repeated(hass, destination):
    destination.behave("confirm", status(429))
    lists = ["todo.rich", "todo.plain"]
    confirm_at = destination.url("confirm")
    steps = {
        "lists": call("todo.add_item", lists, item="Milk", description="Two"),
        "order": call("acme.order", name="order", id="a", confirm_at=confirm_at),
        "loop": call("acme.be_own_cause", name="loop", id="a"),
        "unprintable": call("acme.be_unprintable", name="unprintable", id="a"),
        "bell": {"event": "ring", "event_data": {"door": "{{ 1 / 0 }}"}},
    }
    with hass.subscribe({"type": "subscribe_events", "event_type": "ring"}) as rings:
        start(hass, steps)
        expect(hass, steps, "in_doubt")
        repeat(hass, steps)
        assert len(rings) == 1
    for name in ("todo.rich", "order", "loop", "unprintable"):
        assert len(destination.effects(name)) == 1


def test_a_rest_command_waits_as_told_and_is_not_fooled_by_a_redirect(
    hass, destination
):
    hass.call("rest_command", "send", post("page")["data"])
    page = {"Location": destination.url("page/a")}
    destination.behave("moved", Behaviour(commit=False, status=301, headers=page))
    destination.script("later", status(429, retry_after=3))
    start(hass, {name: post(name) for name in ("moved", "later")})
    expect(hass, ["later"], "done")
    first, second = destination.calls("later")
    assert second.time - first.time >= 3
    assert state_of(hass, "moved", "a") == "failed"
    assert "301" in letters(hass, "moved")[0]["error"]
