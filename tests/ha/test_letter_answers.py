"""An answer to a letter is taken while its run waits, and drops no step unsaid."""

import pytest
from pytest_homeassistant_custom_component.common import async_capture_events

from rig.behaviours import status
from tests.configs import KEY, plain, send
from tests.ha.test_cancel import TEN_MINUTES, let_time_pass, until_waiting
from tests.ha.test_label import outcomes, protect


@pytest.mark.parametrize(
    ("answer", "data", "sent"),
    [
        ("resolve", {}, []),
        ("resolve", {"resume": True}, []),
        ("discard", {}, []),
        ("replay", {"force": True}, ["a"]),
    ],
)
async def test_an_answer_is_taken_while_the_run_is_in_a_delay(
    home, destination, answer, data, sent
):
    event = {"event": "after"}
    await home.configure(plain("job", send("one"), TEN_MINUTES, event))
    after = async_capture_events(home.hass, "after")
    await protect(home)
    destination.script("one", status(500))
    home.fire("job", "a")
    await home.until(home.letters, 0.25)
    (letter,) = await home.letters()
    assert letter["reason"] == "in_doubt"
    await home.jump(minutes=5)
    await home.call(f"run_once.{answer}", id=letter["id"], **data)

    async def is_closed():
        return not await home.letters()

    await home.until(is_closed, 0.25)
    await until_waiting(home, 1)
    assert (destination.ids("one"), after) == (sent, [])
    await home.jump(minutes=5)
    await home.until(lambda: after)
    await let_time_pass(home)
    assert (destination.ids("one"), len(after)) == (sent, 1)
    assert (await outcomes(home), await home.letters()) == (["done"], [])


@pytest.mark.parametrize("resume", [False, True])
async def test_marking_a_failed_step_done_can_go_on_with_the_rest(
    home, destination, resume
):
    missing = {"action": "notify.nobody", "data": {"message": "Hello"}}
    await home.configure(plain("job", send("one"), missing, send("three")))
    await protect(home, key=KEY, retries=0)
    await home.deliver("job", "a")
    (letter,) = await home.letters()
    assert (letter["reason"], letter["has_rest"]) == ("failed", True)
    await home.call("run_once.resolve", all=True, resume=resume)
    await let_time_pass(home)
    await home.deliver("job", "a")
    assert (destination.ids("one"), destination.ids("three")) == (["a"], ["a"] * resume)
    assert await outcomes(home) == ["done" if resume else "resolved"]
    assert await home.letters() == []
