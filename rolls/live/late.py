from importlib import import_module
from typing import Any

from django.utils.functional import SimpleLazyObject

cards: Any = SimpleLazyObject(lambda: import_module("rolls.cards"))
