"""Which of an automation's recent runs the label would have taken for duplicates."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.template import Template
from homeassistant.util import dt as dt_util

from ..core.model.keys import BadKeyError, make_key
from ..core.model.periods import Period
from ..core.watching.cures import Settings, has_own_key, stopped_by
from ..core.watching.notes import RunNote
from ..engine.admin.views import iso
from ..engine.time_zones import DATA_TIME_ZONES
from ..runs.config.templates import exact_key
from .automation import WatchedAutomation
from .shown import shown


def _key_of(
    automation: WatchedAutomation, settings: Settings, run: RunNote
) -> Hashable | None:
    """Return a run's key. A template needs the trigger, which only the latest have."""
    hass, parts = automation.entity.hass, []
    if "period" in settings:
        moment = dt_util.as_local(dt_util.utc_from_timestamp(run.start))
        parts.append(
            hass.data[DATA_TIME_ZONES].label(Period(settings["period"]), moment)
        )
    variables = {"trigger": trigger} if (trigger := automation.trigger_of(run)) else {}
    written = [Template(part, hass) for part in cv.ensure_list(settings.get("key"))]
    try:
        return make_key([*parts, *exact_key(hass, written, variables)])
    except BadKeyError:
        return None


def preview(automation: WatchedAutomation, settings: Settings) -> list[dict[str, Any]]:
    """Return the recent runs, newest first, each with the verdict of these settings."""
    runs, key_of = automation.summary.recent, partial(_key_of, automation, settings)
    stopped = stopped_by(settings, runs, key_of)

    def is_known(run: RunNote) -> bool:
        noted = run.event.key_template == settings.get("key")
        return not has_own_key(settings) or noted or key_of(run) is not None

    return [
        {
            "run_id": run.run_id,
            "time": iso(run.start),
            "trigger_platform": run.event.platform,
            "trigger_id": run.event.trigger_id,
            "data": shown(automation, run),
            "acted": run.acted,
            "duplicate": run.run_id in stopped or (False if is_known(run) else None),
            "why": stopped.get(run.run_id),
        }
        for run in reversed(runs)
    ]
