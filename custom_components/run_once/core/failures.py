"""What a failed attempt says about its effect, and about trying again."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from http import HTTPStatus


class Doubt(IntEnum):
    """How much may have happened. A higher value permits less."""

    NONE = 0
    # The one effect failed or was cut off: a look that misses it settles this.
    UNCERTAIN = 1
    # Another instance went silent, and may yet wake and act.
    ABANDONED = 2
    # A step succeeded, so a look that misses it may just be a wrong look.
    PARTIAL = 3


class Cause(StrEnum):
    """What kind of thing went wrong."""

    # An HTTP, network or device failure that may pass.
    OUTAGE = "outage"
    # The destination understood and said no.
    REFUSED = "refused"
    # The configuration is wrong.
    MISTAKE = "mistake"
    # The automation or the caller said that it failed.
    DECLARED = "declared"
    # The run was cut off.
    INTERRUPTED = "interrupted"
    # Nothing was tried: a script was busy, or the run was cut off while idle.
    POSTPONED = "postponed"


@dataclass(frozen=True, slots=True)
class Failure:
    """Why an attempt did not end done. `error` is already redacted."""

    error: str
    cause: Cause
    doubt: Doubt = Doubt.NONE
    retry_after: float = 0
    # The verification has had its turn, and `missing` is what it proved.
    looked: bool = False
    missing: bool = False


_MAY_PASS = frozenset(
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
    if status in _MAY_PASS:
        return Failure(error, Cause.OUTAGE, retry_after=retry_after)
    # A 409 often means that an earlier attempt is still being processed.
    if status == HTTPStatus.CONFLICT or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Failure(error, Cause.OUTAGE, Doubt.UNCERTAIN, retry_after)
    return Failure(error, Cause.REFUSED)
