"""Shows each scope's urgent letters among Home Assistant's own notifications."""

from contextlib import suppress
import re
from urllib.parse import quote

from homeassistant.components import persistent_notification
from homeassistant.core import CALLBACK_TYPE, CoreState, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.start import async_at_started

from ...const import DOMAIN
from ...core.model.records import Letter
from ...engine import Engine
from ...engine.background import start_task
from ...engine.live.unstored_trouble import SIGNAL_UNSTORED
from ...store import StoreError
from .wording import MAX_LINES, Texts, async_get_texts, name_of, what_happened

_MARKUP = re.compile(r"[\\`*_\[\]<>~&]")

# When each letter was last news, and its id.
type _Letters = list[tuple[float, str]]


def _notification_id(scope: str) -> str:
    return f"{DOMAIN}_urgent_{scope}"


class Notifications:
    """Keeps a notification for each scope for as long as it has an urgent letter.

    Every user sees notifications, so they hold no key, payload or error.
    """

    def __init__(self, engine: Engine) -> None:
        """Show nothing until `start`."""
        self._engine = engine
        self._hass = engine.hass
        self._shown: dict[str, _Letters] = {}

    def start(self) -> CALLBACK_TYPE:
        """Follow the letters, and return the way to stop."""
        stop_listening = self._engine.monitor.listen(self._update)
        # Until then, automations and devices may have no names.
        stop_waiting = async_at_started(self._hass, self._update)

        stop_hearing = async_dispatcher_connect(
            self._hass, SIGNAL_UNSTORED, self._show_unstored
        )

        def stop() -> None:
            stop_hearing()
            stop_waiting()
            stop_listening()
            self._dismiss(set(self._shown))

        return stop

    def _dismiss(self, scopes: set[str]) -> None:
        for scope in scopes:
            del self._shown[scope]
            persistent_notification.async_dismiss(self._hass, _notification_id(scope))

    @callback
    def _update(self, _: object = None) -> None:
        has_started = self._hass.state is CoreState.running
        if not (has_started and self._engine.monitor.available):
            return
        urgent: dict[str, _Letters] = {}
        for brief in self._engine.open_letters.urgent:
            urgent.setdefault(brief.scope, []).append((brief.news_at, brief.id))
        self._dismiss(self._shown.keys() - urgent.keys())
        for scope, letters in urgent.items():
            newest = sorted(letters, reverse=True)[:MAX_LINES]
            # A notification that somebody has dismissed comes back only with news.
            if newest != self._shown.get(scope):
                self._shown[scope] = newest
                start_task(self._hass, self._show(scope, newest), "notification")

    async def _show(self, scope: str, newest: _Letters) -> None:
        letters, texts = [], await async_get_texts(self._hass)
        with suppress(StoreError):
            letters = await self._engine.letters.read([id_ for _, id_ in newest])
        if self._shown.get(scope) is not newest:
            return
        if not letters:
            # The next update tries again.
            self._shown[scope] = []
            return
        link = f"[{texts['see']}](/run-once/letters?scope={quote(scope, safe='')})"
        self._create(texts, letters, link)

    async def _show_unstored(self, letter: Letter) -> None:
        texts = await async_get_texts(self._hass)
        # The first update after the outage shows the real letters, or none.
        self._shown[letter.scope] = []
        self._create(texts, [letter], texts["unstored"])

    def _create(self, texts: Texts, letters: list[Letter], last_line: str) -> None:
        hass = self._hass
        lines = dict.fromkeys(
            _MARKUP.sub(
                r"\\\g<0>", what_happened(hass, texts, it) or texts["unfinished"]
            )
            for it in letters
        )
        persistent_notification.async_create(
            hass,
            "\n\n".join((*lines, last_line)),
            texts["urgent"].format(name=name_of(hass, letters[0])),
            _notification_id(letters[0].scope),
        )
