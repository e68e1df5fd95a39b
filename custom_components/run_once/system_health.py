"""Run Once on the page of system information."""

from typing import Any

from homeassistant.components.system_health import SystemHealthRegistration
from homeassistant.core import HomeAssistant, callback

from .const import DOMAIN
from .core.rules.breaker import BreakerState
from .engine import DATA_ENGINE


@callback
def async_register(hass: HomeAssistant, register: SystemHealthRegistration) -> None:
    """Register the information."""
    register.async_register_info(_info, f"/config/integrations/integration/{DOMAIN}")


async def _info(hass: HomeAssistant) -> dict[str, Any]:
    """Answer from memory, so that a database that hangs cannot hold the page."""
    engine = hass.data[DATA_ENGINE]
    problem = engine.access.problem
    info: dict[str, Any] = {
        "database": "PostgreSQL" if engine.access.shared else "SQLite",
        "database_state": {"type": "failed", "error": problem} if problem else "ok",
        "backlog": len(engine.backlog),
    }
    if problem is None and engine.monitor.available:
        overview, now = engine.monitor.overview, engine.access.now()
        info |= {
            "dead_letters": overview.letters,
            "waiting": overview.waiting,
            "duplicates": overview.duplicates,
            "stopped_breakers": sum(
                breaker.paused or breaker.state(now) is not BreakerState.CLOSED
                for breaker in overview.breakers.values()
            ),
        }
    return info
