"""What the fixture of version 1 does not show: its tables, and rare backlog entries."""

from contextlib import closing
import json
import shutil
import sqlite3

import pytest
from sqlalchemy import inspect

from custom_components.run_once.core.model.failures import Doubt
from custom_components.run_once.core.model.messages import How
from custom_components.run_once.core.model.records import Delivery, Policy, Work
from custom_components.run_once.core.rules.letter_errors import letter_error
from custom_components.run_once.store import json_records
from custom_components.run_once.store.databases import SQLite
from custom_components.run_once.store.history import HistoryFilter, history_page
from custom_components.run_once.store.reports import LetterFilter, letter_page
from custom_components.run_once.store.search import Search
from custom_components.run_once.store.version_1 import message_from_version_1
from rig.fixture import FOLDER

from .test_store import store_on

REQUEST, ENDING = (
    json.loads(entry["body"])
    for entry in json.loads((FOLDER / "version_1.backlog").read_text())["data"]
)


def tables(tx):
    found = inspect(tx.connection)
    return {
        name: (
            {it["name"]: it["nullable"] for it in found.get_columns(name)},
            {it["name"]: it["column_names"] for it in found.get_indexes(name)},
            found.get_table_options(name),
        )
        for name in found.get_table_names()
    }


@pytest.mark.parametrize("version", [1, 2])
async def test_a_released_store_ends_with_the_tables_of_a_new_one(tmp_path, version):
    shutil.copyfile(FOLDER / f"version_{version}.db", tmp_path / "old")
    async with (
        store_on(SQLite(tmp_path / "old")) as old,
        store_on(SQLite(tmp_path / "new")) as new,
    ):
        assert await old.write(tables) == await new.write(tables)


async def test_what_version_2_stored_is_found_without_accents_and_by_its_steps(
    tmp_path,
):
    shutil.copyfile(FOLDER / "version_2.db", tmp_path / "old")
    failed = [1, "0", "light.turn_on", "failed", 0.0, "Socket gone"]
    obeyed = [1, "0", "light.turn_on for light.a", "done", 1.0, None]
    with closing(sqlite3.connect(tmp_path / "old")) as old, old:
        for key, steps in (("buzón", []), ("lamp", [failed, obeyed])):
            body = json.dumps([key, 1, None, None, None, steps], separators=",:")
            row = key, None, "a", "done", 1, 1, 0, key, body
            old.execute("INSERT INTO run_once_history VALUES (?,?,?,?,?,?,?,?,?)", row)

    async with store_on(SQLite(tmp_path / "old")) as store:

        async def found(page, selection, text):
            chosen = selection(search=Search(text))
            return (await store.write(lambda tx: page(tx, chosen, 0, 10)))[0]

        assert len(await found(history_page, HistoryFilter, "buzon")) == 1
        (lamp,) = await found(history_page, HistoryFilter, "socket gone")
        assert [step.targets for step in lamp.entry.steps] == [[], ["light.a"]]
        assert await found(letter_page, LetterFilter, "cafe {{")


async def test_a_letter_of_version_2_names_its_device_once_when_worded_anew(tmp_path):
    shutil.copyfile(FOLDER / "version_2.db", tmp_path / "old")
    async with store_on(SQLite(tmp_path / "old")) as store:
        letters, _ = await store.write(
            lambda tx: letter_page(tx, LetterFilter(), 0, 99)
        )
    assert any(letter.journal.lost_commands() for letter in letters)
    for letter in letters:
        assert letter_error(letter.journal, letter.opening) == letter.error.rstrip(".")


@pytest.mark.parametrize(
    ("doubt", "progress", "expected"),
    [
        (0, {}, Doubt.NONE),
        (0, {"doubt": 1}, Doubt.UNCERTAIN),
        (1, {}, Doubt.PARTIAL),
        (1, {"one_effect_left": True}, Doubt.UNCERTAIN),
    ],
)
def test_a_failure_in_the_backlog_loses_no_doubt(doubt, progress, expected):
    failure = {"error": "HTTP 500", "cause": "outage", "doubt": doubt, "looked": True}
    progress = ENDING["progress"] | {"checkpoints": ["paid"]} | progress
    old = ENDING | {"kind": "failed", "failure": failure, "progress": progress}
    ending = message_from_version_1("ending", json.dumps(old))
    assert (ending.how, ending.journal.checkpoints) == (How.ENDED, ["paid"])
    assert (ending.journal.doubt, ending.journal.failure.error) == (
        expected,
        "HTTP 500",
    )


def test_a_delivery_whose_run_acted_before_its_claim_is_not_started_again():
    delivery = REQUEST["delivery"]
    origin = delivery["origin"] | {"acted_before": True}
    old = REQUEST | {"delivery": delivery | {"origin": origin}}
    request = message_from_version_1("request", json.dumps(old))
    assert (request.key, request.reason) == (None, "undeliverable")
    assert request.delivery.redeliverable


def test_work_that_had_overslept_in_version_2_is_read():
    delivery = Delivery(id="a", received_at=1)
    work = Work(policy=Policy(), delivery=delivery, owner="o", arrived_at=1, since=2)
    stored = json.loads(json_records.dumps(work)) | {"overslept": True}
    assert json_records.read(Work, stored) == work
