"""Resumes a waiting operation: takes it from the store, and then starts its run."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex

from homeassistant.core import CALLBACK_TYPE, Context
from homeassistant.helpers.entity import Entity
from homeassistant.util.ulid import ulid_now

from ...const import LOGGER
from ...core.live.route import plan_route, why_no_route
from ...core.model.events import Take, Unwanted
from ...core.model.messages import Answer, Ending, Fence, How, NotStarted
from ...core.model.origin import Origin
from ...core.model.records import Operation
from ...core.rules import resuming
from ...core.rules.deadlines import deadline, time_limit
from ...core.rules.fallbacks import context_id_for
from ...runs.config.edits import layout_of
from ...runs.config.entities import entity_of, script_of, trace_key
from ...runs.gate import modes, redelivery, snapshot
from ...runs.gate.redelivery import Blocked
from ...runs.gate.run import REDELIVERED, defined_variables
from ...store import StoreError
from ..live.attempts import Attempts
from ..live.following import Following
from ..live.live_run import RESUME, LiveResume
from ..live.sleeps import wait_for_states

# A person hears of work that its automation's mode keeps out for so long.
_LONGEST_WAIT = 3600
_BROKEN = "Run Once could not start its run. The log shows why"


def _origin(operation: Operation) -> Origin:
    origin = operation.open_parts()[0].delivery.origin
    assert origin is not None
    return origin


class Resumes:
    """Carries out resumes. Tells the store when a resumed run fails to start."""

    def __init__(self, attempts: Attempts, following: Following) -> None:
        """Take the live attempts, and the listener that follows the runs."""
        self._hass = attempts.hass
        self._access = attempts.access
        self._outbox = attempts.outbox
        self._following = following
        # For each automation or script, the resumes that have room but no run yet.
        self._starting: defaultdict[str, set[asyncio.Future[None]]] = defaultdict(set)

    async def resume(
        self, operation: Operation, on_taken: CALLBACK_TYPE, release: CALLBACK_TYPE
    ) -> None:
        """Resume an operation that is due. Call `release` when the attempt ends."""
        origin, fence = _origin(operation), Fence(operation.id, operation.token)
        place, resume = self._hass.loop.create_future(), None
        starting = self._starting[origin.entity_id]
        place.add_done_callback(starting.discard)
        try:
            hindrance = await self._wait_until_ready(operation, fence, starting)
            if self._hass.is_stopping:
                return
            if hindrance is not None:
                with suppress(StoreError):
                    await self._access.decide(hindrance)
                return
            starting.add(place)
            answer = await self._take(fence)
            on_taken()
            if answer is not None and answer.fence is not None:
                resume = self._plan(operation, answer, release)
                await self._run(operation, resume, place.cancel)
        finally:
            place.cancel()
            if resume is None or resume.attempt is None:
                release()

    async def _wait_until_ready(
        self, operation: Operation, fence: Fence, starting: set[asyncio.Future[None]]
    ) -> NotStarted | Unwanted | None:
        """Wait for a reload to end, for entities to load, and for room in the mode.

        Return any other reason why the run cannot start.
        """
        hass, origin = self._hass, _origin(operation)
        try:
            if self._blocked(operation):
                await redelivery.wait_for_reload()
            await wait_for_states(hass, operation, self._access.now())
            if not self._reason_not_to_start(operation, fence) and resuming.needs_room(
                operation
            ):
                left = min(deadline(operation) - self._access.now(), _LONGEST_WAIT)
                patience = max(left, time_limit(operation.open_parts()[0].policy))
                if not await redelivery.wait_for_room(hass, origin, patience, starting):
                    return NotStarted(fence=fence, why=Blocked.MODE)
            return self._reason_not_to_start(operation, fence)
        except Exception:  # noqa: BLE001
            LOGGER.exception("A run of %s failed to start", origin.entity_id)
            return NotStarted(fence=fence, why=_BROKEN)

    def _reason_not_to_start(
        self, operation: Operation, fence: Fence
    ) -> NotStarted | Unwanted | None:
        """Return why an operation cannot run now. The mode is not considered."""
        hass, origin = self._hass, _origin(operation)
        work, journal = operation.open_parts()
        blocked = self._blocked(operation)
        if blocked is Blocked.OFF and journal.asleep:
            return Unwanted(fence, How.SWITCHED_OFF)
        if blocked is not None:
            return NotStarted(fence=fence, why=blocked)
        entity = entity_of(hass, origin)
        assert entity is not None
        if self._is_replaced(operation, entity):
            return Unwanted(fence, How.REPLACED)
        layout, checks = layout_of(hass, origin, journal), resuming.is_check(operation)
        why = why_no_route(work, layout, only_checks=checks)
        return None if why is None else NotStarted(fence=fence, why=why)

    def _blocked(self, operation: Operation) -> Blocked | None:
        work, journal = operation.open_parts()
        return self._following.protection.obstacle(
            _origin(operation), even_if_off=work.finishing or journal.went_off
        )

    def _is_replaced(self, operation: Operation, entity: Entity) -> bool:
        received_at = operation.open_parts()[0].delivery.received_at
        script = script_of(entity)
        assert script is not None
        return resuming.has_successor(
            operation,
            script.script_mode,
            running=modes.counted(script) > 0,
            ran=self._following.last_acted(entity) > received_at,
            restarted=self._access.clock.is_before_start(received_at),
        )

    async def _take(self, fence: Fence) -> Answer | None:
        taken = Fence(fence.operation_id, token_hex(8))
        try:
            return await self._access.decide(Take(fence, taken.token))
        except StoreError:
            # If the write was committed after all, the operation must wait again.
            await self._outbox.send(Ending(fence=taken))
        except Exception:  # noqa: BLE001
            LOGGER.exception("Operation %s cannot be resumed", fence.operation_id)
            await self._outbox.send(NotStarted(fence=fence, why=_BROKEN))
        return None

    def _plan(
        self, operation: Operation, answer: Answer, release: CALLBACK_TYPE
    ) -> LiveResume:
        work, _ = operation.open_parts()
        assert work.delivery.saved is not None
        return LiveResume(
            scope=operation.scope,
            key=operation.key,
            work=work,
            answer=answer,
            attempts_before=operation.attempt,
            only_checks=resuming.is_check(operation),
            first=snapshot.restore(work.delivery.saved),
            release=release,
        )

    async def _run(
        self, operation: Operation, resume: LiveResume, on_start: Callable[[], object]
    ) -> None:
        """Run the automation or script of an operation that has been taken."""
        fence = resume.answer.fence
        assert fence is not None
        try:
            if self._hass.is_stopping or self._reason_not_to_start(operation, fence):
                # The obstacle arose during the write. The scheduler will check again.
                await self._outbox.send(Ending(fence=fence))
                return
            self._hass.loop.call_soon(on_start)
            why: str = await self._start(operation, resume)
        except Exception:  # noqa: BLE001
            LOGGER.exception(
                "A run of %s failed to start", _origin(operation).entity_id
            )
            why = _BROKEN
        if resume.claim is None:
            stopping = self._hass.is_stopping
            await self._outbox.send(
                Ending(fence=fence) if stopping else resume.not_started(why)
            )

    async def _start(self, operation: Operation, resume: LiveResume) -> Blocked:
        origin, journal = _origin(operation), resume.answer.journal
        entity = entity_of(self._hass, origin)
        assert entity is not None
        assert journal is not None
        layout = layout_of(self._hass, origin, journal)
        route = plan_route(journal, resume.work, layout, only_checks=resume.only_checks)
        resume.route, later = route, route.root.variables if route else {}
        # Given to the run, an automation's own variables are not rendered again.
        own = defined_variables(entity).keys() & later.keys()
        variables = {
            **resume.first,
            **{name: snapshot.restore(later[name]) for name in own},
            REDELIVERED: operation.attempt + 1,
        }
        LOGGER.debug("%s: %s starts again", operation.id, entity.entity_id)
        context_id = context_id_for(resume.work.delivery, ulid_now())
        RESUME.set(resume)
        close_gate = self._following.gate.open(
            trace_key(origin.domain, entity.unique_id)
        )
        try:
            return await redelivery.redeliver(
                entity,
                variables,
                # A script goes on with the rights of whoever started it, and no more.
                Context(user_id=origin.user_id, id=context_id),
                skip_conditions=not resuming.needs_conditions(operation),
            )
        finally:
            close_gate()
