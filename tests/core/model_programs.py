"""The automations of the model test, which a random generator writes."""

from dataclasses import asdict, dataclass, replace

from custom_components.run_once.core.catalog.kinds import Kind
from custom_components.run_once.core.model.records import Policy, Verification

BREAKER = "breaker"
DEVICES = ("switch.a", "switch.b", "switch.c", "button.bell")


@dataclass(frozen=True, eq=False)
class Node:
    """A step as it is written."""

    type: str = "call_service"
    action: str | None = None
    # None for a step that is no effect and no read.
    kind: Kind | None = None
    device: str | None = None
    delay: float = 0
    # Lists of steps, each with its name.
    blocks: tuple[tuple[str, tuple[Node, ...]], ...] = ()
    continue_on_error: bool = False

    def __repr__(self):
        what = self.device or self.delay or dict(self.blocks) or ""
        return f"{self.action or self.type}{'?' * self.continue_on_error} {what}"

    def walk(self):
        yield self
        for _, nodes in self.blocks:
            for node in nodes:
                yield from node.walk()

    @property
    def goal(self):
        """The state that a setting asks of its device."""
        return self.action.rpartition("_")[2] if self.kind is Kind.SETTING else None


POST = Node(action="rest_command.post", kind=Kind.ONCE)
CLAIM = Node(action="run_once.claim")
VERIFY = Node("verification")
COMPLETE = Node(action="run_once.complete")
_SIMPLE = (
    *[POST] * 5,
    *[Node(action="notify.phone", kind=Kind.ONCE)] * 2,
    *[Node(action="weather.get_forecasts", kind=Kind.READ)] * 2,
    Node(action="button.press", kind=Kind.ONCE, device=DEVICES[-1]),
    *(
        Node(action=f"switch.turn_{state}", kind=Kind.SETTING, device=device)
        for state in ("on", "off")
        for device in DEVICES[:-1]
    ),
    *(Node("delay", delay=seconds) for seconds in (5, 5, 300)),
)
_BLOCKS = {
    "if": ("then", "else"),
    "repeat": ("repeat/sequence",),
    "parallel": ("parallel/0", "parallel/1"),
}


@dataclass(frozen=True, eq=False)
class Automation:
    """What a user wrote. Its name is its one key, unless each run has its own."""

    name: str
    scope: str
    policy: Policy
    steps: tuple[Node, ...]
    redeliverable: bool = True

    def __str__(self):
        usual = asdict(Policy())
        unusual = {k: v for k, v in asdict(self.policy).items() if v != usual[k]}
        where = f"{self.name} in {self.scope}, {self.redeliverable}"
        return f"{where}: {self.steps} {unusual}"


def _write_steps(luck, depth):
    count = luck.randint(1, 2 if depth else 4)
    return tuple(_write_step(luck, depth) for _ in range(count))


def _write_step(luck, depth):
    node = luck.choice(_SIMPLE)
    if luck.random() < (0.35, 0.2, 0)[depth]:
        type_ = luck.choice(["if", "if", "repeat", "repeat", "parallel"])
        blocks = tuple((it, _write_steps(luck, depth + 1)) for it in _BLOCKS[type_])
        node = Node(type_, blocks=blocks)
    # The model has no errors that are ignored only after other branches have ended.
    if luck.random() < 0.1 and all(it.type != "parallel" for it in node.walk()):
        return replace(node, continue_on_error=True)
    return node


def write_automation(luck, name):
    def one_of(*values):
        return luck.choice(values)

    def seldom(chance):
        return luck.random() < chance

    policy = Policy(
        breaker=one_of(BREAKER, None, None),
        ttl=one_of(24 * 3600, 24 * 3600, 100),
        retries=one_of(None, None, 3, 1, 0),
        backoff=one_of(1, 4),
        safe_to_repeat=seldom(0.1),
        verify_timeout=one_of(5, 30),
    )
    if seldom(0.1):
        policy.lease = 60
        policy.verification = one_of(Verification.NONE, Verification.CALLER)
        return Automation(name, "calls", policy, (POST,))
    steps = _write_steps(luck, 0)
    if any(POST in it.walk() for it in steps) and seldom(0.4):
        policy.verification = Verification.GUIDED
        steps = (CLAIM, *steps, VERIFY, COMPLETE)
    elif seldom(0.2):
        steps = (CLAIM, *steps)
    policy.own_key, policy.always_finish = seldom(0.3), seldom(0.08)
    if policy.breaker:
        policy.hold, policy.outlast = seldom(0.5), seldom(0.1)
        policy.max_parallel = one_of(None, None, 1)
    if seldom(0.25):
        policy.in_order, policy.min_interval = True, one_of(0, 20)
        return Automation(name, f"every {policy.min_interval}", policy, steps)
    return Automation(name, "any order", policy, steps, not seldom(0.1))
