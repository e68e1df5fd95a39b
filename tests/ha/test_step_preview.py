"""The preview of an automation's steps says what the engine then does."""

# ruff: noqa: F811 - the tests take the imported fixtures

import pytest

from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from rig.behaviours import COMMIT_THEN_DROP, status
from tests.configs import on_event, plain, post

from .appliances import become, come_back, do, house, let_pass, start  # noqa: F401
from .test_label import protect
from .test_websocket import connect  # noqa: F401

LEAK = "binary_sensor.leak"
ON_LEAK = [{"trigger": "state", "entity_id": LEAK, "to": "on"}]
ON_TIMER = [{"trigger": "event", "event_type": "timer.finished"}]
PUMP_ON, PUMP_OFF = (do(f"switch.turn_{it}", "switch.pump") for it in ("on", "off"))
HALL = do("light.turn_on", "light.hall")
HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
async def preview(home, house, connect):
    """Return the lines for an automation that is not protected."""
    panel = await connect()
    await become(home, LEAK, "off", device_class="moisture")

    async def preview(*steps, scripts=(), **more):
        if steps:
            await home.configure(plain("job", *steps, **more), **dict(scripts))
        return (await panel.ask("preview_steps", entity_id="automation.job"))["steps"]

    return preview


async def fire(home):
    await become(home, LEAK, "off", device_class="moisture")
    await become(home, LEAK, "on", device_class="moisture")
    await start(home)
    await start(home, "timer.finished")


