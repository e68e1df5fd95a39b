"""Loopback ports that stay ours while their server is down."""

import fcntl
import os
from pathlib import Path
import random
import socket
import tempfile

from . import LOOPBACK

# Below the range from which the kernel gives ports to outgoing connections.
_RANGE = range(20000, 30000)


class Port:
    """A free port. A lock keeps other rigs from choosing it too."""

    def __init__(self, number: int | None = None) -> None:
        """Reserve the given port, or any."""
        locks = Path(tempfile.gettempdir(), f"run-once-ports-{os.getuid()}")
        locks.mkdir(exist_ok=True)
        for candidate in [number] if number else random.sample(_RANGE, 100):
            self.number = candidate
            self._lock = (locks / str(candidate)).open("w")
            try:
                fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                self.check()
            except OSError:
                self._lock.close()
            else:
                return
        raise OSError(f"Port {number} is in use" if number else "Found no free port")

    def check(self) -> None:
        """Raise if something listens on the port."""
        socket.create_server((LOOPBACK, self.number)).close()

    def release(self) -> None:
        """Let others have the port."""
        self._lock.close()
