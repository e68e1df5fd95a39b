"""A retry must not undo what a newer event has done."""

import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry

from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr, entity_registry as er
from rig.behaviours import DROP, OK, Gate, hold_before_commit, status
from tests.configs import command, plain, post, send

from .acme import set_up
from .test_confirmations import wait
from .test_label import outcomes, protect

pytestmark = pytest.mark.usefixtures("acme")

STATE = "{{ trigger.to_state.state }}"
TELL = send("amp") | {"data": {"name": "amp", "event": {"id": STATE}}}
TVS = [{"trigger": "state", "entity_id": ["sensor.tv", "sensor.radio"]}]
LIGHTS = "light.a", "light.b"


async def change(home, entity_id, *states):
    for state in states:
        home.hass.states.async_set(entity_id, state)
        await home.finish()


async def mirror(home, *steps, **more):
    await home.configure(plain("job", *steps, **more))
    await protect(home)


def busy():
    """Return an answer whose retry comes only when the test moves the clock."""
    return status(503, retry_after=30)


def flaky(destination, name="first"):
    """Return a step that raises the first time, and is retried after 30 seconds."""
    destination.script(name, busy())
    return {"action": "run_once.request", "data": {"url": destination.url(name)}}


@pytest.mark.parametrize("labelled", [False, True])
async def test_an_old_state_is_not_sent_after_a_newer_one(home, destination, labelled):
    await home.configure(plain("job", TELL, triggers=TVS))
    if labelled:
        await protect(home)
    destination.script("amp", busy())
    await change(home, "sensor.tv", "playing", "idle")
    await wait(home, 60)
    assert destination.ids("amp") == ["idle"]
    errors = [letter["error"] for letter in await home.letters()]
    assert ["newer" in error for error in errors] == [True] * labelled


async def test_a_person_can_replay_the_call_that_was_overtaken(home, destination):
    await mirror(home, TELL, triggers=TVS)
    destination.script("amp", busy())
    await change(home, "sensor.tv", "playing", "idle")
    await wait(home, 60)
    await home.ask("replay", all=True)
    await wait(home, 10)
    assert (destination.ids("amp"), await home.letters()) == (["idle", "playing"], [])


async def test_a_newer_call_that_is_still_on_its_way_counts(home, destination):
    data = {"url": destination.url("amp"), "json": {"id": STATE}, "timeout": 3600}
    step = {"action": "run_once.request", "data": data}
    await mirror(home, step, triggers=TVS, mode="parallel")
    destination.script("amp", busy(), hold_before_commit(gate := Gate()))
    await change(home, "sensor.tv", "playing")
    home.hass.states.async_set("sensor.tv", "idle")
    await home.until(lambda: gate.arrived)
    await home.until(home.letters, step=2)
    gate.release()
    await wait(home, 60)
    assert destination.ids("amp") == ["idle"]


async def test_events_that_all_met_the_outage_still_arrive(home, destination):
    await mirror(home, TELL, triggers=TVS)
    destination.script("amp", busy(), status(503, retry_after=60))
    await change(home, "sensor.tv", "playing", "idle")
    await wait(home, 90)
    assert (destination.ids("amp"), await home.letters()) == (["playing", "idle"], [])


async def test_they_arrive_in_order_also_after_slow_retries(home, destination):
    await mirror(home, TELL, triggers=TVS)
    destination.behave("amp", status(503))
    for count, state in enumerate(("playing", "idle"), 1):
        await change(home, "sensor.tv", state)
        await home.until(lambda n=count: len(destination.calls("amp")) >= 3 + n, step=1)
    await home.until(lambda: len(destination.calls("amp")) == 6, step=1)
    destination.behave("amp", OK)
    await wait(home, 60)
    assert (destination.ids("amp"), await home.letters()) == (["playing", "idle"], [])


async def test_they_arrive_also_if_another_step_of_each_has_worked(home, destination):
    await mirror(home, post("log"), TELL, triggers=TVS)
    destination.script("amp", busy(), status(503, retry_after=60))
    await change(home, "sensor.tv", "playing", "idle")
    await wait(home, 90)
    assert (destination.ids("amp"), await home.letters()) == (["playing", "idle"], [])


