"""The panel's first page and the preview of an automation, in Chromium."""

import re

from playwright.sync_api import expect
import pytest

from rig.behaviours import status
from rig.browser import navigate, visit
from rig.waiting import until
from tests.configs import on_event, plain, post, rest_commands

from .asking import deliver
from .screens import MARKUP, answer, browser_fixture, button, link, misfits  # noqa: F401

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
    hass = make_shared_hass({"rest_command": commands, "script": script})
    hass.set_state("binary_sensor.leak", "off", {"device_class": "moisture"})
    hass.set_state("valve.main", "open", {"friendly_name": "Main valve"})
    return hass


@pytest.fixture(scope="module")
def page(hass, browser):
    with visit(browser, hass, "/run-once") as opened:
        opened.locator("run-once-house").wait_for()
        yield opened


@pytest.fixture
def go(hass, page):
    """Open a page afresh, in a house that has these automations."""

    def go(path="", automations=None):
        if automations is not None:
            hass.set_automations(automations)
        navigate(page, "/run-once/history")
        expect(page.locator("run-once-history")).to_be_attached()
        navigate(page, f"/run-once/{path}")
        return page.locator("run-once-panel")

    return go


@pytest.fixture
def full(hass):
    hass.set_automations(AUTOMATIONS)


def finding(panel, name):
    return panel.get_by_role("article", name=name)


def set_options(hass, **options):
    (entry,) = hass.entries("run_once")
    flows = "/api/config/config_entries/options/flow"
    flow = hass.post(flows, {"handler": entry["entry_id"]}).json
    hass.post(f"{flows}/{flow['flow_id']}", options)
    until(lambda: (hass.state("sensor.run_once_findings") == "0") == options["watch"])
    until(lambda: hass.state("sensor.run_once_dead_letters") == "0")


def test_an_empty_a_healthy_and_an_unwatched_house_each_get_one_line(hass, go):
    expect(go(automations=[])).to_contain_text("There are no automations yet")
    panel = go(automations=[plain("one"), plain("two")])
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

    found.get_by_role("button", name="Dismiss").press("Enter")
    expect(found).to_have_count(0)
    go().get_by_text("1 dismissed finding").press("Enter")
    panel.get_by_role("button", name="Bring back").press("Enter")
    expect(found).to_be_visible()
    link(panel, "Open its dead letter").click()
    expect(page).to_have_url(re.compile(r"/letters\?scope=mail$"))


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


def test_both_pages_are_in_spanish_and_fit_320_px(hass, browser, full):
    hass.fire("broken")
    screens = {"": "Un paso", "automations/automation.leak": "hasta 24 horas tarde"}
    phone = {"language": "es", "viewport": {"width": 320, "height": 700}}
    with visit(browser, hass, "/run-once", **phone) as page:
        panel = page.locator("run-once-panel")
        expect(panel).to_contain_text("Requiere atención")
        for path, text in screens.items():
            navigate(page, f"/run-once/{path}")
            expect(panel).to_contain_text(re.compile(text, re.IGNORECASE))
            assert misfits(panel) == []
