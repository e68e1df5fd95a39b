"""Make tests/fixtures/version_N.*, with every kind of record, in a real instance.

Every later release must open these files, so only the release that has schema version
N may make them. Name the folder of its integration, unless it is this checkout:

    .venvs/test/bin/python -m rig.fixture [INTEGRATION]
"""

import argparse
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
import shutil
import sqlite3
import tarfile
import tempfile
from typing import Any

from . import CHECKOUT
from .behaviours import Behaviour, Gate, hold_after_commit, hold_before_commit, status
from .destination import Destination
from .hass import DOMAIN, INTEGRATION, Hass
from .waiting import until

FOLDER = CHECKOUT / "tests" / "fixtures"
MADE_AT = datetime(2026, 11, 2, 12, tzinfo=UTC)
HOUR = 3600

_ID = "{{ trigger.event.data.id }}"
_PATIENT = {"give_up_after": 12 * HOUR}
_PATIENCE = 60
_LAMP = "input_boolean.lamp"

type Config = dict[str, Any]


def _send(name: str, body: str = "{{ trigger.event.data }}") -> Config:
    return {"action": "rest_command.send", "data": {"name": name, "body": body}}


def _on(name: str) -> list[Config]:
    return [{"trigger": "event", "event_type": name}]


def _from_blueprint(blueprint: str, name: str, **inputs: Any) -> Config:
    use = {"path": f"run_once/{blueprint}.yaml", "input": inputs}
    return {"id": name, "alias": name, "use_blueprint": use}


def _guard(name: str, **inputs: Any) -> Config:
    defaults = {"triggers": _on(name), "key": _ID, "actions": [_send(name)]}
    return _from_blueprint("guard", name, **defaults | inputs)


def _timed_run(name: str) -> Config:
    steps = {"start": [_send(f"{name}_open")], "stop": [_send(f"{name}_shut")]}
    return _from_blueprint(
        "timed_run", name, triggers=_on(name), duration=HOUR, **steps
    )


def _by_hand(name: str, steps: list[Config], **data: Any) -> Config:
    claim = {"action": "run_once.claim", "data": {"key": _ID} | data}
    return {
        "id": name,
        "alias": name,
        "mode": "parallel",
        "triggers": _on(name),
        "actions": [
            claim | {"response_variable": "operation"},
            {"condition": "{{ operation.claimed }}"},
            *steps,
        ],
    }


def _automations(destination: Destination) -> list[Config]:
    find = {"action": "rest_command.find", "data": {"name": "cut_off", "id": _ID}}
    found = {"condition": "template", "value_template": "{{ found.status == 200 }}"}
    watering: list[Config] = [
        {"if": "{{ 'open' not in operation.checkpoints }}", "then": [_send("open")]},
        {"action": "run_once.checkpoint", "data": {"name": "open"}},
        {"action": "run_once.sleep", "data": {"name": "water", "duration": HOUR}},
        _send("shut"),
    ]
    invoice: list[Config] = [
        {"if": "{{ 'made' not in operation.checkpoints }}", "then": [_send("made")]},
        {"action": "run_once.checkpoint", "data": {"name": "made"}},
        _send("invoice"),
    ]
    states = (
        "{{ {'id': trigger.to_state.state, 'was': trigger.from_state.state,"
        " 'unit': trigger.to_state.attributes.unit,"
        " 'year': trigger.to_state.last_changed.year} }}"
    )
    request = (
        "{{ {'id': trigger.json.id, 'shop': trigger.headers['x-shop'],"
        " 'page': trigger.query.page} }}"
    )
    return [
        *(_guard(name, **_PATIENT) for name in ("orders", "rejected", "backlog")),
        _guard("held", hold=True, **_PATIENT),
        _guard("cover", subject="cover", retry_delay=HOUR, **_PATIENT),
        _guard(
            "conditional",
            conditions=[{"condition": "state", "entity_id": "sun.up", "state": "on"}],
            retry_delay=2,
        ),
        _guard(
            "cut_off",
            verify_actions=[find | {"response_variable": "found"}],
            verify=[found],
            verify_timeout=1,
            **_PATIENT,
        ),
        _guard(
            "meter",
            triggers=[{"trigger": "state", "entity_id": "sensor.meter", "from": "1"}],
            key="{{ trigger.to_state.state }}",
            actions=[_send("meter", states)],
        ),
        _guard(
            "shop",
            triggers=[
                {"trigger": "run_once.webhook", "options": {"webhook_id": "shop"}}
            ],
            key="{{ trigger.json.id }}",
            actions=[_send("shop", request)],
        ),
        _by_hand("prices", [_send("prices")], payload="{{ trigger.event.data }}"),
        _by_hand("watering", watering, always_finish=True),
        _by_hand("invoice", invoice, retry_delay=HOUR, **_PATIENT),
        _guard("halfway", actions=[_send("halfway_first"), _send("halfway")]),
        _guard("begun", actions=[_send("begun_first"), _send("begun")], **_PATIENT),
        *map(_timed_run, ("sprinkler", "starting")),
        _from_blueprint(
            "webhook_relay", "relay", webhook_id="relay", url=destination.url("relay")
        ),
    ]


