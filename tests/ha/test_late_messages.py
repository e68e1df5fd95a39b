"""After an outage a phone gets the newest messages, and sees that they are late."""

import pytest

from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.util import dt as dt_util
from rig.behaviours import OK, status
from tests.configs import KEY, plain, send

from .test_confirmations import wait
from .test_label import protect

PHONE = "mobile_app_phone"


@pytest.fixture(autouse=True)
async def phone(home, destination):
    async def push(call):
        url = destination.url(call.data.get("target", "phone"))
        session = async_get_clientsession(home.hass)
        async with session.post(url, json={"id": call.data["message"]}) as answer:
            answer.raise_for_status()

    home.hass.services.async_register("notify", PHONE, push)


def tell(**data):
    return {"action": f"notify.{PHONE}", "data": {"message": KEY, **data}}


async def job(home, *steps, **settings):
    await home.configure(plain("job", *steps, mode="parallel", max=1000))
    await protect(home, **settings)


async def each(home, count):
    ids = [f"m{number}" for number in range(count)]
    for id_ in ids:
        await home.deliver("job", id_)
        await home.advance(seconds=0.01)
    return ids


async def test_420_refused_pushes_get_one_try_each_and_the_newest_five_go(
    home, destination
):
    await job(home, tell())
    destination.behave("phone", status(429))
    ids = await each(home, 420)
    await wait(home, 10, step=1)
    assert 420 <= len(destination.calls("phone")) <= 435
    destination.behave("phone", OK)
    await wait(home, 120)
    assert [text.split()[-1] for text in destination.ids("phone")] == ids[-5:]
    (letter,) = await home.letters()
    assert letter["not_kept"] == len(letter["payload"]) == 415
    assert any('"m0"' in line for line in letter["payload"])


@pytest.mark.parametrize("settings", [{"in_order": True}, {"key": KEY}])
async def test_an_order_or_a_key_sends_all(home, destination, settings):
    await job(home, tell(), **settings)
    destination.behave("phone", status(429))
    ids = await each(home, 8)
    await wait(home, 10, step=1)
    destination.behave("phone", OK)
    await wait(home, 120)
    assert sorted(text.split()[-1] for text in destination.ids("phone")) == ids
    assert await home.letters() == []


async def test_a_message_that_is_left_out_does_not_cost_the_next_steps(
    home, destination
):
    await job(home, tell(), tell(target="tablet"))
    destination.behave("phone", status(429))
    ids = await each(home, 8)
    await wait(home, 10, step=1)
    destination.behave("phone", OK)
    await wait(home, 120)
    assert [text.split()[-1] for text in destination.ids("phone")] == ids[-5:]
    assert sorted(text.split()[-1] for text in destination.ids("tablet")) == ids


@pytest.mark.parametrize(("settings", "tries"), [({}, 1), ({"retries": 3}, 4)])
async def test_a_new_event_joins_the_queue_of_a_step_that_is_failing(
    home, destination, settings, tries
):
    await job(home, send("shop"), **settings)
    destination.behave("shop", status(503))
    for id_ in "ab":
        await home.deliver("job", id_)
        await wait(home, 5, step=1)
    assert [call.json["id"] for call in destination.calls("shop")].count("b") == tries


@pytest.mark.parametrize(
    ("text", "data", "late"),
    [
        ("Door open", {}, ["[{due:%H:%M}] Door open"]),
        ("Door open", {"data": {"tag": "door"}}, []),
        ("command_screen_on", {}, ["command_screen_on"]),
        ("clear_notification", {}, ["clear_notification"]),
    ],
)
async def test_a_push_that_was_overtaken_says_its_time_or_gives_way_to_its_tag(
    home, destination, text, data, late
):
    await job(home, tell(**data))
    destination.behave("phone", status(429))
    due = dt_util.now()
    await home.deliver("job", text)
    await wait(home, 120)
    destination.behave("phone", OK)
    await home.deliver("job", "Door shut")
    await wait(home, 120)
    expected = ["Door shut", *(form.format(due=due) for form in late)]
    assert destination.ids("phone") == expected
