"""Which runs wait for a store that is down, and what memory tells the others."""

from collections import OrderedDict

from ..model.messages import Answer, Outcome, Request
from ..model.records import Latest, Policy, Summary
from .cooldowns import refusal_within
from .transitions import expiry

# A run with no key is not stored until it is so many seconds old, or a step fails.
YOUNG = 0.5
_REMEMBERED_KEYS = 2000


def needs_store(policy: Policy, *, shared: bool) -> bool:
    """Whether a run must wait for a store that is down, and not act from memory."""
    return not policy.own_key and (shared or not policy.found_key)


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

    def forget(self, operation_id: str) -> None:
        """Note that a key is free again."""
        self._taken.pop(operation_id, None)
        self.end_cooldown(operation_id)

    def end_cooldown(self, operation_id: str) -> None:
        """Note that an operation's run starts no cooldown after all."""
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
