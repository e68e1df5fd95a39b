"""What Run Once costs in a house where it only watches, against a house without it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from datetime import UTC, datetime
import gc
from importlib import import_module
from itertools import count
import json
import multiprocessing
import os
from pathlib import Path
from statistics import median
import time
from typing import Any

from homeassistant.core import callback
from homeassistant.util import dt as dt_util

from .figures import report
from .home import Home, home
from .measuring import bytes_written, memory_mb

AUTOMATIONS = 500
SENSORS = AUTOMATIONS - 2
EVENTS_A_SECOND = 5
# Long enough for one review of the whole house.
REAL_SECONDS = 60
DAYS = 30
FAULTY_ONE_IN = 10
ROUNDS = 100
RUNS_IN_A_ROUND = 20
# Linux writes a changed page to the disk after so many seconds.
_WRITEBACK = 30
_USUAL = "binary_sensor button event frontend light number script sensor switch webhook"
# At Python's own pace, the garbage in either twin would hide what Run Once holds.
_COLLECT_ONE_IN = 5
_ATTRIBUTES = {"friendly_name": "Power", "unit_of_measurement": "W"}

_LIGHT = {
    "action": "light.turn_on",
    "target": {"entity_id": "light.hall"},
    "data": {"brightness": 200},
}


def _message(text: str) -> dict[str, Any]:
    return {"action": "notify.phone", "data": {"message": text}}


def _automation(name: str, step: dict[str, Any], **trigger: Any) -> dict[str, Any]:
    return {"id": name, "alias": name, "triggers": [trigger], "actions": [step]}


def _on_sensor(number: int) -> dict[str, Any]:
    message = _message(f"Sensor {number} is at {{{{ trigger.to_state.state }}}}")
    sensor = f"sensor.power_{number}"
    return _automation(f"power_{number}", message, trigger="state", entity_id=sensor)


class _House:
    """Gives automations their events. Each method starts one run."""

    def __init__(self, it: Home) -> None:
        self.hass = it.hass
        self.calls = 0
        self._numbers = count()
        for action in (("light", "turn_on"), ("notify", "phone")):
            self.hass.services.async_register(*action, self._serve)
        self.hass.states.async_set("light.hall", "on")
        it.hear_events()

    @callback
    def _serve(self, _: object) -> None:
        self.calls += 1

    async def _rest(self) -> None:
        # A run begins a turn of the loop after its event, and is noted a turn later.
        for _ in range(4):
            await asyncio.sleep(0)

    async def measure(self, number: int = 0, state: str | None = None) -> None:
        value = state or str(next(self._numbers))
        self.hass.states.async_set(f"sensor.power_{number}", value, _ATTRIBUTES)
        await self._rest()

    async def move(self) -> None:
        for state in ("off", "on"):
            self.hass.states.async_set("binary_sensor.motion", state)
        await self._rest()

    async def order(self) -> None:
        self.hass.bus.async_fire("order", {"id": next(self._numbers), "amount": 12.5})
        await self._rest()


def _automations(sensors: int) -> list[dict[str, Any]]:
    motion = {"trigger": "state", "entity_id": "binary_sensor.motion", "to": "on"}
    order = _message("Order {{ trigger.event.data.id }}")
    return [
        _automation("motion", _LIGHT, **motion),
        _automation("order", order, trigger="event", event_type="order"),
        *map(_on_sensor, range(sensors)),
    ]


@asynccontextmanager
async def _small_house(folder: Path, *, plain: bool) -> AsyncIterator[_House]:
    async with home(folder, automations=_automations(1), plain=plain) as it:
        house = _House(it)
        for start in (house.move, house.order, house.measure):
            await start()
        yield house


async def _fill(house: _House) -> None:
    file = Path(house.hass.config.path("configuration.yaml"))
    text = json.dumps({"automation": _automations(SENSORS)})
    await house.hass.async_add_executor_job(file.write_text, text)
    await house.hass.services.async_call("automation", "reload", blocking=True)
    calls = house.calls
    for number in range(SENSORS):
        await house.measure(number)
    assert house.calls - calls == SENSORS


async def _each_run(folder: Path) -> None:
    async def cpu(house: _House, start: Callable[[_House], Any]) -> float:
        calls, began = house.calls, time.process_time()
        for _ in range(RUNS_IN_A_ROUND):
            await start(house)
        assert house.calls - calls == RUNS_IN_A_ROUND
        return (time.process_time() - began) / RUNS_IN_A_ROUND * 1000

    async with (
        _small_house(folder / "plain", plain=True) as plain,
        _small_house(folder / "watched", plain=False) as watched,
    ):
        for what, start in (
            ("motion switches a light on", _House.move),
            ("any change sends a message", _House.measure),
            ("an event sends a message", _House.order),
        ):
            rounds = [
                (await cpu(plain, start), await cpu(watched, start))
                for _ in range(ROUNDS)
            ]
            added = median(ours - theirs for theirs, ours in rounds)
            report(f"CPU when {what}, plain", median(it for it, _ in rounds), " ms")
            report("The same, watched: more by", added, " ms", at_most=0.2)


async def _share_of_a_core(house: _House) -> list[float]:
    began, used = time.monotonic(), time.process_time()
    for event in range(1, REAL_SECONDS * EVENTS_A_SECOND + 1):
        await house.measure()
        await asyncio.sleep(began + event / EVENTS_A_SECOND - time.monotonic())
    return [(time.process_time() - used) / (time.monotonic() - began) * 100]


class _Clock:
    """Lets time pass at once for this process, on all its clocks alike."""

    def __init__(self) -> None:
        self.ahead = 0.0
        wall, steady = time.time, time.monotonic
        time.time = lambda: wall() + self.ahead
        time.monotonic = lambda: steady() + self.ahead
        dt_util.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)  # type: ignore[assignment]


def _write_back(folder: Path) -> None:
    """Make the next change of each file cost a page again, as it would by now."""
    for file in folder.glob("run_once*"):
        with file.open("rb") as opened:
            os.fsync(opened.fileno())


async def _hour_and_month(house: _House) -> list[float]:
    clock, storage = _Clock(), Path(house.hass.config.path(".storage"))
    written = bytes_written()
    for turn in range(3600 // _WRITEBACK):
        for _ in range(_WRITEBACK * EVENTS_A_SECOND):
            clock.ahead += 1 / EVENTS_A_SECOND
            await house.measure()
        await house.hass.async_block_till_done()
        _write_back(storage)
        if not turn % _COLLECT_ONE_IN:
            gc.collect()
    written, after_an_hour = bytes_written() - written, memory_mb()
    for day in range(DAYS):
        for number in range(SENSORS):
            await house.measure(number, f"{day}.5")
            if not number % FAULTY_ONE_IN:
                await house.measure(number, "unavailable")
                await house.measure(number, f"{day}.5")
        clock.ahead += 24 * 3600
        gc.collect()
        await asyncio.sleep(0.01)
    if findings := house.hass.states.get("sensor.run_once_findings"):
        assert int(findings.state) == AUTOMATIONS // FAULTY_ONE_IN
    return [written / 1e6, after_an_hour, memory_mb()]


type _Life = Callable[[_House], Coroutine[Any, Any, list[float]]]


def _live(life: _Life, folder: Path, plain: bool) -> list[float]:
    """Return the memory of a small house, and the figures of its life when full."""

    async def live() -> list[float]:
        async with _small_house(folder, plain=plain) as house:
            small = memory_mb()
            await _fill(house)
            return [small, *await life(house)]

    # Any real house has these.
    for name in _USUAL.split():
        import_module(f"homeassistant.components.{name}")
    return asyncio.run(live())


async def against_plain(folder: Path) -> None:
    """With nothing labelled, against Home Assistant without Run Once."""
    await _each_run(folder)
    run = asyncio.get_running_loop().run_in_executor
    with ProcessPoolExecutor(4, multiprocessing.get_context("spawn")) as pool:
        plain, watched, plain_month, watched_month = await asyncio.gather(
            *(
                run(pool, _live, life, folder / f"{life.__name__}{plain}", plain)
                for life in (_share_of_a_core, _hour_and_month)
                for plain in (True, False)
            )
        )
    report(f"Share of a core for {AUTOMATIONS} automations, plain", plain[1], "%")
    report("The same, watched: more by", watched[1] - plain[1], "%", at_most=1)
    small, written, hour, month = (
        ours - theirs for ours, theirs in zip(watched_month, plain_month, strict=True)
    )
    report("Added writes in an hour", written, " MB", at_most=1)
    report("Added memory, with three automations", small, " MB")
    for when, full in (("that hour", hour), (f"{DAYS} days", month)):
        report(
            f"More with {AUTOMATIONS}, after {when}", full - small, " MB", at_most=10
        )
