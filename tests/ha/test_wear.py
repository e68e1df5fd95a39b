"""How much a run writes to the disk, which may be an SD card."""

from uuid import uuid4

import pytest
from sqlalchemy import func, select

from custom_components.run_once.engine.live import attempts
from custom_components.run_once.store import Transaction
from custom_components.run_once.store.schema import operations
from rig.behaviours import Behaviour
from tests.configs import command, guard, plain, post

from .test_label import outcomes, protect

pytestmark = pytest.mark.usefixtures("acme")

LIGHTS = ("light.a", "light.b", "light.c")
ON = [command("light.turn_on", light) for light in LIGHTS]


@pytest.fixture
def commits(monkeypatch):
    """Collect the commits that have changed an operation or its history."""
    found, commit = [], Transaction.commit

    def note(tx):
        if tx.recorded or tx._changed_operations:
            found.append(tx.now)
        commit(tx)

    monkeypatch.setattr(Transaction, "commit", note)
    return found


@pytest.fixture
def late_lights(destination):
    """Have the lights take their commands, and report no state by themselves."""
    for light in LIGHTS:
        destination.behave(light, Behaviour(status=202))


async def labelled(home, *steps):
    await home.configure(plain("job", *steps))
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


async def test_a_run_of_settings_writes_once_and_leaves_only_its_history(home, commits):
    await labelled(home, *ON)
    await home.deliver("job", "a")
    assert (len(commits), await outcomes(home)) == (1, ["done"])
    assert await stored_operations(home) == 0


@pytest.mark.usefixtures("late_lights")
async def test_lights_that_report_a_moment_later_share_that_commit(
    home, commits, monkeypatch
):
    monkeypatch.setattr(attempts, "YOUNG", 3600)
    await labelled(home, *ON)
    home.fire("job", "a")
    await home.until(lambda: home.entry.runtime_data.attempts._recording)
    await report(home, *LIGHTS)
    await home.finish()
    assert (len(commits), await outcomes(home)) == (1, ["done"])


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
async def test_a_quick_run_with_a_once_call_writes_once_too(home, commits):
    await labelled(home, *ON, post("job"), post("job"))
    home.fire("job", "a")
    await home.until(lambda: home.entry.runtime_data.attempts._recording)
    await report(home, *LIGHTS)
    await home.finish()
    assert (len(commits), await outcomes(home)) == (1, ["done"])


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
