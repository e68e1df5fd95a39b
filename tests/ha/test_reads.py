"""Log lines, and actions that give a response: what is made again, and what is not."""

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from homeassistant.core import SupportsResponse
from homeassistant.helpers.entity_component import DATA_INSTANCES
from rig.behaviours import status
from tests.configs import by_hand, command, post

from .acme import plug_in, unplug
from .test_confirmations import labelled, wait
from .test_label import outcomes

KEEP = {"response_variable": "answer"}


@pytest.fixture(params=["logbook.log", "system_log.write"])
def log(request, home):
    """Return a step that writes a log line, and the lines that have been written."""
    lines = async_mock_service(home.hass, *request.param.split("."))
    return {"action": request.param, "data": {"message": "Rang"}}, lines


async def test_a_log_line_is_written_once_when_a_later_step_is_retried(
    home, destination, log
):
    step, lines = log
    await labelled(home, step, post("job"))
    destination.script("job", status(503), status(503))
    await home.deliver("job", "a")
    await wait(home, 60)
    assert (len(lines), len(destination.effects("job"))) == (1, 1)
    assert await outcomes(home) == ["done"]


async def test_a_log_line_does_not_put_a_reported_failure_in_doubt(home, log):
    step, lines = log
    await home.configure(by_hand("job", step, {"action": "run_once.fail"}))
    await home.deliver("job", "a")
    await wait(home, 20)
    assert (len(lines), await home.reasons()) == (1, ["failed"])


@pytest.mark.parametrize(
    ("name", "calls", "outcome"),
    [("get_answer", 2, "done"), ("ask_question", 1, "in_doubt")],
)
async def test_a_response_only_action_is_repeated_only_if_its_name_reads(
    home, name, calls, outcome
):
    seen = []

    async def time_out_once(call):
        seen.append(call)
        if len(seen) == 1:
            raise TimeoutError
        return {}

    home.hass.services.async_register(
        "test", name, time_out_once, supports_response=SupportsResponse.ONLY
    )
    await labelled(home, {"action": f"test.{name}"} | KEEP)
    await home.deliver("job", "a")
    await wait(home, 60)
    assert (len(seen), await outcomes(home)) == (calls, [outcome])


@pytest.mark.usefixtures("acme")
@pytest.mark.parametrize(
    ("name", "response"),
    [("get_colour", "only"), ("ask", "only"), ("ask", "optional")],
)
async def test_a_call_whose_response_was_taken_is_not_sent_to_an_entity_that_returns(
    home, name, response
):
    asked = []

    async def answer(entity, _):
        asked.append(entity.entity_id)
        return {}

    home.hass.data[DATA_INSTANCES]["light"].async_register_entity_service(
        name, None, answer, supports_response=SupportsResponse(response)
    )
    await labelled(home, command(f"light.{name}", "light.a", "light.b") | KEEP)
    await unplug(home, "light.b")
    await home.deliver("job", "a")
    await wait(home, 20)
    await plug_in(home, "light.b")
    await wait(home, 200)
    assert (asked, await home.letters()) == (["light.a"], [])
    assert await outcomes(home) == ["done"]
