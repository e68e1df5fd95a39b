"""Each YAML example in the manual of 0.1.0 still loads and does its job."""

from contextlib import suppress
from datetime import timedelta
import json
from pathlib import Path
import re

import pytest
from pytest_homeassistant_custom_component.common import (
    async_capture_events,
    async_fire_mqtt_message,
    async_mock_service,
)

from homeassistant.components.trace.util import async_list_traces
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.script import Script
from homeassistant.util import dt as dt_util, yaml as yaml_util
from rig import CHECKOUT
from rig.behaviours import COMMIT_THEN_DROP, DROP, Behaviour, status
from tests.configs import guard, rest_commands
from tests.manual import VERSION_1, printed

from .acme import set_up
from .test_alerts import phone  # noqa: F401
from .test_identities import add_buttons, mqtt, with_mqtt  # noqa: F401
from .test_import_files import inbox, polls, until  # noqa: F401

DEVICES = ["light.hall", "fan.cellar", "valve.lawn", "cover.garage", "todo.orders"]
# The examples' rest commands, and the id that each sends.
COMMANDS = {
    "send_post": "{{ text }}",
    "bill": "bill",
    "ship": "ship",
    "store_reading": "{{ value }}",
}


def test_each_example_has_a_test():
    # The card needs a browser.
    tests = Path(__file__), CHECKOUT / "tests/live/test_card.py"
    used = re.findall(r'printed\(\s*"(\w+)"', "".join(it.read_text() for it in tests))
    assert set(used) == {path.stem for path in VERSION_1.iterdir()}
    assert len(set(used)) == 24


@pytest.fixture
async def load(home, destination):
    """Make an example the configuration, beside the rest commands that it names."""
    commands = rest_commands(destination, timeout=600) | {
        name: {"url": f"{destination.url(name)}?id={id_}", "method": "post"}
        for name, id_ in COMMANDS.items()
    }
    commands["list_orders"] = {"url": destination.url("orders")}

    async def load(example, *more):
        automations = [*example.get("automation", ()), *more]
        config = example | {"automation": automations, "rest_command": commands}
        path = home.hass.config.path("configuration.yaml")
        await home.hass.async_add_executor_job(yaml_util.save_yaml, path, config)
        for domain in ("rest_command", "script", "automation"):
            await home.call(f"{domain}.reload")
        await home.finish()
        states = [it.state for it in home.hass.states.async_all("automation")]
        assert states == ["on"] * len(automations)

    yield load
    # Triggers on the clock would leave their timers behind.
    await home.configure()


@pytest.fixture
async def devices(home, acme):
    entries = home.hass.config_entries
    await entries.async_unload(acme.entry_id)
    entries.async_update_entry(acme, data=acme.data | {"entities": DEVICES})
    assert await entries.async_setup(acme.entry_id)
    await home.finish()
    return home.hass.data["acme"]


@pytest.fixture
def notices(home):
    return async_mock_service(home.hass, "persistent_notification", "create")


@pytest.fixture
async def sender(home, hass_client_no_auth):
    await set_up(home, "webhook", {})
    return await hass_client_no_auth()


def messages(notices):
    return [call.data["message"] for call in notices]


async def take(home, step):
    """Run an action call as Settings > Tools does, and return its response."""
    steps = cv.SCRIPT_SCHEMA([step | {"response_variable": "answer"}])
    script = Script(home.hass, steps, "example", "websocket_api")
    return (await script.async_run(context=Context())).variables["answer"]


async def rest(home):
    """Move the clock, between runs only, until nothing runs or waits."""

    async def resting():
        stats = await home.ask("stats")
        return not stats["running"] and not stats["waiting"]

    await until(home, resting)


async def reach(home, hour):
    """Move the clock to just past the next time that it shows this hour."""
    now = dt_util.now()
    ahead = now.replace(hour=hour, minute=0, second=0, microsecond=550_000) - now
    await home.jump(seconds=(ahead % timedelta(days=1)).total_seconds())


