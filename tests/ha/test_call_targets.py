"""Whom a call reaches, directly or in turn, and what kind of call it is."""

import pytest

from homeassistant.core import Context
from homeassistant.helpers import (
    area_registry as ar,
    device_registry as dr,
    entity_registry as er,
)
from rig.behaviours import Gate, hold_before_commit, status
from tests.configs import on_event, post
from tests.ha.acme import plug_in, set_up, unplug
from tests.ha.observing import verdict

pytestmark = pytest.mark.usefixtures("acme")

BOTH = ["light.a", "light.b"]
ON = dict.fromkeys(BOTH, "on")


def fates(result):
    return {
        it.entity_id: "reached"
        if it.reached
        else "optional"
        if it.optional
        else "missed"
        for it in result.targets
    }


def call(action, **target):
    return {"action": action, "target": target}


def template_switch(*steps):
    actions = {"turn_on": [*steps], "turn_off": [*steps]}
    return [{"switch": [{"name": "t", "state": "{{ false }}", **actions}]}]


@pytest.fixture
async def house(home, acme):
    """Two lights that are in an area, two kinds of group and a scene."""
    hass = home.hass
    ar.async_get(hass).async_create("hall")
    for entity_id in (*BOTH, "media_player.speaker"):
        er.async_get(hass).async_update_entity(entity_id, area_id="hall")
    await set_up(home, "group", {"old": {"entities": [*BOTH, "todo.rich"]}})
    group = {"platform": "group", "name": "group", "entities": BOTH}
    await hass.data["light"].async_setup_platform("group", group)
    scenes = [
        {"name": "lights", "entities": ON},
        {"name": "relay", "entities": {"switch.relay": "on"}},
        {"name": "gone", "entities": {"light.gone": "on"}},
    ]
    await set_up(home, "scene", scenes)


WIDE = [
    call("light.turn_on", area_id="hall"),
    call("light.turn_on", entity_id="group.old"),
    call("light.turn_on", entity_id="light.group"),
    call("homeassistant.turn_on", entity_id="light.group"),
    call("scene.turn_on", entity_id="scene.lights"),
    {"scene": "scene.lights"},
    {"action": "scene.apply", "data": {"entities": ON}},
]


@pytest.mark.usefixtures("house")
@pytest.mark.parametrize("step", WIDE)
async def test_one_of_a_set_is_optional_and_can_be_told_alone(
    home, steps, destination, step
):
    await unplug(home, "light.b")
    result = await steps.take(step)
    assert (verdict(result), result.kind) == ("done", "setting")
    assert fates(result) == {"light.a": "reached", "light.b": "optional"}
    (missed,) = (target for target in result.targets if not target.reached)
    await plug_in(home, "light.b")
    data = missed.data | {"entity_id": missed.entity_id}
    await steps.watcher.send(missed.action, data, Context())
    assert [destination.ids(light) for light in BOTH] == [["on"], ["on"]]


@pytest.mark.usefixtures("house")
@pytest.mark.parametrize("step", WIDE)
async def test_a_set_in_which_nothing_answers_is_missed(home, steps, step):
    await unplug(home, *BOTH)
    await home.finish()
    result = await steps.take(step)
    assert (verdict(result), set(fates(result).values())) == ("done", {"missed"})


@pytest.mark.parametrize("action", ["light.turn_on", "homeassistant.turn_on"])
async def test_an_entity_that_is_named_is_never_optional(home, steps, action):
    await unplug(home, "light.b")
    result = await steps.call(action, [*BOTH, "light.gone"])
    assert verdict(result) == "done"
    assert fates(result) == {
        "light.a": "reached",
        "light.b": "missed",
        "light.gone": "missed",
    }
    reached = result.targets[0]
    assert (reached.action, reached.before) == ("light.turn_on", "off")


async def test_a_call_to_all_needs_none_to_be_there(home, steps):
    await unplug(home, *BOTH, "light.c")
    result = await steps.call("light.turn_off", "all")
    assert (verdict(result), set(fates(result).values())) == ("done", {"optional"})


@pytest.mark.usefixtures("house")
async def test_an_entity_of_an_area_that_lacks_the_feature_is_no_target(steps):
    assert fates(await steps.take(call("media_player.turn_off", area_id="hall"))) == {}


@pytest.mark.usefixtures("house")
@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (call("light.turn_on", area_id="attic"), "mistake, clean"),
        (call("light.turn_on", area_id=["attic", "hall"]), "mistake, in doubt"),
        (call("light.turn_on", entity_id="switch.relay"), "mistake, clean"),
        (
            call("media_player.turn_off", entity_id="media_player.speaker"),
            "mistake, clean",
        ),
        ({"scene": "scene.gone"}, "mistake, clean"),
    ],
)
async def test_what_can_never_be_reached_is_a_failure(steps, step, expected):
    assert verdict(await steps.take(step)) == expected


