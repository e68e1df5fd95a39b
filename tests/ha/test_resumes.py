"""A resume gets its place and its time, and stops if it cannot be followed."""

from contextlib import closing
from itertools import count
import sqlite3

import pytest

from custom_components.run_once.engine.live.following import Following
from homeassistant.exceptions import HomeAssistantError
from rig.behaviours import status
from tests.configs import KEY, by_hand, command, plain, send

from .acme import unplug
from .test_label import outcomes, protect
from .test_progress import counts, idle_for


async def idle(home, seconds):
    for _ in range(seconds):
        await idle_for(home, 1)


@pytest.mark.parametrize("form", ["label", "claim"])
@pytest.mark.parametrize(
    ("hook", "nth"),
    [("wants", 0), *((it, nth) for it in ("before", "after") for nth in range(3))],
)
async def test_an_error_of_ours_stops_a_resume_and_leaves_a_letter(
    home, destination, monkeypatch, form, hook, nth
):
    steps = [send(name) for name in ("one", "two", "three", "four")]
    await home.configure((plain if form == "label" else by_hand)("job", *steps))
    if form == "label":
        await protect(home)
    destination.script("three", status(503))
    await home.deliver("job", "a")
    # A label's first run goes on after a refusal, as a plain one does.
    before = counts(destination, "four")
    original, calls = getattr(Following, hook), count()

    def faulty(*args):
        if next(calls) == nth:
            raise RuntimeError("A fault of ours")
        return original(*args)

    monkeypatch.setattr(Following, hook, faulty)
    await idle(home, 180)
    assert next(calls) > nth
    assert counts(destination, "one", "two") == [1, 1]
    assert counts(destination, "four") == before
    assert counts(destination, "three") <= [1]
    assert len(await home.letters()) == 1
    assert home.hass.states.get("automation.job").attributes["current"] == 0


def stored_bytes(home):
    """Return the size of the open work, which each round writes anew."""
    path = home.hass.config.path(".storage", "run_once.db")
    with closing(sqlite3.connect(path)) as database:
        return sum(
            database.execute(f"SELECT total(length(body)) FROM {table}").fetchone()[0]
            for table in ("run_once_operations", "run_once_values", "run_once_letters")
        )


@pytest.mark.usefixtures("acme")
async def test_a_loop_that_sets_a_dead_bulb_stores_as_much_in_each_round(home):
    rounds = []
    home.hass.bus.async_listen("round", rounds.append)
    steps = [command("light.turn_on", "light.a"), {"event": "round"}, {"delay": 3}]
    loop = {"repeat": {"while": "{{ true }}", "sequence": steps}}
    await home.configure(plain("job", loop))
    await protect(home)
    await unplug(home, "light.a")
    home.fire("job", "a")
    sizes = []
    for goal in (20, 200):
        await home.until(lambda goal=goal: len(rounds) >= goal, step=3)
        sizes.append(await home.hass.async_add_executor_job(stored_bytes, home))
    await home.call("automation.turn_off", entity_id="automation.job")
    await home.advance(seconds=1)
    assert 0 < sizes[-1] < 1.2 * sizes[0], sizes


async def test_a_retry_takes_the_place_that_comes_free_beside_a_run_that_sleeps(home):
    pause = {"delay": "{{ trigger.event.data.pause }}"}
    # The refusal raises, so the rest of its run needs a place.
    step = {"action": "hub.send", "data": {"id": KEY}}
    sent, refusals = [], [ConnectionRefusedError()]

    async def serve(call):
        if refusals:
            raise HomeAssistantError("Could not connect") from refusals.pop()
        sent.append(call.data["id"])

    home.hass.services.async_register("hub", "send", serve)
    await home.configure(plain("job", pause, step, mode="parallel", max=2))
    await protect(home, safe_to_repeat=True)
    # Both places are taken when the retry comes due.
    for id_, seconds in (("oldest", 3600), ("retried", 0), ("short", 5)):
        home.fire("job", id_, pause=seconds)
        await home.clock.rest()
    await idle(home, 8)
    assert sent == ["short", "retried"]
    await home.advance(hours=1)
    assert sent == ["short", "retried", "oldest"]
    assert (await outcomes(home), await home.letters()) == (["done"] * 3, [])


@pytest.mark.parametrize("place", ["before", "after"])
async def test_a_delay_that_a_template_disables_adds_no_time_for_retries(
    home, destination, place
):
    steps = [{"delay": 3600, "enabled": "{{ false }}"}, send("job")]
    await home.configure(plain("job", *steps[:: 1 if place == "before" else -1]))
    await protect(home, give_up_after=5)
    destination.behave("job", status(503))
    await home.deliver("job", "a")
    await idle(home, 6)
    tries = len(destination.calls("job"))
    assert tries > 1
    assert await outcomes(home) == ["failed"]
    for _ in range(10):
        await home.advance(minutes=10)
    assert (len(destination.calls("job")), len(await home.letters())) == (tries, 1)


def without_id(name, mode, *steps):
    automation = by_hand(name, *steps, scope=name) | {"mode": mode}
    return {key: it for key, it in automation.items() if key not in ("id", "max")}


@pytest.mark.parametrize("mode", ["single", "restart"])
@pytest.mark.parametrize("order", [("hall", "porch"), ("porch", "hall")])
async def test_automations_with_no_id_do_not_replace_each_other(
    home, destination, mode, order
):
    automations = [
        without_id("hall", "restart", {"delay": 10}, send("hall")),
        without_id("porch", mode, {"delay": 10}, send("porch")),
    ]
    await home.configure(*automations)
    for name in order:
        home.fire(name, "a")
        await idle(home, 1)
    # The edit cuts both runs off, and each resume asks whether a newer run has acted.
    await home.configure(*(it | {"description": "Edited"} for it in automations))
    await idle(home, 20)
    assert counts(destination, *order) == [1, 1]
    assert [await home.state_of(name, "a") for name in order] == ["done", "done"]
    assert await home.letters() == []


async def test_an_automation_with_no_id_still_replaces_its_own_run(home, destination):
    await home.configure(
        without_id("hall", "restart", {"delay": 10}, send("hall")),
        without_id("porch", "single", {"delay": 10}, send("porch")),
    )
    for name, id_ in (("hall", "a"), ("porch", "a"), ("hall", "b")):
        home.fire(name, id_)
        await idle(home, 1)
    await idle(home, 60)
    assert (destination.ids("hall"), destination.ids("porch")) == (["b"], ["a"])
