"""Sees each step of a run, and holds, skips or changes the step."""
