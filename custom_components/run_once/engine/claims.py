"""Take a delivery through the claim, and bind it to the run that brought it."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from secrets import token_hex
from typing import Any

from homeassistant.core import Context
from homeassistant.util.ulid import ulid_now

from ..core.claiming import claim, peek, take_over
from ..core.keys import Key, digest
from ..core.messages import Answer, Ending, EndingKind, Fence, Outcome, Request
from ..core.models import Delivery, Origin, Policy, Summary, Verification
from ..core.recovery import NOT_ANSWERED
from ..runs import snapshot
from ..runs.config import CLAIM, action_of, step_at
from ..runs.plan import acts_beside
from ..runs.run import Run, Step
from ..runs.templates import changed_its_fields
from ..runs.triggers import event_data, to_text, trigger_of
from ..store import StoreError
from ..store.clock import local_time
from .attempts import Attempt, Attempts, RunClaims
from .refusals import Refusals
from .scheduler import Ticket

# Less than this in an automation's own queue is not being kept waiting.
_NO_WAIT = 1


@dataclass(slots=True, kw_only=True)
class Ask:
    """What a claim says, apart from the run that makes it."""

    scope: str
    policy: Policy
    # None if it cannot be claimed; `error` says why, `invalid` that the key is sound.
    key: Key | None
    error: str = ""
    invalid: bool = False
    payload: Any = None
    key_is_content: bool = False
    stale: bool = False


def default_scope(run: Run) -> str:
    """Return the scope of a run's keys, which a rename does not change."""
    if not run.is_automation:
        # A script's key could equal an automation's id.
        return f"script.{run.entity.unique_id}"
    return run.entity.unique_id or run.entity.entity_id


def origin_of(run: Run) -> Origin:
    """Return the origin of a run's first claim."""
    entity_id = run.entity.entity_id
    return Origin(
        domain=entity_id.partition(".")[0],
        item_id=run.entity.unique_id,
        entity_id=entity_id,
        run_id=run.run_id,
        user_id=run.context.user_id,
    )


