"""Faults other than duplicates are found, and what only resembles them is not."""

import asyncio

import pytest
from pytest_homeassistant_custom_component.common import CLIENT_ID, async_mock_service

from custom_components.run_once.core.watching.floods import RUNS_A_SECOND, Pace
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from rig.behaviours import status
from tests.configs import on_event, post

from .test_diagnose import RING, causes, change, on_state, only, plain, say

GO_ON = {"continue_on_error": True}
HANG = {"action": "test.hang"}
BREAK = {"action": "test.break"}


@pytest.fixture(autouse=True)
async def rings(home):
    async def hang(_):
        await asyncio.Event().wait()

    def fail(_):
        raise HomeAssistantError("The code 4711 is wrong")

    home.hass.services.async_register("test", "hang", hang)
    home.hass.services.async_register("test", "break", fail)
    yield async_mock_service(home.hass, "test", "ring")
    await home.configure()


@pytest.fixture
async def ask(home, hass_ws_client, hass_admin_user):
    """Send a command. No connection or token outlasts a jump of the clock."""
    auth = home.hass.auth
    login = await auth.async_create_refresh_token(hass_admin_user, CLIENT_ID)

    async def send(command, **data):
        client = await hass_ws_client(home.hass, auth.async_create_access_token(login))
        await client.send_json_auto_id({"type": f"run_once/{command}", **data})
        answer = await client.receive_json()
        await client.close()
        return answer["result"] if answer["success"] else answer["error"]

    return send


async def protect(home, **settings):
    await home.call("run_once.protect", entity_id="automation.a", **settings)


async def let_pass(home, **duration):
    """Move the clock while runs are under way."""
    await home.jump(**duration)
    await home.clock.rest()


def running(home):
    return home.hass.states.get("automation.a").attributes["current"]


def counted(home):
    return home.hass.states.get("sensor.run_once_findings").state


@pytest.mark.parametrize(
    ("steps", "severity"),
    [
        ([BREAK, RING], "error"),
        ([{"if": [], "then": [BREAK]}], "error"),
        ([{"action": "script.broken"}], "error"),
        ([BREAK | GO_ON, RING], "info"),
        ([{"sequence": [BREAK]} | GO_ON], "info"),
    ],
    ids=["a step", "nested", "in a script", "gone past", "gone past outside"],
)
async def test_a_failed_step_is_named_with_its_error(home, steps, severity):
    await home.configure(plain("a", *steps), broken={"sequence": [BREAK]})
    await home.deliver("a", "1")

    finding = await only(home, "failed")
    assert (
        finding["summary"] == "The action test.break failed: “The code 4711 is wrong”"
    )
    assert (finding["severity"], finding["action"]) == (severity, "edit")
    assert (finding["count"], finding["label_helps"]) == (1, False)


async def test_one_action_that_fails_in_two_branches_is_one_finding(home):
    first = "{{ trigger.event.data.id == 'first' }}"
    await home.configure(plain("a", {"if": first, "then": BREAK, "else": BREAK}))
    for branch in ("first", "second"):
        await home.deliver("a", branch)

    assert (await only(home, "failed"))["count"] == 2


@pytest.mark.parametrize(
    "config",
    [{"variables": {"x": "{{ 1 / 0 }}"}}, {"actions": [{"delay": "{{ 1 / 0 }}"}]}],
    ids=["before the steps", "in a step"],
)
async def test_a_template_that_ends_a_run_is_a_failure(home, config):
    await home.configure(plain("a", **config))
    await home.deliver("a", "1")

    assert "template" in (await only(home, "failed"))["summary"]


@pytest.mark.parametrize(
    "step",
    [
        {"stop": "No", "error": True},
        {"condition": "numeric_state", "entity_id": "sensor.none", "above": 1},
        {"wait_template": "{{ false }}", "timeout": 0, "continue_on_timeout": False},
    ],
    ids=["a stop", "a condition", "a time limit"],
)
async def test_a_run_that_ends_as_its_author_meant_is_healthy(home, rings, step):
    await home.configure(plain("a", step, RING))
    await home.deliver("a", "1")

    assert (rings, await causes(home)) == ([], [])


@pytest.mark.parametrize(("code", "helps"), [(503, True), (400, False)])
async def test_a_status_that_is_only_logged_is_a_failure(
    home, destination, code, helps
):
    destination.script("a", status(code))
    await home.configure(plain("a", post("a")))
    await home.deliver("a", "1")

    finding = await only(home, "failed")
    assert f"HTTP {code}" in finding["summary"]
    assert finding["label_helps"] is helps


