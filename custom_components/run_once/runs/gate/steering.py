"""Change what one step of one run does, while it is at the gate.

Each function gives that run a copy of the step. The automation is never changed.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import Any, override

import probatio

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import valid_entity_id
from homeassistant.exceptions import ConditionError, HomeAssistantError, TemplateError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.script import Script
from homeassistant.helpers.template import Template, render_complex

from ..config.template_reader import read_templates
from .run import UNUSED
from .step import Step

# What a template in a claim gives in place of raising an error.
TEMPLATE_FAILED = "(the template raised an error)"
_NO_VALUE = (STATE_UNAVAILABLE, STATE_UNKNOWN)


class _Constant(Template):
    """Gives a value unchanged, so that data is never rendered or copied."""

    __slots__ = ("_value",)

    def __init__(self, step: Step, value: Any) -> None:
        super().__init__("", step.run.hass)
        self._value = value

    @override
    def async_render(self, *args: Any, **kwargs: Any) -> Any:
        return self._value


class _Lenient(Template):
    """Gives `TEMPLATE_FAILED` if its template raises an error."""

    __slots__ = ("_inner",)

    def __init__(self, inner: Template) -> None:
        super().__init__("", inner.hass)
        self._inner = inner

    @override
    def async_render(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return self._inner.async_render(*args, **kwargs)
        except TemplateError:
            return TEMPLATE_FAILED


class _Raising(Template):
    """Raises its text as an error, in place of giving a value."""

    __slots__ = ()

    @override
    def async_render(self, *args: Any, **kwargs: Any) -> Any:
        raise HomeAssistantError(self.template)


class _Test:
    """Stands for a condition."""

    def __init__(self, check: Callable[..., bool | None]) -> None:
        self.async_check = check


class _StandIn:
    """Replaces a run's script during a single step, to change the conditions."""

    script: Script
    # Gives the tests for a branch, such as "then", in place of its own.
    _change: Callable[[str, list[Any]], list[Any]]

    def __init__(self, script: Script, change: Callable[..., list[Any]]) -> None:
        vars(self).update(script=script, _change=change)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.script, name)

    @override
    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self.script, name, value)

    async def _async_get_condition(self, *args: Any, **kwargs: Any) -> Any:
        test = await self.script._async_get_condition(*args, **kwargs)
        return self._change("", [test])[0]

    async def _async_get_if_data(self, step: int) -> Any:
        data = await self.script._async_get_if_data(step)
        return data | {"if_conditions": self._change("then", data["if_conditions"])}

    async def _async_get_choose_data(self, step: int) -> Any:
        data = await self.script._async_get_choose_data(step)
        choices = [
            (self._change(f"choose/{index}/sequence", tests), script)
            for index, (tests, script) in enumerate(data["choices"])
        ]
        return data | {"choices": choices}


def _change_tests(step: Step, change: Callable[[str, list[Any]], list[Any]]) -> None:
    if isinstance(script := step.native._script, Script):
        step.native._script = _StandIn(script, change)  # type: ignore[assignment]


def _set(step: Step, **fields: Any) -> None:
    step.native._action = {**step.native._action, **fields}


def skip(step: Step) -> None:
    """Make a step do nothing. The trace shows the step as disabled."""
    _set(step, enabled=False)


def stop(step: Step, why: str) -> None:
    """End the run in place of a step. The trace shows why."""
    step.native._action = {"stop": why}


def call(step: Step, action: str, data: Mapping[str, Any]) -> None:
    """Have a step make a call with data that has been rendered already."""
    kept = ("alias", "continue_on_error", "response_variable")
    step.native._action = {
        **{name: value for name, value in step.native._action.items() if name in kept},
        "action": action,
        "data": _Constant(step, dict(data)),
    }


def drop_response(step: Step) -> None:
    """Keep a call from changing the variable for its response."""
    if "response_variable" in step.config:
        _set(step, response_variable=UNUSED)


def fail(step: Step, why: str) -> None:
    """Have a step raise an error in place of making its call."""
    kept = {
        k: value for k, value in step.native._action.items() if k == "continue_on_error"
    }
    step.native._action = kept | {"action": _Raising(why, step.run.hass)}


def as_steered(step: Step) -> dict[str, Any]:
    """Return a step's configuration, with Run Once's changes applied."""
    return step.native._action


def halt_again(step: Step) -> None:
    """Make a step only repeat its earlier `stop` or error, without acting."""
    goes_on = any(outer.config.get("continue_on_error") for outer in step.outwards())
    if step.is_wait or (step.called == "assist_satellite.ask_question" and not goes_on):
        stop(step, "It timed out before the run was resumed")
    elif step.type != "stop":
        fail(step, "This step failed before the run was resumed")


def go_on_after_error(step: Step) -> None:
    """Keep an error of a step from ending its run."""
    step.may_raise = True
    # The step has read this before it came to the gate.
    assert step.frame is not None
    step.frame.f_locals["continue_on_error"] = True
    _set(step, continue_on_error=True)


def tolerate_templates(step: Step) -> None:
    """Have a step make its call even if a template in its data raises an error."""

    def lenient(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: lenient(item) for name, item in value.items()}
        if isinstance(value, list):
            return list(map(lenient, value))
        dynamic = isinstance(value, Template) and not value.is_static
        return _Lenient(value) if dynamic else value

    if isinstance(data := step.config.get("data"), dict):
        _set(step, data=lenient(data))


