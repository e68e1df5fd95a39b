"""Makes the commands that follow from a call: one for each entity in question."""

from dataclasses import replace
from secrets import token_hex

from ..catalog.aims import OFF, Aim
from ..catalog.calls import CallResult, Target
from ..catalog.kinds import Kind, goal_for, has_arrived
from ..catalog.lateness import Case, Row, row_of
from ..catalog.urgency import is_urgent_call
from ..catalog.ways import is_watched_to_end
from ..model.commands import Command, End, Stage
from ..model.entries import Branch, Entry, without_rounds
from ..model.failures import Cause, Doubt, Failure
from ..model.journal import Journal
from ..model.records import FOREVER, Policy, Verification
from ..model.saved import Saved
from ..rules.deadlines import last_moment
from ..rules.obeying import unavailable
from ..rules.retries import quick_retries
from ..rules.wanted import Unwanted
from .attempt import Attempt
from .late_steps import row_for
from .steps import StepEnd

_STOPPED = "The run was stopped before it could put this back"


def before_once_call(
    attempt: Attempt, targets: list[Target], entry: Entry, place: str, now: float
) -> None:
    """Note the entities whose states could settle the doubt after a crash."""
    entry.is_urgent |= any(is_urgent_call(target.aim) for target in targets)
    if _all_targets_have_goals(targets):
        for target in targets:
            _add(attempt, entry, target, Stage.WITH_STEP, place, now)


def after_call(
    attempt: Attempt,
    call: CallResult,
    entry: Entry,
    place: str,
    now: float,
    *,
    accepted: bool,
) -> None:
    """Add a command for each entity that has yet to get or obey the call."""
    if (failure := call.failure) is None:
        # No run would get the response of a call that is sent again.
        for target in (target for target in call.targets if not target.answers):
            if not target.reached:
                _add(
                    attempt, entry, target, Stage.MISSED, place, now, optional=accepted
                )
            elif _needs_confirming(attempt, target):
                _add(attempt, entry, target, Stage.SENT, place, now, optional=accepted)
    elif failure.cause is not Cause.MISTAKE:
        doubtful = failure.doubt is not Doubt.NONE and _all_targets_have_goals(
            call.targets
        )
        if call.kind is Kind.SETTING or (call.kind is Kind.ONCE and doubtful):
            for target in call.targets:
                _add(attempt, entry, target, Stage.WITH_STEP, place, now)


def note_refused(
    attempt: Attempt, refused: list[tuple[Aim, Unwanted]], place: str
) -> None:
    """Leave a letter for the entities that a late call is made without."""
    for aim, why in refused:
        command = _never_sent(attempt, aim, place, why, Cause.EXPIRED)
        attempt.journal.commands[command.id] = command


def note_not_put_back(attempt: Attempt, end: StepEnd, place: str, now: float) -> None:
    """Leave a letter for what a stopped run would have shut, locked or switched off.

    The letter is not urgent, so whoever stopped the run has time to do that unasked.
    """
    journal = attempt.journal
    if attempt.policy.always_finish:
        return
    for aim in end.left_out:
        # A switch or a fan that follows people about is as harmless as a light.
        lasts = aim.is_off and row_of(Case(aim)) is Row.LASTING
        matters = is_urgent_call(aim) or (lasts and not end.follows_motion)
        if not (
            matters and aim.device and aim.reverses(journal.switched.get(aim.thing, ""))
        ):
            continue
        goal = goal_for(aim.action, aim.data, aim.device)
        if goal and has_arrived(goal, aim.device.state, aim.device.attributes):
            continue
        command = _never_sent(attempt, aim, place, _STOPPED, Cause.DECLARED)
        journal.commands[command.id] = replace(
            command,
            goal=goal,
            is_urgent=False,
            to_the_end=is_watched_to_end(aim),
            # A door that comes to rest shut closes only the letter of a sent command.
            sends=1,
            first_due_at=now,
        )
        journal.switched[aim.thing], attempt.unsaved = "", True


def _never_sent(
    attempt: Attempt, aim: Aim, place: str, why: str, cause: Cause
) -> Command:
    """Return a command that only a replay of its letter sends."""
    return Command(
        id=token_hex(4),
        entity_id=aim.entity_id,
        action=aim.action,
        data=attempt.save(aim.data) or Saved.of("{}"),
        kind=aim.kind,
        stage=Stage.LOST,
        place=place,
        row=row_for(attempt, aim),
        is_urgent=is_urgent_call(aim),
        timeout=attempt.policy.verify_timeout,
        due_at=0,
        deadline=0,
        failure=Failure(f"{why}: {aim.action} for {aim.entity_id}", cause),
    )


