"""Gather the evidence, and put what it shows into words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from ..engine import Engine
from ..runs.evidence.traces import Automation, past_run, read_automations
from ..store import StoreError
from . import traced
from .cures import Settings, is_cured, label_cure
from .doubts import doubts_of
from .evidence import DiagnosedCause, Pair, Sighting, sighting_of
from .refused import refused
from .texts import Texts, texts_in


@dataclass(frozen=True, slots=True)
class _Finding:
    """The pairs with one cause, newest first, and the settings that cure them."""

    pairs: list[Pair]
    settings: Settings | None

    @property
    def entity_ids(self) -> set[str | None]:
        return {self.pairs[0].first.entity_id, self.pairs[0].second.entity_id}


def _pairs(runs: Mapping[str, Sequence[Sighting]]) -> list[Pair]:
    pairs = list(traced.between_automations(chain.from_iterable(runs.values())))
    for own in runs.values():
        pairs += [*traced.between_runs(own), *traced.within_runs(own)]
        pairs += traced.dropped(own)
    return pairs


def _examine(
    automations: Mapping[str, Automation],
    refusals: Sequence[Mapping[str, Any]],
    *,
    instance: str,
    shared: bool,
) -> tuple[list[_Finding], dict[str, str | None]]:
    """Return the findings, newest first, and why each automation is not cleared."""
    runs: dict[str, list[Sighting]] = {}
    # When each automation last ran as it was before an edit or a cure.
    changed: dict[str | None, float] = {}
    for entity_id, automation in automations.items():
        past = [run for run in map(past_run, automation.traces) if run]
        past.sort(key=lambda run: run.start)
        if outdated := [run.start for run in past if run.outdated]:
            changed[entity_id] = max(outdated)
        runs[entity_id] = [
            sighting_of(automation, run, instance) for run in past if not run.outdated
        ]
    pairs = _pairs(runs) + [
        pair
        for pair in refused(refusals, list(automations.values()), runs, shared=shared)
        # With no trace of its own, a refusal may be from before the edit.
        if pair.second.run_id or pair.second.entity_id not in changed
    ]
    groups: defaultdict[object, list[Pair]] = defaultdict(list)
    for pair in sorted(pairs, key=lambda pair: pair.second.start, reverse=True):
        entity_id = pair.second.entity_id or ""
        if not is_cured(pair, automations[entity_id], runs[entity_id]):
            between = frozenset({pair.first.entity_id, entity_id})
            groups[pair.cause, between, pair.refused].append(pair)
        elif not pair.refused:
            changed[entity_id] = automations[entity_id].settings_since
    findings = []
    for group in groups.values():
        entity_id = group[0].second.entity_id or ""
        settings = label_cure(group, automations[entity_id], runs[entity_id])
        findings.append(_Finding(group, settings))
    return findings, doubts_of(automations, runs, changed)


def _cure(finding: _Finding, text: Texts) -> str:
    pair, settings = finding.pairs[0], finding.settings
    if pair.refused:
        return text(f"diagnose_{pair.cause}_refused_cure")
    if settings is not None and "window" in settings:
        return text("diagnose_window_cure", seconds=settings["window"])
    if settings is not None:
        return text(f"diagnose_{pair.cause}_label_cure", key=settings.get("key"))
    if pair.cause is DiagnosedCause.DROPPED_BY_MODE and pair.second.mode != "single":
        return text("diagnose_dropped_by_max_cure")
    return text(f"diagnose_{pair.cause}_cure")


def _view(
    finding: _Finding, automations: Mapping[str, Automation], text: Texts
) -> dict[str, Any]:
    pair = finding.pairs[0]
    first, second = pair.first, pair.second
    automation = automations[second.entity_id or ""]
    other = automations.get(first.entity_id or "")
    summary = text(
        f"diagnose_{pair.cause}",
        first=other.name if other else first.entity_id,
        second=automation.name,
        action=pair.action,
        mode=second.mode,
    )
    protect = None
    if finding.settings is not None:
        # The action replaces the settings, so the present ones go along.
        protect = {"entity_id": second.entity_id, **automation.saved}
        protect |= finding.settings
    return {
        "cause": pair.cause.value,
        "entity_id": second.entity_id,
        "title": text(f"diagnose_{pair.cause}_title"),
        "summary": f"{summary} {text('diagnose_refused')}" if pair.refused else summary,
        "cure": _cure(finding, text),
        "protect": protect,
        "stopped": pair.refused,
        "count": len(finding.pairs),
        "evidence": [first.view(), second.view()],
    }


async def diagnose(
    engine: Engine, entity_id: str | None, language: str
) -> dict[str, Any]:
    """Return the findings for one automation, or for all."""
    hass = engine.hass
    try:
        refusals, unread = await engine.refusals.recent(), None
    except StoreError:
        refusals, unread = [], "store_down"
    text = await texts_in(hass, language)
    # Even for one, all are read: another automation may be what repeats it.
    automations = {it.entity_id: it for it in await read_automations(hass)}
    findings, doubts = await hass.async_add_executor_job(
        partial(
            _examine,
            automations,
            refusals,
            instance=engine.instance.site,
            shared=engine.access.shared,
        )
    )
    asked = {}
    if entity_id is not None:
        asked = {"entity_id": entity_id}
        doubts = {entity_id: doubts.get(entity_id, "no_traces")}
        findings = [it for it in findings if entity_id in it.entity_ids]
    explained = {
        name for it in findings if not it.pairs[0].refused for name in it.entity_ids
    }
    return {
        "findings": [_view(it, automations, text) | asked for it in findings],
        "inconclusive": [
            {"entity_id": name, "why": text(f"diagnose_why_{why}")}
            for name, doubt in sorted(doubts.items())
            if name not in explained and (why := doubt or unread)
        ],
        "checked": len(doubts),
    }
