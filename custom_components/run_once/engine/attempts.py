"""Claims that are bound to live runs, and the recording of how each one ends."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from homeassistant.core import HomeAssistant

from ..core.ending import end, note_progress
from ..core.failures import Cause, Doubt, Failure
from ..core.messages import Ending, EndingKind, Fence
from ..core.models import Policy, Progress, Verification
from ..runs.config import Path, side_by_side
from ..runs.run import Run, Step
from ..runs.verdict import Verdict, broke_off, judge, scripts_ended
from ..runs.watcher import Watcher
from ..store import StoreError
from .access import Access
from .background import start_task
from .backlog import Backlog
from .scheduler import Scheduler

# At shutdown the runs have been stopped, so their records are moments away.
_SHUTDOWN_WAIT = 5
# A script that was turned on may run until the clean-up turns it off.
_SCRIPT_WAIT = 10

_UNVERIFIED = Failure(
    "The run ended before its verification", Cause.INTERRUPTED, Doubt.PARTIAL
)
_STOPPED = Failure(
    "The run stopped before its clean-up", Cause.INTERRUPTED, Doubt.PARTIAL
)


@dataclass(eq=False, slots=True, kw_only=True)
class Attempt:
    """One claim of one run."""

    fence: Fence
    run: Run
    path: Path
    policy: Policy
    progress: Progress
    # The steps after this mark are the ones to judge.
    mark: int
    # When it began to act, by this machine's clock. Until then it only looks.
    acting_since: float | None
    earlier_began_at: float
    # It takes a place in its breaker's queue.
    loads: bool = False
    asleep: bool = False
    resumed: bool = False
    requests: int = 0
    # The verification: where and when the current look began, and when to stop.
    look_mark: int
    look_began: float
    look_until: float | None
    looks: int = 0
    verified: bool = False
    ended: EndingKind | None = None

    async def verdict(
        self, asking: Run | None = None, *, unfinished: bool = False
    ) -> Verdict:
        """Judge the steps since the claim or the latest checkpoint."""
        clean_up_ahead = unfinished and self.policy.always_finish
        with suppress(TimeoutError):
            async with asyncio.timeout(_SCRIPT_WAIT if clean_up_ahead else None):
                await scripts_ended(self.run, self.mark, self.path, asking)
        idle = self.asleep or self.acting_since is None
        return judge(self.run, self.mark, self.path, idle=idle)

    def next_idempotency_key(self) -> str:
        """Return the header for a request. Two requests must not pass for one."""
        number = self.progress.requests + self.requests
        self.requests += 1
        key = self.progress.idempotency_key
        return f"{key}-{number + 1}" if number else key


@dataclass(slots=True)
class RunClaims:
    """The claims of one run."""

    id: str
    attempts: list[Attempt]
    # Steps up to here have been checked for effects that no claim covers.
    checked: int = 0
    acted_unclaimed: bool = False


class Attempts:
    """Sees to it that every bound claim gets a record, however its run ends."""

    def __init__(
        self,
        hass: HomeAssistant,
        access: Access,
        backlog: Backlog,
        scheduler: Scheduler,
    ) -> None:
        """Begin with no runs."""
        self.hass = hass
        self.access = access
        self.backlog = backlog
        self.scheduler = scheduler
        self.watcher = Watcher(hass)
        self.runs: dict[Run, RunClaims] = {}
        self._by_fence: dict[Fence, Attempt] = {}
        self._followers: set[asyncio.Task[None]] = set()

    @property
    def idle(self) -> bool:
        """Whether every attempt has ended and the store knows it."""
        return not self._by_fence and not self.backlog

    def follow(self, run: Run, delivery_id: str) -> RunClaims:
        """Watch a run from its first claim to its end."""
        if (claims := self.runs.get(run)) is None:
            claims = self.runs[run] = RunClaims(delivery_id, [])
            run.first_claim = run.mark()
            self.watcher.watch(run)
            task = start_task(self.hass, self._follow(run, claims), "run")
            self._followers.add(task)
            task.add_done_callback(self._followers.discard)
        return claims

    def add(self, attempt: Attempt) -> None:
        """Take on a claim that was granted."""
        self.runs[attempt.run].attempts.append(attempt)
        self._by_fence[attempt.fence] = attempt

    def with_fence(self, fence: Fence) -> Attempt | None:
        """Return the live attempt that a token names."""
        return self._by_fence.get(fence)

    def of(self, step: Step) -> Attempt | None:
        """Return the claim that a step is about: the latest, open if any is."""
        ended = None
        within: Step | None = step
        while within is not None:
            claims = self.runs.get(within.run)
            for attempt in reversed(claims.attempts if claims else ()):
                if not side_by_side(attempt.path, within.path):
                    if attempt.ended is None:
                        return attempt
                    ended = ended or attempt
            # A script with a claim of its own must not end its caller's.
            within = None if claims else within.run.caller
        return ended

    async def _follow(self, run: Run, claims: RunClaims) -> None:
        try:
            await run.ended()
            await asyncio.gather(*map(self.settle, claims.attempts))
        finally:
            del self.runs[run]
            self.watcher.forget(run)

    async def settle(self, attempt: Attempt, asking: Run | None = None) -> None:
        """Record an attempt that its run has left without a record."""
        if attempt.ended is not None:
            return
        if attempt.policy.lease is not None:
            # A detached claim outlives its run.
            self.let_go(attempt, EndingKind.RELEASED)
            return
        unfinished = broke_off(attempt.run, attempt.mark)
        verdict = await attempt.verdict(asking, unfinished=unfinished)
        progress = attempt.progress
        if attempt.verified:
            await self.end(attempt, EndingKind.DONE)
        elif verdict.failure is not None:
            await self.fail(attempt, verdict.failure)
        elif not (verdict.succeeded or progress.checkpoints):
            await self.end(attempt, EndingKind.RELEASED)
        elif attempt.policy.verification is Verification.GUIDED:
            await self.fail(attempt, _UNVERIFIED)
        elif (
            attempt.policy.always_finish
            and verdict.stopped
            and not (attempt.resumed or progress.sleeps)
        ):
            await self.fail(attempt, _STOPPED)
        else:
            await self.end(attempt, EndingKind.DONE)

    async def fail(self, attempt: Attempt, failure: Failure) -> bool:
        """Record a failed attempt."""
        if attempt.policy.always_finish and failure.cause is Cause.DECLARED:
            # Only `run_once.fail` may end it: a `stop` would skip the clean-up.
            failure = replace(failure, cause=Cause.OUTAGE)
        return await self.end(attempt, EndingKind.FAILED, failure=failure)

    async def end(
        self,
        attempt: Attempt,
        kind: EndingKind,
        *,
        result: Any = None,
        failure: Failure | None = None,
    ) -> bool:
        """Record an attempt. Return false if it had been replaced or had ended."""
        if attempt.ended is not None:
            return attempt.ended is kind
        self.let_go(attempt, kind)
        return await self.record(
            Ending(attempt.fence, kind, result, failure, attempt.progress)
        )

    async def record(self, ending: Ending) -> bool:
        """Store an ending, now or when the store is back. False means stale."""
        try:
            return await self.access.write(
                partial(end, ending=ending), ending.fence.operation_id
            )
        except StoreError:
            await asyncio.shield(self.backlog.keep(ending))
            return True
        except asyncio.CancelledError:
            # The run was stopped meanwhile, and the write may have been skipped.
            self.backlog.keep(ending)
            raise

    def let_go(self, attempt: Attempt, kind: EndingKind) -> None:
        """Note that an attempt is over, and that later steps are not its own."""
        attempt.ended = kind
        del self._by_fence[attempt.fence]
        if attempt.loads:
            self.scheduler.unload(attempt.policy.breaker)
        if claims := self.runs.get(attempt.run):
            claims.checked = attempt.run.mark()

    async def note_progress(
        self,
        attempt: Attempt,
        *,
        acted: bool = False,
        asleep_until: float | None = None,
    ) -> bool:
        """Store how far an attempt has got. Return false if it has been replaced."""
        job = partial(
            note_progress,
            fence=attempt.fence,
            progress=attempt.progress,
            acted=acted,
            asleep_until=asleep_until,
        )
        try:
            return await self.access.write(job, attempt.fence.operation_id)
        except StoreError:
            # A valve must shut even then. Its ending carries its progress.
            if attempt.policy.always_finish:
                return True
            raise

    async def recorded(self) -> None:
        """Wait briefly for the records of the runs that a shutdown has stopped."""
        if self._followers:
            await asyncio.wait(self._followers, timeout=_SHUTDOWN_WAIT)
