"""The blueprint Import items, counted at the destination."""

import json

import pytest

from homeassistant.helpers import issue_registry as ir
from rig.behaviours import DROP, OK, Behaviour, status
from tests.configs import from_blueprint, on_event

FETCH = {
    "action": "rest_command.find",
    "data": {"name": "list", "event": {"id": "all"}},
    "response_variable": "response",
}
SEND = {
    "action": "rest_command.send",
    "data": {"name": "out", "event": "{{ {'id': trigger.key, 'item': item} }}"},
}


def importer(**inputs):
    defaults = {"triggers": on_event("go"), "fetch": [FETCH], "actions": [SEND]}
    return from_blueprint("import_items", "items", **defaults | inputs)


def with_ids(*ids):
    return [{"id": id_} for id_ in ids]


def errors(home):
    issues = ir.async_get(home.hass).issues.values()
    return [
        issue.translation_placeholders["error"]
        for issue in issues
        if issue.translation_key == "import_failed"
    ]


async def drained(home, step=0):
    async def idle():
        # The clock must not jump while a request is under way.
        await home.finish()
        stats = await home.ask("stats", scope="items")
        return not stats["waiting"] and not stats["running"]

    await home.until(idle, step)


@pytest.fixture
def run(home, destination):
    """Serve a body as the list, and import it."""

    async def run(body, code=203, **headers):
        served = Behaviour(status=code, body=json.dumps(body).encode(), headers=headers)
        destination.behave_on_lookup("list", served)
        await home.deliver("go", "now")

    return run


async def test_a_second_import_does_only_what_is_new_or_failed(home, destination, run):
    destination.behave("out", lambda call: status(400) if call.id == "b" else OK)
    await home.configure(importer())
    await run(with_ids("a", "b", "c"))
    await run(with_ids("a", "b", "c"))
    assert sorted(destination.ids("out")) == ["a", "c"]
    assert await home.reasons() == ["failed"]
    await home.advance(hours=1)
    assert len(destination.calls("out")) == 4

    destination.behave("out", OK)
    await run(with_ids("a", "b", "c", "d"))
    assert sorted(destination.ids("out")) == ["a", "b", "c", "d"]
    assert await home.letters() == []


async def test_an_item_in_doubt_is_not_sent_again(home, destination, run):
    destination.script("out", DROP)
    await home.configure(importer())
    await run(with_ids("a"))
    await run(with_ids("a"))
    assert len(destination.calls("out")) == 1
    assert await home.reasons() == ["in_doubt"]


@pytest.mark.parametrize(
    ("inputs", "effects"),
    [({}, 1), ({"ttl": {"days": 0, "hours": 0}}, 1), ({"ttl": {"days": 2}}, 2)],
)
async def test_ids_are_remembered_for_good_by_default(
    home, destination, run, inputs, effects
):
    await home.configure(importer(**inputs))
    await run(with_ids("a"))
    await home.advance(days=4000)
    await run(with_ids("a"))
    assert len(destination.effects("out")) == effects


async def test_ids_are_exact_and_a_repeated_one_acts_once(home, destination, run):
    await home.configure(importer())
    await run(with_ids("1.10", "1.1", 7, "7", "007", 0, "1.10"))
    assert sorted(destination.ids("out")) == ["0", "007", "1.1", "1.10", "7"]
    assert await home.state_of("items", "1.10") == "done"


async def test_plain_values_are_their_own_ids_and_stay_text(home, destination, run):
    await home.configure(importer())
    await run(["1.10", "[1]", 3])
    items = {call.json["item"] for call in destination.effects("out")}
    assert items == {"1.10", "[1]", 3}


async def test_item_text_is_never_rendered(home, destination, run):
    item = {"id": "{{ 6*7 }}", "text": "{% if %}{{ states | count }}"}
    await home.configure(importer())
    await run([item])
    assert [call.json["item"] for call in destination.effects("out")] == [item]


