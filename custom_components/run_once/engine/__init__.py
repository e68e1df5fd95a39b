"""Runs the rules against the store, on behalf of Home Assistant's runs."""

from .engine import DATA_ENGINE, Engine, RunOnceConfigEntry

__all__ = ["DATA_ENGINE", "Engine", "RunOnceConfigEntry"]
