"""Waiting work ends when a person cancels it, or switches its automation off."""

from unittest.mock import patch

import pytest

from custom_components.run_once.engine.admin import cancelling
from custom_components.run_once.store.open_work import candidates_of
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.setup import async_setup_component
from rig.behaviours import Gate, hold_after_commit, status
from tests.configs import KEY, command, from_blueprint, on_event, plain, post, send
from tests.ha.acme import plug_in, unplug
from tests.ha.test_label import JOB, label, outcomes, protect

PUMP = "input_boolean.pump"
TEN_MINUTES = {"delay": 600}
WATERING = (
    command("input_boolean.turn_on", PUMP),
    TEN_MINUTES,
    command("input_boolean.turn_off", PUMP),
)


@pytest.fixture
async def pump(home):
    config = {"input_boolean": {"pump": {"name": "Pump"}}}
    assert await async_setup_component(home.hass, "input_boolean", config)
    return lambda: home.hass.states.get(PUMP).state


async def until_waiting(home, count):
    sensor = "sensor.run_once_waiting"
    await home.until(lambda: home.hass.states.get(sensor).state == str(count), 0.25)


async def cancel(home, **data):
    return await home.ask("cancel", **data or {"entity_id": JOB})


async def let_time_pass(home):
    for seconds in (2, 10, 60, 600):
        await home.advance(seconds=seconds)


async def fail_once(home, destination, **settings):
    """Leave the event "a" waiting for its retry."""
    await home.configure(plain("job"))
    await protect(home, **settings)
    destination.script("job", status(503))
    await home.deliver("job", "a")
    assert await outcomes(home) == ["waiting"]


@pytest.mark.parametrize("run", ["young", "stored", "resumed"])
async def test_cancel_ends_a_delay_and_names_what_stays_on(home, pump, run):
    await home.configure(plain("job", *WATERING))
    await protect(home)
    home.fire("job", "a")
    await home.until(lambda: pump() == "on")
    if run != "young":
        await until_waiting(home, 1)
    if run == "resumed":
        await home.configure(plain("job", *WATERING, description="Edited"))
    assert await cancel(home) == {
        "cancelled": 1,
        "finishing": 0,
        "not_put_back": [PUMP],
    }
    await home.finish()
    assert home.hass.states.get(JOB).attributes["current"] == 0
    await let_time_pass(home)
    await until_waiting(home, 0)
    assert (pump(), await outcomes(home), await home.letters()) == (
        "on",
        ["cancelled"],
        [],
    )


@pytest.mark.parametrize("by", ["target", "all", "id"])
async def test_cancel_ends_a_retry(home, destination, by):
    await fail_once(home, destination, key=KEY)
    (entry,) = (await home.ask("history"))["operations"]
    data = {"target": {}, "all": {"entity_id": "all"}, "id": {"id": entry["id"]}}[by]
    assert (await cancel(home, **data))["cancelled"] == 1
    assert (await cancel(home, **data))["cancelled"] == 0
    await let_time_pass(home)
    assert (destination.ids("job"), await home.letters()) == ([], [])
    assert await outcomes(home) == ["cancelled"]


async def test_cancel_closes_the_letter_of_a_retry_and_not_of_a_replay(
    home, destination
):
    await home.configure(plain("job"))
    await protect(home, key=KEY, min_interval=3600, retries=0)
    destination.script("job", status(503))
    await home.deliver("job", "a")
    (letter,) = await home.letters()
    await home.call("run_once.replay", id=letter["id"])
    assert (await cancel(home, id=letter["id"]))["cancelled"] == 1
    assert [(it["id"], it["retrying"]) for it in await home.letters()] == [
        (letter["id"], False)
    ]
    await home.call("run_once.discard", all=True)

    await home.advance(hours=2)
    await protect(home, key=KEY)
    destination.script("job", *[status(503)] * 20)
    await home.deliver("job", "b")
    await home.until(home.letters, 1)
    await cancel(home)
    await let_time_pass(home)
    assert (destination.ids("job"), await home.letters()) == ([], [])


