"""Run the few statements that every claim needs straight on the driver.

SQLAlchemy still writes their SQL, once. Its work for each execution would cost
more than the statements themselves.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect
from sqlalchemy.exc import DBAPIError

type Values = Mapping[str, Any]


@lru_cache(maxsize=128)
def _sql(statement: ClauseElement, dialect: Dialect) -> str:
    return str(statement.compile(dialect=dialect))


def execute(
    connection: Connection, statement: ClauseElement | str, *values: Values
) -> Sequence[Any]:
    """Run a statement once for each set of values, and return its rows as tuples."""
    dialect = connection.dialect
    sql = statement if isinstance(statement, str) else _sql(statement, dialect)
    driver: Any = connection.connection.driver_connection
    try:
        cursor = driver.cursor()
        if len(values) > 1:
            cursor.executemany(sql, values)
            return ()
        cursor.execute(sql, *values)
        rows: Sequence[Any] = cursor.fetchall() if sql.startswith("SELECT") else ()
    except dialect.loaded_dbapi.Error as err:
        # As SQLAlchemy would raise it, so that callers meet one kind of error.
        lost = dialect.is_disconnect(err, driver, None)
        raise DBAPIError.instance(
            None, None, err, dialect.loaded_dbapi.Error, connection_invalidated=lost
        ) from None
    return rows
