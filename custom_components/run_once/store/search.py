"""Search by a part of a key or of an error, alike on both databases."""

from sqlalchemy import ColumnElement, Table

from ..core.model.keys import Key


def _comparable(text: str) -> str:
    # SQLite ignores the case of English letters only, and PostgreSQL stores no NUL.
    return text.casefold().replace("\0", " ").encode(errors="replace").decode()


def words(key: Key | None, error: str | None) -> str:
    """Return what the `words` column of a record holds."""
    parts = (key,) if isinstance(key, str) else key or ()
    return _comparable(" ".join(filter(None, (*parts, error))))


def mentions(table: Table, text: str) -> ColumnElement[bool]:
    """Return the condition that a row has this text. `%` and `_` are only text."""
    return table.c.words.contains(_comparable(text), autoescape=True)
