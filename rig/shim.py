"""Disk and clock faults for another process, through the library in shim.c."""

from collections.abc import Iterator
from contextlib import contextmanager
import ctypes
from datetime import datetime
import hashlib
import mmap
import os
from pathlib import Path
import shutil
import subprocess
import sys
import time
from uuid import uuid4

from . import VENVS

_SOURCE = Path(__file__).with_name("shim.c")
_NS = 10**9


class _Control(ctypes.Structure):
    """Keep in step with `struct control` in shim.c."""

    _fields_ = (
        ("sync_delay_ns", ctypes.c_int64),
        ("syncs_held", ctypes.c_int64),
        ("syncs_begun", ctypes.c_int64),
        ("syncs_ended", ctypes.c_int64),
        ("clock_offset_ns", ctypes.c_int64),
        ("unsynchronised", ctypes.c_int64),
        ("disk_full", ctypes.c_int64),
        ("sync_match", ctypes.c_char * 256),
        ("full_match", ctypes.c_char * 256),
        ("copy_match", ctypes.c_char * 256),
        ("copy_folder", ctypes.c_char * 1024),
    )


class Shim:
    """Controls each process that is started with `env`, before or while it runs.

    Such a process also binds and connects to loopback only.
    """

    def __init__(self, control_file: Path) -> None:
        """Create the control file, with no fault switched on."""
        self.env = {"LD_PRELOAD": str(_build()), "RIG_SHIM_CONTROL": str(control_file)}
        with control_file.open("w+b") as file:
            file.truncate(ctypes.sizeof(_Control))
            self._control = _Control.from_buffer(mmap.mmap(file.fileno(), 0))

    @staticmethod
    def is_available() -> bool:
        """Return whether this machine can build and preload the library."""
        return sys.platform == "linux" and shutil.which("cc") is not None

    @property
    def syncs_begun(self) -> int:
        """How many calls of fsync and fdatasync have begun."""
        return int(self._control.syncs_begun)

    @property
    def syncs_ended(self) -> int:
        """How many of them have ended."""
        return int(self._control.syncs_ended)

    @property
    def clock_lead(self) -> float:
        """How far the wall clock is ahead of the true time."""
        return int(self._control.clock_offset_ns) / _NS

    def watch_syncs(self, matching: str) -> None:
        """Count, delay and hold only the syncs of files whose path has this text."""
        self._control.sync_match = os.fsencode(matching)

    def delay_syncs(self, seconds: float) -> None:
        """Make each sync take so much longer."""
        self._control.sync_delay_ns = round(seconds * _NS)

    def hold_syncs(self) -> None:
        """Let no sync end until `release_syncs`."""
        self._control.syncs_held = True

    def release_syncs(self) -> None:
        """Let syncs end."""
        self._control.syncs_held = False

    @contextmanager
    def syncs_held(self) -> Iterator[None]:
        """Hold syncs for the length of a block."""
        self.hold_syncs()
        try:
            yield
        finally:
            self.release_syncs()

    def copy_synced(self, matching: str, folder: Path) -> None:
        """Keep in a folder what is synced of each path that has this text."""
        self._control.copy_match = os.fsencode(matching)
        self._control.copy_folder = os.fsencode(folder)

    def shift_clock(self, seconds: float) -> None:
        """Put the wall clock so far ahead of the true time, or behind if negative.

        The monotonic clock stays true, so timers that are already set do not move.
        """
        self._control.clock_offset_ns = round(seconds * _NS)

    def advance_clock(self, seconds: float) -> None:
        """Move the wall clock on from where it is."""
        self.shift_clock(self.clock_lead + seconds)

    def set_clock(self, moment: datetime) -> None:
        """Let the wall clock run on from this moment."""
        self.shift_clock(moment.timestamp() - time.time())

    def unsynchronise(self) -> None:
        """Have the kernel say that no time server has set the clock yet."""
        self._control.unsynchronised = True

    def synchronise(self) -> None:
        """Have the kernel say that a time server keeps the clock, as at first."""
        self._control.unsynchronised = False

    def fill_disk(self, matching: str = "") -> None:
        """Fail with ENOSPC each write to a file whose path has this text."""
        self._control.full_match = os.fsencode(matching)
        self._control.disk_full = True

    def free_disk(self) -> None:
        """Let writes succeed again."""
        self._control.disk_full = False

    def reset(self) -> None:
        """Switch every fault off. The counts go on."""
        self.release_syncs()
        self.delay_syncs(0)
        self.watch_syncs("")
        self.shift_clock(0)
        self.synchronise()
        self.free_disk()


def _build() -> Path:
    digest = hashlib.sha256(_SOURCE.read_bytes()).hexdigest()[:12]
    library = VENVS / f"shim-{digest}.so"
    if not library.exists():
        if not Shim.is_available():
            raise RuntimeError("The shim needs Linux and a C compiler named cc")
        # Built aside, so that a rig starting at the same time never loads half of it.
        draft = library.with_suffix(f".{uuid4().hex}")
        flags = ["-shared", "-fPIC", "-O2", "-Wall", "-Wextra"]
        subprocess.run(["cc", *flags, "-o", draft, _SOURCE, "-ldl"], check=True)
        draft.replace(library)
    return library
