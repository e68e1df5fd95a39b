"""A real PostgreSQL server for tests in this process, and the way to choose it."""

import pytest
import pytest_socket

from rig.postgres import Postgres


def serve_postgres():
    pytest_socket.enable_socket()
    with Postgres(fsync=False) as server:
        yield server


@pytest.fixture(name="postgres", scope="module")
def postgres_fixture(one_postgres):
    """Return the server that the files share. A test makes a database of its own."""
    return one_postgres


async def submit(hass, form, **data):
    return await hass.config_entries.flow.async_configure(form["flow_id"], data)


async def reconfigure(home, url):
    """Submit the form, and return what follows."""
    form = await home.entry.start_reconfigure_flow(home.hass)
    return await submit(home.hass, form, **({"database_url": url} if url else {}))


async def opened(home):
    """Wait until the entry has loaded and its database can be used."""
    await home.finish(background=True)
    states = home.hass.states
    await home.until(lambda: states.is_state("binary_sensor.run_once_database", "off"))


async def move(home, url):
    assert (await reconfigure(home, url))["reason"] == "reconfigure_successful"
    await opened(home)
