"""What can be known of a run before it acts, from its steps as written."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from homeassistant.core import HomeAssistant
from homeassistant.helpers.script import Script
from homeassistant.helpers.typing import ConfigType

from .config import (
    CLAIM,
    COMPLETE,
    VERIFY,
    VERIFY_STATE,
    Path,
    action_of,
    blocks,
    config_at,
    is_effect,
    is_within,
    side_by_side,
    walk,
)
from .entities import script_of, with_item_id

_MANY = 2
_MAX_SCRIPT_DEPTH = 8


@dataclass(frozen=True, slots=True)
class Plan:
    """Where a run verifies."""

    # The loops that look for the effect. Nothing in them is an effect.
    looks: tuple[Path, ...]
    # The steps that report a look which really tests something.
    reports: tuple[Path, ...]

    def is_look(self, path: Path) -> bool:
        """Whether a step belongs to a verification."""
        return any(is_within(path, look) for look in self.looks)


_PLANS: WeakKeyDictionary[Script, Plan] = WeakKeyDictionary()


def plan_of(script: Script) -> Plan:
    """Return a script's plan. An edit makes a new script, so this is kept."""
    if (plan := _PLANS.get(script)) is None:
        looks, reports = set(), []
        for path, step in walk(script.sequence):
            if action_of(step) == VERIFY and "repeat" in path:
                looks.add(path[: len(path) - 1 - path[::-1].index("repeat")])
            if action_of(step) in (VERIFY, VERIFY_STATE) and _tests(script, path):
                reports.append(path)
        plan = _PLANS[script] = Plan(tuple(looks), tuple(reports))
    return plan


def _tests(script: Script, path: Path) -> bool:
    """Whether a report depends on any condition. An empty list of them is true."""
    if path[-2:-1] not in (("then",), ("else",)):
        return True
    conditions = config_at(script.sequence, path[:-2])["if"]
    return any(condition.get("enabled") is not False for condition in conditions)


def looks_before_acting(script: Script, claim: Path) -> bool:
    """Whether the run that follows a claim can verify before its first effect."""
    plan = plan_of(script)
    if not plan.reports:
        return False
    claimed = False
    for path, step in walk(script.sequence):
        if claimed and path in plan.reports:
            return True
        if claimed and is_effect(step) and not plan.is_look(path):
            return False
        claimed = claimed or path == claim
    return False


def has_single_effect(hass: HomeAssistant, script: Script, claim: Path) -> bool:
    """Whether one effect at most can come between a claim and its record."""
    plan = plan_of(script)
    effects = 0
    # The rest of the claim's own block, then the rest of each block around it.
    for length in range(len(claim), 0, -1):
        prefix = claim[: length - 1]
        steps = config_at(script.sequence, prefix)
        if not isinstance(steps, list) or prefix[-1:] in (("choose",), ("parallel",)):
            continue
        for index in range(int(claim[length - 1]) + 1, len(steps)):
            if action_of(steps[index]) == COMPLETE:
                return effects < _MANY
            effects += _effects(hass, plan, steps[index], (*prefix, str(index)), 0)
    return effects < _MANY


def _effects(
    hass: HomeAssistant, plan: Plan, step: ConfigType, path: Path, depth: int
) -> int:
    """Return the most effects that a step can have."""
    if step.get("enabled") is False or plan.is_look(path):
        return 0
    if is_effect(step):
        return _effects_of_call(hass, step, depth)
    counts = [
        _effects_of_block(hass, plan, block, path + within, depth)
        for within, block in blocks(step)
    ]
    if "repeat" in step:
        return sum(counts) * _MANY
    return sum(counts) if "parallel" in step else max(counts, default=0)


def _effects_of_block(
    hass: HomeAssistant, plan: Plan, steps: Any, prefix: Path, depth: int
) -> int:
    return sum(
        _effects(hass, plan, step, (*prefix, str(index)), depth)
        for index, step in enumerate(steps)
    )


def _effects_of_call(hass: HomeAssistant, step: ConfigType, depth: int) -> int:
    if "action" not in step and "service_template" not in step:
        return 1
    domain, _, name = (action_of(step) or "").partition(".")
    if domain not in ("", "automation", "script"):
        return 1
    # Steps that cannot be read from here may be any number.
    entity = with_item_id(hass, domain, name) if domain == "script" else None
    script = script_of(entity)
    if script is None or depth == _MAX_SCRIPT_DEPTH:
        return _MANY
    return _effects_of_block(hass, plan_of(script), script.sequence, (), depth + 1)


def acts_beside(script: Script, claim: Path) -> bool:
    """Whether a branch that runs beside a claim acts with no claim of its own."""
    if "parallel" not in claim:
        return False
    claimed: list[Path] = []
    for path, step in walk(script.sequence):
        if not side_by_side(path, claim):
            continue
        if action_of(step) == CLAIM:
            claimed.append(path)
        elif is_effect(step) and all(side_by_side(path, it) for it in claimed):
            return True
    return False