def _since_version_2() -> list[Config]:
    lamp = {"action": "input_boolean.turn_on", "target": {"entity_id": _LAMP}}
    wait = {"delay": "{{ 3600 if repeat.first else 0 }}"}
    rounds = [_send("round", "{{ {'id': repeat.item} }}"), wait]
    steps: list[Config] = [
        {"variables": {"note": "{{ trigger.event.data.text * 500 }}"}},
        {"repeat": {"for_each": ["first", "second"], "sequence": rounds}},
        _send("labelled", "{{ {'id': note | length} }}"),
    ]
    return [
        {"id": "labelled", "alias": "labelled", "triggers": _on("labelled")}
        | {"actions": steps},
        _by_hand("ordered", [_send("ordered")], min_interval=HOUR, **_PATIENT),
        _by_hand("lamp", [lamp], **_PATIENT),
    ]


def configuration(destination: Destination) -> Config:
    """Return the configuration in which the records were made."""
    url = destination.url("{{ name }}")
    send = {"url": url, "method": "post", "payload": "{{ body | to_json }}"}
    return {
        "rest_command": {
            "send": send | {"timeout": HOUR},
            "find": {"url": url + "/{{ id }}"},
        },
        "input_boolean": {},
        "automation": [*_automations(destination), *_since_version_2()],
    }


def protect(hass: Hass) -> None:
    """Give the label, which is kept by Home Assistant and not in our files."""
    hass.call(DOMAIN, "protect", {"entity_id": "automation.labelled"} | _PATIENT)


