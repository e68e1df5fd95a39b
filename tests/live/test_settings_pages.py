"""The list of automations and the form of settings, in Chromium."""

import re

from playwright.sync_api import expect
import pytest

from rig.browser import navigate
from rig.waiting import until
from tests.configs import KEY, on_event, plain, rest_commands

from .asking import deliver
from .screens import answer, browser_fixture, button, link, misfits, page_fixture  # noqa: F401

LAMPS = [f"lamp{number}" for number in range(8)]
ON_STATE = [{"trigger": "state", "entity_id": "sensor.door"}]
# All that the page sends is held until `release` is called.
SLOW_LINK = """() => {
    const send = WebSocket.prototype.send;
    const held = [];
    WebSocket.prototype.send = function (data) {
        held.push(() => send.call(this, data));
    };
    window.release = () => {
        WebSocket.prototype.send = send;
        held.forEach((it) => it());
    };
}"""
CONNECTION = "document.querySelector('home-assistant').hass.connection"


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    names = (
        "mail",
        "keyed",
        "wrong",
        "half",
        "stale",
        "paused",
        "gone",
        "other",
        *LAMPS,
    )
    automations = [
        *map(plain, names),
        plain("door", triggers=ON_STATE),
        plain("twice", triggers=on_event("twice") * 2, mode="parallel"),
        plain("invalid", triggers=[{"trigger": "no_such_trigger"}]),
    ]
    script = {"call": {"alias": "Call a neighbour", "sequence": []}}
    commands = rest_commands(destination, 20)
    config = {"rest_command": commands, "automation": automations, "script": script}
    return make_shared_hass(config)


@pytest.fixture
def go(page):
    def go(path):
        panel = page.locator("run-once-panel")
        navigate(page, "/run-once/breakers")
        expect(panel.locator("run-once-breakers")).to_be_attached()
        navigate(page, f"/run-once/{path}")
        return panel

    return go


@pytest.fixture
def form_of(go):
    def form_of(name, *, advanced=False):
        entity_id = name if "." in name else f"automation.{name}"
        form = go(f"automations/{entity_id}").get_by_role("form", name="Settings")
        if advanced:
            form.get_by_text("Advanced").click()
        return form

    return form_of


def protection(hass, name):
    command = {"type": "config/entity_registry/get", "entity_id": f"automation.{name}"}
    entry = hass.ws(command)
    return entry["labels"] == ["run_once"], entry["options"].get("run_once")


def protect(hass, name, **settings):
    hass.call("run_once", "protect", {"entity_id": f"automation.{name}", **settings})


def unprotect(hass, name):
    update = {"entity_id": f"automation.{name}", "labels": []}
    hass.ws({"type": "config/entity_registry/update", **update})


def field(form, label):
    return form.get_by_label(label, exact=True)


def choose_unit(form, name, unit):
    form.locator(f"[name={name}-unit]").select_option(label=unit)


def save(form, result="Saved."):
    form.get_by_role("button", name="Save").press("Enter")
    expect(form.get_by_role("status")).to_have_text(re.compile(f"^{result}"))


def expect_note(control, text):
    expect(control).to_have_accessible_description(re.compile(re.escape(text)))


def test_a_cooldown_is_the_first_field_and_keys_are_under_advanced(
    hass, page, form_of, destination
):
    form = form_of("mail")
    expect(form.locator("label").first).to_have_text("Cooldown")
    for label in ("Key", "Breaker", "Keep the order", "Time between starts"):
        expect(field(form, label)).to_be_hidden()
    field(form, "If it fails, start").select_option(label="Call a neighbour")
    field(form, "Cooldown").focus()
    page.keyboard.type("1,5\thours")
    save(form)
    wanted = {"cooldown": 5400, "fallback": "script.call"}
    assert protection(hass, "mail") == (True, wanted)
    expect(field(form, "Cooldown")).to_have_value("90")
    for id_ in "ab":
        deliver(hass, "mail", id_)
    assert destination.ids("mail") == ["a"]


