"""Gathers the facts about a late call, and has its step do what the rules answer."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from homeassistant.helpers.entity import Entity

from ...core.catalog.aims import Aim
from ...core.catalog.calls import CallResult
from ...core.catalog.kinds import Kind, is_message, sets_state
from ...core.catalog.step_names import addressees
from ...core.live import late_steps, step_commands, step_starts
from ...core.live.late_steps import LateCall
from ...core.live.steps import StepStart
from ...core.model.entries import Entry, without_rounds
from ...core.model.journal import Journal
from ...core.model.keys import digest
from ...core.rules.touches import Touch
from ...runs.config.conditions import conditions_hold, trigger_holds
from ...runs.config.entities import entities_named_in
from ...runs.config.triggers import to_text, trigger_of
from ...runs.evidence.aims import aims_of_call, call_of_step
from ...runs.gate import modes, steering
from ...runs.gate.orders import carry_out
from ...runs.gate.step import Step
from .late_pushes import with_due_time
from .live_run import LiveAttempt
from .touch_log import TouchLog, tag_of


def still_hold(
    entity: Entity, first: Mapping[str, Any], journal: Journal, with_trigger: bool
) -> bool:
    """Whether a run's conditions hold, apart from those on what the run has changed."""
    changed = {entity.entity_id, *(thing.split()[0] for thing in journal.switched)}
    lasts = not with_trigger or trigger_holds(entity.hass, first, changed)
    return lasts and conditions_hold(entity, first, changed)


def touch_of(aim: Aim, due_at: float, actor: str) -> Touch:
    """Return a late call as a touch, to compare with the newest touch of its thing."""
    # A relay that somebody has pulsed for the same goal must not be pulsed again.
    acts_twice = aim.is_available and aim.kind is Kind.ONCE
    return Touch(due_at, actor, "" if acts_twice else aim.goal)


class LateCalls:
    """Sees the calls of all protected runs, and steers the late ones."""

    def __init__(self, log: TouchLog, now: Callable[[], float]) -> None:
        """Take the touches, and the clock that the journal goes by."""
        self._log = log
        self._now = now

    def before(self, attempt: LiveAttempt, step: Step, start: StepStart) -> bool:
        """See a call that is about to begin. Return false if the call is not made."""
        if start.kind is Kind.READ:
            return True
        entry, now = attempt.tree.entry(step), self._now()
        source = _source_of(attempt, entry, start.action)
        if source is not None:
            step_starts.give_way(attempt, step)
        if late_steps.is_late(attempt, entry, now) and not self._steer(
            attempt, step, start, source
        ):
            return False
        timeout = attempt.policy.verify_timeout
        self._log.expect(step.run.context, attempt.actor, now - entry.due_at, timeout)
        if source is not None:
            self._follow_source(attempt, step, *source)
        return True

    def _steer(
        self,
        attempt: LiveAttempt,
        step: Step,
        start: StepStart,
        source: tuple[str, Touch] | None,
    ) -> bool:
        hass, entry, now = step.run.hass, attempt.tree.entry(step), self._now()
        action, data = call_of_step(hass, steering.as_steered(step), step.variables)
        aims = aims_of_call(hass, action, data, members=True)
        step.targets = addressees(action, data, (aim.entity_id for aim in aims))
        touches, place = self._log.touches, attempt.tree.place(step)
        settled_at = attempt.journal.woke_at + attempt.policy.verify_timeout
        for aim in aims:
            if aim.reverses(attempt.journal.switched.get(aim.thing, "")):
                touches.own_change(aim.thing, settled_at, attempt.actor)

        def is_touched(aim: Aim) -> bool:
            if source is not None:
                return touches.is_touched(*source, without_rounds(place))
            thing = aim.thing if aim.sets_state else tag_of(action, data)
            mine = touch_of(aim, min(entry.due_at, attempt.held_since), attempt.actor)
            return thing is not None and (
                touches.is_touched(thing, mine)
                or (
                    self._log.changed_while_off(aim, since=mine.due_at)
                    and late_steps.yields_to_unseen_change(attempt, aim)
                )
            )

        run = attempt.run
        hold = cache(partial(still_hold, run.entity, run.first, attempt.journal))
        call = LateCall(
            aims or [Aim(start.action, data)],
            is_touched,
            lambda with_trigger: attempt.is_forced or hold(with_trigger),
            lambda aim: touches.first_came_on(aim.thing, attempt.since),
            is_divisible=not action.startswith("scene."),
        )
        targets = late_steps.sort_targets(attempt, entry, call, now)
        if targets.wanted:
            step.deadline = targets.deadline
            step_commands.note_refused(attempt, targets.refused, place)
            if len(targets.wanted) < len(aims):
                entity_ids = [aim.entity_id for aim in targets.wanted]
                steering.call(step, action, {**aims[0].data, "entity_id": entity_ids})
            elif marked := with_due_time(action, data, entry.due_at, now):
                steering.call(step, action, marked)
            return True
        if not targets.refused:
            step_starts.replace_call(attempt, step, start, now)
            steering.skip(step)
            return False
        why, may_fail = (
            targets.refused[0][1],
            bool(step.config.get("continue_on_error")),
        )
        order = late_steps.refuse_step(attempt, step, why, now, may_fail=may_fail)
        return carry_out(step, order)

    def _follow_source(
        self, attempt: LiveAttempt, step: Step, thing: str, touch: Touch
    ) -> None:
        def end(result: CallResult) -> None:
            self._log.touches.end(step, acted=result.may_have_acted)
            self._log.save(thing)

        assert step.observation is not None
        place = without_rounds(attempt.tree.place(step))
        self._log.touches.begin(step, thing, place, touch)
        step.observation.on_result = end

    def note_loading(self, call: CallResult) -> None:
        """Mark the targets that may be away only because of Home Assistant's start."""
        for target in call.targets:
            target.is_loading = not target.reached and self._log.is_loading(
                target.entity_id
            )

    def after(self, attempt: LiveAttempt, step: Step, call: CallResult | None) -> None:
        """See a step that has ended. A retry needs its touches after a restart too."""
        entry = attempt.tree.find(step)
        if entry is not None and entry.failure is not None:
            runs = {outer.run for outer in step.outwards()}
            named = (name for run in runs for name in entities_named_in(run.script))
            # Those of a template or an area are not named.
            found = (target.entity_id for target in (call.targets if call else ()))
            self._log.keep({*named, *found, entry.action, attempt.run.entity.entity_id})


def _source_of(
    attempt: LiveAttempt, entry: Entry, action: str
) -> tuple[str, Touch] | None:
    """Return the source whose newer events replace this call, and the call's touch."""
    run, journal = attempt.run, attempt.journal
    if attempt.policy.in_order or is_message(action) or sets_state(action):
        return None
    thing = f"{run.entity.entity_id} {action.partition('.')[0]}"
    if modes.restarts(run):
        return thing, Touch(entry.due_at, journal.idempotency_key)
    trigger = trigger_of(run.first)
    # An event with a key or an id is work of its own, whatever follows it.
    if attempt.policy.own_key and "to_state" in trigger:
        state = digest(to_text(trigger["to_state"]))
        touch = Touch(entry.due_at, journal.idempotency_key, state)
        return f"{thing} {trigger.get('entity_id')}", touch
    return None
