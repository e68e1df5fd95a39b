"""Real senders' deliveries at a real Home Assistant, and the page of its webhooks."""

from contextlib import ExitStack
import select
import socket

from playwright.sync_api import expect
import psutil
import pytest

from rig import LOOPBACK
from rig.behaviours import status
from rig.waiting import until
from tests.configs import from_blueprint
from tests.senders import NAMED, SECRET, UNNAMED

from .asking import ask, letters, wait_for_letters, wait_until_idle
from .screens import (  # noqa: F401
    browser_fixture,
    button,
    follow,
    go_fixture,
    leave,
    link,
    page_fixture,
    tab,
    wait_for_saved_automation,
)

MIB = 1024 * 1024
PATH = "/api/run_once/webhook"
NAME = "Run Once: relay a webhook"
CLOUD_URL = "https://hooks.example.com/abc"
# A real login would need the internet, so the cloud's part of two answers is added.
WITH_CLOUD = """url => {
    const { connection } = document.querySelector("home-assistant").hass;
    const send = connection.sendMessagePromise.bind(connection);
    const exposed = new Set();
    connection.sendMessagePromise = async (message) => {
        if (message.type === "cloud/cloudhook/create")
            return exposed.add(message.webhook_id);
        const answer = await send(message);
        if (message.type === "run_once/webhooks")
            for (const it of answer.items.filter((it) => !it.local_only)) {
                it.cloud_id = `run_once_${it.path.split("/").pop()}`;
                it.cloud_url = exposed.has(it.cloud_id) ? url : null;
            }
        return answer;
    };
}"""


@pytest.fixture(scope="module")
def inbox(tmp_path_factory):
    return tmp_path_factory.mktemp("inbox")


@pytest.fixture(scope="module")
def hass(make_shared_hass, inbox):
    allowed = {"allowlist_external_dirs": [str(inbox)]}
    return make_shared_hass(
        {"recorder": {"commit_interval": 0}, "homeassistant": allowed}
    )


def relay(destination, name, **inputs):
    inputs = {"webhook_id": name, "url": destination.url(name)} | inputs
    return from_blueprint("webhook_relay", name, **inputs)


def send(hass, name, sample, **options):
    path = f"{PATH}/{name}"
    return hass.anonymous.post(
        path, data=sample.body, headers=sample.headers, **options
    )


def test_each_sender_acts_once_for_each_event_with_no_key_written(hass, destination):
    services = NAMED | UNNAMED
    names = {sender: f"sender_{n}" for n, sender in enumerate(services)}
    hass.set_automations(
        [
            relay(destination, names[sender], secret=SECRET if it.sign else "")
            for sender, it in services.items()
        ]
    )
    heard = {}
    for sender, service in services.items():
        name, story = names[sender], service.story()
        if service.sign:
            story = [service.signed(it, f"{hass.url}{PATH}/{name}") for it in story]
        answers = [send(hass, name, it).status for it in story]
        wait_until_idle(hass, name)
        heard[sender] = answers, len(destination.effects(name)), letters(hass, name)

    named = {sender: (it.answers, 2, []) for sender, it in NAMED.items()}
    assert heard == named | dict.fromkeys(UNNAMED, ([202, 202, 202], 3, []))


def test_only_the_latest_state_of_a_thing_has_duplicates(hass, destination):
    hass.set_automations([relay(destination, "door")])

    def report(*states):
        bodies = ({"id": "door-1", "state": it} for it in states)
        answers = [hass.anonymous.post(f"{PATH}/door", it).status for it in bodies]
        wait_until_idle(hass, "door")
        return answers

    assert report("open", "open", "shut", "open") == [202, 200, 202, 202]
    hass.restart(kill=True)
    assert report("open", "shut", "shut") == [200, 202, 200]
    states = [it.json["state"] for it in destination.effects("door")]
    assert sorted(states) == ["open", "open", "shut", "shut"]


