"""A check that reads nothing settles nothing, and a look-up only asks."""

import pytest

from rig.behaviours import COMMIT_THEN_DROP, DROP, OK, commit_then_status
from tests.configs import claim, guard, plain, send, verification

from .test_verification import outcome, verified

REAL = "{{ found.status == 200 }}"


def template(text):
    return {"condition": "template", "value_template": text}


@pytest.mark.parametrize(
    "checks",
    [
        [template("found.status == 200")],
        [template("{ found.status == 200 }")],
        [template("{{ found.status }} == 200")],
        [template("{{ 'found.status == 200' }}")],
        [template("{{ found.content.id }}")],
        [template("")],
        [template(""), REAL],
        [REAL, template("found.content.id == 'a'")],
        [REAL, "{{ false }}"],
        ["{{ 1 == 2 }}"],
        ["{{ trigger.event.data.id == 'b' }}"],
        ["{{ invoice is defined }}"],
        ["{{ now().year < 2000 }}"],
        [{"condition": "trigger", "id": "other"}],
        [{"or": []}],
        [REAL, {"or": []}, REAL],
    ],
    ids=str,
)
async def test_a_check_that_can_never_hold_does_not_send_the_invoice_again(
    home, destination, checks
):
    await home.configure(verified(1, verify=checks))
    destination.script("job", COMMIT_THEN_DROP)
    assert await outcome(home, destination) == ("in_doubt", 1, 1)


@pytest.mark.parametrize(
    "check",
    [
        template("true"),
        "{{ true }}",
        "{{ operation.claimed }}",
        {"not": [template("")]},
    ],
    ids=str,
)
async def test_a_check_that_always_holds_does_not_hide_a_missing_invoice(
    home, destination, check
):
    await home.configure(verified(1, verify=[check]))
    destination.script("job", DROP)
    assert await outcome(home, destination) == ("in_doubt", 1, 0)


async def test_the_letter_says_that_the_braces_are_missing(home, destination):
    await home.configure(verified(1, check="found.status == 200"))
    await outcome(home, destination)
    (letter,) = await home.letters()
    assert "Put the whole test inside {{ and }}" in letter["error"]


@pytest.mark.parametrize(
    ("answer", "state"),
    [(OK, "done"), (COMMIT_THEN_DROP, "in_doubt"), (commit_then_status(), "in_doubt")],
)
async def test_the_calls_own_response_can_show_success_but_never_failure(
    home, destination, answer, state
):
    steps = [send("job") | {"response_variable": "sent"}]
    check = "{{ sent is defined and sent.status == 200 }}"
    await home.configure(guard("job", actions=steps, verify=check, verify_timeout=1))
    destination.script("job", answer)
    assert await outcome(home, destination) == (state, 1, 1)


@pytest.mark.parametrize(
    "checks",
    [
        [REAL, template("")],
        [REAL, template(" "), {"or": []}],
        ["{% if found.status == 200 %}true{% endif %}"],
        ["{{ trigger.event.data.id == 'a' }}", REAL],
    ],
    ids=str,
)
async def test_a_sound_check_sends_a_missing_invoice_again_however_it_is_written(
    home, destination, checks
):
    await home.configure(verified(1, verify=checks))
    destination.script("job", DROP)
    assert await outcome(home, destination) == ("done", 2, 1)


async def test_a_blank_row_alone_is_no_check(home, destination):
    await home.configure(verified(verify=[template("")], on_success=[send("after")]))
    assert await outcome(home, destination) == ("done", 1, 1)
    assert (destination.lookups("job"), destination.ids("after")) == ([], ["a"])


async def test_inputs_that_were_emptied_count_as_not_given(home, destination):
    lists = dict.fromkeys(("conditions", "verify_actions", "verify", "on_success"))
    await home.configure(guard("job", min_interval={"seconds": 0}, **lists))
    assert await outcome(home, destination) == ("done", 1, 1)


@pytest.mark.parametrize(
    ("check", "wanted"),
    [(REAL, ("done", 2, 1)), ("found.status == 200", ("in_doubt", 1, 0))],
)
async def test_a_check_of_ones_own_with_choose_is_judged_alike(
    home, destination, check, wanted
):
    def report(found):
        data = {"data": {"found": found}, "response_variable": "check"}
        return [{"action": "run_once.verify", **data}]

    choose = {
        "choose": [{"conditions": [template(check)], "sequence": report(True)}],
        "default": report(False),
    }
    rounds = [*verification("job")["verify_actions"], choose]
    loop = {"repeat": {"sequence": rounds, "until": "{{ check.next != 'look' }}"}}
    await home.configure(plain("job", *claim(verify_timeout=1), send("job"), loop))
    destination.script("job", DROP)
    assert await outcome(home, destination) == wanted


def with_request(url, **data):
    look_up = {"action": "run_once.request", "data": {"url": url, **data}}
    return verified(1, verify_actions=[look_up | {"response_variable": "found"}])


@pytest.mark.parametrize("data", [{}, {"method": ""}, {"forward": False}], ids=str)
async def test_a_look_up_with_no_method_is_a_get(home, destination, data):
    await home.configure(with_request(destination.url("job/a"), **data))
    destination.script("job", DROP)
    assert await outcome(home, destination) == ("done", 2, 1)
    assert [call.path for call in destination.calls("job")] == ["/job", "/job"]


@pytest.mark.parametrize("data", [{"method": "post"}, {"json": {"id": "a"}}], ids=str)
async def test_a_look_up_posts_if_its_method_or_body_says_so(home, destination, data):
    await home.configure(with_request(destination.url("search"), **data))
    assert await outcome(home, destination) == ("done", 1, 1)
    assert [call.method for call in destination.calls("search")] == ["POST"]


async def test_a_guard_keeps_its_time_between_starts(home, destination):
    await home.configure(guard("job", min_interval={"seconds": 90}))
    await home.deliver("job", "a", "b")
    await home.advance(seconds=80)
    assert destination.ids("job") == ["a"]
    await home.advance(seconds=11)
    await home.until(lambda: len(destination.ids("job")) > 1)
    await home.advance(seconds=200)
    assert destination.ids("job") == ["a", "b"]