async def press_run(home):
    """Press the editor's Run, which skips the trigger."""
    [entity_id] = home.hass.states.async_entity_ids("automation")
    await home.call("automation.trigger", entity_id=entity_id)


async def test_an_order_is_announced_once(home, load, notices):
    await load(printed("readme_1"))
    await home.deliver("order_placed", 1, 1, 2)
    assert sorted(messages(notices)) == ["Order 1 is in.", "Order 2 is in."]


@pytest.mark.parametrize("fate", [Behaviour(), status(503), DROP, COMMIT_THEN_DROP])
async def test_an_invoice_arrives_once_whatever_its_first_call_meets(
    home, load, destination, fate
):
    await load(printed("guard_1", {"https://billing.example.com/": destination.url()}))
    destination.script("invoices", fate)

    async def done():
        return await home.state_of("invoices", "a 1") == "done"

    for _ in range(2):
        home.fire("invoice_ready", "a 1")
        await home.until(done, step=1)
        await home.finish()
    assert destination.ids("invoices") == ["a 1"]
    assert destination.lookups("invoices")
    assert await home.letters() == []


async def test_a_post_is_retried_after_a_503_and_never_repeated_in_doubt(
    home, load, destination, sender
):
    await load(printed("guard_2"))
    destination.script("send_post", status(503), status(503), COMMIT_THEN_DROP)
    for channel in ["doubt", "fine"] * 2:
        body = {"id": 1, "channel": channel, "text": channel}
        await sender.post("/api/webhook/choose-a-long-random-id", json=body)
        await rest(home)
    assert destination.ids("send_post") == ["doubt", "fine"]
    assert await home.reasons() == ["in_doubt"]


async def test_a_retry_of_the_shipping_does_not_bill_again(home, load, destination):
    await load(printed("guard_3"))
    for name in ("bill", "ship"):
        destination.script(name, status(503))
    for order, effects in [(1, 1), (1, 1), (2, 2)]:
        # The caller hears of the first attempt's failure.
        with suppress(HomeAssistantError):
            await home.call("script.bill_and_ship", order=order)
        await rest(home)
        assert len(destination.ids("bill")) == len(destination.ids("ship")) == effects
    assert await home.letters() == []


@with_mqtt
async def test_an_mqtt_button_toggles_once_for_each_press(
    home,
    load,
    destination,
    devices,
    mqtt,  # noqa: F811
):
    await load(printed("buttons_1"))
    for commands in (["on"], ["on", "off"]):
        for _ in range(3):
            async_fire_mqtt_message(
                home.hass, "zigbee2mqtt/hall_button/action", "single"
            )
        await home.finish()
        assert destination.ids("light.hall") == commands
        await home.advance(seconds=4)


async def test_a_zigbee_remote_toggles_once_for_each_press(
    home, load, destination, devices
):
    await load(printed("buttons_2"))
    for commands in (["on"], ["on", "off"]):
        await home.deliver("zha_event", *"aaa", device_ieee="00:11", command="on")
        assert destination.ids("light.hall") == commands
        await home.advance(seconds=4)


async def test_a_doorbell_gives_one_notice_for_each_ring(home, load, destination, acme):
    notifier = {"library": "aiohttp", "url": destination.url("notice"), "link": "cause"}
    await set_up(home, "notify", [{"platform": "acme", "name": "notify", **notifier}])
    [bell] = await add_buttons(home.hass, "front_door")
    await load(printed("doorbell_1"))
    destination.script("notice", status(503))
    for rings in (1, 2):
        await bell.press()
        await rest(home)
        await bell.online(False)
        await bell.online(True)
        await home.advance(seconds=1)
        assert destination.ids("notice") == ["Someone is at the door"] * rings


async def test_a_garage_is_told_again_only_if_it_has_not_moved(
    home, load, destination, devices
):
    await load(printed("doors_1"))
    destination.script("cover.garage", Behaviour(status=202))
    await reach(home, 22)

    async def moves():
        return home.hass.states.is_state("cover.garage", "closing")

    await home.until(moves, step=1)
    await press_run(home)
    devices["cover.garage"].arrive()
    await rest(home)
    assert destination.ids("cover.garage") == ["close", "close"]
    assert await home.letters() == []


