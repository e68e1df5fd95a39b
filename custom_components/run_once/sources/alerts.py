"""The trigger `dead_letters`: an alert for the first letters, and then a summary."""

from dataclasses import dataclass
from datetime import datetime
import re
from typing import Any, TypedDict, override

import probatio

from homeassistant.const import CONF_OPTIONS
from homeassistant.core import CALLBACK_TYPE, Context, Event, HomeAssistant, callback
from homeassistant.exceptions import TemplateError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.storage import Store as File
from homeassistant.helpers.translation import async_get_translations
from homeassistant.helpers.trigger import (
    Trigger,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
)
from homeassistant.helpers.typing import ConfigType
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.ulid import ulid_now

from ..const import DOMAIN, EVENT_DEAD_LETTER, LOGGER
from ..core.keys import digest
from ..core.ledger import LetterChange
from ..engine import DATA_ENGINE
from ..engine.background import call_later
from ..engine.views import public_letter
from ..store import StoreError, Transaction
from ..store.clock import local_time
from ..store.reports import LetterFilter, letter_page
from .owners import OwnedTrigger

PLATFORM = f"{DOMAIN}.dead_letters"
BUTTON = re.compile(r"RUN_ONCE_(?P<verb>REPLAY|DISCARD)_(?P<notice>[0-9A-Z]+_\d{1,9})")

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
# Any less, and real letters would often look like echoes.
_MIN_QUIET = 300
_PAGE = 50
_MAX_LISTED = 50
# A push message holds 4 KB in all.
_MAX_LINES = 5
_MAX_LINE_LENGTH = 160


def _seconds(value: Any) -> float:
    return cv.positive_time_period(value).total_seconds()


_SCHEMA = probatio.Schema(
    {
        probatio.Optional(CONF_OPTIONS, default=dict): {
            probatio.Optional("scopes", default=list): probatio.All(
                probatio.EnsureList(), [cv.string]
            ),
            probatio.Optional("gather", default=30): _seconds,
            probatio.Optional("quiet", default=900): probatio.All(
                _seconds,
                probatio.Range(min=_MIN_QUIET, msg="expected 5 minutes or more"),
            ),
        }
    }
)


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


async def async_get_texts(hass: HomeAssistant) -> dict[str, str]:
    """Return the texts of alerts, in the language of the home."""
    prefix = f"component.{DOMAIN}.common.alert_"
    texts = await async_get_translations(hass, hass.config.language, "common", [DOMAIN])
    return {key.removeprefix(prefix): text for key, text in texts.items()}


def buttons(texts: dict[str, str], notice: str) -> list[dict[str, Any]]:
    """Return a notice's buttons, as the companion apps take them."""
    return [
        {
            "action": f"RUN_ONCE_{verb.upper()}_{notice}",
            "title": texts[verb],
            "destructive": verb == "discard",
            "authenticationRequired": True,
        }
        for verb in ("replay", "discard")
    ]


def _wording(
    hass: HomeAssistant, texts: dict[str, str], letters: list[dict[str, Any]]
) -> dict[str, str]:
    """Return a title, and a line for each scope with its latest error."""
    by_scope: dict[str, list[dict[str, Any]]] = {}
    for letter in letters:
        by_scope.setdefault(letter["scope"], []).append(letter)
    lines = []
    for scope, own in list(by_scope.items())[-_MAX_LINES:]:
        state = hass.states.get(own[-1]["entity_id"] or "")
        count = f" ({len(own)})" if len(letters) > 1 else ""
        line = f"{state.name if state else scope}{count}: {own[-1]['error']}"
        lines.append(line[:_MAX_LINE_LENGTH])
    if more := len(by_scope) - len(lines):
        lines.append(texts["more"].format(count=more))
    title = texts["many" if len(letters) > 1 else "one"].format(count=len(letters))
    return {"title": title, "message": "\n".join(lines)}


class _Memory(TypedDict):
    # For each watch, the letters that it has told of, and their time of change then.
    told: dict[str, dict[str, float]]
    # For each outage, its letters in the order told. A notice is the first so many.
    outages: dict[str, list[str]]


class Alerts:
    """What has been told, kept on disk so that a restart loses and repeats nothing."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Name the file."""
        self._file = File[_Memory](hass, 1, f"{DOMAIN}.alerts", atomic_writes=True)
        self.memory = _Memory(told={}, outages={})
        self.watches: dict[str, _Watch] = {}

    async def load(self) -> None:
        """Read what an earlier process left."""
        self.memory = await self._file.async_load() or self.memory

    async def remember(self, ids: list[str], outage: str | None = None) -> str:
        """Add letters to an outage, and return the notice that covers it so far."""
        outage = outage or ulid_now()
        letters = self.memory["outages"].setdefault(outage, [])
        letters += ids
        notice = f"{outage}_{len(letters)}"
        await self._file.async_save(self.memory)
        return notice

    def answer(self, notice: str) -> list[str]:
        """Return the letters of a notice that a person has answered."""
        outage, _, count = notice.partition("_")
        for watch in self.watches.values():
            watch.end_outage(outage)
        return list(dict.fromkeys(self.memory["outages"].get(outage, [])[: int(count)]))

    def keep_only(self, letters: dict[str, _Letter]) -> None:
        """Forget what no open letter needs."""
        for told in self.memory["told"].values():
            for closed in told.keys() - letters.keys():
                del told[closed]
        for outage, ids in list(self.memory["outages"].items()):
            if letters.keys().isdisjoint(ids):
                del self.memory["outages"][outage]


_DATA_ALERTS: HassKey[Alerts] = HassKey(f"{DOMAIN}_alerts")


@singleton(_DATA_ALERTS, async_=True)
async def async_get_alerts(hass: HomeAssistant) -> Alerts:
    """Return the memory of alerts."""
    alerts = Alerts(hass)
    await alerts.load()
    return alerts


class _Watch:
    """Decides when to tell, for one automation's triggers with the same options.

    Events only set its timer. What it tells of is read from the store, since
    letters are also made while no automation listens, as after a crash.
    """

    def __init__(
        self, hass: HomeAssistant, alerts: Alerts, name: str, options: dict[str, Any]
    ) -> None:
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

    def end_outage(self, outage: str) -> None:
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
        self._alerts.keep_only(letters)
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
        variables = _wording(self._hass, texts, about) | {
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


class DeadLettersTrigger(OwnedTrigger):
    """Fires when there are dead letters that nobody has been told of."""

    @classmethod
    @override
    async def async_validate_config(
        cls, hass: HomeAssistant, config: ConfigType
    ) -> ConfigType:
        """Return the configuration with its defaults."""
        valid: ConfigType = _SCHEMA(config)
        return valid

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        """Keep the options."""
        super().__init__(hass, config)
        self._options = config.options or {}

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Join the watch for these options, which outlives a reload."""
        alerts = await async_get_alerts(self._hass)
        name = digest((self._owner, self._options))
        if name not in alerts.watches:
            alerts.watches[name] = _Watch(self._hass, alerts, name, self._options)
        return alerts.watches[name].attach(run_action)


TRIGGERS: dict[str, type[Trigger]] = {"dead_letters": DeadLettersTrigger}
