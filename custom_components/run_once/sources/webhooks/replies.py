"""What a webhook's sender is told.

A 2xx says that sending the event again is needless, and never that it is done.
A 5xx says that sending it again may help. An event with no key would then be a second
operation, so once it is stored it gets a 2xx.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from http import HTTPStatus
import json
import math

from aiohttp import hdrs, web

from ...core.model.messages import Answer, Outcome
from ...core.model.records import Reason
from ...runs.gate.redelivery import Blocked

_RETRY_AFTER = 30

# Where several automations answer, the first of these that occurs is the reply. A
# sender must come back if any of them needs it to; the others then see a duplicate.
_PRECEDENCE = (503, 500, 422, 400, 202, 200, 204)

# The key's first delivery is stored, and ends done or as a dead letter.
_STORED_BEFORE = (Outcome.DUPLICATE, Outcome.IN_PROGRESS, Outcome.IN_DOUBT)
_KEPT_FOR_LATER = (Outcome.BREAKER_OPEN, Outcome.PAUSED, Outcome.DEFERRED)


@dataclass(frozen=True, slots=True)
class Reply:
    """A status, with a word for programs and a sentence for people."""

    status: HTTPStatus
    outcome: str
    message: str | None = None
    retry_after: float | None = None
    # The type and the text of the body, for a sender that needs its own.
    content: tuple[str, str] | None = None

    def with_receipt(self, xml: str | None, *, needs_200: bool) -> Reply:
        """Return a success with the XML and the status that its sender needs."""
        if not self.status.is_success:
            return self
        status = HTTPStatus.OK if needs_200 else self.status
        return replace(self, status=status, content=("text/xml", xml) if xml else None)

    def response(self) -> web.Response:
        """Return it as HTTP."""
        if self.status is HTTPStatus.NO_CONTENT:
            return web.Response(status=self.status)
        if self.content is not None:
            kind, text = self.content
            data = text.encode(errors="replace")
            return web.Response(status=self.status, body=data, content_type=kind)
        headers: dict[str, str] = {}
        if self.status is HTTPStatus.SERVICE_UNAVAILABLE:
            headers[hdrs.RETRY_AFTER] = str(math.ceil(self.retry_after or _RETRY_AFTER))
        body = {"outcome": self.outcome}
        if self.message is not None:
            body["message"] = self.message
        response = web.json_response(body, status=self.status, headers=headers)
        if self.status is HTTPStatus.REQUEST_TIMEOUT:
            response.force_close()
        return response


class RefusalError(Exception):
    """A request that reaches no run, through the fault of its sender."""

    def __init__(self, reply: Reply) -> None:
        """Keep the reply that says why."""
        super().__init__(reply.message)
        self.reply = reply


def _unavailable(outcome: str, message: str) -> Reply:
    return Reply(HTTPStatus.SERVICE_UNAVAILABLE, outcome, message)


STARTING = _unavailable("starting", "Home Assistant is starting")
OFF = _unavailable("off", "The automation is switched off, reloading or not valid")
BUSY = _unavailable("busy", "The automation is busy with other events")
STORE_DOWN = _unavailable(Outcome.DEFERRED, "The database is down")
FULL = _unavailable(Outcome.FULL, "Too many dead letters or waiting events are stored")
DECLINED = Reply(HTTPStatus.NO_CONTENT, "declined")
UNKNOWN = Reply(
    HTTPStatus.NOT_FOUND, "unknown", "No such webhook, or it is for local senders only"
)
TOO_LARGE = Reply(
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", "The body is larger than 1 MiB"
)
TOO_SLOW = Reply(
    HTTPStatus.REQUEST_TIMEOUT, "too_slow", "The body did not arrive in time"
)
UNSIGNED = Reply(
    HTTPStatus.UNAUTHORIZED,
    "unsigned",
    "The request has no known signature. Give the sender the secret, or name its "
    "header in secret_header",
)
WRONG_SIGNATURE = Reply(
    HTTPStatus.UNAUTHORIZED,
    "wrong_signature",
    "The signature does not match. Check that both sides have the same secret",
)
STALE_SIGNATURE = Reply(
    HTTPStatus.UNAUTHORIZED,
    "stale_signature",
    "The signature was not made just now. Check the clocks of both sides",
)
READY = Reply(HTTPStatus.OK, "ready", "Nothing was run. Send events with POST or PUT")
FAILED = Reply(
    HTTPStatus.INTERNAL_SERVER_ERROR,
    "error",
    "The automation failed before it had claimed the event. Its trace shows why",
)


def echo(answer: str | dict[str, str]) -> Reply:
    """Return the answer to a sender's challenge, as text or as JSON."""
    if isinstance(answer, str):
        return replace(READY, content=("text/plain", answer))
    return replace(READY, content=("application/json", json.dumps(answer)))


def bad_body(message: str) -> Reply:
    """Return the reply to a body that cannot be read."""
    return Reply(HTTPStatus.BAD_REQUEST, "bad_body", message)


def of_answer(answer: Answer, *, is_state: bool) -> Reply:
    """Return the reply for a run that made a claim."""
    outcome = answer.outcome
    if is_state and outcome in _KEPT_FOR_LATER and answer.kept:
        # If it were sent again after the next change, it would be a second operation.
        return Reply(HTTPStatus.ACCEPTED, outcome)
    # One that has expired is a dead letter, and would only expire again.
    if answer.waiting or outcome in (Outcome.CLAIMED, Outcome.EXPIRED):
        return Reply(HTTPStatus.ACCEPTED, outcome)
    if outcome is Outcome.DEFERRED:
        return STORE_DOWN
    if outcome is Outcome.FULL:
        return FULL
    if outcome in _STORED_BEFORE or outcome is Outcome.COOLDOWN:
        return Reply(HTTPStatus.OK, outcome)
    if outcome is Outcome.CONFLICT:
        message = (
            "The key was already used with another body. Give each event an id of its "
            "own, or switch off key_from_body"
        )
        return Reply(HTTPStatus.UNPROCESSABLE_ENTITY, outcome, message)
    if outcome in (Outcome.PAUSED, Outcome.BREAKER_OPEN):
        return Reply(HTTPStatus.SERVICE_UNAVAILABLE, outcome, None, answer.retry_after)
    if answer.reason is Reason.BAD_KEY:
        message = "The event lacks a value that the automation's key needs"
        return Reply(HTTPStatus.BAD_REQUEST, Reason.BAD_KEY, message)
    return FAILED


def of_blocked(why: Blocked) -> Reply:
    """Return the reply for a run that ended without a claim."""
    if why in (Blocked.CONDITIONS, Blocked.STOPPED):
        return DECLINED
    return BUSY if why is Blocked.MODE else FAILED


def combined(replies: Iterable[Reply]) -> Reply:
    """Return the one reply for all the automations that share a webhook."""
    return min(replies, key=lambda reply: _PRECEDENCE.index(reply.status))
