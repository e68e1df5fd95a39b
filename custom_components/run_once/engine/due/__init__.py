"""Starts work when its time has come: resumes, resends and takeovers."""
