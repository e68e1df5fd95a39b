"""Home Assistant Cloud's own client passes events on, and returns our answers."""

import asyncio
import hmac
import json
from unittest.mock import patch

from hass_nabucasa import Cloud
import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.run_once.const import DOMAIN
from custom_components.run_once.sources.webhooks import async_addresses, view
from homeassistant.components import webhook
from homeassistant.components.cloud.client import CloudClient
from homeassistant.components.cloud.const import DATA_CLOUD
from homeassistant.components.cloud.prefs import CloudPreferences
from homeassistant.core import CoreState
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.setup import async_setup_component
from tests.configs import plain, post as post_step
from tests.senders import NAMED, SECRET

from .sending import JSON, MIB
from .test_secrets import SIGNING

URL = "https://hooks.example.com/gAAAAAB-x_1="


class Relayer:
    """The cloud's server, which never connects: it hands messages to the client."""

    def __init__(self, home, client):
        self.home = home
        self.client = client

    async def expose(self, webhook_id="run_once_hook"):
        hook = {"webhook_id": webhook_id, "cloudhook_id": webhook_id, "managed": False}
        hooks = self.client.cloudhooks | {webhook_id: hook | {"cloudhook_url": URL}}
        await self.client.async_cloudhooks_update(hooks)

    async def send(self, body='{"id": "a"}', *, to="run_once_hook", **more):
        message = {"method": "POST", "headers": JSON, "query": ""} | more
        answer = await self.client.async_webhook_message(
            message | {"cloudhook_id": to, "body": body}
        )
        await self.home.finish()
        return answer

    async def said(self, *body, **more):
        answer = await self.send(*body, **more)
        return answer["status"], json.loads(answer["body"])["outcome"]


@pytest.fixture
async def cloud(home):
    hass, preferences = home.hass, CloudPreferences(home.hass)
    assert await async_setup_component(hass, "webhook", {})
    await preferences.async_initialize()
    client = CloudClient(hass, preferences, async_get_clientsession(hass), {}, {})
    hass.data[DATA_CLOUD] = Cloud(client, "development")
    relayer = Relayer(home, client)
    await relayer.expose()
    return relayer


@pytest.mark.parametrize("sender", SIGNING)
async def test_a_signed_event_acts_once_and_a_forged_one_never(
    home, cloud, relay, destination, sender
):
    await home.configure(relay(local_only=False, secret=SECRET))
    service = NAMED[sender]

    async def send(sample, **signing):
        signed = service.signed(sample, f"{URL}?a=b%20c", **signing)
        text = signed.body.decode()
        answer = await cloud.send(text, headers=signed.headers, query="a=b%20c")
        return answer["status"]

    story = service.story()
    assert await send(story[0], secret="whsec_b3RoZXI=") == 401
    assert [await send(it) for it in story] == service.answers
    assert len(destination.effects("relay")) == 2


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
async def test_the_signature_covers_the_bytes_that_were_sent(
    home, cloud, relay, destination, charset
):
    await home.configure(relay(local_only=False, secret=SECRET))
    text = '{ "id":"buzón" }\r\n'
    signature = hmac.new(SECRET.encode(), text.encode(charset), "sha256").hexdigest()
    headers = {
        "content-type": f"application/json; charset={charset}",
        "x-hub-signature-256": f"sha256={signature}",
    }
    assert await cloud.said(text, headers=headers) == (202, "claimed")
    assert [it.body for it in destination.effects("relay")] == [text.encode(charset)]


async def test_the_sender_gets_the_status_the_body_and_its_type(home, cloud, relay):
    wanted = [{"condition": "template", "value_template": "{{ trigger.json.id > 0 }}"}]
    await home.configure(relay(local_only=False, conditions=wanted))

    assert await cloud.send('{"id": 1}') == {
        "status": 202,
        "body": '{"outcome": "claimed"}',
        "headers": {"Content-Type": "application/json"},
    }
    assert await cloud.send("", method="GET", query="hub.challenge=%C3%B1") == {
        "status": 200,
        "body": "ñ",
        "headers": {"Content-Type": "text/plain"},
    }
    assert (await cloud.send('{"id": 0}'))["status"] == 204
    assert await cloud.said('{"id": 1, "more": 2}') == (422, "conflict")
    assert await cloud.said("{") == (400, "bad_body")
    assert await cloud.said(" " * MIB + "{}") == (413, "too_large")