@pytest.mark.parametrize(
    ("steps", "triggers", "settings", "limit"),
    [
        ([do("cover.open_cover", "cover.garage")], ON_TIMER, {}, 10),
        ([do("cover.open_cover", "cover.blind")], None, {}, 120),
        ([do("cover.open_cover", "cover.blind")], ON_TIMER, {}, 600),
        ([do("cover.open_cover", "cover.blind")], ON_TIMER, {"catch_up": 1800}, 1800),
        ([do("cover.open_cover", "cover.blind")], None, {"give_up_after": 900}, 900),
        ([do("lock.lock", "lock.front")], None, {}, HOUR),
        ([PUMP_OFF], None, {}, HOUR),
        ([PUMP_OFF], ON_LEAK, {}, DAY),
        ([PUMP_ON, {"delay": 1}, PUMP_OFF], None, {}, DAY),
    ],
)
async def test_a_device_gets_its_command_as_late_as_the_preview_says_and_no_later(
    home, house, preview, steps, triggers, settings, limit
):
    await preview(*steps, triggers=triggers or on_event("job"))
    await protect(home, **settings)
    line = (await preview())[-1]
    assert line["limits"] == [limit]
    entity = house[line["targets"][0]]
    for away, commands in ((limit * 1.2, 0), (limit * 0.6, 1)):
        entity.show(is_on=True, is_locked=False, available=len(steps) > 1)
        await fire(home)
        entity.show(available=False)
        entity.commands.clear()
        await let_pass(home, 1, step=1)
        await let_pass(home, int(away), step=int(away) // 4)
        if not commands:
            (letter,) = await home.letters()
            assert letter["urgent"] == line["is_urgent"]
        await come_back(home, entity)
        assert len(entity.commands) == commands


@pytest.mark.parametrize(
    ("step", "settings", "if_unsure", "calls", "letters"),
    [
        (post("job"), {}, "asked", 1, ["in_doubt"]),
        (post("job"), {"safe_to_repeat": True}, "repeated", 2, []),
        (post("job") | {"continue_on_error": True}, {}, "noted", 1, []),
    ],
)
async def test_a_call_with_no_answer_fares_as_the_preview_says(
    home, preview, destination, step, settings, if_unsure, calls, letters
):
    await preview(step)
    await protect(home, **settings)
    (line,) = await preview()
    assert (line["if_unsure"], line["targets"]) == (if_unsure, ["rest_command.send"])
    destination.script("job", COMMIT_THEN_DROP)
    await start(home)
    await let_pass(home, 60)
    assert (len(destination.calls("job")), await home.reasons()) == (calls, letters)


@pytest.mark.parametrize(
    ("more", "settings", "is_retried"),
    [
        ({}, {}, True),
        ({}, {"retries": 0}, False),
        ({"continue_on_error": True}, {}, False),
    ],
)
async def test_a_refused_call_is_retried_if_the_preview_says_so(
    home, preview, destination, more, settings, is_retried
):
    await preview(post("job") | more)
    await protect(home, **settings)
    (line,) = await preview()
    destination.script("job", status(503))
    await start(home)
    await let_pass(home, 60)
    assert line["is_retried"] == is_retried == (destination.ids("job") == ["a"])
    assert bool(await home.letters()) == (line["leaves_letter"] and not is_retried)


async def test_targets_that_fare_differently_get_a_line_each(preview):
    lines = await preview(do("cover.close_cover", "cover.garage", "cover.blind"))
    assert [
        (it["targets"], it["if_unsure"], it["is_watched"], it["is_urgent"])
        for it in lines
    ] == [
        (["cover.garage"], "asked", True, True),
        (["cover.blind"], "repeated", False, False),
    ]


async def test_called_scripts_are_shown_once_and_may_put_back(home, preview):
    scripts = {
        "stop": {"sequence": [PUMP_OFF, {"action": "script.stop"}]},
        "daily": {"sequence": [HALL]},
    }
    calls = [do("script.turn_on", "script.stop"), {"action": "script.daily"}]
    await preview(PUMP_ON, *calls, {"action": "script.gone"}, scripts=scripts)
    await protect(home, "script.daily", period="day")
    assert [(it["role"], it["depth"], it.get("limits")) for it in await preview()] == [
        ("call", 0, [120]),
        ("script", 0, None),
        ("call", 1, [DAY]),
        ("script", 1, None),
        ("own_settings", 0, None),
        ("missing", 0, None),
    ]


async def test_only_a_step_on_the_same_way_is_put_back(preview):
    either = {"if": "{{ true }}", "then": [PUMP_ON], "else": [PUMP_OFF]}
    lines = await preview(either, PUMP_OFF | {"enabled": False})
    assert [it["limits"] for it in lines] == [[120], [HOUR]]
    lines = await preview({"if": "{{ true }}", "then": [PUMP_ON]}, PUMP_OFF)
    assert lines[-1]["limits"] == [HOUR, DAY]


@pytest.mark.parametrize(
    ("triggers", "limits", "urgent"),
    [
        ([*ON_LEAK, *on_event("job")], [HOUR, DAY], (False, True)),
        ([{"trigger": "state", "entity_id": LEAK}], [HOUR, DAY], (False, True)),
        (
            [{"trigger": "state", "entity_id": LEAK, "to": "off"}],
            [HOUR],
            (False, False),
        ),
        (
            [{"trigger": "moisture.detected", "target": {"entity_id": LEAK}}],
            [DAY],
            (True, True),
        ),
    ],
)
async def test_each_way_to_start_counts(preview, triggers, limits, urgent):
    (line,) = await preview(PUMP_OFF, triggers=triggers)
    assert (line["limits"], line["is_urgent"], line["may_be_urgent"]) == (
        limits,
        *urgent,
    )


async def test_no_template_is_rendered_and_an_open_target_is_said_to_be(
    preview, caplog
):
    broken = "{{ never_rendered.x }}"
    lines = await preview(
        {"action": broken},
        {"action": "lock.unlock", "target": {"entity_id": broken}},
        {"action": "light.turn_on", "data": broken},
        do("climate.set_hvac_mode", "climate.hall", hvac_mode=broken),
        do("light.turn_on", "light.hall", brightness_pct=broken),
        do("cover.set_cover_position", "cover.garage", position=broken),
        {"action": "notify.nobody", "data": {"message": broken, "target": broken}},
    )
    assert [(it["role"], it.get("is_open"), it["targets"]) for it in lines] == [
        ("unknown", None, []),
        ("call", True, []),
        ("call", True, []),
        ("call", False, ["climate.hall"]),
        ("call", False, ["light.hall"]),
        ("call", False, ["cover.garage"]),
        ("call", False, ["notify.nobody"]),
    ]
    assert "never_rendered" not in caplog.text


async def test_a_scene_is_as_late_as_its_least_patient_member(home, preview):
    entities = {"light.hall": "on", "lock.front": "unlocked"}
    scenes = {"scene": [{"name": "Welcome", "entities": entities}]}
    assert await async_setup_component(home.hass, "scene", scenes)
    await home.finish()
    lines = await preview({"scene": "scene.welcome"})
    assert {tuple(it["limits"]) for it in lines} == {(10,)}


async def test_an_area_is_shown_as_its_entities(home, preview):
    er.async_get(home.hass).async_update_entity("lock.front", area_id="porch")
    (line,) = await preview({"action": "lock.lock", "target": {"area_id": "porch"}})
    assert (line["targets"], line["is_urgent"]) == (["lock.front"], True)
