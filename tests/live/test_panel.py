"""The panel, in Chromium, on a real Home Assistant."""

from dataclasses import replace
from functools import partial
import re

from playwright.sync_api import expect
import pytest

from rig.behaviours import COMMIT_THEN_DROP, DROP, Gate, commit_then_status, status
from rig.browser import navigate, visit
from rig.waiting import until
from tests.configs import KEY, command, guard, on_event, plain, rest_commands, send

from .asking import ask, deliver, letters, state_of, wait_for_letters
from .screens import (  # noqa: F401
    MARKUP,
    answer,
    browser_fixture,
    button,
    copy_rows,
    database,
    expect_to_fit_phones,
    fail_fixture,
    field,
    follow,
    in_order,
    link,
    loaded,
    moments,
    open_afresh,
    page_fixture,
    protection,
    row,
    tab,
)

GUARDS = "html trace doubt again mixed bystander keys pages phone"


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    no_id = plain("anonymous")
    del no_id["id"]
    webhook = {"trigger": "run_once.webhook", "options": {"webhook_id": "parcels"}}
    at_home = {"condition": "state", "entity_id": "sensor.home", "state": "yes"}
    automations = [
        *(guard(name, retries=0) for name in GUARDS.split()),
        guard("orders") | {"alias": "Pedidos"},
        guard("conditional", retries=0, conditions=[at_home]),
        plain("cat", send("cat"), send("cat_note"), mode="parallel"),
        plain("leak", command("valve.close_valve", "valve.main")),
        plain("broken", {"action": "no.such_action"}),
        plain("porch", triggers=on_event("porch") * 2, mode="parallel"),
        plain("hook", triggers=[webhook]),
        no_id,
    ]
    config = {"rest_command": rest_commands(destination, 20), "automation": automations}
    return make_shared_hass(config)


@pytest.fixture
def go(hass, page):
    """Open an address of the panel afresh. No test leaves a letter for the next."""
    yield partial(open_afresh, page)
    ask(hass, "discard", all=True)


def test_protect_then_find_a_failure_among_10000_settle_it_and_read_the_result(
    hass, page, go, destination
):
    panel = go("history")
    follow(link(page.locator("ha-sidebar"), "Run Once"))
    follow(link(panel, "Choose what to protect"))
    field(panel, "Protect cat").click()
    expect(field(panel, "Protect cat")).to_be_checked()
    until(lambda: protection(hass, "cat") == (True, None))
    follow(row(panel, "cat"))
    panel.get_by_text("Advanced", exact=True).click()
    field(panel, "Key").fill(KEY)
    button(panel, "Save").press("Enter")
    expect(panel.get_by_role("form").get_by_role("status")).to_have_text("Saved.")

    destination.script("cat", DROP)
    hass.fire("cat", {"id": "breakfast-0610"})
    wait_for_letters(hass, "cat")
    copy_rows(hass, "history", "breakfast-0610", 9999)
    copy_rows(hass, "letters", "breakfast-0610", 9999)

    follow(tab(panel, "Dead letters"))
    expect(panel.get_by_role("heading", name="cat")).to_contain_text("10,000 dead")
    expect(row(panel, "breakfast-0610")).to_have_count(0)
    panel.get_by_role("searchbox").fill("FAST-06")
    expect(row(panel, "breakfast-0610")).to_be_visible()
    follow(tab(panel, "History"))
    expect(panel).to_contain_text("20 of 10,000")
    panel.get_by_role("searchbox").fill("breakfast-0610")
    follow(row(panel, "breakfast-0610"))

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

    # These are enough for several commits, and all would take most of a minute.
    with database(hass) as connection:
        others = "words LIKE '%copy-%' AND words NOT LIKE '%copy-1%'"
        connection.execute(f"DELETE FROM run_once_letters WHERE {others}")
    follow(tab(panel, "Dead letters"))
    button(panel, "Discard all").click()
    answer(panel, "Discard")
    expect(panel).to_contain_text("1,111 letters discarded")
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

    follow(row(panel, "second"))
    expect(button(panel, "It happened")).to_be_visible()
    expect(button(panel, "Force replay")).to_have_count(0)
    button(panel, "It did not: do it now").click()
    expect(panel.get_by_role("status")).to_contain_text(
        in_order("doubt · second", "is done")
    )
    page.go_back()
    follow(row(panel, "first"))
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
    follow(row(panel, "a"))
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
    follow(row(panel, "a"))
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

    expect(group.get_by_role("listitem")).to_have_text([re.compile("late")] * 2)
    button(group, "Mark all done").click()
    answer(panel, "Mark done")
    expect(panel.get_by_role("status")).to_contain_text("2 letters marked done.")
    assert sorted(destination.ids("mixed")) == ["a", "b", "doubtful"]
    assert state_of(hass, "mixed", "late") == "done"
    follow(row(go("history?scope=mixed"), "late"))
    expect(moments(panel).last).to_contain_text("Marked done")
    assert len(letters(hass, "mixed")) == len(letters(hass, "bystander")) == 1


