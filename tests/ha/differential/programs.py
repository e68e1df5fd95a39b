"""Writes an automation from a seed, with every kind of step that a run can resume.

Each call has an `id` that says where in which run and round it is, and its data `sees`
the variables at that point. A `lane` is a part of a run whose order is fixed: the run
itself, a branch of a `parallel`, or a script that was turned on.

Templates also read the house: the number of `mark` events that their lane has fired.
That is the same in each run, however slow, but a resume that asks again gets another.
"""

from dataclasses import dataclass, field, replace
from random import Random

ONCE = "rest_command.record"
SETTING = "text.set_value"
READ = "weather.get_record"
# Stands for the name of one copy of the automation, in the names of its scripts.
COPY = "copy_name"
STOPPED_WITH_ERROR = "It went wrong"
MODES = ("single", "restart", "queued", "parallel")

_MAX_DEPTH = 3


@dataclass
class Program:
    """An automation without its trigger, and the scripts that it starts."""

    seed: int
    mode: str = "single"
    max: int = 10
    variables: dict = field(default_factory=dict)
    actions: list = field(default_factory=list)
    scripts: dict = field(default_factory=dict)
    # When the triggers of a burst come, in seconds.
    burst: tuple = (0,)
    # Runs may join a script's queue at one moment, so that either may be first.
    has_race: bool = False


@dataclass(frozen=True)
class _Place:
    """What a step may use, going by the steps around it."""

    # The variables that it may read, and those that it may set. Both lists grow.
    known: list
    own: list
    lane: str = "{{ lane }}"
    rounds: str = ""
    depth: int = 0
    in_loop: bool = False
    # A step around it has `continue_on_error`.
    excused: bool = False
    # Several runs may be here at once.
    crowded: bool = False

    @property
    def marks(self):
        lane = self.lane.replace("{{ lane }}", "lane ~ '")
        return f"(states('sensor.' ~ {lane}') | int(0))"

    def inside(self, **changes):
        return replace(self, depth=self.depth + 1, **changes)


