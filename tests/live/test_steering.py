"""Cancel, answers to letters, held keys and breakers, in Chromium."""

from functools import partial
import re

from playwright.sync_api import expect
import pytest

from rig.behaviours import DROP, status
from rig.browser import held
from rig.waiting import until
from tests.configs import KEY, command, guard, plain, rest_commands, send

from .asking import (
    ask,
    deliver,
    letters,
    wait_for_letters,
    wait_until_asleep,
    wait_until_idle,
)
from .screens import (  # noqa: F401
    answer,
    browser_fixture,
    button,
    follow,
    moments,
    open_afresh,
    page_fixture,
    row,
    tab,
)

PUMP, LAMP = "input_boolean.pump", "input_boolean.lamp"
TEN_MINUTES = {"delay": 600}
BROKEN = {"action": "rest_command.missing"}
AUTOMATIONS = [
    plain(
        "water",
        command("input_boolean.turn_on", PUMP),
        TEN_MINUTES,
        command("input_boolean.turn_off", PUMP),
    ),
    plain("retry"),
    plain("doubt", send("doubt"), TEN_MINUTES, send("after"), mode="parallel"),
    plain("three", send("one"), BROKEN, send("three") | {"alias": "Tell the office"}),
    plain("mail"),
    plain("pair", send("open"), {"delay": 1}, send("shut")),
    plain("touch", BROKEN, command("input_boolean.turn_on", LAMP)),
    plain("leak", command("valve.close_valve", "valve.main")),
]


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    hass = make_shared_hass(
        {
            "rest_command": rest_commands(destination, 20),
            "input_boolean": {"pump": {"name": "Pump"}, "lamp": {"name": "Lamp"}},
            "automation": [*AUTOMATIONS, guard("queue", hold=True, breaker="Shop")],
        }
    )
    for automation in AUTOMATIONS:
        protect(hass, automation["id"])
    return hass


@pytest.fixture
def go(hass, page):
    """Open an address of the panel afresh. No test leaves work for the next."""
    yield partial(open_afresh, page)
    ask(hass, "cancel", entity_id="all")
    ask(hass, "discard", all=True)


def protect(hass, name, **settings):
    hass.call("run_once", "protect", {"entity_id": f"automation.{name}", **settings})


def latest(hass, scope):
    return ask(hass, "history", scope=scope)["operations"][0]


def result(panel):
    return panel.locator(".reports").filter(has_text=re.compile(r"\w"))


def test_a_delay_and_a_retry_are_listed_counted_and_cancelled(
    hass, page, go, destination
):
    panel = go("waiting")
    expect(panel).to_contain_text("Nothing is waiting")
    protect(hass, "retry", give_up_after=3600)
    destination.script("retry", status(503, retry_after=600))
    hass.fire("water", {})
    hass.fire("retry", {"id": "a"})
    rows = panel.get_by_role("main").get_by_role("listitem")
    expect(rows).to_have_text(
        [
            re.compile(r"water\s+In a delay or a wait · Goes on at .*\d:\d\d"),
            re.compile(r"retry\s+Waiting for its next attempt · Goes on at .*HTTP 503"),
        ]
    )
    expect(tab(panel, "Waiting")).to_have_text("Waiting 2")
    until(lambda: hass.state("sensor.run_once_waiting") == "2")

    rows.first.get_by_role("button").press("Enter")
    stays = "These stay as the run has set them: Pump"
    expect(panel.get_by_role("alertdialog")).to_contain_text(stays)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(result(panel)).to_contain_text(f"1 run was cancelled. {stays}")
    until(lambda: not hass.attributes("automation.water")["current"])
    assert hass.state(PUMP) == "on"

    expect(rows).to_have_count(1)
    follow(row(panel, "retry"))
    button(panel, re.compile("^Cancel retry")).click()
    answer(panel, "Cancel this run")
    expect(result(panel)).to_contain_text("1 run was cancelled.")
    expect(panel.locator(".badge").first).to_have_text("Cancelled")
    until(lambda: hass.state("sensor.run_once_waiting") == "0")
    assert (len(destination.calls("retry")), letters(hass, "retry")) == (1, [])


@pytest.mark.parametrize(
    ("choice", "said", "calls"),
    [
        ("It happened", "That step is done, and the run goes on", 1),
        ("It did not: do it now", "That step is done, and the run goes on", 2),
        ("Forget it", "1 letter discarded.", 1),
    ],
)
def test_a_letter_in_doubt_is_answered_while_its_run_is_in_a_delay(
    hass, go, destination, choice, said, calls
):
    before = len(destination.calls("doubt"))
    destination.script("doubt", status(500))
    hass.fire("doubt", {"id": "a"})
    (letter,) = wait_for_letters(hass, "doubt")
    wait_until_asleep(hass, "doubt")
    panel = go(f"letters/{letter['id']}")
    button(panel, choice).click()
    expect(result(panel)).to_contain_text(said)
    expect(panel).not_to_contain_text("Did it happen?")
    assert (len(destination.calls("doubt")) - before, letters(hass, "doubt")) == (
        calls,
        [],
    )
    expect(go("waiting")).to_contain_text("In a delay or a wait")
    assert destination.calls("after") == []


