"""The logbook of a real Home Assistant, read back from its recorder."""

import pytest

from rig.behaviours import status
from rig.client import HassError
from rig.waiting import until
from tests.configs import guard, rest_commands

from .asking import ask, deliver, wait_for_letters


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    return make_shared_hass(
        {
            "logbook": {},
            "rest_command": rest_commands(destination, timeout=60),
            "automation": [
                guard("twice"),
                guard("failing", retries=0),
                guard("mail", breaker="mail"),
                guard("private", retries=0),
            ],
        }
    )


def expect(hass, entity_id, messages, **selection):
    def lines():
        query = {"type": "logbook/get_events", "start_time": "2020-01-01T00:00:00Z"}
        return [
            line["message"]
            for line in hass.ws(query | selection)
            if line.get("domain") == "run_once" and line.get("entity_id") == entity_id
        ]

    until(lambda: lines() == messages, seen=lines)


def test_a_refused_duplicate_is_a_line_of_its_automation(hass):
    deliver(hass, "twice", "7")
    deliver(hass, "twice", "7")

    expect(hass, "automation.twice", ["ignored a duplicate of work that is done"])


def test_a_claim_from_outside_a_run_is_a_line_without_an_entity(hass):
    for _ in range(2):
        ask(hass, "claim", key=["a", "{b}"])

    expect(hass, None, ["ignored a duplicate of work that is in progress"])


def test_a_letter_has_a_line_for_each_change(hass, destination):
    destination.script("failing", status(503))
    deliver(hass, "failing", "1")
    ask(hass, "replay", scope="failing")
    wait_for_letters(hass, "failing", 0)

    expect(
        hass,
        "automation.failing",
        [
            "left a dead letter (failed)",
            "had a dead letter replayed (failed)",
            "finished the work of a dead letter (failed)",
        ],
    )


def test_a_breaker_s_changes_are_in_the_logbook_of_its_entity(hass):
    deliver(hass, "mail", "1")
    until(lambda: hass.state("sensor.mail_breaker") == "closed")
    for _ in range(5):
        hass.call("run_once", "record_failure", {"breaker": "mail"})
    hass.call("run_once", "reset_breaker", {"breaker": "mail"})
    for action in ("turn_on", "turn_off"):
        hass.call("switch", action, {"entity_id": "switch.mail_paused"})

    expect(
        hass,
        "sensor.mail_breaker",
        ["opened, and lets no work through", "closed", "was paused", "was resumed"],
        entity_ids=["sensor.mail_breaker"],
    )


def test_a_user_who_is_no_administrator_reads_no_key(hass, destination):
    destination.script("private", status(500))
    for _ in range(2):
        deliver(hass, "private", "pin-4711")
    lines = [
        "left a dead letter (in doubt)",
        "ignored a duplicate of work that is in doubt",
    ]
    expect(hass, "automation.private", lines)
    until(lambda: "private" in str(hass.guest.ws({"type": "repairs/list_issues"})))

    for query in (
        {"type": "logbook/get_events", "start_time": "2020-01-01T00:00:00Z"},
        {"type": "repairs/list_issues"},
        {"type": "get_states"},
    ):
        answer = str(hass.guest.ws(query))
        assert "private" in answer
        assert "pin-4711" not in answer
    for event in ("run_once_refused", "run_once_dead_letter"):
        with pytest.raises(HassError, match="Unauthorized"):
            hass.guest.ws({"type": "subscribe_events", "event_type": event})
