"""Sees the runs of every automation, and has no means to hold or change any."""
