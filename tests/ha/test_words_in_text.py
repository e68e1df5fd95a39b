"""Words in a message or an entity's name change nothing that Run Once decides."""

from functools import partial

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.run_once.sources.webhooks.credentials import names_read_by
from rig.behaviours import DROP, status
from tests.configs import by_hand, claim, plain, post

from .test_confirmations import labelled, wait
from .test_label import JOB, outcomes
from .test_like_plain import cut_off
from .test_progress import idle_for


@pytest.fixture
def notes(home):
    return async_mock_service(home.hass, "test", "note")


def note(message):
    return {"action": "test.note", "data": {"message": message}}


async def deliver_twice(home, *steps):
    """Deliver one event twice to steps that follow a claim with no condition."""
    first = claim()[0] | {"response_variable": "claim"}
    await home.configure(plain("job", first, *steps))
    for _ in range(2):
        await home.deliver("job", "a")
    await wait(home, 20)


@pytest.mark.parametrize(
    "message",
    [
        "New claim {{ trigger.event.data.id }}",
        "{{ 'New claim' }} {{ claim['key'] }} {{ claim.get('attempt') }}",
        "{% set c = claim %}{{ c.key }}",
        "{% for claim in [1] %}{{ claim }}{% endfor %}",
    ],
)
async def test_a_duplicate_sends_no_message_that_only_mentions_the_claim(
    home, notes, message
):
    await deliver_twice(home, note(message))
    assert len(notes) == 1


@pytest.mark.parametrize(
    "test",
    [
        "{{ claim['claimed'] }}",
        "{{ claim.get('outcome') == 'claimed' }}",
        "{% set c = claim %}{{ c.claimed }}",
        "{% macro won(c) %}{{ c.claimed }}{% endmacro %}{{ won(claim) }}",
    ],
)
async def test_a_run_that_tests_its_claim_may_act_on_a_duplicate(home, notes, test):
    await deliver_twice(
        home, {"if": test, "then": [note("new")], "else": [note("old")]}
    )
    assert [call.data["message"] for call in notes] == ["new", "old"]


@pytest.mark.parametrize(
    "message",
    ["Presumed {{ operation.key }}", "{{ trigger.event.data.resumed | default('') }}"],
)
async def test_clean_up_that_only_mentions_resumed_repeats_no_finished_step(
    home, destination, notes, message
):
    await home.configure(by_hand("job", note(message), post("job"), always_finish=True))
    destination.script("job", status(503))
    await home.deliver("job", "a")
    await wait(home, 60)
    assert (len(notes), len(destination.effects("job"))) == (1, 1)
    assert await outcomes(home) == ["done"]


async def test_a_lost_response_that_is_only_mentioned_does_not_stop_the_rest(
    home, destination, notes
):
    ask = post("job") | {"response_variable": "response"}
    await labelled(home, ask, note("A response at {{ now() }}"))
    destination.script("job", DROP)
    await home.deliver("job", "a")
    await wait(home, 20)
    (letter,) = await home.letters()
    await home.ask("resolve", id=letter["id"], resume=True)
    await wait(home, 20)
    assert (len(destination.calls("job")), len(notes)) == (1, 1)
    assert await home.letters() == []


async def test_a_broken_key_that_only_mentions_a_trigger_guards_a_manual_run(
    home, notes
):
    await home.configure(by_hand("job", note("Hello"), key="trigger-{{ misspelt }}"))
    await home.call("automation.trigger", entity_id=JOB)
    await wait(home, 20)
    assert (notes, await home.reasons()) == ([], ["bad_key"])


async def test_a_sensor_named_unknown_with_no_state_does_not_end_a_resumed_wait(
    home, notes
):
    face = partial(home.hass.states.async_set, "binary_sensor.unknown_face")
    face("on")
    gone = {"wait_template": "{{ not is_state('binary_sensor.unknown_face', 'on') }}"}
    await cut_off(home, gone, note("Gone"))
    face("unavailable")
    await idle_for(home, 2)
    await home.until(lambda: notes or home.hass.states.get(JOB).attributes["current"])
    await idle_for(home, 2)
    assert notes == []
    face("off")
    await home.until(lambda: notes)
    await idle_for(home, 2)
    assert len(notes) == 1


@pytest.mark.parametrize(
    ("config", "names"),
    [
        (note("Bad query: token {{ trigger.json.secret }}"), set()),
        ({"data": {"headers": {"X-Api-Key": "ours"}}}, set()),
        ("{% set h = trigger.headers %}{{ h['X-Api-Key'] }}", {"x-api-key"}),
        ("{{ 'token' in trigger.query }}", {"token"}),
        ("{{ (trigger | default({})).query.getone('token') }}", {"token"}),
        ("{{ trigger.headers.Authorization }}", set()),
    ],
)
def test_a_webhook_keeps_only_the_credentials_that_a_template_reads(config, names):
    assert names_read_by(config) == names
