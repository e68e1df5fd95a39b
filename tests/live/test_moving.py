"""A real Home Assistant is killed in the middle of a move."""

from rig.behaviours import status
from rig.proxy import Proxy
from rig.waiting import until
from tests.configs import by_hand, rest_commands

from .asking import ask, deliver, letters, wait_for_state

PATIENT = {"give_up_after": 3600}
FLOWS = "/api/config/config_entries/flow"


def test_a_move_that_is_killed_goes_on_at_the_next_start(
    make_hass, postgres, destination
):
    automations = [
        by_hand("plain", retries=0, **PATIENT),
        by_hand("held", hold=True, **PATIENT),
    ]
    hass = make_hass(
        {"rest_command": rest_commands(destination, 60), "automation": automations}
    )
    keys = [{"scope": "bulk", "key": n, "lease": 3600} for n in range(600)]
    hass.call_many("run_once", "claim", keys, response=True)
    deliver(hass, "plain", "done")
    destination.script("plain", status(503))
    deliver(hass, "plain", "failed")
    deliver(hass, "held", "first")
    paused = {"entity_id": "switch.held_paused"}
    until(lambda: hass.state("switch.held_paused") == "off")
    hass.call("switch", "turn_on", paused)
    hass.fire("held", {"id": "waiting"})
    wait_for_state(hass, "held", "waiting", "waiting")

    with Proxy(postgres.port) as proxy:
        url = proxy.through(postgres.new_database())
        proxy.stall(at="INSERT INTO run_once_letters")
        start = {"handler": "run_once", "entry_id": hass.entries()[0]["entry_id"]}
        flow_id = hass.post(FLOWS, start).json["flow_id"]
        answer = hass.post(f"{FLOWS}/{flow_id}", {"database_url": url})
        assert answer.json["reason"] == "reconfigure_successful"
        until(lambda: proxy.faults)
        # Or the move would give up on its silent line, and succeed on another.
        proxy.refuse()
        hass.fire_many("plain", [{"id": "done"}, {"id": "meanwhile"}])
        folder = hass.config_dir / ".storage"
        until(lambda: url in (folder / "core.config_entries").read_text())
        until(lambda: len(hass.storage.backlog()) == 2)
        hass.kill()
        proxy.cut()
        proxy.mend()

        hass.start()
        until(lambda: hass.state("binary_sensor.run_once_database") == "off")
        until(lambda: hass.state("switch.held_paused") == "on")
        hass.call("switch", "turn_off", paused)
        wait_for_state(hass, "held", "waiting", "done", 60)
        wait_for_state(hass, "plain", "meanwhile", "done")
        assert destination.ids("plain") == ["done", "meanwhile"]
        assert destination.ids("held") == ["first", "waiting"]
        assert [letter["key"] for letter in letters(hass, "plain")] == ["failed"]
        assert ask(hass, "stats", scope="bulk")["running"] == 600
        assert not (folder / "run_once.db").exists()
