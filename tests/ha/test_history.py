"""The history's queries, counts and bounds, on both databases."""

from dataclasses import replace
from functools import partial
from unittest.mock import patch

import pytest

from custom_components.run_once.core.model.history import HistoryEntry, StepRecord
from custom_components.run_once.core.model.keys import operation_id
from custom_components.run_once.core.model.records import Origin
from custom_components.run_once.store import history
from custom_components.run_once.store.reports import (
    MAX_REFUSALS,
    LetterFilter,
    add_refusals,
    duplicates_stopped,
    letter_groups,
)
from custom_components.run_once.store.search import Search
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.util import dt as dt_util
from rig.behaviours import status
from tests.configs import guard, send

from .databases import move, postgres_fixture  # noqa: F401

LETTERS = "sensor.run_once_dead_letters"
DAY = 24 * 3600


@pytest.fixture
def url(clock, postgres):
    url = postgres.new_database()
    postgres.set_clock(url, dt_util.utcnow())
    return url


@pytest.fixture(params=["sqlite", "postgresql"])
async def either(request, home):
    if request.param == "postgresql":
        await move(home, request.getfixturevalue("url"))
    return home


def entry(key, ago=0, scope="a", outcome="done", **more):
    at = int(dt_util.utcnow().timestamp()) - ago
    fields = {"id": f"{scope}{key!r}{ago}", "operation_id": operation_id(scope, key)}
    return HistoryEntry(
        scope=scope, key=key, at=at, updated_at=at, outcome=outcome, **fields | more
    )


async def write(home, job, **arguments):
    return await home.entry.runtime_data.access.write(partial(job, **arguments))


async def record(home, *entries):
    await write(home, lambda tx: list(map(tx.record, entries)))


async def listed(home, field="key", **selection):
    return [it[field] for it in (await home.ask("history", **selection))["operations"]]


async def counts(home, days):
    found = await write(home, history.daily_counts, days=days)
    assert len(found) == days
    return {it.day: it.counts for it in found if it.counts}


async def test_an_entry_tells_what_each_step_did(either):
    first = entry(("door", "1"), outcome="waiting", id="one")
    run = {"domain": "script", "item_id": "a", "entity_id": "script.a", "run_id": "r"}
    step = StepRecord(2, "0", "lock.lock", "failed", first.at + 1.5, "Jammed")
    await record(either, first)
    last = replace(first, outcome="failed", origin=Origin(**run), steps=[step])
    await record(either, last)

    (shown,) = (await either.ask("history"))["operations"]
    assert (shown["key"], shown["outcome"]) == (["door", "1"], "failed")
    assert shown["origin"] == run
    assert shown["steps"][0]["error"] == "Jammed"
    assert shown["steps"][0]["at"] > shown["at"]
    assert (await write(either, history.history_entry, entry_id="one")).entry == last
    for missing in ("two", "\0"):
        assert await write(either, history.history_entry, entry_id=missing) is None


async def test_entries_are_filtered_and_paged_newest_first(either):
    await record(
        either, entry("2", 3600), entry("1", 0, "b"), entry("3", 7200, outcome="failed")
    )
    assert await listed(either) == ["1", "2", "3"]
    assert await listed(either, scope="a") == ["2", "3"]
    assert await listed(either, outcome="failed") == ["3"]
    within = {"since": "2026-06-10 17:30Z", "until": "2026-06-10 18:30Z"}
    assert await listed(either, **within) == ["2"]
    page = await either.ask("history", limit=1, offset=1)
    assert [it["key"] for it in page["operations"]] == ["2"]
    assert (page["total"], page["next_offset"]) == (3, 2)
    assert await listed(either, offset=3) == []


