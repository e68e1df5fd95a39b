"""Move the records to the database that the entry names.

Our open work is parked, so that nobody starts it; all is copied; one write of a local
file makes the new database the home; the parked work is ended in the old one, and
given back to its owners in the new one. A crash before that write repeats the copy,
and one after it repeats the rest.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from secrets import token_hex

from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir

from ...const import DOMAIN, LOGGER
from ...core.model.ledger import Instance
from ...core.rules.moving import shifted
from ...store import Store, StoreError, StoreProblem, Transaction, moving
from ...store.address import Address
from ...store.reports import duplicates_stopped, receive_duplicates
from ...store.upkeep import identity
from .connecting import local_file, visit
from .location import LOCAL, Location

_LEFT_BEHIND = "left_behind"
# A smaller difference between two clocks is mostly the time that asking took.
_SAME_CLOCK = 2


@contextmanager
def _errors_of_old_database() -> Iterator[None]:
    try:
        yield
    except StoreError as err:
        raise StoreError(StoreProblem.MOVING, str(err)) from err


async def _each_chunk(
    write: Callable[[Callable[[Transaction], str | None]], Awaitable[str | None]],
    job: Callable[..., str | None],
) -> None:
    after: str | None = ""
    while after is not None:
        after = await write(partial(job, after=after))


def _delete_local(path: Path) -> None:
    # The log first, or a new database of that name would use the old log.
    for suffix in ("-wal", "-shm", ""):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


class Mover:
    """Moves the records from the previous database to the configured database.

    It runs before a store opens, so deliveries and outcomes wait in the backlog.
    """

    def __init__(self, hass: HomeAssistant, instance: Instance) -> None:
        """Note when this process began, to tell its earlier starts from its copies."""
        self._hass = hass
        self._instance = instance
        self._began = hass.loop.time()
        # Held by whoever reads the location in order to change them.
        self.lock = asyncio.Lock()

    async def bring(self, store: Store, url: str) -> None:
        """Move the records to the database at a URL, if they are elsewhere."""
        async with self.lock:
            hass = self._hass
            now = await Location.load(hass)
            number = await store.write(identity) if url else None
            if now.is_at(url, number):
                if (now.url, now.identity) != (url, number):
                    now = await replace(now, url=url, identity=number).save(hass)
            elif await now.has_records(hass):
                now = await self._move(now, store, Location(url, number))
            else:
                now = await Location(url, number).save(hass)
            store.database.identity = number
            await self._end_move(now, store)

    async def _move(self, now: Location, target: Store, goal: Location) -> Location:
        LOGGER.info("Moving the records to the new database")
        ir.async_delete_issue(self._hass, DOMAIN, _LEFT_BEHIND)
        move = now.move or token_hex(4)
        async with visit(self._hass, now.url, self._instance) as source:
            source.database.identity = now.identity
            with _errors_of_old_database():
                staying = await source.write(self._others)
            if now.other != goal.url:
                # An earlier move, to a third database, was given up.
                await self._clean_other_database(now, source)
            await replace(now, move=move, other=goal.url).save(self._hass)
            with _errors_of_old_database():
                park = partial(moving.park, move=move, staying=staying)
                await _each_chunk(source.write, park)
            await self._copy(source, target, move, staying)
        return await replace(goal, move=move, other=now.url).save(self._hass)

    def _others(self, tx: Transaction) -> moving.Others:
        return moving.others(tx, self._hass.loop.time() - self._began)

    async def _copy(
        self, source: Store, target: Store, move: str, staying: moving.Others
    ) -> None:
        in_use = bool((await target.write(self._others)).owners)
        ahead = target.now() - source.now()
        ahead = ahead if abs(ahead) > _SAME_CLOCK else 0
        for table in moving.TABLES:
            read = partial(moving.read, table=table, move=move, staying=staying)
            after: str | None = ""
            while after is not None:
                with _errors_of_old_database():
                    found, after = await source.scan(partial(read, after=after))
                records = [shifted(record, ahead) for record in found]
                await target.write(
                    partial(moving.write, records=records, in_use=in_use)
                )
        with _errors_of_old_database():
            count = await source.scan(duplicates_stopped)
        await target.write(partial(receive_duplicates, count=count))

    async def _end_move(self, now: Location, home: Store) -> None:
        """End a move that was either finished or given up."""
        if now.move is None:
            return
        await self._clean_other_database(now, home)
        await _each_chunk(home.write, partial(moving.unpark, move=now.move))
        await replace(now, move=None, other=None).save(self._hass)

    async def _clean_other_database(self, now: Location, home: Store) -> None:
        """Try to remove the records that must not be in both databases.

        Parked work does not run, whether or not the removal succeeds.
        """
        if now.move is None or now.other is None:
            return
        try:
            if now.other == LOCAL:
                path = local_file(self._hass)
                await self._hass.async_add_executor_job(_delete_local, path)
                return
            async with visit(self._hass, now.other, self._instance) as other:
                if await other.write(identity) != now.identity:
                    await self._leave(other, home, now.move)
                    self._report_unmoved_work(
                        now.other, *await other.scan(moving.remains)
                    )
        except (StoreError, OSError) as err:
            LOGGER.warning(
                "The other database keeps copies of this instance's dead letters and "
                "waiting work, which must not be replayed there: %s",
                err,
            )

    def _report_unmoved_work(self, url: str, letters: int, work: int) -> None:
        """Report work left with other instances, such as ours on an old machine."""
        if letters or work:
            ir.async_create_issue(
                self._hass,
                DOMAIN,
                _LEFT_BEHIND,
                is_fixable=False,
                is_persistent=True,
                severity=ir.IssueSeverity.WARNING,
                translation_key="left_behind",
                translation_placeholders={
                    "database": Address.parse(url).without_password.url,
                    "letters": str(letters),
                    "work": str(work),
                },
            )

    async def _leave(self, other: Store, home: Store, move: str) -> None:
        staying = await other.write(self._others)
        after: str | None = ""
        while after is not None:
            ids, after = await other.scan(
                partial(moving.our_letters, after=after, staying=staying)
            )
            moved = await home.scan(partial(moving.letters_among, ids=ids))
            await other.write(partial(moving.drop_letters, ids=moved))
        await _each_chunk(other.write, partial(moving.drop_parked, move=move))
        await other.write(partial(moving.leave, staying=staying))
