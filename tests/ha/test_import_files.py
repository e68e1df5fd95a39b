"""The blueprint Import files, counted at the destination."""

import asyncio
import hashlib
import os
from pathlib import Path

import probatio
import pytest

from custom_components.run_once.sources.files.patterns import is_wanted, parse_patterns
from homeassistant.core import callback
from homeassistant.helpers import issue_registry as ir
from rig.behaviours import OK, status
from tests.configs import claim, from_blueprint


def send(name="out"):
    data = {"name": name, "event": "{{ {'id': file.split('/') | last} }}"}
    return {"action": "rest_command.send", "data": data}


def importer(folder, name="files", **inputs):
    defaults = {"folder": str(folder), "actions": [send()]}
    return from_blueprint("import_files", name, **defaults | inputs)


def problems(home):
    issues = ir.async_get(home.hass).issues.values()
    return [issue.translation_key for issue in issues if issue.domain == "run_once"]


async def until(home, check):
    """Move the clock until a check holds, but never far while a run is under way."""

    async def holds():
        await home.finish()
        result = check()
        return await result if asyncio.iscoroutine(result) else result

    await home.until(holds, step=1)


async def polls(home, count=8):
    """Let the folder be looked at so many times, two seconds apart."""
    for _ in range(count):
        await home.advance(seconds=2)


@pytest.fixture
def inbox(home, tmp_path):
    folder = tmp_path / "allowed" / "inbox"
    folder.mkdir(parents=True)
    home.hass.config.allowlist_external_dirs = {str(folder.parent)}
    return folder


@pytest.fixture
def hashed(monkeypatch):
    """Collect the names of the files that have been read for their keys."""
    names, file_digest = [], hashlib.file_digest

    def counting(file, algorithm):
        names.append(Path(file.name).name)
        return file_digest(file, algorithm)

    monkeypatch.setattr(hashlib, "file_digest", counting)
    return names


@pytest.fixture
def imported(home, destination):
    async def imported(*names, at="out"):
        await until(home, lambda: len(destination.ids(at)) >= len(names))
        await polls(home)
        assert sorted(destination.ids(at)) == sorted(names)

    return imported


@pytest.mark.parametrize(
    "written",
    [
        *("*.csv,*.txt", "*.CSV; *.TXT", "csv, txt", ".csv .txt", "*.csv *.txt"),
        *(["*.csv", "txt"], "*.{csv, txt}", " *.csv ,\n*.txt, "),
    ],
)
def test_patterns_work_as_people_write_them(written):
    names = ["a.csv", "B.CSV", "c d.txt", "a.pdf", "acsv", "a.csv.bak"]
    patterns = parse_patterns(written)
    assert [name for name in names if is_wanted(name, patterns)] == names[:3]


@pytest.mark.parametrize(
    ("written", "name"),
    [("Report *.csv", "report 1.csv"), ("a[1].csv", "a[1].csv"), ("", "x"),
     (None, "x"), ("caf\u00e9*", "cafe\u0301.csv")],
)  # fmt: skip
def test_a_pattern_matches_the_name_that_it_looks_like(written, name):
    assert is_wanted(name, parse_patterns(written))


def test_a_pattern_with_a_folder_is_refused():
    with pytest.raises(probatio.Invalid, match="without a folder"):
        parse_patterns("**/*.csv")


async def test_what_is_hidden_temporary_empty_or_no_file_is_skipped(
    home, inbox, imported
):
    for name in (".a", "~$b.xlsx", "c.csv~", "d.TMP", "e.part", "f.crdownload", "g"):
        (inbox / name).write_text(name)
    (inbox / "empty").touch()
    (inbox / "folder").mkdir()
    os.mkfifo(inbox / "pipe")
    await home.configure(importer(inbox))
    await imported("g")
    assert await home.letters() == []

    (inbox / "e.part").rename(inbox / "e")
    await imported("g", "e")


async def test_file_names_are_text(home, inbox, imported):
    names = ["{{ 6*7 }}.csv", "1.10", "[1]", "a b'\"é.csv"]
    for name in names:
        (inbox / name).write_text(name)
    await home.configure(importer(inbox))
    await imported(*names)


