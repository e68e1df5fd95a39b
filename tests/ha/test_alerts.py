"""Dead letters reach a phone, whose buttons act on them."""

import pytest

from homeassistant.helpers import device_registry as dr
from homeassistant.setup import async_setup_component
from rig.behaviours import DROP, OK, status
from tests.configs import by_hand, claim, from_blueprint, guard, post

PRESSED = "mobile_app_notification_action"


class Phone:
    """A companion app, whose push service is the destination."""

    def __init__(self, home, destination, client, name):
        self._home, self._destination, self._client = home, destination, client
        self._name = name

    async def register(self, **own):
        about = ("app_id", "app_name", "app_version", "device_name", "device_id")
        device = ("manufacturer", "model", "os_name", "os_version")
        push = {"push_token": "t", "push_url": self._destination.url(self._name)}
        answer = await self._client.post(
            "/api/mobile_app/registrations",
            json=dict.fromkeys(about + device, self._name) | {"app_data": push} | own,
        )
        self._webhook_id = (await answer.json())["webhook_id"]
        hass = self._home.hass
        await self._home.finish()
        entry = hass.config_entries.async_entries("mobile_app")[-1]
        [found] = dr.async_entries_for_config_entry(dr.async_get(hass), entry.entry_id)
        self.id = found.id
        return self

    @property
    def notices(self):
        return [call.json for call in self._destination.calls(self._name)]

    async def press(self, notice, title):
        data = {"event_type": PRESSED, "event_data": button(notice, title)}
        await self._client.post(
            f"/api/webhook/{self._webhook_id}",
            json={"type": "fire_event", "data": data},
        )
        await self._home.finish()


def button(notice, title):
    [found] = (it for it in notice["data"]["actions"] if it["title"] == title)
    return {"action": found["action"]}


def alert(name="alert", **inputs):
    return from_blueprint("dead_letter_alert", name, **inputs)


@pytest.fixture
async def phone(home, destination, hass_client):
    assert await async_setup_component(home.hass, "mobile_app", {})
    # It sets up more in the background, and a test client freezes the routes.
    await home.finish(background=True)
    return await Phone(home, destination, await hass_client(), "admin").register()


@pytest.fixture
async def start(home, phone, destination):
    """Configure an alert, and a job that the destination refuses."""

    async def start(*more, scripts=(), **inputs):
        destination.behave("job", status(400))
        notify = alert(**{"phones": [phone.id]} | inputs)
        await home.configure(guard("job", retries=0), notify, *more, **dict(scripts))
        await home.advance(seconds=31)

    return start


async def notice_for(home, phone, *ids):
    await home.deliver("job", *ids, secret="payload")
    await home.advance(seconds=31)
    return phone.notices[-1]


async def pass_minutes(home, minutes):
    for _ in range(minutes):
        await home.advance(minutes=1)


async def test_a_letter_gives_a_notice_without_its_payload(home, phone, start):
    await start()
    assert not phone.notices
    notice = await notice_for(home, phone, "a")
    assert notice["title"] == "Run Once: something went wrong"
    assert notice["message"].startswith("job: HTTP 400")
    assert "payload" not in str(notice)
    await pass_minutes(home, 70)
    assert len(phone.notices) == 1


async def test_100_letters_give_one_notice(home, phone, start):
    await start()
    await notice_for(home, phone, *range(100))
    await pass_minutes(home, 20)
    assert [it["title"] for it in phone.notices] == ["Run Once: 100 things went wrong"]


async def test_a_trickle_gives_one_summary_in_place_of_the_alert(home, phone, start):
    await start()
    for number in range(20):
        await home.deliver("job", number)
        await pass_minutes(home, 2)
    await pass_minutes(home, 40)
    first, summary = phone.notices
    assert summary["title"] == "Run Once: 20 things went wrong"
    assert summary["data"]["tag"] == first["data"]["tag"]

    later = await notice_for(home, phone, "later")
    assert later["title"] == "Run Once: something went wrong"
    assert later["data"]["tag"] != first["data"]["tag"]


async def test_an_outage_without_end_is_summed_up_each_hour(home, phone, start):
    await start()
    for number in range(26):
        await home.deliver("job", number)
        await pass_minutes(home, 5)
    assert len(phone.notices) == 3


async def test_a_letter_that_is_closed_in_time_gives_no_notice(home, phone, start):
    await start()
    await home.deliver("job", "a")
    await home.ask("discard", all=True)
    await pass_minutes(home, 2)
    assert not phone.notices


async def test_letters_from_while_it_was_off_are_told_once(home, phone, start):
    await start()
    for ids in (["a"], []):
        await home.call("automation.turn_off", entity_id="automation.alert")
        await home.deliver("job", *ids)
        await home.call("automation.turn_on", entity_id="automation.alert")
        await pass_minutes(home, 20)
    assert len(phone.notices) == 1


