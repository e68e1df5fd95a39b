"""Says in advance what would become of a call that fails."""

from dataclasses import dataclass
from enum import StrEnum

from ..catalog.aims import Aim
from ..catalog.kinds import Kind, is_message
from ..catalog.lateness import Row
from ..catalog.urgency import is_urgent_call
from ..catalog.ways import is_watched_to_end
from ..model.failures import Cause, Doubt, Failure
from ..model.journal import Journal
from ..model.records import Policy, Verification
from .deadlines import time_limit
from .judge import may_repeat

_NO_ANSWER = Failure("", Cause.OUTAGE, Doubt.UNCERTAIN)


class IfUnsure(StrEnum):
    """What follows a call that may or may not have worked."""

    REPEATED = "repeated"
    # The automation's own verification decides.
    CHECKED = "checked"
    ASKED = "asked"
    # The run can do without the call, so only the history has the error.
    NOTED = "noted"


@dataclass(frozen=True, slots=True)
class Outlook:
    """What Run Once would do about one call to one target."""

    # A failure that had no effect is tried again.
    is_retried: bool
    if_unsure: IfUnsure
    is_watched: bool
    is_urgent: bool
    # A person hears of a call that is given up.
    leaves_letter: bool
    # How many seconds late the call may be made. None if there is no limit.
    limit: float | None


def outlook_of(
    aim: Aim, kind: Kind, row: Row, policy: Policy, *, goes_on: bool, answers: bool
) -> Outlook:
    """Return a call's outlook.

    `goes_on` stands for `continue_on_error`, and `answers` for a response in use.
    """
    is_urgent = policy.emergency or is_urgent_call(aim)
    leaves_letter = is_urgent or not goes_on
    is_sent_later = is_message(aim.action) and not (policy.breaker or policy.in_order)
    stays_owed = not answers and (kind is Kind.SETTING or is_sent_later)
    is_retried = policy.always_finish or (
        policy.retries != 0 and (leaves_letter or stays_owed)
    )
    repeats = kind is not Kind.ONCE or (
        leaves_letter and may_repeat(_NO_ANSWER, Journal(idempotency_key=""), policy)
    )
    if is_retried and repeats:
        if_unsure = IfUnsure.REPEATED
    elif policy.verification is Verification.GUIDED:
        if_unsure = IfUnsure.CHECKED
    else:
        if_unsure = IfUnsure.ASKED if leaves_letter else IfUnsure.NOTED
    return Outlook(
        is_retried=is_retried,
        if_unsure=if_unsure,
        is_watched=is_watched_to_end(aim),
        is_urgent=is_urgent,
        leaves_letter=leaves_letter,
        limit=None if policy.always_finish else time_limit(policy, row),
    )
