"""Tells a person of dead letters: by an alert, a notification or a fallback script."""

from .fallbacks import Fallbacks
from .notifications import Notifications
from .trigger import TRIGGERS

__all__ = ["TRIGGERS", "Fallbacks", "Notifications"]
