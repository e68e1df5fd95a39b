"""The database goes down while an operation waits for its entities."""

import asyncio
from functools import partial

import pytest

from custom_components.run_once.core.model.events import Adopt
from custom_components.run_once.core.model.messages import Ending
from custom_components.run_once.store import StoreError, StoreProblem
from tests.configs import KEY, command

from .acme import plug_in, unplug
from .test_confirmations import IGNORES, ON, labelled, wait
from .test_interruptions import apply, instead_of

pytestmark = pytest.mark.usefixtures("acme")

DOWN = StoreError(StoreProblem.UNREACHABLE)


async def test_news_of_a_command_does_not_overtake_the_end_of_its_run(
    home, destination
):
    await labelled(home, command("switch.turn_on", "switch.relay"), key=KEY)
    await unplug(home, "switch.relay")
    writing, given_up = asyncio.Event(), asyncio.Event()

    async def fail_slowly():
        writing.set()
        await given_up.wait()
        raise DOWN

    with instead_of(Ending, fail_slowly):
        home.fire("job", "a")
        await home.until(writing.is_set)
        # Another thread of the store is the first to notice.
        home.entry.runtime_data.access.went_down(DOWN)
        await plug_in(home, "switch.relay")
        await home.clock.rest()
        given_up.set()
        await home.finish()
    await wait(home, 30)
    assert await home.hass.config_entries.async_reload(home.entry.entry_id)
    await wait(home, 30)
    assert (destination.ids("switch.relay"), await home.letters()) == (["on"], [])
    assert await home.state_of("job", "a") == "done"


async def test_commands_are_watched_if_the_answer_to_their_takeover_was_lost(
    home, destination, monkeypatch
):
    await labelled(home, ON, key=KEY)
    destination.script("light.a", IGNORES)
    await home.deliver("job", "a")
    await wait(home, 2, step=1)
    engine = home.entry.runtime_data
    with monkeypatch.context() as patch:
        # As on an instance that never had the run, and hears nothing of the commit.
        confirmations = engine.attempts.confirmations
        for watches in list(confirmations._by_entity.values()):
            confirmations.watch(watches[0].sender, [])
        patch.setattr(confirmations, "watch_stored", lambda *_: None)
        await apply(home, partial(Adopt, ended=True))
        await home.finish()
    engine.access.went_down(DOWN)
    await wait(home, 60)
    assert destination.ids("light.a") == ["on", "on"]
    assert await home.state_of("job", "a") == "done"
