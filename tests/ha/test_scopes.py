"""A scope is understood as people write it."""

import pytest

from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from rig.behaviours import status
from tests.configs import by_hand, claim, post


def door(id_="1699", **data):
    return by_hand("door", **data) | {"id": id_, "alias": "Front door"}


@pytest.mark.parametrize("named", [{}, {"scope": "doors"}])
@pytest.mark.parametrize(
    "written", ["automation.front_door", "Front door", " front  DOOR "]
)
async def test_a_key_is_found_and_freed_by_its_automation(
    home, destination, written, named
):
    await home.configure(door(**named))
    await home.deliver("door", "a")

    assert await home.state_of(written, "a") == "done"
    assert (await home.ask("stats", scope=written))["done"] == 1
    assert await home.ask("forget", scope=written, key="a") == {"forgotten": True}
    await home.deliver("door", "a", "a")
    assert destination.ids("door") == ["a", "a"]


async def test_letters_are_chosen_by_their_automations_name(home, destination):
    for name in ("door", "other"):
        destination.behave(name, status(422))
    await home.configure(door(), by_hand("other"))
    await home.deliver("door", "a")
    await home.deliver("other", "a")

    assert [it["scope"] for it in await home.letters(scope="Front door")] == ["1699"]
    await home.ask("discard", scope="automation.front_door")
    assert [it["scope"] for it in await home.letters()] == ["other"]


async def test_a_renamed_script_is_found_by_its_new_names(home):
    await home.configure(job={"sequence": [*claim(key="a"), post("job")]})
    await home.call("script.job")
    er.async_get(home.hass).async_update_entity(
        "script.job", new_entity_id="script.chore", name="Chore"
    )
    await home.finish()

    for written in ("script.job", "script.chore", "Chore"):
        assert await home.state_of(written, "a") == "done"


async def test_a_scope_of_the_users_own_wins_over_a_name(home):
    assert await home.state_of("front door", "b") is None
    answer = await home.ask("claim", scope="front door", key="b")
    await home.ask("complete", token=answer["token"])
    await home.configure(door())
    await home.deliver("door", "a")

    assert await home.state_of("front door", "a") is None
    assert await home.state_of("front door", "b") == "done"


async def test_the_keys_of_a_deleted_script_can_still_be_named(home):
    await home.configure(job={"sequence": [*claim(key="a"), post("job")]})
    await home.call("script.job")
    await home.configure()

    assert await home.state_of("script.job", "a") == "done"


@pytest.mark.parametrize("action", ["lookup", "forget"])
@pytest.mark.parametrize(
    ("written", "error"),
    [
        ("Front door", "several things: Front door.* scopes: 1699, 1700"),
        ("automation.front_dor", "no automation or script: automation.front_dor"),
    ],
)
async def test_a_scope_that_means_two_things_or_none_is_an_error(
    home, action, written, error
):
    await home.configure(door(), door("1700"))
    with pytest.raises(ServiceValidationError, match=error):
        await home.ask(action, scope=written, key="a")
