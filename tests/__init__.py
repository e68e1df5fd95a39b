"""Tests for Run Once."""
