"""A letter is urgent if a failed step keeps the house safe."""

import pytest

from .appliances import become, do, house, labelled, let_pass, start

__all__ = ["house"]


@pytest.mark.parametrize(
    ("action", "entity_id", "urgent"),
    [
        ("lock.lock", "lock.front", True),
        ("cover.close_cover", "cover.garage", True),
        ("valve.close_valve", "valve.main", True),
        ("alarm_control_panel.alarm_arm_away", "alarm_control_panel.house", True),
        ("lock.unlock", "lock.front", False),
        ("cover.close_cover", "cover.blind", False),
        ("light.turn_on", "light.hall", False),
    ],
)
@pytest.mark.parametrize("trouble", ["away", "hangs"])
async def test_only_a_step_that_keeps_the_house_safe_is_urgent(
    home, house, action, entity_id, urgent, trouble
):
    await labelled(home, do(action, entity_id))
    if trouble == "away":
        house[entity_id].show(available=False)
    else:
        house[entity_id].hang()
    await start(home)
    await let_pass(home, 10, step=1)
    await let_pass(home, 40)
    assert [letter["urgent"] for letter in await home.letters()] == [urgent]


async def test_any_failure_of_a_run_that_a_leak_started_is_urgent(home, house):
    leak = {"trigger": "state", "entity_id": "binary_sensor.leak", "to": "on"}
    await become(home, "binary_sensor.leak", "off", device_class="moisture")
    await labelled(home, do("light.turn_on", "light.hall"), triggers=[leak])
    house["light.hall"].show(available=False)
    await become(home, "binary_sensor.leak", "on", device_class="moisture")
    await let_pass(home, 10, step=1)
    assert [letter["urgent"] for letter in await home.letters()] == [True]
