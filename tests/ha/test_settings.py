"""Settings are checked where they are typed, alike for the form and for `protect`."""

import pytest

from custom_components.run_once.core.model.records import FOREVER
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from tests.configs import KEY, guard, plain

JOB, DOOR, FEED = "automation.job", "automation.door", "script.feed"
ON_STATE = {"triggers": [{"trigger": "state", "entity_id": "sensor.door"}]}


@pytest.fixture
async def form(home, hass_ws_client):
    """Type into the form of an automation on an event, one on a state, or a script."""
    await home.configure(
        plain("job") | {"variables": {"room": "hall"}},
        plain("door") | ON_STATE | {"actions": [{"event": "door_moved"}]},
        guard("guarded"),
        feed={"fields": {"pet": {}}, "sequence": [{"event": "fed"}]},
    )
    socket = await hass_ws_client(home.hass)

    async def form(entity_id=JOB, *, save=True, **changes):
        await home.clock.rest()
        data = {"entity_id": entity_id, "changes": changes, "save": save}
        await socket.send_json_auto_id({"type": "run_once/settings", **data})
        answer = await socket.receive_json()
        assert answer["success"], answer
        return answer["result"]

    return form


def stored(home, entity_id=JOB):
    return er.async_get(home.hass).async_get(entity_id).options.get("run_once")


def causes(answer):
    return {name: it["translation_key"] for name, it in answer["errors"].items()}


REFUSED = [
    (JOB, {"window": "7 days"}, "window", "field_over_a_day"),
    (JOB, {"window": "3 seconds", "key": KEY}, "window", "setting_overruled"),
    (JOB, {"window": "3 seconds", "period": "day"}, "window", "setting_overruled"),
    (JOB, {"ttl": "1 hours", "period": "day"}, "ttl", "setting_overruled"),
    (JOB, {"ttl": "1 seconds", "window": "5 seconds"}, "ttl", "setting_shorter"),
    (JOB, {"ttl": "30 forever"}, "ttl", "field_forever_and_number"),
    *(
        (JOB, {"cooldown": typed}, "cooldown", "field_not_duration")
        for typed in ("1e308 days", 1e308, "-5 minutes", "ten minutes", "1,2,3 days")
    ),
    (JOB, {"cooldown": "1,500 seconds"}, "cooldown", "field_ambiguous"),
    (JOB, {"retries": "1e308"}, "retries", "field_not_number"),
    (JOB, {"retries": "1.5"}, "retries", "field_not_whole"),
    (JOB, {"fallback": "script.gone"}, "fallback", "setting_no_script"),
    (FEED, {"fallback": FEED}, "fallback", "setting_own_fallback"),
    (FEED, {"window": "3 seconds"}, "window", "setting_needs_trigger"),
    (FEED, {"ignore_dropouts": "true"}, "ignore_dropouts", "setting_needs_trigger"),
    (FEED, {"key": "{{ trigger.id }}"}, "key", "key_unknown_variable"),
    ("automation.guarded", {"retries": "1"}, "retries", "setting_beside_claim"),
    (JOB, {"key": "{{ triger.x }}"}, "key", "key_unknown_variable"),
    (JOB, {"key": "{{ triger.x | default('a') }}"}, "key", "key_unknown_variable"),
    (JOB, {"key": "{{ trigger.x }}"}, "key", "key_other_trigger"),
    (DOOR, {"key": "{{ trigger.json.id }}"}, "key", "key_other_trigger"),
    (JOB, {"key": "{{ trigger.id }"}, "key", "key_syntax"),
    (JOB, {"key": "x" * 1025}, "key", "key_too_long"),
    *((JOB, {"key": it}, "key", "key_no_value") for it in ("None", "{{ none }}")),
    *(
        (JOB, {"key": typed}, "key", "key_no_braces")
        for typed in (
            *("{ trigger.x }", "{trigger.x}}", "door-{ triger.x }", "${id}"),
            *("Trigger.id", '"trigger.id"', "((trigger.id))"),
        )
    ),
]


async def test_what_cannot_work_is_refused_alike_by_the_form_and_by_protect(home, form):
    for entity_id, typed, field, cause in REFUSED:
        assert causes(await form(entity_id, **typed)) == {field: cause}, typed
        with pytest.raises(ServiceValidationError, match=f"field {field}") as caught:
            await home.call("run_once.protect", entity_id=entity_id, **typed)
        assert caught.value.translation_key == cause
        entry = er.async_get(home.hass).async_get(entity_id)
        assert (entry.labels, stored(home, entity_id)) == (set(), None)


async def test_a_blueprint_refuses_a_key_in_single_braces(home, destination):
    await home.configure(guard("post", key="{ trigger.event.data.id }"))
    await home.deliver("post", "a", "b")
    assert await home.reasons() == ["bad_key", "bad_key"]
    assert destination.calls("post") == []


