"""Never twice, lost or out of order, whatever happens and whenever.

The model plays Home Assistant and the world, and the real rules decide all the rest.
Each run tries the same histories. For others, and more of them:

    MODEL_SEED=1 MODEL_ROUNDS=2000 scripts/test tests/core/test_model.py --timeout 0
"""

from collections import Counter
from dataclasses import replace
from functools import partial
import logging
import os
from random import Random

import pytest

from custom_components.run_once.core.catalog.kinds import Kind
from custom_components.run_once.core.live import route, step_commands, step_starts
from custom_components.run_once.core.model.journal import Journal
from custom_components.run_once.core.model.ledger import Instance
from custom_components.run_once.core.model.records import Policy
from custom_components.run_once.core.rules import recovery, resuming
from custom_components.run_once.store import Transaction
from custom_components.run_once.store.databases import SQLite
from custom_components.run_once.store.migrations import migrate

from .model_history import History
from .model_programs import POST, Automation, Node

SEED = int(os.environ.get("MODEL_SEED", "0"))
ROUNDS = int(os.environ.get("MODEL_ROUNDS", "70"))


@pytest.fixture
def new_history(tmp_path, caplog):
    # Home Assistant's test plugin logs each statement, which doubles the time.
    caplog.set_level(logging.WARNING, "sqlalchemy.engine")
    caplog.set_level(logging.WARNING, "custom_components.run_once")
    database = SQLite(tmp_path / "run_once.db")
    with database.connect(write=True) as connection:
        # A crash here loses no commit, so a sync would only take time.
        connection.exec_driver_sql("PRAGMA synchronous=OFF")
        tx = Transaction(database, connection, Instance("site", "boot", "Home"))
        tx.begin(write=True)
        migrate(tx)
        tx.commit()
        yield partial(History, database, connection)


@pytest.fixture
def unfold(new_history):
    """Return what plays the histories, and counts the situations that came up."""
    histories = (new_history(f"{SEED}.{number}") for number in range(ROUNDS))
    return lambda: sum((it.unfold() for it in histories), Counter())


def test_the_promises_hold_through_any_history(unfold):
    assert unfold().keys() == {
        *("a resume in if", "a resume in repeat", "a resume in parallel"),
        *("a command sent again", "two crashes in a row"),
    }


def _unfold_with_call_offs(new_history):
    histories = (new_history(f"{SEED}.off.{n}") for n in range(ROUNDS // 2))
    return sum((it.unfold(*[it.call_work_off] * 4) for it in histories), Counter())


def test_work_that_is_called_off_stays_off_and_breaks_no_promise(new_history):
    seen = _unfold_with_call_offs(new_history)
    assert {"a cancellation", "a switch-off"} <= seen.keys()


def test_the_model_finds_a_retry_after_a_switch_off(new_history, monkeypatch):
    monkeypatch.setattr(resuming, "plan_next", lambda *_: None)
    with pytest.raises(AssertionError, match="though called off"):
        _unfold_with_call_offs(new_history)


def _steering(change):
    """Return a `Route.steer` whose orders are changed."""
    steer = route.Route.steer
    return lambda self, step, **how: change(step, steer(self, step, **how))


def _forget_the_branch(step, order):
    return replace(order, blocks={}) if step.type == "if" else order


def _forget_the_count(step, order):
    goes_on = step.type == "repeat" and order.goes_on
    return replace(order, saved=None, blocks={}) if goes_on else order


def _repeat_waits(step, order):
    return replace(order, skip=False) if step.type == "delay" else order


FAULTS = {
    "a once call does not wait for the disk": (
        (step_starts, "must_save_first", lambda *_: False),
        "acted twice",
    ),
    "a crash leaves no doubt": ((Journal, "interrupt", lambda *_: None), "acted twice"),
    "a resume tests its condition again": (
        (route.Route, "steer", _steering(_forget_the_branch)),
        "went another way",
    ),
    "a resume begins its loop again": (
        (route.Route, "steer", _steering(_forget_the_count)),
        "went another way",
    ),
    "a resume waits again": (
        (route.Route, "steer", _steering(_repeat_waits)),
        "was repeated",
    ),
    "a device's command is forgotten": (
        (step_commands, "_add", lambda *_, **__: None),
        "is not done, open or in a letter",
    ),
    "crashes go on for ever": ((recovery, "MOST_CRASHES", 99), "Two crashes in a row"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_model_finds_a_planted_fault(unfold, monkeypatch, fault):
    patch, broken_promise = FAULTS[fault]
    monkeypatch.setattr(*patch)
    with pytest.raises(AssertionError, match=broken_promise):
        unfold()


class Steady(Random):
    """Luck with which calls succeed, and a failure in an outage is raised or logged."""

    def __init__(self, *, raises):
        super().__init__(0)
        self.random = lambda: 0.3 if raises else 0.6
        self.choice = lambda items: items[0]


TURN_ON = Node(action="switch.turn_on", kind=Kind.SETTING, device="switch.a")


def _deliver(history, policy, *steps):
    history.home.deliver(Automation("it", "it", policy, steps))
    while history.move_on():
        pass


def test_a_failed_call_keeps_its_letter_when_a_later_run_misses_a_device(new_history):
    history = new_history("", Steady(raises=True))
    history.world.devices["switch.a"].away = True
    for history.home.outage in (True, False):
        _deliver(history, Policy(own_key=True), TURN_ON, Node("delay", delay=300), POST)
    history.nothing_is_lost()


def test_a_device_that_obeys_late_does_not_stand_for_the_step_after(new_history):
    history = new_history("", Steady(raises=False))
    home, world = history.home, history.world
    home.deliver(Automation("it", "it", Policy(), (TURN_ON, POST)))
    home.outage = home.down = True
    while home.runs:
        home.proceed(home.runs[0])
    world.pass_time(1000)
    home.recover()
    home.schedule()
    world.reach("switch.a", "on")
    home.watcher.proceed()
    history.nothing_is_lost()


def test_a_run_that_was_given_up_does_not_act_after_the_next_in_order(new_history):
    history = new_history("", Steady(raises=True))
    policy = Policy(own_key=True, in_order=True, retries=0)
    for history.home.outage in (True, False):
        _deliver(history, policy, TURN_ON, POST)


def test_a_retried_call_is_kept_when_a_device_obeys_during_that_call(new_history):
    history = new_history("", Steady(raises=False))
    home, world = history.home, history.world
    home.outage = True
    home.deliver(Automation("it", "it", Policy(), (TURN_ON, POST)))
    while sum("calls (1,)" in note for _, note in world.notes) < 2:
        history.move_on()
    world.reach("switch.a", "on")
    while history.move_on():
        pass
    history.nothing_is_lost()
