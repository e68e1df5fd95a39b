"""A connection whose lock on the SQLite file outlasts a backup.

SQLite's own locks belong to the process, and are all dropped when any part of the
process closes the file, as Home Assistant's backup does with its copy. The next
program to look at the file would then take itself for the only user and delete the
log, and a crash would lose every later commit.
"""

from contextlib import suppress
import fcntl
import os
from pathlib import Path
import sqlite3
import struct
from typing import override

# A `struct flock` for the bytes that each user of a SQLite file locks for reading.
_SHARED = struct.pack("hhqqi4x", fcntl.F_RDLCK, os.SEEK_SET, 0x40000002, 510, 0)


class LockingConnection(sqlite3.Connection):
    """A connection with a second shared lock, which belongs to its own open file."""

    _descriptor: int | None = None

    def hold(self, path: Path) -> None:
        """Lock the file until this connection is closed."""
        self._descriptor = os.open(path, os.O_RDONLY)
        # Only Linux has such locks, and some network file systems refuse them.
        with suppress(AttributeError, OSError):
            fcntl.fcntl(self._descriptor, fcntl.F_OFD_SETLK, _SHARED)

    @override
    def close(self) -> None:
        """Unlock first, or the lock would keep SQLite from folding in its log."""
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            os.close(descriptor)
        super().close()
