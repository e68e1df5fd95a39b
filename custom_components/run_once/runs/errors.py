"""What an exception says about whether its step took effect."""

from collections.abc import Iterable, Iterator
from traceback import walk_tb
from types import FrameType

import aiohttp
from aiohttp import ClientResponse

from homeassistant.exceptions import (
    HomeAssistantError,
    ServiceValidationError,
    Unauthorized,
)

from ..const import DOMAIN
from ..core.failures import Cause, Doubt, Failure, http_failure
from ..core.redaction import quoted
from .run import MISTAKES

_NOT_SENT = (
    aiohttp.ClientConnectorError,
    aiohttp.ConnectionTimeoutError,
    ConnectionRefusedError,
)
_NOT_VALID = (
    *MISTAKES,
    aiohttp.InvalidURL,
    aiohttp.NonHttpUrlClientError,
    ServiceValidationError,
    Unauthorized,
)


class FailureError(HomeAssistantError):
    """An error of one of our actions, which knows what it means for the attempt."""

    def __init__(self, failure: Failure) -> None:
        """Say in the message whether anything may have happened."""
        super().__init__(
            translation_domain=DOMAIN,
            translation_key="in_doubt" if failure.doubt else "failed_cleanly",
            translation_placeholders={"error": failure.error.rstrip(".")},
        )
        self.failure = failure


def describe(error: BaseException) -> str:
    """Return an error's message, fit to be stored and shown to an administrator."""
    return quoted(str(error) or type(error).__name__)


def _causes(error: BaseException) -> Iterator[BaseException]:
    cause: BaseException | None = error
    while cause is not None:
        yield cause
        cause = cause.__cause__


def was_redirected(frames: Iterable[FrameType]) -> bool:
    """Whether an HTTP call in these frames was answered once before it failed.

    A POST that is served, and redirects to a page that is down, is no clean failure.
    Neither the error nor the log record says so, but aiohttp's variables do.
    """
    for frame in frames:
        history = frame.f_locals.get("history")
        if isinstance(response := frame.f_locals.get("response"), ClientResponse):
            history = response.history
        if isinstance(history, list | tuple) and any(
            isinstance(earlier, ClientResponse) for earlier in history
        ):
            return True
    return False


def failure_of(error: BaseException) -> Failure:
    """Return what it means that a call raised. An unknown error is in doubt."""
    text = describe(error)
    for cause in _causes(error):
        if isinstance(cause, FailureError):
            return cause.failure
        frames = (frame for frame, _ in walk_tb(cause.__traceback__))
        if isinstance(cause, aiohttp.RedirectClientError) or was_redirected(frames):
            # The first request was served.
            break
        if isinstance(cause, _NOT_SENT):
            return Failure(f"{text}: no connection was made", Cause.OUTAGE)
        if isinstance(cause, _NOT_VALID):
            return Failure(text, Cause.MISTAKE)
        if isinstance(cause, aiohttp.ClientResponseError) and cause.status >= 400:
            return http_failure(cause.status, cause.request_info.url.host or "a server")
        if isinstance(cause, aiohttp.ServerDisconnectedError):
            text = f"{text}: the connection was closed before an answer came"
        elif isinstance(cause, TimeoutError):
            return Failure(f"{text}: it timed out", Cause.OUTAGE, Doubt.UNCERTAIN)
    return Failure(text, Cause.OUTAGE, Doubt.UNCERTAIN)
