"""On a Home Assistant that is not understood, nothing is guessed and a person hears."""

from importlib import import_module

import pytest

from custom_components.run_once.runs.config import entities
from custom_components.run_once.runs.gate import modes
from custom_components.run_once.runs.internals import INTERNALS
from custom_components.run_once.runs.probe import probe
from homeassistant.components.sun import trigger as sun
from homeassistant.helpers import issue_registry as ir, script
from tests.configs import by_hand, plain


async def test_the_probe_passes_and_leaves_nothing_behind(home):
    await home.configure(plain("job"), job={"sequence": [{"delay": 0}]})
    assert await probe(home.hass) is None
    assert home.hass.data[script.DATA_SCRIPT_BREAKPOINTS] == {}


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (script.Script, "_async_get_choose_data"),
        (sun.SunEventTrigger, "_action_payload"),
        (script._ScriptRun, "_async_step_call_service"),
    ],
)
async def test_the_probe_notices_what_is_gone(home, monkeypatch, owner, name):
    monkeypatch.delattr(owner, name)
    assert name in await probe(home.hass)


async def test_a_renamed_script_attribute_raises_an_issue_and_shares_no_scope(
    home, destination, monkeypatch
):
    for module in (entities, "custom_components.run_once.engine.live.protection"):
        target = (
            (module, "script_of") if module is entities else (f"{module}.script_of",)
        )
        monkeypatch.setattr(*target, lambda _: None)
    await home.configure(by_hand("keyed"), by_hand("keyless", key=""), plain("job"))
    await home.call("run_once.protect", entity_id="automation.job")
    for name in ("keyed", "keyless", "job"):
        await home.deliver(name, "a")
    assert ir.async_get(home.hass).async_get_issue("run_once", "unknown_internals")
    assert [destination.ids(it) for it in ("keyed", "keyless", "job")] == [
        [],
        ["a"],
        ["a"],
    ]
    assert (await home.ask("stats"))["total"] == 0


async def test_the_probe_knows_the_names_of_every_integration_that_it_lists(home):
    for place in INTERNALS:
        module = f"homeassistant.{place.partition(':')[0]}"
        await home.hass.async_add_executor_job(import_module, module)
    assert await probe(home.hass) is None


async def test_the_probe_notices_a_mode_that_is_counted_in_another_way(
    home, monkeypatch
):
    monkeypatch.setattr(modes, "_a_new_run_asks", lambda: False)
    assert "past its mode" in await probe(home.hass)
