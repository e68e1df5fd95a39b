"""A duration that was cleared in the editor is all zeros, and means the default."""

from tests.configs import from_blueprint, on_event, send

from . import test_import_files as files, test_import_items as items
from .test_reach_state import Door, reach

CLEARED = {"hours": 0, "minutes": 0, "seconds": 0}


async def test_a_slow_door_gets_one_command(home):
    door = Door(home)
    await home.configure(reach("close", "closed", verify_timeout=CLEARED))
    await door.command("close")
    await door.wait(12)
    door.set("closed")
    await door.rest()
    assert door.commands == ["close"]


async def test_a_file_is_imported_whole(home, destination, tmp_path):
    home.hass.config.allowlist_external_dirs = {str(tmp_path)}
    cleared = {"settle": CLEARED, "give_up_after": CLEARED}
    await home.configure(files.importer(tmp_path, patterns="csv", **cleared))
    for size in range(1, 4):
        (tmp_path / "a.csv").write_text("x" * size)
        await files.polls(home, 2)
    await files.polls(home)
    assert destination.ids("out") == ["a.csv"]


async def test_items_do_not_expire_at_once(home, destination):
    rows = "{{ trigger.event.data.rows }}"
    await home.configure(items.importer(fetch=[], items=rows, give_up_after=CLEARED))
    await home.deliver("go", "now", rows=items.with_ids(*range(10)))
    await items.drained(home)
    assert await home.reasons() == []
    assert len(destination.effects("out")) == 10


async def test_a_button_acts(home, destination):
    inputs = {"triggers": on_event("press"), "actions": send("out"), "window": CLEARED}
    await home.configure(from_blueprint("ignore_repeats", "press", **inputs))
    await home.deliver("press", "a", "a")
    assert destination.ids("out") == ["a"]


async def test_a_request_is_made(home, destination):
    await home.ask("request", url=destination.url("out"), timeout=CLEARED)
    assert len(destination.calls("out")) == 1