@pytest.mark.usefixtures("house")
@pytest.mark.parametrize(
    ("step", "before", "after"),
    [
        (call("light.turn_on", entity_id="{{ 'light.a' }}"), "setting", "setting"),
        (
            {"action": "{{ 'light.turn_on' }}", "entity_id": "light.a"},
            "once",
            "setting",
        ),
        (
            {"action": "light.turn_on", "data": "{{ {'entity_id': 'light.a'} }}"},
            "once",
            "setting",
        ),
        (call("homeassistant.turn_on", entity_id="light.a"), "setting", "setting"),
        (call("homeassistant.turn_on", entity_id="switch.relay"), "once", "once"),
        (call("homeassistant.turn_on", entity_id="group.old"), "setting", "setting"),
        ({"scene": "scene.lights"}, "setting", "setting"),
        (call("scene.turn_on", entity_id="scene.lights"), "setting", "setting"),
        ({"scene": "scene.relay"}, "once", "once"),
        (post("job"), "once", "once"),
        (post("job") | {"action": "rest_command.find"}, "once", "once"),
        (
            call("todo.get_items", entity_id="todo.rich") | {"response_variable": "it"},
            "read",
            "read",
        ),
        ({"event": "ring"}, "once", "once"),
    ],
)
async def test_the_kind_of_a_step(steps, step, before, after):
    assert await steps.kind_before(step) == before
    assert (await steps.take(step)).kind == after


@pytest.mark.parametrize(
    ("type_", "kind"), [("turn_off", "setting"), ("toggle", "once")]
)
async def test_a_device_action_is_judged_by_its_call(home, steps, acme, type_, kind):
    device = dr.async_get(home.hass).async_get_or_create(
        config_entry_id=acme.entry_id, identifiers={("acme", "a")}
    )
    entry = er.async_get(home.hass).async_update_entity("light.a", device_id=device.id)
    step = {
        "device_id": device.id,
        "domain": "light",
        "entity_id": entry.id,
        "type": type_,
    }
    await unplug(home, "light.a")
    assert await steps.kind_before(step) == kind
    result = await steps.take(step)
    assert (result.kind, fates(result)) == (kind, {"light.a": "missed"})


async def test_a_template_entity_is_judged_by_the_targets_of_its_actions(home, steps):
    await set_up(
        home, "template", template_switch(call("light.turn_on", entity_id="light.a"))
    )
    await unplug(home, "light.a")
    result = await steps.call("switch.turn_on", "switch.t")
    assert fates(result) == {"switch.t": "reached", "light.a": "missed"}
    # To send it again as well would give the light its command twice.
    assert result.targets[0].goal is None


async def test_a_setting_whose_template_posts_is_a_once_call(home, steps):
    await set_up(home, "template", template_switch(post("job")))
    result = await steps.call("switch.turn_off", ["switch.t", "switch.relay"])
    kinds = {target.entity_id: target.kind for target in result.targets}
    assert (result.kind, kinds) == (
        "once",
        {"switch.t": "once", "switch.relay": "setting"},
    )


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([post("bad")], "outage, clean"),
        ([post("good"), post("bad")], "outage, in doubt"),
        ([{"event": "ring"}, post("bad")], "outage, in doubt"),
        ([{"action": "script.bad"}], "outage, in doubt"),
        ([post("good"), {"action": "notify.gone"}], "mistake, in doubt"),
    ],
)
async def test_a_template_entity_fails_cleanly_only_if_all_that_it_did_has(
    home, steps, destination, actions, expected
):
    await set_up(home, "template", template_switch(*actions))
    await home.configure(bad={"sequence": [post("bad")]})
    destination.behave("bad", status(503))
    assert verdict(await steps.call("switch.turn_on", "switch.t")) == expected


@pytest.mark.parametrize(
    ("trigger", "step"),
    [
        (
            {"trigger": "state", "entity_id": "light.a", "to": "on"},
            call("light.turn_on", entity_id="light.a"),
        ),
        (on_event("ring")[0], {"event": "ring"}),
    ],
)
async def test_what_merely_reacts_to_a_step_is_not_part_of_it(
    home, steps, destination, caplog, trigger, step
):
    # It fails in the very integration that serves the step.
    failing = {"action": "acme.log", "data": {"name": "other", "id": "a"}}
    reaction = {"triggers": [trigger], "actions": [failing]}
    sensor = {"sensor": [{"name": "x", "state": "1"}]}
    gate = Gate()
    destination.behave("other", status(503))
    destination.behave("job", hold_before_commit(gate))
    await set_up(
        home, "template", [reaction | sensor, *template_switch(step, post("job"))]
    )
    await home.configure(reaction)
    result = steps.call("switch.turn_on", "switch.t")
    await home.until(lambda: caplog.text.count("Could not send") == 2)
    gate.release()
    assert verdict(await result) == "done"
