"""The demo: a plain automation beside its labelled twin, its cure, and an outage."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
import signal
import sys
from tempfile import TemporaryDirectory
import time
from typing import Any

from .behaviours import status
from .destination import Destination
from .hass import Hass
from .waiting import until

TWINS = ("plain", "labelled")
INVOICES = "invoices"
BREAKER = f"sensor.{INVOICES}_breaker"
SWITCH = "input_boolean.destination"
REPEAT = "replay_after_unavailable"
DASHBOARD = "run-once-demo"
# The twins wait so many seconds before their notice, which a restart can interrupt.
DELAY = 3
_PATIENCE = 90

GUIDE = """\
The two washer automations are the same, but one has the label **Run Once**.

1. Finish a wash, then drop the sensor out. Only the plain one sends its notice again.
2. Switch the destination off, finish a wash, and switch it on. Only the labelled \
notice arrives.
3. With the destination off, send three invoices. Their breaker opens. Switch it on, \
and each arrives once.

The **Run Once** panel in the sidebar shows what it finds on the plain one, with a \
button for the cure.
"""

type Config = dict[str, Any]


def _washer(*states: str) -> list[Config]:
    return [{"event": "washer", "event_data": {"state": state}} for state in states]


def _post(name: str, id_: str) -> Config:
    return {"action": "rest_command.post", "data": {"name": name, "id": id_}}


def _configuration(destination: Destination) -> Config:
    finished = {"trigger": "state", "entity_id": "sensor.washer", "to": "finished"}
    twins = [
        {
            "id": twin,
            "alias": twin.capitalize(),
            "mode": "parallel",
            "triggers": [finished],
            "actions": [{"delay": DELAY}, _post(twin, "Washer finished")],
        }
        for twin in TWINS
    ]
    invoices = {
        "id": INVOICES,
        "alias": "Invoices",
        "mode": "parallel",
        "triggers": [{"trigger": "event", "event_type": "invoice"}],
        "actions": [_post(INVOICES, "{{ trigger.event.data.id }}")],
    }
    sensor = {
        "name": "Washer",
        "state": "{{ trigger.event.data.state }}",
        "availability": "{{ trigger.event.data.state != 'unavailable' }}",
    }
    post = {
        "url": destination.url("{{ name }}"),
        "method": "post",
        "payload": "{{ {'id': id} | to_json }}",
    }
    invoice = [
        {"action": "counter.increment", "target": {"entity_id": "counter.invoice"}},
        {"event": "invoice", "event_data": {"id": "A-{{ states('counter.invoice') }}"}},
    ]
    scripts = {
        "wash": ("Finish a wash", _washer("running", "finished")),
        "flap": ("Drop the sensor out", _washer("unavailable", "finished")),
        "invoice": ("Send an invoice", invoice),
    }
    return {
        "logbook": {},
        "counter": {"invoice": {}},
        "input_boolean": {"destination": {"name": "Destination", "initial": True}},
        "rest_command": {"post": post},
        "template": [
            {
                "triggers": [{"trigger": "event", "event_type": "washer"}],
                "sensor": [sensor],
            }
        ],
        "automation": [*twins, invoices],
        "script": {
            key: {"alias": alias, "sequence": steps}
            for key, (alias, steps) in scripts.items()
        },
    }


def _say(text: str = "") -> None:
    sys.stdout.write(f"{text}\n")
    sys.stdout.flush()


class _Demo:
    """Plays each scene, and prints what the destination received."""

    def __init__(self, hass: Hass, destination: Destination) -> None:
        self.hass, self.destination = hass, destination

    def _run(self, script: str) -> None:
        self.hass.call("script", script)

    def _running(self) -> list[int]:
        return [self.hass.attributes(f"automation.{it}")["current"] for it in TWINS]

    def _is_idle(self) -> bool:
        counts = self.hass.call("run_once", "stats", response=True)
        return not (counts["running"] or counts["waiting"] or any(self._running()))

    def _received(self) -> list[int]:
        return [len(self.destination.effects(twin)) for twin in TWINS]

    def _wash(self) -> None:
        self._run("wash")
        until(lambda: all(self._running()))

    def _flap(self) -> None:
        self._wash()
        for _ in range(2):
            self._run("flap")

    def _answer_503(self) -> None:
        for twin in TWINS:
            self.destination.script(twin, status(503))
        self._wash()

    def _restart(self) -> None:
        self._wash()
        self.hass.restart()

    def compare_twins(self) -> None:
        """Finish one wash in each scene, so that one notice is right."""
        self.hass.call("run_once", "protect", {"entity_id": "automation.labelled"})
        scenes: dict[str, Callable[[], None]] = {
            "The sensor drops out twice": self._flap,
            "The server answers 503 once": self._answer_503,
            "Home Assistant restarts": self._restart,
        }
        _say("Two equal automations send a notice when the washer has finished.")
        _say("One has the label Run Once. Each line is one wash, so 1 is right.\n")
        _say(f"{'Notices received':<30}{'Plain':>8}{'Labelled':>10}")
        for title, play in scenes.items():
            before = self._received()
            play()
            until(self._is_idle, _PATIENCE)
            plain, labelled = (
                now - then for now, then in zip(self._received(), before, strict=True)
            )
            _say(f"{title:<30}{plain:>8}{labelled:>10}")

    def _findings(self) -> list[Config]:
        question = {"type": "run_once/findings", "language": "en"}
        answer = self.hass.ws(question | {"entity_id": "automation.plain"})
        findings: list[Config] = answer["findings"]
        return findings

    def show_cure(self) -> None:
        """Show what was found on the plain twin, and that its cure works."""
        _say("\nRun Once has only watched Plain, and has found this:")
        findings = self._findings()
        for finding in findings:
            _say(f"- {finding['title']}. {finding['summary']}")
        repeat = next(it for it in findings if it["cause"] == REPEAT)
        _say(f"\nThe cure for the drop-outs: {repeat['cure']}")
        self.hass.call("run_once", "protect", repeat["protect"])
        before = len(self.destination.effects("plain"))
        self._flap()
        until(self._is_idle, _PATIENCE)
        notices = len(self.destination.effects("plain")) - before
        _say(
            f"With the cure, the sensor drops out twice. Notices from Plain: {notices}"
        )
        # The dashboard needs a plain twin again.
        label = {"type": "run_once/label", "entity_ids": ["automation.plain"]}
        self.hass.ws(label | {"on": False})

    def show_outage(self) -> None:
        """Send invoices while the destination is down, and bring it back."""
        hass, destination = self.hass, self.destination
        settings = {"breaker": INVOICES, "give_up_after": {"hours": 1}}
        hass.call(
            "run_once", "protect", {"entity_id": "automation.invoices"} | settings
        )
        # Quicker than the defaults, so that an outage can be watched.
        hass.call("run_once", "record_success", {"breaker": INVOICES})
        until(lambda: hass.state(f"number.{INVOICES}_cooldown"))
        for setting, value in (("failure_threshold", 3), ("cooldown", 5)):
            entity_id = f"number.{INVOICES}_{setting}"
            hass.call("number", "set_value", {"entity_id": entity_id, "value": value})

        _say("\nThe destination goes down, and 3 invoices are sent.")
        destination.stop()
        for _ in range(3):
            self._run("invoice")
        until(lambda: hass.state(BREAKER) == "open", _PATIENCE)
        _say("Their breaker is open. The destination comes back.")
        destination.start()
        until(self._is_idle, _PATIENCE)
        received = ", ".join(sorted(map(str, destination.ids(INVOICES))))
        _say(f"The breaker is {hass.state(BREAKER)}. Received: {received}")

    def add_dashboard(self) -> None:
        """Make the dashboard on which a person plays the scenes again."""
        controls = [SWITCH, "script.wash", "script.flap", "script.invoice"]
        received = [f"sensor.received_{name}" for name in (*TWINS, INVOICES)]
        cards = [
            {"type": "markdown", "title": "Try it", "content": GUIDE},
            {"type": "entities", "entities": controls},
            {"type": "entities", "entities": ["sensor.washer", *received, BREAKER]},
            {"type": "custom:run-once-card"},
        ]
        board = {"url_path": DASHBOARD}
        self.hass.ws({"type": "lovelace/dashboards/create", "title": "Demo"} | board)
        config = {"views": [{"title": "Demo", "cards": cards}]}
        self.hass.ws({"type": "lovelace/config/save", "config": config} | board)

    def serve(self) -> None:
        """Make the destination follow its switch, and show what it receives."""
        up = True
        # The dashboard counts from zero.
        self.destination.reset()
        while self.hass.running:
            if up != (wanted := self.hass.state(SWITCH) == "on"):
                up = wanted
                (self.destination.start if up else self.destination.stop)()
            for name in (*TWINS, INVOICES):
                count = str(len(self.destination.effects(name)))
                title = {"friendly_name": f"Received: {name}"}
                self.hass.set_state(f"sensor.received_{name}", count, title)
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
        demo = _Demo(hass, destination)
        demo.compare_twins()
        demo.show_cure()
        demo.show_outage()
        demo.add_dashboard()
        if stay:
            _say(f"\nOpen      {hass.url}/{DASHBOARD}")
            _say(f"Log in as {hass.admin.username}, password {hass.admin.password}")
            _say("Press Ctrl+C to stop.\n")
            demo.serve()


if __name__ == "__main__":
    main()