def test_a_trigger_protects_an_automation_with_no_label_and_no_claim(
    hass, destination, inbox, request
):
    def bare(name, trigger, **options):
        request = {"url": destination.url(name), "method": "POST"}
        return {
            "alias": name,
            "triggers": [{"trigger": f"run_once.{trigger}", "options": options}],
            "actions": [{"action": "run_once.request", "data": request}],
        }

    for name in "abc":
        (inbox / name).write_text(name)
    hass.set_automations(
        [
            bare("bare", "webhook", webhook_id="bare") | {"id": "bare"},
            bare("no_id", "webhook", webhook_id="no_id"),
            bare("scans", "file", folder=str(inbox), settle=0) | {"id": "scans"},
        ]
    )

    def post_to_both():
        return [
            hass.anonymous.post(f"{PATH}/{it}", {"id": "a"}).status
            for it in ("bare", "no_id")
        ]

    assert post_to_both() == [202, 202]
    until(lambda: len(destination.effects("scans")) == 3)
    wait_until_idle(hass, "scans")
    hass.restart()
    assert post_to_both() == [200, 200]
    (inbox / "d").write_text("d")
    until(lambda: len(destination.effects("scans")) > 3)
    wait_until_idle(hass, "scans")
    counts = [len(destination.effects(it)) for it in ("bare", "no_id", "scans")]
    assert counts == [1, 1, 4]
    # A page that was open before the restart would take seconds to connect again.
    panel = request.getfixturevalue("go")("automations")
    expect(panel.get_by_text("Protected by its trigger")).to_have_count(3)


def test_no_credential_is_kept_or_shown(hass, destination):
    hass.set_automations([relay(destination, "paid", secret=SECRET)])
    destination.behave("paid", status(400))
    github = NAMED["GitHub"]
    good = github.signed(github.story()[0])
    forged = github.signed(github.story()[2], secret="other")
    signatures = [it.headers["X-Hub-Signature-256"] for it in (good, forged)]
    good.headers.update(
        {"X-Api-Key": "key-71c0ffee", "X-Original-Uri": "/?token=token-5ca1ab1e"}
    )
    with hass.subscribe({"type": "subscribe_events"}) as events:
        assert send(hass, "paid", forged).status == 401
        assert (
            send(hass, "paid", good, params={"token": "token-5ca1ab1e"}).status == 202
        )
        (letter,) = wait_for_letters(hass, "paid")
        until(lambda: "run_once_dead_letter" in str(events))

    item = {"domain": "automation", "item_id": "paid"}
    (run,) = hass.ws({"type": "trace/list", **item})
    trace = hass.ws({"type": "trace/get", "run_id": run["run_id"], **item})["trace"]
    diagnostics = hass.get(
        f"/api/diagnostics/config_entry/{hass.entries()[0]['entry_id']}"
    )
    assert diagnostics.status == 200
    shown = [letter, events, trace, diagnostics.text, ask(hass, "diagnose"), hass.log()]
    files = [
        *hass.config_dir.glob("*.db*"),
        *hass.config_dir.glob(".storage/run_once*"),
    ]
    stored = b"".join(it.read_bytes() for it in files if it.is_file())
    # The trigger is there, so its credentials would be found too.
    assert "X-GitHub-Event" in str(trace)
    assert b"X-GitHub-Event" in stored
    for text in (SECRET, *signatures, "key-71c0ffee", "token-5ca1ab1e"):
        assert text not in str(shown)
        assert text.encode() not in stored


def test_unfinished_bodies_take_bounded_memory_and_hold_up_no_event(hass, destination):
    hass.set_automations([relay(destination, "slow")])
    head = f"POST {PATH}/slow HTTP/1.1\r\nHost: a\r\nContent-Length: {MIB}\r\n\r\n"
    memory = psutil.Process(hass.pid).memory_info
    before = memory().rss
    with ExitStack() as stack:
        senders = []
        for _ in range(300):
            sender = stack.enter_context(
                socket.create_connection((LOOPBACK, hass.port))
            )
            sender.sendall(head.encode() + b" " * (MIB - 1))
            senders.append(sender)
        answered = until(
            lambda: len(it := select.select(senders, [], [], 0)[0]) > 250 and it
        )
        assert {it.recv(12) for it in answered} == {b"HTTP/1.1 408"}
        assert hass.anonymous.post(f"{PATH}/slow", {"id": "a"}).status == 202
        assert memory().rss - before < 150 * MIB