class _Writer:
    def __init__(self, seed, second, answers):
        self.second, self.answers = second, answers
        self.luck = Random(seed)
        self.program = Program(seed)
        self.names = 0
        self.room = self.luck.randint(6, 14)

    def name(self, letter):
        self.names += 1
        return f"{letter}{self.names}"

    def chance(self, share):
        return self.luck.random() < share

    def write(self):
        luck, program = self.luck, self.program
        program.mode, program.max = MODES[program.seed % 4], luck.choice((2, 3, 10))
        gaps = [luck.choice((0, 0, 0.013, 0.347, 2.571)) for _ in range(3)]
        program.burst = tuple(sum(gaps[:n]) for n in range(4))
        place = _Place(["top"], ["top"], crowded=program.mode == "parallel")
        program.variables = {
            "at": "{{ trigger.event.data.id }}",
            "lane": "{{ trigger.event.data.id }}",
            "top": f"{{{{ {place.marks} }}}}",
        }
        while self.room > 0:
            program.actions += self.steps(place)
        program.actions += self.call(place)
        return program

    def steps(self, place):
        found = []
        for _ in range(self.luck.randint(1, 3)):
            found += self.step(place)
        return found

    def step(self, place):
        """Return a step, with any others that it needs."""
        self.room -= 1
        weights = {self.call: 10, self.mark: 3, self.wait: 4, self.assign: 3}
        if place.depth:
            weights |= {self.condition: 1.5, self.stop: 0.7}
        if place.depth < _MAX_DEPTH and self.room > 0:
            weights |= {self.if_: 2, self.choose: 2, self.sequence: 1, self.repeat: 4}
            weights |= {self.parallel: 3, self.script: 2, self.turn_on: 1.5}
        (write,) = self.luck.choices(list(weights), list(weights.values()))
        found = write(place)
        if self.chance(0.06):
            off = self.luck.choice((False, "{{ 1 > 2 }}"))
            return [it | {"enabled": off} for it in found]
        return found

    def data(self, place):
        names = [*place.known[-4:], "wait.completed if wait is defined else none"]
        names += ["repeat"] * place.in_loop + [place.marks]
        sees = ", ".join(f"({it}) | default(none)" for it in names)
        return {
            "id": f"{{{{ at }}}}/{self.name('c')}{place.rounds}",
            "lane": place.lane,
            "sees": f"{{{{ [{sees}] }}}}",
        }

    def call(self, place):
        (action,) = self.luck.choices((ONCE, SETTING, READ), (6, 3, 1))
        data = self.data(place) | {"slow": self.chance(0.8), "excused": place.excused}
        step = {"action": action, "data": data}
        if action == READ or (action == ONCE and self.chance(0.2)):
            step["response_variable"] = self.variable(place)
        if self.chance(0.12):
            step["continue_on_error"] = data["excused"] = True
        data["broken"] = data["excused"] and self.chance(0.3)
        return [step]

    def mark(self, place, **more):
        return [{"event": "mark", "event_data": self.data(place) | more}]

    def variable(self, place):
        if place.own and self.chance(0.4):
            return self.luck.choice(place.own)
        place.own.append(name := self.name("v"))
        place.known.append(name)
        return name

    def assign(self, place):
        old = self.luck.choice(place.known)
        value = f"{{{{ [{place.marks}, {old} | default(0) | string | length] }}}}"
        return [{"variables": {self.variable(place): value}}]

    def wait(self, place):
        seconds = self.luck.choice((0.5, 2, 7, 20)) * self.second
        kind = self.luck.choice(("delay", "delay", "template", "trigger"))
        if kind == "delay":
            varying = f"{{{{ {seconds} + {place.marks} % 2 * {self.second} }}}}"
            return [{"delay": self.luck.choice((seconds, varying))}]
        # The house answers a mark that asks for it, a little later.
        answered = self.chance(0.5) and self.answers
        before = self.mark(place, echo=True) if answered else []
        id_ = before[0]["event_data"]["id"] if answered else "never"
        if kind == "template":
            echoes = place.marks.replace("sensor.", "echo.")
            test = f"{echoes} == {place.marks}" if answered else f"{place.marks} < 0"
            step = {"wait_template": f"{{{{ {test} }}}}"}
        else:
            echo = {"trigger": "event", "event_type": "echo", "event_data": {"id": id_}}
            step = {"wait_for_trigger": [echo]}
        step["timeout"] = 30 if answered else seconds
        if place.depth and self.chance(0.15):
            step["continue_on_timeout"] = False
        return [*before, step]

    def test(self, place):
        values = [place.marks, f"{self.luck.choice(place.known)} | default(0)"]
        values[1] += " | string | length"
        value = self.luck.choice(values + ["repeat.index"] * place.in_loop)
        return f"{{{{ ({value}) % 3 != {self.luck.randrange(3)} }}}}"

    def condition(self, place):
        return [{"condition": self.test(place)}]

    def stop(self, place):
        error = place.excused and self.chance(0.5)
        step = {"stop": STOPPED_WITH_ERROR if error else "Enough", "error": error}
        return [{"if": self.test(place), "then": [step]}]

    def branch(self, place):
        """Return steps that may begin by changing what chose them."""
        inner = place.inside()
        return (self.mark(inner) if self.chance(0.4) else []) + self.steps(inner)

    def if_(self, place):
        step = {"if": self.test(place), "then": self.branch(place)}
        return [step | ({"else": self.branch(place)} if self.chance(0.6) else {})]

    def choose(self, place):
        step = {
            "choose": [
                {"conditions": self.test(place), "sequence": self.branch(place)}
                for _ in range(2)
            ]
        }
        return [step | ({"default": self.branch(place)} if self.chance(0.6) else {})]

    def excuse(self, place):
        """Return a step's `continue_on_error`, and the place for what is inside it."""
        if self.chance(0.15):
            return {"continue_on_error": True}, replace(place, excused=True)
        return {}, place

    def sequence(self, place):
        more, place = self.excuse(place)
        return [{"sequence": self.steps(place.inside())} | more]

    def repeat(self, place):
        more, place = self.excuse(place)
        rounds, index = (
            self.luck.randint(2, 3 if place.depth < 2 else 2),
            self.name("i"),
        )
        inner = place.inside(in_loop=True, rounds=f"{place.rounds}.{{{{ {index} }}}}")
        body = [{"variables": {index: "{{ repeat.index }}"}}]
        before, limit = [], self.name("n")
        kind = self.luck.choice(("count", "for_each", "while", "until"))
        if kind == "count":
            head = self.luck.choice((rounds, f"{{{{ 2 + {place.marks} % 2 }}}}"))
        elif kind == "for_each":
            items = f"{{{{ range({place.marks}, {place.marks} + {rounds}) | list }}}}"
            head = self.luck.choice((items, [{"n": n} for n in range(rounds)]))
        elif self.chance(0.5):
            sign = "<=" if kind == "while" else ">="
            head = f"{{{{ repeat.index {sign} {rounds} }}}}"
        else:
            before = [{"variables": {limit: f"{{{{ {place.marks} + {rounds} }}}}"}}]
            body += self.mark(inner)
            sign = "<" if kind == "while" else ">="
            head = f"{{{{ {place.marks} {sign} {limit} }}}}"
        body += self.steps(inner)
        return [*before, {"repeat": {kind: head, "sequence": body}} | more]

    def parallel(self, place):
        more, place = self.excuse(place)
        branches, made = [], []
        for _ in range(self.luck.randint(2, 3)):
            lane = f"{place.lane}_{self.name('p')}"
            inner = place.inside(lane=lane, known=list(place.known), own=[])
            branches.append({"sequence": self.steps(inner)})
            made += inner.own
        place.known.extend(made)
        place.own.extend(made)
        return [{"parallel": branches} | more]

    def new_script(self, place, lane, *, crowded, excused):
        """Write a script. Return its name, its steps, and the data that it takes."""
        name = f"{COPY}_{self.name('s')}"
        inner = _Place(["given"], ["given"], depth=place.depth + 1)
        inner = replace(inner, crowded=crowded, excused=excused)
        sequence = self.steps(inner)
        # A script that is busy is called again later, which plain runs do not do.
        mode = self.luck.choice(MODES[2:] if crowded else MODES)
        self.program.has_race |= crowded and mode == "queued"
        self.program.scripts[name] = {"mode": mode, "max": 100, "sequence": sequence}
        at = f"{{{{ at }}}}/{name.removeprefix(COPY)}{place.rounds}"
        return (
            name,
            sequence,
            {"at": at, "lane": lane, "given": self.data(place)["sees"]},
        )

    def script(self, place):
        more, place = self.excuse(place)
        name, sequence, data = self.new_script(
            place, place.lane, crowded=place.crowded, excused=place.excused
        )
        if self.chance(0.4):
            sequence.append({"variables": {"answer": {"given": "{{ given }}"}}})
            sequence.append({"stop": "Done", "response_variable": "answer"})
            more["response_variable"] = self.variable(place)
        return [{"action": f"script.{name}", "data": data} | more]

    def turn_on(self, place):
        lane = f"{place.lane}_{self.name('t')}{place.rounds.replace('.', 'r')}"
        lane += "x{{ at | slugify | replace('_', 'x') }}"
        name, _, data = self.new_script(place, lane, crowded=True, excused=False)
        return [
            {
                "action": "script.turn_on",
                "target": {"entity_id": f"script.{name}"},
                "data": {"variables": data},
            }
        ]


def generate(seed, second=1, answers=True):
    """Return the program of a seed. Without `answers`, all its waits time out."""
    return _Writer(seed, second, answers).write()
