"""The parts of the engine, put together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from secrets import token_hex
import uuid

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_HOMEASSISTANT_FINAL_WRITE
from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, callback
from homeassistant.helpers import instance_id
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.start import async_at_started
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.signal_type import SignalType

from ..const import CONF_DATABASE_URL, DOMAIN
from ..core.model.history import HistoryEntry
from ..core.model.keys import digest
from ..core.model.ledger import Instance
from ..runs.config.label import Settings
from ..runs.gate.step import Step
from ..store import Changes, Store
from ..store.scrubbing import is_scrub_owed
from .admin.breakers import Breakers
from .admin.cancelling import Cancelling
from .admin.keys import Keys
from .admin.letters import Letters
from .admin.monitor import Monitor
from .admin.open_letters import OpenLetters
from .admin.outdone_letters import OutdoneLetters
from .admin.unused_breakers import UnusedBreakers
from .due.peers import Peers
from .due.resumes import Resumes
from .due.scheduler import Scheduler
from .due.stored_commands import StoredCommands
from .live.causes import async_follow_fallbacks
from .live.claims import Claims
from .live.following import Following, LabelClaim
from .live.refusals import Refusals
from .live.room import Room
from .storage.access import Access
from .storage.backlog import Backlog
from .storage.connecting import database_for
from .storage.location import LOCAL
from .storage.marker import Marker
from .storage.moving import Mover
from .storage.outbox import Outbox
from .storage.scrubber import Scrubber
from .storage.unreadable import UnreadableRows

# Finding a key needs the triggers, which are in a layer above the engine.
type ClaimByLabel = Callable[[Engine, Step, Settings], LabelClaim]
type RunOnceConfigEntry = ConfigEntry[Engine]

DATA_ENGINE: HassKey[Engine] = HassKey(DOMAIN)
SIGNAL_RECORDED: SignalType[HistoryEntry] = SignalType(f"{DOMAIN}_recorded")


def _site(hass: HomeAssistant, home_assistant_id: str) -> str:
    """Identify this installation, even among copies with the same id and files."""
    folder = Path(hass.config.config_dir).resolve()
    marks = (home_assistant_id, uuid.getnode(), str(folder), folder.stat().st_ino)
    return digest(marks)[:8]


class Engine:
    """Owns, starts and stops the parts of the engine.

    It lives as long as Home Assistant, because runs outlive a reload of the entry.
    """

    def __init__(
        self, hass: HomeAssistant, instance: Instance, claim_by_label: ClaimByLabel
    ) -> None:
        """Make the parts. Nothing touches the store until `start`."""
        self.hass = hass
        self.instance = instance
        self.access = Access(hass, instance, self._on_commit, self._on_open)
        self._unreadable = UnreadableRows(hass, self.access)
        self.scrubber = Scrubber(hass, self.access)
        self.monitor = Monitor(hass, self.access)
        self.open_letters = OpenLetters(hass, self.access, self.monitor)
        self.refusals = Refusals(hass, self.access, self.monitor)
        self.room = Room(hass, self.access, self.monitor)
        self.backlog = Backlog(hass, self.access, self.refusals)
        self.marker = Marker(hass)
        self.outbox = Outbox(hass, self.access, self.backlog, self.marker)
        claim = partial(claim_by_label, self)
        self.following = Following(hass, self.access, self.outbox, claim)
        self.attempts = self.following.attempts
        self.attempts.on_unstored.append(lambda _, entry: self._announce(entry))
        resumes = Resumes(self.attempts, self.following)
        self.scheduler = Scheduler(hass, self.access, resumes)
        self.claims = Claims(
            self.attempts,
            self.following,
            self.scheduler,
            self.refusals,
            self.monitor,
            self.room,
            self.backlog,
        )
        self.cancelling = Cancelling(self.following, self.scheduler)
        self._stored_commands = StoredCommands(hass, self.attempts)
        self.letters = Letters(self.attempts)
        self._outdone = OutdoneLetters(self.attempts, self.monitor)
        self.breakers = Breakers(self.access, self.monitor)
        self._unused_breakers = UnusedBreakers(hass, self.access, self.monitor)
        self.keys = Keys(hass, self.access, self.refusals)
        self.peers = Peers(hass, self.access, self.scheduler, self.monitor, self.marker)
        self.mover = Mover(hass, instance)
        self._url = LOCAL
        self._running: list[CALLBACK_TYPE] = []

    @classmethod
    async def create(cls, hass: HomeAssistant, claim_by_label: ClaimByLabel) -> Engine:
        """Return an engine that can keep deliveries even before being started."""
        home_assistant_id = await instance_id.async_get(hass)
        site = await hass.async_add_executor_job(_site, hass, home_assistant_id)
        name = f"{hass.config.location_name} ({site})"
        engine = cls(hass, Instance(site, token_hex(4), name), claim_by_label)
        await engine.marker.load()
        await engine.backlog.load()
        await engine.attempts.touch_log.load()
        await engine.cancelling.load()
        engine.claims.remember_backlog()
        async_follow_fallbacks(hass)
        return engine

    async def start(self, entry: RunOnceConfigEntry) -> None:
        """Open the store, or keep trying, and take up the stored work."""
        self._url = entry.data.get(CONF_DATABASE_URL) or LOCAL
        await self.access.open(database_for(self.hass, self._url))
        self._running = [
            await self.monitor.start(),
            self.open_letters.start(),
            self.room.start(),
            self.attempts.touch_log.start(),
            self.keys.start(),
            self._unused_breakers.start(),
            self.peers.start(),
            self.access.listen(self.scheduler.plan_anew),
            self.scheduler.stop,
            # Until then, automations and the actions that they call may be missing.
            async_at_started(self.hass, self.scheduler.start),
            self.hass.bus.async_listen(EVENT_HOMEASSISTANT_FINAL_WRITE, self._on_stop),
        ]

    async def stop(self) -> None:
        """Close the store. Live runs go on, and their outcomes wait in the backlog."""
        while self._running:
            self._running.pop()()
        await self.access.history.flush()
        await self.refusals.flush()
        await self.access.close()

    async def _on_stop(self, _: Event) -> None:
        await self.attempts.recorded()
        await self.peers.sign_off(idle=self.attempts.idle and not self.backlog)
        await self.stop()

    async def _on_open(self, store: Store) -> None:
        """Bring the store up to date before any new claim is handled."""
        url = self._url
        async with self.peers.joined(store):
            await self.mover.bring(store, url)
            # First, since what a process did record beats any guess about it.
            await self.backlog.drain(store)
            await self.peers.recover_own(store)
            # Before the second drain, so that the stored journal of any operation
            # that is not in hand is its latest. An older one would repeat a command.
            in_hand = self.attempts.in_hand()
            await self.backlog.drain(store)
            await self._stored_commands.watch_again(store, self.instance.owner, in_hand)
            await self._stored_commands.watch_letters(store)
        if await store.read(is_scrub_owed):
            self.scrubber.ask()

    @callback
    def _on_commit(self, changes: Changes) -> None:
        if changes.agenda or changes.breakers:
            self.scheduler.kick()
        if changes.lease_ends is not None:
            self.scheduler.wake_by(changes.lease_ends)
        if changes.needs_scrub:
            self.scrubber.ask()
        if changes.values_freed:
            self.keys.drop_unused_values_soon()
        self.keys.note_recorded(changes.recorded)
        self._stored_commands.watch(changes.commands)
        self.open_letters.note(changes)
        self.letters.announce(changes.letters)
        self._outdone.note(changes)
        self.monitor.note(changes)
        self.room.note(changes)
        for entry in changes.entries:
            self._announce(entry)

    def _announce(self, entry: HistoryEntry) -> None:
        async_dispatcher_send(self.hass, SIGNAL_RECORDED, entry)
