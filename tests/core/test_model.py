"""Never twice, lost, late or out of order, whatever happens and whenever.

Each run tries the same histories. For others, and more of them:

    MODEL_SEED=1 MODEL_ROUNDS=2000 scripts/test tests/core/test_model.py --timeout 0
"""

from functools import partial
import logging
import os

from custom_components.run_once.core.model.keys import operation_id
from custom_components.run_once.core.model.ledger import Instance
from custom_components.run_once.core.model.messages import How
from custom_components.run_once.core.model.records import FOREVER, Policy, Verification
from custom_components.run_once.core.rules import letters
from custom_components.run_once.core.rules.transitions import use_breaker
from custom_components.run_once.store import Transaction
from custom_components.run_once.store.databases import SQLite
from custom_components.run_once.store.migrations import migrate

from .model_home import LOST_WRITES, Home
from .model_world import LIGHT, MESSAGE, POST, READ, SHUT, Automation, Step

SEED = int(os.environ.get("MODEL_SEED", "0"))
ROUNDS = int(os.environ.get("MODEL_ROUNDS", "240"))
BREAKER = "breaker"


STEPS = (
    *(POST, POST, POST, MESSAGE, LIGHT, SHUT, READ),
    *(Step("delay", delay=seconds) for seconds in (5, 300)),
)


def write_automation(luck, name):
    def one_of(*values):
        return luck.choice(values)

    def seldom(chance):
        return luck.random() < chance

    policy = Policy(
        breaker=one_of(BREAKER, None),
        ttl=one_of(24 * 3600, 24 * 3600, 100),
        retries=one_of(None, None, 3, 1, 0),
        backoff=one_of(1, 4),
        safe_to_repeat=seldom(0.1),
        verify_timeout=one_of(5, 30),
        give_up_after=one_of(None, None, 10, 1000, 1000),
        subject=one_of(None, None, None, None, "cover", "gate"),
    )
    if seldom(0.12):
        policy.lease = 60
        policy.verification = one_of(Verification.NONE, Verification.CALLER)
        return Automation(name, "calls", policy, (POST,))
    steps = tuple(luck.choices(STEPS, k=one_of(1, 2, 3, 4)))
    if POST in steps and seldom(0.5):
        policy.verification = Verification.GUIDED
    policy.own_key, policy.always_finish = seldom(0.3), seldom(0.08)
    if policy.breaker:
        policy.hold, policy.outlast = seldom(0.5), seldom(0.1)
        policy.max_parallel = one_of(None, None, 1)
    if seldom(0.35):
        policy.in_order, policy.min_interval = True, one_of(0, 20)
        return Automation(name, f"every {policy.min_interval}", policy, steps)
    return Automation(name, "any order", policy, steps, not seldom(0.1))


