"""What the editor leaves in a blueprint's form is ignored, or refused in time."""

import pytest

from homeassistant.components.automation.config import async_validate_config_item
from homeassistant.helpers import issue_registry as ir
from tests.configs import from_blueprint, on_event, send

from .test_timed_run import counts, watering

BLANK_ROWS = [["", "rssi"], ["rssi", " ", None], "rssi,", ["lqi, rssi"]]
NO_ACTIONS = [[], [send("job") | {"enabled": False}]]


def relay(destination, **inputs):
    return from_blueprint("webhook_relay", "job", url=destination.url("job"), **inputs)


@pytest.mark.parametrize("rows", BLANK_ROWS)
async def test_a_blank_field_to_ignore_is_ignored(home, destination, rows):
    inputs = {"triggers": on_event("job"), "actions": [send("job")], "ignore": rows}
    await home.configure(from_blueprint("ignore_repeats", "job", **inputs))
    await home.deliver("job", "a", rssi=1)
    await home.deliver("job", "a", "b", rssi=2)
    assert destination.ids("job") == ["a", "b"]
    assert await home.letters() == []


@pytest.mark.parametrize("rows", [["", "shut"], ["shut", " ", None]])
async def test_a_blank_accepted_state_is_ignored(home, destination, rows):
    home.hass.states.async_set("sensor.door", "shut")
    inputs = {"triggers": on_event("job"), "actions": [send("job")], "states": rows}
    await home.configure(
        from_blueprint("reach_state", "job", entity="sensor.door", **inputs)
    )
    await home.deliver("job", "a")
    assert [it["error"] for it in await home.letters()] == []
    assert destination.ids("job") == ["a"]
    assert (await home.ask("history"))["operations"][0]["outcome"] == "done"


@pytest.mark.parametrize("stop", NO_ACTIONS)
async def test_a_timed_run_with_no_stop_does_not_start(home, destination, stop):
    await home.configure(watering(stop=stop, duration=0))
    await home.deliver("water", "a")
    assert counts(destination) == (0, 0)
    (letter,) = await home.letters()
    assert 'The step "Stop" has no actions' in letter["error"]

    await home.configure(watering(duration=0))
    await home.deliver("water", "a", "b")
    assert counts(destination) == (1, 1)


@pytest.mark.parametrize("actions", NO_ACTIONS)
async def test_no_item_counts_as_imported_by_no_actions(home, destination, actions):
    def importer(actions):
        inputs = {"triggers": on_event("job"), "items": "trigger.event.data.rows"}
        return from_blueprint("import_items", "job", actions=actions, **inputs)

    await home.configure(importer(actions))
    await home.deliver("job", "x", rows=[{"id": "a"}])
    (issue,) = ir.async_get(home.hass).issues.values()
    assert "has no actions" in issue.translation_placeholders["error"]

    step = send("job") | {"data": {"name": "job", "event": "{{ item }}"}}
    await home.configure(importer([step]))
    await home.deliver("job", "x", rows=[{"id": "a"}])
    assert await home.settled("job", "a") == "done"
    assert destination.ids("job") == ["a"]


@pytest.mark.parametrize(
    ("inputs", "error"),
    [
        ({"headers": [{"name": "X-Api-Key:", "value": "1"}]}, "no colon"),
        ({"headers": {"Api Key": "1"}}, "no colon or space"),
        ({"headers": [{"name": "", "value": "1"}]}, "header's name"),
        ({"headers": [{"value": "1"}]}, "a name and a value"),
        ({"headers": [{"Name": "X-Api-Key", "Value": "1"}]}, "a name and a value"),
        ({"headers": [{"name": "X-Api-Key", "valeu": "1"}]}, "a name and a value"),
        ({"headers": [{"name": "X-Api-Key", "value": "1\n2"}]}, "one line"),
        ({"secret": "hunter2", "secret_header": "X-Api-Key:"}, "no colon"),
    ],
)
async def test_a_relay_with_a_bad_header_cannot_be_saved(
    home, destination, inputs, error
):
    with pytest.raises(Exception, match=error):
        await async_validate_config_item(home.hass, "job", relay(destination, **inputs))


async def test_a_relay_takes_blank_rows_and_templates_as_headers(
    home, destination, hass_client_no_auth
):
    rows = [
        {},
        {"name": "", "value": ""},
        {"value": ""},
        {"name": " X-Api-Key", "value": "007\n"},
        {"name": "X-{{ 'Id' }}", "value": "{{\n trigger.json.id }}"},
    ]
    await home.configure(relay(destination, webhook_id="hook", headers=rows))
    client = await hass_client_no_auth()
    await client.post("/api/run_once/webhook/hook", json={"id": "a"})
    await home.finish()
    (call,) = destination.effects("job")
    assert (call.headers["X-Api-Key"], call.headers["X-Id"]) == ("007", "a")


async def test_a_request_takes_a_header_that_was_pasted_with_its_colon(
    home, destination
):
    await home.ask("request", url=destination.url("job"), headers={"X-Api-Key:": " 7"})
    assert [it.headers["X-Api-Key"] for it in destination.calls("job")] == ["7"]


async def test_a_relay_that_is_run_by_hand_posts_nothing(home, destination):
    await home.configure(relay(destination))
    await home.call("automation.trigger", entity_id="automation.job")
    await home.advance(minutes=5)
    assert not destination.calls("job")
    (letter,) = await home.letters()
    assert "no event to forward" in letter["error"]
