"""Has a person told of an urgent failure while the store cannot take its letter."""

from datetime import datetime
from functools import partial

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType

from ...const import DOMAIN
from ...core.live.step_commands import with_news
from ...core.model.commands import Command, End
from ...core.model.journal import Journal
from ...core.model.origin import Origin
from ...core.model.records import Delivery, Letter, Policy, Reason
from ...core.rules.letter_errors import letter_error
from ...core.rules.urgency import has_urgent_failure
from ...store import StoreProblem
from ..background import call_later
from ..due.confirmations import Sender
from ..storage.access import Access
from .live_run import LiveAttempt

# Carries a letter that exists only in memory. Its real letter may follow.
SIGNAL_UNSTORED: SignalType[Letter] = SignalType(f"{DOMAIN}_unstored_trouble")
# As long as the quick retries take. The entity may yet obey, or the store come back.
_GRACE = 3


class UnstoredTrouble:
    """Announces each urgent failure once in an outage of the store."""

    def __init__(self, hass: HomeAssistant, access: Access) -> None:
        """Begin with no failures."""
        self._hass = hass
        self._access = access
        # By operation: the letters that wait for their grace to end.
        self._waiting: dict[str, Letter] = {}
        self._told: set[tuple[str, str]] = set()
        access.listen(self._told.clear)

    def note_attempt(self, attempt: LiveAttempt) -> None:
        """See an attempt whose progress or end has been sent to the store."""
        if self._is_down and has_urgent_failure(attempt.journal, attempt.policy):
            origin, operation_id = attempt.run.origin(()), attempt.fence.operation_id
            self._wait(
                operation_id, attempt.scope, origin, attempt.policy, attempt.journal
            )

    def note_command(
        self, sender: Sender, command_id: str, news: Command | End
    ) -> None:
        """See a change of a command whose run has ended."""
        if not self._is_down:
            return
        id_, now = sender.operation_id, self._access.now()
        letter = self._waiting.get(id_)
        journal = with_news(letter.journal if letter else None, command_id, news, now)
        if letter is not None:
            letter.journal = journal
        elif journal.lost_commands():
            self._wait(id_, sender.scope, sender.origin, Policy(), journal)

    @property
    def _is_down(self) -> bool:
        return self._access.problem not in (None, StoreProblem.CLOSED)

    def _wait(
        self, id_: str, scope: str, origin: Origin, policy: Policy, journal: Journal
    ) -> None:
        if id_ not in self._waiting:
            call_later(self._hass, _GRACE, partial(self._tell, id_))
        now = self._access.now()
        self._waiting[id_] = Letter(
            id=id_,
            scope=scope,
            key=None,
            operation_id=id_,
            reason=Reason.FAILED,
            error="",
            instance=self._access.instance.name,
            created_at=now,
            updated_at=now,
            policy=policy,
            delivery=Delivery(id=id_, received_at=now, origin=origin),
            journal=journal,
            is_urgent=True,
        )

    @callback
    def _tell(self, id_: str, _: datetime) -> None:
        letter = self._waiting.pop(id_)
        journal = letter.journal
        if not (self._is_down and has_urgent_failure(journal, letter.policy)):
            return
        opening = next((failure.error for failure in journal.failures()), "")
        letter.error = letter_error(journal, opening)
        letter.reason = Reason.IN_DOUBT if journal.doubt else Reason.FAILED
        # By what has failed, since an error's text may differ at each try.
        failed = {(letter.scope, it.name) for it in journal.lost_commands()}
        failed |= {
            (letter.scope, it.action) for _, it in journal.entries() if it.failure
        }
        if not failed <= self._told:
            self._told |= failed
            async_dispatcher_send(self._hass, SIGNAL_UNSTORED, letter)
