"""Ways of writing automations that the label must not spoil."""

import asyncio
from functools import partial

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from homeassistant.setup import async_setup_component
from tests.configs import command, plain, post, send

from .acme import plug_in, unplug
from .test_confirmations import ON, labelled, wait
from .test_label import JOB, outcomes, protect
from .test_progress import idle_for

OFF = command("light.turn_off", "light.a")


async def cut_off(home, *steps, **more):
    """Start a labelled run, and edit its automation once it waits."""
    await home.configure(plain("job", *steps, **more))
    await protect(home)
    home.fire("job", "a")
    await home.until(lambda: home.hass.states.get(JOB).attributes.get("current"))
    await home.configure(plain("job", *steps, description="Edited", **more))


async def test_the_first_step_sees_a_state_that_lasts_only_a_moment(home):
    seen = async_mock_service(home.hass, "test", "note")
    note = {"action": "test.note"}
    pressed = {"if": "{{ is_state('sensor.button', 'single') }}", "then": [note]}
    trigger = {"trigger": "state", "entity_id": "sensor.button", "to": "single"}
    await home.configure(plain("job", pressed, triggers=[trigger]))
    await protect(home)
    home.hass.states.async_set("sensor.button", "single")
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    home.hass.states.async_set("sensor.button", "")
    await home.finish()
    assert len(seen) == 1


async def test_an_error_that_a_step_writes_to_the_log_is_no_failure(home, caplog):
    assert await async_setup_component(home.hass, "system_log", {})
    line = "The door failed to close"
    await labelled(home, {"action": "system_log.write", "data": {"message": line}})
    # The action makes its logger at its first call.
    for key in "ab":
        await home.deliver("job", key)
    await wait(home, 20)
    assert (caplog.messages.count(line), await outcomes(home)) == (2, ["done"] * 2)


async def test_a_condition_that_raises_on_an_ordinary_event_leaves_no_letter(home):
    await labelled(home, {"if": "{{ trigger.to_state.state }}", "then": [post("job")]})
    await home.deliver("job", "a")
    assert (await outcomes(home), await home.letters()) == (["released"], [])


async def test_a_script_that_drops_runs_on_purpose_is_not_run_late(home, destination):
    chime = {"max_exceeded": "silent", "sequence": [post("chime"), {"delay": 30}]}
    ring = command("script.turn_on", "script.chime")
    await home.configure(plain("job", ring, mode="parallel"), chime=chime)
    await protect(home)
    home.fire("job", "a")
    await home.until(lambda: destination.effects("chime"))
    home.fire("job", "b")

    async def ended():
        return await outcomes(home) == ["done", "done"]

    await home.until(ended, step=5)
    assert destination.ids("chime") == ["a"]


@pytest.mark.usefixtures("acme")
async def test_a_missed_on_leaves_no_letter_once_the_light_is_back(home, destination):
    await labelled(home, ON, {"delay": 10}, OFF)
    await unplug(home, "light.a")
    home.fire("job", "a")
    await home.until(home.letters, step=1)
    await wait(home, 20)
    await plug_in(home, "light.a")
    await wait(home, 20)
    assert (destination.ids("light.a"), await home.letters()) == ([], [])


@pytest.mark.usefixtures("acme")
async def test_toggles_do_not_pile_up_for_a_light_that_is_away(home, destination):
    await labelled(home, command("light.toggle", "light.a"))
    await unplug(home, "light.a")
    for key in "abc":
        await home.deliver("job", key)
        await home.advance(seconds=2)
    await plug_in(home, "light.a")
    await wait(home, 20)
    assert (destination.ids("light.a"), await home.letters()) == (["on"], [])


async def test_in_mode_restart_a_wait_gives_way_to_a_run_that_has_ended(
    home, destination
):
    leave = [{"delay": 60}, post("off")]
    step = {"if": "{{ trigger.event.data.id == 'a' }}", "then": leave}
    async_mock_service(home.hass, "test", "note")
    await cut_off(home, step | {"else": [{"action": "test.note"}]}, mode="restart")
    home.fire("job", "b")

    async def ended():
        return len(found := await outcomes(home)) == 2 and {
            "running",
            "waiting",
        }.isdisjoint(found)

    await home.until(ended, step=1)
    assert (destination.ids("off"), await outcomes(home)) == ([], ["replaced", "done"])


