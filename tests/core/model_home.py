"""One installation of the model, with its store on a real SQLite file."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import select

from custom_components.run_once.core.model import events
from custom_components.run_once.core.model.journal import Journal
from custom_components.run_once.core.model.ledger import Instance
from custom_components.run_once.core.model.messages import (
    Answer,
    Ending,
    Fence,
    NotStarted,
    Outcome,
    Request,
    after_waiting,
)
from custom_components.run_once.core.model.origin import Origin
from custom_components.run_once.core.model.records import (
    NOBODY,
    Delivery,
    Resolution,
    State,
    Verification,
)
from custom_components.run_once.core.model.saved import Saved
from custom_components.run_once.store import Transaction, agenda, codec, schema

from . import model_rules as rules
from .model_calls import Caller
from .model_runs import Run
from .model_watcher import Watcher
from .model_world import World

LOST_WRITES = 0.02
_OPEN_LETTERS = (
    select(schema.letters)
    .where(schema.letters.c.closed_at.is_(None))
    .order_by(schema.letters.c.id)
)
_OPEN_WORK = select(schema.operations).where(schema.operations.c.owner.is_not(None))


class StoreDownError(Exception):
    """A write failed, and may or may not have been committed."""


class Home:
    """One installation, through all its restarts."""

    def __init__(self, database, connection, luck):
        self.database, self.connection = database, connection
        self.automations = {}
        self.luck = luck
        self.world = World()
        self.watcher = Watcher(self)
        self.instance = Instance("site", self.token(), "Home")
        self.runs = []
        # The operations that are due, and are about to be taken.
        self.due = []
        self.backlog = {}
        # The order behind each request, by its token and by its idempotency key.
        self.orders = {}
        # Whether the store is down, and whether the destination is.
        self.down = self.outage = False
        # A silent instance has stored a run since its work was taken over.
        self.has_strays = False
        self.lost_writes = LOST_WRITES
        for table in schema.metadata.tables.values():
            if table is not schema.counters:
                connection.execute(table.delete())

    def token(self):
        return self.luck.randbytes(4).hex()

    def order_of(self, operation):
        return self.world.orders.get(operation) or self.orders[operation]

    def run_of(self, id_):
        runs = (it for it in self.runs if not (it.silenced or it.ended))
        return next((it for it in runs if it.id == id_ and isinstance(it, Run)), None)

    def transact(self, job):
        tx = Transaction(self.database, self.connection, self.instance)
        tx.new_token, tx.jitter = self.token, partial(self.luck.uniform, 0.5, 1.5)
        tx.begin(write=True)
        tx.now = self.world.now
        try:
            result = job(tx)
        finally:
            tx.commit()
        self._watch(it for it in tx.changes.commands if it.work)
        return result

    def decide(self, event):
        return self.transact(lambda tx: rules.decide(tx, event))

    def _watch(self, operations):
        for it in operations:
            journal = it.journal
            self.watcher.watch(
                it.id, journal.idempotency_key, journal.commands.values()
            )

    def write(self, job):
        """Now and then the store goes down, before the commit or before the answer."""
        chance = self.luck.random()
        if not self.down and chance >= self.lost_writes:
            return self.transact(job)
        if not self.down and chance < self.lost_writes * 0.7:
            self.transact(job)
            self.world.note("a commit's answer is lost")
        self.world.note("the store is down")
        self.down = True
        raise StoreDownError

    def keep(self, message, news=()):
        name = getattr(message, "fence", None) or self.token()
        self.backlog[name] = (self.world.now, codec.dumps_message(message), news)

    def send(self, message, *news):
        """Give the store a message. Return none if that waits in the backlog."""
        try:
            return self.write(partial(self._apply, message, news))
        except StoreDownError:
            return self.keep(message, news)

    def _apply(self, message, news, tx):
        """Have a message decided. `news` is what its run has finished and chosen."""
        if isinstance(message, Request):
            return self._claim(message, tx)
        world, taken = self.world, rules.decide(tx, message)
        if opening := getattr(message, "opening", None):
            self.has_strays |= opening.owner != self.instance.owner
            name = opening.journal.idempotency_key
            if name not in world.orders:
                world.take_on(name, self.orders[opening.token])
        if taken and news:
            name, finished, chosen = news
            world.stories[name].finished.update(finished)
            world.stories[name].chosen.update(chosen)
        operation = tx.operation(message.operation_id)
        if taken and operation and operation.state is State.DONE:
            world.done[operation.key] = world.furthest
        return taken

    def _request(self, order, delivery):
        token, name = self.token(), self.token()
        self.orders[token] = self.orders[name] = order
        return Request(
            scope=order.automation.scope,
            key=order.key,
            token=token,
            policy=order.automation.policy,
            delivery=delivery,
            journal=Journal(idempotency_key=name),
        )

    def deliver(self, automation, *, bad_key=False):
        policy, order = automation.policy, self.world.arrive(automation)
        delivery = Delivery(id=f"d{order.number}", received_at=self.world.now)
        if policy.lease is None:
            delivery.origin = Origin(
                domain="automation", item_id=automation.name, entity_id="automation.it"
            )
            delivery.saved = Saved.of("{}") if automation.redeliverable else None
        request = self._request(order, delivery)
        if bad_key and not (policy.lease or policy.own_key):
            request = replace(request, key=None, error="No key")
        self.world.note(f"{delivery.id} arrives for {automation.name}")
        admitted = policy.breaker or policy.in_order or policy.always_finish
        if policy.own_key and not admitted:
            self._go_ahead(order, request)
            return
        queue = rules.breaker_queue(policy.breaker) if policy.max_parallel else None
        request.queue = bool(queue and self.load()[queue] >= policy.max_parallel)
        try:
            answer = self.write(partial(self._claim, request))
        except StoreDownError:
            if policy.own_key:
                self._go_ahead(order, replace(request, queue=False)).save()
            elif policy.lease is None:
                self.keep(request)
        else:
            self._start(order, answer, queue, request)

    def _go_ahead(self, order, request):
        answer = Answer(
            outcome=Outcome.CLAIMED,
            fence=Fence(request.operation_id, request.token),
            journal=request.journal.copy(),
            attempt=1,
        )
        # With the store down, acting comes before keeping the order.
        order.turn = None
        self.runs.append(run := Run(self, order, answer, request))
        run.note("goes ahead")
        owner, began = self.instance.owner, self.world.time
        run.attempt.opening = lambda _: replace(
            request, owner=owner, age=self.world.time - began
        )
        run.attempt.unsaved = True
        return run

    def _claim(self, request, tx):
        """Have a claim decided, and note what the delivery is owed."""
        world, order = self.world, self.orders[request.token]
        peeked = None if request.queue else rules.peek(tx, request)
        answer = rules.decide(tx, request)
        assert peeked in (None, answer), "A read and a write disagree on a claim"
        world.note(f"{request.delivery.id} claims: {answer.outcome}")
        operation = tx.operation(request.operation_id)
        if request.key is None:
            world.take_on(request.delivery.id, order)
        elif answer.outcome is Outcome.DUPLICATE:
            assert operation.state is State.DONE
        elif answer.winner is not None:
            assert operation.work or operation.journal.effects or operation.doubt
        elif answer.outcome is Outcome.IN_PROGRESS:
            assert operation.journal, "A claim that came again has left no record"
        elif request.policy.lease is None or answer.fence:
            assert operation.token == request.token, "It left no record"
            world.take_on(operation.journal.idempotency_key, order)
        return answer

    def _start(self, order, answer, queue, request=None, resume=None):
        if answer.outcome is not Outcome.CLAIMED:
            return
        name = answer.journal.idempotency_key
        assert name not in self.world.called_off, f"{name} runs though called off"
        if not (resume and resume.only_checks):
            self.world.begin(name, order, answer.attempt, finishing=answer.resumed)
        if order.automation.policy.lease is None:
            run = Run(self, order, answer, request, resume)
        else:
            run = Caller(self, order, answer)
        self.runs.append(run)
        run.queue = queue
        run.note(f"begins attempt {answer.attempt}")

    def recover(self, *, drains=1):
        """Open the store. A crash can make the backlog drain more than once."""
        for at, body, news in [*self.backlog.values()] * drains:
            waited = max(self.world.now - at, 1e-3)
            message = after_waiting(codec.to_message(body), waited)
            self.transact(partial(self._apply, message, news))
        self.backlog, self.down = {}, False
        self.world.note("the store is up")

    def restart(self, *, ended, drains=1):
        """Crash, or go silent: another instance takes over while the runs go on."""
        self.world.note("crash" if ended else "silence")
        cut_off = [it for it in self.runs if not (it.policy.lease or it.silenced)]
        if not ended:
            for run in cut_off:
                run.silenced = True
        self.runs = [it for it in self.runs if it.policy.lease or it.silenced]
        self.instance = replace(self.instance, boot=self.token())
        self.due = []
        self.recover(drains=drains)
        self.watcher = Watcher(self)
        running = {Fence(it.id, it.token) for it in self.open_work()}
        self._adopt(ended=ended)
        watched = {None, *(it.id for it in self.watcher.watches)}
        for it in self.transact(agenda.letters_with_commands):
            if it.operation_id not in watched and not it.retrying:
                name, commands = it.journal.idempotency_key, it.journal.commands
                self.watcher.watch(it.operation_id, name, commands.values())
        for run in cut_off if ended else ():
            if run.answer.fence in running and run.story.wakes <= self.world.now:
                self._count_crash(run)

    def _adopt(self, *, ended):
        self.has_strays = False
        for it in self.open_work():
            if it.owner not in (NOBODY, self.instance.owner):
                self.decide(events.Adopt(it.id, it.owner, ended=ended))

    def _count_crash(self, run):
        """Never a third try at a step that may be what crashes Home Assistant."""
        run.story.crashes += 1
        if run.story.crashes == 2:
            self.world.seen["two crashes in a row"] += 1
            operation = self.transact(lambda tx: tx.operation(run.id))
            given_up = operation.work is None and operation.letter_id
            assert given_up, "Two crashes in a row did not end in a letter"

    def load(self):
        """Return how many of each queue have been started."""
        running = [it.queue for it in self.runs if not it.silenced]
        return Counter(filter(None, [*running, *map(_queue_of, self.due)]))

    def schedule(self):
        """Find what is due, and return when there will be more."""
        if self.down:
            return None
        if self.has_strays:
            self._adopt(ended=False)
        started = frozenset(Fence(it.id, it.token) for it in self.due)
        read = partial(agenda.read_agenda, started=started, busy=self.load())
        found = self.transact(read)
        others = [events.Overdue(it) for it in found.overdue]
        for it in found.due:
            if event := rules.in_place_of_resume(it, self.world.now, self.load()):
                others.append(event)
            else:
                self.due.append(it)
        for event in others:
            self.decide(event)
        return self.world.now if others else found.next_at

    def resume(self):
        """Take an operation that is due and start its run, or fail to."""
        operation = self.due.pop(self.luck.randrange(len(self.due)))
        name = operation.journal.idempotency_key
        fence = Fence(operation.id, operation.token)
        if self.luck.random() < 0.02:
            self.world.note(f"{name} cannot start")
            with suppress(StoreDownError):
                self.write(partial(self._apply, NotStarted(fence=fence, why="Off"), ()))
            return
        order, take = self.world.orders[name], events.Take(fence, self.token())
        fences = [Fence(operation.id, take.token)]
        try:
            answer = self.write(lambda tx: rules.decide(tx, take))
            self.world.note(f"{name} is taken: {answer.outcome}")
            if answer.fence is None:
                return
            resume = rules.plan_resume(operation, answer, order.automation.steps)
            if operation.key is None:
                request = self._request(order, operation.work.delivery)
                request.replaces = answer.fence
                fences.append(Fence(request.operation_id, request.token))
                answer = self.write(partial(self._claim_first, name, request))
                resume.take_first_claim(request.scope, request.policy, answer)
        except StoreDownError:
            for it in fences:
                self.keep(Ending(fence=it))
            return
        self._start(order, answer, _queue_of(operation), resume=resume)

    def _claim_first(self, name, request, tx):
        """Give a replayed letter its key, after which an operation answers for it."""
        order = self.orders[request.token]
        self.world.owed.discard(name)
        order.turn = order.turn and self.world.arrive(order.automation).turn
        return self._claim(request, tx)

    def proceed(self, run):
        self.world.pass_time(max(run.wakes_at - self.world.time, 0))
        if not run.ended:
            run.proceed()
        self.runs = [run for run in self.runs if not run.ended]

    def _all(self, query, decode):
        def read(tx):
            return [decode(it, tx.values) for it in tx.connection.execute(query).all()]

        return self.transact(read)

    def open_letters(self):
        return self._all(_OPEN_LETTERS, codec.to_letter)

    def open_work(self):
        return self._all(_OPEN_WORK, codec.to_operation)

    def _operation_of(self, letter):
        """Return the name of a letter's operation, and whether that is open."""
        for it in self.open_work():
            if it.letter_id == letter.id:
                return it.journal.idempotency_key, True
        return letter.journal.idempotency_key, False

    def replay(self, letter):
        letter = self.transact(lambda tx: tx.letter(letter.id))
        name, is_open = self._operation_of(letter)
        verifies = letter.policy.verification is Verification.GUIDED
        hindrance = self.decide(events.Replay(letter.id, verifies=verifies))
        self.world.note(f"replay of {name}: {hindrance}")
        if hindrance is None:
            # Whoever replays has seen to the silent instance.
            self.runs = [run for run in self.runs if not run.silenced]
            had_key = letter.operation_id is not None
            self.world.replay(name, had_key=had_key, keeps_turn=is_open)

    def call_off(self, operation, switched_off=None):
        """Cancel open work, or switch its automation off, as `Cancelling` does."""
        name, run = operation.journal.idempotency_key, self.run_of(operation.id)
        if (
            run
            and run.rules.has_claimed
            and not (switched_off or run.policy.always_finish)
        ):
            ended = run.cancel()
        else:
            ended = self.decide(events.Cancel(operation.id, switched_off))
            assert ended != (operation.work.finishing or operation.owner == NOBODY)
        self.world.note(f"{name} is called off ({switched_off}): {ended}")
        if not ended:
            return
        self.world.seen["a switch-off" if switched_off else "a cancellation"] += 1
        self.world.called_off.add(name)
        self.watcher.watch(operation.id, name, ())
        # Work with a given key must not be lost by a switch-off.
        if not (switched_off and operation.work.policy.has_given_key):
            self.world.unwanted.add(name)
        if not switched_off:
            if run is not None:
                self.runs.remove(run)
            if self.transact(lambda tx: tx.operation(operation.id)) is None:
                self.world.stories[name].begin_anew()

    def discard(self, letter):
        name, _ = self._operation_of(letter)
        hindrance = self.decide(events.CloseLetter(letter.id, Resolution.DISCARDED))
        self.world.note(f"discard of {name}: {hindrance}")
        if hindrance is None:
            self.world.unwanted.add(name)
            self.world.stories[name].begin_anew()


def _queue_of(operation):
    return operation.work.seat and operation.work.seat.queue
