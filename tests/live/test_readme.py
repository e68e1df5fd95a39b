"""The README's first screen, followed word for word on an empty Home Assistant."""

import re

from playwright.sync_api import expect

from rig import CHECKOUT
from rig.browser import chromium, visit
from rig.waiting import until

from .screens import button, follow, link, loaded, row, tab, wait_for_saved_automation

README = (CHECKOUT / "README.md").read_text()
STEPS, YAML = re.search(
    r"^1\. (.*?)```yaml\n(.*?)```", README, re.DOTALL | re.MULTILINE
).groups()


class Reader:
    """Takes the README's bold names and its code, each in the order of the text."""

    def __init__(self, page):
        self.page = page
        text = " ".join(STEPS.split())
        bold = re.findall(r"\*\*(.*?)\*\*", text)
        self.names = [name for path in bold for name in path.split(" > ")]
        self.code = re.findall(r"`(.*?)`", text)

    def name(self):
        return self.names.pop(0)

    def click(self, count=1, within=None):
        for _ in range(count):
            found = (within or self.page).get_by_text(self.name(), exact=True)
            found.filter(visible=True).first.click()

    def sidebar(self):
        # A count of repairs may follow the name.
        name = re.compile(rf"^{self.name()}( \d+)?$")
        link(self.page.locator("ha-sidebar"), name).click()

    def settings(self, count):
        self.sidebar()
        self.click(within=self.page.locator("ha-config-dashboard"))
        self.click(count - 1)


def add_the_integration(page, reader):
    reader.settings(2)
    picker = page.locator("dialog-add-integration")
    picker.get_by_role("textbox").fill(reader.names[0])
    reader.click(within=picker)
    flow = page.locator("dialog-data-entry-flow")
    expect(flow).to_contain_text(re.compile("label Run Once.*Run Once in the sidebar"))
    expect(flow.get_by_role("textbox")).to_be_empty()
    button(flow, reader.name()).click()
    expect(flow).to_contain_text("give it the label Run Once")
    flow.get_by_role("button", name=reader.name()).click()
    expect(flow.get_by_role("button")).to_have_count(0)


def make_the_washer(page, reader):
    reader.settings(3)
    helper = page.locator("dialog-helper-detail")
    reader.click(within=helper)
    helper.get_by_role("textbox", name="Name").fill(reader.code.pop(0))
    button(helper, reader.name()).click()
    close = button(page.locator("ha-more-info-dialog"), reader.name())
    close.click()
    expect(close).to_be_hidden()

    reader.settings(3)
    editor = page.locator("ha-automation-editor")
    button(editor, reader.name()).first.click()
    reader.click()
    editor.locator("ha-yaml-editor").get_by_role("textbox").fill(YAML)
    button(editor, reader.name()).click()
    wait_for_saved_automation(page)


def run_a_wash(hass, page, reader):
    reader.settings(2)
    entity_id, *states = reader.code
    link(page, entity_id).click()
    field = page.get_by_role("textbox", name=re.compile(rf"^{reader.name()}\W*$"))
    submit = button(page.locator("ha-button"), reader.name())
    for state in states:
        field.fill(state)
        submit.click()
        until(lambda state=state: hass.state(entity_id) == state)


def test_a_new_user_follows_the_readme(make_hass):
    hass = make_hass(entry=False)
    with chromium() as browser, visit(browser, hass, "/") as page:
        reader = Reader(page)
        assert (hass.config_dir / reader.code.pop(0)).is_dir()
        add_the_integration(page, reader)
        make_the_washer(page, reader)
        until(lambda: hass.state("automation.washer_is_done") == "on")

        again = reader.names[:5]
        run_a_wash(hass, page, reader)
        page.locator("ha-sidebar").get_by_role("button", name=reader.name()).click()
        drawer = page.locator("notification-drawer")
        notice = drawer.get_by_text("The washing is done.")
        expect(notice).to_have_count(2)
        notice.first.click()
        page.keyboard.press("Escape")
        expect(notice.first).to_be_hidden()

        reader.sidebar()
        panel = loaded(page)
        finding = panel.get_by_role("article")
        expect(finding).to_contain_text(reader.name())
        button(finding, reader.name()).click()
        entry = {"type": "config/entity_registry/get"}
        entry["entity_id"] = "automation.washer_is_done"
        until(lambda: hass.ws(entry)["labels"] == ["run_once"])

        reader.names[:0] = again
        run_a_wash(hass, page, reader)
        reader.sidebar()
        follow(tab(loaded(page), reader.name()))
        expect(row(panel, "Washer is done")).to_contain_text("1 duplicate")
        assert reader.names == []

    notices = hass.ws({"type": "persistent_notification/get"})
    assert [it["message"] for it in notices] == ["The washing is done."] * 3
