"""Reads from an automation's configuration what the findings need to know."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from homeassistant.helpers.template import is_complex
from homeassistant.helpers.trigger import async_extract_entities
from homeassistant.helpers.typing import ConfigType

from ...core.watching.notes import Traits, mark_of
from ..config.changes import NO_VALUE
from ..config.steps import CLAIM, action_of, walk
from ..config.template_reader import TemplateUse, parts_of, read_templates
from ..config.trigger_config import ConfiguredTrigger
from ..config.triggers import to_text

# An edit of these changes nothing that a run does.
_COSMETIC = frozenset({"alias", "description", "trace"})
_FILTERS = frozenset({"from", "to", "not_from", "not_to", "attribute", "for"})
_LONG_PAUSE = timedelta(minutes=5)


def _as_written(automation: Any) -> ConfigType:
    written = automation.raw_config or {}
    return {name: value for name, value in written.items() if name not in _COSMETIC}


def version_mark(automation: Any) -> int:
    """Return a mark that changes when an automation is edited."""
    return mark_of(to_text(_as_written(automation)))


def needed_entities(triggers: list[ConfiguredTrigger]) -> tuple[str, ...]:
    """Return the entities without which a trigger cannot fire."""
    return tuple(
        dict.fromkeys(
            entity_id
            for trigger in triggers
            # The sun's times are computed, and an event's data may name anything.
            if trigger.platform not in ("sun", "event") and not _awaits_absence(trigger)
            for entity_id in async_extract_entities(trigger.config)
            if not entity_id.startswith("zone.") and "." in entity_id
        )
    )


def _awaits_absence(trigger: ConfiguredTrigger) -> bool:
    return _names_absence([trigger.config.get("from"), trigger.config.get("to")])


def _names_absence(config: Any) -> bool:
    return any(isinstance(part, str) and part in NO_VALUE for part in parts_of(config))


def _keys_events(claim: ConfigType) -> bool:
    """Whether a claim is neither a limit on how often, nor a scan of files."""
    data = claim.get("data")
    if not isinstance(data, Mapping):
        return True
    fixed = data.get("key") and not is_complex(data["key"])
    return not (fixed or data.get("period") or data.get("file"))


def _reads_attributes(config: ConfigType, use: TemplateUse) -> bool:
    """Whether a trigger, a condition or a template may look at an attribute."""
    # A filter is given a path as text, as in `map(attribute='attributes.battery')`.
    names = {name for _, name in use.lookups} | use.strings
    return (
        use.imports
        or use.calls("state_attr", "is_state_attr", "state_attr_translated")
        or any(name.partition(".")[0] == "attributes" for name in names)
        or any(
            isinstance(part, Mapping) and "attribute" in part
            for part in parts_of(config)
        )
    )


def _ends_with_pause(steps: Sequence[ConfigType]) -> bool:
    """Whether the last step is a long delay, whose only use is to keep events out."""
    delay = steps[-1].get("delay") if steps else None
    return isinstance(delay, timedelta) and delay >= _LONG_PAUSE


def traits_of(automation: Any, triggers: list[ConfiguredTrigger]) -> Traits:
    """Return the traits of a valid automation, given its enabled triggers."""
    script, written = automation.action_script, _as_written(automation)
    claims = [
        ("repeat" in path, step)
        for path, step in walk(script.sequence)
        if action_of(step) == CLAIM
    ]
    use = read_templates(written)
    reads_trigger = use.may_read("trigger")
    polls = any(trigger.platform == "time_pattern" for trigger in triggers)
    # A condition that names absence only keeps it out.
    steps = [written.get("actions"), written.get("action")]
    return Traits(
        mode=script.script_mode,
        silent=script._max_exceeded == "SILENT",
        can_spare_events=_ends_with_pause(script.sequence)
        or (polls and not reads_trigger),
        has_one_trigger=len(triggers) == 1,
        takes_any_change=all(
            trigger.platform == "state" and _FILTERS.isdisjoint(trigger.config)
            for trigger in triggers
        ),
        reads_trigger=reads_trigger,
        reads_attributes=_reads_attributes(written, use),
        asks_about_absence=_names_absence(steps)
        or read_templates(steps).asks_about_absence,
        claims_itself=bool(claims),
        keys_events=any(not loop and _keys_events(claim) for loop, claim in claims),
        claims_in_loop=any(loop for loop, _ in claims),
        entity_ids=needed_entities(triggers),
    )
