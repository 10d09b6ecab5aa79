"""Options that matter to only some skills. For other skills, a form hides them until asked to show them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..visit import Subject


@dataclass(frozen=True)
class Niche:
    suits: Callable[[Subject], bool]
    # The controls to hide: whole fields, and single choices as (field, value).
    fields: tuple[str, ...] = ()
    choices: tuple[tuple[str, str], ...] = ()

    @property
    def selector(self) -> str:
        """A CSS selector for the option's controls."""
        whole = (f"#div_id_{name}" for name in self.fields)
        single = (f'#div_id_{name} [data-choice="{value}"]' for name, value in self.choices)
        return ", ".join([*whole, *single])

    def is_in(self, names: Iterable[str]) -> bool:
        return not {*self.fields, *dict(self.choices)}.isdisjoint(names)
