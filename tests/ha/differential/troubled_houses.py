"""Writes a house in trouble from a seed: outages, and others who use its devices.

Times are in seconds since the first start. A house is busy around one of the restarts.
"""

from dataclasses import dataclass, field
from random import Random

# When Home Assistant goes down, for how long, and whether it crashes. All else begins
# on a whole second, so no run is too young to be on disk.
RESTARTS = ((400.7, 25, False), (900.7, 200, True), (1700.7, 1800, False))
# By then each outage is over, and each run has had the time to end.
CALM_AT = 9000
# For each domain: the action that switches a device on, and the one for off.
ACTIONS = {
    "light": ("light.turn_on", "light.turn_off"),
    "switch": ("switch.turn_on", "switch.turn_off"),
    "valve": ("valve.open_valve", "valve.close_valve"),
    "lock": ("lock.unlock", "lock.lock"),
    "cover": ("cover.open_cover", "cover.close_cover"),
}
# A message, speech, and any other request.
SERVICES = ("notify", "tts", "rest_command")
BELL = "bell"


@dataclass(frozen=True)
class Step:
    """A call, a delay, or with neither a wait for the bell.

    A call's target is an entity or the name of a service. No two labelled steps make
    the same call, so a device can tell whose call it gets.
    """

    action: str = ""
    target: str = ""
    delay: int = 0

    def config(self, place):
        if self.target in ("", self.action):
            call = {"action": self.action, "data": {"message": "Hello"}}
        else:
            call = {"action": self.action, "target": {"entity_id": self.target}}
        if self.action:
            return [call]
        # The logbook shows when a delay begins, and when a wait is met.
        line = {"action": "logbook.log", "data": {"message": place}}
        if self.delay:
            return [line, {"delay": self.delay}]
        return [{"wait_for_trigger": {"trigger": "event", "event_type": BELL}}, line]

    def __str__(self):
        return (
            f"{self.action} {self.target}" if self.action else f"{self.delay or BELL}"
        )


@dataclass
class Job:
    """An automation that is triggered once."""

    name: str
    at: int
    steps: list

    def config(self):
        places = ((step, f"{self.name} {n}") for n, step in enumerate(self.steps))
        return {
            "id": self.name,
            "alias": self.name,
            "triggers": [{"trigger": "event", "event_type": self.name}],
            "actions": [part for step, place in places for part in step.config(place)],
        }


@dataclass(frozen=True)
class Outage:
    """A time in which a target is unavailable, or else refuses connections."""

    target: str
    begins: int
    ends: int
    is_away: bool


@dataclass
class TroubledHouse:
    """A house's automations, and what befalls them."""

    seed: int
    # Whether each device is on at first.
    devices: dict = field(default_factory=dict)
    labelled: list = field(default_factory=list)
    unlabelled: list = field(default_factory=list)
    outages: list = field(default_factory=list)
    # Each is a time, a call, and whether a person does that at the device itself.
    people: list = field(default_factory=list)


def switches_on(step):
    """Return whether a call to a device switches on, opens or unlocks."""
    return step.action == ACTIONS[step.target.partition(".")[0]][0]


def _command(entity_id, on):
    return Step(ACTIONS[entity_id.partition(".")[0]][not on], entity_id)


class _Writer:
    def __init__(self, seed):
        self.luck, self.house, self.names = Random(seed), TroubledHouse(seed), 0
        # The calls to devices that no labelled step makes yet.
        self.free = []

    def name(self):
        self.names += 1
        return f"h{self.house.seed}_{self.names}"

    def device(self):
        """Add a device, and return the calls that change it and that put it back."""
        domain = self.luck.choice([*ACTIONS, "light", "light", "switch"])
        entity_id = f"{domain}.{self.name()}"
        on = self.house.devices[entity_id] = self.luck.random() < 0.3
        return _command(entity_id, not on), _command(entity_id, on)

    def pause(self):
        return Step(delay=self.luck.choice((0, 4, 20, 60, 150, 300)))

    def call(self, steps):
        """Return a call to a service, to a new device, or to another job's device."""
        luck, used = self.luck, {step.target for step in steps}
        free = [step for step in self.free if step.target not in used]
        if free and luck.random() < 0.6:
            self.free.remove(step := luck.choice(free))
        elif luck.random() < 0.4:
            step = Step(*[f"{luck.choice(SERVICES)}.{self.name()}"] * 2)
        else:
            step, opposite = self.device()
            self.free.append(opposite)
        return step

    def steps(self):
        luck, steps = self.luck, []
        for _ in range(luck.randint(1, 3)):
            steps += [self.pause()] if luck.random() < 0.3 else []
            steps.append(self.call(steps))
        if luck.random() < 0.7:
            first, back = self.device()
            start = luck.randint(0, len(steps))
            end = luck.randint(start, len(steps))
            steps[start:end] = [first, *steps[start:end], self.pause(), back]
        return steps

    def trouble(self, step, due):
        """Perhaps have a call's target fail, and have others use the target."""
        luck, house, is_device = self.luck, self.house, step.target != step.action
        if fails := luck.random() < 0.4:
            ends = due + luck.choice((3, 8, 15, 50, 100, 140, 400, 1000, 4000))
            is_away = is_device and luck.random() < 0.5
            house.outages.append(Outage(step.target, due - 1, ends, is_away))
        while is_device and luck.random() < (0.45 if fails else 0.35):
            at = due + luck.choice((2, 6, 35, 45, 90, 250))
            call = _command(step.target, switches_on(step) == (luck.random() < 0.25))
            if luck.random() < 0.35:
                house.unlabelled.append(Job(self.name(), at, [call]))
            else:
                house.people.append((at, call, luck.random() < 0.4))

    def write(self):
        luck = self.luck
        at = int(luck.choice(RESTARTS)[0]) - luck.choice((3, 10, 30, 70, 130, 350))
        for _ in range(luck.randint(1, 2)):
            self.house.labelled.append(job := Job(self.name(), at, self.steps()))
            due = at
            for step in job.steps:
                due += step.delay
                if step.action:
                    self.trouble(step, due)
            at -= luck.choice((7, 19, 41))
        return self.house


def generate(seed):
    """Return the house of a seed. Its names are those of no other seed's house."""
    return _Writer(seed).write()
