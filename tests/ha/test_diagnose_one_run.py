"""A call that one run makes twice is named, and loops with a purpose are not."""

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from rig.behaviours import commit_then_status, status
from tests.configs import claim, guard, verification

from .test_diagnose import RING, causes, only, plain, say


@pytest.fixture(autouse=True)
def rings(home):
    return async_mock_service(home.hass, "test", "ring")


def each(items, *steps):
    return {"repeat": {"for_each": items, "sequence": list(steps)}}


@pytest.mark.parametrize(
    "steps",
    [
        [RING, RING],
        [{"repeat": {"count": 2, "sequence": [RING]}}],
        [each(["x", "y", "x"], say("{{ repeat.item }}"))],
        [{"action": "script.chime"}, RING],
    ],
    ids=["two steps", "a loop", "an item twice", "a script and its caller"],
)
async def test_one_call_twice_is_repeated_in_one_run(home, steps):
    await home.configure(plain("a", *steps), chime={"sequence": [RING]})
    await home.deliver("a", "1")

    finding = await only(home, "repeated_in_one_run")
    first, second = finding["evidence"]
    assert "test.ring" in finding["summary"]
    assert first["run_id"] == second["run_id"]


@pytest.mark.parametrize(
    "steps",
    [
        [each(["x", "y", "z"], say("{{ repeat.item }}"))],
        [each(["x", "y", "z"], RING)],
        [say("on"), say("off"), say("on")],
        [{"repeat": {"count": 2, "sequence": [say("on"), say("off")]}}],
    ],
    ids=["different items", "one call for each item", "on, off, on", "a blink"],
)
async def test_steps_that_only_resemble_each_other_are_healthy(home, rings, steps):
    await home.configure(plain("a", *steps))
    await home.deliver("a", "1")

    assert len(rings) >= 3
    assert await causes(home) == []


async def test_a_claim_refused_in_its_own_loop_is_repeated_in_one_run(home, rings):
    once = {"sequence": [*claim(key="{{ repeat.item }}"), say("{{ repeat.item }}")]}
    await home.configure(plain("a", each(["x", "y", "x"], once)))
    await home.deliver("a", "1")

    await only(home, "repeated_in_one_run")
    assert len(rings) == 2


async def test_polling_by_hand_is_healthy(home, destination):
    look_up = verification("a")["verify_actions"]
    poll = {"repeat": {"sequence": look_up, "until": "{{ repeat.index == 3 }}"}}
    await home.configure(plain("a", poll))
    await home.deliver("a", "1")

    assert len(destination.lookups("a")) == 3
    assert await causes(home) == []


async def test_a_verification_s_look_ups_are_healthy(home, destination):
    destination.script("a", commit_then_status())
    destination.script_lookups("a", status(404), status(404))
    await home.configure(guard("a", **verification("a", timeout=30)))
    home.fire("a", "1")
    await home.until(lambda: destination.calls("a"))

    assert await home.settled("a", "1") == "done"
    assert len(destination.lookups("a")) >= 3
    assert await causes(home) == []
