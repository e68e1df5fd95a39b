"""The script of the setting `fallback` starts once for each operation."""

# ruff: noqa: F811 - the tests take the imported fixture

import pytest

from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er, issue_registry as ir
from rig.behaviours import OK, status
from tests.configs import by_hand, guard, plain, post

from .appliances import do, house, let_pass, start  # noqa: F401

CLOSE = do("valve.close_valve", "valve.main")


def report(name="plan_b", *more):
    """Return a script that posts its letter."""
    step = post(name) | {"data": {"name": name, "event": "{{ letter }}"}}
    return {"sequence": [step, *more]}


def posted(destination, name="plan_b"):
    return [call.json for call in destination.calls(name)]


async def protect(home, entity_id, fallback="script.plan_b", **settings):
    await home.call(
        "run_once.protect", entity_id=entity_id, fallback=fallback, **settings
    )


async def reload(home):
    await home.hass.config_entries.async_reload(home.entry.entry_id)
    await let_pass(home, 3, step=1)


async def test_it_starts_when_work_gives_up_and_not_while_it_is_retried(
    home, destination
):
    await home.configure(plain("job"), plan_b=report())
    await protect(home, "automation.job")
    destination.behave("job", status(503))
    await home.deliver("job", "a")
    await let_pass(home, 100, step=5)
    assert (len(await home.letters()), posted(destination)) == (1, [])
    await let_pass(home, 30, step=5)
    [letter] = posted(destination)
    assert (letter["entity_id"], letter["payload"]) == ("automation.job", {"id": "a"})
    assert letter["id"] == (await home.letters())[0]["id"]

    await reload(home)
    await home.ask("replay", all=True)
    await let_pass(home, 200, step=5)
    assert [it["retrying"] for it in await home.letters()] == [False]
    assert len(posted(destination)) == 1


async def test_it_does_not_start_for_work_that_a_retry_finishes(home, destination):
    await home.configure(by_hand("job", fallback="script.plan_b"), plan_b=report())
    destination.script("job", *[status(503)] * 5)
    await home.deliver("job", "a")
    assert await home.settled("job", "a", step=2) == "done"
    await let_pass(home, 200, step=50)
    assert not posted(destination)


async def test_an_urgent_step_starts_it_at_once_and_not_again_at_the_end(
    home, house, destination
):
    house["valve.main"].show(name="Main valve", available=False)
    await home.configure(plain("job", CLOSE), plan_b=report())
    await protect(home, "automation.job", give_up_after=60)
    for operations in (1, 2):
        await start(home)
        await let_pass(home, 8, step=1)
        message = posted(destination)[-1]["message"]
        assert message == "job: Could not close Main valve. Still trying."
        await let_pass(home, 100)
        assert len(posted(destination)) == operations


async def test_a_second_letter_of_one_operation_does_not_start_it_again(
    home, house, destination
):
    house["valve.main"].show(available=False)
    await home.configure(
        plain("job", CLOSE, {"delay": 60}, post("job")), plan_b=report()
    )
    await protect(home, "automation.job")
    destination.behave("job", status(400))
    await start(home)
    await let_pass(home, 8, step=1)
    house["valve.main"].show(available=True)
    await let_pass(home, 8, step=1)
    assert (await home.letters(), len(posted(destination))) == ([], 1)
    await let_pass(home, 100)
    assert (len(await home.letters()), len(posted(destination))) == (1, 1)


@pytest.mark.parametrize("mode", [{}, {"mode": "queued", "max": 2}])
async def test_a_busy_script_gets_each_letter_in_turn(home, destination, mode):
    script = report("plan_b", {"delay": 5}) | mode
    await home.configure(guard("job", fallback="script.plan_b"), plan_b=script)
    destination.behave("job", status(400))
    home.fire("job", *"abcd")
    await let_pass(home, 3, step=1)
    await reload(home)
    await let_pass(home, 30, step=1)
    assert sorted(letter["key"] for letter in posted(destination)) == [*"abcd"]


@pytest.mark.parametrize("failure", [400, 503])
@pytest.mark.parametrize(("second", "starts"), [("plan_b", 0), ("plan_c", 1)])
async def test_protected_fallbacks_that_fail_do_not_loop(
    home, destination, failure, second, starts
):
    scripts = {
        name: {"sequence": [post(f"{name}_began"), post("job")]}
        for name in ("plan_b", "plan_c")
    }
    await home.configure(plain("job"), **scripts)
    await protect(home, "automation.job", give_up_after=5)
    # A script can be its own fallback only as a member of a label or an area.
    er.async_get(home.hass).async_update_entity("script.plan_b", labels={"spare"})
    settings = {"fallback": f"script.{second}", "give_up_after": 5}
    await home.call("run_once.protect", label_id="spare", **settings)
    await protect(home, "script.plan_c", give_up_after=5)
    destination.behave("job", status(failure))
    home.fire("job", "a")
    await let_pass(home, 45, step=1)
    await reload(home)
    assert [len(posted(destination, f"{it}_began")) for it in scripts] == [1, starts]
    assert len(await home.letters()) == 2 + starts


AGAIN = {"event": "job", "event_data": {"id": "again"}}


@pytest.mark.parametrize(
    "steps",
    [[AGAIN], [{"event": "second"}], [{"delay": 5}, AGAIN]],
    ids=["itself", "through other automations", "once it is resumed"],
)
async def test_a_fallback_that_starts_the_automation_again_does_not_loop(
    home, destination, steps
):
    jobs = plain("job"), plain("second", {"event": "third"}), plain("third", AGAIN)
    await home.configure(*jobs, plan_b={"sequence": steps})
    await protect(home, "automation.job")
    await home.call("run_once.protect", entity_id="script.plan_b")
    destination.behave("job", status(400))
    for id_ in "ab":
        home.fire("job", id_)
        await let_pass(home, 3, step=1)
        await home.configure(*jobs, plan_b={"sequence": steps, "description": id_})
        await let_pass(home, 15, step=1)
    ids = [it["id"] for it in posted(destination, "job")]
    assert ids == ["a", "again", "b", "again"]


async def test_a_missing_script_is_reported_and_stops_no_work(home, destination):
    job = by_hand("job", fallback="script.plan_b")
    await home.configure(job)
    destination.script("job", OK, status(400), status(400))
    await home.deliver("job", "a")
    await home.deliver("job", "b")
    await let_pass(home, 3, step=1)
    issues = ir.async_get(home.hass).issues
    issue = issues["run_once", "fallback_missing_script.plan_b"]
    assert issue.translation_placeholders == {"script": "script.plan_b", "name": "job"}
    assert destination.ids("job") == ["a"]

    await home.configure(job, plan_b=report())
    await home.deliver("job", "c")
    await let_pass(home, 3, step=1)
    assert [letter["key"] for letter in posted(destination)] == ["c"]
    assert ("run_once", issue.issue_id) not in issues


@pytest.mark.parametrize("wrong", ["light.hall", "Plan B", ["script.a", "script.b"]])
async def test_only_one_script_can_be_a_fallback(home, wrong):
    await home.configure(plain("job"))
    with pytest.raises(ServiceValidationError, match="script"):
        await protect(home, "automation.job", wrong)
