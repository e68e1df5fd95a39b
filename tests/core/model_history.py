"""The series of events that the model test puts a home through."""

from random import Random

from custom_components.run_once.core.model.events import Purge
from custom_components.run_once.core.model.keys import operation_id
from custom_components.run_once.core.model.messages import How
from custom_components.run_once.core.model.records import FOREVER

from . import model_rules as rules
from .model_home import LOST_WRITES, Home
from .model_programs import BREAKER, DEVICES, write_automation

# Whether a device is away, and whether it ignores commands.
_HEALTH = ((True, False), (False, True), (False, False), (False, False))


class History:
    """A series of events in one home. Its seed chooses them, and all their details."""

    def __init__(self, database, connection, seed, luck=None):
        self.seed = seed
        self.home = Home(database, connection, luck or Random(seed))
        self.world, self.luck = self.home.world, self.home.luck
        self.set_breaker(threshold=self.luck.choice([5, 5, 2]), cooldown=50)

    def set_breaker(self, **values):
        def job(tx):
            breaker = rules.use_breaker(tx, BREAKER)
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
        seconds = self.luck.choice([0, 2, 40, 3600])
        self.world.note(f"the clock steps back {seconds} s")
        self.world.behind += seconds

    def switch_a_run_off(self):
        for run in self.any_of(self.home.runs):
            run.note("is cut off")
            run.cut_off(self.luck.choice([How.ENDED, How.SWITCHED_OFF]))
            self.home.runs.remove(run)

    def upset_a_device(self):
        """Let a device go away, stop obeying, or be well again and obey at last."""
        name = self.luck.choice(DEVICES)
        device = self.world.devices[name]
        device.away, device.deaf = self.luck.choice(_HEALTH)
        self.world.note(f"{name}: away {device.away}, deaf {device.deaf}")
        if device.heard and not device.away and self.luck.random() < 0.5:
            self.world.reach(name, device.heard)
        self.home.watcher.proceed()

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

    def call_work_off(self):
        home = self.home
        self.deliver_a_new_key()
        for _ in range(self.luck.randrange(12)):
            self.move_on()
        for operation in self.any_of([] if home.down else home.open_work()):
            home.call_off(operation, self.luck.choice([None, "Switched off"]))

    def tend(self):
        paused = self.luck.random() < 0.1
        self.world.note(f"paused: {paused}")
        self.set_breaker(paused=paused)
        ids = [operation_id(it.scope, it.name) for it in self.home.automations.values()]
        self.home.decide(Purge(ids))

    def move_on(self):
        """Take the next step of a healthy instance. Return false if there is none."""
        home, luck, world = self.home, self.luck, self.world
        if home.down and luck.random() < 0.5:
            home.recover()
        # A silent instance must often sleep through what the next one does.
        runs = [it for it in home.runs if not it.silenced or luck.random() < 0.1]
        awake = [it for it in runs if it.wakes_at <= world.time]
        watched = home.watcher.proceed()
        if awake and luck.random() < 0.9:
            home.proceed(luck.choice(awake))
        elif home.due:
            home.resume()
        else:
            times = [home.schedule(), *home.watcher.times()]
            if not (awake or watched or home.due or home.down):
                waits = [it.wakes_at - world.time for it in runs]
                waits += [it - world.now for it in times if it and it < FOREVER]
                if not waits:
                    return False
                world.pass_time(max(min(waits), 0))
        return True

    def carry_on(self):
        """Go on through retries and waits, with anything else coming in between."""
        upsets = (
            *[self.deliver_again, self.see_to_a_letter] * 3,
            *[self.deliver_a_new_key, self.crash, self.go_silent] * 2,
            *(self.pass_time, self.switch_a_run_off, self.upset_a_device),
        )
        for _ in range(40):
            if self.luck.random() < 0.2:
                self.luck.choice(upsets)()
            elif not self.move_on():
                self.deliver_a_new_key()

    def strike_an_attempt(self):
        """Cut a new key's run off around its call, and follow that key for a while."""
        home, luck = self.home, self.luck
        self.deliver_a_new_key()
        *_, automation = home.automations.values()
        for run in [it for it in home.runs if it.automation is automation]:
            for _ in range(luck.randrange(8)):
                home.proceed(run)
            if automation.policy.lease:
                self.world.pass_time(automation.policy.lease)
        luck.choice([self.crash, self.go_silent, self.switch_a_run_off])()
        for _ in range(2):
            for _ in range(8):
                self.move_on()
            home.deliver(automation)

    def crash_again_and_again(self):
        """Crash each time that a run has got going, as if the run were the cause."""
        self.deliver_a_new_key()
        for _ in range(3):
            for _ in range(10):
                if not self.home.runs:
                    self.move_on()
            for run in self.home.runs * self.luck.choice([1, 1, 3]):
                self.home.proceed(run)
            self.crash()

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
            while home.due:
                home.resume()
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
        for name in sorted(world.owed - names):
            assert world.is_settled(name), f"{name} is not done, open or in a letter"
            world.owed.remove(name)

    def all_work_ends(self):
        """Left alone, nothing waits for ever."""
        self.home.outage = False
        for device in self.world.devices.values():
            device.away = device.deaf = False
        for _ in range(2000):
            if self.move_on():
                continue
            if not (work := self.home.open_work()):
                return
            # What follows a delay has no deadline, so it outlasts a person's pause.
            assert any(it.journal.asleep for it in work), "Nothing is planned"
            self.set_breaker(paused=False)
        raise AssertionError("Work goes on for ever")

    def unfold(self, *more):
        events = [
            *(self.deliver_a_new_key, self.deliver_again, self.see_to_a_letter),
            *(self.pass_time, self.step_the_clock_back, self.change_the_weather),
            *(self.switch_a_run_off, self.crash, self.go_silent, self.tend),
            *(self.strike_an_attempt, self.lose_a_claim, self.replay_after_expiry),
            *(self.all_work_ends, self.upset_a_device, self.crash_again_and_again),
        ]
        # With only some kinds of event, each of them goes deeper.
        events = [self.carry_on, *self.luck.sample(events, self.luck.randint(3, 16))]
        events += more
        try:
            for event in [*self.luck.choices(events, k=20), self.all_work_ends]:
                event()
                self.nothing_is_lost()
        except Exception as err:
            lines = (f"{at:9.2f} {what}" for at, what in self.world.notes)
            err.add_note("\n".join([f"History {self.seed}", *lines]))
            raise
        return self.world.seen
