"""A destination, devices and a witness, which know the truth and none of the rules.

An operation is known by its idempotency key, and a step by its place: a tuple of the
positions, branches and rounds that lead to the step.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from custom_components.run_once.core.catalog.kinds import Kind
from custom_components.run_once.core.model.records import Verification

from .model_programs import DEVICES, Automation

EPOCH = 1_800_000_000.0
_SLACK = 0.01


@dataclass(eq=False)
class Order:
    """A delivery, or a person's replay of one."""

    number: int
    automation: Automation
    key: str
    # The furthest that the wall clock had been when the delivery first arrived.
    arrived: float
    replayed: bool = False
    # Its place among those that keep their order. None if it went ahead without.
    turn: int | None = None
    called: bool = False


@dataclass(frozen=True)
class Effect:
    """One step's call that takes effect, now or later."""

    operation: str
    # By the wall clock, and by the true time.
    began: float
    lands: float


@dataclass
class Device:
    """An entity that may be away, or take commands and not obey."""

    state: str = "off"
    away: bool = False
    deaf: bool = False
    # The last setting that reached the device, which it may yet obey.
    heard: str | None = None
    # The last setting that a step gave, until it is obeyed: its goal and its step.
    owed: tuple | None = None


@dataclass
class Story:
    """What has happened to an operation."""

    # The finished steps and the chosen ways that the store has been told of.
    finished: set = field(default_factory=set)
    chosen: dict = field(default_factory=dict)
    # Each way that any run has chosen, by the place of its `if` or its loop.
    ways: dict = field(default_factory=lambda: defaultdict(set))
    # The steps whose failure `continue_on_error` has accepted.
    excused: set = field(default_factory=set)
    # A step has had an effect.
    acted: bool = False
    # The latest attempt, and when that began.
    attempt: int = 0
    began: float = 0
    # When its latest wait ends, and the crashes since a step last ended.
    wakes: float = 0
    crashes: int = 0

    def begin_anew(self):
        self.finished, self.chosen = set(), {}

    def covers(self, nodes, is_done, outer=()):
        """Whether every effect is done on a way that the operation has chosen."""
        return all(
            self._covers(node, is_done, (*outer, index))
            for index, node in enumerate(nodes)
        )

    def _covers(self, node, is_done, place):
        if place in self.excused or not any(map(is_effect, node.walk())):
            return True
        if not node.blocks:
            return is_done(node, place)
        ways = [self.chosen[place]] if place in self.chosen else self.ways[place]
        return any(
            all(
                self.covers(nodes, is_done, (*place, name))
                for name, nodes in blocks_of(node, way)
            )
            for way in ways
        )


def is_effect(node):
    return node.kind in (Kind.ONCE, Kind.SETTING)


def blocks_of(node, way):
    """Return the blocks that a step takes, given its branch or its count of rounds."""
    if node.type == "repeat":
        ((name, nodes),) = node.blocks
        return [(f"{name}#{index + 1}", nodes) for index in range(way)]
    return [it for it in node.blocks if way in (None, it[0])]


