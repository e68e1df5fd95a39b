"""A webhook's sender hears what became of its event."""

import asyncio
import json

from aiohttp import FormData
import pytest

from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import CoreState
from rig.behaviours import DROP, Gate, hold_before_commit, status
from tests.configs import from_blueprint

from .sending import JSON, MIB, said, statuses


async def test_a_new_event_is_202_and_its_repeat_200(home, post, relay, destination):
    await home.configure(relay())
    assert await said(await post({"id": "a"})) == (202, "claimed")
    assert await said(await post({"id": "a"}, method="PUT")) == (200, "duplicate")
    assert destination.ids("relay") == ["a"]


async def test_the_answer_comes_before_the_run_ends(home, post, relay, destination):
    destination.behave("relay", hold_before_commit(gate := Gate()))
    await home.configure(relay())
    assert (await post({"id": "a"}, settle=False)).status == 202
    assert await home.state_of("relay", "a") == "running"
    assert await said(await post({"id": "a"}, settle=False)) == (200, "in_progress")
    gate.release()
    assert await home.settled("relay", "a", step=0) == "done"
    assert destination.ids("relay") == ["a"]


async def test_an_event_in_doubt_is_not_asked_for_again(home, post, relay, destination):
    destination.script("relay", DROP)
    await home.configure(relay())
    await post({"id": "a"})
    assert await said(await post({"id": "a"})) == (200, "in_doubt")
    assert len(destination.calls("relay")) == 1
    assert await home.reasons() == ["in_doubt"]


async def test_safe_to_repeat_retries_every_error(home, post, relay, destination):
    destination.script("relay", DROP, status(500), status(404))
    await home.configure(relay(safe_to_repeat=True))
    await post({"id": "a"})
    assert await home.settled("relay", "a") == "done"
    calls = destination.calls("relay")
    assert len(calls) == 4
    assert len({(call.headers["Idempotency-Key"], call.body) for call in calls}) == 1


async def test_1_mib_is_relayed_kept_and_replayed_but_not_recorded(
    home, post, relay, destination
):
    destination.script("relay", status(400))
    await home.configure(relay())
    calls = []
    home.hass.bus.async_listen(EVENT_CALL_SERVICE, calls.append)
    body = b'{"id":"a","text":"{{ 6*7 }}'.ljust(MIB - 2, b"x") + b'"}'
    assert (await post(body, headers=JSON)).status == 202
    [letter] = await home.letters()
    assert letter["payload"] == json.loads(body)
    await home.ask("replay", id=letter["id"])
    assert await home.settled("relay", "a") == "done"
    assert [call.body for call in destination.effects("relay")] == [body]
    assert "xxx" not in str([call.data for call in calls])


async def test_more_than_1_mib_is_413(home, post, relay, destination):
    async def chunks():
        yield b" " * MIB
        yield b"{}"

    await home.configure(relay())
    assert await statuses(post, b" " * (MIB + 1), chunks(), headers=JSON) == [413, 413]
    assert not await home.letters()


async def test_a_broken_body_is_400_and_names_the_cause(home, post, relay, caplog):
    await home.configure(relay())
    answer = await post('{"id": "secret",', headers=JSON)
    assert await said(answer) == (400, "bad_body")
    assert "not valid JSON" in (await answer.json())["message"]
    assert "not valid JSON" in caplog.text
    assert "secret" not in caplog.text


async def test_an_upload_is_replayed_byte_for_byte(home, post, relay, destination):
    destination.script("relay", status(400))
    await home.configure(relay())

    def upload():
        form = FormData([("id", "a"), ("tag", "x"), ("tag", "y")])
        form.add_field("scan", bytes(range(256)), filename="scan.bin")
        return form

    await post(upload())
    [letter] = await home.letters()
    assert letter["payload"]["scan"]["filename"] == "scan.bin"
    assert letter["payload"]["tag"] == ["x", "y"]
    await home.ask("replay", id=letter["id"])
    assert await home.settled("relay", "a") == "done"
    first, second = destination.calls("relay")
    assert bytes(range(256)) in second.body
    assert second.body == first.body
    assert second.headers["Content-Type"] == first.headers["Content-Type"]
    # With another boundary.
    assert (await post(upload())).status == 200


