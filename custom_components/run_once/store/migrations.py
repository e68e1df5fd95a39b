"""Create the schema, or bring an older schema up to date."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, select

from . import schema, version_1, version_2
from .errors import StoreError, StoreProblem

if TYPE_CHECKING:
    from .transaction import Transaction

_VERSION = schema.counters.c.name == "schema_version"


# The step from each version to the next.
MIGRATIONS: dict[int, Callable[[Transaction], None]] = {
    1: version_1.upgrade,
    2: version_2.upgrade,
}


def check_version(connection: Connection) -> int | None:
    """Return the stored schema version, and refuse a version that is too new."""
    query = select(schema.counters.c.value).where(_VERSION)
    version: int | None = connection.scalar(query)
    if version is not None and version > schema.VERSION:
        raise StoreError(
            StoreProblem.NEWER,
            f"Its schema is version {version}, and this release knows {schema.VERSION}",
        )
    return version


def stored_version(connection: Connection) -> int | None:
    """Return the schema's version, none if there is no schema. Writes nothing."""
    tables = set(inspect(connection).get_table_names()) & set(schema.metadata.tables)
    if not tables:
        return None
    version = check_version(connection) if schema.counters.name in tables else None
    if version is None or (
        version == schema.VERSION and len(tables) < len(schema.metadata.tables)
    ):
        raise StoreError(StoreProblem.DAMAGED, "A part of its schema is missing")
    return version


def migrate(tx: Transaction) -> None:
    """Make the schema current. The caller holds the write lock."""
    connection = tx.connection
    version = stored_version(connection)
    if version is None:
        schema.metadata.create_all(connection)
        connection.execute(
            schema.counters.insert(),
            [
                {"name": "schema_version", "value": schema.VERSION},
                {"name": "duplicates", "value": 0},
                {"name": "recoveries", "value": 0},
            ],
        )
        return
    for step in range(version, schema.VERSION):
        MIGRATIONS[step](tx)
        connection.execute(
            schema.counters.update().where(_VERSION).values(value=step + 1)
        )
