"""No flood fills the disk, the log or an answer."""

import asyncio
from contextlib import closing
import logging
import shutil
import sqlite3

import pytest

from custom_components.run_once.core.rules import claiming
from custom_components.run_once.engine.admin import letters
from custom_components.run_once.engine.storage import backlog
from custom_components.run_once.engine.storage.connecting import local_file
from custom_components.run_once.store import Store, agenda, shrinking
from homeassistant.setup import async_setup_component
from rig.behaviours import status
from rig.fixture import FOLDER
from tests.configs import by_hand, on_event, plain, post
from tests.ha.databases import opened


def warnings(caplog):
    return [
        it.getMessage()
        for it in caplog.records
        if it.name == "custom_components.run_once" and it.levelno >= logging.WARNING
    ]


async def counted(home, **selection):
    return [it for it in await home.letters(limit=1000, **selection) if it["not_kept"]]


@pytest.fixture
def three_letters(monkeypatch):
    monkeypatch.setattr(claiming, "MAX_REFUSED_LETTERS", 3)


async def test_a_mistyped_key_leaves_100_letters_a_count_and_one_log_line(home, caplog):
    await home.configure(by_hand("job", key="{{ trigger.event.data.di }}"))
    await home.deliver("job", *range(60))
    await home.deliver("job", *range(60, 130))
    assert len(await home.letters(limit=1000)) == 101
    (count,) = await counted(home)
    assert (count["not_kept"], count["replayable"]) == (30, False)
    assert count["error"].startswith("30 deliveries were not kept, because 100 dead")
    assert len(warnings(caplog)) == 1


@pytest.mark.usefixtures("three_letters")
async def test_the_letters_before_the_count_can_be_replayed(home, destination):
    await home.configure(by_hand("job", key="{{ trigger.event.data.di }}"))
    await home.deliver("job", *"abcde")
    await home.configure(by_hand("job"))
    answer = await home.ask("replay", scope="job")
    assert answer == {"replayed": 3, "skipped": {"not_replayable": 1}}
    await home.until(lambda: len(destination.effects("job")) == 3)


@pytest.mark.usefixtures("three_letters")
async def test_each_scope_and_reason_has_its_own_letters_and_count(home):
    payload = "{{ trigger.event.data.n }}"
    await home.configure(*(by_hand(name, payload=payload) for name in ("job", "other")))
    for n in range(6):
        await home.deliver("job", "a", n=n)
    await home.deliver("job", None, n=0)
    for n in range(2):
        await home.deliver("other", "a", n=n)
    assert await home.reasons(scope="job") == ["bad_key", *["conflict"] * 4]
    assert await home.reasons(scope="other") == ["conflict"]
    assert [(it["reason"], it["not_kept"]) for it in await counted(home)] == [
        ("conflict", 2)
    ]


@pytest.mark.usefixtures("three_letters")
async def test_closing_letters_makes_room_and_starts_the_count_again(home, caplog):
    await home.configure(by_hand("job"))
    await home.deliver("job", *[None] * 6)
    await home.ask("discard", scope="job")
    await home.advance(hours=2)
    await home.deliver("job", *[None] * 4)
    assert sorted(it["not_kept"] for it in await home.letters()) == [0, 0, 0, 1]
    assert len(warnings(caplog)) == 2


@pytest.mark.parametrize(("size", "pages"), [(4000, [2, 2, 1]), (20_000, [1] * 5)])
async def test_a_page_of_letters_ends_at_its_size(home, monkeypatch, size, pages):
    monkeypatch.setattr(letters, "MAX_PAGE_SIZE", 10_000)
    await home.configure(by_hand("job"))
    for n in range(5):
        await home.deliver("job", None, n=n, body="x" * size)
    offset, found = 0, []
    while offset is not None:
        answer = await home.ask("list_dead_letters", offset=offset)
        found.append([it["payload"]["n"] for it in answer["dead_letters"]])
        offset = answer["next_offset"]
    assert list(map(len, found)) == pages
    assert [n for page in found for n in page] == [4, 3, 2, 1, 0]