@pytest.mark.parametrize("name", ["a.csv ", os.fsdecode(b"\xff.csv")], ids=ascii)
async def test_a_name_that_actions_cannot_get_is_reported(home, inbox, imported, name):
    (inbox / name).write_text("1")
    (inbox / "b.csv").write_text("2")
    await home.configure(importer(inbox, patterns="csv"))
    await imported("b.csv")
    assert problems(home) == ["folder_bad_name"]

    (inbox / name).rename(inbox / "a.csv")
    await imported("a.csv", "b.csv")
    assert problems(home) == []


async def test_a_file_waits_five_seconds_after_its_last_change(
    home, destination, inbox, imported
):
    await home.configure(importer(inbox))
    for size in range(1, 6):
        (inbox / "a").write_text("x" * size)
        await polls(home, 2)
    assert destination.calls("out") == []
    await imported("a")


async def test_a_file_that_grows_while_it_is_hashed_is_imported_whole(
    home, inbox, imported, monkeypatch
):
    file_digest = hashlib.file_digest

    def interrupted(file, algorithm):
        digest = file_digest(file, algorithm)
        monkeypatch.setattr(hashlib, "file_digest", file_digest)
        (inbox / "a").write_text("half and half")
        return digest

    monkeypatch.setattr(hashlib, "file_digest", interrupted)
    (inbox / "a").write_text("half")
    await home.configure(importer(inbox))
    await imported("a")
    whole = hashlib.sha256(b"half and half").hexdigest()
    assert await home.state_of("files", whole) == "done"
    assert await home.letters() == []


async def test_a_file_that_changes_just_before_its_claim_is_not_imported_half_done(
    home, inbox, imported
):
    (inbox / "a").write_text("one")
    await home.configure(importer(inbox))
    write = callback(lambda _: (inbox / "a").write_text("half"))
    home.hass.bus.async_listen_once("automation_triggered", write)
    await until(home, home.letters)
    (inbox / "a").write_text("half and half")
    await imported("a")
    assert "it changed" in (await home.letters())[0]["error"]


async def test_a_file_is_hashed_once_for_retries_reloads_and_idle_time(
    home, destination, inbox, imported, hashed
):
    destination.script("out", status(503), status(503))
    (inbox / "a").write_text("1")
    await home.configure(importer(inbox))
    await imported("a")
    await home.configure(importer(inbox, max_parallel=2))
    await polls(home)
    assert hashed == ["a"]
    key = hashlib.sha256(b"1").hexdigest()
    assert (await home.ask("lookup", scope="files", key=key))["refused"] == []


async def test_content_is_remembered_for_good(home, inbox, imported):
    (inbox / "a").write_text("1")
    await home.configure(importer(inbox))
    await imported("a")
    await home.advance(days=4000)
    (inbox / "a").rename(inbox / "b")
    (inbox / "c").write_text("2")
    await imported("a", "c")


async def test_two_automations_each_import_a_shared_folder(home, inbox, imported):
    (inbox / "a").write_text("1")
    await home.configure(importer(inbox))
    await imported("a")
    second = importer(inbox, "second", actions=[send("other")])
    await home.configure(importer(inbox), second)
    await imported("a", at="other")


async def test_a_link_may_not_lead_outside_the_allowed_folders(
    home, inbox, imported, hashed, tmp_path
):
    for name, folder in (("outside", tmp_path), ("inside", inbox.parent)):
        (folder / "target").write_text(name)
        (inbox / name).symlink_to(folder / "target")
    await home.configure(importer(inbox))
    await imported("inside")
    assert hashed == ["inside"]
    (letter,) = await home.letters()
    assert "allowlist_external_dirs" in letter["error"]


async def test_a_missing_folder_is_reported_until_it_appears(home, inbox, imported):
    await home.configure(importer(inbox / "later"))
    await until(home, lambda: problems(home) == ["folder_missing"])
    (inbox / "later").mkdir()
    (inbox / "later" / "a").write_text("1")
    await imported("a")
    assert problems(home) == []


async def test_a_forbidden_folder_is_reported_until_it_is_allowed(
    home, inbox, imported, hashed, tmp_path
):
    (tmp_path / "a.csv").write_text("1")
    await home.configure(importer(tmp_path, patterns="csv"))
    await polls(home)
    assert (problems(home), hashed) == (["folder_not_allowed"], [])
    home.hass.config.allowlist_external_dirs.add(str(tmp_path))
    await imported("a.csv")
    assert problems(home) == []


async def test_an_issue_goes_with_its_automation(home, inbox):
    await home.configure(importer(inbox / "typo"))
    await until(home, lambda: problems(home))
    await home.configure()
    await home.until(lambda: not problems(home))


