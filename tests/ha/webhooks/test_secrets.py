"""With a secret, only signed requests act, and no credential is kept."""

from base64 import b64encode
from datetime import timedelta
import hmac

from multidict import CIMultiDict
import pytest
from shopify_app import ShopifyApp

from custom_components.run_once.sources.webhooks.receiving import Received
from custom_components.run_once.sources.webhooks.signatures import body_hmac
from homeassistant.util import dt as dt_util
from rig.behaviours import status
from tests.senders import NAMED, SECRET, Sample

from .sending import said

SIGNING = [name for name, it in NAMED.items() if it.sign]
TIMED = ["Standard Webhooks", "Svix", "Stripe", "Mux", "Slack", "Zoom", "Twitch"]
TOKENS = ["GitLab", "Telegram"]
URL = "https://home.example.com/api/run_once/webhook/hook"
BODY = b'{"id": "a"}'


@pytest.fixture
def send(post):
    async def send(sample):
        headers = sample.headers | {"Host": "home.example.com"}
        return await post(sample.body, headers=headers)

    return send


def signed(sender, **options):
    service = NAMED[sender]
    return service.signed(service.story()[0], URL, **options)


@pytest.mark.parametrize("sender", SIGNING)
async def test_only_the_senders_own_signature_acts(
    home, send, relay, destination, sender
):
    await home.configure(relay(secret=SECRET))
    good = signed(sender)
    bad = [
        NAMED[sender].story()[0],
        signed(sender, secret="whsec_b3RoZXI="),
        Sample(good.body, dict.fromkeys(good.headers, "t=é,v1,=")),
    ]
    if sender not in TOKENS:
        bad.append(Sample(good.body + b" ", good.headers))
    assert [(await send(it)).status for it in bad] == [401] * len(bad)
    assert not await home.letters()
    assert not destination.calls("relay")
    assert (await send(good)).status == NAMED[sender].accepted
    assert len(destination.effects("relay")) == 1


@pytest.mark.parametrize("sender", TIMED)
async def test_a_signature_from_another_time_is_refused(home, send, relay, sender):
    await home.configure(relay(secret=SECRET))
    now = dt_util.utcnow()
    for minutes in (-11, 11):
        answer = await send(signed(sender, at=now + timedelta(minutes=minutes)))
        assert await said(answer) == (401, "stale_signature")
    assert (await send(signed(sender, at=now - timedelta(minutes=4)))).status == 202


async def test_a_stale_signature_does_not_pass_as_another_senders(home, send, relay):
    await home.configure(relay(secret=SECRET))
    old = signed("Stripe", at=dt_util.utcnow() - timedelta(days=1))
    time, signature = (
        it[2:].lstrip("=") for it in old.headers["Stripe-Signature"].split(",")
    )
    headers = {
        "X-Hub-Signature-256": f"sha256={signature}",
        "Content-Type": "text/plain",
    }
    assert (await send(Sample(f"{time}.".encode() + old.body, headers))).status == 401


@pytest.mark.parametrize(
    ("sender", "header", "other"),
    [("Stripe", "Stripe-Signature", "v1=00,"), ("Svix", "svix-signature", "v1,AA== ")],
)
async def test_one_good_signature_of_several_is_enough(
    home, send, relay, sender, header, other
):
    await home.configure(relay(secret=SECRET))
    sample = signed(sender)
    sample.headers[header] = other + sample.headers[header]
    assert (await send(sample)).status == 202


async def test_githubs_published_example(home, post, relay):
    await home.configure(relay(secret="It's a Secret to Everybody"))
    signature = "757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
    headers = {"X-Hub-Signature-256": f"sha256={signature}"}
    assert (await post("Hello, World!", headers=headers)).status == 202


async def test_the_published_example_of_standard_webhooks(home, post, relay, clock):
    await home.configure(relay(secret="whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"))
    headers = {
        "webhook-id": "msg_p5jXN8AQM9LWM0D4loKWxJek",
        "webhook-timestamp": "1614265330",
        "webhook-signature": "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=",
    }
    # The signature is right, or the answer would not speak of its age.
    answer = await post('{"test": 2432232314}', headers=headers)
    assert await said(answer) == (401, "stale_signature")


