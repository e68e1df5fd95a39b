"""Says why a verification's look-up or test proves nothing, if it does not."""

from collections.abc import Iterator
from http import HTTPStatus
from itertools import takewhile
import re
from typing import Any

from jinja2 import UndefinedError

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.exceptions import TemplateError
from homeassistant.helpers import condition
from homeassistant.helpers.template import Template
from homeassistant.helpers.typing import ConfigType

from ...core.catalog.calls import CallResult
from ..config.steps import config_at, tests_nothing, to_path
from ..config.template_reader import read_templates, templates
from ..gate.step import Step
from .errors import describe

# For a look-up, these mean "not found".
NOT_THERE = frozenset({HTTPStatus.NOT_FOUND, HTTPStatus.GONE})

_NOT_ABOUT_STATES = frozenset({"sun", "template", "time", "trigger"})
_BRANCH = re.compile(r"(?P<step>.+)/(then|else|default|choose/\d+/sequence)/\d+")
_TEST = re.compile(r"/(if|choose/\d+/conditions)/")
_NO_ANSWER = (
    "A template of the check is constant, or gives neither true nor false. "
    "Put the whole test inside {{ and }}"
)
_READS_NOTHING = "The check reads neither an entity nor the response of a look-up"


def flaw_in_look_up(step: Step, result: CallResult | None) -> str | None:
    """Return why a step of a verification makes the check unreliable, if so."""
    if result is not None and step.element.template_errors:
        return "A template in the look-up reads something undefined"
    if result is not None and result.status in NOT_THERE:
        return None
    if step.error is not None:
        return describe(step.error)
    if result is None:
        return None
    if missed := [target.entity_id for target in result.targets if not target.reached]:
        return f"The look-up reads {missed[0]}, which is unavailable"
    return result.failure.error if result.failure else None


def judge_test(report: Step, *, found: bool) -> tuple[bool, str | None]:
    """Return whether a reported test found the effect, and any flaw in that answer."""
    tested = list(_conditions(report))
    if any(error is not None for _, error in tested):
        return found, "A condition of the verification raised an error"
    blank = set(map(id, _last_blank_rows(report)))
    # A test that came as far as those rows has passed every real condition.
    found |= any(id(config) in blank for config, _ in tested)
    tests = [it for it, _ in tested if id(it) not in blank and not it.get("conditions")]
    return found, _flaw_in_tests(report, tests, found=found)


def _last_blank_rows(report: Step) -> Iterator[ConfigType]:
    """Yield the blank rows at the end of the `if` whose `else` holds a report."""
    if report.path[-2:-1] == ("else",):
        rows = config_at(report.run.script.sequence, report.path[:-2])["if"]
        yield from takewhile(tests_nothing, reversed(rows))


def _flaw_in_tests(report: Step, tests: list[ConfigType], *, found: bool) -> str | None:
    """Test again, strictly: Home Assistant takes `misspelt == 1` for plain false."""
    if any(map(tests_nothing, tests)):
        return "The check has a blank condition"
    hass, data = report.run.hass, report.config.get("data")
    variables = dict(report.variables)
    answers = [it["value_template"] for it in tests if it["condition"] == "template"]
    entity_ids = set[str]().union(*map(condition.async_extract_entities, tests))
    reads_states = any(it["condition"] not in _NOT_ABOUT_STATES for it in tests)
    for template in templates([data, tests]):
        strict = Template(template.template, hass)
        try:
            info = strict.async_render_to_info(variables, strict=True)
            result = info.result()
        except TemplateError as err:
            if isinstance(err.__cause__, UndefinedError):
                return f"The verification reads something undefined: {describe(err)}"
            return "A template of the verification raised an error"
        if template in answers and not _is_an_answer(template, result):
            return _NO_ANSWER
        entity_ids |= info.entities
        reads_states |= bool(info.entities or info.domains or info.all_states)
    silent = (STATE_UNAVAILABLE,) if found else (STATE_UNAVAILABLE, STATE_UNKNOWN)
    for entity_id in sorted(entity_ids):
        if (state := hass.states.get(entity_id)) is None or state.state in silent:
            return f"The verification reads {entity_id}, which has no state"
    # A call's own response can show that the call worked, but never that it did not.
    fetched = report.run.plan.fetched(by_look_up=not found) & variables.keys()
    use = read_templates([data, tests])
    return None if reads_states or any(map(use.may_read, fetched)) else _READS_NOTHING


def _is_an_answer(template: Template, result: Any) -> bool:
    """Whether a template gave true or false. Any other text would count as false."""
    is_constant = read_templates(template).is_constant
    return not is_constant and (not result or str(result).lower() in ("true", "false"))


def _conditions(report: Step) -> Iterator[tuple[ConfigType, BaseException | None]]:
    """Yield the conditions that were tested by the `if` or `choose` around a report."""
    if (branch := _BRANCH.fullmatch(report.element.path)) is None:
        return
    run, prefix = report.run, branch["step"]
    began = run.trace[prefix][-1]._timestamp
    for path, elements in list(run.trace.items()):
        is_test = path.startswith(prefix) and _TEST.match(path, len(prefix))
        # Conditions after a false one are not tested, and may well be undefined.
        if is_test and elements[-1]._timestamp >= began:
            config = config_at(run.script.sequence, to_path(path))
            if isinstance(config, dict) and config.get("enabled") is not False:
                yield config, elements[-1]._error
