"""The answers about findings: for the action `diagnose`, and for the whole house."""

from collections.abc import Iterator
from typing import Any

from ..engine import Engine
from ..runs.config.entities import AUTOMATION, all_entities, scope_of_entity
from ..store import StoreError
from .refused import stopped_duplicates
from .texts import texts_in
from .views import Views
from .watcher import DATA_WATCHER, Watcher

type Answer = dict[str, Any]


def _about(findings: list[Answer], entity_id: str | None) -> list[Answer]:
    """Return the findings in which an automation has a part, or all."""
    if entity_id is None:
        return findings
    own = (finding for finding in findings if entity_id in finding["entity_ids"])
    return [finding | {"entity_id": entity_id} for finding in own]


async def house_findings(
    engine: Engine, entity_id: str | None, language: str
) -> Answer:
    """Return what needs a person, worst first, and what has been dismissed."""
    watcher = engine.hass.data[DATA_WATCHER]
    views = Views(engine, watcher, await texts_in(engine.hass, language))
    findings = _about([views.finding(*found) for found in watcher.review()], entity_id)
    return {
        "watching": watcher.is_on,
        "checked": len(watcher.automations),
        "findings": [finding for finding in findings if not finding["dismissed"]],
        "dismissed": [finding for finding in findings if finding["dismissed"]],
    }


def _doubts(engine: Engine, watcher: Watcher) -> Iterator[tuple[str, str | None]]:
    """Yield each automation, and why it is not cleared by having no finding."""
    for entity in all_entities(engine.hass, AUTOMATION):
        automation = watcher.automations.get(scope_of_entity(entity))
        checks = {
            "not_watching": not watcher.is_on,
            "no_id": entity.unique_id is None,
            "no_runs": automation is None or not automation.summary.has_run,
        }
        yield (
            entity.entity_id,
            next((why for why, holds in checks.items() if holds), None),
        )


async def diagnose(engine: Engine, entity_id: str | None, language: str) -> Answer:
    """Return the findings for one automation or for all, newest first."""
    watcher = engine.hass.data[DATA_WATCHER]
    try:
        refusals, unread = await engine.refusals.recent(), None
    except StoreError:
        refusals, unread = [], "store_down"
    text = await texts_in(engine.hass, language)
    views = Views(engine, watcher, text)
    found = [
        views.finding(automation, finding)
        for automation, finding in watcher.review()
        if not finding.fault.dismissed
    ]
    explained = {name for finding in found for name in finding["entity_ids"]}
    claiming = {name: it for name, it in watcher.automations.items() if it.claims}
    site, shared = engine.instance.site, engine.access.shared
    stopped = list(stopped_duplicates(refusals, claiming, site, shared=shared))
    found += [views.finding(*each) for each in stopped]
    found.sort(key=lambda finding: finding["last_seen"], reverse=True)
    doubts = {
        name: doubt
        for name, doubt in _doubts(engine, watcher)
        if entity_id in (None, name)
    }
    return {
        "findings": _about(found, entity_id),
        "inconclusive": [
            {"entity_id": name, "why": text(f"diagnose_why_{why}")}
            for name, doubt in sorted(doubts.items())
            if name not in explained and (why := doubt or unread)
        ],
        "checked": len(doubts),
    }