def take_news(
    attempt: Attempt, command_id: str, news: Command | End, now: float
) -> bool:
    """Apply a change of a command. Return whether the attempt still had the command."""
    known = command_id in attempt.journal.commands
    attempt.journal.change_command(command_id, news, attempt.number, now)
    return known


def with_news(
    known: Journal | None, command_id: str, news: Command | End, now: float
) -> Journal:
    """Return what is known of an ended run without the store, after a change."""
    journal = (
        known.copy() if known else Journal(idempotency_key="", run=Branch(ended=True))
    )
    if isinstance(news, Command):
        journal.commands[command_id] = news
    else:
        journal.change_command(command_id, news, 0, now)
    return journal


def _all_targets_have_goals(targets: list[Target]) -> bool:
    return all(target.reached and target.goal is not None for target in targets)


def _needs_confirming(attempt: Attempt, target: Target) -> bool:
    policy = attempt.policy
    # A verification of the run's own would send the command again too.
    verified = policy.verification is not Verification.NONE or policy.lease is not None
    if is_watched_to_end(target.aim):
        # A door opener unlocks and locks again before its call returns.
        buzzed = target.is_back and not is_urgent_call(target.aim)
        # A test that passes must not hide a lock that has jammed.
        is_covered = verified and not (policy.verifies_by_test and policy.lease is None)
        return target.goal is not None and not (target.is_there or buzzed or is_covered)
    return target.kind is Kind.SETTING and target.is_behind and not verified


def _patience(policy: Policy, aim: Aim) -> float:
    """Return for how long an entity may stay silent before a person is told."""
    if policy.give_up_after is not None or policy.retries == 0:
        return 0
    is_for_safety = policy.emergency or row_of(Case(aim)) is Row.SAFETY
    return policy.verify_timeout * (2 if is_for_safety else 4)


def _add(
    attempt: Attempt,
    entry: Entry,
    target: Target,
    stage: Stage,
    place: str,
    now: float,
    *,
    optional: bool = False,
) -> None:
    policy = attempt.policy
    if (data := attempt.save(target.data)) is None:
        data, stage = Saved.of("{}"), Stage.LOST
    wait = policy.verify_timeout
    if stage is Stage.MISSED:
        wait = quick_retries(policy) * policy.retry_delay
    aim = target.aim
    row = row_for(attempt, aim)
    deadline = last_moment(
        policy, attempt.journal, row, entry.due_at, is_off=aim.is_off
    )
    by_default = policy.give_up_after is None and not policy.always_finish
    if policy.always_finish:
        deadline = FOREVER
    elif policy.retries == 0:
        deadline = now
    elif stage is Stage.SENT and policy.give_up_after is None:
        deadline += wait
    # The entity may yet report what this run has switched on, and that is no touch.
    lags = row is Row.PUTTING_BACK and aim.is_off and target.before == OFF
    command = Command(
        id=token_hex(4),
        entity_id=target.entity_id,
        action=target.action,
        data=data,
        kind=target.kind,
        stage=stage,
        place=place,
        goal=target.goal,
        before=target.before if target.reached and not lags else None,
        optional=optional or target.optional,
        endless=policy.always_finish,
        spares_returns=by_default and aim.spares_returns and not target.is_loading,
        row=row,
        is_urgent=is_urgent_call(aim) or (policy.emergency and not target.optional),
        to_the_end=is_watched_to_end(aim),
        patience=_patience(policy, aim),
        first_due_at=entry.due_at,
        sends=int(target.reached),
        timeout=policy.verify_timeout,
        due_at=now + wait,
        deadline=deadline,
    )
    if stage is Stage.LOST:
        command = replace(command, failure=unavailable(command))
    elif stage is Stage.MISSED and "#" in place:
        command = _replace_earlier_rounds(attempt, command)
    attempt.journal.commands[command.id] = command
    # Until the next write, a crash would have the setting's step taken again anyway.
    attempt.unsaved |= stage is not Stage.SENT


def _replace_earlier_rounds(attempt: Attempt, command: Command) -> Command:
    """Keep a loop from piling up commands for an entity that is away."""
    commands, step = attempt.journal.commands, without_rounds(command.place)
    for old in list(commands.values()):
        same = (old.entity_id, without_rounds(old.place)) == (command.entity_id, step)
        doubtful = old.failure is not None and old.failure.doubt
        if same and old.stage is Stage.LOST and not doubtful:
            del commands[old.id]
            # The letter stays open until the entity has obeyed.
            command = replace(command, failure=old.failure)
    return command
