"""When a person is told of a letter. Alerts, repairs and notifications all ask here."""

from dataclasses import dataclass, replace

from ..model.records import Letter
from .fallbacks import owed_fallback

# Most outages are over by then, and their letters have closed by themselves.
HOLD_WHILE_RETRYING = 120


@dataclass(frozen=True, slots=True)
class Brief:
    """The few facts of an open letter that decide who is told, and when."""

    id: str
    scope: str
    entity_id: str | None
    # The context that caused the letter's run.
    cause: str
    is_urgent: bool
    created_at: float
    received_at: float
    # A letter is told again when this time moves.
    news_at: float
    # Nobody is told before this time.
    held_until: float
    # The script that has yet to start for the letter.
    fallback: str | None

    def after(self, earlier: Brief | None) -> Brief:
        """Return this brief as the next of a letter. A replay takes no telling back."""
        was_told = (
            earlier and earlier.created_at == self.created_at and not earlier.held_until
        )
        return replace(self, held_until=0) if was_told else self


def brief_of(letter: Letter) -> Brief | None:
    """Return the brief of a letter, or none if the letter is closed."""
    if letter.closed_at is not None:
        return None
    delivery = letter.delivery
    # A replay that has failed moves `updated_at`, and somebody waits for its result.
    is_first_try = letter.retrying and letter.updated_at <= letter.created_at
    is_held = is_first_try and not letter.is_urgent
    return Brief(
        id=letter.id,
        scope=letter.scope,
        entity_id=delivery.origin.entity_id if delivery.origin else None,
        cause=delivery.summary.context_id or "",
        is_urgent=letter.is_urgent,
        created_at=letter.created_at,
        received_at=delivery.received_at,
        # Failures of one entity share a letter, and each urgent failure is news.
        news_at=max(letter.updated_at, delivery.received_at if letter.is_urgent else 0),
        held_until=letter.created_at + HOLD_WHILE_RETRYING if is_held else 0,
        fallback=owed_fallback(letter),
    )
