"""The journal: where a run stands, and which of its calls are still owed."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ..catalog.aims import Aim
from ..catalog.kinds import Kind
from .commands import Command, End, Stage
from .entries import Branch, Entry, Status
from .failures import Cause, Doubt, Failure
from .history import StepRecord

# Each once-step writes the whole journal, so both of these have to be bounded.
MAX_OWED = 100
_MAX_RECORDS = 50
_SPARE_RECORDS = 20


class Check(StrEnum):
    """Whether the verification has had its turn since the latest attempt."""

    # The verification is needed only to settle doubt.
    OPEN = "open"
    # The verification has to come before the next attempt, whatever the doubt.
    DUE = "due"
    MADE = "made"


@dataclass(slots=True, kw_only=True)
class Rewind:
    """A run as it stood at a failed step, so that no replay makes half of a pair."""

    place: str
    run: Branch
    # The calls that the run has made since.
    calls: list[str] = field(default_factory=list)
    # The failed step must not be taken alone, since a later step may have undone it.
    is_needed: bool = False


@dataclass(slots=True, kw_only=True)
class Journal:
    """What an operation that is not done carries from attempt to attempt."""

    idempotency_key: str
    # Grows with each write, so that a late write cannot replace a newer write.
    serial: int = 0
    # The way to the claim, if starting the run from its top would not do.
    start: Branch | None = None
    # None until a run has got past its claim.
    run: Branch | None = None
    # The shape of each finished step by its path, and of the automation as a whole.
    finished: dict[str, str] = field(default_factory=dict)
    version: str = ""
    # A failure of the attempt as a whole. The next attempt begins at the claim.
    failure: Failure | None = None
    # Why the run could not be resumed exactly.
    obstacle: str | None = None
    commands: dict[str, Command] = field(default_factory=dict)
    # How many effects have succeeded, and how many had at the latest checkpoint.
    effects: int = 0
    effects_recorded: int = 0
    # Some call has succeeded, if only a read.
    called: bool = False
    # A step has written a log line. That is no effect, but is not to be written twice.
    logged: bool = False
    # The run switched its own automation off, which is no reason to end the run.
    went_off: bool = False
    # The run may have gone further than this says, since it acted without a record.
    has_gap: bool = False
    # The steps before the clean-up did not go well, so the end is a letter.
    broke_off: bool = False
    # Crashes since a step last finished, and restarts that the run itself asked for.
    crashes: int = 0
    restarts: int = 0
    # A restart, a reload or a crash has stopped the run.
    was_cut_off: bool = False
    # When the latest wait ended, or will end.
    woke_at: float = 0
    # When the step at which the run stands was due, and how late its wait began.
    due_at: float = 0
    late_by: float = 0
    # Lateness before this time counts only against the calls that have seconds.
    excused_until: float = 0
    # For how long Home Assistant has been off since the run was last on time.
    off_for: float = 0
    # The goal that the run has given each thing. Empty once the thing is put back.
    switched: dict[str, str] = field(default_factory=dict)
    # A step was too late, so only putting back and safety still follow.
    only_cleans_up: bool = False
    had_last_try: bool = False
    rewind: Rewind | None = None
    # Failed attempts since the delivery or the replay, and the number of the latest.
    tries: int = 0
    counted: int = 0
    check: Check = Check.OPEN
    checkpoints: list[str] = field(default_factory=list)
    sleeps: dict[str, float] = field(default_factory=dict)
    records: list[StepRecord] = field(default_factory=list)

    def entries(self) -> Iterator[tuple[str, Entry]]:
        """Yield each entry with its place."""
        return self.run.walk() if self.run else iter(())

    def _failed(self) -> list[tuple[str, Entry]]:
        """Return the failed steps. Those whose failures are accepted come last."""
        failed = [placed for placed in self.entries() if placed[1].failure]
        return failed and sorted(failed, key=lambda placed: placed[1].is_accepted)

    def failures(self, *, accepted: bool = True) -> list[Failure]:
        """Return the failures of the run, apart from those of single commands."""
        of_steps = [
            entry.failure
            for _, entry in self._failed()
            if entry.failure and (accepted or not entry.is_accepted)
        ]
        return [self.failure, *of_steps] if self.failure else of_steps

    def lost_commands(self) -> list[Command]:
        """Return the commands that have failed, and so need a dead letter."""
        return [
            command for command in self.commands.values() if command.failure is not None
        ]

    def failed_step(self) -> tuple[str, Entry] | None:
        """Return the first step in doubt, or else the first failed step."""
        failed = self._failed()
        return max(failed, key=lambda placed: bool(placed[1].doubt), default=None)

    @property
    def needs_no_letter(self) -> bool:
        """Whether steps have failed, but only steps that the run can do without."""
        failed = [entry for _, entry in self._failed()]
        is_rest_well = self.failure is None and not self.lost_commands()
        minor = all(entry.is_accepted and not entry.is_urgent for entry in failed)
        return bool(failed) and minor and is_rest_well

    def drop_failed_steps(self) -> None:
        """Stop owing the calls that have failed."""
        for place, _ in self._failed():
            self.settle(place)

    @property
    def doubt(self) -> Doubt:
        """How much may have happened without a record."""
        of_commands = (
            command.failure for command in self.commands.values() if command.failure
        )
        failures = (*self.failures(), *of_commands)
        return max((failure.doubt for failure in failures), default=Doubt.NONE)

    @property
    def asleep(self) -> Entry | None:
        """The wait that the run is in."""
        return next((entry for _, entry in self.entries() if entry.is_asleep), None)

    @property
    def open_rewind(self) -> Rewind | None:
        """The rewind, unless its step has succeeded since."""
        if self.rewind is None:
            return None
        failed = (place for place, entry in self.entries() if entry.failure)
        return self.rewind if self.rewind.place in failed else None

    @property
    def may_have_acted(self) -> bool:
        """Whether the run has, or may have, done more than read and wait."""
        return bool(self.effects or self.logged or self.checkpoints or self.doubt)

    @property
    def is_under_way(self) -> bool:
        """Whether the run has acted or waited, so its conditions no longer apply."""
        return bool(self.effects or self.woke_at or self.checkpoints or self.sleeps)

    @property
    def is_finished(self) -> bool:
        """Whether the run has ended, and nothing is left to retry or confirm."""
        inner = (
            branch for _, entry in self.entries() for branch in entry.branches.values()
        )
        ended = self.run is not None and all(
            branch.ended for branch in (self.run, *inner)
        )
        return ended and not (self.commands or self.failures())

    @property
    def must_resume(self) -> bool:
        """Whether starting again at the claim could repeat or lose something."""
        return self.run is not None and (
            self.is_under_way
            or bool(self.commands)
            # A second log line is better than a run that cannot go on.
            or (self.logged and self.obstacle is None)
            or any(entry.doubt for _, entry in self.entries())
        )

    def restart(self, failure: Failure | None = None) -> None:
        """Forget the run's steps, so that the next attempt begins at the claim."""
        self.run, self.finished, self.commands = None, {}, {}
        self.failure, self.obstacle, self.rewind = failure, None, None
        self.effects = self.effects_recorded
        self.called, self.logged = bool(self.effects), False

    def as_one_failure(self, otherwise: Failure, *, accepted: bool = True) -> Failure:
        """Return the first failure, with the doubt of starting again at the claim."""
        failures = self.failures(accepted=accepted)
        doubts = [failure.doubt for failure in self.failures() if failure.doubt]
        doubt = max((otherwise.doubt, *doubts))
        if self.effects > self.effects_recorded or len(doubts) > 1:
            doubt = Doubt.PARTIAL
        return replace(failures[0] if failures else otherwise, doubt=doubt)

    def interrupt(self, error: str, doubt: Doubt) -> None:
        """Put the once-steps in doubt that had begun when the run was cut off."""
        for _, entry in self.entries():
            if entry.status is Status.BEGUN and entry.kind is Kind.ONCE:
                entry.fail(Failure(error, Cause.INTERRUPTED, doubt))

    def only_sleeps(self, now: float, types: Container[str] | None = None) -> bool:
        """Whether every branch stands in a wait, of these types, that has not ended."""
        current = [
            entry for _, entry in self.entries() if not (entry.passed or entry.branches)
        ]
        return bool(current) and all(
            entry.is_asleep
            and (types is None or entry.type in types)
            and (entry.ends_at is None or entry.ends_at > now)
            for entry in current
        )

    def note_gap(self, failure: Failure, now: float) -> None:
        """Note that the run may have acted unrecorded, unless still in a delay."""
        if not self.only_sleeps(now, ("delay",)):
            self.has_gap = True
            for _, entry in self.entries():
                if entry.failure is not None:
                    entry.fail(failure)

    def leave_to_plain(self) -> None:
        """End the journal of a run that goes on without Run Once."""
        self.commands = {}
        if self.run is not None:
            self.run.abandon(keep_doubt=True)
            self.run.prune()
        for _, entry in self.entries():
            if entry.failure is not None:
                entry.failure = replace(entry.failure, cause=Cause.DECLARED)

    def settle(self, place: str) -> None:
        """Note that a failed step has happened after all."""
        for at, entry in self.entries():
            if at == place:
                entry.status, entry.failure = Status.DONE, None
                self.effects, self.called = self.effects + 1, True
                if entry.answers and not entry.passed:
                    self.obstacle = (
                        "It cannot go on where it stopped, because the response for "
                        f"its variable {entry.answers} never came"
                    )
        self.drop_commands_of(place)
        if self.run is not None:
            self.run.prune()

    def settle_doubt(self) -> None:
        """Note that all that was in doubt has happened."""
        for place in [place for place, entry in self.entries() if entry.doubt]:
            self.settle(place)

    def drop_commands_of(self, place: str) -> None:
        """Forget the commands that only stood for a failed step."""
        self.commands = {
            id_: command
            for id_, command in self.commands.items()
            if (command.place, command.stage) != (place, Stage.WITH_STEP)
        }

    def change_command(
        self, command_id: str, news: Command | End, attempt: int, now: float
    ) -> None:
        """Apply a change of a command. A failed step is done once all of its are."""
        if (old := self.commands.get(command_id)) is None:
            return
        if isinstance(news, Command):
            self.commands[command_id] = news
            return
        del self.commands[command_id]
        if news is End.FORGOTTEN:
            self.drop_commands_of(old.place)
            return
        error = f"{old.entity_id} has not obeyed" if news is End.IGNORED else None
        record = StepRecord(attempt, old.place, old.action, news.value, now, error)
        self.note_sequel(replace(record, targets=[old.entity_id]))
        if news is End.OBEYED and old.stage is Stage.WITH_STEP:
            # After a crash in the middle of the call, nothing else has noted this.
            aim = Aim(old.action, entity_id=old.entity_id)
            self.switched.setdefault(aim.thing, aim.goal)
        if old.stage is not Stage.WITH_STEP:
            self.effects, self.called = max(self.effects, 1), True
        elif all(command.place != old.place for command in self.commands.values()):
            self.settle(old.place)

    def note(self, record: StepRecord) -> None:
        """Add to what the history shows. A long run keeps its latest steps."""
        self.records.append(record)
        # Several go at once, or each write would have to move all the others.
        if len(self.records) > _MAX_RECORDS + _SPARE_RECORDS:
            del self.records[:-_MAX_RECORDS]

    def note_sequel(self, record: StepRecord) -> None:
        """Add what has become of a step later, with the alias and targets it had."""
        same_step = (step for step in self.records[::-1] if step.place == record.place)
        earlier = next(same_step, record)
        targets = record.targets or earlier.targets
        self.note(replace(record, alias=earlier.alias, targets=targets))

    def as_new(self) -> Journal:
        """Return a journal like this one was before its first step."""
        key = self.idempotency_key
        return Journal(idempotency_key=key, start=self.start, version=self.version)

    def copy(self) -> Journal:
        """Return a copy of the journal that can be changed independently."""
        return replace(
            self,
            run=self.run and self.run.copy(),
            finished=dict(self.finished),
            commands=dict(self.commands),
            checkpoints=list(self.checkpoints),
            switched=dict(self.switched),
            rewind=self.rewind and replace(self.rewind),
            sleeps=dict(self.sleeps),
            records=list(self.records),
        )