async def test_a_protected_run_s_failure_is_a_letter_and_no_finding(home):
    await home.configure(plain("a", BREAK))
    await protect(home)
    await home.deliver("a", "1")

    assert (len(await home.letters()), await causes(home)) == (1, [])


@pytest.mark.parametrize("labelled", [False, True], ids=["plain", "labelled"])
async def test_a_flood_hides_neither_its_duplicates_nor_a_failure_at_its_end(
    home, rings, labelled
):
    last = {"if": "{{ trigger.event.data.id == 'last' }}", "then": [BREAK]}
    await home.configure(plain("a", last, RING, mode="parallel", max=500))
    if labelled:
        await protect(home)
    await home.deliver("a", *["1"] * (RUNS_A_SECOND + 20), "last")

    assert len(rings) == RUNS_A_SECOND + 20
    told = (await causes(home), len(await home.letters()))
    assert told == (
        (["repeated_delivery"], 1) if labelled else (["failed", "repeated_delivery"], 0)
    )


def test_a_flood_begins_after_a_hundred_runs_and_ends_with_their_second():
    pace = Pace()
    floods = [pace.is_flood(start) for start in (*[10] * RUNS_A_SECOND, 10.9, 11)]
    assert floods == [*[False] * RUNS_A_SECOND, True, False]


@pytest.mark.parametrize(("failures", "found"), [(1, []), (1000, ["failed"])])
async def test_a_step_that_a_protected_run_went_past_is_found_unless_mended(
    home, failures, found
):
    tries = []

    def switch(call):
        tries.append(call)
        if len(tries) <= failures:
            raise HomeAssistantError("Away") from ConnectionRefusedError()

    home.hass.services.async_register("notify", "phone", switch)
    await home.configure(plain("a", {"action": "notify.phone"} | GO_ON, RING))
    await protect(home, retries=2)
    await home.deliver("a", "1")
    assert await causes(home) == []
    for _ in range(4):
        await home.advance(seconds=10)

    assert len(tries) > 1
    assert (await home.letters(), await causes(home)) == ([], found)


@pytest.mark.parametrize(
    ("steps", "found"),
    [
        ([RING, {"delay": 600}, say("Off")], ["cut_off"]),
        ([{"if": [], "then": []}, {"sequence": [{"delay": 600}, RING]}], ["cut_off"]),
        ([RING, {"delay": 600}], []),
    ],
    ids=["work is left", "nested", "only a pause is left"],
)
async def test_a_reload_cuts_a_run_off(home, steps, found):
    await home.configure(plain("a", *steps))
    home.fire("a", "1")
    await let_pass(home, seconds=5)
    await home.configure(plain("a", *steps, mode="queued"))

    assert await causes(home) == found
    await protect(home)
    assert await causes(home) == []


async def test_a_run_that_is_restarted_or_switched_off_is_not_cut_off(home):
    await home.configure(plain("a", {"delay": 600}, RING, mode="restart"))
    for id_ in "12":
        home.fire("a", id_)
        await let_pass(home, seconds=90)
    await home.call("automation.turn_off", entity_id="automation.a")

    assert await causes(home) == []


@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.parametrize("step", [HANG, {"action": "script.hangs"}], ids=str)
async def test_a_call_that_never_returns_is_stuck_and_can_be_cancelled(
    home, ask, rings, step, labelled
):
    await home.configure(plain("a", RING, step), hangs={"sequence": [HANG]})
    if labelled:
        await protect(home)
    for id_ in "123":
        home.fire("a", id_)
        await let_pass(home, seconds=50)

    finding = await only(home, "stuck")
    assert (len(rings), finding["action"]) == (1, "cancel")
    assert "test.hang" in finding["summary"]
    assert await ask("cancel_stuck_run", finding_id=finding["id"]) == {}
    assert (running(home), await causes(home)) == (0, [])
    home.fire("a", "4")
    await home.until(lambda: len(rings) == 2)


async def test_a_long_call_that_keeps_nothing_out_is_stuck_after_an_hour(home):
    await home.configure(plain("a", HANG))
    home.fire("a", "1")
    await let_pass(home, minutes=50)
    assert await causes(home) == []
    await let_pass(home, minutes=11)
    assert await causes(home) == ["stuck"]


@pytest.mark.parametrize(
    "wait", [{"delay": {"hours": 3}}, {"wait_template": "{{ false }}"}], ids=str
)
@pytest.mark.parametrize(
    "beside",
    [RING, {"choose": [{"conditions": "{{ false }}", "sequence": RING}]}],
    ids=["a call", "a choice of nothing"],
)
async def test_a_branch_that_has_ended_beside_a_wait_is_not_stuck(home, wait, beside):
    await home.configure(plain("a", {"parallel": [{"sequence": [wait, RING]}, beside]}))
    home.fire("a", "1")
    await home.clock.rest()
    await let_pass(home, hours=2)
    assert await causes(home) == []

    await home.configure(plain("a"))
    await only(home, "cut_off")


