"""A replay keeps pairs and order, and asks before it undoes newer work."""

import pytest

from homeassistant.exceptions import ServiceValidationError
from rig.behaviours import DROP, OK, status
from tests.configs import command, plain, post

from ..test_label import outcomes
from ..test_newer_wins import mirror
from .conftest import automation
from .test_missed import THREE, local, off

pytestmark = pytest.mark.usefixtures("acme")

ON, OFF = (command(f"light.turn_{goal}", "light.a") for goal in ("on", "off"))


async def pass_time(home, seconds, step=1):
    for _ in range(seconds // step):
        await home.jump(seconds=step)
        await home.clock.rest()


async def failed_opening(house, destination):
    steps = [post("gate") for _ in range(2)]
    for step, name in zip(steps, ("open", "close"), strict=True):
        step["data"]["event"] = {"id": name}
    await house.protect(plain("job", steps[0], {"delay": 5}, steps[1]))
    destination.script("gate", status(500))
    house.home.fire("job", "a")
    await pass_time(house.home, 10)
    (letter,) = await house.home.letters()
    return letter


async def test_a_replay_makes_both_halves_of_a_pair_and_needs_force(house, destination):
    home, letter = house.home, await failed_opening(house, destination)
    assert letter["repeats"] == ["rest_command.send"]
    with pytest.raises(ServiceValidationError, match=r"again: rest_command\.send"):
        await home.ask("replay", id=letter["id"])
    await home.ask("replay", id=letter["id"], force=True)
    await pass_time(home, 3)
    assert destination.ids("gate") == ["close", "open"]
    await pass_time(home, 10)
    assert destination.ids("gate") == ["close", "open", "close"]
    assert await home.letters() == []


async def test_resolving_half_of_a_pair_repeats_nothing(house, destination):
    letter = await failed_opening(house, destination)
    await house.home.ask("resolve", id=letter["id"], resume=True)
    await pass_time(house.home, 10)
    assert (destination.ids("gate"), await house.home.letters()) == (["close"], [])


async def test_the_letter_of_a_step_that_was_too_late_replays_the_rest_whole(
    house, destination
):
    home = house.home
    ask = {"action": "run_once.request", "data": {"url": destination.url("first")}}
    await house.protect(plain("job", ON, ask, post("second"), OFF))
    destination.behave("first", status(503))
    home.fire("job", "a")
    await pass_time(home, 150, step=5)
    assert (destination.ids("light.a"), destination.ids("second")) == (
        ["on", "off"],
        [],
    )
    destination.behave("first", OK)
    (letter,) = await home.letters()
    assert letter["repeats"] == ["light.turn_off for light.a"]
    await home.ask("replay", id=letter["id"], force=True)
    await pass_time(home, 10)
    assert [len(destination.effects(name)) for name in ("first", "second")] == [1, 1]
    assert await home.letters() == []


async def missed_on_and_off(house):
    # The later time gets the earlier letter.
    await house.protect(
        automation(THREE | {"at": "04:30"}, name="dark", actions=[OFF]),
        automation(THREE | {"at": "04:00"}, name="lit", actions=[{"delay": 2}, ON]),
    )
    await off(house, end="08:00")
    return {letter["scope"]: letter["id"] for letter in await house.home.letters()}


async def test_missed_times_replay_in_order_and_each_has_one_entry(house, destination):
    await missed_on_and_off(house)
    assert (await house.home.ask("replay", all=True))["replayed"] == 2
    await pass_time(house.home, 10)
    assert destination.ids("light.a") == ["on", "off"]
    for scope in ("lit", "dark"):
        assert await outcomes(house.home, scope) == ["done"]


async def test_a_missed_time_whose_opposite_was_missed_later_needs_force(
    house, destination
):
    ids = await missed_on_and_off(house)
    with pytest.raises(ServiceValidationError, match=r"light\.a: off \(.* 04:30\)"):
        await house.home.ask("replay", id=ids["lit"])
    await house.home.ask("replay", id=ids["lit"], force=True)
    await pass_time(house.home, 10)
    assert destination.ids("light.a") == ["on"]


async def test_a_replay_says_what_has_touched_its_target(house, destination):
    ids = await missed_on_and_off(house)
    await house.home.call("light.turn_on", entity_id="light.a")
    with pytest.raises(ServiceValidationError, match=r"light\.a: light\.turn_on"):
        await house.home.ask("replay", id=ids["dark"])
    await pass_time(house.home, 5)
    assert destination.ids("light.a") == ["on"]


async def test_a_missed_backup_closes_with_the_next_one_of_its_trigger(house):
    await house.protect(automation(THREE, THREE | {"at": "20:00"}))
    await off(house, end="12:00")
    await house.at(local("20:00"))
    assert (house.effects, len(await house.home.letters())) == (1, 1)
    await house.at("2026-06-12T03:00+02:00")
    assert (house.effects, await house.home.letters()) == (2, [])


@pytest.mark.parametrize(("rest", "left"), [([], 0), ([post("log")], 1)])
async def test_a_commands_letter_closes_when_a_later_run_has_done_all_of_it(
    home, destination, rest, left
):
    await mirror(home, command("switch.turn_on", "switch.relay"), *rest)
    destination.script("switch.relay", DROP)
    home.fire("job", "a")
    await pass_time(home, 200, step=10)
    assert len(await home.letters()) == 1
    home.fire("job", "b")
    await pass_time(home, 60, step=10)
    assert (destination.ids("switch.relay"), len(await home.letters())) == (
        ["on"],
        left,
    )
