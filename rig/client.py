"""Home Assistant's REST and websocket APIs, called synchronously."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
import json
from typing import Any

import aiohttp

from .loop import LoopThread
from .storage import User
from .waiting import until

type Message = Mapping[str, Any]

_TIMEOUT = 60


class HassError(Exception):
    """Home Assistant answered a websocket command with an error."""

    def __init__(self, error: Message) -> None:
        """Keep the parts of the error."""
        super().__init__(error["message"])
        self.code: str = error["code"]
        self.translation_key: str | None = error.get("translation_key")
        self.placeholders: Message = error.get("translation_placeholders") or {}


@dataclass(frozen=True)
class Response:
    """An HTTP answer, of any status."""

    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def text(self) -> str:
        """The body as text."""
        return self.body.decode()

    @property
    def json(self) -> Any:
        """The body as JSON."""
        return json.loads(self.body)


class Client:
    """Calls as one user, or as no one. Any thread may use it.

    Each call has a connection of its own, so a restart leaves none stale.
    """

    def __init__(self, url: str, user: User | None, thread: LoopThread) -> None:
        """Call the Home Assistant at `url`."""
        self.url = url
        self.user = user
        self._thread = thread

    def request(self, method: str, path: str, **options: Any) -> Response:
        """Make an HTTP request, with aiohttp's options: json, data, headers, params."""
        return self._thread.run(self._requests(method, path, [options]))[0]

    def get(self, path: str, **options: Any) -> Response:
        """Make a GET request."""
        return self.request("GET", path, **options)

    def post(self, path: str, json: object = None, **options: Any) -> Response:
        """Make a POST request."""
        return self.request("POST", path, json=json, **options)

    def post_many(
        self, path: str, bodies: Iterable[object], **options: Any
    ) -> list[Response]:
        """Post JSON bodies at once, on up to 200 connections."""
        each = [{"json": body, **options} for body in bodies]
        return self._thread.run(self._requests("POST", path, each))

    def ws(self, message: Message, timeout: float = _TIMEOUT) -> Any:
        """Return the result of a websocket command, or raise `HassError`."""
        return self.ws_many([message], timeout)[0]

    def ws_many(
        self, messages: Iterable[Message], timeout: float = _TIMEOUT
    ) -> list[Any]:
        """Send commands without waiting in between. Raise the first error, if any."""
        answers = self._thread.run(self._commands(list(messages), timeout))
        return [_result(answer) for answer in answers]

    def call(
        self,
        domain: str,
        service: str,
        data: Message | None = None,
        *,
        response: bool = False,
    ) -> Any:
        """Run an action to its end. Return its response, if asked for one."""
        return self.call_many(domain, service, [data or {}], response=response)[0]

    def call_many(
        self,
        domain: str,
        service: str,
        data: Iterable[Message],
        *,
        response: bool = False,
    ) -> list[Any]:
        """Run an action once for each item of `data`, all at once."""
        call = {
            "type": "call_service",
            "domain": domain,
            "service": service,
            "return_response": response,
        }
        results = self.ws_many({**call, "service_data": item} for item in data)
        return [result.get("response") for result in results]

    def fire(self, event: str, data: Message | None = None) -> None:
        """Fire an event. What it triggers may not have ended on return."""
        self.fire_many(event, [data or {}])

    def fire_many(self, event: str, data: Iterable[Message]) -> None:
        """Fire an event for each item of `data`, in order and in one burst."""
        self.ws_many(
            {"type": "fire_event", "event_type": event, "event_data": item}
            for item in data
        )

    def state(self, entity_id: str) -> str | None:
        """Return an entity's state, or None if there is no such entity."""
        state: str | None = self._entity(entity_id).get("state")
        return state

    def attributes(self, entity_id: str) -> dict[str, Any]:
        """Return an entity's attributes."""
        return dict(self._entity(entity_id)["attributes"])

    def set_state(
        self, entity_id: str, state: str, attributes: Message | None = None
    ) -> None:
        """Write a state, as a device would."""
        body = {"state": state, "attributes": attributes or {}}
        _checked(self.post(f"/api/states/{entity_id}", body))

    @contextmanager
    def subscribe(self, message: Message) -> Iterator[list[Any]]:
        """Give a list that grows by each event of a websocket subscription."""
        answers: list[Message] = []
        events: list[Any] = []
        listener = self._thread.submit(self._listen(message, answers, events))
        try:
            until(lambda: answers or listener.done())
            if not answers:
                listener.result()
            _result(answers[0])
            yield events
        finally:
            listener.cancel()

    def _entity(self, entity_id: str) -> Any:
        answer = self.get(f"/api/states/{entity_id}")
        return {} if answer.status == 404 else _checked(answer).json

    async def _requests(
        self, method: str, path: str, each: list[dict[str, Any]]
    ) -> list[Response]:
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=200),
            headers={"Authorization": f"Bearer {self.user.token}"} if self.user else {},
            timeout=aiohttp.ClientTimeout(total=_TIMEOUT),
        ) as session:

            async def request(options: dict[str, Any]) -> Response:
                async with session.request(method, self.url + path, **options) as got:
                    return Response(got.status, got.headers, await got.read())

            return await asyncio.gather(*map(request, each))

    @asynccontextmanager
    async def _websocket(self) -> AsyncIterator[aiohttp.ClientWebSocketResponse]:
        assert self.user, "The websocket API needs a user"
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{self.url}/api/websocket", max_msg_size=0) as socket,
        ):
            await _receive(socket)
            await socket.send_json({"type": "auth", "access_token": self.user.token})
            if (answer := await _receive(socket))["type"] != "auth_ok":
                raise PermissionError(answer["message"])
            yield socket

    async def _commands(self, messages: list[Message], timeout: float) -> list[Message]:
        answers: dict[int, Message] = {}
        async with asyncio.timeout(timeout), self._websocket() as socket:

            async def send() -> None:
                for number, message in enumerate(messages, 1):
                    await socket.send_json({**message, "id": number})

            # Home Assistant drops a client that lets its answers pile up.
            async def collect() -> None:
                while len(answers) < len(messages):
                    if (answer := await _receive(socket))["type"] != "event":
                        answers[answer["id"]] = answer

            await asyncio.gather(send(), collect())
        return [answers[number] for number in sorted(answers)]

    async def _listen(
        self, message: Message, answers: list[Message], events: list[Any]
    ) -> None:
        async with self._websocket() as socket:
            await socket.send_json({**message, "id": 1})
            while True:
                if (answer := await _receive(socket))["type"] == "event":
                    events.append(answer["event"])
                else:
                    answers.append(answer)


async def _receive(socket: aiohttp.ClientWebSocketResponse) -> Any:
    message = await socket.receive()
    if message.type is not aiohttp.WSMsgType.TEXT:
        raise ConnectionError("Home Assistant closed the websocket")
    return message.json()


def _result(answer: Message) -> Any:
    if "error" in answer:
        raise HassError(answer["error"])
    return answer.get("result")


def _checked(answer: Response) -> Response:
    if answer.status >= 400:
        raise RuntimeError(f"Home Assistant answered {answer.status}: {answer.text}")
    return answer
