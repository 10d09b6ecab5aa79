"""A table's rows in a PostgreSQL script: a COPY statement, a line for each row, and an end mark."""

import re
from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import IO

from django.db import connection

# `pg_dump` puts the schema before the table, and quotes only the names that need it.
START = re.compile(rb'COPY (?:.+\.)?"?(?P<table>[^."]+)"? \((?P<columns>.*)\) FROM stdin;\s*')
END = b"\\."


def write(table: str, file: IO[bytes]) -> None:
    with connection.cursor() as cursor, connection.wrap_database_errors:
        columns = connection.introspection.get_table_description(cursor, table)
        target = _target(table, [column.name for column in columns])
        file.write(f"COPY {target} FROM stdin;\n".encode())
        with cursor.copy(f"COPY {target} TO STDOUT") as rows:
            file.writelines(rows)
        file.write(END + b"\n")


def load(tables: Collection[str], file: IO[bytes]) -> set[str]:
    """Load the script's COPY blocks for these tables, and skip everything else. Return the tables found."""
    found = set()
    for start in filter(None, map(START.fullmatch, file)):
        table = start["table"].decode(errors="replace")
        if table in tables:
            rows = takewhile(lambda line: line.rstrip(b"\r\n") != END, file)
            _copy_in(_target(table, re.findall(r"\w+", start["columns"].decode())), rows)
            found.add(table)
    return found


def _copy_in(target: str, rows: Iterable[bytes]) -> None:
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {target} FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write(row)


def _target(table: str, columns: Iterable[str]) -> str:
    quote = connection.ops.quote_name
    return f"{quote(table)} ({', '.join(map(quote, columns))})"
