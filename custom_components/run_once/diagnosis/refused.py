"""Pair each refused delivery with the one that won its key."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from ..const import DOMAIN
from ..core.model.messages import Outcome
from ..runs.config.steps import CLAIM
from ..runs.evidence.traces import Automation
from .evidence import WINDOW, DiagnosedCause, Pair, Sighting
from .traced import acted, one_moment

type Runs = Mapping[str, Sequence[Sighting]]

# Each import of a list offers its old items again, and is meant to.
_IMPORTED_ITEM = f"{DOMAIN}.item"


def _sighting(
    side: Mapping[str, Any],
    entity_id: str | None,
    item_id: str | None,
    runs: Runs,
    *,
    won: bool,
) -> Sighting:
    """Return one side of a refusal, with its trace if that is still there."""
    at = datetime.fromisoformat(side["at"]).timestamp() if side["at"] else 0
    mark = side["context_id"], side["trigger_id"], side["instance"]
    traced = [
        run
        for run in runs.get(entity_id or "", ())
        if (run.context_id, run.trigger_id, run.instance) == mark
    ]
    if traced:
        return min(traced, key=lambda run: (run.claimed != won, abs(run.start - at)))
    return Sighting(
        entity_id=entity_id,
        item_id=item_id,
        platform=side["trigger"],
        trigger_id=side["trigger_id"],
        context_id=side["context_id"],
        start=at,
        mode=side["mode"],
        attempt=side.get("attempt"),
        instance=side["instance"],
    )


def _acted_before(repeat: Sighting, runs: Sequence[Sighting]) -> Sighting:
    """Return the run that a repeat repeats, where its trigger and no key proved it."""
    earlier = [run for run in acted(runs) if run.start <= repeat.start]
    unknown = Sighting(
        entity_id=repeat.entity_id,
        item_id=repeat.item_id,
        trigger_id=repeat.trigger_id,
        instance=repeat.instance,
    )
    return earlier[-1] if earlier else unknown


def _cause(
    first: Sighting,
    second: Sighting,
    automation: Automation,
    *,
    same_data: bool,
    shared: bool,
) -> DiagnosedCause | None:
    """Return none where refusing is the claim's job, as with "once a day"."""
    close = abs(second.start - first.start) <= WINDOW
    repeat = same_data and (close or automation.keys_events)
    # A local database shows another instance only after it has been moved.
    if shared and first.instance != second.instance:
        return DiagnosedCause.TWO_INSTANCES if repeat or close else None
    one_event = repeat or one_moment(first, second)
    if first.entity_id != second.entity_id:
        return DiagnosedCause.TWO_AUTOMATIONS if one_event and first.entity_id else None
    if second.occasion.returned and automation.keys_events:
        return DiagnosedCause.REPLAY_AFTER_UNAVAILABLE
    indexes = {first.trigger_index, second.trigger_index} - {None}
    if first.trigger_id != second.trigger_id or len(indexes) > 1:
        return DiagnosedCause.OVERLAPPING_TRIGGERS if one_event else None
    one_run = (first.run_id, first.context_id) == (second.run_id, second.context_id)
    if one_run and automation.claims_in_loop:
        return DiagnosedCause.REPEATED_IN_ONE_RUN
    return DiagnosedCause.REPEATED_DELIVERY if repeat and second.platform else None


def refused(
    refusals: Iterable[Mapping[str, Any]],
    automations: Sequence[Automation],
    runs: Runs,
    *,
    shared: bool,
) -> Iterator[Pair]:
    """Yield a pair for each refusal of an automation's run that has a known cause."""
    by_entity = {it.entity_id: it for it in automations}
    by_scope = {it.item_id or it.entity_id: it.entity_id for it in automations}
    items = {it.entity_id: it.item_id for it in automations}
    for refusal in refusals:
        automation = by_entity.get(refusal["entity_id"])
        if automation is None or refusal["outcome"] == Outcome.CONFLICT:
            continue
        if refusal["refused"]["trigger"] == _IMPORTED_ITEM:
            continue
        winner = refusal["winner"]
        # The winner is named only where the scope does not name it.
        owner = winner["entity_id"] or by_scope.get(refusal["scope"])
        first = _sighting(winner, owner, items.get(owner or ""), runs, won=True)
        second = _sighting(
            refusal["refused"],
            automation.entity_id,
            automation.item_id,
            runs,
            won=False,
        )
        if winner["at"] is None:
            first = _acted_before(second, runs.get(automation.entity_id, ()))
        same_data = refusal["same_data"]
        if cause := _cause(
            first, second, automation, same_data=same_data, shared=shared
        ):
            yield Pair(cause, first, second, refused=True, action=CLAIM)
