"""The table of kinds, and the goals by which a command is confirmed."""

import json

import pytest

from custom_components.run_once.core.catalog.aims import Aim
from custom_components.run_once.core.catalog.goals import can_show
from custom_components.run_once.core.catalog.kinds import (
    Device,
    goal_of,
    has_arrived,
    is_message,
    kind_of,
    look_of,
    makes_one_request,
)

TEMPLATE = "{{ it }}"
CONFIG = Device("zha", "1", {}, is_config=True)


@pytest.mark.parametrize(
    ("action", "data", "kind", "is_off"),
    [
        ("system_log.write", {}, "read", False),
        ("run_once.request", {"method": "get"}, "once", False),
        ("run_once.request", {}, "once", False),
        ("run_once.request", {"method": TEMPLATE}, "once", False),
        ("light.turn_on", {"brightness": TEMPLATE}, "setting", False),
        ("light.turn_on", {"brightness_pct": 0}, "setting", True),
        ("light.turn_on", {"brightness_step_pct": 10}, "once", False),
        ("light.turn_off", {"transition": 600}, "setting", True),
        ("light.turn_off", {"flash": "short"}, "once", False),
        ("light.toggle", {}, "once", False),
        ("switch.turn_off", {}, "setting", True),
        ("switch.turn_on", {}, "once", False),
        ("lock.lock", {}, "setting", True),
        ("lock.unlock", {}, "once", False),
        ("valve.close_valve", {}, "setting", True),
        ("valve.open_valve", {}, "once", False),
        ("cover.close_cover", {}, "once", True),
        ("climate.set_hvac_mode", {"hvac_mode": "off"}, "setting", True),
        ("climate.set_hvac_mode", {"hvac_mode": "heat"}, "setting", False),
        ("homeassistant.turn_off", {"area_id": "hall"}, "setting", True),
        ("fan.turn_on", {"percentage": 0}, "setting", True),
        ("media_player.volume_mute", {"is_volume_muted": True}, "once", False),
        ("media_player.media_pause", {}, "once", False),
        ("media_player.media_stop", {}, "setting", False),
        ("timer.start", {}, "setting", False),
        ("timer.finish", {}, "once", False),
        ("camera.snapshot", {}, "setting", False),
        ("vacuum.return_to_base", {}, "setting", False),
        ("acme.turn_off", {}, "once", True),
    ],
)
def test_the_kind_of_a_call(action, data, kind, is_off):
    assert (kind_of(action, data), Aim(action, data).is_off) == (kind, is_off)


def device(state="on", platform="zha", **attributes):
    return Device(platform, state, attributes)


@pytest.mark.parametrize(
    ("action", "data", "setting", "once"),
    [
        (
            "switch.turn_on",
            {},
            device(device_class="outlet"),
            device(device_class="switch"),
        ),
        (
            "cover.close_cover",
            {},
            device(device_class="shutter"),
            device(device_class="garage"),
        ),
        ("cover.open_cover", {}, device(device_class="awning"), device()),
        ("light.turn_off", {}, device(), device(assumed_state=True)),
        ("switch.turn_off", {}, device(), device(platform="wake_on_lan")),
        ("media_player.turn_off", {}, device(), device(platform="kodi")),
        ("media_player.turn_off", {}, device(), device(platform="lg_netcast")),
        ("remote.turn_off", {}, device(), device(platform="sky_remote")),
        ("number.set_value", {"value": 2}, device(device_class="current"), device()),
        ("number.set_value", {"value": 2}, CONFIG, device(device_class="weight")),
        ("select.select_option", {"option": "a"}, CONFIG, device("b")),
    ],
)
def test_the_kind_depends_on_the_device(action, data, setting, once):
    assert [kind_of(action, data, it) for it in (setting, once)] == ["setting", "once"]


@pytest.mark.parametrize(
    ("earlier", "later", "reverses"),
    [
        ("vacuum.start", "vacuum.return_to_base", True),
        ("vacuum.return_to_base", "vacuum.start", False),
        ("media_player.media_pause", "media_player.turn_off", False),
    ],
)
def test_nothing_puts_back_a_halt(earlier, later, reverses):
    first, second = (Aim(action, {}, "any.thing") for action in (earlier, later))
    assert second.reverses(first.goal) is reverses


@pytest.mark.parametrize(
    ("action", "kind"),
    [
        ("weather.get_forecasts", "read"),
        ("flume.list_notifications", "read"),
        ("music_assistant.search", "read"),
        ("media_player.browse_media", "read"),
        ("sql.query", "read"),
        ("assist_satellite.ask_question", "once"),
        ("overseerr.request_media", "once"),
        ("zwave_js.set_user", "once"),
        ("ai_task.generate_image", "once"),
        ("acme.listen", "once"),
        ("acme.add_to_list", "once"),
        ("acme.search_and_play", "once"),
        ("acme.get_or_create_user", "once"),
        ("search.order", "once"),
    ],
)
def test_a_response_only_action_is_a_read_only_if_its_name_says_so(action, kind):
    assert kind_of(action, {}, response_only=True) == kind
    assert kind_of(action, {}) == "once"


