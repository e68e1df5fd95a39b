"""Decides when dead letters are worth an alert."""

import asyncio
from collections import Counter
from datetime import datetime
from typing import Any

from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant, callback
from homeassistant.exceptions import TemplateError
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.trigger import TriggerActionRunner
from homeassistant.util.ulid import ulid_now

from ...const import DOMAIN, LOGGER
from ...core.model.records import Letter
from ...core.redaction import redact
from ...core.rules.telling import Brief, brief_of
from ...engine import DATA_ENGINE, Engine
from ...engine.admin.open_letters import SIGNAL_DUE
from ...engine.admin.views import public_letter
from ...engine.background import Timer
from ...engine.live.unstored_trouble import SIGNAL_UNSTORED
from ...scopes import scopes_meant
from ...store import StoreError
from ...store.clock import local_time
from .memory import Alerts, notice_of
from .wording import summary, unstored_summary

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
# So many urgent alerts of one scope and outage go at once. A sensor may flap.
_MAX_AT_ONCE = 3
_MAX_LISTED = 50


class AlertWatch:
    """Decides when to tell, for one automation's triggers with the same options.

    A new letter only sets its timer. It tells of all that it has not told yet, since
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
        self._timer = Timer(hass, self._look)
        # The next look is for an urgent letter, and nothing may put it off.
        self._is_hurried = False
        self._hurried = Counter[str]()
        self._looking = asyncio.Lock()
        async_dispatcher_connect(hass, SIGNAL_DUE, self._on_letter)
        async_dispatcher_connect(hass, SIGNAL_UNSTORED, self._tell_unstored)
        alerts.on_answer.append(self._end_outage)

    def attach(self, runner: TriggerActionRunner) -> CALLBACK_TYPE:
        """Add a trigger, and look for letters that it has missed."""
        self._runners.append(runner)
        if not self._timer.is_set:
            self._note_letter()
        if engine := self._hass.data.get(DATA_ENGINE):
            for brief in engine.open_letters.urgent:
                self._on_letter(brief)

        @callback
        def detach() -> None:
            self._runners.remove(runner)
            if not self._runners:
                self._timer.clear()

        return detach

    def _end_outage(self, outage: str) -> None:
        """Stop holding letters back: whoever replays must hear soon if that fails."""
        if outage == self._outage:
            self._outage, self._echoes = None, 0
            self._hurried.clear()
            if self._timer.is_set:
                self._note_letter()

    def _news_among(self, briefs: list[Brief]) -> list[Brief]:
        """Return the letters of the watched scopes that have not been told."""
        untold = [
            brief
            for brief in briefs
            if brief.news_at > self._told.get(brief.id, 0)
            and not brief.cause.endswith(_MARK)
        ]
        if not (untold and self._scopes):
            return untold
        # Names are looked up now, since automations load in any order.
        meant = (scopes_meant(self._hass, written) for written in self._scopes)
        watched = set(self._scopes).union(*meant)
        return [it for it in untold if it.scope in watched or it.entity_id in watched]

    def _goes_at_once(self, brief: Brief) -> bool:
        return brief.is_urgent and self._hurried[brief.scope] < _MAX_AT_ONCE

    @callback
    def _on_letter(self, brief: Brief) -> None:
        if self._runners and self._news_among([brief]):
            self._note_letter(brief)

    def _note_letter(self, brief: Brief | None = None) -> None:
        now = local_time()
        if not self._timer.is_set:
            self._first_at = now
            if now > max(self._latest_at, self._noticed_at) + self._quiet:
                self._outage = None
                self._hurried.clear()
        self._latest_at = now
        self._is_hurried |= brief is not None and self._goes_at_once(brief)
        due_at = self._first_at + self._gather
        if self._outage is not None:
            reminder_at = self._noticed_at + max(_REMINDER, self._quiet)
            due_at = max(due_at, min(now + self._quiet, reminder_at))
        self._set_timer(0 if self._is_hurried else due_at - now)

    def _set_timer(self, delay: float) -> None:
        self._timer.clear()
        if self._runners:
            self._timer.set(max(delay, 0))

    async def _look(self, _: datetime) -> None:
        self._is_hurried = False
        if (engine := self._hass.data.get(DATA_ENGINE)) is None:
            self._set_timer(_STORE_RETRY)
            return
        try:
            async with self._looking:
                await self._tell_any_news(engine)
        except StoreError:
            self._set_timer(_STORE_RETRY)

    async def _tell_any_news(self, engine: Engine) -> None:
        briefs = await engine.open_letters.due()
        news = self._news_among(briefs)
        if not news or not self._runners or self._hass.is_stopping:
            return
        hurried = {brief.scope for brief in news if self._goes_at_once(brief)}
        echoes = (
            self._echoes + 1 if not hurried and all(map(self._is_echo, news)) else 0
        )
        if echoes > _MAX_ECHOES:
            LOGGER.warning("Each alert is followed by a dead letter, so none is sent")
            return
        now = engine.access.now()
        await self._tell(engine, news, briefs)
        self._echoes, self._echoes_from = echoes, now
        self._hurried.update(hurried)

    def _is_echo(self, brief: Brief) -> bool:
        times = brief.received_at, brief.news_at
        return any(0 <= at - self._echoes_from < _ECHO_TIME for at in times)

    async def _tell(self, engine: Engine, news: list[Brief], due: list[Brief]) -> None:
        outages = self._alerts.memory["outages"]
        self._alerts.keep_only(engine.open_letters.ids)
        outage = self._outage if self._outage in outages else None
        outage, new_ids = outage or ulid_now(), [brief.id for brief in news]
        covered = [*outages.get(outage, ()), *new_ids]
        wanted = set(covered)
        about = [brief for brief in due if brief.id in wanted]
        kept = sorted(about, key=lambda brief: brief.is_urgent)[-_MAX_LISTED:]
        listed = sorted(kept, key=lambda brief: not brief.is_urgent)
        # Nothing counts as told until the store has answered.
        notice = notice_of(outage, covered)
        letters = await engine.letters.read([brief.id for brief in listed])
        variables = await summary(engine, about, notice) | {
            "count": len(about),
            "letters": list(map(public_letter, letters)),
            "key": [notice],
            # A phone replaces a notification with a later one of the same tag.
            "tag": f"{DOMAIN}_{outage}",
        }
        self._outage, self._noticed_at = outage, local_time()
        if self._timer.is_set:
            # A letter came during the look, and now belongs to this outage.
            self._note_letter()
        self._told.update({brief.id: brief.news_at for brief in news})
        await self._alerts.remember(new_ids, outage)
        self._fire(variables)

    async def _tell_unstored(self, letter: Letter) -> None:
        if (brief := brief_of(letter)) is None or not self._news_among([brief]):
            return
        notice = notice_of(ulid_now(), [])
        variables = await unstored_summary(self._hass, letter) | {
            "count": 1,
            "letters": [public_letter(letter)],
            "key": [notice],
            "tag": f"{DOMAIN}_{notice}",
        }
        self._fire(variables)

    def _fire(self, variables: dict[str, Any]) -> None:
        for run_action in list(self._runners):
            context = Context(id=ulid_now()[: -len(_MARK)] + _MARK)
            self._alerts.fired[context.id] = variables
            try:
                run_action(variables, "dead letters", context)
            except TemplateError as err:
                LOGGER.error(
                    "The variables of an alert's trigger failed: %s", redact(str(err))
                )
