"""Every release opens what version 1 stored. The tests follow on from each other."""

from contextlib import closing
from datetime import timedelta
import sqlite3

import psycopg
import pytest

from custom_components.run_once.store import schema
from rig import fixture
from rig.waiting import until

from .asking import ask, deliver, letters, state_of, wait_for_letters, wait_for_state

DAY = "2026-11-02"
TEXT = "café {{ 6*7 }}"


def load_rows(postgres, url, file):
    """Replace the tables with those of version 1, and fill them from a SQLite file."""
    ((site,),) = postgres.execute(
        "SELECT DISTINCT split_part(owner, '.', 1) FROM run_once_instances", url
    )
    ((identity,),) = postgres.execute(
        "SELECT value FROM run_once_counters WHERE name = 'identity'", url
    )
    postgres.execute(f"DROP TABLE {', '.join(schema.metadata.tables)}", url)
    postgres.execute((fixture.FOLDER / "version_1.sql").read_text(), url)
    with (
        closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as source,
        psycopg.connect(url) as target,
    ):
        tables = source.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        for (table,) in tables.fetchall():
            with target.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in source.execute(f"SELECT * FROM {table}"):
                    copy.write_row(row)
        # As after an update, the database and the open work are this installation's.
        target.execute(
            "INSERT INTO run_once_counters VALUES ('identity', %s)", [identity]
        )
        target.execute(
            "UPDATE run_once_operations SET owner = %s WHERE owner > ''",
            [f"{site}.before"],
        )


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def url(request):
    if request.param == "sqlite":
        return ""
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="module")
def hass(request, make_shared_hass, destination, url):
    destination.reset()
    config = fixture.configuration(destination)
    hass = make_shared_hass(config, entry={"database_url": url}, start=False)
    set_clock(request, hass, url, minutes=0)
    hass.start().stop()
    fixture.install(hass, version=1, database=not url)
    if url:
        load_rows(
            request.getfixturevalue("postgres"), url, fixture.FOLDER / "version_1.db"
        )
    set_clock(request, hass, url, minutes=15)
    yield hass.start()
    hass.stop()


def set_clock(request, hass, url, **later):
    moment = fixture.MADE_AT + timedelta(**later)
    hass.shim.set_clock(moment)
    if url:
        request.getfixturevalue("postgres").set_clock(url, moment)


def only_letter(hass, scope, reason):
    (letter,) = (it for it in letters(hass, scope) if it["reason"] == reason)
    return letter


def test_work_that_a_crash_cut_off_and_the_backlog_are_taken_up(hass, destination):
    wait_for_state(hass, "cut_off", "cut_off", "done")
    wait_for_state(hass, "backlog", "unclaimed", "done")
    assert state_of(hass, "backlog", "unrecorded") == "done"
    assert destination.ids("cut_off") == ["cut_off"]
    assert destination.ids("backlog") == ["unclaimed"]


def test_a_crash_in_mid_step_repeats_nothing_and_shuts_the_valve(hass, destination):
    wait_for_state(hass, "begun", "begun", "in_doubt")
    assert destination.calls("begun_first") == destination.calls("begun") == []
    wait_for_letters(hass, "starting")
    until(lambda: destination.ids("starting_shut") == ["starting"])
    assert destination.calls("starting_open") == []


@pytest.mark.parametrize(
    ("scope", "key", "expected"),
    [
        (
            "default",
            ["invoice", "007"],
            {"state": "done", "result": {"number": 7}, "expires_at": None},
        ),
        ("default", "leased", {"state": "running", "attempt": 1}),
        ("orders", "done", {"state": "done", "attempt": 1}),
        ("orders", "failed", {"state": "failed"}),
        ("orders", "discarded", {"state": "failed"}),
        ("orders", "doubtful", {"state": "in_doubt"}),
        ("held", "held", {"state": "waiting", "queued": True, "attempt": 0}),
        ("cover", "newest", {"state": "waiting", "queued": False, "attempt": 1}),
        ("watering", "lawn", {"state": "waiting", "checkpoints": ["open"]}),
    ],
)
def test_each_key_is_as_it_was(hass, scope, key, expected):
    record = ask(hass, "lookup", scope=scope, key=key)
    assert {name: record.get(name) for name in expected} == expected


