"""Watch how every automation's runs end, and say what needs a person."""

from .report import diagnose, house_findings
from .watcher import DATA_WATCHER, Watcher

__all__ = ["DATA_WATCHER", "Watcher", "diagnose", "house_findings"]