async def test_each_wrong_field_has_its_own_error(form):
    answer = await form(window="2 days", retries="many", period="day")
    assert answer["errors"].keys() == {"window", "retries"}


async def test_a_time_is_read_as_people_write_it(home, form):
    for typed in (
        *("90 minutes", "1.5 hours", "1,5 hours", " 90 MIN ", "90m", "90\xa0min"),
        *("01:30:00", "5400", 5400, {"hours": 1, "minutes": 30}),
    ):
        await form(give_up_after="")
        assert causes(await form(give_up_after=typed)) == {}, typed
        assert stored(home) == {"give_up_after": 5400}, typed


@pytest.mark.parametrize(
    "typed",
    [
        {"give_up_after": "0 minutes", "verify_timeout": "0 seconds", "retries": "0"},
        {"give_up_after": "0 minutes", "key": KEY, "ttl": "0 hours"},
        {"give_up_after": "0 minutes", "in_order": "true", "breaker": "true"},
        {"retries": "0", "min_interval": "1 minutes"},
        {"window": "24 hours", "ttl": "forever", "catch_up": "36500 days"},
        {"give_up_after": "36500 days", "verify_timeout": "36500 days"},
    ],
)
async def test_no_extreme_that_is_accepted_stops_new_events(
    home, form, destination, typed
):
    assert causes(await form(**typed)) == {}
    for id_ in "ab":
        await home.deliver("job", id_)
    await home.advance(minutes=1, seconds=1)
    assert (destination.ids("job"), await home.letters()) == (["a", "b"], [])


async def test_a_change_leaves_the_other_settings_and_a_check_saves_nothing(home, form):
    await home.call("run_once.protect", entity_id=JOB, key=[KEY, "a"], retries=2)
    await form(ttl="forever", retries="", fallback=FEED, cooldown="0 minutes")
    await form(save=False, retries="7")
    assert stored(home) == {"key": [KEY, "a"], "ttl": FOREVER, "fallback": FEED}


async def test_a_key_may_read_variables_fields_and_functions(form):
    for entity_id, key in (
        (JOB, "{{ room }} {{ this.entity_id }} {{ now().date() }}"),
        (JOB, "{% set data = trigger.event.data %}{{ data.id or data.uid }}"),
        (JOB, "{{ states('sensor.not_yet') }}"),
        (JOB, "{0b5e-77f1}"),
        (FEED, "{{ pet }}"),
    ):
        assert causes(await form(entity_id, key=key)) == {}, key


async def test_a_key_is_tried_on_the_last_real_event(home, form):
    assert (await form(key=KEY, save=False))["key_trial"] is None
    await home.deliver("job", "first")
    await home.advance(seconds=1)
    await home.deliver("job", "1.10")
    await home.advance(seconds=1)
    await home.call("automation.trigger", entity_id=JOB)
    trial = (await form(key=[KEY, "{{ room }}"], save=False))["key_trial"]
    assert trial["value"] == ["1.10", "hall"]
    assert causes(await form(key="{{ trigger.event.data.di }}")) == {
        "key": "key_no_value"
    }


async def test_a_key_that_fails_only_for_some_events_is_saved_with_a_warning(
    home, form
):
    await home.deliver("job", "a", order=17)
    await home.advance(seconds=1)
    await home.deliver("job", "b")
    answer = await form(key="{{ trigger.event.data.order }}")
    assert answer["key_trial"]["error"]["translation_key"] == "key_no_value"
    assert stored(home) == {"key": "{{ trigger.event.data.order }}"}


async def test_events_from_before_an_edit_of_the_trigger_refuse_no_key(home, form):
    await home.deliver("job", "a")
    await home.configure(plain("job") | ON_STATE)
    assert causes(await form(key="{{ trigger.to_state.state }}")) == {}


async def test_the_example_fits_the_trigger_and_loses_no_event(home, form):
    assert (await form(save=False))["key_example"] == KEY
    home.hass.bus.async_fire("job", {"no": "id"})
    await home.finish()
    assert (await form(save=False))["key_example"] is None

    example = (await form(DOOR, save=False))["key_example"]
    assert causes(await form(DOOR, key=example)) == {}
    moves = []
    home.hass.bus.async_listen("door_moved", moves.append)
    for state in ("open", "shut", "open"):
        home.hass.states.async_set("sensor.door", state)
        await home.advance(seconds=1)
    assert len(moves) == 3


async def test_settings_that_an_older_release_stored_still_apply(
    home, form, destination
):
    old = {"key": KEY, "window": 7 * 86400, "ttl": 60, "period": "day"}
    registry = er.async_get(home.hass)
    registry.async_update_entity_options(JOB, "run_once", old)
    registry.async_update_entity(JOB, labels={"run_once"})
    for id_ in "aab":
        await home.deliver("job", id_)
    assert destination.ids("job") == ["a", "b"]
    assert causes(await form(save=False)).keys() == {"window", "ttl"}
    await form(window="", ttl="")
    assert stored(home) == {"key": KEY, "period": "day"}
