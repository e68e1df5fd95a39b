"""The file that keeps the summaries of all automations across restarts.

It is apart from the database, since it belongs to one installation, and since a run
that is only watched must cost no commit. A healthy automation writes one line in all.
"""

from contextlib import suppress
from typing import Any

from homeassistant.core import HomeAssistant

from ..core.watching.notes import RunNote
from ..core.watching.summary import AutomationSummary, DiagnosedCause
from ..engine.storage.append_log import AppendLog
from ..sources.triggers.rehearsal import Notepad

_SUMMARY = "summary"
_UNDER_WAY = "under_way"
# What changes with every run. A crash loses it, since it would be out of date by then.
_AT_SHUTDOWN = "at_shutdown"
_DAMAGE = (AttributeError, KeyError, TypeError, ValueError)


class Summaries:
    """The summaries, by the scope of each automation."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Begin with none."""
        self._log = AppendLog(hass, "watched", version=1, pause=600)
        self.by_name: dict[str, AutomationSummary] = {}
        self.notepad = Notepad(hass)

    async def load(self) -> None:
        """Read the file, leaving out whatever cannot be understood."""
        log = self._log
        await log.load()
        # In this order, a summary is there before the lines that add to it.
        for line in sorted(log.values, key=lambda line: not line.startswith(_SUMMARY)):
            kind, _, name = line.partition(" ")
            with suppress(*_DAMAGE):
                self._take(kind, name, log.values[line])
            if kind != _SUMMARY or name not in self.by_name:
                log.set(line, None)
        self.save_all()

    def _take(self, kind: str, name: str, stored: Any) -> None:
        if kind == _SUMMARY:
            self.by_name[name] = AutomationSummary.restored(stored)
        elif kind == _UNDER_WAY:
            run = RunNote.restored(stored)
            self.by_name[name].note(DiagnosedCause.CUT_OFF, run.start).evidence = (run,)
        elif kind == _AT_SHUTDOWN:
            self.notepad.values = dict(stored["triggers"])
            for each, runs in stored["runs"].items():
                self.by_name[each].recent = list(map(RunNote.restored, runs))

    def save(self, name: str) -> None:
        """Write a summary, if it has changed."""
        self._log.set(f"{_SUMMARY} {name}", self.by_name[name].as_stored())

    def save_all(self) -> None:
        """Write each summary that has changed."""
        for name in self.by_name:
            self.save(name)

    def set_under_way(self, name: str, run: RunNote | None) -> None:
        """Say which long run a crash would cut off. Its successors need no new line."""
        line = f"{_UNDER_WAY} {name}"
        if run is None or line not in self._log.values:
            self._log.set(line, run)

    def remove(self, name: str) -> None:
        """Forget an automation."""
        del self.by_name[name]
        self._log.set(f"{_SUMMARY} {name}", None)
        self.set_under_way(name, None)

    async def close(self) -> None:
        """Write everything, for the next start."""
        self.save_all()
        runs = {name: it.recent for name, it in self.by_name.items() if it.recent}
        triggers = dict(self.notepad.values)
        self._log.set(_AT_SHUTDOWN, {"runs": runs, "triggers": triggers}, sync=True)
        await self._log.written()

    async def erase(self) -> None:
        """Forget every automation, and delete the file."""
        self.by_name, self.notepad.values = {}, {}
        await self._log.erase()
