"""The real rules on a real SQLite file, called as the engine calls them."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from sqlalchemy import select

from custom_components.run_once.core import letters, recovery
from custom_components.run_once.core.claiming import claim, peek, take_over
from custom_components.run_once.core.ending import end
from custom_components.run_once.core.keys import operation_id
from custom_components.run_once.core.ledger import Instance
from custom_components.run_once.core.messages import (
    Ending,
    EndingKind,
    Fence,
    Outcome,
    Request,
)
from custom_components.run_once.core.models import (
    Delivery,
    Origin,
    Resolution,
    State,
    Verification,
)
from custom_components.run_once.store import Transaction, codec, schema
from custom_components.run_once.store.agenda import other_owners, read_agenda, work_of

from .model_runs import Run, StoreDownError
from .model_world import World

SCOPE = "scope"
_LOST_WRITES = 0.04
_OPEN_LETTERS = (
    select(schema.letters)
    .where(schema.letters.c.closed_at.is_(None))
    .order_by(schema.letters.c.id)
)
_OPEN_WORK = select(schema.operations).where(schema.operations.c.owner.is_not(None))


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
        self.backlog = []
        self.down = False
        # Operations of which the store was told that a step had succeeded.
        self.warned = set()
        for table in schema.metadata.tables.values():
            if table is not schema.counters:
                connection.execute(table.delete())

    def token(self):
        return self.luck.randbytes(8).hex()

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
        if not self.down and chance >= _LOST_WRITES:
            return self.transact(job)
        if not self.down and chance < _LOST_WRITES * 0.7:
            self.transact(job)
            self.world.note("a commit's answer is lost")
        self.world.note("the store is down")
        self.down = True
        raise StoreDownError

    def keep(self, message):
        self.backlog.append((type(message), self.world.now, codec.dumps(message)))

    def record(self, ending):
        try:
            self.write(partial(self._end, ending=ending))
        except StoreDownError:
            self.keep(ending)

    def _end(self, tx, ending):
        operation = tx.operation(ending.fence.operation_id)
        first = operation and operation.attempt == 1 and not operation.letter_id
        if not end(tx, ending):
            return
        progress = ending.progress
        if ending.kind is EndingKind.RELEASED:
            letter = tx.letter(operation.letter_id or "")
            if first or (letter and letter.resolution is Resolution.DISCARDED):
                # Its own run chose not to act.
                self.world.owed.pop(progress.idempotency_key, None)
        elif operation.state is State.DONE:
            assert self.world.finds(self.automations[operation.key]), "Done, not there"
            if self.world.owed.pop(progress.idempotency_key, None):
                self.world.done[operation.key] = self.world.furthest

    def _request(self, automation, delivery, **fields):
        fields = {"key": automation.key, "policy": automation.policy} | fields
        return Request(scope=SCOPE, token=self.token(), delivery=delivery, **fields)

    def deliver(self, automation, *, bad_key=False):
        detached = automation.policy.lease is not None
        origin = Origin(
            domain="automation",
            item_id=automation.key,
            entity_id="automation.it",
            acted_before=not automation.redeliverable,
        )
        delivery = Delivery(
            id=self.world.arrive(automation),
            received_at=self.world.now,
            origin=None if detached else origin,
            saved=None if detached else "{}",
        )
        request = self._request(automation, delivery)
        if bad_key and not detached:
            request = replace(request, key=None, error="No key")
        self.world.note(f"{delivery.id} arrives for {request.key}")
        try:
            answer = self.write(partial(self._claim, claim, request))
        except StoreDownError:
            if not detached:
                self.keep(request)
        else:
            self._start(automation, delivery.id, answer)

    def _claim(self, rule, request, tx):
        """Call a rule that claims, and note what the delivery is owed."""
        world, id_ = self.world, request.delivery.id
        peeked = peek(tx, request) if rule is claim else None
        answer = rule(tx, request)
        assert peeked in (None, answer), "A read and a write disagree on a claim"
        world.note(f"{id_} for {request.key}: {answer and answer.outcome}")
        operation = tx.operation(request.operation_id)
        if request.key is None:
            world.owed[id_] = id_
        elif answer and answer.outcome is Outcome.DUPLICATE:
            assert operation.state is State.DONE
        elif answer and answer.winner is not None:
            assert operation.work or operation.doubt, "Refused for nothing"
        elif operation is not None and operation.token == request.token:
            world.take_on(id_, held_up=rule is not claim)
            if request.policy.lease is None or (answer and answer.fence):
                # A delivery from the backlog may come again after its key has expired.
                world.owed = {k: v for k, v in world.owed.items() if v != id_}
                world.owed[operation.progress.idempotency_key] = id_
        else:
            assert rule is not claim or request.policy.lease, "It left no record"
        return answer

    def _start(self, automation, delivery_id, answer):
        if answer.outcome is Outcome.CLAIMED:
            self.runs.append(Run(self, automation, delivery_id, answer))

    def recover(self, *, drains=1):
        """Open the store. A crash can make the backlog drain more than once."""
        for kind, at, body in self.backlog * drains:
            if kind is Ending:
                self.transact(partial(self._end, ending=codec.to_ending(body)))
            else:
                age = max(self.world.now - at, 1e-3)
                request = replace(codec.to_request(body), queue=True, age=age)
                self.transact(partial(self._claim, recovery.catch_up, request))
        self.backlog, self.down = [], False
        self.world.note("the store is up")

    def restart(self, *, ended, drains=1):
        """Crash, or go silent: another instance takes over while the runs go on."""
        self.world.note("crash" if ended else "silence")
        self.runs = [r for r in self.runs if not ended or r.policy.lease or r.silenced]
        for run in self.runs:
            run.silenced = run.policy.lease is None
        self.instance = replace(self.instance, boot=self.token())
        self.tickets = []
        self.recover(drains=drains)

        def adopt_all(tx):
            for owner in other_owners(tx):
                for operation in work_of(tx, owner, ""):
                    recovery.adopt(tx, operation.id, owner, ended=ended)

        self.transact(adopt_all)

    def schedule(self):
        """Start what is due, and return when there will be more."""
        if self.down:
            return None
        started = frozenset(Fence(it.id, it.token) for it in self.tickets)
        agenda = self.transact(partial(read_agenda, started=started, busy={}))
        for operation in agenda.due:
            if recovery.is_overdue(operation, self.world.now):
                agenda.overdue.append(operation.id)
            else:
                self.tickets.append(operation)
        for id_ in agenda.overdue:
            self.transact(partial(recovery.expire, operation_id=id_))
        return agenda.next_at

    def redeliver(self):
        """Let the oldest redelivered run reach its claim, or fail to."""
        operation = self.tickets.pop(0)
        ticket, first = Fence(operation.id, operation.token), operation.work.delivery
        automation = self.automations[first.origin.item_id]
        if (chance := self.luck.random()) < 0.08:
            self.world.note(f"{first.id} bounces")
            job = partial(recovery.bounce, ticket=ticket, why="Off")
            with suppress(StoreDownError):
                self.write(partial(job, can_look=chance < 0.04))
            return
        origin = replace(first.origin, acted_before=False)
        request = self._request(automation, replace(first, origin=origin))

        def rule(tx, request):
            answer = take_over(tx, ticket, request)
            taken = tx.operation(request.operation_id)
            if operation.key is None and (
                answer.winner or (taken and taken.token == request.token)
            ):
                # It has a key now, so an operation answers for it.
                self.world.owed.pop(first.id, None)
            return answer

        try:
            answer = self.write(partial(self._claim, rule, request))
        except StoreDownError:
            fence = Fence(operation_id(SCOPE, automation.key), request.token)
            self.keep(Ending(fence, EndingKind.FAILED, failure=recovery.NOT_ANSWERED))
        else:
            self._start(automation, first.id, answer)

    def proceed(self, run):
        run.proceed()
        self.runs = [run for run in self.runs if not run.ended]

    def open_letters(self):
        return list(map(codec.to_letter, self.connection.execute(_OPEN_LETTERS)))

    def open_work(self):
        return list(map(codec.to_operation, self.connection.execute(_OPEN_WORK)))

    def replay(self, letter):
        verifies = letter.policy.verification is Verification.GUIDED
        job = partial(letters.replay, letter_id=letter.id, force=False)
        hindrance = self.transact(partial(job, verifies=verifies))
        self.world.note(f"replay of {letter.id}: {hindrance}")
        if hindrance is None:
            # Whoever replays has seen to the silent instance.
            self.runs = [run for run in self.runs if not run.silenced]
            had_key = letter.operation_id is not None
            self.world.replay(letter.id, letter.delivery.id, had_key=had_key)
            if had_key:
                self.world.take_on(letter.id)

    def discard(self, letter):
        job = partial(letters.close, letter_id=letter.id, how=Resolution.DISCARDED)
        hindrance = self.transact(job)
        self.world.note(f"discard of {letter.id}: {hindrance}")
        if hindrance is None:
            self.world.owed.pop(letter.progress.idempotency_key, None)
            owed = self.world.owed
            self.world.owed = {k: v for k, v in owed.items() if v != letter.id}
