"""Records follow the entry from one database to another.

Home Assistant's clock is months from PostgreSQL's here, so each move shifts all times.
"""

import asyncio
from contextlib import closing
from itertools import count
from pathlib import Path
import sqlite3
from unittest.mock import patch

import pytest

from custom_components.run_once.core.model.ledger import Instance
from custom_components.run_once.engine.storage.connecting import local_file, visit
from custom_components.run_once.engine.storage.location import Location
from custom_components.run_once.engine.storage.moving import Mover
from custom_components.run_once.store import Store, StoreError, StoreProblem
from custom_components.run_once.store.agenda import beat
from custom_components.run_once.store.upkeep import prove_writable
from homeassistant.helpers import issue_registry as ir
from rig.behaviours import Gate, hold_after_commit, status
from rig.proxy import Proxy
from tests.configs import by_hand

from .databases import move, opened, postgres_fixture, reconfigure, submit  # noqa: F401

SUBJECT = "{{ trigger.event.data.subject }}"


async def pause(home, on):
    await home.call(
        f"switch.turn_{'on' if on else 'off'}", entity_id="switch.held_paused"
    )


@pytest.fixture
async def stocked(home, destination):
    """Have a done key, a letter, and held work behind a paused breaker."""
    await home.configure(
        by_hand("plain", retries=0),
        by_hand("held", hold=True, subject=SUBJECT, give_up_after=600),
    )
    await home.deliver("plain", "done")
    destination.script("plain", status(503))
    await home.deliver("plain", "failed")
    await home.deliver("held", "first", subject="x")
    await pause(home, True)
    await home.deliver("held", "waiting", subject="y")
    assert await home.state_of("held", "waiting") == "waiting"


async def assert_all_came_along(home, destination):
    await home.deliver("plain", "done")
    (letter,) = await home.letters()
    assert home.hass.states.get("switch.held_paused").state == "on"
    assert await home.state_of("held", "waiting") == "waiting"
    await pause(home, False)
    await home.ask("replay", id=letter["id"])
    assert await home.settled("held", "waiting", step=0) == "done"
    assert await home.settled("plain", "failed", step=0) == "done"
    assert destination.ids("plain") == ["done", "failed"]
    assert destination.ids("held") == ["first", "waiting"]


def left_in(postgres, url):
    """Return how much open work and how many open letters a database has."""
    return postgres.execute(
        "SELECT (SELECT count(owner) FROM run_once_operations),"
        " (SELECT count(*) FROM run_once_letters WHERE closed_at IS NULL)",
        url,
    )[0]


@pytest.mark.usefixtures("stocked")
@pytest.mark.parametrize("route", ["P", "PL", "PQ", "PLP", "PQP"])
async def test_keys_letters_breakers_and_waiting_work_come_along(
    home, postgres, destination, route
):
    urls = {"L": None} | {name: postgres.new_database() for name in set(route) - {"L"}}
    with patch("custom_components.run_once.store.moving.CHUNK", 2):
        for stop in route:
            await move(home, urls[stop])
    for name in set(route) - {"L", route[-1]}:
        assert left_in(postgres, urls[name]) == (0, 0)
    assert local_file(home.hass).exists() == (route[-1] == "L")
    await assert_all_came_along(home, destination)


@pytest.mark.usefixtures("stocked")
async def test_what_was_done_elsewhere_is_not_stale_on_return(
    home, postgres, destination
):
    url = postgres.new_database()
    await move(home, url)
    # The old database keeps its copies of the letter and the work.
    with patch.object(
        Mover, "_leave", side_effect=StoreError(StoreProblem.UNREACHABLE)
    ):
        await move(home, None)
    assert left_in(postgres, url) == (1, 1)
    await assert_all_came_along(home, destination)
    await move(home, url)
    assert left_in(postgres, url) == (0, 0)
    assert home.hass.states.get("switch.held_paused").state == "off"
    assert await home.state_of("held", "waiting") == "done"


async def test_fresh_defaults_undo_no_setting_and_lift_no_pause(home, postgres):
    async def set_number(name, value):
        entity_id = f"number.held_{name}"
        await home.call("number.set_value", entity_id=entity_id, value=value)

    url = postgres.new_database()
    await home.configure(by_hand("held", hold=True))
    await move(home, url)
    await home.deliver("held", "a")
    await pause(home, True)
    await set_number("failure_threshold", 9)
    # As after "Go on without its records".
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    await Location().save(home.hass)
    await move(home, None)
    await home.deliver("held", "b")
    assert home.hass.states.get("switch.held_paused").state == "off"
    await set_number("cooldown", 7)

    await move(home, url)
    states = home.hass.states
    assert states.get("switch.held_paused").state == "on"
    assert float(states.get("number.held_failure_threshold").state) == 9
    assert float(states.get("number.held_cooldown").state) == 7


