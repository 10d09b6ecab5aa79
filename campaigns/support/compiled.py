"""Caches the SQL of the few queries that every move makes, which Django is slower to write than to run."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, NoReturn, ParamSpec, TypeVar

import msgspec
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models import QuerySet, query
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL

P = ParamSpec("P")
Result = TypeVar("Result")


class compiled(Generic[P, Result]):
    """Make a function that returns a queryset return its rows. Only the SQL is cached, never a row.

    The function takes strings, integers and lists of them, and hands them untouched to `exact` and `in`
    filters. It returns models, or the tuples of `values_list`. Anything else raises `TypeError`.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, Result]]) -> None:
        self.build: Callable[..., QuerySet[Any, Result]] = build
        self._statement = lru_cache(maxsize=128)(self._compile)

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> list[Result]:
        lists: list[list[Any]] = [each if isinstance(each, list) else [each] for each in arguments]
        if named or any(type(value) not in (str, int) for values in lists for value in values):
            raise TypeError("A compiled query takes strings, integers and lists of them, by position.")
        statement = self._statement(*map(len, lists))
        return statement.run(lists) if statement else []

    def _compile(self, *lengths: int) -> "_Statement | None":
        try:
            return _Statement(self.build(*map(_StandIn, range(len(lengths)), lengths)))
        except EmptyResultSet:
            return None


class _StandIn:
    """Takes an argument's place while the SQL is written. It can go into a filter, and do nothing else."""

    def __init__(self, position: int, length: int) -> None:
        self._places = [_Place((position, index)) for index in range(length)]

    def resolve_expression(self, *args: Any, **kwargs: Any) -> Any:
        return RawSQL(", ".join(["%s"] * len(self._places)), self._places) if self._places else []

    def _refuse(self, *args: Any) -> NoReturn:
        raise TypeError("A compiled query can't look at its arguments.")

    __bool__ = __eq__ = __hash__ = __repr__ = _refuse


class _Place(tuple[int, int]):
    """Where a value is among the arguments."""


class _Statement:
    def __init__(self, rows: Any) -> None:
        _refuse_unless_plain(rows)
        self.compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        columns = [column for column, _, _ in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        for place, column in enumerate(columns):
            if isinstance(column.output_field, models.JSONField):
                self.converters[place] = [_from_json], column
        self.make = tuple if rows.query.selected else _model_maker(self.compiler.klass_info, columns)

    def run(self, lists: list[list[Any]]) -> list[Any]:
        params = [lists[each[0]][each[1]] if isinstance(each, _Place) else each for each in self.params]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        return list(map(self.make, self.compiler.apply_converters(rows, self.converters)))


def _from_json(text: str | None, column: Any, database: Any) -> Any:
    """Decode with msgspec, which is several times as fast as the field, but refuses some odd values."""
    try:
        return None if text is None else msgspec.json.decode(text)
    except msgspec.DecodeError:
        return column.output_field.from_db_value(text, column, database)


def _model_maker(info: dict[str, Any], columns: list[Any]) -> Callable[[Any], Any]:
    """Make models as unpickling does, without `__init__`, which takes longer than the query."""
    model, own = info["model"], slice(info["select_fields"][0], info["select_fields"][-1] + 1)
    names = [column.target.attname for column in columns[own]]
    key = own.start + names.index(model._meta.pk.attname)
    related = [(each, _model_maker(each, columns)) for each in info.get("related_klass_infos", [])]

    def make(row: Any) -> Any:
        if row[key] is None:
            return None
        instance, state = model.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        instance.__dict__.update(zip(names, row[own], strict=True), _state=state)
        for relation, make_other in related:
            relation["local_setter"](instance, other := make_other(row))
            if other is not None:
                relation["remote_setter"](other, instance)
        return instance

    return make


def _refuse_unless_plain(rows: Any) -> None:
    if rows._iterable_class not in (query.ModelIterable, query.ValuesListIterable):
        raise TypeError("A compiled query returns models or tuples.")
    if rows.query.annotations or rows.query.extra or rows.query.combinator or rows._prefetch_related_lookups:
        raise TypeError("A compiled query can't annotate, combine or prefetch.")
    for lookup in rows.query.where.leaves():
        # Other columns and lookups convert their values first, and a time would stay in the cached SQL.
        column = getattr(lookup.lhs.field, "target_field", lookup.lhs.field)
        is_plain = isinstance(column, models.CharField | models.IntegerField | models.BooleanField)
        if not is_plain or lookup.lookup_name not in ("exact", "in", "isnull") or lookup.contains_subquery:
            raise TypeError("A compiled query filters by `exact` and `in`, on text, integers and booleans.")
