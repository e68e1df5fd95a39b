"""While nothing is wrong, a labelled house does exactly what a plain one does."""

from unittest.mock import patch

import pytest

from custom_components.run_once.runs.gate import snapshot
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component
from rig.behaviours import status
from tests.configs import KEY, command, plain

from .acme import ENTITIES
from .test_label import outcomes, protect

HELPERS = ("input_boolean.a", "input_boolean.b")


def note(text):
    return {"action": "test.note", "data": {"text": text}}


def on_state(name, *steps, of="sensor.door", **more):
    triggers = [{"trigger": "state", "entity_id": of, "to": None}]
    return plain(name, *steps, triggers=triggers, **more)


def says(state):
    return f"{{{{ trigger.to_state.state == '{state}' }}}}"


class House:
    """A home whose automations and scripts all have the label, or none."""

    def __init__(self, home, labelled):
        self.home, self.hass, self.labelled = home, home.hass, labelled
        self.notes = []

    async def configure(self, *automations, **scripts):
        await self.home.configure(*automations, **scripts)
        if self.labelled:
            runners = self.hass.states.async_entity_ids(("automation", "script"))
            await protect(self.home, runners)
        await self.home.finish()

    async def set(self, state, entity_id="sensor.door"):
        self.hass.states.async_set(entity_id, state)
        await self.home.clock.rest()

    async def pass_time(self):
        """Let every delay end and any retry come, and check that nobody is told."""
        for _ in range(6):
            await self.home.jump(seconds=30)
        await self.home.finish()
        issues = ir.async_get(self.hass).issues
        assert not [it for domain, it in issues if domain == "run_once"]
        assert await self.home.letters() == []


@pytest.fixture(params=[False, True], ids=["plain", "labelled"])
async def house(home, request):
    house = House(home, request.param)
    helpers = {"input_boolean": {"a": None, "b": None}, "counter": {"n": None}}
    for domain in helpers:
        assert await async_setup_component(home.hass, domain, helpers)
    write = callback(lambda call: house.notes.append(call.data["text"]))
    home.hass.services.async_register("test", "note", write)
    home.hass.states.async_set("sensor.door", "shut")
    return house


ALARM = [{"delay": 60}, note("alarm")]
NO_CALL = {
    "if": [{"if": says("open"), "then": ALARM}],
    "choose": [{"choose": [{"conditions": says("open"), "sequence": ALARM}]}],
    "condition": [{"condition": says("open")}, *ALARM],
    "stop": [{"if": says("shut"), "then": [{"stop": "It is shut"}]}, *ALARM],
}


@pytest.mark.parametrize("how", NO_CALL)
async def test_a_run_that_makes_no_call_replaces_the_older_run(house, how):
    await house.configure(on_state("job", *NO_CALL[how], mode="restart"))
    await house.set("open")
    await house.home.jump(seconds=5)
    await house.set("shut")
    await house.pass_time()
    assert house.notes == []
    assert await outcomes(house.home) == ["replaced", "released"] * house.labelled


async def test_so_does_a_run_with_a_claim_step(house):
    claim = {"action": "run_once.claim", "response_variable": "operation"}
    await house.configure(on_state("job", claim, *NO_CALL["if"], mode="restart"))
    await house.set("open")
    await house.set("shut")
    await house.pass_time()
    assert (house.notes, await outcomes(house.home)) == ([], ["replaced", "released"])


async def test_the_second_automation_on_a_change_sees_what_the_first_did(house):
    await house.home.call("input_boolean.turn_on", entity_id=HELPERS[0])
    is_off = {"condition": "state", "entity_id": HELPERS[0], "state": "off"}
    await house.configure(
        on_state("first", command("input_boolean.turn_off", HELPERS[0])),
        on_state("second", note("second"), conditions=[is_off]),
    )
    # Home Assistant attaches the triggers in no fixed order.
    await house.home.call("automation.turn_off", entity_id="automation.second")
    await house.home.call("automation.turn_on", entity_id="automation.second")
    await house.set("open")
    await house.pass_time()
    assert house.notes == ["second"]


async def test_once_calls_keep_their_order_across_automations_and_branches(house):
    branches = [[note("b1"), note("b2")], command("input_boolean.turn_on", HELPERS[0])]
    await house.configure(
        on_state("first", note("a1"), note("a2"), {"parallel": branches}),
        on_state("second", note("c1")),
        on_state("third", note("d1"), of=HELPERS[0]),
    )
    await house.home.call("automation.turn_off", entity_id="automation.second")
    await house.home.call("automation.turn_on", entity_id="automation.second")
    await house.set("open")
    await house.pass_time()
    assert house.notes == ["a1", "a2", "c1", "b1", "b2", "d1"]


async def test_branches_keep_their_order_when_their_calls_wait_for_the_disk(house):
    setting = command("input_boolean.turn_on", HELPERS[0])
    branches = [[note("a1"), note("a2")], {"action": "script.b"}, setting, note("d")]
    await house.configure(
        on_state("job", {"delay": 5}, {"parallel": branches}),
        on_state("other", note("c"), of=HELPERS[0]),
        b={"sequence": [note("b1"), note("b2")]},
    )
    await house.set("open")
    await house.home.jump(seconds=1)
    await house.pass_time()
    assert house.notes == ["a1", "a2", "b1", "b2", "c", "d"]


