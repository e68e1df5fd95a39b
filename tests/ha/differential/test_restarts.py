"""A run that cannot be resumed safely after a restart ends, and a person hears."""

import asyncio

import pytest

from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import callback
from homeassistant.helpers.script import Script
from tests.configs import by_hand, from_blueprint, on_event, plain

from .machine import Machine, act

DELAY = 600
STARTS = 5


def labelled(last):
    return plain("job", act("open"), {"delay": DELAY}, last)


def safe_to_repeat(last):
    return by_hand("job", *labelled(last)["actions"], safe_to_repeat=True)


def timed_run(last):
    steps = {"start": [act("open")], "stop": [last]}
    return from_blueprint(
        "timed_run", "job", triggers=on_event("job"), duration=DELAY, **steps
    )


both_forms = pytest.mark.parametrize("form", [labelled, timed_run])


@both_forms
async def test_after_an_update_that_fails_the_probe_nothing_starts_again(
    tmp_path, clock, monkeypatch, form
):
    machine = Machine(tmp_path, clock, form(act("close")))
    async with machine.running():
        await machine.trigger("job", then_wait=10)
    with monkeypatch.context() as update:
        update.delattr(Script, "_async_get_choose_data")
        async with machine.running():
            await asyncio.sleep(DELAY + 60)
            (letter,) = await machine.letters()
            assert "this Home Assistant version" in letter["error"]
            await machine.ask("replay", id=letter["id"], force=True)
            await asyncio.sleep(DELAY + 60)
            assert (machine.calls, len(await machine.letters())) == (["open"], 1)
    async with machine.running():
        await machine.ask("replay", all=True)
        await asyncio.sleep(2 * DELAY)
        assert (machine.calls, await machine.letters()) == (["open", "close"], [])


@pytest.mark.parametrize("form", [labelled, safe_to_repeat, timed_run])
async def test_a_step_that_kills_the_process_is_taken_twice_at_most(
    tmp_path, clock, form
):
    machine = Machine(tmp_path, clock, form(act("kill")))
    async with machine.running():
        await machine.trigger("job", then_wait=DELAY + 10)
    for _ in range(STARTS):
        async with machine.running():
            await asyncio.sleep(2 * DELAY)
            letters = await machine.letters()
    (letter,) = letters
    if form is labelled:
        assert (machine.calls, letter["reason"]) == (["open", "kill"], "in_doubt")
    else:
        assert machine.calls == ["open", "kill", "kill"]
        assert "stopped twice in a row" in letter["error"]


async def test_a_loop_of_restarts_is_a_letter_after_two(tmp_path, clock):
    steps = [{"delay": 60}, {"action": "homeassistant.restart"}]
    loop = {"repeat": {"while": "{{ true }}", "sequence": steps}}
    machine, restarts = Machine(tmp_path, clock, plain("job", loop)), []

    @callback
    def note(event):
        if event.data["service"] == "restart":
            restarts.append(event)

    for start in range(STARTS):
        async with machine.running():
            machine.hass.bus.async_listen(EVENT_CALL_SERVICE, note)
            if not start:
                await machine.trigger("job", then_wait=0)
            await asyncio.sleep(70)
            assert machine.hass.is_running == (start >= 2)
            assert len(restarts) == min(start + 1, 2)
            if machine.hass.is_running:
                (letter,) = await machine.letters()
                assert "twice" in letter["error"]


@both_forms
async def test_crashes_during_a_long_delay_are_no_letter_and_the_run_ends_on_time(
    tmp_path, clock, form
):
    machine = Machine(tmp_path, clock, form(act("close")))
    now = asyncio.get_running_loop().time
    async with machine.running():
        await machine.trigger("job", then_wait=10)
        due = now() - 10 + DELAY
        machine.crash()
    for _ in range(3):
        async with machine.running():
            await asyncio.sleep(60)
            machine.crash()
    async with machine.running():
        await asyncio.sleep(due - 1 - now())
        assert machine.calls == ["open"]
        await asyncio.sleep(2)
        assert machine.calls == ["open", "close"]
        await asyncio.sleep(2 * DELAY)
        assert machine.calls == ["open", "close"]
        assert (await machine.outcomes(), await machine.letters()) == (["done"], [])
