"""Every release opens what version 2 stored. The tests follow on from each other."""

from datetime import datetime, timedelta
import time

import pytest

from rig import fixture
from rig.behaviours import status
from rig.waiting import until

from .asking import ask, deliver, letters, wait_for_letters, wait_for_state
from .test_version_1 import set_clock

DAY = "2026-11-02"


@pytest.fixture(scope="module", params=["kept file", "sqlite", "postgresql"])
def source(request):
    """Name the store: the file that is kept, or a database that 0.2.0 writes now."""
    return request.param


@pytest.fixture(scope="module")
def url(request, source):
    shared = source == "postgresql"
    return request.getfixturevalue("postgres").new_database() if shared else ""


@pytest.fixture(scope="module")
def hass(request, make_shared_hass, tmp_path_factory, destination, source, url):
    destination.reset()
    options = {"entry": {"database_url": url}, "start": False}
    if source != "kept file":
        folder = tmp_path_factory.mktemp("release")
        options["integration"] = fixture.unpack_release("0.2.0", folder)
    hass = make_shared_hass(fixture.configuration(destination), **options)
    set_clock(request, hass, url, minutes=0)
    hass.start().call("automation", "reload")
    fixture.protect(hass)
    # A clean stop saves the label, which a crash might lose.
    hass.stop()
    if source == "kept file":
        fixture.install(hass, version=2)
    else:
        postgres = request.getfixturevalue("postgres") if url else None
        try:
            fixture.make_records(hass.start(), destination, postgres and postgres.stop)
        finally:
            hass.kill()
            hass.shim.free_disk()
            if postgres:
                postgres.start()
        hass.update()
        destination.reset()
    set_clock(request, hass, url, minutes=15)
    yield hass.start()
    hass.kill()


def test_work_that_a_crash_cut_off_and_the_backlog_are_taken_up(hass, destination):
    wait_for_state(hass, "cut_off", "cut_off", "done")
    wait_for_state(hass, "backlog", "unclaimed", "done")
    wait_for_state(hass, "backlog", "unrecorded", "done")
    wait_for_state(hass, "begun", "begun", "in_doubt")
    assert destination.ids("backlog") == ["unclaimed"]
    assert destination.calls("begun_first") == destination.calls("begun") == []


def test_a_timed_run_that_a_crash_cut_off_in_its_start_is_stopped(hass, destination):
    wait_for_letters(hass, "starting")
    until(lambda: destination.ids("starting_shut") == ["starting"])
    assert destination.calls("starting_open") == []


def test_each_open_letter_is_listed_with_its_payload(hass):
    listed = ask(hass, "list_dead_letters")["dead_letters"]
    assert {it["scope"] for it in listed} == {
        *("orders", "rejected", "prices", "conditional", "meter", "shop", "relay"),
        *("halfway", "begun", "starting", "lamp"),
    }
    orders = {it["reason"]: it["payload"] for it in letters(hass, "orders")}
    assert orders.keys() == {"failed", "in_doubt", "bad_key"}
    assert orders["failed"] == {"id": "failed", "text": "café {{ 6*7 }}"}


def test_breakers_keep_their_states_and_settings(hass):
    breakers = ask(hass, "breaker_status")["breakers"]
    assert (breakers["outage"]["state"], breakers["outage"]["failures"]) == ("open", 5)
    assert breakers["held"]["paused"]
    assert float(hass.state("number.outage_cooldown")) == fixture.HOUR


def test_the_history_has_its_steps_and_duplicates(hass):
    (done,) = ask(hass, "history", scope="orders", search="done")["operations"]
    assert (done["outcome"], done["duplicates"]) == ("done", 1)
    assert [step["action"] for step in done["steps"]] == ["rest_command.send"]


def test_a_stored_key_still_stops_its_duplicate(hass, destination):
    deliver(hass, "orders", "done", "doubtful")
    assert destination.calls("orders") == []


def test_a_forced_replay_repeats_no_finished_step(hass, destination):
    ask(hass, "replay", scope="halfway", force=True)
    wait_for_state(hass, "halfway", "halfway", "done")
    assert destination.calls("halfway_first") == []
    assert destination.ids("halfway") == ["halfway"]


def test_a_webhook_is_replayed_and_a_new_one_fails_cleanly(hass, destination):
    ask(hass, "replay", scope="shop")
    wait_for_state(hass, "shop", "sale", "done")
    assert destination.effects("shop")[0].json["shop"] == "north"
    destination.script("shop", status(400))
    path = "/api/run_once/webhook/shop?page=1"
    hass.anonymous.post(path, {"id": "new"}, headers={"X-Shop": "south"})
    wait_for_state(hass, "shop", "new", "failed")


def test_an_entity_that_is_back_gets_its_command(hass):
    assert len(letters(hass, "lamp")) == 1
    hass.ws({"type": "input_boolean/create", "name": "Lamp"})
    wait_for_state(hass, "lamp", "lamp", "done")
    assert (hass.state("input_boolean.lamp"), letters(hass, "lamp")) == ("on", [])


def test_a_timed_run_that_was_asleep_stops_at_its_time_by_the_new_blueprint(
    request, hass, url, destination
):
    blueprint = hass.config_dir / "blueprints/automation/run_once/timed_run.yaml"
    assert "clean_up: true" in blueprint.read_text()
    assert destination.calls("round") == destination.calls("ordered") == []
    (entry,) = ask(hass, "history", scope="sprinkler")["operations"]
    due = datetime.fromisoformat(entry["at"]) + timedelta(seconds=fixture.HOUR)
    hass.stop()
    lead = (due - fixture.MADE_AT).total_seconds() - 4
    began = time.monotonic()
    set_clock(request, hass, url, seconds=lead)
    hass.start()
    until(lambda: destination.calls("sprinkler_shut"), 60)
    assert time.monotonic() - began > 3
    wait_for_state(hass, "sprinkler", DAY, "done")
    assert destination.ids("sprinkler_shut") == ["sprinkler"]
    assert destination.calls("sprinkler_open") == letters(hass, "sprinkler") == []


def test_a_loop_and_a_queue_go_on_where_they_stood(hass, destination):
    # Both are due just after the timed run, so a restart here could cut them off.
    wait_for_state(hass, "ordered", "second", "done", timeout=180)
    until(lambda: destination.effects("labelled"))
    assert destination.effects("labelled")[0].json == {"id": 5000}
    assert destination.ids("round") == destination.ids("ordered") == ["second"]
    assert ask(hass, "lookup", scope="ordered", key="third")["state"] == "waiting"
