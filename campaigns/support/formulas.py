"""A weapon's damage formula, which names attributes in full, as in 1d8+Dexterity."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from campaigns.models import Attribute, Weapon

from .attribute_names import meant
from .problems import quoted


class Formula(Protocol):
    """What sheets need to know of a formula that the rules have read."""

    dice: Sequence[Any]
    bonus: int
    names: Sequence[tuple[int, str]]

    def written(self, rename: Callable[[str], str] = ...) -> str: ...


def read_formula(typed: str) -> Formula:
    """Read a formula, or raise `ValueError` with the reason."""
    reader: Callable[[str], Formula] = import_string(settings.DAMAGE_READER)
    return reader(typed)


def stored_formula(typed: str, attributes: Sequence[Attribute]) -> str:
    """Return a formula as it is stored, with "Dex" spelt out. Raise `ValueError` if it can't be."""

    def full_name(name: str) -> str:
        if attribute := attribute_called(name, attributes):
            return attribute.name
        raise ValueError(f"There is no attribute called {quoted(name)}.")

    return read_formula(typed).written(full_name)


def attribute_called(name: str, attributes: Sequence[Attribute]) -> Attribute | None:
    return next((each for each in attributes if each.name == name), None) or meant(name, attributes)


def attributes_in(formula: str, attributes: Sequence[Attribute]) -> list[Attribute]:
    found = (attribute_called(name, attributes) for _, name in read_formula(formula).names)
    return [each for each in found if each]


def weapons_using(attribute: Attribute) -> list[Weapon]:
    """List the weapons and spells whose formula or save names the attribute."""
    attributes = list(Attribute.objects.filter(campaign=attribute.campaign_id))
    weapons = Weapon.objects.filter(character__campaign=attribute.campaign_id)
    formulas = weapons.order_by().values_list("formula", flat=True).distinct()
    naming = [each for each in formulas if attribute in attributes_in(each, attributes)]
    users = weapons.filter(formula__in=naming) | weapons.filter(save_attribute=attribute)
    return list(users.select_related("character"))


def rename_in_formulas(attribute: Attribute) -> None:
    """Put an attribute's new name into the formulas. Call before the attribute is saved."""
    before = list(Attribute.objects.filter(campaign=attribute.campaign_id))

    def new_name(name: str) -> str:
        return attribute.name if attribute_called(name, before) == attribute else name

    weapons = weapons_using(attribute)
    for weapon in weapons:
        weapon.formula = read_formula(weapon.formula).written(new_name)
    Weapon.objects.bulk_update(weapons, ["formula"])
