"""The durable store, on SQLite or PostgreSQL."""

from .changes import Changes
from .errors import StoreError, StoreProblem
from .store import Store
from .transaction import Transaction

__all__ = ["Changes", "Store", "StoreError", "StoreProblem", "Transaction"]
