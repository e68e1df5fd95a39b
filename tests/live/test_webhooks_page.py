"""The page of webhooks, and the forms that lead to it."""

from playwright.sync_api import expect
import pytest

from rig.browser import navigate, visit
from rig.waiting import until
from tests.configs import from_blueprint, on_event

from .screens import browser_fixture, button  # noqa: F401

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
def hass(make_shared_hass, destination):
    def relay(name, **inputs):
        inputs |= {"webhook_id": name, "url": destination.url(name) + "?token=hidden"}
        return from_blueprint("webhook_relay", name, **inputs) | {"alias": NAME}

    request = {"action": "run_once.request", "data": {}}
    automations = [
        relay("shop", secret="hunter2", secret_header="X-Api-Key", local_only=False),
        relay("parcels", secret=" "),
        {"id": "edited", "triggers": on_event("edited"), "actions": [request]},
    ]
    return make_shared_hass({"automation": automations})


@pytest.fixture(scope="module")
def page(hass, browser):
    with visit(browser, hass, "/run-once/webhooks") as opened:
        # The first load of the frontend is slow on a busy machine.
        opened.locator("run-once-panel").wait_for(timeout=120_000)
        yield opened


def box(page, name):
    navigate(page, "/run-once/webhooks")
    return page.locator("run-once-webhooks section").filter(has_text=f"/{name}")


def send(hass, name, **headers):
    path = f"/api/run_once/webhook/{name}"
    return hass.anonymous.post(path, {"id": "a"}, headers=headers).status


def test_two_relays_with_one_name_are_told_apart(page, destination):
    for number, name in enumerate(("shop", "parcels"), 1):
        to = destination.url(name).removeprefix("http://")
        expect(box(page, name)).to_contain_text(f"Forwards to {to} ·")
        expect(box(page, name).get_by_role("heading")).to_have_text(
            f"{NAME} ({number})"
        )


def test_a_secret_of_one_space_is_shown_as_none(hass, page):
    expect(box(page, "parcels")).to_contain_text("No secret is needed")
    assert send(hass, "parcels") == 202


def test_a_wrong_secret_is_shown_beside_its_address(hass, page):
    shop = box(page, "shop")
    expect(shop).to_contain_text("The sender needs the secret")
    assert send(hass, "shop", **{"X-Api-Key": "wrong"}) == 401
    expect(shop.locator(".alert")).to_contain_text("Its secret did not match")
    expect(page.locator("run-once-webhooks section .alert")).to_have_count(1)

    assert send(hass, "shop", **{"X-Api-Key": "hunter2"}) == 202
    expect(shop.locator(".alert")).to_have_count(0)
    expect(shop).to_contain_text("Last event")


def test_one_press_gets_an_address_from_the_cloud(page):
    page.evaluate(WITH_CLOUD, CLOUD_URL)
    shop = box(page, "shop")
    button(shop, "Get an address from Home Assistant Cloud").press("Enter")
    expect(shop.get_by_role("textbox").first).to_have_value(CLOUD_URL)
    expect(box(page, "parcels")).not_to_contain_text("Cloud")


def test_the_url_of_a_request_keeps_the_focus_while_braces_are_typed(hass, page):
    url = "https://example.com/{{ trigger.id }}/done"
    navigate(page, "/config/automation/edit/edited")
    page.locator("ha-automation-action-row").click()
    row = page.locator("ha-service-control ha-settings-row").first
    row.get_by_role("textbox").click()
    page.keyboard.type(url, delay=30)
    expect(row.get_by_role("textbox")).to_be_focused()
    button(page, "Save").click()

    def saved():
        return hass.get("/api/config/automation/config/edited").json["actions"][0]

    until(lambda: saved()["data"].get("url") == url, seen=saved)
