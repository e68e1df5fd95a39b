"""Classifies the error of a step or a call, given which integrations are set up."""

from dataclasses import replace

from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import CoreState, HomeAssistant
from homeassistant.exceptions import ServiceNotFound, ServiceValidationError
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import slugify

from ...core.catalog.calls import Call, Covers, Problem
from ...core.model.failures import Cause, Doubt, Failure
from .errors import describe, problem_of

_SETTING_UP = (ConfigEntryState.SETUP_RETRY, ConfigEntryState.SETUP_IN_PROGRESS)
# These check that they have a connection first, and raise at once if they have none.
_CHECK_THE_CONNECTION = frozenset({"mobile_app", "mqtt"})


def failure_before_call(
    hass: HomeAssistant, config: ConfigType, error: BaseException
) -> Failure:
    """Return the failure of a step that raised an error without making a call."""
    problem = problem_of(error)
    if "device_id" in config and problem.covers is Covers.REQUEST:
        # Some device actions talk to their device without a call.
        return replace(problem.failure, doubt=Doubt.UNCERTAIN)
    early = isinstance(error, ServiceNotFound) and (
        _is_starting(hass) or _is_setting_up(hass, f"{error.domain}.{error.service}")
    )
    return Failure(describe(error), Cause.OUTAGE if early else Cause.MISTAKE)


def problem_of_call(
    hass: HomeAssistant, call: Call, serving: set[str], error: BaseException
) -> Problem:
    """Return the problem that a call's error stands for."""
    problem = problem_of(error, call.action)
    outage = replace(problem.failure, cause=Cause.OUTAGE)
    if problem.covers is Covers.INPUT:
        # Integrations also say in this way that they are not yet loaded.
        early = isinstance(error, ServiceValidationError) and (
            _is_starting(hass) or _is_setting_up(hass, call.action)
        )
        return replace(problem, failure=outage) if early else problem
    if (
        problem.covers is Covers.REQUEST
        and call.instant
        and (serving & _CHECK_THE_CONNECTION or _is_setting_up(hass, call.action))
    ):
        return replace(problem, failure=replace(outage, doubt=Doubt.NONE))
    return problem


def _is_starting(hass: HomeAssistant) -> bool:
    return hass.state is not CoreState.running


def _is_setting_up(hass: HomeAssistant, action: str) -> bool:
    """Return whether an action's integration is still trying to set itself up."""
    domain, _, name = action.partition(".")
    return any(
        entry.domain == domain
        # A `notify` action is named after its integration or its entry.
        or (
            domain == "notify" and name.startswith((entry.domain, slugify(entry.title)))
        )
        for entry in hass.config_entries.async_entries()
        if entry.state in _SETTING_UP
    )
