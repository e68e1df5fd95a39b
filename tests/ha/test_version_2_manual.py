"""Each YAML example that was new in the manual of 0.2.0 still does its job."""

from pathlib import Path
import re

from homeassistant.core import Context
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.script import Script
from rig.behaviours import COMMIT_THEN_DROP, status
from tests.configs import plain, send
from tests.manual import VERSION_2, printed

from .test_version_1_manual import load, messages, notices, rest, sender  # noqa: F401


def example(name):
    return printed(name, manual=VERSION_2)


def test_each_example_has_a_test():
    used = re.findall(r'example\("(\w+)"', Path(__file__).read_text())
    assert set(used) == {path.stem for path in VERSION_2.iterdir()}


async def test_a_washer_gives_two_notices_when_plain_and_one_with_the_label(
    home,
    load,  # noqa: F811
    notices,  # noqa: F811
):
    async def wash():
        notices.clear()
        for state in ("running", "finished", "unavailable", "finished"):
            home.hass.states.async_set("sensor.washer", state)
            await home.advance(seconds=1)
        return messages(notices)

    await load(example("readme_1"))
    assert await wash() == ["The washing is done."] * 2
    await home.call("run_once.protect", entity_id="automation.washer_is_done")
    await home.finish()
    assert await wash() == ["The washing is done."]


async def test_a_key_in_a_raw_block_stops_a_second_delivery(
    home,
    load,  # noqa: F811
    destination,
    sender,  # noqa: F811
):
    forward = send("books") | {"data": {"name": "books", "event": "{{ trigger.json }}"}}
    triggers = [{"trigger": "webhook", "webhook_id": "invoices"}]
    await load({}, plain("forward_invoices", forward, triggers=triggers))
    steps = cv.SCRIPT_SCHEMA([example("actions_1")])
    script = Script(home.hass, steps, "example", "websocket_api")
    await script.async_run(context=Context())
    for id_ in "aba":
        await sender.post("/api/webhook/invoices", json={"id": id_})
        await home.finish()
    assert destination.ids("books") == ["a", "b"]


async def test_a_claimed_post_is_retried_after_a_503_and_never_repeated(
    home,
    load,  # noqa: F811
    destination,
):
    await load(example("actions_2"))
    destination.script("send_post", status(503), status(503), COMMIT_THEN_DROP)
    for id_, effects in [("doubt", 1), ("doubt", 1), ("fine", 2), ("fine", 2)]:
        await home.deliver("post_ready", id_)
        await rest(home)
        assert len(destination.effects("send_post")) == effects
    assert await home.reasons() == ["in_doubt"]
