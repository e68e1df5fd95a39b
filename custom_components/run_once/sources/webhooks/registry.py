"""Which triggers listen at a webhook id, and which are only away for a while."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, callback
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.trigger import TriggerActionRunner

from ...const import DOMAIN
from .addresses import async_configured
from .options import Options

EVENT_RELOADED = "automation_reloaded"

# How long a reload may take at most, for triggers whose reload fires no event.
_RELOAD_TIME = 60


class ListenerRole(Enum):
    """What attached a trigger, which decides its part in the answer."""

    AUTOMATION = auto()
    # A `wait_for_trigger` or a template entity. It counts where no automation does.
    OTHER = auto()
    # The automation editor, which shows that the trigger fired. It never counts.
    EDITOR = auto()


@dataclass(eq=False, frozen=True, slots=True)
class WebhookListener:
    """A trigger that is attached."""

    options: Options
    run_action: TriggerActionRunner
    role: ListenerRole
    # What the log calls it.
    owner: str
    # The headers and query parameters that its automation reads, in lower case.
    reads: frozenset[str]


@dataclass(slots=True)
class LastRequests:
    """When a webhook last took an event, and when and why it last refused one."""

    taken_at: datetime | None = None
    refused_at: datetime | None = None
    refusal: str | None = None


class Registry:
    """Keeps the attached triggers, and remembers those that have just gone.

    Home Assistant detaches a trigger alike for a reload, a switch and a deletion.
    """

    def __init__(self, hass: HomeAssistant) -> None:
        """Begin with no triggers."""
        self._hass = hass
        self.listeners: list[WebhookListener] = []
        # Only ids that have a trigger are in it, so strangers cannot make it grow.
        self.last: defaultdict[str, LastRequests] = defaultdict(LastRequests)
        self.on_attach: Callable[[WebhookListener], None] = lambda _: None
        self._detached_at: dict[Options, float] = {}
        hass.bus.async_listen(EVENT_RELOADED, self._on_reloaded)

    def attach(self, listener: WebhookListener) -> CALLBACK_TYPE:
        """Add a trigger, and return the way to remove it."""
        self.listeners.append(listener)
        self.on_attach(listener)
        if listener.role is ListenerRole.AUTOMATION:
            self._detached_at.pop(listener.options, None)

        @callback
        def detach() -> None:
            self.listeners.remove(listener)
            if listener.role is ListenerRole.AUTOMATION:
                self._detached_at[listener.options] = self._hass.loop.time()

        return detach

    @callback
    def _on_reloaded(self, _: Event) -> None:
        self._detached_at.clear()

    def at(self, webhook_id: str, *, local: bool) -> list[WebhookListener]:
        """Return the triggers that a request is for."""
        return [
            it for it in self.listeners if it.options.admits(webhook_id, local=local)
        ]

    async def async_is_away(self, webhook_id: str, *, local: bool) -> bool:
        """Whether an id without a listener is still some automation's."""
        return self.is_reloading(webhook_id, local=local) or any(
            options.admits(webhook_id, local=local)
            for _, options in await async_configured(self._hass)
        )

    def is_reloading(self, webhook_id: str, *, local: bool) -> bool:
        """Whether a trigger for an id has just gone, and may be about to return."""
        since = self._hass.loop.time() - _RELOAD_TIME
        return any(
            at > since and options.admits(webhook_id, local=local)
            for options, at in self._detached_at.items()
        )


@singleton(f"{DOMAIN}_webhooks")
def async_get_registry(hass: HomeAssistant) -> Registry:
    """Return the registry. A trigger may attach before Run Once is set up."""
    return Registry(hass)
