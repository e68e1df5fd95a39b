"""Run the few statements that every claim needs straight on the driver.

SQLAlchemy still writes their SQL, once. Its work for each execution, and a new
cursor's, would cost more than the statements themselves.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection
from sqlalchemy.exc import DBAPIError

type Values = Mapping[str, Any]
type Statement = ClauseElement | str


def _prepare(connection: Connection, statement: Statement) -> tuple[Any, str, bool]:
    """Return a statement's own cursor, its SQL, and whether it returns rows."""
    if not isinstance(statement, str):
        statement = str(statement.compile(dialect=connection.dialect))
    return connection.connection.cursor(), statement, "SELECT" in statement


def execute(
    connection: Connection, statement: Statement, *values: Values
) -> Sequence[Any]:
    """Run a constant statement once for each set of values, and return its rows."""
    try:
        if (prepared := connection.info.get(statement)) is None:
            prepared = connection.info[statement] = _prepare(connection, statement)
        cursor, sql, has_rows = prepared
        if len(values) > 1:
            cursor.executemany(sql, values)
            return ()
        cursor.execute(sql, *values)
        if sql.startswith("BEGIN") and has_rows:
            cursor.nextset()
        rows: Sequence[Any] = cursor.fetchall() if has_rows else ()
    except connection.dialect.loaded_dbapi.Error as err:
        # As SQLAlchemy would raise it, so that callers meet one kind of error.
        dialect = connection.dialect
        lost = dialect.is_disconnect(err, connection.connection, None)
        raise DBAPIError.instance(
            None, None, err, dialect.loaded_dbapi.Error, connection_invalidated=lost
        ) from None
    return rows
