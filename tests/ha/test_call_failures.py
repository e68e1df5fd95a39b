"""Done needs the absence of bad news, and clean needs proof, from any integration."""

import asyncio
import logging
import socket
from unittest.mock import patch
from uuid import uuid4

import pytest

from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import Context
from rig import LOOPBACK
from rig.behaviours import (
    COMMIT_THEN_DROP,
    Behaviour,
    Gate,
    commit_then_status,
    hold_before_commit,
    status,
)
from rig.destination import Destination
from rig.mail import DROP, MailServer
from tests.configs import post
from tests.ha.acme import set_up
from tests.ha.observing import verdict

pytestmark = pytest.mark.usefixtures("acme")

CLEAN, DOUBT = "outage, clean", "outage, in doubt"
LIBRARIES = ["aiohttp", "httpx", "requests", "urllib"]
LINKS = ["cause", "context", "log"]


async def add_notifiers(home, library, url):
    notifiers = [
        {"platform": "acme", "name": link, "library": library, "url": url, "link": link}
        for link in LINKS
    ]
    await set_up(home, "notify", notifiers)


async def notify_each_way(steps):
    results = [await steps.call(f"notify.{link}", message="hi") for link in LINKS]
    (only,) = {(verdict(it), it.failure and it.failure.retry_after) for it in results}
    return only


@pytest.mark.parametrize("library", LIBRARIES)
async def test_a_message_is_judged_alike_in_every_library(
    home, steps, destination, library
):
    await add_notifiers(home, library, destination.url("push"))
    for behaviour, expected in [
        (Behaviour(), ("done", None)),
        (status(429, retry_after=7), (CLEAN, 7)),
        (status(403), ("refused, clean", 0)),
        (commit_then_status(500), (DOUBT, 0)),
        (COMMIT_THEN_DROP, (DOUBT, 0)),
    ]:
        destination.behave("push", behaviour)
        assert await notify_each_way(steps) == expected
    destination.stop()
    assert await notify_each_way(steps) == (CLEAN, 0)


@pytest.mark.parametrize("library", ["aiohttp", "requests", "urllib"])
@pytest.mark.parametrize("page", ["busy", "closed"])
async def test_a_served_message_is_not_clean_if_the_page_after_it_fails(
    home, steps, destination, library, page
):
    await add_notifiers(home, library, destination.url("push"))
    with Destination() as other:
        moved = Behaviour(status=303, headers={"Location": other.url("page/1")})
        destination.behave("push", moved)
        other.behave_on_lookup("page", status(503))
        if page == "closed":
            other.stop()
        assert await notify_each_way(steps) == (DOUBT, 0)


async def test_mail_is_clean_only_if_the_server_has_not_taken_it(home, steps):
    with MailServer() as server:
        await add_notifiers(home, "smtplib", f"{LOOPBACK}:{server.port}")
        for reply, expected in [
            ("451 Later", CLEAN),
            ("554 Never", "refused, clean"),
            (DROP, DOUBT),
        ]:
            server.replies.extend([reply] * len(LINKS))
            assert await notify_each_way(steps) == (expected, 0)
        server.stop()
        assert await notify_each_way(steps) == (CLEAN, 0)


async def test_a_message_to_two_people_is_never_clean(home, steps, destination):
    await add_notifiers(home, "requests", destination.url("push"))
    destination.stop()
    result = await steps.call("notify.cause", message="hi", target=["me", "you"])
    assert verdict(result) == DOUBT


@pytest.mark.parametrize("action", ["log", "log_in_thread", "log_in_worker", "grumble"])
async def test_an_error_that_is_only_logged_is_in_doubt(steps, destination, action):
    destination.script("job", status(503))
    results = [
        await steps.call(f"acme.{action}", name="job", id="secret") for _ in "ab"
    ]
    assert list(map(verdict, results)) == [DOUBT, "done"]
    assert "secret" not in results[0].failure.error


