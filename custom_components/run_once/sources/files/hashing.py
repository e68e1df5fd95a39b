"""A file's key: the SHA-256 of its content."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
import hashlib
import os
from pathlib import Path
from typing import NamedTuple, Self

from homeassistant.core import HomeAssistant
from homeassistant.helpers.singleton import singleton

from ...const import DOMAIN
from ...core.model.keys import BadKeyError, KeyProblem


class Stamp(NamedTuple):
    """What the file system says of a file. It changes whenever the content does."""

    size: int
    modified: int
    # A copy tool can set `modified` back, but not this.
    changed: int
    inode: int

    @classmethod
    def of(cls, stat: os.stat_result) -> Self:
        """Return the stamp of a file."""
        return cls(stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino)


class Hashed(NamedTuple):
    """The key that a file has for as long as it keeps its stamp."""

    stamp: Stamp
    key: str


class FileChangedError(BadKeyError):
    """The file is being written, so its key would be that of half of it."""

    def __init__(self) -> None:
        """Say so."""
        super().__init__(KeyProblem.FILE, "it changed while it was being read")


@dataclass(slots=True)
class SettledFiles:
    """The keys of the files that a trigger has seen at rest, by path.

    No others are kept: two writes in one tick of the clock can leave one stamp.
    """

    keys: dict[str, Hashed] = field(default_factory=dict)
    # The files that are between their trigger and their claim.
    offered: list[tuple[str, Stamp]] = field(default_factory=list)

    @contextmanager
    def offering(self, path: str, stamp: Stamp) -> Iterator[None]:
        """Have claims refuse a file if it is no longer as it was at rest."""
        self.offered.append((path, stamp))
        try:
            yield
        finally:
            self.offered.remove((path, stamp))


@singleton(f"{DOMAIN}_settled_files")
def settled_files(hass: HomeAssistant) -> SettledFiles:
    """Return what the triggers know of their files."""
    return SettledFiles()


def _hash(
    hass: HomeAssistant, path: str, known: Hashed | None, expected: Stamp | None
) -> Hashed:
    if not hass.config.is_allowed_path(path):
        raise BadKeyError(KeyProblem.FILE, "it is not in allowlist_external_dirs")
    file = Path(path)
    # Opening a pipe would hold this thread for ever.
    if not file.is_file():
        raise BadKeyError(KeyProblem.FILE, "there is no such file")
    stamp = Stamp.of(file.stat())
    if expected not in (None, stamp):
        raise FileChangedError
    if known is not None and known.stamp == stamp:
        return known
    with file.open("rb") as content:
        key = hashlib.file_digest(content, "sha256").hexdigest()
    if Stamp.of(file.stat()) != stamp:
        raise FileChangedError
    return Hashed(stamp, key)


async def hash_file(hass: HomeAssistant, path: str, expected: Stamp | None) -> Hashed:
    """Hash an allowed file a block at a time, unless its key is known."""
    known = settled_files(hass).keys.get(path)
    try:
        return await hass.async_add_executor_job(_hash, hass, path, known, expected)
    except OSError as err:
        raise BadKeyError(KeyProblem.FILE, err.strerror or "") from err


async def file_key(hass: HomeAssistant, path: str) -> str:
    """Return the key of an allowed file."""
    path = hass.config.path(path)
    expected = dict(settled_files(hass).offered).get(path)
    return (await hash_file(hass, path, expected)).key
