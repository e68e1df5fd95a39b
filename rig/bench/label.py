"""What the label costs, against the same automation in a home without Run Once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
import gc
from itertools import cycle
import os
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import Any

from homeassistant.components import light, notify
from homeassistant.core import HomeAssistant
from homeassistant.setup import async_setup_component

from ..shim import Shim
from .figures import report
from .home import Home, home
from .measuring import SLOW_SYNC, bytes_written, timed

STEPS = 5
ROUNDS = 200
BURST = 5000
WRITTEN_RUNS = 1000
# An hour at five events a second, which includes several checkpoints.
BUSY_RUNS = 18_000
# Long enough for what a run leaves to the background.
_REST = 0.05

# The plain home, and the home with the label.
type Twins = tuple[Home, Home]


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


class _Phone(notify.BaseNotificationService):
    """A recipient that notes when it gets a message."""

    def __init__(self, commands: list[float]) -> None:
        self._commands = commands

    async def async_send_message(self, message: str, **kwargs: Any) -> None:
        self._commands.append(perf_counter())


def _automations() -> list[dict[str, Any]]:
    lights = [
        {
            "action": "light.turn_on",
            "target": {"entity_id": f"light.lamp_{number}"},
            "data": {"brightness": "{{ trigger.to_state.state }}"},
        }
        for number in range(STEPS)
    ]
    effect = {"action": "bench.effect"}
    one_light = lights[0] | {"data": {"brightness": "{{ range(1, 256) | random }}"}}
    message = {"action": "notify.bench", "data": {"message": "{{ trigger.id }}"}}
    kinds = {
        "lights": ({"trigger": "state", "entity_id": "sensor.lights"}, lights),
        "door": ({"trigger": "state", "entity_id": "sensor.door"}, [message]),
        "message": ({"trigger": "event", "event_type": "message"}, [message]),
        "steps": (
            {"trigger": "event", "event_type": "steps"},
            [effect] * STEPS,
        ),
        "light": ({"trigger": "event", "event_type": "light"}, [one_light]),
    }
    return [
        {
            "id": kind,
            "alias": kind,
            "mode": "parallel",
            "max": BURST,
            "triggers": [trigger],
            "actions": actions,
        }
        for kind, (trigger, actions) in kinds.items()
    ]


@asynccontextmanager
async def _twin(
    folder: Path, commands: list[float], *, plain: bool
) -> AsyncIterator[Home]:
    async with home(folder, automations=_automations(), plain=plain) as it:
        hass = it.hass
        it.hear_events()
        await async_setup_component(hass, light.DOMAIN, {})
        await hass.data[light.DATA_COMPONENT].async_add_entities(
            _Lamp(f"lamp_{number}", commands) for number in range(STEPS)
        )
        phone = _Phone(commands)
        await phone.async_setup(hass, "bench", "bench")
        await phone.async_register_services()
        if not plain:
            every = {"entity_id": hass.states.async_entity_ids("automation")}
            await hass.services.async_call("run_once", "protect", every, blocking=True)
        yield it


async def _rest(hass: HomeAssistant) -> None:
    await hass.async_block_till_done()
    await asyncio.sleep(_REST)


async def _first_calls(twins: Twins, commands: list[float]) -> None:
    for sensor, what, calls in (
        ("sensor.lights", "of five light commands", STEPS),
        ("sensor.door", "message", 1),
    ):
        waits: dict[Home, list[float]] = {twin: [] for twin in twins}
        for state in range(1, ROUNDS + 1):
            for twin in twins:
                commands.clear()
                began = perf_counter()
                twin.hass.states.async_set(sensor, str(state))
                await _rest(twin.hass)
                assert len(commands) == calls
                waits[twin].append(commands[0] - began)
        plain, labelled = (median(waits[twin]) * 1000 for twin in twins)
        report(f"First {what}, plain", plain, " ms")
        report("The same, labelled: later by", labelled - plain, " ms", at_most=0.5)


async def _without_syncs(
    hass: HomeAssistant, shim: Shim, commands: list[float]
) -> None:
    commands.clear()
    with shim.syncs_held():
        for sensor in ("sensor.lights", "sensor.door"):
            hass.states.async_set(sensor, str(ROUNDS + 1))
        await asyncio.sleep(1)
        sent = len(commands)
    await _rest(hass)
    report("Calls that wait for a sync", STEPS + 1 - sent, at_most=0)


async def _commits(it: Home, shim: Shim) -> None:
    counts = []
    for _ in range(25):
        syncs, effects = shim.syncs_begun, it.effects
        await it.deliver("steps")
        await _rest(it.hass)
        assert it.effects - effects == STEPS
        counts.append(shim.syncs_begun - syncs)
    # A commit is one sync of the log. The median leaves out a checkpoint's.
    report("Commits of five once-steps", median(counts), at_most=0)


async def _writes(it: Home) -> None:
    brightness = cycle((50, 250))

    async def settings() -> None:
        it.hass.states.async_set("sensor.lights", str(next(brightness)))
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
    await timed(partial(it.deliver, "message", 5), BUSY_RUNS // 5)
    await it.ask("history", limit=1)
    written = (bytes_written() - before) / 1e6
    report(f"Written for {BUSY_RUNS:,} messages", written, " MB", at_most=30)


async def _bursts(twins: Twins, commands: list[float]) -> None:
    for event, what in (("light", "a light command"), ("message", "a message")):
        rounds: dict[Home, list[float]] = {twin: [] for twin in twins}
        for twin in twins * 5:
            commands.clear()
            # Or one twin would pay for collecting the other's garbage.
            gc.collect()
            began = process_time()
            await twin.deliver(event, BURST)
            rounds[twin].append(process_time() - began)
            assert len(commands) == BURST
        plain, labelled = (median(rounds[twin]) for twin in twins)
        report(f"CPU for {BURST:,} events with {what}, plain", plain, " s")
        report("The same, labelled", labelled / plain, "x", at_most=3)


async def against_plain(folder: Path) -> None:
    """With the label against without, and 5 ms added to each sync."""
    # This process is the one under the shim, and it needs the controls too.
    shim = Shim(Path(os.environ["RIG_SHIM_CONTROL"]))
    shim.watch_syncs("run_once.db")
    shim.delay_syncs(SLOW_SYNC)
    commands: list[float] = []
    async with (
        _twin(folder / "plain", commands, plain=True) as plain,
        _twin(folder / "labelled", commands, plain=False) as it,
    ):
        await _first_calls((plain, it), commands)
        await _without_syncs(it.hass, shim, commands)
        await _commits(it, shim)
        await _bursts((plain, it), commands)
        await _writes(it)
