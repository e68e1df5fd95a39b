"""A real Home Assistant core in this process, with nothing but what Run Once needs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
import logging
from pathlib import Path
from typing import Any
from uuid import uuid4

import yaml

from homeassistant import auth, bootstrap, config_entries, loader
from homeassistant.const import MATCH_ALL
from homeassistant.core import HomeAssistant, ServiceCall, callback
from homeassistant.setup import async_setup_component

from .. import CHECKOUT
from ..ports import Port
from ..storage import Storage

_KEY = "{{ trigger.event.data.id }}"
_EFFECT = [{"action": "bench.effect"}]


def _automations() -> list[dict[str, Any]]:
    def on(name: str) -> list[dict[str, str]]:
        return [{"trigger": "event", "event_type": name}]

    def guard(name: str, **more: Any) -> dict[str, Any]:
        inputs = {"triggers": on(name), "key": _KEY, "actions": _EFFECT, **more}
        return {"use_blueprint": {"path": "run_once/guard.yaml", "input": inputs}}

    claim = {
        "action": "run_once.claim",
        "data": {"key": _KEY},
        "response_variable": "it",
    }
    steps = [claim, {"condition": "{{ it.claimed }}"}, *_EFFECT]
    automations: dict[str, dict[str, Any]] = {
        "bare": {"triggers": on("bare"), "actions": _EFFECT},
        "templated": {
            "triggers": on("templated"),
            "actions": [{"action": "bench.effect", "data": {"id": _KEY}}],
            "mode": "parallel",
            "max": 100,
        },
        "two_steps": {"triggers": on("two_steps"), "actions": steps},
        # An id like those of the editor, since each key stores its scope.
        "1760000000000": guard("guard"),
        "held": guard("held", hold=True, give_up_after={"days": 1}),
    }
    return [{"id": id_, "alias": id_, **it} for id_, it in automations.items()]


class Home:
    """Calls Run Once the way that automations and other callers do."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Wrap an instance."""
        self.hass = hass
        self.effects = 0
        hass.services.async_register("bench", "effect", self._effect)

    def hear_events(self) -> None:
        """Listen as the recorder does. With no listener, no event is even made."""
        self.hass.bus.async_listen(MATCH_ALL, callback(lambda _: None))

    @callback
    def _effect(self, _: ServiceCall) -> None:
        self.effects += 1

    async def ask(self, action: str, **data: Any) -> Any:
        """Call one of our actions."""
        return await self.hass.services.async_call(
            "run_once", action, data, blocking=True, return_response=True
        )

    async def operation(self, **data: Any) -> None:
        """Claim a new key, and complete it."""
        claim = await self.ask("claim", **{"key": uuid4().hex, **data})
        await self.ask("complete", token=claim["token"])

    async def deliver(self, event: str, count: int = 1) -> None:
        """Fire events with new ids, and wait until each is recorded."""
        for _ in range(count):
            self.hass.bus.async_fire(event, {"id": str(uuid4()), "amount": 12.5})
        await self.finish()

    async def finish(self) -> None:
        """Wait until every run has ended and is recorded."""
        # A run that never waits is seen to have ended a turn of the loop later.
        for _ in range(2):
            await self.hass.async_block_till_done()

    async def pause(self, breaker: str, *, paused: bool) -> None:
        """Pause or resume a breaker."""
        target = {"entity_id": f"switch.{breaker}_paused"}
        action = "turn_on" if paused else "turn_off"
        await self.hass.services.async_call("switch", action, target, blocking=True)


def _prepare(folder: Path, automations: list[dict[str, Any]]) -> dict[str, Any]:
    folder.mkdir(exist_ok=True)
    (folder / "custom_components").symlink_to(CHECKOUT / "custom_components")
    config = {"automation": automations}
    (folder / "configuration.yaml").write_text(yaml.safe_dump(config))
    return config


@asynccontextmanager
async def home(
    folder: Path,
    database_url: str = "",
    *,
    automations: list[dict[str, Any]] | None = None,
    plain: bool = False,
) -> AsyncIterator[Home]:
    """Run Home Assistant in a folder. A plain home has no Run Once."""
    logging.getLogger("homeassistant.loader").setLevel(logging.ERROR)
    config = _prepare(folder, automations or _automations())
    port = Port()
    Storage(folder).listen_on(port.number)
    hass = HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, config)
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    await async_setup_component(hass, "homeassistant", config)
    await hass.async_start()
    if plain:
        await async_setup_component(hass, "http", config)
    else:
        await hass.config_entries.flow.async_init(
            "run_once", context={"source": "user"}, data={"database_url": database_url}
        )
    await async_setup_component(hass, "automation", config)
    await hass.async_block_till_done()
    try:
        yield Home(hass)
    finally:
        await hass.async_stop()
        port.release()
