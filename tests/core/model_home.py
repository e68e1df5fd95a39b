"""The real rules on a real SQLite file, called as the engine calls them."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from sqlalchemy import select

from custom_components.run_once.core.lifecycle import apply
from custom_components.run_once.core.model.journal import Journal
from custom_components.run_once.core.model.ledger import Instance
from custom_components.run_once.core.model.messages import (
    Answer,
    Ending,
    Fence,
    Outcome,
    Request,
    after_waiting,
)
from custom_components.run_once.core.model.origin import Origin
from custom_components.run_once.core.model.phases import Waiting
from custom_components.run_once.core.model.records import (
    Delivery,
    Resolution,
    State,
    Verification,
)
from custom_components.run_once.core.rules import letters, recovery
from custom_components.run_once.core.rules.claiming import claim, peek, take_over
from custom_components.run_once.core.rules.judge import Verdict, judge
from custom_components.run_once.core.rules.queues import breaker_queue
from custom_components.run_once.runs.gate import snapshot
from custom_components.run_once.store import Transaction, codec, schema
from custom_components.run_once.store.agenda import other_owners, read_agenda, work_of

from .model_runs import Caller, Run
from .model_world import World

LOST_WRITES = 0.03
_TRIGGER = snapshot.save({})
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

    def __init__(self, database, connection, seed):
        self.database, self.connection = database, connection
        self.automations = {}
        self.luck = Random(seed)
        self.world = World()
        self.instance = Instance("site", self.token(), "Home")
        self.runs = []
        self.tickets = []
        self.backlog = {}
        # The order behind each request, by its token.
        self.orders = {}
        # Whether the store is down, and whether the destination is.
        self.down = self.outage = False
        self.lost_writes = LOST_WRITES
        for table in schema.metadata.tables.values():
            if table is not schema.counters:
                connection.execute(table.delete())

    def token(self):
        return self.luck.randbytes(4).hex()

    def transact(self, job):
        tx = Transaction(self.database, self.connection, self.instance)
        tx.new_token, tx.jitter = self.token, partial(self.luck.uniform, 0.5, 1.5)
        tx.begin(write=True)
        tx.now = self.world.now
        try:
            result = job(tx)
            tx.flush()
        finally:
            self.connection.exec_driver_sql("COMMIT")
        return result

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

    def keep(self, message):
        name = message.token if isinstance(message, Request) else message.fence
        self.backlog[name] = (self.world.now, codec.dumps_message(message))

    def send(self, message):
        """Give the store a run's news. Return none if it waits in the backlog."""
        try:
            return self.write(partial(self._apply, message))
        except StoreDownError:
            return self.keep(message)

    def _apply(self, message, tx):
        if isinstance(message, Request):
            return self._claim(apply, message, tx)
        taken = apply(tx, message)
        if opening := message.opening:
            name = opening.journal.idempotency_key
            if name not in self.world.orders:
                self.world.take_on(name, self.orders[opening.token])
        operation = tx.operation(message.fence.operation_id)
        if taken and operation and operation.state is State.DONE:
            self.world.done[operation.key] = self.world.furthest
        return taken

    def _request(self, order, delivery):
        self.orders[token := self.token()] = order
        return Request(
            scope=order.automation.scope,
            key=order.key,
            token=token,
            policy=order.automation.policy,
            delivery=delivery,
            journal=Journal(idempotency_key=self.token()),
        )

    def deliver(self, automation, *, bad_key=False):
        policy, order = automation.policy, self.world.arrive(automation)
        delivery = Delivery(id=f"d{order.number}", received_at=self.world.now)
        if policy.lease is None:
            delivery.origin = Origin(
                domain="automation", item_id=automation.name, entity_id="automation.it"
            )
            delivery.saved = _TRIGGER if automation.redeliverable else None
        request = self._request(order, delivery)
        if bad_key and not (policy.lease or policy.own_key):
            request = replace(request, key=None, error="No key")
        self.world.note(f"{delivery.id} arrives for {automation.name}")
        admitted = policy.breaker or policy.in_order or policy.subject
        if policy.own_key and not (admitted or policy.always_finish):
            self._go_ahead(order, request)
            return
        queue = breaker_queue(policy.breaker) if policy.max_parallel else None
        request.queue = bool(queue and self.load()[queue] >= policy.max_parallel)
        try:
            answer = self.write(partial(self._claim, claim, request))
        except StoreDownError:
            if policy.own_key:
                self._go_ahead(order, replace(request, queue=False)).save()
            elif policy.lease is None:
                self.keep(request)
        else:
            self._start(order, answer, queue)

    def _go_ahead(self, order, request):
        answer = Answer(
            outcome=Outcome.CLAIMED,
            fence=Fence(request.operation_id, request.token),
            journal=request.journal.copy(),
            attempt=1,
        )
        # With the store down, acting comes before keeping the order.
        order.turn = None
        self.runs.append(run := Run(self, order, answer))
        run.note("goes ahead")
        run.opening = replace(request, owner=self.instance.owner)
        return run

    def _claim(self, rule, request, tx):
        """Call a rule that claims, and note what the delivery is owed."""
        world, order = self.world, self.orders[request.token]
        peeked = peek(tx, request) if rule is claim else None
        answer = rule(tx, request)
        assert peeked in (None, answer), "A read and a write disagree on a claim"
        world.note(f"{request.delivery.id} claims: {answer and answer.outcome}")
        operation = tx.operation(request.operation_id)
        if answer is False:
            return answer
        if request.key is None:
            world.orders[request.delivery.id] = order
            world.owed[request.delivery.id] = len(order.automation.steps)
        elif answer.outcome is Outcome.DUPLICATE:
            assert operation.state is State.DONE
        elif answer.winner is not None:
            assert operation.work or operation.journal.effects or operation.doubt
        elif request.policy.lease is None or answer.fence:
            assert operation.token == request.token, "It left no record"
            world.take_on(operation.journal.idempotency_key, order)
            if answer.fence:
                world.admit(order)
        else:
            # A caller that is turned away has still given a newer command.
            world.name_subject(order)
        return answer

    def _start(self, order, answer, queue, **how):
        if answer.outcome is not Outcome.CLAIMED:
            return
        if not how.get("only_checks"):
            name = answer.journal.idempotency_key
            self.world.begin(name, order, answer.attempt, finishing=answer.resumed)
        kind = Run if order.automation.policy.lease is None else Caller
        self.runs.append(run := kind(self, order, answer, **how))
        run.queue = queue
        run.note(f"begins attempt {answer.attempt} {how}")

    def recover(self, *, drains=1):
        """Open the store. A crash can make the backlog drain more than once."""
        for at, body in [*self.backlog.values()] * drains:
            waited = max(self.world.now - at, 1e-3)
            message = after_waiting(codec.to_message(body), waited)
            self.transact(partial(self._apply, message))
        self.backlog, self.down = {}, False
        self.world.note("the store is up")

    def restart(self, *, ended, drains=1):
        """Crash, or go silent: another instance takes over while the runs go on."""
        self.world.note("crash" if ended else "silence")
        self.runs = [r for r in self.runs if not ended or r.policy.lease or r.silenced]
        self.instance = replace(self.instance, boot=self.token())
        self.tickets = []
        self.recover(drains=drains)
        for run in self.runs:
            # Nobody can take over a run that the store has not heard of.
            run.silenced = not run.policy.lease and run.operation in self.world.orders
            run.opening = run.opening and replace(run.opening, owner=None)

        def adopt_all(tx):
            for owner in other_owners(tx):
                for operation in work_of(tx, owner, ""):
                    recovery.adopt(tx, operation.id, owner, ended=ended)

        self.transact(adopt_all)

    def load(self):
        """Return how many of each queue have been started."""
        running = [it.queue for it in self.runs if not it.silenced]
        return Counter(filter(None, [*running, *map(_queue_of, self.tickets)]))

    def schedule(self):
        """Start what is due, and return when there will be more."""
        if self.down:
            return None
        started = frozenset(Fence(it.id, it.token) for it in self.tickets)
        agenda = self.transact(partial(read_agenda, started=started, busy=self.load()))
        rules = [partial(recovery.expire, operation_id=it) for it in agenda.overdue]
        for it in agenda.due:
            may_queue = isinstance(it.phase, Waiting) and not it.work.finishing
            limit = may_queue and it.work.policy.max_parallel
            if recovery.is_overdue(it, self.world.now):
                rules.append(partial(recovery.expire, operation_id=it.id))
            elif limit and self.load()[_queue_of(it)] >= limit:
                rules.append(partial(recovery.queue_up, ticket=Fence(it.id, it.token)))
            else:
                self.tickets.append(it)
        for rule in rules:
            self.transact(rule)
        return self.world.now if rules else agenda.next_at

    def redeliver(self):
        """Let a redelivered run reach its claim, or fail to."""
        operation = self.tickets.pop(self.luck.randrange(len(self.tickets)))
        work, journal = operation.open_parts()
        ticket, name = Fence(operation.id, operation.token), journal.idempotency_key
        if self.luck.random() < 0.04:
            self.world.note(f"{name} bounces")
            with suppress(StoreDownError):
                self.write(partial(recovery.bounce, ticket=ticket, why="Off"))
            return
        order = self.world.orders[name]
        request = self._request(order, work.delivery)

        def rule(tx):
            now = tx.operation(operation.id)
            if operation.key is not None or not now or now.token != ticket.token:
                answer = take_over(tx, ticket, request)
                if answer.fence:
                    self.world.admit(order)
                return answer
            # It has a key now, so an operation answers for it from here on.
            self.world.owed.pop(name, None)
            order.since = self.world.now
            order.turn = order.turn and self.world.arrive(order.automation).turn
            return self._claim(lambda tx, it: take_over(tx, ticket, it), request, tx)

        try:
            answer = self.write(rule)
        except StoreDownError:
            self.keep(Ending(fence=Fence(request.operation_id, request.token)))
            return
        self.world.note(f"{name} is redelivered: {answer.outcome}")
        only_checks = judge(journal, work.policy) is Verdict.CHECK
        how = {"only_checks": only_checks, "is_replay": work.replay}
        self._start(order, answer, _queue_of(operation), **how)

    def proceed(self, run):
        self.world.pass_time(max(run.wakes_at - self.world.time, 0))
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

    def note_declined(self, name):
        """Note that an operation has chosen not to act, which closes no letter."""
        if all(it.journal.idempotency_key != name for it in self.open_letters()):
            self.world.owed[name] = 0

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
        job = partial(letters.replay, letter_id=letter.id, force=False)
        hindrance = self.transact(partial(job, verifies=verifies))
        self.world.note(f"replay of {name}: {hindrance}")
        if hindrance is None:
            # Whoever replays has seen to the silent instance.
            self.runs = [run for run in self.runs if not run.silenced]
            had_key = letter.operation_id is not None
            self.world.replay(name, had_key=had_key, keeps_turn=is_open)

    def discard(self, letter):
        name, _ = self._operation_of(letter)
        job = partial(letters.close, letter_id=letter.id, how=Resolution.DISCARDED)
        hindrance = self.transact(job)
        self.world.note(f"discard of {name}: {hindrance}")
        if hindrance is None:
            self.world.owed.pop(name, None)


def _queue_of(operation):
    return operation.work.seat and operation.work.seat.queue
