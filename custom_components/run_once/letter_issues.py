"""One repair issue for each scope that has letters to tell, and one if it is full."""

from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .const import DOMAIN
from .engine import RunOnceConfigEntry
from .engine.live.room import MAX_SCOPE_SIZE
from .last_names import has_new_name
from .scopes import scope_name

_PREFIX = "dead_letters_"
_FULL = "scope_full_"


@callback
def async_follow_letters(hass: HomeAssistant, entry: RunOnceConfigEntry) -> None:
    """Keep the issues in step with the letters, and with their automations' names."""
    monitor, registry = entry.runtime_data.monitor, ir.async_get(hass)
    room, open_letters = entry.runtime_data.room, entry.runtime_data.open_letters

    @callback
    def delete_all_but(prefix: str, scopes: dict[str, int]) -> None:
        for domain, issue_id in list(registry.issues):
            ours = domain == DOMAIN and issue_id.startswith(prefix)
            if ours and issue_id.removeprefix(prefix) not in scopes:
                ir.async_delete_issue(hass, DOMAIN, issue_id)

    @callback
    def update() -> None:
        if not monitor.available:
            return
        counts = {
            scope: count
            for scope, count in monitor.overview.letters_by_scope.items()
            if scope in open_letters.due_scopes
        }
        urgent = {brief.scope for brief in open_letters.urgent}
        delete_all_but(_PREFIX, counts)
        delete_all_but(_FULL, room.full)
        for scope, not_kept in room.full.items():
            ir.async_create_issue(
                hass,
                DOMAIN,
                f"{_FULL}{scope}",
                is_fixable=False,
                severity=ir.IssueSeverity.ERROR,
                translation_key="scope_full",
                translation_placeholders={
                    "scope": scope_name(hass, scope),
                    "count": str(not_kept),
                    "limit": str(MAX_SCOPE_SIZE // 1024**2),
                },
            )
        for scope, count in counts.items():
            # Every user can list the issues, so keys and errors are only in the flow.
            ir.async_create_issue(
                hass,
                DOMAIN,
                f"{_PREFIX}{scope}",
                data={"scope": scope},
                is_fixable=True,
                severity=ir.IssueSeverity.ERROR
                if scope in urgent
                else ir.IssueSeverity.WARNING,
                translation_key="dead_letters",
                translation_placeholders={
                    "scope": scope_name(hass, scope),
                    "count": str(count),
                },
            )

    @callback
    def renamed(_: object) -> None:
        # The monitor's pace makes one update of a reload's many changes.
        if monitor.overview.letters_by_scope or room.full:
            monitor.refresh_soon()

    update()
    entry.async_on_unload(monitor.listen(update))
    entry.async_on_unload(
        hass.bus.async_listen(EVENT_STATE_CHANGED, renamed, has_new_name)
    )
    entry.async_on_unload(lambda: delete_all_but(_PREFIX, {}))
    entry.async_on_unload(lambda: delete_all_but(_FULL, {}))
