"""A resume reaches its own operation, and acts only while that is still allowed."""

import asyncio
from functools import partial

from custom_components.run_once.core.model.events import Adopt
from rig.behaviours import status
from tests.configs import KEY, by_hand, claim, on_event, send

from .test_interruptions import apply
from .test_progress import idle_for
from .test_timed_run import begin, ends, watering

SLOW_FOR_B = {"if": "{{ trigger.event.data.id == 'b' }}", "then": [{"delay": 600}]}


async def test_a_retry_is_not_given_to_a_claim_of_its_key_in_another_scope(
    home, destination
):
    def automation(*scopes):
        parts = [
            {"if": [], "then": [*claim(key=KEY, scope=scope), send(scope)]}
            for scope in scopes
        ]
        return {"id": "job", "triggers": on_event("job"), "actions": parts}

    await home.configure(automation("one"))
    await home.deliver("job", "a")
    await home.configure(automation("one", "two"))
    destination.script("two", status(503))
    await home.deliver("job", "a")
    assert await home.settled("two", "a", step=1) == "done"
    assert (destination.ids("one"), destination.ids("two")) == (["a"], ["a"])


async def behind_a_slow_run(home, destination, **settings):
    destination.script("job", status(503))
    config = by_hand("job", send("job"), SLOW_FOR_B, retry_delay=5, **settings)
    await home.configure(config | {"mode": "queued", "max": 10})
    await home.deliver("job", "a")
    home.fire("job", "b")
    await home.until(lambda: destination.ids("job"))
    await idle_for(home, 8)


async def test_a_retry_behind_a_queued_run_keeps_its_deadline(home, destination):
    await behind_a_slow_run(home, destination, give_up_after=60)
    await idle_for(home, 620)
    assert destination.ids("job") == ["b"]
    assert await home.reasons() == ["expired"]


async def test_a_retry_behind_a_queued_run_meets_a_pause(home, destination):
    await behind_a_slow_run(home, destination, breaker="job", give_up_after=3600)
    await home.call("switch.turn_on", entity_id="switch.job_paused")
    await idle_for(home, 620)
    assert destination.ids("job") == ["b"]
    assert await home.reasons() == ["rejected"]


async def test_an_edited_timed_run_whose_stop_makes_no_call_keeps_its_key(
    home, destination
):
    stop = [{"if": "{{ false }}", "then": [send("shut")]}]
    await begin(home, stop=stop)
    await home.configure(watering(start=[{"delay": 0}, send("open")], stop=stop))
    await idle_for(home, seconds=5)
    await home.jump(minutes=11)
    assert await ends(home) == "done"
    home.fire("water", "again")
    await idle_for(home, seconds=5)
    assert len(destination.calls("open")) == 1


async def test_crashes_just_after_an_endless_wait_come_to_an_end(home):
    calls, returns = [], asyncio.Event()

    async def hang(call):
        calls.append(call)
        await returns.wait()

    home.hass.services.async_register("light", "turn_on", hang)
    wait = {"wait_template": "{{ is_state('sensor.go', 'on') }}"}
    await home.configure(by_hand("job", wait, {"action": "light.turn_on"}))
    home.fire("job", "a")
    await idle_for(home, 2)
    home.hass.states.async_set("sensor.go", "on")
    for _ in range(3):
        await idle_for(home, 0.1)
        await apply(home, partial(Adopt, ended=True))
        await idle_for(home, 1)
        if await home.letters():
            break
    returns.set()
    await idle_for(home, 5)
    assert await home.reasons() == ["failed"]
    assert len(calls) <= 3
