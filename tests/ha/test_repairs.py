"""The repair issue of a scope replays or discards its letters."""

import pytest

from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component
from rig.behaviours import status
from tests.configs import guard

FLOWS = "/api/repairs/issues/fix"


class Dialog:
    """The dialog of the issue for the scope `a`."""

    def __init__(self, home, client):
        self._home = home
        self._client = client

    @property
    def issue(self):
        return ir.async_get(self._home.hass).async_get_issue(
            "run_once", "dead_letters_a"
        )

    async def open(self):
        await self._home.until(lambda: self.issue, 1)
        body = {"handler": "run_once", "issue_id": "dead_letters_a"}
        step = await (await self._client.post(FLOWS, json=body)).json()
        self._url = f"{FLOWS}/{step['flow_id']}"
        return step

    async def submit(self, **answer):
        return await (await self._client.post(self._url, json=answer)).json()

    async def choose(self, option):
        return await self.submit(next_step_id=option)


@pytest.fixture
async def dialog(home, hass_client):
    assert await async_setup_component(home.hass, "repairs", {})
    await home.configure(guard("a", retries=0), guard("b", retries=0))
    return Dialog(home, await hass_client())


@pytest.fixture
def fail(home, destination):
    """Leave a letter: a clean one for a 503, and one in doubt for a 500."""

    async def deliver(id_, code, name="a"):
        destination.script(name, status(code))
        await home.deliver(name, id_)

    return deliver


async def test_a_replay_acts_once_and_the_issue_goes(home, dialog, fail, destination):
    await fail("1", 503)
    await fail("2", 503, "b")

    assert (await dialog.open())["description_placeholders"] == {
        "scope": "a",
        "count": "1",
    }
    assert (await dialog.choose("replay"))["reason"] == "replayed"
    await home.until(lambda: dialog.issue is None, 1)
    assert destination.ids("a") == ["1"]
    assert await home.reasons(scope="b") == ["failed"]


async def test_letters_in_doubt_can_be_left_and_the_issue_stays(
    home, dialog, fail, destination
):
    await fail("clean", 503)
    await fail("doubtful", 500)
    await dialog.open()

    warning = await dialog.choose("replay")
    assert (warning["step_id"], warning["description_placeholders"]["count"]) == (
        "in_doubt",
        "1",
    )
    end = await dialog.choose("leave")
    assert end["reason"] == "replayed_some"
    assert (
        end["description_placeholders"]["skipped"]
        == "- In doubt, and may already have taken effect: 1"
    )
    assert dialog.issue is not None
    assert await home.settled("a", "clean") == "done"
    assert destination.ids("a") == ["clean"]


async def test_letters_in_doubt_are_forced_after_the_warning(
    home, dialog, fail, destination
):
    await fail("1", 500)
    await dialog.open()
    await dialog.choose("replay")

    end = await dialog.choose("force")
    assert (end["reason"], end["description_placeholders"]["count"]) == (
        "replayed",
        "1",
    )
    await home.until(lambda: dialog.issue is None, 1)
    assert destination.ids("a") == ["1"]


async def test_a_key_done_during_the_warning_is_not_forced(
    home, dialog, fail, destination
):
    await fail("1", 500)
    await dialog.open()
    await dialog.choose("replay")
    await home.ask("forget", scope="a", key="1")
    await home.deliver("a", "1")

    end = await dialog.choose("force")
    assert "done since" in end["description_placeholders"]["skipped"]
    assert await home.settled("a", "1") == "done"
    assert destination.ids("a") == ["1"]


async def test_it_says_that_a_paused_breaker_held_the_letters_back(home, dialog, fail):
    await fail("1", 503)
    await home.call("switch.turn_on", entity_id="switch.a_paused")
    await dialog.open()

    end = await dialog.choose("replay")
    assert end["description_placeholders"]["count"] == "0"
    assert "paused breaker" in end["description_placeholders"]["skipped"]
    assert dialog.issue is not None


async def test_a_discard_asks_first_and_spares_a_newer_letter(
    home, dialog, fail, destination
):
    await fail("counted", 503)
    await dialog.open()
    assert (await dialog.choose("discard"))["type"] == "form"
    await fail("newer", 503)
    assert len(await home.letters()) == 2

    assert (await dialog.submit())["reason"] == "discarded"
    assert [letter["key"] for letter in await home.letters()] == ["newer"]
    assert dialog.issue is not None
    assert destination.ids("a") == []


async def test_it_says_so_when_the_database_is_down(home, dialog, fail):
    await fail("1", 503)
    await dialog.open()
    await home.entry.runtime_data.access.close()

    assert (await dialog.choose("replay"))["reason"] == "store_unavailable"
    assert dialog.issue is not None
