"""The label is never taken from the user, and its loss does not pass unnoticed."""

import pytest

from custom_components.run_once.repairs import async_create_fix_flow
from custom_components.run_once.scopes import scope_name
from homeassistant.helpers import (
    entity_registry as er,
    issue_registry as ir,
    label_registry as lr,
)
from rig.behaviours import status
from tests.configs import KEY, plain

from .test_label import is_retried, label

JOB, OTHER = "automation.job", "automation.other"


def repair(home):
    return ir.async_get(home.hass).async_get_issue("run_once", "label_deleted")


async def set_up_again(home):
    entries = home.hass.config_entries
    await entries.async_remove(entries.async_entries("run_once")[0].entry_id)
    return await entries.flow.async_init("run_once", context={"source": "user"})


async def answer(home, step, **data):
    return await home.hass.config_entries.flow.async_configure(step["flow_id"], data)


@pytest.mark.parametrize(
    ("choice", "name", "protected"),
    [("share_label", "Run once", True), ("new_label", "Run Once*", False)],
)
async def test_the_users_label_protects_only_if_the_user_says_so(
    home, destination, choice, name, protected
):
    labels = lr.async_get(home.hass)
    labels.async_delete("run_once")
    mine = labels.async_create("Run once")
    await home.configure(plain("job"), plain("other"))
    label(home, mine.label_id)

    question = await set_up_again(home)
    assert question["description_placeholders"] == {"label": "Run once", "count": "1"}
    done = await answer(home, await answer(home, question, next_step_id=choice))
    await home.finish()
    assert done["description_placeholders"] == {"label": name}
    assert labels.async_get_label(mine.label_id) == mine
    assert await is_retried(home, destination) is protected

    label(home, labels.async_get_label_by_name(name).label_id, entity_id=OTHER)
    assert await is_retried(home, destination, "other")

    destination.script("other", status(503))
    await home.deliver("other", "b")
    label(home, entity_id=OTHER)
    for _ in range(3):
        await home.advance(seconds=2)
    assert destination.ids("other") == ["a"]


async def test_the_label_of_an_earlier_set_up_is_used_again_unasked(home, destination):
    await home.configure(plain("job"))
    label(home, "run_once")
    await answer(home, await set_up_again(home))
    await home.finish()
    assert len(lr.async_get(home.hass).labels) == 1
    assert await is_retried(home, destination)


async def test_a_deleted_label_makes_a_repair_that_protects_again(home, destination):
    await home.configure(plain("job"), plain("other"), plain("never"))
    await home.call("run_once.protect", entity_id=[JOB, OTHER], key=KEY)
    lr.async_get(home.hass).async_delete("run_once")
    await home.finish()
    await home.hass.config_entries.async_reload(home.entry.entry_id)
    assert repair(home).translation_placeholders == {"count": "2"}
    await home.call("run_once.protect", entity_id=OTHER)
    await home.finish()
    assert repair(home).translation_placeholders == {"count": "1"}

    flow = await async_create_fix_flow(home.hass, "label_deleted", repair(home).data)
    flow.hass = home.hass
    await flow.async_step_confirm({})
    await home.finish()
    assert repair(home) is None
    for name in ("job", "job", "never", "never"):
        await home.deliver(name, "a")
    assert (destination.ids("job"), destination.ids("never")) == (["a"], ["a", "a"])


async def test_taking_the_label_off_makes_no_repair(home):
    await home.configure(plain("job"))
    label(home, "run_once")
    label(home)
    lr.async_get(home.hass).async_delete("run_once")
    await home.finish()
    assert repair(home) is None


async def test_a_deleted_automation_or_script_keeps_its_last_name(home, hass_storage):
    script = {"alias": "Feed the cat", "sequence": []}
    await home.configure(plain("job") | {"id": "1765"}, feed=script)
    registry = er.async_get(home.hass)
    registry.async_update_entity(JOB, name="Water the lawn")
    await home.configure()
    for entity_id in (JOB, "script.feed"):
        registry.async_remove(entity_id)
    await home.advance(seconds=11)
    names = {"1765": "Water the lawn", "script.feed": "Feed the cat"}
    assert {scope: scope_name(home.hass, scope) for scope in names} == names
    assert hass_storage["run_once.names"]["data"] == names
