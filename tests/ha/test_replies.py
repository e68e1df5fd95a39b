"""What a server said when it refused a call is on the letter, for administrators."""

import asyncio

from aiohttp import ClientSession, web
import pytest
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.run_once.runs.evidence.http_evidence import HttpAnswer
from homeassistant.const import MATCH_ALL
from rig.behaviours import Behaviour
from tests.configs import post

from .acme import set_up
from .test_history_words import labelled, runs

REFUSAL = Behaviour(
    commit=False, status=422, body=b'{"error": "No such swordfish"}' + b" x" * 9000
)


@pytest.mark.usefixtures("acme")
@pytest.mark.parametrize("way", ["rest_command", "request", "requests"])
async def test_the_reason_for_a_refusal_is_on_its_letter_and_nowhere_else(
    home, destination, caplog, issue_registry, way
):
    url, step = destination.url("job"), post("job")
    if way == "request":
        step = {"action": "run_once.request", "data": {"url": url}}
    elif way == "requests":
        notifier = {"platform": "acme", "name": "shop", "library": way, "url": url}
        await set_up(home, "notify", [notifier])
        step = {"action": "notify.shop", "data": {"message": "a"}}
    destination.behave("job", REFUSAL)
    await labelled(home, step)
    events = async_capture_events(home.hass, MATCH_ALL)
    await home.deliver("job", "a")
    await home.advance(minutes=5)
    (letter,) = await home.letters()
    assert letter["reply"].startswith('{"error": "No such swordfish"} x')
    assert len(letter["reply"]) <= 500
    elsewhere = (
        await runs(home),
        [it.data for it in events],
        issue_registry.issues,
        caplog.text,
    )
    assert "swordfish" not in str(elsewhere)
    assert await runs(home, search="swordfish") == []


async def test_a_body_that_comes_after_its_status_is_heard_and_left_to_its_reader(
    hass, aiohttp_server, socket_enabled
):
    async def refuse(request):
        response = web.StreamResponse(status=422)
        await response.prepare(request)
        await status_read.wait()
        await response.write(b"Too heavy")
        return response

    status_read, app = asyncio.Event(), web.Application()
    app.router.add_post("/", refuse)
    url = (await aiohttp_server(app)).make_url("/")
    async with ClientSession() as session, session.post(url) as response:
        answer = HttpAnswer.of(response)
        status_read.set()
        assert await response.read() == answer.body == b"Too heavy"
