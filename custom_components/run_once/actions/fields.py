"""Validators for the fields that several actions share."""

from collections.abc import Callable, Mapping
import math
import re
from typing import Any

import orjson
import probatio

from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.json import json_bytes
from homeassistant.util import dt as dt_util

from ..const import DOMAIN, MAX_BODY_SIZE
from ..core.model.durations import is_cleared
from ..core.model.keys import BadKeyError
from ..core.model.messages import Fence

_MAX_NAME_LENGTH = 255
_MAX_DURATION = 100 * 365 * 24 * 3600
# A claim would have forgotten the key of a longer burst.
_MAX_WINDOW = 24 * 3600
_UNITS = {
    **dict.fromkeys(("ms", "millisecond", "milliseconds"), 0.001),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 24 * 3600),
}
_WITH_UNIT = re.compile(rf"(\d*[.,]?\d+)\s*({'|'.join(_UNITS)})")
# One and a half, or fifteen hundred: it depends on the country.
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
# Where these are blank the handler refuses them, since "none given" would do harm.
_KEPT_WHEN_BLANK = frozenset({"key", "file", "id", "token"})
# Nobody means zero by these.
_DEFAULT_WHEN_CLEARED = frozenset(
    {"cooldown", "give_up_after", "timeout", "ttl", "verify_timeout", "window"}
)


class UnfitError(probatio.Invalid):
    """An invalid value whose `translation_key` names one of our translated errors."""


def refusal(translation_key: str, **placeholders: object) -> ServiceValidationError:
    """Return a translated error for a call that changes nothing."""
    return ServiceValidationError(
        translation_domain=DOMAIN,
        translation_key=translation_key,
        translation_placeholders={k: str(v) for k, v in placeholders.items()},
    )


def key_refusal(error: BadKeyError) -> ServiceValidationError:
    """Return the translated error for a key."""
    return refusal(error.problem.value, field="key", detail=error.detail)


def is_blank(value: Any) -> bool:
    """Whether a value is what a blueprint passes for an input that was left empty."""
    return value is None or (isinstance(value, str) and not value.strip())


def validate(schema: probatio.Schema, data: Mapping[str, Any]) -> dict[str, Any]:
    """Return the valid fields. A blank one counts as not given."""
    given = {
        k: v
        for k, v in data.items()
        if (k in _KEPT_WHEN_BLANK or not is_blank(v))
        and not (k in _DEFAULT_WHEN_CLEARED and is_cleared(v))
    }
    try:
        valid: dict[str, Any] = schema(given)
    except probatio.Invalid as err:
        field = str(err.path[0]) if err.path else "data"
        if field not in given:
            raise refusal("missing_field", field=field) from None
        if field not in schema.schema:
            raise refusal("unknown_field", field=field) from None
        cause = err.errors[0] if isinstance(err, probatio.MultipleInvalid) else err
        if isinstance(cause, UnfitError) and (key := cause.translation_key):
            raise refusal(key, field=field, **cause.placeholders) from None
        raise refusal("invalid_field", field=field, problem=err.error_message) from None
    return valid


def name(value: Any) -> str:
    """Validate the name of a scope, breaker, subject or checkpoint."""
    text = cv.string(value).strip()
    if not 0 < len(text) <= _MAX_NAME_LENGTH or not text.isprintable():
        raise probatio.Invalid(
            f"expected one line of text, of {_MAX_NAME_LENGTH} characters at most"
        )
    return text


def script(value: Any) -> str:
    """Validate the entity id of a script. The script may not be loaded yet."""
    try:
        return cv.entity_domain("script")(cv.string(value).strip())
    except probatio.Invalid:
        raise probatio.Invalid(
            "expected the entity id of one script, such as script.call_neighbour"
        ) from None


def timestamp(value: Any) -> float:
    """Validate a date and time, which is local unless it names its zone."""
    return dt_util.as_utc(cv.datetime(value)).timestamp()


def _from_words(value: Any) -> Any:
    """Return the seconds of a text such as "1,5 hours", or else the value."""
    if not isinstance(value, str):
        return value
    if (words := _WITH_UNIT.fullmatch(value.strip().lower())) is None:
        return value.strip()
    if _AMBIGUOUS.fullmatch(words[1]):
        raise UnfitError(
            "expected no separator for thousands",
            translation_key="field_ambiguous",
            placeholders={"number": words[1]},
        )
    return float(words[1].replace(",", ".")) * _UNITS[words[2]]


def seconds(value: Any) -> float:
    """Validate a duration in any of Home Assistant's forms, or a number with a unit."""
    value = _from_words(value)
    try:
        duration = cv.positive_time_period(value).total_seconds()
    except probatio.Invalid, OverflowError, ValueError:
        duration = None
    if duration is None or isinstance(value, bool) or duration > _MAX_DURATION:
        raise UnfitError("expected a duration", translation_key="field_not_duration")
    return duration


def window(value: Any) -> float:
    """Validate the time within which an equal event is a duplicate."""
    if (duration := seconds(value)) > _MAX_WINDOW:
        raise UnfitError("expected a day at most", translation_key="field_over_a_day")
    return duration


def some_seconds(value: Any) -> float:
    """Validate a duration that is more than nothing."""
    if not (duration := seconds(value)):
        raise probatio.Invalid("expected a duration of more than 0 seconds")
    return duration


def number(least: float, most: float) -> Callable[[Any], float]:
    """Return a validator for a number within limits."""

    def check(value: Any) -> float:
        try:
            result = float(value)
        except TypeError, ValueError, OverflowError:
            result = math.nan
        if isinstance(value, bool) or not least <= result <= most:
            raise UnfitError(
                f"expected a number from {least:g} to {most:g}",
                translation_key="field_not_number",
                placeholders={"least": f"{least:g}", "most": f"{most:g}"},
            )
        return result

    return check


def count(least: int, most: int) -> Callable[[Any], int]:
    """Return a validator for a whole number. A number selector gives 3.0 for 3."""
    within = number(least, most)

    def check(value: Any) -> int:
        if not (result := within(value)).is_integer():
            raise UnfitError(
                "expected a whole number", translation_key="field_not_whole"
            )
        return int(result)

    return check


def document(value: Any) -> Any:
    """Validate a payload or result, and return it as plain JSON values."""
    try:
        encoded = json_bytes(value)
    except TypeError:
        raise probatio.Invalid("expected something that JSON can hold") from None
    if len(encoded) > MAX_BODY_SIZE:
        raise probatio.Invalid("expected 1 MiB at most")
    return orjson.loads(encoded)


def token(value: Any) -> Fence:
    """Validate the token that a claim answered."""
    operation_id, _, attempt = str(value).strip().partition(".")
    if not (operation_id.isalnum() and attempt.isalnum() and str(value).isascii()):
        raise probatio.Invalid("expected the token that the claim answered")
    return Fence(operation_id, attempt)
