"""Creates the label, puts it on and takes it off, and notices when it is deleted."""

from collections.abc import Iterable

from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, callback
from homeassistant.helpers import (
    entity_registry as er,
    issue_registry as ir,
    label_registry as lr,
)

from .const import CONF_LABEL, DEFAULT_LABEL, DOMAIN
from .runs.config.entities import AUTOMATION, SCRIPT
from .runs.config.label import had_label, is_labelled, label_id

LABEL_DELETED = "label_deleted"
_NAME = "Run Once"
# By its icon, a label from an earlier set-up is told from a label of the user's.
_ICON = "mdi:shield-check"


@callback
def async_users_label(hass: HomeAssistant) -> lr.LabelEntry | None:
    """Return the label that the user has made with the id that ours would have."""
    label = lr.async_get(hass).async_get_label(DEFAULT_LABEL)
    return label if label is not None and label.icon != _ICON else None


@callback
def async_own_label(hass: HomeAssistant) -> lr.LabelEntry:
    """Return the label that an earlier set-up has made, or else a new label."""
    labels = lr.async_get(hass)
    for label in labels.async_list_labels():
        if label.label_id.startswith(DEFAULT_LABEL) and label.icon == _ICON:
            return label
    # A star changes the name, but not the id that Home Assistant makes from it.
    name = _NAME
    while labels.async_get_label_by_name(name):
        name += "*"
    return labels.async_create(name, color="green", icon=_ICON)


@callback
def async_create_label(hass: HomeAssistant) -> None:
    """Create the label, unless it exists under any name."""
    if lr.async_get(hass).async_get_label(label_id(hass)) is not None:
        return
    if (new_id := async_own_label(hass).label_id) != label_id(hass):
        for entry in hass.config_entries.async_entries(DOMAIN):
            options = {**entry.options, CONF_LABEL: new_id}
            hass.config_entries.async_update_entry(entry, options=options)


@callback
def async_set_label(
    hass: HomeAssistant, entries: Iterable[er.RegistryEntry], *, on: bool
) -> None:
    """Put the label on automations and scripts, or take it off. Settings stay."""
    async_create_label(hass)
    ours, registry = {label_id(hass)}, er.async_get(hass)
    for entry in entries:
        labels = entry.labels | ours if on else entry.labels - ours
        registry.async_update_entity(entry.entity_id, labels=labels)


def lost_label(hass: HomeAssistant) -> list[er.RegistryEntry]:
    """Return the automations and scripts that lost the label when it was deleted."""
    issue = ir.async_get(hass).async_get_issue(DOMAIN, LABEL_DELETED)
    ids = str(issue.data["lost"]).split() if issue and issue.data else ()
    entries = filter(None, map(er.async_get(hass).async_get, ids))
    return [entry for entry in entries if not is_labelled(hass, entry)]


@callback
def async_follow_label(hass: HomeAssistant) -> CALLBACK_TYPE:
    """Keep a repair for as long as the label's deletion leaves anything unprotected."""

    @callback
    def update(event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        lost, data = lost_label(hass), event.data
        if (
            had_label(hass, data)
            and lr.async_get(hass).async_get_label(label_id(hass)) is None
            and (entry := er.async_get(hass).async_get(data["entity_id"]))
        ):
            lost.append(entry)
        if not lost:
            ir.async_delete_issue(hass, DOMAIN, LABEL_DELETED)
            return
        ir.async_create_issue(
            hass,
            DOMAIN,
            LABEL_DELETED,
            data={"lost": " ".join(entry.id for entry in lost)},
            is_fixable=True,
            is_persistent=True,
            severity=ir.IssueSeverity.ERROR,
            translation_key="label_deleted",
            translation_placeholders={"count": str(len(lost))},
        )

    return hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, update, _is_runner)


@callback
def _is_runner(data: er.EventEntityRegistryUpdatedData) -> bool:
    return data["entity_id"].partition(".")[0] in (AUTOMATION, SCRIPT)
