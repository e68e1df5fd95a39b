"""Keeps a retry from making a call that newer work has overtaken."""

from ...core.catalog.calls import CallResult
from ...core.catalog.kinds import Kind, is_message, sets_state
from ...core.live.step_starts import give_way
from ...core.live.steps import StepStart
from ...core.model.journal import without_rounds
from ...core.rules.newest import Actor, Newest
from ...runs.config.triggers import to_text, trigger_of
from ...runs.evidence.call_targets import members_of, planned_call
from ...runs.gate import modes, steering
from ...runs.gate.run import Step
from ..storage.access import Access
from .live_run import LiveAttempt

_OVERTAKEN = (
    "It is not retried, because it could undo what a newer event has done. Replay it "
    "if it is still wanted"
)
_OUT_OF_ORDER = f"{_OVERTAKEN}. With the setting in_order, every event acts in its turn"


class Overtaking:
    """Sees the calls of all protected runs, and steers those of a retry."""

    def __init__(self, access: Access) -> None:
        """Take the clock that the journal goes by."""
        self._now = access.now
        self._newest = Newest()
        access.clock.on_step.append(lambda *_: self._newest.forget())

    def before(self, attempt: LiveAttempt, step: Step, start: StepStart) -> bool:
        """See a call that is about to begin. Return false if it is no longer needed.

        A newer command to an entity replaces an older one. Whether any other call is
        still wanted only a person can tell, so its step is made to fail.
        """
        action = start.action
        if start.kind is Kind.READ or is_message(action):
            return True
        is_retry = attempt.number > 1 and not attempt.policy.always_finish
        if sets_state(action):
            return not is_retry or self._leave_out_newer(attempt, step)
        if (found := _source_of(attempt)) is not None:
            source, cause = found
            thing = f"{source} {action.partition('.')[0]}"
            actor = self._actor(attempt)._replace(cause=cause)
            place = without_rounds(attempt.tree.place(step))
            give_way(attempt, step)
            if is_retry and self._newest.has_newer(thing, actor, place):
                steering.fail(step, _OUT_OF_ORDER)
            else:
                self._begin(step, thing, place, actor)
        return True

    def after(self, attempt: LiveAttempt, step: Step, result: CallResult) -> None:
        """See a call that has ended."""
        if result.kind is Kind.READ:
            return
        entity_ids = {target.entity_id for target in result.targets}
        # A scene's members count even if they were right already, and got no call.
        entity_ids |= members_of(step.run.hass, result.relays)
        self._newest.note(entity_ids, self._actor(attempt))

    def _begin(self, step: Step, thing: str, place: str, actor: Actor) -> None:
        assert step.observation is not None
        self._newest.begin(step, thing, place, actor)
        step.observation.on_result = lambda result: self._newest.end(
            step, acted=result.may_have_acted
        )

    def _actor(self, attempt: LiveAttempt) -> Actor:
        journal = attempt.journal
        # A wait in another branch may not have ended yet.
        due = min(max(attempt.arrived_at, journal.woke_at), self._now())
        # One that waited for its turn arrived before the one ahead of it had ended.
        cause = attempt.scope if attempt.policy.in_order else journal.idempotency_key
        return Actor(due, cause)

    def _leave_out_newer(self, attempt: LiveAttempt, step: Step) -> bool:
        action, data, entity_ids = planned_call(
            step.run.hass, steering.as_steered(step), step.variables
        )
        actor = self._actor(attempt)
        rest = {it for it in entity_ids if not self._newest.has_newer(it, actor)}
        if rest == entity_ids:
            return True
        domain = action.partition(".")[0]
        if domain == "homeassistant" or all(it.startswith(f"{domain}.") for it in rest):
            steering.call(step, action, data | {"entity_id": sorted(rest)})
        else:
            # A scene cannot be set in part.
            steering.fail(step, _OVERTAKEN)
        return bool(rest)


def _source_of(attempt: LiveAttempt) -> tuple[str, str] | None:
    """Name the events of which only the latest may count, and what this one says."""
    run = attempt.run
    if attempt.policy.in_order:
        return None
    if modes.restarts(run):
        return run.entity.entity_id, attempt.journal.idempotency_key
    trigger = trigger_of(run.first)
    # An event with a key or an id is work of its own, whatever follows it.
    if attempt.policy.own_key and "to_state" in trigger:
        source = f"{run.entity.entity_id} {trigger.get('entity_id')}"
        return source, to_text(trigger["to_state"])
    return None