async def test_an_item_without_an_id_leaves_one_letter_and_stops_no_other(
    home, destination, run
):
    bad = [{"name": "x"}, {"id": None}, {"id": " "}, {"id": {"a": 1}}, None]
    await home.configure(importer())
    for _ in range(2):
        await run([*bad, {"id": "a"}, *bad])
    assert destination.ids("out") == ["a"]
    assert await home.reasons() == ["bad_key"] * len(bad)
    assert "no usable id in its field id" in (await home.letters())[0]["error"]

    await home.ask("discard", scope="items")
    await run(bad)
    assert await home.letters() == []


async def test_a_template_error_for_one_item_stops_no_other(home, destination, run):
    divide = {"variables": {"share": "{{ 1 / item.id }}"}}
    await home.configure(importer(actions=[divide, SEND]))
    await run(with_ids(1, 0, 2))
    assert sorted(destination.ids("out")) == ["1", "2"]
    assert await home.reasons() == ["failed"]


async def test_neither_a_retry_nor_a_replay_fetches_again(home, destination, run):
    destination.script("out", status(503), status(400))
    await home.configure(importer())
    await run(with_ids("a"))
    await drained(home, step=1)
    await home.ask("replay", scope="items")
    await drained(home)
    assert (len(destination.calls("out")), destination.ids("out")) == (3, ["a"])
    assert len(destination.lookups("list")) == 1


@pytest.mark.parametrize(
    ("inputs", "body"),
    [
        ({"items": "response.content.orders"}, {"orders": with_ids("a")}),
        ({"items": "response.content.todo.x.items"}, {"todo.x": {"items": ["a"]}}),
        ({"items": "response.content.0.rows"}, [{"rows": ["a"]}]),
        ({"items": "{{ response.content.orders }}"}, {"orders": with_ids("a")}),
        ({"items": "{{ response.content | to_json }}"}, [{"id": "a", "on": True}]),
        ({"items": "{{ ['a'] }}", "fetch": []}, None),
        ({"items": ["a"], "fetch": []}, None),
        ({"id_field": "order.number"}, [{"order": {"number": "a"}}]),
    ],
)
async def test_the_list_and_its_ids_are_found(home, destination, run, inputs, body):
    await home.configure(importer(**inputs))
    await run(body)
    assert destination.ids("out") == ["a"]


async def test_json_that_is_served_as_text_is_a_list_too(home, destination, run):
    await home.configure(importer(items="response.content.rows"))
    await run({"rows": ["a"]}, **{"Content-Type": "text/plain"})
    assert destination.ids("out") == ["a"]


async def test_a_response_may_be_larger_than_a_template(home, destination, run):
    await home.configure(importer())
    await run([{"id": n, "text": "x" * 50_000} for n in range(10)])
    assert len(destination.effects("out")) == 10


@pytest.mark.parametrize(
    ("items", "body", "code", "error"),
    [
        ("response.content", [], 503, "Fetching the list failed: HTTP 503"),
        ("{{ response.content.rows | default([]) }}", {}, 401, "HTTP 401"),
        ("{{ response.content.rows.all }}", {}, 500, "HTTP 500"),
        ("response.content.rows", {}, 203, "nothing at response.content.rows"),
        ("response.content", {"a": 1}, 203, "does not give a list (dict)"),
        ("{{ response.content.rows }}", {}, 203, "does not give a list (empty)"),
        ("{{ response.content.rows.all }}", {}, 203, "raised an error"),
        ("{{ response.content }}", ["x" * 300_000], 203, "more than 256 KiB"),
        ("response.content", [0] * 50_001, 203, "more than 50000 items"),
        ("{{ response.content }}", "response.headers", 203, "list (str)"),
    ],
    ids=range(10),
)
async def test_an_import_without_a_list_raises_an_issue(
    home, destination, run, items, body, code, error
):
    await home.configure(importer(items=items))
    await run(body, code)
    (shown,) = errors(home)
    assert error in shown
    assert destination.calls("out") == []


