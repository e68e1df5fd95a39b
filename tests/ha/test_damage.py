"""A database that cannot be used is reported and left alone, and its events wait."""

from contextlib import closing
from pathlib import Path
import sqlite3
from unittest.mock import patch

import pytest

from custom_components.run_once.const import DOMAIN
from custom_components.run_once.store import schema
from homeassistant.helpers import issue_registry as ir
from rig.behaviours import status
from tests.configs import guard

PAGE = 4096
OLD = [f"old{number}" for number in range(30)]


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def spoil_header(path):
    overwrite(path, 0, b"This was never a database. " * 4)


def truncate(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def empty(path):
    path.write_bytes(b"")


def spoil_pages(path):
    """Leave the schema and its version readable."""
    overwrite(path, 2 * PAGE, b"\xa5" * (path.stat().st_size - 2 * PAGE))


def execute(path, statement):
    with closing(sqlite3.connect(path, autocommit=True)) as connection:
        connection.execute(statement)


def drop_a_table(path):
    execute(path, "DROP TABLE run_once_letters")


def upgrade(path):
    newer = f"SET value = {schema.VERSION + 1} WHERE name = 'schema_version'"
    execute(path, f"UPDATE run_once_counters {newer}")


def protect(path):
    """Set the header's write version, since permissions do not bind root."""
    overwrite(path, 18, b"\x03")


def problem(home):
    issue = ir.async_get(home.hass).async_get_issue(DOMAIN, "store")
    return issue and issue.translation_key


@pytest.fixture
async def path(home, destination):
    """Return a closed database with done keys and a letter."""
    await home.configure(guard("job", give_up_after=600))
    await home.deliver("job", *OLD)
    destination.script("job", status(400))
    await home.deliver("job", "refused")
    assert await home.hass.config_entries.async_unload(home.entry.entry_id)
    return Path(home.hass.config.path(".storage", "run_once.db"))


async def set_up(home):
    assert await home.hass.config_entries.async_setup(home.entry.entry_id)
    await home.finish()


async def wait_out_retry(home):
    await home.advance(seconds=61)
    await home.finish(background=True)


@pytest.mark.parametrize(
    ("harm", "expected"),
    [
        (spoil_header, "store_damaged"),
        (truncate, "store_damaged"),
        (empty, "store_damaged"),
        (spoil_pages, "store_damaged"),
        (drop_a_table, "store_damaged"),
        (upgrade, "store_newer"),
        (protect, "store_read_only"),
    ],
)
async def test_events_wait_beside_an_untouched_file_until_it_is_put_right(
    home, destination, path, harm, expected
):
    whole = path.read_bytes()
    harm(path)
    harmed = path.read_bytes()
    await set_up(home)
    await home.deliver("job", "new", "new", OLD[0])
    await wait_out_retry(home)
    assert problem(home) == expected
    assert sorted(destination.ids("job")) == sorted(OLD)
    assert path.read_bytes() == harmed

    path.write_bytes(whole)
    await wait_out_retry(home)
    assert problem(home) is None
    assert await home.settled("job", "new") == "done"
    assert sorted(destination.ids("job")) == sorted([*OLD, "new"])
    assert [letter["key"] for letter in await home.letters()] == ["refused"]


@pytest.mark.parametrize("how", ["in place", "by a rename"])
async def test_damage_in_mid_run_is_reported_and_a_restored_file_is_used(
    home, destination, path, how
):
    whole = path.read_bytes()
    await set_up(home)
    spoil_pages(path)
    harmed = path.read_bytes()
    await home.deliver("job", "new")
    await wait_out_retry(home)
    assert problem(home) == "store_damaged"
    assert "new" not in destination.ids("job")
    assert path.read_bytes() == harmed

    if how == "by a rename":
        path.rename(path.with_suffix(".damaged"))
    path.write_bytes(whole)
    await wait_out_retry(home)
    assert problem(home) is None
    assert await home.settled("job", "new") == "done"
    assert await home.state_of("job", OLD[0]) == "done"


async def test_an_outage_shows_at_once_also_just_after_another_change(home, path):
    await set_up(home)
    with patch("custom_components.run_once.engine.admin.monitor._QUIET_TIME", 3600):
        await home.advance(seconds=2)
        await home.ask("discard", scope="job")
        await home.finish()
        spoil_pages(path)
        await home.deliver("job", "new")
    assert problem(home) == "store_damaged"
    states = home.hass.states
    assert states.is_state("binary_sensor.run_once_database", "on")
    assert states.is_state("sensor.run_once_dead_letters", "unavailable")


async def test_with_the_damaged_file_moved_away_waiting_events_run(
    home, destination, path
):
    spoil_header(path)
    await set_up(home)
    await home.deliver("job", "new")
    for file in path.parent.glob("run_once.db*"):
        file.rename(file.with_name(f"damaged_{file.name}"))
    assert await home.hass.config_entries.async_reload(home.entry.entry_id)
    assert await home.settled("job", "new") == "done"
    assert problem(home) is None


async def test_an_event_that_waited_past_its_deadline_is_a_letter(
    home, destination, path
):
    whole = path.read_bytes()
    spoil_header(path)
    await set_up(home)
    await home.deliver("job", "new")
    await home.advance(seconds=601)
    path.write_bytes(whole)
    await wait_out_retry(home)
    assert await home.reasons() == ["expired", "failed"]
    assert "new" not in destination.ids("job")
