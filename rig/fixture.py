"""Make tests/fixtures/version_1.*, with every kind of record, in a real instance.

Every later release must open these files, so never run this once version 1 is out:

    .venvs/test/bin/python -m rig.fixture
"""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
import shutil
import sqlite3
import tempfile
from typing import Any

from . import CHECKOUT
from .behaviours import Gate, hold_after_commit, hold_before_commit, status
from .destination import Destination
from .hass import DOMAIN, Hass
from .waiting import until

DATABASE = CHECKOUT / "tests" / "fixtures" / "version_1.db"
BACKLOG = DATABASE.with_suffix(".backlog")
MADE_AT = datetime(2026, 11, 2, 12, tzinfo=UTC)
HOUR = 3600

_ID = "{{ trigger.event.data.id }}"
_PATIENT = {"give_up_after": 12 * HOUR}
_PATIENCE = 60

type Config = dict[str, Any]


def _send(name: str, body: str = "{{ trigger.event.data }}") -> Config:
    return {"action": "rest_command.send", "data": {"name": name, "body": body}}


def _on(name: str) -> list[Config]:
    return [{"trigger": "event", "event_type": name}]


def _guard(name: str, **inputs: Any) -> Config:
    defaults = {"triggers": _on(name), "key": _ID, "actions": [_send(name)]}
    use = {"path": "run_once/guard.yaml", "input": defaults | inputs}
    return {"id": name, "alias": name, "use_blueprint": use}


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


def _automations() -> list[Config]:
    find = {"action": "rest_command.find", "data": {"name": "cut_off", "id": _ID}}
    found = {"condition": "template", "value_template": "{{ found.status == 200 }}"}
    watering: list[Config] = [
        {"if": "{{ 'open' not in operation.checkpoints }}", "then": [_send("open")]},
        {"action": "run_once.checkpoint", "data": {"name": "open"}},
        {"action": "run_once.sleep", "data": {"name": "water", "duration": HOUR}},
        _send("shut"),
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
    ]


def configuration(destination: Destination) -> Config:
    """Return the configuration in which the records were made."""
    url = destination.url("{{ name }}")
    send = {"url": url, "method": "post", "payload": "{{ body | to_json }}"}
    return {
        "rest_command": {
            "send": send | {"timeout": _PATIENCE},
            "find": {"url": url + "/{{ id }}"},
        },
        "automation": _automations(),
    }


class _Maker:
    def __init__(self, hass: Hass, destination: Destination) -> None:
        self.hass, self.destination = hass, destination

    def ask(self, action: str, **data: Any) -> Any:
        return self.hass.call(DOMAIN, action, data, response=True)

    def reach(self, scope: str, key: str, state: str) -> None:
        def seen() -> Any:
            return self.ask("lookup", scope=scope, key=key)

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
        hass.set_state("sun.up", "on")
        self.deliver("conditional", "blocked", "waiting", 503)
        hass.set_state("sun.up", "off")
        self.reach("conditional", "blocked", "failed")

    def saved_triggers(self) -> None:
        for name in ("meter", "shop"):
            self.destination.script(name, status(400))
        for value in "12":
            self.hass.set_state("sensor.meter", value, {"unit": "kWh"})
        self.reach("meter", "2", "failed")
        path = "/api/run_once/webhook/shop?page=3"
        self.hass.anonymous.post(path, {"id": "sale"}, headers={"X-Shop": "north"})
        self.reach("shop", "sale", "failed")

    def open_work(self) -> None:
        self.deliver("held", "held", "waiting")
        self.deliver("cover", "replaced", "waiting", 503)
        self.deliver("cover", "newest", "waiting", 503)
        self.deliver("watering", "lawn", "running")
        gate = Gate()
        self.destination.script("cut_off", hold_before_commit(gate, commit=False))
        self.deliver("cut_off", "cut_off", "running")
        gate.wait()
        lawn = {"scope": "watering", "key": "lawn"}
        until(lambda: self.ask("lookup", **lawn)["checkpoints"], _PATIENCE)

    def backlog(self) -> None:
        gate = Gate()
        self.destination.script("backlog", hold_after_commit(gate))
        self.deliver("backlog", "unrecorded", "running")
        gate.wait()
        self.hass.shim.fill_disk(f"{DOMAIN}.db")
        gate.release()
        self.hass.fire("backlog", {"id": "unclaimed"})
        file = self.hass.config_dir / ".storage" / f"{DOMAIN}.backlog"
        until(lambda: file.exists() and len(self.hass.storage.read(file.name)) == 2)


def main() -> None:
    """Make the records, kill the instance, and keep its files."""
    with tempfile.TemporaryDirectory() as folder, Destination() as destination:
        with closing(Hass(Path(folder), configuration(destination))) as hass:
            hass.shim.set_clock(MADE_AT)
            maker = _Maker(hass.start(), destination)
            hass.call("automation", "reload")
            maker.keys()
            maker.breakers()
            maker.letters()
            maker.saved_triggers()
            maker.open_work()
            maker.backlog()
        storage = Path(folder, ".storage")
        # Closing it folds the log into the file.
        with closing(sqlite3.connect(storage / f"{DOMAIN}.db")) as connection:
            connection.execute("VACUUM")
        DATABASE.parent.mkdir(exist_ok=True)
        shutil.copyfile(storage / f"{DOMAIN}.db", DATABASE)
        shutil.copyfile(storage / f"{DOMAIN}.backlog", BACKLOG)


if __name__ == "__main__":
    main()
