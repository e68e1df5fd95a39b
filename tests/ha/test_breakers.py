"""Breakers stop calls during an outage, and show it."""

from functools import partial

import pytest
from pytest_homeassistant_custom_component.common import (
    async_capture_events,
    async_mock_service,
)

from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import device_registry as dr
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from rig.behaviours import OK, Gate, hold_before_commit, status
from tests.configs import by_hand, guard, post

from .test_needless_letters import is_at


def state(home, entity_id="sensor.job_breaker"):
    return home.hass.states.get(entity_id).state


async def trip(home, name="job"):
    for _ in range(5):
        await home.call("run_once.record_failure", breaker=name)
    await home.finish()


async def test_five_failed_operations_open_it_and_a_probe_closes_it(home, destination):
    events = async_capture_events(home.hass, "run_once_breaker")
    await home.configure(guard("job", retries=0, breaker="job", give_up_after=120))
    destination.behave("job", status(503))
    for key in "abcde":
        assert key == "a" or state(home) == "closed"
        await home.deliver("job", key)
    await home.deliver("job", "f")
    assert (state(home), len(destination.calls("job"))) == ("open", 5)
    assert await home.reasons() == [*["failed"] * 5, "rejected"]

    await home.advance(minutes=5)
    await home.deliver("job", "g")
    assert (state(home), len(destination.calls("job"))) == ("open", 6)
    await home.advance(minutes=5)
    destination.behave("job", OK)
    await home.deliver("job", "f")
    assert [event.data["state"] for event in events] == [
        *("open", "half_open", "open", "half_open", "closed")
    ]
    assert "rejected" not in await home.reasons()


async def test_a_success_starts_the_count_again(home, destination):
    await home.configure(guard("job", retries=0, breaker="job"))
    destination.script("job", *[status(503)] * 4, OK, *[status(503)] * 4)
    for key in "abcdefghi":
        await home.deliver("job", key)
    assert (await home.ask("breaker_status"))["breakers"]["job"] == {
        "state": "closed",
        "failures": 4,
        "can_proceed": True,
        "next_probe": None,
        "paused": False,
    }


async def test_bad_keys_mistakes_and_refusals_do_not_count(home, destination):
    await home.configure(
        guard("job", breaker="job"),
        guard("typo", breaker="job", actions=[{"action": "no.such"}]),
    )
    destination.behave("job", status(400))
    await home.deliver("job", *"abcde", *[None] * 5)
    await home.deliver("typo", *"abcde")
    assert len(await home.letters()) == 15
    assert (await home.ask("breaker_status"))["breakers"]["job"]["failures"] == 0


async def test_held_work_drains_oldest_first_after_one_probe(home, destination):
    await home.configure(guard("job", hold=True, give_up_after=3600))
    await trip(home)
    keys = [f"{n:02}" for n in range(20)]
    for key in keys:
        await home.deliver("job", key)
    await home.advance(seconds=2)
    assert state(home, "sensor.run_once_waiting") == "20"

    destination.script("job", status(503))
    await home.advance(minutes=5)
    await home.advance(seconds=5)
    assert (len(destination.calls("job")), state(home)) == (1, "open")
    await home.advance(minutes=5)
    ids = destination.ids("job")
    assert (sorted(ids), await home.letters()) == (keys, [])
    assert all(abs(int(key) - place) <= 4 for place, key in enumerate(ids))
    assert destination.peak_concurrency("job") <= 4


async def test_held_work_becomes_a_letter_at_its_deadline(home, destination):
    await home.configure(guard("job", hold=True, give_up_after=120))
    await trip(home)
    await home.deliver("job", "a")
    await home.advance(seconds=121)
    assert await home.reasons() == ["expired"]
    await home.advance(minutes=5)
    assert destination.calls("job") == []


@pytest.mark.parametrize("end", ["cancelled", "released", "hangs"])
async def test_a_probe_that_gives_no_verdict_does_not_wedge_it(home, destination, end):
    step = {"condition": "{{ false }}"} if end == "released" else {"delay": 9999}
    await home.configure(
        guard("job", breaker="job"), by_hand("probe", step, breaker="job")
    )
    await trip(home)
    await home.advance(minutes=5)
    home.fire("probe", "a")
    if end != "released":

        async def slot_taken():
            return not (await home.ask("breaker_status"))["breakers"]["job"][
                "can_proceed"
            ]

        await home.until(slot_taken)
    if end == "hangs":
        await home.jump(minutes=5, seconds=1)
    else:
        await home.call(
            "automation.turn_off",
            entity_id="automation.probe",
            stop_actions=end == "cancelled",
        )
        await home.finish()
    home.fire("job", "b")
    await home.until(lambda: state(home) == "closed")
    assert destination.ids("job") == ["b"]
    await home.call("automation.turn_off", entity_id="automation.probe")


async def test_only_one_new_delivery_probes(home, destination):
    await home.configure(guard("job", breaker="job"))
    await trip(home)
    await home.advance(minutes=5)
    gate = Gate()
    destination.behave("job", hold_before_commit(gate))
    home.fire("job", *map(str, range(20)))

    async def rest_rejected():
        return await home.reasons() == ["rejected"] * 19

    await home.until(rest_rejected)
    await home.until(lambda: destination.calls("job"))
    assert len(destination.calls("job")) == 1
    gate.release()
    await home.until(lambda: len(destination.effects("job")) == 20)
    await home.finish()
    assert (len(set(destination.ids("job"))), state(home)) == (20, "closed")


