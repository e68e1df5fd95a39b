"""An urgent failure reaches a person even while the database is down."""

import pytest

from tests.configs import plain, post

from .appliances import do, house, let_pass, start
from .test_alerts import phone
from .test_backlog import outage
from .test_telling import LEAK, notifications, set_up

__all__ = ["house", "phone"]

YOURSELF = "Run Once cannot use its database, so see to this yourself."


@pytest.mark.parametrize("trouble", ["away", "hangs"])
@pytest.mark.parametrize("then", [[], [{"delay": 600}]], ids=["ends", "waits"])
async def test_a_valve_that_does_not_shut_is_told_of_once_and_everywhere(
    home, house, phone, destination, trouble, then
):
    valve = house["valve.main"]
    valve.show(name="Main valve", available=trouble != "away")
    valve.hang()
    leak = LEAK | {"actions": [*LEAK["actions"], *then], "mode": "parallel"}
    await set_up(home, phone, leak, actions=[post("pager")])
    async with outage(home):
        for _ in range(2):
            await start(home, "leak")
            await let_pass(home, 10, step=1)
            [notice], [shown] = phone.notices, notifications(home)
            assert destination.ids("pager") == ["a"]
        assert notice["message"] == f"Leak: Could not close Main valve.\n{YOURSELF}"
        assert (notice["title"], notice["data"]["priority"]) == ("Urgent: Leak", "high")
        assert shown["message"] == f"Could not close Main valve.\n\n{YOURSELF}"
        valve.hang(hangs=False)
        valve.show(available=True)
        await let_pass(home, 2, step=1)
        await home.jump(seconds=600)
    await let_pass(home, 20, step=2)
    assert (valve.is_closed, notifications(home)) == (True, [])
    assert destination.ids("pager") == ["a"]


async def test_nobody_is_told_of_a_light_or_of_a_valve_that_did_shut(
    home, house, phone
):
    house["valve.main"].times_out = True
    house["light.hall"].hang()
    await set_up(home, phone, LEAK, plain("job", do("light.turn_on", "light.hall")))
    async with outage(home):
        await start(home, "leak")
        await start(home)
        await let_pass(home, 10, step=1)
        assert (phone.notices, notifications(home)) == ([], [])
        assert house["valve.main"].commands == ["close"]
