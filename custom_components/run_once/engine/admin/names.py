"""The names by which people know a step's targets, and searches by name."""

from functools import cache, partial
from itertools import islice

from sqlalchemy import Table

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.util import slugify

from ...scopes import scope_name
from ...store.search import Search, comparable, subjects
from ..storage.access import Access

_MOBILE_APP = "mobile_app"
_PUSH = f"notify.{_MOBILE_APP}_"
# A statement takes only so many values.
_MOST_MATCHES = 10_000


@callback
def target_name(hass: HomeAssistant, target: str) -> str:
    """Return the present name of an entity or of a phone, or else the target itself."""
    if state := hass.states.get(target):
        return state.name
    phones = hass.config_entries.async_entries(_MOBILE_APP)
    for phone in phones if target.startswith(_PUSH) else ():
        if target == _PUSH + slugify(name := str(phone.data.get("device_name"))):
            devices = dr.async_entries_for_config_entry(
                dr.async_get(hass), phone.entry_id
            )
            return (devices and devices[0].name_by_user) or name
    return target


async def search_for(
    hass: HomeAssistant, access: Access, table: Table, text: str | None
) -> Search | None:
    """Return a search of a table, which finds automations and targets by name too."""
    if not (wanted := comparable(text or "")):
        return None
    scopes, target_lists = await access.scan(partial(subjects, table=table))

    @cache
    def fits(target: str) -> bool:
        return wanted in target or wanted in comparable(target_name(hass, target))

    named = (scope for scope in scopes if wanted in comparable(scope_name(hass, scope)))
    lists = (targets for targets in target_lists if any(map(fits, targets.split())))
    return Search(
        wanted, list(islice(named, _MOST_MATCHES)), list(islice(lists, _MOST_MATCHES))
    )
