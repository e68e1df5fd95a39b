"""The demo: a guarded automation, a destination to switch off, and a dashboard."""

import argparse
from contextlib import suppress
from pathlib import Path
import signal
import sys
from tempfile import TemporaryDirectory
import time
from typing import Any

from .destination import Destination
from .hass import Hass
from .waiting import until

SCOPE = "invoices"
SWITCH = "input_boolean.destination"
DASHBOARD = "run-once"
EVENTS = ("invoice-1", "invoice-1", "invoice-2")

GUIDE = """\
1. Switch the destination off and send three new invoices. Each is tried four \
times and becomes a dead letter, and the third opens the breaker.
2. Send more. They are held, and no call is made.
3. Switch the destination on. One probe closes the breaker, and the held \
invoices arrive.
4. Replay the dead letters. Each invoice has then arrived once.
"""


def _configuration(destination: Destination) -> dict[str, Any]:
    send = {"url": destination.url(SCOPE), "forward": True}
    inputs = {
        "triggers": [{"trigger": "event", "event_type": "invoice"}],
        "key": "{{ trigger.event.data.id }}",
        "actions": [{"action": "run_once.request", "data": send}],
        "hold": True,
        "give_up_after": {"hours": 1},
    }
    guard = {"path": "run_once/guard.yaml", "input": inputs}
    count = {"action": "counter.increment", "target": {"entity_id": "counter.invoice"}}
    number = "invoice-{{ states('counter.invoice') }}"
    fire = {"event": "invoice", "event_data": {"id": number}}
    replay = {"action": "run_once.replay", "data": {"scope": SCOPE}}
    return {
        "logbook": {},
        "counter": {"invoice": {"initial": 2}},
        "input_boolean": {"destination": {"name": "Destination", "initial": True}},
        "automation": [{"id": SCOPE, "alias": "Invoices", "use_blueprint": guard}],
        "script": {
            "send_new": {"alias": "Send a new invoice", "sequence": [count, fire]},
            "send_again": {"alias": "Send the last one again", "sequence": [fire]},
            "replay": {"alias": "Replay the dead letters", "sequence": [replay]},
        },
    }


def _add_dashboard(hass: Hass) -> None:
    controls = [SWITCH, "script.send_new", "script.send_again", "script.replay"]
    breaker = f"sensor.{SCOPE}_breaker"
    counters = [
        f"sensor.run_once_{n}" for n in ("duplicates", "waiting", "dead_letters")
    ]
    cards = [
        {"type": "markdown", "title": "Try an outage", "content": GUIDE},
        {"type": "entities", "entities": controls},
        {"type": "entities", "entities": [breaker, "sensor.received", *counters]},
        {"type": "custom:run-once-card"},
    ]
    hass.ws(
        {
            "type": "lovelace/dashboards/create",
            "url_path": DASHBOARD,
            "title": "Run Once",
        }
    )
    config = {"views": [{"title": "Run Once", "cards": cards}]}
    hass.ws({"type": "lovelace/config/save", "url_path": DASHBOARD, "config": config})
    # Quicker than the defaults, so that an outage can be watched.
    for setting, value in (("failure_threshold", 3), ("cooldown", 10)):
        entity_id = f"number.{SCOPE}_{setting}"
        hass.call("number", "set_value", {"entity_id": entity_id, "value": value})


def _say(text: str = "") -> None:
    sys.stdout.write(f"{text}\n")
    sys.stdout.flush()


def _show_main_job(hass: Hass, destination: Destination) -> None:
    for invoice in EVENTS:
        hass.fire("invoice", {"id": invoice})
        _say(f"Sent      {invoice}")
        until(lambda: not hass.attributes(f"automation.{SCOPE}")["current"])
    _say()
    for effect in destination.effects(SCOPE):
        _say(f"Received  {effect.body.decode()}")
    until(lambda: hass.state("sensor.run_once_duplicates") != "0")
    _say(
        f"\n{len(EVENTS)} events sent, {len(destination.effects(SCOPE))} received, "
        f"{hass.state('sensor.run_once_duplicates')} refused as a duplicate."
    )


def _serve(hass: Hass, destination: Destination) -> None:
    """Make the destination follow its switch, and show what it receives."""
    up, shown = True, len(destination.effects(SCOPE))
    while hass.running:
        if up != (wanted := hass.state(SWITCH) == "on"):
            up = wanted
            (destination.start if up else destination.stop)()
        effects = destination.effects(SCOPE)
        for effect in effects[shown:]:
            _say(f"Received  {effect.body.decode()}")
        shown = len(effects)
        name = {"friendly_name": "Received by the destination"}
        hass.set_state("sensor.received", str(shown), name)
        time.sleep(0.3)


def main() -> None:
    """Run the demo in a folder that is removed afterwards."""
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("--exit", action="store_true", help="stop after the report")
    stay = not parser.parse_args().exit
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _say("Starting Home Assistant...\n")
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory(prefix="run-once-demo-") as folder,
        Destination() as destination,
        Hass(Path(folder), _configuration(destination)) as hass,
    ):
        _show_main_job(hass, destination)
        _add_dashboard(hass)
        if stay:
            _say(f"\nOpen      {hass.url}/{DASHBOARD}")
            _say(f"Log in as {hass.admin.username}, password {hass.admin.password}")
            _say("Press Ctrl+C to stop.\n")
            _serve(hass, destination)


if __name__ == "__main__":
    main()
