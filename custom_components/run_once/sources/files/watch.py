"""Poll a folder, and take each file that has come to rest to its claim."""

import asyncio
from dataclasses import dataclass
from functools import partial
import math
from pathlib import Path
from typing import Any

from homeassistant.core import Context, CoreState, HomeAssistant
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.trigger import TriggerActionRunner
from homeassistant.util.ulid import ulid_now

from ...const import DOMAIN, LOGGER
from ...core.model.keys import BadKeyError
from ...core.model.messages import Outcome
from ...engine import DATA_ENGINE, Engine
from ...runs.config.entities import script_of
from ...runs.gate.modes import is_full
from ...runs.gate.redelivery import Blocked, why_no_claim
from .hashing import FileChangedError, Hashed, Stamp, hash_file, settled_files
from .listing import FolderProblem, Listing, list_folder
from .memory import FileMemory

# Polling works on network shares too, which report no changes.
_POLL = 2
_FIRST_WAIT = 15
_NOT_YET = (Outcome.IN_PROGRESS, Outcome.FULL, Blocked.MODE, Blocked.CONDITIONS)
_LONGEST_WAIT = 3600


@dataclass(frozen=True, slots=True)
class Folder:
    """What a trigger watches."""

    path: str
    patterns: list[str]
    settle: float


@dataclass(slots=True)
class _Pending:
    """A file that has no claim yet. Its times are those of the event loop."""

    stamp: Stamp
    due_at: float
    wait: float = _FIRST_WAIT


class FolderWatch:
    """Offers one file at a time. The folder is its queue, so a crash loses none."""

    def __init__(
        self,
        hass: HomeAssistant,
        folder: Folder,
        memory: FileMemory,
        owner: str | None,
        automation: Entity | None,
        run_action: TriggerActionRunner,
    ) -> None:
        """Take up what is known of the folder's files."""
        self._hass = hass
        self._folder = folder
        self._save = partial(memory.save, owner, folder.path)
        self._script = script_of(automation)
        self._run_action = run_action
        self._runs: set[asyncio.Future[Any]] = set()
        self._seen = memory.seen(owner, folder.path)
        self._pending: dict[str, _Pending] = {}
        self._issue_id = f"folder_{ulid_now()}"
        self._problem: FolderProblem | None = None
        self._settled = settled_files(hass)
        for name, hashed in self._seen.items():
            if hashed.key:
                self._settled.keys[self._path(name)] = hashed

    async def run(self) -> None:
        """Watch until cancelled."""
        try:
            while True:
                # Until then, the actions that an import calls may be missing.
                if self._hass.state is CoreState.running:
                    await self._look()
                await asyncio.sleep(_POLL)
        finally:
            self._report(None)

    def _path(self, name: str) -> str:
        return str(Path(self._folder.path, name))

    async def _look(self) -> None:
        hass, folder = self._hass, self._folder
        if not hass.config_entries.async_has_entries(DOMAIN, include_disabled=False):
            self._report(FolderProblem.NOT_SET_UP)
            return
        began = hass.loop.time()
        listing = await hass.async_add_executor_job(
            list_folder, hass, folder.path, folder.patterns
        )
        self._report(listing.problem)
        due = self._take_stock(listing, began)
        for name in sorted(due, key=lambda name: (due[name].stamp.modified, name)):
            await self._wait_for_room()
            engine = hass.data.get(DATA_ENGINE)
            if engine is None or engine.access.problem is not None:
                return
            await self._offer(engine, name, due[name])

    async def _wait_for_room(self) -> None:
        """Keep the mode from dropping the next file, or stopping the one before it."""
        while self._runs and self._script and is_full(self._script):
            await asyncio.wait(self._runs, return_when=asyncio.FIRST_COMPLETED)

    def _take_stock(self, listing: Listing, began: float) -> dict[str, _Pending]:
        """Note what has come, changed and gone, and return the files that are due."""
        if listing.files is None:
            return {}
        for name in (self._seen.keys() | self._pending.keys()) - listing.names:
            self._settled.keys.pop(self._path(name), None)
            if self._seen.pop(name, None):
                self._save(name)
        before, self._pending = self._pending, {}
        at_rest = self._hass.loop.time() + self._folder.settle
        for name, stamp in listing.files.items():
            if (seen := self._seen.get(name)) is None or seen.stamp != stamp:
                known = before.get(name)
                unchanged = known is not None and known.stamp == stamp
                self._pending[name] = (
                    before[name] if unchanged else _Pending(stamp, at_rest)
                )
        return {n: file for n, file in self._pending.items() if file.due_at < began}

    async def _offer(self, engine: Engine, name: str, file: _Pending) -> None:
        path = self._path(name)
        try:
            hashed = await hash_file(self._hass, path, file.stamp)
        except FileChangedError:
            return
        except BadKeyError:
            if not await self._hass.async_add_executor_job(Path(path).exists):
                return
            # Its claim will fail in the same way, and leave a letter.
            hashed = Hashed(file.stamp, "")
        else:
            self._settled.keys[path] = hashed

        with self._settled.offering(path, file.stamp):
            result = await self._deliver(engine, name)
        if result in _NOT_YET:
            # In progress may mean under a name that the file no longer has.
            file.due_at = self._hass.loop.time() + file.wait
            file.wait = min(file.wait * 2, _LONGEST_WAIT)
        elif isinstance(result, Blocked):
            # Nothing is stored, and it may have acted. Only the next start asks again.
            file.due_at = math.inf
        else:
            self._seen[name] = hashed
            self._save(name)

    async def _deliver(self, engine: Engine, name: str) -> Outcome | Blocked:
        """Start a run, and return what its claim stored or why it made none."""
        context = Context()
        with engine.claims.expect(context) as answer:
            payload = {"file": self._path(name), "name": name}
            run = self._run_action(payload, "a file in a watched folder", context)
            self._runs.add(run)
            run.add_done_callback(self._runs.discard)
            await asyncio.wait((answer, run), return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            return why_no_claim(run.get_context())
        # With no letter to replay, the file must be offered again.
        return answer.result().outcome if answer.result().kept else Blocked.STOPPED

    def _report(self, problem: FolderProblem | None) -> None:
        if problem is self._problem:
            return
        self._problem = problem
        if problem is None:
            ir.async_delete_issue(self._hass, DOMAIN, self._issue_id)
            return
        LOGGER.error(
            "Files in %s are not being imported (%s). See Repairs",
            self._folder.path,
            problem,
        )
        ir.async_create_issue(
            self._hass,
            DOMAIN,
            self._issue_id,
            is_fixable=False,
            severity=ir.IssueSeverity.ERROR,
            translation_key=problem.value,
            translation_placeholders={"folder": self._folder.path},
        )
