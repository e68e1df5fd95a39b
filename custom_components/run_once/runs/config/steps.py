"""Find the way around the steps of an automation or script, as configured."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType

from ...const import DOMAIN

# A step's place as the trace names it, such as ("2", "then", "0").
type Path = tuple[str, ...]

IMPORT_ITEMS = f"{DOMAIN}.import_items"
CLAIM = f"{DOMAIN}.claim"
COMPLETE = f"{DOMAIN}.complete"
REQUEST = f"{DOMAIN}.request"
SLEEP = f"{DOMAIN}.sleep"
VERIFY = f"{DOMAIN}.verify"
VERIFY_STATE = f"{DOMAIN}.verify_state"

_OUR_EFFECTS = frozenset({REQUEST, f"{DOMAIN}.send_alert"})
_EFFECT_TYPES = frozenset(
    {
        cv.SCRIPT_ACTION_ACTIVATE_SCENE,
        cv.SCRIPT_ACTION_CALL_SERVICE,
        cv.SCRIPT_ACTION_DEVICE_AUTOMATION,
        cv.SCRIPT_ACTION_FIRE_EVENT,
    }
)
_CONDITION_LISTS = frozenset({"if", "conditions", "while", "until"})


@lru_cache(maxsize=1024)
def to_path(trace_path: str) -> Path:
    """Return a path without its first part, which only names the kind of run."""
    return tuple(trace_path.split("/")[1:])


def config_at(sequence: Any, path: Path) -> Any:
    """Return the step or condition at a path; none if the path leads elsewhere."""
    node = sequence
    for part in path:
        if isinstance(node, list):
            # An `if` calls its list of conditions "condition" in the trace.
            if part == "condition":
                continue
            if not part.isdigit() or int(part) >= len(node):
                return None
            node = node[int(part)]
        elif isinstance(node, dict):
            node = node.get(part)
        else:
            return None
    return node


def step_at(sequence: Any, path: Path) -> ConfigType | None:
    """Return the step at a path; none for a condition or an option within a step."""
    if not path or not path[-1].isdigit() or not _CONDITION_LISTS.isdisjoint(path):
        return None
    if "choose" in path[-2:]:
        return None
    node = config_at(sequence, path)
    return node if isinstance(node, dict) else None


def blocks(step: ConfigType) -> Iterator[tuple[Path, list[ConfigType]]]:
    """Yield the lists of steps directly within a step."""
    for name in ("then", "else", "default", "sequence"):
        if isinstance(step.get(name), list):
            yield (name,), step[name]
    for name in ("choose", "parallel"):
        for index, branch in enumerate(step.get(name, ())):
            yield (name, str(index), "sequence"), branch["sequence"]
    if "repeat" in step:
        yield ("repeat", "sequence"), step["repeat"]["sequence"]


def walk(sequence: Any, prefix: Path = ()) -> Iterator[tuple[Path, ConfigType]]:
    """Yield each step that is not disabled, in the order written."""
    for index, step in enumerate(sequence):
        if step.get("enabled") is not False:
            path = (*prefix, str(index))
            yield path, step
            for within, block in blocks(step):
                yield from walk(block, path + within)


def action_of(step: ConfigType) -> str | None:
    """Return the action that a step calls, unless the action is a template."""
    action = step.get("action")
    return action if isinstance(action, str) else None


def type_of(step: ConfigType) -> str:
    """Return Home Assistant's name for the type of a step, such as "delay"."""
    return cv.determine_script_action(step)


def is_effect(step: ConfigType) -> bool:
    """Whether a step can change something outside its run."""
    if action := action_of(step):
        return action in _OUR_EFFECTS or not action.startswith(f"{DOMAIN}.")
    return type_of(step) in _EFFECT_TYPES


def tests_nothing(condition: ConfigType) -> bool:
    """Whether a condition is disabled, or is a row that the editor left blank."""
    if condition.get("enabled") is False:
        return True
    if condition["condition"] == "template":
        return not condition["value_template"].template.strip()
    return condition.get("conditions") == []


def is_within(path: Path, outer: Path) -> bool:
    """Whether a step is, or lies inside, another."""
    return path[: len(outer)] == outer


def goes_on_after_error(sequence: Any, path: Path) -> bool:
    """Whether a step, or a step around the step, has `continue_on_error`."""
    around = (config_at(sequence, path[: depth + 1]) for depth in range(len(path)))
    return any(isinstance(it, dict) and it.get("continue_on_error") for it in around)