async def run_for(home, destination, device, hour, minutes):
    """Let a daily run begin, try to start it again, and see it end on time."""
    calls = async_capture_events(home.hass, EVENT_CALL_SERVICE)
    before = len(destination.ids(device))
    await reach(home, hour)
    await home.until(lambda: any(call.data["service"] == "sleep" for call in calls))
    await home.jump(minutes=minutes - 1)
    await press_run(home)
    assert len(destination.ids(device)) == before + 1
    await home.jump(minutes=1)
    await rest(home)
    await press_run(home)


async def test_the_lawn_is_watered_once_a_day(home, load, destination, devices):
    await load(printed("watering_1"))
    for days in (1, 2):
        await run_for(home, destination, "valve.lawn", hour=6, minutes=20)
        assert destination.ids("valve.lawn") == ["open", "close"] * days
    assert await home.letters() == []


async def test_the_cellar_is_aired_once_a_day(home, load, destination, devices):
    await load(printed("watering_2"))
    for days in (1, 2):
        await run_for(home, destination, "fan.cellar", hour=5, minutes=60)
        assert destination.ids("fan.cellar") == ["on", "off"] * days
    assert await home.letters() == []


async def test_an_invoice_is_relayed_once(home, load, destination, sender):
    await load(printed("webhooks_1", {"https://books.example.com/": destination.url()}))
    body = {"id": "inv-001", "total": 120}
    for expected in (202, 200):
        path = "/api/run_once/webhook/invoices-5f0c1d7e9a42"
        assert (await sender.post(path, json=body)).status == expected
        await home.finish()
    assert [call.json for call in destination.effects("invoices")] == [body]


async def test_a_parcel_is_announced_once(home, load, notices, sender):
    await load(printed("webhooks_2"))
    for key, expected in [("1", 202), ("1", 200), ("2", 202)]:
        answer = await sender.post(
            "/api/run_once/webhook/parcels-b81e44c0d263",
            json={"sender": "Ann"},
            headers={"Idempotency-Key": key},
        )
        assert answer.status == expected
        await home.finish()
    assert messages(notices) == ["Parcel from Ann"] * 2


async def handle_files(home, folder, command, ending):
    """Drop two files and a copy, and return how often a shell command got one."""
    await set_up(home, "shell_command", {command: "mktemp {{ path }}.seen.XXXX"})
    for name, text in [("a", "one"), ("copy", "one"), ("b", "two")]:
        (folder / f"{name}.{ending}").write_text(text)
    (folder / "other.txt").write_text("three")
    duplicates = "sensor.run_once_duplicates"
    await until(home, lambda: home.hass.states.is_state(duplicates, "1"))
    await until(home, lambda: len([*folder.glob("*.seen.*")]) >= 2)
    await polls(home)
    return len([*folder.glob("*.seen.*")])


async def test_a_statement_is_imported_once_under_any_name(home, load, inbox):  # noqa: F811
    await load(printed("import_files_1", {"/media/statements": inbox}))
    assert await handle_files(home, inbox, "import_statement", "csv") == 2


async def test_a_scan_is_printed_once_under_any_name(home, load, inbox):  # noqa: F811
    await load(printed("import_files_2", {"/media/scans": inbox}))
    assert await handle_files(home, inbox, "print", "pdf") == 2


async def test_each_fetched_order_is_added_once(home, load, destination, devices):
    await load(printed("import_items_1"))
    for ids in ("ab", "abc"):
        orders = [{"id": it, "title": it} for it in ids]
        destination.behave_on_lookup(
            "orders",
            Behaviour(status=203, body=json.dumps({"orders": orders}).encode()),
        )
        await home.advance(minutes=15)
        await home.until(lambda ids=ids: ids[-1] in destination.ids("todo.orders"))
        await rest(home)
        assert sorted(destination.ids("todo.orders")) == list(ids)


