"""A real Home Assistant process on loopback."""

from collections.abc import Mapping, Sequence
import compileall
from functools import cached_property
import os
from pathlib import Path
import shutil
from typing import Any, Literal, Self

import aiohttp
import yaml

from . import CHECKOUT, LOOPBACK, VENVS
from .client import Client, Message
from .loop import LoopThread
from .ports import Port
from .process import Process
from .shim import Shim
from .storage import Storage
from .waiting import until

DOMAIN = "run_once"
INTEGRATION = CHECKOUT / "custom_components" / DOMAIN

# The files that the editors of the frontend write to, with their empty content.
_OWN_FILES: Mapping[str, tuple[str, object]] = {
    "automation": ("automations.yaml", []),
    "script": ("scripts.yaml", {}),
    "scene": ("scenes.yaml", []),
}
# Default integrations look for ffmpeg and libturbojpeg, and log errors without them.
_NO_MEDIA_ERRORS = {
    "ffmpeg": {"ffmpeg_bin": "true"},
    "logger": {
        "default": "warning",
        "logs": {"homeassistant.components.camera.img_util": "critical"},
    },
}
_START_TIMEOUT = 120


class Hass(Client):
    """One instance, which can be stopped and started again. It calls as the admin."""

    def __init__(
        self,
        config_dir: Path,
        config: Message | None = None,
        *,
        install: Literal["copy", "link"] | None = "copy",
        entry: Message | bool = True,
        time_zone: str = "UTC",
        port: int | None = None,
        environment: str = "live",
        integration: Path = INTEGRATION,
    ) -> None:
        """Prepare the folder, without starting.

        `config` is configuration.yaml. With `entry`, the first start adds the config
        entry of the installed integration; a mapping is the user's input to its flow.
        """
        self._python = VENVS / environment / "bin" / "python"
        if not self._python.exists():
            raise RuntimeError(f"Run scripts/setup {environment} first")
        self.config_dir = config_dir.resolve()
        self.storage = Storage(self.config_dir)
        self._port = Port(port)
        self.port = self._port.number
        self._domain = integration.name
        self._entry_input: Message | None = None
        if install and entry is not False:
            self._entry_input = {} if entry is True else entry
        self._time_zone = time_zone
        self._log_file = self.config_dir / "rig.log"
        self._log_file.touch()
        self._process: Process | None = None
        self.admin = self.storage.user("admin")
        self.token = self.admin.token

        url = f"http://{LOOPBACK}:{self.port}"
        super().__init__(url, self.admin, LoopThread("hass"))
        self.guest = Client(url, self.storage.user("guest"), self._thread)
        self.anonymous = Client(url, None, self._thread)

        self.configure(config or {})
        if install:
            self._install(integration, link=install == "link")

    def __enter__(self) -> Self:
        """Start."""
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_: object) -> None:
        """Shut down cleanly, and close."""
        try:
            self.stop()
        finally:
            self.close()

    @cached_property
    def shim(self) -> Shim:
        """The faults of this instance's disk and clock. They outlast a restart."""
        return Shim(self.config_dir / "rig.shim")

    @property
    def running(self) -> bool:
        """Whether the process exists."""
        return self._process is not None and self._process.running

    @property
    def pid(self) -> int:
        """The id of the latest process."""
        return self._started.pid

    def configure(self, config: Message) -> None:
        """Write the whole configuration, for the next start or reload."""
        core = {"name": "Home", "time_zone": self._time_zone, "country": "GB"}
        main = _merge({"homeassistant": core, **_NO_MEDIA_ERRORS}, config)
        includes = ""
        for domain, (name, empty) in _OWN_FILES.items():
            (self.config_dir / name).write_text(_dump(main.pop(domain, empty)))
            includes += f"{domain}: !include {name}\n"
        (self.config_dir / "configuration.yaml").write_text(_dump(main) + includes)

    def update(self) -> None:
        """Replace the installed integration with this checkout, for the next start."""
        self._install(INTEGRATION, link=False)

    def set_automations(self, automations: Sequence[Message]) -> None:
        """Replace all automations, and reload them if running."""
        self._replace("automation", list(automations))

    def set_scripts(self, scripts: Message) -> None:
        """Replace all scripts, and reload them if running."""
        self._replace("script", dict(scripts))

    def start(self, *, wait: bool = True) -> Self:
        """Start unless running, and wait until Home Assistant says that it has."""
        if not self.running:
            self._spawn()
        if wait:
            until(self._has_started, _START_TIMEOUT, seen=self.log)
            if self._entry_input is not None:
                if not self.entries():
                    self.add_entry(self._entry_input)
                self._entry_input = None
            until(self._has_tried_database, _START_TIMEOUT, seen=self.log)
        return self

    def stop(self) -> None:
        """Shut down cleanly."""
        if self._process:
            self._process.stop()

    def kill(self) -> None:
        """End the process with kill -9."""
        if self._process:
            self._process.kill()

    def restart(self, *, kill: bool = False) -> None:
        """Stop or kill, then start."""
        if kill:
            self.kill()
        else:
            self.stop()
        self.start()

    def freeze(self) -> None:
        """Suspend the process."""
        self._started.freeze()

    def thaw(self) -> None:
        """Let the process go on."""
        self._started.thaw()

    def close(self) -> None:
        """Kill the process and give up the port. The folder stays."""
        self.kill()
        self._thread.close()
        self._port.release()

    def log(self) -> str:
        """Return all that this folder's processes have logged."""
        return self._log_file.read_text(errors="replace")

    def entries(self, domain: str | None = None) -> list[Any]:
        """Return the config entries of a domain, by default the integration's."""
        command = {"type": "config_entries/get", "domain": domain or self._domain}
        return list(self.ws(command))

    def add_entry(
        self, user_input: Message | None = None, domain: str | None = None
    ) -> str:
        """Go through a config flow, and return the id of its entry once saved."""
        flows = "/api/config/config_entries/flow"
        answer = self.post(flows, {"handler": domain or self._domain})
        if answer.status == 200 and answer.json["type"] == "form":
            answer = self.post(f"{flows}/{answer.json['flow_id']}", user_input or {})
        if answer.status != 200 or answer.json["type"] != "create_entry":
            raise RuntimeError(f"The flow made no entry: {answer.text}\n{self.log()}")
        entry_id: str = answer.json["result"]["entry_id"]
        until(
            lambda: any(
                entry["entry_id"] == entry_id
                for entry in self.storage.read("core.config_entries")["entries"]
            )
        )
        return entry_id

    @property
    def _started(self) -> Process:
        assert self._process, "Home Assistant has not been started"
        return self._process

    def _install(self, source: Path, *, link: bool) -> None:
        target = self.config_dir / "custom_components" / source.name
        target.parent.mkdir(exist_ok=True)
        if target.is_symlink():
            target.unlink()
        elif target.exists():
            shutil.rmtree(target)
        if link:
            target.symlink_to(source.resolve())
        else:
            # Compiled at the source, or each instance would spend seconds on that.
            compileall.compile_dir(source, quiet=2)
            # Those are drafts, which another process may rename at any moment.
            shutil.copytree(source, target, ignore=shutil.ignore_patterns("*.pyc.*"))

    def _replace(self, domain: str, content: object) -> None:
        (self.config_dir / _OWN_FILES[domain][0]).write_text(_dump(content))
        if self.running:
            self.call(domain, "reload")

    def _spawn(self) -> None:
        # If its port is taken, Home Assistant falls back to every interface.
        self._port.check()
        self.storage.listen_on(self.port)
        # The caller's PYTHONPATH would hide the installed integration, and with
        # PYTHONDONTWRITEBYTECODE every start would be as slow as the first.
        env = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        if Shim.is_available():
            env |= self.shim.env
        arguments = ["--config", str(self.config_dir), "--skip-pip", "--log-no-color"]
        self._process = self._launch(arguments, env)

    def _launch(self, arguments: Sequence[str], env: Mapping[str, str]) -> Process:
        command = [str(self._python), "-P", "-m", "homeassistant", *arguments]
        return Process(command, log=self._log_file, env=env)

    def _has_started(self) -> bool:
        if not self.running:
            raise RuntimeError(f"Home Assistant ended while starting:\n{self.log()}")
        try:
            answer = self.get("/api/core/state")
        except aiohttp.ClientConnectionError:
            return False
        if answer.status != 200 or answer.json["state"] != "RUNNING":
            return False
        if self.get("/api/config").json["recovery_mode"]:
            self.kill()
            raise RuntimeError(f"Home Assistant is in recovery mode:\n{self.log()}")
        return True

    def _has_tried_database(self) -> bool:
        """Whether the database has opened or failed. A start waits only briefly."""
        answer = self.get(f"/api/states/binary_sensor.{DOMAIN}_database")
        return (
            answer.status != 200 or answer.json["attributes"].get("problem") != "closed"
        )


def _merge(defaults: Message, given: Message) -> dict[str, Any]:
    merged = {**defaults, **given}
    for key in defaults.keys() & given.keys():
        if isinstance(defaults[key], Mapping) and isinstance(given[key], Mapping):
            merged[key] = _merge(defaults[key], given[key])
    return merged


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        """Write shared values out, as a person would."""
        return True


def _dump(content: object) -> str:
    return yaml.dump(content, Dumper=_Dumper, sort_keys=False)
