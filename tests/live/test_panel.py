"""The panel, in Chromium, on a real Home Assistant."""

from dataclasses import replace
from functools import partial
import re

from playwright.sync_api import expect
import pytest

from rig.behaviours import COMMIT_THEN_DROP, DROP, Gate, status
from rig.browser import navigate, visit
from rig.waiting import until
from tests.configs import KEY, claim, guard, on_event, post, rest_commands, send

from .asking import ask, deliver, letters, state_of, wait_for_letters
from .screens import (  # noqa: F401
    MARKUP,
    answer,
    browser_fixture,
    button,
    copy_rows,
    fail_fixture,
    link,
    misfits,
    open_afresh,
    page_fixture,
)

GUARDS = "html trace doubt again mixed bystander keys pages renamed phone ring"


def plain(name, *actions):
    return {
        "id": name,
        "alias": name,
        "mode": "parallel",
        "triggers": on_event(name),
        "actions": list(actions) or [send(name)],
    }


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    no_id = plain("anonymous")
    del no_id["id"]
    webhook = {"trigger": "run_once.webhook", "options": {"webhook_id": "parcels"}}
    at_home = {"condition": "state", "entity_id": "sensor.home", "state": "yes"}
    automations = [
        *(guard(name, retries=0) for name in GUARDS.split()),
        guard("queue", hold=True, breaker="Shop"),
        guard("conditional", retries=0, conditions=[at_home]),
        plain("cat", send("cat"), send("cat_note")),
        plain("form"),
        *(plain(it) | {"triggers": on_event(it) * 2} for it in ("hall", "porch")),
        plain("hook", *claim(key="{{ trigger.json.id }}"), post("hook"))
        | {"triggers": [webhook]},
        no_id,
    ]
    config = {"rest_command": rest_commands(destination, 20), "automation": automations}
    return make_shared_hass(config)


@pytest.fixture
def go(hass, page):
    """Open an address of the panel afresh. No test leaves a letter for the next."""
    yield partial(open_afresh, page)
    ask(hass, "discard", all=True)


def row(panel, key):
    return link(panel.get_by_role("main"), re.compile(rf"(^|· ){re.escape(key)} "))


def in_order(*texts):
    return re.compile(".*".join(map(re.escape, texts)), re.DOTALL)


def moments(panel):
    return panel.get_by_role("region", name="Timeline").get_by_role("listitem")


def settings_of(hass, name):
    command = {"type": "config/entity_registry/get", "entity_id": f"automation.{name}"}
    entry = hass.ws(command)
    return entry["labels"], entry["options"].get("run_once")


def test_protect_then_find_a_failure_among_10000_settle_it_and_read_the_result(
    hass, page, go, destination
):
    panel = go("history")
    link(page.locator("ha-sidebar"), "Run Once").click()
    link(panel, "Choose what to protect").click()
    panel.get_by_role("switch", name="Protect cat").click()
    expect(panel.get_by_role("switch", name="Protect cat")).to_be_checked()
    until(lambda: settings_of(hass, "cat") == (["run_once"], None))
    link(panel, re.compile("^cat")).click()
    panel.get_by_text("Advanced").click()
    panel.get_by_label("Key", exact=True).fill(KEY)
    button(panel, "Save").press("Enter")
    expect(panel.get_by_role("form").get_by_role("status")).to_have_text("Saved.")

    destination.script("cat", DROP)
    hass.fire("cat", {"id": "breakfast-0610"})
    wait_for_letters(hass, "cat")
    copy_rows(hass, "history", "breakfast-0610", 9999)
    copy_rows(hass, "letters", "breakfast-0610", 9999)

    link(panel, "Dead letters").click()
    expect(panel.get_by_role("heading", name="cat")).to_contain_text("10,000 dead")
    expect(row(panel, "breakfast-0610")).to_have_count(0)
    panel.get_by_role("searchbox").fill("FAST-06")
    expect(row(panel, "breakfast-0610")).to_be_visible()
    link(panel, re.compile("^History")).click()
    expect(panel).to_contain_text("20 of 10,000")
    panel.get_by_role("searchbox").fill("breakfast-0610")
    row(panel, "breakfast-0610").click()

    expect(panel).to_contain_text("this step on, and skips the automation's conditions")
    button(panel, "It did not: do it now").click()
    expect(panel.get_by_role("status")).to_contain_text("It ran, and is done.")
    expect(moments(panel)).to_contain_text(
        [
            "Event: cat",
            in_order("Attempt 1 · In doubt", "send (step 1)"),
            in_order("Attempt 2 · Done", "send (step 1)"),
            in_order("Attempt 2 · Done", "send (step 2)"),
            re.compile(r"^\s*Done"),
        ]
    )
    assert destination.ids("cat") == destination.ids("cat_note") == ["breakfast-0610"]

    link(panel, "Dead letters").click()
    button(panel, "Discard all").click()
    answer(panel, "Discard")
    expect(panel).to_contain_text("9,999 letters discarded", timeout=90_000)
    expect(panel).to_contain_text("No dead letters")


