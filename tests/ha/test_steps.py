"""What a resume repeats, with which data, and what an edit does to it."""

import json
from pathlib import Path

import pytest

from custom_components.run_once.store import Store
from homeassistant.helpers import issue_registry as ir
from rig.behaviours import OK, status
from tests.configs import by_hand, claim, guard, plain, post, send


def request(destination, name, **data):
    return {
        "action": "run_once.request",
        "data": {"url": destination.url(name), **data},
    }


def keys_sent(destination, name):
    return [call.headers["Idempotency-Key"] for call in destination.calls(name)]


async def test_a_step_has_one_idempotency_key_whatever_ran_before_it(home, destination):
    home.hass.states.async_set("sensor.session", "out")
    log_in = {
        "if": "{{ is_state('sensor.session', 'out') }}",
        "then": [request(destination, "in")],
    }
    steps = [log_in, request(destination, "pay")]
    await home.configure(guard("job", actions=steps, safe_to_repeat=True))
    destination.script("pay", status(502))
    await home.deliver("job", "a")
    home.hass.states.async_set("sensor.session", "in")
    assert await home.settled("job", "a") == "done"
    first, second = keys_sent(destination, "pay")
    assert (first, len(keys_sent(destination, "in"))) == (second, 1)
    assert first not in keys_sent(destination, "in")


async def test_each_round_of_a_loop_has_an_idempotency_key_of_its_own(
    home, destination
):
    loop = {"repeat": {"count": 3, "sequence": [request(destination, "job")]}}
    await home.configure(guard("job", actions=[loop]))
    destination.script("job", OK, status(503))
    await home.deliver("job", "a")
    assert await home.settled("job", "a") == "done"
    one, two, again, three = keys_sent(destination, "job")
    assert (two, len({one, two, three})) == (again, 3)


async def test_a_failed_call_is_repeated_with_the_text_that_it_had(home, destination):
    home.hass.states.async_set("sensor.n", "{{ 6 * 7 }}")
    body = '{"id":  {{ states("sensor.n") | to_json }}, "ok": true}'
    await home.configure(
        guard("job", actions=[post("one"), request(destination, "job", body=body)])
    )
    destination.script("job", status(503))
    await home.deliver("job", "a")
    home.hass.states.async_set("sensor.n", "changed")
    assert await home.settled("job", "a") == "done"
    first, second = destination.calls("job")
    assert first.body == second.body == b'{"id":  "{{ 6 * 7 }}", "ok": true}'


async def test_a_new_delivery_of_a_half_done_key_does_only_the_rest(home, destination):
    await home.configure(guard("job", actions=[send("one"), send("two")]))
    destination.script("two", status(400))
    await home.deliver("job", "a")
    assert await home.reasons() == ["failed"]
    await home.deliver("job", "a")
    assert await home.settled("job", "a") == "done"
    assert (destination.ids("one"), destination.ids("two")) == (["a"], ["a"])


async def test_conditions_are_not_checked_again_once_a_step_has_acted(
    home, destination
):
    home.hass.states.async_set("sensor.gate", "on")
    is_on = [{"condition": "state", "entity_id": "sensor.gate", "state": "on"}]
    await home.configure(
        guard("job", conditions=is_on, actions=[send("one"), send("two")])
    )
    destination.script("two", status(503))
    await home.deliver("job", "a")
    home.hass.states.async_set("sensor.gate", "off")
    assert await home.settled("job", "a") == "done"


async def test_a_replay_uses_the_corrected_rest(home, destination):
    await home.configure(guard("job", actions=[send("one"), {"action": "no.such"}]))
    await home.deliver("job", "a")
    await home.configure(
        guard("job", actions=[send("one"), send("two"), send("three")])
    )
    await home.ask("replay", all=True)
    assert await home.settled("job", "a") == "done"
    assert [destination.ids(it) for it in ("one", "two", "three")] == [["a"]] * 3


async def test_an_edit_of_a_finished_step_is_a_letter_that_says_so(home, destination):
    await home.configure(
        guard("job", actions=[send("one"), send("two")], retry_delay=20)
    )
    destination.script("two", status(503))
    await home.deliver("job", "a")
    await home.configure(guard("job", actions=[send("other"), send("two")]))
    await home.settled("job", "a", step=2)
    (letter,) = await home.letters()
    assert ("edited" in letter["error"], destination.ids("two")) == (True, [])
    assert (await home.ask("replay", all=True))["skipped"] == {"in_doubt": 1}
    await home.ask("replay", all=True, force=True)
    assert await home.settled("job", "a") == "done"
    assert (destination.ids("other"), destination.ids("two")) == (["a"], ["a"])


