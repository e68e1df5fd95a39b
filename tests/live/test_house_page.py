"""The panel's first page, its offer of an alert, and the preview of an automation."""

import re

from playwright.sync_api import expect
import pytest
import yaml

from rig.behaviours import status
from rig.waiting import until
from tests.configs import from_blueprint, guard, on_event, plain, post, rest_commands

from .asking import ask, deliver
from .screens import (  # noqa: F401
    MARKUP,
    answer,
    browser_fixture,
    button,
    field,
    follow,
    go_fixture,
    having,
    leave,
    link,
    loaded,
    page_fixture,
)
from .test_alerts import register

NOBODY = "No phone is told when something fails"
LEAK = {"trigger": "state", "entity_id": "binary_sensor.leak", "to": "on"}
NO_LAMP = {"action": "light.turn_on", "target": {"entity_id": "{{ lamp }}"}}
SHUT = {"action": "valve.close_valve", "target": {"entity_id": "valve.main"}}
ENDLESS = {"wait_for_trigger": on_event("never")}
AUTOMATIONS = [
    plain("twice", triggers=on_event("twice") * 2, mode="parallel"),
    plain("again", triggers=on_event("again") * 2, mode="parallel"),
    plain("broken", {"action": "no.such_action"}, alias=MARKUP),
    plain("mail"),
    plain("leak", SHUT, {"action": "script.tell"}, triggers=[LEAK]),
    plain("porch", NO_LAMP, {"delay": 5}, post("porch") | {"alias": "Tell the hub"}),
]


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    script = {"tell": {"alias": "Tell the plumber", "sequence": [post("tell")]}}
    commands = rest_commands(destination, 20)
    hass = make_shared_hass(
        {"rest_command": commands, "script": script, "mobile_app": {}}
    )
    hass.set_state("binary_sensor.leak", "off", {"device_class": "moisture"})
    hass.set_state("valve.main", "open", {"friendly_name": "Main valve"})
    return hass


@pytest.fixture
def full(hass):
    hass.set_automations(AUTOMATIONS)


def finding(panel, name):
    """Find a finding by the name of its automation, or by its title."""
    return panel.get_by_role("article", name=having(name))


def set_options(hass, **options):
    (entry,) = hass.entries("run_once")
    flows = "/api/config/config_entries/options/flow"
    flow = hass.post(flows, {"handler": entry["entry_id"]}).json
    hass.post(f"{flows}/{flow['flow_id']}", options)
    until(lambda: (hass.state("sensor.run_once_findings") == "0") == options["watch"])
    until(lambda: hass.state("sensor.run_once_dead_letters") == "0")


def test_an_empty_a_healthy_and_an_unwatched_house_each_get_one_line(hass, go):
    hass.set_automations([])
    expect(go()).to_contain_text("There are no automations yet")
    hass.set_automations([plain("one"), plain("two")])
    panel = go()
    expect(panel).to_contain_text("Nothing needs attention in your 2 automations.")
    expect(panel).to_contain_text("It has not had to step in")
    set_options(hass, watch=False)
    expect(go()).to_contain_text("Automations are not being watched")
    expect(panel).not_to_contain_text("Nothing needs attention")
    set_options(hass, watch=True)


def test_a_finding_is_cured_by_keyboard_and_the_cure_is_counted(
    hass, page, go, full, destination
):
    deliver(hass, "twice", "a")
    until(lambda: destination.ids("twice") == ["a", "a"])
    panel = go()
    found = finding(panel, "twice")
    expect(found).to_contain_text(
        re.compile("Two triggers.*would have helped", re.DOTALL)
    )
    link(found, "twice").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(found.get_by_role("row", name="Trigger ID")).to_be_visible()
    button(found, "Protect").press("Enter")
    expect(found).to_have_count(0)
    report = panel.get_by_role("status")
    expect(report).to_contain_text("twice is now protected against this")
    expect(report).to_be_focused()

    deliver(hass, "twice", "b")
    expect(panel).to_contain_text("1 duplicate stopped")
    assert destination.ids("twice") == ["a", "a", "b"]


def test_letters_come_first_and_a_finding_is_dismissed_and_brought_back(
    hass, page, go, full, destination
):
    hass.call("run_once", "protect", {"entity_id": "automation.mail"})
    destination.script("mail", status(400))
    deliver(hass, "mail", "a")
    hass.fire("broken")
    until(lambda: hass.state("sensor.run_once_dead_letters") == "1")
    panel = go()
    attention = panel.get_by_role("region", name="Needs attention")
    expect(attention.get_by_role("link").first).to_have_text("Open its dead letter")
    found = finding(panel, MARKUP)
    expect(found).to_contain_text(
        re.compile("no.such_action.*does not cure", re.DOTALL)
    )
    expect(link(found, "Edit")).to_have_attribute(
        "href", "/config/automation/edit/broken"
    )
    assert page.evaluate("window.ran") is None

    button(found, re.compile("^Dismiss")).press("Enter")
    expect(found).to_have_count(0)
    go().get_by_text("1 dismissed finding").press("Enter")
    button(panel, re.compile("^Bring back")).press("Enter")
    expect(found).to_be_visible()
    follow(link(panel, "Open its dead letter"))
    expect(page).to_have_url(re.compile(r"/letters\?scope=mail$"))
    ask(hass, "discard", all=True)


