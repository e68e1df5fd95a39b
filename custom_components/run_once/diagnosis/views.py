"""Puts a finding into words, with its evidence."""

from collections.abc import Sequence
from typing import Any

from ..core.watching.findings import Finding
from ..core.watching.notes import Sign
from ..core.watching.refusals import Sighting
from ..core.watching.summary import DiagnosedCause, Fault
from ..engine import Engine
from ..engine.admin.views import iso
from .automation import WatchedAutomation
from .shown import shown
from .texts import Texts
from .watcher import Watcher, finding_id

_UNITS = (("d", 24 * 3600), ("h", 3600), ("min", 60))
# The setting that gives a cure its sentence, where the cause does not.
_WORDED_SETTINGS = ("window", "cooldown")


def _duration(seconds: float) -> str:
    """Return a length of time in units that every language reads."""
    for unit, length in _UNITS:
        if seconds >= 2 * length or (seconds and not seconds % length):
            return f"{seconds // length:.0f} {unit}"
    return f"{round(seconds, 1):g} s"


def _variant(fault: Fault) -> str:
    """Return the name of a fault's sentences, which some causes have in two forms."""
    details = fault.details
    match fault.cause:
        case DiagnosedCause.FAILED if not details["action"]:
            return "failed_template"
        case DiagnosedCause.STUCK if not details["action"]:
            return "stuck_wait"
        case DiagnosedCause.MISSING_ENTITY if not details["gone"]:
            return "unavailable_entity"
        case DiagnosedCause.LOOP if not fault.others:
            return "own_loop"
        case DiagnosedCause.BOUNCE if Sign.ZONE in fault.evidence[1].event.signs:
            return "zone_bounce"
    return fault.cause.value


class Views:
    """Makes the answers about findings, in one language."""

    def __init__(self, engine: Engine, watcher: Watcher, text: Texts) -> None:
        """Take the sentences to use."""
        self._engine = engine
        self._automations = watcher.automations
        self._by_entity = {it.entity.entity_id: it for it in self._automations.values()}
        self._text = text

    def finding(
        self,
        automation: WatchedAutomation,
        finding: Finding,
        evidence: Sequence[Sighting] = (),
    ) -> dict[str, Any]:
        """Return a finding. Its evidence is its fault's own, unless other is given."""
        fault, text = finding.fault, self._text
        entity_id = automation.entity.entity_id
        evidence = evidence or self._sightings(automation, fault)
        others = [self._automations[name].entity.entity_id for name in fault.others]
        parts = [entity_id, *others, *(it.entity_id for it in evidence if it.entity_id)]
        entity_ids = list(dict.fromkeys(parts))
        values = self._values(automation, fault, entity_ids, evidence)
        summary = text(f"diagnose_{_variant(fault)}", **values)
        if finding.stopped:
            summary = f"{summary} {text('diagnose_refused')}"
        protect = None
        if finding.cure is not None:
            # The action replaces the settings, so the present ones go along.
            protect = {
                "entity_id": entity_id,
                **automation.saved_settings,
                **finding.cure,
            }
        return {
            "id": finding_id(automation, fault),
            "cause": fault.cause.value,
            "severity": finding.severity.value,
            "entity_id": entity_id,
            "entity_ids": entity_ids,
            "item_id": automation.entity.unique_id,
            "name": self._name(entity_id),
            "title": text(f"diagnose_{fault.cause}_title"),
            "summary": summary,
            "cure": self._cure(automation, finding, values),
            "action": finding.action.value,
            "protect": protect,
            "label_helps": finding.cure is not None,
            "stopped": finding.stopped,
            "count": fault.count,
            "first_seen": iso(fault.first_at),
            "last_seen": iso(fault.at),
            "dismissed": fault.dismissed,
            "comes_back": text(f"diagnose_back_{fault.comes_back}"),
            "evidence": list(map(self._evidence, evidence)),
        }

    def _name(self, entity_id: str) -> str:
        state = self._engine.hass.states.get(entity_id)
        return state.name if state else entity_id

    def _sightings(self, automation: WatchedAutomation, fault: Fault) -> list[Sighting]:
        names = fault.details.get("runs_of") or [automation.name] * len(fault.evidence)
        site = self._engine.instance.site
        return [
            Sighting(self._automations[name].entity.entity_id, run, site)
            for name, run in zip(names, fault.evidence, strict=True)
        ]

    def _evidence(self, sighting: Sighting) -> dict[str, Any]:
        run, automation = sighting.run, self._by_entity.get(sighting.entity_id)
        return {
            "entity_id": sighting.entity_id,
            "item_id": automation and automation.entity.unique_id,
            "run_id": run.run_id,
            "trigger_platform": run.event.platform,
            "trigger_id": run.event.trigger_id,
            "context_id": run.context_id,
            "time": iso(run.start or None),
            "data": automation and shown(automation, run),
            "mode": automation and automation.traits.mode,
            "attempt": sighting.attempt,
            "instance": sighting.instance,
        }

    def _values(
        self,
        automation: WatchedAutomation,
        fault: Fault,
        entity_ids: list[str],
        evidence: Sequence[Sighting],
    ) -> dict[str, Any]:
        """Return the values for a fault's sentences."""
        particulars = automation.particulars.get((fault.cause, fault.about))
        failure = particulars and particulars.failure
        details, runs = fault.details, [it.run for it in evidence]
        return {
            "action": details.get("action"),
            "error": (failure and automation.masker().text(failure.message))
            or details.get("error")
            or self._text("diagnose_see_history"),
            "every": _duration(details.get("every", 0)),
            "gap": _duration(abs(runs[-1].start - runs[0].start) if runs else 0),
            "age": _duration(self._engine.access.now() - fault.at),
            "entity": runs[-1].event.entity_id if runs else fault.about,
            "names": ", ".join(map(self._name, entity_ids)),
            "mode": automation.traits.mode,
        }

    def _cure(
        self, automation: WatchedAutomation, finding: Finding, values: dict[str, Any]
    ) -> str:
        text, cure, name = self._text, finding.cure, _variant(finding.fault)
        if finding.stopped:
            return text(f"diagnose_{name}_refused_cure")
        if cure is None:
            if name == DiagnosedCause.DROPPED_BY_MODE and values["mode"] != "single":
                name = "dropped_by_max"
            return text(f"diagnose_{name}_cure", **values)
        if setting := next(filter(cure.get, _WORDED_SETTINGS), None):
            sentence = text(f"diagnose_{setting}_cure", time=_duration(cure[setting]))
        elif cure.keys() == {"ignore_dropouts"}:
            sentence = text("diagnose_ignore_dropouts_cure")
        elif name == DiagnosedCause.REPEATED_DELIVERY and cure:
            sentence = text("diagnose_key_cure", key=cure["key"])
        else:
            sentence = text(f"diagnose_{finding.fault.cause}_label_cure")
        unlabelled = automation.settings is None
        return f"{text('diagnose_add_label')} {sentence}" if unlabelled else sentence
