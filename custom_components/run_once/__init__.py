"""Run Once: make an operation happen once, or hand it to a person."""

from homeassistant.config_entries import SOURCE_REAUTH
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv, issue_registry as ir
from homeassistant.helpers.device_registry import DeviceEntry
from homeassistant.helpers.typing import ConfigType

from .actions import async_setup_actions
from .actions.claim import claim_by_label
from .actions.held_keys import async_follow_ttls
from .blueprint_installer import async_install_blueprints
from .const import CONF_WATCH, DOMAIN
from .diagnosis import DATA_WATCHER, Watcher
from .engine import DATA_ENGINE, Engine, RunOnceConfigEntry
from .engine.known_secrets import async_follow_secrets
from .engine.storage.location import forget_database
from .engine.time_zones import DATA_TIME_ZONES, TimeZones
from .entity import async_follow_breaker_devices, breaker_of_device, store_errors
from .frontend import (
    async_add_to_frontend,
    async_remove_from_frontend,
    async_setup_frontend,
)
from .labels import LABEL_DELETED, async_create_label, async_follow_label
from .last_names import async_remember_names
from .letter_issues import async_follow_letters
from .new_automations import async_label_new_automations
from .sources.alerts import Fallbacks, Notifications
from .sources.triggers.follower import DATA_FOLLOWER, Follower
from .sources.webhooks import async_setup_webhooks
from .store import StoreProblem
from .websocket import async_setup_websocket

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)

PLATFORMS = [
    Platform.BINARY_SENSOR,
    Platform.BUTTON,
    Platform.EVENT,
    Platform.NUMBER,
    Platform.SENSOR,
    Platform.SWITCH,
]


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Set up what outlives a reload of the entry."""
    await async_follow_secrets(hass)
    hass.data[DATA_ENGINE] = engine = await Engine.create(hass, claim_by_label)
    hass.data[DATA_FOLLOWER] = Follower(hass.data[DATA_ENGINE])
    hass.data[DATA_WATCHER] = Watcher(hass)
    await engine.access.clock.start()
    hass.data[DATA_TIME_ZONES] = time_zones = TimeZones(hass)
    await time_zones.start()
    await async_remember_names(hass)
    async_setup_actions(hass)
    await async_follow_ttls(engine)
    await engine.following.protection.start()
    await async_setup_webhooks(hass)
    async_setup_websocket(hass)
    await async_setup_frontend(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: RunOnceConfigEntry) -> bool:
    """Start the engine. It loads even without its store, to keep what arrives."""
    entry.runtime_data = engine = hass.data[DATA_ENGINE]
    async_create_label(hass)
    entry.async_on_unload(async_follow_label(hass))
    async_label_new_automations(hass, entry)
    await async_install_blueprints(hass)
    await async_add_to_frontend(hass)
    _async_follow_password(hass, entry)
    await engine.start(entry)
    await hass.data[DATA_FOLLOWER].start()
    watcher = hass.data[DATA_WATCHER]
    await (watcher.start() if entry.options.get(CONF_WATCH, True) else watcher.forget())
    async_follow_letters(hass, entry)
    entry.async_on_unload(Notifications(engine).start())
    entry.async_on_unload(Fallbacks(engine).start())
    async_follow_breaker_devices(hass, entry)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    return True


@callback
def _async_follow_password(hass: HomeAssistant, entry: RunOnceConfigEntry) -> None:
    """Ask for the password while it is refused. The entry stays loaded meanwhile."""
    access = entry.runtime_data.access

    @callback
    def follow() -> None:
        if access.problem is StoreProblem.WRONG_PASSWORD:
            entry.async_start_reauth(hass)
        elif access.problem is None:
            for flow in entry.async_get_active_flows(hass, {SOURCE_REAUTH}):
                hass.config_entries.flow.async_abort(flow["flow_id"])

    entry.async_on_unload(access.listen(follow))


async def async_unload_entry(hass: HomeAssistant, entry: RunOnceConfigEntry) -> bool:
    """Remove the entities and close the store."""
    if unloaded := await hass.config_entries.async_unload_platforms(entry, PLATFORMS):
        if entry.disabled_by:
            await entry.runtime_data.attempts.leave_runs_alone()
        await entry.runtime_data.stop()
        if entry.disabled_by:
            await hass.data[DATA_FOLLOWER].forget()
            await hass.data[DATA_WATCHER].forget()
    return unloaded


async def async_remove_entry(hass: HomeAssistant, entry: RunOnceConfigEntry) -> None:
    """Remove the panel and forget the database's password. The records stay."""
    await async_remove_from_frontend(hass)
    await forget_database(hass)
    ir.async_delete_issue(hass, DOMAIN, LABEL_DELETED)
    if follower := hass.data.get(DATA_FOLLOWER):
        await hass.data[DATA_ENGINE].attempts.leave_runs_alone()
        await hass.data[DATA_ENGINE].attempts.touch_log.erase()
        await follower.forget()
        await hass.data[DATA_WATCHER].forget()


async def async_remove_config_entry_device(
    hass: HomeAssistant, entry: RunOnceConfigEntry, device: DeviceEntry
) -> bool:
    """Delete a breaker with its device. Its next use makes it again."""
    if (name := breaker_of_device(device)) is None:
        return False
    with store_errors():
        deleted = await hass.data[DATA_ENGINE].breakers.delete(name)
    if not deleted:
        raise HomeAssistantError(
            translation_domain=DOMAIN, translation_key="breaker_has_work"
        )
    return True