async def test_a_slow_call_that_returns_is_no_longer_stuck(home):
    returns = asyncio.Event()

    async def slow(_):
        await returns.wait()

    home.hass.services.async_register("test", "slow", slow)
    await home.configure(plain("a", {"action": "test.slow"}))
    for id_ in "12":
        home.fire("a", id_)
        await let_pass(home, minutes=2)
    assert await causes(home) == ["stuck"]
    returns.set()
    assert await causes(home) == ["dropped_by_mode"]


@pytest.mark.parametrize(
    ("wait", "events", "found"),
    [({}, 2, ["stuck"]), ({}, 1, []), ({"timeout": {"days": 3}}, 2, [])],
    ids=["it drops events", "it drops none", "it has a limit"],
)
async def test_an_endless_wait_is_stuck_after_a_day(home, wait, events, found):
    step = {"wait_for_trigger": on_event("never")} | wait
    await home.configure(plain("a", step, RING))
    for _ in range(events):
        home.fire("a", "x")
        await let_pass(home, hours=8)
    assert await causes(home) == []
    await let_pass(home, hours=17)
    assert await causes(home) == found


async def mirrors(home, action):
    """Have two helpers follow each other, each a moment after the other."""
    config = {"input_boolean": {"a": {}, "b": {}}}
    assert await async_setup_component(home.hass, "input_boolean", config)

    def mirror(name, other):
        step = {"action": action, "target": {"entity_id": f"input_boolean.{other}"}}
        triggers = [on_state(f"input_boolean.{name}")]
        return plain(name, {"delay": 0.2}, step, triggers=triggers, mode="queued")

    await home.configure(mirror("a", "b"), mirror("b", "a"))
    await home.call("input_boolean.turn_on", entity_id="input_boolean.a")
    for _ in range(50):
        await let_pass(home, seconds=0.21)
    await home.call("automation.turn_off", entity_id="automation.a")


async def test_two_switches_that_mirror_each_other_for_ever_are_a_loop(home):
    await mirrors(home, "input_boolean.toggle")

    finding = await only(home, "loop", entity_id="automation.b")
    assert finding["entity_ids"] == ["automation.a", "automation.b"]
    assert counted(home) == "1"


async def test_two_switches_that_come_to_agree_are_healthy(home):
    await mirrors(home, "input_boolean.turn_{{ trigger.to_state.state }}")

    assert home.hass.states.get("input_boolean.b").state == "on"
    assert await causes(home) == []


async def test_a_trigger_whose_entity_was_renamed_misses_it(home):
    config = {"input_boolean": {"door": {}}}
    assert await async_setup_component(home.hass, "input_boolean", config)
    await home.configure(plain("a", triggers=[on_state("input_boolean.door")]))
    assert await causes(home) == []
    er.async_get(home.hass).async_update_entity(
        "input_boolean.door", new_entity_id="input_boolean.gate"
    )
    await home.finish()

    assert "input_boolean.door" in (await only(home, "missing_entity"))["summary"]
    await home.configure(plain("a", triggers=[on_state("input_boolean.gate")]))
    assert await causes(home) == []


async def test_an_entity_is_missing_after_a_whole_day_of_being_unavailable(home):
    await change(home, "sensor.leak", "unavailable")
    await home.configure(plain("a", triggers=[on_state("sensor.leak", to="wet")]))
    await home.advance(hours=20)
    await change(home, "sensor.leak", "dry", "unavailable", gap=0)
    await home.advance(hours=20)
    assert await causes(home) == []

    await home.advance(days=6, hours=5)
    assert counted(home) == "1"
    assert "unavailable for 7 d" in (await only(home, "missing_entity"))["summary"]
    await change(home, "sensor.leak", "dry")
    assert counted(home) == "0"


@pytest.mark.parametrize(
    ("trigger", "config"),
    [
        (on_state("media_player.tv", to="on"), {}),
        (on_state("sensor.plug", **{"from": "unavailable"}), {}),
        (on_state("sensor.plug", to="on", enabled=False), {}),
        (on_state("sensor.plug", to="on"), {"initial_state": False}),
    ],
    ids=["it rests", "it is awaited", "the trigger is off", "the automation is off"],
)
async def test_an_absence_that_does_no_harm_is_healthy(home, trigger, config):
    home.hass.states.async_set(trigger["entity_id"], "unavailable")
    await home.configure(plain("a", triggers=[trigger], **config))
    await home.advance(days=7)

    assert await causes(home) == []


