"""Runs, the pairs that they make, and the causes of those."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from ..engine.admin.views import iso
from ..runs.evidence.traces import Automation, Effect, PastRun
from .events import Occasion, occasion_of

# The same data within this many seconds is one event. One press of a Zigbee
# button can arrive three times over more than two seconds.
WINDOW = 3
# What one event starts, starts within this many seconds.
INSTANT = 1
# A sender that got no answer sends again within this many seconds.
SOON = 60


class DiagnosedCause(StrEnum):
    """Why something ran twice or, for the last, did not run."""

    OVERLAPPING_TRIGGERS = "overlapping_triggers"
    TWO_SIGNALS = "two_signals"
    ATTRIBUTE_CHANGE = "attribute_change"
    BOUNCE = "bounce"
    REPEATED_DELIVERY = "repeated_delivery"
    REPLAY_AFTER_UNAVAILABLE = "replay_after_unavailable"
    REPEATED_IN_ONE_RUN = "repeated_in_one_run"
    OVERLAPPING_RUNS = "overlapping_runs"
    TWO_AUTOMATIONS = "two_automations"
    TWO_INSTANCES = "two_instances"
    DROPPED_BY_MODE = "dropped_by_mode"


@dataclass(frozen=True, slots=True, kw_only=True)
class Sighting:
    """A run, as far as a trace or a refusal knows it."""

    entity_id: str | None
    item_id: str | None = None
    run_id: str | None = None
    platform: str | None = None
    trigger_id: str | None = None
    # Several triggers may share an id, but not an index.
    trigger_index: str | None = None
    # Of what started it, so two runs of one event have the same.
    context_id: str | None = None
    start: float = 0
    end: float = 0
    mode: str | None = None
    attempt: int | None = None
    instance: str | None = None
    occasion: Occasion = field(default_factory=Occasion)
    effects: Sequence[Effect] = ()
    claimed: bool = False
    # It took up work that an earlier run had left unfinished.
    retry: bool = False
    dropped: bool = False
    silent: bool = False
    # Its automation reads attributes, so a change of one may be what it is for.
    reads_attributes: bool = False

    def view(self) -> dict[str, Any]:
        """Return it as evidence."""
        return {
            "entity_id": self.entity_id,
            "item_id": self.item_id,
            "run_id": self.run_id,
            "trigger_platform": self.platform,
            "trigger_id": self.trigger_id,
            "context_id": self.context_id,
            "time": iso(self.start or None),
            "data": self.occasion.shown,
            "mode": self.mode,
            "attempt": self.attempt,
            "instance": self.instance,
        }


@dataclass(frozen=True, slots=True)
class Pair:
    """Two runs that look like one operation, the earlier first."""

    cause: DiagnosedCause
    first: Sighting
    second: Sighting
    # A claim stopped the second.
    refused: bool = False
    # What one run did twice.
    action: str | None = None


def _text(value: Any) -> str | None:
    return None if value is None else str(value)


def sighting_of(automation: Automation, run: PastRun, instance: str) -> Sighting:
    """Return a traced run."""
    won = [claim for claim in run.claims if claim["claimed"]]
    attempt = max((claim.get("attempt", 1) for claim in won), default=None)
    return Sighting(
        entity_id=automation.entity_id,
        item_id=automation.item_id,
        run_id=run.run_id,
        platform=_text(run.trigger.get("platform")),
        trigger_id=_text(run.trigger.get("id")),
        trigger_index=_text(run.trigger.get("idx")),
        context_id=run.parent_id or run.context_id,
        start=run.start,
        end=run.end,
        mode=run.mode,
        attempt=attempt,
        instance=instance,
        occasion=occasion_of(run.trigger),
        effects=run.effects,
        claimed=bool(won),
        retry=max(run.attempt, attempt or 0) > 1,
        dropped=run.dropped,
        silent=run.silent,
        reads_attributes=automation.reads_attributes,
    )
