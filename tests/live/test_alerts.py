"""An alert outlasts the outage that it is about, and a crash."""

from rig.behaviours import OK, status
from rig.waiting import until
from tests.configs import (
    command,
    from_blueprint,
    guard,
    on_event,
    plain,
    post,
    rest_commands,
)

from .asking import deliver, letters, wait_until_stored
from .house import build, protect


def register(hass, destination, name):
    """Register a companion app named iPhone, and return the id of its device."""
    about = ("app_id", "app_name", "app_version", "device_id")
    device = ("manufacturer", "model", "os_name", "os_version")
    push = {"push_token": "t", "push_url": destination.url(name)}
    app = dict.fromkeys(about + device, name) | {"device_name": "iPhone"}
    hass.post("/api/mobile_app/registrations", app | {"app_data": push})

    def ids():
        devices = hass.ws({"type": "config/device_registry/list"})
        return [it["id"] for it in devices if it["model"] == name]

    until(ids)
    return ids()[0]


def test_an_alert_reaches_the_phone_that_missed_it_after_a_crash(
    make_hass, destination
):
    hass = make_hass({"mobile_app": {}, "rest_command": rest_commands(destination, 60)})
    names = ("missed", "got_it", "not_chosen")
    phones = [register(hass, destination, name) for name in names]
    # A clean stop saves the registrations.
    hass.stop()
    alert = from_blueprint("dead_letter_alert", "alert", phones=phones[:2], gather=0)
    hass.set_automations([guard("job"), alert])
    hass.start()
    destination.behave("job", status(400))
    destination.behave("missed", status(503))
    deliver(hass, "job", "a")
    until(lambda: destination.calls("missed") and destination.effects("got_it"))
    until(lambda: list(hass.storage.read("run_once.outbox")) == phones[:1])

    hass.kill()
    destination.behave("missed", OK)
    hass.start()
    until(lambda: not hass.storage.read("run_once.outbox"))
    assert [len(destination.effects(name)) for name in names] == [1, 1, 0]
    assert destination.effects("missed")[0].json["message"].startswith("job: HTTP 400")


def test_open_valves_are_urgent_after_an_update_that_fails_the_probe(
    make_hass, destination
):
    opens, closes = (
        command(f"valve.{it}_valve", "valve.bed") for it in ("open", "close")
    )
    automations = [
        plain("water", opens, {"delay": 600}, closes),
        from_blueprint(
            "timed_run",
            "timed",
            triggers=on_event("water"),
            start=[opens],
            duration=600,
            stop=[closes],
        ),
    ]
    script = {"plan_b": {"sequence": [post("plan_b")]}}
    hass = build(make_hass, destination, ["valve.bed"], automations, script=script)
    protect(hass, "water", fallback="script.plan_b")
    [phone] = hass.ws({"type": "run_once/alerts"})["phones"]
    inputs = {"phones": [phone["id"]], "actions": [post("report")], "gather": 600}
    hass.set_automations(
        [*automations, from_blueprint("dead_letter_alert", "alert", **inputs)]
    )
    hass.fire("water", {"id": "a"})
    wait_until_stored(hass, "water", "timed")
    until(lambda: len(destination.calls("valve.bed")) == 2)
    hass.stop()

    # To the probe, this is a Home Assistant that has lost a name.
    internals = hass.config_dir / "custom_components/run_once/runs/internals.py"
    text = internals.read_text()
    internals.write_text(text.replace("_async_get_choose_data", "_gone"))
    hass.start()

    def message():
        calls = destination.calls("push")
        return sorted(calls[-1].json["message"].splitlines()) if calls else []

    until(lambda: len(message()) == 2, seen=lambda: (message(), letters(hass, "water")))
    assert [line.partition(".")[0] for line in message()] == [
        "timed: Could not close bed",
        "water: Could not close bed",
    ]
    until(lambda: destination.calls("report") and destination.calls("plan_b"))

    hass.restart(kill=True)
    until(lambda: len(hass.ws({"type": "persistent_notification/get"})) == 2)
    hass.stop()
    assert len(destination.calls("plan_b")) == 1
    assert len(destination.calls("valve.bed")) == 2
