"""Never twice, never silently lost and never late, whatever happens in whatever order.

Each run tries the same histories. For others, and more of them:

    MODEL_SEED=1 MODEL_EXAMPLES=5000 scripts/test tests/core/test_model.py --timeout 0
"""

from contextlib import closing
from functools import partial
import os

from hypothesis import HealthCheck, Phase, note, seed, settings, strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
import pytest

from custom_components.run_once.core import letters
from custom_components.run_once.core.keys import operation_id
from custom_components.run_once.core.models import Policy, Verification
from custom_components.run_once.core.transitions import use_breaker
from custom_components.run_once.store.databases import SQLite
from custom_components.run_once.store.migrations import migrate

from .model_home import SCOPE, Home
from .model_world import Automation

SEED = int(os.environ.get("MODEL_SEED", "0"))
EXAMPLES = int(os.environ.get("MODEL_EXAMPLES", "100"))
BREAKER = "breaker"

rarely = st.sampled_from([False] * 5 + [True])
any_of = st.integers(0, 5)


@st.composite
def automations(draw, key):
    def one_of(*values):
        return draw(st.sampled_from(values))

    detached = draw(rarely)
    steps = one_of(1, 1, 2)
    verification = one_of(Verification.GUIDED, *Verification)
    if detached:
        steps, verification = 1, one_of(Verification.NONE, Verification.CALLER)
    policy = Policy(
        breaker=BREAKER,
        ttl=one_of(24 * 3600, 24 * 3600, 100),
        lease=60 if detached else None,
        retries=one_of(3, 1, 0),
        backoff=one_of(1, 4),
        safe_to_repeat=draw(rarely),
        verification=verification,
        verify_timeout=one_of(5, 30),
        give_up_after=one_of(120, 10, 1000),
        hold=draw(st.booleans()),
        outlast=draw(rarely),
        max_parallel=one_of(None, None, 1),
        always_finish=not detached and draw(rarely),
        subject=one_of(None, "cover", "cover"),
        single_effect=steps == 1 and not detached,
    )
    checkpoints = steps > 1 and draw(st.booleans())
    return Automation(key, policy, steps, checkpoints, redeliverable=not draw(rarely))


def pick(items, index):
    """Return one of the items in a list, which is empty if there are none."""
    return [items[index % len(items)]] if items else []


class History(RuleBasedStateMachine):
    def __init__(self, database, connection):
        super().__init__()
        self.make_home = partial(Home, database, connection)
        self.home = None

    @initialize(
        written=st.tuples(*map(automations, "abc")),
        luck=st.integers(0, 2**32),
        threshold=st.sampled_from([5, 2, 1]),
    )
    def install(self, written, luck, threshold):
        self.home = self.make_home(written, luck)
        self.world, self.written = self.home.world, list(written)
        self.set_breaker(threshold=threshold, cooldown=50)

    def set_breaker(self, **values):
        def job(tx):
            breaker = use_breaker(tx, BREAKER)
            for name, value in values.items():
                setattr(breaker, name, value)
            tx.save_breaker(breaker)

        self.home.transact(job)

    @rule(which=any_of, bad_key=rarely, steps=any_of)
    def deliver(self, which, bad_key, steps):
        self.home.deliver(*pick(self.written, which), bad_key=bad_key)
        self.proceed(-1, steps)

    @rule(which=any_of, steps=any_of)
    def proceed(self, which, steps):
        for run in pick(self.home.runs, which):
            for _ in range(steps):
                if not run.ended:
                    self.home.proceed(run)

    @rule(rounds=st.integers(1, 12), which=any_of)
    def carry_on(self, rounds, which):
        """Go on as a healthy instance does, through retries and waits."""
        home = self.home
        if home.down:
            home.recover()
        for _ in range(rounds):
            next_at = home.schedule()
            if home.tickets:
                home.redeliver()
            elif home.runs:
                self.proceed(which, 2)
            elif next_at is not None:
                self.world.pass_time(max(next_at - self.world.now, 0))
            elif not home.down:
                home.deliver(*pick(self.written, which))

    @rule(seconds=st.sampled_from([1, 4, 11, 31, 61, 130, 1100, 90_000]))
    def pass_time(self, seconds):
        self.home.schedule()
        self.world.pass_time(seconds)

    @rule(seconds=st.sampled_from([0, 0, 2, 40, 3600]))
    def step_the_clock_back(self, seconds):
        self.world.step_back(seconds)

    @rule(which=any_of)
    def switch_a_run_off(self, which):
        for run in pick(self.home.runs, which):
            run.cut_off()
            self.home.runs.remove(run)

    @rule(silent=rarely, drains=st.integers(1, 2))
    def crash(self, silent, drains):
        self.home.restart(ended=not silent, drains=drains)

    @rule(which=any_of, discard=rarely)
    def see_to_a_letter(self, which, discard):
        if not self.home.down:
            for letter in pick(self.home.open_letters(), which):
                (self.home.discard if discard else self.home.replay)(letter)

    @rule(paused=rarely, reset=rarely)
    def tend(self, paused, reset):
        closed = {"opened_at": None, "probe": None, "failures": 0} if reset else {}
        self.world.note(f"paused: {paused}, reset: {reset}")
        self.set_breaker(paused=paused, **closed)
        ids = [operation_id(SCOPE, it.key) for it in self.written]
        self.home.transact(partial(letters.purge, operation_ids=ids))

    @invariant()
    def nothing_is_lost(self):
        kept = [*self.home.open_work(), *self.home.open_letters()]
        names = {it.progress.idempotency_key for it in kept} | {it.id for it in kept}
        lost = [id_ for name, id_ in self.world.owed.items() if name not in names]
        assert not lost, "A delivery is neither done, nor open, nor in a letter"

    def teardown(self):
        if self.home is not None:
            note("\n".join(self.world.journal))

    @rule(now=rarely)
    def all_work_ends(self, now):
        """Left alone, nothing waits for ever except clean-up."""
        if not now:
            return
        home = self.home
        for _ in range(500):
            home.recover()
            next_at = home.schedule()
            if home.tickets:
                home.redeliver()
            elif home.runs:
                self.proceed(0, 10)
            elif all(it.work.finishing for it in home.open_work()):
                return
            else:
                self.world.pass_time(max((next_at or 0) - self.world.now, 0))
        raise AssertionError("Work waits for ever")


# Hypothesis miscounts the references to its own generator on Python 3.14.
@pytest.mark.filterwarnings("ignore:It looks like `register_random`")
def test_the_promises_hold_through_any_history(tmp_path):
    database = SQLite(tmp_path / "run_once.db")
    with closing(database.connect(write=True)) as connection:
        # A crash here loses no commit, so a sync would only take time.
        connection.exec_driver_sql("PRAGMA synchronous=OFF")
        migrate(connection)
        run_state_machine_as_test(
            seed(SEED)(lambda: History(database, connection)),
            settings=settings(
                max_examples=EXAMPLES,
                stateful_step_count=50,
                database=None,
                deadline=None,
                # A shorter history meets other luck, so shrinking would take minutes.
                phases=[Phase.generate],
                report_multiple_bugs=False,
                suppress_health_check=list(HealthCheck),
            ),
        )
