"""`continue_on_error` lets a run go on, and does not make Run Once forget the step."""

import aiohttp
import pytest

from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from rig.behaviours import DROP, status
from tests.configs import from_blueprint, guard, on_event, post

from .acme import set_up
from .appliances import do, house, labelled, let_pass, start
from .test_label import outcomes

__all__ = ["house"]

GO_ON = {"continue_on_error": True}
LOCK = do("lock.lock", "lock.front")
PORCH = do("light.turn_on", "light.porch")
PUSH = {"action": "notify.phone", "data": {"message": "hello"}}
WAYS = {
    "step": lambda step: step | GO_ON,
    "sequence": lambda step: {"sequence": [step]} | GO_ON,
    "parallel": lambda step: {"parallel": [step, {"delay": 0}]} | GO_ON,
}
each_way = pytest.mark.parametrize("accepted", WAYS.values(), ids=WAYS)


@pytest.fixture(autouse=True)
async def phone(home, destination):
    async def push(_):
        session = async_get_clientsession(home.hass)
        try:
            await session.post(destination.url("phone"), json={}, raise_for_status=True)
        except aiohttp.ClientError as error:
            raise HomeAssistantError("Not sent") from error

    home.hass.services.async_register("notify", "phone", push)


async def errors(home):
    (operation,) = (await home.ask("history"))["operations"]
    return [step["error"] for step in operation["steps"] if step["error"]]


@each_way
async def test_a_lock_that_times_out_is_locked_while_its_run_goes_on(
    home, house, accepted
):
    lock = house["lock.front"]
    lock.show(is_locked=False)
    lock.hang()
    await labelled(home, accepted(LOCK), PORCH, {"delay": 600})
    await start(home)
    assert house["light.porch"].commands == ["on"]
    lock.hang(hangs=False)
    await let_pass(home, 3, step=1)
    assert lock.is_locked
    await let_pass(home, 700, step=100)
    assert (lock.commands, house["light.porch"].commands) == (["lock"] * 2, ["on"])
    assert await outcomes(home) == ["done"]
    assert "did not respond" in (await errors(home))[0]


@each_way
@pytest.mark.parametrize(
    ("step", "entity_id", "letters"),
    [
        (LOCK, "lock.front", [True]),
        (do("cover.close_cover", "cover.garage"), "cover.garage", [True]),
        (do("light.turn_on", "light.hall"), "light.hall", []),
        (do("switch.turn_on", "switch.pump"), "switch.pump", []),
    ],
)
@pytest.mark.parametrize("trouble", ["hangs", "away"])
async def test_only_an_urgent_step_leaves_a_letter(
    home, house, accepted, step, entity_id, letters, trouble
):
    device = house[entity_id]
    device.show(is_locked=False, is_closed=False, available=trouble != "away")
    device.hang()
    await labelled(home, accepted(step), PORCH)
    await start(home)
    await let_pass(home, 200, step=20)
    assert [it["urgent"] for it in await home.letters()] == letters
    assert house["light.porch"].commands == ["on"]
    if entity_id in ("cover.garage", "switch.pump"):
        assert len(device.commands) == (trouble == "hangs")
    if not letters:
        assert (await outcomes(home), bool(await errors(home))) == (["done"], True)


async def test_an_alarm_that_refuses_its_data_leaves_an_urgent_letter(home, house):
    house["alarm_control_panel.house"].show(code_arm_required=True)
    arm = do("alarm_control_panel.alarm_arm_away", "alarm_control_panel.house")
    await labelled(home, arm | GO_ON, PORCH)
    await start(home)
    await let_pass(home, 60)
    assert [it["urgent"] for it in await home.letters()] == [True]
    assert house["light.porch"].commands == ["on"]


@each_way
async def test_a_refused_message_is_sent_afterwards_with_no_letter(
    home, house, destination, accepted
):
    destination.script("phone", *[status(503)] * 5)
    await labelled(home, accepted(PUSH), PORCH)
    await start(home)
    for _ in range(60):
        await let_pass(home, 1, step=1)
        assert await home.letters() == []
    await let_pass(home, 300, step=60)
    assert (len(destination.effects("phone")), await outcomes(home)) == (1, ["done"])
    assert house["light.porch"].commands == ["on"]


