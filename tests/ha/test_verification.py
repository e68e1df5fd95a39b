"""A verification settles doubt, and never multiplies effects."""

import pytest

from custom_components.run_once.core.model.events import Adopt
from rig.behaviours import COMMIT_THEN_DROP, DROP, OK, Behaviour, status
from tests.configs import command, guard, send, verification

IGNORED = Behaviour(commit=False)


def verified(timeout=5, check="{{ found.status == 200 }}", **inputs):
    return guard("job", **verification("job", timeout, check) | inputs)


async def outcome(home, destination):
    home.fire("job", "a")
    await home.until(lambda: destination.calls("job"))
    state = await home.settled("job", "a")
    await home.finish()
    return state, len(destination.calls("job")), len(destination.effects("job"))


@pytest.mark.parametrize(
    ("answers", "wanted"),
    [
        ([OK], ("done", 1, 1)),
        ([COMMIT_THEN_DROP], ("done", 1, 1)),
        ([DROP], ("done", 2, 1)),
        ([status(500)], ("done", 2, 1)),
        ([status(503)], ("done", 2, 1)),
        ([DROP] * 4, ("failed", 4, 0)),
        ([*[status(503)] * 3, COMMIT_THEN_DROP], ("done", 4, 1)),
        ([IGNORED], ("in_doubt", 1, 0)),
    ],
)
async def test_it_repeats_only_what_it_proves_missing(
    home, destination, answers, wanted
):
    await home.configure(verified(on_success=[send("after")], retries=3))
    destination.script("job", *answers)
    assert await outcome(home, destination) == wanted
    assert len(destination.ids("after")) == (wanted[0] == "done")


async def test_a_success_that_is_missing_is_repeated_if_that_is_safe(home, destination):
    await home.configure(verified(safe_to_repeat=True))
    destination.script("job", IGNORED)
    assert await outcome(home, destination) == ("done", 2, 1)


async def test_it_keeps_looking_for_an_effect_that_shows_late(home, destination):
    await home.configure(verified(30))
    destination.script("job", COMMIT_THEN_DROP)
    destination.script_lookups("job", *[status(404)] * 6)
    assert await outcome(home, destination) == ("done", 1, 1)
    assert len(destination.lookups("job")) == 7


@pytest.mark.parametrize("look_up", [status(500), status(401), DROP])
async def test_a_look_up_that_fails_proves_nothing(home, destination, look_up):
    await home.configure(verified())
    destination.script("job", COMMIT_THEN_DROP)
    destination.behave_on_lookup("job", look_up)
    assert await outcome(home, destination) == ("in_doubt", 1, 1)


@pytest.mark.parametrize(("answer", "calls"), [(COMMIT_THEN_DROP, 1), (DROP, 2)])
async def test_a_last_look_up_that_fails_is_made_again(
    home, destination, answer, calls
):
    await home.configure(verified(600, give_up_after=3600))
    destination.script("job", answer)
    destination.behave_on_lookup("job", status(503))
    home.fire("job", "a")
    await home.until(lambda: destination.lookups("job"), step=0.2)
    made = len(destination.lookups("job"))
    await home.jump(seconds=601)
    # One may have begun before the jump, and the next is the last in the time.
    await home.until(lambda: len(destination.lookups("job")) > made + 2, step=0.2)
    destination.behave_on_lookup("job", OK)
    assert await home.settled("job", "a") == "done"
    assert (len(destination.calls("job")), destination.ids("job")) == (calls, ["a"])


@pytest.mark.parametrize("answer", [OK, COMMIT_THEN_DROP])
@pytest.mark.parametrize(
    "check",
    [
        "{{ found.staus == 200 }}",
        "{{ fund.status == 200 }}",
        "{{ found.staus != 404 }}",
        "{{ found.status / 0 }}",
        "{{ is_state('sensor.misspelt', 'on') }}",
    ],
)
async def test_a_misspelt_check_proves_nothing(home, destination, check, answer):
    await home.configure(verified(check=check))
    destination.script("job", answer)
    assert await outcome(home, destination) == ("in_doubt", 1, 1)


async def test_a_look_up_that_raises_a_mistake_proves_nothing(home, destination):
    await home.configure(verified(verify_actions=[{"action": "rest_command.fnid"}]))
    destination.script("job", COMMIT_THEN_DROP)
    assert await outcome(home, destination) == ("in_doubt", 1, 1)


async def test_a_condition_that_was_not_reached_may_be_undefined(home, destination):
    checks = ["{{ found.status == 200 }}", "{{ found.content.id == 'a' }}"]
    await home.configure(verified(verify=checks))
    destination.script("job", DROP)
    assert await outcome(home, destination) == ("done", 2, 1)


