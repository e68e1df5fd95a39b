"""Gives each change of a thing's state a key of its own, as in open, shut, open.

This comes before the run, since a report that the conditions decline is a change too.
"""

from secrets import token_hex
from typing import Any

from lru import LRU

from ...core.model.keys import digest
from ...core.model.ledger import Ledger
from ...core.model.records import Latest
from ...core.rules.reported_states import after_report
from ...engine.storage.access import Access
from ...store import StoreError

_MOST_THINGS = 10_000


class ReportedStates:
    """Keeps each thing's latest report in the store, and in memory for an outage."""

    def __init__(self) -> None:
        """Begin with no reports."""
        # Each thing's record, and whether the store has it.
        self._recent: LRU[str, tuple[Latest, bool]] = LRU(_MOST_THINGS)

    async def keyed(self, access: Access, variables: dict[str, Any]) -> dict[str, Any]:
        """Return the variables of a trigger that has a `thing`, with its whole key."""
        name = f"state {digest((variables['webhook_id'], variables['thing']))}"
        content, token = digest(variables["key"]), token_hex(8)
        known, stored = self._recent.get(name) or (None, True)

        def note(ledger: Ledger) -> Latest:
            before = ledger.latest(name)
            latest = before if stored else known
            if (
                new := after_report(latest, name, content, token, ledger.now)
            ) != before:
                ledger.save_latest(new)
            return new

        try:
            latest, saved = await access.write(note), True
        except StoreError:
            # With nothing to compare it with, the report counts as a change.
            known, _ = self._recent.get(name) or (Latest(name, "", "", 0), False)
            latest, saved = after_report(known, name, content, token, 0), False
        self._recent[name] = latest, saved
        if not (change := latest.idempotency_key):
            return variables
        return variables | {"key": [*variables["key"], change], "former_key": None}
