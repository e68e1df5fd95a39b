"""Choosing a database."""

import logging
from pathlib import Path
import socket
import sys
from unittest.mock import patch
from urllib.parse import quote

import pytest

from custom_components.run_once.engine.storage.connecting import DRIVER
from custom_components.run_once.store.address import Address, BadAddressError
from homeassistant.helpers import issue_registry as ir
from rig.ports import Port
from rig.proxy import Proxy
from tests.configs import by_hand

from .databases import move, opened, postgres_fixture, reconfigure, submit  # noqa: F401
from .test_keys import done

AWKWARD = "p@ss:w/o?r#d& 100%ñ"


@pytest.fixture
async def form(hass, enable_custom_integrations, socket_enabled):
    return await hass.config_entries.flow.async_init(
        "run_once", context={"source": "user"}
    )


def shown(form):
    (field,) = form["data_schema"].schema
    return (field.description or {}).get("suggested_value")


def login(postgres, url, user, password):
    return url.replace(f"run_once:{postgres.password}@", f"{user}:{password}@")


def owned_by(postgres, user, password):
    url = postgres.new_database()
    postgres.execute(f"CREATE ROLE {user} LOGIN PASSWORD '{password}'")
    postgres.execute(f"ALTER DATABASE {url.rpartition('/')[2]} OWNER TO {user}")
    return url


def issue(hass):
    found = ir.async_get(hass).async_get_issue("run_once", "store")
    return found and found.translation_key


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        (" postgres://u:p@db/ha\n", "u:p@db:5432/ha"),
        ("PostgreSQL+psycopg2://u:p@db:6/ha/", "u:p@db:6/ha"),
        ("postgresql://u:p@ss@db/ha", "u:p%40ss@db:5432/ha"),
        ("postgresql://u:p%40ss@db/ha", "u:p%40ss@db:5432/ha"),
        ("postgresql://u:1/2?3#4@db/ha", "u:1%2F2%3F3%234@db:5432/ha"),
        ("postgresql://u:5%+%41@db/ha", "u:5%25%2B%2541@db:5432/ha"),
        ("postgresql://me@corp:p@db/ha", "me%40corp:p@db:5432/ha"),
        ("postgresql://u@[::1]:6/ha?sslmode=require", "u@[::1]:6/ha?sslmode=require"),
        ("postgresql://db/ha?user=u&password=p", "u:p@db:5432/ha"),
        ("postgresql://u:p@db/ha?options=a@b", "u:p@db:5432/ha?options=a%40b"),
        ("postgresql://u@/ha?host=/run/pg", "u@%2Frun%2Fpg:5432/ha"),
    ],
)
def test_a_url_as_people_write_it_means_the_clean_one(written, clean):
    address = Address.parse(written)
    assert address.url == f"postgresql://{clean}"
    assert Address.parse(address.url) == address


@pytest.mark.parametrize(
    "text",
    [
        "db/ha",
        "mysql://u:p@db/ha",
        "postgresql://",
        "postgresql://u:secret/ha",
        "postgresql://u:p@db:99999/ha",
        "postgresql://u:p%00@db/ha",
        "postgresql://u:p@db/ha?autocommit=0",
        f"postgresql://u:{'p' * 3000}@db/ha",
    ],
    ids=lambda text: text[:40],
)
def test_other_text_is_no_url(text):
    with pytest.raises(BadAddressError):
        Address.parse(text)


@pytest.mark.parametrize("data", [{}, {"database_url": "  "}])
async def test_no_url_means_the_local_file_and_no_driver(hass, form, data):
    hass.config.skip_pip = False
    with patch("custom_components.run_once.engine.storage.connecting.DRIVER") as driver:
        result = await submit(hass, form, **data)
        await hass.async_block_till_done()
    assert result["data"] == {}
    assert driver.mock_calls == []
    assert hass.states.get("binary_sensor.run_once_database").state == "off"
    again = await hass.config_entries.flow.async_init(
        "run_once", context={"source": "user"}
    )
    assert again["reason"] == "single_instance_allowed"


async def test_a_password_works_as_typed_and_is_never_shown(
    hass, form, postgres, caplog
):
    caplog.set_level(logging.DEBUG, "custom_components")
    url = login(postgres, owned_by(postgres, "typed", AWKWARD), "typed", AWKWARD)
    failed = await submit(hass, form, database_url=f" {url}x ")
    assert failed["errors"] == {"database_url": "no_database"}
    assert "typed:***@" in shown(failed)
    result = await submit(hass, form, database_url=shown(failed).removesuffix("x"))
    await hass.async_block_till_done(wait_background_tasks=True)
    assert hass.states.get("binary_sensor.run_once_database").state == "off"

    context = {"source": "reconfigure", "entry_id": result["result"].entry_id}
    again = await hass.config_entries.flow.async_init("run_once", context=context)
    assert shown(again) == url.replace(AWKWARD, "***")
    seen = f"{failed} {shown(failed)} {again} {result['title']} {caplog.text}"
    assert AWKWARD not in seen
    assert quote(AWKWARD, safe="") not in seen


