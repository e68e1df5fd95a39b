"""What would happen to each step of an automation or script, if that step failed."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice, product
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.typing import ConfigType

from ..core.catalog.aims import Aim
from ..core.catalog.lateness import SECONDS, Case, row_of, rows_of_scene
from ..core.catalog.step_names import addressees, name_of, targets_of
from ..core.live.late_steps import note_switched
from ..core.model.history import StepRecord
from ..core.model.records import Policy
from ..core.rules.outlook import Outlook, outlook_of
from ..runs.config.entities import SCRIPT, script_of, with_entity_id, with_item_id
from ..runs.config.label import REFUSING_SETTINGS, label_settings
from ..runs.config.plan import plan_of
from ..runs.config.steps import Path, blocks, is_effect, type_of
from ..runs.evidence.planned_calls import PlannedCall, planned_call
from ..runs.gate.scripts import TURN_ON, starts_runs, waits_for_runs

type Line = dict[str, Any]

MAX_LINES = 100
_WAITS = ("delay", "wait_for_trigger", "wait_template")
_CHOICES = ("if", "choose")


@dataclass(frozen=True, slots=True)
class _Place:
    """Where a list of steps stands, and what the run has set on its way there."""

    # The automation, and the scripts that lead here.
    owners: tuple[Entity, ...]
    # One for each way in which the run can start.
    policies: Sequence[Policy]
    # The goals that the run has surely given, and those that it may have given.
    surely: dict[str, str]
    maybe: dict[str, str]
    path: Path = ()
    goes_on: bool = False


def step_preview(entity: Entity, policies: Sequence[Policy]) -> tuple[list[Line], bool]:
    """Return a line for each step and outlook, and whether there are more."""
    lines = list(islice(_of_owner(_Place((entity,), policies, {}, {})), MAX_LINES + 1))
    return lines[:MAX_LINES], len(lines) > MAX_LINES


def _of_owner(place: _Place) -> Iterator[Line]:
    script = script_of(place.owners[-1])
    return _of_steps(script.sequence if script else (), replace(place, path=()))


def _of_steps(steps: Sequence[ConfigType], outer: _Place) -> Iterator[Line]:
    for index, step in enumerate(steps):
        if step.get("enabled") is False:
            continue
        goes_on = outer.goes_on or bool(step.get("continue_on_error"))
        place = replace(outer, path=(*outer.path, str(index)), goes_on=goes_on)
        kind = type_of(step)
        if kind in (*_WAITS, "event"):
            yield _line(step, place, kind, "wait" if kind in _WAITS else "event")
        elif is_effect(step):
            yield from _of_call(step, place)
        before = dict(place.maybe)
        for within, block in blocks(step):
            inner = replace(place, path=place.path + within)
            if kind in _CHOICES:
                # A run takes one branch, which cannot put back what another sets.
                inner = replace(inner, surely=dict(place.surely), maybe=dict(before))
            yield from _of_steps(block, inner)
            place.maybe.update(inner.maybe.items() - before.items())


def _line(
    step: ConfigType, place: _Place, action: str, role: str, targets: Sequence[str] = ()
) -> Line:
    record = StepRecord(0, "", action, "", 0, None, step.get("alias"), list(targets))
    return {
        "role": role,
        "depth": len(place.owners) - 1,
        "name": name_of(record),
        "alias": record.alias,
        "action": action,
        "targets": targets_of(record),
    }


def _called(hass: HomeAssistant, call: PlannedCall) -> list[Entity]:
    """Return the scripts or automations that a call starts."""
    if waits_for_runs(call.action) and call.action.startswith(f"{SCRIPT}."):
        found = [with_item_id(hass, SCRIPT, call.action.partition(".")[2])]
    else:
        found = [with_entity_id(hass, aim.entity_id) for aim in call.aims]
    return list(filter(None, found))


def _of_call(step: ConfigType, place: _Place) -> Iterator[Line]:
    hass = place.owners[0].hass
    call = planned_call(hass, step)
    if not call.action:
        yield _line(step, place, "", "unknown")
    elif not starts_runs(call.action):
        yield from _of_effect(step, place, call)
    else:
        called = _called(hass, call)
        if call.is_open and (call.action == TURN_ON or not called):
            yield _line(step, place, "script", "unknown")
        elif not called:
            yield _line(step, place, "script", "missing", [call.action])
        for entity in called:
            line = _line(step, place, "script", "script") | {
                "targets": [entity.entity_id]
            }
            if _has_own_operations(entity):
                yield line | {"role": "own_settings"}
                continue
            yield line
            if entity not in place.owners:
                yield from _of_owner(replace(place, owners=(*place.owners, entity)))


def _has_own_operations(entity: Entity) -> bool:
    """Whether a script that is called goes by its own settings, not its caller's."""
    script = script_of(entity)
    claims = script is not None and bool(plan_of(script).claims)
    return claims or not REFUSING_SETTINGS.isdisjoint(label_settings(entity) or ())


def _outlooks(
    place: _Place, call: PlannedCall, aims: Sequence[Aim]
) -> list[set[Outlook]]:
    """Return for each aim the outlooks that it has, in any of the possible runs."""
    script = script_of(place.owners[-1])
    assert script is not None
    answers = plan_of(script).response_in_use(place.path) is not None
    found: list[set[Outlook]] = [set() for _ in aims]
    for policy, switched in product(place.policies, (place.surely, place.maybe)):
        rows = [
            row_of(Case(it, it.reverses(switched.get(it.thing, "")), policy.emergency))
            for it in aims
        ]
        if call.action.startswith("scene."):
            # A scene is made whole or not at all.
            rows = [min(rows_of_scene(rows), key=SECONDS.__getitem__)] * len(rows)
        for aim, row, outlooks in zip(aims, rows, found, strict=True):
            kind = call.kinds.get(aim.entity_id, call.kind)
            outlooks.add(
                outlook_of(
                    aim, kind, row, policy, goes_on=place.goes_on, answers=answers
                )
            )
    return found


def _of_effect(step: ConfigType, place: _Place, call: PlannedCall) -> Iterator[Line]:
    """Yield a line for each group of a call's targets that would fare alike."""
    aims = call.aims or [Aim(call.action, call.data)]
    groups: dict[frozenset[Outlook], list[str]] = {}
    for aim, outlooks in zip(aims, _outlooks(place, call, aims), strict=True):
        groups.setdefault(frozenset(outlooks), []).append(aim.entity_id)
    for switched in (place.surely, place.maybe):
        note_switched(switched, call.aims, done=True)
    for group, entity_ids in groups.items():
        targets = addressees(call.action, call.data, entity_ids)
        line = _line(step, place, call.action, "call", targets)
        limits = sorted({it.limit for it in group if it.limit is not None})
        # What holds for every run. Only a danger sensor makes the others differ.
        outlook = asdict(min(group, key=lambda it: it.is_urgent))
        del outlook["limit"]
        yield (
            line
            | outlook
            | {
                "is_open": call.is_open,
                "may_be_urgent": any(it.is_urgent for it in group),
                "limits": limits[:1] + limits[1:][-1:],
            }
        )
