"""Serves the webhook addresses, and answers with what became of each claim.

Home Assistant's own webhooks answer 200 whatever happens, so this has its own view.
"""

import asyncio
from ipaddress import ip_address
from typing import Any

from aiohttp import web

from homeassistant.core import Context, CoreState, HomeAssistant
from homeassistant.exceptions import TemplateError
from homeassistant.helpers.http import HomeAssistantView
from homeassistant.helpers.network import is_cloud_connection
from homeassistant.util import dt as dt_util
from homeassistant.util.aiohttp import MockRequest
from homeassistant.util.network import is_local

from ...const import DOMAIN, LOGGER
from ...engine import DATA_ENGINE
from ...runs.gate.redelivery import why_no_claim
from . import replies
from .addresses import PATH
from .cloud import receive_from_cloud
from .cloud_handlers import CloudHandlers
from .delivery import WebhookDelivery, open_delivery
from .handshakes import unsigned_handshake
from .receiving import Received, Receiver
from .registry import ListenerRole, WebhookListener, async_get_registry
from .replies import RefusalError, Reply
from .states import ReportedStates

# Most senders hang up at 30 s. The run goes on, and makes their retry a duplicate.
_CLAIM_TIME = 25
# Anybody who knows an address can cause a refusal, and must not fill the log so.
_LOG_INTERVAL = 3600


def _is_local(hass: HomeAssistant, request: web.Request | MockRequest) -> bool:
    try:
        address = ip_address(request.remote or "")
    except ValueError:
        return False
    return is_local(address) and not is_cloud_connection(hass)


def _deciding(listeners: list[WebhookListener]) -> list[WebhookListener]:
    """Return the listeners on which the answer depends."""
    automations = [it for it in listeners if it.role is ListenerRole.AUTOMATION]
    return automations or [it for it in listeners if it.role is ListenerRole.OTHER]