@pytest.mark.parametrize("released", [None, "version_1.db"])
async def test_the_file_shrinks_when_letters_are_closed(
    home, destination, monkeypatch, released
):
    monkeypatch.setattr(shrinking, "SLACK", 50_000)
    monkeypatch.setattr(shrinking, "STEP", 1_000_000)
    file = local_file(home.hass)
    if released:
        await home.hass.config_entries.async_unload(home.entry.entry_id)
        shutil.copyfile(FOLDER / released, file)
        await home.hass.config_entries.async_setup(home.entry.entry_id)
        await opened(home)
    await home.configure(by_hand("job"))
    await home.deliver("job", "a")
    # A file from 0.1.0 is rebuilt the first time, and shrinks in steps the second.
    for _ in range(2):
        for n in range(10):
            await home.deliver("job", None, body=str(n) * 1_000_000)
        assert file.stat().st_size > 5_000_000
        await home.ask("discard", scope="job")
        await home.advance(seconds=61)
        assert file.stat().st_size < 500_000
    await home.deliver("job", "a", "b")
    assert destination.ids("job") == ["a", "b"]


async def test_a_new_event_acts_before_a_start_has_taken_up_the_queue(
    home, destination, monkeypatch
):
    monkeypatch.setattr(agenda, "INHERITED", 2)
    ids = [str(n) for n in range(12)]
    await home.configure(by_hand("line", in_order=True, retry_delay=30), by_hand("job"))
    destination.script("line", status(503))
    await home.deliver("line", *ids)
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    with closing(sqlite3.connect(local_file(home.hass))) as file, file:
        file.execute("UPDATE run_once_operations SET owner = 'earlier'")

    def left_to_take(tx):
        return len(agenda.work_of(tx, "earlier", ""))

    # Every chunk but the first is held back, as by a very slow disk.
    taken, chunks = asyncio.Event(), []

    async def write(store, job, *args):
        if getattr(job, "func", None) is agenda.inherit_waiting:
            if chunks:
                await taken.wait()
            chunks.append(job)
        return await real_write(store, job, *args)

    real_write = Store.write
    monkeypatch.setattr(Store, "write", write)
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await home.deliver("job", "a")
    await home.deliver("line", "last")
    assert destination.ids("job") == ["a"]
    # The first, whose retry is due at a time, and one chunk of the queue are taken.
    assert await home.entry.runtime_data.access.scan(left_to_take) == 9

    taken.set()
    await home.advance(seconds=30)
    await home.until(lambda: len(destination.ids("line")) == 13)
    assert destination.ids("line") == [*ids, "last"]


async def forward_the_log(home, destination, **settings):
    """Forward our log and the test's. Home Assistant's own would loop without us."""
    config = {"system_log": {"fire_event": True}}
    assert await async_setup_component(home.hass, "system_log", config)
    destination.behave("out", status(503))
    ours = "{{ trigger.event.data.name is match('custom_components|test') }}"
    triggers = on_event("system_log_event")
    await home.configure(
        plain("job", post("out"), triggers=triggers, conditions=ours, mode="parallel")
    )
    await home.call("run_once.protect", entity_id="automation.job", **settings)


async def log_an_error(home):
    logging.getLogger("test").error("Something broke")
    for _ in range(8):
        await home.advance(seconds=1)


async def test_forwarding_our_log_to_a_503_feeds_no_loop(home, destination):
    await forward_the_log(home, destination, retries=0)
    await log_an_error(home)
    # One for the error, and one for the warning of its letter.
    assert len(destination.calls("out")) == len(await home.letters()) == 2


async def test_a_full_backlog_is_logged_once(home, destination, monkeypatch, caplog):
    monkeypatch.setattr(backlog, "MAX_DELIVERIES", 0)
    await forward_the_log(home, destination, key="{{ trigger.event.data.timestamp }}")
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    await log_an_error(home)
    assert warnings(caplog) == ["Too many deliveries wait, so no more of them are kept"]


async def test_a_log_line_that_keeps_coming_back_piles_nothing_up(home, destination):
    """As in plain Home Assistant, each failure's own line starts the next run."""
    config = {"system_log": {"fire_event": True}}
    assert await async_setup_component(home.hass, "system_log", config)
    destination.script("out", *[status(503, retry_after=30)] * 30)
    line = {"name": "out", "event": {"id": "{{ trigger.event.data.name }}"}}
    step = post("out") | {"data": line}
    triggers = on_event("system_log_event")
    ours = "{{ trigger.event.data.name is search('^disk$|rest_command') }}"
    await home.configure(
        plain("job", step, triggers=triggers, conditions=ours, mode="parallel")
    )
    await home.call("run_once.protect", entity_id="automation.job")
    logging.getLogger("disk").error("Something broke")
    await home.until(lambda: destination.effects("out"))
    await home.finish()
    assert (await home.ask("stats"))["waiting"] == 1
    await home.advance(seconds=40)
    assert (destination.ids("out")[1:], await home.letters()) == (["disk"], [])
