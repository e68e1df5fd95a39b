"""The card, in Chromium, on a real Home Assistant."""

from contextlib import ExitStack, closing
import re
import sqlite3

from playwright.sync_api import expect
import pytest

from rig.behaviours import COMMIT_THEN_DROP, OK, status
from rig.browser import chromium, set_dashboard, visit
from rig.waiting import until
from tests.configs import guard, on_event, rest_commands, send

from .asking import ask, deliver, letters, state_of, wait_for_letters

GUARDS = "html links doubt mixed bystander keys held secret es many restart"
MARKUP = "<img src=x onerror='window.ran=1'><b>bold</b>"


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    overlapping = {
        "id": "overlapping",
        "alias": "Hall light",
        "mode": "parallel",
        "triggers": on_event("overlapping") * 2,
        "actions": [send("overlapping")],
    }
    automations = [
        *(guard(name, retries=0) for name in GUARDS.split()),
        guard("queue", hold=True),
        guard("ring"),
        overlapping,
    ]
    config = {"rest_command": rest_commands(destination, 20), "automation": automations}
    return make_shared_hass(config)


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def board(hass):
    return set_dashboard(hass, {"type": "custom:run-once-card"})


@pytest.fixture
def open_card(hass, browser, board):
    """Open the card as some user. No test leaves a letter for the next."""
    with ExitStack() as stack:

        def open_card(user=hass, **options):
            page = stack.enter_context(visit(browser, user, board, **options))
            expect(page.locator("run-once-card .counts")).to_be_visible()
            return page.locator("run-once-card")

        yield open_card
    ask(hass, "discard", all=True)


@pytest.fixture
def fail(hass, destination):
    """Make a letter for each id, and then mend the destination."""

    def fail(name, *ids, how=None, **data):
        destination.behave(name, how or status(400))
        for id_ in ids:
            deliver(hass, name, id_, **data)
        destination.behave(name, OK)

    return fail


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def row(card, key):
    return card.get_by_role("button", name=re.compile(f"· {re.escape(key)} "))


def address(hass):
    return re.search(r"/run_once_static/\w+", hass.get("/").text)[0]


def answer(card, name):
    button(card.get_by_role("alertdialog"), name).click()


def test_markup_in_a_key_or_payload_shows_as_text(open_card, fail):
    card = open_card()
    fail("html", MARKUP, text=MARKUP)
    card.get_by_role("button", name=MARKUP).click()
    expect(card.get_by_label("Payload")).to_contain_text(f'"text": "{MARKUP}"')
    expect(card.locator("img")).to_have_count(0)
    assert card.page.evaluate("window.ran") is None


def test_a_letter_shows_its_error_and_links_to_its_trace_and_automation(
    hass, open_card, fail
):
    fail("links", "a")
    card = open_card()
    row(card, "a").click()
    expect(card).to_contain_text("HTTP 400")
    card.get_by_role("link", name="Open automation").click()
    expect(card.page.locator("blueprint-automation-editor")).to_be_visible()

    card = open_card()
    row(card, "a").click()
    card.get_by_role("link", name="Open trace").click()
    expect(card.page.locator("hat-script-graph")).to_be_visible()
    assert card.page.url.endswith(letters(hass, "links")[0]["origin"]["run_id"])


def test_a_letter_in_doubt_warns_and_acts_again_only_when_forced(
    hass, open_card, fail, destination
):
    fail("doubt", "a", how=COMMIT_THEN_DROP)
    card = open_card()
    row(card, "a").click()
    button(card, "Replay").click()
    expect(card.get_by_role("alertdialog")).to_contain_text("may act twice")
    answer(card, "Replay")
    expect(card.locator(".notice")).to_contain_text(
        "1 letter was not replayed. The work may have taken effect"
    )
    assert destination.ids("doubt") == ["a"]

    button(card, "Force replay").click()
    expect(card.get_by_role("alertdialog")).to_contain_text("may act twice")
    answer(card, "Force replay")
    expect(card).to_contain_text("No dead letters")
    assert destination.ids("doubt") == ["a", "a"]


