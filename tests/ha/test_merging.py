"""A key that arrives in a database which already knows it."""

from dataclasses import replace

import pytest

from custom_components.run_once.core.failures import Doubt
from custom_components.run_once.core.models import Progress, State
from custom_components.run_once.core.moving import receive_operation
from custom_components.run_once.store.agenda import work_of
from rig.behaviours import status
from tests.configs import by_hand


@pytest.fixture
async def receive(home, destination):
    """Have a retry wait, and return the way to merge other records of its key."""
    destination.script("job", status(503))
    await home.configure(by_hand("job"))
    await home.deliver("job", "a")
    engine = home.entry.runtime_data
    (waiting,) = await engine.access.scan(
        lambda tx: work_of(tx, owner=engine.instance.owner, after="")
    )
    ended = replace(
        waiting, work=None, owner=None, lane=None, due_at=None, give_up_at=None
    )

    async def merge(new, old=None):
        def job(tx):
            if old:
                tx.save_operation(replace(ended, **old))
            receive_operation(tx, replace(ended, **new))

        await engine.access.write(job)

    return merge


async def test_a_retry_is_dropped_if_the_other_database_did_the_work(
    home, receive, destination
):
    await receive({"state": State.DONE, "progress": None})
    await home.advance(minutes=5)
    assert await home.state_of("job", "a") == "done"
    assert len(destination.calls("job")) == 1


async def test_doubt_in_either_database_is_kept(home, receive):
    failed = {"state": State.FAILED, "progress": Progress(idempotency_key="here")}
    in_doubt = {
        "state": State.IN_DOUBT,
        "progress": Progress(idempotency_key="there", doubt=Doubt.PARTIAL),
    }
    for new, old in ((in_doubt, failed), (failed, in_doubt)):
        await receive(new, old)
        assert await home.state_of("job", "a") == "in_doubt"
