"""The debounce: one key for an event and the repeats that closely follow it."""

from collections.abc import Collection
import re
from secrets import token_hex

from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.singleton import singleton

from ...const import DOMAIN
from ...core.model.keys import Key, digest
from ...core.rules.debounce import Pulse
from ...engine import DATA_ENGINE, Engine
from ...engine.live.debounce import Bursts
from ...runs.config.trigger_config import Trigger
from .content import DEFAULT_IGNORE, content_of, is_event, state_of
from .watched import watched_for

_BURST = re.compile(r"burst-[0-9a-f]{16}\b")


@singleton(f"{DOMAIN}_bursts")
def _bursts(hass: HomeAssistant) -> Bursts:
    engine = hass.data[DATA_ENGINE]
    return Bursts(engine.access, engine.outbox)


def new_burst() -> str:
    """Return a key that no delivery has had."""
    return f"burst-{token_hex(8)}"


def is_burst(key: Key | None) -> bool:
    """Whether a key is the name of a burst."""
    return isinstance(key, str) and _BURST.match(key) is not None


def burst_end(hass: HomeAssistant, key: str) -> float | None:
    """Return when the window of a burst's key ends."""
    return _bursts(hass).end_of(key)


async def burst_key(
    engine: Engine,
    scope: str,
    trigger: Trigger,
    window: float,
    *,
    automation: Entity,
    extend: bool = False,
    ignore: Collection[str] = DEFAULT_IGNORE,
) -> str | None:
    """Return the key that an event shares with its repeats; none if it is no event."""
    if not trigger.get("platform"):
        # A person who runs an automation twice means it twice.
        return new_burst()
    watched = watched_for(engine.hass, automation, trigger)
    if not is_event(trigger) or (watched and await watched.is_replay(trigger)):
        return None
    content = content_of(trigger, ignore)
    # All the triggers on one entity share a burst, so that its latest state gets a run.
    entity_id, state = state_of(trigger, ignore)
    pulse = Pulse(
        name=f"burst {digest((scope, entity_id or content))}",
        token=new_burst() + state,
        state=state,
        window=window,
        extend=extend,
    )
    burst = await _bursts(engine.hass).name(pulse)
    return f"{burst}-{content[:8]}" if entity_id else burst
