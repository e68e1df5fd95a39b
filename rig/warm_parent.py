"""Import Home Assistant once, and fork a new process of it at each request.

warm.py runs this with a socket as its input. A request is a connection, over which the
child gives its id, and gets its arguments, its log file and its environment.
"""

import ctypes
import gc
from importlib import import_module
import logging
from multiprocessing.connection import Connection
import os
from pathlib import Path
import signal
import socket
import sys

from homeassistant import __main__ as hass, bootstrap

# Those that the default integrations and ours import late.
_MORE = (
    *("assist_pipeline", "auth", "config", "lovelace", "onboarding", "repairs"),
    *("recorder", "rest_command", "search", "system_log", "trace", "zeroconf"),
)


def main() -> int:
    """Fork at each request, until the socket closes."""
    # Until the configuration says which loggers are quiet.
    logging.disable()
    for name in (*bootstrap.DEFAULT_INTEGRATIONS, *_MORE):
        import_module(f"homeassistant.components.{name}")
    import_module("psycopg")
    logging.disable(logging.NOTSET)
    # Or each child would copy all these objects at its first collection.
    gc.freeze()
    # So that a child which has ended is gone, without being waited for.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=os.dup(0)) as requests:
        while descriptors := socket.recv_fds(requests, 1, 1)[1]:
            with Connection(descriptors[0]) as caller:
                if not os.fork():
                    _become_instance(caller)
                    break
        else:
            os._exit(0)
    return hass.main()


def _become_instance(caller: Connection) -> None:
    """Make this child what it would be if the caller had started it."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.setsid()
    caller.send(os.getpid())
    sys.argv[1:], log, env = caller.recv()
    os.chdir(Path(log).parent)
    with Path(os.devnull).open("rb") as nothing, Path(log).open("ab") as output:
        for number, file in enumerate((nothing, output, output)):
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(env)
    if "RIG_SHIM_CONTROL" in env:
        ctypes.CDLL(env["LD_PRELOAD"]).map_control()


if __name__ == "__main__":
    sys.exit(main())
