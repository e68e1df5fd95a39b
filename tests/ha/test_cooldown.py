"""The setting `cooldown` allows one run in its time, of the runs that do something."""

import pytest

from rig.behaviours import status
from tests.configs import KEY, by_hand, plain, post, send
from tests.ha.test_label import protect

HALF_AN_HOUR = {"minutes": 30}


@pytest.mark.parametrize("how", ["label", "label and key", "claim"])
async def test_only_one_event_acts_in_each_cooldown(home, destination, how):
    if how == "claim":
        await home.configure(by_hand("job", cooldown=HALF_AN_HOUR))
    else:
        await home.configure(plain("job", mode="parallel"))
        await protect(home, cooldown=HALF_AN_HOUR, key=KEY if "key" in how else None)
    await home.deliver("job", "a", "b")
    await home.advance(minutes=29)
    await home.hass.config_entries.async_reload(home.entry.entry_id)
    await home.deliver("job", "c")
    await home.advance(minutes=2)
    await home.deliver("job", "d", "e")
    await home.advance(seconds=5)
    assert destination.ids("job") == ["a", "d"]
    entries = (await home.ask("history", scope="job"))["operations"]
    assert [entry["duplicates"] for entry in entries] == [1, 2]


async def test_a_changed_cooldown_applies_at_once(home, destination):
    await home.configure(plain("job"))
    await protect(home, cooldown=60)
    await home.deliver("job", "a")
    await protect(home, cooldown={"days": 200})
    await home.advance(days=100)
    await home.deliver("job", "b")
    await protect(home, cooldown=60)
    await home.deliver("job", "c")
    assert destination.ids("job") == ["a", "c"]


@pytest.mark.parametrize("reads", [False, True])
async def test_a_run_that_a_condition_stops_starts_none(home, destination, reads):
    read = {"action": "run_once.stats", "response_variable": "stats"}
    wanted = {"condition": "{{ trigger.event.data.id != 'a' }}"}
    await home.configure(plain("job", *[read] * reads, wanted, send("job")))
    await protect(home, cooldown=HALF_AN_HOUR)
    for id_ in "abc":
        await home.deliver("job", id_)
    assert destination.ids("job") == ["b"]


async def test_a_retry_goes_on_in_its_own_cooldown(home, destination):
    await home.configure(plain("job"))
    await protect(home, cooldown=HALF_AN_HOUR)
    destination.script("job", status(503))
    await home.deliver("job", "a")
    await home.deliver("job", "b")
    await home.advance(seconds=5)
    assert destination.ids("job") == ["a"]


async def test_a_run_that_gave_up_with_no_effect_starts_none(home, destination):
    await home.configure(plain("job"))
    await protect(home, cooldown=HALF_AN_HOUR, retries=0)
    destination.script("job", status(503))
    for id_ in "abc":
        await home.deliver("job", id_)
    assert destination.ids("job") == ["b"]
    (letter,) = await home.letters()
    await home.call("run_once.replay", id=letter["id"])
    await home.advance(seconds=5)
    assert destination.ids("job") == ["b", "a"]


async def test_a_script_has_its_cooldown_whoever_calls(home, destination):
    caller = plain("job", {"action": "script.ring"}, send("job"))
    await home.configure(caller, ring={"sequence": [post("ring")]})
    await protect(home)
    await protect(home, "script.ring", cooldown=HALF_AN_HOUR)
    await home.deliver("job", "a")
    await home.deliver("job", "b")
    await home.call("script.ring")
    assert (destination.ids("ring"), destination.ids("job")) == (["a"], ["a", "b"])


async def test_without_the_store_memory_keeps_the_cooldown(home, destination):
    await home.configure(plain("job"))
    await protect(home, cooldown=HALF_AN_HOUR)
    await home.deliver("job", "a")
    await home.entry.runtime_data.access.close()
    await home.deliver("job", "b")
    await home.advance(minutes=31)
    await home.deliver("job", "c")
    await home.deliver("job", "d")
    assert destination.ids("job") == ["a", "c"]