def test_it_happened_runs_only_the_steps_after_the_one_in_doubt(hass, go, destination):
    hass.call("run_once", "protect", {"entity_id": "automation.cat", "key": KEY})
    destination.script("cat", COMMIT_THEN_DROP)
    hass.fire("cat", {"id": "lunch"})
    (letter,) = wait_for_letters(hass, "cat")
    panel = go(f"letters/{letter['id']}")
    expect(panel).to_contain_text("runs the steps after it")
    button(panel, "It happened").click()
    expect(panel.get_by_role("status")).to_contain_text("It ran, and is done.")
    assert destination.ids("cat").count("lunch") == 1
    assert destination.ids("cat_note").count("lunch") == 1


def test_an_offer_to_force_names_its_letter_and_does_not_follow_to_another(
    hass, page, go, fail, destination
):
    fail("doubt", "first", "second", how=COMMIT_THEN_DROP)
    panel = go("letters")
    button(panel, "Replay all").click()
    answer(panel, "Replay")
    expect(panel.get_by_role("status")).to_contain_text("2 letters were not replayed")
    button(panel, "Force replay").click()
    question = panel.get_by_role("alertdialog")
    expect(question).to_contain_text(in_order("doubt · In doubt", "act twice"))
    answer(panel, "Cancel")

    row(panel, "second").click()
    expect(button(panel, "It happened")).to_be_visible()
    expect(button(panel, "Force replay")).to_have_count(0)
    button(panel, "It did not: do it now").click()
    expect(panel.get_by_role("status")).to_contain_text(
        in_order("doubt · second", "is done")
    )
    page.go_back()
    row(panel, "first").click()
    button(panel, "Forget it").click()
    expect(panel.get_by_role("status")).to_contain_text(
        in_order("doubt · first", "discarded")
    )
    assert destination.ids("doubt") == ["first", "second", "second"]


def test_force_is_offered_where_conditions_are_the_obstacle_and_says_it_skips_them(
    hass, go, fail, destination
):
    hass.set_state("sensor.home", "yes")
    fail("conditional", "a")
    hass.set_state("sensor.home", "no")
    panel = go("letters")
    row(panel, "a").click()
    button(panel, "Replay").click()
    expect(panel.get_by_role("status")).to_contain_text("conditions of its automation")
    expect(button(panel, "Force replay")).to_have_count(1)

    panel = go(f"letters/{letters(hass, 'conditional')[0]['id']}")
    button(panel, "Force replay").click()
    expect(panel.get_by_role("alertdialog")).to_contain_text(
        in_order("conditional · a", "skips the automation's conditions")
    )
    assert destination.ids("conditional") == []
    answer(panel, "Force replay")
    expect(panel.get_by_role("status")).to_contain_text("It ran, and is done.")
    assert destination.ids("conditional") == ["a"]


