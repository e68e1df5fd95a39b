"""A destination and a witness, which know the truth and nothing of the rules."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field

from custom_components.run_once.core.catalog.kinds import Kind
from custom_components.run_once.core.model.records import Policy, Verification

EPOCH = 1_800_000_000.0
REPLAY_TIME = 120
_SLACK = 0.01


@dataclass(frozen=True)
class Step:
    """A call, or a delay."""

    action: str
    kind: Kind = Kind.READ
    delay: float = 0


READ = Step("weather.get_forecasts")
LIGHT = Step("light.turn_on", Kind.SETTING)
SHUT = Step("valve.close_valve", Kind.SETTING)
POST = Step("rest_command.post", Kind.ONCE)
MESSAGE = Step("notify.phone", Kind.ONCE)


@dataclass(frozen=True, eq=False)
class Automation:
    """What a user wrote. Its name is its one key, unless each run has its own."""

    name: str
    scope: str
    policy: Policy
    steps: tuple[Step, ...]
    redeliverable: bool = True

    def __str__(self):
        usual = asdict(Policy())
        unusual = {k: v for k, v in asdict(self.policy).items() if v != usual[k]}
        steps = [it.delay or it.action for it in self.steps]
        return f"{self.name} in {self.scope}, {self.redeliverable}: {steps} {unusual}"


@dataclass(eq=False)
class Order:
    """A delivery, or a person's replay of one."""

    number: int
    automation: Automation
    key: str
    # When its time began to count.
    since: float
    # The furthest that the wall clock had been when the delivery first arrived.
    arrived: float
    replayed: bool = False
    # Its place among those that keep their order. None if it went ahead without.
    turn: int | None = None
    called: bool = False


@dataclass(frozen=True)
class Effect:
    """One step's call that the destination commits, now or later."""

    operation: str
    # By the wall clock, and by the true time.
    began: float
    lands: float


