"""The list of automations and the form of settings, in Chromium."""

import re

from playwright.sync_api import expect
import pytest

from rig.browser import held
from rig.waiting import until
from tests.configs import KEY, on_event, plain, rest_commands

from .asking import deliver
from .screens import (  # noqa: F401
    answer,
    browser_fixture,
    button,
    expect_to_fit_phones,
    field,
    follow,
    go_fixture,
    leave,
    link,
    loaded,
    page_fixture,
    protection,
    row,
    tab,
)

NAMES = "mail keyed wrong half stale paused gone other form"
LAMPS = [f"lamp{number}" for number in range(8)]
ON_STATE = [{"trigger": "state", "entity_id": "sensor.door"}]
CONNECTION = "document.querySelector('home-assistant').hass.connection"


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    no_id = plain("anonymous")
    del no_id["id"]
    automations = [
        *map(plain, [*NAMES.split(), *LAMPS]),
        no_id,
        plain("door", triggers=ON_STATE),
        *(
            plain(it, triggers=on_event(it) * 2, mode="parallel")
            for it in ("twice", "hall")
        ),
        plain("invalid", triggers=[{"trigger": "no_such_trigger"}]),
    ]
    script = {"call": {"alias": "Call a neighbour", "sequence": []}}
    commands = rest_commands(destination, 20)
    config = {"rest_command": commands, "automation": automations, "script": script}
    return make_shared_hass(config)


@pytest.fixture
def form_of(go):
    def form_of(name, *, advanced=False):
        entity_id = name if "." in name else f"automation.{name}"
        form = go(f"automations/{entity_id}").get_by_role("form", name="Settings")
        if advanced:
            form.get_by_text("Advanced", exact=True).click()
        return form

    return form_of


def protect(hass, name, **settings):
    hass.call("run_once", "protect", {"entity_id": f"automation.{name}", **settings})


def store_settings(hass, name, **settings):
    """Give settings and no label in one step, so that no page can see a label."""
    options = {"options_domain": "run_once", "options": settings}
    update = {"entity_id": f"automation.{name}", **options}
    hass.ws({"type": "config/entity_registry/update", **update})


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


def test_settings_are_saved_shown_again_and_kept_while_the_switch_is_off(
    hass, go, form_of
):
    form = form_of("form", advanced=True)
    field(form, "Key").fill(KEY)
    field(form, "Give up after").fill("1.5")
    choose_unit(form, "give_up_after", "hours")
    choose_unit(form, "ttl", "forever")
    field(form, "Retries").fill("0")
    field(form, "Keep the order").press("Space")
    field(form, "Ignore drop-outs").press("Space")
    button(form, "Save and protect").press("Enter")
    expect(form.get_by_role("status")).to_have_text("Saved.")
    wanted = {"key": KEY, "give_up_after": 5400, "ttl": 1e12, "retries": 0}
    wanted |= {"in_order": True, "ignore_dropouts": True}
    assert protection(hass, "form") == (True, wanted)
    expect(field(form, "Give up after")).to_have_value("90")
    expect(field(form, "Ignore drop-outs")).to_be_checked()

    panel = go("automations")
    switch = field(panel, "Protect form")
    switch.click()
    expect(switch).not_to_be_checked()
    until(lambda: protection(hass, "form") == (False, wanted))
    switch.press("Space")
    expect(switch).to_be_checked()
    until(lambda: protection(hass, "form") == (True, wanted))
    expect(row(panel, "anonymous")).to_contain_text("It has no id")
    expect(field(panel, "Protect anonymous")).to_be_disabled()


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
    follow(link(page, "Show its history"))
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


