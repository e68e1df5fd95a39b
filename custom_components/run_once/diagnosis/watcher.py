"""Notes how the runs of every automation end, and keeps count of the findings.

All of this happens after a run has ended or begun to wait, and outside the run's task.
So an error here cannot reach a run.
"""

import asyncio
from contextvars import Context
from datetime import datetime
from functools import partial
import logging
from typing import Any

from homeassistant.const import EVENT_HOMEASSISTANT_FINAL_WRITE, EVENT_STATE_CHANGED
from homeassistant.core import (
    CALLBACK_TYPE,
    CoreState,
    Event,
    EventStateChangedData,
    HomeAssistant,
    callback,
)
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.util import dt as dt_util
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, LOGGER
from ..core.model.history import HistoryEntry
from ..core.model.keys import digest
from ..core.watching import troubles
from ..core.watching.duplicates import HouseDeeds
from ..core.watching.findings import Finding
from ..core.watching.notes import RunNote
from ..core.watching.summary import AutomationSummary, DiagnosedCause, Fault
from ..engine.background import Timer
from ..engine.engine import SIGNAL_RECORDED
from ..runs.config.entities import (
    AUTOMATION,
    all_entities,
    is_off,
    scope_of_entity,
    script_of,
    with_entity_id,
)
from ..runs.probe import probe_watching
from ..runs.watching.logged import LoggedFailures
from ..runs.watching.tap import tap_traces
from ..runs.watching.traced_run import TracedRun, was_declined
from ..runs.watching.traits import version_mark
from .automation import OpenRun, WatchedAutomation
from .summaries import Summaries

DATA_WATCHER: HassKey[Watcher] = HassKey(f"{DOMAIN}_watcher")

_PREFIX = f"{AUTOMATION}."
_REVIEW_EVERY = 60
_SOON = 1
# A fault that only happens again is written no more often than this.
_SAVE_EVERY = 600
# After a start, integrations have this long to bring their entities.
_SETTLING = 600

type Found = tuple[WatchedAutomation, Finding]


def finding_id(automation: WatchedAutomation, fault: Fault) -> str:
    """Return a name for a fault that outlasts a restart and a rename."""
    return digest([automation.name, fault.cause, fault.about])[:16]


class _Guard:
    """Keeps an error about one automation from hiding others, or filling the log."""

    _level = logging.ERROR

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if not isinstance(error, Exception):
            return False
        text = "A run goes on as usual, but is not noted"
        LOGGER.log(self._level, text, exc_info=error)
        self._level = logging.DEBUG
        return True


