"""Runs that lose their database, their claim or their process half way."""

import asyncio
from functools import partial
from unittest.mock import patch

import pytest

from custom_components.run_once.core.model.events import (
    Adopt,
    MoveAbandoned,
    Orphaned,
    Reassign,
    Take,
)
from custom_components.run_once.core.model.messages import Ending
from custom_components.run_once.store import Store, StoreError, StoreProblem
from custom_components.run_once.store.agenda import SIGNED_OFF, work_of
from homeassistant.const import EVENT_HOMEASSISTANT_FINAL_WRITE
from rig.behaviours import Gate, hold_after_commit, status
from tests.configs import by_hand, claim, post, send

from .databases import move, opened, postgres_fixture  # noqa: F401
from .test_progress import checkpoint, counts, fall_asleep, idle_for, sleep


async def apply(home, event, owner=None):
    """Judge the one open operation as an instance does that finds its owner silent."""
    engine = home.entry.runtime_data
    ours = engine.instance.owner
    (operation,) = await engine.access.scan(partial(work_of, owner=ours, after=""))
    await engine.access.decide(event(operation.id, owner or ours))


async def held(home, destination):
    """Start a run, and return the gate at which its first call waits."""
    gate = Gate()
    destination.script("one", hold_after_commit(gate))
    home.fire("job", "a")
    await home.until(lambda: gate.arrived)
    return gate


def instead_of(kind, effect):
    """Have the first event of a kind meet with an effect, and not reach the disk."""
    write, effects = Store.write, [effect]

    async def faulty(store, job, *args):
        if effects and isinstance(getattr(job, "keywords", {}).get("event"), kind):
            await effects.pop()()
        return await write(store, job, *args)

    return patch.object(Store, "write", faulty)


take = partial(Adopt, ended=False)


@pytest.mark.parametrize("step", [checkpoint("one"), sleep(0)], ids=["mark", "sleep"])
async def test_a_replaced_run_stops_at_its_next_record(home, destination, step):
    await home.configure(by_hand("job", send("one"), step, send("two")))
    gate = await held(home, destination)
    await apply(home, take)
    gate.release()
    await home.finish()
    assert counts(destination, "one", "two") == [1, 0]
    assert await home.reasons() == ["in_doubt"]


async def test_a_run_that_is_replaced_in_its_sleep_does_not_act(home, destination):
    await home.configure(by_hand("job", sleep(30), send("two")))
    await fall_asleep(home, "job")
    await apply(home, MoveAbandoned)
    await home.advance(seconds=31)
    assert destination.calls("two") == []
    assert await home.reasons() == ["in_doubt"]


@pytest.mark.parametrize("rule", [take, Orphaned, MoveAbandoned])
async def test_work_that_changed_hands_meanwhile_is_left_alone(home, destination, rule):
    await home.configure(by_hand("job", send("one")))
    gate = await held(home, destination)
    await apply(home, rule, owner="former.1")
    gate.release()
    assert await home.settled("job", "a") == "done"
    assert await home.letters() == []


async def test_sleeping_work_is_left_for_its_silent_instance(home, destination):
    await home.configure(by_hand("job", sleep(30), send("two")))
    await fall_asleep(home, "job")
    await apply(home, Orphaned)
    await home.advance(seconds=31)
    assert destination.ids("two") == ["a"]
    assert await home.letters() == []


async def test_an_orphaned_clean_up_makes_one_letter_and_stays_open(home, destination):
    await home.configure(by_hand("job", send("one"), always_finish=True))
    gate = await held(home, destination)
    for _ in range(2):
        await apply(home, Orphaned)
    assert await home.reasons() == ["undeliverable"]
    gate.release()
    assert await home.settled("job", "a") == "done"


@pytest.mark.parametrize(("always_finish", "calls"), [(True, 1), (False, 0)])
async def test_only_a_clean_up_goes_past_a_checkpoint_without_its_database(
    home, destination, always_finish, calls
):
    steps = send("one"), checkpoint("one"), send("two")
    await home.configure(by_hand("job", *steps, always_finish=always_finish))
    gate = await held(home, destination)
    assert await home.hass.config_entries.async_unload(home.entry.entry_id)
    gate.release()
    await home.finish()
    assert counts(destination, "one", "two") == [1, calls]


async def test_a_run_that_is_stopped_while_it_records_is_still_done(home, destination):
    complete = {"action": "run_once.complete"}
    await home.configure(by_hand("job", send("one"), complete))
    writing, stopped = asyncio.Event(), asyncio.Event()

    async def hang():
        writing.set()
        await stopped.wait()

    with instead_of(Ending, hang):
        home.fire("job", "a")
        await writing.wait()
        await home.call("automation.turn_off", entity_id="automation.job")
        stopped.set()
        assert await home.settled("job", "a") == "done"
    assert destination.ids("one") == ["a"]


async def test_a_retry_that_loses_its_database_is_made_once_later(home, destination):
    destination.script("job", status(503))
    await home.configure(by_hand("job"))
    failed = asyncio.Event()

    async def fail():
        failed.set()
        raise StoreError(StoreProblem.UNREACHABLE)

    with instead_of(Take, fail):
        await home.deliver("job", "a")
        await home.until(failed.is_set, step=1)
    await home.until(lambda: destination.ids("job"), step=1)
    assert await home.settled("job", "a") == "done"
    assert len(destination.calls("job")) == 2


async def test_a_shutdown_waits_for_the_record_and_signs_off(
    home, destination, postgres
):
    url = postgres.new_database()
    await move(home, url)
    await home.configure(by_hand("job", send("one")))
    gate = await held(home, destination)
    home.hass.bus.async_fire(EVENT_HOMEASSISTANT_FINAL_WRITE)
    gate.release()
    await home.finish()
    assert postgres.execute("SELECT state FROM run_once_operations", url) == [("done",)]
    assert postgres.execute("SELECT name FROM run_once_instances", url) == [
        (SIGNED_OFF,)
    ]


async def test_a_restart_takes_up_the_retry_of_the_earlier_start(home, destination):
    destination.script("job", status(503))
    await home.configure(by_hand("job"))
    await home.deliver("job", "a")
    await apply(home, Reassign, owner="former.1")
    assert await home.hass.config_entries.async_reload(home.entry.entry_id)
    await opened(home)
    assert await home.settled("job", "a", step=1) == "done"
    assert destination.ids("job") == ["a"]


async def test_a_retry_waits_for_its_turn_in_single_mode(home, destination):
    gate = Gate()
    destination.script("job", status(503), hold_after_commit(gate))
    await home.configure(by_hand("job", retry_delay=5) | {"mode": "single", "max": 2})
    await home.deliver("job", "a")
    home.fire("job", "b")
    await home.until(lambda: gate.arrived)
    await idle_for(home, 8)
    assert len(destination.calls("job")) == 2
    gate.release()
    assert await home.settled("job", "a") == "done"
    assert destination.ids("job") == ["b", "a"]


async def test_a_script_that_fails_before_its_claim_leaves_a_letter(home, destination):
    destination.script("job", status(503))
    sequence = [*claim(key="a", scope="job"), post("job")]
    await home.configure(job={"sequence": sequence})
    await home.call("script.job")
    await home.finish()
    await home.configure(job={"sequence": [{"action": "gone.away"}, *sequence]})
    await home.settled("job", "a", step=1)
    assert await home.reasons() == ["undeliverable"]
    assert len(destination.calls("job")) == 1