@pytest.mark.parametrize("first", [{}, {"window": 5}, {"key": "{{ now() }}"}])
async def test_runs_that_wait_for_their_claims_act_in_the_order_of_arrival(
    house, first
):
    button = "event.button"
    house.hass.states.async_set(button, "unknown")
    nested = {"if": "{{ true }}", "then": [command("input_boolean.toggle", HELPERS[0])]}
    await house.configure(
        on_state("on", nested, of=button),
        on_state("off", command("input_boolean.turn_off", HELPERS[0]), of=button),
    )
    if house.labelled:
        await protect(house.home, "automation.on", **first)
    await house.home.call("automation.turn_off", entity_id="automation.off")
    await house.home.call("automation.turn_on", entity_id="automation.off")
    changes = []
    listener = callback(lambda event: changes.append(event.data["service"]))
    house.hass.bus.async_listen(EVENT_CALL_SERVICE, listener)
    await house.set("2026-06-10T19:00:00.000+00:00", button)
    assert changes == ["toggle", "turn_off"]
    await house.pass_time()
    assert house.hass.states.is_state(HELPERS[0], "off")


@pytest.mark.parametrize(
    "action",
    [
        "input_boolean.toggle",
        "input_boolean.turn_{{ 'off' if is_state(other, 'on') else 'on' }}",
    ],
)
@pytest.mark.parametrize("limit", [300, 301, 302])
async def test_automations_that_toggle_each_other_end(house, action, limit):
    def toggles(name, own, other):
        step = {"action": action, "target": {"entity_id": other}}
        variables = {"other": other}
        return on_state(name, step, note(name), of=own, variables=variables)

    await house.configure(toggles("a", *HELPERS), toggles("b", *reversed(HELPERS)))
    with patch("homeassistant.core._MAX_QUEUED_EVENT_DISPATCHES", limit):
        await house.set("on", HELPERS[0])
        runs = len(house.notes)
        for _ in range(6):
            await house.home.advance(seconds=30)
    assert 0 < runs == len(house.notes) < 100


@pytest.mark.parametrize("age", [0, 5])
@pytest.mark.parametrize("through", ["a", "b"])
@pytest.mark.parametrize("first", ["counter.increment", "counter.reset"])
async def test_a_single_script_that_calls_itself_is_told_so_and_goes_on(
    house, caplog, age, through, first
):
    steps = [command(first, "counter.n"), {"action": f"script.{through}"}, note("a")]
    await house.configure(
        on_state("job", {"action": "script.a"}),
        a={"sequence": [{"delay": age}] * bool(age) + steps},
        b={"sequence": [{"action": "script.a"}]},
    )
    for state in ("open", "shut"):
        await house.set(state)
        await house.home.jump(seconds=1)
        await house.pass_time()
    assert (house.notes, caplog.text.count("a: Already running")) == (["a", "a"], 2)


BUSY = {
    "script": {"action": "script.slow"},
    "automation": command("automation.trigger", "automation.slow"),
}


@pytest.mark.parametrize("busy", BUSY)
async def test_a_call_to_a_busy_script_or_automation_stays_dropped(house, busy):
    slow = [{"delay": 20}, note("slow")]
    await house.configure(
        on_state("job", BUSY[busy], note("after"), mode="parallel"),
        plain("slow", *slow),
        slow={"sequence": slow},
    )
    await house.set("open")
    await house.set("shut")
    await house.pass_time()
    assert house.notes == ["after", "slow", "after"]
    entries = (await house.home.ask("history", scope="job"))["operations"]
    results = [step["result"] for entry in entries for step in entry["steps"]]
    assert results.count("dropped") == house.labelled


async def test_under_a_given_key_a_busy_script_is_called_again(home):
    house = House(home, labelled=True)
    write = callback(lambda call: house.notes.append(call.data["text"]))
    home.hass.services.async_register("test", "note", write)
    await house.configure(
        plain("job", BUSY["script"], mode="parallel"),
        slow={"sequence": [{"delay": 2}, note("slow")]},
    )
    await protect(home, key=KEY)
    home.fire("job", "a", "b")
    assert await home.settled("job", "b") == "done"
    assert house.notes == ["slow", "slow"]


@pytest.mark.parametrize("action", ["script.turn_on", "input_boolean.turn_on"])
@pytest.mark.parametrize("target", [[], "{{ [] }}", "none"])
async def test_an_empty_target_is_nothing_to_report(house, action, target):
    step = {"action": action, "target": {"entity_id": target}}
    await house.configure(on_state("job", step, note("after")))
    await house.set("open")
    await house.pass_time()
    assert house.notes == ["after"]


async def test_a_variable_that_is_too_large_is_measured_once_and_never_converted(house):
    large = [{"text": "x" * 1000}] * 9000
    answer = callback(lambda _: {"rows": large})
    house.hass.services.async_register("test", "get_rows", answer, None, "only")
    fetch = {"action": "test.get_rows", "response_variable": "rows"}
    await house.configure(on_state("job", fetch, {"delay": 5}, *[note("x")] * 10))
    with (
        patch.object(snapshot, "save", wraps=snapshot.save) as save,
        patch.object(snapshot, "_encode", wraps=snapshot._encode) as encode,
    ):
        await house.set("open")
        await house.home.jump(seconds=1)
        await house.pass_time()
    measured, converted = (
        [it for it in calls.call_args_list if it.args == ({"rows": large},)]
        for calls in (save, encode)
    )
    assert (len(house.notes), len(measured), converted) == (10, house.labelled, [])


@pytest.mark.usefixtures("acme")
async def test_a_first_call_inside_a_dispatch_is_seen_with_the_calls_that_it_makes(
    home, destination
):
    lights = [it for it in ENTITIES if it.startswith("light.")]
    await home.configure(on_state("job", command("homeassistant.turn_on", *lights)))
    await protect(home)
    destination.script(lights[1], status(503))
    home.hass.states.async_set("sensor.door", "open")
    for _ in range(3):
        await home.advance(seconds=20)
    assert [len(destination.calls(it)) for it in lights] == [1, 2, 1]
    assert await outcomes(home) == ["done"]