def test_buttons_for_a_filter_touch_only_what_was_confirmed(
    hass, open_card, fail, destination
):
    fail("mixed", "doubtful", how=COMMIT_THEN_DROP)
    fail("mixed", "a", "b")
    fail("bystander", "other")
    card = open_card()
    card.get_by_label("Scope").select_option(label="mixed (3)")
    expect(row(card, "other")).to_have_count(0)
    button(card, "Replay all").click()
    dialog = card.get_by_role("alertdialog")
    expect(dialog).to_contain_text("Replay 3 dead letters?")
    expect(dialog).to_contain_text(re.compile("1 of them is in doubt.*may act twice"))
    fail("mixed", "late")
    answer(card, "Replay")
    expect(card.locator(".notice")).to_contain_text(
        re.compile("2 replays started.*1 letter was not replayed")
    )
    wait_for_letters(hass, "mixed", 2)

    button(card, "Mark all done").click()
    answer(card, "Mark done")
    expect(card).to_contain_text("No dead letter matches the filter")
    assert sorted(destination.ids("mixed")) == ["a", "b", "doubtful"]
    assert state_of(hass, "mixed", "late") == "done"
    assert len(letters(hass, "bystander")) == 1


def test_the_keyboard_does_it_all_and_keeps_its_place(hass, open_card, fail):
    fail("keys", "first")
    card = open_card()
    press = card.page.keyboard.press
    card.get_by_role("tab", name="Dead letters").focus()
    press("ArrowLeft")
    expect(card.get_by_role("tab", name="Duplicates", selected=True)).to_be_focused()
    press("ArrowRight")
    expect(row(card, "first")).to_be_visible()
    for _ in ("scope", "reason", "row"):
        press("Tab")
    fail("keys", "second")
    expect(row(card, "second")).to_be_visible()
    expect(row(card, "first")).to_be_focused()

    press("Enter")
    for _ in ("payload", "automation", "trace", "replay", "mark done", "discard"):
        press("Tab")
    fail("keys", *"abcde")
    expect(button(card, "Show 5 newer letters")).to_be_visible()
    press("Enter")
    expect(button(card, "Cancel")).to_be_focused()
    press("Escape")
    expect(button(card, "Discard")).to_be_focused()
    expect(button(card, "Discard")).to_be_enabled()
    assert len(letters(hass, "keys")) == 7

    press("Enter")
    expect(button(card, "Cancel")).to_be_focused()
    press("Tab")
    press("Enter")
    expect(card).to_contain_text("5 of 6")
    expect(card.get_by_role("tabpanel")).to_be_focused()
    assert "first" not in [letter["key"] for letter in letters(hass, "keys")]


def test_a_breaker_is_reset_paused_and_resumed_and_its_work_shown_waiting(
    hass, open_card, destination
):
    hass.call_many("run_once", "record_failure", [{"breaker": "queue"}] * 5)
    card = open_card()
    breaker = card.get_by_role("listitem").filter(has=button(card.page, "Reset queue"))
    expect(breaker).to_contain_text("Open · 5 failures · next probe")
    button(card, "Pause queue").click()
    expect(breaker).to_contain_text("Paused")
    button(card, "Reset queue").click()
    expect(breaker).to_have_count(0)

    hass.fire("queue", {"id": "a"})
    card.get_by_role("tab", name="1 Waiting").click()
    expect(card.get_by_role("tabpanel")).to_contain_text("Queued")
    assert destination.calls("queue") == []
    button(card, "Resume queue").click()
    expect(card).to_contain_text("Nothing is waiting")
    until(lambda: destination.ids("queue") == ["a"])


def test_a_duplicate_is_compared_with_the_delivery_that_won(hass, open_card):
    card = open_card()
    card.get_by_role("tab", name="Duplicates").click()
    deliver(hass, "ring", "a", battery=90)
    deliver(hass, "ring", "a", battery=89)
    row(card, "a").click()
    expect(card).to_contain_text("The deliveries carried different data")
    expect(card.get_by_role("rowheader", name="differs")).to_have_text(
        ["Context ≠", "Data hash ≠"]
    )


