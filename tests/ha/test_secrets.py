"""Secrets are masked wherever they are shown, and leave the disk with their work."""

import json
from pathlib import Path

import pytest
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.run_once import backup
from custom_components.run_once.store import scrubbing
from homeassistant.const import MATCH_ALL
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from rig.behaviours import OK, Behaviour, status
from tests.configs import KEY, by_hand, plain, send

from .databases import opened
from .test_backlog import outage
from .test_confirmations import wait
from .test_history_words import runs
from .test_label import protect

CODE, WIFI = "73914620", "blue-Otter-in-a-hat"


class Door:
    """A lock's action, whose error repeats the code."""

    def __init__(self, hass):
        self.error = ServiceValidationError
        self.codes = []
        hass.services.async_register("acme", "open", self._open)

    async def _open(self, call):
        if self.error:
            raise self.error(f"The door refused {call.data['code']} at 12:00")
        self.codes.append(call.data["code"])


@pytest.fixture
def door(home):
    return Door(home.hass)


def open_door(code="{{ trigger.event.data.digits }}"):
    return {"action": "acme.open", "data": {"code": code}}


async def job(home, *steps, **settings):
    await home.configure(plain("job", *steps, mode="parallel", max=1000))
    await protect(home, **settings)


async def write_secrets(home, text, folder=""):
    path = Path(home.hass.config.path(folder, "secrets.yaml"))
    path.parent.mkdir(exist_ok=True)
    await home.hass.async_add_executor_job(path.write_text, text)
    await home.call("automation.reload")
    await home.finish()


def files(home):
    return Path(home.hass.config.path(".storage")).glob("run_once.*")


def files_with(home, text):
    return [path.name for path in files(home) if text.encode() in path.read_bytes()]


async def a_minute_later(home):
    await home.finish()
    await home.advance(seconds=61)


@pytest.mark.parametrize("answer", ["discard", "resolve", "replay"])
@pytest.mark.parametrize("settings", [{}, {"key": KEY}])
@pytest.mark.parametrize("size", [0, 30_000])
async def test_a_closed_letter_leaves_no_code_on_disk(
    home, door, answer, settings, size
):
    variables = {"variables": {"code": "{{ trigger.event.data.digits }}"}}
    await job(home, send("first"), variables, open_door("{{ code }}"), **settings)
    await home.deliver("job", "a", before="x" * size, digits=CODE, after="y" * size)
    (letter,) = await home.letters()
    assert files_with(home, CODE)
    door.error = None
    await home.ask(
        answer, id=letter["id"], **{"force": True} if answer == "replay" else {}
    )
    await a_minute_later(home)
    assert await home.letters() == []
    assert door.codes == ([int(CODE)] if answer == "replay" else [])
    assert files_with(home, CODE) == []


@pytest.mark.parametrize("end", ["cancelled", "done"])
async def test_waiting_work_leaves_no_password_on_disk(home, destination, end):
    await job(home, send("job"))
    destination.behave("job", status(503))
    await home.deliver("job", "a", password=WIFI)
    assert files_with(home, WIFI)
    destination.behave("job", OK)
    if end == "cancelled":
        await home.ask("cancel", entity_id="automation.job")
    await wait(home, 10, step=1)
    await a_minute_later(home)
    assert [run["outcome"] for run in await runs(home)] == [end]
    assert files_with(home, WIFI) == []


async def test_the_backlog_keeps_nothing_of_a_discarded_letter(home, door):
    await home.configure(by_hand("job", open_door()))
    async with outage(home):
        await home.deliver("job", "a", digits=CODE)
        assert files_with(home, CODE) == ["run_once.backlog"]
    await home.until(home.letters, step=1)
    await home.ask("discard", scope="job")
    await a_minute_later(home)
    assert files_with(home, CODE) == []


@pytest.mark.parametrize("largest", [scrubbing.QUICK_TO_REBUILD, 0])
async def test_discarded_letters_go_and_the_others_stay(
    home, door, monkeypatch, largest
):
    monkeypatch.setattr(scrubbing, "QUICK_TO_REBUILD", largest)
    await job(home, open_door())
    for number in range(20):
        await home.deliver(
            "job", number, digits=f"pq{number}q", text="x" * 200 * number
        )
    # The second scrub comes too soon for another rebuild.
    for rest in (0, 1):
        for letter in await home.letters():
            if letter["payload"]["id"] % 3 == rest:
                await home.ask("discard", id=letter["id"])
        await a_minute_later(home)
        left = [number for number in range(20) if files_with(home, f"pq{number}q")]
        assert left == [number for number in range(20) if number % 3 > rest]


@pytest.mark.parametrize("hindrance", ["reload", "backup"])
async def test_a_scrub_that_cannot_be_made_is_made_later(home, door, hindrance):
    await job(home, open_door())
    await home.deliver("job", "a", digits=CODE)
    if hindrance == "backup":
        await backup.async_pre_backup(home.hass)
    await home.ask("discard", scope="job")
    if hindrance == "reload":
        await home.hass.config_entries.async_unload(home.entry.entry_id)
    await a_minute_later(home)
    if hindrance == "reload":
        await home.hass.config_entries.async_setup(home.entry.entry_id)
        await opened(home)
    await backup.async_post_backup(home.hass)
    access = home.entry.runtime_data.access
    assert await access.read(scrubbing.is_scrub_owed)
    await a_minute_later(home)
    await home.advance(minutes=10)
    assert not await access.read(scrubbing.is_scrub_owed)
    assert files_with(home, CODE) == []


