"""A real MQTT broker of our own, on loopback."""

from contextlib import suppress
import os
from pathlib import Path
import re
import shutil
import socket
import tempfile
from typing import Self

from . import LOOPBACK
from .ports import Port
from .process import Process
from .waiting import until


class Broker:
    """Mosquitto. It runs from its creation, and counts messages in its log."""

    def __init__(self) -> None:
        """Start on a free port."""
        self._port = Port()
        self.port = self._port.number
        self._folder = Path(tempfile.mkdtemp(prefix="run-once-broker-"))
        self._log = self._folder / "log"
        self._config = self._folder / "mosquitto.conf"
        self._config.write_text(
            f"listener {self.port} {LOOPBACK}\nallow_anonymous true\n"
            "log_type all\nlog_dest stderr\n"
        )
        self.start()

    def __enter__(self) -> Self:
        """Return the running broker."""
        return self

    def __exit__(self, *_: object) -> None:
        """End the broker, and delete its files."""
        self.stop()
        self._port.release()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        """Listen, always on the same port."""
        program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        if program is None:
            raise RuntimeError("Run scripts/setup first: mosquitto is not installed")
        self.process = Process([program, "-c", self._config], log=self._log)
        until(self._listens, seen=self._log.read_text)

    def stop(self) -> None:
        """Refuse connections, and cut those that are open."""
        self.process.kill()

    def topics(self) -> list[str]:
        """Return the topic of each message that has ever been published, in order."""
        return re.findall(r"Received PUBLISH .*? '(.*)'", self._log.read_text())

    def received(self, topic: str) -> int:
        """Return how many messages have ever been published to a topic."""
        return self.topics().count(topic)

    def _listens(self) -> bool:
        with suppress(ConnectionRefusedError):
            socket.create_connection((LOOPBACK, self.port)).close()
            return True
        return False
