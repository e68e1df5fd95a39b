"""Finds the answer to an HTTP request, in whichever library made it.

Errors and log records seldom say which status a server gave, or that it had
redirected. The variables of the code that raised or logged them do.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from http import HTTPStatus
import time
from types import FrameType
from typing import Any

from aiohttp.client import IDEMPOTENT_METHODS

from ...core.catalog.kinds import READ_METHODS
from ...core.catalog.retry_after import retry_after
from ...core.model.failures import Cause, Doubt, Failure, http_failure
from ...core.redaction import MAX_ERROR_LENGTH

# By name, since most of these libraries are installed only with their integration.
_RESPONSES = frozenset(
    {
        "aiohttp.ClientResponse",
        "http.HTTPResponse",
        "httpx.Response",
        "requests.Response",
    }
)
_MIRRORS = {"aiosmtplib": "smtplib", "httpcore2": "httpcore", "httpx2": "httpx"}
_REDIRECTING = ("resolve_redirects", "http_error_302")
_MOVED = (HTTPStatus.MOVED_PERMANENTLY, HTTPStatus.FOUND)
_KEEP_THE_REQUEST = (HTTPStatus.TEMPORARY_REDIRECT, HTTPStatus.PERMANENT_REDIRECT)


def library_of(module: str) -> str:
    """Return the library that holds a module, or the library that it mirrors."""
    library = module.partition(".")[0]
    return _MIRRORS.get(library, library)


def names_of(value: object) -> frozenset[str]:
    """Return a value's class and its bases, each as `library.Name`."""
    cls: type = type(value)
    return _names(cls)


@lru_cache(maxsize=512)
def _names(cls: type) -> frozenset[str]:
    return frozenset(
        f"{library_of(str(base.__module__))}.{base.__name__}" for base in cls.__mro__
    )


def _is_response(value: object) -> bool:
    return not _RESPONSES.isdisjoint(names_of(value))


def _status(holder: object) -> int | None:
    for name in ("status", "status_code"):
        if isinstance(status := getattr(holder, name, None), int):
            return status if HTTPStatus.OK <= status < 600 else None
    return None


class _Chunks(deque[bytes]):
    """The unread chunks of an aiohttp response, with a copy of the body's start."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        super().__init__()
        self.start = bytearray()
        for chunk in chunks:
            self.append(chunk)

    def append(self, chunk: bytes) -> None:
        """Take a chunk that has arrived."""
        self.start += chunk[: MAX_ERROR_LENGTH - len(self.start)]
        super().append(chunk)


def _start_of_body(response: Any) -> bytes | bytearray:
    """Return the start of a response's body, without taking any from its reader."""
    body = getattr(response, "_body", None) or getattr(response, "_content", None)
    if isinstance(body, bytes):
        return body[:MAX_ERROR_LENGTH]
    if "aiohttp.ClientResponse" not in names_of(response):
        return b""
    # `rest_command` logs the status before the body has come, and then drops the body.
    if type(chunks := getattr(response.content, "_buffer", None)) is deque:
        chunks = response.content._buffer = _Chunks(chunks)
    return chunks.start if isinstance(chunks, _Chunks) else b""


@dataclass(frozen=True, slots=True)
class HttpAnswer:
    """A server's response to an HTTP request."""

    status: int
    retry_after: float = 0
    # The status of a redirect that made a GET of a request that was to change things.
    diverted: int | None = None
    # For a refusal: the start of the body, as far as that has come.
    body: bytes | bytearray = field(default=b"", repr=False)

    @classmethod
    def of(cls, holder: Any) -> HttpAnswer | None:
        """Read a response, or an error that has a response's fields."""
        if (status := _status(holder)) is None:
            return None
        headers: Any = getattr(holder, "headers", None)
        header = headers.get("Retry-After") if hasattr(headers, "get") else None
        diverted = None
        for earlier in getattr(holder, "history", None) or ():
            method = getattr(earlier, "method", None) or earlier.request.method
            if method not in READ_METHODS and _status(earlier) not in _KEEP_THE_REQUEST:
                diverted = _status(earlier)
        wait = retry_after(header and str(header), time.time())
        body = _start_of_body(holder) if status >= HTTPStatus.BAD_REQUEST else b""
        return cls(status, wait, diverted, body)

    def failure(self, source: str) -> Failure | None:
        """Return the request's failure, or None if the request succeeded."""
        moved = self.diverted or self.status
        if moved in _MOVED or moved in _KEEP_THE_REQUEST:
            # Some servers answer 302 after doing the work, others without doing it.
            doubt = Doubt.UNCERTAIN if moved == HTTPStatus.FOUND else Doubt.NONE
            error = f"HTTP {moved} from {source}. Use the address that it redirects to"
            return Failure(error, Cause.MISTAKE, doubt)
        if self.status < HTTPStatus.BAD_REQUEST:
            return None
        failure = http_failure(self.status, source, self.retry_after)
        # The request itself was served, and the page that it led to has failed.
        return replace(failure, doubt=Doubt.UNCERTAIN) if self.diverted else failure


def answers_in(frames: Iterable[FrameType]) -> Iterator[HttpAnswer]:
    """Yield the responses that the variables of some frames hold."""
    for frame in frames:
        for value in list(frame.f_locals.values()):
            if _is_response(value) and (answer := HttpAnswer.of(value)):
                yield answer


def was_sent_before(frames: Iterable[FrameType]) -> bool:
    """Return whether these frames sent a request before the failed request."""
    return any(_follows_redirect(frame) or _sends_again(frame) for frame in frames)


def _follows_redirect(frame: FrameType) -> bool:
    history = frame.f_locals.get("history")
    return frame.f_code.co_name in _REDIRECTING or (
        isinstance(history, list | tuple) and any(map(_is_response, history))
    )


def _sends_again(frame: FrameType) -> bool:
    """Return whether aiohttp has used its single retry after a dropped connection."""
    variables = frame.f_locals
    return (
        variables.get("retry_persistent_connection") is False
        and variables.get("method") in IDEMPOTENT_METHODS
    )
