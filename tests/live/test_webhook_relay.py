"""A relay through an outage, and its alert through a crash."""

import pytest

from rig.behaviours import OK, status
from rig.waiting import until
from tests.configs import from_blueprint

from .asking import ask, letters, reasons, wait_for_letters, wait_until_idle


@pytest.fixture(scope="module")
def hass(make_shared_hass):
    return make_shared_hass({"mobile_app": {}})


def relay(destination, name):
    url = destination.url(name)
    return from_blueprint("webhook_relay", name, webhook_id=f"{name}-id", url=url)


def post(hass, name, id_):
    body = {"id": id_, "text": "Test", "channel": "twitter"}
    return hass.anonymous.post(f"/api/run_once/webhook/{name}-id", body)


def test_a_relay_acts_once_and_loses_nothing_in_an_outage(hass, destination):
    hass.set_automations([relay(destination, "posts")])
    assert [post(hass, "posts", "e2e-001").status for _ in range(2)] == [202, 200]
    wait_until_idle(hass, "posts")
    assert destination.ids("posts") == ["e2e-001"]

    destination.stop()
    others = [f"e2e-00{number}" for number in range(2, 7)]
    assert [post(hass, "posts", id_).status for id_ in others] == [202] * 5
    failed = wait_for_letters(hass, "posts", 5, timeout=60)
    assert sorted(letter["payload"]["id"] for letter in failed) == others
    until(lambda: hass.state("sensor.posts_breaker") == "open")

    # It listens again, so that a call would be counted.
    destination.start()
    sixth = post(hass, "posts", "e2e-007")
    assert sixth.status == 503
    assert 200 < int(sixth.headers["Retry-After"]) <= 300
    wait_until_idle(hass, "posts")
    assert len(destination.calls("posts")) == 1
    assert reasons(hass, "posts") == ["failed"] * 5 + ["rejected"]

    hass.call("run_once", "reset_breaker", {"breaker": "posts"})
    assert ask(hass, "replay", all=True)["replayed"] == 6
    wait_for_letters(hass, "posts", 0)
    assert post(hass, "posts", "e2e-007").status == 200
    assert sorted(destination.ids("posts")) == ["e2e-001", *others, "e2e-007"]
    assert "posts-id" not in hass.log()


def test_the_buttons_of_an_alert_work_after_kill_9(hass, destination):
    about = ("app_id", "app_name", "app_version", "device_name", "device_id")
    device = ("manufacturer", "model", "os_name", "os_version")
    push = {"push_token": "t", "push_url": destination.url("phone")}
    registration = dict.fromkeys(about + device, "phone") | {"app_data": push}
    phone = hass.post("/api/mobile_app/registrations", registration).json["webhook_id"]
    devices = hass.ws({"type": "config/device_registry/list"})
    phones = [device["id"] for device in devices if device["name"] == "phone"]
    alert = from_blueprint("dead_letter_alert", "alert", phones=phones, gather=0)
    hass.set_automations([relay(destination, "bills"), alert])
    destination.behave("bills", status(400))

    post(hass, "bills", "told")
    until(lambda: destination.calls("phone"))
    post(hass, "bills", "held back")
    wait_for_letters(hass, "bills", 2)
    # Home Assistant saves a new device some seconds late.
    registry = hass.config_dir / ".storage" / "core.device_registry"
    until(lambda: registry.exists() and phones[0] in registry.read_text(), 30)
    hass.restart(kill=True)

    until(lambda: len(destination.calls("phone")) == 2)
    before, after = (call.json for call in destination.calls("phone"))
    assert before["title"] == after["title"] == "Run Once: a dead letter"
    destination.behave("bills", OK)
    event = {
        "event_type": "mobile_app_notification_action",
        "event_data": {"action": before["data"]["actions"][0]["action"]},
    }
    hass.anonymous.post(f"/api/webhook/{phone}", {"type": "fire_event", "data": event})
    wait_for_letters(hass, "bills", 1)
    assert destination.ids("bills") == ["told"]
    assert letters(hass, "bills")[0]["payload"]["id"] == "held back"