@pytest.mark.parametrize(
    ("choice", "said", "sent"),
    [
        ("Mark done without the rest", "The later steps were left out.", []),
        ("Mark done and run the rest", "2 ran, and are done.", ["a", "b"]),
    ],
)
def test_mark_all_done_says_what_is_left_and_offers_to_go_on(
    hass, go, destination, choice, said, sent
):
    protect(hass, "three", retries=0)
    before = len(destination.ids("three"))
    for id_ in "ab":
        deliver(hass, "three", id_)
    panel = go("letters")
    button(panel, "Mark all done").click()
    expect(panel.get_by_role("alertdialog")).to_contain_text(
        "2 have later steps that have not run: Tell the office"
    )
    answer(panel, choice)
    expect(result(panel)).to_contain_text(said)
    assert sorted(destination.ids("three")[before:]) == sent
    assert latest(hass, "three")["outcome"] == ("done" if sent else "resolved")


def test_a_shorter_time_applies_at_once_and_a_button_frees_a_key(hass, go, destination):
    protect(hass, "mail", key=KEY, ttl="forever")
    deliver(hass, "mail", "a")
    path = f"history/{latest(hass, 'mail')['id']}"
    expect(go(path)).to_contain_text("The same event is ignored for ever.")
    protect(hass, "mail", key=KEY, ttl=3600)
    until(lambda: ask(hass, "lookup", scope="mail", key="a")["expires_at"])
    panel = go(path)
    expect(panel).to_contain_text("The same event is ignored until")
    button(panel, "Let it run again").click()
    expect(result(panel)).to_have_text("The next event can run it again.")
    for _ in range(2):
        deliver(hass, "mail", "a")
    assert destination.ids("mail") == ["a", "a"]


def force(panel, why, warning):
    expect(result(panel)).to_contain_text(why)
    button(result(panel), "Force replay").click()
    expect(panel.get_by_role("alertdialog")).to_contain_text(warning)
    answer(panel, "Force replay")


def test_a_replay_names_the_pair_and_no_warning_outlives_its_success(
    hass, go, destination
):
    destination.script("open", status(400))
    deliver(hass, "pair", "a")
    (letter,) = wait_for_letters(hass, "pair")
    panel = go(f"letters/{letter['id']}")
    button(panel, "Replay").click()
    destination.script("open", DROP)
    force(panel, "would be made again: rest_command.send", "a second time")
    # The question comes by itself, and moves the report down.
    expect(panel).to_contain_text("Did it happen?")
    force(panel, "1 letter is still not done", "This may act twice.")
    expect(result(panel)).to_contain_text("It ran, and is done.")
    expect(result(panel)).not_to_contain_text(re.compile("not done|not replayed"))
    assert (destination.ids("open"), destination.ids("shut")) == (["a"], ["a", "a"])


def test_a_replay_names_what_has_been_touched_since(hass, go):
    protect(hass, "touch", retries=0)
    deliver(hass, "touch", "a")
    (letter,) = wait_for_letters(hass, "touch")
    hass.call("input_boolean", "turn_off", {"entity_id": LAMP})
    panel = go(f"letters/{letter['id']}")
    button(panel, "Replay").click()
    force(panel, re.compile(r"another command: Lamp, \S+: off \(\d"), "This may undo")


def test_an_urgent_letter_comes_first_and_is_marked(hass, go):
    for name in ("leak", "touch"):
        protect(hass, name, retries=0)
        deliver(hass, name, "a")
        wait_for_letters(hass, name)
    groups = go("letters").get_by_role("region")
    expect(groups).to_have_text(
        [re.compile("leak.*Urgent", re.DOTALL), re.compile("touch")]
    )
    expect(groups.last).not_to_contain_text("Urgent")


def test_the_filters_come_with_the_first_letter_and_not_with_its_count(hass, page, go):
    expect(go("letters")).to_contain_text("No dead letters")
    with held(page):
        protect(hass, "touch", retries=0)
        deliver(hass, "touch", "a")
        expect(go("letters").get_by_role("searchbox")).to_be_visible()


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
    follow(row(go("history?scope=queue&outcome=waiting"), "a"))
    expect(moments(panel).last).to_contain_text("Waiting for its breaker")
    assert destination.calls("queue") == []
    button(go("breakers"), "Resume: Shop").click()
    wait_until_idle(hass, "queue")
    assert destination.ids("queue") == ["a"]