def unpack_release(release: str, folder: Path) -> Path:
    """Unpack the code of a release, and return the folder of its integration."""
    with tarfile.open(FOLDER / f"release_{release}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / DOMAIN


def install(hass: Hass, version: int, *, database: bool = True) -> None:
    """Give an instance that is not running the files of a version."""
    storage, kept = hass.config_dir / ".storage", FOLDER / f"version_{version}"
    shutil.copyfile(kept.with_suffix(".backlog"), storage / f"{DOMAIN}.backlog")
    if database:
        for file in storage.glob(f"{DOMAIN}.db*"):
            file.unlink()
        shutil.copyfile(kept.with_suffix(".db"), storage / f"{DOMAIN}.db")


class _Maker:
    def __init__(self, hass: Hass, destination: Destination) -> None:
        self.hass, self.destination = hass, destination

    def ask(self, action: str, **data: Any) -> Any:
        return self.hass.call(DOMAIN, action, data, response=True)

    def reach(self, scope: str, key: str, state: str) -> None:
        def seen() -> Any:
            record = self.ask("lookup", scope=scope, key=key)
            return record | self.ask("list_dead_letters", scope=scope)

        until(lambda: seen()["state"] == state, _PATIENCE, seen=seen)

    def deliver(self, name: str, id_: str, state: str, code: int = 200) -> None:
        if code != 200:
            self.destination.script(name, status(code))
        self.hass.fire(name, {"id": id_, "text": "café {{ 6*7 }}"})
        self.reach(name, id_, state)

    def set_breaker(self, action: str, entity_id: str, **data: Any) -> None:
        until(lambda: self.hass.state(entity_id), _PATIENCE)
        domain = entity_id.partition(".")[0]
        self.hass.call(domain, action, {"entity_id": entity_id} | data)

    def keys(self) -> None:
        token = self.ask("claim", key=["invoice", "007"], ttl="forever")["token"]
        self.ask("complete", token=token, result={"number": 7})
        self.ask("claim", key="leased", lease=HOUR)
        self.deliver("orders", "done", "done")
        self.deliver("orders", "done", "done")

    def breakers(self) -> None:
        self.hass.call_many(DOMAIN, "record_failure", [{"breaker": "outage"}] * 5)
        self.set_breaker("set_value", "number.outage_cooldown", value=HOUR)
        for name in ("held", "rejected"):
            self.hass.call(DOMAIN, "record_success", {"breaker": name})
            self.set_breaker("turn_on", f"switch.{name}_paused")

    def letters(self) -> None:
        hass = self.hass
        self.deliver("orders", "discarded", "failed", 400)
        self.ask("discard", scope="orders")
        self.deliver("orders", "failed", "failed", 400)
        self.deliver("orders", "doubtful", "in_doubt", 500)
        hass.fire("orders", {"text": "no id"})
        self.deliver("rejected", "rejected", "failed")
        self.deliver("prices", "tea", "done")
        hass.fire("prices", {"id": "tea", "price": 2})
        self.deliver("halfway", "halfway", "in_doubt", 500)
        hass.set_state("sun.up", "on")
        gate = Gate()
        refusal = Behaviour(before=gate, commit=False, status=503)
        self.destination.script("conditional", refusal)
        self.deliver("conditional", "blocked", "running")
        gate.wait()
        hass.set_state("sun.up", "off")
        gate.release()
        self.reach("conditional", "blocked", "failed")

    def saved_triggers(self) -> None:
        for name in ("meter", "shop", "relay"):
            self.destination.script(name, status(400))
        for value in "12":
            self.hass.set_state("sensor.meter", value, {"unit": "kWh"})
        self.reach("meter", "2", "failed")
        path = "/api/run_once/webhook/shop?page=3"
        self.hass.anonymous.post(path, {"id": "sale"}, headers={"X-Shop": "north"})
        self.reach("shop", "sale", "failed")
        self.hass.anonymous.post("/api/run_once/webhook/relay", {"id": "post"})
        until(lambda: self.ask("list_dead_letters", scope="relay")["total"], _PATIENCE)

    def open_work(self) -> None:
        self.deliver("held", "held", "waiting")
        self.deliver("cover", "replaced", "waiting", 503)
        self.deliver("cover", "newest", "waiting", 503)
        self.deliver("watering", "lawn", "running")
        self.deliver("invoice", "unsent", "waiting", 503)
        gate = Gate()
        self.destination.script("cut_off", hold_before_commit(gate, commit=False))
        for name in ("begun", "starting_open"):
            self.destination.script(name, hold_after_commit(gate))
        for name in ("sprinkler", "cut_off", "begun", "starting"):
            self.hass.fire(name, {"id": name})
        gate.wait(3)
        until(lambda: self.destination.effects("sprinkler_open"), _PATIENCE)
        lawn = {"scope": "watering", "key": "lawn"}
        until(lambda: self.ask("lookup", **lawn)["checkpoints"], _PATIENCE)

    def steps(self) -> None:
        hass = self.hass
        protect(hass)
        hass.fire("labelled", {"text": "ten chars."})
        until(lambda: self.destination.effects("round"), _PATIENCE)
        self.deliver("ordered", "first", "done")
        for id_ in ("second", "third"):
            self.deliver("ordered", id_, "waiting")
        hass.set_state(_LAMP, "unavailable")
        self.deliver("lamp", "lamp", "waiting")
        until(lambda: self.ask("list_dead_letters", scope="lamp")["total"], _PATIENCE)

    def backlog(self, break_database: Callable[[], object]) -> None:
        gate = Gate()
        self.destination.script("backlog", hold_after_commit(gate))
        self.deliver("backlog", "unrecorded", "running")
        gate.wait()
        break_database()
        gate.release()
        self.hass.fire("backlog", {"id": "unclaimed"})
        # Releases differ in this file's format, so only its words are looked for.
        file = self.hass.config_dir / ".storage" / f"{DOMAIN}.backlog"
        until(file.exists, _PATIENCE)
        words = "unclaimed", '"ending'
        until(lambda: all(it in file.read_text().lower() for it in words), _PATIENCE)


def make_records(
    hass: Hass,
    destination: Destination,
    break_database: Callable[[], object] | None = None,
) -> None:
    """Make every kind of record. The last go to the backlog, as the database fails."""
    maker = _Maker(hass, destination)
    hass.call("automation", "reload")
    maker.keys()
    maker.breakers()
    maker.letters()
    maker.saved_triggers()
    maker.open_work()
    if "history" in hass.ws({"type": "get_services"})[DOMAIN]:
        maker.steps()
    maker.backlog(break_database or (lambda: hass.shim.fill_disk(f"{DOMAIN}.db")))


def main() -> None:
    """Make the records, kill the instance, and keep its files."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("integration", nargs="?", type=Path, default=INTEGRATION)
    integration = parser.parse_args().integration
    with tempfile.TemporaryDirectory() as folder, Destination() as destination:
        config = configuration(destination)
        with closing(Hass(Path(folder), config, integration=integration)) as hass:
            hass.shim.set_clock(MADE_AT)
            make_records(hass.start(), destination)
        storage = Path(folder, ".storage")
        # Closing it folds the log into the file.
        with closing(sqlite3.connect(storage / f"{DOMAIN}.db")) as connection:
            connection.execute("VACUUM")
            (version,) = connection.execute(
                "SELECT value FROM run_once_counters WHERE name = 'schema_version'"
            ).fetchone()
        for suffix in ("db", "backlog"):
            kept = FOLDER / f"version_{version}.{suffix}"
            shutil.copyfile(storage / f"{DOMAIN}.{suffix}", kept)


if __name__ == "__main__":
    main()
