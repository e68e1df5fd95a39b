"""One watched automation: carries the facts of its runs to the rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from homeassistant.components.automation import automations_with_entity
from homeassistant.components.script import scripts_with_entity
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..core.model.entries import without_rounds
from ..core.model.history import HistoryEntry
from ..core.redaction import Masker
from ..core.watching import duplicates, troubles
from ..core.watching.cures import Settings
from ..core.watching.findings import Finding, finding_of
from ..core.watching.floods import Pace
from ..core.watching.notes import EventNote, RunNote, StepFailure, Traits, mark_of
from ..core.watching.summary import AutomationSummary, DiagnosedCause
from ..runs.config.entities import is_off, scope_of_entity
from ..runs.config.label import label_settings
from ..runs.config.plan import plan_of
from ..runs.config.steps import goes_on_after_error
from ..runs.config.trigger_config import Trigger, configured_triggers, expires
from ..runs.config.triggers import event_data
from ..runs.watching.traced_run import Deeds, TracedEffects, TracedRun
from ..runs.watching.traced_steps import mark_of_data
from ..runs.watching.traits import needed_entities, traits_of
from ..sources.triggers.rehearsal import Notepad, Rehearsal

# Home Assistant's own traces keep as many, so these take no more memory.
_KEPT_TRIGGERS = 5


@dataclass(eq=False, slots=True)
class OpenRun:
    """A run whose end has not been noted yet."""

    traced: TracedRun
    note: RunNote
    effects: TracedEffects
    # The run is a later round of a chain of runs.
    is_echo: bool
    has_dropped_events: bool = False
    is_stuck: bool = False
    on_done: Callable[[object], None] | None = None


@dataclass(slots=True)
class Particulars:
    """What a fault's evidence shows until the next restart. It is never stored."""

    triggers: dict[str | None, Trigger] = field(default_factory=dict)
    failure: StepFailure | None = None


