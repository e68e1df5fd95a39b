"""The default key tells a redelivery from another event."""

import json

import pytest

from tests.configs import from_blueprint
from tests.senders import NAMED, UNNAMED

from .sending import JSON, statuses


async def send(post, *samples):
    return [(await post(it.body, headers=it.headers)).status for it in samples]


@pytest.mark.parametrize("sender", NAMED)
async def test_a_senders_redelivery_is_a_duplicate_and_its_next_event_is_not(
    home, post, relay, destination, sender
):
    await home.configure(relay())
    first, again, other = NAMED[sender].story()
    assert await send(post, first, again, other) == NAMED[sender].answers
    assert [it.body for it in destination.effects("relay")] == [first.body, other.body]
    assert not await home.letters()


@pytest.mark.parametrize("sender", UNNAMED)
async def test_with_no_id_an_equal_body_is_a_new_event(
    home, post, relay, destination, sender
):
    await home.configure(relay())
    assert await send(post, *UNNAMED[sender].story()) == [202] * 3
    assert len(destination.effects("relay")) == 3


@pytest.mark.parametrize(
    "id_", [None, "", " ", "unknown", float("nan"), [1], {"a": 1}, True]
)
async def test_an_id_that_names_nothing_is_no_id(home, post, relay, destination, id_):
    await home.configure(relay())
    assert await statuses(post, {"id": id_}, {"id": id_}) == [202, 202]
    assert len(destination.effects("relay")) == 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            {"id": 7, "type": "updated", "total": 1},
            {"id": 7, "type": "updated", "total": 2},
        ),
        ({"id": 7, "eventType": "Grab"}, {"id": 7, "eventType": "Download"}),
        ({"id": 7, "event": {"to": "a"}}, {"id": 7, "event": {"to": "b"}}),
        ({"id": 7, "type": "x", "delivery_status": "out"}, {"id": 7, "type": "x"}),
        ({"event_id": 7, "score": 1}, {"event_id": 7, "score": 2}),
        ({"id": "x" * 2000 + "a"}, {"id": "x" * 2000 + "b"}),
        (
            {"id": 7} | dict.fromkeys(("type", "kind", "status", "event"), "x" * 999),
            {"id": 7} | dict.fromkeys(("type", "kind", "status", "event"), "y" * 999),
        ),
    ],
)
async def test_two_events_with_one_id_both_act(
    home, post, relay, destination, one, other
):
    await home.configure(relay())
    assert await statuses(post, one, other, one) == [202, 202, 200]
    assert [it.json for it in destination.effects("relay")] == [one, other]


@pytest.mark.parametrize("place", ["headers", "params"])
async def test_the_kind_may_be_outside_the_body(home, post, relay, place):
    await home.configure(relay())
    name = "X-Event-Type" if place == "headers" else "event"
    kinds = "created", "paid", "paid"
    answers = [await post({"id": 7}, **{place: {name: it}}) for it in kinds]
    assert [it.status for it in answers] == [202, 202, 200]


@pytest.mark.parametrize("counter", ["attempt", "retryCount", "delivery_attempt"])
async def test_a_count_of_attempts_makes_no_new_event(home, post, relay, counter):
    await home.configure(relay())
    bodies = ({"id": "a", "total": 5, counter: n} for n in (1, 2))
    assert await statuses(post, *bodies) == [202, 200]
    assert not await home.letters()


@pytest.mark.parametrize(
    "press",
    [
        {"id": "button-1"},
        {"id": "frontDoorBell", "battery": 90},
        {"id": "Button in the hall", "action": "single"},
        {"id": "timbre_2", "event": "pressed", "attempt": 1},
        {"id": "A4:CF:12:F4:5B:01", "type": "click"},
        {"id": "0x00158d0001a2b3c4", "action": "double"},
    ],
    ids=lambda press: press["id"],
)
async def test_each_press_acts_if_the_id_names_a_device(
    home, post, relay, destination, press
):
    await home.configure(relay())
    assert await statuses(post, press, press) == [202, 202]
    assert len(destination.effects("relay")) == 2


@pytest.mark.parametrize("field", ["timestamp", "pressed_at", "eventTime", "seq"])
async def test_a_time_or_a_number_tells_a_devices_press_from_its_redelivery(
    home, post, relay, destination, field
):
    await home.configure(relay())
    one, other = ({"id": "button-1", field: number} for number in (1, 2))
    assert await statuses(post, one, other, one) == [202, 202, 200]
    assert [it.json for it in destination.effects("relay")] == [one, other]


@pytest.mark.parametrize(
    "event",
    [
        {"id": "order-1"},
        {"id": "doorbell-1781118000"},
        {"id": "door-opened-7"},
        {"id": "aggregate"},
        {"id": "5b0e7c1a-93d4-4f6e-8a21-0c9d3e7f6b42", "type": "button.pressed"},
        {"event_id": "button-1"},
    ],
    ids=lambda event: next(iter(event.values())),
)
async def test_an_id_that_may_name_an_event_stops_its_redelivery(
    home, post, relay, destination, event
):
    await home.configure(relay())
    assert await statuses(post, event, event) == [202, 200]
    assert len(destination.effects("relay")) == 1


async def test_an_id_that_names_a_thing_can_be_ignored(home, post, relay):
    await home.configure(relay(key_from_body=False))
    opened = {"id": "door", "state": "open"}
    assert await statuses(post, opened, opened) == [202, 202]
    assert await send(post, *NAMED["Stripe"].story()) == [202, 200, 202]


