"""From nothing to a replayed letter, with only the mouse and the keyboard."""

from playwright.sync_api import expect

from rig.behaviours import OK, status
from rig.browser import chromium, set_dashboard, visit
from rig.waiting import until


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def add_integration(page):
    button(page, "Add integration").click()
    picker = page.locator("dialog-add-integration")
    picker.get_by_role("textbox").fill("Run Once")
    picker.get_by_text("Run Once", exact=True).click()
    flow = page.locator("dialog-data-entry-flow")
    expect(flow.get_by_role("textbox")).to_be_empty()
    button(flow, "Submit").click()
    expect(flow.get_by_role("button", name="Finish")).to_be_visible()


def add_step(page, kind, name):
    button(page, f"Add {kind}").first.click()
    picker = page.locator("add-automation-element-dialog")
    picker.get_by_role("textbox").fill(name)
    picker.get_by_role("button", name=name).click()
    return page.locator(f"ha-automation-{kind}-row")


def create_guard(page, url):
    page.goto("/config/blueprint/dashboard")
    page.get_by_text("Run Once: guard").click()
    trigger = add_step(page, "trigger", "Manual event")
    trigger.get_by_role("textbox", name="Event type").fill("order")
    key = page.locator("ha-selector-template").get_by_role("textbox")
    key.fill("{{ trigger.event.data.id }}")
    action = add_step(page, "action", "Run Once: Request")
    action.locator("ha-selector-template").first.get_by_role("textbox").fill(url)
    button(page, "Save").click()


def add_card(page, board):
    page.goto(f"{board}?edit=1")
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


def test_a_new_user_guards_an_automation_and_replays_its_letter(make_hass, destination):
    hass = make_hass(entry=False)
    destination.behave("orders", status(400))
    with (
        chromium() as browser,
        visit(browser, hass, "/config/integrations/dashboard") as page,
    ):
        add_integration(page)
        create_guard(page, destination.url("orders"))
        until(lambda: hass.state("automation.run_once_guard") == "on")
        card = add_card(page, set_dashboard(hass))
        expect(card).to_contain_text("0 Dead letters")

        hass.fire("order", {"id": "A-17"})
        # The editor gave the automation a number for its id, and so for its scope.
        card.get_by_role("link", name="guard 1 dead letter").click()
        panel = page.locator("run-once-panel")
        panel.get_by_role("link", name="A-17").click()
        destination.behave("orders", OK)
        button(panel, "Replay").dblclick()
        expect(panel).to_contain_text("It ran, and is done.")

    assert len(destination.effects("orders")) == 1
