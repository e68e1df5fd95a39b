"""With a `state`, an id names a thing, and only its latest report has duplicates."""

import pytest

from rig.behaviours import OK, status

from .sending import statuses


def door(*states, id_="door-1"):
    return [{"id": id_, "state": it} for it in states]


def arrived(destination):
    return sorted(it.json["state"] for it in destination.effects("relay"))


async def test_things_and_addresses_are_kept_apart(home, post, relay, destination):
    await home.configure(relay(), relay("other", webhook_id="other"))
    assert await statuses(post, *door("open"), *door("shut", id_="b")) == [202, 202]
    assert await statuses(post, *door("shut"), to="other") == [202]
    assert await statuses(post, *door("open")) == [200]
    assert arrived(destination) == ["open", "shut"]


async def test_a_state_that_the_conditions_decline_is_a_change(
    home, post, relay, destination
):
    await home.configure(relay(conditions="{{ trigger.json.state == 'open' }}"))
    answers = await statuses(post, *door("open", "shut", "open", "open"))
    assert answers == [202, 204, 202, 200]
    assert arrived(destination) == ["open", "open"]


async def test_a_state_may_be_in_the_query(home, post, relay):
    await home.configure(relay())
    states = "on", "off", "on", "on"
    answers = [await post({"id": 7}, params={"state": it}) for it in states]
    assert [it.status for it in answers] == [202, 202, 202, 200]


async def test_a_key_of_the_second_version_refuses_its_duplicate_until_a_change(
    home, post, own, relay, destination
):
    await home.configure(own(scope="relay", key=["door-1", "open"]))
    assert await statuses(post, {"id": "stored by hand"}) == [202]
    await home.configure(relay())
    assert await statuses(post, *door("open", "shut", "open")) == [200, 202, 202]
    assert arrived(destination) == ["open", "shut"]


async def test_a_state_comes_again_while_its_first_report_is_retried(
    home, post, relay, destination
):
    await home.configure(relay(retry_delay=60))
    destination.behave("relay", status(503))
    answers = await statuses(post, *door("open", "shut", "open", "open"), settle=False)
    assert answers == [202, 202, 202, 200]
    destination.behave("relay", OK)
    await home.advance(minutes=10)
    assert arrived(destination) == ["open", "open", "shut"]


@pytest.mark.parametrize("down", ["breaker", "database"])
async def test_states_are_accepted_in_an_outage_and_each_acts_once(
    home, post, relay, destination, down
):
    await home.configure(relay())
    assert await statuses(post, *door("open")) == [202]
    if down == "database":
        await home.hass.config_entries.async_unload(home.entry.entry_id)
    for _ in range(5 * (down == "breaker")):
        await home.call("run_once.record_failure", breaker="relay")
    answers = await statuses(post, *door("shut", "open", "shut", "shut"))
    assert answers == [202] * 4
    if down == "database":
        await home.hass.config_entries.async_setup(home.entry.entry_id)
    else:
        await home.call("run_once.reset_breaker", breaker="relay")
    await home.until(lambda: len(arrived(destination)) == 4, step=1)
    assert await statuses(post, *door("shut", "open")) == [200, 202]
    await home.advance(minutes=10)
    assert arrived(destination) == ["open"] * 3 + ["shut"] * 2
