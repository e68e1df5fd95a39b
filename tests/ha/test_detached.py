"""Claims made outside a run, which a lease and a token hold."""

import asyncio

import pytest

from homeassistant.exceptions import ServiceValidationError
from tests.configs import by_hand


async def test_a_duplicate_gets_the_stored_result(home):
    first = await home.ask("claim", key="a")
    assert (first["claimed"], first["attempt"], first["checkpoints"]) == (True, 1, [])
    assert (await home.ask("claim", key="a"))["outcome"] == "in_progress"
    await home.ask("complete", token=first["token"], result={"invoice": 7})
    again = await home.ask("claim", key="a")
    assert (again["outcome"], again["result"]) == ("duplicate", {"invoice": 7})
    assert again["token"] is None


async def test_one_of_many_callers_gets_the_key(home):
    answers = await asyncio.gather(*(home.ask("claim", key="a") for _ in range(100)))
    assert sum(answer["claimed"] for answer in answers) == 1


async def test_a_lease_that_runs_out_is_in_doubt_unless_it_is_extended(home):
    token = (await home.ask("claim", key="a"))["token"]
    await home.advance(minutes=4)
    await home.ask("extend", token=token)
    await home.advance(minutes=4)
    assert await home.letters() == []
    await home.advance(minutes=2)
    assert await home.reasons() == ["in_doubt"]
    assert (await home.ask("claim", key="a"))["outcome"] == "in_doubt"


@pytest.mark.parametrize("promise", ["verifies", "safe_to_repeat"])
@pytest.mark.parametrize("action", ["complete", "fail", "release", "extend"])
async def test_a_replaced_token_changes_nothing_and_says_so(home, action, promise):
    old = (await home.ask("claim", key="a", lease=10))["token"]
    await home.advance(seconds=11)
    new = await home.ask("claim", key="a", **{promise: True})
    assert (new["attempt"], new["verify_first"]) == (2, promise == "verifies")
    with pytest.raises(ServiceValidationError, match="token"):
        await home.ask(action, token=old)
    assert await home.state_of("default", "a") == "running"
    await home.ask("complete", token=new["token"])
    assert await home.letters() == []


async def test_a_late_success_that_nobody_replaced_settles_the_doubt(home):
    token = (await home.ask("claim", key="a", lease=10))["token"]
    await home.advance(seconds=11)
    await home.ask("complete", token=token)
    assert (await home.state_of("default", "a"), await home.letters()) == ("done", [])


async def test_a_clean_failure_frees_the_key_and_a_doubtful_one_does_not(home):
    for key, in_doubt in (("clean", False), ("doubtful", True)):
        token = (await home.ask("claim", key=key, payload={"n": 1}))["token"]
        await home.ask("fail", token=token, error="no luck", in_doubt=in_doubt)
    assert await home.reasons() == ["failed", "in_doubt"]
    assert (await home.letters())[0]["payload"] == {"n": 1}
    assert (await home.ask("claim", key="clean"))["claimed"]
    assert (await home.ask("claim", key="doubtful"))["outcome"] == "in_doubt"


async def test_releasing_a_key_that_was_in_doubt_keeps_the_doubt(home):
    await home.ask(
        "fail", token=(await home.ask("claim", key="a"))["token"], in_doubt=True
    )
    again = await home.ask("claim", key="a", verifies=True)
    await home.ask("release", token=again["token"])
    assert await home.state_of("default", "a") == "in_doubt"
    assert await home.reasons() == ["in_doubt"]


async def test_a_claim_with_a_lease_outlives_its_run(home, destination):
    await home.configure(
        by_hand("open", lease=60),
        by_hand("closed", {"action": "run_once.complete"}, lease=60),
    )
    await home.deliver("open", "a")
    await home.deliver("closed", "a")
    assert await home.state_of("open", "a") == "running"
    assert await home.state_of("closed", "a") == "done"
    await home.advance(seconds=61)
    assert await home.reasons() == ["in_doubt"]
    assert destination.ids("open") == ["a"]
