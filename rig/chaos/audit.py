"""Compare what the destination received with what Run Once has recorded."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import batched, pairwise
from typing import Any

from ..destination import Destination
from ..hass import DOMAIN, Hass
from ..waiting import until
from .automations import DELAY, KINDS, ORDERED, Event
from .devices import Devices
from .report import TWO_CRASHES, Report

_PATIENCE = 30


def _letters(hass: Hass) -> dict[str, str]:
    """Return the reason of each event's open letter, by the event's id."""
    keyless = {it.name for it in KINDS if it.keyless}
    reasons: dict[str, str] = {}
    page: dict[str, Any] = {"next_offset": 0}
    while page["next_offset"] is not None:
        data = {"limit": 1000, "offset": page["next_offset"]}
        page = hass.call(DOMAIN, "list_dead_letters", data, response=True)
        for it in page["dead_letters"]:
            id_ = it["payload"]["id"] if it["scope"] in keyless else it["key"]
            crashed = "twice in a row" in it["error"]
            reasons[id_] = TWO_CRASHES if crashed else it["reason"]
    return reasons


def twice(destination: Destination) -> Iterator[str]:
    """Yield each once-step that had its effect more than once.

    The command of a door and the power key of a television are such steps.
    """
    for name in (name for it in KINDS if not it.is_setting for name in it.effects):
        counts = Counter(destination.ids(name))
        yield from (f"{name}/{id_}" for id_, count in counts.items() if count > 1)


def _early_steps(destination: Destination) -> Iterator[str]:
    """Yield each step whose first call came too soon after that of the one before."""

    def first_calls(name: str) -> dict[str | None, float]:
        return {call.id: call.time for call in reversed(destination.calls(name))}

    for kind in (it for it in KINDS if it.labelled):
        for before, name in pairwise(kind.effects):
            began = first_calls(before)
            for id_, at in first_calls(name).items():
                if at < began.get(id_, at) + DELAY:
                    yield f"{name}/{id_}"


def out_of_order(destination: Destination, events: Sequence[Event]) -> Iterator[str]:
    """Yield each call of the ordered queue that came after one for a later event.

    Calls count, not effects, since the destination commits some of them late.
    """
    turns: dict[str | None, int] = {it.id: turn for turn, it in enumerate(events)}
    (name,) = ORDERED.effects
    for before, call in pairwise(destination.calls(name)):
        if turns[call.id] < turns[before.id]:
            yield f"{name}/{call.id}"


def left_open(
    devices: Devices, events: Sequence[Event], letters: Mapping[str, str]
) -> list[str]:
    """Return the locks and doors that did not reach their goal, and have no letter."""
    return [
        f"{it.kind.name}/{it.id}"
        for it in events
        if it.kind.can_disobey and it.id not in letters and not devices.has_obeyed(it)
    ]


def false_alarms(
    devices: Devices, events: Sequence[Event], letters: Mapping[str, str]
) -> list[str]:
    """Return the locks and doors that reached their goal, and still have a letter.

    A call that was cut off may be in doubt, since a person may have shut that door.
    """
    return [
        f"{it.kind.name}/{it.id} ({letters[it.id]})"
        for it in events
        if it.kind.can_disobey and it.id in letters and devices.has_obeyed(it)
        if letters[it.id] != TWO_CRASHES
        and (it.kind.is_setting or letters[it.id] != "in_doubt")
    ]


def audit_devices(hass: Hass, devices: Devices, accepted: Sequence[Event]) -> Report:
    """Check the letters of locks and doors, once late reports have had their time."""
    with suppress(TimeoutError):
        until(lambda: not false_alarms(devices, accepted, _letters(hass)), _PATIENCE)
    letters = _letters(hass)
    return Report(
        mishaps=devices.mishaps(),
        left_open=left_open(devices, accepted, letters),
        false_alarms=false_alarms(devices, accepted, letters),
    )


def audit(
    hass: Hass,
    destination: Destination,
    accepted: Sequence[Event],
    young: Container[Event],
) -> Report:
    """Check the events, oldest first, once nothing runs or waits any more.

    The `young` events were in their first half second at a kill.
    """
    report = Report(
        twice=list(twice(destination)),
        early=list(_early_steps(destination)),
        out_of_order=list(out_of_order(destination, accepted)),
    )
    effects = {name: set(destination.ids(name)) for it in KINDS for name in it.effects}
    letters = _letters(hass)
    for events in batched(accepted, 500, strict=False):
        keys = ({"scope": event.kind.name, "key": event.id} for event in events)
        records = hass.call_many(DOMAIN, "lookup", keys, response=True)
        for event, record in zip(events, records, strict=True):
            kind, id_ = event
            acted = all(id_ in effects[name] for name in kind.effects)
            report.operations[kind.name] += 1
            if id_ in letters:
                report.letters[kind.name] += 1
                report.reasons[letters[id_]] += 1
                report.crash_letters[kind.name] += letters[id_] == TWO_CRASHES
            if kind.keyless:
                # There is no key to look up, so only the destination can tell.
                if not acted and id_ not in letters:
                    lost = report.lost_young if event in young else report.lost
                    lost.append(f"{kind.name}/{id_}")
            elif record["state"] == "done":
                if not acted:
                    report.absent.append(f"{kind.name}/{id_}")
            elif id_ not in letters:
                report.lost.append(f"{kind.name}/{id_} ({record['state']})")
    return report