class WebhookView(HomeAssistantView):
    """Answers once the claim is stored, without waiting for the run's end."""

    url = f"{PATH}/{{webhook_id}}"
    name = f"api:{DOMAIN}:webhook"
    requires_auth = False
    cors_allowed = True

    def __init__(self, hass: HomeAssistant) -> None:
        """Serve the triggers of a Home Assistant."""
        self._hass = hass
        self._registry = async_get_registry(hass)
        self._receiver = Receiver()
        self._states = ReportedStates()
        self._quiet_until: dict[tuple[str, str], float] = {}

    async def post(self, request: web.Request, webhook_id: str) -> web.Response:
        """Take an event, or a sender's test of the address."""
        try:
            reply = await self._reply(request, webhook_id)
        except RefusalError as err:
            reply = err.reply
            self._log(request, webhook_id, reply)
        return reply.response()

    put = get = head = post

    def _log(self, request: web.Request, webhook_id: str, reply: Reply) -> None:
        """Report a refusal, which leaves neither a trace nor a letter."""
        last = self._registry.last[webhook_id]
        last.refused_at, last.refusal = dt_util.utcnow(), reply.outcome
        now, kind = self._hass.loop.time(), (webhook_id, reply.outcome)
        if now >= self._quiet_until.get(kind, now):
            self._quiet_until[kind] = now + _LOG_INTERVAL
            listeners = _deciding(self._registry.at(webhook_id, local=True))
            LOGGER.warning(
                "The webhook of %s refused %s: %s. Repeats are not logged for an hour",
                ", ".join(it.owner for it in listeners) or "an automation",
                request.remote or "a sender through the cloud",
                reply.message,
            )

    async def _reply(
        self, request: web.Request | MockRequest, webhook_id: str
    ) -> Reply:
        if self._hass.state is not CoreState.running:
            return replies.STARTING
        registry, local = self._registry, _is_local(self._hass, request)
        if not _deciding(registry.at(webhook_id, local=local)):
            if await registry.async_is_away(webhook_id, local=local):
                return replies.OFF
            if _deciding(registry.at(webhook_id, local=True)):
                raise RefusalError(replies.UNKNOWN)
            return replies.UNKNOWN

        if isinstance(request, MockRequest):
            received = await receive_from_cloud(self._hass, request, webhook_id)
        else:
            received = await self._receiver.receive(request)
        return unsigned_handshake(received) or await self._take(
            received, webhook_id, local=local
        )

    async def _take(self, request: Received, webhook_id: str, *, local: bool) -> Reply:
        """Give an event to the triggers whose secret it proves."""
        listeners = self._registry.at(webhook_id, local=local)
        if not (deciding := _deciding(listeners)):
            return replies.OFF
        delivery = await self._hass.async_add_executor_job(
            open_delivery, request, listeners, deciding
        )
        if isinstance(delivery, Reply):
            return delivery
        self._registry.last[webhook_id].taken_at = dt_util.utcnow()
        # The event has been read, and must act even if its sender hangs up now.
        handing_out = self._hass.async_create_background_task(
            self._hand_out(delivery, deciding, webhook_id, local=local),
            f"{DOMAIN} webhook",
        )
        return await asyncio.shield(handing_out)

    async def _hand_out(
        self,
        delivery: WebhookDelivery,
        deciding: list[WebhookListener],
        webhook_id: str,
        *,
        local: bool,
    ) -> Reply:
        """Start the triggers' runs, and return the one reply for all of them."""
        registry, access = self._registry, self._hass.data[DATA_ENGINE].access
        for listener, variables in delivery.variables.items():
            if "thing" in variables:
                delivery.variables[listener] = await self._states.keyed(
                    access, variables
                )
        # A reload may have come meanwhile, and its new triggers have not been checked.
        present = registry.at(webhook_id, local=local)
        missed = _deciding(present) != deciding or registry.is_reloading(
            webhook_id, local=local
        )
        answers = await asyncio.gather(
            *(
                self._deliver(listener, variables)
                for listener, variables in delivery.variables.items()
                if listener in present
            )
        )
        reply = replies.combined([*answers, replies.OFF] if missed else answers)
        if (sender := delivery.sender) is None:
            return reply
        return reply.with_receipt(sender.receipt, needs_200=sender.needs_200)

    async def _deliver(
        self, listener: WebhookListener, variables: dict[str, Any]
    ) -> Reply:
        engine, context = self._hass.data[DATA_ENGINE], Context()
        with engine.claims.expect(context) as answer:
            try:
                run = listener.run_action(variables, "webhook", context)
            except TemplateError as err:
                if listener.role is ListenerRole.EDITOR:
                    return replies.DECLINED
                LOGGER.error("A webhook trigger's variables raised %s", type(err))
                return replies.FAILED
            if listener.role is not ListenerRole.AUTOMATION:
                # No claim can follow, and any other reply goes before this one.
                return replies.DECLINED
            # Unlike an await of the run, this leaves it alone if the sender hangs up.
            await asyncio.wait(
                (answer, run), timeout=_CLAIM_TIME, return_when=asyncio.FIRST_COMPLETED
            )
        if answer.done():
            by_default = answer.result().key == tuple(variables["key"] or ())
            is_state = by_default and "thing" in variables
            return replies.of_answer(answer.result(), is_state=is_state)
        # A run that was cut off can look like one that declined.
        if listener not in self._registry.listeners:
            return replies.OFF
        if not run.done() or run.cancelled():
            return replies.BUSY
        reply = replies.of_blocked(why_no_claim(run.get_context()))
        store_down = engine.access.problem is not None
        return replies.STORE_DOWN if reply is replies.FAILED and store_down else reply


async def async_setup_webhooks(hass: HomeAssistant) -> None:
    """Serve the webhooks at our own address, and to Home Assistant Cloud."""
    hass.http.register_view(view := WebhookView(hass))
    await CloudHandlers(hass, view.post).async_start()
