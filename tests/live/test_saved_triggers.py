"""A replayed run sees the trigger that the first one saw, after a restart too."""

from rig.behaviours import OK, status
from rig.waiting import until
from tests.configs import guard

from .asking import ask, letters, wait_for_letters

# For each kind: the trigger, and templates that use its objects as objects.
KINDS = {
    "event": (
        {"trigger": "event", "event_type": "go", "variables": {"own": "{{ now() }}"}},
        "{{ trigger.event.data }} {{ trigger.event.time_fired.microsecond }}",
        "{{ own }} {{ trigger.event.context.user_id }} {{ trigger.event.origin }}",
    ),
    "state": (
        {
            "trigger": "state",
            "entity_id": "sensor.t",
            "to": "2",
            "for": {"milliseconds": 1},
        },
        "{{ trigger.to_state }} {{ trigger.from_state.name }}",
        "{{ trigger.to_state.context.id }}",
        "{{ trigger.to_state.last_changed.timestamp() }}",
        "{{ trigger.for.microseconds }}",
    ),
    "numeric": (
        {"trigger": "numeric_state", "entity_id": "sensor.t", "above": 1.5},
        "{{ trigger.above + 1 }} {{ trigger.to_state.attributes.list[0] }}",
    ),
    "template": (
        {"trigger": "template", "value_template": "{{ is_state('sensor.t', '2') }}"},
        "{{ trigger.to_state.domain }} {{ trigger.description }}",
    ),
    "pattern": (
        {"trigger": "time_pattern", "seconds": "*"},
        "{{ trigger.now }} {{ trigger.now.tzname() }}",
        "{{ trigger.now + timedelta(days=180) }}",
    ),
    "webhook": (
        {"trigger": "webhook", "webhook_id": "form", "allowed_methods": ["POST"]},
        "{{ trigger.data.getall('a') }} {{ trigger.data.b }} {{ trigger.query.q }}",
    ),
    "json": (
        {"trigger": "webhook", "webhook_id": "json", "allowed_methods": ["POST"]},
        "{{ trigger.json }}",
    ),
    "tag": (
        {"trigger": "event", "event_type": "tag_scanned"},
        "{{ trigger.event.data.tag_id }} {{ trigger.id }}",
    ),
    "start": ({"trigger": "homeassistant", "event": "start"}, "{{ trigger.event }}"),
}


def test_a_replay_sees_the_same_trigger(make_hass, destination):
    def automation(name, trigger, *templates):
        data = {"url": destination.url(name), "body": "seen: " + " ".join(templates)}
        step = {"action": "run_once.request", "data": data}
        once = "{{ is_state('sensor.t', '2') or trigger.platform != 'time_pattern' }}"
        inputs = {"triggers": [trigger], "conditions": [once], "actions": [step]}
        return guard(name, key="k", **inputs)

    for name in KINDS:
        destination.behave(name, status(500))
    hass = make_hass(
        {
            "webhook": {},
            "automation": [automation(n, *kind) for n, kind in KINDS.items()],
        },
        time_zone="Europe/Madrid",
    )
    # The first start came before Run Once was added.
    hass.restart()
    hass.set_state("sensor.t", "1", {})
    until(lambda: destination.calls("start"))
    hass.set_state("sensor.t", "2", {"list": [1.5], "friendly_name": "T"})
    odd = {"$": ["state", 1], "text": "{{ 6*7 }} ü", "n": 1.0, "none": None}
    hass.fire("go", odd)
    hass.fire("tag_scanned", {"tag_id": "007"})
    hass.post("/api/webhook/json", odd)
    hass.request(
        "POST", "/api/webhook/form?q=1", data=[("a", "1"), ("a", "2"), ("b", "ü")]
    )
    for name in KINDS:
        wait_for_letters(hass, name)

    hass.restart(kill=True)
    for name in KINDS:
        destination.behave(name, OK)
    assert ask(hass, "replay", all=True, force=True)["replayed"] == len(KINDS)
    for name in KINDS:
        until(lambda name=name: not letters(hass, name))
        first, again = (call.body for call in destination.calls(name))
        assert first == again
    assert "Template variable" not in hass.log()