async def test_an_event_by_the_cloud_and_directly_acts_once(
    home, cloud, post, relay, destination
):
    await home.configure(relay(local_only=False))
    assert await cloud.said() == (202, "claimed")
    assert (await post({"id": "a"})).status == 200
    assert destination.ids("relay") == ["a"]


async def test_a_local_webhook_refuses_the_cloud_and_says_so(
    home, cloud, relay, destination
):
    await home.configure(relay())
    assert await cloud.said(headers=JSON | {"X-Forwarded-For": "127.0.0.1"}) == (
        404,
        "unknown",
    )
    assert not destination.calls("relay")
    (address,) = await async_addresses(home.hass)
    assert address.last.refusal == "unknown"


async def test_an_event_that_was_not_taken_never_gets_a_success(
    home, cloud, relay, destination
):
    await home.configure(relay(local_only=False) | {"initial_state": False})
    assert await cloud.said() == (503, "off")
    await home.configure(relay(local_only=False, url="no address"))
    assert await cloud.said() == (503, "off")
    await home.configure(relay(local_only=False) | {"initial_state": True})
    with patch.object(view, "open_delivery", side_effect=RuntimeError):
        assert await cloud.said() == (500, "error")
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    assert await cloud.said() == (503, "deferred")
    assert not destination.calls("relay")

    await home.hass.config_entries.async_setup(home.entry.entry_id)
    assert (await cloud.send())["status"] == 200
    assert await home.settled("relay", "a") == "done"
    assert destination.ids("relay") == ["a"]


async def test_no_moment_of_a_reload_leaves_the_answer_to_home_assistant(
    home, cloud, relay
):
    await home.configure(relay(local_only=False))
    reloading = asyncio.create_task(home.configure(relay(local_only=False, retries=1)))
    message = {"cloudhook_id": "run_once_hook", "method": "GET", "query": ""}
    message |= {"headers": {}, "body": ""}
    while not reloading.done():
        assert (await cloud.client.async_webhook_message(message))["body"]
        await asyncio.sleep(0)
    assert await cloud.said() == (202, "claimed")


async def test_the_cloud_is_told_to_come_back_while_home_assistant_starts(
    hass, enable_custom_integrations
):
    hass.set_state(CoreState.not_running)
    options = {"webhook_id": "hook", "local_only": False}
    hook = {"trigger": "run_once.webhook", "options": options}
    config = {"automation": [plain("job", {"event": "x"}) | {"triggers": [hook]}]}
    assert await async_setup_component(hass, "automation", config)
    await hass.async_block_till_done(True)
    MockConfigEntry(domain=DOMAIN).add_to_hass(hass)
    assert await async_setup_component(hass, DOMAIN, {})

    request = webhook.MockRequest(b"{}", "cloud", "POST")
    answer = await webhook.async_handle_webhook(hass, "run_once_hook", request)
    assert answer.status == 503


async def test_home_assistants_own_trigger_keeps_the_same_id(
    home, cloud, relay, destination
):
    theirs = {"trigger": "webhook", "webhook_id": "hook", "local_only": False}
    other = plain("plain", post_step("plain")) | {"triggers": [theirs]}
    await home.configure(relay(local_only=False))
    await home.configure(relay(local_only=False), other)
    await cloud.expose("hook")

    assert await cloud.said('{"id": "ours"}') == (202, "claimed")
    await cloud.send(to="hook")
    assert (destination.ids("relay"), destination.ids("plain")) == (["ours"], ["a"])


async def test_the_clouds_page_and_ours_offer_the_webhooks_for_the_internet(
    home, cloud, relay, hass_ws_client
):
    socket = await hass_ws_client()

    async def ask(command):
        await socket.send_json_auto_id({"type": command})
        return (await socket.receive_json())["result"]

    async def addresses():
        items = (await ask("run_once/webhooks"))["items"]
        return [(it["cloud_id"], it["cloud_url"]) for it in items]

    near, new = relay("near", webhook_id="near"), relay("new", webhook_id="new")
    new["use_blueprint"]["input"]["local_only"] = False
    await home.configure(relay(local_only=False), near, new)
    listed = {it["webhook_id"]: it["name"] for it in await ask("webhook/list")}
    assert listed == {"run_once_hook": "relay", "run_once_new": "new"}
    assert await addresses() == [(None, None)] * 3

    home.hass.data[DATA_CLOUD].id_token = "signed in"
    assert await addresses() == [
        ("run_once_hook", URL),
        (None, None),
        ("run_once_new", None),
    ]
    await home.configure()
    assert await ask("webhook/list") == []