def test_a_replay_shows_its_progress_and_why_it_failed_and_keeps_the_first_error(
    hass, go, fail, destination
):
    fail("again", "a")
    panel = go("letters")
    row(panel, "a").click()
    gate = Gate()
    destination.behave("again", replace(status(403), before=gate))
    button(panel, "Replay").dblclick()
    expect(panel.get_by_role("progressbar")).to_be_visible()
    gate.release()
    result = panel.get_by_role("status")
    expect(result).to_contain_text("1 letter is still not done: HTTP 403")
    expect(panel.get_by_role("region", name="This was not done")).to_contain_text(
        in_order("Latest error", "HTTP 403", "First error", "HTTP 400")
    )

    hass.call("automation", "turn_off", {"entity_id": "automation.again"})
    button(panel, "Replay").click()
    expect(result).to_contain_text("still not done: Its automation is switched off.")
    assert len(destination.calls("again")) == 2


def test_the_buttons_of_a_group_touch_only_the_letters_that_were_confirmed(
    hass, go, fail, destination
):
    fail("mixed", "doubtful", how=COMMIT_THEN_DROP)
    fail("mixed", "a", "b")
    fail("bystander", "other")
    panel = go("letters?scope=mixed")
    group = panel.get_by_role("region", name="mixed · Failed")
    expect(panel.get_by_role("region")).to_have_count(2)
    button(group, "Replay all").click()
    expect(panel.get_by_role("alertdialog")).to_contain_text("Replay 2 dead letters?")
    fail("mixed", "late", "later")
    answer(panel, "Replay")
    expect(panel.get_by_role("status")).to_contain_text("2 ran, and are done.")

    expect(row(panel, "later")).to_be_visible()
    button(group, "Mark all done").click()
    answer(panel, "Mark done")
    expect(panel.get_by_role("status")).to_contain_text("2 letters marked done.")
    assert sorted(destination.ids("mixed")) == ["a", "b", "doubtful"]
    assert state_of(hass, "mixed", "late") == "done"
    row(go("history?scope=mixed"), "late").click()
    expect(moments(panel).last).to_contain_text("Marked done")
    assert len(letters(hass, "mixed")) == len(letters(hass, "bystander")) == 1


