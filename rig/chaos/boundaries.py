"""Bring one event to a boundary of claim, act, verify or record, and keep it there."""

from collections.abc import Callable
from dataclasses import dataclass, field
import time

from .. import behaviours as do
from ..behaviours import Behaviour, Gate
from ..destination import Call, Destination
from ..waiting import until
from .databases import Database
from .kinds import (
    AIMED_KEYLESS,
    AIMED_LABELLED,
    AIMED_PLAIN,
    AIMED_TWO_STEPS,
    AIMED_VERIFIED,
    Event,
    Kind,
)

# Time for a run to get from one step to the next, where nothing shows that it has.
_STRIDE = 0.15
_PATIENCE = 60


@dataclass
class Aim:
    """The means to stop one event. The gate is released after the kill."""

    event: Event
    send: Callable[[Event], object]
    destination: Destination
    database: Database
    backlog: Callable[[], str]
    is_on_disk: Callable[[Event], bool]
    gate: Gate = field(default_factory=Gate)

    def treat(self, *fates: Behaviour, look: Behaviour = do.OK) -> None:
        """Send the event, and set the fates of its last step's calls and look-ups."""
        left, name = list(fates), self.event.kind.effects[-1]

        def write(call: Call) -> Behaviour:
            return left.pop(0) if left and call.id == self.event.id else do.OK

        self.destination.behave(name, write)
        self.destination.behave_on_lookup(
            name, lambda call: look if call.id == self.event.id else do.OK
        )
        self.send(self.event)

    def jam_writer(self) -> None:
        """Hold the writer in a sync, so that the next writes queue behind it."""
        shim = self.database.shim
        shim.delay_syncs(_STRIDE)
        shim.hold_syncs()
        begun = shim.syncs_begun
        self.send(Event(AIMED_PLAIN, f"{self.event.id}x"))
        until(lambda: shim.syncs_begun > begun, _PATIENCE)

    def let_one_sync_pass(self) -> None:
        """Go on until the writes that had queued are written and not yet synced."""
        shim = self.database.shim
        begun = shim.syncs_begun
        shim.release_syncs()
        until(lambda: shim.syncs_begun > begun, _PATIENCE)
        shim.hold_syncs()


@dataclass(frozen=True)
class Boundary:
    """A place to be killed at."""

    name: str
    reach: Callable[[Aim], None]
    kinds: tuple[Kind, ...] = (AIMED_VERIFIED, AIMED_PLAIN, AIMED_LABELLED)
    # It exists even in a run that is meant to fail.
    always: bool = False


def _before_claim(aim: Aim) -> None:
    aim.jam_writer()
    aim.treat()
    time.sleep(_STRIDE)


def _claim_unsynced(aim: Aim) -> None:
    _before_claim(aim)
    aim.let_one_sync_pass()


def _at_gate(*fates: Callable[[Gate], Behaviour]) -> Callable[[Aim], None]:
    def reach(aim: Aim) -> None:
        aim.treat(*(fate(aim.gate) for fate in fates))
        aim.gate.wait(timeout=_PATIENCE)

    return reach


def _never_committed(gate: Gate) -> Behaviour:
    return do.hold_before_commit(gate, commit=False)


def _in_look(*fates: Behaviour) -> Callable[[Aim], None]:
    def reach(aim: Aim) -> None:
        aim.treat(*fates, look=Behaviour(before=aim.gate))
        aim.gate.wait(timeout=_PATIENCE)

    return reach


def _after_first_call(aim: Aim) -> None:
    aim.treat()
    until(
        lambda: aim.event.id in aim.destination.ids(aim.event.kind.effects[0]),
        _PATIENCE,
    )


def _in_delay(aim: Aim) -> None:
    _after_first_call(aim)
    time.sleep(_STRIDE)


def _in_last_call(aim: Aim) -> None:
    _at_gate(_never_committed)(aim)
    until(lambda: aim.is_on_disk(aim.event), _PATIENCE)


def _unwritten(hold: Callable[[Aim], None]) -> Callable[[Aim], None]:
    """Let a run go on from its gate as far as its next write."""

    def reach(aim: Aim) -> None:
        hold(aim)
        aim.jam_writer()
        aim.gate.release()
        time.sleep(_STRIDE)

    return reach


def _record_unsynced(aim: Aim) -> None:
    _before_record(aim)
    aim.let_one_sync_pass()


def _before_record(aim: Aim) -> None:
    _unwritten(_in_look() if aim.event.kind.verified else _unanswered)(aim)


def _database_down(aim: Aim) -> None:
    """Let one event end, and another arrive, when only the backlog can take them."""
    _unanswered(aim)
    aim.database.go_down()
    aim.gate.release()
    aim.send(late := Event(aim.event.kind, f"{aim.event.id}x"))
    until(lambda: late.id in aim.backlog(), _PATIENCE)
    time.sleep(_STRIDE)


_unanswered = _at_gate(do.hold_after_commit)
_VERIFIED = (AIMED_VERIFIED,)

BOUNDARIES = (
    Boundary("call committed, not answered", _unanswered, always=True),
    Boundary("claim not written", _before_claim),
    Boundary("claim written, not synced", _claim_unsynced),
    Boundary("call sent, never committed", _at_gate(_never_committed), always=True),
    Boundary("call committed after the kill", _at_gate(do.hold_before_commit)),
    Boundary("between two steps", _at_gate(_never_committed), (AIMED_TWO_STEPS,)),
    Boundary("in a delay", _in_delay, (AIMED_LABELLED,)),
    Boundary("call answered, not verified", _unwritten(_unanswered), _VERIFIED),
    Boundary("in the look after acting", _in_look(), _VERIFIED),
    Boundary("in the look before a repeat", _in_look(do.DROP), _VERIFIED),
    Boundary("record not written", _before_record),
    Boundary("record written, not synced", _record_unsynced),
    Boundary("database down", _database_down),
    Boundary("no key, in the first half second", _after_first_call, (AIMED_KEYLESS,)),
    Boundary("no key, in the last call", _in_last_call, (AIMED_KEYLESS,)),
)
