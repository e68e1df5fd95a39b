"""Print the benchmark's figures, and judge those that have a target."""

import sys

# The figures of this process that have missed their targets.
missed: list[str] = []


def say(text: str) -> None:
    """Print a line at once."""
    sys.stdout.write(f"{text}\n")
    sys.stdout.flush()


def report(
    what: str,
    value: float,
    unit: str = "",
    *,
    at_most: float = float("inf"),
    at_least: float = float("-inf"),
) -> None:
    """Print one figure. If the figure is outside its limits, the benchmark fails."""
    limits = {"at most": at_most, "at least": at_least}
    target = " and ".join(
        f"{words} {limit:g}{unit}"
        for words, limit in limits.items()
        if abs(limit) != float("inf")
    )
    if not at_least <= value <= at_most:
        missed.append(what)
        target += "  MISSED"
    figure = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    say(f"  {what:<58} {figure + unit:<14} {target}".rstrip())
