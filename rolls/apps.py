from importlib import import_module

from django.apps import AppConfig


class RollsConfig(AppConfig):
    name = "rolls"

    def ready(self) -> None:
        import_module("rolls.live.receivers")
        import_module("rolls.receivers")