def test_each_open_letter_is_listed_with_its_payload(hass):
    listed = ask(hass, "list_dead_letters")["dead_letters"]
    assert {(it["scope"], it["key"], it["reason"]) for it in listed} == {
        ("orders", "failed", "failed"),
        ("orders", "doubtful", "in_doubt"),
        ("orders", None, "bad_key"),
        ("rejected", "rejected", "rejected"),
        ("prices", "tea", "conflict"),
        ("conditional", "blocked", "undeliverable"),
        ("cover", "replaced", "expired"),
        ("meter", "2", "failed"),
        ("shop", "sale", "failed"),
        ("relay", "post", "failed"),
        ("halfway", "halfway", "in_doubt"),
        ("begun", "begun", "in_doubt"),
        ("starting", DAY, "in_doubt"),
    }
    letter = only_letter(hass, "orders", "failed")
    assert letter["payload"] == {"id": "failed", "text": TEXT}
    assert letter["origin"]["entity_id"] == "automation.orders"
    assert letter["created_at"].startswith("2026-11-02T12:0")
    assert "400" in letter["error"]
    assert only_letter(hass, "prices", "conflict")["payload"]["price"] == 2
    until(lambda: hass.state("sensor.run_once_dead_letters") == "13")


def test_a_closed_letter_stays_closed(hass):
    letter_id = ask(hass, "lookup", scope="orders", key="discarded")["dead_letter"]
    assert ask(hass, "replay", id=letter_id)["skipped"] == {"closed": 1}


def test_breakers_keep_their_states_and_settings(hass):
    breakers = ask(hass, "breaker_status")["breakers"]
    assert (breakers["outage"]["state"], breakers["outage"]["failures"]) == ("open", 5)
    assert {name for name, it in breakers.items() if it["paused"]} == {
        *("held", "rejected")
    }
    assert float(hass.state("number.outage_cooldown")) == fixture.HOUR


def test_a_done_key_shows_its_refusal_and_refuses_again(hass, destination):
    (refusal,) = ask(hass, "lookup", scope="orders", key="done")["refused"]
    assert refusal["same_data"]
    until(lambda: hass.state("sensor.run_once_duplicates") == "2")
    deliver(hass, "orders", "done", "doubtful")
    assert destination.calls("orders") == []


def test_a_replaced_or_doubtful_letter_still_needs_force(hass):
    assert ask(hass, "replay", scope="cover")["skipped"] == {"replaced": 1}
    assert ask(hass, "replay", reason="in_doubt")["skipped"] == {"in_doubt": 4}


@pytest.mark.parametrize(
    ("scope", "sent"),
    [
        ("orders", {"id": "failed", "text": TEXT}),
        ("meter", {"id": "2", "was": "1", "unit": "kWh", "year": 2026}),
        ("shop", {"id": "sale", "shop": "north", "page": "3"}),
    ],
)
def test_a_letter_replays_with_the_trigger_that_it_saved(
    hass, destination, scope, sent
):
    ask(hass, "replay", id=only_letter(hass, scope, "failed")["id"])
    wait_for_state(hass, scope, sent["id"], "done")
    assert [effect.json for effect in destination.effects(scope)] == [sent]


def test_a_relays_letter_is_forwarded(hass, destination):
    ask(hass, "replay", scope="relay")
    until(lambda: not letters(hass, "relay"))
    assert destination.ids("relay") == ["post"]


def test_held_work_runs_when_its_breaker_is_resumed(hass, destination):
    assert destination.calls("held") == []
    hass.call("switch", "turn_off", {"entity_id": "switch.held_paused"})
    wait_for_state(hass, "held", "held", "done")
    assert destination.ids("held") == ["held"]


def test_retries_sleeps_and_leases_end_when_their_time_comes(
    request, hass, url, destination
):
    assert destination.calls("cover") == destination.calls("shut") == []
    assert destination.calls("sprinkler_shut") == []
    set_clock(request, hass, url, hours=2)
    # Timers ignore a step of the clock, and a reload sets them anew.
    entry_id = hass.entries()[0]["entry_id"]
    hass.call("homeassistant", "reload_config_entry", {"entry_id": entry_id})
    wait_for_state(hass, "cover", "newest", "done")
    wait_for_state(hass, "watering", "lawn", "done")
    wait_for_state(hass, "default", "leased", "in_doubt")
    assert destination.ids("cover") == ["newest"]
    assert (destination.ids("open"), destination.ids("shut")) == ([], ["lawn"])
    wait_for_state(hass, "sprinkler", DAY, "done")
    assert destination.ids("sprinkler_shut") == ["sprinkler"]
    assert destination.calls("sprinkler_open") == []
    wait_for_state(hass, "invoice", "unsent", "done")
    assert (destination.ids("made"), destination.ids("invoice")) == ([], ["unsent"])


def test_breakers_that_nobody_asked_for_go(hass):
    def names():
        return set(ask(hass, "breaker_status")["breakers"])

    # "default" is that of a caller from outside, which used it lately.
    wanted = {"held", "rejected", "outage", "default", "relay"}
    until(lambda: names() == wanted, 60, seen=names)
    until(lambda: hass.state("sensor.orders_breaker") is None)
