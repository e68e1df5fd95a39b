"""All that is outside Home Assistant in a chaos run, and goes on through every kill."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
import json
from threading import Event as Signal

from ..behaviours import Behaviour
from ..destination import Call, Destination
from .devices import Devices
from .instance import Instance
from .lateness import Absences
from .pairs import Pairs
from .people import People
from .senders import Senders
from .weather import Weather

_PAUSE = 0.3


class World:
    """The senders, the destination with its devices, and the people of one home."""

    def __init__(
        self,
        instances: Sequence[Instance],
        destination: Destination,
        senders: Senders,
        seed: str,
    ) -> None:
        """Take charge of the destination, and answer the hub's question for states."""
        self._instances = instances
        self.destination, self.senders = destination, senders
        self.weather = Weather(destination, seed)
        self.devices = Devices(destination, seed)
        self.absences = Absences(destination, senders.sent_at, seed)
        self.pairs = Pairs(destination, seed)
        self.people = People(instances, destination, seed)
        destination.behave("states", self._report)

    @contextmanager
    def in_motion(self) -> Iterator[None]:
        """Let people act, and follow each instance's writes, during a block."""
        jobs = [self.people.look_around, *(it.await_writes for it in self._instances)]
        over = Signal()

        def repeat(job: Callable[[], object]) -> None:
            while not over.wait(_PAUSE):
                job()

        with ThreadPoolExecutor(len(jobs)) as pool:
            threads = [pool.submit(repeat, job) for job in jobs]
            try:
                yield
            finally:
                over.set()
            for thread in threads:
                thread.result()

    def calm_down(self) -> None:
        """Have every call succeed from now on, so that all work can end."""
        self.weather.calm = self.absences.are_over = self.people.have_left = True
        self.devices.oil_locks()

    def _report(self, _: Call) -> Behaviour:
        parts = (self.devices, self.absences, self.pairs, self.people)
        states = {name: it for part in parts for name, it in part.states().items()}
        return Behaviour(commit=False, body=json.dumps(states).encode())
