"""The address of each webhook, with a generated id where the user gave none."""

from dataclasses import replace
import hmac
import secrets

from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.storage import Store
from homeassistant.util.hass_dict import HassKey

from ...const import DOMAIN
from ...runs.config.entities import AUTOMATION, all_entities
from .options import Options, written_in

PATH = f"/api/{DOMAIN}/webhook"

_DATA_SEED: HassKey[str] = HassKey(f"{DOMAIN}_webhook_seed")
_ID_BYTES = 16


def generate_id() -> str:
    """Return a webhook id that nobody can guess."""
    return secrets.token_hex(_ID_BYTES)


@singleton(_DATA_SEED, async_=True)
async def _async_seed(hass: HomeAssistant) -> str:
    store = Store[dict[str, str]](
        hass, 1, f"{DOMAIN}.webhooks", private=True, atomic_writes=True
    )
    if (stored := await store.async_load()) is None:
        stored = {"seed": generate_id()}
        await store.async_save(stored)
    return stored["seed"]


async def async_with_id(
    hass: HomeAssistant, options: Options, automation: Entity
) -> Options:
    """Fill in a missing id with one that stays the same for this automation."""
    if options.webhook_id:
        return options
    seed, name = await _async_seed(hass), automation.unique_id or automation.entity_id
    derived = hmac.digest(seed.encode(), name.encode(), "sha256")
    return replace(options, webhook_id=derived[:_ID_BYTES].hex())


async def async_configured(hass: HomeAssistant) -> list[tuple[Entity, Options]]:
    """Return each automation's webhook triggers, whether or not they listen."""
    return [
        (automation, await async_with_id(hass, options, automation))
        for automation in all_entities(hass, AUTOMATION)
        for options in written_in(getattr(automation, "raw_config", None))
    ]
