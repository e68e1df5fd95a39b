"""Durations as the editor writes them."""


def is_cleared(value: object) -> bool:
    """Whether a value is the zeros that the editor leaves in a cleared duration."""
    return isinstance(value, dict) and not any(value.values())
