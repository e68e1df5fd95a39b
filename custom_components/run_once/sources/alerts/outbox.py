"""Keeps each alert on disk until its phone has it.

The outage that causes dead letters often stops the alert about them too.
"""

import asyncio
from contextlib import suppress
from datetime import datetime
from typing import Any, NotRequired, TypedDict

from homeassistant.core import HomeAssistant
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.storage import Store as File
from homeassistant.util.hass_dict import HassKey

from ...const import DOMAIN, LOGGER
from ...engine import DATA_ENGINE
from ...engine.background import Timer
from ...store import StoreError, Transaction
from .phones import phone_of, push
from .wording import async_get_texts

_FIRST_DELAY = 15
_LONGEST_DELAY = 120
# A week of tries, at the longest delay.
_MAX_TRIES = 7 * 24 * 3600 // _LONGEST_DELAY
# A phone that comes back gets the newest few.
_MAX_PER_PHONE = 5
# Without these, a sleeping Android phone or an iPhone's Focus holds a message back.
_AT_ONCE = {
    "priority": "high",
    "push": {"interruption-level": "time-sensitive"},
}


class Alert(TypedDict):
    """One notification. A later one with the same tag takes its place."""

    title: str
    message: str
    tag: str
    buttons: list[dict[str, Any]]
    # Empty for a test.
    letter_ids: list[str]
    urgent: NotRequired[bool]


class AlertOutbox:
    """The alerts that each phone has yet to get, oldest first."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Name the file."""
        self._hass = hass
        self._file = File[dict[str, list[Alert]]](
            hass, 1, f"{DOMAIN}.outbox", atomic_writes=True
        )
        # By the id of the phone's device.
        self._unsent: dict[str, list[Alert]] = {}
        self._sending = asyncio.Lock()
        self._tries = 0
        self._timer = Timer(hass, self._try)

    async def load(self) -> None:
        """Take up what an earlier process could not send."""
        self._unsent = await self._file.async_load() or {}
        if self._unsent:
            async_at_started(self._hass, self._on_start)

    async def _on_start(self, _: HomeAssistant) -> None:
        await self._try()

    async def send(self, alert: Alert, device_ids: list[str]) -> None:
        """Send an alert now, and again later to each phone that does not get it."""
        for device_id in device_ids:
            unsent = self._unsent.get(device_id, [])
            others = [it for it in unsent if it["tag"] != alert["tag"]]
            # An urgent alert is the last to be dropped, and ends on top of the others.
            kept = sorted([*others, alert], key=lambda it: it.get("urgent", False))
            self._unsent[device_id] = kept[-_MAX_PER_PHONE:]
        await self._file.async_save(self._unsent)
        self._tries = 0
        await self._try()

    async def _try(self, _: datetime | None = None) -> None:
        async with self._sending:
            for device_id in list(self._unsent):
                await self._send_to(device_id)
            self._tries += 1
            if self._unsent and self._tries == 1:
                LOGGER.warning("An alert did not reach a phone, and will be sent again")
            elif self._unsent and self._tries > _MAX_TRIES:
                LOGGER.error("An alert has not reached a phone for a week")
                self._unsent.clear()
                await self._file.async_save(self._unsent)
            self._try_later()

    def _try_later(self) -> None:
        self._timer.clear()
        if self._unsent:
            delay = min(_FIRST_DELAY * self._tries, _LONGEST_DELAY)
            self._timer.set(delay)

    async def _send_to(self, device_id: str) -> None:
        """Send a phone its alerts until one fails. A phone that is gone loses them."""
        while unsent := self._unsent.get(device_id):
            alert, phone = unsent[0], phone_of(self._hass, device_id)
            if phone and not await push(self._hass, phone, await self._current(alert)):
                return
            # Newer alerts may have come meanwhile.
            if left := [it for it in self._unsent[device_id] if it is not alert]:
                self._unsent[device_id] = left
            else:
                del self._unsent[device_id]
            await self._file.async_save(self._unsent)

    async def _current(self, alert: Alert) -> dict[str, Any]:
        """Return a notification, which says so if it has been overtaken."""
        message, buttons = alert["message"], alert["buttons"]

        def all_closed(tx: Transaction) -> bool:
            letters = map(tx.letter, alert["letter_ids"])
            return not any(it and it.closed_at is None for it in letters)

        with suppress(StoreError):
            access = self._hass.data[DATA_ENGINE].access
            is_overtaken = await access.scan(all_closed)
            if is_overtaken and alert["letter_ids"]:
                texts = await async_get_texts(self._hass)
                message, buttons = f"{texts['nothing_left']}\n{message}", []
        data: dict[str, Any] = {"tag": alert["tag"], "actions": buttons}
        if alert.get("urgent") and message == alert["message"]:
            data |= _AT_ONCE
        return {"title": alert["title"], "message": message, "data": data}


_OUTBOX: HassKey[AlertOutbox] = HassKey(f"{DOMAIN}_outbox")


@singleton(_OUTBOX, async_=True)
async def async_get_outbox(hass: HomeAssistant) -> AlertOutbox:
    """Return the outbox that all alerts share."""
    outbox = AlertOutbox(hass)
    await outbox.load()
    return outbox