async def test_a_search_takes_its_text_as_text(either):
    keys = ["50%", "500", "a_b", "axb", 'c/d\\"e', "AÑO", "nul\0l"]
    await record(either, *map(entry, keys), entry("bad", error="Timed out \ud800"))
    for text, key in {
        "0%": "50%",
        "_": "a_b",
        '/d\\"': 'c/d\\"e',
        "año": "AÑO",
        "l\0l": "nul\0l",
        "timed OUT": "bad",
    }.items():
        assert await listed(either, search=text) == [key]


async def test_a_search_counts_and_pages_any_number_of_matches(either):
    many = history.CHUNK + 1
    await record(either, entry("other"), *(entry(f"k{n}", n) for n in range(many)))
    page = await either.ask("history", search="k", offset=many - 1)
    assert (page["total"], page["operations"][0]["key"]) == (many, f"k{many - 1}")
    assert await listed(either, search="k49", limit=2, offset=1) == ["k490", "k491"]


async def test_letters_are_searched_and_counted_by_cause(either, destination):
    destination.script("a", status(400), status(400), status(500))
    await either.configure(guard("a"))
    for key in ("AÑO_1", "año-2", "3"):
        await either.deliver("a", key)
    await either.until(lambda: either.hass.states.is_state(LETTERS, "3"), 1)

    async def causes(search):
        found = await write(
            either,
            letter_groups,
            selection=LetterFilter(search=search and Search(search)),
        )
        return {(it.scope, it.reason, it.letters) for it in found}

    assert await causes(None) == {("a", "failed", 2), ("a", "in_doubt", 1)}
    assert await causes("año_") == {("a", "failed", 1)}
    assert await causes("HTTP 500") == {("a", "in_doubt", 1)}


async def test_duplicates_count_on_the_newest_entry_and_survive_a_change(either):
    newer = entry("x", 30, "b")
    await record(either, entry("other"), newer, entry("x", DAY, "b"))
    refused = {("b", ""): 2, ("c", ""): 1, ("a", operation_id("a", "gone")): 1}
    await write(either, add_refusals, counts=refused, latest={}, rows=[])
    await record(either, replace(newer, outcome="failed"))
    assert await listed(either, "duplicates") == [0, 2, 0]


async def test_duplicates_of_a_done_key_count_on_the_entry_of_its_operation(either):
    for duplicates in (1, 3):
        claim = await either.ask("claim", key="k")
        await either.ask("complete", token=claim["token"])
        for _ in range(duplicates):
            await either.ask("claim", key="k")
        assert duplicates in await listed(either, "duplicates")
        await either.ask("forget", key="k")
    assert sorted(await listed(either, "duplicates")) == [1, 3]


async def test_a_flood_of_duplicates_is_counted_whole(home):
    await home.ask("claim", scope="a", key="k")
    for _ in range(MAX_REFUSALS + 20):
        await home.ask("claim", scope="a", key="k")
    assert await listed(home, "duplicates") == [MAX_REFUSALS + 20]


async def test_a_duplicate_during_a_long_run_counts_on_that_run(home):
    await home.configure(guard("a", actions=[{"delay": 60}, send("a")], ttl=100))
    for duplicates in (2, 1):
        home.fire("a", *["1"] * (1 + duplicates))

        async def counted(duplicates=duplicates):
            return await listed(home, "duplicates", outcome="running") == [duplicates]

        await home.until(counted)
        await home.advance(seconds=61)
        await home.advance(seconds=61)
    assert await listed(home, "duplicates", outcome="done") == [1, 2]


async def test_old_entries_go_and_their_local_days_stay_counted_for_a_year(either):
    # It is noon in the tests' time zone, so 13 hours ago was yesterday.
    old = [entry(str(n), 40 * DAY) for n in range(history.CHUNK + 1)]
    replayed = replace(entry("replayed", 40 * DAY), updated_at=entry("now").at)
    recent = entry("today", 11 * 3600), entry("late", 13 * 3600, "b", "failed")
    await record(either, *old, replayed, *recent, entry("ancient", 400 * DAY))
    expected = {
        "2026-05-01": {"a": {"done": history.CHUNK + 2}},
        "2026-06-09": {"b": {"failed": 1}},
        "2026-06-10": {"a": {"done": 1}},
    }
    assert await counts(either, 366) == expected

    assert [await write(either, history.remove_old) for _ in range(2)] == [True, False]
    assert await listed(either) == ["today", "late", "replayed"]
    assert await counts(either, 366) == expected
    assert not (await write(either, history.removed_on, day="2025-05-06")).counts


