"""The kinds of automation in a chaos run, and their configuration."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..destination import Destination

# What can be taken away, to show that the run then fails. Without "doubt", a call that
# may have acted is repeated.
type Safeguard = Literal["claim", "verification", "sync", "order", "state", "doubt"]
type Without = Safeguard | None
type Config = dict[str, Any]

DELAY = 1
HTTP_TIMEOUT = 1
# Longer than a late commit, with room for a busy machine.
_VERIFY_TIMEOUT = 6
OBEY_TIMEOUT = 2
_DEADLINE = 3600
_KEY = "{{ trigger.json.id }}"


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

    @property
    def effects(self) -> list[str]:
        """The names at the destination that its steps post to, in order."""
        return [f"{self.name}_{step + 1}" for step in range(self.steps)]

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
# Each of their events has devices of its own.
DEVICES = (SETTINGS, LOCKS, DOORS, TELEVISIONS)
ORDERED = Kind("ordered", labelled=True, in_order=True)
LOADED = (
    Kind("plain"),
    Kind("verified", verified=True),
    Kind("held", verified=True, hold=True, action="run_once.request"),
    Kind("two_steps", verified=True, steps=2),
    Kind("labelled", steps=3, labelled=True),
    Kind("looped", steps=2, labelled=True, looped=True),
    Kind("keyless", steps=2, labelled=True, keyless=True),
    *DEVICES,
    ORDERED,
)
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


def configuration(
    destination: Destination, events: Sequence[Event], without: Without
) -> Config:
    """Return configuration.yaml, with the devices of these events."""
    url = destination.url("{{ name }}")
    devices = {
        kind.action.partition(".")[0]: {
            "platform": "hub",
            "url": destination.url(),
            "names": kind.effects,
            "ids": [event.id for event in events if event.kind is kind],
            "assumed_state": kind is TELEVISIONS or without == "state",
        }
        for kind in DEVICES
    }
    return {
        "rest_command": {
            "send": {
                "url": url + "?id={{ id }}",
                "method": "post",
                "timeout": HTTP_TIMEOUT,
            },
            "find": {"url": url + "/{{ id }}", "timeout": HTTP_TIMEOUT},
        },
        "webhook": {},
        **devices,
        "input_text": {"latest": {}},
        "script": {"rounds": {"mode": "parallel", "max": 10_000, "sequence": _ROUNDS}},
        "automation": [_automation(kind, destination, without) for kind in KINDS],
    }


def label_settings(kind: Kind, without: Without) -> Config:
    """Return the fields of `run_once.protect` for a labelled automation."""
    return {
        "entity_id": f"automation.{kind.name}",
        **({} if kind.keyless else {"key": _KEY}),
        "give_up_after": _DEADLINE,
        "verify_timeout": OBEY_TIMEOUT,
        "in_order": kind.in_order and without != "order",
        **({"safe_to_repeat": True} if without == "doubt" else {}),
    }


_ROUND = [
    {
        "action": "rest_command.send",
        "data": {"name": "{{ repeat.item }}", "id": "{{ id }}"},
    },
    {"if": "{{ not repeat.last }}", "then": [{"delay": DELAY}]},
]
_ROUNDS = [{"repeat": {"for_each": "{{ names }}", "sequence": _ROUND}}]


def _call(kind: Kind, name: str, destination: Destination) -> Config:
    data: Config = {"name": name, "id": _KEY}
    if kind in DEVICES:
        data = {"entity_id": f"{kind.action.partition('.')[0]}.{name}_{_KEY}"}
    elif kind.action == "run_once.request":
        url = destination.url(name)
        data = {"url": url, "json": {"id": _KEY}, "timeout": HTTP_TIMEOUT}
    return {"action": kind.action, "data": data}


def _with_delays(kind: Kind, calls: list[Config]) -> list[Config]:
    """Return a labelled automation's steps, with a delay and a setting in between."""
    if kind.looped:
        return [
            {"action": "script.rounds", "data": {"names": kind.effects, "id": _KEY}}
        ]
    setting = {
        "action": "input_text.set_value",
        "data": {"entity_id": "input_text.latest", "value": _KEY},
    }
    first, *rest = calls
    return [first, *(it for call in rest for it in ({"delay": DELAY}, setting, call))]


def _verification(kind: Kind) -> Config:
    """Return a guard's check, which answers for all steps and so sees every effect."""
    return {
        "verify_actions": [
            {
                "action": "rest_command.find",
                "data": {"name": name, "id": _KEY},
                "response_variable": name,
            }
            for name in kind.effects
        ],
        "verify": [f"{{{{ {name}.status == 200 }}}}" for name in kind.effects],
        "verify_timeout": _VERIFY_TIMEOUT,
    }


def _automation(kind: Kind, destination: Destination, without: Without) -> Config:
    head = {"id": kind.name, "alias": kind.name}
    options = {"webhook_id": kind.name}
    trigger: Config = {"trigger": "run_once.webhook", "options": options}
    if kind.has_plain_webhook(without):
        trigger = {"trigger": "webhook", "local_only": True, **options}
    calls = [_call(kind, name, destination) for name in kind.effects]
    inputs: Config = {
        "triggers": [trigger],
        "actions": _with_delays(kind, calls) if kind.labelled else calls,
    }
    if kind.labelled or without == "claim":
        return head | inputs | {"mode": "parallel", "max": 10_000}
    inputs |= {"key": _KEY, "retry_delay": 0.2, "give_up_after": _DEADLINE}
    inputs |= {"hold": kind.hold, "breaker": kind.name}
    if kind.verified and without == "verification":
        inputs["safe_to_repeat"] = True
    elif kind.verified:
        inputs |= _verification(kind)
    return head | {"use_blueprint": {"path": "run_once/guard.yaml", "input": inputs}}