async def test_cancel_empties_a_queue_and_spares_other_automations(home, destination):
    await home.configure(plain("job", mode="parallel", max=200), plain("job2"))
    await protect(home, [JOB, "automation.job2"], min_interval=60)
    await home.deliver("job", *range(130))
    for id_ in "ab":
        await home.deliver("job2", id_)
    assert (await cancel(home))["cancelled"] == 129
    await let_time_pass(home)
    assert (destination.ids("job"), destination.ids("job2")) == (["0"], ["a", "b"])


async def test_cancel_ends_the_runs_that_wait_in_the_mode_queued(home, destination):
    await home.configure(plain("job", TEN_MINUTES, send("job"), mode="queued"))
    await protect(home)
    home.fire("job", "a", "b", "c")
    await until_waiting(home, 1)
    assert (await cancel(home))["cancelled"] == 3
    await let_time_pass(home)
    assert destination.ids("job") == []


async def test_cancel_ends_a_run_that_is_stuck_in_a_call(home, destination):
    destination.script("job", hold_after_commit(gate := Gate()))
    await home.configure(plain("job", send("job"), send("next")))
    await protect(home, key=KEY)
    home.fire("job", "a")
    await home.until(lambda: gate.arrived)
    assert (await cancel(home))["cancelled"] == 1
    gate.release()
    await let_time_pass(home)
    await home.deliver("job", "a")
    assert (destination.ids("job"), destination.ids("next")) == (["a"], [])
    assert (await outcomes(home), await home.letters()) == (["cancelled"], [])


async def test_a_cancelled_run_starts_no_cooldown(home, destination):
    await home.configure(plain("job", send("job"), TEN_MINUTES))
    await protect(home, cooldown=3600)
    for id_ in "ab":
        home.fire("job", id_)
        await until_waiting(home, 1)
        await cancel(home)
        await until_waiting(home, 0)
    assert destination.ids("job") == ["a", "b"]


async def test_a_run_can_cancel_the_earlier_runs_of_its_automation(home, destination):
    steps = (command("run_once.cancel", JOB), {"delay": 60}, send("job"))
    await home.configure(plain("job", *steps, mode="parallel"))
    await protect(home)
    home.fire("job", "a")
    await until_waiting(home, 1)
    home.fire("job", "b")
    await home.until(lambda: destination.ids("job"), 5)
    await let_time_pass(home)
    assert destination.ids("job") == ["b"]


async def test_cancel_has_a_timed_run_stop_now(home, pump):
    start, _, stop = WATERING
    inputs = {"triggers": on_event("job"), "duration": {"hours": 5}}
    await home.configure(
        from_blueprint("timed_run", "job", start=[start], stop=[stop], **inputs)
    )
    home.fire("job", "a")
    await until_waiting(home, 1)
    assert await cancel(home) == {"cancelled": 0, "finishing": 1, "not_put_back": []}
    await home.until(lambda: pump() == "off", 0.5)


@pytest.mark.parametrize(
    ("data", "error"),
    [
        ({}, "cancel_nothing_named"),
        ({"entity_id": []}, "cancel_nothing_named"),
        ({"area_id": "attic"}, "cancel_nothing_named"),
        ({"entity_id": [JOB, "light.hall"]}, "cancel_wrong_target"),
        ({"id": "job"}, "cancel_unknown"),
        ({"id": ""}, "invalid_field"),
    ],
)
async def test_a_call_that_names_nothing_cancels_nothing(
    home, destination, data, error
):
    await fail_once(home, destination)
    with pytest.raises(ServiceValidationError) as caught:
        await home.ask("cancel", **data)
    assert caught.value.translation_key == error
    await let_time_pass(home)
    assert destination.ids("job") == ["a"]


async def test_only_administrators_may_cancel(home, hass_read_only_user):
    with pytest.raises(Unauthorized):
        await home.ask("cancel", Context(user_id=hass_read_only_user.id), entity_id=JOB)


async def switch_off(home, how):
    """Switch the automation or its label off, and on again."""
    if how == "label":
        label(home)
        label(home, "run_once")
    else:
        await home.call("automation.turn_off", entity_id=JOB, stop_actions=False)
        await home.call("automation.turn_on", entity_id=JOB)


