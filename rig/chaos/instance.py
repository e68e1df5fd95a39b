"""One Home Assistant of a chaos run: how it is set up, updated and cut off."""

from contextlib import suppress
from pathlib import Path
import shutil
import time
from typing import Any

import aiohttp

from ..client import Message
from ..fixture import unpack_release
from ..hass import DOMAIN, INTEGRATION
from ..power import Disk
from ..waiting import until
from ..warm import WarmHass
from .automations import label_settings
from .kinds import KINDS, Without

# Each release's folder of the integration, since a clone may have no history:
#   git archive --prefix=run_once/ COMMIT:custom_components/run_once | xz -9e
BEFORE_THE_LABEL = "0.1.0"
_HUB = Path(__file__).with_name("hub")
# A run with no key goes on disk when it is so many seconds old.
_YOUNG = 0.5


class Instance(WarmHass):
    """It has the hub's devices, and a disk that can lose power."""

    def __init__(
        self,
        folder: Path,
        config: Message,
        without: Without,
        *,
        entry: Message,
        release: str | None,
    ) -> None:
        """Prepare the folder, with a release or else with this checkout."""
        folder.mkdir(parents=True)
        integration = INTEGRATION
        if release:
            integration = unpack_release(release, folder / "release")
        super().__init__(folder, config, entry=entry, integration=integration)
        shutil.copytree(_HUB, folder / "custom_components" / _HUB.name)
        self._without = without
        self.has_label = release != BEFORE_THE_LABEL
        self._disk: Disk | None = None
        # It has started, and has not been killed since.
        self.is_up = False
        # When each call of `await_writes` that succeeded began and ended.
        self._waits: list[tuple[float, float]] = []

    def try_call(self, action: str, data: Message, *, response: bool = False) -> Any:
        """Return the answer to an action, or None if the call fails for any reason."""
        path = f"/api/services/{action.replace('.', '/')}"
        with suppress(aiohttp.ClientError, TimeoutError):
            answer = self.post(path + "?return_response" * response, data)
            if answer.status == 200:
                return answer.json["service_response"] if response else True
        return None

    def await_writes(self) -> bool:
        """Wait until all that Run Once has begun to write is on disk, if it can be.

        The writer takes its jobs in order, and this job changes nothing. So the job
        succeeds even just after a write that has failed, but a second one is refused.
        """
        began, nothing = time.time(), {"id": ["no such letter", "nor this"]}
        for _ in range(2):
            if not (self.is_up and self.try_call(f"{DOMAIN}.discard", nothing)):
                return False
        self._waits.append((began, time.time()))
        return True

    def on_disk_until(self) -> float:
        """Return the time before which each accepted run with no key must be on disk.

        A busy machine makes a write slow, so no fixed time would do. Such a run had
        begun by the end of one wait for the writes, half a second before another.
        """
        waits = self._waits.copy()
        last = max((began for began, _ in waits), default=0)
        return max((at for at, ended in waits if ended < last - _YOUNG), default=0)

    def set_up(self) -> None:
        """Start for the first time, and let breakers close again within the run."""
        self.start()
        # The blueprint came with the integration, after the automations were read.
        self.call("automation", "reload")
        breakers = [it.name for it in KINDS if not it.labelled]
        self.call_many(DOMAIN, "record_success", ({"breaker": it} for it in breakers))
        cooldowns = [f"number.{name}_cooldown" for name in breakers]
        until(lambda: all(map(self.state, cooldowns)), 60)
        self.call("number", "set_value", {"entity_id": cooldowns, "value": 1})

    def label(self) -> None:
        """Protect the labelled automations. Only a clean stop saves that at once."""
        if self._without != "claim":
            settings = (
                label_settings(it, self._without) for it in KINDS if it.labelled
            )
            self.call_many(DOMAIN, "protect", settings)

    def watch_disk(self) -> None:
        """Take Run Once's files for synced, and follow them from now on."""
        self._disk = Disk(self.config_dir / ".storage", f"{DOMAIN}.")
        if self._without != "sync":
            self._disk.honour_syncs(self.shim)

    def cut_power(self) -> bool:
        """Kill it and drop what was not synced. Return whether there was any."""
        assert self._disk
        self.kill()
        # SQLite never syncs this index, and builds it again at each start.
        return bool(self._disk.cut_power() - {f"{DOMAIN}.db-shm"})

    def backlog(self) -> str:
        """Return the text of the file in which work waits for the database."""
        file = self.config_dir / ".storage" / f"{DOMAIN}.backlog"
        return file.read_text() if file.exists() else ""

    def damaged_files(self) -> list[str]:
        """Return the names of the files of Run Once that were set aside as corrupt."""
        files = self.config_dir.glob(f".storage/{DOMAIN}.*.corrupt.*")
        return [file.name for file in files]

    def hears_webhooks(self) -> bool:
        """Whether plain webhooks reach their triggers. Any other gets a 200 too."""
        heard = {it["webhook_id"] for it in self.ws({"type": "webhook/list"})}
        return heard >= {it.name for it in KINDS if it.has_plain_webhook(self._without)}

    def has_database(self) -> bool:
        """Whether Run Once says that it can use its database."""
        return self.state(f"binary_sensor.{DOMAIN}_database") == "off"
