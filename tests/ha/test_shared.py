"""When an instance takes over from another, whose rows are written by the test."""

from unittest.mock import patch

import pytest

from custom_components.run_once.core.model.events import Adopt
from custom_components.run_once.engine.due.peers import Peers
from rig.behaviours import Gate, hold_after_commit, hold_before_commit
from rig.proxy import Proxy
from tests.configs import guard, send, verification

from .appliances import come_back, do, house, labelled  # noqa: F401
from .clock import START
from .databases import move, opened, postgres_fixture  # noqa: F401

NOW = "extract(epoch FROM clock_timestamp())"


@pytest.fixture
async def hand_to(home, postgres, destination):
    """Have a call that is lost in mid-air, and give its claim to another process."""
    url = postgres.new_database()
    postgres.set_clock(url, START)
    # The server's clock moves only when it is read, so a slow machine is no silence.
    postgres.execute(
        "CREATE SEQUENCE readings;"
        "CREATE OR REPLACE FUNCTION public.clock_timestamp() RETURNS timestamptz"
        f" RETURN timestamptz '{START}' + nextval('readings') * interval '20 ms'",
        url,
    )
    await move(home, url)
    await home.configure(guard("a", retry_delay=0, **verification("a", timeout=0)))
    await home.advance(seconds=30)
    gate = Gate()
    destination.script("a", hold_before_commit(gate, commit=False))
    home.fire("a", "1")
    await home.until(lambda: gate.arrived)

    async def hand_over(owner, silent_for=0):
        postgres.execute(
            f"INSERT INTO run_once_instances VALUES ('{owner}', 'Other',"
            f" {NOW} - {silent_for});"
            f"UPDATE run_once_operations SET owner = '{owner}', token = 'theirs'",
            url,
        )
        gate.release()
        await home.finish()
        return url

    with patch("custom_components.run_once.engine.due.peers.LEASE", 2):
        yield hand_over


@pytest.mark.parametrize(
    ("silent_for", "state", "effects"),
    [(3600, "done", ["1"]), (0, "in_doubt", [])],
    ids=["an earlier start", "a clone of the whole disk"],
)
async def test_missing_work_is_repeated_only_for_a_process_that_has_surely_ended(
    home, hand_to, destination, silent_for, state, effects
):
    await hand_to(f"{home.entry.runtime_data.instance.site}.other", silent_for)
    assert await home.settled("a", "1") == state
    assert destination.ids("a") == effects


async def test_an_instance_that_is_heard_at_the_last_moment_keeps_its_work(
    home, hand_to, postgres
):
    url = await hand_to("peer.1")
    decide_for, states = Peers._decide_for_work_of, []

    async def heard_meanwhile(*args):
        postgres.execute(f"UPDATE run_once_instances SET seen_at = {NOW}", url)
        await decide_for(*args)
        states.append(await home.state_of("a", "1"))

    with patch.object(Peers, "_decide_for_work_of", heard_meanwhile):
        await home.until(lambda: states, step=0.2)
    assert states == ["running"]


async def test_work_whose_automation_is_not_here_becomes_a_letter(home, hand_to):
    await hand_to("peer.1")
    await home.configure()
    with patch("custom_components.run_once.engine.due.peers.HEARTBEAT", 0):
        assert await home.settled("a", "1") == "in_doubt"
    assert await home.reasons() == ["in_doubt"]


@pytest.mark.parametrize(
    ("ended", "commands", "reasons"),
    [(True, ["unlock"], []), (False, [], ["in_doubt"])],
)
async def test_a_waiting_once_command_is_in_doubt_if_its_instance_may_still_send_it(
    home,
    house,  # noqa: F811
    ended,
    commands,
    reasons,
):
    lock, engine = house["lock.front"], home.entry.runtime_data
    lock.show(available=False)
    await labelled(home, do("lock.unlock", "lock.front"))
    await home.deliver("job", "1")
    (id_,) = engine.attempts.confirmations.operations

    await engine.access.decide(Adopt(id_, engine.instance.owner, ended=ended))
    await come_back(home, lock)

    assert (lock.commands, await home.reasons()) == (commands, reasons)


@pytest.fixture
async def end_in_outage(home, postgres, destination):
    """Have a guard's call succeed while the database is out of reach."""
    url = postgres.new_database()
    with Proxy(postgres.port) as proxy:
        await move(home, proxy.through(url))

        async def end(**inputs):
            await home.configure(guard("a", **inputs))
            gate = Gate()
            destination.script("a", hold_after_commit(gate))
            home.fire("a", "1")
            await home.until(lambda: gate.arrived)
            proxy.cut()
            gate.release()
            await home.until(lambda: len(home.entry.runtime_data.backlog))
            return url, proxy

        yield end
        await home.hass.config_entries.async_unload(home.entry.entry_id)


def runs(home):
    return home.hass.states.get("automation.a").attributes["current"]


@pytest.mark.parametrize(("is_taken", "effects"), [(False, ["1"]), (True, [])])
async def test_the_steps_after_success_wait_to_hear_that_no_other_instance_took_over(
    home, end_in_outage, postgres, destination, is_taken, effects
):
    url, proxy = await end_in_outage(on_success=[send("after")])
    await home.jump(seconds=5)
    await home.clock.rest()
    assert (runs(home), destination.calls("after")) == (1, [])
    if is_taken:
        postgres.execute("UPDATE run_once_operations SET token = 'theirs'", url)
    proxy.mend()
    await home.until(lambda: not runs(home), step=1)
    assert (destination.ids("a"), destination.ids("after")) == (["1"], effects)


async def test_the_mode_drops_no_event_while_the_steps_after_success_wait(
    home, end_in_outage, destination
):
    _, proxy = await end_in_outage(on_success=[send("after")], mode="single")
    await home.clock.rest()
    home.fire("a", "2")
    await home.until(lambda: len(home.entry.runtime_data.backlog) == 2)
    proxy.mend()
    await home.until(lambda: len(destination.ids("after")) == 2, step=1)
    await home.finish()
    assert destination.ids("a") == sorted(destination.ids("after")) == ["1", "2"]


async def test_a_run_with_no_steps_after_success_ends_in_an_outage(home, end_in_outage):
    _, proxy = await end_in_outage()
    await home.until(lambda: not runs(home))
    proxy.mend()
    await home.until(lambda: not home.entry.runtime_data.backlog, step=1)
    await opened(home)
    assert await home.state_of("a", "1") == "done"
