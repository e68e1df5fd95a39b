"""A setting is confirmed by its entity, and a missed command is sent later."""

import aiohttp
import pytest
from pytest_homeassistant_custom_component.common import async_capture_events

from homeassistant.helpers import area_registry as ar, entity_registry as er
from homeassistant.setup import async_setup_component
from rig.behaviours import DROP, OK, Behaviour, Gate
from tests.configs import command, guard, plain, post

from .acme import plug_in, unplug
from .test_label import outcomes, protect

pytestmark = pytest.mark.usefixtures("acme")

IGNORES = Behaviour(status=202)
ON = command("light.turn_on", "light.a")


async def labelled(home, *steps, **settings):
    await home.configure(plain("job", *steps))
    await protect(home, **settings)


async def wait(home, seconds, step=10):
    for _ in range(seconds // step):
        await home.advance(seconds=step)


async def test_an_ignored_setting_is_sent_again_then_a_letter_that_closes(
    home, destination
):
    await labelled(home, ON)
    destination.behave("light.a", IGNORES)
    await home.deliver("job", "a")
    await wait(home, 20)
    assert (destination.ids("light.a"), await home.letters()) == (["on"], [])
    await wait(home, 200)
    (letter,) = await home.letters()
    assert (destination.ids("light.a"), letter["reason"]) == (["on", "on"], "failed")
    assert letter["step"] == {"place": "0", "action": "light.turn_on"}
    home.hass.states.async_set("light.a", "on")
    await home.advance(seconds=1)
    assert (await home.letters(), await outcomes(home)) == ([], ["done"])


async def test_a_replay_sends_a_lost_setting_again(home, destination):
    await labelled(home, ON)
    destination.script("light.a", IGNORES, IGNORES)
    await home.deliver("job", "a")
    await wait(home, 200)
    await home.ask("replay", all=True)
    await home.advance(seconds=1)
    assert (home.hass.states.get("light.a").state, await home.letters()) == ("on", [])


async def test_a_setting_is_confirmed_while_its_run_waits(home, destination):
    await labelled(home, ON, {"delay": 3600})
    destination.script("light.a", IGNORES)
    home.fire("job", "a")
    await home.until(lambda: home.hass.states.is_state("light.a", "on"), step=1)
    assert home.hass.states.get("automation.job").attributes["current"] == 1
    await home.call("automation.turn_off", entity_id="automation.job")


async def test_an_entity_whose_state_is_assumed_gets_one_command(home, destination):
    home.hass.data["acme"]["light.a"]._attr_assumed_state = True
    await plug_in(home, "light.a")
    await labelled(home, ON)
    destination.behave("light.a", IGNORES)
    await home.deliver("job", "a")
    await wait(home, 100)
    assert (destination.ids("light.a"), await outcomes(home)) == (["on"], ["done"])


async def test_a_missed_on_is_not_sent_after_the_runs_own_off(home, destination):
    await labelled(home, ON, command("light.turn_off", "light.a"))
    await unplug(home, "light.a")
    await home.deliver("job", "a")
    await plug_in(home, "light.a")
    await wait(home, 10)
    assert (destination.ids("light.a"), await home.letters()) == ([], [])


async def test_a_relay_that_was_away_gets_one_pulse(home, destination):
    await labelled(home, command("switch.turn_on", "switch.relay"))
    destination.behave("switch.relay", IGNORES)
    await unplug(home, "switch.relay")
    await home.deliver("job", "a")
    for _ in range(2):
        await wait(home, 20)
        await plug_in(home, "switch.relay")
        await wait(home, 10)
        await unplug(home, "switch.relay")
    assert (destination.ids("switch.relay"), await home.letters()) == (["on"], [])


async def test_a_target_that_is_back_too_late_gets_nothing(home, destination):
    await labelled(home, ON)
    await unplug(home, "light.a")
    await home.deliver("job", "a")
    await wait(home, 130)
    await plug_in(home, "light.a")
    await wait(home, 10)
    assert (destination.calls("light.a"), await home.reasons()) == ([], ["failed"])


@pytest.mark.parametrize("obstacle", ["switched off", "conditions", "discarded"])
async def test_a_missed_command_that_is_no_longer_wanted_is_not_sent(
    home, destination, obstacle
):
    home.hass.states.async_set("sensor.dark", "on")
    dark = "{{ is_state('sensor.dark', 'on') }}"
    await home.configure(plain("job", ON, conditions=dark))
    await protect(home)
    await unplug(home, "light.a")
    await home.deliver("job", "a")
    await wait(home, 10)
    if obstacle == "switched off":
        await home.call("automation.turn_off", entity_id="automation.job")
    elif obstacle == "conditions":
        home.hass.states.async_set("sensor.dark", "off")
    else:
        assert (await home.ask("discard", all=True))["discarded"] == 1
    await plug_in(home, "light.a")
    await home.jump(seconds=2)
    await wait(home, 10)
    assert destination.calls("light.a") == []


async def test_a_bulb_that_is_dead_for_a_week_has_one_letter(home):
    events = async_capture_events(home.hass, "run_once_dead_letter")
    await labelled(home, ON)
    await unplug(home, "light.a")
    for _ in range(7):
        await home.deliver("job", "a")
        await wait(home, 10)
        await home.advance(days=1)
    assert len(await home.letters()) == 1
    assert [event.data["change"] for event in events] == ["made"]
    await plug_in(home, "light.a")
    await home.deliver("job", "a")
    assert await home.letters() == []


async def test_a_dead_bulb_in_an_area_that_answered_leaves_no_letter(home, destination):
    hall = ar.async_get(home.hass).async_create("Hall")
    for entity_id in ("light.a", "light.b"):
        er.async_get(home.hass).async_update_entity(entity_id, area_id=hall.id)
    await labelled(home, {"action": "light.turn_on", "target": {"area_id": hall.id}})
    await unplug(home, "light.b")
    await home.deliver("job", "a")
    await wait(home, 130)
    assert (destination.ids("light.a"), await home.letters()) == (["on"], [])
    assert await outcomes(home) == ["done"]


async def test_after_success_waits_for_a_target_that_was_away(home, destination):
    await home.configure(guard("job", actions=[ON], on_success=[post("after")]))
    destination.behave("light.a", OK)
    await unplug(home, "light.a")
    await home.deliver("job", "a")
    await wait(home, 10)
    assert destination.calls("after") == []
    await plug_in(home, "light.a")
    assert await home.settled("job", "a") == "done"
    await home.finish()
    assert (destination.ids("light.a"), destination.ids("after")) == (["on"], ["a"])


async def test_a_helper_that_is_put_back_at_once_is_not_set_again(home, destination):
    config = {"input_boolean": {"flag": {}}}
    assert await async_setup_component(home.hass, "input_boolean", config)
    pressed = {"trigger": "state", "entity_id": "input_boolean.flag", "to": "on"}
    reset = command("input_boolean.turn_off", "input_boolean.flag")
    await home.configure(
        plain("job", command("input_boolean.turn_on", "input_boolean.flag")),
        plain("other", reset, post("other"), triggers=[pressed]),
    )
    await protect(home)
    await home.deliver("job", "a")
    await wait(home, 100)
    assert (destination.ids("other"), await outcomes(home)) == (["a"], ["done"])


@pytest.mark.parametrize("entity_id", ["light.a", "switch.relay"])
@pytest.mark.parametrize("inside", ["nothing", "parallel", "script"])
async def test_a_call_that_fails_after_its_entity_has_obeyed_goes_on(
    home, destination, entity_id, inside
):
    on = command(f"{entity_id.partition('.')[0]}.turn_on", entity_id)
    step = {
        "nothing": on,
        "parallel": {"parallel": [on, post("beside")]},
        "script": {"action": "script.inner"},
    }[inside]
    await home.configure(plain("job", step, post("after")), inner={"sequence": [on]})
    await protect(home)
    destination.script(entity_id, Behaviour(after=(gate := Gate()), ending="drop"))
    home.fire("job", "a")
    await home.until(lambda: gate.arrived)
    home.hass.states.async_set(entity_id, "on")
    gate.release()
    await home.finish()
    await wait(home, 20)
    assert (destination.ids(entity_id), destination.ids("after")) == (["on"], ["a"])
    assert (await home.letters(), await outcomes(home)) == ([], ["done"])


@pytest.mark.parametrize(("by_hand", "ids"), [("on", ["on"]), ("off", [])])
async def test_only_another_command_by_hand_ends_the_retries_of_a_setting(
    home, destination, by_hand, ids
):
    await labelled(home, ON, give_up_after=3600)
    destination.behave("light.a", DROP)
    await home.deliver("job", "a")
    await wait(home, 20)
    with pytest.raises(aiohttp.ClientError):
        await home.call(f"light.turn_{by_hand}", entity_id="light.a")
    destination.behave("light.a", OK)
    await wait(home, 120)
    assert (destination.ids("light.a"), await home.letters()) == (ids, [])


@pytest.mark.parametrize("entity_id", ["light.a", "switch.relay"])
async def test_the_same_command_by_hand_that_misses_too_changes_nothing(
    home, destination, entity_id
):
    action = f"{entity_id.partition('.')[0]}.turn_on"
    await labelled(home, command(action, entity_id))
    await unplug(home, entity_id)
    await home.deliver("job", "a")
    await wait(home, 20)
    await home.call(action, entity_id=entity_id)
    await plug_in(home, entity_id)
    await wait(home, 20)
    assert (destination.ids(entity_id), await home.letters()) == (["on"], [])
