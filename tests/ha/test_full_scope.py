"""One scope stores only so much of letters and waiting work."""

import pytest
from sqlalchemy import event, func, select
from sqlalchemy.engine import Engine

from custom_components.run_once.engine.live import room
from custom_components.run_once.store.schema import saved_values
from homeassistant.helpers import issue_registry as ir
from rig.behaviours import status
from tests.configs import by_hand, from_blueprint, plain, send
from tests.ha.databases import move, opened, postgres_fixture  # noqa: F401
from tests.ha.test_import_files import importer, inbox, polls, until  # noqa: F401
from tests.ha.webhooks.conftest import post, relay  # noqa: F401

LIMIT = 100_000
# Three letters fill a scope, since each holds it in its trigger and twice in its call.
BODY = "x" * 11_000


@pytest.fixture(autouse=True)
def small_limit(monkeypatch):
    monkeypatch.setattr(room, "MAX_SCOPE_SIZE", LIMIT)


async def not_kept(home, scope="job"):
    """Return the count in the scope's repair issue, or none if it has no issue."""
    for _ in range(3):
        await home.advance(seconds=5)
    issue = ir.async_get(home.hass).async_get_issue("run_once", f"scope_full_{scope}")
    return issue and int(issue.translation_placeholders["count"])


async def large_values(home):
    query = select(func.count()).select_from(saved_values)
    return await home.entry.runtime_data.access.scan(
        lambda tx: tx.connection.scalar(query)
    )


async def fail(home, destination, *ids, name="job"):
    for id_ in ids:
        destination.script(name, status(400))
        await home.deliver(name, id_, body=BODY)


async def fill(home, destination, scope):
    """Fill a scope through the automation `filler`."""
    await fail(home, destination, "f1", "f2", "f3", name="filler")
    assert await not_kept(home, scope) == 0


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_events_still_act_and_failures_are_counted(
    home, destination, request, database
):
    if database == "postgres":
        await move(home, request.getfixturevalue("postgres").new_database())
    await home.configure(plain("job"), by_hand("other"))
    await home.call("run_once.protect", entity_id="automation.job")
    await fail(home, destination, *"ab")
    assert await not_kept(home) is None
    await fail(home, destination, *"cde")
    await home.deliver("job", "good", body=BODY)
    await fail(home, destination, "a", name="other")

    assert destination.ids("job") == ["good"]
    assert await not_kept(home) == 2
    letters = await home.letters(scope="job")
    assert [it["replayable"] for it in letters] == [False, True, True, True]
    assert letters[0]["error"].startswith("2 deliveries were not kept, because this")
    assert (await home.ask("history", scope="job", outcome="failed"))["total"] == 5
    assert [it["replayable"] for it in await home.letters(scope="other")] == [True]

    await home.ask("replay", id=letters[1]["id"])
    await home.until(lambda: destination.ids("job") == ["good", "c"])
    assert await not_kept(home) is None
    await fail(home, destination, "f")
    assert (await home.letters(scope="job"))[0]["payload"]["id"] == "f"


async def test_it_is_full_after_a_restart_and_still_refuses_duplicates(
    home, destination
):
    await home.configure(by_hand("job"))
    await fail(home, destination, *"abc")
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    home.hass.data["run_once"].room.full = {}
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await opened(home)
    await home.deliver("job", "d", "d", None, body=BODY)
    assert destination.ids("job") == ["d"]
    assert await not_kept(home) == 1


async def test_waiting_work_counts_and_nothing_overtakes_it(home, destination):
    await home.configure(by_hand("job", in_order=True, retry_delay=60))
    destination.script("job", status(503))
    await home.deliver("job", "a")
    for id_ in "bcdef":
        await home.deliver("job", id_, body=BODY * 3)
    assert await not_kept(home) == 2
    assert destination.ids("job") == []
    await home.advance(seconds=60)
    await home.until(lambda: destination.ids("job") == [*"abcd"])
    assert await not_kept(home) is None


async def test_a_run_that_is_not_kept_leaves_no_data_and_repeats_no_step(
    home, destination
):
    job = by_hand("job", send("first"), send("job"))
    await home.configure(job, by_hand("filler", scope="job"))
    await fill(home, destination, "job")
    before = await large_values(home)
    await fail(home, destination, "a")
    await home.deliver("job", "a", body=BODY)
    assert destination.ids("first") == ["a"]
    await home.advance(seconds=61)
    assert await large_values(home) == before


async def test_clean_up_is_kept_all_the_same(home, destination):
    await home.configure(
        by_hand("filler", scope="job"), by_hand("job", always_finish=True)
    )
    await fill(home, destination, "job")
    destination.script("job", status(503))
    await home.deliver("job", "a")
    assert await home.settled("job", "a") == "done"


async def test_a_webhook_hears_503_until_there_is_room(home, destination, post, relay):  # noqa: F811
    await home.configure(relay(), by_hand("filler", scope="relay"))

    async def status_of(id_):
        return (await post({"id": id_}, headers={"Idempotency-Key": id_})).status

    assert await status_of("a") == 202
    await fill(home, destination, "relay")
    assert (await status_of("a"), await status_of("b")) == (200, 503)
    assert await not_kept(home, "relay") == 1
    await home.ask("discard", scope="relay")
    assert await not_kept(home, "relay") is None
    assert await status_of("b") == 202
    assert destination.ids("relay") == ["a", "b"]


async def test_imports_of_files_go_on_once_there_is_room(home, destination, inbox):  # noqa: F811
    await home.configure(importer(inbox), by_hand("filler", scope="files"))
    await fill(home, destination, "files")
    (inbox / "a.csv").write_text("a")
    await polls(home)
    assert await not_kept(home, "files")
    assert destination.ids("out") == []
    await home.ask("discard", scope="files")
    await until(home, lambda: destination.ids("out") == ["a.csv"])


async def test_a_webhook_with_a_list_hears_503_too(home, destination, post):  # noqa: F811
    lister = from_blueprint(
        "import_items",
        "items",
        triggers=[{"trigger": "run_once.webhook", "options": {"webhook_id": "hook"}}],
        items="{{ trigger.json.list }}",
        actions=[send("out") | {"data": {"name": "out", "event": "{{ item }}"}}],
    )
    await home.configure(lister, by_hand("filler", scope="items"))
    await fill(home, destination, "items")
    assert (await post({"list": [{"id": "a"}]})).status == 503
    await home.ask("discard", scope="items")
    assert await not_kept(home, "items") is None
    assert (await post({"list": [{"id": "a"}]})).status == 202
    await home.until(lambda: destination.ids("out") == ["a"])


async def test_work_that_goes_well_is_never_measured(home, destination):
    await home.configure(by_hand("job"))
    statements = []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await home.deliver("job", *"abcde", body=BODY)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert len(destination.ids("job")) == 5
    assert statements
    assert not [it for it in statements if "octet_length" in it]
