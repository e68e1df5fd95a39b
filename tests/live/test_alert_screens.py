"""The panel's offer of an alert, and the alert in the editor, in Chromium."""

from playwright.sync_api import expect
import pytest
import yaml

from rig.browser import navigate, visit
from rig.waiting import until
from tests.configs import from_blueprint, guard, rest_commands

from .screens import browser_fixture, button, link  # noqa: F401
from .test_alerts import register

NOBODY = "No phone is told when something fails"


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    config = {"mobile_app": {}, "rest_command": rest_commands(destination)}
    return make_shared_hass(config | {"automation": [guard("job")]})


@pytest.fixture(scope="module")
def page(hass, browser):
    with visit(browser, hass, "/run-once") as opened:
        opened.locator("run-once-panel").wait_for()
        yield opened


@pytest.fixture(scope="module")
def phones(hass, destination):
    return {name: register(hass, destination, name) for name in ("hers", "his")}


def open_offer(page):
    navigate(page, "/run-once/history")
    expect(page.locator("run-once-history")).to_be_attached()
    navigate(page, "/run-once")
    return page.locator("run-once-alert-offer")


def saved(hass):
    automations = yaml.safe_load((hass.config_dir / "automations.yaml").read_text())
    return [it["use_blueprint"]["input"] for it in automations if it["id"] != "job"]


def titles(destination, phone):
    return [call.json["title"] for call in destination.calls(phone)]


@pytest.fixture
def no_alert(hass):
    hass.set_automations([guard("job")])


def test_with_no_phone_the_offer_says_how_to_get_one(page):
    offer = open_offer(page)
    expect(offer).to_contain_text(NOBODY)
    expect(offer).to_contain_text("Sign in to the Home Assistant app")
    expect(offer.get_by_role("button")).to_have_count(0)


def test_one_press_makes_an_alert_for_the_chosen_phone_and_tests_it(
    hass, page, phones, destination, no_alert
):
    offer = open_offer(page)
    offer.get_by_label("Phone").select_option(label="iPhone · his")
    offer.get_by_label("Phone").press("Tab")
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(offer).to_contain_text("a test is on its way to iPhone")
    assert saved(hass) == [{"phones": [phones["his"]]}]

    link(offer, "Edit the alert").click()
    page.locator("ha-automation-editor").get_by_role(
        "button", name="Menu"
    ).first.click()
    page.get_by_role("menuitem", name="Run actions").click()
    until(lambda: len(destination.calls("his")) >= 2)

    offer = open_offer(page)
    expect(page.get_by_text("in your 2 automations")).to_be_visible()
    expect(offer).not_to_contain_text(NOBODY)
    assert titles(destination, "his") == ["Run Once: a test"] * 2
    assert not destination.calls("hers")


def test_a_press_in_a_stale_tab_makes_no_second_alert(hass, page, phones, no_alert):
    offer = open_offer(page)
    expect(offer).to_contain_text(NOBODY)
    press = button(offer, "Alert this phone").element_handle()
    mine = from_blueprint("dead_letter_alert", "mine", phones=[phones["hers"]])
    hass.set_automations([guard("job"), mine])
    press.evaluate("button => button.click()")
    expect(offer).not_to_contain_text(NOBODY)
    assert len(saved(hass)) == 1

    hass.call("automation", "turn_off", {"entity_id": "automation.mine"})
    button(open_offer(page), "Switch it on").click()
    until(lambda: hass.state("automation.mine") == "on")
    expect(offer).not_to_contain_text(NOBODY)


def test_the_editor_has_a_picker_and_refuses_an_alert_to_nobody(hass, page, no_alert):
    page.goto("/config/blueprint/dashboard")
    page.get_by_text("Run Once: dead letter alert").click()
    page.get_by_text("Which letters, and when").click()
    expect(page.locator("ha-selector-entity")).to_be_visible()
    button(page, "Save").click()
    expect(page.get_by_text("This alert would tell nobody").first).to_be_visible()
    assert saved(hass) == []


def test_a_home_with_only_yaml_gets_lines_that_work(
    hass, page, phones, destination, no_alert
):
    main = hass.config_dir / "configuration.yaml"
    included = main.read_text()
    main.write_text(included.replace("!include automations.yaml", "[]"))
    page.goto("/run-once")
    offer = page.locator("run-once-alert-offer")
    button(offer, "Alert this phone").click()
    expect(offer).to_contain_text("Add this to your automations in YAML")
    assert saved(hass) == []

    main.write_text(included)
    hass.set_automations(yaml.safe_load(offer.locator("pre").inner_text()))
    assert [it["on"] for it in hass.ws({"type": "run_once/alerts"})["alerts"]] == [True]