class Watcher:
    """Outlives a reload of the entry, since automations go on running through one."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Watch nothing until `start`."""
        self._hass = hass
        self._summaries = Summaries(hass)
        self._logged = LoggedFailures()
        self._chains, self._deeds = troubles.Chains(), HouseDeeds()
        # By scope, which for an automation with an id is that id.
        self.automations: dict[str, WatchedAutomation] = {}
        # The findings that are not dismissed, as of the latest review.
        self.count = 0
        self._listeners: list[CALLBACK_TYPE] = []
        self._undo: list[CALLBACK_TYPE] = []
        self._timer = Timer(hass, self._on_timer)
        self._guard = _Guard()
        self._is_review_soon = False
        self._settled_at = self._saved_at = 0.0
        self._stored: set[tuple[str, DiagnosedCause, str, bool]] = set()

    @property
    def is_on(self) -> bool:
        """Whether runs are being watched."""
        return bool(self._undo)

    def listen(self, listener: CALLBACK_TYPE) -> CALLBACK_TYPE:
        """Call back when the count changes, and return the way to stop."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    async def start(self) -> None:
        """Begin to watch, unless this Home Assistant's traces are not understood."""
        hass = self._hass
        if self.is_on:
            return
        if problem := await probe_watching(hass):
            LOGGER.error("Automations cannot be watched: %s", problem)
            return
        await self._summaries.load()
        starting = hass.state is not CoreState.running
        self._settled_at = _now() + _SETTLING * starting
        self._logged.attach()
        self._undo = [
            self._logged.detach,
            tap_traces(hass, self._on_trace),
            hass.bus.async_listen(EVENT_STATE_CHANGED, self._on_state, _is_switched),
            hass.bus.async_listen(
                er.EVENT_ENTITY_REGISTRY_UPDATED, self._on_entry, _is_automation
            ),
            async_dispatcher_connect(hass, SIGNAL_RECORDED, self._on_recorded),
            hass.bus.async_listen(EVENT_HOMEASSISTANT_FINAL_WRITE, self._on_stop),
        ]
        for entity in all_entities(hass, AUTOMATION):
            self._match(entity.entity_id)
        self.review()

    async def forget(self) -> None:
        """Stop watching, and delete all that was noted."""
        self._stop()
        await self._summaries.erase()

    def _stop(self) -> None:
        while self._undo:
            self._undo.pop()()
        self._timer.clear()
        while self.automations:
            self.automations.popitem()[1].stop_rehearsal()
        self.count = 0

    async def _on_stop(self, _: Event) -> None:
        self.review()
        self._stop()
        await self._summaries.close()

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        # A run that switches an automation on must not lend us its context variables.
        Context().run(self._match, event.data["entity_id"])
        self._review_soon()

    @callback
    def _on_entry(self, _: Event[er.EventEntityRegistryUpdatedData]) -> None:
        self._review_soon()

    @callback
    def _on_recorded(self, entry: HistoryEntry) -> None:
        origin = entry.origin
        if origin is None or origin.domain != AUTOMATION:
            return
        if automation := self.automations.get(origin.item_id or origin.entity_id):
            faults = len(automation.summary.faults)
            with self._guard:
                automation.note_entry(entry)
            if faults != len(automation.summary.faults):
                self._review_soon()

    def _match(self, entity_id: str) -> None:
        """Watch an automation as it is now, and its triggers while it is on."""
        entity = with_entity_id(self._hass, entity_id)
        if entity is None or script_of(entity) is None:
            return
        with self._guard:
            name = scope_of_entity(entity)
            automation = self.automations.get(name)
            if automation is None or automation.entity is not entity:
                if automation is not None:
                    self._retire(automation)
                version = version_mark(entity)
                by_name = self._summaries.by_name
                summary = by_name.setdefault(name, AutomationSummary(version))
                summary.take_version(version, _now())
                automation = self.automations[name] = WatchedAutomation(entity, summary)
            if is_off(entity):
                automation.stop_rehearsal()
            else:
                automation.start_rehearsal(self._summaries.notepad)

    def _retire(self, automation: WatchedAutomation) -> None:
        self._end_finished(automation)
        automation.stop_rehearsal()
        del self.automations[automation.name]

    def _on_trace(self, trace: Any, task: asyncio.Task[Any] | None) -> None:
        automation = self.automations.get(trace.key.removeprefix(_PREFIX))
        if automation is None or was_declined(trace):
            return
        with self._guard:
            script = automation.entity.action_script
            traced = TracedRun(self._hass, trace, script, task)
            name, context = automation.name, traced.context
            rounds = self._chains.add(name, context.id, context.parent_id, traced.start)
            if automation.can_pass_over(traced):
                return
            run = automation.begin(traced, is_echo=troubles.is_echo(rounds))
            if members := troubles.loop_of(name, rounds):
                self._note_shared(DiagnosedCause.LOOP, members, run.note)
            if traced.end is not None:
                self._end(automation, run)
            else:
                run.on_done = partial(self._on_done, automation, run)
                traced.when_task_ends(run.on_done)

    def _on_done(self, automation: WatchedAutomation, run: OpenRun, _: object) -> None:
        if self.is_on and run in automation.open_runs:
            with self._guard:
                self._end(automation, run)

    def _end_finished(self, automation: WatchedAutomation) -> None:
        """Note the ended runs whose task has gone on to other work."""
        for run in [it for it in automation.open_runs if it.traced.end is not None]:
            self._end(automation, run)

    def _end(self, automation: WatchedAutomation, run: OpenRun) -> None:
        automation.open_runs.remove(run)
        if run.on_done is not None:
            run.traced.forget_task(run.on_done)
            run.on_done = None
        faults = len(automation.summary.faults)
        if run.traced.was_dropped:
            automation.end_dropped(run)
        else:
            note = automation.end(run, run.traced.deeds(self._logged))
            if other := self._deeds.add(automation.name, note):
                names = sorted([other[0], automation.name])
                fault = self._note_shared(
                    DiagnosedCause.TWO_AUTOMATIONS, names, other[1], note
                )
                fault.details = {"runs_of": [other[0], automation.name]}
        if not automation.open_runs:
            self._summaries.set_under_way(automation.name, None)
        if faults != len(automation.summary.faults):
            self._review_soon()

    def _note_shared(
        self, cause: DiagnosedCause, names: list[str], *evidence: RunNote
    ) -> Fault:
        """Count a fault of several automations, under the first of them."""
        by_name, (owner, *others) = self._summaries.by_name, names
        fault = by_name[owner].note(cause, evidence[-1].start, " ".join(others))
        fault.evidence = evidence
        fault.others = {name: by_name[name].version for name in others}
        if fault.count == 1:
            self._review_soon()
        return fault

    def _review_soon(self) -> None:
        if not self._is_review_soon:
            self._review_in(_SOON)

    def _review_in(self, delay: float) -> None:
        self._is_review_soon = delay == _SOON
        self._timer.set(delay)

    @callback
    def _on_timer(self, _: datetime) -> None:
        self.review()

    def review(self) -> list[Found]:
        """Bring all faults up to date, and return the findings, worst first."""
        if not self.is_on:
            return []
        self._review_in(_REVIEW_EVERY)
        now, found = _now(), []
        for automation in list(self.automations.values()):
            with self._guard:
                self._review_one(automation, now)
        for automation in self.automations.values():
            with self._guard:
                self._end_outdated(automation.summary)
                found += [(automation, finding) for finding in automation.findings()]
        with self._guard:
            self._save(now)
        count = sum(not finding.fault.dismissed for _, finding in found)
        if count != self.count:
            self.count = count
            for listener in list(self._listeners):
                listener()
        return sorted(found, key=lambda pair: pair[1].order)

    def _review_one(self, automation: WatchedAutomation, now: float) -> None:
        entity = automation.entity
        if with_entity_id(self._hass, entity.entity_id) is not entity:
            self._retire(automation)
            return
        self._end_finished(automation)
        automation.review(now, self._settled_at)
        self._summaries.set_under_way(automation.name, automation.run_at_risk())

    def _end_outdated(self, summary: AutomationSummary) -> None:
        """Forget the faults in which another automation has been edited or deleted."""
        present = self.automations
        for fault in list(summary.faults.values()):
            if any(
                name not in present or present[name].summary.version != version
                for name, version in fault.others.items()
            ):
                summary.end(fault.cause, fault.about)

    def _save(self, now: float) -> None:
        """Write at once the faults that have begun, ended or been dismissed."""
        summaries = self._summaries
        stored = {
            (name, fault.cause, fault.about, fault.dismissed)
            for name, summary in summaries.by_name.items()
            for fault in summary.faults.values()
        }
        changed, self._stored = {it[0] for it in stored ^ self._stored}, stored
        for name in changed & summaries.by_name.keys():
            summaries.save(name)
        if abs(now - self._saved_at) >= _SAVE_EVERY:
            self._saved_at = now
            if now >= self._settled_at:
                self._forget_unused(now)
            summaries.save_all()

    def _forget_unused(self, now: float) -> None:
        summaries = self._summaries
        registry = er.async_get(self._hass)
        for name in summaries.by_name.keys() - self.automations.keys():
            summaries.by_name[name].expire(now)
            # An automation that only fails to load keeps its registry entry.
            if not registry.async_get_entity_id(AUTOMATION, AUTOMATION, name):
                summaries.remove(name)
        names = {name for it in self.automations.values() for name in it.watch_names}
        summaries.notepad.keep_only(lambda name: name.partition(" ")[0] in names)

    def find(self, wanted: str) -> Found | None:
        """Return the finding with an id."""
        found = self.review()
        return next(
            (it for it in found if finding_id(it[0], it[1].fault) == wanted), None
        )

    def dismiss(self, fault: Fault, *, dismissed: bool) -> None:
        """Hide a finding until it comes back, or show it again."""
        fault.dismissed = dismissed
        self.review()

    async def cancel(self, automation: WatchedAutomation) -> None:
        """Stop an automation's stuck run, because a person has asked."""
        for run in [it for it in automation.open_runs if it.is_stuck]:
            await run.traced.cancel()
        troubles.note_cancelled(automation.summary)
        self.review()


def _now() -> float:
    return dt_util.utcnow().timestamp()


@callback
def _is_automation(data: er.EventEntityRegistryUpdatedData) -> bool:
    return data["entity_id"].startswith(_PREFIX)


@callback
def _is_switched(data: EventStateChangedData) -> bool:
    old, new = data["old_state"], data["new_state"]
    changed = old is None or new is None or old.state != new.state
    return changed and data["entity_id"].startswith(_PREFIX)
