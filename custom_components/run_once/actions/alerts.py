"""Alerts on phones: the action `send_alert`, and what its buttons do."""

from collections import Counter
from functools import partial
from typing import Any

import probatio

from homeassistant.core import Event, HomeAssistant, SupportsResponse, callback
from homeassistant.helpers import config_validation as cv

from ..const import LOGGER
from ..core.model.events import Hindrance
from ..core.model.records import Resolution
from ..engine import DATA_ENGINE
from ..engine.background import start_task
from ..runs.config.triggers import trigger_of
from ..sources.alerts.memory import async_get_alerts
from ..sources.alerts.outbox import Alert, async_get_outbox
from ..sources.alerts.phones import MOBILE_APP, phone_of, push, takes_notifications
from ..sources.alerts.trigger import PLATFORM
from ..sources.alerts.wording import BUTTON, async_get_texts, buttons
from ..store import StoreError
from . import fields
from .registry import Action, ActionCall, Response

_EVENT_PRESSED = "mobile_app_notification_action"
# Somebody has seen to these already, perhaps with the same button.
_SEEN_TO = (Hindrance.CLOSED, Hindrance.UNKNOWN)

SCHEMA = probatio.Schema(
    {
        probatio.Optional("phones", default=list): probatio.All(
            probatio.EnsureList(), [cv.string]
        )
    }
)


async def _send_alert(call: ActionCall) -> Response:
    hass, device_ids = call.engine.hass, set(call.fields()["phones"])
    trigger = trigger_of(call.step.run.first_variables()) if call.step else {}
    if trigger.get("platform") != PLATFORM:
        raise fields.refusal("needs_alert")
    alerts, outbox = await async_get_alerts(hass), await async_get_outbox(hass)
    alert = Alert(
        title=trigger["title"],
        message=trigger["message"],
        tag=trigger["tag"],
        buttons=trigger["buttons"],
        letter_ids=alerts.letters_of(trigger["key"][0]),
    )
    if phones := [id_ for id_ in device_ids if phone_of(hass, id_)]:
        # The outbox sees to a failure, so the calling run must not hear of it.
        await start_task(hass, outbox.send(alert, phones), "alert")
    if len(phones) < len(device_ids):
        raise fields.refusal("phone_unreachable")
    return None


async def _act(hass: HomeAssistant, verb: str, notice: str) -> dict[str, Any] | None:
    """Replay or discard a notice's letters, and return the reply if any is left."""
    alerts, texts = await async_get_alerts(hass), await async_get_texts(hass)
    letters, ids = hass.data[DATA_ENGINE].letters, alerts.answer(notice)
    try:
        if verb == "REPLAY":
            results = await letters.replay(ids)
        else:
            results = await letters.close(ids, Resolution.DISCARDED)
    except StoreError:
        again = {"actions": buttons(texts, notice)}
        return {"message": texts["store_down"], "data": again}

    counts = Counter(why for why in results.values() if why not in _SEEN_TO)
    if not counts:
        return {"message": texts["nothing_left"]}
    done = counts.pop(None, 0)
    if not counts:
        return None
    lines = [texts[verb.lower() + "_count"].format(count=done)] if done else []
    lines += [texts[f"left_{why}"].format(count=n) for why, n in counts.items()]
    reply: dict[str, Any] = {"message": "\n".join(lines)}
    # The press has dismissed the notice, and these can be replayed later.
    if held := [id_ for id_, why in results.items() if why is Hindrance.BREAKER]:
        reply["data"] = {"actions": buttons(texts, await alerts.remember(held))}
    return reply


async def _on_press(hass: HomeAssistant, event: Event[dict[str, Any]]) -> None:
    """Check the user here, since whatever an automation calls passes as an admin."""
    if (button := BUTTON.fullmatch(str(event.data["action"]))) is None:
        return
    user_id, texts = event.context.user_id, await async_get_texts(hass)
    user = await hass.auth.async_get_user(user_id) if user_id else None
    if user is not None and user.is_active and user.is_admin:
        reply = await _act(hass, button["verb"], button["notice"])
    else:
        LOGGER.warning("A button of an alert was refused: no administrator pressed it")
        reply = {"message": texts["admins_only"]}
    if reply is not None and user is not None:
        for phone in hass.config_entries.async_loaded_entries(MOBILE_APP):
            if phone.data["user_id"] == user.id and takes_notifications(phone):
                await push(hass, phone, {"title": texts["reply"]} | reply)


@callback
def _has_action(data: dict[str, Any]) -> bool:
    return "action" in data


@callback
def async_setup_alerts(hass: HomeAssistant) -> None:
    """Take up unsent alerts, and answer each press once for all automations."""
    start_task(hass, async_get_outbox(hass), "outbox")
    hass.bus.async_listen(_EVENT_PRESSED, partial(_on_press, hass), _has_action)


ACTIONS = (Action("send_alert", _send_alert, SCHEMA, SupportsResponse.NONE),)