async def test_the_hidden_password_goes_to_no_other_server(home, postgres):
    await move(home, postgres.new_database())
    form = await home.entry.start_reconfigure_flow(home.hass)
    other = shown(form).replace("127.0.0.1", "localhost")
    result = await submit(home.hass, form, database_url=other)
    assert result["errors"] == {"database_url": "password_needed"}
    assert shown(result) == other


async def test_the_hidden_password_stays_when_only_the_port_is_corrected(
    home, postgres
):
    await move(home, postgres.new_database())
    form = await home.entry.start_reconfigure_flow(home.hass)
    with Proxy(postgres.port) as proxy:
        result = await submit(home.hass, form, database_url=proxy.through(shown(form)))
        assert result["reason"] == "reconfigure_successful"
        await opened(home)
        await home.hass.config_entries.async_unload(home.entry.entry_id)


async def test_a_mistyped_url_can_be_corrected_without_the_password(
    hass, form, postgres
):
    url, closed = postgres.new_database(), Port()
    wrong = url.replace(f":{postgres.port}/", f":{closed.number}/")
    masked = shown(await submit(hass, form, database_url=wrong))
    closed.release()
    unreadable = masked.replace("postgresql", "postgersql")
    refused = await submit(hass, form, database_url=unreadable)
    assert refused["errors"] == {"database_url": "invalid_url"}
    assert shown(refused) == unreadable
    right = url.replace(postgres.password, "***")
    assert (await submit(hass, form, database_url=right))["data"] == {
        "database_url": url
    }
    await hass.async_block_till_done(wait_background_tasks=True)


@pytest.mark.parametrize(
    ("choice", "state"), [("use_old", "done"), ("start_without", None)]
)
async def test_an_entry_that_is_added_again_is_offered_its_old_database(
    home, postgres, choice, state
):
    hass, url = home.hass, postgres.new_database()
    await move(home, url)
    await done(home, key="a")
    await hass.config_entries.async_remove(home.entry.entry_id)
    kept = Path(hass.config.path(".storage/run_once.database"))
    assert postgres.password not in await hass.async_add_executor_job(kept.read_text)

    form = await hass.config_entries.flow.async_init(
        "run_once", context={"source": "user"}
    )
    offer = await submit(hass, form)
    assert offer["description_placeholders"]["database"] == url.replace(
        f":{postgres.password}", ""
    )
    result = await submit(hass, offer, next_step_id=choice)
    if choice == "use_old":
        wrong = await submit(hass, result, password="wrong")
        assert wrong["errors"] == {"base": "wrong_password"}
        await submit(hass, result, password=postgres.password)
    await opened(home)
    assert await home.state_of("default", "a") == state


@pytest.mark.parametrize("while_running", [True, False])
@pytest.mark.parametrize("way_out", ["restore", "go on"])
async def test_a_database_that_was_made_again_is_refused(
    home, postgres, destination, while_running, way_out
):
    entries, url = home.hass.config_entries, postgres.new_database()
    name = url.rpartition("/")[2]
    await home.configure(by_hand("a"))
    await move(home, url)
    await home.deliver("a", "old")
    if not while_running:
        await entries.async_unload(home.entry.entry_id)
    ours = f"FROM pg_stat_activity WHERE datname = '{name}'"
    postgres.execute(f"SELECT pg_terminate_backend(pid, 5000) {ours}")
    postgres.execute(f"ALTER DATABASE {name} RENAME TO {name}_dump")
    postgres.execute(f"CREATE DATABASE {name}")
    if not while_running:
        await entries.async_setup(home.entry.entry_id)
    await home.deliver("a", "old", "new")
    await home.until(lambda: issue(home.hass) == "store_replaced", step=0.1)
    assert destination.ids("a") == ["old"]
    assert postgres.execute("SELECT to_regclass('run_once_counters')", url) == [(None,)]

    if way_out == "restore":
        postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")
        postgres.execute(f"ALTER DATABASE {name}_dump RENAME TO {name}")
        await home.advance(seconds=11)
    else:
        form = await reconfigure(home, url)
        assert form["step_id"] == "leave_behind"
        await submit(home.hass, form, leave_behind=True)
    await opened(home)
    assert await home.settled("a", "new") == await home.settled("a", "old") == "done"
    assert destination.ids("a").count("old") == (1 if way_out == "restore" else 2)


