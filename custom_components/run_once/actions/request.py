"""The action `request`: an HTTP call whose errors tell clean from in doubt."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import aiohttp
from aiohttp import hdrs
from multidict import CIMultiDict
import probatio
from yarl import URL

from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.aiohttp_client import (
    async_create_clientsession,
    async_get_clientsession,
)
from homeassistant.helpers.json import json_bytes
from homeassistant.util.json import json_loads

from ..const import MAX_BODY_SIZE
from ..core.catalog.kinds import READ_METHODS
from ..core.redaction import reply_in
from ..runs.config.templates import as_written, exact_text
from ..runs.config.triggers import event_data, to_text, trigger_of
from ..runs.evidence.checks import NOT_THERE
from ..runs.evidence.errors import FailureError, failure_of
from ..runs.evidence.http_evidence import HttpAnswer
from ..sources.webhooks import event_headers, http_url, named_texts, request_headers
from . import fields
from .registry import Action, ActionCall, Response

IDEMPOTENCY_KEY = "Idempotency-Key"

type _Headers = Sequence[tuple[str, str]]

_JSON = ((hdrs.CONTENT_TYPE, "application/json"),)
_TEXT = ((hdrs.CONTENT_TYPE, "text/plain; charset=utf-8"),)
_REPLY_WAIT = 1
_BODIES = ("json", "body", "forward")

SCHEMA = probatio.Schema(
    {
        probatio.Required("url"): http_url,
        probatio.Optional("method"): probatio.All(
            probatio.Upper,
            probatio.In([*READ_METHODS, "POST", "PUT", "PATCH", "DELETE"]),
        ),
        probatio.Optional("query"): named_texts,
        probatio.Optional("headers"): request_headers,
        probatio.Optional("json"): fields.document,
        probatio.Optional("body"): cv.string,
        probatio.Optional("forward"): cv.boolean,
        probatio.Optional("timeout", default=10): fields.some_seconds,
        probatio.Optional("verify_ssl", default=True): cv.boolean,
    }
)


def _fields(call: ActionCall) -> dict[str, Any]:
    """Return the fields, with text that looks like a number or a list still text."""
    raw = dict(call.service_call.data)
    if (step := call.step) is not None:
        for name in {"body", "query", "headers"} & raw.keys():
            if name == "body" or isinstance(as_written(step, name, None), dict | list):
                raw[name] = exact_text(step, name, raw[name])
    data = fields.validate(SCHEMA, raw)
    if data.get("forward") is False:
        del data["forward"]
    if len(given := [name for name in _BODIES if name in data]) > 1:
        raise fields.refusal("exclusive_fields", field=given[0], other=given[1])
    only_asks = step is not None and step.is_look and not given
    data.setdefault("method", "GET" if only_asks else "POST")
    return data


def _body(call: ActionCall, data: dict[str, Any]) -> tuple[bytes | None, _Headers]:
    """Return the body, with the headers that describe it."""
    if "json" in data:
        return json_bytes(data["json"]), _JSON
    if "body" in data:
        return data["body"].encode(), _TEXT
    if "forward" not in data:
        return None, []
    if call.step is None:
        raise fields.refusal("needs_run", field="forward")
    variables = call.step.run.first_variables()
    trigger = trigger_of(variables)
    if isinstance(body := trigger.get("body"), bytes):
        headers = event_headers(trigger.get("headers", {}))
        if content_type := trigger.get("content_type"):
            headers.append((hdrs.CONTENT_TYPE, content_type))
        return body, headers
    if not (event := event_data(variables)) and not trigger.get("platform"):
        raise fields.refusal("nothing_to_forward")
    return to_text(event).encode(), _JSON


async def _answer(response: aiohttp.ClientResponse) -> Response:
    try:
        body = await response.content.readexactly(MAX_BODY_SIZE + 1)
    except asyncio.IncompleteReadError as whole:
        body = whole.partial
    content: Any = body[:MAX_BODY_SIZE].decode(errors="replace")
    if response.content_type.endswith("json"):
        # The effect has happened, so an answer that does not parse is no failure.
        with suppress(ValueError):
            content = json_loads(content)
    return {
        "status": response.status,
        "content": content,
        "headers": {str(name): value for name, value in response.headers.items()},
        "truncated": len(body) > MAX_BODY_SIZE,
    }


async def _reply(response: aiohttp.ClientResponse) -> str:
    """Return the start of a refusal's body. The status counts in any case."""
    with suppress(aiohttp.ClientError, TimeoutError):
        async with asyncio.timeout(_REPLY_WAIT):
            return reply_in(await response.content.readany())
    return ""


class _NoResend:
    """Keeps aiohttp from sending a request again after its connection has dropped."""

    _error: aiohttp.ClientError | None = None

    async def __call__(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        if self._error is not None:
            raise self._error
        try:
            return await send(request)
        except aiohttp.ClientError as err:
            self._error = err
            raise


async def _request(call: ActionCall) -> Response:
    data = _fields(call)
    url: URL = data["url"].extend_query(data.get("query", {}))
    source = f"{url.scheme}://{url.host_port_subcomponent}"
    body, described = _body(call, data)
    headers = CIMultiDict(described)
    headers.update(data.get("headers", {}))
    looking = call.step is not None and call.step.is_look
    attempt = call.engine.attempts.of(call.step) if call.step else None
    if call.step is not None and attempt is not None and not looking:
        headers.setdefault(IDEMPOTENCY_KEY, attempt.idempotency_key(call.step))

    hass, verify_ssl = call.engine.hass, data["verify_ssl"]
    session = async_create_clientsession(
        hass,
        verify_ssl,
        auto_cleanup=False,
        cookie_jar=async_get_clientsession(hass, verify_ssl).cookie_jar,
        middlewares=() if looking else (_NoResend(),),
    )
    try:
        async with session.request(
            data["method"],
            url,
            data=body,
            headers=headers,
            timeout=aiohttp.ClientTimeout(data["timeout"]),
            # A redirect turns a POST into a GET, whose success would mean nothing.
            allow_redirects=data["method"] in READ_METHODS,
        ) as response:
            said = HttpAnswer.of(response)
            failure = said.failure(source) if said else None
            if failure is None or (looking and response.status in NOT_THERE):
                return await _answer(response)
            failure = replace(failure, reply=await _reply(response))
    except (aiohttp.ClientError, TimeoutError) as err:
        # The error's own text, and so its traceback, can hold the whole URL.
        error = f"The request to {source} failed with {type(err).__name__}"
        failure = replace(failure_of(err), error=error)
    finally:
        session.detach()
    raise FailureError(failure)


ACTIONS = (Action("request", _request, SCHEMA),)
