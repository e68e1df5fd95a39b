"""Serving the panel and the card."""

import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.run_once.actions.history import OUTCOMES
from custom_components.run_once.core.model.history import Why
from custom_components.run_once.core.model.records import Reason, Resolution
from custom_components.run_once.core.rules.letters import Hindrance
from custom_components.run_once.runs.gate.redelivery import Blocked
from custom_components.run_once.store import StoreProblem
from homeassistant.components.frontend import DATA_EXTRA_MODULE_URL
from homeassistant.setup import async_setup_component
from rig import CHECKOUT

OLD_LOADER = "data:text/javascript,/*run-once-card*/older"
THEIRS = "/local/their-card.js"


@pytest.fixture
def hass_config_dir(hass_tmp_config_dir):
    return hass_tmp_config_dir


@pytest.fixture
def add_entry(hass, enable_custom_integrations):
    async def add_entry():
        assert await async_setup_component(hass, "frontend", {})
        entry = MockConfigEntry(domain="run_once")
        entry.add_to_hass(hass)
        assert await hass.config_entries.async_setup(entry.entry_id)
        return entry

    return add_entry


@pytest.fixture
def ask(hass, hass_ws_client):
    async def ask(command, *token):
        socket = await hass_ws_client(hass, *token)
        await socket.send_json_auto_id({"type": command})
        return (await socket.receive_json())["result"]

    return ask


async def resources(ask):
    return [item["url"] for item in await ask("lovelace/resources")]


async def test_the_card_and_the_panel_are_served(hass, add_entry, ask, hass_client):
    await add_entry()
    (card,) = hass.data[DATA_EXTRA_MODULE_URL].urls
    panel = (await ask("get_panels"))["run-once"]["config"]["_panel_custom"]
    client = await hass_client()
    for url, element in ((card, "run-once-card"), (panel["module_url"], panel["name"])):
        response = await client.get(url)
        assert response.content_type == "text/javascript"
        assert f'"{element}"' in await response.text()


async def test_only_administrators_have_the_panel(
    add_entry, ask, hass_read_only_access_token
):
    await add_entry()
    assert "run-once" not in await ask("get_panels", hass_read_only_access_token)


async def test_the_panel_and_the_loader_come_and_go_with_the_entry(
    hass, hass_storage, add_entry, ask
):
    items = [{"id": it, "type": "module", "url": it} for it in (THEIRS, OLD_LOADER)]
    hass_storage["lovelace_resources"] = {"version": 1, "data": {"items": items}}
    for _ in range(2):
        entry = await add_entry()
        assert await hass.config_entries.async_reload(entry.entry_id)
        theirs, loader = await resources(ask)
        assert (theirs, "run-once-card.js" in loader) == (THEIRS, True)
        assert "run-once" in await ask("get_panels")

        await hass.config_entries.async_remove(entry.entry_id)
        assert await resources(ask) == [THEIRS]
        assert "run-once" not in await ask("get_panels")


async def test_resources_in_yaml_are_left_alone(hass, add_entry, ask):
    listed = {"resource_mode": "yaml", "resources": [{"url": THEIRS, "type": "module"}]}
    assert await async_setup_component(hass, "lovelace", {"lovelace": listed})
    await add_entry()
    assert await resources(ask) == [THEIRS]
    assert "run-once" in await ask("get_panels")


def test_the_panel_has_a_text_for_each_code_of_the_server():
    codes = {
        "problem": StoreProblem,
        "outcome": [*OUTCOMES, *Resolution],
        "stopped": Why,
        "meaning": Reason,
        "why": Hindrance,
        "obstacle": [it.name.lower() for it in Blocked],
    }
    sources = (CHECKOUT / "frontend/src/strings/en").iterdir()
    texts = "".join(source.read_text() for source in sources)
    keys = [f'"{group}.{code}"' for group, each in codes.items() for code in each]
    assert [key for key in keys if key not in texts] == []
