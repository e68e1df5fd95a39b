"""Find where a duplicate begins, from stored traces and refused deliveries."""

from .report import diagnose

__all__ = ["diagnose"]
