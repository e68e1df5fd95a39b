"""The configuration of the automations and devices of a chaos run."""

from collections.abc import Sequence
from typing import Any

from ..destination import Destination
from .kinds import (
    DEVICES,
    KINDS,
    LAMPS,
    PAIRS,
    PROMPT,
    TELEVISIONS,
    Event,
    Kind,
    Without,
)

type Config = dict[str, Any]

DELAY = 1
# The wait before a prompt call, in which most kills find its run.
PAUSE = 2
HTTP_TIMEOUT = 1
# Longer than a late commit, with room for a busy machine.
_VERIFY_TIMEOUT = 6
OBEY_TIMEOUT = 2
_DEADLINE = 3600
_KEY = "{{ trigger.json.id }}"


def configuration(
    destination: Destination, events: Sequence[Event], without: Without
) -> Config:
    """Return configuration.yaml, with the devices of these events."""
    url = destination.url("{{ name }}")
    devices: dict[str, list[Config]] = {}
    for kind in DEVICES:
        devices.setdefault(kind.domain, []).append(
            {
                "platform": "hub",
                "url": destination.url(),
                # The names of each device's commands. A pair has only one device.
                "names": [kind.effects] if kind.undo else [[it] for it in kind.effects],
                "ids": [event.id for event in events if event.kind is kind],
                "assumed_state": kind is TELEVISIONS or without == "state",
                "starts_away": kind in PROMPT,
            }
        )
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
    by_the_table = kind in PAIRS or (kind in PROMPT and without != "deadline")
    return {
        "entity_id": f"automation.{kind.name}",
        **({} if kind.keyless else {"key": _KEY}),
        **({} if by_the_table else {"give_up_after": _DEADLINE}),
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
        device = kind.effects[0] if kind.undo else name
        data = {"entity_id": f"{kind.domain}.{device}_{_KEY}"}
        data |= {"brightness": 255} if kind is LAMPS else {}
    elif kind.action == "run_once.request":
        url = destination.url(name)
        data = {"url": url, "json": {"id": _KEY}, "timeout": HTTP_TIMEOUT}
    undoes = kind.undo and name == kind.effects[-1]
    return {"action": kind.undo if undoes else kind.action, "data": data}


def _with_delays(kind: Kind, calls: list[Config]) -> list[Config]:
    """Return a labelled automation's steps, with a delay and a setting in between."""
    if kind.looped:
        return [
            {"action": "script.rounds", "data": {"names": kind.effects, "id": _KEY}}
        ]
    if kind in PROMPT:
        return [{"delay": PAUSE}, *calls]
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