def test_a_finding_is_cured_with_its_button(hass, go, destination):
    deliver(hass, "hall", "a")
    until(lambda: destination.ids("hall") == ["a", "a"])
    panel = go("automations")
    follow(link(panel, "hall Two triggers for one event"))
    panel.get_by_text("Compare the two").click()
    ids = panel.get_by_role("row", name="Trigger ID").get_by_role("cell")
    expect(ids).to_have_text(["0", "1"])
    button(panel, "Protect").click()
    expect(panel.get_by_role("switch")).to_be_checked()
    expect(panel).not_to_contain_text("Two triggers for one event")

    deliver(hass, "hall", "b")
    assert destination.ids("hall") == ["a", "a", "b"]
    expect(row(go("history?scope=hall"), "hall")).to_contain_text("1 duplicate")
    chart = row(go("automations"), "hall").get_by_role("img")
    expect(chart).to_have_accessible_name("Last 30 days: 1 done")


def test_a_stale_switch_and_a_cure_keep_the_saved_settings(hass, go, destination):
    switch = field(go("automations"), "Protect stale")
    expect(switch).not_to_be_checked()
    store_settings(hass, "stale", retries=1)
    switch.click()
    until(lambda: protection(hass, "stale") == (True, {"retries": 1}))

    deliver(hass, "twice", "a")
    until(lambda: destination.ids("twice") == ["a", "a"])
    panel = go("automations/automation.twice")
    expect(button(panel, "Protect")).to_be_visible()
    store_settings(hass, "twice", retries=1)
    button(panel, "Protect").click()
    until(lambda: protection(hass, "twice") == (True, {"retries": 1}))


def test_six_switches_on_a_slow_link_all_change_and_select_all_takes_the_rest(
    hass, page, go
):
    def protected():
        return [name for name in (*LAMPS, "other") if protection(hass, name)[0]]

    panel = go("automations?q=lamp")
    everything = field(panel, "Select all")
    expect(everything).to_be_visible()
    with held(page, "run_once/label"):
        for name in LAMPS[:6]:
            field(panel, f"Protect {name}").click()
        expect(panel.get_by_role("switch", checked=True)).to_have_count(6)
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
        follow(link(panel, re.compile(f"^{name} .*{badge}")))
        expect(panel).to_contain_text(text)
        expect(panel).to_contain_text("Protected when it runs again")


def test_tabs_with_nothing_to_show_stay_away_and_their_addresses_work(hass, go):
    panel = go("automations")
    expect(panel.get_by_role("navigation").get_by_role("link")).to_have_text(
        ["House", "Automations", "History", "Waiting", "Dead letters"]
    )
    expect(tab(go("webhooks"), "Webhooks")).to_have_attribute("aria-current", "page")
    hass.call("run_once", "record_failure", {"breaker": "Shop"})
    expect(tab(panel, "Breakers")).to_be_visible()


def test_the_form_and_its_errors_fit_a_small_phone(page, form_of):
    form = form_of("lamp0", advanced=True)
    field(form, "Key").fill("{{ triger.x }}")
    expect_note(field(form, "Key"), "does not exist")
    expect_to_fit_phones(loaded(page))
    page.set_viewport_size({"width": 1280, "height": 1000})


def test_a_deleted_automation_shows_under_its_last_name(hass, go):
    rename = {"entity_id": "automation.gone", "name": "Water the lawn"}
    hass.ws({"type": "config/entity_registry/update", **rename})
    protect(hass, "gone", key=KEY)
    deliver(hass, "gone", "a")
    hass.request("DELETE", "/api/config/automation/config/gone")
    until(lambda: hass.state("automation.gone") is None)
    expect(row(go("history?scope=gone"), "Water the lawn")).to_be_visible()


def test_a_deleted_label_is_put_back_from_repairs(hass, page):
    protect(hass, "stale", retries=1)
    hass.ws({"type": "config/label_registry/delete", "label_id": "run_once"})
    until(lambda: "label" in str(hass.ws({"type": "repairs/list_issues"})))
    leave(page, "/config/repairs")
    page.get_by_role("button", name="The label of Run Once was deleted").click()
    expect(page.get_by_text("are no longer protected")).to_be_visible()
    button(page, "Submit").click()
    until(lambda: protection(hass, "stale") == (True, {"retries": 1}))