async def test_the_issue_of_a_refused_fetch_goes_with_the_next_import(
    home, destination, run
):
    await home.configure(importer(items="{{ response.content if response else [] }}"))
    destination.stop()
    await run([])
    assert "Fetching the list failed" in errors(home)[0]
    destination.start()
    await run([])
    assert errors(home) == []


async def test_a_fetch_with_no_answer_leaves_no_letter_and_the_next_import_works(
    home, destination, run
):
    data = {"method": "GET", "url": destination.url("list")}
    fetch = FETCH | {"action": "run_once.request", "data": data}
    await home.configure(importer(fetch=[fetch], items="{{ response.content }}"))
    destination.script_lookups("list", DROP)
    await run(with_ids("a"))
    assert (len(errors(home)), await home.letters()) == (1, [])
    await run(with_ids("a"), **{"Content-Type": "application/json"})
    assert (destination.ids("out"), errors(home)) == (["a"], [])


async def test_items_are_held_through_a_long_outage(home, destination, run):
    destination.behave("out", status(503))
    await home.configure(importer())
    await run(with_ids(*range(8)))

    async def is_open():
        await home.finish()
        breakers = (await home.ask("breaker_status"))["breakers"]
        return breakers["items"]["state"] == "open"

    await home.until(is_open, step=1)
    for _ in range(6):
        await home.advance(hours=4)
    assert await home.letters() == []

    destination.behave("out", OK)
    await drained(home, step=30)
    assert sorted(destination.ids("out")) == list("01234567")


async def test_an_item_that_always_fails_ends_as_a_letter(home, destination, run):
    destination.behave("out", status(503))
    await home.configure(importer(give_up_after={"minutes": 1}))
    await run(with_ids("a"))
    await drained(home, step=1)
    assert await home.reasons() == ["expired"]


async def test_an_automation_that_imports_in_every_run_does_not_loop(home):
    step = {"action": "run_once.import_items", "data": {"items": ["a", "b"]}}
    automation = {"id": "items", "triggers": on_event("go"), "actions": [step]}
    await home.configure(automation | {"mode": "parallel"})
    await home.deliver("go", "now")
    await drained(home)
    assert await home.reasons() == ["failed"] * 2
    assert "own run cannot import a list" in (await home.letters())[0]["error"]


async def test_ids_that_have_lost_digits_are_not_taken_for_one(home, destination, run):
    await home.configure(importer())
    await run([{"id": 89014103211118510720 + n, "name": str(n)} for n in range(2)])
    assert destination.calls("out") == []
    assert await home.reasons() == ["bad_key", "bad_key"]


@pytest.mark.parametrize("content_type", ["application/json", "text/plain"])
@pytest.mark.parametrize(
    "ids", [("1.1", "1.10"), ("1234567890.123456789", "1234567890.123456788")]
)
async def test_numbers_with_a_fraction_are_not_taken_for_one(
    home, destination, ids, content_type
):
    rows = ",".join(f'{{"id": {id_}, "row": {n}}}' for n, id_ in enumerate(ids))
    headers = {"Content-Type": content_type}
    served = Behaviour(status=203, body=f"[{rows}]".encode(), headers=headers)
    destination.behave_on_lookup("list", served)
    await home.configure(importer())
    await home.deliver("go", "now")
    assert destination.calls("out") == []
    assert await home.reasons() == ["bad_key", "bad_key"]
    assert "give it as text" in (await home.letters())[0]["error"]


async def test_a_path_leads_into_an_event(home, destination):
    await home.configure(importer(fetch=[], items="trigger.event.data.rows"))
    await home.deliver("go", "now", rows=with_ids("a", "b"))
    await drained(home)
    assert sorted(destination.ids("out")) == ["a", "b"]


async def test_a_path_leads_into_a_state(home, destination):
    changed = [{"trigger": "state", "entity_id": "sensor.orders"}]
    path = "trigger.to_state.attributes.rows"
    await home.configure(importer(triggers=changed, fetch=[], items=path))
    home.hass.states.async_set("sensor.orders", "1", {"rows": with_ids("a")})
    await drained(home)
    assert destination.ids("out") == ["a"]
