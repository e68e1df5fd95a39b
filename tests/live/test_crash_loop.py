"""A step that kills the process does not keep Home Assistant from running."""

from rig.waiting import until
from tests.configs import by_hand

from .asking import state_of, wait_for_letters


def test_a_step_that_kills_the_process_after_a_delay_is_a_letter_after_two(
    make_hass, tmp_path
):
    # The shell's parent is this test's Home Assistant.
    command = "echo kill >> kills; kill -9 $PPID"
    steps = {"delay": 1}, {"action": "shell_command.crash"}
    config = {
        "shell_command": {"crash": f"cd {tmp_path}; {command}"},
        "automation": [by_hand("job", *steps, safe_to_repeat=True)],
    }
    hass = make_hass(config)
    hass.fire("job", {"id": "a"})
    for _ in range(2):
        until(lambda: not hass.running, 60)
        hass.start(wait=False)
    (letter,) = wait_for_letters(hass.start(), "job")
    assert "stopped twice in a row" in letter["error"]
    assert state_of(hass, "job", "a") in ("failed", "in_doubt")
    assert (tmp_path / "kills").read_text().split() == ["kill", "kill"]
