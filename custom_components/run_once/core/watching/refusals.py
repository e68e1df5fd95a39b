"""Names the cause of a delivery that an automation's own claim has refused."""

from typing import NamedTuple

from .duplicates import one_moment
from .notes import RunNote, Sign, Traits
from .summary import DiagnosedCause

# A refusal has the time of its claim, which may have waited for the store.
_CLOSE = 3


class Sighting(NamedTuple):
    """A run as evidence, which may be of any automation and any instance."""

    entity_id: str | None
    run: RunNote
    instance: str | None
    attempt: int | None = None


def cause_of_refusal(
    winner: Sighting,
    refused: Sighting,
    traits: Traits,
    *,
    same_data: bool,
    shared: bool,
) -> DiagnosedCause | None:
    """Return None where refusing is the claim's job, as with "once a day"."""
    first, second = winner.run, refused.run
    close = abs(second.start - first.start) <= _CLOSE
    repeat = same_data and (close or traits.keys_events)
    # A local database shows another instance only after it has been moved.
    if shared and winner.instance != refused.instance:
        return DiagnosedCause.TWO_INSTANCES if repeat or close else None
    one_event = repeat or one_moment(first, second)
    if winner.entity_id != refused.entity_id:
        return (
            DiagnosedCause.TWO_AUTOMATIONS if one_event and winner.entity_id else None
        )
    before, now = first.event, second.event
    if Sign.CAME_BACK in now.signs and traits.keys_events:
        return DiagnosedCause.REPLAY_AFTER_UNAVAILABLE
    if before.trigger_id != now.trigger_id or len({before.idx, now.idx} - {None}) > 1:
        return DiagnosedCause.OVERLAPPING_TRIGGERS if one_event else None
    one_run = (first.run_id, first.context_id) == (second.run_id, second.context_id)
    if one_run and traits.claims_in_loop:
        return DiagnosedCause.REPEATED_IN_ONE_RUN
    return DiagnosedCause.REPEATED_DELIVERY if repeat and now.platform else None
