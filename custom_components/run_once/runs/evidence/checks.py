"""Says why a verification's look-up or test proves nothing, if it does not."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from jinja2 import UndefinedError

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.exceptions import TemplateError
from homeassistant.helpers import condition
from homeassistant.helpers.template import Template

from ...core.catalog.calls import CallResult
from ..config.steps import config_at, to_path
from ..config.template_reader import templates
from ..gate.run import Step
from .errors import describe

# For a look-up, these mean "not found".
NOT_THERE = frozenset({HTTPStatus.NOT_FOUND, HTTPStatus.GONE})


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


def flaw_in_test(report: Step, *, found: bool) -> str | None:
    """Return why the test that a step reports proves nothing, or else None.

    It tests again, strictly: Home Assistant takes `misspelt == 1` for plain false.
    """
    hass = report.run.hass
    variables = dict(report.variables)
    entity_ids: set[str] = set()
    tested: list[Any] = [report.config.get("data")]
    for config, error in _conditions(report):
        if error is not None:
            return "A condition of the verification raised an error"
        if "conditions" not in config:
            tested.append(config)
            entity_ids |= condition.async_extract_entities(config)
    for template in templates(tested):
        strict = Template(template.template, hass)
        try:
            info = strict.async_render_to_info(variables, strict=True)
            info.result()
        except TemplateError as err:
            if isinstance(err.__cause__, UndefinedError):
                return f"The verification reads something undefined: {describe(err)}"
            return "A template of the verification raised an error"
        entity_ids |= info.entities
    silent = (STATE_UNAVAILABLE,) if found else (STATE_UNAVAILABLE, STATE_UNKNOWN)
    for entity_id in sorted(entity_ids):
        if (state := hass.states.get(entity_id)) is None or state.state in silent:
            return f"The verification reads {entity_id}, which has no state"
    return None


def _conditions(report: Step) -> Iterator[tuple[dict[str, Any], BaseException | None]]:
    """Yield the conditions that were tested by the `if` around a report."""
    if report.path[-2:-1] not in (("then",), ("else",)):
        return
    run = report.run
    prefix = report.element.path.rsplit("/", 2)[0]
    began = run.trace[prefix][-1]._timestamp
    for path, elements in list(run.trace.items()):
        # Conditions after a false one are not tested, and may well be undefined.
        if path.startswith(f"{prefix}/if/") and elements[-1]._timestamp >= began:
            config = config_at(run.script.sequence, to_path(path))
            if isinstance(config, dict) and config.get("enabled") is not False:
                yield config, elements[-1]._error