@pytest.mark.parametrize("second", [status(503), status(400), DROP])
async def test_a_message_that_never_gets_through_leaves_only_its_error(
    home, house, destination, second
):
    destination.script("phone", status(503))
    destination.behave("phone", second)
    await labelled(home, PUSH | GO_ON, PORCH)
    await start(home)
    await let_pass(home, 4000, step=200)
    assert (await home.letters(), await outcomes(home)) == ([], ["done"])
    assert await errors(home)
    assert second == status(503) or len(destination.calls("phone")) == 2


async def test_a_guard_completes_at_once_and_its_message_follows(home, destination):
    destination.script("phone", status(503))
    await home.configure(
        guard("job", actions=[PUSH | GO_ON], on_success=[post("after")])
    )
    await home.deliver("job", "a")
    assert destination.ids("after") == ["a"]
    await let_pass(home, 60, step=2)
    assert (len(destination.effects("phone")), destination.ids("after")) == (1, ["a"])


async def test_a_request_is_not_repeated(home, destination):
    destination.script("shop", status(503))
    await labelled(home, post("shop") | GO_ON)
    await start(home)
    await let_pass(home, 60)
    assert (len(destination.calls("shop")), await home.letters()) == (1, [])
    assert "503" in (await errors(home))[0]


@pytest.mark.parametrize(
    ("test", "reasons"),
    [("answer.returncode != 0", []), ("answer['stdout'] == ''", ["in_doubt"])],
)
async def test_an_exit_code_that_a_step_reads_is_no_failure(home, house, test, reasons):
    await set_up(home, "shell_command", {"look": "false"})
    await labelled(
        home,
        {"action": "shell_command.look", "response_variable": "answer"},
        {"if": "{{ " + test + " }}", "then": [PORCH]},
    )
    await home.deliver("job", "a")
    await let_pass(home, 60)
    assert (house["light.porch"].commands, await home.reasons()) == (["on"], reasons)


async def test_a_loop_saves_up_only_its_newest_messages(home, house, destination):
    destination.behave("phone", status(503))
    rounds = {"count": 8, "sequence": [PUSH | GO_ON, {"delay": 10}]}
    await labelled(home, {"repeat": rounds}, PORCH)
    await start(home)
    await let_pass(home, 70)
    assert len(destination.calls("phone")) == 8
    destination.behave("phone", status(200))
    await let_pass(home, 200, step=20)
    assert (len(destination.calls("phone")), await outcomes(home)) == (8 + 5, ["done"])
    assert house["light.porch"].commands == ["on"]


@each_way
async def test_a_valve_that_refuses_a_timed_runs_stop_leaves_an_urgent_letter(
    home, house, accepted
):
    async def refuse():
        raise ServiceValidationError("The valve is in manual mode")

    house["valve.main"].async_close_valve = refuse
    await home.configure(
        from_blueprint(
            "timed_run",
            "job",
            triggers=on_event("job"),
            start=[do("light.turn_on", "light.hall")],
            duration={"minutes": 1},
            stop=[accepted(do("valve.close_valve", "valve.main")), PORCH],
        )
    )
    await start(home)
    await let_pass(home, 200, step=20)
    assert [it["urgent"] for it in await home.letters()] == [True]
    assert [house[f"light.{it}"].commands for it in ("hall", "porch")] == [["on"]] * 2


async def test_an_app_that_failed_to_stop_is_not_stopped_after_its_start(home):
    calls = []

    async def serve(call):
        calls.append(call.service)
        if len(calls) == 1:
            raise HomeAssistantError("The app is not running")

    for name in ("app_stop", "app_start"):
        home.hass.services.async_register("hassio", name, serve)
    stop, begin = ({"action": f"hassio.app_{it}"} for it in ("stop", "start"))
    await labelled(home, stop | GO_ON, begin)
    await start(home)
    await let_pass(home, 60)
    assert (calls, await outcomes(home)) == (["app_stop", "app_start"], ["done"])
