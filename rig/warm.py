"""A Home Assistant that starts in a fraction of the time, for tests and many kills.

Most of a start is imports. So each process is forked from a parent that has made
them, and has done nothing else. Custom integrations are imported anew each time.
"""

import atexit
from collections.abc import Mapping, Sequence
from functools import cache
from multiprocessing import Pipe
import os
from pathlib import Path
import socket
import subprocess

import psutil

from .hass import Hass
from .process import Process

_PARENT = Path(__file__).with_name("warm_parent.py")


class WarmHass(Hass):
    """An instance that shares its parent with the caller's other instances.

    Its log cannot show that an import has blocked the event loop, as a `Hass`'s can.
    """

    def _launch(self, arguments: Sequence[str], env: Mapping[str, str]) -> Process:
        parent = _parent(self._python, env.get("LD_PRELOAD", ""))
        return _Fork(parent, arguments, log=self._log_file, env=env)


@cache
def _parent(python: Path, preload: str) -> socket.socket:
    """Start a parent, which ends when the caller's end of its socket closes."""
    ours, theirs = socket.socketpair()
    env = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
    with theirs:
        process = subprocess.Popen(
            [python, "-P", _PARENT],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            env=env | {"LD_PRELOAD": preload},
            start_new_session=True,
        )
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours


class _Fork(Process):
    """A child of the warm parent."""

    def __init__(
        self,
        parent: socket.socket,
        arguments: Sequence[str],
        *,
        log: Path,
        env: Mapping[str, str],
    ) -> None:
        ours, theirs = Pipe()
        with ours:
            with theirs:
                socket.send_fds(parent, [b"."], [theirs.fileno()])
            # The child waits for its orders, so it cannot end before it is watched.
            self._watch(psutil.Process(ours.recv()))
            ours.send((list(arguments), str(log), dict(env)))

    def _has_ended(self) -> bool:
        return not self._child.is_running()