def test_diagnose_shows_the_cause_the_cure_and_both_runs(hass, open_card, destination):
    hass.fire("overlapping", {"id": "a"})
    until(lambda: len(destination.ids("overlapping")) == 2)
    card = open_card()
    card.get_by_label("Automation", exact=True).select_option(label="Hall light")
    button(card, "Diagnose").click()
    expect(card).to_contain_text(re.compile("1 finding.*Overlapping triggers.*Cure:"))
    ids = card.get_by_role("row", name="Trigger ID").get_by_role("cell")
    expect(ids).to_have_text(["0", "1"])


def test_a_user_who_is_no_admin_sees_counts_and_states_only(hass, open_card, fail):
    card = open_card(hass.guest)
    fail("secret", "hidden-key")
    expect(card).to_contain_text("1 Dead letters")
    expect(card).to_contain_text("Closed")
    expect(card).not_to_contain_text("hidden-key")
    controls = card.get_by_role("button", name=re.compile("^(?!.* page$)"))
    expect(controls).to_have_count(0)


def test_the_card_speaks_spanish_and_fits_a_phone(open_card, fail):
    fail("es", "k" * 200, text="x" * 9000)
    card = open_card(language="es", viewport={"width": 340, "height": 700})
    card.get_by_role("button", name="Fallida").click()
    expect(button(card, "Reenviar")).to_be_visible()
    expect(card).to_contain_text("el contenido está recortado")
    assert card.locator("ha-card").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_spanish_has_every_text_with_the_same_placeholders(hass, open_card):
    page = open_card().page

    def shapes(language):
        url = f"{address(hass)}/strings/{language}.js"
        texts = page.evaluate("async url => (await import(url)).default", url)
        return {
            key: (type(text), sorted(re.findall(r"{\w+}", str(text))))
            for key, text in texts.items()
        }

    assert shapes("es") == shapes("en") != {}


def test_a_full_disk_is_shown_until_it_is_over(hass, open_card):
    card = open_card()
    hass.shim.fill_disk("run_once.db")
    try:
        hass.fire("held", {"id": "a"})
        expect(card.get_by_role("alert")).to_contain_text("database is full")
    finally:
        hass.shim.free_disk()
    expect(card).to_contain_text("No dead letters")


def test_10000_letters_are_paged_and_discarded(hass, open_card, fail):
    fail("many", "first")
    (first,) = letters(hass, "many")
    # Copies, since so many real runs would take minutes.
    database = sqlite3.connect(hass.config_dir / ".storage/run_once.db")
    with closing(database), database:
        database.executemany(
            "INSERT INTO run_once_letters"
            " (id, scope, reason, created_at, done_since, body)"
            " SELECT :copy, scope, reason, created_at, 0, json_set(body, '$.id', :copy)"
            " FROM run_once_letters WHERE id = :id",
            [{"copy": f"copy{n}", "id": first["id"]} for n in range(9998)],
        )
    fail("many", "last")
    card = open_card()
    expect(card).to_contain_text("5 of 10,000")
    panel = card.get_by_role("tabpanel")
    button(panel, "Last page").click()
    expect(card).to_contain_text("10,000 of 10,000")
    expect(panel.get_by_role("listitem")).to_have_count(5)

    button(card, "Discard all").click()
    answer(card, "Discard")
    expect(card).to_contain_text("10,000 letters discarded", timeout=90_000)
    expect(card).to_contain_text("No dead letters")


def test_the_card_outlasts_a_restart_and_an_update_changes_its_address(
    hass, open_card, fail
):
    card, before = open_card(), address(hass)
    hass.stop()
    expect(card).to_contain_text("There is no connection")
    module = hass.config_dir / "custom_components/run_once/www/views/parts.js"
    module.write_text(f"{module.read_text()}\n")
    hass.start()
    fail("restart", "a")
    expect(row(card, "a")).to_be_visible()
    assert address(hass) != before
