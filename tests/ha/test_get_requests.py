"""Many devices act on a GET, so outside a verification it is a once call."""

import asyncio

import pytest

from rig.behaviours import DROP, Behaviour, status
from tests.configs import plain, post

from .test_confirmations import labelled, wait
from .test_label import outcomes

ANSWERS = Behaviour(status=202)
KEEP = {"response_variable": "answer"}


@pytest.fixture(params=["rest_command", "request"])
def get(request, destination):
    """Return a step that sends a GET to `relay`."""
    if request.param == "rest_command":
        return post("relay") | {"action": "rest_command.find"}
    data = {"method": "get", "url": destination.url("relay")}
    return {"action": "run_once.request", "data": data}


@pytest.mark.parametrize(
    ("keep", "test"),
    [
        ({}, "true"),
        (KEEP, "true"),
        (KEEP, "answer.status == 200"),
        (KEEP, "answer is defined and answer['status'] == 200"),
        (KEEP, "answer.content is defined"),
        ({"response_variable": "response"}, "'Bad response' != ''"),
    ],
)
async def test_a_get_that_may_have_acted_is_sent_as_often_as_plain(
    home, destination, get, keep, test
):
    steps = get | keep, {"condition": f"{{{{ {test} }}}}"}
    destination.behave_on_lookup("relay", status(502))
    await home.configure(plain("job", *steps))
    await home.deliver("job", "a")
    assert len(destination.lookups("relay")) == 1
    await labelled(home, *steps)
    await home.deliver("job", "a")
    await wait(home, 20)
    assert (len(destination.lookups("relay")), await home.reasons()) == (
        2,
        ["in_doubt"],
    )


async def test_a_get_that_was_turned_away_is_retried(home, destination, get):
    await labelled(home, get)
    destination.script_lookups("relay", status(503), ANSWERS)
    await home.deliver("job", "a")
    await wait(home, 20)
    assert (len(destination.lookups("relay")), await outcomes(home)) == (2, ["done"])


async def test_a_get_that_is_safe_to_repeat_is_repeated(home, destination, get):
    await labelled(home, get | KEEP, safe_to_repeat=True)
    destination.script_lookups("relay", status(502), ANSWERS)
    await home.deliver("job", "a")
    await wait(home, 20)
    assert (len(destination.lookups("relay")), await outcomes(home)) == (2, ["done"])


async def test_a_get_that_succeeded_is_not_repeated_for_a_later_step(
    home, destination, get
):
    await labelled(
        home, get | KEEP, {"condition": "{{ 'content' in answer }}"}, post("job")
    )
    destination.behave_on_lookup("relay", ANSWERS)
    destination.script("job", status(503))
    await home.deliver("job", "a")
    await wait(home, 20)
    assert (len(destination.lookups("relay")), await outcomes(home)) == (1, ["done"])
    assert len(destination.effects("job")) == 1


async def test_a_device_that_restarts_on_a_get_is_not_restarted_again(
    home, destination, get
):
    await labelled(home, get)
    destination.script_lookups("relay", Behaviour(ending="hang"))
    home.fire("job", "a")
    await home.until(lambda: destination.lookups("relay"))
    await asyncio.to_thread(destination.stop)
    await home.finish()
    await asyncio.to_thread(destination.start)
    await wait(home, 20)
    assert (len(destination.lookups("relay")), await home.reasons()) == (
        1,
        ["in_doubt"],
    )


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE"])
async def test_a_request_whose_connection_drops_is_sent_once(home, destination, method):
    data = {"method": method, "url": destination.url("relay")}
    await labelled(home, {"action": "run_once.request", "data": data})
    destination.script("relay", DROP)
    destination.script_lookups("relay", DROP)
    await home.deliver("job", "a")
    await wait(home, 20)
    sent = destination.calls("relay") + destination.lookups("relay")
    assert (len(sent), await home.reasons()) == (1, ["in_doubt"])