class WatchedAutomation:
    """An automation as it is configured now. A reload that changes it makes another."""

    def __init__(self, entity: Any, summary: AutomationSummary) -> None:
        """Take a valid automation, and what is known of its past."""
        self.entity = entity
        self.name = scope_of_entity(entity)
        self.summary = summary
        self._triggers = list(configured_triggers(entity))
        self._needed = needed_entities(self._triggers)
        self._rehearsal: Rehearsal | None = None
        self._pace = Pace()
        self.open_runs: list[OpenRun] = []
        self._latest: list[tuple[str | None, Trigger]] = []
        self.particulars: dict[tuple[DiagnosedCause, str], Particulars] = {}

    @cached_property
    def traits(self) -> Traits:
        """What its configuration says about its runs."""
        return traits_of(self.entity, self._triggers)

    @property
    def settings(self) -> Settings | None:
        """The settings of its label, or None if it has no label."""
        return label_settings(self.entity)

    @property
    def saved_settings(self) -> Settings:
        """Its settings, which stay while the label is off."""
        entry = er.async_get(self.entity.hass).async_get(self.entity.entity_id)
        return entry.options.get(DOMAIN, {}) if entry else {}

    @property
    def claims(self) -> bool:
        """Whether it has a claim among its own steps."""
        return bool(plan_of(self.entity.action_script).claims)

    @property
    def is_protected(self) -> bool:
        """Whether Run Once follows its runs."""
        return self.settings is not None or self.claims

    @property
    def watch_names(self) -> list[str]:
        """The names under which the watches on its triggers remember."""
        watches = self._rehearsal.watches.values() if self._rehearsal else ()
        return [watch.name for watch in watches]

    def start_rehearsal(self, notepad: Notepad) -> None:
        """Follow its triggers, unless they are followed already."""
        if self._rehearsal is None:
            self._rehearsal = Rehearsal(self.entity, self._triggers, notepad)
            self._rehearsal.start()

    def stop_rehearsal(self) -> None:
        """Stop following its triggers."""
        if self._rehearsal is not None:
            self._rehearsal.stop()
            self._rehearsal = None

    def runs(self) -> list[RunNote]:
        """Return the recent runs, and then those under way."""
        return [*self.summary.recent, *(run.note for run in self.open_runs)]

    def trigger_of(self, run: RunNote) -> Trigger | None:
        """Return the trigger of a run, if that is still in memory."""
        kept = [
            *self._latest,
            *((it.note.run_id, it.traced.trigger) for it in self.open_runs),
        ]
        for each in self.particulars.values():
            kept += each.triggers.items()
        return next((trigger for id_, trigger in kept if id_ == run.run_id), None)

    def masker(self) -> Masker:
        """Return a masker for the secrets of its failed calls, and of their events."""
        found: list[Any] = []
        for each in self.particulars.values():
            if each.failure is not None:
                found.append(each.failure.data)
                found += (event_data({"trigger": it}) for it in each.triggers.values())
        return Masker(*found)

    def can_pass_over(self, traced: TracedRun) -> bool:
        """Whether a run is part of a flood, and has its place in the history."""
        is_flood = self._pace.is_flood(traced.start)
        return is_flood and not traced.was_dropped and self.is_protected

    def begin(self, traced: TracedRun, *, is_echo: bool) -> OpenRun:
        """Note the event that has started a run."""
        context, effects = traced.context, TracedEffects()
        event = EventNote()
        if self._rehearsal is not None and not traced.is_retry:
            ttl = self.saved_settings.get("ttl")
            event = self._rehearsal.note(traced.trigger, effects, ttl)
        cause = context.parent_id or context.id
        note = RunNote(traced.run_id, cause, traced.start, event=event)
        self.summary.has_run = True
        self.open_runs.append(run := OpenRun(traced, note, effects, is_echo))
        return run

    def end_dropped(self, run: OpenRun) -> None:
        """Note a run that the mode has refused."""
        note = run.note
        busy = [it for it in self.open_runs if it.note.start < note.start]
        ended = [it for it in self.summary.recent if it.start < note.start <= it.end]
        notes = [*ended, *(it.note for it in busy)]
        for each in busy:
            each.has_dropped_events |= not run.is_echo
        in_time = bool(busy) and busy[-1].traced.has_only_waited()
        lost = troubles.is_lost(note, notes, self.traits, in_time=in_time)
        if lost and not run.is_echo:
            fault = self.summary.note(DiagnosedCause.DROPPED_BY_MODE, note.start)
            fault.evidence = (notes[0] if notes else RunNote(), note)
            self._keep_particulars(fault.cause, run=run)
        run.effects.end(acted=False)

    def end(self, run: OpenRun, deeds: Deeds) -> RunNote:
        """Note how a run has ended, and return the note."""
        summary, traced, effects = self.summary, run.traced, deeds.effects
        run.effects.end(acted=bool(effects or deeds.failures))
        marks = [
            mark_of_data([it.action, it.data])
            if duplicates.adds_up(it.action, it.data)
            else None
            for it in effects
        ]
        run_id, context_id, start, _, event, *_ = run.note
        done = duplicates.deeds_of(effects, marks)
        end = traced.end or start
        note = RunNote(run_id, context_id, start, end, event, bool(effects), done)
        if summary.last_success and all(it.accepted for it in deeds.failures):
            summary.last_success = note.end
        if traced.is_retry:
            return run.note
        self._latest.append((note.run_id, traced.trigger))
        del self._latest[:-_KEPT_TRIGGERS]
        self._note_troubles(run, note, deeds)
        others = list(summary.recent)
        summary.add_run(note)
        if run.is_echo:
            return run.note
        note = self._note_if_repeat(note, others)
        # A run that began later may have ended first, with nothing to compare it to.
        for later in others:
            if later.start > start and not later.repeats:
                self._note_if_repeat(later, [note])
        if twice := duplicates.repeat_within(effects, marks):
            cause = DiagnosedCause.REPEATED_IN_ONE_RUN
            fault = summary.note(cause, note.start, action=twice[1].action)
            fault.evidence = tuple(note._replace(start=it.at) for it in twice)
            self._keep_particulars(cause)
        return note

    def _note_if_repeat(self, run: RunNote, others: list[RunNote]) -> RunNote:
        summary = self.summary
        if (repeat := duplicates.repeat_of(run, others, self.traits)) is None:
            return run
        marked = run._replace(repeats=True)
        summary.recent = [marked if it is run else it for it in summary.recent]
        duplicates.note_repeat(summary, repeat, marked, mark_of(self.settings))
        self._keep_particulars(repeat[0])
        return marked

    def _note_troubles(self, run: OpenRun, note: RunNote, deeds: Deeds) -> None:
        summary, traced = self.summary, run.traced
        if run.is_stuck:
            if not traced.was_stopped:
                # It was only slow.
                summary.end(DiagnosedCause.STUCK)
        elif traced.was_cut_off and not self.is_protected:
            summary.note(DiagnosedCause.CUT_OFF, note.end).evidence = (note,)
        for failure in () if run.is_echo else deeds.failures:
            # The history tells what becomes of a protected run's steps.
            if not (failure.path and self.is_protected):
                self._note_failure(note, failure)

    def note_entry(self, entry: HistoryEntry) -> None:
        """Note the failures that `continue_on_error` let a protected run go past."""
        run = RunNote(
            entry.origin.run_id if entry.origin else None, None, entry.at, entry.at
        )
        for step in troubles.left_undone(entry):
            path = tuple(without_rounds(step.place).split("/"))
            if goes_on_after_error(self.entity.action_script.sequence, path):
                place = "/".join(("action", *path))
                failure = StepFailure(place, step.action, None, step.error or "", True)
                self._note_failure(run, failure)

    def _note_failure(self, run: RunNote, failure: StepFailure) -> None:
        troubles.note_failure(self.summary, run, failure)
        cause = DiagnosedCause.FAILED
        self._keep_particulars(cause, failure.about, failure=failure)

    def _keep_particulars(
        self,
        cause: DiagnosedCause,
        about: str = "",
        *,
        run: OpenRun | None = None,
        failure: StepFailure | None = None,
    ) -> None:
        if (fault := self.summary.faults.get((cause, about))) is None:
            return
        triggers = {it.run_id: self.trigger_of(it) for it in fault.evidence}
        if run is not None:
            triggers[run.note.run_id] = run.traced.trigger
        known = {run_id: trigger for run_id, trigger in triggers.items() if trigger}
        self.particulars[cause, about] = Particulars(known, failure)

    def review(self, now: float, settled_at: float) -> None:
        """Look for what no run's end tells of."""
        summary, off = self.summary, is_off(self.entity)
        summary.expire(now)
        for name in self.particulars.keys() - summary.faults.keys():
            del self.particulars[name]
        self._review_open_runs(now)
        absences = {} if off else dict(self._absences())
        troubles.review_absences(summary, absences, now, settled_at)
        every = None if off else (self.settings or {}).get("expect_every")
        troubles.review_overdue(summary, every, now, settled_at)
        troubles.review_switch(summary, self._left_off_since() if off else None)

    def _review_open_runs(self, now: float) -> None:
        # One stuck run says all that there is to say about those behind it.
        for run in self.open_runs:
            if run.is_stuck:
                return
            queue = self.traits.mode == "queued" and run is not self.open_runs[-1]
            in_the_way = queue or run.has_dropped_events
            where = run.traced.standstill()
            if where and troubles.is_stuck(
                where, now, self.traits, in_the_way=in_the_way
            ):
                run.is_stuck = True
                troubles.note_stuck(self.summary, run.note, where)
                return

    def _absences(self) -> Iterator[tuple[str, float | None]]:
        hass = self.entity.hass
        for entity_id in self._needed:
            if (state := hass.states.get(entity_id)) is None:
                yield entity_id, None
            elif state.state == STATE_UNAVAILABLE and (
                # Unavailable is how these rest, unless their integration is gone.
                "restored" in state.attributes
                or not (state.domain == "media_player" or expires(hass, entity_id))
            ):
                yield entity_id, state.last_changed_timestamp

    def _left_off_since(self) -> float | None:
        hass, entity_id = self.entity.hass, self.entity.entity_id
        if (state := hass.states.get(entity_id)) is None or not self.is_protected:
            return None
        # An automation or script that names it may switch it, as for a holiday.
        managed = automations_with_entity(hass, entity_id) or scripts_with_entity(
            hass, entity_id
        )
        return None if managed else float(state.last_changed_timestamp)

    def run_at_risk(self) -> RunNote | None:
        """Return a run under way whose remaining work a crash would lose."""
        runs = (
            it for it in self.open_runs if not it.is_stuck and not self.is_protected
        )
        return next((it.note for it in runs if it.traced.has_work_left()), None)

    def findings(self) -> Iterator[Finding]:
        """Yield the findings of its faults, whether dismissed or not."""
        for fault in self.summary.faults.values():
            if troubles.is_behind_stuck_run(self.summary, fault):
                continue
            if finding := finding_of(
                fault,
                self.summary.recent,
                self.traits,
                settings=self.settings,
                saved=self.saved_settings,
                can_cancel=any(run.is_stuck for run in self.open_runs),
            ):
                yield finding
