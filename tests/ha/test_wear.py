"""How much a run writes to the disk, which may be an SD card."""

import asyncio
from dataclasses import replace
from pathlib import Path
from threading import Event
from unittest.mock import patch
from uuid import uuid4

import pytest
from sqlalchemy import func, select

from custom_components.run_once import backup
from custom_components.run_once.engine.live import attempts
from custom_components.run_once.engine.storage import recent_history
from custom_components.run_once.store import Transaction
from custom_components.run_once.store.schema import history, operations
from rig.behaviours import Behaviour
from tests.configs import command, guard, plain, post

from .test_history import entry
from .test_label import outcomes, protect

pytestmark = pytest.mark.usefixtures("acme")

LIGHTS = ("light.a", "light.b", "light.c")
ON = [command("light.turn_on", light) for light in LIGHTS]
ACT = {"event": "acted"}


@pytest.fixture
def commits(monkeypatch):
    """Collect the commits that have changed an operation or its history."""
    found, commit = [], Transaction.commit

    def note(tx):
        if tx.changes.recorded or tx._changed_operations:
            found.append(tx.now)
        commit(tx)

    monkeypatch.setattr(Transaction, "commit", note)
    return found


@pytest.fixture
def late_lights(destination):
    """Have the lights take their commands, and report no state by themselves."""
    for light in LIGHTS:
        destination.behave(light, Behaviour(status=202))


async def labelled(home, *steps, **more):
    await home.configure(plain("job", *steps, **more))
    await protect(home)


async def report(home, *lights):
    for light in lights:
        home.hass.states.async_set(light, "on")
        # It takes longer than a commit, so that each report could have its own.
        await home.ask("stats")


async def stored_operations(home):
    count = select(func.count()).select_from(operations)
    return await home.entry.runtime_data.access.scan(
        lambda tx: tx.connection.scalar(count)
    )


async def written(home):
    """Return the bytes that the store's writer has written so far."""

    def read(_):
        lines = Path("/proc/thread-self/io").read_text().splitlines()
        return int(dict(line.split(": ") for line in lines)["wchar"])

    return await home.entry.runtime_data.access.write(read)


async def stored_entries(home):
    count = select(func.count()).select_from(history)
    return await home.entry.runtime_data.access.scan(
        lambda tx: tx.connection.scalar(count)
    )


@pytest.mark.parametrize(
    ("steps", "outcome"),
    [(ON, "done"), ([ACT], "done"), ([{"condition": "{{ false }}"}], "released")],
)
async def test_a_quick_run_has_no_commit_and_is_in_the_history_at_once(
    home, commits, steps, outcome
):
    await labelled(home, *steps)
    await home.deliver("job", "a")
    assert (len(commits), await outcomes(home)) == (0, [outcome])
    assert await stored_operations(home) == 0


async def test_the_runs_of_five_minutes_share_a_commit_and_keep_their_times(
    home, commits
):
    await labelled(home, ACT)
    for _ in range(3):
        await home.deliver("job", "a")
        assert not commits
        await home.advance(seconds=101)
    assert (len(commits), await stored_entries(home)) == (1, 3)
    runs = (await home.ask("history"))["operations"]
    assert [it["updated_at"][11:19] for it in runs] == [
        "19:03:22",
        "19:01:41",
        "19:00:00",
    ]


async def test_the_history_is_written_before_the_store_closes(home):
    await labelled(home, ACT)
    await home.deliver("job", "a")
    assert await home.hass.config_entries.async_reload(home.entry.entry_id)
    assert await stored_entries(home) == 1


async def test_the_history_of_an_outage_is_written_when_the_store_is_back(home):
    await labelled(home, ACT)
    await home.deliver("job", "a")
    with patch.object(Transaction, "commit", side_effect=OSError(28, "Full")):
        await home.advance(minutes=6)
        assert home.entry.runtime_data.access.problem is not None
        await home.deliver("job", "b")
    await home.advance(seconds=3)
    await home.finish(background=True)
    assert await stored_entries(home) == 2


async def test_in_an_outage_a_busy_automation_makes_room_with_its_own_history(
    home, monkeypatch
):
    monkeypatch.setattr(recent_history, "_MOST_KEPT", 20)
    await home.configure(plain("job", ACT, mode="parallel"), plain("quiet", ACT))
    await home.call(
        "run_once.protect", entity_id=["automation.job", "automation.quiet"]
    )
    await home.deliver("quiet", "a")
    with patch.object(Transaction, "commit", side_effect=OSError(28, "Full")):
        await home.advance(minutes=6)
        for _ in range(8):
            await home.deliver("job", *"abcde")
    await home.advance(seconds=3)
    await home.finish(background=True)
    assert 10 < await stored_entries(home) <= 20
    assert (await home.ask("history", scope="quiet"))["total"] == 1


