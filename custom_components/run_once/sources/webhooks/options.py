"""The options of a webhook trigger."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import probatio
from yarl import URL

from homeassistant.const import CONF_OPTIONS, CONF_WEBHOOK_ID
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.template import is_template_string

from ...const import DOMAIN
from .headers import written_headers

_PLATFORM = f"{DOMAIN}.webhook"
_ADDRESS = (CONF_WEBHOOK_ID, "local_only")


@dataclass(frozen=True, slots=True)
class Options:
    """The options of one trigger. Text that was not given is empty."""

    webhook_id: str
    local_only: bool
    key_from_body: bool
    secret: str = field(repr=False)
    secret_header: str
    # A relay's destination, unless a template gives it. Only the panel reads it.
    forward_to: URL | None = field(default=None, repr=False, compare=False)

    def admits(self, webhook_id: str, *, local: bool) -> bool:
        """Whether a request is for this trigger."""
        return webhook_id == self.webhook_id and (local or not self.local_only)


def http_url(value: Any) -> URL:
    """Validate the address of a web server."""
    with suppress(ValueError):
        url = URL(cv.string(value).strip())
        if url.scheme in ("http", "https") and url.host:
            return url
    raise probatio.Invalid("expected an address that begins with http:// or https://")


def _name(value: Any) -> str:
    text = "" if value is None else cv.string(value).strip()
    if any(it.isspace() or it in "/?#%{}" for it in text):
        raise probatio.Invalid("expected text without spaces or / ? # % { }")
    return text


def _secret_header(value: Any) -> str:
    if (name := _name(value)).endswith(":"):
        raise probatio.Invalid("expected the name alone, with no colon")
    return name


def _secret(value: Any) -> str:
    # Null is refused too: a secret that went missing must not switch the check off.
    if not isinstance(value, str):
        raise probatio.Invalid("expected text. In YAML, put the secret in quotes")
    return value.strip()


def _destination(value: Any) -> Any:
    return value if is_template_string(cv.string(value)) else str(http_url(value))


def _header_has_secret(options: dict[str, Any]) -> dict[str, Any]:
    if options["secret_header"] and not options["secret"]:
        raise probatio.Invalid("secret_header needs a secret", path=["secret_header"])
    return options


OPTIONS_SCHEMA = probatio.All(
    probatio.Schema(
        {
            probatio.Optional(CONF_WEBHOOK_ID, default=""): _name,
            probatio.Optional("local_only", default=True): cv.boolean,
            probatio.Optional("key_from_body", default=True): cv.boolean,
            probatio.Optional("secret", default=""): _secret,
            probatio.Optional("secret_header", default=""): _secret_header,
            # Home Assistant checks neither a blueprint's inputs nor a step's data
            # when an automation is saved, so the relay has its request checked here.
            probatio.Optional("forward_to"): _destination,
            probatio.Optional("forward_headers"): written_headers,
        }
    ),
    _header_has_secret,
)


def options_of(valid: dict[str, Any]) -> Options:
    """Return the options from what the schema returned."""
    return Options(**{k: v for k, v in valid.items() if not k.startswith("forward_")})


def _fixed_url(value: Any) -> URL | None:
    with suppress(probatio.Invalid):
        return None if is_template_string(cv.string(value)) else http_url(value)
    return None


def written_in(config: Any) -> Iterator[Options]:
    """Yield our triggers in an automation as it is written, valid or not."""
    if isinstance(config, list):
        for item in config:
            yield from written_in(item)
    elif isinstance(config, dict):
        if _PLATFORM not in (config.get("trigger"), config.get("platform")):
            yield from written_in(config.get("triggers") or config.get("trigger"))
        elif config.get("enabled") is not False:
            written = config.get(CONF_OPTIONS) or {}
            # A mistake in another option does not take the address away.
            with suppress(probatio.Invalid, TypeError):
                address = {it: written[it] for it in _ADDRESS if it in written}
                yield replace(
                    options_of(OPTIONS_SCHEMA(address)),
                    secret=str(written.get("secret") or "").strip(),
                    forward_to=_fixed_url(written.get("forward_to")),
                )
