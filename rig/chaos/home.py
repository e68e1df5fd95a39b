"""One home of a chaos run: its instances take load and are killed, life after life."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import count
from random import Random
import time

from ..hass import DOMAIN
from ..waiting import until
from .audit import audit
from .boundaries import Aim, Boundary
from .databases import Database
from .instance import Instance
from .kinds import DOORS, KINDS, LAMPS, PAIRS, PROMPT, Event
from .report import Report
from .senders import Sending
from .weather import LOST
from .world import World

AT_RANDOM = "at random"
IN_RECOVERY = "in the recovery from a kill"
TAKEN_OVER = "at random, and off until the other instance has taken over"
OFF_LONG = "at random, and off for 15 seconds"
DISK_FULL = "while the disk was full"
DISK_FREED = "soon after the disk had been full"
BEFORE_UPGRADE = "on a release, before the upgrade"
IN_UPGRADE = "in the migration"

_REPLAY_EVERY = 5
_PATIENCE = 240
# Other instances take over after 15 seconds, at their next heartbeat.
_TIME_OFF = {TAKEN_OVER: 19, OFF_LONG: 15}
_LONGEST_REST = 2
_LONGEST_FULL = 4


class Home:
    """One instance, or several that share a database, with their own destination."""

    def __init__(
        self,
        instances: Sequence[Instance],
        database: Database,
        world: World,
        seed: str,
    ) -> None:
        """Take instances that have never been started."""
        self._instances, self._database = instances, database
        self._world, self._senders = world, world.senders
        self._luck = Random(seed)
        self._aimed_ids = (f"a{number}" for number in count())
        self._replayed_at = datetime.now(UTC)
        self._report = Report()
        self._kills: list[float] = []
        self._is_full = False
        # The events that a kill may have found in memory only, and whether the disk had
        # been full in that life.
        self._unwritten: dict[Event, bool] = {}
        self._was_full: set[Instance] = set()

    def prepare(self) -> None:
        """Set up each instance, and leave it stopped."""
        for hass in self._instances:
            hass.set_up()
            if hass.has_label:
                hass.label()
            hass.stop()
            hass.watch_disk()

    def upgrade(self, new: list[Event], *, cut: bool) -> None:
        """Put load on a release, then kill and update one instance after the other."""
        self._start()
        self._load(new)
        for hass in self._instances:
            self._kill(hass, BEFORE_UPGRADE, cut=cut)
            hass.update()
            if len(self._instances) == 1:
                self._die_in_first_commit(hass, IN_UPGRADE, cut=cut)
            hass.start().label()
            hass.stop()

    def live_and_die(
        self, new: list[Event], place: Boundary | str, *, cut: bool
    ) -> None:
        """Start what is not running, take load, and have one instance killed."""
        hass, kills = self._luck.choice(self._instances), self._report.kills.total()
        if place == IN_RECOVERY and kills:
            self._senders.events |= dict.fromkeys(new)
            self._fill_disks(full=False)
            self._die_in_first_commit(hass, IN_RECOVERY, cut=cut)
            return
        self._start()
        if place == DISK_FULL:
            self._die_with_full_disk(hass, new, cut=cut)
            return
        self._make_room()
        if kills % _REPLAY_EVERY == _REPLAY_EVERY - 1:
            self._replay(hass)
        self._load(new)
        if isinstance(place, Boundary):
            self._die_at(hass, place, cut=cut)
        elif place in _TIME_OFF:
            self._kill(hass, place, cut=cut)
            time.sleep(_TIME_OFF[place])
        else:
            # Mostly soon, but also among the retries and the checks that come later.
            time.sleep(_LONGEST_REST * self._luck.random() ** 3)
            self._kill(hass, AT_RANDOM, cut=cut)

    def finish(self) -> Report:
        """Let all events be accepted and all work end, then check each one."""
        hass, senders, world = self._instances[0], self._senders, self._world
        self._start()
        self._make_room()
        world.calm_down()

        def all_accepted() -> bool:
            senders.send(self._addressed(senders.unaccepted)).result()
            return not senders.unaccepted

        def open_work() -> int:
            time.sleep(0.2)
            ask = partial(hass.try_call, f"{DOMAIN}.stats", {}, response=True)
            stats = until(ask, _PATIENCE)
            return int(stats["running"] + stats["waiting"])

        def is_less(than: int) -> bool:
            return open_work() < than

        until(all_accepted, _PATIENCE, seen=lambda: senders.unaccepted)
        # Work that never ends is reported as lost.
        with suppress(TimeoutError):
            while left := open_work():
                until(partial(is_less, left), _PATIENCE)
        self._report.deliveries = senders.deliveries
        self._report.faults = len(world.weather.faults)
        self._report.lost_commands = world.weather.faults.count(LOST)
        self._report.damaged = [f for it in self._instances for f in it.damaged_files()]
        report = self._report + world.people.audit(self._kills)
        return report + audit(hass, world, self._unwritten)

    def _start(self) -> None:
        for hass in self._instances:
            hass.start(wait=False)
        for hass in self._instances:
            hass.start()
            until(hass.hears_webhooks, _PATIENCE)
            hass.is_up = True

    def _load(self, new: list[Event]) -> None:
        """Send events, and return while some are still under way."""
        senders, batch = self._senders, self._with_repeats(new)
        enough = senders.ended + len(batch) * self._luck.uniform(0.4, 1)
        with self._world.weather.chance_of_outage():
            senders.send(self._addressed(batch))
            until(lambda: senders.ended >= enough, _PATIENCE)

    def _with_repeats(self, new: list[Event]) -> list[Event]:
        """Add what was not accepted, doubles that come at once, and old events."""
        luck, known = self._luck, list(self._senders.events)
        events = [*self._senders.unaccepted, *new]
        doubles = {event for event in new if luck.random() < 0.2}
        # Recent ones, since their keys are the ones that a kill has cut off.
        # A second delivery can make a call due again, which two audits could not tell.
        recent = [
            it for it in known[-2 * len(new) :] if it.kind not in (*PROMPT, LAMPS)
        ]
        events += Random(luck.random()).sample(recent, min(len(recent), len(new) // 3))
        return [it for event in events for it in [event] * (1 + (event in doubles))]

    def _addressed(self, events: Iterable[Event]) -> list[Sending]:
        """Send each event to some of the instances, or to all."""
        # How many events there are depends on timing, and must not change later luck.
        luck, urls = Random(self._luck.random()), [it.url for it in self._instances]
        return [(it, luck.sample(urls, luck.randint(1, len(urls)))) for it in events]

    def _replay(self, hass: Instance) -> None:
        """Replay new letters without force, as a person would.

        Not those of the kinds that should need no person, nor any out of turn. Nor a
        door's, since that is a person's order for a second command, nor a prompt
        call's, which a replay makes due again.
        """
        since, self._replayed_at = self._replayed_at, datetime.now(UTC)
        for kind in (it for it in KINDS if it not in (DOORS, *PROMPT, *PAIRS)):
            if not (kind.settles_doubt or kind.in_order):
                new = {"scope": kind.name, "since": since.isoformat()}
                hass.try_call(f"{DOMAIN}.replay", new)
        self._world.pairs.replay(hass, since.isoformat())

    def _fill_disks(self, *, full: bool) -> None:
        self._is_full = full
        for hass in self._instances:
            if full:
                hass.shim.fill_disk("/.storage/")
                self._was_full.add(hass)
            else:
                hass.shim.free_disk()

    def _make_room(self) -> None:
        """End a full disk that has lasted through a start."""
        if self._is_full:
            time.sleep(self._luck.random())
            self._fill_disks(full=False)
            for hass in self._instances:
                until(hass.has_database, _PATIENCE)

    def _die_with_full_disk(
        self, hass: Instance, new: list[Event], *, cut: bool
    ) -> None:
        """Fill the disks before or after the load, and free them at some later time."""
        luck = self._luck
        if luck.random() < 0.3:
            self._fill_disks(full=True)
        self._load(new)
        time.sleep(_LONGEST_REST * luck.random())
        self._fill_disks(full=True)
        time.sleep(_LONGEST_FULL * luck.random())
        if luck.random() < 0.3:
            self._fill_disks(full=False)
            time.sleep(_LONGEST_FULL * luck.random())
        self._kill(hass, DISK_FULL if self._is_full else DISK_FREED, cut=cut)
        self._fill_disks(full=self._is_full and luck.random() < 0.5)

    def _die_at(self, hass: Instance, boundary: Boundary, *, cut: bool) -> None:
        turn = self._report.kills[boundary.name] % len(boundary.kinds)
        aim = Aim(
            Event(boundary.kinds[turn], next(self._aimed_ids)),
            lambda event: self._senders.send([(event, [hass.url])]),
            self._world.destination,
            self._database,
            hass.backlog,
            lambda event: event not in self._only_in_memory(hass),
        )
        where = AT_RANDOM
        with suppress(TimeoutError):
            boundary.reach(aim)
            where = boundary.name
        self._kill(hass, where, cut=cut)
        aim.gate.release()

    def _die_in_first_commit(self, hass: Instance, name: str, *, cut: bool) -> None:
        shim = self._database.shim
        begun = shim.syncs_begun
        shim.hold_syncs()
        hass.start(wait=False)
        where = AT_RANDOM
        with suppress(TimeoutError):
            until(lambda: shim.syncs_begun > begun, _PATIENCE / 2)
            where = name
        self._kill(hass, where, cut=cut)

    def _only_in_memory(self, hass: Instance) -> set[Event]:
        """Return the events of which an instance may have written nothing yet."""
        return self._senders.accepted_since(hass.on_disk_until(), hass.url)

    def _kill(self, hass: Instance, where: str, *, cut: bool) -> None:
        report, database, senders = self._report, self._database, self._senders
        hass.is_up = False
        self._kills.append(time.time())
        hass.kill()
        self._kills.append(time.time())
        report.kills[where] += 1
        if cut:
            report.cuts += 1
            report.cuts_with_loss += hass.cut_power()
        database.shim.release_syncs()
        database.shim.delay_syncs(0)
        database.come_back()
        until(lambda: senders.ended == senders.begun, _PATIENCE)
        for event in self._only_in_memory(hass):
            self._unwritten.setdefault(event, hass in self._was_full)
        self._was_full.discard(hass)
        for other in self._instances:
            if other.running:
                until(other.has_database, _PATIENCE)
