"""A key that arrives in a database which already knows it."""

from dataclasses import replace

import pytest

from custom_components.run_once.core.decisions import decide
from custom_components.run_once.core.model.events import MovedHere
from custom_components.run_once.core.model.failures import Cause, Doubt, Failure
from custom_components.run_once.core.model.journal import Journal
from custom_components.run_once.core.model.phases import Done, GivenUp
from custom_components.run_once.store.agenda import work_of
from rig.behaviours import status
from tests.configs import by_hand


def doubtful():
    failure = Failure("Timed out", Cause.OUTAGE, Doubt.UNCERTAIN)
    return {"journal": Journal(idempotency_key="there", failure=failure)}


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
    ended = replace(waiting, phase=GivenUp(), work=None)

    async def merge(new, old=None):
        def job(tx):
            if old:
                tx.save_operation(replace(ended, **old))
            decide(tx, MovedHere(replace(ended, **new) if new else waiting))

        await engine.access.write(job)

    return merge


async def test_a_retry_is_dropped_if_the_other_database_did_the_work(
    home, receive, destination
):
    await receive({"phase": Done(), "journal": None})
    await home.advance(minutes=5)
    assert await home.state_of("job", "a") == "done"
    assert len(destination.calls("job")) == 1


async def test_doubt_in_either_database_is_kept(home, receive):
    failed, in_doubt = {"journal": Journal(idempotency_key="here")}, doubtful()
    for new, old in ((in_doubt, failed), (failed, in_doubt)):
        await receive(new, old)
        assert await home.state_of("job", "a") == "in_doubt"


async def test_a_retry_that_meets_doubt_becomes_a_letter(home, receive, destination):
    await receive(None, doubtful())
    await home.advance(minutes=1)
    assert await home.reasons() == ["in_doubt"]
    assert len(destination.calls("job")) == 1
