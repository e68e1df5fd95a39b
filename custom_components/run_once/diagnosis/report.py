"""Gather the evidence, and put what it shows into words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

from homeassistant.core import HomeAssistant

from ..engine import Engine
from ..runs.traces import Automation, past_run, read_automations
from ..store import StoreError
from . import traced
from .evidence import Pair, sighting_of
from .refused import refused
from .texts import translate


def _examine(
    automations: Sequence[Automation],
    refusals: Sequence[Mapping[str, Any]],
    *,
    instance: str,
    shared: bool,
) -> tuple[list[list[Pair]], dict[str, str | None]]:
    """Return the pairs of each finding, newest first, and each automation's doubt."""
    runs = {
        it.entity_id: sorted(
            (sighting_of(it, run, instance) for run in map(past_run, it.traces) if run),
            key=lambda run: run.start,
        )
        for it in automations
    }
    pairs = [
        *traced.between_automations(chain.from_iterable(runs.values())),
        *refused(refusals, automations, runs, shared=shared),
    ]
    for own in runs.values():
        pairs += [*traced.between_runs(own), *traced.within_runs(own)]
        pairs += traced.dropped(own)
    findings: defaultdict[object, list[Pair]] = defaultdict(list)
    for pair in sorted(pairs, key=lambda pair: pair.second.start, reverse=True):
        between = frozenset({pair.first.entity_id, pair.second.entity_id})
        findings[pair.cause, between, pair.refused].append(pair)
    doubts = {
        it.entity_id: traced.doubt(runs[it.entity_id]) if it.item_id else "no_id"
        for it in automations
    }
    return list(findings.values()), doubts


def _finding(
    hass: HomeAssistant, pairs: Sequence[Pair], entity_id: str | None
) -> dict[str, Any]:
    pair = pairs[0]
    first, second = pair.first, pair.second
    summary = translate(
        hass,
        f"diagnose_{pair.cause}",
        first=first.entity_id,
        second=second.entity_id,
        action=pair.action,
        mode=second.mode,
    )
    if pair.refused:
        summary = f"{summary} {translate(hass, 'diagnose_refused')}"
    cure = f"diagnose_{pair.cause}_{'refused_cure' if pair.refused else 'cure'}"
    return {
        "cause": pair.cause.value,
        "entity_id": entity_id or second.entity_id,
        "summary": summary,
        "cure": translate(hass, cure),
        "count": len(pairs),
        "evidence": [first.view(), second.view()],
    }


async def diagnose(engine: Engine, entity_id: str | None) -> dict[str, Any]:
    """Return the findings for one automation, or for all."""
    hass = engine.hass
    try:
        refusals, unread = await engine.refusals.recent(), None
    except StoreError:
        refusals, unread = [], "store_down"
    # Even for one, all are read: another automation may be what repeats it.
    automations = await read_automations(hass)
    findings, doubts = await hass.async_add_executor_job(
        partial(
            _examine,
            automations,
            refusals,
            instance=engine.instance.site,
            shared=engine.access.shared,
        )
    )
    if entity_id is not None:
        doubts = {entity_id: doubts.get(entity_id, "no_traces")}
    shown, explained = [], set()
    for pairs in findings:
        between = {pairs[0].first.entity_id, pairs[0].second.entity_id}
        if entity_id is None or entity_id in between:
            shown.append(_finding(hass, pairs, entity_id))
            explained |= between
    return {
        "findings": shown,
        "inconclusive": [
            {"entity_id": name, "why": translate(hass, f"diagnose_why_{why}")}
            for name, doubt in sorted(doubts.items())
            if name not in explained and (why := doubt or unread)
        ],
        "checked": len(doubts),
    }
