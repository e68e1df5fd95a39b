"""The card, in Chromium, on a real Home Assistant."""

import json
import re

from playwright.sync_api import expect
import pytest

from rig.browser import navigate, set_dashboard, visit
from rig.waiting import until
from tests.configs import guard, rest_commands
from tests.manual import printed

from .asking import ask, wait_for_state
from .screens import browser_fixture, fail_fixture, link  # noqa: F401

# Home Assistant sets this integration up after its frontend, and before all others.
EARLY = "mqtt_eventstream"
SLOW_SETUP = """
import asyncio

async def async_setup(hass, config):
    hass.states.async_set("sensor.start", "held")
    while hass.states.is_state("sensor.start", "held"):
        await asyncio.sleep(0.1)
    return True
"""


@pytest.fixture(scope="module")
def config(destination):
    post = guard("post", retries=0, breaker="Shop") | {"alias": "post"}
    return {"rest_command": rest_commands(destination, 20), "automation": [post]}


@pytest.fixture(scope="module")
def hass(make_shared_hass, config):
    return make_shared_hass(config)


@pytest.fixture(scope="module")
def board(hass):
    return set_dashboard(hass, printed("card_1"))


@pytest.fixture(scope="module")
def page(hass, browser, board):
    with visit(browser, hass, board) as opened:
        yield opened


@pytest.fixture(autouse=True)
def no_letter_is_left(hass):
    yield
    ask(hass, "discard", all=True)


def address(hass):
    return re.search(r"/run_once_static/[^\"]+", hass.get("/").text)[0]


def test_the_card_follows_changes_and_leads_to_the_panel(hass, page, board, fail):
    card = page.locator("run-once-card")
    expect(link(card, "0 Dead letters")).to_be_visible()
    expect(card.get_by_role("heading")).to_have_text("Deliveries")
    hass.shim.fill_disk("run_once.db")
    try:
        hass.fire("post", {"id": "held"})
        expect(card.get_by_role("alert")).to_contain_text("database is full")
    finally:
        hass.shim.free_disk()
    expect(link(card, "0 Dead letters")).to_be_visible()
    wait_for_state(hass, "post", "held", "done")

    fail("post", "a")
    hass.call_many("run_once", "record_failure", [{"breaker": "Shop"}] * 5)
    breaker = link(card, re.compile("^Shop "))
    expect(breaker).to_contain_text(re.compile("Open.*next test"))
    hass.call("run_once", "reset_breaker", {"breaker": "Shop"})
    expect(breaker).to_have_count(0)
    link(card, "post 1 dead letter").click()
    expect(page.get_by_role("region", name="post · Failed")).to_be_visible()
    navigate(page, board)


def test_a_user_who_is_no_admin_gets_counts_but_no_key_or_panel(
    hass, browser, board, fail
):
    with visit(browser, hass.guest, "/manifest.json") as page:
        frames = []
        page.on(
            "websocket",
            lambda it: it.on("framereceived", lambda f: frames.append(str(f))),
        )
        page.goto(board)
        card = page.locator("run-once-card")
        expect(card).to_contain_text("0 Dead letters")
        fail("post", "hidden-key", text="hidden-text")
        expect(card).to_contain_text("1 Dead letters")
        expect(card.get_by_role("link")).to_have_count(0)
        expect(page.locator("ha-sidebar")).not_to_contain_text("Run Once")
        navigate(page, "/run-once/letters")
        expect(card).to_have_count(0)
        expect(page.locator("run-once-panel")).to_have_count(0)
    received = "".join(frames)
    assert '"letters":1' in received
    assert not re.search("hidden-key|hidden-text", received)


def test_the_card_appears_on_a_page_that_was_loaded_during_a_start(
    hass, browser, page, board, config, fail
):
    before = address(hass)
    expect(page.locator("run-once-card")).to_contain_text("0 Dead letters")
    hass.stop()
    expect(page.locator("run-once-card")).to_contain_text("no connection")
    integrations = hass.config_dir / "custom_components"
    bundle = integrations / "run_once/www/run-once-card.js"
    bundle.write_text(f"{bundle.read_text()}\n")
    (slow := integrations / EARLY).mkdir()
    (slow / "__init__.py").write_text(SLOW_SETUP)
    manifest = {"domain": EARLY, "name": "Slow", "version": "1.0.0"}
    (slow / "manifest.json").write_text(json.dumps(manifest))
    hass.configure(config | {EARLY: None})
    hass.start(wait=False)
    expect(page.locator("run-once-card")).to_contain_text(
        "It is starting", timeout=90_000
    )
    until(lambda: hass.state("sensor.start") == "held", 60)

    with visit(browser, hass, board) as later:
        expect(later.locator("hui-error-card")).to_be_visible()
        hass.set_state("sensor.start", "released")
        hass.start()
        fail("post", "after")
        for shown in (later, page):
            expect(shown.locator("run-once-card")).to_contain_text("1 Dead letters")
    assert address(hass) != before