@pytest.mark.parametrize("library", ["aiohttp", "requests"])
async def test_each_of_many_calls_gets_only_its_own_logged_failure(
    home, steps, destination, library
):
    await add_notifiers(home, library, destination.url("push"))
    gate = Gate()
    destination.behave(
        "push",
        lambda call: Behaviour(before=gate, status=503 if call.id == "3" else 200),
    )
    calls = [steps.call("notify.log", message=str(number)) for number in range(5)]
    await home.until(lambda: gate.arrived == 5)
    gate.release()
    verdicts = list(map(verdict, await asyncio.gather(*calls)))
    assert verdicts == ["done", "done", "done", CLEAN, "done"]


@pytest.mark.parametrize("action", ["log", "log_in_thread"])
async def test_the_failure_of_a_call_that_is_not_observed_is_nobodys(
    home, steps, destination, action
):
    gate = Gate()
    destination.behave("job", hold_before_commit(gate))
    destination.behave("other", status(503))
    observed = steps.call(f"acme.{action}", name="job", id="a")
    await home.until(lambda: gate.arrived)
    await home.call(f"acme.{action}", name="other", id="b")
    gate.release()
    assert verdict(await observed) == "done"


async def test_the_failure_of_a_shared_worker_leaves_all_its_calls_in_doubt(
    steps, destination
):
    destination.behave("bad", status(503))
    calls = [
        steps.call("acme.log_in_worker", name=it, id="a") for it in ("good", "bad")
    ]
    assert list(map(verdict, await asyncio.gather(*calls))) == [DOUBT, DOUBT]


@pytest.mark.parametrize("level", ["error", "critical"])
async def test_a_quietened_logger_is_heard_and_stays_quiet(
    home, steps, destination, caplog, level
):
    await set_up(home, "logger", {})
    loggers = ["homeassistant.components.rest_command", "custom_components.acme"]
    await home.call("logger.set_level", **dict.fromkeys(loggers, level))
    destination.behave("job", status(503))
    caplog.clear()
    try:
        assert verdict(await steps.take(post("job"))) == CLEAN
        assert verdict(await steps.call("acme.log", name="job", id="a")) == DOUBT
        shown = [it.name for it in caplog.records if it.name in loggers]
        assert shown == (loggers[1:] if level == "error" else [])
        for logger in map(logging.getLogger, loggers):
            assert logging.getLevelName(logger.level) == level.upper()
            assert not logger.filters
    finally:
        for name in loggers:
            logging.Logger.setLevel(logging.getLogger(name), logging.NOTSET)


async def test_nothing_listens_between_steps(home, steps):
    before = home.hass.bus.async_listeners()
    await asyncio.gather(steps.take(post("job")), steps.take({"event": "ring"}))
    after = home.hass.bus.async_listeners()
    for event in ("call_service", "ring"):
        assert after.get(event) == before.get(event)


@pytest.mark.parametrize("second", ["busy", "closed"])
async def test_the_refusal_of_an_unknown_action_may_be_its_second_requests(
    steps, destination, second
):
    with Destination() as other:
        other.behave("confirm", status(429))
        if second == "closed":
            other.stop()
        data = {"name": "job", "id": "a", "confirm_at": other.url("confirm")}
        assert verdict(await steps.call("acme.order", **data)) == DOUBT


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("object_at_once", "mistake, clean"),
        ("object_afterwards", "mistake, in doubt"),
        ("be_own_cause", DOUBT),
        ("be_unprintable", DOUBT),
        ("no_such_action", "mistake, clean"),
    ],
)
async def test_what_an_error_proves(steps, action, expected):
    assert verdict(await steps.call(f"acme.{action}", name="job", id="a")) == expected


@pytest.mark.parametrize("action", ["acme.object_at_once", "acme.later", "notify.acme"])
async def test_an_integration_that_is_still_setting_up_is_an_outage(
    home, steps, acme, action
):
    acme.mock_state(home.hass, ConfigEntryState.SETUP_RETRY)
    assert verdict(await steps.call(action)) == CLEAN
    acme.mock_state(home.hass, ConfigEntryState.LOADED)


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        (["todo.plain"], "mistake, clean"),
        (["todo.plain", "todo.rich"], "mistake, in doubt"),
    ],
)
async def test_data_that_one_of_two_targets_rejects_has_reached_the_other(
    steps, destination, lists, expected
):
    result = await steps.call("todo.add_item", lists, item="Milk", description="Two")
    assert verdict(result) == expected
    assert len(destination.ids("todo.rich")) == len(lists) - 1