class Claims:
    """Nothing is answered `claimed` before it is on disk."""

    def __init__(self, attempts: Attempts, refusals: Refusals) -> None:
        """Take the parts that a claim involves."""
        self._attempts = attempts
        self._access = attempts.access
        self._backlog = attempts.backlog
        self._scheduler = attempts.scheduler
        self._refusals = refusals
        self._expected: dict[str, asyncio.Future[Answer]] = {}

    @contextmanager
    def expect(self, context: Context) -> Iterator[asyncio.Future[Answer]]:
        """Give the answer to the first claim of the run that a context triggers."""
        future = self._expected[context.id] = self._attempts.hass.loop.create_future()
        try:
            yield future
        finally:
            del self._expected[context.id]

    def is_redelivery(self, step: Step | None) -> bool:
        """Whether a step's run was started by the scheduler."""
        return step is not None and self._scheduler.ticket_of(step.run) is not None

    def received_at(self, step: Step | None) -> float:
        """Return when the event behind a claim first arrived."""
        if step and (ticket := self._scheduler.ticket_of(step.run)):
            return ticket.operation.open_parts()[0].delivery.received_at
        return self._access.now()

    async def claim(self, ask: Ask, step: Step | None, context: Context) -> Answer:
        """Claim a key, for the run of a step or, with a lease, for any caller."""
        if step is not None and ask.policy.lease is None:
            answer = await self._claim_bound(ask, step)
        else:
            delivery = Delivery(
                id=ulid_now(),
                received_at=self._access.now(),
                origin=origin_of(step.run) if step else None,
                payload=ask.payload,
                summary=self._summary(ask, context, step.run if step else None, None),
            )
            request = _request(ask, delivery)
            answer = await self._ask_store(request)
            self._refusals.note(request, answer, context)
            if step is not None and answer.fence is not None:
                # The run may still end it without a token.
                self._attempts.follow(step.run, delivery.id)
                step.run.claims += 1
                self._attempts.add(self._attempt(step, ask.policy, answer, loads=False))
        self.tell(context, answer)
        return answer

    def tell(self, context: Context, answer: Answer) -> None:
        """Pass an answer to whoever triggered a run and expects one."""
        expected = self._expected.get(context.parent_id or "")
        if expected is not None and not expected.done():
            expected.set_result(answer)

    async def submit(
        self,
        ask: Ask,
        run: Run,
        variables: Mapping[str, Any],
        *,
        letter_id: str | None = None,
    ) -> Answer:
        """Claim a key for a later run of the same automation, with these variables.

        Deliveries without a key that name one `letter_id` leave one letter in all.
        """
        delivery = Delivery(
            id=letter_id or ulid_now(),
            received_at=self._access.now(),
            origin=origin_of(run),
            saved=snapshot.save(variables),
            payload=ask.payload,
            summary=self._summary(ask, run.context, run, variables),
        )
        request = _request(ask, delivery, queue=True, bystander=letter_id is not None)
        answer = await self._ask_or_defer(request)
        self._refusals.note(request, answer)
        return answer

    async def _claim_bound(self, ask: Ask, step: Step) -> Answer:
        run, policy = step.run, ask.policy
        ticket = self._scheduler.ticket_of(run)
        first = ticket.operation.open_parts()[0].delivery if ticket else None
        claims = self._attempts.follow(run, first.id[:26] if first else ulid_now())
        origin = await self._place(step, claims)
        variables = run.first_variables()
        delivery = Delivery(
            # The same in a redelivered loop, so that each item has one letter.
            id=f"{claims.id}-{digest((origin.ordinal, ask.key))[:8]}"
            if origin.ordinal or origin.looped
            else claims.id,
            received_at=self.received_at(step),
            origin=origin,
            saved=None
            if changed_its_fields(run, variables)
            else snapshot.save(variables),
            payload=ask.payload,
            summary=self._summary(ask, run.context, run, variables),
        )
        request = _request(ask, delivery, bystander=ticket is not None)
        if ticket is None and not origin.ordinal and run.queued_for > _NO_WAIT:
            request = replace(request, age=run.queued_for)

        loads = False
        if ticket is not None and _is_for(ticket, request, run):
            answer = await self._take_over(ticket, replace(request, bystander=False))
        elif policy.max_parallel is None:
            answer = await self._ask_or_defer(request)
        elif self._scheduler.load[policy.breaker] >= policy.max_parallel:
            answer = await self._ask_or_defer(replace(request, queue=True))
        else:
            self._scheduler.load[policy.breaker] += 1
            try:
                answer = await self._ask_or_defer(request)
                loads = answer.fence is not None
            finally:
                if not loads:
                    self._scheduler.unload(policy.breaker)
        if ticket is None:
            self._refusals.note(request, answer, run.context)
        if answer.fence is not None:
            self._attempts.add(self._attempt(step, policy, answer, loads=loads))
        return answer

    async def _place(self, step: Step, claims: RunClaims) -> Origin:
        """Return where in its run a claim stands."""
        run = step.run
        ordinal = run.claims
        run.claims += 1
        for attempt in [a for a in claims.attempts if a.path == step.path]:
            # The loop has come round, so the last item's steps are over.
            await self._attempts.settle(attempt, run)
            claims.attempts.remove(attempt)
        if all(attempt.ended is not None for attempt in claims.attempts):
            claims.acted_unclaimed |= any(
                earlier.is_effect and not earlier.is_look
                for earlier in run.steps(claims.checked)
            )
            claims.checked = run.mark()
        return replace(
            origin_of(run),
            ordinal=ordinal,
            looped="repeat" in step.path,
            path="/".join(step.path),
            acted_before=claims.acted_unclaimed or acts_beside(run.script, step.path),
        )

    def _attempt(
        self, step: Step, policy: Policy, answer: Answer, *, loads: bool
    ) -> Attempt:
        assert answer.fence is not None
        assert answer.progress is not None
        looking = answer.verify_first and policy.verification is Verification.GUIDED
        mark, now = step.run.mark(), self._attempts.hass.loop.time()
        clock_offset = self._access.now() - local_time()
        return Attempt(
            fence=answer.fence,
            run=step.run,
            path=step.path,
            policy=policy,
            progress=answer.progress,
            mark=mark,
            acting_since=None if looking else local_time(),
            earlier_began_at=(answer.began_at or 0) - clock_offset,
            loads=loads,
            resumed=answer.resumed,
            look_mark=mark,
            look_began=now,
            look_until=now + answer.look_for if looking else None,
        )

    def _summary(
        self,
        ask: Ask,
        context: Context,
        run: Run | None,
        variables: Mapping[str, Any] | None,
    ) -> Summary:
        trigger = trigger_of(variables or {})
        data = ask.payload if variables is None else event_data(variables)
        named = run is None or ask.scope == default_scope(run)
        return Summary(
            trigger=trigger.get("platform") and str(trigger["platform"]),
            trigger_id=trigger.get("id") and str(trigger["id"]),
            # Two runs that one event started have the same parent.
            context_id=context.parent_id or context.id,
            data_digest=None if data is None else digest(to_text(data))[:8],
            mode=run.script.script_mode if run else None,
            entity_id=None if named or run is None else run.entity.entity_id,
            instance=self._access.instance.site,
        )

    async def _ask_store(self, request: Request) -> Answer:
        return await self._access.write(
            partial(claim, request=request),
            request.operation_id,
            partial(peek, request=request),
        )

    async def _ask_or_defer(self, request: Request) -> Answer:
        try:
            return await self._ask_store(request)
        except StoreError:
            await asyncio.shield(self._backlog.keep(request))
            return Answer(
                outcome=Outcome.DEFERRED, key=request.key, error=request.error or None
            )
        except asyncio.CancelledError:
            # The run was stopped during the commit, which may or may not have happened.
            self._backlog.keep(request)
            raise

    async def _take_over(self, ticket: Ticket, request: Request) -> Answer:
        ticket.asked = True
        operation = ticket.operation
        try:
            answer = await self._access.write(
                partial(take_over, ticket=ticket.fence, request=request), operation.id
            )
        except (StoreError, asyncio.CancelledError) as err:
            # If it was committed after all, it must go back to waiting.
            taken = request.operation_id if operation.key is None else operation.id
            fence = Fence(taken, request.token)
            self._backlog.keep(Ending(fence, EndingKind.FAILED, failure=NOT_ANSWERED))
            if not isinstance(err, StoreError):
                raise
            answer = Answer(outcome=Outcome.DEFERRED, key=operation.key)
            self._scheduler.kick()
        ticket.answered = True
        return answer


def _request(
    ask: Ask, delivery: Delivery, *, queue: bool = False, bystander: bool = False
) -> Request:
    return Request(
        scope=ask.scope,
        key=ask.key,
        error=ask.error,
        invalid=ask.invalid,
        token=token_hex(8),
        policy=ask.policy,
        delivery=delivery,
        fingerprint=None if ask.payload is None else digest(ask.payload),
        key_is_content=ask.key_is_content,
        stale=ask.stale,
        queue=queue,
        bystander=bystander,
    )


def _is_for(ticket: Ticket, request: Request, run: Run) -> bool:
    """Whether a claim is the one for which its run was redelivered."""
    operation = ticket.operation
    then, now = operation.open_parts()[0].delivery.origin, request.delivery.origin
    assert then is not None
    assert now is not None
    if ticket.asked:
        return False
    if request.operation_id == operation.id:
        return True
    if then.path != now.path:
        # An edit may have moved the claim. If it is still there, this is another.
        step = step_at(run.script.sequence, tuple(then.path.split("/")))
        if step is not None and action_of(step) == CLAIM:
            return False
    # The key may render differently by now. In a loop, that means another item.
    return then.ordinal == now.ordinal and (
        operation.key is None or not (then.looped or now.looped)
    )
