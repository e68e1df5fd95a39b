"""Which runs wait for a store that is down, and what memory tells the others."""

from collections import OrderedDict

from ..model.journal import Journal
from ..model.messages import Answer, Fence, How, Outcome, Request
from ..model.records import Latest, Policy, Summary
from .cooldowns import refusal_within
from .transitions import expiry

# A run with no key is not stored until it is so many seconds old, or a step fails.
YOUNG = 0.5
_REMEMBERED_KEYS = 2000


def needs_store(policy: Policy, *, shared: bool) -> bool:
    """Whether a run must wait for a store that is down, and not act from memory."""
    return not policy.own_key and (shared or not policy.found_key)


def needs_accepted_end(policy: Policy, *, shared: bool) -> bool:
    """Whether the steps after `complete` wait until the store has accepted the end.

    Only another instance can have taken the run's place, and taken those steps too.
    """
    is_free = policy.always_finish or policy.lease is not None
    return shared and needs_store(policy, shared=shared) and not is_free


def needs_admission(policy: Policy) -> bool:
    """Whether the store decides when an operation may act."""
    waits = policy.breaker or policy.in_order or policy.cooldown
    return bool(waits or policy.subject or policy.always_finish)


class RecentKeys:
    """The keys that this process has lately taken from triggers."""

    def __init__(self) -> None:
        """Know of none."""
        # By operation: until when its key lasts, and the delivery that has the key.
        self._taken: OrderedDict[str, tuple[float, Summary]] = OrderedDict()
        # By scope: the run that has started a cooldown.
        self._cooldowns: dict[str, tuple[Latest, Summary]] = {}

    def note(self, operation_id: str, until: float, winner: Summary) -> None:
        """Remember that a key is taken."""
        self._taken[operation_id] = until, winner
        self._taken.move_to_end(operation_id)
        if len(self._taken) > _REMEMBERED_KEYS:
            self._taken.popitem(last=False)

    def note_answer(self, request: Request, answer: Answer, now: float) -> None:
        """Remember the key of a claim, if any delivery has that key now."""
        winner = answer.winner or request.delivery.summary
        if answer.winner_id or (request.policy.cooldown and answer.fence):
            at = (answer.winner_id and answer.began_at) or now
            holder = Latest("", answer.winner_id or request.operation_id, "", at)
            self._cooldowns[request.scope] = holder, winner
        is_taken = answer.fence or (answer.winner and not answer.winner_id)
        if request.policy.found_key and is_taken:
            self.note(request.operation_id, expiry(request.policy, now), winner)

    def note_end(self, fence: Fence, journal: Journal, how: How) -> None:
        """Forget the key and the cooldown of a run that turns out not to hold them."""
        operation_id, failed = fence.operation_id, bool(journal.failures())
        if not (journal.called or failed):
            self._taken.pop(operation_id, None)
        if how is not How.CANCELLED and (journal.may_have_acted or failed):
            return
        for scope, (holder, _) in list(self._cooldowns.items()):
            if holder.operation_id == operation_id:
                del self._cooldowns[scope]

    def refusal(self, request: Request, now: float) -> Answer | None:
        """Return why a delivery must not act, going by memory alone."""
        until, winner = self._taken.get(request.operation_id, (0, None))
        if now < until:
            return Answer(outcome=Outcome.DUPLICATE, key=request.key, winner=winner)
        if request.stale:
            return Answer(outcome=Outcome.IGNORED, key=request.key)
        known = self._cooldowns.get(request.scope)
        return refusal_within(request, now, *known) if known else None
