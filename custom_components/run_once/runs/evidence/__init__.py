"""Gathers what a call did: its targets, errors, log records and answers."""
