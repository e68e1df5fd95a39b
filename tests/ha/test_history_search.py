"""The history is searched and filtered by the words that people know."""

from datetime import timedelta

import pytest
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_mock_service,
)

from homeassistant.helpers import device_registry as dr
from homeassistant.util import dt as dt_util
from rig.behaviours import status
from tests.configs import KEY, command, plain, post

from .test_history_words import ACT, runs
from .test_label import protect


@pytest.mark.usefixtures("acme")
async def test_a_search_finds_names_devices_and_errors_whatever_their_accents(
    home, destination, entity_registry
):
    phone = MockConfigEntry(domain="mobile_app", data={"device_name": "Pixel 9"})
    phone.add_to_hass(home.hass)
    devices = dr.async_get(home.hass)
    device = devices.async_get_or_create(
        config_entry_id=phone.entry_id, identifiers={("mobile_app", "1")}
    )
    devices.async_update_device(device.id, name_by_user="Móvil de Inés")
    async_mock_service(home.hass, "notify", "mobile_app_pixel_9")
    destination.script("job", status(503))
    push = {"action": "notify.mobile_app_pixel_9", "data": {"message": "Post"}}
    job = plain(
        "job",
        command("light.turn_on", "light.a"),
        post("job") | {"alias": "Avisar al camión"},
        push,
    )
    await home.configure(job, plain("other", command("light.turn_on", "light.b")))
    await protect(home, ["automation.job", "automation.other"])
    await home.deliver("other", "a")
    await home.deliver("job", "a")
    await home.until(lambda: runs(home, scope="job", outcome="done"), step=0.5)
    entity_registry.async_update_entity("automation.job", name="Buzón lleno")
    entity_registry.async_update_entity("light.a", name="Lámpara")
    await home.finish()
    for text in (
        "buzon",
        "BUZÓN  lleno",
        "lampara",
        "light.a",
        "camion",
        "503",
        "ines",
        "event: job",
    ):
        assert [it["scope"] for it in await runs(home, search=text)] == ["job"], text
    assert await runs(home, search="garage") == []


async def test_outcomes_scopes_and_days_are_understood_as_people_write_them(home):
    await home.configure(
        plain("cat", ACT, id="17", alias="Feed the cat"), plain("other", ACT)
    )
    await protect(home, ["automation.feed_the_cat", "automation.other"], key=KEY)
    await home.deliver("cat", "a", "a")
    await home.advance(days=1)
    await home.deliver("other", "a")
    for selection in (
        {"scope": "automation.feed_the_cat"},
        {"scope": "feed the cat", "outcome": "Done"},
        {"duplicates": True},
        {"since": "2026-06-10", "until": "2026-06-10"},
        {"until": dt_util.now().date() - timedelta(days=1)},
    ):
        assert [it["scope"] for it in await runs(home, **selection)] == ["17"], (
            selection
        )
    assert [it["scope"] for it in await runs(home, duplicates=False)] == ["other"]
