"""Alerts on phones: the action `send_alert`, and what its buttons do."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

import probatio

from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.util.ulid import ulid_now

from ..const import DOMAIN, LOGGER
from ..core.model.events import Hindrance
from ..core.model.records import Resolution
from ..engine import DATA_ENGINE
from ..engine.admin.letters import Results
from ..engine.background import start_task
from ..runs.config.triggers import trigger_of
from ..sources.alerts.memory import async_get_alerts, notice_of
from ..sources.alerts.outbox import Alert, async_get_outbox
from ..sources.alerts.phones import MOBILE_APP, phone_of, push, takes_notifications
from ..sources.alerts.trigger import PLATFORM, without_blanks
from ..sources.alerts.wording import BUTTON, async_get_texts, buttons, mark_of, summary
from ..store import StoreError
from . import fields
from .registry import Action, ActionCall, Response

_EVENT_PRESSED = "mobile_app_notification_action"
# Somebody has seen to these already, perhaps with the same button.
_SEEN_TO = (Hindrance.CLOSED, Hindrance.UNKNOWN)

SCHEMA = probatio.Schema({probatio.Optional("phones", default=list): without_blanks})


async def _test_alert(hass: HomeAssistant) -> dict[str, Any]:
    """Return an alert about no letter, with all that a real alert's trigger has."""
    texts = await async_get_texts(hass)
    return {
        "title": texts["test_title"],
        "message": texts["test_message"],
        "urgent": False,
        "buttons": [],
        "count": 0,
        "letters": [],
        "key": [notice_of(ulid_now(), [])],
        "tag": f"{DOMAIN}_test",
    }


async def _alert_of(call: ActionCall) -> Mapping[str, Any]:
    """Return the alert that started the calling run, or a test for a run by hand."""
    hass = call.engine.hass
    trigger = trigger_of(call.step.run.first_variables()) if call.step else {}
    if trigger.get("platform") == PLATFORM:
        return trigger
    if trigger.get("platform"):
        raise fields.refusal("needs_alert")
    # No run can be seen if the probe has failed, and that is when alerts matter most.
    fired = (await async_get_alerts(hass)).fired
    return fired.get(call.service_call.context.parent_id or "") or await _test_alert(
        hass
    )


async def _send_alert(call: ActionCall) -> Response:
    hass, device_ids = call.engine.hass, set(call.fields()["phones"])
    trigger = await _alert_of(call)
    alerts, outbox = await async_get_alerts(hass), await async_get_outbox(hass)
    alert = Alert(
        title=trigger["title"],
        message=trigger["message"],
        tag=trigger["tag"],
        buttons=trigger["buttons"],
        letter_ids=alerts.letters_of(trigger["key"][0]),
        urgent=trigger.get("urgent", False),
    )
    if phones := [id_ for id_ in device_ids if phone_of(hass, id_)]:
        # The outbox sees to a failure, so the calling run must not hear of it.
        await start_task(hass, outbox.send(alert, phones), "alert")
    if len(phones) < len(device_ids):
        raise fields.refusal("phone_unreachable")
    return dict(trigger) if call.service_call.return_response else None


async def _act(
    hass: HomeAssistant, verb: str, notice: str, mark: str | None
) -> list[dict[str, Any]]:
    """Replay or discard one scope's letters of a notice, and return the replies."""
    alerts, texts = await async_get_alerts(hass), await async_get_texts(hass)
    engine, covered = hass.data[DATA_ENGINE], set(alerts.answer(notice))
    replies = []
    try:
        briefs = [it for it in await engine.open_letters.due() if it.id in covered]
        # The press has dismissed the notice, so the other scopes need a new one.
        if others := [it for it in briefs if mark not in (None, mark_of(it.scope))]:
            rest = await summary(
                engine, others, await alerts.remember([it.id for it in others])
            )
            data = {"actions": rest["buttons"]}
            replies = [
                {"title": rest["title"], "message": rest["message"], "data": data}
            ]
        ids = [it.id for it in briefs if mark in (None, mark_of(it.scope))]
        if verb == "REPLAY":
            results = await engine.letters.replay(ids)
        else:
            results = await engine.letters.close(ids, Resolution.DISCARDED)
    except StoreError:
        again = {"actions": buttons(texts, notice, mark)}
        return [{"message": texts["store_down"], "data": again}]
    return [*replies, *await _report(hass, verb, results)]


async def _report(
    hass: HomeAssistant, verb: str, results: Results
) -> list[dict[str, Any]]:
    """Return a reply about the letters that a press has left, if it has left any."""
    alerts, texts = await async_get_alerts(hass), await async_get_texts(hass)
    counts = Counter(why for why in results.values() if why not in _SEEN_TO)
    if not counts:
        return [{"message": texts["nothing_left"]}]
    done = counts.pop(None, 0)
    if not counts:
        return []
    lines = [texts[verb.lower() + "_count"].format(count=done)] if done else []
    lines += [texts[f"left_{why}"].format(count=n) for why, n in counts.items()]
    reply: dict[str, Any] = {"message": "\n".join(lines)}
    # The press has dismissed the notice, and these can be replayed later.
    if held := [id_ for id_, why in results.items() if why is Hindrance.BREAKER]:
        reply["data"] = {"actions": buttons(texts, await alerts.remember(held), None)}
    return [reply]


async def _on_press(hass: HomeAssistant, event: Event[dict[str, Any]]) -> None:
    """Check the user here, since whatever an automation calls passes as an admin."""
    if (button := BUTTON.fullmatch(str(event.data["action"]))) is None:
        return
    user_id, texts = event.context.user_id, await async_get_texts(hass)
    user = await hass.auth.async_get_user(user_id) if user_id else None
    if user is not None and user.is_active and user.is_admin:
        replies = await _act(hass, button["verb"], button["notice"], button["mark"])
    else:
        LOGGER.warning("A button of an alert was refused: no administrator pressed it")
        replies = [{"message": texts["admins_only"]}]
    if user is not None:
        for phone in hass.config_entries.async_loaded_entries(MOBILE_APP):
            if phone.data["user_id"] == user.id and takes_notifications(phone):
                for reply in replies:
                    await push(hass, phone, {"title": texts["reply"]} | reply)


@callback
def _has_action(data: dict[str, Any]) -> bool:
    return "action" in data


@callback
def async_setup_alerts(hass: HomeAssistant) -> None:
    """Take up unsent alerts, and answer each press once for all automations."""
    start_task(hass, async_get_outbox(hass), "outbox")
    hass.bus.async_listen(_EVENT_PRESSED, partial(_on_press, hass), _has_action)


ACTIONS = (Action("send_alert", _send_alert, SCHEMA),)
