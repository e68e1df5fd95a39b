"""The screens alone tell what happened. The tests follow on from each other."""

from datetime import UTC, datetime, timedelta
import re

from playwright.sync_api import expect
import pytest

from rig.behaviours import Behaviour, status
from rig.browser import held
from rig.waiting import until
from tests.configs import command, guard, plain, post

from .asking import ask, deliver, wait_for_letters
from .house import PUSH, build, protect, wait_for_outcomes
from .screens import (  # noqa: F401
    browser_fixture,
    fail_fixture,
    field,
    follow,
    go_fixture,
    in_order,
    link,
    moments,
    page_fixture,
    row,
)

DOOR = "binary_sensor.door"
NAMES = {"light.hall": "Hall lamp", "light.porch": "Lámpara", "light.shed": "Shed lamp"}
# No day or month ends during the tests.
START = (datetime.now(UTC) + timedelta(31)).replace(day=15, hour=12)
TIME = r"\d+:\d\d:\d\d"


def set_door(hass, *states):
    for state in states:
        hass.set_state(
            DOOR, state, {"friendly_name": "Front door", "device_class": "door"}
        )


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    mail = {"action": "notify.ana", "data": {"message": "The door is open"}}
    steps = (
        command("light.turn_on", "light.hall") | {"alias": "Light the way"},
        command("light.turn_on", "light.porch"),
        command("light.turn_on", "light.shed"),
        *(PUSH, mail, post("log"), {"delay": 3600}, post("later")),
    )
    opened = [{"trigger": "state", "entity_id": DOOR, "to": "on"}]
    automations = [
        plain("welcome", *steps, triggers=opened, mode="parallel"),
        *(plain(name) for name in ("traced", "order", "daily", "bell")),
        *(guard(name, retries=0) for name in ("pages", "ring", "renamed")),
    ]
    ana = {
        "platform": "acme",
        "name": "ana",
        "library": "aiohttp",
        "url": destination.url("ana"),
    }

    def make(*args, **options):
        hass = make_shared_hass(*args, **options)
        hass.shim.set_clock(START)
        return hass

    hass = build(make, destination, list(NAMES), automations, notify=[ana])
    for entity_id, name in (NAMES | {"automation.order": "Vaciar el buzón"}).items():
        hass.ws(
            {
                "type": "config/entity_registry/update",
                "entity_id": entity_id,
                "name": name,
            }
        )
    set_door(hass, "off")
    return hass


def rows(within):
    return within.locator("a.row")


def test_an_empty_history_says_so(go):
    expect(go("history")).to_contain_text("Nothing has run yet")


def test_a_run_shows_its_trigger_its_targets_what_failed_and_what_is_next(
    hass, go, destination
):
    destination.script("log", status(503))
    set_door(hass, "on")
    until(lambda: "HTTP 503" in str(ask(hass, "history", scope="welcome")))
    set_door(hass, "unavailable", "on")
    panel = go("history?scope=welcome")
    expect(rows(panel)).to_have_text(
        [
            re.compile(
                f"Front door: Closed → Open.*Goes on at .*{TIME}.*1 duplicate",
                re.DOTALL,
            )
        ]
    )
    follow(rows(panel))
    expect(moments(panel)).to_contain_text(
        [
            in_order("Front door: Closed → Open", "This started the run"),
            "Light the way: Hall lamp",
            re.compile("Turn on.*: Lámpara"),
            re.compile("Turn on.*: Shed lamp"),
            "Send a message: phone",
            "Send a message: notify.ana",
            in_order("Send a request", "Failed", "HTTP 503"),
            in_order("Stopped: Front door: Unavailable → Open", "only came back"),
            re.compile(f"In a delay.*Goes on at .*{TIME}", re.DOTALL),
        ]
    )
    expect(panel.locator(".badge")).to_have_text("Running")
    expect(panel.get_by_role("term")).to_have_count(0)
    expect(panel).not_to_contain_text("The door is open")
    assert len(destination.effects("push")) == len(destination.effects("ana")) == 1


def test_a_refusal_is_searched_for_and_its_letter_gives_the_servers_reason(
    hass, go, destination
):
    destination.behave(
        "order", Behaviour(commit=False, status=422, body=b"<b>No such street</b>")
    )
    deliver(hass, "order", "a", street="Alcalá")
    wait_for_letters(hass, "order")
    deliver(hass, "bell", "a")
    for text, name in (
        ("buzon", "Vaciar el buzón"),
        ("http 422", "Vaciar el buzón"),
        ("lampara", "welcome"),
        ("http 503", "welcome"),
    ):
        panel = go("history")
        panel.get_by_role("searchbox").fill(text)
        expect(rows(panel)).to_have_text([re.compile(name)])
    panel = go("letters?q=nowhere")
    expect(panel).to_contain_text("Nothing matches")
    panel.get_by_role("searchbox").fill("alcala")
    follow(rows(panel))
    expect(panel).to_contain_text(
        in_order("The server's answer", "<b>No such street</b>")
    )


