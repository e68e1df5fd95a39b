"""Actions that are asked about things which are not there, or are too many."""

from unittest.mock import patch

import pytest

from homeassistant.exceptions import ServiceValidationError


async def test_a_breaker_that_was_never_used_is_closed(home):
    breakers = (await home.ask("breaker_status", breaker="new"))["breakers"]
    assert breakers["new"]["state"] == "closed"
    assert (await home.ask("breaker_status"))["breakers"] == {}


@pytest.mark.parametrize("action", ["record_success", "record_failure"])
async def test_a_breaker_past_the_limit_is_refused(home, action):
    with (
        patch("custom_components.run_once.core.rules.transitions.MAX_BREAKERS", 0),
        pytest.raises(ServiceValidationError) as caught,
    ):
        await home.call(f"run_once.{action}", breaker="new")
    assert caught.value.translation_key == "too_many_breakers"


async def test_a_file_is_looked_up_by_its_content(home, tmp_path):
    home.hass.config.allowlist_external_dirs = {str(tmp_path)}
    for name in ("a", "copy"):
        (tmp_path / name).write_text("content")
    await home.ask("claim", file=str(tmp_path / "a"))
    assert (await home.ask("lookup", file=str(tmp_path / "copy")))["state"] == "running"
    with pytest.raises(ServiceValidationError) as caught:
        await home.ask("lookup", file=str(tmp_path / "a"), key="k")
    assert caught.value.translation_key == "exclusive_fields"


async def test_a_purge_of_one_scope_goes_through_it_in_stretches(home):
    for scope in ("a", "b"):
        for key in "123":
            claim = await home.ask("claim", scope=scope, key=key, ttl=60)
            await home.ask("complete", token=claim["token"])
    await home.advance(seconds=90)
    with patch("custom_components.run_once.store.upkeep._SCAN_CHUNK", 2):
        assert await home.ask("purge", scope="a") == {"cleaned": 3}
        assert await home.ask("purge") == {"cleaned": 3}


async def test_the_last_success_is_shown_once_it_is_enabled(home, entity_registry):
    sensor, hass = "sensor.mail_last_success", home.hass
    await home.call("run_once.record_success", breaker="mail")
    await home.until(lambda: entity_registry.async_get(sensor), step=1)
    entity_registry.async_update_entity(sensor, disabled_by=None)
    assert await hass.config_entries.async_reload(home.entry.entry_id)
    await home.until(lambda: hass.states.get(sensor), step=1)
    assert hass.states.get(sensor).state.startswith("2026-06-10T19:00")