def test_a_key_is_tried_on_the_last_event_as_it_is_typed(hass, form_of):
    deliver(hass, "keyed", "A-17")
    form = form_of("keyed", advanced=True)
    key = field(form, "Key")
    for typed, note in {
        "{{ triger.x }}": "“Key” reads triger, which does not exist",
        "None": "has no value (None)",
        "{ trigger.x }": "write double braces on both sides",
        "{{ trigger.event.data.di }}": "has no value (undefined)",
    }.items():
        key.fill(typed)
        expect_note(key, note)
        save(form, "Not saved. Correct")
        expect(key).to_be_focused()
    assert protection(hass, "keyed") == (False, None)
    key.fill(KEY)
    expect_note(key, "the key is: A-17")
    save(form)
    assert protection(hass, "keyed") == (True, {"key": KEY})


def test_the_example_of_a_key_works_on_a_state_trigger(hass, form_of):
    hass.set_state("sensor.door", "open")
    form = form_of("door", advanced=True)
    hint = form.get_by_text("For example:").inner_text()
    field(form, "Key").fill(hint.partition("For example: ")[2])
    expect_note(field(form, "Key"), "the key is: sensor.door 2")
    save(form)


def test_what_cannot_work_is_refused_at_its_field_by_its_label(hass, form_of):
    form = form_of("wrong", advanced=True)
    window = field(form, "Ignore repeats within")
    window.fill("7")
    choose_unit(form, "window", "days")
    field(form, "Remember for").fill("30")
    choose_unit(form, "ttl", "forever")
    field(form, "Give up after").fill("1e308")
    save(form, "Not saved. Correct")
    expect(window).to_be_focused()
    expect_note(window, "“Ignore repeats within” can be 24 hours at most")
    expect_note(field(form, "Remember for"), "“Remember for” takes a number or forever")
    expect_note(field(form, "Give up after"), "“Give up after” must be a time from")
    choose_unit(form, "window", "seconds")
    field(form, "Key").fill(KEY)
    expect_note(window, "does nothing while the field “Key” is set")
    assert protection(hass, "wrong") == (False, None)

    form = form_of("script.call")
    expect(field(form, "Cooldown")).to_be_visible()
    expect(field(form, "Ignore repeats within")).to_have_count(0)


def test_a_half_edited_form_outlasts_a_link_and_a_lost_connection(hass, page, form_of):
    form = form_of("half", advanced=True)
    field(form, "Cooldown").fill("12")
    field(form, "Retries").fill("2")
    link(page, "Show its history").click()
    expect(form).to_have_count(0)
    page.go_back()
    expect(field(form, "Retries")).to_be_visible()

    page.evaluate(
        f"{CONNECTION}.suspendReconnectUntil(new Promise(r => window.back = r))"
    )
    page.evaluate(f"{CONNECTION}.suspend()")
    expect(page.locator("run-once-panel")).to_contain_text("There is no connection")
    page.evaluate("window.back()")
    expect(field(form, "Cooldown")).to_have_value("12")
    expect(form.get_by_role("status")).to_have_text("Not saved yet.")

    protect(hass, "half", in_order=True)
    save(form)
    wanted = {"cooldown": 720, "retries": 2, "in_order": True}
    assert protection(hass, "half") == (True, wanted)
    field(form, "Cooldown").fill("5")
    button(form, "Undo changes").press("Enter")
    expect(field(form, "Cooldown")).to_have_value("12")


def test_a_stale_switch_and_a_cure_keep_the_saved_settings(hass, go, destination):
    switch = go("automations").get_by_role("switch", name="Protect stale")
    expect(switch).not_to_be_checked()
    protect(hass, "stale", retries=1)
    unprotect(hass, "stale")
    switch.click()
    until(lambda: protection(hass, "stale") == (True, {"retries": 1}))

    deliver(hass, "twice", "a")
    until(lambda: destination.ids("twice") == ["a", "a"])
    panel = go("automations/automation.twice")
    expect(button(panel, "Protect")).to_be_visible()
    protect(hass, "twice", retries=1)
    unprotect(hass, "twice")
    button(panel, "Protect").click()
    until(lambda: protection(hass, "twice") == (True, {"retries": 1}))


