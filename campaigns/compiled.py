"""For the queries of every roll, whose SQL takes Django longer to write than the database to answer."""

from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet, query
from django.http import Http404

P = ParamSpec("P")
Row = TypeVar("Row")
# Stand-ins for integer arguments start here: far from any constant in a query, and within any integer key.
_UNLIKELY = 2_000_000_000


def compiled(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Make a function that returns a queryset return its rows. Only the SQL is kept: every call runs it.

    `build` is called with stand-ins, once for each shape of its positional arguments, which may be strings,
    integers, booleans, None, and lists and dataclasses of those. It may test them for truth, and must
    otherwise hand them to filters as they are. It must depend on nothing else, such as the time.
    It returns models, with `select_related` if need be, or the tuples of `values_list`.
    """

    @lru_cache(maxsize=128)
    def statement_for(shape: Hashable) -> _Statement | None:
        stand_ins: list[str | int] = []
        try:
            return _Statement(build(*_fill(shape, stand_ins)), stand_ins)  # type: ignore[call-arg]
        except EmptyResultSet:
            return None

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        values: list[str | int] = []
        statement = statement_for(_shape(arguments, values))
        return statement.run(values) if statement else []

    return run  # type: ignore[return-value]


def first_or_404(rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def _shape(argument: Any, values: list[str | int]) -> Any:
    """What the SQL may depend on. The rest of the argument goes into `values`."""
    if argument is None or isinstance(argument, bool) or argument in ("", 0):
        return (type(argument), argument)
    if isinstance(argument, str | int):
        values.append(argument)
        return str if isinstance(argument, str) else int
    parts = (
        [getattr(argument, each.name) for each in fields(argument)] if is_dataclass(argument) else argument
    )
    return (type(argument), tuple([_shape(part, values) for part in parts]))


def _fill(shape: Any, stand_ins: list[str | int]) -> Any:
    """An argument of that shape."""
    if shape in (str, int):
        stand_ins.append(f"\0{len(stand_ins)}" if shape is str else _UNLIKELY + 1000 * len(stand_ins))
        return stand_ins[-1]
    kind, content = shape
    if not isinstance(content, tuple):
        return content
    parts = [_fill(part, stand_ins) for part in content]
    return kind(parts) if kind in (list, tuple) else kind(*parts)


def _made_from_stand_in(param: Any) -> bool:
    return "\0" in param if isinstance(param, str) else isinstance(param, int) and param > _UNLIKELY // 2


class _Statement:
    def __init__(self, rows: QuerySet[Any, Any], stand_ins: list[str | int]) -> None:
        self.compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, params = self.compiler.as_sql()
        places = {stand_in: place for place, stand_in in enumerate(stand_ins)}
        self.params = [(places.get(param), param) for param in params]
        if any(_made_from_stand_in(param) for param in params if param not in places):
            raise TypeError("A compiled query must use its arguments as they are.")
        columns = [column for column, _, _ in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        self.make: Callable[[Any], Any] = tuple if rows.query.selected else self._model_maker(columns)

    def run(self, values: list[str | int]) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [param if at is None else values[at] for at, param in self.params])
            rows = cursor.fetchall()
        return list(map(self.make, self.compiler.apply_converters(rows, self.converters)))

    def _model_maker(self, columns: list[Any]) -> Callable[[Any], Any]:
        info = self.compiler.klass_info
        own = slice(info["select_fields"][0], info["select_fields"][-1] + 1)
        names = [column.target.attname for column in columns[own]]
        related = query.get_related_populators(info, self.compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[attr-defined]

        def make(row: Any) -> Any:
            instance = info["model"].from_db(DEFAULT_DB_ALIAS, names, row[own])
            for relation in related:
                relation.populate(row, instance)
            return instance

        return make