async def test_a_backup_has_the_history_that_was_waiting(home):
    await labelled(home, ACT)
    await home.deliver("job", "a")
    await backup.async_pre_backup(home.hass)
    count = await stored_entries(home)
    await backup.async_post_backup(home.hass)
    assert count == 1


async def test_a_reader_waits_for_the_duplicates_that_are_being_written(home):
    await home.configure(guard("job", actions=[ACT]))
    await home.deliver("job", "a", "a")
    engine, may_write = home.entry.runtime_data, Event()
    busy = home.hass.async_create_task(engine.access.write(lambda _: may_write.wait()))
    first, second = (
        home.hass.async_create_task(engine.refusals.flush()) for _ in range(2)
    )
    has_waited = not second.done()
    may_write.set()
    await asyncio.gather(busy, first, second)
    assert has_waited


async def test_an_entry_that_cannot_be_stored_takes_no_other_with_it(home, caplog):
    await labelled(home, ACT)
    await home.deliver("job", "a")
    home.entry.runtime_data.access.history.add(replace(entry("bad"), trigger="\ud800"))
    await home.deliver("job", "b")
    assert await outcomes(home) == ["done", "done"]
    assert await stored_entries(home) == 2
    assert caplog.text.count("The history of a run cannot be stored") == 1


async def test_the_panel_counts_a_run_that_is_not_written_yet(home, hass_ws_client):
    await labelled(home, ACT)
    await home.deliver("job", "a")
    client = await hass_ws_client(home.hass)
    await client.send_json_auto_id({"type": "run_once/automations"})
    (job,) = (await client.receive_json())["result"]["items"]
    assert job["counts"] == {"2026-06-10": {"done": 1}}


async def test_a_busy_automation_writes_about_a_kilobyte_for_a_run(home, commits):
    await labelled(home, ACT, mode="parallel", max=100)
    before = await written(home)
    for _ in range(5):
        await home.deliver("job", *"a" * 100)
    assert (len(commits), await stored_entries(home)) == (1, 500)
    assert (await written(home) - before) / 500 < 800


async def test_a_long_loop_writes_what_has_changed(home, commits):
    loop = {"repeat": {"count": 150, "sequence": [ACT]}}
    await labelled(home, {"delay": 2}, loop)
    home.fire("job", "a")
    await home.until(lambda: commits, step=0.3)
    before = await written(home)
    await home.advance(seconds=2)
    assert len(commits) > 150
    assert (await written(home) - before) / 150 < 7000
    (run,) = (await home.ask("history"))["operations"]
    assert run["outcome"] == "done"


async def test_a_long_run_keeps_its_steps_on_disk(home):
    await labelled(home, *[ACT] * 12, {"delay": 60})
    home.fire("job", "a")
    await home.until(lambda: stored_operations(home), step=0.3)
    (run,) = (await home.ask("history"))["operations"]
    assert [step["result"] for step in run["steps"]] == ["done"] * 12
    await home.advance(seconds=60)


@pytest.mark.usefixtures("late_lights")
async def test_lights_that_report_a_moment_later_need_no_commit(
    home, commits, monkeypatch
):
    monkeypatch.setattr(attempts, "YOUNG", 3600)
    await labelled(home, *ON)
    home.fire("job", "a")
    await home.until(lambda: home.entry.runtime_data.attempts._recording)
    await report(home, *LIGHTS)
    await home.finish()
    assert (len(commits), await outcomes(home)) == (0, ["done"])


@pytest.mark.usefixtures("late_lights")
async def test_a_light_that_does_not_report_is_on_disk_within_a_second(home, commits):
    await labelled(home, *ON)
    home.fire("job", "a")
    await home.until(lambda: home.entry.runtime_data.attempts._recording)
    await report(home, *LIGHTS[1:])
    await home.jump(seconds=1)
    await home.until(lambda: stored_operations(home))
    assert await outcomes(home) == ["waiting"]


@pytest.mark.usefixtures("late_lights")
async def test_a_quick_run_with_a_once_call_needs_no_commit_either(home, commits):
    await labelled(home, *ON, post("job"), post("job"))
    home.fire("job", "a")
    await home.until(lambda: home.entry.runtime_data.attempts._recording)
    await report(home, *LIGHTS)
    await home.finish()
    assert (len(commits), await outcomes(home)) == (0, ["done"])


def bytes_in_use(tx):
    size, pages, free = (
        tx.connection.exec_driver_sql(f"PRAGMA {name}").scalar()
        for name in ("page_size", "page_count", "freelist_count")
    )
    return (pages - free) * size


async def test_a_done_key_and_its_history_take_less_than_a_kilobyte(home):
    await home.configure(guard("job", actions=[{"event": "acted"}]))
    scan = home.entry.runtime_data.access.scan
    before = await scan(bytes_in_use)
    for _ in range(5):
        await home.deliver("job", *(uuid4().hex for _ in range(50)))
    assert await stored_operations(home) == 250
    assert (await scan(bytes_in_use) - before) / 250 < 1000