async def test_the_same_state_again_overtakes_nothing(home, destination):
    await mirror(home, TELL, triggers=[TVS[0] | {"to": "playing"}])
    destination.script("amp", busy())
    await change(home, "sensor.tv", "playing", "idle", "playing")
    await wait(home, 60)
    assert (destination.ids("amp"), await home.letters()) == (["playing"] * 2, [])


async def test_another_entitys_event_overtakes_nothing(home, destination):
    await mirror(home, TELL, triggers=TVS)
    destination.script("amp", busy())
    await change(home, "sensor.tv", "playing")
    await change(home, "sensor.radio", "idle")
    await wait(home, 60)
    assert (destination.ids("amp"), await home.letters()) == (["idle", "playing"], [])


@pytest.mark.parametrize(
    ("mode", "ids", "reasons"),
    [("restart", ["b"], ["failed"]), ("parallel", ["b", "a"], [])],
)
async def test_in_mode_restart_any_newer_run_overtakes(
    home, destination, mode, ids, reasons
):
    await mirror(home, send("job"), mode=mode)
    destination.script("job", busy())
    for key in "ab":
        await home.deliver("job", key)
    await wait(home, 60)
    assert (destination.ids("job"), await home.reasons()) == (ids, reasons)


async def test_a_newer_message_does_not_stand_for_an_older_one(home):
    tried = []

    async def notify(call):
        tried.append(call.data["message"])
        if len(tried) == 1:
            raise HomeAssistantError("No answer") from ConnectionRefusedError()

    home.hass.services.async_register("notify", "phone", notify)
    step = {"action": "notify.phone", "data": {"message": STATE}}
    await mirror(home, step, triggers=TVS, mode="restart")
    await change(home, "sensor.tv", "playing", "idle")
    await wait(home, 60)
    assert (sorted(tried[1:]), await home.letters()) == (["idle", "playing"], [])


@pytest.mark.parametrize(
    "older",
    [
        command("light.turn_on", *LIGHTS),
        command("homeassistant.turn_on", *LIGHTS),
        command("light.turn_on", "light.both"),
    ],
)
async def test_the_rest_of_a_run_leaves_out_entities_with_a_newer_command(
    home, destination, older
):
    group = {"platform": "group", "name": "Both", "entities": list(LIGHTS)}
    await set_up(home, "group", {})
    await home.hass.data["light"].async_setup_platform("group", group)
    await home.configure(
        plain("job", flaky(destination), older),
        plain("night", command("light.turn_off", "light.a")),
    )
    await protect(home, ["automation.job", "automation.night"])
    await home.deliver("job", "a")
    await home.deliver("night", "a")
    await wait(home, 60)
    assert [destination.ids(it) for it in LIGHTS] == [["off"], ["on"]]
    assert (await outcomes(home), await home.letters()) == (["done"], [])


@pytest.mark.parametrize("entity_id", ["light.a", "switch.relay"])
async def test_a_late_on_does_not_follow_a_newer_off(home, destination, entity_id):
    domain = entity_id.partition(".")[0]
    step = command(f"{domain}.turn_{STATE}", entity_id)
    await mirror(home, flaky(destination), step, TELL, triggers=TVS)
    await change(home, "sensor.tv", "on")
    await change(home, "sensor.radio", "off")
    await wait(home, 60)
    assert (destination.ids(entity_id), await home.letters()) == (["off"], [])
    assert destination.ids("amp") == ["off", "on"]


async def test_an_off_after_a_wait_is_newer_than_a_command_during_it(home, destination):
    off = command("light.turn_off", "light.a")
    await home.configure(
        plain("job", flaky(destination), {"delay": 5}, off),
        plain("day", command("light.turn_on", "light.a")),
    )
    await protect(home, ["automation.job", "automation.day"])
    await home.deliver("job", "a")
    await home.deliver("day", "a")
    await home.until(lambda: destination.ids("light.a") == ["on", "off"], step=1)


@pytest.mark.parametrize("settings", [{}, {"key": "{{ trigger.event.data.id }}"}])
@pytest.mark.parametrize("mode", ["parallel", "restart"])
async def test_a_runs_own_first_attempt_is_not_newer_than_its_retry(
    home, destination, settings, mode
):
    steps = command("light.turn_on", "light.a"), flaky(destination, "a")
    await home.configure(plain("job", *steps, flaky(destination, "b"), mode=mode))
    await protect(home, **settings)
    destination.script("light.a", DROP)
    await home.deliver("job", "a")
    await wait(home, 100)
    assert (destination.ids("light.a"), await home.letters()) == (["on"], [])
    assert [len(destination.effects(name)) for name in "ab"] == [1, 1]


