"""A row that cannot be decoded is set aside, and all other work goes on."""

from contextlib import closing
import json
from pathlib import Path
import shutil
import sqlite3

import psycopg
import pytest

from custom_components.run_once.const import DOMAIN
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from rig.behaviours import status
from tests.configs import by_hand, guard

from .databases import move, opened, postgres_fixture  # noqa: F401

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "version_1.db"
BAD = """body LIKE '%"bad"%'"""


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    if request.param == "sqlite":
        return None
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def sql(home, url):
    """Return a way to run a statement behind Run Once's back."""
    if url:
        await move(home, url)
    await home.configure(guard("job", hold=True, give_up_after=3600))

    def run(statement):
        path = home.hass.config.path(".storage", "run_once.db")
        connect = psycopg.connect if url else sqlite3.connect
        with closing(connect(url or path, autocommit=True)) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    return lambda statement: home.hass.async_add_executor_job(run, statement)


def copies(home):
    files = Path(home.hass.config.path(".storage")).glob("run_once.unreadable.*")
    return [json.loads(it.read_text()) for it in files]


def repairs(home):
    issues = ir.async_get(home.hass).issues.values()
    return [it for it in issues if it.translation_key == "unreadable_record"]


async def restart(home, meanwhile):
    assert await home.hass.config_entries.async_unload(home.entry.entry_id)
    await meanwhile()
    assert await home.hass.config_entries.async_setup(home.entry.entry_id)
    await opened(home)


@pytest.mark.parametrize("met", ["at the start", "by the scheduler", "by a claim"])
async def test_waiting_work_is_put_in_doubt_and_the_rest_goes_on(
    home, sql, destination, met
):
    await home.deliver("job", "first")
    await home.call("switch.turn_on", entity_id="switch.job_paused")
    await home.deliver("job", "bad")
    await home.deliver("job", "good")
    ((body,),) = await sql(f"SELECT body FROM run_once_operations WHERE {BAD}")
    spoil = f"UPDATE run_once_operations SET body = 'x' || body WHERE {BAD}"
    if met == "at the start":
        # As a crash in the middle of the attempt leaves it.
        crashed = spoil.replace("SET", "SET owner = owner || '0', state = 'running',")
        await restart(home, lambda: sql(crashed))
    else:
        await sql(spoil)
    if met == "by a claim":
        await home.deliver("job", "bad")

    await home.call("switch.turn_off", entity_id="switch.job_paused")
    assert await home.settled("job", "good") == "done"
    # A shared database's abandoned work is read at the next heartbeat.
    await home.until(lambda: repairs(home), step=1)
    await home.finish()
    assert [it["row"]["body"] for it in copies(home)] == [f"x{body}"]
    assert [it.translation_placeholders for it in repairs(home)] == [{"name": "job"}]
    assert (await home.ask("stats", scope="job"))["waiting"] == 0
    await home.deliver("job", "bad", "new")
    assert await home.state_of("job", "bad") == "in_doubt"
    assert destination.ids("job") == ["first", "good", "new"]

    await home.call("run_once.forget", scope="job", key="bad")
    await home.deliver("job", "bad")
    assert destination.ids("job") == ["first", "good", "new", "bad"]


@pytest.mark.parametrize("url", [None])
@pytest.mark.parametrize("body", ["''", "'{}'", "'[1]'", "'null'"])
async def test_a_done_key_stays_done(home, sql, destination, body):
    await home.deliver("job", "bad")
    await sql(f"UPDATE run_once_operations SET body = {body}")
    await home.deliver("job", "bad", "good")
    assert destination.ids("job") == ["bad", "good"]
    assert await home.state_of("job", "bad") == "done"
    assert len(copies(home)) == len(repairs(home)) == 1


@pytest.mark.parametrize(
    ("url", "change"),
    [
        ("sqlite", "'x'"),
        ("postgresql", "'x'"),
        ("sqlite", "body || CAST(x'ff' AS TEXT)"),
        ("sqlite", """replace(body, '"failed"', '"fbiled"')"""),
        ("sqlite", """replace(body, '"saved":"{', '"saved":"z')"""),
    ],
    ids=["sqlite", "postgresql", "not UTF-8", "unknown word", "broken trigger"],
    indirect=["url"],
)
async def test_a_list_leaves_out_a_letter_and_the_count_follows(
    home, sql, destination, change
):
    destination.behave("job", status(400))
    await home.deliver("job", "bad", "good")
    await sql(f"UPDATE run_once_letters SET body = {change} WHERE {BAD}")
    assert [it["key"] for it in await home.letters()] == ["good"]
    await home.until(
        lambda: home.hass.states.is_state("sensor.run_once_dead_letters", "1"), step=1
    )
    assert [it["table"] for it in copies(home)] == ["run_once_letters"]


