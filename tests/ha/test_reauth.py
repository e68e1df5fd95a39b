"""A password that the server stops accepting."""

from secrets import token_hex

import pytest

from custom_components.run_once.store.address import Address
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import issue_registry as ir
from tests.configs import by_hand

from .databases import move, opened, postgres_fixture, submit  # noqa: F401
from .test_config_flow import AWKWARD, issue, login, owned_by

NEW = f"{AWKWARD}%41"


def flows(home):
    return home.hass.config_entries.flow.async_progress()


@pytest.fixture
async def user(home, postgres):
    """Return a user whose password was changed after the event "1" was done."""
    name = f"user_{token_hex(4)}"
    await home.configure(by_hand("a"))
    await move(home, login(postgres, owned_by(postgres, name, "old"), name, "old"))
    await home.deliver("a", "1")
    postgres.execute(f"ALTER ROLE {name} PASSWORD '{NEW}'")
    postgres.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        f" WHERE usename = '{name}'"
    )
    await home.deliver("a", "1", "2")
    await home.until(lambda: flows(home), step=0.1)
    return name


async def test_deliveries_wait_for_the_new_password(home, user, destination, caplog):
    (form,) = flows(home)
    assert form["step_id"] == "reauth_confirm"
    assert home.entry.state is ConfigEntryState.LOADED
    assert issue(home.hass) == "store_wrong_password"
    saved = home.entry.data
    for wrong in ("guess", "", "\0", "p" * 3000):
        result = await submit(home.hass, form, password=wrong)
        assert result["errors"] == {"base": "wrong_password"}
    assert f"{user}:***@" in result["description_placeholders"]["database"]
    assert home.entry.data == saved
    assert destination.ids("a") == ["1"]

    result = await submit(home.hass, form, password=NEW)
    assert result["reason"] == "reauth_successful"
    await opened(home)
    assert await home.settled("a", "2") == "done"
    assert destination.ids("a") == ["1", "2"]
    assert Address.parse(home.entry.data["database_url"]).password == NEW
    assert NEW not in caplog.text


async def test_the_question_goes_when_the_old_password_works_again(
    home, user, postgres, destination
):
    postgres.execute(f"ALTER ROLE {user} PASSWORD 'old'")
    await home.until(lambda: not flows(home), step=0.1)
    assert await home.settled("a", "2") == "done"
    assert destination.ids("a") == ["1", "2"]
    assert not ir.async_get(home.hass).issues


async def test_a_start_with_a_refused_password_loads_and_asks(home, user, postgres):
    (before,) = flows(home)
    assert await home.hass.config_entries.async_reload(home.entry.entry_id)
    await home.until(lambda: flows(home))
    (form,) = flows(home)
    assert form["flow_id"] != before["flow_id"]

    postgres.execute(f"ALTER ROLE {user} NOLOGIN")
    result = await submit(home.hass, form, password=NEW)
    assert result["errors"] == {"base": "no_permission"}
