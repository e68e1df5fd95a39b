"""A backup restores to a whole database, and does no harm to the one in use."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from random import randbytes
import sqlite3
from threading import Event

from rig.behaviours import status
from rig.waiting import until
from tests.configs import guard, rest_commands

from .asking import ask, deliver, letters, wait_for_state

AGENT = "backup.local"
# So that SQLite would fold its log into the file every few operations.
RESULT = "x" * 500_000


def back_up(hass):
    hass.ws({"type": "backup/generate", "agent_ids": [AGENT]})

    def finished():
        info = hass.ws({"type": "backup/info"})
        return info["state"] == "idle" and info["backups"]

    return until(finished, 120)[0]["backup_id"]


def restore(hass, backup_id):
    # Home Assistant may have gone before it answers.
    with suppress(ConnectionError):
        hass.ws({"type": "backup/restore", "backup_id": backup_id, "agent_id": AGENT})
    until(lambda: not hass.running)
    # This start only unpacks the backup.
    hass.start(wait=False)
    until(lambda: not hass.running, 120)
    (hass.config_dir / "rig.log").touch()


def test_a_look_at_the_file_after_a_backup_loses_nothing_in_a_crash(
    make_hass, destination
):
    hass = make_hass(
        {"rest_command": rest_commands(destination, 60), "automation": [guard("look")]}
    )
    file = hass.config_dir / ".storage" / "run_once.db"
    deliver(hass, "look", "before")
    back_up(hass)
    with closing(sqlite3.connect(file)) as connection:
        keys = connection.execute("SELECT count(*) FROM run_once_operations")
        assert keys.fetchall() == [(1,)]
    deliver(hass, "look", "after")
    hass.restart(kill=True)
    deliver(hass, "look", "before", "after")
    assert destination.ids("look") == ["before", "after"]
    # A clean stop still leaves all in the one file.
    hass.stop()
    assert not file.with_suffix(".db-wal").exists()


def test_a_backup_under_load_restores_every_earlier_record(make_hass, destination):
    hass = make_hass(
        {"rest_command": rest_commands(destination, 60), "automation": [guard("job")]}
    )
    deliver(hass, "job", "old")
    destination.script("job", status(400))
    deliver(hass, "job", "refused")
    # Time passes between the copies of the file and its log, as in a real folder.
    storage = hass.config_dir / ".storage"
    for number in range(60):
        (storage / f"ballast_{number}").write_bytes(randbytes(1_000_000))
    done, enough = [], Event()

    def load():
        for number in count():
            token = ask(hass, "claim", key=number)["token"]
            ask(hass, "complete", token=token, result=RESULT)
            done.append(number)
            if enough.is_set():
                return

    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(load)
        try:
            until(lambda: len(done) >= 12)
            earlier = list(done)
            backup_id = back_up(hass)
            assert len(done) > len(earlier), "Claims stood still during the backup"
        finally:
            enough.set()
        loading.result()
    deliver(hass, "job", "later")

    restore(hass, backup_id)
    uri = (storage / "run_once.db").as_uri() + "?mode=ro"
    with closing(sqlite3.connect(uri, uri=True)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    hass.start()
    assert not ask(hass, "lookup", scope="job", key="later")["exists"]
    for key in earlier:
        answer = ask(hass, "claim", key=key)
        assert (answer["outcome"], answer["result"] == RESULT) == ("duplicate", True)
    deliver(hass, "job", "old")
    ask(hass, "replay", id=[letter["id"] for letter in letters(hass, "job")])
    wait_for_state(hass, "job", "refused", "done")
    assert destination.ids("job") == ["old", "later", "refused"]
