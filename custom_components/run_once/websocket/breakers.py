"""The command that pauses and resumes a breaker."""

import probatio

from ..actions import fields
from ..engine import Engine
from .commands import Message, WebsocketCommand


async def _pause(engine: Engine, msg: Message) -> Message:
    if not await engine.breakers.configure(msg["breaker"], paused=msg["paused"]):
        raise fields.refusal("unknown_breaker", name=msg["breaker"])
    return {}


COMMANDS = (
    WebsocketCommand(
        "pause",
        _pause,
        {probatio.Required("breaker"): fields.name, probatio.Required("paused"): bool},
    ),
)
