"""Writes the steps of a generated house's automations and scripts.

A run's *opening* is over before the run is half a second old. Openings tie as often as
they can, since their order must be that of plain Home Assistant. In the *late* part a
call may wait for its write, so nothing may tie there: each pause has a length of its
own, and a pause follows each step that starts or frees another run.
"""

from dataclasses import dataclass, replace

from .programs import ONCE

SLOW_CALL = 0.1
RANKS = 3

_MAX_DEPTH = 2


@dataclass(frozen=True)
class Callee:
    entity_id: str
    # The most time that its opening takes, with the wait in its queue.
    opening: float
    is_long: bool


@dataclass
class Place:
    """Where in a run a step is written."""

    rank: int
    mode: str
    # The seconds that are left of the opening. None is in the late part.
    left: float | None
    depth: int = 0


def call(action, entity_id):
    return {"action": action, "target": {"entity_id": entity_id}}


def is_on(helper):
    if helper.startswith("counter."):
        return f"states('{helper}') | int is odd"
    return f"is_state('{helper}', 'on')"


def start_script(entity_id, *, wait, depth=0):
    if wait:
        return {"action": entity_id, "data": {"depth": depth}}
    data = {"variables": {"depth": depth}}
    return call("script.turn_on", entity_id) | {"data": data}


