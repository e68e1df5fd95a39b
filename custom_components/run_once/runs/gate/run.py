"""A live run of an automation or script."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.script import (
    SCRIPT_MODE_RESTART,
    SCRIPT_MODE_SINGLE,
    Script,
    _ScriptRun,
)
from homeassistant.helpers.script_variables import ScriptRunVariables
from homeassistant.helpers.template import is_complex
from homeassistant.helpers.trace import TraceElement
from homeassistant.helpers.typing import ConfigType

from ...const import DOMAIN
from ...core.model.messages import How
from ...core.model.origin import Origin
from ...core.model.saved import Saved
from ..config.entities import AUTOMATION, was_deleted
from ..config.plan import Plan, fingerprint
from ..config.steps import Path, action_of, step_at, to_path
from . import snapshot
from .step import Block, Step

# In the variables, and so in the trace, of each run that Run Once has started.
REDELIVERED = "run_once_attempt"
_ONE_AT_A_TIME = (SCRIPT_MODE_RESTART, SCRIPT_MODE_SINGLE)
# Begins the name of a block that is the run of a called script.
CALLED = "@"
# Takes a response that a resumed run must not see.
UNUSED = "run_once_unused"

_NOT_SAVED = ("this", "context", REDELIVERED, UNUSED)


@dataclass(frozen=True, slots=True)
class PastStep:
    """A step that a run has taken, as recorded in the run's trace."""

    config: ConfigType
    action: str | None
    error: BaseException | None
    result: Mapping[str, Any]


