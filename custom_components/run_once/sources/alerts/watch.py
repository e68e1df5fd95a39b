"""Decides when dead letters are worth an alert."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from homeassistant.core import CALLBACK_TYPE, Context, Event, HomeAssistant, callback
from homeassistant.exceptions import TemplateError
from homeassistant.helpers.trigger import TriggerActionRunner
from homeassistant.util.ulid import ulid_now

from ...const import DOMAIN, EVENT_DEAD_LETTER, LOGGER
from ...core.model.ledger import LetterChange
from ...engine import DATA_ENGINE
from ...engine.admin.views import public_letter
from ...engine.background import call_later
from ...store import StoreError, Transaction
from ...store.clock import local_time
from ...store.reports import LetterFilter, letter_page
from .memory import Alerts
from .wording import async_get_texts, buttons, summary

# An outage that goes on is summed up again after this long.
_REMINDER = 3600
_STORE_RETRY = 30
# Ends the id of each alert's context. A letter keeps the context that caused it, so
# one that an alert left is known as such after a restart, and on other instances.
_MARK = "A1ERT5"
# A failing alert can also come back without its context, as through a webhook.
# Letters that only ever come this soon after a notice stop causing notices.
_ECHO_TIME = 180
_MAX_ECHOES = 2
_PAGE = 50
_MAX_LISTED = 50


@dataclass(frozen=True, slots=True)
class _Letter:
    """An open letter without its payload."""

    public: dict[str, Any]
    received_at: float
    updated_at: float
    left_by_alert: bool


def _open_letters(tx: Transaction) -> tuple[dict[str, _Letter], float]:
    """Return the open letters, oldest first, and the time by their clock."""
    letters: dict[str, _Letter] = {}
    offset = 0
    # Page by page, since each letter may hold a large body.
    while page := letter_page(tx, LetterFilter(), offset, _PAGE)[0]:
        offset += len(page)
        for letter in page:
            letters[letter.id] = _Letter(
                public_letter(letter),
                letter.delivery.received_at,
                letter.updated_at,
                (letter.delivery.summary.context_id or "").endswith(_MARK),
            )
    return dict(reversed(letters.items())), tx.now


class AlertWatch:
    """Decides when to tell, for one automation's triggers with the same options.

    Events only set its timer. What it tells of is read from the store, since
    letters are also made while no automation listens, as after a crash.
    """

    def __init__(
        self, hass: HomeAssistant, alerts: Alerts, name: str, options: dict[str, Any]
    ) -> None:
        """Listen for letters. Nothing is told until a trigger is attached."""
        self._hass = hass
        self._alerts = alerts
        self._scopes: list[str] = options["scopes"]
        self._gather: float = options["gather"]
        self._quiet: float = options["quiet"]
        self._told = alerts.memory["told"].setdefault(name, {})
        self._runners: list[TriggerActionRunner] = []
        self._outage: str | None = None
        self._first_at = self._latest_at = self._noticed_at = 0.0
        # The time of the latest notice again, by the clock that letters go by.
        self._echoes_from = 0.0
        self._echoes = 0
        self._cancel_timer: CALLBACK_TYPE | None = None
        hass.bus.async_listen(EVENT_DEAD_LETTER, self._on_letter)
        alerts.on_answer.append(self._end_outage)

    def attach(self, runner: TriggerActionRunner) -> CALLBACK_TYPE:
        """Add a trigger, and look for letters that it has missed."""
        self._runners.append(runner)
        if self._cancel_timer is None:
            self._note_letter()

        @callback
        def detach() -> None:
            self._runners.remove(runner)
            if not self._runners:
                self._clear_timer()

        return detach

    def _end_outage(self, outage: str) -> None:
        """Stop holding letters back: whoever replays must hear soon if that fails."""
        if outage == self._outage:
            self._outage, self._echoes = None, 0
            if self._cancel_timer is not None:
                self._note_letter()

    def _watches(self, scope: Any) -> bool:
        return not self._scopes or scope in self._scopes

    @callback
    def _on_letter(self, event: Event[dict[str, Any]]) -> None:
        made = event.data.get("change") == LetterChange.MADE
        if made and self._runners and self._watches(event.data.get("scope")):
            self._note_letter()

    def _note_letter(self) -> None:
        now = local_time()
        if self._cancel_timer is None:
            self._first_at = now
            if now > max(self._latest_at, self._noticed_at) + self._quiet:
                self._outage = None
        self._latest_at = now
        due_at = self._first_at + self._gather
        if self._outage is not None:
            reminder_at = self._noticed_at + max(_REMINDER, self._quiet)
            due_at = max(due_at, min(now + self._quiet, reminder_at))
        self._set_timer(due_at - now)

    def _set_timer(self, delay: float) -> None:
        self._clear_timer()
        if self._runners:
            self._cancel_timer = call_later(self._hass, max(delay, 0), self._look)

    def _clear_timer(self) -> None:
        if self._cancel_timer is not None:
            self._cancel_timer()
            self._cancel_timer = None

    async def _look(self, _: datetime) -> None:
        self._cancel_timer = None
        engine = self._hass.data.get(DATA_ENGINE)
        try:
            found = await engine.access.scan(_open_letters) if engine else None
        except StoreError:
            found = None
        if found is None:
            self._set_timer(_STORE_RETRY)
            return
        letters, now = found
        news = {
            id_: letter
            for id_, letter in letters.items()
            if self._watches(letter.public["scope"])
            and not letter.left_by_alert
            and letter.updated_at > self._told.get(id_, 0)
        }
        if not news or not self._runners or self._hass.is_stopping:
            return
        self._echoes = self._echoes + 1 if all(map(self._is_echo, news.values())) else 0
        if self._echoes > _MAX_ECHOES:
            LOGGER.warning("Each alert is followed by a dead letter, so none is sent")
            return
        self._echoes_from = now
        await self._tell(news, letters)

    def _is_echo(self, letter: _Letter) -> bool:
        times = letter.received_at, letter.updated_at
        return any(0 <= at - self._echoes_from < _ECHO_TIME for at in times)

    async def _tell(
        self, news: dict[str, _Letter], letters: dict[str, _Letter]
    ) -> None:
        outages = self._alerts.memory["outages"]
        self._alerts.keep_only(letters.keys())
        outage = self._outage if self._outage in outages else None
        self._outage = outage = outage or ulid_now()
        self._noticed_at = local_time()
        if self._cancel_timer is not None:
            # A letter came during the look, and now belongs to this outage.
            self._note_letter()
        self._told.update({id_: letter.updated_at for id_, letter in news.items()})
        covered = {*outages.get(outage, ()), *news}
        about = [letter.public for id_, letter in letters.items() if id_ in covered]
        notice = await self._alerts.remember(list(news), outage)
        texts = await async_get_texts(self._hass)
        variables = summary(self._hass, texts, about) | {
            "count": len(about),
            "letters": about[-_MAX_LISTED:],
            "key": [notice],
            # A phone replaces a notification with a later one of the same tag.
            "tag": f"{DOMAIN}_{outage}",
            "buttons": buttons(texts, notice),
        }
        for run_action in list(self._runners):
            context = Context(id=ulid_now()[: -len(_MARK)] + _MARK)
            try:
                run_action(variables, "dead letters", context)
            except TemplateError as err:
                LOGGER.error("The variables of an alert's trigger failed: %s", err)