async def test_runs_that_go_well_ask_for_no_scrub(home, door):
    door.error = None
    await job(home, open_door(), key=KEY, in_order=True)
    await home.deliver("job", *"abc", digits=CODE, password=WIFI)
    await wait(home, 3, step=1)
    assert len(door.codes) == 3
    assert not await home.entry.runtime_data.access.read(scrubbing.is_scrub_owed)


async def test_an_event_that_comes_again_after_a_discard_goes_on(
    home, door, destination
):
    await job(home, send("first"), open_door(), key=KEY)
    await home.deliver("job", "a", digits=CODE)
    await home.ask("discard", scope="job")
    door.error = None
    await home.deliver("job", "a", digits=CODE)
    await wait(home, 5, step=1)
    assert (destination.ids("first"), door.codes) == (["a"], [int(CODE)])


@pytest.mark.parametrize("error", [ServiceValidationError, HomeAssistantError])
@pytest.mark.parametrize("code", ["7391", CODE])
@pytest.mark.parametrize("accepted", [False, True])
async def test_a_code_is_shown_nowhere(
    home, door, caplog, issue_registry, error, code, accepted
):
    door.error = error
    step = open_door() | {"continue_on_error": accepted}
    await job(home, {"if": "{{ true }}", "then": [step]})
    events = async_capture_events(home.hass, MATCH_ALL)
    await home.deliver("job", "a", digits=code, room="hall")
    await home.advance(minutes=5)
    letters, history = await home.letters(), await runs(home)
    assert "The door refused *** at 12:00" in str(history)
    if not accepted:
        assert letters[0]["payload"] == {"id": "a", "digits": "***", "room": "hall"}
    ours = (
        [it.data for it in events if it.event_type.startswith("run_once")],
        [it.message for it in caplog.records if "run_once" in it.name],
    )
    assert f"refused {code}" not in str((letters, history, issue_registry.issues, ours))
    assert await runs(home, search=f"refused {code}") == []


async def test_the_values_of_secrets_yaml_are_masked_and_still_sent(
    home, destination, hass_ws_client
):
    await job(home, send("job"))
    await write_secrets(home, "light: 'on'\nlevel: 1\nport: 2026\n")
    await write_secrets(home, f"wifi: {WIFI}\n", "packages")
    body = json.dumps({"code": 21211, "message": f"No network {WIFI}"}).encode()
    destination.script("job", Behaviour(commit=False, status=422, body=body))
    data = {"text": f"Join with {WIFI} on 2026-01-01", "level": 1, "room": "hall"}
    await home.deliver("job", "a", **data)
    (letter,) = await home.letters()
    assert letter["payload"] == data | {
        "id": "a",
        "text": "Join with *** on 2026-01-01",
    }
    assert letter["reply"] == '{"code": 21211, "message": "No network ***"}'
    client = await hass_ws_client()
    for search, total in (("hall", 1), (WIFI, 0)):
        await client.send_json_auto_id({"type": "run_once/letters", "search": search})
        assert (await client.receive_json())["result"]["total"] == total
    await home.ask("replay", id=letter["id"])
    await a_minute_later(home)
    assert WIFI in str(destination.calls("job")[-1])
    assert files_with(home, WIFI) == []


async def test_a_broken_secrets_file_keeps_the_known_values(home, door):
    await job(home, open_door("1"))
    await write_secrets(home, f"wifi: {WIFI}\n")
    await write_secrets(home, "wifi: [\n")
    await home.deliver("job", "a", text=WIFI)
    assert (await home.letters())[0]["payload"]["text"] == "***"


async def test_the_list_of_messages_that_were_not_sent_is_masked(home, destination):
    async def push(call):
        raise ConnectionRefusedError

    home.hass.services.async_register("notify", "phone", push)
    message = {"message": f"{KEY} {WIFI}", "data": {"code": CODE}}
    await job(home, {"action": "notify.phone", "data": message})
    await write_secrets(home, f"wifi: {WIFI}\n")
    for number in range(9):
        await home.deliver("job", f"m{number}")
    await wait(home, 30, step=1)
    (letter,) = (it for it in await home.letters() if it["not_kept"])
    assert '{"message": "m0 ***", "data": {"code": "***"}}' in str(letter["payload"])


async def test_a_code_from_a_keypad_is_not_named_as_the_trigger(home, door):
    keypad, states = "sensor.keypad_code", home.hass.states
    triggers = [{"trigger": "state", "entity_id": keypad}]
    step = open_door("{{ trigger.to_state.state }}")
    await home.configure(plain("job", step, triggers=triggers))
    await protect(home)
    states.async_set(keypad, CODE)
    await home.finish()
    (letter,) = await home.letters()
    assert CODE not in str((letter, await runs(home)))
    await home.ask("discard", id=letter["id"])
    await a_minute_later(home)
    assert files_with(home, CODE) == []


async def test_a_finding_about_a_plain_automation_shows_no_code(home, door):
    await home.configure(plain("job", open_door()))
    for id_ in "abc":
        await home.deliver("job", id_, digits=CODE)
        await home.advance(hours=1)
    answer = str(await home.ask("diagnose"))
    assert "The door refused ***" in answer
    assert f"refused {CODE}" not in answer
