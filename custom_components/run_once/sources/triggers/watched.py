"""One automation whose triggers are watched, and what that says about a delivery."""

from dataclasses import dataclass, field
from datetime import datetime

from homeassistant.core import HomeAssistant, State
from homeassistant.helpers.entity import Entity
from homeassistant.util.hass_dict import HassKey

from ...const import DOMAIN
from ...core.model.history import Why
from ...runs.config.changes import NO_VALUE
from ...runs.config.trigger_config import Trigger
from ...runs.evidence.effects import Effects, RunEffects
from ...runs.gate import modes
from ...runs.gate.run import Run
from .helpers import occasion_of
from .overlaps import Overlaps
from .retained import RetainedWatch
from .schedules import SunSchedule
from .states import StateWatch
from .watch import Watch

# By entity id.
DATA_WATCHED: HassKey[dict[str, Watched]] = HassKey(f"{DOMAIN}_watched")


@dataclass(slots=True)
class Watched:
    """The watches on an automation's triggers."""

    automation: Entity
    # By the trigger's `idx`.
    watches: dict[str, Watch]
    overlaps: Overlaps
    # By the trigger's `idx`: what it adds to the key of an event that has an id.
    key_parts: dict[str, str]
    # By the trigger's `idx` and entity: the latest delivery that a gap may bring twice.
    _latest: dict[tuple[str, object], tuple[Trigger, Effects]] = field(
        default_factory=dict
    )

    def why_repeat(
        self, run: Run, trigger: Trigger, *, keyed: bool, ttl: float | None
    ) -> Why | None:
        """Return why a delivery is a proven duplicate or an ignored drop-out, if so."""
        if self._is_second_delivery(run, trigger):
            return Why.CAUGHT_UP
        return self.why_no_news(Effects(run), trigger, keyed=keyed, ttl=ttl)

    def why_no_news(
        self, effects: RunEffects, trigger: Trigger, *, keyed: bool, ttl: float | None
    ) -> Why | None:
        """Return why a delivery says only what the automation knows already, if so."""
        state: State | None = trigger.get("to_state")
        has_left = "to_state" in trigger and (state is None or state.state in NO_VALUE)
        watch = self.watches.get(trigger["idx"])
        if isinstance(watch, StateWatch) and watch.is_repeat(
            effects, trigger, keyed=keyed, ttl=ttl
        ):
            return Why.DROPOUT if has_left else Why.RETURNED
        if has_left:
            self._note_departure(effects, str(trigger.get("entity_id")))
        overlaps = not keyed and self.overlaps.is_repeat(trigger)
        return Why.TWO_TRIGGERS if overlaps else None

    def _is_second_delivery(self, run: Run, trigger: Trigger) -> bool:
        """Whether both we and Home Assistant have delivered an event around a gap."""
        index = trigger["idx"]
        may_be_missed = modes.restarts(run) or f"{index} helpers" in self.watches
        if not may_be_missed or (occasion := occasion_of(trigger)) is None:
            return False
        if latest := self._latest.get((index, occasion[0])):
            first, effects = latest
            # Only ours has `now`. Ours may still be needed to replace a sleeping run.
            counts = "now" in first or ("now" in trigger and effects.may_have_acted())
            if counts and first is not trigger and occasion_of(first) == occasion:
                return True
        self._latest[index, occasion[0]] = trigger, Effects(run)
        return False

    async def is_replay(self, trigger: Trigger) -> bool:
        """Whether a delivery is a retained message that has been here before."""
        watch = self.watches.get(trigger["idx"])
        return isinstance(watch, RetainedWatch) and await watch.is_replay(trigger)

    def sun_time(self, trigger: Trigger, now: datetime) -> datetime | None:
        """Return the time for which a sun trigger fired."""
        watch = self.watches.get(trigger["idx"])
        return watch.latest(now) if isinstance(watch, SunSchedule) else None

    def _note_departure(self, effects: RunEffects, entity_id: str) -> None:
        for watch in self.watches.values():
            if isinstance(watch, StateWatch):
                watch.note_departure(entity_id, effects)


def watched_for(
    hass: HomeAssistant, automation: Entity, trigger: Trigger
) -> Watched | None:
    """Return the automation's watches, if the delivery is from one of its triggers."""
    watched = hass.data.get(DATA_WATCHED, {}).get(automation.entity_id)
    own = isinstance(trigger.get("idx"), str) and trigger.get("platform")
    return watched if own and watched and watched.automation is automation else None


def why_repeat(
    run: Run, trigger: Trigger, *, keyed: bool, ttl: float | None
) -> Why | None:
    """Return why a delivery is a proven duplicate, if it is.

    A key says for itself what is the same. It is overruled only where our catch-up
    has already made the delivery that Home Assistant makes late.
    """
    watched = watched_for(run.hass, run.entity, trigger)
    return watched.why_repeat(run, trigger, keyed=keyed, ttl=ttl) if watched else None