@pytest.fixture
def box(hass, go, destination):
    """Open the page of two relays with one name, and find the box of either."""

    def named(name, **inputs):
        url = destination.url(name) + "?token=hidden"
        return relay(destination, name, url=url, **inputs) | {"alias": NAME}

    secret = {"secret": "hunter2", "secret_header": "X-Api-Key"}
    hass.set_automations(
        [named("shop", local_only=False, **secret), named("parcels", secret=" ")]
    )
    panel = follow(tab(go("automations"), "Webhooks"))
    return lambda name: panel.locator("section").filter(has_text=f"/{name}")


def knock(hass, path, **headers):
    return hass.anonymous.post(path, {"id": "a"}, headers=headers).status


def test_two_relays_with_one_name_are_told_apart(box, destination):
    for number, name in enumerate(("shop", "parcels"), 1):
        to = destination.url(name).removeprefix("http://")
        expect(box(name)).to_contain_text(f"Forwards to {to} ·")
        expect(box(name).get_by_role("heading")).to_have_text(f"{NAME} ({number})")


def test_a_copied_address_takes_an_event_and_a_secret_of_one_space_is_none(
    hass, page, box, destination
):
    expect(box("parcels")).to_contain_text("No secret is needed")
    page.context.grant_permissions(["clipboard-read"])
    button(box("parcels"), "Copy").click()
    expect(button(box("parcels"), "Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert knock(hass, copied.removeprefix(hass.url)) == 202
    until(lambda: ask(hass, "stats", scope="parcels")["done"])
    assert destination.ids("parcels") == ["a"]


def test_a_wrong_secret_is_shown_beside_its_address(hass, go, box):
    shop = box("shop")
    expect(shop).to_contain_text("The sender needs the secret")
    assert knock(hass, f"{PATH}/shop", **{"X-Api-Key": "wrong"}) == 401
    expect(shop.locator(".alert")).to_contain_text("Its secret did not match")
    expect(box("parcels").locator(".alert")).to_have_count(0)

    assert knock(hass, f"{PATH}/shop", **{"X-Api-Key": "hunter2"}) == 202
    go("webhooks")
    expect(shop).to_contain_text("Last event")
    expect(shop.locator(".alert")).to_have_count(0)


def test_one_press_gets_an_address_from_the_cloud(page, go, box):
    page.evaluate(WITH_CLOUD, CLOUD_URL)
    go("webhooks")
    button(box("shop"), "Get an address from Home Assistant Cloud").press("Enter")
    expect(box("shop").get_by_role("textbox").first).to_have_value(CLOUD_URL)
    expect(box("parcels")).not_to_contain_text("Cloud")


def test_the_form_needs_only_a_whole_address_and_keeps_a_header_as_typed(
    hass, page, destination
):
    hass.set_automations([])
    leave(page, "/config/blueprint/dashboard")
    page.locator("ha-data-table").get_by_text(NAME).click()
    address = page.locator("ha-selector-text").first.get_by_role("textbox")
    address.fill("books.example.com/invoices")
    page.get_by_text("Destination", exact=True).click()
    page.locator("ha-selector-object").get_by_role("button", name="Add").click()
    header = page.locator("dialog-form")
    header.get_by_role("textbox", name="Name").fill("X-Account")
    header.get_by_role("textbox", name="Value").fill("00123")
    header.locator("ha-button[slot=primaryAction]").click()
    expect(header.get_by_role("textbox")).to_have_count(0)
    page.get_by_text("Failures and retries", exact=True).click()
    expect(page.locator("ha-selector-number").get_by_role("spinbutton")).to_be_empty()
    save = button(page, "Save").last
    save.click()
    expect(page.get_by_text("begins with http").first).to_be_visible()
    address.fill(destination.url("typed"))
    save.click()
    wait_for_saved_automation(page)
    until(
        lambda: any(
            it["enabled"] for it in hass.ws({"type": "run_once/webhooks"})["items"]
        )
    )
    # The editor has the link, and no id was typed.
    leave(page, link(page, "Run Once > Webhooks").get_attribute("href"))
    whole = page.locator("run-once-webhooks").get_by_role("textbox").input_value()

    assert knock(hass, whole.removeprefix(hass.url)) == 202
    (call,) = until(lambda: destination.effects("typed"))
    assert call.headers["X-Account"] == "00123"
