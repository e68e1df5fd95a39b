"""A run that was late is on time again once an event has ended its wait."""

from pytest_homeassistant_custom_component.common import async_mock_service

from rig.behaviours import status
from tests.configs import command, plain

from .test_label import protect
from .test_progress import idle_for


async def test_the_conditions_do_not_stop_a_call_that_is_on_time(home, destination):
    made = async_mock_service(home.hass, "lock", "unlock")
    home.hass.states.async_set("lock.door", "unknown")
    home.hass.states.async_set("sensor.mode", "day")
    request = {"action": "run_once.request", "data": {"url": destination.url("one")}}
    bell = {"wait_for_trigger": {"trigger": "event", "event_type": "bell"}}
    by_day = {"condition": "state", "entity_id": "sensor.mode", "state": "day"}
    steps = request, bell, command("lock.unlock", "lock.door")
    await home.configure(plain("job", *steps) | {"conditions": [by_day]})
    await protect(home, retries=3)
    destination.script("one", status(503))
    home.fire("job", "a")
    await home.until(lambda: destination.effects("one"), step=1)
    await idle_for(home, 60)
    home.hass.states.async_set("sensor.mode", "night")
    home.hass.bus.async_fire("bell")
    await idle_for(home, 5)
    assert (len(made), await home.letters()) == (1, [])
