"""What a replay of a letter would do, as far as that is known without a run."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from homeassistant.core import HomeAssistant

from ...core.catalog.aims import Aim
from ...core.model.entries import without_rounds
from ...core.model.journal import Journal
from ...core.model.records import Letter
from ...core.rules.letters import due_time_of
from ...core.rules.touches import Touch, actor_of
from ...runs.config.entities import entity_of, script_of
from ...runs.config.plan import plan_of
from ...runs.config.template_reader import templates
from ...runs.evidence.aims import aim_at, aims_of_call, call_of_step
from ...runs.gate import snapshot
from ..live.late_calls import touch_of
from ..live.touch_log import tag_of


@dataclass(slots=True)
class Owed:
    """The calls that a letter owes."""

    due_at: float
    # The name under which the letter's own calls are known as touches.
    actor: str
    aims: list[Aim]

    def goals(self) -> Iterator[tuple[str, Touch]]:
        """Yield each thing that the calls set, and the call as a touch."""
        for aim in self.aims:
            if thing := aim.thing if aim.sets_state else tag_of(aim.action, aim.data):
                yield thing, touch_of(aim, self.due_at, self.actor)


def owed_by(hass: HomeAssistant, letter: Letter) -> Owed:
    """Return the calls of a letter's commands, failed steps and remaining steps."""
    journal = letter.journal
    aims = [
        aim_at(hass, command.entity_id, command.action, snapshot.restore(command.data))
        for command in journal.lost_commands()
    ]
    for action, data in _calls(hass, letter):
        aims += aims_of_call(hass, action, data, members=True) or [Aim(action, data)]
    actor = actor_of(letter.scope, letter.policy, journal)
    return Owed(due_time_of(letter), actor, aims)


def rest_of(hass: HomeAssistant, letter: Letter) -> Iterator[str]:
    """Yield the steps that follow a letter's failed step, each as a person reads it."""
    for step in _later_steps(_effect_steps(hass, letter), letter.journal):
        action, data = _written_call(hass, step)
        states = (
            hass.states.get(aim.entity_id) for aim in aims_of_call(hass, action, data)
        )
        names = ", ".join(state.name for state in states if state)
        if text := step.get("alias") or (f"{action} ({names})" if names else action):
            yield text


def _effect_steps(hass: HomeAssistant, letter: Letter) -> dict[str, Any]:
    origin = letter.delivery.origin
    script = script_of(entity_of(hass, origin)) if origin else None
    return dict(plan_of(script).effect_steps()) if script else {}


def _calls(hass: HomeAssistant, letter: Letter) -> Iterator[tuple[str, Any]]:
    journal, steps = letter.journal, _effect_steps(hass, letter)
    for place, entry in journal.entries():
        if entry.failure is not None:
            step = steps.get(without_rounds(place))
            if entry.saved and not entry.branches:
                yield entry.action, snapshot.restore(entry.saved)
            else:
                yield _written_call(hass, step)
    yield from (_written_call(hass, step) for step in _later_steps(steps, journal))


def _later_steps(steps: dict[str, Any], journal: Journal) -> Iterator[Any]:
    failed = {without_rounds(at) for at, entry in journal.entries() if entry.failure}
    rewind = journal.open_rewind
    run = rewind.run if rewind and rewind.is_needed else journal.run
    if run is None or not run.ended:
        first = max(map(int, run.entries), default=0) if run else 0
        for place, step in steps.items():
            if int(place.partition("/")[0]) >= first and place not in failed:
                yield step


def _written_call(hass: HomeAssistant, step: Any) -> tuple[str, Any]:
    """Return a step's call without its templates, which only its run can render."""
    if step is None or templates(step.get("action")):
        return "", {}
    known = {name: part for name, part in step.items() if not templates(part)}
    return call_of_step(hass, known, {})
