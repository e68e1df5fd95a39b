"""Hear an event at the moment when it is fired, in the task that fires it.

The bus queues an event that is fired while another is dispatched, and a state trigger
starts its run inside a dispatch. An ordinary listener would hear of that run's first
call only after the call had begun, and holding the step back would let other
automations overtake it. So while anybody listens here, a tap stands before the queue.
"""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from homeassistant.core import CALLBACK_TYPE, Context, Event, HomeAssistant, callback
from homeassistant.helpers.singleton import singleton

from ...const import DOMAIN, LOGGER

type Listener = Callable[[Mapping[str, Any], Context], None]
type Filter = Callable[[Mapping[str, Any]], bool]
# An event's type, data, origin, context and time, as the bus queues it.
type _Queued = tuple[Any, Any, Any, Context | None, float]


class _Tap:
    """Tells listeners of each queued event, without changing the queue."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._bus: Any = hass.bus
        self._queue: deque[_Queued] = self._bus._event_queue
        self._listeners: dict[str, list[Listener]] = {}
        # The data of the queued events, by id, so that none is heard a second time.
        self._queued: dict[int, Any] = {}

    def __len__(self) -> int:
        return len(self._queue)

    def popleft(self) -> _Queued:
        """Give the bus its next event."""
        return self._queue.popleft()

    def append(self, event: _Queued) -> None:
        """Queue an event for the bus, and tell the listeners now."""
        self._queue.append(event)
        event_type, data, _, context, _ = event
        self._note_queued(data)
        for listener in list(self._listeners.get(event_type, ())):
            try:
                listener(data or {}, context or Context())
            except Exception:  # noqa: BLE001
                # As on the bus, a listener's error is not the error of whoever fires.
                LOGGER.exception("A listener for %s has failed", event_type)

    def _note_queued(self, data: Any) -> None:
        if not self._queued:
            # The bus empties its queue within this turn of the event loop.
            self._hass.loop.call_soon(self._queued.clear)
        self._queued[id(data)] = data

    def listen(
        self, event_type: str, listener: Listener, wanted: Filter
    ) -> CALLBACK_TYPE:
        """Add a listener, and return a function that removes the listener."""
        if not self._listeners:
            self._bus._event_queue = self
            for _, data, *_ in self._queue:
                self._note_queued(data)
        self._listeners.setdefault(event_type, []).append(listener)
        hear = callback(lambda event: _pass_on(listener, event))
        is_news = callback(lambda data: wanted(data) and id(data) not in self._queued)
        stop = self._bus.async_listen(event_type, hear, is_news)
        return partial(self._remove, event_type, listener, stop)

    def _remove(self, event_type: str, listener: Listener, stop: CALLBACK_TYPE) -> None:
        stop()
        self._listeners[event_type].remove(listener)
        if not self._listeners[event_type]:
            del self._listeners[event_type]
        if not self._listeners:
            self._bus._event_queue = self._queue


def _pass_on(listener: Listener, event: Event[Any]) -> None:
    listener(event.data, event.context)


@singleton(f"{DOMAIN}_event_tap")
def _tap(hass: HomeAssistant) -> _Tap:
    return _Tap(hass)


def listen_at_once(
    hass: HomeAssistant,
    event_type: str,
    listener: Listener,
    wanted: Filter = lambda _: True,
) -> CALLBACK_TYPE:
    """Hear the events of a type that are fired from now on. Return the way to stop.

    `wanted` only saves time: the listener may hear other events too.
    """
    return _tap(hass).listen(event_type, listener, wanted)