async def test_a_letter_that_was_opened_anew_comes_along(home, postgres):
    async def conflict():
        answer = await home.ask("claim", key="k", payload=2)
        assert answer["outcome"] == "conflict"

    url = postgres.new_database()
    await move(home, url)
    await home.ask("claim", key="k", payload=1)
    await conflict()
    await home.ask("discard", scope="default")
    await move(home, None)
    await conflict()
    await move(home, url)
    assert await home.reasons() == ["conflict"]


@pytest.mark.usefixtures("stocked")
async def test_adding_the_entry_with_a_url_carries_the_local_file_over(
    home, postgres, destination
):
    entries = home.hass.config_entries
    await entries.async_remove(home.entry.entry_id)
    form = await entries.flow.async_init("run_once", context={"source": "user"})
    await submit(home.hass, form, database_url=postgres.new_database())
    await opened(home)
    await assert_all_came_along(home, destination)


async def test_the_password_goes_with_the_entry(home, postgres):
    await move(home, postgres.new_database())
    file = Path(home.hass.config.path(".storage/run_once.database"))
    assert file.stat().st_mode & 0o077 == 0  # noqa: ASYNC240
    await home.hass.config_entries.async_remove(home.entry.entry_id)
    assert postgres.password not in file.read_text()  # noqa: ASYNC240


class Crash(Exception):  # noqa: N818
    """Nothing catches this, so nothing after it happens."""


async def crash_at(step, mover, store, url):
    """Move, and stop dead after so many writes. Return whether it stopped."""
    writes = count(1)

    def fatal(write):
        async def wrapper(*args, **kwargs):
            result = await write(*args, **kwargs)
            if next(writes) == step:
                raise Crash
            return result

        return wrapper

    with (
        patch.object(Store, "write", fatal(Store.write)),
        patch.object(Location, "save", fatal(Location.save)),
    ):
        try:
            await mover.bring(store, url)
        except Crash:
            return True
    return False


STARTABLE = "SELECT count(*) FROM run_once_operations WHERE owner NOT LIKE 'moving%'"


@pytest.mark.usefixtures("stocked")
@pytest.mark.parametrize("entry_was_saved", [True, False])
async def test_a_crash_after_any_write_loses_nothing_and_leaves_work_on_one_side(
    home, postgres, destination, entry_was_saved
):
    hass, engine = home.hass, home.entry.runtime_data
    old, new = postgres.new_database(), ""
    await move(home, old)
    await hass.config_entries.async_unload(home.entry.entry_id)

    def startable(url):
        if url:
            return postgres.execute(STARTABLE, url)[0][0]
        if not local_file(hass).exists():
            return 0
        with closing(sqlite3.connect(local_file(hass))) as connection:
            return connection.execute(STARTABLE).fetchone()[0]

    step = 0
    while True:
        # With the entry saved, the moves go to and fro, and each way has each step.
        step += 1 if not entry_was_saved or not new else 0
        async with visit(hass, new, engine.instance) as store:
            await store.write(prove_writable)
            if not await crash_at(step, engine.mover, store, new):
                break
        assert startable(old) + startable(new) <= 1, step
        if entry_was_saved:
            old, new = new, old
        async with visit(hass, old, engine.instance) as store:
            await engine.mover.bring(store, old)
        assert (startable(old), startable(new)) == (1, 0), step
    assert step > 12
    await move(home, new)
    await assert_all_came_along(home, destination)


async def test_runs_in_flight_and_new_deliveries_outlast_a_move(
    home, postgres, destination
):
    await home.configure(by_hand("a"))
    gates = {"during": Gate(), "after": Gate()}
    destination.behave("a", lambda c: hold_after_commit(gates.get(c.id, 0)))
    home.fire("a", *gates)
    await home.until(lambda: len(destination.effects("a")) == 2)
    token = (await home.ask("claim", key="detached"))["token"]

    copying, go_on, copy = asyncio.Event(), asyncio.Event(), Mover._copy

    async def slow_copy(*args):
        copying.set()
        await go_on.wait()
        await copy(*args)

    def running():
        return home.hass.states.get("automation.a").attributes["current"]

    with patch.object(Mover, "_copy", slow_copy):
        await reconfigure(home, postgres.new_database())
        await copying.wait()
        gates["during"].release()
        home.fire("a", "new", "after")
        await home.until(lambda: len(home.entry.runtime_data.backlog) == 3)
        assert len(destination.calls("a")) == 2
        go_on.set()
        await home.until(lambda: "new" in destination.ids("a"))
    gates["after"].release()
    await home.until(lambda: not running())
    await opened(home)
    assert sorted(destination.ids("a")) == ["after", "during", "new"]
    assert (await home.ask("stats", scope="a"))["done"] == 3
    assert (await home.ask("complete", token=token))["recorded"]


