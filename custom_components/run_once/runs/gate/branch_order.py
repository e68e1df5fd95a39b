"""Keep the branches of a run in their order while one of them waits for the disk.

In a plain run, a branch goes on until it really waits, and only then has the next its
turn. So the steps that come to the gate meanwhile form a line, and leave it one by one.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from . import modes
from .run import Run
from .step import Step


@dataclass(slots=True)
class _Line:
    """The steps of a run and of its called scripts that wait their turn."""

    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)
    # While a branch goes on: those of its next steps that have to wait again.
    again: list[asyncio.Future[None]] | None = None


def _outermost(step: Step) -> Run:
    *_, outermost = step.outwards()
    return outermost.run


class BranchOrder:
    """Has a line for each run of which a step is held."""

    def __init__(self) -> None:
        """Begin with no lines."""
        self._lines: dict[Run, _Line] = {}

    def is_behind(self, step: Step) -> bool:
        """Whether a step would overtake another branch by going on now."""
        line = self._lines.get(_outermost(step)) if self._lines else None
        return line is not None and line.again != []

    @asynccontextmanager
    async def in_turn(self, step: Step) -> AsyncIterator[None]:
        """Hold a step until the `with` block has ended and the step's turn has come."""
        run, turn = _outermost(step), step.run.hass.loop.create_future()
        if (line := self._lines.get(run)) is None:
            line = self._lines[run] = _Line()
            turn.set_result(None)
        else:
            (line.waiting if line.again is None else line.again).append(turn)
        with modes.held(step):
            try:
                yield
            finally:
                await turn
                modes.before_waking(partial(self._let_branch_go, run, line))

    def _let_branch_go(self, run: Run, line: _Line) -> None:
        line.again = []
        run.hass.loop.call_soon(self._next_turn, run, line)

    def _next_turn(self, run: Run, line: _Line) -> None:
        line.waiting.extendleft(reversed(line.again or ()))
        line.again = None
        while line.waiting and line.waiting[0].cancelled():
            line.waiting.popleft()
        if line.waiting:
            line.waiting.popleft().set_result(None)
        else:
            del self._lines[run]
