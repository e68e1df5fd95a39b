"""The answer of `diagnose`: its shape, its language, and what it keeps out."""

from datetime import timedelta
import json

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.run_once.diagnosis.shown import MAX_SHOWN
from homeassistant.components.frontend.storage import async_user_store
from homeassistant.components.trace.const import DATA_TRACE
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.helpers import translation
from homeassistant.helpers.json import json_bytes
from homeassistant.setup import async_setup_component

from .test_diagnose import only, plain, why


@pytest.fixture(autouse=True)
def rings(home):
    return async_mock_service(home.hass, "test", "ring")


async def twice(home, **data):
    await home.configure(plain("a"))
    for _ in range(2):
        await home.deliver("a", "1", **data)


async def test_the_answer_has_the_documented_fields(home):
    await twice(home)

    answer = await home.ask("diagnose", entity_id=["automation.a"])
    (finding,) = answer.pop("findings")
    assert answer == {"inconclusive": [], "checked": 1}
    assert finding.keys() >= {
        "cause",
        "entity_id",
        "title",
        "summary",
        "cure",
        "protect",
        "stopped",
        "count",
        "evidence",
    }
    first, second = finding["evidence"]
    assert first["time"] < second["time"]
    for unique in ("run_id", "context_id", "time"):
        assert first.pop(unique) != second.pop(unique)
    assert first == second
    assert first == {
        "entity_id": "automation.a",
        "item_id": "a",
        "trigger_platform": "event",
        "trigger_id": "0",
        "data": {"id": "1"},
        "mode": "single",
        "attempt": None,
        "instance": home.entry.runtime_data.instance.site,
    }


async def test_an_event_that_a_step_fires_counts_as_an_effect(home):
    await home.configure(plain("a", {"event": "rang"}, {"event": "rang"}))
    await home.deliver("a", "1")

    await only(home, "repeated_in_one_run")


async def test_texts_follow_home_assistant_s_language(home):
    await twice(home)
    # Bootstrap does this in a real Home Assistant.
    translation.async_setup(home.hass)
    await home.hass.config.async_update(language="es")
    await home.finish()

    finding = await only(home, "repeated_delivery")
    assert finding["summary"].startswith("El mismo evento llegó otra vez")


@pytest.mark.parametrize(
    ("language", "title"),
    [("es", "Un evento, entregado otra vez"), ("nl", "One event, delivered again")],
)
async def test_texts_follow_the_language_of_the_user_who_asks(
    home, hass_admin_user, language, title
):
    await twice(home)
    profile = await async_user_store(home.hass, hass_admin_user.id)
    await profile.async_set_item("language", {"language": language})

    asker = Context(user_id=hass_admin_user.id)
    assert (await only(home, "repeated_delivery", context=asker))["title"] == title


@pytest.mark.parametrize(
    "value",
    [
        b"\xff",
        float("nan"),
        2**70,
        "\ud800",
        {(1, 2): 3, 4: 5},
        timedelta(1),
        {1},
        ["x" * 900] * 900,
    ],
    ids=lambda value: type(value).__name__,
)
async def test_any_data_is_shown_as_bounded_json(home, value):
    await twice(home, value=value)

    data = (await only(home, "repeated_delivery"))["evidence"][0]["data"]
    # Home Assistant itself could not save some of these traces at its stop.
    home.hass.data[DATA_TRACE].clear()
    assert json.loads(json_bytes(data)) == data
    assert 0 < len(str(data)) <= MAX_SHOWN


async def test_a_webhook_s_id_is_nowhere_in_the_answer(home, hass_client_no_auth):
    assert await async_setup_component(home.hass, "webhook", {})
    await home.configure(
        plain("a", triggers=[{"trigger": "webhook", "webhook_id": "s3cret"}])
    )
    client = await hass_client_no_auth()
    body = {"text": "hello", "echo": "/api/webhook/s3cret", "webhook_id": "an0ther"}
    for _ in range(2):
        await client.post("/api/webhook/s3cret", json=body)
        await home.finish()

    finding = await only(home, "repeated_delivery")
    assert finding["evidence"][0]["data"]["text"] == "hello"
    assert "s3cret" not in str(finding)
    assert "an0ther" not in str(finding)


async def test_without_the_database_it_says_what_it_could_not_read(home):
    await home.configure(plain("a"))
    for id_ in "12":
        await home.deliver("a", id_)
        await home.advance(minutes=2)
    await home.entry.runtime_data.access.close()

    assert "database is down" in await why(home)


@pytest.mark.parametrize("entity_id", ["automation.gone", "light.a", "two words", 7])
async def test_anything_but_an_automation_is_refused(home, entity_id):
    with pytest.raises(ServiceValidationError, match="field entity_id"):
        await home.ask("diagnose", entity_id=entity_id)


async def test_only_an_administrator_may_diagnose(home, hass_read_only_user):
    with pytest.raises(Unauthorized):
        await home.ask("diagnose", Context(user_id=hass_read_only_user.id))