@dataclass(eq=False, slots=True)
class Run:
    """A run of an automation or script."""

    hass: HomeAssistant
    entity: Entity
    script: Script
    plan: Plan
    native: _ScriptRun
    context: Context
    variables: ScriptRunVariables
    trace: dict[str, list[TraceElement]]
    key: str
    run_id: str
    # The variables that the trigger or the caller gave the run.
    first: dict[str, Any] = field(default_factory=dict)
    caller: Step | None = None
    root: Block = field(init=False)
    is_automation: bool = field(init=False)
    # The steps that are under way, by their paths.
    open_steps: dict[Path, Step] = field(default_factory=dict)
    # Whether the run has taken a step that a new start from the top would repeat.
    has_acted: bool = False
    # Values that are saved already, by their ids.
    _saved: dict[int, tuple[Any, Saved | None]] = field(default_factory=dict)
    _why_cut_off: How | None = None

    def __post_init__(self) -> None:
        """Note the run's variables, before any step changes the variables."""
        self.root = Block(self, "", (), None)
        self.is_automation = self.script.domain == AUTOMATION
        if not self.is_automation:
            given = dict(self.variables.local_scope)
        else:
            given = dict(next(iter(self.trace.values()))[0]._variables)
            # These are rendered anew, so that a replay uses a correction.
            trigger = self.trigger_config(given.get("trigger", {}))
            own = trigger["variables"].variables if "variables" in trigger else {}
            for name in defined_variables(self.entity).keys() - {*own, "trigger"}:
                given.pop(name, None)
        self.first = {k: v for k, v in given.items() if k not in _NOT_SAVED}

    @property
    def version(self) -> str:
        """A short text that changes when its automation or script is edited."""
        return version_of(self.entity, self.plan)

    def origin(self, path: Path = ()) -> Origin:
        """Return the origin of a claim at a step, or of the label's."""
        return Origin(
            domain=self.script.domain,
            item_id=self.entity.unique_id,
            entity_id=self.entity.entity_id,
            run_id=self.run_id,
            user_id=self.context.user_id,
            path="/".join(path),
        )

    @property
    def cut_off(self) -> bool:
        """Whether the run was told to stop. The trace may still say "finished"."""
        return self.native._stop.done()

    def why_cut_off(self) -> How:
        """Return why the run was told to stop. `ENDED` means not on purpose."""
        if self._why_cut_off is None:
            entry = self.entity.registry_entry
            renamed = entry is not None and entry.entity_id != self.entity.entity_id
            newer = any(not native._stop.done() for native in self.script._runs)
            if was_deleted(self.entity):
                self._why_cut_off = How.SWITCHED_OFF
            elif self.hass.is_stopping or self.script._unloaded or renamed:
                self._why_cut_off = How.ENDED
            elif self.caller is not None and self.caller.run.cut_off:
                self._why_cut_off = self.caller.run.why_cut_off()
            elif self.native._stop.result() or (
                newer and self.script.script_mode in _ONE_AT_A_TIME
            ):
                self._why_cut_off = How.REPLACED
            else:
                self._why_cut_off = How.SWITCHED_OFF
        return self._why_cut_off

    def stop(self) -> None:
        """Tell the run to stop."""
        stop_run(self.native, self.entity)

    def interrupt(self) -> None:
        """Stop the run as a reload would, so that its operation is resumed."""
        if not self.cut_off:
            self._why_cut_off = How.ENDED
            self.stop()

    async def ended(self) -> None:
        """Wait until its last step has ended."""
        await self.native._stopped.wait()

    def steps(self) -> list[PastStep]:
        """Return the steps that the run has taken, the latest first."""
        found = [
            (element, config)
            for path, elements in self.trace.items()
            if not path.startswith(("trigger", "condition"))
            and (config := step_at(self.script.sequence, to_path(path)))
            for element in elements
        ]
        found.sort(key=lambda item: item[0]._timestamp)
        return [
            PastStep(config, action_of(config), element._error, element._result or {})
            for element, config in reversed(found)
        ]

    def trigger_config(self, trigger: Mapping[str, Any]) -> ConfigType:
        """Return a trigger's configuration, which is empty for an unknown trigger."""
        entity: Any = self.entity
        configs = entity._trigger_config if self.is_automation else []
        index = str(trigger.get("idx"))
        known = index.isdigit() and int(index) < len(configs)
        return configs[int(index)] if known else {}

    def first_variables(self) -> dict[str, Any]:
        """Return the variables that the trigger or the caller gave the run."""
        return self.first

    def later_variables(self) -> dict[str, Any]:
        """Return the variables that a new run with the same trigger would not have."""
        defined = defined_variables(self.entity)
        return {
            name: value
            for name, value in self.variables.local_scope.items()
            if name not in _NOT_SAVED
            and self.first.get(name, self) is not value
            and (
                name in self.plan.assigned
                or name not in defined
                or is_complex(defined[name])
            )
        }

    def save(self, value: Any) -> Saved | None:
        """Return a value as text. A large value is converted only once in a run."""
        if known := self._saved.get(id(value)):
            return known[1]
        self.remember(value, saved := snapshot.save(value))
        return saved

    def restore(self, saved: Saved) -> Any:
        """Return a value that an earlier run saved."""
        value = snapshot.restore(saved)
        self.remember(value, saved)
        return value

    def remember(self, value: Any, saved: Saved | None) -> None:
        """Note the saved form of a value, or that the value cannot be saved."""
        if saved is None or len(saved.text) > snapshot.LARGE:
            # A loop may make a large value in each round.
            if len(self._saved) >= 16:
                del self._saved[next(iter(self._saved))]
            self._saved[id(value)] = value, saved


def stop_run(native: _ScriptRun, entity: Entity) -> None:
    """Tell a run to stop, and update its entity's state, which such a run does not."""

    async def update() -> None:
        await native._stopped.wait()
        entity.async_write_ha_state()

    if not native._stop.done():
        native._stop.set_result(None)
        entity.hass.async_create_task(update(), f"{DOMAIN} stop")


def defined_variables(entity: Any) -> dict[str, Any]:
    """Return the `variables` at the top of an automation, as they are written."""
    variables = entity._variables if entity.entity_id.startswith(AUTOMATION) else None
    return variables.variables if variables else {}


def version_of(entity: Entity, plan: Plan) -> str:
    """Return a short text that changes when an automation or script is edited."""
    defined = defined_variables(entity)
    return plan.version + fingerprint(defined) if defined else plan.version
