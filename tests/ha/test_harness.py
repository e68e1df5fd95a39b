"""What the other tests rely on: a slow machine changes nothing that they can see."""

import asyncio
import time
from unittest.mock import patch

import pytest

from custom_components.run_once.store.worker import Worker
from homeassistant.util import dt as dt_util
from rig.behaviours import HANG, Behaviour
from tests.configs import by_hand, post


async def test_the_clock_is_not_moved_while_an_answer_is_on_its_way(home, destination):
    await home.configure(by_hand("job"))
    destination.script("job", Behaviour(after=0.1))
    home.fire("job", "a")
    await home.until(lambda: destination.effects("job"))
    await home.advance(minutes=1)
    assert await home.state_of("job", "a") == "done"


async def test_it_is_moved_while_a_call_is_held_on_purpose(home, destination):
    await home.configure(by_hand("job"))
    destination.script("job", HANG)
    home.fire("job", "a")
    await home.advance(minutes=1)
    assert await home.state_of("job", "a") == "in_doubt"


async def test_a_slow_disk_takes_no_time_and_a_look_waits_for_it(home):
    await home.configure(job={"sequence": [post("job")]})
    await home.call("run_once.protect", entity_id="script.job")
    serve, began = Worker._serve_batch, dt_util.utcnow()

    def serve_slowly(worker, batch):
        time.sleep(0.1 if worker._on_commit else 0)
        serve(worker, batch)

    with patch.object(Worker, "_serve_batch", serve_slowly):
        await home.call("script.job")
        (entry,) = (await home.ask("history"))["operations"]
    assert entry["outcome"] == "done"
    assert (dt_util.utcnow() - began).total_seconds() < 0.1


async def test_the_store_answers_only_when_the_event_loop_is_idle(home):
    write = asyncio.ensure_future(home.entry.runtime_data.access.write(lambda _: 1))
    for _ in range(20):
        await asyncio.sleep(0)
        # A thread that had begun would be done by now.
        time.sleep(0.002)  # noqa: ASYNC251
    assert not write.done()
    assert await write == 1


async def test_a_task_that_spins_does_not_keep_the_store_from_answering(home):
    write = asyncio.ensure_future(home.entry.runtime_data.access.write(lambda _: 1))
    while not write.done():  # noqa: ASYNC110
        await asyncio.sleep(0)
    assert write.result() == 1


async def test_a_sleep_moves_the_clock_by_its_length(home):
    began = dt_util.utcnow()
    await asyncio.sleep(600)
    assert (dt_util.utcnow() - began).total_seconds() == pytest.approx(600, abs=0.1)


async def test_no_time_limit_runs_out_while_a_process_works(home):
    async with asyncio.timeout(0.05):
        process = await asyncio.create_subprocess_exec("sleep", "0.2")
        assert await process.wait() == 0
