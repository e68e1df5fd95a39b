"""Keeps the gate open wherever the label, a claim or a trigger protects a run."""

from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import EVENT_STATE_CHANGED, STATE_UNAVAILABLE
from homeassistant.core import (
    CALLBACK_TYPE,
    Event,
    EventStateChangedData,
    HomeAssistant,
    callback,
)
from homeassistant.helpers import entity_registry as er, issue_registry as ir
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.start import async_at_started

from ...const import DOMAIN
from ...core.model.origin import Origin
from ...runs.config.entities import (
    AUTOMATION,
    SCRIPT,
    is_runner,
    script_of,
    trace_key,
    with_entity_id,
)
from ...runs.config.label import (
    Settings,
    has_protecting_trigger,
    is_labelled,
    label_id,
    label_settings,
)
from ...runs.config.plan import plan_of
from ...runs.gate.gate import Gate
from ...runs.gate.redelivery import Blocked, obstacle
from ...runs.probe import probe, probe_names

__all__ = ["Protection", "Settings", "is_set_up"]

_DOMAINS = (AUTOMATION, SCRIPT)
_ISSUE = "unknown_internals"


class Protection:
    """Watches the protected automations and scripts, through relabelling and reloads.

    Other automations and scripts never meet the gate.
    """

    def __init__(self, hass: HomeAssistant, gate: Gate) -> None:
        """Protect nothing until `start`."""
        self._hass = hass
        self._gate = gate
        # For each entity id: its name at the gate, and the way to close that.
        self._open: dict[str, tuple[str, CALLBACK_TYPE]] = {}
        # False once this Home Assistant's runs have turned out not to be understood.
        self.works = True

    async def start(self) -> None:
        """Test the gate, and from now on open the gate for entities that need it."""
        hass = self._hass
        if (problem := await probe(hass)) is not None:
            self.give_up(problem)
            return
        async_at_started(hass, self._probe_again)
        hass.bus.async_listen(
            er.EVENT_ENTITY_REGISTRY_UPDATED, self._on_entry, _is_runner
        )
        hass.bus.async_listen(EVENT_STATE_CHANGED, self._on_state, _has_appeared)
        registered = er.async_entries_for_label(er.async_get(hass), label_id(hass))
        for entity_id in (
            *(entry.entity_id for entry in registered if entry.domain in _DOMAINS),
            *hass.states.async_entity_ids(_DOMAINS),
        ):
            self._update(entity_id)

    @callback
    def _probe_again(self, _: HomeAssistant) -> None:
        """Check the integrations that loaded later, before any stored run starts."""
        if (problem := probe_names()) is not None:
            self.give_up(problem)

    def give_up(self, problem: str) -> None:
        """Leave every run to Home Assistant, and say why."""
        self.works = False
        while self._open:
            _, (_, close) = self._open.popitem()
            close()
        ir.async_create_issue(
            self._hass,
            DOMAIN,
            _ISSUE,
            is_fixable=False,
            severity=ir.IssueSeverity.ERROR,
            translation_key=_ISSUE,
            translation_placeholders={"error": problem},
        )

    def obstacle(self, origin: Origin, *, even_if_off: bool) -> Blocked | None:
        """Return why stored work of an automation or script cannot act now."""
        if not self.works:
            return Blocked.UNKNOWN_INTERNALS
        return obstacle(self._hass, origin, even_if_off=even_if_off)

    def protects(self, entity: Entity) -> bool:
        """Whether the label, a claim or a trigger protects an entity's runs."""
        return self.works and self._key(entity.entity_id) is not None

    def settings_of(self, entity: Entity) -> Settings | None:
        """Return an automation's or script's settings, or None without a label.

        A trigger that protects counts as a label with the default settings.
        """
        return label_settings(entity) if is_set_up(self._hass) else None

    @callback
    def _on_entry(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        self._update(event.data["entity_id"])
        if old := event.data.get("old_entity_id"):
            self._update(str(old))

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        self._update(event.data["entity_id"])

    def _update(self, entity_id: str) -> None:
        key = self._key(entity_id) if self.works else None
        before = self._open.pop(entity_id, None)
        if key is not None:
            self._open[entity_id] = key, self._gate.open(key)
        if before is not None:
            before[1]()

    def _key(self, entity_id: str) -> str | None:
        """Return the gate's name for an entity, if the entity needs the gate."""
        domain = entity_id.partition(".")[0]
        entry = er.async_get(self._hass).async_get(entity_id)
        entity = with_entity_id(self._hass, entity_id)
        if (script := script_of(entity)) is None and entity and entity.available:
            self.give_up(f"the steps of {entity_id} cannot be found")
            return None
        if entry is not None and is_labelled(self._hass, entry):
            return trace_key(domain, entry.unique_id)
        if entity is None or script is None:
            return None
        needed = plan_of(script).claims or has_protecting_trigger(entity)
        return trace_key(domain, entity.unique_id) if needed else None


def is_set_up(hass: HomeAssistant) -> bool:
    """Whether Run Once is in use.

    This is true during a reload, when deliveries wait.
    """
    entries = hass.config_entries.async_entries(DOMAIN, include_disabled=False)
    return any(entry.state is not ConfigEntryState.SETUP_ERROR for entry in entries)


@callback
def _is_runner(data: er.EventEntityRegistryUpdatedData) -> bool:
    return is_runner(data["entity_id"])


@callback
def _has_appeared(data: EventStateChangedData) -> bool:
    old = data["old_state"]
    return (old is None or old.state == STATE_UNAVAILABLE) and is_runner(
        data["entity_id"]
    )
