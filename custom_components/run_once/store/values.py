"""Large values, such as a loop's list, stored once and shared between rows.

A row lists the digests of its values, so no count of uses can go wrong. Values are
added and removed under the write lock, like the rows.
"""

from collections.abc import Mapping, MutableMapping
from itertools import batched
from typing import Any

from sqlalchemy import Connection, bindparam, select

from ..core.model.saved import Saved
from .errors import StoreError, StoreProblem
from .json_records import dumps, dumps_spaced
from .schema import letters, operations, saved_values

_c = saved_values.c
_TEXT = select(_c.body).where(_c.digest == bindparam("digest"))
_PRESENT = select(_c.digest).where(_c.digest == bindparam("digest"))
_INSERT = saved_values.insert()
_CHUNK = 500


class MissingValueError(StoreError):
    """A row refers to a value that is gone."""

    def __init__(self) -> None:
        """Report damage. A reader tries again, in case the row has just changed."""
        super().__init__(StoreProblem.DAMAGED, "A saved value is missing")


class LargeValues:
    """Reads and writes large values inside a transaction."""

    def __init__(
        self, connection: Connection, recent: MutableMapping[str, Saved]
    ) -> None:
        """Take the cache of values, which never go stale."""
        self._connection = connection
        self._recent = recent
        self._present: set[str] = set()
        self._of_rows: dict[str, set[str]] = {}
        self._written: dict[str, Saved] = {}
        # Some row has stopped referring to a value.
        self.freed = False

    def fetch(self, digest: str) -> Saved:
        """Return the value that a row refers to."""
        if (saved := self._recent.get(digest)) is None:
            if (text := self._connection.scalar(_TEXT, {"digest": digest})) is None:
                raise MissingValueError
            if (saved := Saved.of(text)).digest != digest:
                raise ValueError("A saved value has changed")
            self._recent[digest] = saved
        return saved

    def note_row(self, row_id: str, digests: str | None) -> None:
        """Remember which values a stored row has."""
        if digests is not None:
            self._of_rows[row_id] = set(digests.split())
            self._present |= self._of_rows[row_id]

    def forget_row(self, row_id: str) -> None:
        """Note that a row is being deleted."""
        self.freed |= row_id in self._of_rows

    def columns(
        self, row_id: str, record: Any, *, spaced: bool = False
    ) -> dict[str, str | None]:
        """Store a record's large values, and return the columns that hold the rest."""
        large: dict[str, Saved] = {}
        body = dumps_spaced(record, large) if spaced else dumps(record, large)
        self.freed |= bool(self._of_rows.get(row_id, set()) - large.keys())
        for digest in large.keys() - self._present:
            saved = self._recent[digest] = large[digest]
            if self._connection.scalar(_PRESENT, {"digest": digest}) is None:
                self._connection.execute(
                    _INSERT, {"digest": digest, "body": saved.text}
                )
        self._written |= large
        digests = " ".join(large) or None
        self.note_row(row_id, digests)
        return {"digests": digests, "body": body}

    def size_of(self, columns: Mapping[str, str]) -> int:
        """Return the bytes of what `columns` gave, with those of its large values."""
        digests = (columns["digests"] or "").split()
        texts = [columns["body"], *(self._written[digest].text for digest in digests)]
        return sum(len(text.encode()) for text in texts)

    def drop_unused(self) -> None:
        """Remove the values that no row refers to."""
        scalars = self._connection.scalars
        unused = set(scalars(select(_c.digest)))
        for table in (operations, letters) if unused else ():
            column = table.c.digests
            for digests in scalars(select(column).where(column.is_not(None))):
                unused.difference_update(digests.split())
        self._present -= unused
        for chunk in batched(unused, _CHUNK, strict=False):
            self._connection.execute(saved_values.delete().where(_c.digest.in_(chunk)))
