"""The ways in which a destination can treat a call."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .waiting import PATIENCE, until


class Gate:
    """Holds calls until it is released, and none after that."""

    def __init__(self) -> None:
        """Make a shut gate."""
        self.arrived = 0
        self.released = False

    def wait(self, count: int = 1, timeout: float = PATIENCE) -> None:
        """Wait until so many calls have reached the gate."""
        until(lambda: self.arrived >= count, timeout, seen=lambda: self.arrived)

    def release(self) -> None:
        """Let all calls go on, whether or not their clients are still there."""
        self.released = True


@dataclass(frozen=True, kw_only=True)
class Behaviour:
    """What happens to one call, in the order of the fields."""

    outwait_client: bool = False
    before: float | Gate = 0
    commit: bool = True
    after: float | Gate = 0
    ending: Literal["answer", "hang", "drop"] = "answer"
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes | None = None


OK = Behaviour()
HANG = Behaviour(commit=False, ending="hang")
DROP = Behaviour(commit=False, ending="drop")
COMMIT_THEN_HANG = Behaviour(ending="hang")
COMMIT_THEN_DROP = Behaviour(ending="drop")


def status(code: int, *, retry_after: int | str | None = None) -> Behaviour:
    """Answer with a status, and commit nothing."""
    headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
    return Behaviour(commit=False, status=code, headers=headers)


def commit_then_status(code: int = 500) -> Behaviour:
    """Commit, then answer with a status."""
    return Behaviour(status=code)


def commit_late(seconds: float) -> Behaviour:
    """Give no answer, and commit so long after the client has left."""
    return Behaviour(outwait_client=True, before=seconds, ending="drop")


def slow(seconds: float) -> Behaviour:
    """Wait, then commit and answer."""
    return Behaviour(before=seconds)


def hold_before_commit(gate: Gate, *, commit: bool = True) -> Behaviour:
    """Wait at the gate. Then commit and answer, or else drop the call."""
    return Behaviour(before=gate, commit=commit, ending="answer" if commit else "drop")


def hold_after_commit(gate: Gate) -> Behaviour:
    """Commit, wait at the gate, then answer."""
    return Behaviour(after=gate)
