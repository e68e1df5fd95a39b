"""What the label costs, against a plain twin of the same automation."""

import asyncio
from functools import partial
import gc
from itertools import cycle
import os
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import Any

import yaml

from homeassistant.components import light
from homeassistant.core import HomeAssistant, callback
from homeassistant.setup import async_setup_component

from ..shim import Shim
from .figures import report
from .home import Home, home
from .measuring import SLOW_SYNC, bytes_written, timed

TWINS = ("plain", "labelled")
STEPS = 5
ROUNDS = 200
BURST = 5000
WRITTEN_RUNS = 1000
# An hour at five events a second, which includes several checkpoints.
BUSY_RUNS = 18_000
# Long enough for what a run leaves to the background.
_REST = 0.05


class _Lamp(light.LightEntity):
    """A light that notes when it is commanded."""

    _attr_should_poll = False
    _attr_color_mode = light.ColorMode.BRIGHTNESS

    # How long after a command it reports its state; none for during the command.
    lag: float | None = None

    def __init__(self, name: str, commands: list[float]) -> None:
        self.entity_id = f"light.{name}"
        self._attr_supported_color_modes = {light.ColorMode.BRIGHTNESS}
        self._commands = commands

    async def async_turn_on(self, **kwargs: Any) -> None:
        self._commands.append(perf_counter())
        if self.lag is None:
            self._report(kwargs["brightness"])
            return
        await asyncio.sleep(self.lag / STEPS / 2)
        self.hass.loop.call_later(self.lag, self._report, kwargs["brightness"])

    def _report(self, brightness: int) -> None:
        self._attr_is_on, self._attr_brightness = True, brightness
        self.async_write_ha_state()


def _automations(twin: str) -> list[dict[str, Any]]:
    lights = [
        {
            "action": "light.turn_on",
            "target": {"entity_id": f"light.{twin}_{number}"},
            "data": {"brightness": "{{ trigger.to_state.state }}"},
        }
        for number in range(STEPS)
    ]
    effect = {"action": "bench.effect"}
    one_light = lights[0] | {"data": {"brightness": "{{ range(1, 256) | random }}"}}
    message = {"action": "notify.bench", "data": {"message": "{{ trigger.id }}"}}
    kinds = {
        "lights": ({"trigger": "state", "entity_id": f"sensor.{twin}"}, lights),
        "door": ({"trigger": "state", "entity_id": f"sensor.{twin}_door"}, [message]),
        "message": ({"trigger": "event", "event_type": f"{twin}_message"}, [message]),
        "steps": (
            {"trigger": "event", "event_type": f"{twin}_steps"},
            [effect] * STEPS,
        ),
        "light": ({"trigger": "event", "event_type": f"{twin}_light"}, [one_light]),
    }
    return [
        {
            "id": f"{twin}_{kind}",
            "alias": f"{twin}_{kind}",
            "mode": "parallel",
            "max": BURST,
            "triggers": [trigger],
            "actions": actions,
        }
        for kind, (trigger, actions) in kinds.items()
    ]


async def _set_up(hass: HomeAssistant, commands: list[float]) -> None:
    await async_setup_component(hass, light.DOMAIN, {})
    await hass.data[light.DATA_COMPONENT].async_add_entities(
        _Lamp(f"{twin}_{number}", commands) for twin in TWINS for number in range(STEPS)
    )
    notify = callback(lambda _: commands.append(perf_counter()))
    hass.services.async_register("notify", "bench", notify)
    config = {"automation": [it for twin in TWINS for it in _automations(twin)]}
    file = Path(hass.config.path("configuration.yaml"))
    await hass.async_add_executor_job(file.write_text, yaml.safe_dump(config))
    await hass.services.async_call("automation", "reload", blocking=True)
    labelled = [f"automation.{it['id']}" for it in _automations("labelled")]
    await hass.services.async_call(
        "run_once", "protect", {"entity_id": labelled}, blocking=True
    )


async def _rest(hass: HomeAssistant) -> None:
    await hass.async_block_till_done()
    await asyncio.sleep(_REST)


