from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RollsConfig(AppConfig):
    name = "rolls"

    def ready(self) -> None:
        import_module("rolls.log.live.receivers")
        import_module("rolls.receivers")
        import_module("rolls.challenges.last_chance")
        import_module("rolls.calls.clues")
        import_module("rolls.counters.services")
        post_migrate.connect(import_module("rolls.planner").describe_log, sender=self)