def test_markup_in_a_key_or_payload_stays_text(page, go, fail):
    fail("html", MARKUP, text=MARKUP)
    panel = go("history?scope=html")
    expect(panel.get_by_role("main")).to_contain_text(MARKUP)
    follow(row(go("letters"), MARKUP))
    expect(field(panel, "Event data")).to_contain_text(f'"text": "{MARKUP}"')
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
    follow(link(panel, "Show all 60"))
    follow(link(panel, "Next page"))
    follow(row(panel, "copy-20"))
    button(panel, "Back").click()
    expect(row(panel, "copy-20")).to_be_in_viewport()
    fail("pages", "copy-newer")
    page.reload()
    expect(panel).to_contain_text("40 of 60")
    expect(panel.get_by_role("searchbox")).to_have_value("copy")
    page.set_viewport_size({"width": 1280, "height": 1000})

    def open_trace(letter):
        follow(row(panel, letter["key"]))
        link(panel, "Open trace").click()
        expect(page.locator("hat-script-graph")).to_be_visible()
        picker = page.locator("ha-trace-picker")
        expect(picker).to_have_js_property("value", letter["origin"]["run_id"])

    go("letters?scope=trace")
    newer, older = letters(hass, "trace")
    open_trace(newer)
    page.go_back()
    expect(panel.get_by_role("definition").first).to_have_text(newer["key"])
    page.go_back()
    open_trace(older)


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
    expect(panel.get_by_role("main")).to_be_focused()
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


@pytest.fixture(scope="module")
def spanish(hass, browser):
    with visit(browser, hass, "/run-once", language="es") as page:
        loaded(page)
        yield page


def test_a_spanish_user_is_led_from_repairs_to_a_letter_in_doubt(
    hass, spanish, destination
):
    destination.script("orders", commit_then_status())
    hass.fire("orders", {"id": "**A-17**"})
    until(lambda: "Pedidos" in str(hass.ws({"type": "repairs/list_issues"})))
    navigate(spanish, "/config/repairs")
    spanish.get_by_role("listitem").filter(has_text="muertas en Pedidos: 1").click()
    dialog = spanish.locator("dialog-data-entry-flow")
    dialog.get_by_role("listitem").filter(has_text="Reenviarlas").click()
    expect(dialog.get_by_text("puede que ya hayan ocurrido: 1")).to_be_visible()
    expect(dialog.locator("code").first).to_have_text("**A-17**")
    expect(dialog.locator("code").last).to_contain_text("500")
    link(dialog, "responde en el panel de Run Once").click()
    expect(spanish).to_have_url(f"{hass.url}/run-once/letters?scope=orders")
    loaded(spanish)
    assert len(destination.effects("orders")) == 1


def test_each_screen_is_in_spanish_on_an_english_server_and_fits_320_px(
    hass, spanish, fail
):
    fail("phone", "k" * 200, text="x" * 9000, how=COMMIT_THEN_DROP)
    fail("phone", "a", "b", "b")
    for name in ("porch", "broken"):
        deliver(hass, name, "a")
    hass.call("run_once", "record_failure", {"breaker": "Shop"})
    doubtful = letters(hass, "phone")[-1]["id"]
    screens = {
        "": in_order("Requiere atención", "Un paso"),
        "automations": "No tiene id",
        "automations/automation.porch": "Dos desencadenantes de esta automatización",
        "automations/automation.leak": in_order("24 horas tarde", "Tiempo de reposo"),
        "automations/automation.phone": "Evento: phone",
        "history": "En duda",
        "letters": "Marcar todas hechas",
        f"letters/{doubtful}": "los datos están recortados",
        "breakers": "Restablecer",
        "webhooks": "Solo desde tu red",
    }
    expect(tab(open_afresh(spanish), "Automatizaciones")).to_be_visible()
    for path, text in screens.items():
        panel = open_afresh(spanish, path)
        expect(panel.get_by_role("main")).to_contain_text(text)
        expect_to_fit_phones(panel)
