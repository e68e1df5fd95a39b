"""The one check of the label's settings, for `protect` and for the panel's form.

Each field has the validator that it has in a claim, and so in the blueprints. Settings
that are stored are never checked again, so those of an older release go on working.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
import re
from typing import Any

import probatio

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError, TemplateError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.template import Template

from ..core.model.keys import BadKeyError, make_key
from ..runs.config.entities import SCRIPT, script_of
from ..runs.config.plan import plan_of
from ..runs.config.template_reader import read_templates
from ..runs.config.templates import exact_key
from ..runs.evidence.recent_events import recent_events
from . import fields
from .claim_keys import require_braces
from .key_trials import KeyTrial, WrittenKey, try_key
from .policy import VALIDATORS

_OF_A_CLAIM = (
    *("cooldown", "period", "ttl", "retries", "give_up_after", "verify_timeout"),
    *("safe_to_repeat", "fallback", "breaker", "in_order", "min_interval"),
)
SETTINGS: dict[str, Any] = {
    "key": object,
    "window": fields.window,
    "ignore_dropouts": cv.boolean,
    "catch_up": fields.seconds,
    "expect_every": fields.seconds,
    **{name: VALIDATORS[name] for name in _OF_A_CLAIM},
}
_SCHEMA = probatio.Schema({probatio.Optional(k): v for k, v in SETTINGS.items()})
# For these, zero is a value. For the others, zero and "off" are the default.
_MAY_BE_ZERO = {"ttl", "retries", "give_up_after", "verify_timeout", "catch_up"}
_NEED_A_TRIGGER = {"window", "ignore_dropouts", "catch_up", "expect_every"}
# An automation's own claim has fields for all but these.
_BESIDE_A_CLAIM = {"ignore_dropouts", "catch_up", "expect_every"}
# The first setting of each pair would be ignored.
_OVERRULED = (("window", "key"), ("window", "period"), ("ttl", "period"))
# How a script passes a template that it cannot render itself.
_RAW = re.compile(r"\s*{%-?\s*raw\s*-?%}(.*){%-?\s*endraw\s*-?%}\s*", re.DOTALL)


@dataclass(slots=True)
class CheckedSettings:
    """The valid settings as they are stored, and the error of each other setting."""

    settings: dict[str, Any] = field(default_factory=dict)
    errors: dict[str, ServiceValidationError] = field(default_factory=dict)
    key_trial: KeyTrial | None = None

    @contextmanager
    def checking(self, name: str) -> Iterator[None]:
        """Keep the first error that the check of a setting raises."""
        try:
            yield
        except BadKeyError as err:
            self.errors.setdefault(name, fields.key_refusal(err))
        except ServiceValidationError as err:
            self.errors.setdefault(name, err)


async def check_settings(
    hass: HomeAssistant, given: Mapping[str, Any], entities: Sequence[Entity]
) -> CheckedSettings:
    """Check settings by themselves, and for the automations and scripts named."""
    checked = CheckedSettings()
    settings = checked.settings
    for name, written in given.items():
        with checked.checking(name):
            value = fields.validate(_SCHEMA, {name: written}).get(name)
            if name == "key":
                value = _stored_key(hass, value)
            if value or (value is not None and name in _MAY_BE_ZERO):
                settings[name] = value
    for entity in entities:
        for name in settings:
            with checked.checking(name):
                _require_use(entity, name, settings[name])
        if "key" in settings:
            with checked.checking("key"):
                events = await recent_events(entity)
                checked.key_trial = try_key(entity, settings["key"], events)
    for name, error in _conflicts(hass, settings):
        checked.errors.setdefault(name, error)
    return checked


def unused_settings(entity: Entity) -> set[str]:
    """Return the settings that would do nothing for an automation or script."""
    unused = _NEED_A_TRIGGER if entity.entity_id.startswith(f"{SCRIPT}.") else set()
    return unused | (SETTINGS.keys() - _BESIDE_A_CLAIM if _claims(entity) else set())


def _claims(entity: Entity) -> bool:
    script = script_of(entity)
    return script is not None and bool(plan_of(script).claims)


def _require_use(entity: Entity, name: str, value: Any) -> None:
    if name in unused_settings(entity):
        cause = "setting_beside_claim" if _claims(entity) else "setting_needs_trigger"
        raise fields.refusal(cause, field=name, entity_id=entity.entity_id)
    if name == "fallback" and value == entity.entity_id:
        raise fields.refusal("setting_own_fallback", field=name)


def _conflicts(
    hass: HomeAssistant, settings: Mapping[str, Any]
) -> Iterator[tuple[str, ServiceValidationError]]:
    for name, other in _OVERRULED:
        if name in settings and other in settings:
            yield name, fields.refusal("setting_overruled", field=name, other=other)
    if "ttl" in settings and settings["ttl"] < settings.get("window", 0):
        yield "ttl", fields.refusal("setting_shorter", field="ttl", other="window")
    if (script := settings.get("fallback")) and hass.states.get(script) is None:
        error = fields.refusal("setting_no_script", field="fallback", entity_id=script)
        yield "fallback", error


def _stored_key(hass: HomeAssistant, key: Any) -> WrittenKey | None:
    """Return a key unrendered, since each later run renders it for itself."""
    if fields.is_blank(key) or key == []:
        return None
    parts = [_key_part(hass, part) for part in cv.ensure_list(key)]
    return parts if isinstance(key, list) else parts[0]


def _key_part(hass: HomeAssistant, part: Any) -> str:
    text = part.template if isinstance(part, Template) else part
    if not isinstance(text, str):
        text = str(make_key([text]))
    text = raw[1] if (raw := _RAW.fullmatch(text)) else text
    template = Template(text, hass)
    try:
        template.ensure_valid()
    except TemplateError as err:
        raise fields.refusal("key_syntax", field="key", detail=err) from err
    if template.is_static:
        require_braces(text)
    if is_fixed(text):
        make_key(exact_key(hass, template, {}))
    return text


def is_fixed(key: WrittenKey) -> bool:
    """Whether a key reads nothing, and so is the same for every event."""
    use = read_templates(key)
    return not (use.paths or use.functions or use.imports)
