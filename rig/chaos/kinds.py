"""The kinds of automation in a chaos run."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

# What can be taken away, to show that the run then fails. Without "doubt", a call that
# may have acted is repeated. Without "deadline", a door may be opened an hour late.
type Safeguard = Literal[
    "claim", "verification", "sync", "order", "state", "doubt", "deadline"
]
type Without = Safeguard | None


@dataclass(frozen=True)
class Kind:
    """An automation. Its name is also its scope, webhook id and any breaker's."""

    name: str
    verified: bool = False
    steps: int = 1
    hold: bool = False
    action: str = "rest_command.send"
    # It is a plain automation with the label, and has a delay between its steps.
    # Otherwise it is made from the guard blueprint.
    labelled: bool = False
    # Its steps are the rounds of a loop, in a script that it calls.
    looped: bool = False
    in_order: bool = False
    # Each delivery is a new event.
    keyless: bool = False
    # The action of a second step, which switches off what the first has switched on.
    undo: str | None = None

    @property
    def domain(self) -> str:
        """The domain of its action."""
        return self.action.partition(".")[0]

    @property
    def effects(self) -> list[str]:
        """The names at the destination that its steps post to, in order."""
        return [f"{self.name}_{step + 1}" for step in range(self.steps)]

    @property
    def once_effects(self) -> list[str]:
        """Those of the names whose steps must never be repeated."""
        if self.is_setting:
            return []
        # A device can be told twice to switch off. A request could mean anything.
        return self.effects if self.undo in (None, self.action) else self.effects[:1]

    def has_plain_webhook(self, without: Without) -> bool:
        """Whether its trigger is Home Assistant's own, since ours would claim a key."""
        return self.keyless or without == "claim"

    @property
    def is_setting(self) -> bool:
        """Whether its steps may be repeated, and are confirmed by a state."""
        return self.action in ("light.turn_on", "lock.lock")

    @property
    def can_disobey(self) -> bool:
        """Whether its device may take a command, and still not reach its goal."""
        return self.action in ("lock.lock", "cover.close_cover")

    @property
    def settles_doubt(self) -> bool:
        """Whether Run Once can find out for each step if it has happened.

        A verification answers for all steps together, so not for the first of two.
        """
        return self.is_setting or (self.verified and self.steps == 1)


SETTINGS = Kind("settings", steps=2, labelled=True, action="light.turn_on")
LOCKS = Kind("locks", labelled=True, action="lock.lock")
DOORS = Kind("doors", labelled=True, action="cover.close_cover")
TELEVISIONS = Kind("televisions", labelled=True, action="media_player.turn_off")
# People use these too.
LAMPS = Kind("lamps", labelled=True, action="light.turn_on")
# Each waits for a moment, and then makes a call that may be only ten seconds late.
UNLOCKS = Kind("unlocks", labelled=True, action="lock.unlock", keyless=True)
OPENINGS = Kind("openings", labelled=True, action="cover.open_cover")
DISARMS = Kind("disarms", labelled=True, action="alarm_control_panel.alarm_disarm")
TOGGLES = Kind("toggles", labelled=True, action="switch.toggle")
PROMPT = (UNLOCKS, OPENINGS, DISARMS, TOGGLES)
VALVES = Kind(
    "valves",
    steps=2,
    labelled=True,
    action="valve.open_valve",
    undo="valve.close_valve",
)
PUMPS = Kind(
    "pumps",
    steps=2,
    labelled=True,
    keyless=True,
    action="switch.turn_on",
    undo="switch.turn_off",
)
# Home Assistant goes on after a refused request, so "off" can pass a failed "on".
SPRINKLERS = Kind("sprinklers", steps=2, labelled=True, undo="rest_command.send")
PAIRS = (VALVES, PUMPS, SPRINKLERS)
# Each of their events has devices of its own.
DEVICES = (SETTINGS, LOCKS, DOORS, TELEVISIONS, LAMPS, *PROMPT, VALVES, PUMPS)
ORDERED = Kind("ordered", labelled=True, in_order=True)
# The releases keep their promises for these. The others need today's rules.
RELEASED = (
    Kind("plain"),
    Kind("verified", verified=True),
    Kind("held", verified=True, hold=True, action="run_once.request"),
    Kind("two_steps", verified=True, steps=2),
    Kind("labelled", steps=3, labelled=True),
    Kind("looped", steps=2, labelled=True, looped=True),
    Kind("keyless", steps=2, labelled=True, keyless=True),
    SETTINGS,
    ORDERED,
)
LOADED = (*RELEASED, LOCKS, DOORS, TELEVISIONS, LAMPS, *PROMPT, *PAIRS)
# For the event that a kill is aimed at, which no open breaker may keep away.
AIMED_PLAIN = Kind("aimed_plain")
AIMED_VERIFIED = Kind("aimed_verified", verified=True)
AIMED_TWO_STEPS = Kind("aimed_two_steps", verified=True, steps=2)
AIMED_LABELLED = Kind("aimed_labelled", steps=2, labelled=True)
AIMED_KEYLESS = Kind("aimed_keyless", steps=3, labelled=True, keyless=True)
KINDS = (
    *LOADED,
    *(AIMED_PLAIN, AIMED_VERIFIED, AIMED_TWO_STEPS, AIMED_LABELLED, AIMED_KEYLESS),
)


class Event(NamedTuple):
    """One operation."""

    kind: Kind
    id: str

    def __str__(self) -> str:
        """Return it for the report."""
        return f"{self.kind.name}/{self.id}"
