"""The table of lateness gives each call its row."""

import pytest

from custom_components.run_once.core.catalog.aims import Aim, changed_things
from custom_components.run_once.core.catalog.lateness import SECONDS, Case, Row, row_of

CALLS = {
    Row.LETTING_IN: [
        *("lock.unlock", "lock.open", "alarm_control_panel.alarm_disarm"),
        *("cover.open_cover", "cover.toggle"),
        ("cover.set_cover_position", {"position": 40}),
    ],
    Row.SAFETY: [
        *("valve.close_valve", "siren.turn_off"),
        ("valve.set_valve_position", {"position": 0}),
    ],
    Row.MOMENT: [
        *("light.toggle", "valve.toggle", "button.press", "remote.send_command"),
        *("counter.increment", "fan.increase_speed", "media_player.volume_up"),
        *("media_player.play_media", "siren.turn_on", "tts.speak", "timer.change"),
        *("assist_satellite.ask_question", "notify.alexa_media_kitchen"),
        ("light.turn_on", {"flash": "short"}),
        ("light.turn_on", {"brightness_step_pct": 10}),
        ("notify.mobile_app_phone", {"message": "TTS"}),
        ("notify.send_message", {}, "notify.kitchen_echo_speak"),
        ("notify.send_message", {}, "notify.kitchen_echo_announce"),
    ],
    Row.LASTING: [
        *("notify.mobile_app_phone", "telegram_bot.send_message", "lock.lock"),
        *("switch.turn_off", "fan.turn_off", "humidifier.turn_off"),
        *("water_heater.turn_off", "climate.turn_off"),
        ("climate.set_hvac_mode", {"hvac_mode": "off"}),
    ],
    Row.OTHER: [
        *("light.turn_on", "light.turn_off", "switch.turn_on", "valve.open_valve"),
        *("cover.close_cover", "alarm_control_panel.alarm_arm_away", "acme.order"),
        ("climate.set_hvac_mode", {"hvac_mode": "heat"}),
        ("cover.set_cover_position", {"position": 0}),
        ("valve.set_valve_position", {"position": 40}),
    ],
}


def aim(action, data=None, entity_id=None, kind=None):
    return Aim(action, data or {}, entity_id or f"{action.partition('.')[0]}.a", kind)


@pytest.mark.parametrize(
    ("row", "call"), [(row, call) for row in CALLS for call in CALLS[row]], ids=str
)
def test_a_call_has_its_row(row, call):
    assert row_of(Case(aim(call) if isinstance(call, str) else aim(*call))) is row


def test_each_row_has_its_time():
    assert [SECONDS[row] for row in Row] == [10, 86400, 86400, 10, 3600, 120]


@pytest.mark.parametrize(
    ("kind", "opening", "closing"),
    [
        *((it, Row.LETTING_IN, Row.OTHER) for it in ("garage", "gate", "door", None)),
        *((it, Row.PUTTING_BACK, Row.PUTTING_BACK) for it in ("blind", "window")),
    ],
)
def test_moving_a_door_is_never_putting_back(kind, opening, closing):
    aims = (aim(f"cover.{way}_cover", kind=kind) for way in ("open", "close"))
    assert [row_of(Case(it, reverses=True)) for it in aims] == [opening, closing]


@pytest.mark.parametrize(
    ("first", "then", "row"),
    [
        (aim("switch.turn_on"), aim("switch.turn_off"), Row.PUTTING_BACK),
        (aim("climate.turn_off"), aim("climate.turn_on"), Row.PUTTING_BACK),
        (aim("lock.unlock"), aim("lock.lock"), Row.PUTTING_BACK),
        (aim("lock.lock"), aim("lock.unlock"), Row.LETTING_IN),
        (aim("switch.turn_on"), aim("switch.turn_on"), Row.OTHER),
        (aim("switch.turn_on"), aim("switch.toggle"), Row.MOMENT),
        (aim("light.turn_on"), aim("light.turn_on", {"brightness": 9}), Row.OTHER),
        (aim("light.turn_off"), aim("light.turn_on", {"flash": "long"}), Row.MOMENT),
        (
            aim("climate.turn_on"),
            aim("climate.set_hvac_mode", {"hvac_mode": "heat"}),
            Row.OTHER,
        ),
    ],
)
def test_putting_back_reverses_an_earlier_step(first, then, row):
    assert row_of(Case(then, then.reverses(first.goal))) is row


@pytest.mark.parametrize(
    ("call", "row"),
    [
        (aim("switch.turn_off"), Row.SAFETY),
        (aim("climate.set_hvac_mode", {"hvac_mode": "off"}), Row.SAFETY),
        (aim("fan.set_percentage", {"percentage": 0}), Row.SAFETY),
        (aim("light.turn_on"), Row.OTHER),
        (aim("lock.lock"), Row.LASTING),
        (aim("lock.unlock"), Row.LETTING_IN),
    ],
)
def test_an_emergency_makes_only_switching_off_safety(call, row):
    assert row_of(Case(call, emergency=True)) is row


@pytest.mark.parametrize(
    ("old", "new", "parts"),
    [
        (("off", {}), ("heat", {}), ["state"]),
        (("heat", {"temperature": 7}), ("heat", {"temperature": 9}), ["temperature"]),
        (
            ("heat", {"current_temperature": 7}),
            ("heat", {"current_temperature": 9}),
            [],
        ),
        (("unavailable", {}), ("heat", {"temperature": 9}), []),
        (("heat", {}), ("unknown", {}), []),
    ],
)
def test_a_change_is_from_one_known_value_to_another(old, new, parts):
    things = list(changed_things("climate.a", old, new))
    assert things == [f"climate.a {part}" for part in parts]
