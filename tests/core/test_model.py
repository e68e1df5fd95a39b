"""Never twice, never silently lost and never late, whatever happens in whatever order.

Each run tries the same histories. For others, and more of them:

    MODEL_SEED=1 MODEL_ROUNDS=2000 scripts/test tests/core/test_model.py --timeout 0
"""

from contextlib import closing
from functools import partial
import os
import sys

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
ROUNDS = int(os.environ.get("MODEL_ROUNDS", "80"))
SETTINGS = settings(
    max_examples=3,
    stateful_step_count=30,
    database=None,
    deadline=None,
    # A shorter history meets other luck, so shrinking would take minutes.
    phases=[Phase.generate],
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
BREAKER = "breaker"


def write_automation(luck, key):
    def one_of(*values):
        return luck.choice(values)

    detached = luck.random() < 0.15
    steps = one_of(1, 1, 1, 2)
    verification = one_of(Verification.GUIDED, Verification.GUIDED, *Verification)
    if detached:
        steps, verification = 1, one_of(Verification.NONE, Verification.CALLER)
    policy = Policy(
        breaker=BREAKER,
        ttl=one_of(24 * 3600, 24 * 3600, 100),
        lease=60 if detached else None,
        retries=one_of(3, 3, 1, 0),
        backoff=one_of(1, 4),
        safe_to_repeat=luck.random() < 0.1,
        verification=verification,
        verify_timeout=one_of(5, 30),
        give_up_after=one_of(120, 10, 1000, 1000),
        hold=one_of(True, False),
        outlast=luck.random() < 0.1,
        max_parallel=one_of(None, None, 1),
        always_finish=not detached and luck.random() < 0.1,
        subject=one_of(None, None, "cover", "cover", "gate"),
        single_effect=steps == 1 and not detached,
    )
    checkpoints = steps > 1 and one_of(True, False)
    return Automation(key, policy, steps, checkpoints, luck.random() < 0.9)


class History(RuleBasedStateMachine):
    """Hypothesis chooses what happens, and a generator that it seeds the details.

    Its own choices favour simple values, and so would seldom meet a second failure.
    """

    def __init__(self, database, connection, name):
        super().__init__()
        self.name = name
        self.make_home = partial(Home, database, connection)
        self.home = None

    @initialize(luck=st.integers(0, 2**64))
    def install(self, luck):
        self.home = self.make_home(f"{self.name}.{luck}")
        self.world, self.luck = self.home.world, self.home.luck
        self.set_breaker(threshold=self.luck.choice([5, 5, 2]), cooldown=50)

    def set_breaker(self, **values):
        def job(tx):
            breaker = use_breaker(tx, BREAKER)
            for name, value in values.items():
                setattr(breaker, name, value)
            tx.save_breaker(breaker)

        self.home.transact(job)

    def any_of(self, items):
        """Return a list of one of the items, which is empty if there are none."""
        return self.luck.sample(items, min(len(items), 1))

    @rule()
    def deliver_a_new_key(self):
        automations = self.home.automations
        key = f"key {len(automations)}"
        automations[key] = write_automation(self.luck, key)
        self.world.note(automations[key])
        self.home.deliver(automations[key], bad_key=self.luck.random() < 0.08)

    @rule()
    def deliver_again(self):
        for automation in self.any_of(list(self.home.automations.values())[-4:]):
            self.home.deliver(automation)

    @rule()
    def pass_time(self):
        self.home.schedule()
        self.world.pass_time(self.luck.choice([1, 11, 11, 61, 130, 1100, 90_000]))

    @rule()
    def step_the_clock_back(self):
        self.world.step_back(self.luck.choice([0, 0, 2, 40, 3600]))

    @rule()
    def switch_a_run_off(self):
        for run in self.any_of(self.home.runs):
            run.cut_off()
            self.home.runs.remove(run)

    @rule()
    def crash(self):
        self.home.restart(ended=True, drains=self.luck.choice([1, 2]))

    @rule()
    def go_silent(self):
        self.home.restart(ended=False)

    @rule()
    def see_to_a_letter(self):
        home = self.home
        for letter in self.any_of([] if home.down else home.open_letters()):
            (home.discard if self.luck.random() < 0.2 else home.replay)(letter)

    @rule()
    def tend(self):
        paused = self.luck.random() < 0.1
        self.world.note(f"paused: {paused}")
        self.set_breaker(paused=paused)
        ids = [operation_id(SCOPE, key) for key in self.home.automations]
        self.home.transact(partial(letters.purge, operation_ids=ids))

    def move_on(self):
        """Take the next step of a healthy instance. Return false if there is none."""
        home, luck = self.home, self.luck
        if home.down and luck.random() < 0.5:
            home.recover()
        # A silent instance must often sleep through what the next one does.
        awake = [it for it in home.runs if not it.silenced or luck.random() < 0.1]
        if awake and luck.random() < 0.8:
            home.proceed(luck.choice(awake))
        elif home.tickets:
            home.redeliver()
        else:
            next_at = home.schedule()
            if all(it.silenced for it in home.runs) and not (home.tickets or home.down):
                if next_at is None:
                    return False
                self.world.pass_time(max(next_at - self.world.now, 0))
        return True

    @rule()
    def carry_on(self):
        """Go on through retries and waits, with anything else coming in between."""
        upsets = (
            *[self.deliver_again, self.see_to_a_letter] * 3,
            *[self.deliver_a_new_key, self.crash, self.go_silent] * 2,
            *(self.pass_time, self.switch_a_run_off),
        )
        for _ in range(25):
            if self.luck.random() < 0.3:
                self.luck.choice(upsets)()
            elif not self.move_on():
                self.deliver_a_new_key()

    @rule()
    def strike_an_attempt(self):
        """Cut a new key's run off around its call, and follow that key for a while."""
        home, luck = self.home, self.luck
        self.deliver_a_new_key()
        *_, automation = home.automations.values()
        for run in [it for it in home.runs if it.automation is automation]:
            if luck.random() < 0.7:
                home.proceed(run)
            if automation.policy.lease:
                self.world.pass_time(automation.policy.lease)
        luck.choice([self.crash, self.go_silent, self.switch_a_run_off])()
        for _ in range(2):
            for _ in range(8):
                self.move_on()
            home.deliver(automation)

    @rule()
    def replay_after_expiry(self):
        home = self.home
        for letter in self.any_of([it for it in home.open_letters() if it.key]):
            self.world.pass_time(letter.policy.ttl)
            home.deliver(home.automations[letter.key])
            for _ in range(8):
                self.move_on()
            if not home.down:
                home.replay(letter)
                for _ in range(8):
                    self.move_on()

    @invariant()
    def nothing_is_lost(self):
        kept = [*self.home.open_work(), *self.home.open_letters()]
        names = {it.progress.idempotency_key for it in kept} | {it.id for it in kept}
        lost = [id_ for name, id_ in self.world.owed.items() if name not in names]
        assert not lost, "A delivery is neither done, nor open, nor in a letter"

    @rule()
    def all_work_ends(self):
        """Left alone, nothing waits for ever except clean-up."""
        for _ in range(2000):
            if all(it.work.finishing for it in self.home.open_work()):
                return
            self.move_on()
        raise AssertionError("Work waits for ever")

    def teardown(self):
        if self.home is not None and sys.exception() is not None:
            note("\n".join(f"{at:9.2f} {what}" for at, what in self.world.journal))


# Hypothesis miscounts the references to its own generator on Python 3.14.
@pytest.mark.filterwarnings("ignore:It looks like `register_random`")
def test_the_promises_hold_through_any_history(tmp_path):
    database = SQLite(tmp_path / "run_once.db")
    with closing(database.connect(write=True)) as connection:
        # A crash here loses no commit, so a sync would only take time.
        connection.exec_driver_sql("PRAGMA synchronous=OFF")
        migrate(connection)
        for number in range(ROUNDS):
            # In one long run, most examples would be variations with the same luck.
            name = f"{SEED}.{number}"
            history = seed(name)(lambda name=name: History(database, connection, name))
            run_state_machine_as_test(history, settings=SETTINGS)
