"""A relay through an outage, and its alert through a crash."""

import pytest

from rig.behaviours import OK, status
from rig.waiting import until
from tests.configs import from_blueprint

from .asking import letters, reasons, skip, wait_for_letters, wait_until_idle


@pytest.fixture(scope="module")
def hass(make_shared_hass):
    return make_shared_hass({"mobile_app": {}})


def relay(destination, name):
    url = destination.url(name)
    return from_blueprint("webhook_relay", name, webhook_id=f"{name}-id", url=url)


def post(hass, name, id_):
    body = {"id": id_, "text": "Test", "channel": "twitter"}
    return hass.anonymous.post(f"/api/run_once/webhook/{name}-id", body)


EVENTS = [f"e2e-00{number}" for number in range(1, 7)]
COOLDOWN = 300


def open_the_breaker(hass, destination, name, *others):
    """Send five events to a destination that is down, and then a sixth."""
    hass.set_automations([relay(destination, name), *others])
    destination.behave(name, status(503))
    assert [post(hass, name, id_).status for id_ in EVENTS[:5]] == [202] * 5
    failed = wait_for_letters(hass, name, 5)
    assert sorted(letter["payload"]["id"] for letter in failed) == EVENTS[:5]
    until(lambda: hass.state(f"sensor.{name}_breaker") == "open")

    sixth = post(hass, name, EVENTS[5])
    assert (sixth.status, sixth.json["outcome"]) == (503, "breaker_open")
    assert 200 < int(sixth.headers["Retry-After"]) <= COOLDOWN
    assert post(hass, name, EVENTS[5]).status == 503
    assert reasons(hass, name) == ["failed"] * 5 + ["rejected"]
    assert sorted(call.id for call in destination.calls(name)) == sorted(EVENTS[:5] * 4)


def see_all_arrive_once(hass, destination, name):
    wait_for_letters(hass, name, 0)
    wait_until_idle(hass, name)
    assert [post(hass, name, id_).status for id_ in EVENTS] == [200] * 6
    assert sorted(destination.ids(name)) == EVENTS
    until(lambda: hass.state(f"sensor.{name}_breaker") == "closed")
    assert f"{name}-id" not in hass.log()


def test_an_outage_heals_by_itself(hass, destination):
    open_the_breaker(hass, destination, "posts")
    destination.behave("posts", OK)
    skip(hass, COOLDOWN)
    see_all_arrive_once(hass, destination, "posts")


def test_after_kill_9_an_outage_heals_and_a_generated_id_holds(hass, destination):
    no_id = from_blueprint("webhook_relay", "no_id", url=destination.url("no_id"))
    open_the_breaker(hass, destination, "orders", no_id)
    addresses = hass.ws({"type": "run_once/webhooks"})["items"]
    (generated,) = (it["path"] for it in addresses if it["name"] == "no_id")
    hass.kill()
    destination.behave("orders", OK)
    hass.shim.advance_clock(COOLDOWN)
    hass.start()
    see_all_arrive_once(hass, destination, "orders")
    assert hass.anonymous.post(generated, {"id": "a"}).status == 202
    # The next test's reload would cut it off, and leave a letter.
    until(lambda: destination.effects("no_id"))
    wait_until_idle(hass, "no_id")


def test_an_outage_of_two_hours_heals_too(hass, destination):
    open_the_breaker(hass, destination, "stock")
    skip(hass, 2 * 3600)
    # One probe finds it still down, and the others go on waiting.
    until(lambda: len(destination.calls("stock")) > 20)
    until(lambda: hass.state("sensor.stock_breaker") == "open")
    assert (len(destination.calls("stock")), len(letters(hass, "stock"))) == (21, 6)
    destination.behave("stock", OK)
    skip(hass, COOLDOWN)
    see_all_arrive_once(hass, destination, "stock")


def test_the_buttons_of_an_alert_work_after_kill_9(hass, destination):
    about = ("app_id", "app_name", "app_version", "device_name", "device_id")
    device = ("manufacturer", "model", "os_name", "os_version")
    push = {"push_token": "t", "push_url": destination.url("phone")}
    registration = dict.fromkeys(about + device, "phone") | {"app_data": push}
    phone = hass.post("/api/mobile_app/registrations", registration).json["webhook_id"]
    # Home Assistant saves a new device late, or when it stops.
    hass.restart()
    devices = hass.ws({"type": "config/device_registry/list"})
    phones = [device["id"] for device in devices if device["name"] == "phone"]
    alert = from_blueprint("dead_letter_alert", "alert", phones=phones, gather=0)
    hass.set_automations([relay(destination, "bills"), alert])
    destination.behave("bills", status(400))

    post(hass, "bills", "told")
    until(lambda: destination.calls("phone"))
    post(hass, "bills", "held back")
    wait_for_letters(hass, "bills", 2)
    hass.restart(kill=True)

    until(lambda: len(destination.calls("phone")) == 2)
    before, after = (call.json for call in destination.calls("phone"))
    assert before["title"] == after["title"] == "Run Once: something went wrong"
    destination.behave("bills", OK)
    event = {
        "event_type": "mobile_app_notification_action",
        "event_data": {"action": before["data"]["actions"][0]["action"]},
    }
    hass.anonymous.post(f"/api/webhook/{phone}", {"type": "fire_event", "data": event})
    wait_for_letters(hass, "bills", 1)
    assert destination.ids("bills") == ["told"]
    assert letters(hass, "bills")[0]["payload"]["id"] == "held back"
