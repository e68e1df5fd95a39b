"""Pairs each delivery that an automation's own claim refused with the one that won."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from ..const import DOMAIN
from ..core.model.messages import Outcome
from ..core.watching.findings import Finding, NextAction
from ..core.watching.notes import EventNote, RunNote
from ..core.watching.refusals import Sighting, cause_of_refusal
from ..core.watching.summary import DiagnosedCause, Fault
from ..runs.config.steps import CLAIM
from .automation import WatchedAutomation

# Each import of a list offers its old items again, and is meant to.
_IMPORTED_ITEM = f"{DOMAIN}.item"
_NO_DUPLICATES = (Outcome.CONFLICT, Outcome.COOLDOWN)

type Pair = tuple[Sighting, Sighting]


def _sighting(
    side: Mapping[str, Any],
    automation: WatchedAutomation | None,
    site: str,
    *,
    won: bool,
) -> Sighting:
    """Return one side of a refusal, with the note of its run if that is still kept."""
    at = datetime.fromisoformat(side["at"]).timestamp() if side["at"] else 0
    is_here = automation is not None and side["instance"] == site
    runs = [
        run
        for run in (automation.runs() if automation and is_here else ())
        if (run.context_id, run.event.trigger_id)
        == (side["context_id"], side["trigger_id"])
    ]
    unknown = RunNote(
        None, side["context_id"], at, at, EventNote(side["trigger"], side["trigger_id"])
    )
    run = min(
        runs, key=lambda it: (it.acted != won, abs(it.start - at)), default=unknown
    )
    entity_id = automation.entity.entity_id if automation else side["entity_id"]
    return Sighting(entity_id, run, side["instance"], side.get("attempt"))


def _pair(
    refusal: Mapping[str, Any],
    automation: WatchedAutomation,
    owner: WatchedAutomation | None,
    site: str,
) -> Pair:
    second = _sighting(refusal["refused"], automation, site, won=False)
    if refusal["winner"]["at"] is not None:
        return _sighting(refusal["winner"], owner, site, won=True), second
    # The trigger has proved the repeat, and no key.
    acted = [
        it for it in automation.runs() if it.acted and it.start <= second.run.start
    ]
    unknown = RunNote(event=EventNote(trigger_id=second.run.event.trigger_id))
    return second._replace(run=acted[-1] if acted else unknown), second


def stopped_duplicates(
    refusals: Iterable[Mapping[str, Any]],
    automations: Mapping[str, WatchedAutomation],
    site: str,
    *,
    shared: bool,
) -> Iterator[tuple[WatchedAutomation, Finding, Pair]]:
    """Yield a finding for each known cause, with its latest pair. Newest come first."""
    by_entity = {it.entity.entity_id: it for it in automations.values()}
    found: dict[tuple[str, DiagnosedCause], Fault] = {}
    for refusal in refusals:
        automation = by_entity.get(refusal["entity_id"])
        if automation is None or refusal["outcome"] in _NO_DUPLICATES:
            continue
        if refusal["refused"]["trigger"] == _IMPORTED_ITEM:
            continue
        # The winner is named only where the scope does not name it.
        named = refusal["winner"]["entity_id"]
        owner = by_entity.get(named) if named else automations.get(refusal["scope"])
        first, second = pair = _pair(refusal, automation, owner, site)
        at, traits = second.run.start, automation.traits
        cause = cause_of_refusal(
            first, second, traits, same_data=refusal["same_data"], shared=shared
        )
        if cause is None or at < automation.summary.edited_at:
            continue
        if (fault := found.get((automation.name, cause))) is None:
            fault = Fault(
                cause=cause, about=CLAIM, first_at=at, at=at, details={"action": CLAIM}
            )
            found[automation.name, cause] = fault
            yield automation, Finding(fault, NextAction.DISMISS, stopped=True), pair
        fault.count, fault.first_at = fault.count + 1, at
