"""Remembers which database holds the records."""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.json import save_json
from homeassistant.helpers.storage import STORAGE_DIR
from homeassistant.util.json import load_json_object

from ...const import DOMAIN
from ...store import StoreError, StoreProblem
from ...store.address import Address
from ...store.databases import Database, PostgreSQL
from .connecting import local_file

# The URL of the local database.
LOCAL = ""


@dataclass(frozen=True, slots=True)
class Location:
    """Where the records are.

    The entry cannot say: it is saved late, and a failure to save it is not reported.
    """

    url: str = LOCAL
    identity: int | None = None
    # During a move: the mark on its parked work, and the other database.
    move: str | None = None
    other: str | None = None

    @staticmethod
    def _path(hass: HomeAssistant) -> Path:
        return Path(hass.config.path(STORAGE_DIR, f"{DOMAIN}.database"))

    @classmethod
    async def load(cls, hass: HomeAssistant) -> Self:
        """Read the file. If there is no file, the records are in the local database."""
        try:
            data = await hass.async_add_executor_job(load_json_object, cls._path(hass))
        except HomeAssistantError as err:
            detail = f"{STORAGE_DIR}/{DOMAIN}.database cannot be read"
            raise StoreError(StoreProblem.MOVING, detail) from err
        return cls(**data)  # type: ignore[arg-type]

    async def save(self, hass: HomeAssistant) -> Self:
        """Put this on disk, or raise `StoreError`."""
        try:
            await hass.async_add_executor_job(self._write, self._path(hass))
        except (HomeAssistantError, OSError) as err:
            raise StoreError(StoreProblem.READ_ONLY, str(err)) from err
        return self

    def _write(self, path: Path) -> None:
        if self == Location():
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(exist_ok=True)
            save_json(str(path), asdict(self), private=True, atomic_writes=True)

    def is_at(self, url: str, number: int | None) -> bool:
        """Whether the records are at an address.

        The password or host name may have changed.
        """
        if number is None or self.identity is None:
            return url == self.url
        return number == self.identity

    async def has_records(self, hass: HomeAssistant) -> bool:
        """Whether there is a database to move from."""
        return bool(self.url) or await hass.async_add_executor_job(
            local_file(hass).exists
        )


async def leave_behind(hass: HomeAssistant, url: str, number: int | None) -> None:
    """Make a database the records' home, without moving any more records."""
    try:
        now = await Location.load(hass)
    except StoreError:
        now = Location()
    # Work that did get across before the old database was lost still runs.
    await Location(url, number, now.move).save(hass)


async def forget_database(hass: HomeAssistant) -> None:
    """Remove the password with the entry. A new entry is offered the rest."""
    kept = Location()
    with suppress(StoreError):
        if (now := await Location.load(hass)).url:
            url = Address.parse(now.url).without_password.url
            kept = replace(now, url=url, other=None)
    await kept.save(hass)


async def expect_identity(hass: HomeAssistant, database: Database) -> None:
    """Make sure that a different database at the records' address is refused."""
    if isinstance(database, PostgreSQL):
        now = await Location.load(hass)
        if now.url and Address.parse(now.url).is_same_database(database.address):
            database.identity = now.identity