def fix_enabled(step: Step) -> None:
    """Render a step's `enabled` now, to know whether the step will act."""
    enabled = step.native._action.get("enabled", True)
    # The step raises any error again, and says so.
    with suppress(TemplateError):
        if isinstance(enabled, Template):
            _set(step, enabled=(enabled := bool(enabled.async_render(step.variables))))
    step.enabled = enabled is not False


def action_called(step: Step) -> str | None:
    """Return the action that a step is about to call, rendering any template."""
    action = step.config.get("action") or step.config.get("service_template")
    if isinstance(action, Template):
        with suppress(TemplateError):
            return str(action.async_render(step.variables)).lower()
    return action if isinstance(action, str) else None


def take_branch(step: Step, name: str) -> None:
    """Have an `if` or a `choose` take a branch, whatever its conditions say."""
    _set(step, enabled=True)
    _change_tests(step, lambda branch, _: [_Test(lambda **_: branch == name)])


def watch_conditions(step: Step) -> None:
    """Note any error in a condition, which Home Assistant treats as false."""

    def watched(test: Any) -> _Test:
        def check(**kwargs: Any) -> bool | None:
            try:
                return test.async_check(**kwargs)  # type: ignore[no-any-return]
            except ConditionError as err:
                step.condition_error = err
                raise

        return _Test(check)

    _change_tests(step, lambda _, tests: list(map(watched, tests)))


def fix_wait(step: Step, seconds: float | None = None) -> float | None:
    """Set or render the length of a wait.

    Return the length, or None if the wait has no limit.
    """
    field = "delay" if step.type == "delay" else "timeout"
    if field not in step.config:
        return None
    if seconds is None:
        try:
            written = render_complex(step.config[field], step.variables)
            seconds = cv.positive_time_period(written).total_seconds()
        except HomeAssistantError, probatio.Invalid:
            # The step will raise and report the same error.
            return 0
    _set(step, **{field: seconds})
    return seconds


def wait_at_least(step: Step, seconds: float) -> None:
    """Lengthen a wait whose limit has been set, and is nearer than that."""
    for field in ("delay", "timeout"):
        if isinstance(left := step.native._action.get(field), int | float):
            _set(step, **{field: max(left, seconds)})


def wait_for(step: Step, triggers: list[dict[str, Any]]) -> None:
    """Give a `wait_for_trigger` other triggers."""
    _set(step, wait_for_trigger=triggers)


def wait_for_values(step: Step) -> bool:
    """Keep entities that have no state yet from ending a `wait_template`.

    Return whether it reads any. One that asks about such states is left as it is.
    """
    template = step.config.get("wait_template")
    if template is None or read_templates(template).asks_about_absence:
        return False
    hass = step.run.hass
    read = template.async_render_to_info(dict(step.variables)).entities
    tests = [
        f"has_value('{entity_id}')"
        for entity_id in filter(valid_entity_id, read)
        if (state := hass.states.get(entity_id)) is None or state.state in _NO_VALUE
    ]
    if tests:
        source = f"{{% if {' and '.join(tests)} %}}{template.template}{{% endif %}}"
        _set(step, wait_template=Template(source, hass))
    return bool(tests)


def fix_loop(step: Step) -> None:
    """Render a loop's items or count now, so that they are known for a resume."""
    repeat = step.config["repeat"]
    for field, kind in (("for_each", list), ("count", int)):
        # The step raises any error again, and says so.
        with suppress(KeyError, TemplateError, TypeError, ValueError):
            value = render_complex(repeat[field], step.variables)
            value = int(value) if kind is int else value
            if isinstance(value, kind):
                step.items = value
                _set(step, repeat=repeat | {field: _Constant(step, value)})


def take_rounds(
    step: Step, rounds: Sequence[dict[str, Any]], *, then_go_on: bool
) -> None:
    """Make a loop take these rounds, and perhaps the rounds after the last."""
    repeat, after = step.config["repeat"], rounds[-1]["index"]
    later: Iterator[dict[str, Any]] = iter(())
    total = len(rounds)
    if then_go_on and step.items is not None:
        length = step.items if isinstance(step.items, int) else len(step.items)
        later = (_round(index, length, step.items) for index in count(after + 1))
        total += length - after
    elif then_go_on:
        later = (_round(index) for index in count(after + 1))
    step.planned_rounds = chain(rounds, later)
    _set(step, enabled=True)
    if step.items is not None or not then_go_on:
        _set(step, repeat={"count": total, "sequence": repeat["sequence"]})
        return

    def planned(test: Any) -> _Test:
        def check(**kwargs: Any) -> bool | None:
            if step.rounds < len(rounds):
                return "while" in repeat
            if "while" in repeat:
                index = after + 1 + step.rounds - len(rounds)
                step.variables.define_local("repeat", _round(index))
            return test.async_check(**kwargs)  # type: ignore[no-any-return]

        return _Test(check)

    _change_tests(step, lambda _, tests: list(map(planned, tests)))


def _round(index: int, length: int = 0, items: Any = None) -> dict[str, Any]:
    """Return the variable `repeat` in the form that Home Assistant gives."""
    repeat: dict[str, Any] = {"first": index == 1, "index": index}
    if length:
        repeat["last"] = index == length
    if isinstance(items, list) and items[index - 1] is not None:
        repeat["item"] = items[index - 1]
    return repeat


def restore_variables(step: Step, variables: Mapping[str, Any]) -> None:
    """Give a block its earlier variables, at the block's first step."""
    for name, value in variables.items():
        if step.block.is_parallel:
            step.variables.assign_parallel_protected(name, value)
        else:
            step.variables[name] = value
