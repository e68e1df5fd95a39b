"""Keeps the states that could end a run's wait, and makes up for a gap in the wait.

Those are the states that the step waits for and, in the mode `restart`, the states
that trigger the automation. The journal has each as it was last known.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import Any

from homeassistant.core import (
    CALLBACK_TYPE,
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.util import dt as dt_util

from ...core.live import step_starts
from ...core.model.entries import Entry
from ...core.model.records import FOREVER, Operation
from ...runs.config.changes import (
    HELPERS,
    NO_VALUE,
    TIMESTAMPED,
    ChangeTest,
    change_test,
)
from ...runs.config.trigger_config import Trigger, configured_triggers
from ...runs.gate import modes, snapshot, steering
from ...runs.gate.step import Step
from ...runs.gate.waits import WaitTrigger, triggers_of
from ..background import call_later, start_task
from .attempts import Attempts
from .live_run import LiveAttempt

# A wait whose time is up lasts this much longer, for a missed event to end it first.
_HEAD_START = 2


def _known(state: State | None) -> State | None:
    return state if state is not None and state.state not in NO_VALUE else None


async def wait_for_states(
    hass: HomeAssistant, operation: Operation, now: float
) -> None:
    """Before a wait runs out after a gap, let the entities load that could end it."""
    work, journal = operation.open_parts()
    patience = work.policy.verify_timeout
    entity_ids = {
        seen["state"].entity_id
        for _, entry in journal.entries()
        if entry.is_asleep
        and entry.saved
        and (entry.ends_at or FOREVER) < now + patience
        for seen in snapshot.restore(entry.saved).values()
    }
    loaded = asyncio.Event()

    @callback
    def check(_: object = None) -> None:
        states = filter(None, map(hass.states.get, entity_ids))
        if all(map(_known, states)):
            loaded.set()

    check()
    if work.finishing or loaded.is_set():
        return
    stop = async_track_state_change_event(hass, entity_ids, check)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await loaded.wait()
    finally:
        stop()


class Sleep:
    """Follows the states for one wait of one run."""

    def __init__(self, attempts: Attempts, attempt: LiveAttempt, step: Step) -> None:
        """Take a wait that has been noted in the journal."""
        self._attempts, self._attempt, self._step = attempts, attempt, step
        self._hass, self._now = attempts.hass, attempts.access.now
        self._entry: Entry = attempt.tree.entry(step)
        saved = self._entry.saved
        # By trigger and entity: the last known state, and any `for` that is counting.
        self._seen: dict[str, dict[str, Any]] = (
            dict(snapshot.restore(saved)) if saved else {}
        )
        # Those with no state since the gap, and the first states of the others.
        self._unseen = set(self._seen)
        self._firsts: dict[str, State] = {}
        self._gap_began = self._now() - attempt.blind_for
        self._wait_trigger = WaitTrigger(step)
        self._undo: dict[str, CALLBACK_TYPE] = {}
        self._is_over = False

    @staticmethod
    def is_needed(attempt: LiveAttempt, step: Step) -> bool:
        """Whether a change of state could end a step."""
        replaceable = attempt.run.is_automation and modes.restarts(attempt.run)
        return step.is_wait and (replaceable or step.type == "wait_for_trigger")

    async def start(self) -> None:
        """Compare the journal's states with the present, and follow them."""
        run, tests = self._attempt.run, {}
        own = configured_triggers(run.entity) if run.is_automation else ()
        groups = {
            "own": own if modes.restarts(run) else (),
            "wait": triggers_of(self._step),
        }
        for kind, triggers in groups.items():
            for trigger in triggers:
                if test := await change_test(trigger):
                    tests[f"{kind} {trigger.index}"] = test
        if self._is_over:
            return
        # Home Assistant's own triggers would take a mere return for a change.
        taken_over = {
            name: test
            for name, test in tests.items()
            if name.startswith("wait") and self._unseen
        }
        if taken_over:
            self._wait_trigger.replace(
                {test.trigger.index for test in taken_over.values()}
            )
        for name, test in tests.items():
            self._follow(name, test)
        for name, test in taken_over.items():
            fired = partial(self._on_trigger, name, test)
            self._keep(
                f"copy {name}", await test.trigger.attach_copy(fired, with_for=True)
            )

    def stop(self) -> None:
        """Stop following, since the wait has ended or was cut off."""
        self._is_over = True
        while self._undo:
            self._undo.popitem()[1]()

    def _keep(self, name: str, undo: CALLBACK_TYPE) -> None:
        if self._is_over:
            undo()
        else:
            self._undo[name] = undo

    def _follow(self, name: str, test: ChangeTest) -> None:
        @callback
        def hear(event: Event[EventStateChangedData]) -> None:
            self._see(name, test, event.data["new_state"])

        # A helper's missed change is a missed time, and an old press is no news.
        entity_ids = [
            entity_id
            for entity_id in test.entity_ids
            if entity_id.partition(".")[0] not in TIMESTAMPED
            and not (name.startswith("own") and entity_id.startswith(HELPERS))
        ]
        self._keep(name, async_track_state_change_event(self._hass, entity_ids, hear))
        for entity_id in entity_ids:
            self._see(name, test, self._hass.states.get(entity_id))

    def _see(self, name: str, test: ChangeTest, state: State | None) -> None:
        if (new := _known(state)) is None or self._hass.is_stopping:
            return
        key, is_wait = f"{name} {new.entity_id}", name.startswith("wait")
        before, now = self._seen.get(key), self._now()
        was_unseen = key in self._unseen
        self._unseen.discard(key)
        if was_unseen:
            self._firsts[key] = new
        payload = before and test.payload(before["state"], new)
        if before and not payload and test.read(before["state"]) == test.read(new):
            if was_unseen and "payload" in before:
                self._count(key, test, before)
            return
        self._undo.pop(key, lambda: None)()
        seen: dict[str, Any] = {"state": new}
        # The automation's own `for` that began in sight is counted with its triggers.
        if payload and (was_unseen or (is_wait and payload["for"])):
            period = payload["for"].total_seconds() if payload["for"] else 0
            # The change came at some time in the gap, so its `for` counts from now.
            since = self._gap_began if was_unseen else now
            seen |= {"payload": payload, "at": now + period, "due": since + period}
        self._seen[key] = seen
        step_starts.note_states(self._attempt, self._entry, self._seen)
        if before:
            self._attempts.save_later(self._attempt)
        if payload and was_unseen:
            self._count(key, test, seen)

    def _count(self, key: str, test: ChangeTest, seen: dict[str, Any]) -> None:
        """Deliver a change that Home Assistant's trigger knows nothing of, on time."""
        deliver: Callable[..., None] = partial(
            self._meet if key.startswith("wait") else self._replace, test, seen
        )
        if (delay := seen["at"] - self._now()) <= 0:
            steering.wait_at_least(self._step, _HEAD_START)
            deliver()
        else:
            self._keep(key, call_later(self._hass, delay, deliver))

    @callback
    def _meet(self, test: ChangeTest, seen: dict[str, Any], *_: object) -> None:
        if self._wait_trigger.fire(test.trigger.run_variables(seen["payload"])):
            self._step.met_late_by = max(self._now() - seen["due"], 0)

    @callback
    def _replace(self, test: ChangeTest, seen: dict[str, Any], *_: object) -> None:
        due = dt_util.as_local(dt_util.utc_from_timestamp(seen["due"]))
        payload = seen.pop("payload") | {"now": due}
        step_starts.note_states(self._attempt, self._entry, self._seen)
        self._attempts.save_later(self._attempt)

        def fire() -> None:
            run = test.trigger.fire(payload, payload["to_state"].context)
            start_task(self._hass, run, "missed change")

        # Not from inside the gate, and not as a part of the run that it replaces.
        self._hass.loop.call_soon(fire, context=Context())

    def _on_trigger(self, name: str, test: ChangeTest, payload: Trigger) -> None:
        """Pass on a firing of the wait's trigger, unless its entity only came back."""
        key, new = f"{name} {payload['entity_id']}", payload["to_state"]
        if not ((key in self._unseen and new) or self._firsts.get(key, self) is new):
            self._wait_trigger.fire(test.trigger.run_variables(payload))
