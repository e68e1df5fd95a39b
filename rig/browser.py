"""Headless Chromium, logged in to a real Home Assistant."""

from collections.abc import Iterator
from contextlib import contextmanager
import json
import shutil
from typing import Any

from playwright.sync_api import Browser, ConsoleMessage, Page, expect, sync_playwright

from . import LOOPBACK
from .client import Client
from .waiting import PATIENCE

_TIMEOUT_MS = PATIENCE * 1000
_FOREVER_MS = 2**43
_NOT_FETCHED = "Failed to load resource"
_OUR_FILES = "/run_once_static/"
# The frontend would fetch brand images and the like from the internet.
_ONLY_LOOPBACK = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"
# Of the connection's commands, only subscriptions stay after their answer.
_ALL_ANSWERED = """() => [
    ...document.querySelector("home-assistant").hass.connection.commands.values()
].every((command) => "subscribe" in command)"""
_HOLD_REQUESTS = """(type) => {
    const { connection } = document.querySelector("home-assistant").hass;
    const send = connection.sendMessagePromise;
    const { promise, resolve } = Promise.withResolvers();
    connection.sendMessagePromise = async (message) => {
        if (message.type === type) await promise;
        return send.call(connection, message);
    };
    return () => {
        connection.sendMessagePromise = send;
        resolve();
    };
}"""
_HOLD_EVENTS = """() => {
    const { connection } = document.querySelector("home-assistant").hass;
    const { promise, resolve } = Promise.withResolvers();
    for (const command of connection.commands.values()) {
        const { callback } = command;
        if (callback) command.callback = (event) => promise.then(() => callback(event));
    }
    return resolve;
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    """Start the system's Chromium, which can reach nothing but loopback."""
    # The whole browser spends much of its time on a window that nobody sees.
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if path is None:
        raise RuntimeError("Chromium is missing. Run scripts/setup system")
    expect.set_options(timeout=_TIMEOUT_MS)
    with sync_playwright() as playwright:
        arguments = [_ONLY_LOOPBACK, "--no-proxy-server", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@contextmanager
def visit(
    browser: Browser, client: Client, path: str, *, language: str = "en", **options: Any
) -> Iterator[Page]:
    """Open a page as the client's user, and raise if our code logs an error on it.

    The options are those of a Playwright context, such as `viewport`.
    """
    assert client.user, "The frontend needs a user"
    tokens = {
        "hassUrl": client.url,
        "access_token": client.user.token,
        "expires": _FOREVER_MS,
    }
    stored = {"hassTokens": tokens, "selectedLanguage": language}
    items = [{"name": name, "value": json.dumps(it)} for name, it in stored.items()]
    settings: dict[str, Any] = {
        "base_url": client.url,
        "storage_state": {"origins": [{"origin": client.url, "localStorage": items}]},
        "viewport": {"width": 1280, "height": 1000},
        "reduced_motion": "reduce",
        # It would reload the page when it takes over.
        "service_workers": "block",
    }
    with browser.new_context(**settings | options) as context:
        context.set_default_timeout(_TIMEOUT_MS)
        page = context.new_page()
        errors: list[str] = []

        def note(message: ConsoleMessage) -> None:
            # The browser itself reports each request that fails, as in a restart.
            if message.type == "error" and not message.text.startswith(_NOT_FETCHED):
                errors.append(f"{message.text} at {message.location['url']}")

        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(f"{error} {error.stack}"))
        page.goto(path)
        yield page
        if ours := [text for text in errors if _OUR_FILES in text]:
            raise AssertionError(f"The browser's console has errors: {ours}")


def navigate(page: Page, path: str) -> None:
    """Go to a path as a link within the app does, which is quicker than a load."""
    page.evaluate(
        """path => {
            history.pushState(null, "", path);
            dispatchEvent(new CustomEvent("location-changed", { detail: {} }));
        }""",
        path,
    )


def wait_for_answers(page: Page) -> None:
    """Wait until Home Assistant has answered all that the page has asked."""
    page.wait_for_function(_ALL_ANSWERED, polling=20)


@contextmanager
def held(page: Page, command: str | None = None) -> Iterator[None]:
    """Hold up the page's commands of a type, or else its subscriptions' events."""
    release = page.evaluate_handle(_HOLD_REQUESTS if command else _HOLD_EVENTS, command)
    try:
        yield
    finally:
        release.evaluate("release => release()")


def set_dashboard(client: Client, *cards: dict[str, Any]) -> str:
    """Make the dashboard that holds these cards, and return its path."""
    name = {"url_path": "test-board"}
    if not any(
        board["url_path"] == name["url_path"]
        for board in client.ws({"type": "lovelace/dashboards/list"})
    ):
        client.ws({"type": "lovelace/dashboards/create", "title": "Board", **name})
    view = {"type": "sections", "sections": [{"type": "grid", "cards": cards}]}
    client.ws({"type": "lovelace/config/save", "config": {"views": [view]}, **name})
    return f"/{name['url_path']}/0"
