"""Search the history and the letters, alike on both databases.

A row's `words` hold its texts without case or accents. Names are not among them, since
people rename things: the caller says which scopes and `targets` have a fitting name.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
import re
from typing import TYPE_CHECKING, Any
from unicodedata import combining, normalize

from sqlalchemy import ColumnElement, Table, select

from ..core.catalog.step_names import name_of, targets_of
from ..core.model.history import StepRecord
from ..core.model.keys import Key

if TYPE_CHECKING:
    from .transaction import Transaction

_ENTITY_ID = re.compile(r"[a-z_]+\.[a-z0-9_]+")


def comparable(text: str) -> str:
    """Return a text without case and accents, and with single spaces."""
    if not text.isascii():
        text = "".join(part for part in normalize("NFKD", text) if not combining(part))
    # PostgreSQL stores no NUL, and neither database half of a surrogate pair.
    text = " ".join(text.casefold().replace("\0", " ").split())
    return text.encode(errors="replace").decode()


def search_columns(
    key: Key | None, trigger: str, steps: Sequence[StepRecord], *more: str | None
) -> dict[str, Any]:
    """Return the columns `words` and `targets` of a record."""
    named = {
        *trigger.split(": ", 1),
        *(target for step in steps for target in targets_of(step)),
    }
    ids = set(filter(_ENTITY_ID.fullmatch, named))
    texts: Iterable[str | None] = (
        *((key,) if isinstance(key, str) else key or ()),
        trigger,
        *sorted(name for name in named - ids if name not in trigger),
        *(text for step in steps for text in (name_of(step), step.error)),
        *more,
    )
    words = " ".join(dict.fromkeys(filter(None, texts)))
    return {"words": comparable(words), "targets": " ".join(sorted(ids))}


def subjects(tx: Transaction, table: Table) -> tuple[set[str], set[str]]:
    """Return the different scopes and the different `targets` of a table's rows."""
    rows = tx.connection.execute(select(table.c.scope, table.c.targets).distinct())
    found = rows.all()
    return {row.scope for row in found}, {row.targets for row in found}


@dataclass(frozen=True, slots=True)
class Search:
    """A text to look for, and the scopes and `targets` whose names have that text."""

    text: str
    scopes: Collection[str] = ()
    targets: Collection[str] = ()

    def condition(self, table: Table) -> ColumnElement[bool]:
        """Return the condition that a row is found. `%` and `_` are only text."""
        c = table.c
        has_text = c.words.contains(comparable(self.text), autoescape=True)
        return c.scope.in_(self.scopes) | c.targets.in_(self.targets) | has_text
