"""The backlog stays small and cheap in a long outage, and loses no event with a key."""

from contextlib import asynccontextmanager
import json
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

from custom_components.run_once.engine.storage import append_log, backlog
from homeassistant.util import dt as dt_util
from rig import CHECKOUT
from rig.behaviours import status
from tests.configs import KEY, by_hand, plain, send

from .databases import opened
from .test_label import protect

LIMIT = 30
RELEASED = CHECKOUT / "tests" / "fixtures" / "version_2.backlog"


@pytest.fixture(autouse=True)
async def _automations(home, destination, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_DELIVERIES", LIMIT)
    destination.behave("failing", status(400))
    await home.configure(
        plain("quick"),
        plain("slow", {"delay": 1}, send("slow")),
        plain("failing"),
        plain("keyed"),
        by_hand("backlog"),
    )
    await protect(home, [f"automation.{it}" for it in ("quick", "slow", "failing")])
    await protect(home, "automation.keyed", key=KEY)


def stored(home, name):
    return Path(home.hass.config.path(".storage", f"run_once.{name}"))


def entries(home):
    return len(home.entry.runtime_data.backlog)


@asynccontextmanager
async def outage(home):
    """Have the database damaged for the length of a block."""
    file, config_entries = stored(home, "db"), home.hass.config_entries
    await config_entries.async_unload(home.entry.entry_id)
    whole = file.read_bytes()
    file.write_bytes(b"This was never a database. " * 200)
    await config_entries.async_setup(home.entry.entry_id)
    await home.finish()
    yield
    file.write_bytes(whole)
    await home.advance(seconds=61)
    await opened(home)
    await home.until(lambda: not entries(home))


async def bytes_for_runs(home, name, count):
    """Start runs one after the other, and return what the process wrote for them."""
    before = psutil.Process().io_counters().write_chars
    for _ in range(count):
        await home.deliver(name, "a")
    return psutil.Process().io_counters().write_chars - before


async def test_a_further_run_writes_no_more_than_an_early_one(home):
    async with outage(home):
        costs = [await bytes_for_runs(home, "failing", 5) for _ in range(LIMIT // 5)]
        assert entries(home) == LIMIT
    assert 0 < costs[-1] < 1.2 * costs[1]


async def test_runs_with_no_key_that_end_well_leave_no_entry(home, destination):
    async with outage(home):
        for _ in range(3):
            home.fire("quick", "a")
            home.fire("slow", "a")
            await home.jump(seconds=0.6)
            await home.until(lambda: entries(home) == 1)
            await home.advance(seconds=0.6)
            assert entries(home) == 0
    assert [len(destination.calls(it)) for it in ("quick", "slow")] == [3, 3]
    assert await home.letters() == []


async def test_failing_runs_with_no_key_are_bounded_and_crowd_out_no_keyed_event(
    home, destination
):
    async with outage(home):
        await bytes_for_runs(home, "failing", LIMIT)
        size = stored(home, "backlog").stat().st_size
        await bytes_for_runs(home, "failing", LIMIT)
        assert (entries(home), stored(home, "backlog").stat().st_size) == (LIMIT, size)
        for _ in range(2):
            await home.deliver("keyed", "invoice")
        # Read the file again, as the next start would.
        await home.entry.runtime_data.backlog.load()
        assert destination.calls("keyed") == []
    assert await home.settled("keyed", "invoice") == "done"
    await home.advance(seconds=60)
    assert destination.ids("keyed") == ["invoice"]
    assert len(destination.calls("failing")) == 2 * LIMIT
    assert len(await home.letters(scope="failing", limit=1000)) == LIMIT


def full_disk():
    error = OSError(28, "No space left on device")
    return patch.object(append_log, "write_utf8_file_atomic", side_effect=error)


async def test_what_a_full_disk_refused_is_written_once_there_is_room(home):
    async with outage(home):
        with full_disk():
            await home.deliver("keyed", "invoice")
            await home.advance(seconds=11)
        await home.advance(seconds=11)
        assert "invoice" in stored(home, "backlog").read_text()


async def test_a_full_disk_in_one_outage_delays_no_write_in_the_next(home, monkeypatch):
    monkeypatch.setattr(home.entry.runtime_data.backlog._log, "_pause", 3600)
    async with outage(home):
        with full_disk():
            await home.deliver("keyed", "first")
    async with outage(home):
        await home.deliver("keyed", "second")
        assert "second" in stored(home, "backlog").read_text()


def released_backlog(keys):
    """Return the file that 0.2.0 would have written just now for these deliveries."""
    file = json.loads(RELEASED.read_text())
    first = file["data"][0]
    text = json.dumps(first).replace(
        str(int(first["at"])), str(int(dt_util.utcnow().timestamp()) - 1)
    )
    _, request = json.loads(first["body"])
    token, delivery = request["token"], request["delivery"]["id"]
    file["data"] = [
        json.loads(
            text.replace(request["key"], key)
            .replace(token, f"{number:016}")
            .replace(delivery, f"{number:026}")
        )
        for number, key in enumerate(keys)
    ]
    return file


@pytest.mark.parametrize(("old", "new"), [(LIMIT + 5, []), (5, ["new"])])
async def test_a_backlog_in_the_list_format_is_taken_up_whole(
    home, destination, hass_storage, old, new
):
    keys = [f"old{number}" for number in range(old)]
    async with outage(home):
        # In this process, Home Assistant's own stores are read from memory.
        hass_storage["run_once.backlog"] = file = released_backlog(keys)
        stored(home, "backlog").write_text(json.dumps(file, indent=2))
        await home.entry.runtime_data.backlog.load()
        # A new entry changes the file's format, and must keep the old entries.
        await home.deliver("backlog", *new)
        await home.entry.runtime_data.backlog.load()
    for key in (*keys, *new):
        assert await home.settled("backlog", key) == "done"
    await home.deliver("backlog", *keys)
    assert sorted(destination.ids("backlog")) == sorted([*keys, *new])
    assert await home.letters() == []