async def test_a_retry_sees_the_request_without_its_credentials(
    home, post, own, destination
):
    destination.script("own", status(503))
    automation = own(key="{{ trigger.data.id }}")
    automation["actions"][-1]["data"] = {
        "url": destination.url("own"),
        "json": {
            "query": "{{ trigger.query.q }}",
            "tags": "{{ trigger.data.getall('tag') }}",
            "event": "{{ trigger.headers['x-event'] }}",
            "leak": "{{ 'secret' in trigger.headers.values() | join }}",
        },
    }
    await home.configure(automation)
    headers = {"X-Event": "push", "Authorization": "Basic secret", "Cookie": "a=secret"}
    form = [("id", "a"), ("tag", "x"), ("tag", "y")]
    await post(form, params={"q": "v"}, headers=headers)
    assert await home.settled("own", "a") == "done"
    seen = {"query": "v", "tags": ["x", "y"], "event": "push", "leak": False}
    assert [call.json for call in destination.calls("own")] == [seen, seen]


async def test_conditions_that_decline_are_204(home, post, relay, own, destination):
    wanted = {"condition": "template", "value_template": "{{ trigger.json.id == 'b' }}"}
    for automation in (relay(conditions=[wanted]), own(before=[wanted])):
        await home.configure(automation)
        assert await statuses(post, {"id": "a"}, {"id": "b"}) == [204, 202]
    assert destination.ids("relay") == destination.ids("own") == ["b"]


async def test_a_run_that_fails_before_its_claim_is_500(home, post, own):
    broken = {"x": "{{ 1 / 0 }}"}
    for automation in (
        own(before=[{"action": "missing.action"}]),
        own(before=[{"stop": "no", "error": True}]),
        own() | {"variables": broken},
        own() | {"triggers": [own()["triggers"][0] | {"variables": broken}]},
        own(retries="many"),
        own() | {"conditions": "{{ 1 / 0 }}"},
    ):
        await home.configure(automation)
        assert await said(await post({"id": "a"})) == (500, "error")


async def test_a_pause_is_503_and_a_letter_that_a_later_success_closes(
    home, post, relay, destination
):
    await home.configure(relay())
    await post({"id": "first"})
    await home.until(lambda: home.hass.states.get("switch.relay_paused"), step=0.2)
    await home.call("switch.turn_on", entity_id="switch.relay_paused")
    answer = await post({"id": "a"})
    assert await said(answer) == (503, "paused")
    assert answer.headers["Retry-After"] == "30"
    assert await home.reasons() == ["rejected"]
    await home.call("switch.turn_off", entity_id="switch.relay_paused")
    assert (await post({"id": "a"})).status == 202
    assert destination.ids("relay") == ["first", "a"]
    assert not await home.letters()


async def test_held_work_is_accepted(home, post, relay, destination):
    await home.configure(relay(hold=True))
    for _ in range(5):
        await home.call("run_once.record_failure", breaker="relay")
    assert await said(await post({"id": "a"})) == (202, "breaker_open")
    assert not destination.calls("relay")
    await home.call("run_once.reset_breaker", breaker="relay")
    assert await home.settled("relay", "a") == "done"


async def test_a_store_that_is_down_is_503_and_the_retry_a_duplicate(
    home, post, relay, destination
):
    await home.configure(relay())
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    answer = await post({"id": "a"})
    assert await said(answer) == (503, "deferred")
    assert answer.headers["Retry-After"] == "30"
    assert not destination.calls("relay")
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    assert (await post({"id": "a"})).status == 200
    assert await home.settled("relay", "a") == "done"
    assert destination.ids("relay") == ["a"]


async def test_while_starting_any_id_is_503(home, post):
    home.hass.set_state(CoreState.starting)
    answer = await post({"id": "a"})
    assert await said(answer) == (503, "starting")
    assert answer.headers["Retry-After"] == "30"


async def test_an_event_that_the_mode_drops_is_503(home, post, own, destination):
    destination.behave("own", hold_before_commit(gate := Gate()))
    await home.configure(own() | {"mode": "single"})
    assert await statuses(post, {"id": "a"}, {"id": "b"}, settle=False) == [202, 503]
    gate.release()
    await home.finish()


async def test_an_automation_that_is_off_is_503_and_a_deleted_one_404(
    home, post, relay
):
    assert (await post({"id": "a"})).status == 404
    await home.configure(relay() | {"initial_state": False})
    assert await said(await post({"id": "a"})) == (503, "off")
    assert (await post({"id": "a"}, to="other")).status == 404
    await home.call("automation.turn_on", entity_id="automation.relay")
    assert (await post({"id": "a"})).status == 202
    await home.configure(relay(retries=1) | {"mode": "wrong"})
    assert await said(await post({"id": "a"})) == (503, "off")
    await home.configure()
    assert (await post({"id": "a"})).status == 404


async def test_no_event_is_refused_for_good_during_reloads(home, post, relay):
    async def edit():
        for retries in range(5):
            await home.configure(relay(retries=retries))

    await home.configure(relay())
    edits, seen = asyncio.create_task(edit()), []
    while not edits.done():
        seen.append((await post({"id": len(seen)}, settle=False)).status)
    await home.finish()
    assert seen
    assert set(seen) <= {202, 503}


