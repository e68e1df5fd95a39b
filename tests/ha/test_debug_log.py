"""The debug log follows an operation by its id, and shows none of its data."""

import logging

import pytest

from rig.behaviours import status
from tests.configs import KEY, plain, send

from .test_label import protect

OURS = "custom_components.run_once"
IN_KEY, IN_TRIGGER, IN_CALL = "marker-in-key", "marker-in-trigger", "marker-in-call"


def lines(caplog):
    ours = (it for it in caplog.records if it.name.startswith(OURS))
    return [logging.Formatter().format(it) for it in ours]


@pytest.mark.parametrize("settings", [{}, {"key": KEY}], ids=["no key", "key"])
async def test_each_decision_has_a_line_with_the_id_and_no_payload(
    home, destination, caplog, settings
):
    event = "{{ trigger.event.data | combine({'note': '" + IN_CALL + "'}) }}"
    step = send("job") | {"data": {"name": "job", "event": event}}
    await home.configure(plain("job", step))
    await protect(home, **settings)
    caplog.set_level(logging.DEBUG, OURS)
    caplog.clear()
    destination.script("job", status(503))
    await home.deliver("job", IN_KEY, text=IN_TRIGGER)
    for _ in range(3):
        await home.advance(seconds=2)
    (effect,) = destination.effects("job")
    assert effect.json == {"id": IN_KEY, "text": IN_TRIGGER, "note": IN_CALL}
    first = lines(caplog)
    (id_,) = {it.partition(":")[0] for it in first}
    # Each part is looked for in the lines after that of the part before.
    rest = iter(first)
    for part in (
        *(["Running, attempt 1"] if settings else []),
        "attempt 1 begins in automation.job, from a trigger of type event",
        *("(rest_command.send): failed", "Waiting, attempt 1, due in"),
        *("Running, attempt 2", "automation.job", "(rest_command.send): done", "Done"),
    ):
        assert any(part in it for it in rest), (part, first)

    await home.deliver("job", IN_KEY, text=IN_TRIGGER)
    second = lines(caplog)[len(first) :]
    if settings:
        assert [it for it in second if it.startswith(id_) and "duplicate" in it]
    else:
        assert second
        assert not [it for it in second if id_ in it]
    assert not [it for it in first + second if "marker" in it]
