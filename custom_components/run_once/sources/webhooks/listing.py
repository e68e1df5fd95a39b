"""Describes each webhook for the panel: its addresses, and what came of late."""

from dataclasses import dataclass

from homeassistant.const import STATE_ON
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.network import NoURLAvailableError, get_url

from .addresses import PATH, async_configured
from .cloud import CLOUD_PREFIX, cloud_url, has_cloud
from .options import Options
from .registry import LastRequests, async_get_registry


@dataclass(frozen=True, slots=True)
class WebhookAddress:
    """Where an automation takes events. Only administrators may see it."""

    entity_id: str
    name: str
    item_id: str | None
    enabled: bool
    valid: bool
    path: str
    # None if Home Assistant knows no address of its own that the sender can reach.
    url: str | None
    # The id for which Home Assistant Cloud can give an address, if it can.
    cloud_id: str | None
    cloud_url: str | None
    local_only: bool
    has_secret: bool
    # A relay's destination, without its password or query.
    forwards_to: str | None
    last: LastRequests


def _url(hass: HomeAssistant, path: str, *, local: bool) -> str | None:
    try:
        base = get_url(hass, allow_internal=local, allow_cloud=not local)
    except NoURLAvailableError:
        return None
    return base + path


def _address(
    hass: HomeAssistant, automation: Entity, options: Options
) -> WebhookAddress:
    webhook_id, to = options.webhook_id, options.forward_to
    path = f"{PATH}/{webhook_id}"
    by_cloud = has_cloud(hass) and not options.local_only
    return WebhookAddress(
        entity_id=automation.entity_id,
        name=str(automation.name),
        item_id=automation.unique_id,
        enabled=automation.state == STATE_ON and automation.available,
        valid=automation.available,
        path=path,
        url=_url(hass, path, local=options.local_only),
        cloud_id=CLOUD_PREFIX + webhook_id if by_cloud else None,
        cloud_url=cloud_url(hass, webhook_id) if by_cloud else None,
        local_only=options.local_only,
        has_secret=bool(options.secret),
        forwards_to=f"{to.host_port_subcomponent}{to.path}" if to else None,
        last=async_get_registry(hass).last[webhook_id],
    )


async def async_addresses(hass: HomeAssistant) -> list[WebhookAddress]:
    """Return the address of each automation's webhook."""
    return [_address(hass, *found) for found in await async_configured(hass)]