class TestBeforeTheClaim:
    """The run waits for an event before it claims."""

    @pytest.fixture
    async def sending(self, home, post, own):
        wait = {"wait_for_trigger": [{"trigger": "event", "event_type": "go"}]}
        await home.configure(own(before=[{"sequence": [wait]}]))
        task = asyncio.create_task(post({"id": "a"}, settle=False))
        await home.until(lambda: home.hass.bus.async_listeners().get("go"))
        return task

    async def test_hanging_up_does_not_stop_the_run(self, home, sending, destination):
        sending.cancel()
        await home.jump(seconds=1)
        await home.deliver("go", 1)
        assert destination.ids("own") == ["a"]

    async def test_a_switch_off_is_503(self, home, sending):
        await home.call("automation.turn_off", entity_id="automation.own")
        assert await said(await sending) == (503, "off")

    async def test_a_long_wait_is_503(self, home, sending, destination):
        await home.jump(seconds=26)
        assert await said(await sending) == (503, "busy")
        await home.deliver("go", 1)
        assert destination.ids("own") == ["a"]


async def test_a_remote_sender_needs_the_option(home, post, relay, destination):
    remote = {"Test-Address": "203.0.113.9"}
    await home.configure(relay())
    assert (await post({"id": "a"}, headers=remote)).status == 404
    await home.configure(relay(local_only=False), relay("private"))
    assert (await post({"id": "a"}, headers=remote)).status == 202
    assert (destination.ids("relay"), destination.ids("private")) == (["a"], [])


async def test_two_automations_get_one_event_and_either_can_ask_for_it_again(
    home, post, relay, destination
):
    await home.configure(relay("one"), relay("two"))
    for _ in range(5):
        await home.call("run_once.record_failure", breaker="two")
    assert await said(await post({"id": "a"})) == (503, "breaker_open")
    await home.call("run_once.reset_breaker", breaker="two")
    assert await home.settled("two", "a") == "done"
    assert (await post({"id": "a"})).status == 200
    assert destination.ids("one") == destination.ids("two") == ["a"]


async def test_an_id_that_no_address_can_hold_is_refused(home, relay, caplog):
    await home.configure(relay(webhook_id="a/b"))
    assert home.hass.states.get("automation.relay").state == "unavailable"
    assert "expected text without spaces" in caplog.text


async def test_a_list_to_import_is_accepted_once_it_is_stored(home, post, destination):
    step = {
        "action": "rest_command.send",
        "data": {"name": "job", "event": "{{ item }}"},
    }
    hook = {"trigger": "run_once.webhook", "options": {"webhook_id": "hook"}}
    inputs = {"triggers": [hook], "items": "trigger.json.orders", "actions": [step]}
    await home.configure(from_blueprint("import_items", "job", **inputs))
    assert await statuses(post, {"orders": [{"id": "a"}]}) == [202]
    assert destination.ids("job") == ["a"]


async def test_an_event_with_no_key_is_accepted_once_it_is_stored(
    home, post, relay, destination
):
    await home.configure(relay())
    for _ in range(5):
        await home.call("run_once.record_failure", breaker="relay")
    assert await said(await post({"n": 1})) == (202, "breaker_open")
    await home.call("run_once.reset_breaker", breaker="relay")
    await home.until(lambda: len(destination.effects("relay")) == 1, step=1)

    await home.hass.config_entries.async_unload(home.entry.entry_id)
    assert (await post({"n": 2})).status == 202
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await home.until(lambda: len(destination.effects("relay")) == 2, step=1)
    await home.advance(minutes=10)
    assert [call.json["n"] for call in destination.effects("relay")] == [1, 2]


async def test_relays_share_a_breaker_by_its_name(home, post, relay):
    await home.configure(relay(breaker="Shop"))
    for _ in range(5):
        await home.call("run_once.record_failure", breaker="Shop")
    assert await said(await post({"id": "a"})) == (503, "breaker_open")


async def test_a_number_of_retries_bounds_the_attempts(home, post, relay, destination):
    destination.behave("relay", status(503))
    await home.configure(relay(retries=1))
    await post({"id": "a"})
    assert await home.settled("relay", "a") == "failed"
    await home.advance(hours=1)
    assert len(destination.calls("relay")) == 2


async def test_a_labelled_automation_answers_with_no_claim_step(
    home, post, own, destination
):
    await home.configure(own() | {"actions": own()["actions"][-1:]})
    await home.call("run_once.protect", entity_id="automation.own")
    bodies = {"id": "a"}, {"id": "a"}, {"n": 1}, {"n": 1}
    assert await statuses(post, *bodies) == [202, 200, 202, 202]
    assert destination.ids("own") == ["a", None, None]