async def test_a_notice_waits_for_a_store_that_is_down(home, phone, start):
    await start()
    await home.deliver("job", "a")
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    await pass_minutes(home, 2)
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await pass_minutes(home, 1)
    assert len(phone.notices) == 1


async def test_only_the_named_scopes_are_told(home, phone, start, destination):
    destination.behave("other", status(400))
    await start(guard("other"), scopes=["job"])
    await home.deliver("other", "x")
    assert (await notice_for(home, phone, "a"))[
        "title"
    ] == "Run Once: something went wrong"


async def test_the_notice_is_in_the_language_of_the_home(home, phone, start):
    home.hass.config.language = "es"
    await start()
    assert (await notice_for(home, phone, "a"))["title"] == "Run Once: algo ha fallado"


@pytest.mark.parametrize("phones", [[], ["removed"]])
async def test_other_actions_run_without_a_phone(home, start, destination, phones):
    post = {"url": destination.url("errors"), "forward": True}
    await start(phones=phones, actions=[{"action": "run_once.request", "data": post}])
    await home.deliver("job", "a", "b")
    await home.advance(seconds=31)
    [call] = destination.calls("errors")
    assert call.json["count"] == 2
    assert {letter["key"] for letter in call.json["letters"]} == {"a", "b"}


@pytest.mark.parametrize("chosen", [0, 1])
async def test_of_two_phones_with_one_name_the_chosen_one_is_told(
    home, start, destination, hass_client, chosen
):
    client = await hass_client()
    phones = [
        await Phone(home, destination, client, name).register(device_name="iPhone")
        for name in ("hers", "his")
    ]
    await start(phones=[phones[chosen].id])
    await notice_for(home, phones[chosen], "a")
    assert [len(it.notices) for it in phones] == [1 - chosen, chosen]


@pytest.mark.parametrize("failure", [status(503), status(429), DROP])
@pytest.mark.parametrize("level", ["WARNING", "CRITICAL"])
async def test_a_failed_alert_goes_later_to_the_phone_that_missed_it(
    home, phone, start, destination, hass_client, caplog, failure, level
):
    caplog.set_level(level, "homeassistant.components.mobile_app")
    away = await Phone(home, destination, await hass_client(), "away").register()
    destination.behave("away", failure)
    await start(phones=[away.id, phone.id])
    notice = await notice_for(home, phone, "a")
    await pass_minutes(home, 30)
    failed = len(away.notices)
    destination.behave("away", OK)
    await pass_minutes(home, 30)
    [late] = away.notices[failed:]
    assert (late["message"], late["data"]) == (notice["message"], notice["data"])
    assert len(phone.notices) == 1


async def test_a_summary_takes_the_place_of_an_alert_that_is_still_unsent(
    home, phone, start, destination
):
    destination.behave("admin", status(503))
    await start()
    await notice_for(home, phone, "a")
    await home.deliver("job", "b")
    await pass_minutes(home, 20)
    destination.behave("admin", OK)
    await pass_minutes(home, 5)
    titles = [effect.json["title"] for effect in destination.effects("admin")]
    assert titles == ["Run Once: 2 things went wrong"]


async def test_a_late_alert_says_that_its_letters_have_closed(
    home, phone, start, destination
):
    destination.script("admin", status(503))
    await start()
    await notice_for(home, phone, "a")
    await home.ask("discard", all=True)
    await pass_minutes(home, 1)
    [late] = (effect.json for effect in destination.effects("admin"))
    assert late["message"].startswith("These dead letters are already closed.\njob: ")
    assert late["data"]["actions"] == []


async def test_other_actions_outlast_an_outage_and_the_phone_hears_once(
    home, phone, start, destination
):
    destination.behave("report", status(503))
    await start(actions=[post("first"), post("report")])
    await notice_for(home, phone, "a")
    await pass_minutes(home, 30)
    destination.behave("report", OK)
    await pass_minutes(home, 20)
    assert destination.ids("first") == destination.ids("report") == ["a"]
    assert len(phone.notices) == 1
    assert [letter["scope"] for letter in await home.letters()] == ["job"]


async def test_send_alert_refuses_another_trigger(home, phone, caplog):
    step = {"action": "run_once.send_alert", "data": {"phones": [phone.id]}}
    await home.configure(by_hand("job", step))
    await home.deliver("job", "a")
    assert "with the trigger run_once.dead_letters" in caplog.text
    assert not phone.notices