@pytest.mark.parametrize(
    ("labelled", "managed", "found"),
    [(True, False, ["switched_off"]), (False, False, []), (True, True, [])],
)
async def test_a_protected_automation_that_is_left_off(home, labelled, managed, found):
    on = {"action": "automation.turn_on", "target": {"entity_id": "automation.a"}}
    await home.configure(plain("a"), plain("holiday", on if managed else RING))
    if labelled:
        await protect(home)
    await home.call("automation.turn_off", entity_id="automation.a")

    assert await causes(home) == found
    await home.call("automation.turn_on", entity_id="automation.a")
    assert await causes(home) == []


async def test_an_automation_is_overdue_until_it_has_run(home):
    await home.configure(plain("a", conditions="{{ trigger.event.data.id != 'no' }}"))
    await protect(home, expect_every={"days": 1})
    for id_ in "12":
        await home.advance(hours=25)
        assert await causes(home) == []
        await home.deliver("a", id_)
    await home.advance(hours=20)
    await home.deliver("a", "no")
    await home.advance(hours=7)

    assert "once in 1 d, and is 3 h overdue" in (await only(home, "overdue"))["summary"]
    await home.deliver("a", "3")
    assert await causes(home) == []


async def test_the_house_s_findings_come_worst_first_and_are_counted(home, ask):
    await home.configure(
        plain("minor", BREAK | GO_ON),
        plain("twice"),
        plain("fails", BREAK),
        plain("ok"),
    )
    assert (await ask("findings", language="en"))["findings"] == []
    for name in ("fails", "twice", "twice", "minor", "ok"):
        await home.deliver(name, "1")
    await home.advance(seconds=2)

    assert counted(home) == "3"
    answer = await ask("findings", language="en")
    assert [(it["name"], it["severity"]) for it in answer["findings"]] == [
        ("fails", "error"),
        ("twice", "warning"),
        ("minor", "info"),
    ]
    assert (answer["watching"], answer["checked"]) == (True, 4)


@pytest.mark.parametrize(
    ("step", "says", "found"),
    [(BREAK, "next time", ["failed"]), (RING, "edited", [])],
    ids=["a failure", "a duplicate"],
)
async def test_a_dismissed_finding_comes_back_when_it_says(
    home, ask, step, says, found
):
    async def go_wrong():
        for _ in range(2):
            await home.deliver("a", "1")
        await home.advance(minutes=5)

    await home.configure(plain("a", step))
    await go_wrong()
    (finding,) = (await ask("findings", language="en"))["findings"]
    await ask("dismiss_finding", finding_id=finding["id"])

    assert (counted(home), await causes(home)) == ("0", [])
    (dismissed,) = (await ask("findings", language="en"))["dismissed"]
    assert says in dismissed["comes_back"]
    await go_wrong()
    assert await causes(home) == found
    await home.configure(plain("a", step, mode="queued"))
    await go_wrong()
    assert (await only(home, finding["cause"]))["id"] == finding["id"]


async def test_a_finding_goes_after_30_days_and_cannot_be_dismissed_then(home, ask):
    await home.configure(plain("a", BREAK))
    await home.deliver("a", "1")
    await home.advance(days=29)
    finding = await only(home, "failed")
    await home.advance(days=1)

    assert counted(home) == "0"
    error = await ask("dismiss_finding", finding_id=finding["id"])
    assert error["translation_key"] == "unknown_finding"


@pytest.mark.parametrize(
    ("settings", "stopped"),
    [
        ({}, []),
        ({"window": 3}, ["b"]),
        ({"window": {"minutes": 2}}, ["b", "d"]),
        ({"cooldown": 30}, ["b", "c"]),
        ({"period": "day"}, ["b", "c", "d"]),
        ({"key": "{{ trigger.event.data.id }}"}, ["b", "d"]),
    ],
    ids=str,
)
async def test_the_preview_names_the_runs_that_the_settings_then_stop(
    home, ask, rings, settings, stopped
):
    events = {"a": ("1", 1), "b": ("1", 10), "c": ("2", 50), "d": ("1", 600)}

    async def play():
        skipped = []
        for name, (id_, gap) in events.items():
            before = len(rings)
            await home.deliver("a", id_)
            await home.advance(seconds=gap)
            skipped += [name] * (len(rings) == before)
        return skipped

    await home.configure(plain("a"))
    assert await play() == []
    answer = await ask(
        "preview_duplicates", entity_id="automation.a", settings=settings
    )
    verdicts = zip(events, reversed(answer["runs"]), strict=True)

    assert [name for name, run in verdicts if run["duplicate"]] == stopped
    await protect(home, **settings)
    assert await play() == stopped
