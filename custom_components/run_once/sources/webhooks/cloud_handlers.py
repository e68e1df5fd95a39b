"""Registers our webhooks with Home Assistant's own, which alone the cloud can reach.

Home Assistant answers 200 for an id with no handler, for a remote request to a local
handler, and for a handler that raises. The sender would take its event for delivered.
So a handler stays while its automation is off or reloads, and refuses by itself.
"""

from collections.abc import Awaitable, Callable

from aiohttp import web

from homeassistant.components import webhook
from homeassistant.core import Event, HomeAssistant, callback

from ...const import DOMAIN, LOGGER
from . import replies
from .addresses import async_configured
from .cloud import CLOUD_PREFIX, cloud_url
from .options import Options
from .registry import EVENT_RELOADED, ListenerRole, WebhookListener, async_get_registry

type Serve = Callable[[web.Request, str], Awaitable[web.Response]]


class CloudHandlers:
    """Keeps a handler for each webhook that a sender on the internet may use."""

    def __init__(self, hass: HomeAssistant, serve: Serve) -> None:
        """Take the function that answers a request to one of our ids."""
        self._hass = hass
        self._serve = serve
        self._registry = async_get_registry(hass)
        self._registered: set[str] = set()

    async def async_start(self) -> None:
        """Register the handlers, before any trigger listens, and follow changes."""
        self._registry.on_attach = self._add_listener
        self._hass.bus.async_listen(EVENT_RELOADED, self._renew)
        await self._renew()

    async def _renew(self, _: Event | None = None) -> None:
        configured = await async_configured(self._hass)
        while self._registered:
            webhook.async_unregister(self._hass, self._registered.pop())
        for automation, options in configured:
            self._add(str(automation.name), options)
        for listener in self._registry.listeners:
            self._add_listener(listener)

    @callback
    def _add_listener(self, listener: WebhookListener) -> None:
        if listener.role is not ListenerRole.EDITOR:
            self._add(listener.owner, listener.options)

    def _add(self, name: str, options: Options) -> None:
        hass, cloud_id = self._hass, CLOUD_PREFIX + options.webhook_id
        # A local webhook that still has an address in the cloud must answer 404 there.
        is_local = options.local_only and not cloud_url(hass, options.webhook_id)
        if is_local or cloud_id in self._registered:
            return
        try:
            webhook.async_register(
                hass,
                DOMAIN,
                name,
                cloud_id,
                self._handle,
                allowed_methods=webhook.SUPPORTED_METHODS,
            )
        except ValueError:
            LOGGER.warning(
                "Home Assistant Cloud cannot reach %s: another webhook has its id", name
            )
        else:
            self._registered.add(cloud_id)

    async def _handle(
        self, hass: HomeAssistant, cloud_id: str, request: web.Request
    ) -> web.Response:
        try:
            return await self._serve(request, cloud_id.removeprefix(CLOUD_PREFIX))
        except Exception:  # noqa: BLE001
            LOGGER.exception("A webhook's request could not be handled")
            return replies.FAILED.response()
