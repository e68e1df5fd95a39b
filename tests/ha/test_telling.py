"""Who hears of a letter, how soon, and in which words."""

# ruff: noqa: F811 - the tests take the imported fixtures

import pytest

from homeassistant.components.automation.config import async_validate_config_item
from homeassistant.helpers import issue_registry as ir
from rig.behaviours import OK, status
from tests.configs import guard, plain, post

from .appliances import become, do, house, let_pass, start  # noqa: F401
from .test_alerts import alert, phone  # noqa: F401

CLOSE = do("valve.close_valve", "valve.main")
LEAK = plain("leak", CLOSE, alias="Leak")


async def set_up(home, phone, *automations, **inputs):
    """Protect the plain ones of some automations, and add an alert."""
    await home.configure(*automations, alert(phones=[phone.id], **inputs))
    for automation in automations:
        if "actions" in automation:
            entity_id = f"automation.{automation['id']}"
            await home.call("run_once.protect", entity_id=entity_id)
    await home.advance(seconds=31)


@pytest.fixture
def valve(house):
    """Ask for this before `phone`, whose client lets no more views be added."""
    house["valve.main"].show(name="Main valve", available=False)
    return house["valve.main"]


def severity(home, scope):
    issue = ir.async_get(home.hass).async_get_issue("run_once", f"dead_letters_{scope}")
    return issue and issue.severity


def notifications(home):
    return list(home.hass.data.get("persistent_notification", {}).values())


async def fail_five(home, destination):
    for number in range(5):
        destination.behave(f"job{number}", status(400))
        await home.deliver(f"job{number}", "a")
        await home.advance(seconds=1)


FIVE = [guard(f"job{number}") for number in range(5)]


async def test_an_urgent_letter_is_told_at_once_and_everywhere(home, valve, phone):
    await set_up(home, phone, LEAK)
    home.fire("leak", "a", secret="payload")
    await let_pass(home, 8, step=1)
    [notice], [shown] = phone.notices, notifications(home)
    assert notice["title"] == shown["title"] == "Urgent: Leak"
    assert notice["message"] == "Leak: Could not close Main valve. Still trying."
    assert notice["data"]["priority"] == "high"
    assert shown["message"] == (
        "Could not close Main valve.\n\n"
        "[See it in Run Once](/run-once/letters?scope=leak)"
    )
    assert severity(home, "leak") == "error"

    valve.show(available=True)
    await let_pass(home, 5, step=1)
    await let_pass(home, 1800, step=300)
    assert (notifications(home), severity(home, "leak")) == ([], None)
    assert len(phone.notices) == 1


async def test_a_notification_holds_no_error_and_outlasts_a_reload(
    home, phone, destination
):
    smoke = {"trigger": "state", "entity_id": "binary_sensor.smoke", "to": "on"}
    await become(home, "binary_sensor.smoke", "off", device_class="smoke")
    await set_up(home, phone, plain("smoke", post("pager"), triggers=[smoke]))
    destination.behave("pager", status(400))
    await become(home, "binary_sensor.smoke", "on", device_class="smoke")
    await let_pass(home, 3, step=1)
    [before] = notifications(home)
    assert before["message"].startswith("It could not finish.\n\n[See")
    await home.hass.config_entries.async_reload(home.entry.entry_id)
    await let_pass(home, 3, step=1)
    assert [it["message"] for it in notifications(home)] == [before["message"]]
    assert len(phone.notices) == 1


async def test_a_dismissed_notification_stays_away(home, valve, phone, destination):
    await set_up(home, phone, LEAK, *FIVE)
    await start(home, "leak")
    await let_pass(home, 8, step=1)
    home.hass.data["persistent_notification"].popitem()
    await fail_five(home, destination)
    assert not notifications(home)


async def test_a_leak_is_named_before_five_later_letters(
    home, valve, phone, destination
):
    await set_up(home, phone, LEAK, *FIVE)
    await start(home, "leak")
    await let_pass(home, 8, step=1)
    await fail_five(home, destination)
    await let_pass(home, 1200, step=120)
    _, summary = phone.notices
    names = [line.partition(":")[0] for line in summary["message"].splitlines()]
    assert names[:5] == ["Leak", "job4", "job3", "job2", "job1"]
    assert summary["message"].endswith("Other automations with trouble: 1")
    assert summary["title"] == "Urgent: Leak"


async def test_a_leak_does_not_wait_for_the_summary_of_an_outage(
    home, valve, phone, destination
):
    await set_up(home, phone, LEAK, *FIVE)
    await fail_five(home, destination)
    await home.advance(seconds=31)
    await start(home, "leak")
    await let_pass(home, 8, step=1)
    titles = [notice["title"] for notice in phone.notices]
    assert titles == ["Run Once: 5 things went wrong", "Urgent: Leak"]


async def test_a_sensor_that_flaps_does_not_flood_the_phone(home, valve, phone):
    await set_up(home, phone, LEAK | {"mode": "parallel"})
    for number in range(8):
        home.fire("leak", number)
        await let_pass(home, 8, step=1)
    assert len(phone.notices) == 3