async def test_its_entities_pause_reset_and_configure_it(home, destination):
    await home.configure(guard("job", breaker="job"))
    await home.deliver("job", "a")
    await home.call("switch.turn_on", entity_id="switch.job_paused")
    await home.deliver("job", "b")
    assert (await home.ask("claim", key="x", breaker="job"))["outcome"] == "paused"
    assert (await home.reasons(), destination.ids("job")) == (["rejected"], ["a"])
    await home.call("switch.turn_off", entity_id="switch.job_paused")

    await home.call(
        "number.set_value", entity_id="number.job_failure_threshold", value=1
    )
    await home.call("run_once.record_failure", breaker="job")
    assert (await home.ask("claim", key="x", breaker="job"))[
        "outcome"
    ] == "breaker_open"
    await home.advance(seconds=10)
    await home.call("number.set_value", entity_id="number.job_cooldown", value=5)
    assert state(home) == "half_open"
    await home.call("button.press", entity_id="button.job_reset")
    assert state(home) == "closed"
    assert home.hass.states.get("sensor.job_last_success") is None


async def test_a_breaker_of_an_automation_from_the_editor_has_its_name(home):
    await home.configure(
        guard("job", hold=True) | {"id": "1760000000000", "alias": "Send invoice"}
    )
    await home.deliver("job", "a")
    assert state(home, "sensor.send_invoice_breaker") == "closed"


async def test_its_device_can_be_deleted_unless_work_waits(home, hass_ws_client):
    hass = home.hass
    assert await async_setup_component(hass, "config", {})
    await home.configure(guard("job", hold=True))
    await trip(home)
    await home.deliver("job", "a")
    client = await hass_ws_client(hass)
    devices = dr.async_entries_for_config_entry(dr.async_get(hass), home.entry.entry_id)
    (device,) = (device for device in devices if device.name == "job")

    assert not (await client.remove_device(device.id))["success"]
    await home.call("run_once.reset_breaker", breaker="job")
    await home.finish()
    assert (await client.remove_device(device.id))["success"]
    assert await home.ask("breaker_status") == {"breakers": {}}
    assert hass.states.get("sensor.job_breaker") is None
    await home.deliver("job", "b")
    assert state(home) == "closed"


async def test_a_breaker_past_the_limit_is_refused(home, destination, monkeypatch):
    monkeypatch.setattr(
        "custom_components.run_once.core.rules.transitions.MAX_BREAKERS", 2
    )
    await home.configure(guard("job", breaker="job"))
    for name in "ab":
        await home.ask("claim", key=name, breaker=name)
    with pytest.raises(ServiceValidationError, match="500 breakers"):
        await home.ask("claim", key="c", breaker="c")
    await home.deliver("job", "a")
    assert (await home.reasons(), destination.calls("job")) == (["rejected"], [])


async def test_no_breaker_exists_unless_it_is_asked_for(home, destination):
    await home.configure(guard("job", retries=0))
    destination.behave("job", status(503))
    for key in "abcdefgh":
        await home.deliver("job", key)
    assert len(destination.calls("job")) == 8
    assert await home.ask("breaker_status") == {"breakers": {}}


@pytest.mark.parametrize(
    "steps",
    [
        [{"stop": "No", "error": True}],
        [{"wait_template": "{{ false }}", "timeout": 0, "continue_on_timeout": False}],
        [{"action": "light.turn_on", "entity_id": ["light.a", "light.gone"]}],
    ],
    ids=["stop", "timeout", "one target"],
)
async def test_what_is_no_outage_does_not_count(home, acme, steps):
    await home.configure(guard("job", breaker="job", retries=0, actions=steps))
    for key in "abcdef":
        await home.deliver("job", key)
    assert (await home.ask("breaker_status"))["breakers"]["job"]["failures"] == 0


@pytest.mark.parametrize(
    ("settings", "ids"), [({}, ["a", "b"]), ({"give_up_after": 120}, [])]
)
@pytest.mark.parametrize("hold", [False, True])
async def test_by_default_an_event_outlives_one_cooldown(
    home, destination, settings, ids, hold
):
    await home.configure(guard("job", breaker="job", hold=hold, **settings))
    await trip(home)
    await home.deliver("job", "a", "b")
    for _ in range(31):
        await home.advance(seconds=10)
    assert (destination.ids("job"), len(await home.letters())) == (ids, 2 - len(ids))


async def test_by_default_an_event_does_not_outlive_two_cooldowns(home, destination):
    await home.configure(guard("job", breaker="job"))
    await trip(home)
    destination.script("job", status(503))
    await home.deliver("job", "a", "b")
    for _ in range(22):
        await home.advance(seconds=30)
    assert (len(destination.calls("job")), len(await home.letters())) == (1, 2)


async def test_an_open_breaker_does_not_hold_up_the_end_of_a_resumed_wait(
    home, destination
):
    destination.script("log", status(503))
    steps = post("log"), {"delay": 30}, {"action": "test.off"}
    offs = async_mock_service(home.hass, "test", "off")
    await home.configure(by_hand("job", *steps, breaker="job"))
    home.fire("job", "a")
    await home.until(partial(is_at, home, "action/3"))
    for _ in range(5):
        await home.call("run_once.record_failure", breaker="job")
    began = dt_util.utcnow()
    await home.configure(by_hand("job", *steps, breaker="job") | {"description": "New"})
    await home.until(lambda: offs, step=0.5)
    assert (dt_util.utcnow() - began).total_seconds() < 300
