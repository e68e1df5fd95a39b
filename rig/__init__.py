"""Real processes on loopback, for the tests, the demo and the benchmark."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
VENVS = CHECKOUT / ".venvs"
LOOPBACK = "127.0.0.1"