@pytest.mark.parametrize(
    ("way", "alerts"), [("claim", 1), ("script", 1), ("automation", 3)]
)
async def test_a_failing_alert_does_not_loop(home, start, destination, way, alerts):
    destination.behave("errors", status(400))
    failing = [
        *claim(key="{{ now().timestamp() }}"),
        {"action": "run_once.request", "data": {"url": destination.url("errors")}},
    ]
    listener = {
        "id": "listener",
        "triggers": [{"trigger": "event", "event_type": "tell"}],
        "actions": failing,
    }
    ways = {
        "claim": failing,
        "script": [{"action": "script.tell"}],
        "automation": [{"event": "tell"}],
    }
    await start(listener, scripts={"tell": {"sequence": failing}}, actions=ways[way])
    await home.deliver("job", "a")
    await pass_minutes(home, 120)
    assert len(destination.calls("errors")) == alerts
    # The rest of an alert that stopped at its script has a letter too.
    assert len(await home.letters()) == 1 + alerts + (way == "script")

    await home.deliver("job", "b")
    await pass_minutes(home, 1)
    assert len(destination.calls("errors")) == alerts + 1


async def test_replay_acts_once_and_only_on_the_notice(home, phone, start, destination):
    await start(alert("second", gather=5))
    notice = await notice_for(home, phone, "a", "b")
    await home.deliver("job", "later")
    await pass_minutes(home, 16)
    destination.behave("job", OK)
    await phone.press(notice, "Replay")
    await home.settled("job", "a")
    await home.settled("job", "b")
    assert len(phone.notices) == 2
    await phone.press(notice, "Replay")
    assert phone.notices[-1]["message"] == "These dead letters are already closed."
    assert sorted(destination.ids("job")) == ["a", "b"]
    assert [letter["key"] for letter in await home.letters()] == ["later"]


async def test_discard_closes_only_the_letters_of_the_notice(home, phone, start):
    await start()
    notice = await notice_for(home, phone, "a")
    await home.deliver("job", "later")
    await phone.press(notice, "Discard")
    assert [letter["key"] for letter in await home.letters()] == ["later"]


async def test_a_replay_that_fails_is_told_soon(home, phone, start):
    await start()
    await phone.press(await notice_for(home, phone, "a"), "Replay")
    await home.settled("job", "a")
    await home.advance(seconds=31)
    assert len(phone.notices) == 2


async def test_a_letter_in_doubt_is_not_replayed_and_the_phone_hears_why(
    home, phone, start, destination
):
    await start()
    destination.script("job", DROP)
    await home.deliver("job", "doubtful")
    notice = await notice_for(home, phone, "clean")
    destination.behave("job", OK)
    await phone.press(notice, "Replay")
    await home.settled("job", "clean")
    assert destination.ids("job") == ["clean"]
    replayed, left = phone.notices[-1]["message"].splitlines()
    assert replayed == "Being replayed: 1."
    assert "may have taken effect: 1" in left


async def test_an_open_breaker_gives_the_buttons_back(home, phone, start, destination):
    await start()
    await home.configure(guard("job", breaker="job"), alert(phones=[phone.id]))
    notice = await notice_for(home, phone, "a")
    for _ in range(5):
        await home.call("run_once.record_failure", breaker="job")
    await phone.press(notice, "Replay")
    reply = phone.notices[-1]
    assert "breaker is open" in reply["message"]
    destination.behave("job", OK)
    await home.call("run_once.reset_breaker", breaker="job")
    await phone.press(reply, "Replay")
    assert await home.settled("job", "a") == "done"


async def test_a_press_while_the_store_is_down_gives_the_buttons_back(
    home, phone, start
):
    await start()
    notice = await notice_for(home, phone, "a")
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    await phone.press(notice, "Discard")
    assert "database is down" in phone.notices[-1]["message"]
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await phone.press(phone.notices[-1], "Discard")
    assert not await home.letters()


@pytest.mark.parametrize("title", ["Replay", "Discard"])
async def test_only_an_admin_can_press(
    home, phone, start, destination, hass_client, hass_read_only_access_token, title
):
    client = await hass_client(hass_read_only_access_token)
    guest = await Phone(home, destination, client, "guest").register()
    await start(phones=[phone.id, guest.id])
    notice = await notice_for(home, guest, "a")
    destination.behave("job", OK)
    await guest.press(notice, title)
    home.hass.bus.async_fire(PRESSED, button(notice, title))
    await home.advance(seconds=5)
    assert "Only an administrator" in guest.notices[-1]["message"]
    assert len(phone.notices) == 1
    assert not destination.effects("job")
    assert await home.reasons() == ["failed"]


async def test_an_alert_that_was_off_is_told_what_another_has_heard(
    home, phone, start, destination
):
    await start(alert("report", actions=[post("report")]))
    await home.call("automation.turn_off", entity_id="automation.alert")
    await home.deliver("job", "a")
    await home.until(lambda: destination.effects("report"), step=1)
    await home.call("automation.turn_on", entity_id="automation.alert")
    await home.until(lambda: phone.notices, step=1)
    assert len(destination.effects("report")) == 1