@pytest.mark.parametrize("key", [None, KEY])
@pytest.mark.parametrize("how", ["switch", "label"])
async def test_off_and_on_again_ends_a_retry(home, destination, how, key):
    await fail_once(home, destination, key=key)
    await switch_off(home, how)
    await let_time_pass(home)
    assert destination.ids("job") == []
    assert await outcomes(home) == ["undeliverable" if key else "switched_off"]
    assert await home.reasons() == ["undeliverable"] * bool(key)
    await home.deliver("job", "b")
    await home.call("run_once.replay", all=True)
    await let_time_pass(home)
    assert destination.ids("job") == (["b", "a"] if key else ["b"])


@pytest.mark.usefixtures("acme")
@pytest.mark.parametrize("run_waits", [False, True])
@pytest.mark.parametrize("how", ["cancel", "switch", "label", "not"])
async def test_a_device_that_comes_back_gets_no_command_that_was_called_off(
    home, how, run_waits
):
    steps = [command("light.turn_on", "light.a"), *[TEN_MINUTES] * run_waits]
    await home.configure(plain("job", *steps))
    await protect(home)
    await unplug(home, "light.a")
    home.fire("job", "a")
    await until_waiting(home, 1)
    if how != "not":
        await (cancel(home) if how == "cancel" else switch_off(home, how))
    await home.clock.rest()
    await plug_in(home, "light.a")
    await home.jump(seconds=1)
    await home.jump(minutes=10)
    await let_time_pass(home)
    assert home.hass.states.is_state("light.a", "on" if how == "not" else "off")
    ends = {"cancel": "cancelled", "not": "done"}
    assert await outcomes(home) == [ends.get(how, "switched_off")]
    assert await home.letters() == []


async def test_switching_off_starts_no_fallback(home, destination):
    await home.configure(plain("job"), siren={"sequence": [post("siren")]})
    await protect(home, key=KEY, fallback="script.siren")
    destination.script("job", status(503))
    await home.deliver("job", "a")
    await switch_off(home, "switch")
    await let_time_pass(home)
    assert (await home.reasons(), destination.ids("siren")) == (["undeliverable"], [])


async def test_off_and_on_again_counts_while_the_store_is_closed(home, destination):
    await fail_once(home, destination)
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    await switch_off(home, "switch")
    await home.advance(seconds=5)
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await let_time_pass(home)
    assert (destination.ids("job"), await outcomes(home)) == ([], ["switched_off"])


async def test_the_search_for_a_switch_offs_work_holds_up_no_writer(home, destination):
    await fail_once(home, destination)
    with patch.object(cancelling, "candidates_of", wraps=candidates_of) as search:
        await switch_off(home, "switch")
        await home.finish()
    assert [call.args[0].writes for call in search.call_args_list] == [False]
    assert await outcomes(home) == ["switched_off"]


@pytest.mark.parametrize("how", ["switch", "label"])
async def test_a_live_run_goes_on_and_its_failure_is_not_retried(
    home, destination, how
):
    await home.configure(plain("job", TEN_MINUTES, send("one"), send("two")))
    await protect(home)
    destination.script("two", status(503))
    home.fire("job", "a")
    await until_waiting(home, 1)
    await switch_off(home, how)
    await home.jump(minutes=10)
    await home.finish()
    await let_time_pass(home)
    assert (destination.ids("one"), destination.ids("two")) == (["a"], [])
    assert await outcomes(home) == ["switched_off"]


@pytest.mark.parametrize("stop_actions", [False, True])
async def test_switching_itself_off_ends_no_retry(home, destination, stop_actions):
    off = command("automation.turn_off", JOB) | {"data": {"stop_actions": stop_actions}}
    await home.configure(plain("job", post("job"), off))
    await protect(home)
    destination.script("job", status(503))
    await home.deliver("job", "a")
    await let_time_pass(home)
    assert destination.ids("job") == ["a"]


async def test_a_reload_ends_no_retry(home, destination):
    await fail_once(home, destination)
    await home.configure(plain("job", description="Edited"))
    await let_time_pass(home)
    assert destination.ids("job") == ["a"]
