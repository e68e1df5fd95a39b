"""One home of a chaos run: its instances take load and are killed, life after life."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import count
from random import Random
import time

from ..destination import Destination
from ..hass import DOMAIN
from ..waiting import until
from .audit import audit, audit_devices
from .automations import DOORS, KINDS, Event
from .boundaries import Aim, Boundary
from .databases import Database
from .devices import Devices
from .instance import Instance
from .report import Report
from .senders import Senders, Sending
from .weather import LOST, Weather

AT_RANDOM = "at random"
IN_RECOVERY = "in the recovery from a kill"
TAKEN_OVER = "at random, and off until the other instance has taken over"
BEFORE_UPGRADE = "on a release, before the upgrade"
IN_UPGRADE = "in the migration"

_REPLAY_EVERY = 5
_PATIENCE = 120
# Other instances take over after 15 seconds, at their next heartbeat.
_TAKEOVER = 19
_LONGEST_REST = 2
# A run with no key is written after half a second. The rest is for that write itself,
# on a busy machine.
_YOUNG = 0.5 + 1


class Home:
    """One instance, or several that share a database, with their own destination."""

    def __init__(
        self,
        instances: Sequence[Instance],
        database: Database,
        destination: Destination,
        senders: Senders,
        seed: str,
    ) -> None:
        """Take instances that have never been started."""
        self._instances, self._database = instances, database
        self._destination, self._senders = destination, senders
        self._luck = Random(seed)
        self._weather = Weather(destination, seed)
        self._devices = Devices(destination, seed)
        self._aimed_ids = (f"a{number}" for number in count())
        self._replayed_at = datetime.now(UTC)
        self._report = Report()
        self._young: set[Event] = set()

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
            self._die_in_first_commit(hass, IN_RECOVERY, cut=cut)
            return
        self._start()
        if kills % _REPLAY_EVERY == _REPLAY_EVERY - 1:
            self._replay(hass)
        self._load(new)
        if isinstance(place, Boundary):
            self._die_at(hass, place, cut=cut)
        elif place == TAKEN_OVER:
            self._kill(hass, TAKEN_OVER, cut=cut)
            time.sleep(_TAKEOVER)
        else:
            # Mostly soon, but also among the retries and the checks that come later.
            time.sleep(_LONGEST_REST * self._luck.random() ** 3)
            self._kill(hass, AT_RANDOM, cut=cut)

    def finish(self) -> Report:
        """Let all events be accepted and all work end, then check each one."""
        hass, senders, weather = self._instances[0], self._senders, self._weather
        self._start()
        weather.calm = True
        self._devices.oil_locks()

        def all_accepted() -> bool:
            senders.send(self._addressed(senders.unaccepted)).result()
            return not senders.unaccepted

        def open_work() -> int:
            time.sleep(0.2)
            stats = hass.call(DOMAIN, "stats", response=True)
            return int(stats["running"] + stats["waiting"])

        def is_less(than: int) -> bool:
            return open_work() < than

        until(all_accepted, _PATIENCE, seen=lambda: senders.unaccepted)
        # Work that never ends is reported as lost.
        with suppress(TimeoutError):
            while left := open_work():
                until(partial(is_less, left), _PATIENCE)
        self._report.deliveries = senders.deliveries
        self._report.faults = len(weather.faults)
        self._report.lost_commands = weather.faults.count(LOST)
        self._report.damaged = [f for it in self._instances for f in it.damaged_files()]
        accepted = [it for it in senders.events if it in senders.accepted]
        report = self._report + audit_devices(hass, self._devices, accepted)
        return report + audit(hass, self._destination, accepted, self._young)

    def _start(self) -> None:
        for hass in self._instances:
            hass.start(wait=False)
        for hass in self._instances:
            hass.start()
            until(hass.hears_webhooks, _PATIENCE)

    def _load(self, new: list[Event]) -> None:
        """Send events, and return while some are still under way."""
        senders, batch = self._senders, self._with_repeats(new)
        enough = senders.ended + len(batch) * self._luck.uniform(0.4, 1)
        with self._weather.chance_of_outage():
            senders.send(self._addressed(batch))
            until(lambda: senders.ended >= enough, _PATIENCE)

    def _with_repeats(self, new: list[Event]) -> list[Event]:
        """Add what was not accepted, doubles that come at once, and old events."""
        luck, known = self._luck, list(self._senders.events)
        events = [*self._senders.unaccepted, *new]
        doubles = {event for event in new if luck.random() < 0.2}
        # Recent ones, since their keys are the ones that a kill has cut off.
        recent = known[-2 * len(new) :]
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
        door's, since that is a person's order for a second command.
        """
        since, self._replayed_at = self._replayed_at, datetime.now(UTC)
        kinds = (it for it in KINDS if it is not DOORS)
        scopes = (it.name for it in kinds if not (it.settles_doubt or it.in_order))
        filters = ({"scope": it, "since": since.isoformat()} for it in scopes)
        hass.call_many(DOMAIN, "replay", filters)

    def _die_at(self, hass: Instance, boundary: Boundary, *, cut: bool) -> None:
        turn = self._report.kills[boundary.name] % len(boundary.kinds)
        aim = Aim(
            Event(boundary.kinds[turn], next(self._aimed_ids)),
            lambda event: self._senders.send([(event, [hass.url])]),
            self._destination,
            self._database,
            hass.backlog,
        )
        where = AT_RANDOM
        with suppress(TimeoutError):
            boundary.reach(aim)
            where = boundary.name
        self._kill(hass, where, cut=cut, jammed_at=aim.jammed_at)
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

    def _kill(
        self, hass: Instance, where: str, *, cut: bool, jammed_at: float | None = None
    ) -> None:
        report, database, senders = self._report, self._database, self._senders
        last_write = jammed_at or time.monotonic()
        hass.kill()
        report.kills[where] += 1
        if cut:
            report.cuts += 1
            report.cuts_with_loss += hass.cut_power()
        database.shim.release_syncs()
        database.shim.delay_syncs(0)
        database.come_back()
        until(lambda: senders.ended == senders.begun, _PATIENCE)
        self._young |= senders.accepted_since(last_write - _YOUNG, hass.url)
        for other in self._instances:
            if other.running:
                until(other.has_database, _PATIENCE)
