from django.urls import include, path

_at_the_table = [
    path("", include("rolls.checks.urls")),
    path("", include("rolls.table.urls")),
    path("", include("rolls.calls.urls")),
    path("", include("rolls.challenges.urls")),
    path("", include("rolls.fights.urls")),
    path("", include("rolls.health.urls")),
    path("", include("rolls.spells.urls")),
    path("", include("rolls.counters.urls")),
    path("", include("rolls.growth.urls")),
    path("", include("rolls.applying.urls")),
    path("", include("rolls.conditions.urls")),
    path("", include("rolls.party.urls")),
    path("", include("rolls.prep.urls")),
    path("", include("rolls.fixes.urls")),
    path("", include("rolls.free_rolls.urls")),
    path("", include("rolls.notes.urls")),
    path("", include("rolls.journal.urls")),
]

urlpatterns = [
    path("c/<campaign_id>/", include(_at_the_table)),
    path("", include("rolls.transfer.urls")),
    path("", include("rolls.reference.urls")),
    path("", include("rolls.history.urls")),
    path("", include("rolls.statistics.urls")),
    path("", include("rolls.sessions.urls")),
    path("", include("rolls.screen.urls")),
    path("", include("rolls.pictures.urls")),
]
