"""One repair issue for each scope that has open dead letters."""

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .const import DOMAIN
from .engine import RunOnceConfigEntry

_PREFIX = "dead_letters_"


@callback
def async_follow_letters(hass: HomeAssistant, entry: RunOnceConfigEntry) -> None:
    """Keep the issues in step with the letters."""
    monitor, registry = entry.runtime_data.monitor, ir.async_get(hass)

    @callback
    def delete_all_but(scopes: dict[str, int]) -> None:
        for domain, issue_id in list(registry.issues):
            ours = domain == DOMAIN and issue_id.startswith(_PREFIX)
            if ours and issue_id.removeprefix(_PREFIX) not in scopes:
                ir.async_delete_issue(hass, DOMAIN, issue_id)

    @callback
    def update() -> None:
        if not monitor.available:
            return
        overview = monitor.overview
        delete_all_but(overview.letters_by_scope)
        for scope, count in overview.letters_by_scope.items():
            breaker = overview.breakers.get(scope)
            ir.async_create_issue(
                hass,
                DOMAIN,
                f"{_PREFIX}{scope}",
                data={"scope": scope},
                is_fixable=True,
                severity=ir.IssueSeverity.WARNING,
                translation_key="dead_letters",
                translation_placeholders={
                    "scope": breaker.title if breaker else scope,
                    "count": str(count),
                },
            )

    update()
    entry.async_on_unload(monitor.listen(update))
    entry.async_on_unload(lambda: delete_all_but({}))
