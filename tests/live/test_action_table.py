"""The table of actions covers the newest Home Assistant."""

import json
from pathlib import Path

from custom_components.run_once.core.catalog.kinds import Kind, kind_of
from custom_components.run_once.core.catalog.table import TABLE
import homeassistant
from homeassistant.const import Platform
from homeassistant.util.yaml import load_yaml_dict

COMPONENTS = Path(homeassistant.__file__).parent / "components"
# A second call may act twice, and no state shows the first. So these need no row.
LEFT_OUT = {
    "ai_task": "clear_images evaluate generate_data generate_image",
    "alarm_control_panel": "alarm_trigger",
    "assist_satellite": "announce ask_question start_conversation",
    "automation": "trigger",
    "button": "press",
    "calendar": "create_event",
    "camera": "play_stream record",
    "conversation": "process",
    "counter": "decrement increment",
    # A blind that stands still may take "stop" for "go to your favourite position".
    "cover": "stop_cover stop_cover_tilt toggle_cover_tilt",
    "device_tracker": "see",
    "fan": "decrease_speed increase_speed",
    "group": "remove set",
    "image_processing": "scan",
    "input_button": "press",
    "input_number": "decrement increment",
    "input_select": "select_next select_previous",
    "lock": "open",
    "media_player": "media_next_track media_play_pause media_previous_track "
    "media_seek play_media volume_down volume_up",
    "notify": "notify persistent_notification send_message",
    "remote": "delete_command learn_command send_command",
    # A second snapshot would hold what the run has changed since the first.
    "scene": "apply create delete",
    "script": "turn_on",
    "select": "select_next select_previous",
    "timer": "change finish",
    "timer_list": "add_time cancel_timer create_timer finish_timer pause_timer "
    "remove_timer subtract_time unpause_timer",
    # Completing a recurring item twice completes its next occurrence too.
    "todo": "add_item remove_completed_items remove_item update_item",
    "tts": "say speak",
    "update": "install",
    # A second reset would wipe the last period.
    "utility_meter": "calibrate reset",
    "vacuum": "clean_area clean_spot locate send_command start_pause turn_off turn_on",
    "valve": "stop_valve",
}


def entity_actions():
    """Yield the actions of entity platforms, helpers, scripts and automations."""
    domains = {*Platform, "automation", "script"}
    for path in COMPONENTS.glob("*/services.yaml"):
        manifest = json.loads(path.with_name("manifest.json").read_text())
        if (
            manifest["domain"] in domains
            or manifest.get("integration_type") == "helper"
        ):
            for name in load_yaml_dict(path):
                # A name with a dot is a YAML anchor.
                if name != "reload" and not name.startswith("."):
                    yield f"{manifest['domain']}.{name}"


def _is_known(action):
    domain, _, name = action.partition(".")
    return (
        action in TABLE
        or name in ("toggle", *LEFT_OUT.get(domain, "").split())
        or kind_of(action, {}, response_only=True) is Kind.READ
    )


def test_every_entity_action_is_in_the_table_or_knowingly_left_out():
    actions = set(entity_actions())
    assert {"light.turn_on", "timer.start"} <= actions
    assert sorted(action for action in actions if not _is_known(action)) == []