@pytest.mark.parametrize(
    ("code", "expected"),
    [(301, "mistake, clean"), (302, "mistake, in doubt"), (303, "done"), (307, "done")],
)
async def test_a_rest_command_that_is_redirected(steps, destination, code, expected):
    await steps.take(post("page"))
    moved = {"Location": destination.url("page/a")}
    destination.behave("job", Behaviour(commit=False, status=code, headers=moved))
    assert verdict(await steps.take(post("job"))) == expected


async def test_a_rest_command_gives_its_status_and_how_long_to_wait(steps, destination):
    destination.script("job", status(429, retry_after=5))
    busy, fine = [await steps.take(post("job")) for _ in "ab"]
    assert (verdict(busy), busy.status, busy.failure.retry_after) == (CLEAN, 429, 5)
    assert (verdict(fine), fine.status) == ("done", 200)


async def test_a_timeout_is_clean_only_while_connecting(home, steps, destination):
    # A full backlog drops packets, as a host that is down does.
    with (
        socket.create_server((LOOPBACK, 0), backlog=0) as full,
        socket.create_connection(full.getsockname()),
    ):
        gate = Gate()
        destination.behave("job", hold_before_commit(gate))
        command = {"url": "{{ url }}", "method": "post", "timeout": 1}
        config = {"rest_command": {"go": command}}
        with patch("homeassistant.config.load_yaml_config_file", return_value=config):
            await home.call("rest_command.reload")
        urls = [f"http://{LOOPBACK}:{full.getsockname()[1]}/", destination.url("job")]
        calls = [steps.call("rest_command.go", url=url) for url in urls]
        await home.until(lambda: gate.arrived)
        await home.jump(seconds=2)
        assert list(map(verdict, await asyncio.gather(*calls))) == [CLEAN, DOUBT]


async def test_a_shell_command_gives_its_exit_code_and_not_its_text(home, steps):
    await set_up(home, "shell_command", {"go": "exit 3 # secret"})
    result = await steps.call("shell_command.go")
    assert verdict(result) == DOUBT
    assert "3" in result.failure.error
    assert "secret" not in result.failure.error


@pytest.mark.parametrize(
    ("value", "expected"), [("{{ 1 }}", "done"), ("{{ 1 / 0 }}", "mistake, in doubt")]
)
async def test_an_event_that_goes_out_without_its_data_is_not_done(
    steps, value, expected
):
    step = {"event": "ring", "event_data": {"door": value}}
    assert verdict(await steps.take(step)) == expected


async def test_a_call_that_is_cut_off_is_in_doubt(home, steps, destination):
    gate = Gate()
    destination.behave("job", hold_before_commit(gate))
    call = steps.take(post("job"))
    await home.until(lambda: gate.arrived)
    await steps.script.async_stop()
    assert verdict(await call) == "interrupted, in doubt"


@pytest.mark.parametrize("broken", ["judge_call", "describe_call"])
async def test_a_call_that_cannot_be_judged_is_in_doubt(steps, destination, broken):
    name = f"custom_components.run_once.runs.evidence.observation.{broken}"
    with patch(name, side_effect=AttributeError):
        assert verdict(await steps.take(post("job"))) == "mistake, in doubt"
    assert destination.ids("job") == ["a"]


async def test_a_call_outside_a_run_is_judged_alike(steps, destination):
    destination.script("job", status(503))
    data = post("job")["data"]
    verdicts = [
        verdict(await steps.watcher.send(action, data, Context()))
        for action in ("rest_command.send", "rest_command.send", "acme.be_own_cause")
    ]
    assert verdicts == [CLEAN, "done", DOUBT]


async def test_a_logger_that_is_made_during_its_first_call_is_heard(home, steps):
    async def send(_):
        logging.getLogger(f"custom_components.lazy.{uuid4().hex}").error("Not sent")

    home.hass.services.async_register("lazy", "send", send)
    assert verdict(await steps.call("lazy.send")) == "outage, in doubt"