def test_the_value_in_woocommerces_own_tests():
    request = Received("POST", "", "", {}, CIMultiDict(), b"secret")
    assert body_hmac(
        request, "GBDo00G55h6IiV+6CxqivQPLbI//KzaOZm747971tPs=", ""
    ).matches()


def test_shopifys_library_accepts_what_these_tests_sign_for_it():
    sample = signed("Shopify")
    request = {
        "method": "POST",
        "headers": sample.headers,
        "body": sample.body.decode(),
    }
    assert ShopifyApp("id", SECRET).verify_webhook_req(request).ok


def mac(digest, secret):
    return hmac.digest(secret.encode(), BODY, digest)


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("X-Door", lambda secret: secret),
        ("Authorization", lambda secret: f"Bearer {secret}"),
        (
            "Authorization",
            lambda it: "Basic " + b64encode(f"me:{it}".encode()).decode(),
        ),
        ("X-Check", lambda secret: mac("sha256", secret).hex()),
        ("X-Check", lambda secret: "sha1=" + mac("sha1", secret).hex().upper()),
        ("X-Check", lambda secret: b64encode(mac("sha512", secret)).decode()),
    ],
)
async def test_a_named_header_holds_a_token_or_an_hmac(
    home, post, relay, header, value
):
    await home.configure(relay(secret=SECRET, secret_header=header.lower()))
    tries = {}, {header: value("other")}, {header: value(SECRET)}
    answers = [await said(await post(BODY, headers=it)) for it in tries]
    assert answers == [(401, "unsigned"), (401, "wrong_signature"), (202, "claimed")]


async def test_the_name_may_be_that_of_a_query_parameter(home, post, relay):
    await home.configure(relay(secret=SECRET, secret_header="code"))
    answers = [await post(BODY, params={"code": it}) for it in ("other", SECRET)]
    assert [it.status for it in answers] == [401, 202]


async def test_naming_a_known_header_shuts_out_the_other_schemes(home, send, relay):
    await home.configure(relay(secret=SECRET, secret_header="Stripe-Signature"))
    assert [(await send(signed(it))).status for it in ("GitHub", "Stripe")] == [
        401,
        202,
    ]


async def test_automations_that_share_an_id_each_check_their_own_secret(
    home, send, relay, destination
):
    await home.configure(relay("one", secret="other"), relay("two", secret=SECRET))
    assert (await send(signed("GitHub"))).status == 202
    assert (len(destination.calls("one")), len(destination.calls("two"))) == (0, 1)


@pytest.mark.parametrize(
    ("inputs", "cure"),
    [
        ({"secret": 83}, "put the secret in quotes"),
        ({"secret": None}, "expected text"),
        ({"secret_header": "X-Api-Key"}, "needs a secret"),
        ({"url": "books.example.com/invoices"}, "begins with http"),
    ],
)
async def test_a_mistake_in_the_options_is_named_and_lets_nothing_in(
    home, post, relay, caplog, inputs, cure
):
    await home.configure(relay(**inputs))
    assert cure in caplog.text
    assert await said(await post(BODY)) == (503, "off")


async def test_refusals_log_one_line_an_hour(home, post, relay, caplog):
    await home.configure(relay(secret=SECRET, webhook_id="private-id"))
    for hours in (0, 0, 0, 1):
        await home.advance(hours=hours)
        await post(BODY, to="private-id", headers={"X-Hub-Signature-256": "guess"})
    lines = [it.message for it in caplog.records if it.levelname == "WARNING"]
    refusals = [it for it in lines if "automation.relay refused" in it]
    assert len(refusals) == 2
    assert not [it for it in lines if "guess" in it or "private-id" in it]


async def test_a_condition_on_a_credential_goes_on_working(
    home, post, relay, destination
):
    destination.script("relay", status(503))
    checks = "trigger.headers['X-Api-Key'] == 'k' and trigger.query.get('token') == 't'"
    condition = {"condition": "template", "value_template": f"{{{{ {checks} }}}}"}
    await home.configure(relay(conditions=[condition]))
    answer = await post({"id": "a"}, headers={"x-api-key": "k"}, params={"token": "t"})
    assert answer.status == 202
    assert await home.settled("relay", "a") == "done"
