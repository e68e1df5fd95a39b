"""Turns what a claim asks for into a request that the store can take."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from secrets import token_hex
from typing import Any

from homeassistant.core import Context
from homeassistant.util.ulid import ulid_now

from ...core.live.tree import way_to
from ...core.model.entries import Branch
from ...core.model.history import Why
from ...core.model.journal import Journal
from ...core.model.keys import Key, digest
from ...core.model.messages import Request
from ...core.model.records import Delivery, Policy, Reason, Summary
from ...core.model.saved import Saved
from ...runs.config.entities import scope_of_entity
from ...runs.config.steps import CLAIM
from ...runs.config.trigger_words import CALLED, MANUAL, trigger_words
from ...runs.config.triggers import event_data, to_text, trigger_of
from ...runs.gate import snapshot
from ...runs.gate.run import Run
from ...runs.gate.step import Step
from .causes import cause_of


@dataclass(slots=True, kw_only=True)
class Ask:
    """The contents of a claim, apart from the run that makes the claim."""

    scope: str
    policy: Policy
    # None if no key can be claimed. `error` and `reason` then say why.
    key: Key | None
    error: str = ""
    reason: Reason = Reason.BAD_KEY
    payload: Any = None
    former_key: Key | None = None
    former_payload: Any = None
    key_is_content: bool = False
    stale: bool = False
    why: Why = Why.SAME_KEY
    until: float | None = None
    # When the event was due, if that was before Home Assistant started.
    missed_at: float | None = None


def default_scope(run: Run) -> str:
    """Return the scope of a run's keys."""
    return scope_of_entity(run.entity)


def request_maker(
    ask: Ask, step: Step, received_at: float, site: str
) -> Callable[[bool], Request]:
    """Return a function that builds a claim's request, with or without resume data."""
    run, by_label = step.run, step.action != CLAIM
    needs_way = not by_label and (run.has_acted or step.span is not run.root)
    start = way_to(step, run.root, step.span) if needs_way else None
    delivery = Delivery(
        id=ulid_now(),
        received_at=received_at,
        origin=run.origin(() if by_label else step.path),
        payload=ask.payload,
        summary=summary_of(ask, site, run.context, run),
        trigger=started_by(run),
    )
    request = request_of(ask, delivery, start, run.version)

    def make(whole: bool) -> Request:
        if not whole:
            return request
        saved, summary = run.save(run.first), delivery.summary
        # An own key has no duplicate to be compared with.
        if saved is not None and not ask.policy.own_key:
            summary = summary._replace(data_digest=_data_digest(saved))
        if needs_way and start is None:
            saved = None
        return replace(
            request, delivery=replace(delivery, saved=saved, summary=summary)
        )

    return make


def started_by(run: Run | None) -> str:
    """Return in words what has started a run, or has made a claim outside any run."""
    if run is None:
        return CALLED
    if run.is_automation:
        trigger = trigger_of(run.first)
        return trigger_words(run.hass, trigger, run.trigger_config(trigger))
    if run.caller is not None:
        return run.caller.run.entity.entity_id
    return MANUAL if run.context.user_id else CALLED


def summary_of(
    ask: Ask, site: str, context: Context, run: Run | None, saved: Saved | None = None
) -> Summary:
    """Return the facts that are kept to compare a delivery with its duplicates."""
    trigger = trigger_of(run.first if run else {})
    named = run is None or ask.scope == default_scope(run)
    data_digest = None
    if saved is not None:
        data_digest = _data_digest(saved)
    elif ask.payload is not None:
        data_digest = digest(to_text(ask.payload))[:8]
    return Summary(
        trigger=trigger.get("platform") and str(trigger["platform"]),
        trigger_id=trigger.get("id") and str(trigger["id"]),
        context_id=cause_of(run.hass, context)
        if run
        else context.parent_id or context.id,
        data_digest=data_digest,
        mode=run.script.script_mode if run else None,
        entity_id=None if named or run is None else run.entity.entity_id,
        instance=site,
    )


def request_of(
    ask: Ask, delivery: Delivery, start: Branch | None = None, version: str = ""
) -> Request:
    """Return the request for a new operation."""
    return Request(
        scope=ask.scope,
        key=ask.key,
        error=ask.error,
        reason=ask.reason,
        token=token_hex(8),
        policy=ask.policy,
        delivery=delivery,
        journal=Journal(idempotency_key=ulid_now(), start=start, version=version),
        fingerprint=None if ask.payload is None else digest(ask.payload),
        former_key=ask.former_key,
        former_fingerprint=ask.former_payload and digest(ask.former_payload),
        key_is_content=ask.key_is_content,
        stale=ask.stale,
        why=ask.why,
        until=ask.until,
        due_at=ask.missed_at,
    )


# All the claims of a loop have the same trigger.
@lru_cache(maxsize=1)
def _data_digest(saved: Saved) -> str:
    return digest(to_text(event_data(snapshot.restore(saved))))[:8]
