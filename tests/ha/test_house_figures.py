"""The first page's figures count what Run Once has done, and nothing else."""

# ruff: noqa: F811 - the tests take the imported fixtures

from functools import partial

import pytest

from custom_components.run_once.store import history
from custom_components.run_once.store.help_given import help_of_days
from rig.behaviours import OK, status
from tests.configs import KEY, plain, post

from .appliances import come_back, do, house, labelled, let_pass, start  # noqa: F401
from .test_label import protect
from .test_websocket import connect  # noqa: F401


@pytest.fixture
async def figures(home):
    async def figures():
        await let_pass(home, 10, step=2)
        access = home.entry.runtime_data.access
        helped = await access.scan(partial(help_of_days, days=30))
        return {name: count for name, count in helped.items() if count}

    return figures


async def test_healthy_runs_count_for_nothing(home, house, figures):
    await labelled(home, do("light.turn_on", "light.hall"), {"delay": 2}, post("job"))
    await start(home)
    assert await figures() == {}


async def test_duplicates_outlast_the_history_and_count_for_30_days(
    home, figures, monkeypatch
):
    monkeypatch.setattr(history, "MAX_ENTRIES", 0)
    await labelled(home, post("job"), settings={"key": KEY}, mode="parallel")
    await home.deliver("job", "a", "a", "a", "b")
    assert await figures() == {"duplicates": 2}
    access = home.entry.runtime_data.access
    excess = await access.scan(history.excess_entries)
    await access.write(partial(history.remove_entries, ids=excess))
    assert (await home.ask("history"))["operations"] == []
    await home.advance(days=28)
    await home.deliver("job", "c", "c")
    assert await figures() == {"duplicates": 3}
    await home.advance(days=3)
    assert await figures() == {"duplicates": 1}


async def test_a_step_is_healed_once_however_often_it_failed(
    home, destination, figures
):
    await labelled(home, post("one"), post("two"), post("three"))
    destination.script("one", status(503), status(503))
    destination.script("three", status(503))
    await start(home)
    assert await figures() == {"healed": 2}


async def test_a_step_that_is_given_up_is_not_healed(home, destination, figures):
    await labelled(home, post("job"), settings={"retries": 1})
    destination.behave("job", status(503))
    await start(home)
    assert await figures() == {}
    destination.behave("job", OK)
    (letter,) = await home.letters()
    await home.call("run_once.resolve", id=letter["id"])
    assert await figures() == {}


async def test_a_command_for_a_device_that_returns_is_healed(home, house, figures):
    await labelled(home, do("light.turn_on", "light.hall"))
    house["light.hall"].show(available=False)
    await start(home)
    await come_back(home, house["light.hall"])
    assert await figures() == {"healed": 1}


async def test_a_run_that_a_reload_cuts_off_is_resumed(home, destination, figures):
    await labelled(home, {"delay": 20}, post("job"))
    await start(home)
    await let_pass(home, 2, step=1)
    await home.configure(plain("job", {"delay": 20}, post("job"), description="new"))
    await let_pass(home, 30)
    assert (destination.ids("job"), await figures()) == (["a"], {"resumed": 1})


async def test_urgent_letters_come_first(home, house, destination, connect):
    await home.configure(plain("mail"), plain("job", do("lock.lock", "lock.front")))
    await protect(home, ["automation.mail", "automation.job"])
    destination.behave("mail", status(400))
    house["lock.front"].show(available=False)
    for id_ in "ab":
        await home.deliver("mail", id_)
    await start(home)
    await let_pass(home, 20, step=2)
    letters = (await (await connect()).ask("house"))["letters"]
    assert [(it["title"], it["count"], it["is_urgent"]) for it in letters] == [
        ("job", 1, True),
        ("mail", 2, False),
    ]