@pytest.mark.usefixtures("stocked")
async def test_what_belongs_to_an_instance_that_stays_is_left_to_it(home, postgres):
    url = postgres.new_database()
    await move(home, url)
    site = home.entry.runtime_data.instance.site
    for statement in (
        "UPDATE run_once_operations SET owner = 'peer.1' WHERE owner IS NOT NULL",
        f"UPDATE run_once_letters SET body = replace(body, '{site}', 'peer')",
    ):
        postgres.execute(statement, url)
    async with visit(home.hass, url, Instance("peer", "1", "Peer")) as peer:
        await peer.write(beat)
    await move(home, None)
    assert left_in(postgres, url) == (1, 1)
    assert await home.letters() == []
    assert await home.state_of("held", "waiting") == "in_doubt"
    assert await home.state_of("plain", "done") == "done"
    issue = ir.async_get(home.hass).async_get_issue("run_once", "left_behind")
    assert issue.translation_placeholders == {
        "database": url.replace(f":{postgres.password}", ""),
        "letters": "1",
        "work": "1",
    }


@pytest.mark.usefixtures("stocked")
async def test_joining_others_respects_what_they_have_done(home, postgres, destination):
    url = postgres.new_database()
    await move(home, url)
    # As if restored from a backup that was made before the held work was done.
    await move(home, None)
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    backup = local_file(home.hass).read_bytes()
    await move(home, url)
    await assert_all_came_along(home, destination)
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    async with visit(home.hass, url, Instance("peer", "1", "Peer")) as peer:
        await peer.write(beat)
    local_file(home.hass).write_bytes(backup)
    await Location().save(home.hass)

    await move(home, url)
    assert left_in(postgres, url) == (0, 0)
    assert home.hass.states.get("switch.held_paused").state == "off"
    assert destination.ids("held") == ["first", "waiting"]


@pytest.mark.usefixtures("stocked")
async def test_parked_work_of_an_instance_that_never_returns_becomes_a_letter(
    home, postgres
):
    url = postgres.new_database()
    await move(home, url)
    postgres.execute(
        "UPDATE run_once_operations SET owner = 'moving 1 gone.1' WHERE owner > ''", url
    )
    # This instance has been here for longer than any patience.
    home.entry.runtime_data.peers._present_since = 0
    await pause(home, False)
    await home.advance(seconds=2)
    await opened(home)
    assert await home.state_of("held", "waiting") == "waiting"
    with patch("custom_components.run_once.engine.due.peers.MOVE_PATIENCE", 0):
        await home.advance(seconds=2)
        await opened(home)
    assert await home.reasons(scope="held") == ["in_doubt"]


@pytest.mark.parametrize("noticed", ["before", "during"])
async def test_an_old_database_that_is_gone_is_left_behind_only_on_request(
    home, postgres, destination, noticed
):
    await home.configure(by_hand("a"))
    with Proxy(postgres.port) as proxy:
        await move(home, proxy.through(postgres.new_database()))
        await home.deliver("a", "old")
        if noticed == "during":
            with patch.object(home.hass.config_entries, "async_schedule_reload"):
                await reconfigure(home, None)
        proxy.cut()
        await home.hass.config_entries.async_reload(home.entry.entry_id)
        await home.finish(background=True)
        issue = ir.async_get(home.hass).async_get_issue("run_once", "store")
        wanted = "store_moving" if noticed == "during" else "store_unreachable"
        assert issue.translation_key == wanted
        assert postgres.password not in str(issue)
        await home.deliver("a", "meanwhile")

        form = await reconfigure(home, None)
        assert form["step_id"] == "leave_behind"
        refused = await submit(home.hass, form, leave_behind=False)
        assert refused["errors"] == {"leave_behind": "not_confirmed"}
        assert destination.ids("a") == ["old"]
        await submit(home.hass, form, leave_behind=True)
        await opened(home)
    assert await home.settled("a", "meanwhile") == "done"
    assert await home.state_of("a", "old") is None
