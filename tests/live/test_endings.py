"""The newest Home Assistant's runs are read rightly."""

import pytest

from tests import endings
from tests.configs import rest_commands

from .asking import deliver, reasons, state_of


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    return make_shared_hass(
        {
            **endings.HELPERS,
            # Many people quieten the log, which is where some failures are told.
            "logger": {"default": "critical"},
            "rest_command": rest_commands(destination, timeout=60),
            "script": endings.scripts(*endings.CASES),
            "automation": list(map(endings.automation, endings.CASES)),
        }
    )


@pytest.mark.parametrize("name", endings.CASES)
def test_a_run_is_recorded_as_it_ended(hass, destination, name):
    case = endings.CASES[name]
    destination.script(name, *case.answers)
    deliver(hass, name, "a")
    assert state_of(hass, name, "a") == case.state
    assert reasons(hass, name) == endings.reasons_for(case.state)
    assert "Status code" not in hass.log()
