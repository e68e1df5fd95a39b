"""Automations that switch something on, wait, and switch it off again."""

from collections.abc import Container, Iterable
from random import Random

from ..client import Message
from ..destination import Destination
from ..hass import DOMAIN
from .devices import States
from .instance import Instance
from .kinds import PAIRS, Event, Kind
from .report import Report


class Pairs:
    """Works out what is switched on, and replays the letters of pairs."""

    def __init__(self, destination: Destination, seed: str) -> None:
        """Begin with everything off."""
        self._destination, self._seed = destination, seed
        self._report = Report()
        # The events whose steps a person has ordered to be made again.
        self.forced: set[str] = set()

    def states(self) -> States:
        """Return the state of each device that has had a command."""
        return {kind.effects[0]: self._states(kind) for kind in PAIRS}

    def replay(self, hass: Instance, since: str) -> None:
        """Replay the new letters without force, and then half of them with force."""
        for kind in PAIRS:
            new = {"scope": kind.name, "since": since}
            page = hass.try_call(f"{DOMAIN}.list_dead_letters", new, response=True)
            if not (page and page["dead_letters"]):
                continue
            self._replay(hass, new, "replayed without force")
            for letter in page["dead_letters"]:
                id_ = letter["payload"]["id"] if kind.keyless else letter["key"]
                if Random(f"{self._seed} {id_}").random() < 0.5:
                    self.forced.add(id_)
                    order = {"id": letter["id"], "force": True}
                    self._replay(hass, order, "replayed with force")

    def audit(self, accepted: Iterable[Event], excused: Container[str]) -> Report:
        """Find what is still on, unless it is in a letter or never was on disk."""
        report, states = Report(), self.states()
        for event in (it for it in accepted if it.kind in PAIRS):
            on, off = event.kind.effects
            if event.id not in self._destination.ids(on):
                continue
            if states[on][event.id] == "off":
                report.pairs["switched off again"] += 1
            elif event.id in excused:
                report.pairs["still on, in a letter or among the lost below"] += 1
            elif event.id in self._destination.ids(off):
                report.half_pairs.append(str(event))
            else:
                report.left_on.append(str(event))
        return report + self._report

    def _replay(self, hass: Instance, order: Message, how: str) -> None:
        if answer := hass.try_call(f"{DOMAIN}.replay", order, response=True):
            counts = self._report.pair_replays
            counts[how] += answer["replayed"]
            counts["refused as half of a pair"] += answer["skipped"].get("pair", 0)

    def _states(self, kind: Kind) -> dict[str, str]:
        commands = sorted(
            (effect.time, str(effect.id), state)
            for name, state in zip(kind.effects, ("on", "off"), strict=True)
            for effect in self._destination.effects(name)
        )
        return {id_: state for _, id_, state in commands}
