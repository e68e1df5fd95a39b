"""A breaker that nothing asks for any more goes by itself, with its entities."""

from unittest.mock import patch

import pytest

from rig.behaviours import status
from tests.configs import by_hand, guard, on_event, send


async def reviewed(home, **later):
    """Let the automations settle, and return the names of the breakers."""
    await home.advance(**later or {"seconds": 2})
    for _ in range(2):
        await home.advance(seconds=11)
    return set((await home.ask("breaker_status"))["breakers"])


async def test_a_deleted_automations_breaker_goes_and_makes_room(home):
    with patch("custom_components.run_once.core.rules.transitions.MAX_BREAKERS", 1):
        await home.configure(guard("old", hold=True))
        await home.deliver("old", "1")
        assert await reviewed(home) == {"old"}
        assert home.hass.states.get("sensor.old_breaker")

        await home.configure(guard("new", hold=True))
        assert await reviewed(home) == set()
        assert home.hass.states.get("sensor.old_breaker") is None
        await home.deliver("new", "1")
        assert await home.state_of("new", "1") == "done"


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"breaker": True}, "a"),
        ({"breaker": "mail"}, "mail"),
        ({"outlast": True, "scope": "shared"}, "shared"),
    ],
)
async def test_a_breaker_stays_while_it_is_asked_for_however_seldom(home, fields, name):
    await home.configure(by_hand("a", **fields))
    await home.deliver("a", "1")
    assert await reviewed(home, days=100) == {name}
    await home.configure(by_hand("a"))
    assert await reviewed(home) == set()


async def test_a_label_keeps_the_breaker_of_its_settings(home):
    plain = {"id": "a", "alias": "a", "triggers": on_event("a"), "actions": send("a")}
    await home.configure(plain)
    await home.call("run_once.protect", entity_id="automation.a", breaker="mail")
    await home.deliver("a", "1")
    assert await reviewed(home, days=100) == {"mail"}


async def test_a_callers_or_a_templates_breaker_goes_a_month_after_its_last_use(home):
    await home.configure(by_hand("a", breaker="{{ trigger.event.data.id }}"))
    await home.deliver("a", "used", "once")
    await home.call("run_once.record_failure", breaker="caller")
    assert await reviewed(home, days=20) == {"used", "once", "caller"}
    await home.deliver("a", "used")
    assert await reviewed(home, days=20) == {"used"}


async def test_a_paused_breaker_stays_without_its_automation(home):
    await home.configure(by_hand("a", breaker=True))
    await home.deliver("a", "1")
    await home.call("switch.turn_on", entity_id="switch.a_paused")
    await home.configure()
    assert await reviewed(home, days=100) == {"a"}


async def test_a_breaker_stays_while_work_waits_behind_it(home, destination):
    destination.behave("a", status(503))
    await home.configure(by_hand("a", hold=True, retries=0, give_up_after=3600))
    await home.deliver("a", *"12345")
    await home.deliver("a", "held")
    await reviewed(home)
    await home.configure(by_hand("a"))
    assert await reviewed(home) == {"a"}
    assert await home.state_of("a", "held") == "waiting"
