"""Templates that raise, in a key or in a verification."""

import pytest

from rig.behaviours import DROP
from tests.configs import guard, verification


@pytest.mark.parametrize(
    "key",
    [
        "{{ '%s-%s' | format('a', trigger.event.data.missing) }}",
        "{{ 1 / (trigger.event.data.id | int) }}",
    ],
)
async def test_a_key_that_cannot_be_worked_out_leaves_a_letter(home, destination, key):
    await home.configure(guard("job", key=key))
    await home.deliver("job", "0")
    assert destination.calls("job") == []
    assert await home.reasons() == ["bad_key"]


async def test_a_look_up_with_a_misspelt_name_repeats_nothing(home, destination):
    inputs = verification("job", timeout=0)
    inputs["verify_actions"][0]["data"]["name"] = "job{{ misspelt }}"
    await home.configure(guard("job", retry_delay=0, **inputs))
    destination.script("job", DROP)
    await home.deliver("job", "a")
    assert await home.settled("job", "a") == "in_doubt"
    assert len(destination.calls("job")) == 1
