"""Writes a small healthy house from a seed: automations that start and read each other.

The cascade of runs ends because *signals* have ranks. An automation listens at or below
its rank, and sets only signals above it.
"""

from dataclasses import dataclass, field, replace
from random import Random

from .household_steps import RANKS, Callee, Place, StepWriter, call, is_on, start_script
from .programs import MODES

# A house has only some of these, so that one kind of fault does not hide the others.
FEATURES = ("helpers", "no call", "parallel", "recursion", "busy", "targets", "loop")

_OPENING = 0.4


@dataclass
class Household:
    """A house's configuration, and what its people do."""

    seed: int
    features: set = field(default_factory=set)
    automations: list = field(default_factory=list)
    scripts: dict = field(default_factory=dict)
    helpers: list = field(default_factory=list)
    # Each is a time in seconds, and the helper to change or the event to fire.
    pushes: list = field(default_factory=list)
    # The automations and scripts that have the label when only some do.
    some: list = field(default_factory=list)
    # The ids of the automations that Home Assistant stops with an error.
    looping: list = field(default_factory=list)

    @property
    def runners(self):
        """The entity ids of all automations and scripts."""
        automations = [f"automation.{it['id']}" for it in self.automations]
        return automations + [f"script.{it}" for it in self.scripts]


class _Writer(StepWriter):
    def write(self):
        luck, house = self.luck, self.house
        for rank in reversed(range(RANKS if self.has("helpers") else 1)):
            if not rank or self.chance(0.3):
                self.scripts(rank)
            for _ in range(luck.randint(1, 2) if rank else luck.randint(2, 3)):
                self.automation(rank)
        at = 0.0
        for _ in range(luck.randint(2, 5)):
            signal = self.bell if self.chance(0.2) else self.signals[0]
            house.pushes.append((round(at, 3), signal))
            at += luck.choice((0, 0.013, 0.1, 0.347, 0.347, 0.811, 2.571))
        if self.has("loop"):
            self.loop(at + 0.777)
        if self.has("helpers") and self.chance(0.5):
            self.setter_and_reader()
        runners = house.runners
        house.some = luck.sample(runners, luck.randint(1, len(runners) - 1))
        return house

    def loop(self, at):
        """Add two automations that toggle each other's helper."""
        pair = [self.helper("input_boolean") for _ in range(2)]
        for own, other in (pair, pair[::-1]):
            triggers = [{"trigger": "state", "entity_id": own}]
            actions = [call("input_boolean.toggle", other)]
            mode = {"mode": self.luck.choice(MODES)}
            self.house.looping.append(self.add(mode, triggers, [], actions))
        self.house.pushes.append((round(at, 3), pair[0]))

    def setter_and_reader(self):
        """Add two automations on one trigger. The second reads what the first sets."""
        flag, triggers = self.helper("input_boolean"), [self.trigger(self.signals[0])]
        condition = {"condition": "state", "entity_id": flag, "state": "on"}
        action = self.luck.choice(("input_boolean.turn_on", "input_boolean.toggle"))
        self.add(self.mode(), triggers, [], [call(action, flag)])
        self.add(self.mode(), triggers, [condition], [self.once()], last=True)

    def mode(self, mode=None):
        mode = {"mode": mode or self.luck.choice(MODES), "max": self.luck.randint(2, 3)}
        return mode | ({"max_exceeded": "silent"} if self.chance(0.1) else {})

    def add(self, mode, triggers, conditions, actions, last=False):
        name = self.name("a")
        parts = {"triggers": triggers, "conditions": conditions, "actions": actions}
        automations = self.house.automations
        # Automations on one trigger start in this order.
        turn = len(automations) if last else self.luck.randint(0, len(automations))
        automations.insert(turn, {"id": name, "alias": name, **mode, **parts})
        return name

    def automation(self, rank):
        declines = self.has("no call") and self.chance(0.7)
        mode = self.mode("restart" if declines and self.chance(0.7) else None)
        is_long = self.chance(0.8 if declines or self.has("busy") else 0.3)
        actions, opening = self.body(rank, mode, is_long)
        if declines:
            actions = self.only_if(self.condition(self.signals[0]), actions)
        triggers = [self.trigger(self.signals[rank])]
        if self.chance(0.4):
            triggers.append(self.trigger(self.bell))
        reads = self.has("helpers") and self.chance(0.5)
        name = self.add(mode, triggers, [self.condition()] if reads else [], actions)
        if self.has("busy"):
            self.callees.append(Callee(f"automation.{name}", opening, is_long))

    def body(self, rank, mode, is_long):
        """Return a run's steps, and the most time that its opening takes."""
        late = Place(rank, mode["mode"], None)
        is_queued = mode["mode"] == "queued"
        # A queued run may be old when it starts.
        if is_long and is_queued:
            return [self.pause(late), *self.steps(late)], 0
        turns = mode["max"] if is_queued else 1
        place = replace(late, left=_OPENING / turns)
        steps = [] if is_long and self.chance(0.3) else self.steps(place)
        if is_long:
            steps += self.long_call(late, place)
            steps += [self.pause(late, 0.6), *self.steps(late)]
        return steps, _OPENING - place.left * turns

    def scripts(self, rank):
        if self.has("recursion"):
            self.recursive_scripts()
        for _ in range(2 if self.has("targets") else int(self.has("busy"))):
            mode, name = self.mode(), self.name("s")
            steps, opening = self.body(rank, mode, is_long=False)
            self.add_script(name, mode, steps, opening)
        if self.has("busy"):
            mode = self.mode("single" if self.chance(0.5) else None)
            late = Place(rank, mode["mode"], None)
            # Its caller may be old, so that it has no opening.
            first = [self.once()] if late.mode != "queued" and self.chance(0.7) else []
            steps = [*first, self.pause(late, 0.6), *self.steps(late)]
            self.add_script(self.name("s"), mode, steps, 0, is_long=True)

    def add_script(self, name, mode, steps, opening, is_long=False):
        self.house.scripts[name] = {**mode, "sequence": steps}
        self.callees.append(Callee(f"script.{name}", opening, is_long))

    def recursive_scripts(self):
        """Add a script that calls itself, or two that call each other."""
        luck = self.luck
        names = [self.name("s") for _ in range(luck.randint(1, 2))]
        # Two queues that wait for each other would hang in plain Home Assistant too.
        modes = luck.sample(("single", *MODES), len(names))
        nap = [{"delay": 0.01}] if "queued" not in modes and self.chance(0.4) else []
        for number, name in enumerate(names):
            # `script.turn_on` waits for a full script's next step, which never comes if
            # that script waits for the caller.
            wait = modes[number - 1] == "single" or self.chance(0.6)
            deeper = "{{ depth | default(0) + 1 }}"
            again = start_script(f"script.{names[number - 1]}", wait=wait, depth=deeper)
            if modes != ["single"]:
                again = {"if": "{{ depth | default(0) < 2 }}", "then": [again]}
            first = luck.choice(([], [self.once()], [self.change(self.tally)]))
            steps = [*first, *nap, again, self.once()]
            mode = {"mode": modes[number], "max": 100}
            self.add_script(name, mode, steps, 0.1 if nap else 0)

    def trigger(self, signal):
        if "." not in signal:
            return {"trigger": "event", "event_type": signal}
        if self.chance(0.2):
            return {
                "trigger": "template",
                "value_template": f"{{{{ {is_on(signal)} }}}}",
            }
        to = {"to": "on"} if "boolean" in signal and self.chance(0.2) else {}
        return {"trigger": "state", "entity_id": signal, **to}


def generate(seed):
    """Return the house of a seed. Its names are those of no other seed's house."""
    luck = Random(seed)
    # The features take turns, so that a few seeds in a row have them all.
    features = {FEATURES[seed % len(FEATURES)]}
    features.update(luck.sample(FEATURES[:-1], luck.choice((0, 1, 2, 6))))
    return _Writer(Household(seed, features), luck).write()