class StepWriter:
    """Gives a house its helpers, and writes steps that use them."""

    def __init__(self, house, luck):
        self.house, self.luck = house, luck
        self.names = 0
        self.callees = []
        # No trigger listens to these.
        self.flags = [self.helper("input_boolean") for _ in range(2)]
        self.tally = self.helper("counter")
        self.signals = [self.helper("input_boolean")]
        for kind in luck.choices(("input_boolean", "counter", "event"), k=RANKS - 1):
            self.signals.append(
                self.name("e") if kind == "event" else self.helper(kind)
            )
        self.bell = self.name("e")

    def name(self, letter):
        self.names += 1
        return f"h{self.house.seed}_{letter}{self.names}"

    def helper(self, domain):
        self.house.helpers.append(entity_id := f"{domain}.{self.name(domain[0])}")
        return entity_id

    def chance(self, share):
        return self.luck.random() < share

    def has(self, feature):
        return feature in self.house.features

    def condition(self, helper=None):
        helper = helper or self.luck.choice([*self.flags, *self.house.helpers])
        if "boolean" in helper and self.chance(0.7):
            state = self.luck.choice(("on", "off"))
            return {"condition": "state", "entity_id": helper, "state": state}
        return {
            "condition": "template",
            "value_template": f"{{{{ {is_on(helper)} }}}}",
        }

    def only_if(self, condition, steps):
        """Return steps that make no call unless a condition holds."""
        unless = {"condition": "not", "conditions": [condition]}
        return self.luck.choice(
            (
                [{"if": [condition], "then": steps}],
                [{"choose": [{"conditions": [condition], "sequence": steps}]}],
                [condition, *steps],
                [{"if": [unless], "then": [{"stop": "Nothing to do"}]}, *steps],
            )
        )

    def steps(self, place):
        kinds = [self.plain_step] * 3
        kinds += [self.set_helper] * 3 * self.has("helpers")
        kinds += [self.targeted] * 3 * self.has("targets")
        kinds += [self.start] * 3 * bool(self.callees)
        if place.depth < _MAX_DEPTH:
            kinds += [self.parallel] * (3 - 2 * place.depth) * self.has("parallel")
            kinds += [self.branch] * self.has("no call")
        count = self.luck.randint(1, 2 if place.depth else 3)
        return [it for kind in self.luck.choices(kinds, k=count) for it in kind(place)]

    def spend(self, place, seconds):
        """Take time from the opening, and return whether there was enough."""
        if place.left is None:
            return True
        if fits := seconds <= place.left:
            place.left -= seconds
        return fits

    def pause(self, place, least=0.01):
        seconds = round(least + self.luck.uniform(0, 3 * least), 5)
        if least > 0.5 and self.chance(0.1):
            seconds += 90
        if place.mode != "parallel":
            return {"delay": seconds}
        # Runs that began together must not wake together.
        apart = round(self.luck.uniform(0.001, 0.009), 5)
        return {"delay": f"{{{{ {seconds} + {apart} * this.attributes.current }}}}"}

    def alone(self, place, step):
        """Return a step that starts other runs, with a pause if the run is late."""
        return [step] if place.left is not None else [step, self.pause(place)]

    def once(self, slow=False):
        sees = f"{{{{ states('{self.luck.choice(self.house.helpers)}') }}}}"
        data = {"step": self.name("o"), "sees": sees, "slow": slow}
        return {"action": ONCE, "data": data}

    def plain_step(self, place):
        kind = self.luck.choice(("once", "once", "once", "slow", "nap", "log", "event"))
        if kind == "nap" and self.spend(
            place, seconds := self.luck.choice((0.05, 0.1))
        ):
            return [{"delay": seconds}, self.once()]
        if kind == "log":
            data = {"name": "House", "message": self.name("l")}
            return [{"action": "logbook.log", "data": data}]
        if kind == "event":
            return [{"event": self.name("e"), "event_data": self.once()["data"]}]
        return [self.once(slow=kind == "slow" and self.spend(place, SLOW_CALL))]

    def change(self, signal):
        if "." not in signal:
            return {"event": signal}
        if signal.startswith("counter."):
            return call("counter.increment", signal)
        action = self.luck.choice(("turn_on", "turn_on", "turn_off", "toggle"))
        return call(f"input_boolean.{action}", signal)

    def set_helper(self, place):
        above = self.signals[place.rank + 1 :]
        if above and self.chance(0.5):
            return self.alone(place, self.change(self.luck.choice(above)))
        return [self.change(self.luck.choice([*self.flags, self.tally]))]

    def targeted(self, place):
        """Return a call for no entity, or for as many as a template finds."""
        luck = self.luck
        action = luck.choice(("input_boolean.turn_on", "input_boolean.toggle"))
        entities = self.flags
        if self.chance(0.5):
            action = "script.turn_on"
            entities = self.some_scripts(place)
        found = f"{entities} if {is_on(luck.choice(self.house.helpers))}"
        target = luck.choice(
            (
                [],
                "none",
                "{{ [] }}",
                f"{{{{ {found} else [] }}}}",
                f"{{{{ {found} else {entities[:1]} }}}}",
                f"{{{{ {entities} | join(', ') or 'none' }}}}",
            )
        )
        return self.alone(place, call(action, target))

    def some_scripts(self, place):
        """Return scripts to turn on together. In the late part two would tie."""
        scripts = self.startable(place, "script.")
        self.luck.shuffle(scripts)
        chosen = scripts[: 1 if place.left is None else 2]
        return [it.entity_id for it in chosen if self.spend(place, it.opening)]

    def startable(self, place, domain=""):
        """Return what a step may start: brief runs at first, and later long scripts."""
        callees = [it for it in self.callees if it.entity_id.startswith(domain)]
        if place.left is None:
            return [it for it in callees if it.is_long and "script." in it.entity_id]
        return [it for it in callees if not it.is_long and it.opening <= place.left]

    def start(self, place):
        if not (callees := self.startable(place)):
            return [self.once()]
        callee = self.luck.choice(callees)
        self.spend(place, callee.opening)
        return self.alone(place, self.run(callee))

    def run(self, callee):
        if callee.entity_id.startswith("script."):
            return start_script(callee.entity_id, wait=self.chance(0.7))
        return call("automation.trigger", callee.entity_id)

    def long_call(self, late, place):
        """Return the step that ends an opening, by starting a long run."""
        callees = [it for it in self.callees if it.is_long and it.opening <= place.left]
        if not callees or self.chance(0.3):
            return []
        callee = self.luck.choice(callees)
        self.spend(place, callee.opening)
        return [self.run(callee), self.pause(late)]

    def blocks(self, place, count):
        """Return sequences that each begin at the place."""
        places = [replace(place, depth=place.depth + 1) for _ in range(count)]
        blocks = [self.steps(it) for it in places]
        if place.left is not None:
            place.left = min(it.left for it in places)
        return blocks

    def branch(self, place):
        return self.only_if(self.condition(), *self.blocks(place, 1))

    def parallel(self, place):
        blocks = self.blocks(place, self.luck.randint(2, 3))
        if place.left is None:
            blocks = [[self.pause(place), *it] for it in blocks]
        return [{"parallel": [{"sequence": it} for it in blocks]}]
