"""An instance takes over the work of those that have gone silent in mid-call.

The first is killed. The second is frozen, and wakes. The third wakes cut off from the
database, as after a freeze in mid-transaction, so it does not hear of the takeover.
"""

from contextlib import ExitStack, suppress

import pytest

from rig.behaviours import Gate, hold_after_commit, hold_before_commit
from rig.client import HassError
from rig.proxy import Proxy
from rig.waiting import until
from tests.configs import guard, rest_commands, send, verification

from .asking import reasons, state_of
from .test_damage import problems, runs

WAYS = ("killed", "frozen", "cut_off")
# Whether the call had committed, and the guard's inputs.
CASES = {
    "verified": (True, {"verify": True}),
    "missing": (False, {"verify": True}),
    "unverified": (True, {}),
    "safe": (False, {"safe_to_repeat": True}),
}


def silenced_guard(name, *, verify=False, **inputs):
    looks = verification(name) if verify else {}
    return guard(name, on_success=[send(f"{name}_success")], **looks, **inputs)


@pytest.fixture(scope="module")
def proxy(postgres):
    with Proxy(postgres.port) as proxy:
        yield proxy


@pytest.fixture(scope="module")
def instances(make_shared_hass, postgres, proxy, destination):
    config = {
        "rest_command": rest_commands(destination, timeout=3600),
        "automation": [
            silenced_guard(f"{how}_{case}", **inputs)
            for how in WAYS
            for case, (_, inputs) in CASES.items()
        ],
    }
    url = postgres.new_database()
    urls = dict.fromkeys(("survivor", *WAYS), url) | {"cut_off": proxy.through(url)}
    return {
        name: make_shared_hass(config, entry={"database_url": its_url})
        for name, its_url in urls.items()
    }


def begin_calls(hass, destination, how):
    """Begin the call of each case, and return the gate that holds them."""
    gate = Gate()
    for case, (committed, _) in CASES.items():
        lands = how != "killed" and case == "missing"
        destination.script(
            f"{how}_{case}",
            hold_after_commit(gate)
            if committed
            else hold_before_commit(gate, commit=lands),
        )
        hass.fire(f"{how}_{case}", {"id": "a"})
    gate.wait(len(CASES))
    return gate


@pytest.fixture(scope="module")
def settled(instances, proxy, destination):
    """Return how the survivor settled the work, before the calls got their answers."""
    names = [f"{how}_{case}" for how in WAYS for case in CASES]
    frozen, cut_off = instances["frozen"], instances["cut_off"]
    gates = [begin_calls(instances[how], destination, how) for how in WAYS]

    def states():
        return {name: state_of(instances["survivor"], name, "a") for name in names}

    def settled_states():
        # The frozen can keep the write lock for long enough to cause a short outage.
        with suppress(HassError):
            return set((now := states()).values()) <= {"done", "in_doubt"} and now

    with ExitStack() as waking:
        instances["killed"].kill()
        for hass in (frozen, cut_off):
            hass.freeze()
            waking.callback(hass.thaw)
        for gate in gates:
            waking.callback(gate.release)
        proxy.cut()
        seen = until(settled_states, 120, seen=states)
    # The database stays away until each run has tried to record its end.
    until(lambda: str(cut_off.storage.backlog()).count("Ending") == len(CASES))
    proxy.mend()
    for hass in instances.values():
        if hass.running:
            until(lambda hass=hass: not any(runs(hass, name) for name in names))
            until(lambda hass=hass: not (problems(hass) or hass.storage.backlog()))
    return seen


@pytest.mark.parametrize("how", WAYS)
@pytest.mark.parametrize(
    ("case", "state", "calls"),
    [
        ("verified", "done", 1),
        ("missing", "in_doubt", 1),
        ("unverified", "in_doubt", 1),
        ("safe", "done", 2),
    ],
)
def test_the_work_of_a_silent_instance_is_settled_and_stays_so(
    settled, instances, destination, how, case, state, calls
):
    name, hass = f"{how}_{case}", instances["frozen"]
    assert settled[name] == state_of(hass, name, "a") == state
    assert reasons(hass, name) == (["in_doubt"] if state == "in_doubt" else [])
    assert len(destination.calls(name)) == calls
    assert len(destination.effects(name)) == (0 if name == "killed_missing" else 1)
    assert len(destination.effects(f"{name}_success")) == (state == "done")