async def test_the_buttons_act_on_one_automation_and_offer_the_next(
    home, phone, destination
):
    await set_up(home, phone, *FIVE)
    await fail_five(home, destination)
    await home.advance(seconds=31)
    await phone.press(phone.notices[-1], "Discard: job4")
    assert len(await home.letters()) == 4
    assert phone.notices[-1]["title"] == "Run Once: 4 things went wrong"
    destination.behave("job3", OK)
    await phone.press(phone.notices[-1], "Replay: job3")
    await home.settled("job3", "a")
    assert {it["scope"] for it in await home.letters()} == {"job0", "job1", "job2"}
    assert [len(destination.calls(f"job{it}")) for it in range(5)] == [1, 1, 1, 2, 1]


@pytest.mark.parametrize("recovers", [True, False])
async def test_work_that_is_being_retried_is_not_told_for_two_minutes(
    home, phone, destination, recovers
):
    await set_up(home, phone, guard("job", give_up_after=3600))
    destination.behave("job", status(503))
    await home.deliver("job", "a")
    await let_pass(home, 5, step=1)
    assert [it["retrying"] for it in await home.letters()] == [True]
    await let_pass(home, 40, step=5)
    if recovers:
        destination.behave("job", OK)
    await let_pass(home, 70, step=5)
    assert (phone.notices, severity(home, "job")) == ([], None)
    await let_pass(home, 50, step=5)
    assert len(phone.notices) == (not recovers)
    assert severity(home, "job") == (None if recovers else "warning")
    assert not notifications(home)


async def test_work_that_gives_up_early_is_told_without_the_wait(home, house, phone):
    house["light.hall"].show(name="Hall", available=False)
    await set_up(home, phone, plain("job", do("light.turn_on", "light.hall")))
    await home.call("run_once.protect", entity_id="automation.job", give_up_after=20)
    await start(home)
    await let_pass(home, 70, step=5)
    assert [it["message"] for it in phone.notices] == ["job: Could not turn on Hall."]
    assert severity(home, "job") == "warning"


@pytest.mark.parametrize(
    ("scopes", "told"),
    [
        (["", " ", None], 2),
        (["17", ""], 1),
        (["automation.night_job"], 1),
        ([" night job "], 1),
    ],
)
async def test_an_alert_takes_names_and_entity_ids_and_ignores_blank_rows(
    home, phone, destination, scopes, told
):
    job = guard("job") | {"id": "17", "alias": "Night job"}
    await set_up(home, phone, job, guard("other"), scopes=scopes)
    for name in ("other", "job"):
        destination.behave(name, status(400))
        await home.deliver(name, "a")
        await home.advance(seconds=1)
    await home.advance(seconds=31)
    [notice] = phone.notices
    assert notice["message"].startswith("Night job: HTTP 400")
    assert len(notice["message"].splitlines()) == told


@pytest.mark.parametrize("inputs", [{}, {"phones": [""], "actions": []}])
async def test_an_alert_that_tells_nobody_is_refused(home, inputs):
    with pytest.raises(Exception, match="would tell nobody"):
        await async_validate_config_item(home.hass, "alert", alert(**inputs))


async def test_an_alert_that_only_notifies_a_phone_is_done(home, phone, destination):
    await set_up(home, phone, guard("job"))
    destination.behave("job", status(400))
    await home.deliver("job", "a")
    await home.advance(seconds=31)
    history = await home.ask("history", scope="alert")
    assert [it["outcome"] for it in history["operations"]] == ["done"]


async def test_an_alert_that_is_run_by_hand_sends_a_test(home, phone, destination):
    event = {"id": "{{ trigger.title }}"}
    report = post("report") | {"data": {"name": "report", "event": event}}
    await set_up(home, phone, actions=[report])
    for _ in range(2):
        await home.call("automation.trigger", entity_id="automation.alert")
    await home.advance(minutes=5)
    first, _ = phone.notices
    assert first["message"].startswith("Your alert works.")
    assert destination.ids("report") == ["Run Once: a test"] * 2
    assert not await home.letters()


def listener(**trigger):
    return plain("mine", post("report"), triggers=[trigger])


@pytest.mark.parametrize(
    ("automation", "found"),
    [
        (plain("mine"), []),
        (alert(phones=["a phone that was removed"]), []),
        (alert(actions=[post("report")]), [True]),
        (alert(actions=[post("report")]) | {"initial_state": False}, [False]),
        (listener(trigger="run_once.dead_letters"), [True]),
        (listener(trigger="run_once.dead_letters", enabled=False), []),
        (listener(trigger="event", event_type="run_once_dead_letter"), [True]),
        (listener(trigger="state", entity_id="event.run_once_dead_letter"), [True]),
        (listener(trigger="state", entity_id="event.doorbell"), []),
        (listener(trigger="no such trigger"), []),
    ],
)
async def test_the_panel_knows_which_automations_are_alerts(
    home, hass_ws_client, automation, found
):
    await home.configure(automation)
    client = await hass_ws_client(home.hass)
    await client.send_json_auto_id({"type": "run_once/alerts"})
    answer = (await client.receive_json())["result"]
    assert [it["on"] for it in answer["alerts"]] == found
