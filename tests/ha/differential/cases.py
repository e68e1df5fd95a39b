"""One copy of a generated automation: how it is protected, and what it has done."""

from dataclasses import dataclass, field
from itertools import count
import json

from tests.configs import claim, on_event

from .programs import COPY, Program

PROTECTED = ("claim", "key", "label")
# The call does not arrive, and says so by an error or in the log.
CLEAN = ("refused", "logged")
# No answer comes. Only the call that is "lost" has not arrived.
DOUBTFUL = ("in doubt", "logged in doubt", "lost")

_NUMBERS = count()


@dataclass(frozen=True)
class Effect:
    """A call that has arrived. Two are equal if they are the same call, whenever."""

    id: str
    action: str
    lane: str
    sees: str
    at: float = field(compare=False)
    # It takes time, and an error of it does not stop its run.
    slow: bool = field(compare=False)
    excused: bool = field(compare=False)
    # It always raises an error.
    broken: bool = field(compare=False)
    # Its response goes into a variable.
    answers: bool = field(compare=False)

    @classmethod
    def of(cls, case, action, data, at=0, answers=False):
        """Return a call with this data, without the name of its case."""
        id_, lane, sees = (
            it.replace(case.name, "")
            for it in (data["id"], data["lane"], json.dumps(data["sees"]))
        )
        flags = (data.get(it, False) for it in ("slow", "excused", "broken"))
        return cls(id_, action, lane, sees, at, *flags, answers)


@dataclass
class Case:
    """Times are in seconds since its first trigger."""

    program: Program
    form: str
    triggers: tuple = (0,)
    # How a call fails the first time that it is made, by its id.
    failures: dict = field(default_factory=dict)
    # When Home Assistant goes down.
    down_at: float | None = None
    name: str = field(default_factory=lambda: f"case{next(_NUMBERS):07}")

    began: float = 0
    effects: list = field(default_factory=list)
    # The id of each call that was begun, and the once-steps that left a doubt.
    tried: list = field(default_factory=list)
    doubtful: list = field(default_factory=list)
    # Its letters and effects when it came to rest by itself, and whether a person
    # then saw to those letters.
    letters: list = field(default_factory=list)
    alone: list = field(default_factory=list)
    seen_to: bool = False
    rewound: bool = False
    # When its steps began.
    steps_at: set = field(default_factory=set)

    def _named(self, config):
        return json.loads(json.dumps(config).replace(COPY, self.name))

    def automation(self):
        program = self.program
        head = claim() if self.form in ("key", "claim") else []
        if self.form == "claim":
            del head[0]["data"]
        return {
            "id": self.name,
            "alias": self.name,
            "mode": program.mode,
            "max": program.max,
            "triggers": on_event(self.name),
            "variables": program.variables,
            "actions": head + self._named(program.actions),
        }

    def scripts(self):
        return self._named(self.program.scripts)

    def __str__(self):
        return (
            f"seed {self.program.seed}, {self.form}, {self.program.mode}, triggers "
            f"{self.triggers}, failures {self.failures}, down at {self.down_at}"
        )
