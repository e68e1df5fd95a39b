"""Run the few statements that every claim needs straight on the driver.

SQLAlchemy still writes their SQL, once. Its work for each execution, and a new
cursor's, would cost more than the statements themselves.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection
from sqlalchemy.exc import DBAPIError

type Statement = ClauseElement | str
type Call = tuple[Statement, Mapping[str, Any]]
type Rows = Sequence[Any]
type Runner = Callable[[Sequence[Call]], list[Rows]]

# Where a connection's `info` has its runner.
RUNNER = "runner"


def execute(connection: Connection, *calls: Call) -> list[Rows]:
    """Run constant statements in order, and return the rows of each."""
    runner: Runner = connection.info[RUNNER]
    try:
        return runner(calls) if calls else []
    except connection.dialect.loaded_dbapi.Error as err:
        # As SQLAlchemy would raise it, so that callers meet one kind of error.
        dialect = connection.dialect
        lost = dialect.is_disconnect(err, connection.connection, None)
        raise DBAPIError.instance(
            None, None, err, dialect.loaded_dbapi.Error, connection_invalidated=lost
        ) from None


def one_by_one(connection: Connection) -> Runner:
    """Return the runner for a database that no network separates from us."""
    dialect, cursor = connection.dialect, connection.connection.cursor()
    compiled: dict[Statement, str] = {}

    def run(calls: Sequence[Call]) -> list[Rows]:
        answers: list[Rows] = []
        for statement, values in calls:
            if not isinstance(statement, str) and statement not in compiled:
                compiled[statement] = str(statement.compile(dialect=dialect))
            cursor.execute(compiled.get(statement, statement), values)
            answers.append(cursor.fetchall())
        return answers

    return run
