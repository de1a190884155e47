"""Reading the database's rows for an export, and writing them for an import."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, Table, func, select, true

from ..database.connection import Database
from ..database.schema import revision_of
from ..database.tables import ERASED, facts, metadata, people
from .parts import ROWS_IN_A_PART, Rows

# Each comes after those that it points to. Facts are about one database, so they don't move.
_TABLES = [table for table in metadata.sorted_tables if table is not facts]
# The id of the import that filled the database.
IMPORT = "import"


def facts_of(database: Database) -> dict[str, str] | None:
    """None if it has no tables yet. It makes no file."""

    def read(db: Connection) -> dict[str, str] | None:
        return {x.name: x.value for x in db.execute(select(facts))} if revision_of(db) else None

    is_missing = database.is_sqlite and not Path(database.url.database or "").expanduser().exists()
    return None if is_missing else database.read(read)


def _own(table: Table) -> ColumnElement[bool]:
    """All rows but the one that every database is made with."""
    return table.c.id != ERASED if table is people else true()


def has_rows(db: Connection) -> bool:
    return any(db.scalar(select(select(table).where(_own(table)).exists())) for table in _TABLES)


def read_rows(db: Connection) -> Iterator[Rows]:
    for table in _TABLES:
        # An app then comes before its guests.
        query = select(table).where(_own(table)).order_by(*table.primary_key)
        for rows in db.execute(query.execution_options(yield_per=ROWS_IN_A_PART)).partitions():
            yield Rows(str(table.name), [str(x.name) for x in table.c], list(map(tuple, rows)))


def replace_rows(db: Connection, parts: Iterable[Rows], import_id: str) -> None:
    is_postgresql = db.dialect.name == "postgresql"
    if is_postgresql:
        # Nothing else is writing, and keeping track of all that it reads would fill the server.
        db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
    for table in (*reversed(_TABLES), facts):
        db.execute(table.delete().where(_own(table)))
    db.execute(facts.insert(), {"name": IMPORT, "value": import_id})
    for part in parts:
        rows = [dict(zip(part.columns, row, strict=True)) for row in part.rows]
        db.execute(metadata.tables[part.table].insert(), rows)
    go_on_from_highest_ids(db)


def go_on_from_highest_ids(db: Connection) -> None:
    """After rows were added with ids of their own. SQLite does this by itself."""
    for table in _TABLES if db.dialect.name == "postgresql" else ():
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            db.execute(select(func.setval(sequence, func.coalesce(func.max(column), 0) + 1, False)))
