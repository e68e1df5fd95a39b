"""A resume gets its place and its time, and stops if it cannot be followed."""

from contextlib import closing
from itertools import count
import sqlite3

import pytest

from custom_components.run_once.engine.live.following import Following
from rig.behaviours import Behaviour, status
from tests.configs import by_hand, command, plain, send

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
@pytest.mark.parametrize("bulb", ["unavailable", "deaf"])
async def test_a_loop_that_sets_a_dead_bulb_stores_as_much_in_each_round(
    home, destination, bulb
):
    rounds = []
    home.hass.bus.async_listen("round", rounds.append)
    steps = [command("light.turn_on", "light.a"), {"event": "round"}, {"delay": 3}]
    loop = {"repeat": {"while": "{{ true }}", "sequence": steps}}
    await home.configure(plain("job", loop))
    await protect(home)
    if bulb == "unavailable":
        await unplug(home, "light.a")
    else:
        destination.behave("light.a", Behaviour(status=202))
    home.fire("job", "a")
    sizes = []
    for goal in (20, 120):
        await home.until(lambda goal=goal: len(rounds) >= goal, step=3)
        sizes.append(await home.hass.async_add_executor_job(stored_bytes, home))
    await home.call("automation.turn_off", entity_id="automation.job")
    await home.advance(seconds=1)
    assert 0 < sizes[-1] < 1.2 * sizes[0], sizes


async def test_a_retry_takes_the_free_place_beside_a_run_that_sleeps(home, destination):
    pause = {"delay": "{{ 3600 if trigger.event.data.id == 'oldest' else 0 }}"}
    await home.configure(plain("job", pause, send("job"), mode="parallel", max=2))
    await protect(home)
    home.fire("job", "oldest")
    await idle(home, 2)
    destination.script("job", status(503))
    home.fire("job", "retried")
    await idle(home, 5)
    assert destination.ids("job") == ["retried"]
    await home.advance(hours=1)
    assert destination.ids("job") == ["retried", "oldest"]
    assert (await outcomes(home), await home.letters()) == (["done", "done"], [])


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
    assert await outcomes(home) in (["expired"], ["failed"])
    for _ in range(10):
        await home.advance(minutes=10)
    assert (len(destination.calls("job")), len(await home.letters())) == (tries, 1)


def without_id(name, mode, *steps):
    automation = by_hand(name, *steps, scope=name) | {"mode": mode}
    return {key: it for key, it in automation.items() if key not in ("id", "max")}


@pytest.mark.parametrize("mode", ["single", "restart", "parallel"])
@pytest.mark.parametrize("order", [("hall", "porch"), ("porch", "hall")])
async def test_automations_with_no_id_do_not_replace_each_other(
    home, destination, mode, order
):
    await home.configure(
        without_id("hall", "restart", {"delay": 10}, send("hall")),
        without_id("porch", mode, {"delay": 10}, send("porch")),
    )
    for name in order:
        destination.script(name, status(503))
        home.fire(name, "a")
        await idle(home, 1)
    await idle(home, 60)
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
