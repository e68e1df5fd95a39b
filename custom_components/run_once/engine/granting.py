"""Starts the attempt of a claim that was granted, and ties it to its run."""

from collections.abc import Callable
from dataclasses import replace

from ..core.journal import Branch, Status
from ..core.messages import Answer, Request
from ..runs.config import CLAIM
from ..runs.run import Step
from ..store.clock import local_time
from .attempt import Attempt, Checks
from .attempts import Attempts
from .requests import Ask
from .scheduler import Ticket
from .tree import Tree, span_of, steps_around, way_to


def begin_attempt(
    attempts: Attempts,
    ask: Ask,
    step: Step,
    answer: Answer,
    request: Request,
    opening: Callable[[bool], Request] | None = None,
    ticket: Ticket | None = None,
) -> Attempt:
    """Make the attempt of a claim that was granted."""
    assert answer.fence is not None
    assert answer.journal is not None
    run, journal, policy = step.run, answer.journal, ask.policy
    route = ticket.route if ticket else None
    only_checks = ticket is not None and ticket.only_checks
    work = ticket.operation.work if ticket else None
    if work is not None:
        kept = work.policy
        policy = replace(policy, own_key=kept.own_key, found_key=kept.found_key)
    tree = Tree(run, route.root if route else Branch())
    earlier_doubt = None
    if not only_checks:
        earlier_doubt = journal.failure if journal.doubt else None
        if route is None or not journal.must_resume:
            journal.restart()
        journal.run, journal.failure = tree.root, None
        journal.version = run.version
    if route is not None:
        route.journal, route.policy = journal, policy
    # This time is stored unchanged, so every attempt of an operation has the same.
    received_at = (work or request).delivery.received_at
    acted_at = local_time()
    if only_checks:
        acted_at += (answer.began_at or 0) - attempts.access.now()
    now = run.hass.loop.time()
    attempt = Attempt(
        fence=answer.fence,
        scope=ticket.operation.scope if ticket else ask.scope,
        number=answer.attempt,
        policy=policy,
        journal=journal,
        tree=tree,
        span=span_of(step),
        route=route,
        leeway=answer.leeway,
        resumed=answer.resumed,
        only_checks=only_checks,
        is_replay=work is not None and work.replay,
        arrived_at=work.arrived_at if work and work.replay else received_at,
        acted_at=acted_at,
        earlier_doubt=earlier_doubt,
        opening=opening,
        on_end=ticket.release if ticket else None,
        blocks={it for it in step.block.outwards() if it.run is run},
        checks=Checks(now, now + answer.lands_within if only_checks else None),
        owed=len(journal.failures()),
    )
    if step.action == CLAIM and route is None:
        _mark_claim(attempts, attempt, step)
    # A later claim's run must not start at the top, where this one would refuse it.
    run.has_acted = True
    attempts.add(attempt)
    if attempt.span.ended:
        # The run was stopped while it waited at the gate.
        attempts.end(attempt)
    return attempt


def _mark_claim(attempts: Attempts, attempt: Attempt, step: Step) -> None:
    """Begin a journal at its claim. If it can, a resume also finishes the loop."""
    journal, around = attempt.journal, steps_around(attempt.span)
    attempt.tree.entry(step).status = Status.CLAIM
    in_known_loops = all(
        it.type != "parallel"
        and (it.type != "repeat" or it.items is not None or _is_conditional(it))
        for it in around
    )
    if not (in_known_loops and not attempts.around(step.block)):
        attempt.tree.root.leave_the_rest(len(around))
    elif around and journal.start is not None:
        journal.start = way_to(step)


def _is_conditional(loop: Step) -> bool:
    return "while" in loop.config["repeat"] or "until" in loop.config["repeat"]
