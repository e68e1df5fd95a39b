"""Changing the database when the local files cannot be used."""

from pathlib import Path
from unittest.mock import patch

import pytest

from .databases import opened, postgres_fixture, reconfigure, submit  # noqa: F401


@pytest.fixture
async def unreadable(home):
    """Return the spoilt file that says where the records are."""
    path = Path(home.hass.config.path(".storage", "run_once.database"))
    await home.hass.async_add_executor_job(path.write_text, "{")
    assert await home.hass.config_entries.async_reload(home.entry.entry_id)
    return path


async def test_a_choice_that_cannot_be_saved_is_reported(home, unreadable, postgres):
    form = await reconfigure(home, postgres.new_database())
    with patch(
        "custom_components.run_once.engine.storage.location.save_json",
        side_effect=OSError("Read-only file system"),
    ):
        result = await submit(home.hass, form, leave_behind=True)
    assert result["errors"] == {"database_url": "no_permission"}
    assert home.entry.data == {}


async def test_a_problem_that_a_test_does_not_meet_still_needs_consent(
    home, unreadable, postgres
):
    await home.hass.async_add_executor_job(unreadable.unlink)
    form = await reconfigure(home, postgres.new_database())
    assert form["step_id"] == "leave_behind"
    assert "cannot be read" in form["description_placeholders"]["error"]
    await submit(home.hass, form, leave_behind=True)
    await opened(home)
