"""Handles claim requests: stores the claim, then ties it to the calling run."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from homeassistant.core import Context
from homeassistant.helpers.entity import Entity
from homeassistant.util.ulid import ulid_now

from ...core.model.events import TurnAway
from ...core.model.messages import Answer, Ending, Fence, How, Outcome, Request
from ...core.model.records import Delivery, Policy, Reason, Summary
from ...core.rules.queues import breaker_queue
from ...core.rules.store_waits import RecentKeys, needs_admission, needs_store
from ...runs.config.entities import (
    entities_named_in,
    origin_of,
    scope_of_entity,
    script_of,
)
from ...runs.config.trigger_words import trigger_words
from ...runs.config.triggers import trigger_of
from ...runs.gate import snapshot
from ...runs.gate.run import Run
from ...runs.gate.step import Step
from ...store import StoreError
from ..admin.monitor import Monitor
from ..background import start_task
from ..due.scheduler import Scheduler
from ..storage.backlog import Backlog
from .attempts import Attempts
from .following import Following
from .live_run import LiveAttempt
from .refusals import Refusals
from .requests import Ask, request_maker, request_of, started_by, summary_of
from .resumed_claims import ResumedClaims
from .room import Room


class Claims:
    """Answers claims. A key that another delivery could have is stored first."""

    def __init__(
        self,
        attempts: Attempts,
        following: Following,
        scheduler: Scheduler,
        refusals: Refusals,
        monitor: Monitor,
        room: Room,
        backlog: Backlog,
    ) -> None:
        """Take the parts that a claim involves."""
        self._attempts = attempts
        self._access = attempts.access
        self._backlog = backlog
        self._following = following
        self._scheduler = scheduler
        self._refusals = refusals
        self._monitor = monitor
        self._room = room
        self._resumed = ResumedClaims(attempts, backlog)
        self._recent_keys = RecentKeys()
        self._expected: dict[str, asyncio.Future[Answer]] = {}

    @property
    def _site(self) -> str:
        return self._access.instance.site

    def remember_backlog(self) -> None:
        """Remember the keys for which the previous process acted without the store."""
        until = self._access.now() + Policy().ttl
        for id_ in self._backlog.attempted():
            self._recent_keys.note(id_, until, Summary())

    @contextmanager
    def expect(self, context: Context) -> Iterator[asyncio.Future[Answer]]:
        """Yield a future for the first claim's answer in a run that this triggers."""
        future = self._expected[context.id] = self._attempts.hass.loop.create_future()
        try:
            yield future
        finally:
            del self._expected[context.id]

    def tell(self, context: Context, answer: Answer) -> None:
        """Pass a claim's answer to the sender that triggered the run, if any waits."""
        expected = self._expected.get(context.parent_id or "")
        if expected is not None and not expected.done():
            expected.set_result(answer)

    def received_at(self, step: Step | None) -> float:
        """Return when the event behind a claim first arrived."""
        if resume := self._following.resume_of(step):
            return resume.work.delivery.received_at
        return self._access.now()

    async def claim(self, ask: Ask, step: Step | None, context: Context) -> Answer:
        """Claim a key, for the run of a step or, with a lease, for any caller."""
        if step is not None:
            self._following.follow(step)
        if step is not None and ask.policy.lease is None:
            answer = await self._claim_for_run(ask, step)
        else:
            run = step.run if step else None
            delivery = Delivery(
                id=ulid_now(),
                received_at=self._access.now(),
                origin=run.origin() if run else None,
                payload=ask.payload,
                summary=summary_of(ask, self._site, context, run),
                trigger=started_by(run),
            )
            request = self._room.fit(request_of(ask, delivery))
            answer = await self._access.decide(request)
            self._refusals.note(request, answer, context)
            if step is not None and answer.fence is not None:
                # The run may still end the claim without a token.
                self._attempts.begin(step, answer, request, policy=ask.policy)
        return self.answer(step, context, answer)

    def answer(self, step: Step | None, context: Context, answer: Answer) -> Answer:
        """Pass a claim's answer to the run and any waiting sender.

        Return the answer.
        """
        if step is not None and answer.fence is None:
            self._following.follow(step)
            self._following.note_refusal(step, answer)
        self.tell(context, answer)
        return answer

    def refuse_repeat(self, ask: Ask, step: Step) -> Answer:
        """Answer a delivery whose trigger is known to have only repeated itself."""
        run = step.run
        summary = summary_of(ask, self._site, run.context, run, run.save(run.first))
        delivery = Delivery(
            id="",
            received_at=0,
            origin=run.origin(),
            summary=summary,
            trigger=started_by(run),
        )
        answer = Answer(outcome=Outcome.DUPLICATE, winner=summary)
        self._refusals.note(request_of(ask, delivery), answer, run.context)
        return self.answer(step, run.context, answer)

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
        saved = snapshot.save(variables)
        delivery = Delivery(
            id=letter_id or ulid_now(),
            received_at=self._access.now(),
            origin=run.origin(),
            saved=saved,
            payload=ask.payload,
            summary=summary_of(ask, self._site, run.context, run, saved)._replace(
                trigger=trigger_of(variables).get("platform"), trigger_id=None
            ),
            trigger=trigger_words(run.hass, trigger_of(variables), {}),
        )
        request = replace(request_of(ask, delivery), queue=True)
        if ask.scope in self._room.full:
            answer = await self._refuse_for_full_scope(request)
        else:
            answer = await self._ask_or_defer(request)
        self._refusals.note(request, answer)
        return answer

    async def missed(
        self, entity: Entity, variables: Mapping[str, Any], why: str
    ) -> None:
        """Keep a trigger that came too long ago as a letter that can be replayed."""
        trigger = trigger_of(variables)
        due = trigger.get("now")
        ask = Ask(
            scope=scope_of_entity(entity),
            policy=Policy(),
            key=None,
            error=why,
            reason=Reason.EXPIRED,
        )
        delivery = Delivery(
            id=ulid_now(),
            received_at=self._access.now(),
            origin=origin_of(entity),
            saved=snapshot.save(variables),
            summary=Summary(instance=self._site, trigger_id=trigger.get("id")),
            trigger=trigger_words(entity.hass, trigger, {}),
            missed_at=due.timestamp()
            if isinstance(due, datetime)
            else self._access.now(),
        )
        if script := script_of(entity):
            self._attempts.touch_log.keep(entities_named_in(script))
        await self._ask_or_defer(self._room.fit(request_of(ask, delivery)))

    def is_unhindered(self, step: Step, scope: str) -> bool:
        """Whether no sender waits for a run's claim, and its scope has no breaker."""
        # A sender forgets its event once it is answered.
        expected = step.run.context.parent_id in self._expected
        return not (expected or scope in self._monitor.overview.breakers)

    def go_ahead(self, ask: Ask, step: Step) -> Answer:
        """Begin a run that has no key at once, and store the claim a moment later."""
        make = self._request_maker(ask, step)
        answer, attempt = self._begin_unstored(ask, step, make, claim := make(False))
        attempt.lone_claim = None if needs_admission(ask.policy) else claim
        self._attempts.save_later(attempt)
        return answer

    def _request_maker(self, ask: Ask, step: Step) -> Callable[[bool], Request]:
        make = request_maker(ask, step, self.received_at(step), self._site)
        return lambda whole: self._room.fit(make(whole))

    async def _claim_for_run(self, ask: Ask, step: Step) -> Answer:
        run, policy = step.run, ask.policy
        if (resume := self._following.resume_of(step)) and resume.is_at(
            step, ask.scope, ask.key
        ):
            return await self._resumed.answer(resume, ask, step)

        expected = run.context.parent_id in self._expected
        if expected and ask.scope in self._room.full:
            answer = await self._refuse_for_full_scope(
                request := self._request_maker(ask, step)(False)
            )
            self._refusals.note(request, answer, run.context)
            return answer
        if policy.own_key and not (expected or needs_admission(policy)):
            return self.go_ahead(ask, step)

        make_request = self._request_maker(ask, step)
        request, queue = make_request(True), None
        if policy.max_parallel is not None:
            queue = breaker_queue(policy.breaker)
            if self._scheduler.load[queue] >= policy.max_parallel:
                request, queue = replace(request, queue=True), None
        release, attempt = self._scheduler.occupy(queue), None
        try:
            if self._must_wait(ask):
                answer = await self._ask_or_defer(request)
            else:
                answer = await self._ask_store_or_memory(
                    ask, step, make_request, request
                )
            self._recent_keys.note_answer(request, answer, self._access.now())
            self._refusals.note(request, answer, run.context)
            if answer.fence is not None:
                attempt = self._attempts.with_fence(answer.fence)
                attempt = attempt or self._attempts.begin(
                    step, answer, request, policy=policy
                )
        finally:
            if attempt is None or attempt.ended:
                release()
            else:
                attempt.on_end = partial(self._after_attempt, attempt, release)
        return answer

    def _after_attempt(self, attempt: LiveAttempt, release: Callable[[], None]) -> None:
        release()
        self._recent_keys.note_end(attempt.fence, attempt.journal, attempt.how)

    def _must_wait(self, ask: Ask) -> bool:
        """Whether a delivery must wait, instead of acting, while the store is down."""
        policy = ask.policy
        if ask.key is None or needs_store(policy, shared=self._access.shared):
            return True
        breaker = self._monitor.overview.breakers.get(policy.breaker or "")
        is_shut = breaker is not None and not breaker.can_proceed(self._access.now())
        # Memory knows nothing of a time from before this start.
        return is_shut or (ask.missed_at is not None and policy.found_key)

    def _begin_unstored(
        self,
        ask: Ask,
        step: Step,
        make_request: Callable[[bool], Request],
        request: Request,
    ) -> tuple[Answer, LiveAttempt]:
        """Grant a key without the store. The journal's first write stores the claim."""
        owner, began = self._access.instance.owner, self._attempts.hass.loop.time()

        def opening(whole: bool) -> Request:
            age = self._attempts.hass.loop.time() - began
            return replace(
                make_request(True) if whole else request, age=age, owner=owner
            )

        answer = Answer(
            outcome=Outcome.CLAIMED,
            key=ask.key,
            fence=Fence(request.operation_id, request.token),
            journal=request.journal.as_new(),
            attempt=1,
            late_by=self._access.now() - request.due_at if request.due_at else 0,
        )
        attempt = self._attempts.begin(
            step, answer, request, policy=ask.policy, opening=opening
        )
        return answer, attempt

    async def _ask_store_or_memory(
        self,
        ask: Ask,
        step: Step,
        make_request: Callable[[bool], Request],
        request: Request,
    ) -> Answer:
        """Ask the store. Use the keys in memory if the store is down or too slow."""
        answer, outbox = None, self._attempts.outbox
        was_asked = self._access.problem is None
        try:
            with suppress(StoreError):
                asking = self._access.decide(request)
                # A sender can be kept waiting, and forgets its event once answered.
                patient = step.run.context.parent_id in self._expected
                answer = await (asking if patient else outbox.briefly(asking))
        except asyncio.CancelledError:
            self._backlog.keep(request)
            raise
        if answer is not None:
            return answer
        if refusal := self._recent_keys.refusal(request, now := self._access.now()):
            if was_asked:
                # The store may yet grant the claim, which no run would then end.
                fence = Fence(request.operation_id, request.token)
                release = outbox.send(Ending(fence=fence, how=How.RELEASED))
                start_task(step.run.hass, release, "record")
            return refusal
        answer, attempt = self._begin_unstored(ask, step, make_request, request)
        self._recent_keys.note_answer(request, answer, now)
        # The claim may have been stored as waiting work, which must not run too.
        await self._attempts.save_first(attempt)
        return answer

    async def _refuse_for_full_scope(self, request: Request) -> Answer:
        try:
            return await self._access.decide(TurnAway(request))
        except StoreError:
            return Answer(outcome=Outcome.FULL, key=request.key)

    async def _ask_or_defer(self, request: Request) -> Answer:
        try:
            return await self._access.decide(request)
        except StoreError:
            await asyncio.shield(self._backlog.keep(request))
            return Answer(
                outcome=Outcome.DEFERRED,
                key=request.key,
                waiting=request.policy.own_key,
                error=request.error or None,
            )
        except asyncio.CancelledError:
            # The run was stopped during the commit, which may or may not have happened.
            self._backlog.keep(request)
            raise
