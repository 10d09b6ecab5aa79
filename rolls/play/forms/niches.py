"""Options that matter to only some skills. A form keeps them out of sight for the rest, until asked."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..visit import Subject


@dataclass(frozen=True)
class Niche:
    suits: Callable[[Subject], bool]
    # Whole fields, and single choices as (field, value).
    fields: tuple[str, ...] = ()
    choices: tuple[tuple[str, str], ...] = ()

    @property
    def selector(self) -> str:
        """Find its controls in a form."""
        whole = (f"#div_id_{name}" for name in self.fields)
        single = (f'.chip:has([name="{name}"][value="{value}"])' for name, value in self.choices)
        return ", ".join([*whole, *single])

    def is_in(self, names: Iterable[str]) -> bool:
        return not {*self.fields, *dict(self.choices)}.isdisjoint(names)
