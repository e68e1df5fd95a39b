"""Compare what the destination received with what Run Once has recorded."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import batched, pairwise
from typing import Any

from ..destination import Destination
from ..hass import DOMAIN, Hass
from ..waiting import until
from .automations import DELAY
from .devices import Devices
from .kinds import KINDS, LAMPS, ORDERED, PAIRS, Event
from .report import SILENT, TWO_CRASHES, Report
from .world import World

_PATIENCE = 60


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
            reasons[id_] = it["reason"]
            if "twice in a row" in it["error"]:
                reasons[id_] = TWO_CRASHES
            elif "went silent" in it["error"] and it["reason"] == "in_doubt":
                reasons[id_] = SILENT
    return reasons


def twice(destination: Destination, forced: Container[str] = ()) -> Iterator[str]:
    """Yield each once-step that had its effect more than once.

    The command of a door and the power key of a television are such steps. The
    events that a person has replayed with force are left out.
    """
    for name in (name for it in KINDS for name in it.once_effects):
        counts = Counter(it for it in destination.ids(name) if it not in forced)
        yield from (f"{name}/{id_}" for id_, count in counts.items() if count > 1)


def _early_steps(destination: Destination) -> Iterator[str]:
    """Yield each step whose first call came too soon after that of the one before."""

    def first_calls(name: str) -> dict[str | None, float]:
        return {call.id: call.time for call in reversed(destination.calls(name))}

    # The "off" of a pair follows even an "on" that was too late to be made.
    for kind in (it for it in KINDS if it.labelled and it not in PAIRS):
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
        str(it)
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
        f"{it} ({letters[it.id]})"
        for it in events
        if it.kind.can_disobey and it.id in letters and devices.has_obeyed(it)
        if letters[it.id] != TWO_CRASHES
        and (it.kind.is_setting or letters[it.id] not in ("in_doubt", SILENT))
    ]


def audit(hass: Hass, world: World, unwritten: Mapping[Event, bool]) -> Report:
    """Check the accepted events, once nothing runs or waits any more.

    A kill may have found the `unwritten` events in memory only. Their value says
    whether the disk had been full.
    """
    destination, devices, senders = world.destination, world.devices, world.senders
    # Oldest first, each with the time at which it was accepted.
    times = {
        it: senders.accepted[it][1] for it in senders.events if it in senders.accepted
    }
    accepted = list(times)
    # Late reports need a moment to close their letters.
    with suppress(TimeoutError):
        until(lambda: not false_alarms(devices, accepted, _letters(hass)), _PATIENCE)
    letters = _letters(hass)
    excused = {*letters, *(it.id for it in unwritten if it.kind.keyless)}
    report = Report(
        twice=list(twice(destination, world.pairs.forced)),
        early=list(_early_steps(destination)),
        out_of_order=list(out_of_order(destination, accepted)),
        mishaps=devices.mishaps(),
        left_open=left_open(devices, accepted, letters),
        false_alarms=false_alarms(devices, accepted, letters),
    )
    report += world.absences.audit(times, letters) + world.pairs.audit(
        accepted, excused
    )
    effects = {name: set(destination.ids(name)) for it in KINDS for name in it.effects}
    # A lamp that a person has used needs no command any more.
    effects[LAMPS.effects[0]].update(world.people.touches)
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
                report.crash_letters[kind.name] += letters[id_] in (TWO_CRASHES, SILENT)
            if kind.keyless:
                # There is no key to look up, so only the destination can tell.
                if acted or id_ in letters:
                    continue
                if event not in unwritten:
                    report.lost.append(str(event))
                elif unwritten[event]:
                    report.lost_on_full_disk.append(str(event))
                else:
                    report.lost_young.append(str(event))
            elif record["state"] == "done":
                if not acted:
                    report.absent.append(str(event))
            elif id_ not in letters:
                report.lost.append(f"{event} ({record['state']})")
    return report
