"""Calls that name no entity in particular."""

from tests.configs import by_hand


async def test_a_call_to_all_entities_needs_none_to_be_there(home):
    turn_off = {"action": "script.turn_off", "target": {"entity_id": "all"}}
    await home.configure(by_hand("job", turn_off))
    await home.deliver("job", "a")
    assert await home.state_of("job", "a") == "done"
