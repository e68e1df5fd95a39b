"""The rig does what other tests rely on."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from http.client import HTTPConnection
import json
import os
import subprocess
import sys
import time

import psutil
import psycopg
import pytest

from rig import CHECKOUT, LOOPBACK, behaviours
from rig.client import HassError
from rig.destination import Destination
from rig.shim import Shim
from rig.waiting import until

DAY = 86400
COMMIT = "import sqlite3; sqlite3.connect('{}').execute('CREATE TABLE t (c)')"


def send(destination, method, path, body=None, headers=None, timeout=10):
    with closing(HTTPConnection(LOOPBACK, destination.port, timeout)) as connection:
        connection.request(method, path, body and json.dumps(body), headers or {})
        return connection.getresponse().status


@pytest.mark.parametrize(
    ("name", "behaviour", "answer", "committed"),
    [
        ("ok", behaviours.OK, 200, True),
        ("slow", behaviours.slow(0.05), 200, True),
        ("refuse", behaviours.status(503), 503, False),
        ("commit_refuse", behaviours.commit_then_status(500), 500, True),
        ("hang", behaviours.HANG, TimeoutError, False),
        ("commit_hang", behaviours.COMMIT_THEN_HANG, TimeoutError, True),
        ("drop", behaviours.DROP, ConnectionError, False),
        ("commit_drop", behaviours.COMMIT_THEN_DROP, ConnectionError, True),
    ],
)
def test_destination_answers_and_commits_as_scripted(
    destination, name, behaviour, answer, committed
):
    destination.script(name, behaviour)
    if isinstance(answer, int):
        assert send(destination, "POST", f"/{name}", {"id": 1}) == answer
    else:
        timeout = 0.3 if answer is TimeoutError else 10
        with pytest.raises(answer):
            send(destination, "POST", f"/{name}", {"id": 1}, timeout=timeout)

    assert send(destination, "GET", f"/{name}/1") == (200 if committed else 404)
    assert send(destination, "POST", f"/{name}", {"id": 2}) == 200
    assert destination.ids(name) == (["1", "2"] if committed else ["2"])
    assert len(destination.calls(name)) == 2


def test_late_commit_lands_after_the_client_left(destination):
    destination.behave("late", behaviours.commit_late(0.2))
    with pytest.raises(TimeoutError):
        send(destination, "POST", "/late", {"id": 1}, timeout=0.3)

    [effect] = until(lambda: destination.effects("late"))
    assert effect.time - destination.calls("late")[0].time > 0.25


def test_gate_holds_calls_until_released(destination):
    gate = behaviours.Gate()
    destination.behave("gate", behaviours.hold_before_commit(gate))
    with ThreadPoolExecutor(3) as pool:
        calls = [pool.submit(send, destination, "POST", "/gate") for _ in range(3)]
        gate.wait(3)
        held = destination.effects("gate")
        gate.release()

    assert (len(held), len(destination.effects("gate"))) == (0, 3)
    assert [call.result() for call in calls] == [200] * 3
    assert destination.peak_concurrency("gate") == 3


def test_lookup_can_fail_and_idempotency_key_can_count(destination):
    destination.honour_idempotency_key("keyed")
    for key in "aba":
        send(destination, "PUT", "/keyed", {"id": key}, {"Idempotency-Key": key})
    destination.script_lookups("keyed", behaviours.status(500))

    assert destination.ids("keyed") == ["a", "b"]
    assert [send(destination, "GET", "/keyed/a") for _ in range(2)] == [500, 200]


def test_stopped_destination_refuses_a_client_that_reuses_connections(destination):
    with closing(HTTPConnection(LOOPBACK, destination.port, 10)) as client:
        client.request("POST", "/stop")
        client.getresponse().read()
        destination.stop()
        with pytest.raises(ConnectionRefusedError):
            client.request("POST", "/stop")

    destination.start()
    assert send(destination, "POST", "/stop") == 200
    assert len(destination.effects("stop")) == 2


def test_stopped_destination_cuts_a_connection_that_was_kept_alive():
    with (
        Destination(keep_alive=True) as destination,
        closing(HTTPConnection(LOOPBACK, destination.port, 10)) as client,
    ):
        client.request("POST", "/stop")
        client.getresponse().read()
        destination.stop()
        assert client.sock.recv(1) == b""


@pytest.fixture
def shim(tmp_path):
    return Shim(tmp_path / "control")


@pytest.fixture
def python(shim, tmp_path):
    """Start a line of Python under the shim."""
    children = []

    def start(code):
        child = subprocess.Popen(
            [sys.executable, "-c", code],
            cwd=tmp_path,
            env=os.environ | shim.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        children.append(child)
        return child

    yield start
    for child in children:
        with child:
            child.kill()


def test_held_sync_keeps_only_a_watched_file_from_committing(shim, python):
    shim.watch_syncs("watched.db")
    with shim.syncs_held():
        watched = python(COMMIT.format("watched.db"))
        until(lambda: shim.syncs_begun)
        assert python(COMMIT.format("other.db")).wait(10) == 0
        assert (watched.poll(), shim.syncs_begun, shim.syncs_ended) == (None, 1, 0)

    assert watched.wait(10) == 0
    assert shim.syncs_ended == shim.syncs_begun


def test_delayed_sync_takes_at_least_the_delay(shim, python):
    shim.delay_syncs(0.2)
    child = python(
        "import os, time; file = open('f', 'w'); began = time.monotonic();"
        "os.fsync(file); print(time.monotonic() - began)"
    )
    assert float(child.communicate(timeout=10)[0]) >= 0.2


def test_full_disk_fails_only_matching_files(shim, python):
    shim.fill_disk("watched.db")
    output, _ = python(COMMIT.format("watched.db")).communicate(timeout=10)
    assert "disk is full" in output
    assert python(COMMIT.format("other.db")).wait(10) == 0

    shim.free_disk()
    assert python(COMMIT.format("watched.db")).wait(10) == 0


@pytest.mark.parametrize("offset", [DAY, -DAY])
def test_shifted_clock_leaves_timeouts_true(shim, python, offset):
    shim.shift_clock(offset)
    child = python(
        "import threading, time; began = time.monotonic(); threading.Event().wait(0.1);"
        "print(time.time(), time.monotonic() - began)"
    )
    now, waited = map(float, child.communicate(timeout=10)[0].split())
    assert now - time.time() == pytest.approx(offset, abs=60)
    assert waited >= 0.09


def test_frozen_child_ends_when_its_parent_is_killed(tmp_path):
    code = (
        "import pathlib, sys; from rig.process import Process;"
        "child = Process(['sleep', '60'], log=pathlib.Path(sys.argv[1]));"
        "child.freeze(); print(child.pid, flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, tmp_path / "log"],
        cwd=CHECKOUT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert until(has_ended)


def test_postgres_keeps_a_commit_through_a_freeze_and_a_crash(postgres):
    url = postgres.new_database()
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE t AS SELECT 7")

    postgres.freeze()
    with pytest.raises(psycopg.errors.ConnectionTimeout):
        psycopg.connect(url, connect_timeout=2)
    postgres.stop(immediate=True)
    with pytest.raises(psycopg.OperationalError, match="refused"):
        psycopg.connect(url)

    postgres.start()
    with psycopg.connect(url) as connection:
        assert connection.execute("TABLE t").fetchall() == [(7,)]


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    post = {
        "url": destination.url("hass"),
        "method": "post",
        "payload": '{"id": {{ id }}}',
    }
    return make_shared_hass(
        {"rest_command": {"post": post}}, install=None, time_zone="Europe/Madrid"
    )


def test_burst_of_events_reaches_the_destination(hass, destination):
    action = {
        "action": "rest_command.post",
        "data": {"id": "{{ trigger.event.data.id }}"},
    }
    trigger = {"trigger": "event", "event_type": "go"}
    hass.set_automations(
        [{"mode": "parallel", "max": 50, "triggers": trigger, "actions": action}]
    )
    with hass.subscribe({"type": "subscribe_events", "event_type": "go"}) as events:
        hass.fire_many("go", [{"id": number} for number in range(50)])
        until(lambda: len(events) == len(destination.effects("hass")) == 50)

    assert sorted(map(int, destination.ids("hass"))) == list(range(50))
    assert "ERROR" not in hass.log()


def test_hass_listens_on_loopback_alone_and_for_good(hass):
    sockets = psutil.Process(hass.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets} - {"::1"} == {LOOPBACK}
    assert hass.storage.read("http")["pending"] is None


def test_only_the_admin_may_administer(hass):
    assert hass.anonymous.get("/api/").status == 401
    assert hass.guest.get("/api/").status == 200
    with pytest.raises(HassError, match="Unauthorized"):
        hass.guest.call("automation", "reload")


def test_clock_and_time_zone_of_hass_can_be_set(hass):
    hass.shim.set_clock(datetime.fromisoformat("2020-06-01T10:00Z"))
    now = hass.post("/api/template", {"template": "{{ now() }}"}).text
    hass.shim.reset()
    assert now.startswith("2020-06-01 12:00")