async def test_each_failure_names_its_cause_and_saves_nothing(hass, form, postgres):
    async def cause(url):
        result = await submit(hass, form, database_url=url)
        cause = result["errors"]["database_url"]
        assert postgres.password not in str(result)
        assert (postgres.password in shown(result)) is (cause == "invalid_url")
        return cause

    url = postgres.new_database()
    assert await cause(url.replace("@", "")) == "invalid_url"
    with patch("socket.getaddrinfo", side_effect=socket.gaierror("Not known")):
        assert await cause(url.replace("127.0.0.1", "db.invalid")) == "unknown_host"
    closed = Port()
    assert await cause(url.replace(f":{postgres.port}/", f":{closed.number}/")) == (
        "refused"
    )
    closed.release()
    assert await cause(login(postgres, url, "run_once", "wrong")) == "invalid_auth"
    assert await cause(f"{url}_missing") == "no_database"

    postgres.execute("CREATE ROLE guest LOGIN PASSWORD 'guest'")
    postgres.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC", url)
    assert await cause(login(postgres, url, "guest", "guest")) == "no_permission"
    postgres.execute(f"REVOKE CONNECT ON DATABASE {url.split('/')[-1]} FROM PUBLIC")
    assert await cause(login(postgres, url, "guest", "guest")) == "no_permission"

    postgres.execute(
        "CREATE TABLE run_once_counters AS SELECT 'schema_version' name, 99 AS value",
        url,
    )
    assert await cause(url) == "newer_schema"
    postgres.execute("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    assert await cause(postgres.url("latin")) == "cannot_connect"

    postgres.freeze()
    try:
        with patch("custom_components.run_once.store.watchdog.TIME_LIMIT", 30):
            assert await cause(url) == "timeout"
    finally:
        postgres.thaw()
    assert hass.config_entries.async_entries("run_once") == []


@pytest.fixture
def pip(hass):
    """Stand in for the installer, on a machine that lacks the driver."""
    hass.config.skip_pip = False
    with (
        patch("homeassistant.util.package.is_installed", lambda r: r not in DRIVER),
        patch("homeassistant.util.package.install_package") as install,
    ):
        yield install


async def test_the_driver_is_installed_on_demand(hass, form, postgres, pip):
    url = postgres.new_database()
    pip.return_value = False
    failed = await submit(hass, form, database_url=url)
    assert failed["errors"] == {"database_url": "no_driver"}
    pip.reset_mock()
    pip.return_value = True
    assert (await submit(hass, form, database_url=url))["type"] == "create_entry"
    await hass.async_block_till_done(wait_background_tasks=True)
    assert [call.args[0] for call in pip.call_args_list] == DRIVER


def test_the_driver_is_the_one_that_is_tested():
    pinned = (Path(__file__).parents[2] / "requirements/test.txt").read_text()
    assert set(DRIVER) <= set(pinned.split())


@pytest.mark.parametrize("fault", ["install", "import"])
async def test_a_driver_that_an_update_removed_is_an_outage(
    home, postgres, destination, request, fault
):
    await home.configure(by_hand("a"))
    await move(home, postgres.new_database())
    if fault == "install":
        pip = request.getfixturevalue("pip")
        pip.return_value = False
    with patch.dict(sys.modules, {"psycopg": None}):
        assert await home.hass.config_entries.async_reload(home.entry.entry_id)
        await home.finish(background=True)
        assert issue(home.hass) == "store_no_driver"
        await home.deliver("a", "1")
    assert destination.calls("a") == []
    if fault == "install":
        pip.return_value = True
    await home.advance(seconds=61)
    await opened(home)
    await home.until(lambda: destination.ids("a") == ["1"])
    assert issue(home.hass) is None


async def test_a_new_password_is_no_move(home, postgres):
    url = owned_by(postgres, "rotated", "old")
    await move(home, login(postgres, url, "rotated", "old"))
    await home.ask("claim", key="k")
    postgres.execute("ALTER ROLE rotated PASSWORD 'new'")
    await move(home, login(postgres, url, "rotated", "new"))
    assert await home.state_of("default", "k") == "running"


async def test_a_url_that_fails_leaves_the_entry_as_it_was(home, postgres):
    result = await reconfigure(home, postgres.url("missing"))
    assert result["errors"] == {"database_url": "no_database"}
    assert home.entry.data == {}
    await opened(home)
