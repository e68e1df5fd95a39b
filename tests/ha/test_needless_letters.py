"""Ordinary things that must neither lose work nor trouble a person."""

from functools import partial

import pytest

from homeassistant.components.trace.util import async_list_traces
from homeassistant.helpers import entity_registry as er
from rig.behaviours import status
from tests.configs import command, plain, post

from .acme import plug_in, unplug
from .test_confirmations import ON, labelled, wait
from .test_label import JOB, outcomes
from .test_like_plain import cut_off

SELF_OFF = {
    "action": "automation.turn_off",
    "target": {"entity_id": "{{ this.entity_id }}"},
}


async def is_at(home, path):
    """Return whether the latest trace of `automation.job` has got to a step."""
    traces = await async_list_traces(home.hass, "automation", "automation.job")
    return bool(traces) and traces[-1]["last_step"] == path


async def test_a_one_shot_automation_still_gets_its_retries(home, destination):
    await labelled(home, post("job"), SELF_OFF)
    destination.script("job", *[status(503)] * 2)
    await home.deliver("job", "a")
    await home.until(lambda: destination.effects("job"), step=0.5)
    await wait(home, 10)
    assert (destination.ids("job"), await home.letters()) == (["a"], [])
    assert home.hass.states.is_state(JOB, "off")


@pytest.mark.usefixtures("acme")
async def test_a_one_shot_automation_still_reaches_a_light_that_was_away(
    home, destination
):
    await labelled(home, ON, SELF_OFF)
    await unplug(home, "light.a")
    await home.deliver("job", "a")
    await plug_in(home, "light.a")
    await home.until(lambda: destination.effects("light.a"), step=0.5)
    await wait(home, 10)
    assert (destination.ids("light.a"), await home.letters()) == (["on"], [])


async def test_an_automation_that_pauses_itself_comes_back_after_a_reload(home):
    pause = SELF_OFF | {"data": {"stop_actions": False}}
    await cut_off(home, pause, {"delay": 60}, command("automation.turn_on", JOB))
    assert home.hass.states.is_state(JOB, "off")
    await home.until(lambda: home.hass.states.is_state(JOB, "on"), step=1)
    assert await home.letters() == []


async def test_a_person_who_switches_it_off_ends_its_retries(home, destination):
    await labelled(home, post("job"), command("automation.turn_on", JOB))
    destination.script("job", status(503, retry_after=30))
    await home.deliver("job", "a")
    await home.call("automation.turn_off", entity_id=JOB)
    await home.advance(seconds=60)
    assert (destination.ids("job"), await home.letters()) == ([], [])


@pytest.mark.parametrize(
    ("in_editor", "outcome", "reasons"),
    [(True, "switched_off", []), (False, "undeliverable", ["undeliverable"])],
    ids=["deleted in the editor", "missing from its file"],
)
async def test_an_automation_that_is_deleted_in_a_wait(
    home, in_editor, outcome, reasons
):
    await labelled(home, post("on"), {"delay": 60}, post("off"))
    home.fire("job", "a")
    await home.until(partial(is_at, home, "action/1"))
    if in_editor:
        er.async_get(home.hass).async_remove(JOB)
    else:
        await home.configure(plain("other"))

    async def ended():
        return await outcomes(home) == [outcome]

    await home.until(ended, step=1)
    assert await home.reasons() == reasons
