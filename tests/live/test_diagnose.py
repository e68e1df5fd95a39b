"""Diagnosis on a real Home Assistant: across a restart, and across instances."""

from rig.waiting import until
from tests.configs import guard, on_event, rest_commands, send

from .asking import ask, deliver, wait_until_idle


def findings(hass, name):
    return ask(hass, "diagnose", entity_id=f"automation.{name}")["findings"]


def test_findings_outlast_a_restart(make_hass, destination):
    def post(name):
        return {
            "action": "rest_command.send",
            "data": {"name": name, "event": {"id": 1}},
        }

    def unguarded(name, trigger, *steps, mode="queued"):
        return {
            "id": name,
            "alias": name,
            "mode": mode,
            "triggers": trigger,
            "actions": list(steps),
        }

    bell = {"trigger": "state", "entity_id": "event.bell", "not_to": "unavailable"}
    hass = make_hass(
        {
            "rest_command": rest_commands(destination, timeout=60),
            "webhook": {},
            "automation": [
                unguarded(
                    "hook", {"trigger": "webhook", "webhook_id": "s3cret"}, post("hook")
                ),
                unguarded("bell", bell, post("bell")),
                unguarded(
                    "busy",
                    on_event("busy"),
                    send("busy"),
                    {"delay": 600},
                    post("later"),
                    mode="single",
                ),
                guard("guarded"),
                guard("healthy"),
            ],
        }
    )

    def press():
        for state in ("unavailable", "2026-06-10T18:00:00.000+00:00"):
            hass.set_state("event.bell", state)

    hass.anonymous.post_many("/api/webhook/s3cret", [{"text": "hello"}] * 2)
    press()
    press()
    hass.fire_many("busy", [{"id": 1}, {"id": 2}])
    deliver(hass, "guarded", "1", "1")
    deliver(hass, "healthy", "1", "2")
    until(
        lambda: len(destination.calls("hook") + destination.calls("bell")) == 4,
        seen=lambda: destination.calls("hook"),
    )
    until(lambda: destination.calls("busy"))
    for name in ("hook", "bell"):
        wait_until_idle(hass, name)
    live = ask(hass, "diagnose")
    assert {it["entity_id"]: it["cause"] for it in live["findings"]} == {
        "automation.hook": "repeated_delivery",
        "automation.bell": "replay_after_unavailable",
        "automation.busy": "dropped_by_mode",
        "automation.guarded": "repeated_delivery",
    }
    assert "s3cret" not in str(live)

    hass.restart()
    after = ask(hass, "diagnose")["findings"]
    (cut_off,) = (it for it in after if it["cause"] == "cut_off")
    assert cut_off["entity_id"] == "automation.busy"
    for finding in live["findings"]:
        for run in finding["evidence"]:
            run["data"] = None
    assert [it for it in after if it is not cut_off] == live["findings"]

    # The count goes on. Each of the three returns has shown a press from long ago.
    press()
    until(lambda: len(destination.calls("bell")) == 3)
    wait_until_idle(hass, "bell")
    assert [it["count"] for it in findings(hass, "bell")] == [3]


def test_two_instances_are_named_only_for_an_event_that_both_got(
    make_hass, destination, postgres
):
    config = {
        "rest_command": rest_commands(destination, timeout=60),
        "automation": [guard("both"), guard("apart")],
    }
    entry = {"database_url": postgres.new_database()}
    one, other = make_hass(config, entry=entry), make_hass(config, entry=entry)
    for hass in (one, other):
        deliver(hass, "both", "1")
    deliver(one, "apart", "1")
    deliver(other, "apart", "2")
    deliver(other, "apart", "2")

    (finding,) = findings(other, "both")
    winner, refused = finding["evidence"]
    assert finding["cause"] == "two_instances"
    assert winner["instance"] != refused["instance"]
    assert (winner["run_id"], refused["data"]) == (None, {"id": "1"})
    assert destination.ids("both") == ["1"]
    assert [it["cause"] for it in findings(other, "apart")] == ["repeated_delivery"]
    told = until(lambda: findings(one, "both"))
    assert [it["cause"] for it in told] == ["two_instances"]
