"""A door gets one command, and another only if it ignored the first."""

import pytest

from tests.configs import from_blueprint, on_event

DOOR = "cover.garage"


class Door:
    """Takes commands, and moves only when the test says so."""

    def __init__(self, home):
        self.home = home
        self.commands = []
        self.set("open")
        for command in ("open", "close"):
            home.hass.services.async_register("door", command, self._take)

    async def _take(self, call):
        self.commands.append(call.service)

    def set(self, *states):
        for state in states:
            self.home.hass.states.async_set(DOOR, state)

    async def command(self, name):
        count = len(self.commands)
        self.home.fire(name, "a")
        await self.home.until(lambda: len(self.commands) > count)

    async def wait(self, seconds):
        """Let time pass in steps small enough for each retry to happen."""
        for _ in range(seconds):
            await self.home.jump(seconds=1)
            await self.home.ask("purge")

    async def rest(self):
        """Let time pass until no command is under way."""

        async def resting():
            stats = await self.home.ask("stats")
            return not stats["running"] and not stats["waiting"]

        await self.home.until(resting, step=0.5)


@pytest.fixture
async def door(home):
    return Door(home)


def reach(command, states, **inputs):
    defaults = {
        "triggers": on_event(command),
        "actions": [{"action": f"door.{command}"}],
        "entity": DOOR,
        "states": states,
        "verify_timeout": 10,
    }
    return from_blueprint("reach_state", command, **defaults | inputs)


async def test_a_slow_door_gets_one_command_however_often_it_is_asked(home, door):
    await home.configure(reach("close", ["closed"]))
    await door.command("close")
    door.set("closing")
    home.fire("close", "b", "c")
    await door.wait(5)
    door.set("closed")
    await door.rest()
    assert door.commands == ["close"]
    assert await home.letters() == []


async def test_a_door_can_be_closed_again_as_soon_as_it_has_closed(home, door):
    await home.configure(reach("close", "closed"))
    for _ in range(2):
        door.set("open")
        await door.command("close")
        door.set("closed")
        await door.rest()
    assert door.commands == ["close", "close"]


async def test_an_ignored_command_is_sent_again(home, door):
    await home.configure(reach("close", "closed"))
    await door.command("close")
    await home.until(lambda: len(door.commands) == 2, step=0.2)
    door.set("closed")
    await door.rest()
    assert door.commands == ["close", "close"]
    assert await home.letters() == []


async def test_a_door_that_does_not_know_its_state_gets_one_command(home, door):
    door.set("unknown")
    await home.jump(seconds=1)
    await home.configure(reach("close", "closed"))
    await door.command("close")
    await door.rest()
    assert (door.commands, await home.reasons()) == (["close"], ["in_doubt"])


async def test_a_door_that_never_obeys_leaves_a_letter(home, door):
    await home.configure(reach("close", "closed"))
    await door.command("close")
    await door.rest()
    assert door.commands == ["close"] * 4
    (letter,) = await home.letters()
    assert letter["reason"] == "failed"
    assert "ignored the command" in letter["error"]


async def test_a_door_that_closed_and_was_reopened_stays_open(home, door):
    await home.configure(reach("close", "closed"))
    await door.command("close")
    await door.wait(3)
    door.set("closing", "closed", "opening", "open")
    await door.rest()
    assert door.commands == ["close"]
    assert await home.letters() == []


async def test_a_door_that_was_turned_back_stays_open_and_a_person_hears(home, door):
    await home.configure(reach("close", "closed"))
    await door.command("close")
    door.set("closing", "opening", "open")
    await door.rest()
    assert door.commands == ["close"]
    assert await home.reasons() == ["in_doubt"]


async def waiting(home):
    return (await home.ask("stats"))["waiting"]


async def test_a_door_that_is_used_while_a_retry_waits_is_left_alone(home, door):
    await home.configure(reach("close", "closed", retry_delay=20))
    await door.command("close")
    await home.until(lambda: waiting(home), step=0.5)
    door.set("closing", "closed", "opening", "open")
    await door.rest()
    assert door.commands == ["close"]


async def test_a_door_that_closes_while_a_retry_waits_gets_no_more(home, door):
    await home.configure(reach("close", "closed", retry_delay=20))
    await door.command("close")
    await home.until(lambda: waiting(home), step=0.5)
    door.set("closed")
    await door.rest()
    assert door.commands == ["close"]
    assert await home.letters() == []


async def test_a_door_that_was_offline_gets_its_command_when_it_is_back(home, door):
    turn_off = [{"action": "homeassistant.turn_off", "target": {"entity_id": DOOR}}]
    await home.configure(reach("close", "closed", actions=turn_off, retry_delay=20))

    async def take(call):
        if home.hass.states.get(DOOR).state == "open":
            door.set("closed")

    home.hass.services.async_register("cover", "turn_off", take)
    door.set("unavailable")
    home.fire("close", "a")
    await home.until(lambda: waiting(home))
    door.set("open")
    await door.rest()
    assert home.hass.states.get(DOOR).state == "closed"
    assert await home.letters() == []


@pytest.mark.parametrize("retry_waits", [False, True])
async def test_a_newer_command_from_another_automation_wins(home, door, retry_waits):
    door.set("stopped")
    await home.configure(
        reach("close", "closed", retry_delay=20), reach("open", "open")
    )
    await door.command("close")
    if retry_waits:
        await home.until(lambda: waiting(home), step=0.5)
    await door.command("open")
    door.set("open")
    await door.rest()
    assert door.commands == ["close", "open"]
    assert await home.letters() == []


async def test_a_close_under_way_does_not_swallow_the_close_after_an_open(home, door):
    await home.configure(reach("close", "closed"), reach("open", "open"))
    for command in ("close", "open", "close"):
        await door.command(command)
        door.set(f"{command.removesuffix('e')}ing")
    door.set("closed")
    await door.rest()
    assert door.commands == ["close", "open", "close"]


async def test_nothing_is_sent_after_the_deadline(home, door):
    await home.configure(reach("close", "closed", retries=100, give_up_after=18))
    await door.command("close")
    await door.rest()
    await door.wait(60)
    assert door.commands == ["close", "close"]
    assert await home.reasons() == ["expired"]


@pytest.mark.parametrize(
    ("states", "reached"),
    [(False, "off"), (True, "on"), ([False, "idle"], "off"), (["off", "idle"], "idle")],
)
async def test_any_accepted_state_will_do_also_as_a_bare_on_or_off(
    home, door, states, reached
):
    await home.configure(reach("close", states))
    await door.command("close")
    door.set(reached)
    await door.rest()
    assert door.commands == ["close"]
    assert await home.letters() == []


@pytest.mark.parametrize("states", [["", "closed"], [None, "closed"], ["Closed"]])
async def test_states_may_be_written_as_the_editor_and_dashboard_show_them(
    home, door, states
):
    await home.configure(reach("close", states))
    await door.command("close")
    door.set("closed")
    await door.rest()
    assert (door.commands, await home.letters()) == (["close"], [])


async def test_a_door_that_is_still_closing_is_waited_for(home, door):
    await home.configure(reach("close", "closed"))
    await door.command("close")
    door.set("closing")
    await door.wait(25)
    door.set("closed")
    await door.rest()
    assert (door.commands, await home.letters()) == (["close"], [])
