"""Calls that may be only ten seconds late, for devices that are often away for longer.

The limit is from the guide's table, and nothing here asks Run Once what it thinks.
"""

from collections.abc import Mapping
from random import Random
import time

from ..destination import Destination
from .automations import PAUSE
from .devices import States
from .kinds import DISARMS, OPENINGS, PROMPT, TOGGLES, UNLOCKS, Event
from .report import Report

LIMIT = 10
# A call that is found to be in time must still be written, and reach the hub.
ON_ITS_WAY = 3
_MADE = (
    (1, "made on time"),
    (LIMIT, f"made 1 to {LIMIT} seconds late"),
    (LIMIT + ON_ITS_WAY, f"arrived up to {ON_ITS_WAY} seconds after that"),
    (float("inf"), "made too late"),
)
# For how long after its call is due a device stays away.
_ABSENCES = (*[-PAUSE] * 5, 3, 6, 8, 11, 15, 20)
# The state before the command, and after it.
_STATES = {
    UNLOCKS: ("locked", "unlocked"),
    OPENINGS: ("closed", "open"),
    DISARMS: ("armed_away", "disarmed"),
    TOGGLES: ("off", "on"),
}


class Absences:
    """Keeps each device away until some time after its event was first sent."""

    def __init__(
        self, destination: Destination, sent_at: dict[Event, float], seed: str
    ) -> None:
        """Take the times of the events, to which the senders go on adding."""
        self._destination, self._sent_at, self._seed = destination, sent_at, seed
        self._lengths: dict[Event, float] = {}
        self.are_over = False

    def states(self) -> States:
        """Return the states of the devices that have come back."""
        states: States = {kind.effects[0]: {} for kind in PROMPT}
        told = {id_ for name in states for id_ in self._destination.ids(name)}
        for event, sent_at in self._sent_at.copy().items():
            if event.kind not in PROMPT:
                continue
            if self.are_over or time.time() > sent_at + PAUSE + self._length(event):
                state = _STATES[event.kind][event.id in told]
                states[event.kind.effects[0]][event.id] = state
        return states

    def audit(
        self, accepted: Mapping[Event, float], letters: Mapping[str, str]
    ) -> Report:
        """Compare each call with when plain Home Assistant would have made it.

        That is the pause after the event was accepted.
        """
        report = Report()
        for kind in PROMPT:
            calls = {it.id: it.time for it in self._destination.calls(*kind.effects)}
            fates = report.toggles if kind is TOGGLES else report.let_ins
            for event in (it for it in accepted if it.kind is kind):
                if event.id not in calls:
                    fates[self._why_not_made(event, letters.get(event.id))] += 1
                    continue
                late_by = calls[event.id] - accepted[event] - PAUSE
                fates[next(text for most, text in _MADE if late_by <= most)] += 1
                report.lateness.append(late_by)
                if late_by > LIMIT + ON_ITS_WAY:
                    report.too_late.append(f"{event} ({late_by:.0f} s)")
        return report

    def _length(self, event: Event) -> float:
        if event not in self._lengths:
            self._lengths[event] = Random(f"{self._seed} {event}").choice(_ABSENCES)
        return self._lengths[event]

    def _why_not_made(self, event: Event, letter: str | None) -> str:
        if letter == "expired":
            return "refused as too late, after a kill or an outage"
        if letter == "failed" and self._length(event) > LIMIT:
            return "refused as too late, since the device was away"
        return "not made for another reason"
