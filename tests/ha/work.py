"""Knows the work that is done outside the event loop, and gives the store its turns.

The store's threads work one at a time, and only while all else waits. So their
answers come in the same order on any machine.
"""

from collections import deque
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch
from weakref import WeakSet

from custom_components.run_once.store.worker import Worker
from rig.destination import Destination

# A task that spins until the store answers would keep the store from ever beginning.
LONGEST_WAIT_IN_TURNS = 200
# Nothing wakes the loop when a destination begins to hold a call.
POLL = 0.002


class Work:
    """A call that a destination holds on purpose is not work."""

    def __init__(self):
        self.workers = WeakSet()
        self.jobs = set()
        self.processes = []
        self.destinations = {}
        # The loop's connections to destinations, by their own port, and all others.
        self.calls = {}
        self.other_connections = WeakSet()
        self.waits_for_threads = True
        # The batches that have not had their turn, each with its worker's own queue.
        self._batches = deque()
        self._turns_waited = 0
        self._overdue = []

    def add_job(self, job):
        self.jobs.add(job)
        job.add_done_callback(self.jobs.discard)
        return job

    def add_worker(self, worker):
        if worker not in self.workers:
            self.workers.add(worker)
            queue = worker._queue
            worker._queue = SimpleNamespace(
                get=queue.get, put=partial(self._keep_batch, queue)
            )

    def _keep_batch(self, queue, batch):
        self._batches.append((queue, batch))
        if not self.waits_for_threads or batch is None:
            self.begin_all_batches()

    def begin_all_batches(self):
        while self._begin_batch():
            pass

    def _begin_batch(self):
        self._turns_waited = 0
        if not self._batches:
            return False
        queue, batch = self._batches.popleft()
        queue.put(batch)
        return True

    def note_busy_turn(self):
        """Return whether the loop should wait for the store, though it is not idle."""
        self._turns_waited += bool(self._batches)
        if self._turns_waited > LONGEST_WAIT_IN_TURNS:
            _, self._overdue = self._batches[0]
            self._begin_batch()
        return any(not job.future.done() for job in self._overdue)

    def goes_on(self):
        """Return whether any work goes on. If no other does, the store's begins."""
        in_threads = self.waits_for_threads and self._in_threads()
        return (
            in_threads
            or not all(it._finished for it in self.processes)
            or self._at_destinations()
            or self._begin_batch()
        )

    def needs_real_time(self):
        """Whether anything could happen that a jump of the clock would not bring on."""
        return (
            self.jobs
            or not self.waits_for_threads
            or any(it.fileno() >= 0 for it in self.other_connections)
            # PostgreSQL has a clock of its own.
            or any(it._database.shared for it in self.workers if it._thread.is_alive())
        )

    def _in_threads(self):
        """Whether the store or an executor owes an answer."""
        in_hand = sum(len(it.in_hand) for it in self.workers)
        if in_hand > sum(len(batch) for _, batch in self._batches):
            return True
        # A held call that the loop has not made keeps an executor's job waiting.
        return len(self.jobs) > len(self._held() - self.calls.keys())

    def _at_destinations(self):
        """Whether a destination is at a call, even one whose caller has left."""
        # A destination closes the connection after its answer.
        open_ = {port for port, it in self.calls.items() if it.fileno() >= 0}
        return bool(open_ - self._held()) or any(
            len(it._handlers) > len(it.held()) for it in self.destinations.values()
        )

    def _held(self):
        return {port for it in self.destinations.values() for port in it.held()}


@contextmanager
def watching_work(loop):
    work = Work()
    in_executor, connect = loop.run_in_executor, loop.sock_connect
    spawn = loop._make_subprocess_transport
    submit, stop, start = Worker.submit, Worker.stop, Destination.start

    def note_job(*args):
        return work.add_job(in_executor(*args))

    async def note_process(*args, **options):
        work.processes.append(process := await spawn(*args, **options))
        return process

    def note_worker(worker, *args, **options):
        work.add_worker(worker)
        return submit(worker, *args, **options)

    def note_stop(worker):
        work.add_job(worker._stopped)
        return stop(worker)

    def note_destination(destination):
        work.destinations[destination.port] = destination
        start(destination)

    async def note_call(client, address):
        work.other_connections.add(client)
        await connect(client, address)
        if address[1] in work.destinations:
            work.other_connections.remove(client)
            work.calls[client.getsockname()[1]] = client

    with (
        patch.object(loop, "run_in_executor", note_job),
        patch.object(loop, "sock_connect", note_call),
        patch.object(loop, "_make_subprocess_transport", note_process),
        patch.object(Worker, "submit", note_worker),
        patch.object(Worker, "stop", note_stop),
        patch.object(Destination, "start", note_destination),
    ):
        yield work
    work.waits_for_threads = False
    work.begin_all_batches()
