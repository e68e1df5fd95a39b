"""The durable store, on SQLite or PostgreSQL."""

from .errors import StoreError, StoreProblem
from .store import Store
from .transaction import Changes, Transaction

__all__ = ["Changes", "Store", "StoreError", "StoreProblem", "Transaction"]
