"""What can be known of a run before it acts, from its steps as written."""

from collections.abc import Iterator, Mapping
from datetime import time, timedelta
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from homeassistant.helpers.script import Script
from homeassistant.helpers.script_variables import ScriptVariables
from homeassistant.helpers.template import Template
from homeassistant.helpers.typing import ConfigType

from ...const import DOMAIN
from ...core.catalog.kinds import is_message
from ...core.live.route import Turn
from ...core.model.keys import digest
from .steps import (
    CLAIM,
    COMPLETE,
    IMPORT_ITEMS,
    REQUEST,
    SLEEP,
    VERIFY,
    VERIFY_STATE,
    Path,
    action_of,
    blocks,
    config_at,
    is_effect,
    is_within,
    tests_nothing,
    type_of,
    walk,
)
from .template_reader import TemplateUse, read_templates, templates

# These fields of a claim's response do not say whether the claim was granted.
_CLAIM_IDS = frozenset({"key", "token", "attempt", "idempotency_key"})


class Plan:
    """The facts about a script that the engine needs often."""

    def __init__(self, sequence: Any) -> None:
        """Read the steps. Facts that are rarely needed are computed on first use."""
        self.sequence = sequence
        self._steps = dict(walk(sequence))
        actions = {path: action_of(step) for path, step in self._steps.items()}
        self.claims = [path for path in actions if actions[path] == CLAIM]
        self.imports = [path for path in actions if actions[path] == IMPORT_ITEMS]
        self._shapes: dict[Path, str] = {}
        self._last: dict[Path, bool] = {}

    @cached_property
    def block_paths(self) -> dict[int, tuple[Path, Path]]:
        """For each inner list of steps, by its id: its step, and its place in that."""
        return {
            id(block): (path, within)
            for path, step in self._steps.items()
            for within, block in blocks(step)
        }

    @cached_property
    def verifications(self) -> dict[Path, bool]:
        """The loops and steps that verify, and whether each tests anything."""
        found: dict[Path, bool] = {}
        for path, step in self._steps.items():
            if (action := action_of(step)) in (VERIFY, VERIFY_STATE):
                whole = path
                if action == VERIFY and "repeat" in path:
                    whole = path[: len(path) - 1 - path[::-1].index("repeat")]
                found[whole] = found.get(whole, False) or self._tests(path)
        return found

    def _tests(self, path: Path) -> bool:
        """Whether a report depends on any condition. An empty list counts as true."""
        if path[-2:-1] not in (("then",), ("else",)):
            return True
        conditions = config_at(self.sequence, path[:-2])["if"]
        return not all(map(tests_nothing, conditions))

    @property
    def verification(self) -> Path | None:
        """The verification that follows the actions."""
        tested = [path for path, tests in self.verifications.items() if tests]
        return tested[-1] if tested else None

    @property
    def verifies_a_state(self) -> bool:
        """Whether the verification waits for an entity's state."""
        return action_of(self._steps.get(self.verification or (), {})) == VERIFY_STATE

    @cached_property
    def clean_up(self) -> tuple[Path, str] | None:
        """The sleep after which the clean-up begins, and that sleep's name."""
        for path, step in self._steps.items():
            data = step.get("data") if action_of(step) == SLEEP else None
            if isinstance(data, dict) and data.get("clean_up") is True:
                name = data.get("name")
                return path, str(getattr(name, "template", name)).strip()
        return None

    @cached_property
    def empty_ending(self) -> str | None:
        """The name of the last step, if it is a blueprint's input with no actions."""
        last = self.sequence[-1] if self.sequence else {}
        inner = [block for _, block in blocks(last)]
        if not inner or last.get("if") or any(any(walk(block)) for block in inner):
            return None
        return str(last.get("alias", len(self.sequence)))

    def way_to(self, path: Path | None) -> list[Turn]:
        """Return the steps that lead to a step, and then that step itself."""
        way = []
        within: Path | None = None
        while path:
            block = "/".join(within) if within else None
            way.append(Turn(path[-1], type_of(self._steps[path]), block))
            outer = config_at(self.sequence, path[:-1])
            path, within = self.block_paths.get(id(outer), ((), None))
        return way[::-1]

    @cached_property
    def effects(self) -> tuple[str, ...]:
        """The actions of the steps that have an effect. Some are not known by name."""
        steps = self._steps.values()
        return tuple(action_of(step) or "" for step in steps if is_effect(step))

    def effect_steps(self) -> list[tuple[str, Any]]:
        """Return the steps that have an effect, each with its place."""
        steps = self._steps.items()
        return [("/".join(path), step) for path, step in steps if is_effect(step)]

    def is_message(self, path: Path) -> bool:
        """Whether a step sends a message to a person."""
        return is_message(action_of(self._steps.get(path, {})) or "")

    def is_check(self, path: Path) -> bool:
        """Whether a step belongs to a verification."""
        return any(is_within(path, whole) for whole in self.verifications)

    @cached_property
    def _use(self) -> TemplateUse:
        """The variables and functions that the steps' templates use."""
        return read_templates(templates(self.sequence))

    @cached_property
    def reads_resumed(self) -> bool:
        """Whether a template asks a claim's response if the run was resumed."""
        names = (self._steps[path].get("response_variable") for path in self.claims)
        return any(self._use.names_field(name, "resumed") for name in names if name)

    def tests_answer(self, claim: Path) -> bool:
        """Whether any step can act on a claim's answer."""
        name = self._steps[claim].get("response_variable")
        # A custom template might read the answer, but must not let a duplicate act.
        read = (fields for variable, *fields in self._use.paths if variable == name)
        return any(_CLAIM_IDS.isdisjoint(fields[:1]) for fields in read)

    def response_in_use(self, path: Path) -> str | None:
        """Return the variable for a step's response, if any step reads the variable."""
        name: str | None = self._steps[path].get("response_variable")
        used = name is not None and (self._use.may_read(name) or name in self._returned)
        return name if used else None

    def reads_field(self, path: Path, field: str) -> bool:
        """Whether any step asks a step's response for a field by its name."""
        name: str | None = self._steps[path].get("response_variable")
        return name is not None and self._use.names_field(name, field)

    @cached_property
    def _returned(self) -> set[str | None]:
        """The variables that a `stop` gives to the script's caller."""
        stops = (step for step in self._steps.values() if "stop" in step)
        return {step.get("response_variable") for step in stops}

    def shares_response(self, path: Path) -> bool:
        """Whether the variable for a step's response is also set elsewhere or again."""
        name = self._steps[path].get("response_variable")
        return "repeat" in path or any(
            name in config["variables"].variables
            if "variables" in config
            else "stop" not in config and config.get("response_variable") == name
            for at, config in self._steps.items()
            if at != path
        )

    @cached_property
    def assigned(self) -> set[str]:
        """The variables that its steps set."""
        return {name for step in self._steps.values() for name in _set_by(step)}

    def fetched(self, *, by_look_up: bool) -> set[str]:
        """Return the variables that may hold news: a look-up's, or any response too."""
        # Home Assistant sets `wait` after each wait.
        return {"wait"} | {
            name
            for path, step in self._steps.items()
            if action_of(step) != VERIFY
            and (self.is_check(path) or (is_effect(step) and not by_look_up))
            for name in _set_by(step)
        }

    def request_number(self, path: Path) -> int:
        """Return which of the script's requests a step is, counting from 1."""
        requests = [
            at
            for at, step in self._steps.items()
            if at == path or (action_of(step) == REQUEST and not self.is_check(at))
        ]
        return requests.index(path) + 1

    def shape(self, path: Path) -> str:
        """Return a short text that changes when a step is edited.

        What is inside a step has shapes of its own, and a claim's settings may change.
        """
        if path not in self._shapes:
            if (step := self._steps.get(path)) is None:
                return ""
            if any(blocks(step)):
                self._shapes[path] = type_of(step)
            elif (action_of(step) or "").startswith(DOMAIN) and not is_effect(step):
                self._shapes[path] = step["action"]
            else:
                fields = {k: v for k, v in step.items() if k not in ("alias", "note")}
                self._shapes[path] = fingerprint(fields)
        return self._shapes[path]

    @cached_property
    def version(self) -> str:
        """A short text that changes when any step is edited."""
        return fingerprint(self.sequence)

    def is_last_effect(self, path: Path) -> bool:
        """Whether no effect can come between a step and its record or verification."""
        if path not in self._last:
            self._last[path] = not any(map(is_effect, self._after(path)))
        return self._last[path]

    def _after(self, path: Path) -> Iterator[ConfigType]:
        """Yield the steps that may run after or beside a step, up to the record."""
        while path:
            block, index = path[:-1], int(path[-1])
            for at, step in walk(config_at(self.sequence, block), block):
                if int(at[len(block)]) > index:
                    if at in self.verifications or action_of(step) == COMPLETE:
                        return
                    yield step
            if not block:
                return
            outer, _ = self.block_paths[id(config_at(self.sequence, block))]
            claimed = any(is_within(claim, block) for claim in self.claims)
            if type_of(self._steps[outer]) in ("repeat", "parallel"):
                if claimed:
                    return
                repeats = "repeat" in self._steps[outer]
                for at, step in self._steps.items():
                    if is_within(at, outer) and (repeats or not is_within(at, block)):
                        yield step
            path = outer


def _set_by(step: ConfigType) -> list[str]:
    """Return the variables that a step sets."""
    if "variables" in step:
        return list(step["variables"].variables)
    return [step["response_variable"]] if "response_variable" in step else []


_PLANS: WeakKeyDictionary[Script, Plan] = WeakKeyDictionary()


def plan_of(script: Script) -> Plan:
    """Return a script's plan. An edit makes a new script, so this is kept."""
    if (plan := _PLANS.get(script)) is None:
        plan = _PLANS[script] = Plan(script.sequence)
    return plan


def fingerprint(config: Any) -> str:
    """Return a short text for a piece of configuration, the same after a restart."""
    return digest(_plain(config))[:8]


def _plain(value: Any) -> Any:
    match value:
        case Template():
            return value.template
        case ScriptVariables():
            return _plain(value.variables)
        case Mapping():
            return {str(_plain(name)): _plain(item) for name, item in value.items()}
        case list() | tuple():
            return list(map(_plain, value))
        case set() | frozenset():
            return sorted(map(str, value))
        case None | str() | int() | float() | time() | timedelta():
            return str(value)
    # Its own text may hold its address.
    return type(value).__name__
