"""The ways in which the destination of a chaos run spoils calls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from random import Random

from .. import behaviours as do
from ..behaviours import Behaviour
from ..destination import Call, Destination
from .automations import HTTP_TIMEOUT
from .kinds import LAMPS, LOADED, Kind

_LATE_COMMIT = do.commit_late(3.5)

_FAULT_RATE = 0.2
_FAULTS = (
    do.status(503),
    do.status(503),
    do.status(429, retry_after=1),
    do.status(500),
    do.commit_then_status(500),
    do.HANG,
    do.DROP,
    do.COMMIT_THEN_HANG,
    do.COMMIT_THEN_DROP,
    _LATE_COMMIT,
    do.slow(HTTP_TIMEOUT / 2),
)
_REFUSED = do.status(400)
# The hub takes the command, and the device never hears of it.
LOST = do.status(200)
_LOOKUP_FAULT_RATE = 0.05
_LOOKUP_FAULTS = (do.status(503), do.status(500), do.HANG, do.DROP)
_OUTAGE_RATE = 0.05


def _faults_of(kind: Kind, name: str) -> Sequence[Behaviour]:
    # Nobody could switch off after an "on" that the hub keeps back for longer.
    faults = [it for it in _FAULTS if not (kind.undo and it is _LATE_COMMIT)]
    if name not in kind.once_effects:
        return (*faults, *[LOST] * 3)
    # A refusal has to leave a letter, and a later delivery then acts out of turn.
    return faults if kind.settles_doubt or kind.in_order else (*faults, _REFUSED)


class Weather:
    """Decides each call's fate from the seed, its event and its number."""

    def __init__(self, destination: Destination, seed: str) -> None:
        """Take charge of the calls of the loaded automations."""
        self._destination, self._seed = destination, seed
        self._luck = Random(seed)
        self._calls: Counter[tuple[str, str | None]] = Counter()
        self._outage = self.calm = False
        self.faults: list[Behaviour] = []
        lookups = partial(self._fate, _LOOKUP_FAULT_RATE, _LOOKUP_FAULTS)
        for kind in (it for it in LOADED if it is not LAMPS):
            for name in kind.effects:
                calls = partial(self._fate, _FAULT_RATE, _faults_of(kind, name))
                destination.behave(name, calls)
                destination.behave_on_lookup(name, lookups)

    @contextmanager
    def chance_of_outage(self) -> Iterator[None]:
        """Now and then, answer only 503 or refuse connections during a block."""
        chance = self._luck.random() if self._calls else 1
        self._outage = chance < _OUTAGE_RATE
        if _OUTAGE_RATE <= chance < 2 * _OUTAGE_RATE:
            self._destination.stop()
        yield
        self._outage = False
        self._destination.start()

    def _fate(self, rate: float, faults: Sequence[Behaviour], call: Call) -> Behaviour:
        self._calls[call.path, call.id] += 1
        number = self._calls[call.path, call.id]
        luck = Random(f"{self._seed} {call.path} {call.id} {number}")
        if self.calm or not (self._outage or luck.random() < rate):
            return do.OK
        self.faults.append(do.status(503) if self._outage else luck.choice(faults))
        return self.faults[-1]