@pytest.mark.parametrize("harm", ["DELETE FROM {}", "UPDATE {} SET body = 'x'"])
async def test_a_large_value_that_is_lost_stops_only_its_own_work(
    home, sql, destination, harm
):
    destination.script("job", status(400))
    await home.deliver("job", "bad", text="x" * 5000)
    await restart(home, lambda: sql(harm.format("run_once_values")))
    assert await home.letters() == []
    await home.deliver("job", "good")
    assert destination.ids("job") == ["good"]
    (copy,) = copies(home)
    assert ("x" in copy["values"].values()) == ("SET" in harm)


async def test_the_other_tables_stop_nothing(home, sql, destination, hass_ws_client):
    await home.configure(guard("job", breaker="Shop"))
    await home.deliver("job", "a")
    await home.deliver("job", "a")
    await home.advance(seconds=3)
    # By the database's clock.
    ((at,),) = await sql("SELECT at FROM run_once_history")
    day = dt_util.as_local(dt_util.utc_from_timestamp(at)).date()
    tables = [f"run_once_{it}" for it in ("breakers", "history", "refusals")]

    async def spoil():
        for table in tables:
            await sql(f"UPDATE {table} SET body = '[1]'")
        await sql(f"INSERT INTO run_once_history_days VALUES ('{day}', '[1]')")

    await restart(home, spoil)
    await home.deliver("job", "a", "b")
    assert destination.ids("job") == ["a", "b"]
    assert [it["key"] for it in (await home.ask("history"))["operations"]] == ["b"]
    await home.ask("diagnose")
    client = await hass_ws_client(home.hass)
    await client.send_json_auto_id({"type": "run_once/automations"})
    assert (await client.receive_json())["success"]
    await home.finish()
    assert {it["table"] for it in copies(home)} == {*tables, "run_once_history_days"}


@pytest.mark.parametrize("url", [None])
async def test_text_in_place_of_a_time_stops_nothing(home, sql, destination):
    await home.configure(by_hand("job", subject="door", in_order=True, min_interval=1))
    await home.deliver("job", "a")
    await sql("UPDATE run_once_latest SET at = 'x'")
    await sql("UPDATE run_once_queues SET opens_at = 'x'")
    await home.deliver("job", "b")
    assert await home.settled("job", "b") == "done"
    assert destination.ids("job") == ["a", "b"]
    assert {it["table"] for it in copies(home)} == {
        "run_once_latest",
        "run_once_queues",
    }


@pytest.mark.parametrize("url", [None])
async def test_a_database_of_the_first_version_opens(home, sql):
    async def put_in_place():
        path = home.hass.config.path(".storage", "run_once.db")
        await home.hass.async_add_executor_job(shutil.copyfile, VERSION_1, path)
        for table, rows in (("operations", "state <> 'done'"), ("letters", "true")):
            first = f"SELECT min(id) FROM run_once_{table} WHERE {rows}"
            await sql(f"UPDATE run_once_{table} SET body = 'x' WHERE id = ({first})")

    await restart(home, put_in_place)
    assert [it["row"]["body"] for it in copies(home)] == ["x", "x"]
    assert await home.letters()


@pytest.mark.parametrize("url", [None])
async def test_a_move_takes_the_key_along_and_the_repair_can_be_closed(
    home, sql, destination, postgres
):
    destination.script("job", status(503))
    await home.deliver("job", "bad", "good")
    await sql(f"UPDATE run_once_operations SET body = 'x' WHERE {BAD}")
    await move(home, postgres.new_database())
    await home.deliver("job", "bad", "good")
    assert destination.ids("job") == ["good"]
    (issue,) = repairs(home)
    assert await async_setup_component(home.hass, "repairs", {})
    flows = repairs_flow_manager(home.hass)
    form = await flows.async_init(DOMAIN, data={"issue_id": issue.issue_id})
    assert form["description_placeholders"] == {"name": "job"}
    await flows.async_configure(form["flow_id"], {})
    assert not repairs(home)