async def test_a_replays_own_attempt_is_not_newer_than_its_slow_retry(
    home, destination
):
    await mirror(home, command("light.turn_on", "light.a"))
    destination.behave("light.a", DROP)
    await home.deliver("job", "a")
    await wait(home, 200)
    await home.ask("replay", all=True)
    await wait(home, 50)
    destination.behave("light.a", OK)
    await wait(home, 60)
    assert (destination.ids("light.a"), await home.letters()) == (["on"], [])


@pytest.mark.parametrize(
    ("mode", "settings"), [("parallel", {"in_order": True}), ("queued", {})]
)
async def test_an_event_that_waited_for_its_turn_is_newer_than_the_one_before(
    home, destination, mode, settings
):
    on, off = (command(f"light.turn_{it}", "light.a") for it in ("on", "off"))
    steps = flaky(destination), on, TELL, {"delay": 20}, off, TELL
    await home.configure(plain("job", *steps, triggers=TVS, mode=mode))
    await protect(home, **settings)
    destination.script("first", OK, busy())
    for state in ("playing", "idle"):
        home.hass.states.async_set("sensor.tv", state)
    # The runs sleep, so waiting for their end at each step would take real time.
    for _ in range(24):
        await home.jump(seconds=5)
    await home.finish()
    assert destination.ids("light.a") == ["on", "off"] * 2
    assert destination.ids("amp") == ["playing", "playing", "idle", "idle"]


async def late_after_newer(home, destination, older, newer):
    """Have one automation reach its step only after another has taken its own."""
    await home.configure(plain("job", flaky(destination), older), plain("night", newer))
    await protect(home, ["automation.job", "automation.night"])
    await home.deliver("job", "a")
    await home.deliver("night", "a")
    await wait(home, 60)
    assert (await outcomes(home), await home.letters()) == (["done"], [])


async def show_relay_as(home, domain):
    options = {"entity_id": "switch.relay", "target_domain": domain, "invert": False}
    entry = MockConfigEntry(domain="switch_as_x", title="Relay", options=options)
    entry.add_to_hass(home.hass)
    assert await home.hass.config_entries.async_setup(entry.entry_id)
    await home.finish()
    registry = er.async_get(home.hass)
    return er.async_entries_for_config_entry(registry, entry.entry_id)[0]


async def test_a_late_on_for_any_domain_does_not_follow_a_newer_off(home, destination):
    on, off = (
        command(f"homeassistant.turn_{it}", "switch.relay") for it in ("on", "off")
    )
    await late_after_newer(home, destination, on, off)
    assert destination.ids("switch.relay") == ["off"]


async def test_a_late_scene_does_not_follow_a_newer_off(home, destination):
    await set_up(home, "scene", [{"name": "Day", "entities": {"switch.relay": "on"}}])
    off = command("switch.turn_off", "switch.relay")
    await late_after_newer(home, destination, {"scene": "scene.day"}, off)
    assert destination.ids("switch.relay") == ["off"]


async def test_a_command_counts_for_a_switch_that_is_shown_as_a_light(
    home, destination
):
    lamp = (await show_relay_as(home, "light")).entity_id
    on, off = (command(f"light.turn_{it}", lamp) for it in ("on", "off"))
    await late_after_newer(home, destination, on, off)
    assert destination.ids("switch.relay") == ["off"]


async def test_a_device_action_does_not_open_what_a_newer_one_has_closed(
    home, destination, acme
):
    device = dr.async_get(home.hass).async_get_or_create(
        config_entry_id=acme.entry_id, identifiers={("acme", "relay")}
    )
    er.async_get(home.hass).async_update_entity("switch.relay", device_id=device.id)
    cover = await show_relay_as(home, "cover")
    step = {"device_id": device.id, "domain": "cover", "entity_id": cover.id}
    older, newer = (step | {"type": it} for it in ("open", "close"))
    await late_after_newer(home, destination, older, newer)
    assert destination.ids("switch.relay") == ["off"]
