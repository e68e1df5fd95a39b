"""Run Once in Home Assistant's own editors, with only the mouse and the keyboard."""

from playwright.sync_api import expect
import pytest

from rig.behaviours import OK, status
from rig.browser import set_dashboard
from rig.waiting import until
from tests.configs import from_blueprint, on_event, plain

from .asking import deliver
from .screens import (  # noqa: F401
    browser_fixture,
    button,
    follow,
    leave,
    link,
    page_fixture,
    row,
    wait_for_saved_automation,
)


@pytest.fixture(scope="module")
def hass(make_shared_hass):
    branch = {"alias": "If at home", "if": "{{ true }}", "then": [{"event": "seen"}]}
    automations = [
        plain("claim", {"action": "run_once.claim", "response_variable": "operation"}),
        plain("request", {"action": "run_once.request", "data": {}}),
        from_blueprint(
            "ignore_repeats", "drawn", triggers=on_event("drawn"), actions=[branch]
        ),
    ]
    hass = make_shared_hass({"automation": automations})
    # A page that is open would hear of a new dashboard only some time later.
    set_dashboard(hass)
    return hass


def add_step(page, kind, name):
    button(page, f"Add {kind}").first.click()
    picker = page.locator("add-automation-element-dialog")
    picker.get_by_role("textbox").fill(name)
    picker.get_by_role("button", name=name).click()
    return page.locator(f"ha-automation-{kind}-row")


def create_guard(page, url):
    leave(page, "/config/blueprint/dashboard")
    page.get_by_text("Run Once: guard").click()
    trigger = add_step(page, "trigger", "Manual event")
    trigger.get_by_role("textbox", name="Event type").fill("order")
    key = page.locator("ha-selector-template").get_by_role("textbox")
    key.fill("{{ trigger.event.data.id }}")
    action = add_step(page, "action", "Run Once: Request")
    action.locator("ha-selector-template").first.get_by_role("textbox").fill(url)
    button(page, "Save").click()
    wait_for_saved_automation(page)


def add_card(page, board):
    leave(page, f"{board}?edit=1")
    button(page, "Add card").click()
    picker = page.locator("hui-dialog-create-card")
    picker.get_by_role("tab", name="By card").click()
    picker.get_by_role("textbox").fill("Run Once")
    picker.locator(".card", has_text="Run Once").locator(".overlay").click()
    editor = page.locator("hui-dialog-edit-card")
    editor.get_by_role("textbox", name="Title").fill("Orders")
    expect(editor.get_by_role("heading", name="Orders")).to_be_visible()
    button(editor, "Save").click()
    button(page, "Done").click()
    return page.locator("hui-view run-once-card")


def test_a_new_user_guards_an_automation_and_replays_its_letter(
    hass, page, destination
):
    destination.behave("orders", status(400))
    create_guard(page, destination.url("orders"))
    until(lambda: hass.state("automation.run_once_guard") == "on")
    card = add_card(page, set_dashboard(hass))
    expect(card).to_contain_text("0 Dead letters")

    hass.fire("order", {"id": "A-17"})
    # The editor gave the automation a number for its id, and so for its scope.
    panel = follow(link(card, "Run Once: guard 1 dead letter"))
    follow(row(panel, "A-17"))
    destination.behave("orders", OK)
    button(panel, "Replay").dblclick()
    expect(panel).to_contain_text("It ran, and is done.")
    assert len(destination.effects("orders")) == 1


@pytest.mark.parametrize(
    ("action", "name", "typed"),
    [
        ("claim", "key", "{{ trigger.json.id }}"),
        ("request", "url", "https://example.com/{{ trigger.id }}/done"),
    ],
)
def test_a_field_keeps_the_focus_while_braces_are_typed(
    hass, page, action, name, typed
):
    def saved():
        return hass.get(f"/api/config/automation/config/{action}").json["actions"][0]

    leave(page, f"/config/automation/edit/{action}")
    page.locator("ha-automation-action-row").click()
    setting = page.locator("ha-service-control ha-settings-row").first
    text = setting.get_by_role("textbox")
    if action == "claim":
        # The key is optional, and so has to be ticked first.
        setting.get_by_role("checkbox").press("Space")
        expect(text).to_be_editable()
    text.click()
    page.keyboard.type(typed, delay=30)
    expect(text).to_be_focused()
    button(page, "Save").click()
    until(lambda: saved().get("data") == {name: typed}, seen=saved)


def test_the_timeline_of_a_trace_is_drawn(hass, page):
    deliver(hass, "drawn", "a")
    leave(page, "/config/automation/trace/drawn")
    page.get_by_role("tab", name="Trace timeline").click()
    expect(page.locator("hat-trace-timeline")).to_contain_text("If at home")
    expect(page.locator("hat-trace-timeline")).to_contain_text("Finished")


def test_the_editor_has_a_picker_and_refuses_an_alert_to_nobody(hass, page):
    leave(page, "/config/blueprint/dashboard")
    page.get_by_text("Run Once: dead letter alert").click()
    page.get_by_text("Which letters, and when").click()
    expect(page.locator("ha-selector-entity")).to_be_visible()
    button(page, "Save").click()
    expect(page.get_by_text("This alert would tell nobody").first).to_be_visible()
    assert "dead_letter_alert" not in (hass.config_dir / "automations.yaml").read_text()