@dataclass
class World:
    """Its assertions are the promises."""

    # True time only goes forward. The wall clock is so far behind it.
    time: float = EPOCH
    behind: float = 0
    furthest: float = EPOCH
    devices: dict = field(default_factory=lambda: {it: Device() for it in DEVICES})
    # By key and place.
    effects: dict = field(default_factory=lambda: defaultdict(list))
    # By operation. Those that are owed must not be lost.
    stories: dict = field(default_factory=lambda: defaultdict(Story))
    orders: dict = field(default_factory=dict)
    owed: set = field(default_factory=set)
    unwanted: set = field(default_factory=set)
    # Those that a person has called off, until a replay or a delivery wants them.
    called_off: set = field(default_factory=set)
    # When each key was last recorded as done.
    done: dict = field(default_factory=dict)
    # For each scope in order: the latest turn that has called, and the latest start.
    turns: dict = field(default_factory=dict)
    started: dict = field(default_factory=dict)
    count: int = 0
    notes: list = field(default_factory=list)
    # How often each situation has come up, which shows that a promise was tried.
    seen: Counter = field(default_factory=Counter)

    @property
    def now(self):
        return self.time - self.behind

    def note(self, text):
        self.notes.append((self.now - EPOCH, text))

    def pass_time(self, seconds):
        self.time += seconds
        self.furthest = max(self.furthest, self.now)

    def arrive(self, automation, key=None):
        """Return the order of a new delivery."""
        self.count += 1
        self.pass_time(0.01)
        own = f"own {self.count}" if automation.policy.own_key else automation.name
        return Order(self.count, automation, key or own, self.furthest, turn=self.count)

    def replay(self, operation, *, had_key, keeps_turn):
        """Note a replay, which is a new order."""
        first = self.orders[operation]
        self.called_off.discard(operation)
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
        self.owed.add(operation)
        self.called_off.discard(operation)
        self.stories[operation].crashes = 0

    def is_settled(self, operation):
        """Never lost: whether an operation may be neither open nor in a letter."""
        order = self.orders[operation]
        # A check cannot tell whose effect it has found.
        checked = order.automation.policy.verification is not Verification.NONE

        def is_done(node, place):
            effects = self.effects[order.key, place]
            return any(checked or it.operation == operation for it in effects)

        return operation in self.unwanted or self.stories[operation].covers(
            order.automation.steps, is_done
        )

    def finds(self, operation, order, *, everything):
        """Look for the effects at the destination, as a verification would."""
        story = self.stories[operation]

        def is_there(node, place):
            effects = self.effects[order.key, place]
            # A device that has missed its call gets that call without the check.
            left_to_device = node.kind is Kind.SETTING or place in story.finished
            unseen = node.device and left_to_device and not everything
            return unseen or any(it.lands <= self.time for it in effects)

        return story.covers(order.automation.steps, is_there)

    def begin(self, operation, order, attempt, *, finishing):
        """Never too soon after another start."""
        story, automation = self.stories[operation], order.automation
        if attempt == story.attempt:
            return
        story.attempt, story.began = attempt, self.now
        if (
            (interval := automation.policy.min_interval)
            and order.turn
            and not finishing
        ):
            apart = self.now - self.started.get(automation.scope, 0)
            assert apart >= interval - _SLACK, "Two starts came too close"
            self.started[automation.scope] = self.now

    def take_step(self, operation, place):
        """Never a finished step again."""
        finished = self.stories[operation].finished
        assert place not in finished, f"The finished step {place} was repeated"

    def take_way(self, operation, node, place, way):
        """Never another branch, or another count of rounds, than the first time."""
        story = self.stories[operation]
        self.seen[f"a resume in {node.type}"] += place in story.chosen
        assert story.chosen.get(place, way) == way, f"{place} went another way"

    def call(self, order):
        """Never out of order."""
        scope = order.automation.scope
        if order.automation.policy.in_order and order.turn:
            assert order.turn >= self.turns.get(scope, 0), "A later one went first"
            self.turns[scope] = order.turn

    def commit(self, operation, order, place, began, delay=0):
        """Never twice: note the effect of a once call."""
        policy, earlier = order.automation.policy, self.effects[order.key, place]
        if not (policy.safe_to_repeat or policy.always_finish):
            # A run that outlasts its key may find that a new operation has it.
            straggler = began + policy.ttl <= self.furthest
            redone = order.replayed and self.done.get(order.key, 0) > order.arrived
            since = order.arrived if redone else self.furthest
            for it in earlier:
                assert it.operation != operation, f"An operation acted twice at {place}"
                expired = it.began + policy.ttl <= since
                assert expired or straggler, "A key acted twice before it expired"
        earlier.append(Effect(operation, began, self.time + delay))

    def state_of(self, name):
        device = self.devices[name]
        return None if device.away else (device.state, {})

    def give(self, name, goal, operation, place):
        """Note a step's setting, which makes the one before it needless."""
        self.let_off(device := self.devices[name])
        device.owed = goal, operation, place
        self.look_at(device)

    def reach(self, name, goal):
        """Let a setting reach its device."""
        device = self.devices[name]
        device.heard = goal
        if not device.deaf:
            device.state = goal
        self.look_at(device)

    def look_at(self, device):
        if device.owed and device.owed[0] == device.state:
            self.let_off(device)

    def let_off(self, device):
        if device.owed:
            _, (operation, key), place = device.owed
            self.effects[key, place].append(Effect(operation, self.now, self.time))
        device.owed = None