def test_six_switches_on_a_slow_link_all_change_and_select_all_takes_the_rest(
    hass, page, go
):
    def protected():
        return [name for name in (*LAMPS, "other") if protection(hass, name)[0]]

    panel = go("automations?q=lamp")
    everything = panel.get_by_role("switch", name="Select all")
    expect(everything).to_be_visible()
    page.evaluate(SLOW_LINK)
    for name in LAMPS[:6]:
        panel.get_by_role("switch", name=f"Protect {name}").click()
    expect(panel.get_by_role("switch", checked=True)).to_have_count(6)
    page.evaluate("window.release()")
    until(lambda: protected() == LAMPS[:6])

    everything.press("Space")
    expect(panel.get_by_role("alertdialog")).to_contain_text("Protect these 2?")
    answer(panel, "Protect")
    until(lambda: protected() == LAMPS)
    everything.click()
    answer(panel, "Stop protecting")
    until(lambda: protected() == [])


def test_an_automation_that_is_off_or_invalid_says_so(hass, go):
    hass.call("automation", "turn_off", {"entity_id": "automation.paused"})
    for name, badge, text in (
        ("paused", "Switched off", "is switched off in Home Assistant"),
        ("invalid", "Has an error", "cannot load it"),
    ):
        protect(hass, name)
        panel = go("automations")
        link(panel, re.compile(f"^{name}.*{badge}")).click()
        expect(panel).to_contain_text(text)
        expect(panel).to_contain_text("Protected when it runs again")


def test_tabs_with_nothing_to_show_stay_away_and_their_addresses_work(hass, go):
    tabs = go("automations").get_by_role("navigation").get_by_role("link")
    expect(tabs.first).to_contain_text("House")
    expect(tabs.filter(has_text=re.compile("Breakers|Webhooks"))).to_have_count(0)
    go("webhooks")
    expect(tabs.filter(has_text="Webhooks")).to_have_attribute("aria-current", "page")
    hass.call("run_once", "record_failure", {"breaker": "Shop"})
    expect(tabs.filter(has_text="Breakers")).to_be_visible()


def test_the_form_and_its_errors_fit_a_small_phone(page, form_of):
    form = form_of("lamp0", advanced=True)
    field(form, "Key").fill("{{ triger.x }}")
    expect_note(field(form, "Key"), "does not exist")
    for width in (360, 320):
        page.set_viewport_size({"width": width, "height": 700})
        until(lambda: misfits(page.locator("run-once-panel")) == [])
    page.set_viewport_size({"width": 1280, "height": 1000})


def test_a_deleted_automation_shows_under_its_last_name(hass, go):
    rename = {"entity_id": "automation.gone", "name": "Water the lawn"}
    hass.ws({"type": "config/entity_registry/update", **rename})
    protect(hass, "gone", key=KEY)
    deliver(hass, "gone", "a")
    hass.request("DELETE", "/api/config/automation/config/gone")
    until(lambda: hass.state("automation.gone") is None)
    expect(link(go("history?scope=gone"), "Water the lawn")).to_be_visible()


def test_a_deleted_label_is_put_back_from_repairs(hass, page):
    protect(hass, "stale", retries=1)
    hass.ws({"type": "config/label_registry/delete", "label_id": "run_once"})
    navigate(page, "/config/repairs")
    page.get_by_role("button", name="The label of Run Once was deleted").click()
    expect(page.get_by_text("are no longer protected")).to_be_visible()
    button(page, "Submit").click()
    until(lambda: protection(hass, "stale") == (True, {"retries": 1}))
    navigate(page, "/run-once")