def test_markup_in_a_key_or_payload_stays_text(page, go, fail):
    fail("html", MARKUP, text=MARKUP)
    panel = go("history?scope=html")
    expect(panel.get_by_role("main")).to_contain_text(MARKUP)
    link(go("letters"), MARKUP).click()
    expect(panel.get_by_label("Event data")).to_contain_text(f'"text": "{MARKUP}"')
    button(panel, "Discard").click()
    expect(panel.get_by_role("alertdialog")).to_contain_text(MARKUP)
    answer(panel, "Discard")
    expect(panel.get_by_role("status")).to_contain_text(MARKUP)
    expect(panel.locator("img")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def test_back_and_reload_keep_the_place_and_each_trace_link_shows_its_own_run(
    hass, page, go, fail
):
    fail("pages", "original")
    copy_rows(hass, "letters", "original", 60)
    fail("trace", "one", "two")
    page.set_viewport_size({"width": 1280, "height": 600})
    panel = go("letters")
    panel.get_by_role("searchbox").fill("copy")
    link(panel, "Show all 60").click()
    link(panel, "Next page").click()
    row(panel, "copy-20").click()
    button(panel, "Back").click()
    expect(row(panel, "copy-20")).to_be_in_viewport()
    fail("pages", "copy-newer")
    page.reload()
    expect(panel).to_contain_text("40 of 60")
    expect(panel.get_by_role("searchbox")).to_have_value("copy")
    page.set_viewport_size({"width": 1280, "height": 1000})

    go("letters?scope=trace")
    for letter in letters(hass, "trace"):
        row(panel, letter["key"]).click()
        link(panel, "Open trace").click()
        expect(page.locator("hat-script-graph")).to_be_visible()
        expect(page.locator("ha-trace-picker")).to_have_js_property(
            "value", letter["origin"]["run_id"]
        )
        page.go_back()
        expect(panel).to_contain_text(letter["key"])
        page.go_back()


def test_a_renamed_automation_shows_under_its_present_name(hass, go, fail):
    fail("renamed", "a")
    rename = {"entity_id": "automation.renamed", "name": "Post the orders"}
    hass.ws({"type": "config/entity_registry/update", **rename})
    for path in ("automations", "letters", "history?scope=renamed"):
        rows = go(path).locator(".lines")
        expect(rows.filter(has_text="Post the orders")).to_be_visible()


def test_the_keyboard_settles_a_letter_and_the_focus_keeps_its_place(
    hass, page, go, fail
):
    fail("keys", "first")
    panel = go("letters")
    press = page.keyboard.press
    expect(row(panel, "first")).to_be_visible()
    panel.get_by_role("searchbox").focus()
    for _ in ("automation", "cause", "row"):
        press("Tab")
    fail("keys", "second")
    expect(row(panel, "second")).to_be_visible()
    expect(row(panel, "first")).to_be_focused()

    press("Enter")
    expect(button(panel, "Discard")).to_be_visible()
    for _ in ("trace", "automation", "history", "data", "replay", "done", "discard"):
        press("Tab")
    press("Enter")
    expect(button(panel, "Cancel")).to_be_focused()
    press("Escape")
    expect(button(panel, "Discard")).to_be_focused()
    expect(button(panel, "Discard")).to_be_enabled()
    assert len(letters(hass, "keys")) == 2

    press("Enter")
    expect(button(panel, "Cancel")).to_be_focused()
    press("Tab")
    press("Enter")
    expect(panel.get_by_role("status")).to_be_focused()
    assert [letter["key"] for letter in letters(hass, "keys")] == ["second"]


def test_settings_are_saved_shown_again_and_kept_while_the_switch_is_off(hass, go):
    panel = go("automations/automation.form")
    panel.get_by_text("Advanced").click()
    panel.get_by_label("Key", exact=True).fill(KEY)
    panel.get_by_label("Give up after").fill("1.5")
    panel.locator("[name=give_up_after-unit]").select_option(label="hours")
    panel.locator("[name=ttl-unit]").select_option(label="forever")
    panel.get_by_label("Retries", exact=True).fill("0")
    panel.get_by_label("Keep the order").press("Space")
    panel.get_by_label("Ignore drop-outs").press("Space")
    button(panel, "Save and protect").press("Enter")
    expect(panel.get_by_role("form").get_by_role("status")).to_have_text("Saved.")
    wanted = {"key": KEY, "give_up_after": 5400, "ttl": 1e12, "retries": 0}
    wanted |= {"in_order": True, "ignore_dropouts": True}
    assert settings_of(hass, "form") == (["run_once"], wanted)
    expect(panel.get_by_label("Give up after")).to_have_value("90")
    expect(panel.get_by_label("Ignore drop-outs")).to_be_checked()

    switch = go("automations").get_by_role("switch", name="Protect form")
    switch.click()
    expect(switch).not_to_be_checked()
    until(lambda: settings_of(hass, "form") == ([], wanted))
    switch.press("Space")
    expect(switch).to_be_checked()
    until(lambda: settings_of(hass, "form") == (["run_once"], wanted))
    expect(link(panel, "anonymous")).to_contain_text("It has no id")
    expect(panel.get_by_role("switch", name="Protect anonymous")).to_be_disabled()


def test_a_finding_is_cured_with_its_button(hass, go, destination):
    deliver(hass, "hall", "a")
    until(lambda: destination.ids("hall") == ["a", "a"])
    panel = go("automations")
    link(panel, "hall Two triggers for one event").click()
    panel.get_by_text("Compare the two").click()
    ids = panel.get_by_role("row", name="Trigger ID").get_by_role("cell")
    expect(ids).to_have_text(["0", "1"])
    button(panel, "Protect").click()
    expect(panel.get_by_role("switch")).to_be_checked()
    expect(panel).not_to_contain_text("Two triggers for one event")

    deliver(hass, "hall", "b")
    assert destination.ids("hall") == ["a", "a", "b"]
    expect(link(go("history?scope=hall"), "hall")).to_contain_text("1 duplicate")
    chart = link(go("automations"), "hall").get_by_role("img")
    expect(chart).to_have_accessible_name("Last 30 days: 1 done")


def test_a_timeline_compares_a_duplicate_with_the_delivery_that_won(hass, go):
    deliver(hass, "ring", "a", battery=90)
    deliver(hass, "ring", "a", battery=89)
    panel = go("history?scope=ring")
    link(panel, "1 duplicate").click()
    expect(moments(panel).last).to_contain_text("It carried other data")
    panel.get_by_text("Compare the two").click()
    expect(panel.get_by_role("rowheader", name="differs")).to_have_text(
        ["Context ≠", "Data hash ≠"]
    )


def test_a_breaker_is_reset_paused_and_resumed_and_its_work_shown_waiting(
    hass, go, destination
):
    hass.call_many("run_once", "record_failure", [{"breaker": "Shop"}] * 5)
    panel = go("breakers")
    breaker = panel.get_by_role("listitem").filter(has_text="Shop")
    expect(breaker).to_contain_text("Open: work is stopped · 5 failures · next test")
    button(panel, "Pause: Shop").click()
    expect(breaker).to_contain_text("Paused")
    button(panel, "Reset: Shop").click()
    expect(breaker).not_to_contain_text("Open")

    hass.fire("queue", {"id": "a"})
    row(go("history?scope=queue&outcome=waiting"), "a").click()
    expect(moments(panel).last).to_contain_text("Waiting for its breaker")
    assert destination.calls("queue") == []
    button(go("breakers"), "Resume: Shop").click()
    until(lambda: destination.ids("queue") == ["a"])


def test_a_copied_webhook_address_takes_an_event(hass, page, go, destination):
    page.context.grant_permissions(["clipboard-read"])
    panel = go("automations")
    link(panel, "Webhooks").click()
    button(panel, "Copy").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert hass.anonymous.post(copied.removeprefix(hass.url), {"id": "x"}).status == 202
    until(lambda: destination.ids("hook") == ["a"])


def test_each_screen_is_in_spanish_on_an_english_server_and_fits_320_px(
    hass, browser, go, fail
):
    fail("phone", "k" * 200, text="x" * 9000, how=COMMIT_THEN_DROP)
    fail("phone", "a", "b", "b")
    deliver(hass, "porch", "a")
    hass.call("run_once", "record_failure", {"breaker": "Shop"})
    doubtful = letters(hass, "phone")[-1]["id"]
    screens = {
        "automations": "No tiene id",
        "automations/automation.porch": "Dos desencadenantes de esta automatización",
        "automations/automation.form": "Tiempo de reposo",
        "automations/automation.phone": "Evento: phone",
        "history": "En duda",
        "letters": "Marcar todas hechas",
        f"letters/{doubtful}": "los datos están recortados",
        "breakers": "Restablecer",
        "webhooks": "Solo desde tu red",
    }
    found = []
    phone = {"language": "es", "viewport": {"width": 320, "height": 700}}
    with visit(browser, hass, "/run-once", **phone) as page:
        panel = page.locator("run-once-panel")
        expect(panel).to_contain_text("Automatizaciones")
        for path, text in screens.items():
            navigate(page, f"/run-once/{path}")
            expect(panel.get_by_role("main")).to_contain_text(text)
            for width in (360, 320):
                page.set_viewport_size({"width": width, "height": 700})
                found += [(path, width, it) for it in misfits(panel)]
    assert found == []