async def test_a_variable_that_cannot_be_saved_is_a_letter_and_no_guess(
    home, destination
):
    async def give(_):
        return {"thing": object()}

    home.hass.services.async_register(
        "test", "give", give, supports_response="optional"
    )
    steps = [
        {"action": "test.give", "response_variable": "got"},
        request(destination, "job"),
    ]
    await home.configure(guard("job", actions=steps))
    destination.script("job", status(503))
    await home.deliver("job", "a")
    (letter,) = await home.letters()
    assert ("variable got" in letter["error"], len(destination.calls("job"))) == (
        True,
        1,
    )


async def test_an_error_in_one_item_does_not_lose_the_later_ones(home, destination):
    body = [
        *claim(key="{{ repeat.item }}"),
        request(destination, "job", json={"id": "{{ repeat.item }}"}),
    ]
    loop = {"repeat": {"for_each": list("abcd"), "sequence": body}}
    await home.configure(plain("job", loop, post("after")))
    destination.script("job", OK, status(503))
    await home.deliver("job", "x")
    await home.until(lambda: destination.effects("after"), step=0.5)
    await home.advance(seconds=5)
    assert (destination.ids("job"), destination.ids("after")) == ([*"abcd"], ["a"])


async def test_two_claims_in_a_row_both_keep_their_keys(home, destination):
    second = claim(key="{{ trigger.event.data.also }}")
    await home.configure(by_hand("job", *second, send("job")))
    destination.script("job", status(503))
    await home.deliver("job", "a", also="b")
    assert [await home.settled("job", key) for key in "ba"] == ["done", "done"]
    assert destination.ids("job") == ["a"]


async def held_loop(home, count, monkeypatch):
    """Return the writes and the bytes that it takes to hold and drain so many items."""
    name, done = f"job{count}", []

    async def note(call):
        done.append(call.data["id"])

    home.hass.services.async_register("test", "note", note)
    body = [
        *claim(key="{{ repeat.item.id }}", hold=True, give_up_after=3600),
        {"action": "test.note", "data": {"id": "{{ repeat.item.id }}"}},
    ]
    loop = {"repeat": {"for_each": "{{ trigger.event.data.rows }}", "sequence": body}}
    await home.configure(plain(name, loop, mode="parallel"))
    for _ in range(5):
        await home.call("run_once.record_failure", breaker=name)
    writes, write = [], Store.write
    rows = [{"id": f"item {n}", "text": "x" * 50} for n in range(count)]
    with monkeypatch.context() as patch:
        patch.setattr(Store, "write", lambda *args: writes.append(1) or write(*args))
        await home.deliver(name, "x", rows=rows)
        size = await home.entry.runtime_data.access.scan(stored_bytes)
        await home.call("run_once.reset_breaker", breaker=name)
        await home.finish()
    assert sorted(done) == sorted(row["id"] for row in rows)
    return len(writes), size


def stored_bytes(tx):
    pages = (
        tx.connection.exec_driver_sql(f"PRAGMA {it}").scalar()
        for it in ("page_count", "freelist_count", "page_size")
    )
    used, free, size = pages
    return (used - free) * size


async def test_a_loop_of_held_items_costs_in_proportion_to_them(home, monkeypatch):
    few_writes, few_bytes = await held_loop(home, 50, monkeypatch)
    writes, size = await held_loop(home, 200, monkeypatch)
    assert writes <= 4.2 * few_writes
    assert size <= 5 * few_bytes


def put_first(file, entry):
    header, lines = file.read_text().split("\n", 1)
    file.write_text(f"{header}\n{json.dumps(['first', entry])}\n{lines}")


@pytest.mark.parametrize(
    "entry", [{"kind": "message", "at": 0, "body": "{"}, "nonsense"]
)
async def test_a_backlog_entry_that_cannot_be_read_is_set_aside(
    home, destination, hass_storage, entry
):
    await home.configure(by_hand("job"))
    entries, backlog = home.hass.config_entries, home.entry.runtime_data.backlog
    await entries.async_unload(home.entry.entry_id)
    await home.deliver("job", "a")
    file = Path(home.hass.config.path(".storage", "run_once.backlog"))
    put_first(file, entry)
    await backlog.load()
    await entries.async_setup(home.entry.entry_id)
    assert await home.settled("job", "a") == "done"
    assert ir.async_get(home.hass).async_get_issue("run_once", "backlog_unreadable")
    assert hass_storage["run_once.backlog_unreadable"]["data"] == [entry]
