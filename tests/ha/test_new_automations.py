"""The option that labels each new automation."""

from homeassistant.helpers import entity_registry as er
from tests.configs import plain

from .test_label import label

OLD, NEW = plain("old"), plain("job")


async def choose(home, **options):
    flows = home.hass.config_entries.options
    form = await flows.async_init(home.entry.entry_id)
    await flows.async_configure(form["flow_id"], options)
    await home.advance(seconds=1)


async def labelled(home):
    await home.advance(seconds=11)
    entries = er.async_get(home.hass).entities.values()
    return [entry.unique_id for entry in entries if entry.labels]


async def test_nothing_is_labelled_by_default(home):
    await choose(home)
    await home.configure(NEW)
    assert await labelled(home) == []


async def test_only_automations_made_while_it_is_on_are_labelled(home):
    await home.configure(OLD)
    await choose(home, label_new=True)
    await home.configure(OLD, NEW, script={"sequence": []})
    # Saving the options again must not move the start.
    await choose(home, label_new=True, watch=False)
    assert await labelled(home) == ["job"]
    await choose(home, label_new=False)
    await home.configure(OLD, NEW, plain("later"))
    await choose(home, label_new=True)
    assert await labelled(home) == ["job"]


async def test_a_label_that_was_taken_off_stays_off(home):
    await choose(home, label_new=True)
    await home.configure(NEW)
    assert await labelled(home) == ["job"]
    label(home)
    await home.configure(NEW | {"description": "edited"})
    assert await home.hass.config_entries.async_reload(home.entry.entry_id)
    assert await labelled(home) == []
    await home.configure()
    er.async_get(home.hass).async_remove("automation.job")
    await home.configure(NEW)
    assert await labelled(home) == []


async def test_the_labels_that_the_editor_saves_do_not_undo_it(home):
    await choose(home, label_new=True)
    await home.configure(NEW)
    await home.advance(seconds=1)
    label(home)
    assert await labelled(home) == ["job"]


async def test_an_automation_made_while_run_once_was_not_running_is_labelled(home):
    await choose(home, label_new=True)
    assert await home.hass.config_entries.async_unload(home.entry.entry_id)
    await home.configure(NEW)
    assert await home.hass.config_entries.async_setup(home.entry.entry_id)
    assert await labelled(home) == ["job"]
