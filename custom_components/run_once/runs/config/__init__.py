"""Reads automations and scripts as they are written."""
