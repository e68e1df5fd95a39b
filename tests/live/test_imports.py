"""Files and items are imported once, counted at the destination."""

import hashlib
import json
from pathlib import Path
import re
import shutil
import time

import pytest

from rig.behaviours import OK, Behaviour, Gate, hold_before_commit, status
from rig.waiting import until, until_counted
from tests.configs import from_blueprint, on_event, rest_commands

from .asking import ask, letters, reasons, state_of, wait_for_letters, wait_until_idle

FOLDERS = ["moved", "down", "large", "stale", "held", "wide", "pulse"]
LISTS = ["thousand", "wide_items", "held_items", "killed_items"]
GIGABYTE = 2**30


def files(root, name, *, with_text=False, **inputs):
    """Return an automation that sends each file's name, and perhaps its text."""
    read = {
        "action": "shell_command.read",
        "data": {"path": "{{ file }}"},
        "response_variable": "read",
    }
    event = {"id": "{{ file.split('/') | last }}"}
    if with_text:
        event["text"] = "{{ read.stdout }}"
    send = {"action": "rest_command.send", "data": {"name": name, "event": event}}
    (root / name).mkdir()
    actions = [read, send] if with_text else [send]
    return from_blueprint(
        "import_files", name, folder=str(root / name), actions=actions, **inputs
    )


def items(name):
    fetch = {"name": name, "event": {"id": "all"}}
    send = {"name": name, "event": "{{ item }}"}
    return from_blueprint(
        "import_items",
        name,
        triggers=on_event(name),
        fetch=[
            {
                "action": "rest_command.find",
                "data": fetch,
                "response_variable": "response",
            }
        ],
        actions=[{"action": "rest_command.send", "data": send}],
    )


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("allowed")


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination, root):
    return make_shared_hass(
        {
            "homeassistant": {"allowlist_external_dirs": [str(root)]},
            "rest_command": rest_commands(destination, timeout=60),
            "shell_command": {"read": "cat {{ path }}"},
            "automation": [
                files(root, "appends", with_text=True),
                files(root, "copies", with_text=True, settle=0),
                *(files(root, name, settle=0) for name in FOLDERS),
                *map(items, LISTS),
            ],
        }
    )


def wait_for(destination, name, count, timeout=60):
    until(
        lambda: len(destination.ids(name)) >= count,
        timeout,
        seen=lambda: destination.ids(name),
    )
    return sorted(destination.ids(name))


def drop(folder, *names):
    for name in names:
        (folder / name).write_text(name)


def key_of(text):
    return hashlib.sha256(text.encode()).hexdigest()


def import_list(hass, destination, name, count, text=""):
    """Serve and import a list, and return its ids."""
    rows = [{"id": str(n), "text": text} for n in range(count)]
    body = json.dumps(rows).encode()
    # With status 200 the destination would answer as for a look-up.
    destination.behave_on_lookup(name, Behaviour(status=203, body=body))
    fetched = len(destination.lookups(name))
    hass.fire(name)
    until(lambda: len(destination.lookups(name)) > fetched)
    return sorted(row["id"] for row in rows)


def process_figure(hass, file, name):
    text = Path(f"/proc/{hass.pid}/{file}").read_text()
    return int(re.search(rf"{name}:\s+(\d+)", text)[1])


def test_a_renamed_copy_is_not_imported_but_new_content_under_an_old_name_is(
    hass, destination, root
):
    folder = root / "copies"
    (folder / "a.csv").write_text("one")
    wait_for(destination, "copies", 1)
    shutil.copy(folder / "a.csv", folder / "b.csv")
    until(lambda: ask(hass, "lookup", scope="copies", key=key_of("one"))["refused"])
    (folder / "a.csv").write_text("two")
    wait_for(destination, "copies", 2)
    assert [call.json for call in destination.effects("copies")] == [
        {"id": "a.csv", "text": "one"},
        {"id": "a.csv", "text": "two"},
    ]


def test_a_file_written_in_three_appends_is_imported_once_and_whole(
    hass, destination, root
):
    for part, pause in (("one ", 2.5), ("two ", 2.5), ("three", 0)):
        with (root / "appends" / "slow.csv").open("a") as file:
            file.write(part)
        # The writer's pauses are longer than a poll, and shorter than the default.
        time.sleep(pause)
    wait_for(destination, "appends", 1)
    wait_until_idle(hass, "appends")
    texts = [call.json["text"] for call in destination.effects("appends")]
    assert texts == ["one two three"]


def test_a_file_that_is_moved_in_is_imported(hass, destination, root):
    drop(root, "moved.csv")
    (root / "moved.csv").rename(root / "moved" / "moved.csv")
    assert wait_for(destination, "moved", 1) == ["moved.csv"]


def test_a_file_that_changed_or_vanished_before_a_retry_is_reported(
    hass, destination, root
):
    gate, folder = Gate(), root / "stale"
    destination.script("stale", *[Behaviour(before=gate, commit=False, status=503)] * 2)
    drop(folder, "changed", "vanished")
    gate.wait(2)
    (folder / "changed").write_text("new")
    (folder / "vanished").unlink()
    gate.release()
    errors = {x["key"]: x["error"] for x in wait_for_letters(hass, "stale", 2)}
    assert "has changed" in errors[key_of("changed")]
    assert "no such file" in errors[key_of("vanished")]

    assert wait_for(destination, "stale", 1) == ["changed"]
    wait_until_idle(hass, "stale")
    assert state_of(hass, "stale", key_of("new")) == "done"
    assert len(destination.calls("stale")) == 3


