"""What a failed attempt says about its effect, and about trying again."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from http import HTTPStatus
from typing import Any

from ..redaction import Masker


class Doubt(IntEnum):
    """How much may have happened. Higher doubt allows fewer repeats."""

    NONE = 0
    # The call failed or was cut off. If a check finds nothing, it is sent again.
    UNCERTAIN = 1
    # Another instance went silent, and may yet wake and act.
    ABANDONED = 2
    # A part succeeded, so a check that finds nothing may just be a wrong check.
    PARTIAL = 3


class Cause(StrEnum):
    """What kind of thing went wrong."""

    # An HTTP, network or device failure that may be temporary.
    OUTAGE = "outage"
    # The destination understood and said no.
    REFUSED = "refused"
    # The configuration is wrong.
    MISTAKE = "mistake"
    # The automation or the caller said that it failed.
    DECLARED = "declared"
    # The run was cut off.
    INTERRUPTED = "interrupted"
    # Nothing was tried, so it is safe to try at any time.
    POSTPONED = "postponed"
    # The deadline has passed.
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Failure:
    """Why a step or an attempt did not succeed. `error` is already redacted."""

    error: str
    cause: Cause
    doubt: Doubt = Doubt.NONE
    retry_after: float = 0
    # The start of a server's answer. It may quote a payload, so only letters show it.
    reply: str = field(default="", repr=False)

    def without_secrets_of(self, *data: Any) -> Failure:
        """Mask the secrets of a step's data, which an error or a reply may repeat."""
        mask = Masker(*data).text
        return replace(self, error=mask(self.error), reply=mask(self.reply))


_TEMPORARY = frozenset(
    {
        HTTPStatus.REQUEST_TIMEOUT,
        HTTPStatus.TOO_EARLY,
        HTTPStatus.TOO_MANY_REQUESTS,
        HTTPStatus.SERVICE_UNAVAILABLE,
    }
)


def http_failure(status: int, source: str, retry_after: float = 0) -> Failure:
    """Return what an HTTP status of 400 or more means."""
    error = f"HTTP {status} from {source}"
    if status in _TEMPORARY:
        return Failure(error, Cause.OUTAGE, retry_after=retry_after)
    # A 409 often means that an earlier attempt is still being processed.
    if status == HTTPStatus.CONFLICT or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Failure(error, Cause.OUTAGE, Doubt.UNCERTAIN, retry_after)
    return Failure(error, Cause.REFUSED)
