"""`lookup` tells why a delivery did not run, from a log that cannot grow."""

from custom_components.run_once.store.reports import MAX_REFUSALS
from rig.behaviours import status
from tests.configs import by_hand, guard


async def test_lookup_shows_a_refused_delivery_beside_the_one_that_won(home):
    await home.configure(guard("a"))
    await home.deliver("a", "1", "2", text="first")
    await home.advance(minutes=1)
    await home.deliver("a", "1", text="second")

    (refusal,) = (await home.ask("lookup", scope="a", key="1"))["refused"]
    refused, winner = refusal["refused"], refusal["winner"]
    assert (refusal["outcome"], refusal["entity_id"]) == ("duplicate", "automation.a")
    assert refusal["same_data"] is False
    assert winner["at"] < refused["at"]
    assert winner["context_id"] != refused["context_id"]
    assert (winner["trigger"], winner["attempt"]) == ("event", 1)
    assert (await home.ask("lookup", scope="a", key="2"))["refused"] == []


async def test_lookup_tells_doubt_from_a_duplicate_after_a_reload(home, destination):
    destination.script("a", status(500))
    await home.configure(by_hand("a"))
    await home.deliver("a", "1")
    await home.deliver("a", "1")
    await home.hass.config_entries.async_reload(home.entry.entry_id)

    answer = await home.ask("lookup", scope="a", key="1")
    assert [it["outcome"] for it in answer["refused"]] == ["in_doubt"]
    assert answer["dead_letter"] == (await home.letters())[0]["id"]


async def test_the_log_keeps_the_newest_refusals_and_the_count_keeps_all(home):
    refusals = home.entry.runtime_data.refusals
    for key, repeats in (("old", 5), ("new", MAX_REFUSALS + 5)):
        for _ in range(repeats + 1):
            await home.ask("claim", scope="a", key=key)
        await refusals.flush()

    assert len(await refusals.recent(limit=10 * MAX_REFUSALS)) == MAX_REFUSALS
    assert (await home.ask("lookup", scope="a", key="old"))["refused"] == []
    assert len((await home.ask("lookup", scope="a", key="new"))["refused"]) == 10
    total = str(MAX_REFUSALS + 10)
    await home.until(
        lambda: home.hass.states.get("sensor.run_once_duplicates").state == total, 1
    )
