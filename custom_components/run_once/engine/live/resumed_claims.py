"""Answers the claim of a run that Run Once has started again."""

import asyncio
from dataclasses import replace

from ...core.model.messages import Answer, Ending, Fence, Outcome
from ...core.model.records import Reason
from ...runs.gate.step import Step
from ...store import StoreError
from ..storage.backlog import Backlog
from .attempts import Attempts
from .live_run import LiveResume
from .requests import Ask, request_maker


class ResumedClaims:
    """Ties a resumed run to the operation that was taken for the run."""

    def __init__(self, attempts: Attempts, backlog: Backlog) -> None:
        """Take the live attempts, and the place for what the store misses."""
        self._attempts = attempts
        self._access = attempts.access
        self._backlog = backlog

    async def answer(self, resume: LiveResume, ask: Ask, step: Step) -> Answer:
        """Answer the claim at which a resumed run reaches its operation."""
        resume.claim, outbox = step, self._attempts.outbox
        changed = ask.key_is_content and ask.key != resume.key
        invalid = ask.key is None and ask.reason is not Reason.BAD_KEY
        if resume.key is None:
            if (answer := await self._claim_first(resume, ask, step)).fence is None:
                return answer
            resume.take_first_claim(ask.scope, ask.policy, answer)
        elif (changed or invalid) and not resume.work.finishing:
            why = ask.error or "The file has changed since it was claimed"
            await outbox.send(resume.not_started(why))
            return Answer(outcome=Outcome.FAILED, key=resume.key, error=why)
        self._attempts.begin(step, resume.answer, policy=ask.policy, resume=resume)
        return resume.answer

    async def _claim_first(self, resume: LiveResume, ask: Ask, step: Step) -> Answer:
        """Claim a key for the replay of a letter that never had a key."""
        site = self._access.instance.site
        make = request_maker(ask, step, resume.work.delivery.received_at, site)
        request = replace(make(True), replaces=resume.answer.fence)
        try:
            return await self._access.decide(request)
        except (StoreError, asyncio.CancelledError) as err:
            # Whether or not the claim was committed, its operation must wait again.
            for fence in (request.replaces, Fence(request.operation_id, request.token)):
                assert fence is not None
                self._backlog.keep(Ending(fence=fence))
            if isinstance(err, asyncio.CancelledError):
                raise
            return Answer(outcome=Outcome.DEFERRED)
