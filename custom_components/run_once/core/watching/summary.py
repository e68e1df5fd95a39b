"""What is kept about one automation: its faults of 30 days, and its latest runs."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from operator import attrgetter
from typing import Any

from .notes import RunNote

DAY = 24 * 3600
KEPT_FOR = 30 * DAY
RECENT_RUNS = 8
_START = attrgetter("start")


class DiagnosedCause(StrEnum):
    """What is wrong with an automation, worst first."""

    LOOP = "loop"
    STUCK = "stuck"
    OVERDUE = "overdue"
    MISSING_ENTITY = "missing_entity"
    FAILED = "failed"
    CUT_OFF = "cut_off"
    DROPPED_BY_MODE = "dropped_by_mode"
    SWITCHED_OFF = "switched_off"
    REPLAY_AFTER_UNAVAILABLE = "replay_after_unavailable"
    REPEATED_DELIVERY = "repeated_delivery"
    OVERLAPPING_TRIGGERS = "overlapping_triggers"
    TWO_SIGNALS = "two_signals"
    ATTRIBUTE_CHANGE = "attribute_change"
    BOUNCE = "bounce"
    OVERLAPPING_RUNS = "overlapping_runs"
    TWO_AUTOMATIONS = "two_automations"
    REPEATED_IN_ONE_RUN = "repeated_in_one_run"
    TWO_INSTANCES = "two_instances"


# These are states and not events. Each lasts for as long as it is true.
LASTING = frozenset(
    {DiagnosedCause.MISSING_ENTITY, DiagnosedCause.OVERDUE, DiagnosedCause.SWITCHED_OFF}
)


class Return(StrEnum):
    """When a finding that was dismissed is shown again."""

    # When it next happens.
    AGAIN = "again"
    # When it happens after an edit, or after 30 days without it. It may be on purpose.
    EDITED = "edited"
    # When it has ended, and begins again.
    ENDED = "ended"


@dataclass(slots=True, kw_only=True)
class Fault:
    """All the times that one thing went wrong, with the evidence of the latest."""

    cause: DiagnosedCause
    # Tells the faults of one cause apart: an action, an entity, or an automation.
    about: str = ""
    first_at: float
    at: float
    # Zero while a state has not lasted long enough to be a fault.
    count: int = 0
    dismissed: bool = False
    # The values for the finding's sentence.
    details: dict[str, Any] = field(default_factory=dict)
    evidence: tuple[RunNote, ...] = ()
    # For a duplicate: the runs that led up to it, on which a cure is tried; the longest
    # time from an event to its last repeat; and a mark of the settings at the time.
    runs: tuple[RunNote, ...] = ()
    span: float = 0
    settings: int = 0
    # The version of each other automation that has a part in the fault.
    others: dict[str, int] = field(default_factory=dict)

    @property
    def comes_back(self) -> Return:
        """When the fault is shown again after a dismissal."""
        if self.cause in LASTING:
            return Return.ENDED
        mishaps = DiagnosedCause.FAILED, DiagnosedCause.CUT_OFF, DiagnosedCause.STUCK
        is_mishap = self.cause in mishaps and not self.details.get("accepted")
        return Return.AGAIN if is_mishap else Return.EDITED

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Fault:
        """Return a fault that has been through JSON."""
        fault = cls(**stored)
        fault.cause = DiagnosedCause(fault.cause)
        fault.evidence = tuple(map(RunNote.restored, stored["evidence"]))
        fault.runs = tuple(map(RunNote.restored, stored["runs"]))
        return fault


@dataclass(slots=True)
class AutomationSummary:
    """One automation, as it has been since its latest edit."""

    version: int
    edited_at: float = 0
    has_run: bool = False
    # Only with `expect_every`: when a run last ended well, or when that was set.
    last_success: float | None = None
    faults: dict[tuple[DiagnosedCause, str], Fault] = field(default_factory=dict)
    # Oldest first. They change with each run, so they are stored only at a shutdown.
    recent: list[RunNote] = field(default_factory=list)

    def note(
        self, cause: DiagnosedCause, at: float, about: str = "", **details: Any
    ) -> Fault:
        """Count one more time that something went wrong."""
        fault = self.fault(cause, at, about)
        fault.count += 1
        fault.at, fault.details = at, details
        fault.dismissed &= fault.comes_back is not Return.AGAIN
        return fault

    def fault(self, cause: DiagnosedCause, at: float, about: str = "") -> Fault:
        """Return a fault, which begins at the given time if it is new."""
        if (fault := self.faults.get((cause, about))) is None:
            fault = Fault(cause=cause, about=about, first_at=at, at=at)
            self.faults[cause, about] = fault
        return fault

    def end(self, cause: DiagnosedCause, about: str = "") -> None:
        """Forget a fault, if there is any."""
        self.faults.pop((cause, about), None)

    def add_run(self, run: RunNote) -> None:
        """Keep a run that has ended."""
        self.recent.append(run)
        self.recent.sort(key=_START)
        del self.recent[:-RECENT_RUNS]

    def take_version(self, version: int, now: float) -> None:
        """Begin afresh after an edit, which is no cure for a run that was cut off."""
        if version != self.version:
            self.version, self.edited_at, self.has_run = version, now, False
            self.recent = []
            kept = {DiagnosedCause.CUT_OFF, *LASTING}
            self.faults = {
                name: fault for name, fault in self.faults.items() if name[0] in kept
            }

    def expire(self, now: float) -> None:
        """Forget what is more than 30 days old."""
        self.recent = [run for run in self.recent if now - run.start < KEPT_FOR]
        for fault in list(self.faults.values()):
            if fault.cause not in LASTING and now - fault.at >= KEPT_FOR:
                self.end(fault.cause, fault.about)

    def as_stored(self) -> list[Any]:
        """Return all but the recent runs, for JSON."""
        faults = [
            {part.name: getattr(fault, part.name) for part in fields(fault)}
            for fault in self.faults.values()
        ]
        return [self.version, self.edited_at, self.has_run, self.last_success, faults]

    @classmethod
    def restored(cls, stored: list[Any]) -> AutomationSummary:
        """Return a summary that has been through JSON."""
        version, edited_at, has_run, last_success, faults = stored
        by_name = {(it.cause, it.about): it for it in map(Fault.restored, faults)}
        return cls(version, edited_at, has_run, last_success, by_name)
