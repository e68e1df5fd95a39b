"""Connect to a database: install its driver, open it, and test it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import STORAGE_DIR
from homeassistant.requirements import (
    RequirementsNotFound,
    async_clear_install_history,
    async_process_requirements,
)

from ...const import DOMAIN
from ...core.model.ledger import Instance
from ...store import Store, StoreError, StoreProblem
from ...store.databases import Database, PostgreSQL, SQLite
from ...store.upkeep import identity, prove_writable
from .unreadable import keep_row

# Not in the manifest, since only those who use PostgreSQL need it.
DRIVER = ["psycopg==3.3.11", "psycopg-binary==3.3.11"]

_VISITOR = Instance("", "", "")


def local_file(hass: HomeAssistant) -> Path:
    """Return where the SQLite database is."""
    return Path(hass.config.path(STORAGE_DIR, f"{DOMAIN}.db")).absolute()


def database_for(hass: HomeAssistant, url: str | None) -> Database:
    """Return the database at a URL, or else the local database."""
    database = PostgreSQL(url) if url else SQLite(local_file(hass))
    database.keep_row = partial(keep_row, hass)
    return database


async def install_driver(hass: HomeAssistant, database: Database) -> None:
    """Install a database's driver. Each update of Home Assistant removes the driver."""
    if not database.shared or hass.config.skip_pip:
        return
    try:
        await async_process_requirements(hass, DOMAIN, DRIVER, is_built_in=False)
    except RequirementsNotFound as err:
        # Or Home Assistant would not try again until it restarts.
        async_clear_install_history(hass)
        raise StoreError(StoreProblem.NO_DRIVER, str(err)) from err


@asynccontextmanager
async def visit(
    hass: HomeAssistant, url: str | None, instance: Instance = _VISITOR
) -> AsyncIterator[Store]:
    """Open a database other than the database in use."""
    database = database_for(hass, url)
    await install_driver(hass, database)
    store = Store(database, instance, lambda _: None)
    try:
        yield store
    finally:
        await store.close()


async def probe(
    hass: HomeAssistant, url: str | None, expected: int | None = None
) -> int:
    """Return the identity of a writable database, or raise `StoreError`."""
    async with visit(hass, url) as store:
        store.database.identity = expected
        await store.write(prove_writable)
        return await store.write(identity)
