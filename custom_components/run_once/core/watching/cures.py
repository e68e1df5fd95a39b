"""Plays past runs again with other settings, to find those that cure a duplicate."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
import math
from typing import Any

from ..model.history import Why
from ..model.records import Latest, Policy
from ..rules.debounce import Pulse, burst_of
from .duplicates import RESEND, ZONE_JITTER
from .notes import RunNote, Sign, Traits
from .summary import KEPT_FOR, DiagnosedCause, Fault

type Settings = Mapping[str, Any]
# Gives a run's key under the user's `key` or `period`, or None if that is not known.
type KeyFinder = Callable[[RunNote], Hashable | None]

# `last_changed` stays as it is when only an attribute changes.
STATE_KEY = (
    "{{ trigger.id }} {{ trigger.entity_id }} {{ trigger.to_state.last_changed }}"
)
# One press of a Zigbee button can arrive three times over more than two seconds.
_WINDOW = 3
# The next burst may be slower than those that were seen.
_MARGIN = 1.5
_DEFAULT_TTL = Policy().ttl


def has_own_key(settings: Settings) -> bool:
    """Whether settings replace the keys that the label finds by itself."""
    return "key" in settings or "period" in settings


def _verdict(run: RunNote, settings: Settings) -> Why | None:
    """Return why a run is stopped before any key is looked up, if it is."""
    verdicts = {Sign.DROPOUT: Why.DROPOUT} if settings.get("ignore_dropouts") else {}
    if not has_own_key(settings):
        old = Sign.NO_EVENT if settings.get("window") else Sign.STALE
        verdicts |= {
            Sign.RETURN: Why.RETURNED,
            Sign.OVERLAP: Why.TWO_TRIGGERS,
            old: Why.RETURNED,
        }
    return next(
        (why for sign, why in verdicts.items() if sign in run.event.signs), None
    )


def _burst_key(run: RunNote, window: float, bursts: dict[str, Latest]) -> Hashable:
    event = run.event
    name = event.entity_id if event.state else None
    state = str(event.state or "")
    pulse = Pulse(
        name=name or str(event.content),
        token=f"{run.run_id}{state}",
        state=state,
        window=window,
        extend=False,
    )
    burst = bursts[pulse.name] = burst_of(pulse, bursts.get(pulse.name), run.start)
    return burst.idempotency_key, event.content


def stopped_by(
    settings: Settings, runs: Sequence[RunNote], key_of: KeyFinder = lambda _: None
) -> dict[str | None, Why]:
    """Return, by run id, why the label with these settings would have stopped a run."""
    stopped: dict[str | None, Why] = {}
    held: dict[Hashable, float] = {}
    bursts: dict[str, Latest] = {}
    latest = -math.inf
    for run in runs:
        event, ttl = run.event, _DEFAULT_TTL
        key: Hashable | None
        if why := _verdict(run, settings):
            stopped[run.run_id] = why
            continue
        if "period" in settings:
            why, key, ttl = Why.PERIOD, key_of(run), math.inf
        elif "key" in settings:
            known = settings["key"] == event.key_template
            why, key = Why.SAME_KEY, event.key if known else key_of(run)
        elif settings.get("window") and event.platform:
            why, key = Why.WINDOW, _burst_key(run, settings["window"], bursts)
        else:
            why, key, ttl = Why.SAME_EVENT, event.identity or None, event.ttl
        if key is not None and run.start < held.get(key, 0):
            stopped[run.run_id] = why
        elif run.start - latest < settings.get("cooldown", 0):
            stopped[run.run_id] = Why.COOLDOWN
        elif run.acted:
            held[key], latest = run.start + settings.get("ttl", ttl), run.start
    return stopped


def is_stopped(fault: Fault, settings: Settings) -> bool:
    """Whether settings would have stopped a fault's latest duplicate."""
    return fault.evidence[1].run_id in stopped_by(settings, fault.runs)


def _candidates(fault: Fault, traits: Traits) -> Iterator[Settings]:
    """Yield what may be added to the label, the least first.

    A key or a window takes the place of what the label finds by itself, so each is
    offered only where that leaves nothing unprotected.
    """
    yield {}
    event, span = fault.evidence[1].event, math.ceil(fault.span * _MARGIN)
    has_identity = any(
        run.event.identity and Sign.STAMPED not in run.event.signs for run in fault.runs
    )
    match fault.cause:
        case DiagnosedCause.REPLAY_AFTER_UNAVAILABLE if not traits.asks_about_absence:
            yield {"ignore_dropouts": True}
        case DiagnosedCause.ATTRIBUTE_CHANGE:
            about_states = not (traits.reads_attributes or traits.asks_about_absence)
            if traits.takes_any_change and about_states:
                yield {"key": STATE_KEY, "ttl": KEPT_FOR, "ignore_dropouts": True}
        case DiagnosedCause.BOUNCE if Sign.ZONE in event.signs:
            # A cooldown would also stop another person's arrival, or the leaving.
            if traits.has_one_trigger and len(traits.entity_ids) == 1:
                yield {"cooldown": max(ZONE_JITTER, span)}
        case DiagnosedCause.REPEATED_DELIVERY | DiagnosedCause.BOUNCE if (
            not has_identity
        ):
            named = event.key_template not in (None, STATE_KEY)
            if named and traits.has_one_trigger:
                yield {"key": event.key_template}
            if fault.span <= RESEND:
                yield {"window": max(_WINDOW, span)}
                yield {"window": span}


def cure_of(
    fault: Fault, recent: Sequence[RunNote], traits: Traits, present: Settings
) -> Settings | None:
    """Return the settings to add that stop a duplicate and no other run, if any do."""
    if traits.claims_itself:
        return None
    by_id = {run.run_id: run for run in (*fault.runs, *recent)}
    runs = sorted(by_id.values(), key=lambda run: run.start)
    before = stopped_by(present, runs).keys()
    needless = {
        run.run_id
        for run in runs
        if run.repeats
        or not run.acted
        or Sign.DROPOUT in run.event.signs
        or Sign.NO_EVENT in run.event.signs
    }
    for added in _candidates(fault, traits):
        settings = {**present, **added}
        # A key or a period overrules a window, and a window needs its key held.
        finders = {"key", "period", "window"} & settings.keys()
        replaces = "key" in added and has_own_key(present)
        clash = "window" in finders and len(finders) > 1
        if replaces or clash or settings.get("ttl", math.inf) < added.get("window", 0):
            continue
        after = stopped_by(settings, runs).keys()
        if is_stopped(fault, settings) and before <= after <= before | needless:
            return added
    return None
