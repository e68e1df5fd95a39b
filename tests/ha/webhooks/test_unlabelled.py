"""The trigger protects an automation that has no label, unless a script claims."""

import pytest

from rig.behaviours import status
from tests.configs import claim

from .sending import statuses

HOOK = {"trigger": "run_once.webhook", "options": {"webhook_id": "hook"}}
SEND = {"action": "rest_command.send", "data": {"name": "out", "event": {"id": "a"}}}
ORDER = {"order": "{{ trigger.json.order }}"}


def bare(*steps):
    return {"id": "bare", "alias": "bare", "triggers": [HOOK], "actions": list(steps)}


async def test_a_refused_call_is_retried(home, post, destination):
    await home.configure(bare(SEND))
    destination.script("out", status(503))
    assert await statuses(post, {"id": "a"}) == [202]
    await home.until(lambda: destination.effects("out"), step=1)
    assert await statuses(post, {"id": "a"}) == [200]
    assert (len(destination.calls("out")), len(destination.effects("out"))) == (2, 1)


@pytest.mark.parametrize(
    "call",
    [
        {"action": "script.claims", "data": ORDER},
        {"action": "script.passes_on", "data": ORDER},
        {"action": "script.labelled", "data": ORDER},
        {
            "action": "script.turn_on",
            "target": {"entity_id": "script.claims"},
            "data": {"variables": ORDER},
        },
    ],
    ids=["directly", "through another", "by its label", "turned on"],
)
async def test_a_script_that_claims_decides_alone(home, post, destination, call):
    pass_on = {"action": "script.claims", "data": {"order": "{{ order }}"}}
    scripts = {
        "claims": {"sequence": [*claim(key="{{ order }}"), SEND]},
        "passes_on": {"sequence": [pass_on]},
        "labelled": {"sequence": [SEND]},
    }
    await home.configure(bare(call), **scripts)
    await home.call("run_once.protect", entity_id="script.labelled", key="{{ order }}")
    # By the default key, the second would be a conflict.
    await statuses(post, *({"id": "shop", "order": it} for it in (1, 2, 1)))
    assert len(destination.effects("out")) == 2
    assert not await home.letters()


async def test_a_script_that_calls_itself_and_claims_nothing_is_protected(
    home, post, destination
):
    again = {"if": "{{ false }}", "then": [{"action": "script.sends"}]}
    scripts = {"sends": {"sequence": [SEND, again]}}
    await home.configure(bare({"action": "script.sends"}), **scripts)
    assert await statuses(post, {"id": "a"}, {"id": "a"}) == [202, 200]
    assert len(destination.effects("out")) == 1
