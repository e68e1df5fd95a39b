"""Reads an exception for what it says about whether its call took effect."""

from dataclasses import replace
from datetime import timedelta
from http import HTTPStatus
from traceback import walk_tb
from types import FrameType
from typing import Any

import probatio

from homeassistant.core import EventBus
from homeassistant.exceptions import (
    ConditionError,
    HomeAssistantError,
    InvalidEntityFormatError,
    NoEntitySpecifiedError,
    ServiceNotFound,
    ServiceNotSupported,
    ServiceValidationError,
    TemplateError,
    Unauthorized,
)

from ...const import DOMAIN
from ...core.catalog.calls import Covers, Problem
from ...core.model.failures import Cause, Doubt, Failure
from ...core.redaction import quoted
from .http_evidence import HttpAnswer, answers_in, library_of, names_of, was_sent_before

_NOT_VALID = (
    probatio.Invalid,
    ConditionError,
    InvalidEntityFormatError,
    NoEntitySpecifiedError,
    ServiceNotFound,
    ServiceValidationError,
    TemplateError,
    Unauthorized,
)

# Errors go by name, since most libraries are installed only with their integration.
_BAD_ADDRESS = frozenset(
    {"aiohttp.InvalidURL", "aiohttp.NonHttpUrlClientError", "httpx.UnsupportedProtocol"}
)
_NOT_CONNECTED = frozenset(
    {
        "aiohttp.ClientConnectorError",
        "aiohttp.ConnectionTimeoutError",
        "builtins.ConnectionRefusedError",
        "httpx.ConnectError",
        "httpx.ConnectTimeout",
        "httpx.PoolTimeout",
        "smtplib.SMTPConnectError",
        "socket.gaierror",
    }
)
# Inside these functions, errors of all types have the same meaning.
_CONNECTING = frozenset(
    {
        "aiohttp.connect",
        "httpcore._connect",
        "smtplib.connect",
        "socket.create_connection",
        "urllib3._new_conn",
    }
)
_TIMED_OUT = frozenset(
    {
        "asyncio.CancelledError",
        "builtins.TimeoutError",
        "httpx.ReadTimeout",
        "httpx.WriteTimeout",
    }
)
_DISCONNECTED = frozenset(
    {
        "aiohttp.ClientPayloadError",
        "aiohttp.ServerDisconnectedError",
        "builtins.BrokenPipeError",
        "builtins.ConnectionAbortedError",
        "builtins.ConnectionResetError",
        "httpx.ReadError",
        "httpx.RemoteProtocolError",
        "httpx.WriteError",
        "smtplib.SMTPServerDisconnected",
    }
)
# The answers that a library turns into an error with no status.
_STATUSES = {
    "telegram.BadRequest": HTTPStatus.BAD_REQUEST,
    "telegram.Forbidden": HTTPStatus.FORBIDDEN,
    "telegram.InvalidToken": HTTPStatus.UNAUTHORIZED,
    "telegram.RetryAfter": HTTPStatus.TOO_MANY_REQUESTS,
}
_NO_ANSWER = (("No answer from question",), ("No answer from satellite",))
_SMTP_TEMPORARY = 400
_SMTP_PERMANENT = 500


class FailureError(HomeAssistantError):
    """An error from a Run Once action, which carries the attempt's failure."""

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
    try:
        text = str(error)
    except Exception:  # noqa: BLE001
        # Some errors cannot print themselves, such as aiohttp's without a request.
        text = ""
    return quoted(text or type(error).__name__)


def is_unanswered(error: BaseException | None) -> bool:
    """Return whether an error only says that nobody has answered a question."""
    if not isinstance(error, HomeAssistantError):
        return False
    key = error.translation_domain, error.translation_key
    # In 2026.10 the error has no key.
    return key == ("assist_satellite", "no_answer") or error.args in _NO_ANSWER


def chain_of(error: BaseException) -> list[BaseException]:
    """Return an error and all its causes, outermost first. Causes may form loops."""
    chain = [error]
    for link in chain:
        for earlier in (link.__cause__, link.__context__):
            if earlier is not None and not any(earlier is known for known in chain):
                chain.append(earlier)
    return chain


def _frames(error: BaseException) -> list[FrameType]:
    return [frame for frame, _ in walk_tb(error.__traceback__)]


def _is(error: BaseException, names: frozenset[str]) -> bool:
    return not names.isdisjoint(names_of(error))


