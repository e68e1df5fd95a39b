"""A secret stays hidden on the rarer ways into an error, a finding, a log or a file."""

from contextlib import closing
import shutil
import sqlite3

import pytest

from custom_components.run_once import backup
from custom_components.run_once.engine.due.resumes import Resumes
from homeassistant.setup import async_setup_component
from rig.fixture import FOLDER
from tests.configs import by_hand, plain

from .appliances import come_back, do, house
from .databases import opened
from .test_backlog import stored
from .test_confirmations import wait
from .test_history_words import runs
from .test_label import protect
from .test_repairs import Dialog
from .test_secrets import (
    CODE,
    WIFI,
    Door,
    a_minute_later,
    files_with,
    job,
    open_door,
    write_secrets,
)

__all__ = ["house"]

OLD_CODE, NO_NUMBER = "50281937", "73AB4620"
AS_NUMBER = "{{ trigger.event.data.code | int }}"


@pytest.fixture
def door(home):
    return Door(home.hass)


@pytest.mark.parametrize(
    "step",
    [
        {"delay": AS_NUMBER},
        {"variables": {"number": AS_NUMBER}},
        {"repeat": {"count": AS_NUMBER, "sequence": [{"event": "opened"}]}},
        {"wait_template": "{{ false }}", "timeout": AS_NUMBER},
        {
            "action": "run_once.fail",
            "data": {"error": "No {{ trigger.event.data.code }}", "retry": False},
        },
    ],
)
async def test_no_kind_of_step_shows_a_code_in_its_error(home, step):
    await home.configure(by_hand("job", {"event": "began"}, step))
    await home.deliver("job", "a", code=NO_NUMBER)
    (letter,) = await home.letters()
    assert "***" in letter["error"]
    assert NO_NUMBER not in str((letter, await runs(home)))


@pytest.mark.parametrize(
    ("keypad", "attributes"),
    [("sensor.keypad_code", {}), ("input_text.keypad", {"mode": "password"})],
)
@pytest.mark.parametrize("more", [{}, {"for": 2}])
async def test_what_was_typed_on_a_keypad_is_hidden_though_no_call_has_it(
    home, door, keypad, attributes, more
):
    triggers = [{"trigger": "state", "entity_id": keypad, "not_to": "", **more}]
    home.hass.states.async_set(keypad, OLD_CODE, attributes)
    await home.configure(plain("job", open_door("1"), triggers=triggers))
    await protect(home)
    home.hass.states.async_set(keypad, CODE, attributes)
    await wait(home, 3, step=1)
    (letter,) = await home.letters()
    assert letter["payload"]["to_state"]["state"] == "***"
    assert letter["payload"]["from_state"]["state"] == "***"
    home.hass.states.async_set(keypad, "", attributes)
    await home.ask("discard", id=letter["id"])
    await a_minute_later(home)
    assert files_with(home, CODE) == []


@pytest.mark.parametrize(
    ("step", "data"),
    [
        (open_door(), {"digits": CODE}),
        (open_door(AS_NUMBER), {"code": NO_NUMBER}),
        ({"delay": AS_NUMBER}, {"code": NO_NUMBER}),
    ],
)
async def test_neither_a_finding_nor_its_evidence_shows_a_code(home, door, step, data):
    await home.configure(plain("job", step))
    await home.deliver("job", "a", **data)
    (finding,) = (await home.ask("diagnose"))["findings"]
    assert "***" in finding["summary"]
    assert finding["evidence"][0]["data"] == {"id": "a"} | dict.fromkeys(data, "***")


async def test_a_finding_does_not_show_what_was_typed_on_a_keypad(home, door):
    triggers = [{"trigger": "state", "entity_id": "sensor.keypad_code"}]
    await home.configure(plain("job", open_door("1"), triggers=triggers))
    home.hass.states.async_set("sensor.keypad_code", CODE)
    await home.finish()
    (finding,) = (await home.ask("diagnose"))["findings"]
    assert finding["evidence"][0]["data"]["to"] == "***"


async def test_a_traceback_in_our_log_shows_no_secret(home, door, monkeypatch, caplog):
    async def broken(*_):
        raise RuntimeError(f"Cannot join {WIFI}")

    await job(home, open_door())
    await write_secrets(home, f"wifi: {WIFI}\n")
    await home.deliver("job", "a", digits=CODE)
    monkeypatch.setattr(Resumes, "_start", broken)
    await home.ask("replay", all=True, force=True)
    await a_minute_later(home)
    assert "Traceback" in caplog.text
    assert "RuntimeError: Cannot join ***" in caplog.text
    assert WIFI not in caplog.text


async def test_a_command_that_waited_for_its_lock_leaves_no_code_on_disk(home, house):
    lock = house["lock.front"]
    await job(home, do("lock.lock", "lock.front", code=CODE))
    lock.show(available=False, is_locked=False)
    await home.deliver("job", "a")
    await wait(home, 2, step=1)
    assert files_with(home, CODE)
    await come_back(home, lock)
    await a_minute_later(home)
    assert [run["outcome"] for run in await runs(home)] == ["done"]
    assert files_with(home, CODE) == []


async def test_a_backup_just_after_a_discard_has_no_code(home, door):
    await job(home, open_door())
    await home.deliver("job", "a", digits=CODE)
    await home.ask("discard", scope="job")
    await backup.async_pre_backup(home.hass)
    found = files_with(home, CODE)
    await backup.async_post_backup(home.hass)
    assert found == []


async def test_an_upgrade_removes_the_work_that_was_discarded_before(home):
    file = stored(home, "db")
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    shutil.copyfile(FOLDER / "version_2.db", file)
    with closing(sqlite3.connect(file, isolation_level=None)) as old:
        old.execute("PRAGMA secure_delete=OFF")
        # One secret is in the row of the discarded key, and one in free pages.
        old.execute(
            "UPDATE run_once_operations SET body = replace(body, 'orders', ?)"
            """ WHERE body LIKE '["discarded"%'""",
            [CODE],
        )
        old.execute("CREATE TABLE gone AS SELECT ?", [WIFI * 2000])
        old.execute("DROP TABLE gone")
    assert files_with(home, CODE)
    assert files_with(home, WIFI)
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await opened(home)
    await a_minute_later(home)
    assert files_with(home, CODE) == files_with(home, WIFI) == []


async def test_an_error_that_is_older_than_its_secret_is_masked(
    home, hass_client, hass_ws_client
):
    assert await async_setup_component(home.hass, "repairs", {})
    said = {"error": f"Cannot join {WIFI}", "retry": "{{ trigger.event.data.retry }}"}
    step = {"action": "run_once.fail", "data": said}
    await home.configure(by_hand("a", step, retry_delay=3600, give_up_after=86400))
    await home.deliver("a", "given up", retry=False)
    await home.deliver("a", "waiting", retry=True)
    await write_secrets(home, f"wifi: {WIFI}\n")
    client = await hass_ws_client()
    await client.send_json_auto_id({"type": "run_once/waiting"})
    (waiting,) = (await client.receive_json())["result"]["items"]
    dialog = str(await Dialog(home, await hass_client()).open())
    assert waiting["error"] == "Cannot join ***"
    assert "Cannot join ***" in dialog
    assert WIFI not in dialog