async def test_a_sensor_with_no_state_yet_does_not_end_a_resumed_wait(home):
    notices = async_mock_service(home.hass, "test", "note")
    door = partial(home.hass.states.async_set, "binary_sensor.door")
    door("on")
    closed = {"wait_template": "{{ not is_state('binary_sensor.door', 'on') }}"}
    await cut_off(home, closed, {"action": "test.note"})
    door("unavailable")
    await idle_for(home, 2)
    await home.until(lambda: notices or home.hass.states.get(JOB).attributes["current"])
    await idle_for(home, 2)
    door("on")
    await idle_for(home, 2)
    assert notices == []
    door("off")
    await home.until(lambda: len(notices) == 1)


async def test_a_resumed_wait_that_missed_its_trigger_drops_no_new_event(
    home, destination
):
    closed = {"wait_for_trigger": [{"trigger": "event", "event_type": "closed"}]}
    steps = send("opened"), closed, send("job")
    await home.configure(plain("job", *steps))
    await protect(home)

    async def waits(runs):
        current = home.hass.states.get(JOB).attributes.get("current")
        listeners = home.hass.bus.async_listeners().get("closed")
        return current == listeners == runs

    home.fire("job", "a")
    await home.until(partial(waits, 1))
    await home.configure(plain("job", *steps, description="Edited"))
    await home.until(partial(waits, 1), step=1)
    home.fire("job", "b")
    await home.until(lambda: len(destination.effects("opened")) == 2)
    await home.until(partial(waits, 1))
    await home.deliver("closed", "door")
    assert (destination.ids("opened"), destination.ids("job")) == (["a", "b"], ["b"])
    assert await outcomes(home) == ["replaced", "done"]


async def test_an_edit_leaves_one_endless_loop_in_mode_single(home):
    ticks = async_mock_service(home.hass, "test", "tick")
    loop = {"while": "{{ true }}", "sequence": [{"action": "test.tick"}, {"delay": 60}]}
    reloaded = [{"trigger": "event", "event_type": "automation_reloaded"}]
    await home.configure(plain("job", {"repeat": loop}))
    await protect(home)
    home.fire("job", "a")
    await home.until(lambda: ticks)
    await home.configure(plain("job", {"repeat": loop}, triggers=reloaded))

    async def replaced():
        return await outcomes(home) == ["replaced", "running"]

    await home.until(replaced, step=0.1)
    assert (home.hass.states.get(JOB).attributes["current"], len(ticks)) == (1, 2)
    await home.call("automation.turn_off", entity_id=JOB)


async def test_mode_single_drops_the_event_that_its_own_run_causes(home):
    config = {"input_boolean": {"pump": {}}}
    assert await async_setup_component(home.hass, "input_boolean", config)
    changed = [{"trigger": "state", "entity_id": "input_boolean.pump"}]
    toggle = command("input_boolean.toggle", "input_boolean.pump")
    await home.configure(plain("job", {"delay": 1}, toggle, triggers=changed))
    await protect(home)
    await home.call("input_boolean.turn_on", entity_id="input_boolean.pump")
    await home.until(partial(outcomes, home), step=0.5)
    await home.until(lambda: home.hass.states.is_state("input_boolean.pump", "off"), 1)
    await home.ask("purge")
    assert home.hass.states.get(JOB).attributes["current"] == 0


async def test_a_flag_that_the_first_run_sets_stops_the_second(home):
    config = {"input_boolean": {"told": {}}}
    assert await async_setup_component(home.hass, "input_boolean", config)
    notices = async_mock_service(home.hass, "test", "note")
    steps = (
        {"action": "test.note"},
        command("input_boolean.turn_on", "input_boolean.told"),
    )
    not_yet = "{{ is_state('input_boolean.told', 'off') }}"
    await home.configure(plain("job", *steps, conditions=not_yet))
    await protect(home)
    await home.deliver("job", "a", "b")
    assert (len(notices), await home.letters()) == (1, [])
