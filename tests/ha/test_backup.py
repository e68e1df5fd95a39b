"""A backup may copy the database long before its log."""

from contextlib import closing
from pathlib import Path
import shutil
import sqlite3

import pytest

from custom_components.run_once.backup import async_post_backup, async_pre_backup

# Together they are more than SQLite lets its log hold.
KEYS, RESULT = 12, "x" * 500_000


async def do(home, keys):
    for key in keys:
        token = (await home.ask("claim", key=key))["token"]
        await home.ask("complete", token=token, result=RESULT)


@pytest.mark.parametrize("reload", [False, True])
async def test_a_file_and_a_log_that_are_copied_far_apart_are_whole(
    home, tmp_path, reload
):
    file = Path(home.hass.config.path(".storage", "run_once.db"))
    await do(home, ["earlier"])
    await async_pre_backup(home.hass)
    shutil.copyfile(file, tmp_path / "copy.db")
    if reload:
        assert await home.hass.config_entries.async_reload(home.entry.entry_id)
    await do(home, range(KEYS))
    shutil.copyfile(file.with_suffix(".db-wal"), tmp_path / "copy.db-wal")
    await async_post_backup(home.hass)

    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        done = "SELECT count(*) FROM run_once_operations WHERE state = 'done'"
        assert copy.execute(done).fetchone() == (KEYS + 1,)
    # Afterwards the log is folded into the file again.
    await do(home, ["later"])
    size = (await home.hass.async_add_executor_job(file.stat)).st_size
    assert size > KEYS * len(RESULT)