@pytest.mark.parametrize(
    ("action", "data", "message", "one"),
    [
        ("notify.phone", {}, True, True),
        ("notify.phone", {"target": ["a", "b"]}, True, False),
        ("telegram_bot.send_photo", {"chat_id": [1]}, True, True),
        ("telegram_bot.send_message", {"chat_id": 1, "entity_id": "x"}, True, False),
        ("telegram_bot.send_message", {"label_id": "family"}, True, False),
        ("run_once.send_alert", {}, True, False),
        ("rest_command.go", {"target": ["a", "b"]}, False, True),
        ("mqtt.publish", {}, False, True),
        ("mqtt.publish", {"qos": "1"}, False, False),
        ("acme.order", {}, False, False),
    ],
)
def test_messages_and_single_requests(action, data, message, one):
    assert (is_message(action), makes_one_request(action, data)) == (message, one)


def on(**attributes):
    return "on", attributes


@pytest.mark.parametrize(
    ("action", "data", "arrived", "not_arrived"),
    [
        (
            "light.turn_on",
            {"brightness_pct": 50},
            on(brightness=130),
            on(brightness=60),
        ),
        (
            "light.turn_on",
            {"brightness": 99, "rgb_color": [1, 2, 3]},
            on(),
            ("off", {}),
        ),
        (
            "light.turn_on",
            {"brightness": 255, "transition": 600},
            on(brightness=1),
            ("off", {}),
        ),
        # A dimmer at its floor, and one that is too dark.
        ("light.turn_on", {"brightness_pct": 1}, on(brightness=51), on(brightness=77)),
        ("light.turn_on", {"brightness_pct": 20}, on(brightness=51), on(brightness=3)),
        ("light.turn_on", {"brightness": 0}, ("off", {}), on()),
        ("switch.turn_on", {}, on(), ("unavailable", {})),
        ("lock.lock", {}, ("locked", {}), ("locking", {})),
        ("cover.close_cover", {}, ("closing", {}), ("open", {})),
        (
            "cover.open_cover",
            {},
            ("open", {"current_position": 99}),
            ("open", {"current_position": 30}),
        ),
        (
            "climate.set_temperature",
            {"temperature": 20.7},
            on(temperature=20),
            on(temperature=19),
        ),
        (
            "climate.set_temperature",
            {"temperature": 70},
            on(temperature=69),
            on(temperature=68),
        ),
        (
            "climate.set_temperature",
            {"temperature": 20.5},
            on(temperature=20.5, target_temp_step=0.5),
            on(temperature=20, target_temp_step=0.5),
        ),
        (
            "fan.set_percentage",
            {"percentage": 40},
            on(percentage=66, percentage_step=33.3),
            on(percentage=100, percentage_step=33.3),
        ),
        (
            "fan.set_percentage",
            {"percentage": 66},
            on(percentage=66, percentage_step=33.3),
            on(percentage=33, percentage_step=33.3),
        ),
        (
            "fan.set_percentage",
            {"percentage": 67},
            on(percentage=100, percentage_step=100 / 3),
            on(percentage=33, percentage_step=100 / 3),
        ),
        (
            "fan.set_percentage",
            {"percentage": 0},
            ("off", {"percentage": 66}),
            on(percentage=66),
        ),
        (
            "fan.set_percentage",
            {"percentage": 66},
            on(percentage=66),
            ("off", {"percentage": 66}),
        ),
        (
            "cover.set_cover_tilt_position",
            {"tilt_position": 40},
            ("open", {"current_tilt_position": 43}),
            ("open", {"current_tilt_position": 0}),
        ),
        (
            "alarm_control_panel.alarm_arm_vacation",
            {},
            ("armed_vacation", {}),
            ("armed_away", {}),
        ),
        (
            "media_player.volume_mute",
            {"is_volume_muted": True},
            on(is_volume_muted=True),
            on(is_volume_muted=False),
        ),
        (
            "number.set_value",
            {"value": "7"},
            ("7.0", {"step": 1}),
            ("8.0", {"step": 1}),
        ),
        ("select.select_option", {"option": 2}, ("2", {}), ("3", {})),
    ],
)
def test_a_stored_goal_tells_whether_a_device_has_obeyed(
    action, data, arrived, not_arrived
):
    goal = json.loads(json.dumps(goal_of(action, data)))
    assert has_arrived(goal, *arrived)
    assert not has_arrived(goal, *not_arrived)
    assert look_of(goal, *arrived) != look_of(goal, *not_arrived)


@pytest.mark.parametrize(
    ("action", "data"),
    [
        ("light.toggle", {}),
        ("light.turn_on", {"brightness_step": 5}),
        ("light.turn_on", {"brightness": TEMPLATE}),
        ("light.turn_off", {"transition": 600}),
        ("number.set_value", {"value": "nan"}),
        ("select.select_option", {"option": TEMPLATE}),
    ],
)
def test_there_is_no_goal_where_the_result_cannot_be_foreseen(action, data):
    assert goal_of(action, data) is None


def test_a_look_ignores_what_the_goal_is_not_about():
    goal = goal_of("climate.set_temperature", {"temperature": 21})
    looks = {
        look_of(goal, mode, {"temperature": 18, "current_temperature": now})
        for mode, now in (("heat", 17), ("auto", 19))
    }
    assert looks == {"temperature 18"}


@pytest.mark.parametrize(
    ("state", "attributes", "shows"),
    [
        ("heat", {"temperature": 18}, True),
        ("heat", {"temperature": 18, "assumed_state": True}, False),
        ("heat", {"temperature": None}, False),
        ("off", {"temperature": 5}, False),
        ("unknown", {"temperature": 18}, False),
    ],
)
def test_some_states_cannot_show_a_goal(state, attributes, shows):
    goal = goal_of("climate.set_temperature", {"temperature": 21})
    assert can_show(goal, state, attributes) is shows
