"""PostgreSQL over TLS, with a server whose certificate is checked."""

import pytest

from rig.postgres import Postgres
from rig.waiting import until
from tests.configs import guard, rest_commands
from tests.tls import require_tls

FLOWS = "/api/config/config_entries/flow"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("authorities")


@pytest.fixture(scope="module")
def server(folder):
    with Postgres(fsync=False) as postgres:
        require_tls(postgres, folder)
        yield postgres


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    return make_shared_hass({"rest_command": rest_commands(destination, 60)})


def reconfigure(hass, url):
    (entry,) = hass.entries()
    form = hass.post(FLOWS, {"handler": "run_once", "entry_id": entry["entry_id"]}).json
    return hass.post(f"{FLOWS}/{form['flow_id']}", {"database_url": url}).json


def test_a_verified_server_keeps_the_keys_through_its_restart(
    hass, server, folder, destination
):
    url = server.new_database()
    verified = f"{url}?sslmode=verify-full&sslrootcert={folder / 'right.crt'}"
    assert reconfigure(hass, verified)["reason"] == "reconfigure_successful"
    hass.set_automations([guard("tls")])

    def done():
        query = "SELECT count(*) FROM run_once_operations WHERE state = 'done'"
        return server.execute(query, url)[0][0]

    until(lambda: hass.state("binary_sensor.run_once_database") == "off")
    hass.fire_many("tls", [{"id": "a"}])
    until(lambda: done() == 1)
    server.stop()
    server.start()
    hass.fire_many("tls", [{"id": "a"}, {"id": "b"}])
    until(lambda: done() == 2)
    assert destination.ids("tls") == ["a", "b"]
    assert server.execute(
        "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)"
        " WHERE application_name = 'run_once'"
    ) == [(True,)]
