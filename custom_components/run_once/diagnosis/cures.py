"""Which findings the label cures, with which settings, and whether it has."""

from collections.abc import Sequence
import math
from typing import Any

from ..runs.evidence.traces import Automation
from .evidence import SOON, WINDOW, DiagnosedCause, Pair, Sighting

type Settings = dict[str, Any]

# `last_changed` stays as it is when only an attribute changes.
_STATE_KEY = (
    "{{ trigger.id }} {{ trigger.entity_id }} {{ trigger.to_state.last_changed }}"
)
_STATE_KEY_TTL = 30 * 24 * 3600
# The next burst may be slower than those that were seen.
_WINDOW_MARGIN = 1.5
_BETWEEN_RUNS = frozenset(
    {
        DiagnosedCause.ATTRIBUTE_CHANGE,
        DiagnosedCause.BOUNCE,
        DiagnosedCause.OVERLAPPING_RUNS,
        DiagnosedCause.OVERLAPPING_TRIGGERS,
        DiagnosedCause.REPEATED_DELIVERY,
        DiagnosedCause.REPLAY_AFTER_UNAVAILABLE,
        DiagnosedCause.TWO_SIGNALS,
    }
)


def _id_key(automation: Automation, runs: Sequence[Sighting]) -> str | None:
    """Return a key from the event's id, if every event has one that is its own."""
    events = [run.occasion for run in runs if run.platform]
    paths = {event.id_path for event in events}
    if len(automation.triggers) != 1 or len(paths) != 1 or None in paths:
        return None
    # Two different events with one id would be taken for one.
    if len({it.event_id for it in events}) < len({it.content for it in events}):
        return None
    return f"{{{{ {paths.pop()} }}}}"


def _window(pair: Pair, runs: Sequence[Sighting]) -> Settings | None:
    """Return a window for two equal events, unless another came between them."""
    first, second = pair.first, pair.second
    gap = second.start - first.start
    contents = {
        run.occasion.content for run in runs if first.start <= run.start <= second.start
    }
    # In on, off, on, the last one is a real change.
    return {"window": gap} if len(contents) == 1 and gap <= SOON else None


def _needs(
    pair: Pair, automation: Automation, runs: Sequence[Sighting]
) -> Settings | None:
    """Return the settings that stop a pair's second run and no real event."""
    match pair.cause:
        case DiagnosedCause.REPLAY_AFTER_UNAVAILABLE if not automation.names_absence:
            return {}
        case DiagnosedCause.OVERLAPPING_TRIGGERS if not automation.tells_triggers_apart:
            one, other = pair.first.occasion.digest, pair.second.occasion.digest
            return {} if one is not None and one == other else None
        case DiagnosedCause.REPEATED_DELIVERY if key := _id_key(automation, runs):
            return {"key": key}
        case DiagnosedCause.REPEATED_DELIVERY | DiagnosedCause.BOUNCE:
            return _window(pair, runs)
        case DiagnosedCause.ATTRIBUTE_CHANGE if automation.follows_states_only:
            return {"key": _STATE_KEY, "ttl": _STATE_KEY_TTL}
    return None


def _has_own_key(settings: Settings) -> bool:
    return "key" in settings or "period" in settings


def _covers(settings: Settings, needed: Settings) -> bool:
    return "key" not in needed and settings.get("window", 0) >= needed.get("window", 0)


def _judges_returns(automation: Automation) -> bool:
    """Whether Run Once decides if an entity's return from unavailable is new."""
    if automation.names_absence:
        return False
    if automation.claims_itself:
        return automation.claims_without_key
    return automation.settings is not None and not _has_own_key(automation.settings)


def is_cured(pair: Pair, automation: Automation, runs: Sequence[Sighting]) -> bool:
    """Whether the label stopped a pair's second run, or would stop it now."""
    settings = automation.settings
    if pair.cause is DiagnosedCause.REPLAY_AFTER_UNAVAILABLE and _judges_returns(
        automation
    ):
        # A return that still acts had changed meanwhile, which traces do not show.
        return not (pair.refused and automation.claims_itself)
    if settings is None or automation.claims_itself or pair.cause not in _BETWEEN_RUNS:
        return False
    if pair.refused:
        return True
    if pair.second.start > automation.settings_since:
        return False
    if _has_own_key(settings):
        return True
    options = [_needs(pair, automation, runs)]
    if pair.cause in (
        DiagnosedCause.REPEATED_DELIVERY,
        DiagnosedCause.OVERLAPPING_RUNS,
    ):
        options.append(_window(pair, runs))
    return any(it is not None and _covers(settings, it) for it in options)


def _longest_burst(pairs: Sequence[Pair]) -> float:
    """Return the longest time from an event to its last repeat."""
    began: dict[str | None, float] = {}
    longest = 0.0
    for pair in sorted(pairs, key=lambda pair: pair.second.start):
        start = began.get(pair.first.run_id, pair.first.start)
        began[pair.second.run_id] = start
        longest = max(longest, pair.second.start - start)
    return longest


def label_cure(
    pairs: Sequence[Pair], automation: Automation, runs: Sequence[Sighting]
) -> Settings | None:
    """Return the settings to add with the label; none if the cure is an edit."""
    present = automation.settings
    if pairs[0].refused or automation.claims_itself or _has_own_key(present or {}):
        return None
    needs = [_needs(pair, automation, runs) for pair in pairs]
    if (needed := needs[0]) is None or None in needs:
        return None
    if "window" in needed:
        longest = math.ceil(_longest_burst(pairs) * _WINDOW_MARGIN)
        needed = {"window": max(WINDOW, longest)}
    # It has these already, and they did not help.
    return None if present is not None and _covers(present, needed) else needed
