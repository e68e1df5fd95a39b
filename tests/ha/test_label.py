"""The label protects an automation or script as it is, and leaves all others alone."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.run_once.engine.live.journaling import Journaling
from custom_components.run_once.store import Store
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.script import DATA_SCRIPT_BREAKPOINTS
from homeassistant.util import dt as dt_util
from rig.behaviours import status
from tests.configs import KEY, by_hand, plain, post, send

JOB = "automation.job"


async def protect(home, entity_id=JOB, **settings):
    await home.call("run_once.protect", entity_id=entity_id, **settings)


def label(home, *labels, entity_id=JOB):
    """Set labels as Home Assistant's own list of automations does."""
    er.async_get(home.hass).async_update_entity(entity_id, labels=set(labels))


async def outcomes(home, scope="job"):
    entries = (await home.ask("history", scope=scope, limit=1000))["operations"]
    return [entry["outcome"] for entry in reversed(entries)]


async def has_ended(home):
    return set(await outcomes(home)) - {"running"}


async def is_retried(home, destination, name="job"):
    """Send one event that meets a 503, and return whether it arrives all the same."""
    before = len(destination.effects(name))
    destination.script(name, status(503))
    await home.deliver(name, "a")
    for _ in range(3):
        await home.advance(seconds=2)
    return len(destination.effects(name)) - before == 1


async def test_it_takes_effect_at_once_and_so_does_taking_it_off(home, destination):
    await home.configure(plain("job"), plain("other"))
    assert not await is_retried(home, destination)
    label(home, "run_once")
    assert await is_retried(home, destination)
    assert not await is_retried(home, destination, "other")
    label(home)
    assert not await is_retried(home, destination)
    assert home.hass.data[DATA_SCRIPT_BREAKPOINTS] == {}


async def test_it_holds_through_an_edit_and_a_rename(home, destination):
    await home.configure(plain("job"))
    label(home, "run_once")
    await home.configure(plain("job", alias="Another name"))
    assert await is_retried(home, destination)
    er.async_get(home.hass).async_update_entity(JOB, new_entity_id="automation.new")
    await home.finish()
    assert await is_retried(home, destination)
    assert await outcomes(home) == ["done", "done"]


async def test_a_rename_in_a_delay_does_not_lose_the_rest(home, destination):
    await home.configure(plain("job", send("one"), {"delay": 60}, send("two")))
    label(home, "run_once")
    home.fire("job", "a")
    await home.until(lambda: destination.effects("one"))
    await home.ask("purge")
    er.async_get(home.hass).async_update_entity(JOB, new_entity_id="automation.new")
    await home.until(lambda: destination.effects("two"), step=1)
    assert (destination.ids("one"), destination.ids("two")) == (["a"], ["a"])


@pytest.mark.parametrize("how", ["removed", "failing"])
async def test_without_the_integration_it_is_a_plain_automation(home, destination, how):
    await home.configure(plain("job"))
    await protect(home, key=KEY)
    if how == "removed":
        await home.hass.config_entries.async_remove(home.entry.entry_id)
    else:
        with patch("custom_components.run_once.async_setup_entry", side_effect=OSError):
            await home.hass.config_entries.async_reload(home.entry.entry_id)
        assert home.entry.state is ConfigEntryState.SETUP_ERROR
    for _ in range(2):
        await home.deliver("job", "a")
    assert destination.ids("job") == ["a", "a"]


@pytest.mark.parametrize(
    "where",
    [
        "custom_components.run_once.actions.claim.find_key",
        "custom_components.run_once.engine.live.following.Following.wants",
        "custom_components.run_once.engine.live.journaling.Journaling.before",
        "custom_components.run_once.engine.live.journaling.Journaling.after",
        "custom_components.run_once.engine.storage.access.decide",
    ],
)
async def test_a_fault_of_ours_leaves_no_run_at_the_gate(home, destination, where):
    await home.configure(plain("job", send("one"), send("two")))
    label(home, "run_once")
    with patch(where, side_effect=ZeroDivisionError):
        await home.deliver("job", "a")
    await home.advance(seconds=5)
    assert (destination.ids("one"), destination.ids("two")) == (["a"], ["a"])


async def test_a_run_that_we_lose_track_of_is_in_doubt(home, destination):
    await home.configure(plain("job", send("one"), send("two")))
    label(home, "run_once")
    with patch.object(Journaling, "after", side_effect=ZeroDivisionError):
        await home.deliver("job", "a")
    assert await home.reasons() == ["in_doubt"]