async def _first_calls(hass: HomeAssistant, commands: list[float]) -> None:
    for sensor, what in (("", "of five light commands"), ("_door", "message")):
        waits: dict[str, list[float]] = {twin: [] for twin in TWINS}
        for state in range(1, ROUNDS + 1):
            for twin in TWINS:
                commands.clear()
                began = perf_counter()
                hass.states.async_set(f"sensor.{twin}{sensor}", str(state))
                await _rest(hass)
                assert len(commands) == (1 if sensor else STEPS)
                waits[twin].append(commands[0] - began)
        plain, labelled = (median(waits[twin]) * 1000 for twin in TWINS)
        report(f"First {what}, plain", plain, " ms")
        report("The same, labelled: later by", labelled - plain, " ms", at_most=0.5)


async def _without_syncs(
    hass: HomeAssistant, shim: Shim, commands: list[float]
) -> None:
    commands.clear()
    with shim.syncs_held():
        for sensor in ("sensor.labelled", "sensor.labelled_door"):
            hass.states.async_set(sensor, str(ROUNDS + 1))
        await asyncio.sleep(1)
        sent = len(commands)
    await _rest(hass)
    report("Calls that wait for a sync", STEPS + 1 - sent, at_most=0)


async def _commits(it: Home, shim: Shim) -> None:
    counts = []
    for _ in range(25):
        syncs, effects = shim.syncs_begun, it.effects
        await it.deliver("labelled_steps")
        await _rest(it.hass)
        assert it.effects - effects == STEPS
        counts.append(shim.syncs_begun - syncs)
    # A commit is one sync of the log. The median leaves out a checkpoint's.
    report("Commits of five once-steps", median(counts), at_most=0)


async def _writes(it: Home) -> None:
    brightness = cycle((50, 250))

    async def settings() -> None:
        it.hass.states.async_set("sensor.labelled", str(next(brightness)))
        await it.finish()
        await asyncio.sleep(2 * (_Lamp.lag or 0))

    for what, lag in (
        ("five light commands", None),
        ("the same, reported later", 0.02),
    ):
        _Lamp.lag, before = lag, bytes_written()
        await timed(settings, WRITTEN_RUNS)
        await it.ask("history", limit=1)
        written = (bytes_written() - before) / WRITTEN_RUNS / 1000
        report(f"Written for {what}", written, " KB", at_most=4)
    before = bytes_written()
    await timed(partial(it.deliver, "labelled_message", 5), BUSY_RUNS // 5)
    await it.ask("history", limit=1)
    written = (bytes_written() - before) / 1e6
    report(f"Written for {BUSY_RUNS:,} messages", written, " MB", at_most=30)


async def _bursts(it: Home, commands: list[float]) -> None:
    for kind, what in (("light", "a light command"), ("message", "a message")):
        rounds: dict[str, list[float]] = {twin: [] for twin in TWINS}
        for twin in TWINS * 3:
            # Or one twin would pay for collecting the other's garbage.
            gc.collect()
            done, began = it.effects + len(commands), process_time()
            await it.deliver(f"{twin}_{kind}", BURST)
            rounds[twin].append(process_time() - began)
            assert it.effects + len(commands) - done == BURST
        plain, labelled = (median(rounds[twin]) for twin in TWINS)
        report(f"CPU for {BURST:,} events with {what}, plain", plain, " s")
        report("The same, labelled", labelled / plain, "x", at_most=3)


async def against_plain(folder: Path) -> None:
    """With the label against without, and 5 ms added to each sync."""
    # This process is the one under the shim, and it needs the controls too.
    shim = Shim(Path(os.environ["RIG_SHIM_CONTROL"]))
    shim.watch_syncs("run_once.db")
    shim.delay_syncs(SLOW_SYNC)
    commands: list[float] = []
    async with home(folder) as it:
        await _set_up(it.hass, commands)
        await _first_calls(it.hass, commands)
        await _without_syncs(it.hass, shim, commands)
        await _commits(it, shim)
        await _bursts(it, commands)
        await _writes(it)
