"""Triggers that remember something for each automation."""

from typing import Any, override

from homeassistant.core import CALLBACK_TYPE
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.trigger import Trigger, TriggerAction


class OwnedTrigger(Trigger):
    """A trigger that knows which automation it starts, if it starts one."""

    _automation: Entity | None = None
    _owner: str | None = None

    @override
    async def async_attach_action(
        self, action: TriggerAction, *args: Any, **kwargs: Any
    ) -> CALLBACK_TYPE:
        """Note the owner. Home Assistant tells a trigger only of its method."""
        if isinstance(entity := getattr(action, "__self__", None), Entity):
            self._automation = entity
            self._owner = entity.unique_id or entity.entity_id
        return await super().async_attach_action(action, *args, **kwargs)