def _while_connecting(error: BaseException) -> bool:
    return _is(error, _NOT_CONNECTED) or any(
        f"{library_of(frame.f_globals.get('__name__', ''))}.{frame.f_code.co_name}"
        in _CONNECTING
        for frame in _frames(error)
    )


def _ends_a_loop(error: BaseException) -> bool:
    """Return whether the bus refused an event. A retry would start that loop again."""
    raised_in = [frame.f_code for frame in _frames(error)[-1:]]
    return raised_in == [EventBus.async_fire_internal.__code__]


def _failed_in_transit(error: BaseException, names: frozenset[str]) -> bool:
    """Return whether this error came when a request may have been on its way."""
    cause = error.__cause__
    # A timeout only wraps the cancellation, which knows what it interrupted.
    wraps = cause is not None and cause is not error and _is(cause, _TIMED_OUT)
    return _is(error, names) and not wraps and not _while_connecting(error)


def _answer_of(error: BaseException) -> HttpAnswer | None:
    for name in names_of(error) & _STATUSES.keys():
        wait = getattr(error, "retry_after", 0)
        seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
        return HttpAnswer(_STATUSES[name], seconds)
    return HttpAnswer.of(error) or HttpAnswer.of(getattr(error, "response", None))


def _mail_refusal(error: Any, text: str) -> Failure | None:
    """Read a mail server's refusal, from smtplib or aiosmtplib."""
    names = names_of(error)
    if "smtplib.SMTPRecipientsRefused" in names:
        refusals = error.recipients
        refusals = refusals.values() if isinstance(refusals, dict) else refusals
        code = min(getattr(refusal, "code", None) or refusal[0] for refusal in refusals)
    elif "smtplib.SMTPResponseException" in names:
        code = getattr(error, "smtp_code", None) or error.code
    else:
        return None
    if code >= _SMTP_PERMANENT:
        return Failure(text, Cause.REFUSED)
    # The code is -1 for a reply that could not be read.
    doubt = Doubt.NONE if code >= _SMTP_TEMPORARY else Doubt.UNCERTAIN
    return Failure(text, Cause.OUTAGE, doubt)


def problem_of(error: BaseException, source: str = "a server") -> Problem:
    """Return the problem of a request to `source`. An unknown error is in doubt."""
    chain = chain_of(error)
    for link in chain:
        if isinstance(link, FailureError):
            covers = Covers.CALL if link is error else Covers.REQUEST
            return Problem(link.failure, covers)
    text = describe(error)
    unknown = Failure(text, Cause.OUTAGE, Doubt.UNCERTAIN)
    if _ends_a_loop(error):
        return Problem(replace(unknown, cause=Cause.MISTAKE))
    # A refusal elsewhere in the chain is then of an earlier or a later try.
    if any(_failed_in_transit(link, _DISCONNECTED) for link in chain):
        closed = f"{text}: the connection was closed before an answer came"
        return Problem(replace(unknown, error=closed))
    if any(_failed_in_transit(link, _TIMED_OUT) for link in chain):
        return Problem(replace(unknown, error=f"{text}: it timed out"))
    frames = [frame for link in chain for frame in _frames(link)]
    answers = [*filter(None, map(_answer_of, chain)), *answers_in(frames)]
    sent_before = was_sent_before(frames)
    if answers:
        failures = [answer.failure(source) or unknown for answer in answers]
        if sent_before:
            failures.append(unknown)
        doubt = max(failure.doubt for failure in failures)
        failure = replace(failures[0], doubt=doubt)
        body = next((answer.body for answer in answers if answer.body), b"")
        return Problem(failure, status=answers[0].status, body=body)
    return (None if sent_before else _unanswered(chain, text)) or Problem(unknown)


def _unanswered(chain: list[BaseException], text: str) -> Problem | None:
    """Return the problem of a request that got no HTTP answer, if recognized."""
    if any(map(_while_connecting, chain)):
        return Problem(Failure(f"{text}: no connection was made", Cause.OUTAGE))
    for link in chain:
        if refusal := _mail_refusal(link, text):
            return Problem(refusal)
        if _is(link, _BAD_ADDRESS):
            return Problem(Failure(text, Cause.MISTAKE))
    if isinstance(chain[0], ServiceNotSupported):
        # Home Assistant checks this for every target before calling any target.
        return Problem(Failure(text, Cause.MISTAKE), Covers.CALL)
    if any(isinstance(link, _NOT_VALID) for link in chain):
        return Problem(Failure(text, Cause.MISTAKE), Covers.INPUT)
    return None


def failure_of(error: BaseException) -> Failure:
    """Return the failure of a single request that raised an error."""
    return problem_of(error).failure