async def test_a_look_up_without_a_check_is_no_verification(home, destination):
    await home.configure(verified(verify=[]))
    destination.script("job", DROP)
    assert await outcome(home, destination) == ("in_doubt", 1, 0)
    assert destination.lookups("job") == []


async def test_missing_repeats_the_last_step_alone(home, destination):
    await home.configure(verified(actions=[send("one"), send("job")]))
    destination.script("job", DROP)
    assert await outcome(home, destination) == ("done", 2, 1)
    assert destination.ids("one") == ["a"]


async def test_missing_does_not_repeat_a_first_step_that_is_in_doubt(home, destination):
    await home.configure(verified(actions=[send("one"), send("job")]))
    destination.script("one", COMMIT_THEN_DROP)
    await home.deliver("job", "a")
    assert await home.settled("job", "a") == "in_doubt"
    assert destination.ids("one") == ["a"]


async def test_missing_repeats_the_one_step_after_a_checkpoint(home, destination):
    checkpoint = {"action": "run_once.checkpoint", "data": {"name": "one"}}
    first = {"if": "{{ not operation.checkpoints }}", "then": [send("one"), checkpoint]}
    await home.configure(verified(actions=[first, send("job")]))
    destination.script("job", DROP)
    assert await outcome(home, destination) == ("done", 2, 1)
    assert destination.ids("one") == ["a"]


async def test_finding_one_effect_does_not_hide_a_503_of_another(home, destination):
    await home.configure(verified(actions=[send("one"), send("job")]))
    destination.script("one", status(503))
    assert await outcome(home, destination) == ("done", 1, 1)
    assert destination.ids("one") == ["a"]


async def test_finding_a_first_step_that_was_in_doubt_goes_on_with_the_rest(
    home, destination
):
    await home.configure(verified(actions=[send("job"), send("two")]))
    destination.script("job", COMMIT_THEN_DROP)
    assert await outcome(home, destination) == ("done", 1, 1)
    assert destination.ids("two") == ["a"]


async def test_a_variable_named_operation_does_not_skip_the_check(home, destination):
    steps = [send("job"), {"variables": {"operation": "mine"}}]
    await home.configure(verified(check="{{ false }}", actions=steps))
    assert await outcome(home, destination) == ("in_doubt", 1, 1)


async def test_a_plain_stop_does_not_skip_the_verification(home, destination):
    await home.configure(verified(actions=[send("job"), {"stop": "enough"}]))
    destination.script("job", IGNORED)
    assert await outcome(home, destination) == ("in_doubt", 1, 0)


@pytest.mark.parametrize(
    ("answer", "state"), [(COMMIT_THEN_DROP, "done"), (DROP, "failed")]
)
@pytest.mark.parametrize("obstacle", ["deadline", "conditions"])
async def test_a_last_look_settles_work_that_may_not_act_again(
    home, destination, obstacle, answer, state
):
    is_on = [{"condition": "state", "entity_id": "sensor.gate", "state": "on"}]
    home.hass.states.async_set("sensor.gate", "on")
    await home.configure(verified(conditions=is_on, retry_delay=60))
    destination.script("job", answer)
    await home.deliver("job", "a")
    if obstacle == "conditions":
        home.hass.states.async_set("sensor.gate", "off")
    await home.jump(seconds=600 if obstacle == "deadline" else 61)
    assert await home.settled("job", "a") == state
    assert len(destination.calls("job")) == 1


async def test_actions_that_decline_free_the_key_without_a_look(home, destination):
    steps = [{"condition": "{{ false }}"}, send("job")]
    await home.configure(verified(actions=steps, on_success=[send("after")]))
    await home.deliver("job", "a")
    assert (await home.state_of("job", "a"), await home.letters()) == (None, [])
    assert destination.calls("after") == []


async def test_a_check_does_not_settle_what_a_silent_instance_had_yet_to_do(home):
    steps = [send("job"), {"delay": 3600}, command("homeassistant.turn_off", "light.a")]
    await home.configure(guard("job", key="", actions=steps, **verification("job")))
    engine = home.entry.runtime_data
    home.fire("job", "a")

    def in_its_wait(tx):
        ids = tx.connection.exec_driver_sql("SELECT id FROM run_once_operations")
        found = (tx.operation(id_) for id_ in ids.scalars().all())
        return next((it.id for it in found if it.journal.asleep), None)

    async def goes_silent():
        if id_ := await engine.access.read(in_its_wait):
            await engine.access.decide(Adopt(id_, engine.instance.owner, ended=False))
        return id_

    await home.until(goes_silent)
    await home.until(home.letters, step=0.2)
    assert await home.reasons() == ["in_doubt"]
    await home.call("automation.turn_off", entity_id="automation.job")