@pytest.mark.parametrize("name", ["wide", "wide_items"])
def test_four_imports_run_at_once_and_the_rest_wait(hass, destination, root, name):
    gate = Gate()
    destination.behave(name, hold_before_commit(gate))
    if name in LISTS:
        ids = import_list(hass, destination, name, 20)
    else:
        drop(root / name, *(ids := sorted(map(str, range(20)))))
    gate.wait(4)
    until(lambda: ask(hass, "stats", scope=name)["total"] == 20)
    gate.release()
    assert wait_for(destination, name, 20) == ids
    assert destination.peak_concurrency(name) == 4


def test_files_and_items_are_held_through_an_outage(hass, destination, root):
    names = ("held_items", "held")
    for name in names:
        destination.behave(name, status(503))
    ids = import_list(hass, destination, "held_items", 8)
    drop(root / "held", *ids)

    for name in names:
        until(lambda name=name: destination.calls(name))
        # Left to itself, the breaker would open only after many retries.
        for _ in range(5):
            hass.call("run_once", "record_failure", {"breaker": name})
    for name in names:
        until(lambda name=name: ask(hass, "stats", scope=name)["waiting"] == 8)
    for name in names:
        destination.behave(name, OK)
        hass.call("run_once", "reset_breaker", {"breaker": name})
    for name in names:
        assert wait_for(destination, name, 8) == ids
        assert letters(hass, name) == []


def test_1000_items_imported_twice_give_1000_effects(hass, destination):
    # Larger than a template may be.
    text = "x" * 300
    ids = import_list(hass, destination, "thousand", 1000, text)
    until_counted(lambda: len(destination.ids("thousand")), 1000)
    wait_until_idle(hass, "thousand")
    import_list(hass, destination, "thousand", 1000, text)
    wait_until_idle(hass, "thousand")
    assert ask(hass, "lookup", scope="thousand", key="999")["refused"]
    assert sorted(destination.ids("thousand")) == ids
    assert len(destination.lookups("thousand")) == 2


def test_a_1_gb_file_is_hashed_once_beside_the_event_loop_and_not_in_memory(
    hass, destination, root
):
    peak_kb = process_figure(hass, "status", "VmHWM")
    read = process_figure(hass, "io", "rchar")
    with (root / "large" / "video").open("wb") as file:
        file.truncate(GIGABYTE)

    def share_read():
        return (process_figure(hass, "io", "rchar") - read) / GIGABYTE

    until(lambda: share_read() > 0.05)
    # A blocked event loop would answer only after the last block.
    assert hass.state("automation.large") == "on"
    assert share_read() < 1
    assert wait_for(destination, "large", 1, 120) == ["video"]
    assert 1 <= share_read() < 1.1
    assert process_figure(hass, "status", "VmHWM") - peak_kb < 100_000


def test_folders_at_rest_cause_no_writes(hass, destination, root):
    memory = hass.config_dir / ".storage" / "run_once.files.log"
    drop(root / "pulse", "last")
    until(lambda: memory.exists() and key_of("last") in memory.read_text())
    wait_until_idle(hass, "pulse")

    def stamps():
        return {p: p.stat().st_mtime_ns for p in memory.parent.glob("run_once.*")}

    def issues():
        listed = hass.ws({"type": "repairs/list_issues"})["issues"]
        return [x for x in listed if x["translation_key"] == "folder_missing"]

    def written():
        before = stamps()
        # The issue's coming and going shows that the folders have been polled.
        for _ in range(2):
            (root / "pulse").rename(root / "away")
            until(issues)
            (root / "away").rename(root / "pulse")
            until(lambda: not issues())
        return [p.name for p, at in stamps().items() if at != before.get(p)]

    # The work before is tidied up in a few writes, over the next minute or two.
    rounds = []
    until(lambda: rounds.append(written()) or not rounds[-1], 120, seen=lambda: rounds)


def test_after_a_crash_only_what_is_new_or_still_waiting_is_imported(
    hass, destination, root
):
    memory = hass.config_dir / ".storage" / "run_once.files.log"
    with (root / "down" / "before").open("wb") as file:
        file.truncate(GIGABYTE // 4)
    wait_for(destination, "down", 1)
    until(lambda: memory.exists() and '"before"' in memory.read_text())
    gate = Gate()
    destination.script("killed_items", *[hold_before_commit(gate, commit=False)] * 4)
    import_list(hass, destination, "killed_items", 10)
    gate.wait(4)
    until(lambda: ask(hass, "stats", scope="killed_items")["total"] == 10)
    hass.kill()
    gate.release()
    drop(root / "down", "meanwhile")
    hass.start()

    assert wait_for(destination, "down", 2) == ["before", "meanwhile"]
    assert process_figure(hass, "io", "rchar") < GIGABYTE // 4
    assert len(set(wait_for(destination, "killed_items", 6))) == 6
    wait_until_idle(hass, "killed_items")
    assert reasons(hass, "killed_items") == ["in_doubt"] * 4
    assert len(destination.calls("killed_items")) == 10
    assert len(destination.lookups("killed_items")) == 1
