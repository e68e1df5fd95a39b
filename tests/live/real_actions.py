"""A home with real integrations, each of which talks to a server on loopback."""

import json
from pathlib import Path
import secrets
import shutil

from rig import LOOPBACK
from rig.behaviours import Behaviour
from tests import standins
from tests.configs import rest_commands

PHONE = "phone-webhook"
TELEGRAM = "telegram-entry"
DEVICES = [
    *(
        f"light.{name}"
        for name in ("apply", "scene", "member", "behind", "deaf", "slow")
    ),
    *("switch.slow", "media_player.speaker", "tts.voice", "todo.rich", "todo.plain"),
    "infrared.blaster",
]
PATIENT = [*{*DEVICES} - {"light.slow", "switch.slow", "infrared.blaster"}]


def answering(body, status=200):
    return Behaviour(
        commit=status == 200, status=status, body=json.dumps(body).encode()
    )


def _telegram_api(call):
    bot = {"id": 1, "is_bot": True, "first_name": "Bot"}
    message = {"message_id": 1, "date": 1, "chat": {"id": 7, "type": "private"}}
    result = bot if call.path.endswith("getMe") else message
    return answering({"ok": True, "result": result})


def serve_all(destination):
    """Forget all calls, and answer each integration as its own server would."""
    destination.reset()
    destination.behave("telegram", _telegram_api)
    destination.behave("slack", answering({"ok": True}))
    destination.behave_on_lookup("relay", Behaviour(status=203, body=b"OFF"))


def configuration(destination, folder):
    def stand_in(library):
        url = destination.url(f"{library}/")
        return {"platform": "acme", "name": library, "library": library, "url": url}

    def failing(name):
        return f"echo x >> {folder / name}; exit 1"

    rest = {"platform": "rest", "name": "rest"}
    turn_on = [{"action": "light.turn_on", "target": {"entity_id": "light.behind"}}]
    return {
        "rest_command": rest_commands(destination, timeout=60),
        "notify": [
            rest | {"resource": destination.url("rest"), "method": "POST_JSON"},
            stand_in("slack"),
            # Pushover's library is requests, and its address is fixed.
            stand_in("requests") | {"link": "context"},
        ],
        "switch": [rest | {"resource": destination.url("relay")}],
        "command_line": [
            {"notify": {"name": "shell", "command": failing("notify")}},
            {"switch": {"name": "shell", "command_on": failing("switch")}},
            {"cover": {"name": "shell", "command_open": failing("cover")}},
        ],
        "light": [{"platform": "group", "name": "group", "entities": ["light.member"]}],
        "scene": [{"name": "evening", "entities": {"light.scene": "on"}}],
        "template": [
            {"switch": [{"name": "front", "turn_on": turn_on, "turn_off": []}]}
        ],
    }


def _entry(domain, data, *subentries, **more):
    return {
        **dict.fromkeys(("created_at", "modified_at"), "2026-01-01T00:00:00+00:00"),
        **dict.fromkeys(("pref_disable_new_entities", "pref_disable_polling"), False),
        **dict.fromkeys(("disabled_by", "unique_id")),
        **dict.fromkeys(("version", "minor_version"), 1),
        "entry_id": secrets.token_hex(16),
        "domain": domain,
        "title": domain,
        "source": "user",
        "data": data,
        "options": {},
        "discovery_keys": {},
        "subentries": [
            {"subentry_id": secrets.token_hex(16), "title": "me", **it}
            for it in subentries
        ],
        **more,
    }


def add_entries(hass, destination, broker, mail):
    """Set up the integrations that have no YAML, before the first start."""
    source = Path(standins.__file__).with_name("acme")
    shutil.copytree(source, hass.config_dir / "custom_components" / "acme")
    names = ("app_id", "app_name", "app_version", "device_id", "device_name")
    more = ("manufacturer", "model", "os_name", "os_version")
    phone = dict.fromkeys(names + more, "phone") | {
        "app_data": {"push_token": "t", "push_url": destination.url("push")},
        "supports_encryption": False,
        "user_id": hass.admin.id,
        "webhook_id": PHONE,
    }
    bot = {"platform": "broadcast", "api_key": "1:a"}
    smtp = {"server": LOOPBACK, "port": mail.port, "sender": "home@example.org"}
    entries = [
        _entry("marketplace", {}, disabled_by="user", source="system"),
        _entry(
            "acme", {"url": destination.url(), "entities": DEVICES, "patient": PATIENT}
        ),
        _entry(
            "lg_infrared",
            {"device_type": "tv", "infrared_entity_id": "infrared.blaster"},
            version=2,
        ),
        _entry("mobile_app", phone),
        _entry(
            "mqtt",
            {"broker": LOOPBACK, "port": broker.port, "protocol": "5"},
            version=2,
        ),
        _entry(
            "smtp",
            smtp | {"encryption": "none", "verify_ssl": False},
            {"subentry_type": "recipient", "unique_id": "me@example.org", "data": {}},
        ),
        _entry(
            "telegram_bot",
            bot | {"api_endpoint": destination.url("telegram")},
            {
                "subentry_type": "allowed_chat_ids",
                "unique_id": "7",
                "data": {"chat_id": 7},
            },
            entry_id=TELEGRAM,
            options={"parse_mode": "plain_text"},
            minor_version=3,
        ),
    ]
    hass.storage.write("core.config_entries", {"entries": entries}, minor=5)