class History:
    """A series of events in one home. Its seed chooses them, and all their details."""

    def __init__(self, database, connection, seed):
        self.seed = seed
        self.home = Home(database, connection, seed)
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

    def deliver_a_new_key(self):
        automations = self.home.automations
        key = f"key {len(automations)}"
        automations[key] = write_automation(self.luck, key)
        self.world.note(automations[key])
        self.home.deliver(automations[key], bad_key=self.luck.random() < 0.08)

    def deliver_again(self):
        for automation in self.any_of(list(self.home.automations.values())[-4:]):
            self.home.deliver(automation)

    def pass_time(self):
        self.home.schedule()
        self.world.pass_time(self.luck.choice([1, 11, 11, 61, 130, 1100, 90_000]))

    def step_the_clock_back(self):
        self.world.step_back(self.luck.choice([0, 0, 2, 40, 3600]))

    def switch_a_run_off(self):
        for run in self.any_of(self.home.runs):
            run.note("is cut off")
            run.cut_off(self.luck.choice([How.ENDED, How.SWITCHED_OFF]))
            self.home.runs.remove(run)

    def change_the_weather(self):
        self.home.outage = not self.home.outage and self.luck.random() < 0.7

    def crash(self):
        self.home.restart(ended=True, drains=self.luck.choice([1, 2]))

    def go_silent(self):
        self.home.restart(ended=False)

    def see_to_a_letter(self):
        home = self.home
        for letter in self.any_of([] if home.down else home.open_letters()):
            (home.discard if self.luck.random() < 0.2 else home.replay)(letter)

    def tend(self):
        paused = self.luck.random() < 0.1
        self.world.note(f"paused: {paused}")
        self.set_breaker(paused=paused)
        ids = [operation_id(it.scope, it.name) for it in self.home.automations.values()]
        self.home.transact(partial(letters.purge, operation_ids=ids))

    def move_on(self):
        """Take the next step of a healthy instance. Return false if there is none."""
        home, luck, world = self.home, self.luck, self.world
        if home.down and luck.random() < 0.5:
            home.recover()
        # A silent instance must often sleep through what the next one does.
        runs = [it for it in home.runs if not it.silenced or luck.random() < 0.1]
        awake = [it for it in runs if it.wakes_at <= world.time]
        if awake and luck.random() < 0.8:
            home.proceed(luck.choice(awake))
        elif home.tickets:
            home.redeliver()
        else:
            next_at = home.schedule()
            if not (awake or home.tickets or home.down):
                waits = [it.wakes_at - world.time for it in runs]
                waits += (
                    []
                    if next_at is None or next_at >= FOREVER
                    else [next_at - world.now]
                )
                if not waits:
                    return False
                world.pass_time(max(min(waits), 0))
        return True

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

    def strike_an_attempt(self):
        """Cut a new key's run off around its call, and follow that key for a while."""
        home, luck = self.home, self.luck
        self.deliver_a_new_key()
        *_, automation = home.automations.values()
        for run in [it for it in home.runs if it.automation is automation]:
            for _ in range(luck.randrange(5)):
                home.proceed(run)
            if automation.policy.lease:
                self.world.pass_time(automation.policy.lease)
        luck.choice([self.crash, self.go_silent, self.switch_a_run_off])()
        for _ in range(2):
            for _ in range(8):
                self.move_on()
            home.deliver(automation)

    def lose_a_claim(self):
        """Let the store fail at a claim, and again at a later step of its run."""
        home = self.home
        home.recover()
        home.lost_writes = 1
        self.deliver_a_new_key()
        runs = home.runs[-1:]
        if self.luck.random() < 0.5:
            home.lost_writes = 0
            home.recover()
            home.schedule()
            while home.tickets:
                home.redeliver()
        home.lost_writes = 1
        for run in runs * 6:
            home.proceed(run)
        home.lost_writes = LOST_WRITES

    def replay_after_expiry(self):
        home = self.home
        keyed = [it for it in home.open_letters() if it.key in home.automations]
        for letter in self.any_of(keyed):
            self.world.pass_time(letter.policy.ttl)
            home.deliver(home.automations[letter.key])
            for _ in range(8):
                self.move_on()
            if not home.down:
                home.replay(letter)
                for _ in range(8):
                    self.move_on()

    def nothing_is_lost(self):
        kept = [*self.home.open_work(), *self.home.open_letters()]
        world, names = self.world, {it.journal.idempotency_key for it in kept}
        for name in [it for it in world.owed if it in world.orders and it not in names]:
            assert world.is_settled(name), f"{name} is not done, open or in a letter"
            del world.owed[name]

    def all_work_ends(self):
        """Left alone, nothing waits for ever."""
        self.home.outage = False
        for _ in range(2000):
            if self.move_on():
                continue
            if not (work := self.home.open_work()):
                return
            # What follows a delay has no deadline, so it outlasts a person's pause.
            assert any(it.journal.asleep for it in work), "Nothing is planned"
            self.set_breaker(paused=False)
        raise AssertionError("Work goes on for ever")

    def unfold(self):
        events = [
            *(self.deliver_a_new_key, self.deliver_again, self.see_to_a_letter),
            *(self.pass_time, self.step_the_clock_back, self.change_the_weather),
            *(self.switch_a_run_off, self.crash, self.go_silent, self.tend),
            *(self.strike_an_attempt, self.lose_a_claim, self.replay_after_expiry),
            self.all_work_ends,
        ]
        # With only some kinds of event, each of them goes deeper.
        events = [self.carry_on, *self.luck.sample(events, self.luck.randint(3, 14))]
        try:
            for event in [*self.luck.choices(events, k=20), self.all_work_ends]:
                event()
                self.nothing_is_lost()
        except Exception as err:
            lines = (f"{at:9.2f} {what}" for at, what in self.world.notes)
            err.add_note("\n".join([f"History {self.seed}", *lines]))
            raise


def test_the_promises_hold_through_any_history(tmp_path, caplog):
    # Home Assistant's test plugin logs each statement, which doubles the time.
    caplog.set_level(logging.WARNING, "sqlalchemy.engine")
    database = SQLite(tmp_path / "run_once.db")
    with database.connect(write=True) as connection:
        # A crash here loses no commit, so a sync would only take time.
        connection.exec_driver_sql("PRAGMA synchronous=OFF")
        tx = Transaction(database, connection, Instance("site", "boot", "Home"))
        tx.begin(write=True)
        migrate(tx)
        tx.commit()
        for number in range(ROUNDS):
            History(database, connection, f"{SEED}.{number}").unfold()
