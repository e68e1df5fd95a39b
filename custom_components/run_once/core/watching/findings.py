"""Decides whether a fault still needs a person, and what that person can do."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from .cures import Settings, cure_of, has_own_key, is_stopped
from .notes import RunNote, Traits, mark_of
from .summary import DiagnosedCause, Fault

_RANKS = {cause: rank for rank, cause in enumerate(DiagnosedCause)}


class Severity(StrEnum):
    """How bad a finding is."""

    # The automation does not do its work.
    ERROR = "error"
    # It has done too much or too little.
    WARNING = "warning"
    # Its author expects this, or Run Once has stopped it.
    INFO = "info"


class NextAction(StrEnum):
    """The one thing to do about a finding."""

    PROTECT = "protect"
    APPLY_SETTING = "apply_setting"
    CANCEL = "cancel"
    EDIT = "edit"
    DISMISS = "dismiss"


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault that is still open."""

    fault: Fault
    action: NextAction
    # The settings to add with the label. None if the label is no cure.
    cure: Settings | None = None
    # A claim stopped the duplicate.
    stopped: bool = False

    @property
    def severity(self) -> Severity:
        """How bad the finding is."""
        if self.stopped or self.fault.details.get("accepted"):
            return Severity.INFO
        bad = _RANKS[self.fault.cause] <= _RANKS[DiagnosedCause.FAILED]
        return Severity.ERROR if bad else Severity.WARNING

    @property
    def order(self) -> tuple[int, int, float]:
        """Sorts the worst first, and then the newest."""
        fault = self.fault
        return list(Severity).index(self.severity), _RANKS[fault.cause], -fault.at


def finding_of(
    fault: Fault,
    recent: Sequence[RunNote],
    traits: Traits,
    *,
    settings: Settings | None,
    saved: Settings,
    can_cancel: bool,
) -> Finding | None:
    """Return a fault's finding, or None if the automation's protection has cured it.

    The `saved` settings stay while the label is off, and apply again with the label.
    """
    if not fault.count:
        return None
    if fault.runs:
        return _of_duplicate(fault, recent, traits, settings, saved)
    if fault.cause is DiagnosedCause.STUCK and can_cancel:
        return Finding(fault, NextAction.CANCEL)
    if fault.cause is DiagnosedCause.CUT_OFF or fault.details.get("label_helps"):
        protected = settings is not None or traits.claims_itself
        return None if protected else Finding(fault, NextAction.PROTECT, {})
    return Finding(fault, NextAction.EDIT)


def _of_duplicate(
    fault: Fault,
    recent: Sequence[RunNote],
    traits: Traits,
    settings: Settings | None,
    saved: Settings,
) -> Finding | None:
    if settings is not None and not traits.claims_itself:
        # What the user's new key would have been for a past event is not known.
        has_new_key = has_own_key(settings) and mark_of(settings) != fault.settings
        if has_new_key or is_stopped(fault, settings):
            return None
    if (cure := cure_of(fault, recent, traits, saved)) is None:
        return Finding(fault, NextAction.EDIT)
    action = NextAction.PROTECT if settings is None else NextAction.APPLY_SETTING
    return Finding(fault, action, cure)
