"""Share the kills of a chaos run between homes, and carry out the plan of one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..destination import Destination
from ..postgres import Postgres
from .automations import configuration
from .boundaries import BOUNDARIES, Boundary
from .databases import PostgreSQL, SQLite
from .home import AT_RANDOM, DISK_FULL, IN_RECOVERY, OFF_LONG, TAKEN_OVER, Home
from .instance import BEFORE_THE_LABEL, Instance
from .kinds import LOADED, RELEASED, Event, Kind, Without
from .report import Report
from .senders import Senders
from .world import World

_RANDOM_KILLS = (*[AT_RANDOM] * 3, OFF_LONG, *[DISK_FULL] * 3, AT_RANDOM)


class Setup(NamedTuple):
    """A home's database, and the version that it begins with."""

    # Two instances share PostgreSQL. Otherwise one uses SQLite.
    shared: bool
    release: str | None = None

    def __str__(self) -> str:
        """Return it for the report."""
        database = "two instances on PostgreSQL" if self.shared else "SQLite"
        return database + (f", upgraded from {self.release}" if self.release else "")


SETUPS = {
    "sqlite-upgrade": Setup(shared=False, release="0.1.0"),
    "postgresql": Setup(shared=True),
    "sqlite-0.2.0": Setup(shared=False, release="0.2.0"),
    "postgresql-0.2.0": Setup(shared=True, release="0.2.0"),
    "sqlite": Setup(shared=False),
    "postgresql-upgrade": Setup(shared=True, release="0.1.0"),
}


class Kill(NamedTuple):
    """Where an instance is killed, and whether its disk loses power too."""

    place: Boundary | str
    cut: bool


@dataclass(frozen=True)
class Plan:
    """What happens to one home. An upgrade adds kills of its own."""

    setup: Setup
    kills: Sequence[Kill]
    # How many new events come before each kill.
    load: int
    seed: str = "0"
    without: Without = None


def _kills(without: Without) -> Iterator[Kill]:
    """Go through the places again and again, with a power cut every other time."""
    places: list[Boundary | str] = [*BOUNDARIES, IN_RECOVERY]
    if without:
        places = [it for it in BOUNDARIES if it.always]
    for round_ in count():
        for number, place in enumerate([*places, *_RANDOM_KILLS]):
            yield Kill(place, cut=(round_ + number) % 2 == 0)


def plan(
    *,
    kills: int,
    operations: int,
    homes: int = 1,
    setups: Sequence[Setup] = tuple(SETUPS.values()),
    seed: int = 0,
    without: Without = None,
) -> list[Plan]:
    """Return a plan for each home. The homes take the setups in turn."""
    every, load = list(islice(_kills(without), kills)), -(-operations // kills)
    return [
        Plan(
            setup,
            every[number * kills // homes : (number + 1) * kills // homes],
            load,
            f"{seed}.{number}",
            without,
        )
        for number, setup in zip(range(homes), cycle(setups), strict=False)
    ]


def _events(plan: Plan) -> tuple[list[Event], list[list[Event]]]:
    """Return the new events for a release, and those before each kill."""
    luck, ids = Random(plan.seed), (f"e{number}" for number in count())

    def batch(kinds: Sequence[Kind], size: int) -> list[Event]:
        return [Event(luck.choice(kinds), id_) for id_ in islice(ids, size)]

    has_label = plan.setup.release != BEFORE_THE_LABEL
    first = [kind for kind in RELEASED if has_label or not kind.labelled]
    return batch(first, 2 * plan.load), [batch(LOADED, plan.load) for _ in plan.kills]


def carry_out(
    plan: Plan, folder: Path, on_kill: Callable[[], object] = lambda: None
) -> Report:
    """Build a home in a folder, put it through its plan, and return its report."""
    (shared, release), (first, batches) = plan.setup, _events(plan)
    with ExitStack() as stack:
        destination = stack.enter_context(Destination())
        senders = stack.enter_context(closing(Senders(plan.without)))
        server = stack.enter_context(Postgres(shim=True)) if shared else None
        entry = {"database_url": server.new_database()} if server else {}
        events = [event for batch in (first, *batches) for event in batch]
        config = configuration(destination, events, plan.without)
        instances = []
        for name in ("first", "second") if shared else ("only",):
            hass = Instance(
                folder / name, config, plan.without, entry=entry, release=release
            )
            instances.append(stack.enter_context(closing(hass)))
        database = PostgreSQL(server) if server else SQLite(instances[0])
        world = World(instances, destination, senders, plan.seed)
        home = Home(instances, database, world, plan.seed)
        home.prepare()
        with world.in_motion():
            if release:
                home.upgrade(first, cut=Random(plan.seed).random() < 0.5)
            for (place, cut), new in zip(plan.kills, batches, strict=True):
                # Where there is another instance, that one does the recovery.
                taken_over = shared and place in (IN_RECOVERY, OFF_LONG)
                home.live_and_die(new, TAKEN_OVER if taken_over else place, cut=cut)
                on_kill()
        report = home.finish()
        if server and not report.kept_promises:
            server.dump(entry["database_url"], folder / "database.sql")
    report.setups[str(plan.setup)] = report.kills.total()
    return report
