"""A destination and a witness, which know the truth and nothing of the rules."""

from dataclasses import asdict, dataclass, field

from custom_components.run_once.core.models import Policy

EPOCH = 1_800_000_000.0
REPLAY_TIME = 120


@dataclass(frozen=True)
class Automation:
    """What a user wrote. Each has one key, so that deliveries collide."""

    key: str
    policy: Policy
    steps: int
    checkpoints: bool
    redeliverable: bool

    def __str__(self):
        usual = asdict(Policy(breaker=self.policy.breaker))
        unusual = {k: v for k, v in asdict(self.policy).items() if v != usual[k]}
        return str(asdict(self) | {"policy": unusual})


@dataclass(eq=False)
class Command:
    """A delivery, or a person's replay of one."""

    number: int
    automation: Automation
    deadline: float
    # The furthest that the wall clock had been when the delivery first arrived.
    arrived: float
    replayed: bool = False
    taken_on: bool = False


@dataclass(frozen=True)
class Effect:
    """One step's call that the destination commits, now or later."""

    key: str
    step: int
    operation: str
    # By the wall clock, and by the true time.
    began: float
    lands: float


@dataclass
class World:
    """Its assertions are the promises."""

    # True time only goes forward. The wall clock is so far behind it.
    time: float = EPOCH
    behind: float = 0
    furthest: float = EPOCH
    effects: list[Effect] = field(default_factory=list)
    commands: dict[str, Command] = field(default_factory=dict)
    newest: dict[str, Command] = field(default_factory=dict)
    # Operations and keyless deliveries that have to end done or in a letter.
    owed: dict[str, str] = field(default_factory=dict)
    # When each key was last recorded as done.
    done: dict[str, float] = field(default_factory=dict)
    journal: list[tuple[float, object]] = field(default_factory=list)
    unordered: set[Command] = field(default_factory=set)
    # How many commands have come, and how many before the latest step back.
    count: int = 0
    stepped_after: int = 0

    @property
    def now(self):
        return self.time - self.behind

    def note(self, text):
        self.journal.append((self.now - EPOCH, text))

    def pass_time(self, seconds):
        self.time += seconds
        self.furthest = max(self.furthest, self.now)

    def _count(self):
        self.count += 1
        self.pass_time(0.01)

    def arrive(self, automation):
        """Return the id of a new delivery."""
        self._count()
        deadline = self.now + automation.policy.give_up_after
        command = Command(self.count, automation, deadline, self.furthest)
        self.commands[id_ := f"d{self.count}"] = command
        return id_

    def replay(self, letter_id, delivery_id, *, had_key):
        """Note a replay, which is a new command with a new deadline."""
        first = self.commands[delivery_id]
        self._count()
        deadline = self.now + max(first.automation.policy.give_up_after, REPLAY_TIME)
        # Without a key, nothing ties it to what has been done in the meantime.
        arrived = first.arrived if had_key else self.furthest
        self.commands[letter_id] = Command(
            self.count, first.automation, deadline, arrived, replayed=had_key
        )

    def step_back(self, seconds):
        self.note(f"the clock steps back {seconds} s")
        self.behind += seconds
        if seconds:
            self.stepped_after = self.count

    def take_on(self, delivery_id, *, held_up=False):
        """Note that a command has got an operation."""
        command = self.commands[delivery_id]
        if (subject := command.automation.policy.subject) is None or command.taken_on:
            return
        command.taken_on = True
        rivals = (command, self.newest.get(subject, command))
        self.newest[subject] = max(rivals, key=lambda it: it.number)
        if held_up and any(it.number <= self.stepped_after for it in rivals):
            # Only the wall clock can place a command that was held up before its claim.
            self.unordered.add(command)

    def begin_acting(self, delivery_id):
        """Never late by surprise."""
        command = self.commands[delivery_id]
        assert self.now <= command.deadline + 0.01, "It acted after its deadline"
        newest = self.newest.get(command.automation.policy.subject, command)
        if newest.automation is not command.automation and self.unordered.isdisjoint(
            (command, newest)
        ):
            assert newest.number < command.number, "It acted after a newer command"

    def commit(self, delivery_id, operation, step, began, delay=0):
        """Never twice."""
        command = self.commands[delivery_id]
        key, policy = command.automation.key, command.automation.policy
        harmless = policy.safe_to_repeat or policy.always_finish
        # A run that outlasts its key may find that a new operation has it.
        straggler = began + policy.ttl <= self.furthest
        since = command.arrived if self.redone(command) else self.furthest
        for earlier in self.effects:
            if (earlier.key, earlier.step) == (key, step) and not harmless:
                assert earlier.operation != operation, "An operation acted twice"
                expired = earlier.began + policy.ttl <= since
                assert expired or straggler, "A key acted twice before it expired"
        self.effects.append(Effect(key, step, operation, began, self.time + delay))

    def redone(self, command):
        """Whether a replay comes after its key was recorded as done."""
        done_at = self.done.get(command.automation.key, 0)
        return command.replayed and done_at > command.arrived

    def finds(self, automation):
        """Look for the last step's effect, as a verification would."""
        return any(
            (effect.key, effect.step) == (automation.key, automation.steps - 1)
            and effect.lands <= self.time
            for effect in self.effects
        )