def test_a_stuck_run_is_cancelled_after_a_question(hass, go, full):
    hass.set_automations([*AUTOMATIONS, plain("gate", ENDLESS)])
    hass.fire("gate", {"id": "a"})
    until(lambda: hass.attributes("automation.gate")["current"] == 1)
    hass.shim.shift_clock(25 * 3600)
    hass.fire("gate", {"id": "b"})
    panel = go()
    button(finding(panel, "A run is stuck"), "Cancel the run").click()
    answer(panel, "Stop the run")
    expect(panel.get_by_role("status")).to_contain_text("stuck run of gate has ended")
    assert hass.attributes("automation.gate")["current"] == 0


def test_the_preview_tells_of_each_step_and_follows_the_settings(hass, go, full):
    panel = go("automations/automation.leak")
    steps = panel.get_by_role("region", name="What protection would do")
    expect(steps.get_by_role("listitem")).to_have_text(
        [
            re.compile("Main valve.*24 hours late.*watched.*told at once", re.DOTALL),
            re.compile("Tell the plumber.*protected too", re.DOTALL),
            re.compile("Send a request.*2 minutes late.*you are asked", re.DOTALL),
        ]
    )
    settings = {"entity_id": "automation.porch", "give_up_after": 300}
    hass.call("run_once", "protect", settings)
    go("automations/automation.porch")
    steps = panel.get_by_role("region", name="What protection does")
    expect(steps.get_by_role("listitem")).to_have_text(
        [
            re.compile("only known when it runs"),
            re.compile("the wait goes on"),
            re.compile("Tell the hub.*5 minutes late", re.DOTALL),
        ]
    )


def test_an_automations_page_has_its_finding_and_the_run_that_was_a_duplicate(
    hass, go, full, destination
):
    deliver(hass, "again", "a")
    until(lambda: destination.ids("again") == ["a", "a"])
    panel = go("automations/automation.again")
    expect(panel.get_by_role("article")).to_contain_text(["Two triggers for one event"])
    expect(panel.get_by_role("article")).to_have_count(1)
    panel.get_by_text("1 of its last 2 runs counts as a duplicate").press("Enter")
    runs = panel.locator("details").get_by_role("listitem")
    expect(runs).to_contain_text(["Two triggers fired for one event", "New event"])


@pytest.fixture(scope="module")
def phones(hass, destination):
    return {name: register(hass, destination, name) for name in ("hers", "his")}


def offer_of(panel):
    return panel.locator("run-once-alert-offer")


def saved(hass):
    automations = yaml.safe_load((hass.config_dir / "automations.yaml").read_text())
    return [it["use_blueprint"]["input"] for it in automations if it["id"] != "job"]


def titles(destination, phone):
    return [call.json["title"] for call in destination.calls(phone)]


@pytest.fixture
def no_alert(hass):
    hass.set_automations([guard("job")])


def test_with_no_phone_the_offer_says_how_to_get_one(go, no_alert):
    offer = offer_of(go())
    expect(offer).to_contain_text(NOBODY)
    expect(offer).to_contain_text("Sign in to the Home Assistant app")
    expect(offer.get_by_role("button")).to_have_count(0)


def test_one_press_makes_an_alert_for_the_chosen_phone_and_tests_it(
    hass, page, go, phones, destination, no_alert
):
    offer = offer_of(go())
    field(offer, "Phone").select_option(label="iPhone · his")
    field(offer, "Phone").press("Tab")
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(offer).to_contain_text("a test is on its way to iPhone")
    assert saved(hass) == [{"phones": [phones["his"]]}]

    link(offer, "Edit the alert").click()
    editor = page.locator("ha-automation-editor")
    expect(editor.locator("blueprint-automation-editor")).to_be_visible()
    button(editor, "Menu").first.click()
    page.get_by_role("menuitem", name="Run actions").click()
    until(lambda: len(destination.calls("his")) >= 2)

    offer = offer_of(go())
    expect(page.get_by_text("in your 2 automations")).to_be_visible()
    expect(offer).not_to_contain_text(NOBODY)
    assert titles(destination, "his") == ["Run Once: a test"] * 2
    assert not destination.calls("hers")


def test_a_press_in_a_stale_tab_makes_no_second_alert(hass, page, go, phones, no_alert):
    offer = offer_of(go())
    expect(offer).to_contain_text(NOBODY)
    press = button(offer, "Alert this phone").element_handle()
    mine = from_blueprint("dead_letter_alert", "mine", phones=[phones["hers"]])
    hass.set_automations([guard("job"), mine])
    press.evaluate("button => button.click()")
    expect(offer).not_to_contain_text(NOBODY)
    loaded(page)
    assert len(saved(hass)) == 1

    hass.call("automation", "turn_off", {"entity_id": "automation.mine"})
    button(offer_of(go()), "Switch it on").click()
    until(lambda: hass.state("automation.mine") == "on")
    expect(offer).not_to_contain_text(NOBODY)


def test_a_home_with_only_yaml_gets_lines_that_work(hass, go, phones, no_alert):
    main = hass.config_dir / "configuration.yaml"
    included = main.read_text()
    main.write_text(included.replace("!include automations.yaml", "[]"))
    offer = offer_of(go())
    button(offer, "Alert this phone").click()
    expect(offer).to_contain_text("Add this to your automations in YAML")
    assert saved(hass) == []

    main.write_text(included)
    hass.set_automations(yaml.safe_load(offer.locator("pre").inner_text()))
    assert [it["on"] for it in hass.ws({"type": "run_once/alerts"})["alerts"]] == [True]
