"""Remembers which letters each alert was about."""

from collections.abc import Callable, Mapping, Set
from typing import Any, TypedDict

from homeassistant.core import HomeAssistant
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.storage import Store as File
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.limited_size_dict import LimitedSizeDict
from homeassistant.util.ulid import ulid_now

from ...const import DOMAIN

_MAX_FIRED = 20


class _Memory(TypedDict):
    # For each watch, the letters that it has told of, and their time of change then.
    told: dict[str, dict[str, float]]
    # For each outage, its letters in the order told. A notice is the first so many.
    outages: dict[str, list[str]]


def notice_of(outage: str, ids: list[str]) -> str:
    """Return the name of the notice that covers an outage's letters so far."""
    return f"{outage}_{len(ids)}"


class Alerts:
    """What has been told, kept on disk so that a restart loses and repeats nothing."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Name the file."""
        self._file = File[_Memory](hass, 1, f"{DOMAIN}.alerts", atomic_writes=True)
        self.memory = _Memory(told={}, outages={})
        # Called with each outage whose notice a person has answered.
        self.on_answer: list[Callable[[str], None]] = []
        # The trigger of each recent alert, by the id of the context that it was given.
        self.fired: LimitedSizeDict[str, Mapping[str, Any]] = LimitedSizeDict(
            size_limit=_MAX_FIRED
        )

    async def load(self) -> None:
        """Read what an earlier process left."""
        self.memory = await self._file.async_load() or self.memory

    async def remember(self, ids: list[str], outage: str | None = None) -> str:
        """Add letters to an outage, and return the notice that covers it so far."""
        outage = outage or ulid_now()
        letters = self.memory["outages"].setdefault(outage, [])
        letters += ids
        notice = notice_of(outage, letters)
        await self._file.async_save(self.memory)
        return notice

    def answer(self, notice: str) -> list[str]:
        """Return the letters of a notice that a person has answered."""
        for listener in self.on_answer:
            listener(notice.partition("_")[0])
        return self.letters_of(notice)

    def letters_of(self, notice: str) -> list[str]:
        """Return the ids of the letters that a notice is about."""
        outage, _, count = notice.partition("_")
        return list(dict.fromkeys(self.memory["outages"].get(outage, [])[: int(count)]))

    def keep_only(self, letters: Set[str]) -> None:
        """Forget what no open letter needs."""
        for told in self.memory["told"].values():
            for closed in told.keys() - letters:
                del told[closed]
        for outage, ids in list(self.memory["outages"].items()):
            if letters.isdisjoint(ids):
                del self.memory["outages"][outage]


_DATA_ALERTS: HassKey[Alerts] = HassKey(f"{DOMAIN}_alerts")


@singleton(_DATA_ALERTS, async_=True)
async def async_get_alerts(hass: HomeAssistant) -> Alerts:
    """Return the memory of alerts."""
    alerts = Alerts(hass)
    await alerts.load()
    return alerts