async def test_files_wait_in_the_folder_while_the_entry_is_unloaded(
    home, destination, inbox, imported
):
    await home.configure(importer(inbox))
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    (inbox / "a").write_text("1")
    await polls(home)
    assert destination.calls("out") == []
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await imported("a")


async def test_a_failed_file_is_tried_again_only_when_it_is_dropped_again(
    home, destination, inbox, imported
):
    destination.script("out", status(400))
    (inbox / "a").write_text("1")
    await home.configure(importer(inbox))
    await until(home, home.letters)
    await home.advance(days=1)
    await polls(home)
    assert len(destination.calls("out")) == 1

    (inbox / "a").write_text("1")
    await imported("a")
    assert await home.letters() == []


async def test_a_file_that_is_renamed_while_it_waits_is_imported_under_its_new_name(
    home, inbox, imported
):
    async def look_up():
        return await home.ask("lookup", scope="files", key=key)

    async def is_waiting():
        return (await look_up())["state"] == "waiting"

    async def was_refused():
        return (await look_up())["refused"]

    key = hashlib.sha256(b"1").hexdigest()
    for _ in range(5):
        await home.call("run_once.record_failure", breaker="files")
    (inbox / "a").write_text("1")
    await home.configure(importer(inbox))
    await until(home, is_waiting)
    (inbox / "a").rename(inbox / "b")
    await until(home, was_refused)
    await home.call("run_once.reset_breaker", breaker="files")
    await imported("b")
    assert await home.letters() == []


async def test_files_are_held_through_a_long_outage(home, destination, inbox, imported):
    destination.behave("out", status(503))
    for name in "abcdef":
        (inbox / name).write_text(name)
    await home.configure(importer(inbox))
    await until(home, lambda: len(destination.calls("out")) >= 20)
    for _ in range(6):
        await home.advance(hours=4)
    assert await home.letters() == []

    destination.behave("out", OK)
    await home.advance(minutes=6)
    await imported(*"abcdef")


async def test_running_the_automation_by_hand_leaves_no_letter(home, inbox):
    await home.configure(importer(inbox))
    await home.call("automation.trigger", entity_id="automation.files")
    assert await home.letters() == []


def by_hand(inbox, *steps, **settings):
    trigger = {"trigger": "run_once.file", "options": {"folder": str(inbox)}}
    variables = {"file": "{{ trigger.file }}"}
    head = {"id": "files", "triggers": [trigger], "variables": variables}
    return head | {"actions": list(steps), **settings}


async def test_a_file_that_the_conditions_decline_is_offered_again(
    home, destination, inbox, imported
):
    (inbox / "a").write_text("1")
    steps = *claim(key="", file="{{ file }}"), send()
    ready = "{{ is_state('sensor.printer', 'ready') }}"
    await home.configure(by_hand(inbox, *steps, conditions=ready))
    await polls(home)
    assert destination.calls("out") == []
    home.hass.states.async_set("sensor.printer", "ready")
    await imported("a")


async def test_an_automation_without_a_claim_is_not_triggered_over_and_over(
    home, inbox, imported
):
    (inbox / "a").write_text("1")
    await home.configure(by_hand(inbox, send()))
    await imported("a")
    await home.advance(days=1)
    await home.configure(by_hand(inbox, send(), description="Reloaded"))
    await polls(home)
    await imported("a")


@pytest.mark.parametrize("mode", ["single", "restart", "queued"])
async def test_files_wait_until_the_mode_has_room(
    home, destination, inbox, caplog, mode
):
    for name in "abcdefghijkl":
        (inbox / name).write_text(name)
    await home.configure(by_hand(inbox, {"delay": 3}, send(), mode=mode, max=2))
    for _ in range(60):
        await home.advance(seconds=1)
    assert len(destination.effects("out")) == 12
    assert "Already running" not in caplog.text
    assert "Maximum number of runs" not in caplog.text


async def test_no_file_counts_as_imported_by_no_actions(home, inbox, imported):
    (inbox / "a.csv").write_text("1")
    await home.configure(importer(inbox, actions=[]))
    await until(home, home.letters)
    (letter,) = await home.letters()
    assert "has no actions" in letter["error"]

    await home.configure(importer(inbox))
    await home.ask("replay", id=letter["id"])
    await imported("a.csv")