async def test_each_reading_is_stored_once_through_a_503(home, load, destination):
    await load(printed("import_items_2"))
    destination.script("store_reading", status(503))
    for values in ("abc", "bcd"):
        rows = [{"id": it, "value": it} for it in values]
        await home.deliver("readings", "list", rows=rows)
        await rest(home)
    assert sorted(destination.ids("store_reading")) == list("abcd")


async def leave_letters(home, destination, name, *ids):
    destination.script(name, *[status(400)] * len(ids))
    await home.deliver(name, *ids)


async def test_a_phone_hears_of_letters_once_and_replays_them(
    home,
    load,
    destination,
    phone,  # noqa: F811
):
    example = printed("alerts_1", {"0d6f3c1b9e8a47d2b5c4a1f07e92d3b6": phone.id})
    await load(example, guard("job"))
    await leave_letters(home, destination, "job", "a", "b")
    await until(home, lambda: phone.notices)
    await phone.press(phone.notices[0], "Replay")
    await rest(home)
    await home.advance(minutes=20)
    assert [it["title"] for it in phone.notices] == ["Run Once: 2 things went wrong"]
    assert sorted(destination.ids("job")) == ["a", "b"]


async def test_letters_are_reported_once_as_json(home, load, destination):
    example = printed("alerts_2", {"https://errors.example.com/": destination.url()})
    await load(example, guard("job"))
    await leave_letters(home, destination, "job", "a", "b")
    await until(home, lambda: destination.effects("home"))
    await home.advance(minutes=20)
    [report] = destination.effects("home")
    assert sorted(it["key"] for it in report.json["letters"]) == ["a", "b"]


async def test_a_replay_takes_only_the_failed_letters_of_its_scope(
    home, load, destination
):
    await load({}, guard("invoices"), guard("other"))
    for name in ("invoices", "other"):
        await leave_letters(home, destination, name, "a")
    destination.script("invoices", DROP)
    await home.deliver("invoices", "in doubt")
    for _ in range(2):
        await take(home, printed("actions_1"))
        await rest(home)
    assert (destination.ids("invoices"), destination.ids("other")) == (["a"], [])


async def test_events_that_met_a_paused_breaker_are_replayed_once(
    home, load, destination
):
    await load({}, guard("forward_invoices", breaker="forward_invoices"))
    await home.deliver("forward_invoices", "a")
    switch = "switch.forward_invoices_paused"
    await home.until(lambda: home.hass.states.get(switch), step=0.1)
    await home.call("switch.turn_on", entity_id=switch)
    await home.deliver("forward_invoices", "b")
    await home.call("switch.turn_off", entity_id=switch)
    assert destination.ids("forward_invoices") == ["a"]
    for _ in range(2):
        await take(home, printed("troubleshooting_1"))
        await rest(home)
    assert destination.ids("forward_invoices") == ["a", "b"]


async def test_a_doorbell_keeps_more_traces_and_its_replay_is_diagnosed(
    home, load, notices
):
    [bell] = await add_buttons(home.hass, "doorbell")
    await load(printed("troubleshooting_3"))
    for _ in range(6):
        await home.advance(minutes=5)
        await bell.press()
    await bell.online(False)
    await home.advance(minutes=5)
    await bell.online(True)
    assert len(notices) == 8
    assert len(await async_list_traces(home.hass, "automation", None)) == 8
    answer = await take(home, printed("troubleshooting_2"))
    assert [it["cause"] for it in answer["findings"]] == ["replay_after_unavailable"]


async def test_a_lookup_shows_a_done_key_and_its_duplicate(home, load, destination):
    await load({}, guard("forward_invoices"))
    for _ in range(2):
        await home.deliver("forward_invoices", "inv-1042")
    answer = await take(home, printed("troubleshooting_4"))
    assert answer["state"] == "done"
    assert [it["same_data"] for it in answer["refused"]] == [True]
    assert destination.ids("forward_invoices") == ["inv-1042"]
