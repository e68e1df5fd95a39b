"""Gives each run of a test the same random numbers, ids and machine."""

from importlib import import_module
from itertools import count
from pkgutil import walk_packages
from random import Random

import pytest

from custom_components import run_once
from custom_components.run_once.engine import clock
from custom_components.run_once.store import transaction
from homeassistant.helpers import event, update_coordinator
from homeassistant.util.ulid import bytes_to_ulid

_PRODUCT = [
    import_module(module.name)
    for module in walk_packages(run_once.__path__, f"{run_once.__name__}.")
]


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """Fix the delays of retries, the moments of timers, and the order of our ids."""
    monkeypatch.setattr(transaction, "random", Random(0))
    for module in (event, update_coordinator):
        monkeypatch.setattr(module, "randint", Random(0).randint)
    luck, numbers = Random(0), count(1)

    def ulid_now():
        return bytes_to_ulid(next(numbers).to_bytes(6) + luck.randbytes(10))

    def token_hex(size=32):
        return luck.randbytes(size).hex()

    for module in _PRODUCT:
        for steady in (ulid_now, token_hex):
            if steady.__name__ in vars(module):
                monkeypatch.setattr(module, steady.__name__, steady)
    # Whether the machine that runs the tests has a time server.
    monkeypatch.setattr(clock, "is_synchronised", lambda: False)
