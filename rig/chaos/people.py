"""People who use the same lamps as an automation, whose commands the hub refuses.

The hub takes commands for a lamp only once a person has used it. So a retry that takes
no notice of the person reaches the lamp.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
import time
from typing import NamedTuple

from .. import behaviours as do
from ..behaviours import Behaviour
from ..destination import Call, Destination
from ..hass import DOMAIN
from .automations import OBEY_TIMEOUT
from .devices import States
from .instance import Instance
from .kinds import LAMPS
from .lateness import ON_ITS_WAY
from .report import Report

# The app says "off" to a lamp that is off, so there is a call and no change. The
# dimmer on the wall makes a change and no call.
IN_THE_APP = "switched off in the app"
AT_THE_WALL = "dimmed at the wall"
WHILE_OFF = "dimmed at the wall while Home Assistant was off"
(_NAME,) = LAMPS.effects
_REFUSAL = 503


class Touch(NamedTuple):
    """What a person did to a lamp, and when."""

    how: str
    at: float
    # For the app: when every instance had answered, and whether each then wrote.
    heard_at: float = float("inf")
    is_written: bool = False


def overrides(touch: Touch, commands: Sequence[Call], kills: Sequence[float]) -> bool:
    """Whether a lamp got a command, though Home Assistant could know of the touch."""
    last = max(it.time for it in commands if it.time <= touch.at)
    command = next((it for it in commands if it.time > touch.at), None)
    # A change so soon after a command counts as that command's work.
    if command is None or touch.at < last + OBEY_TIMEOUT:
        return False
    if touch.how != IN_THE_APP:
        shown, seconds = command.query["shown"], float(command.query["for"])
        return shown == "dim" and seconds > ON_ITS_WAY

    def lived(start: float, end: float) -> bool:
        return not any(start < at < end for at in kills)

    is_kept = touch.is_written and lived(last, touch.heard_at)
    is_known = is_kept or lived(touch.at, command.time)
    return is_known and command.time > touch.heard_at + ON_ITS_WAY


class People:
    """They use each lamp once, while its command waits for a retry."""

    def __init__(
        self, instances: Sequence[Instance], destination: Destination, seed: str
    ) -> None:
        """Have the hub refuse the automation's commands."""
        self._instances, self._destination, self._seed = instances, destination, seed
        # How many commands each lamp had had when their failure was seen on disk.
        self._failed: dict[str, int] = {}
        self.touches: dict[str, Touch] = {}
        self.have_left = False
        destination.behave(_NAME, self._fate)

    def states(self) -> States:
        """Return the states of the lamps that are on."""
        touches = self.touches.copy().items()
        dim = {id_: "dim" for id_, touch in touches if touch.how != IN_THE_APP}
        return {_NAME: dim | {str(id_): "on" for id_ in self._destination.ids(_NAME)}}

    def look_around(self) -> None:
        """Use each lamp whose turn has come."""
        for id_, commands in self._commands().items():
            if self.have_left or id_ in self.touches:
                continue
            if self._failed.get(id_) != len(commands):
                self._failed[id_] = len(commands) if self._waits_on_disk(id_) else 0
            elif time.time() > commands[-1].time + OBEY_TIMEOUT:
                self._use(id_)

    def audit(self, kills: Sequence[float]) -> Report:
        """Find the lamps at which the automation has overruled a person."""
        report, commands = Report(), self._commands()
        for id_, touch in self.touches.items():
            report.touches[touch.how] += 1
            if overrides(touch, commands[id_], kills):
                report.overruled.append(f"{LAMPS.name}/{id_} ({touch.how})")
            elif commands[id_][-1].time > touch.at:
                report.crossed += 1
        return report

    def _fate(self, call: Call) -> Behaviour:
        return (
            do.OK if self.have_left or call.id in self.touches else do.status(_REFUSAL)
        )

    def _commands(self) -> dict[str, list[Call]]:
        commands = defaultdict[str, list[Call]](list)
        for call in self._destination.calls(_NAME):
            commands[str(call.id)].append(call)
        return commands

    def _waits_on_disk(self, id_: str) -> bool:
        """Whether Run Once has a record of the lamp, with which to see a change."""
        key = {"scope": LAMPS.name, "key": id_}
        for hass in (it for it in self._instances if it.is_up):
            if record := hass.try_call(f"{DOMAIN}.lookup", key, response=True):
                return record["state"] == "waiting" and str(_REFUSAL) in str(
                    record["error"]
                )
        return False

    def _use(self, id_: str) -> None:
        instances = self._instances
        are_up = all(hass.is_up for hass in instances)
        if Random(f"{self._seed} {id_}").random() < 0.5:
            how = AT_THE_WALL if are_up else WHILE_OFF
            self.touches[id_] = Touch(how, time.time())
        elif are_up:
            self.touches[id_] = touch = Touch(IN_THE_APP, time.time())
            lamp = {"entity_id": f"light.{_NAME}_{id_}"}
            if all(hass.try_call("light.turn_off", lamp) for hass in instances):
                self.touches[id_] = touch._replace(
                    heard_at=time.time(),
                    is_written=all(hass.await_writes() for hass in instances),
                )
