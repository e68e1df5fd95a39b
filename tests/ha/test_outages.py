"""An outage heals by itself, and operations that ask for it keep their order."""

from itertools import pairwise

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util
from rig.behaviours import OK, status
from tests.configs import by_hand, command, guard, plain, post, send

from .test_label import outcomes, protect
from .test_progress import fall_asleep


async def run_for(home, seconds, step=5):
    for _ in range(seconds // step):
        await home.advance(seconds=step)


async def test_a_letter_opens_after_four_calls_and_closes_on_success(home, destination):
    await home.configure(guard("job"))
    destination.behave("job", status(503))
    await home.deliver("job", "a")
    await run_for(home, 8, step=2)
    (letter,) = await home.letters()
    assert (len(destination.calls("job")), letter["retrying"]) == (4, True)
    destination.behave("job", OK)
    await run_for(home, 15)
    assert (destination.ids("job"), await home.letters()) == (["a"], [])


async def test_at_the_deadline_the_letter_stays_with_its_error(home, destination):
    await home.configure(guard("job"))
    destination.behave("job", status(503))
    await home.deliver("job", "a")
    await run_for(home, 130)
    destination.behave("job", OK)
    await run_for(home, 120, step=30)
    (letter,) = await home.letters()
    assert (letter["reason"], letter["retrying"]) == ("failed", False)
    assert ("503" in letter["error"], destination.ids("job")) == (True, [])


async def test_many_waiting_events_do_not_hammer_a_dead_server(home, destination):
    await home.configure(guard("job", give_up_after=3600))
    destination.behave("job", status(503))
    keys = [str(number) for number in range(20)]
    await home.deliver("job", *keys)
    await run_for(home, 8, step=2)
    quick = len(destination.calls("job"))
    await run_for(home, 600, step=20)
    assert (quick, len(destination.calls("job")) - quick <= 12) == (80, True)
    destination.behave("job", OK)
    await run_for(home, 80, step=20)
    assert (sorted(destination.ids("job")), await home.letters()) == (sorted(keys), [])


async def test_only_a_message_is_still_sent_after_two_minutes(home, destination):
    down = True
    sent = []

    async def notify(call):
        if down:
            raise HomeAssistantError from ConnectionRefusedError()
        sent.append(call.data["message"])

    home.hass.services.async_register("notify", "me", notify)
    message = {"action": "notify.me", "data": {"message": "Leak"}}
    await home.configure(plain("job", message, post("door")))
    await protect(home)
    await home.deliver("job", "a")
    await run_for(home, 1800, step=60)
    down = False
    await run_for(home, 120, step=60)
    assert (sent, destination.calls("door")) == (["Leak"], [])
    (letter,) = await home.letters()
    assert letter["step"]["action"] == "rest_command.send"


@pytest.mark.parametrize("asks", [{"hold": True}, {"outlast": True}, {"breaker": "b"}])
async def test_eight_events_outlast_an_outage_that_opens_their_breaker(
    home, destination, asks
):
    await home.configure(by_hand("job", give_up_after={"hours": 12}, **asks))
    destination.behave("job", status(503))
    for key in "abcdefgh":
        await home.deliver("job", key)
        await run_for(home, 4, step=1)
    await run_for(home, 1800, step=150)
    destination.behave("job", OK)
    await run_for(home, 900, step=60)
    assert (sorted(destination.ids("job")), await home.letters()) == ([*"abcdefgh"], [])


async def test_a_pause_still_needs_a_replay(home, destination):
    await home.configure(guard("job", breaker="job"))
    await home.deliver("job", "a")
    await home.call("switch.turn_on", entity_id="switch.job_paused")
    await home.deliver("job", "b")
    await home.call("switch.turn_off", entity_id="switch.job_paused")
    await run_for(home, 30)
    assert (destination.ids("job"), await home.reasons()) == (["a"], ["rejected"])


async def test_a_queued_guard_keeps_its_order_through_a_retry(home, destination):
    await home.configure(guard("job", mode="queued"))
    destination.script("job", status(503))
    await home.deliver("job", "16", "17")
    assert await home.settled("job", "17") == "done"
    assert destination.ids("job") == ["16", "17"]


async def test_one_that_has_given_up_lets_the_next_go(home, destination):
    await home.configure(by_hand("job", in_order=True))
    destination.behave("job", lambda call: status(503) if call.id == "a" else OK)
    await home.deliver("job", "a", "b")
    await run_for(home, 60)
    assert destination.ids("job") == []
    await run_for(home, 80)
    assert (destination.ids("job"), await home.reasons()) == (["b"], ["failed"])


async def test_waiting_for_a_turn_does_not_use_up_the_deadline(home, destination):
    await home.configure(
        guard("job", mode="queued", actions=[{"delay": 31}, send("job")])
    )
    home.fire("job", *"abcdef")
    await home.until(lambda: len(destination.effects("job")) == 6, step=2)
    await home.finish()
    assert (destination.ids("job"), await home.letters()) == ([*"abcdef"], [])


async def test_min_interval_spaces_the_calls_and_none_expires(home):
    times = []

    async def note(call):
        times.append((call.data["id"], dt_util.utcnow()))

    home.hass.services.async_register("test", "note", note)
    step = {"action": "test.note", "data": {"id": "{{ trigger.event.data.id }}"}}
    await home.configure(plain("job", step, mode="parallel"))
    await protect(home, min_interval=90)
    await home.deliver("job", *range(6))
    await run_for(home, 600, step=20)
    assert [id_ for id_, _ in times] == [*range(6)]
    assert all((b - a).total_seconds() >= 90 for (_, a), (_, b) in pairwise(times))
    assert await outcomes(home) == ["done"] * 6


async def test_a_slow_replay_of_many_letters_expires_none(home, destination):
    slow = [{"delay": 20}, send("job")]
    await home.configure(guard("job", actions=[{"action": "no.such"}]))
    await home.deliver("job", *map(str, range(40)))
    await home.configure(guard("job", actions=slow))
    assert (await home.ask("replay", all=True))["replayed"] == 40
    await home.until(lambda: len(destination.effects("job")) == 40, step=2)
    await home.finish()
    assert (len(set(destination.ids("job"))), await home.letters()) == (40, [])


async def test_a_replay_that_fails_again_keeps_both_errors(home, destination):
    await home.configure(guard("job"))
    destination.script("job", status(400), status(403))
    await home.deliver("job", "a")
    await home.ask("replay", all=True)
    await home.settled("job", "a")
    (letter,) = await home.letters()
    assert ("400" in letter["first_error"], "403" in letter["error"]) == (True, True)


async def test_a_failed_on_is_not_retried_after_the_off_that_followed(
    home, destination
):
    await home.configure(plain("job", post("on"), {"delay": 20}, post("off")))
    await protect(home)
    destination.script("on", status(503))
    home.fire("job", "a")
    await home.until(home.letters, step=1)
    await run_for(home, 60)
    assert (destination.ids("on"), destination.ids("off")) == ([], ["a"])


@pytest.mark.usefixtures("acme")
async def test_long_after_a_delay_only_what_puts_back_still_runs(home, destination):
    presses = async_mock_service(home.hass, "test", "press")
    sleep = {"action": "run_once.sleep", "data": {"name": "s", "duration": 60}}
    on, off = (command(f"light.turn_{it}", "light.a") for it in ("on", "off"))
    steps = on, sleep, {"action": "test.press"}, off
    await home.configure(by_hand("job", *steps))
    await fall_asleep(home, "job")
    entries = home.hass.config_entries
    await entries.async_unload(home.entry.entry_id)
    await home.configure(by_hand("job", *steps) | {"description": "Edited"})
    await home.advance(hours=8)
    await entries.async_setup(home.entry.entry_id)
    assert await home.settled("job", "a") == "failed"
    assert (presses, destination.ids("light.a")) == ([], ["on", "off"])
    assert await home.reasons() == ["expired"]
    await home.ask("replay", all=True, force=True)
    assert await home.settled("job", "a") == "done"
    assert (len(presses), destination.ids("light.a")) == (1, ["on", "off", "off"])
