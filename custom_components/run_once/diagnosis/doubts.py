"""Why an automation that has no finding is not cleared either."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from ..runs.evidence.traces import Automation
from .evidence import SOON, Sighting
from .traced import acted


def _with_equal_effects(runs: Iterable[Sighting]) -> set[str | None]:
    """Return the automations that did what another run had done just before."""
    effects = [(effect, run) for run in acted(runs) for effect in run.effects]
    latest: dict[str, tuple[float, Sighting]] = {}
    found = set()
    for effect, run in sorted(effects, key=lambda it: it[0].at):
        at, other = latest.get(effect.digest, (0, run))
        if other is not run and effect.at - at < SOON:
            found |= {other.entity_id, run.entity_id}
        latest[effect.digest] = effect.at, run
    return found


def _doubt(
    automation: Automation, runs: Sequence[Sighting], *, equal_effects: bool
) -> str | None:
    plain = [] if automation.settings is not None else acted(runs)
    unprotected = [run.occasion for run in plain if not run.claimed]
    ids = [event.digest for event in unprotected if event.has_id]
    checks = {
        "no_id": automation.item_id is None,
        "no_traces": not runs,
        "only_dropped": all(run.dropped for run in runs),
        "equal_effects": equal_effects,
        "returned": any(event.returned for event in unprotected),
        "same_data": len(set(ids)) < len(ids),
        "dropped_equal": any(run.dropped and not run.silent for run in runs),
        "one_trace": len(runs) == 1,
    }
    return next((why for why, applies in checks.items() if applies), None)


def doubts_of(
    automations: Mapping[str, Automation],
    runs: Mapping[str, Sequence[Sighting]],
    changed: Mapping[str | None, float],
) -> dict[str, str | None]:
    """Return the doubt about each automation, from its runs since it was changed."""
    recent = {
        entity_id: [run for run in own if run.start > changed.get(entity_id, 0)]
        for entity_id, own in runs.items()
    }
    equal = _with_equal_effects(chain.from_iterable(recent.values()))
    return {
        entity_id: "changed"
        if entity_id in changed and not own
        else _doubt(automations[entity_id], own, equal_effects=entity_id in equal)
        for entity_id, own in recent.items()
    }