async def test_old_entries_go_by_themselves(home):
    await record(home, *(entry(str(n), 31 * DAY) for n in range(600)), entry("new"))
    await home.advance(minutes=16)

    async def tidied():
        return await listed(home) == ["new"]

    await home.until(tidied)


async def test_the_oldest_entries_go_when_there_are_too_many_but_not_open_work(either):
    await either.ask("claim", scope="b", key="open")
    still_open = entry("open", 5000, "b", "running")
    with patch.object(history, "MAX_ENTRIES", 10):
        await record(either, still_open, *(entry(str(n), n + 9) for n in range(300)))
        await either.finish()
    assert await listed(either) == ["open", *"012345678", "open"]
    assert (await counts(either, 1))["2026-06-10"]["a"] == {"done": 300}


async def test_a_busy_automation_pushes_out_only_its_own_history(either):
    quiet = [entry(name, DAY + n, name[0]) for n, name in enumerate(("b1", "b2", "c"))]
    with patch.object(history, "MAX_ENTRIES", 10):
        await record(either, *quiet, *(entry(str(n), n + 9) for n in range(300)))
        await either.finish()
    assert await listed(either) == [*"0123456", "b1", "b2", "c"]


async def test_the_history_moves_with_the_database_and_back(home, postgres, url):
    # The server's clock stands still as ours does, or a move would make up for the gap.
    postgres.execute(
        "CREATE OR REPLACE FUNCTION public.clock_timestamp() RETURNS timestamptz"
        f" RETURN timestamptz '{dt_util.utcnow()}'",
        url,
    )
    kept = entry("kept")
    await record(home, kept, entry("old", 40 * DAY))
    await write(
        home, add_refusals, counts={("a", kept.operation_id): 2}, latest={}, rows=[]
    )
    await write(home, history.remove_old)
    before = await home.ask("history"), await counts(home, 60)
    for place in (url, "", url):
        await move(home, place)
        assert (await home.ask("history"), await counts(home, 60)) == before


async def test_a_move_keeps_the_count_of_duplicates(home, url):
    for _ in range(3):
        await home.ask("claim", key="k")
    for place in (url, "", url):
        await listed(home)
        await move(home, place)
        assert await write(home, duplicates_stopped) == 2
    await home.until(
        lambda: home.hass.states.is_state("sensor.run_once_duplicates", "2"), 1
    )


async def test_a_run_that_stays_behind_in_a_move_is_not_listed_as_running(home, url):
    await home.ask("claim", scope="a", key="ours")
    await record(home, entry("theirs", 60, outcome="running"))
    assert await listed(home, "outcome") == ["running", "running"]
    await move(home, url)
    assert await listed(home, outcome="running") == ["ours"]
    assert await listed(home, outcome="moved") == ["theirs"]


async def test_only_administrators_read_the_history(home, hass_read_only_user):
    with pytest.raises(Unauthorized):
        await home.ask("history", Context(user_id=hass_read_only_user.id))


@pytest.mark.parametrize(
    "bad",
    [
        {"since": "soon"},
        {"until": "2026-13-40"},
        {"outcome": "finished"},
        {"limit": 0},
        {"scope": "\0"},
        {"search": "x" * 2000},
    ],
)
async def test_a_bad_filter_is_refused_by_name(home, bad):
    with pytest.raises(ServiceValidationError) as caught:
        await home.ask("history", **bad)
    assert caught.value.translation_placeholders["field"] in bad
