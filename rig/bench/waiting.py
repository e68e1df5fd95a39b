"""What commands that wait for absent devices cost the rest of the house."""

import asyncio
from functools import partial
import logging
from pathlib import Path
from typing import Any

import yaml

from homeassistant.setup import async_setup_component

from .figures import report
from .home import Home, home
from .measuring import Work, compare, our_files

COMMANDS = 1000
# Long enough for the letters, and for the scheduler's last look at a lease.
_REST = 75
_DOMAIN = "input_boolean"
_SWITCH_ON = {
    "id": "absent",
    "alias": "absent",
    "mode": "parallel",
    "max": COMMANDS,
    "triggers": [{"trigger": "event", "event_type": "absent"}],
    "actions": [
        {
            "action": f"{_DOMAIN}.turn_on",
            "target": {"entity_id": _DOMAIN + ".absent_{{ trigger.event.data.n }}"},
        }
    ],
}


async def _configure(it: Home, *helpers: str) -> None:
    config: dict[str, Any] = {_DOMAIN: dict.fromkeys(helpers), "automation": _SWITCH_ON}
    file = Path(it.hass.config.path("configuration.yaml"))
    await it.hass.async_add_executor_job(file.write_text, yaml.safe_dump(config))
    await async_setup_component(it.hass, _DOMAIN, {})
    for domain in (_DOMAIN, "automation"):
        await it.hass.services.async_call(domain, "reload", blocking=True)


def _unrelated_call(it: Home) -> Work:
    """Return a call in the domain of the waiting commands, which costs the most."""
    target = {"entity_id": f"{_DOMAIN}.other"}
    return partial(it.hass.services.async_call, _DOMAIN, "toggle", target, True)


async def absent_devices(folder: Path) -> None:
    """With 1,000 commands that wait for absent devices."""
    # Home Assistant warns of each absent device.
    logging.getLogger("homeassistant.helpers.service").setLevel(logging.ERROR)
    async with home(folder / "full") as full, home(folder / "empty") as empty:
        for it in (full, empty):
            await _configure(it, "other")
            settings = {"entity_id": "automation.absent", "give_up_after": 3600}
            await it.hass.services.async_call("run_once", "protect", settings, True)
        for number in range(COMMANDS):
            full.hass.bus.async_fire("absent", {"n": number})
        await full.finish()
        await asyncio.sleep(_REST)

        files = {it: our_files(it) for it in (folder / "full", folder / "empty")}
        works = {"full": _unrelated_call(full), "empty": _unrelated_call(empty)}
        times = await compare(works, 41, 500)
        figure = times["full"] / times["empty"]
        report("An unrelated call, against no commands", figure, "x", at_most=1.05)
        await asyncio.sleep(_REST)
        changed = [our_files(it) - before for it, before in files.items()]
        added = {name for name, _ in changed[0]} - {name for name, _ in changed[1]}
        report("Our files that only they changed", len(added), at_most=0)

        await _configure(full, *(f"absent_{number}" for number in range(COMMANDS)))
        await full.finish()
        obeyed = sum(it.state == "on" for it in full.hass.states.async_all(_DOMAIN))
        report("Commands that arrive on the return", obeyed, at_least=COMMANDS)
