"""A real Home Assistant whose stand-in devices and phone post to the destination."""

from pathlib import Path
import shutil

from rig.behaviours import Behaviour
from rig.waiting import PATIENCE, until
from tests import standins
from tests.configs import rest_commands

from .asking import ask
from .real_actions import _entry

# The device takes the command, and stays as it is.
IGNORES = Behaviour(status=202)
PUSH = {"action": "notify.mobile_app_phone", "data": {"message": "Look"}}


def hasty(step):
    """Return a step that sends with `rest_command.hasty`, which soon times out."""
    return step | {"action": "rest_command.hasty"}


def with_hasty(destination):
    """Return the REST commands, with one for the calls that are meant to time out."""
    return rest_commands(destination, 600) | {
        "hasty": rest_commands(destination, 2)["send"]
    }


def build(make, destination, devices, automations, *, impatient=(), **config):
    """Start an instance in which every automation with no blueprint has the label.

    Only the `impatient` devices time out soon, so a slow machine fails no other call.
    """
    config = {"rest_command": rest_commands(destination, timeout=60), **config}
    hass = make({"automation": automations, **config}, start=False)
    source = Path(standins.__file__).with_name("acme")
    shutil.copytree(source, hass.config_dir / "custom_components" / "acme")
    names = ("app_id", "app_name", "app_version", "device_id", "device_name")
    phone = dict.fromkeys((*names, "manufacturer", "model", "os_name"), "phone") | {
        "os_version": "1",
        "app_data": {"push_token": "t", "push_url": destination.url("push")},
        "supports_encryption": False,
        "user_id": hass.admin.id,
        "webhook_id": "phone",
    }
    patient = [it for it in devices if it not in impatient]
    entries = [
        _entry("marketplace", {}, disabled_by="user", source="system"),
        _entry(
            "acme", {"url": destination.url(), "entities": devices, "patient": patient}
        ),
        _entry("mobile_app", phone),
    ]
    hass.storage.write("core.config_entries", {"entries": entries}, minor=5)
    hass.start()
    protect(hass, *(it["id"] for it in automations if "use_blueprint" not in it))
    return hass


def protect(hass, *names, **settings):
    """Label automations. Home Assistant writes that to its disk ten seconds later."""
    entity_ids = [f"automation.{name}" for name in names]
    if not entity_ids:
        return
    hass.call("run_once", "protect", {"entity_id": entity_ids, **settings})


def connect(hass, *devices, available):
    hass.call("acme", "connect", {"devices": list(devices), "available": available})


def outcomes(hass, scope):
    """Return how a scope's operations stand, oldest first."""
    entries = ask(hass, "history", scope=scope, limit=1000)["operations"]
    return [entry["outcome"] for entry in reversed(entries)]


def wait_for_outcomes(hass, scope, *wanted, timeout=PATIENCE):
    until(
        lambda: outcomes(hass, scope) == list(wanted),
        timeout,
        seen=lambda: ask(hass, "history", scope=scope),
    )
