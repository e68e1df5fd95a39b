"""An event that was due before the start is late from its very first call."""

from datetime import timedelta

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from homeassistant.util import dt as dt_util
from tests.configs import command, plain

from .test_label import protect


@pytest.mark.parametrize(("action", "calls"), [("lock", 1), ("unlock", 0)])
async def test_a_change_in_a_gap_locks_but_lets_nobody_in(home, action, calls):
    made = async_mock_service(home.hass, "lock", action)
    home.hass.states.async_set("lock.door", "unknown")
    await home.configure(plain("job", command(f"lock.{action}", "lock.door")))
    await protect(home)
    trigger = {"platform": "state", "now": dt_util.now() - timedelta(minutes=1)}
    automation = home.hass.data["automation"].get_entity("automation.job")
    await automation.async_trigger({"trigger": trigger})
    await home.advance(seconds=20)
    assert (len(made), await home.reasons()) == (calls, ["expired"] * (1 - calls))