@dataclass
class World:
    """Its assertions are the promises. It knows operations by idempotency key."""

    # True time only goes forward. The wall clock is so far behind it.
    time: float = EPOCH
    behind: float = 0
    furthest: float = EPOCH
    # By key and step.
    effects: dict[tuple, list[Effect]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # For each operation: its latest order, how many of its steps are wanted, and
    # when its latest delay ends.
    orders: dict[str, Order] = field(default_factory=dict)
    owed: dict[str, int] = field(default_factory=dict)
    wakes: dict[str, float] = field(default_factory=dict)
    # The number of each operation's latest attempt, and when that began.
    attempts: dict[str, tuple[int, float]] = field(default_factory=dict)
    # When each key was last recorded as done.
    done: dict[str, float] = field(default_factory=dict)
    # For each subject, the orders that have got an operation.
    rivals: dict[str, list[Order]] = field(default_factory=lambda: defaultdict(list))
    # For each scope in order: the latest turn that has called, and the latest start.
    turns: dict[str, int] = field(default_factory=dict)
    started: dict[str, float] = field(default_factory=dict)
    # When a run last began or ended, which is all that those in a queue wait for.
    moved: float = 0
    # How many orders have come, and how many before the clock last stepped back.
    count: int = 0
    stepped_after: int = 0
    notes: list[tuple[float, object]] = field(default_factory=list)

    @property
    def now(self):
        return self.time - self.behind

    def note(self, text):
        self.notes.append((self.now - EPOCH, text))

    def pass_time(self, seconds):
        self.time += seconds
        self.furthest = max(self.furthest, self.now)

    def step_back(self, seconds):
        self.note(f"the clock steps back {seconds} s")
        self.behind += seconds
        if seconds:
            self.stepped_after = self.count

    def arrive(self, automation, key=None):
        """Return the order of a new delivery."""
        self.count += 1
        self.pass_time(0.01)
        own = f"own {self.count}" if automation.policy.own_key else automation.name
        return Order(
            self.count, automation, key or own, self.now, self.furthest, turn=self.count
        )

    def replay(self, operation, *, had_key, keeps_turn):
        """Note a replay, which is a new order with a new deadline."""
        first = self.orders[operation]
        order = self.arrive(first.automation, first.key)
        order.replayed = True
        if keeps_turn:
            order.turn = first.turn
        if had_key:
            # Without a key, nothing ties it to what has been done in the meantime.
            order.arrived = first.arrived
            self.take_on(operation, order)
        self.orders[operation] = order

    def take_on(self, operation, order):
        """Note that an operation answers for an order, and so must not be lost."""
        self.orders[operation] = order
        self.owed.setdefault(operation, len(order.automation.steps))
        self.name_subject(order)

    def name_subject(self, order):
        if subject := order.automation.policy.subject:
            self.rivals[subject].append(order)

    def want_only(self, operation, steps):
        if operation in self.owed or operation not in self.orders:
            self.owed[operation] = min(self.owed.get(operation, steps), steps)

    def _is_replaced(self, order, *, surely):
        """Only the wall clock can place an order that was held up before its claim."""
        others = [
            it
            for it in self.rivals.get(order.automation.policy.subject, ())
            if it is not order
        ]
        if any(it.number <= self.stepped_after for it in (order, *others)):
            return bool(others) and not surely
        newest = max(others, key=lambda it: it.number, default=order)
        return newest.number > order.number and not (surely and newest.key == order.key)

    def is_settled(self, operation):
        """Never lost: whether an operation may be neither open nor in a letter."""
        order = self.orders[operation]
        automation = order.automation
        # A check cannot tell whose effect it has found.
        checked = automation.policy.verification is not Verification.NONE
        return self._is_replaced(order, surely=False) or all(
            step.kind is Kind.READ
            or any(
                checked or it.operation == operation
                for it in self.effects[order.key, index]
            )
            for index, step in enumerate(automation.steps[: self.owed[operation]])
        )

    def begin(self, operation, order, attempt, *, finishing):
        """Never after a newer command, and never too soon after another start."""
        automation, policy = order.automation, order.automation.policy
        if not finishing:
            assert not self._is_replaced(order, surely=True), "A newer command came"
        if attempt == self.attempts.get(operation, (0,))[0]:
            return
        self.attempts[operation] = (attempt, self.now)
        if policy.min_interval and order.turn and not finishing:
            apart = self.now - self.started.get(automation.scope, 0)
            assert apart >= policy.min_interval - _SLACK, "Two starts came too close"
            self.started[automation.scope] = self.now

    def admit(self, order):
        """Note that an order's claim is granted, which ends its wait for a turn."""
        policy = order.automation.policy
        if policy.in_order or policy.max_parallel or order.replayed:
            order.since = max(order.since, min(self.moved, self.furthest))
        self.move(policy)

    def move(self, policy):
        self.moved = max(self.moved, self.now + policy.min_interval)

    def call(self, operation, order, step, claimed_at):
        """Never late by surprise, and never out of order."""
        scope, policy = order.automation.scope, order.automation.policy
        limit = policy.give_up_after or (3600 if step is MESSAGE else 120)
        if policy.breaker and policy.give_up_after is None:
            # It may have waited out one cooldown.
            limit += 300
        limit = max(limit, REPLAY_TIME if order.replayed else 0)
        woke = self.wakes.get(operation, 0)
        if not (policy.always_finish or (woke and step is SHUT)):
            assert claimed_at <= max(order.since, woke) + limit + _SLACK, "It was late"
        if policy.in_order and order.turn:
            assert order.turn >= self.turns.get(scope, 0), "It was overtaken"
            self.turns[scope] = order.turn

    def commit(self, operation, order, index, began, delay):
        """Never twice."""
        policy, earlier = order.automation.policy, self.effects[order.key, index]
        harmless = policy.safe_to_repeat or policy.always_finish
        if order.automation.steps[index].kind is Kind.ONCE and not harmless:
            # A run that outlasts its key may find that a new operation has it.
            straggler = began + policy.ttl <= self.furthest
            redone = order.replayed and self.done.get(order.key, 0) > order.arrived
            since = order.arrived if redone else self.furthest
            for it in earlier:
                assert it.operation != operation, "An operation acted twice"
                expired = it.began + policy.ttl <= since
                assert expired or straggler, "A key acted twice before it expired"
        earlier.append(Effect(operation, began, self.time + delay))

    def finds(self, order, kinds):
        """Check for the effect of each step of some kinds, as a verification would."""
        return all(
            any(it.lands <= self.time for it in self.effects[order.key, index])
            for index, step in enumerate(order.automation.steps)
            if step.kind in kinds
        )