async def test_an_ending_that_cannot_be_judged_is_in_doubt(home):
    await home.configure(by_hand("job", max_parallel=1))
    with patch(
        "custom_components.run_once.core.rules.ending.judge", side_effect=KeyError
    ):
        await home.deliver("job", "a")
    await home.deliver("job", "b")
    assert [await home.state_of("job", key) for key in "ab"] == ["in_doubt", "done"]


async def test_a_busy_event_loop_is_not_taken_for_a_dead_disk(
    home, destination, caplog
):
    await home.configure(plain("job"))
    label(home, "run_once")
    await home.finish()
    write = Store.write

    async def after_a_minute_of_other_work(*args):
        home.clock.move_to(dt_util.utcnow() + timedelta(minutes=1))
        return await write(*args)

    with patch.object(Store, "write", after_a_minute_of_other_work):
        await home.deliver("job", "a")
    assert "The database cannot be used" not in caplog.text
    assert destination.ids("job") == ["a"]


async def test_an_automation_with_a_claim_is_not_claimed_twice(home, destination):
    await home.configure(by_hand("job"))
    label(home, "run_once")
    await home.deliver("job", "a", "a")
    assert (destination.ids("job"), await outcomes(home)) == (["a"], ["done"])


async def test_a_key_refuses_duplicates_and_a_manual_run_still_acts(home, destination):
    await home.configure(plain("job", post("job"), mode="parallel"))
    await protect(home, key=KEY)
    await home.deliver("job", "1.10", "1.1", "1.10")
    await home.call("automation.trigger", entity_id=JOB)
    await home.deliver("job", None)
    assert (len(destination.effects("job")), await home.reasons()) == (3, ["bad_key"])


async def test_a_script_is_retried_with_its_fields(home, destination):
    step = post("job") | {"data": {"name": "job", "event": {"id": "{{ n }}"}}}
    await home.configure(job={"sequence": [post("one"), step]})
    await protect(home, "script.job")
    destination.script("job", status(503))
    await home.call("script.job", n="seven")
    await home.until(lambda: destination.effects("job"), step=0.5)
    assert (destination.ids("one"), destination.ids("job")) == (["a"], ["seven"])


async def test_a_labelled_script_is_a_part_of_its_labelled_caller(home, destination):
    await home.configure(
        plain("job", {"action": "script.s"}), s={"sequence": [post("job")]}
    )
    await protect(home, [JOB, "script.s"])
    assert await is_retried(home, destination)
    assert (await outcomes(home), await outcomes(home, "script.s")) == (["done"], [])


@pytest.mark.parametrize("mode", ["single", "restart", "queued", "parallel"])
async def test_a_burst_loses_no_event_that_the_plain_automation_handles(home, mode):
    calls = async_mock_service(home.hass, "test", "note")
    step = {
        "action": "test.note",
        "data": {"what": "{{ this.entity_id }} {{ trigger.event.data.id }}"},
    }
    await home.configure(
        plain("job", step, step, mode=mode),
        plain("twin", step, step, mode=mode) | {"triggers": plain("job")["triggers"]},
    )
    label(home, "run_once")
    await home.deliver("job", *range(30))
    notes = [call.data["what"].split() for call in calls]
    protected, twin = (
        sorted(n for it, n in notes if it.endswith(x)) for x in ("job", "twin")
    )
    assert (len(twin), protected) == (60, twin)


async def test_the_mode_single_still_drops_an_event_during_a_wait(home, destination):
    await home.configure(plain("job", send("job"), {"delay": 5}))
    label(home, "run_once")
    home.fire("job", "a", "b")
    await home.until(lambda: has_ended(home), step=1)
    assert (destination.ids("job"), await outcomes(home)) == (["a"], ["done"])


async def test_labelling_300_automations_adds_no_entity(home):
    await home.configure(*(plain(f"job{n}", {"event": "ran"}) for n in range(300)))
    before = set(home.hass.states.async_entity_ids())
    await protect(home, [f"automation.job{n}" for n in range(300)])
    for number in range(300):
        home.fire(f"job{number}", "a")
    await home.advance(seconds=2)
    assert set(home.hass.states.async_entity_ids()) == before
    assert len((await home.ask("history", limit=1000))["operations"]) == 300


async def test_a_fixed_key_with_a_ttl_is_a_cooldown(home, destination):
    await home.configure(plain("job"))
    await protect(home, key="mail", ttl={"minutes": 30})
    await home.deliver("job", "a", "b")
    await home.advance(minutes=29)
    await home.deliver("job", "c")
    await home.advance(minutes=2)
    await home.deliver("job", "d")
    assert (destination.ids("job"), await home.letters()) == (["a", "d"], [])