async def test_the_users_key_decides_alone(home, post, relay):
    await home.configure(relay(key="{{ trigger.json.id }}"))
    headers = {"Idempotency-Key": "k"}
    bodies = {"id": "a", "n": 1}, {"id": "a", "n": 2}, {"id": "b"}
    assert await statuses(post, *bodies, headers=headers) == [202, 200, 202]
    assert not await home.letters()


async def test_the_guard_has_the_same_default_keys(home, post, own, destination):
    inputs = {"triggers": own()["triggers"], "actions": own()["actions"][-1:]}
    await home.configure(from_blueprint("guard", "own", **inputs))
    for sender in ("GitHub", "An id with a kind"):
        assert await send(post, *NAMED[sender].story()) == [202, 200, 202]
    bodies = {"n": 1}, {"n": 1}, {"n": 2}
    headers = {"Idempotency-Key": "k"}
    assert await statuses(post, *bodies, headers=headers) == [202, 200, 422]
    assert await home.reasons() == ["conflict"]
    assert len(destination.effects("own")) == 5


@pytest.mark.parametrize("sender", ["Stripe", "Mux", "Shopify", "An id with a kind"])
async def test_a_key_of_the_first_version_still_refuses_its_duplicate(
    home, post, own, relay, destination, sender
):
    # This is the claim that its relay made.
    earlier = own(scope="relay", payload="{{ trigger.digest }}")
    first, again, other = NAMED[sender].story()
    await home.configure(earlier)
    assert await send(post, first) == [202]
    await home.configure(relay())
    assert await send(post, again, other) == [200, 202]
    assert [it.body for it in destination.effects("relay")] == [other.body]


@pytest.mark.parametrize(
    ("sender", "key"),
    [
        ("Shopify with an event id", ["b54557e4-1-1", "products/update"]),
        ("Twilio, added and edited", "IM5f"),
    ],
)
async def test_a_key_of_the_second_version_still_refuses_its_duplicate(
    home, post, own, relay, destination, sender, key
):
    first = NAMED[sender].story()[0]
    await home.configure(own(scope="relay", key=key))
    assert await send(post, first) == [202]
    await home.configure(relay())
    assert await send(post, first) == [200]
    assert not destination.effects("relay")


async def test_todoist_hears_200_for_an_event_that_is_declined(home, post, relay):
    await home.configure(relay(conditions="{{ false }}"))
    assert await send(post, NAMED["Todoist"].story()[0]) == [200]


async def test_the_relay_forwards_what_describes_the_event_and_no_more(
    home, post, relay, destination
):
    await home.configure(relay(headers={"x-github-hook-id": "mine"}))
    passed = {"X-GitHub-Event": "push", "X-Event-Type": "a", "ce-subject": "b"}
    kept_back = {"X-Hub-Signature-256": "a", "X-Gitlab-Token": "b", "X-Other": "c"}
    await post({}, headers=passed | kept_back | {"X-GitHub-Hook-ID": "theirs"})
    (call,) = destination.effects("relay")
    assert {name: call.headers.get(name) for name in passed} == passed
    assert not [name for name in kept_back if name in call.headers]
    assert call.headers.getall("X-GitHub-Hook-ID") == ["mine"]


async def test_twilio_gets_the_xml_that_it_needs(home, post, relay):
    await home.configure(relay())
    sample = NAMED["Twilio"].story()[0]
    answer = await post(sample.body, headers=sample.headers)
    assert (answer.content_type, await answer.text()) == ("text/xml", "<Response/>")


async def test_ids_and_channels_are_exact(home, post, relay, destination):
    await home.configure(relay())
    ids = ["1.10", "1.1", "7", '"007"', "0", "1e3", "1000", "1" * 30, "1" * 29 + "2"]
    bodies = [f'{{"id": {id_}}}' for id_ in ids] + [
        '{"id": "a_b", "channel": "c"}',
        '{"id": "a", "channel": "b_c"}',
        '{"id": "a", "channel": {"id": 1}}',
        '{"id": "a", "channel": {"id": 2}}',
        '{"id": "a", "channel": null}',
    ]
    assert set(await statuses(post, *bodies, headers=JSON)) == {202}
    assert [call.body.decode() for call in destination.effects("relay")] == bodies
    assert await home.state_of("relay", ["a", "b_c"]) == "done"


async def test_a_number_and_its_text_are_one_key(home, post, relay):
    await home.configure(relay())
    assert await statuses(post, {"id": 7}, {"id": "7"}) == [202, 422]


async def test_the_header_is_the_key_before_the_id(home, post, relay, destination):
    await home.configure(relay())
    answers = [
        (await post({"id": "a"}, headers={"idempotency-key": key})).status
        for key in ("one", "two", '"one"', "")
    ]
    assert answers == [202, 202, 200, 202]
    assert await home.state_of("relay", "a") == "done"


async def test_a_key_template_replaces_the_default(home, post, relay):
    await home.configure(relay(key="{{ trigger.json.invoice.number }}"))
    one, two = ({"id": "same", "invoice": {"number": n}} for n in (1, 2))
    assert await statuses(post, one, two, one, {"id": "x"}) == [202, 202, 200, 400]
    assert await home.reasons() == ["bad_key"]


async def test_another_body_is_a_conflict_and_another_layout_is_not(
    home, post, relay, destination
):
    await home.configure(relay())
    first, same = (
        '{"id":"a","x":{"p":1,"q":"é"}}',
        '{ "x": {"q":"\\u00e9", "p":1},\n"id": "a" }',
    )
    other = '{"id":"a","x":2}'
    answers = await statuses(post, first, same, other, other, headers=JSON)
    assert answers == [202, 200, 422, 422]
    [letter] = await home.letters()
    assert (letter["reason"], letter["payload"]) == ("conflict", json.loads(other))
    assert len(destination.calls("relay")) == 1