@pytest.mark.parametrize(
    ("name", "settings", "why"),
    [
        ("daily", {"period": "month"}, "already run in this period"),
        ("bell", {"cooldown": 3600}, "during the cooldown"),
    ],
)
def test_an_automations_page_says_when_why_and_until_when_an_event_was_stopped(
    hass, page, go, name, settings, why
):
    protect(hass, name, **settings)
    for id_ in ("first", "second"):
        deliver(hass, name, id_)
    said = re.compile(
        f"Event: {name}.*{TIME}.*{why}.*stopped until .*{TIME}", re.DOTALL
    )
    panel = go(f"automations/automation.{name}")
    stopped = rows(panel.get_by_role("region", name="Recent runs")).first
    expect(stopped).to_contain_text(said)
    stopped.focus()
    page.keyboard.press("Enter")
    expect(moments(panel).last).to_contain_text(said)
    expect(panel).not_to_contain_text("the key must tell them apart")


def test_the_list_is_filtered_by_days_and_by_duplicates(hass, go):
    panel = go("history")
    expect(rows(panel).filter(has_text="buzón")).to_have_count(1)
    field(panel, "Duplicates").select_option(label="With duplicates")
    expect(rows(panel)).to_contain_text(["bell", "daily", "welcome"])
    expect(rows(panel)).to_have_count(3)
    today = START.date()
    field(panel, "To").fill(str(today - timedelta(3)))
    expect(panel).to_contain_text("Nothing matches")
    field(panel, "To").fill(str(today + timedelta(3)))
    expect(rows(panel)).to_have_count(3)
    field(panel, "From").fill(str(today + timedelta(2)))
    expect(panel).to_contain_text("Nothing matches")


def test_a_trace_is_offered_only_while_home_assistant_has_it(hass, go):
    deliver(hass, "traced", "first")
    wait_for_outcomes(hass, "traced", "done")
    (run,) = ask(hass, "history", scope="traced")["operations"]
    expect(link(go(f"history/{run['id']}"), "Open trace")).to_be_visible()
    for id_ in "12345":
        deliver(hass, "traced", id_)
    panel = go(f"history/{run['id']}")
    expect(link(panel, "Open automation")).to_be_visible()
    expect(link(panel, "Open trace")).to_have_count(0)


def test_a_last_page_that_has_become_empty_gives_way_to_the_one_before(hass, go, fail):
    fail("pages", *range(21))
    oldest = wait_for_letters(hass, "pages", 21)[-1]
    panel = go("letters?scope=pages&reason=failed&page=2")
    expect(rows(panel)).to_have_count(1)
    ask(hass, "discard", id=oldest["id"])
    expect(rows(panel)).to_have_count(20)
    expect(rows(go("history?scope=pages&page=9"))).to_have_count(1)


def test_back_keeps_the_place_in_the_history_though_its_rows_come_last(page, go):
    panel = go("history?scope=pages")
    follow(rows(panel).last)
    with held(page, "run_once/history"):
        page.go_back()
        expect(field(panel, "Automation")).to_contain_text("welcome")
    expect(rows(panel)).to_have_count(20)
    expect(rows(panel).last).to_be_in_viewport()


def test_a_timeline_compares_a_duplicate_with_the_delivery_that_won(hass, go):
    deliver(hass, "ring", "a", battery=90)
    deliver(hass, "ring", "a", battery=89)
    panel = go("history?scope=ring")
    follow(row(panel, "1 duplicate"))
    expect(moments(panel).last).to_contain_text("It carried other data")
    panel.get_by_text("Compare the two").click()
    expect(panel.get_by_role("rowheader", name="differs")).to_have_text(
        ["Context ≠", "Data hash ≠"]
    )


def test_a_renamed_automation_shows_under_its_present_name(hass, go, fail):
    fail("renamed", "a")
    rename = {"entity_id": "automation.renamed", "name": "Post the orders"}
    hass.ws({"type": "config/entity_registry/update", **rename})
    for path in ("automations", "letters?scope=renamed", "history?scope=renamed"):
        names = go(path).locator(".lines")
        expect(names.filter(has_text="Post the orders")).to_be_visible()
