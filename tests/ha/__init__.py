"""Tests inside the pytest plugin's Home Assistant, the oldest that is supported."""
