"""Give all the deliveries of a burst one key, and leave the rest to the claim.

Nothing is refused here. A burst whose first run never reached its claim is
therefore acted on by its next delivery, and a slow or failing run does not
keep the next burst waiting.
"""

from collections import OrderedDict
from functools import partial

from ...core.model.records import Latest
from ...core.rules.debounce import Pulse, burst_of, join_burst
from ..storage.access import Access
from ..storage.outbox import Outbox


class Bursts:
    """Finds the burst that a delivery belongs to.

    Bursts are stored, so a window outlasts a restart and spans instances.
    """

    def __init__(self, access: Access, outbox: Outbox) -> None:
        """Begin with none."""
        self._access = access
        self._outbox = outbox
        # What to go by while the store is down, least recently seen first.
        self._recent: OrderedDict[str, Latest] = OrderedDict()

    async def name(self, pulse: Pulse) -> str:
        """Return the name of the burst that a delivery belongs to."""
        recent = self._recent
        arrived_at = self._access.now()
        join = partial(join_burst, pulse=pulse, remembered=recent.get(pulse.name))
        burst = await self._outbox.briefly(self._access.write(join))
        burst = burst or burst_of(pulse, recent.get(pulse.name), arrived_at)
        recent[pulse.name] = burst
        recent.move_to_end(pulse.name)
        while recent and next(iter(recent.values())).at <= arrived_at:
            recent.popitem(last=False)
        return burst.idempotency_key

    def end_of(self, key: str) -> float | None:
        """Return when the window ends whose burst has given a delivery this key."""
        bursts = reversed(self._recent.values())
        ends = (burst.at for burst in bursts if key.startswith(burst.idempotency_key))
        return next(ends, None)
