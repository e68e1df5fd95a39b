"""Send several prepared statements to PostgreSQL in one round trip.

This uses libpq's pipeline mode through the driver's lower layer. The driver's own
`pipeline` sends each statement by itself, which on a nearby server saves little.
Only a PostgreSQL connection imports this module, since it needs the driver.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from psycopg import OperationalError, adapt, errors, generators
from psycopg.abc import PQGen, Transformer
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGresult
from sqlalchemy import Connection

from .prepared import Call, Rows, Statement


class _Prepared(NamedTuple):
    name: bytes
    parameters: Sequence[str]
    transformer: Transformer


class Pipeline:
    """A runner. After an error, its connection is only good for closing."""

    def __init__(self, connection: Connection) -> None:
        """Wrap an open connection."""
        driver: Any = connection.connection.driver_connection
        self._driver, self._libpq = driver, driver.pgconn
        dialect: Any = type(connection.dialect)
        self._dialect = dialect(paramstyle="numeric_dollar")
        self._prepared: dict[Statement, _Prepared] = {}

    def __call__(self, calls: Sequence[Call]) -> list[Rows]:
        """Run the statements. The server skips all that follow one that fails."""
        self._libpq.enter_pipeline_mode()
        known = len(self._prepared)
        statements = [self._prepare(statement) for statement, _ in calls]
        for statement, (_, values) in zip(statements, calls, strict=True):
            row = [values[name] for name in statement.parameters]
            dumped = statement.transformer.dump_sequence(
                row, [adapt.PyFormat.TEXT] * len(row)
            )
            self._libpq.send_query_prepared(statement.name, dumped)
        self._libpq.pipeline_sync()
        prepares = len(self._prepared) - known
        results = self._driver.wait(self._exchange(prepares + len(calls)))
        self._libpq.exit_pipeline_mode()
        return [
            _rows(result, statement.transformer)
            for statement, result in zip(statements, results[prepares:], strict=True)
        ]

    def _prepare(self, statement: Statement) -> _Prepared:
        if (prepared := self._prepared.get(statement)) is None:
            compiled: Any = statement
            if not isinstance(statement, str):
                compiled = statement.compile(dialect=self._dialect)
            prepared = self._prepared[statement] = _Prepared(
                f"run_once_{len(self._prepared)}".encode(),
                getattr(compiled, "positiontup", ()),
                adapt.Transformer(self._driver),
            )
            self._libpq.send_prepare(prepared.name, str(compiled).encode())
        return prepared

    def _exchange(self, count: int) -> PQGen[list[PGresult]]:
        """Send what is queued, and return so many results, all of them good."""
        yield from generators.send(self._libpq)
        results: list[PGresult] = []
        # On past an error, or a connection that has died would still seem alive.
        for _ in range(count + 1):
            results += yield from generators.fetch_many(self._libpq)
        for result in results:
            if result.status == ExecStatus.FATAL_ERROR:
                raise errors.error_from_result(result)
        if not results or results.pop().status != ExecStatus.PIPELINE_SYNC:
            raise OperationalError("The server did not answer every statement")
        return results


def _rows(result: PGresult, transformer: Transformer) -> Rows:
    if not result.ntuples:
        return ()
    transformer.set_pgresult(result)
    return transformer.load_rows(0, result.ntuples, tuple)
