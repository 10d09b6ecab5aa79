from django.urls import include, path

from rolls.models import Call

from . import clue_views, views
from .kinds import kind_of

_call = [
    path("answer/<character_id>/", views.answer, name="answer"),
    path("answer/<character_id>/<subject_id>/", views.answer, name="answer"),
    path("help/<character_id>/", views.help_out, name="help"),
    path("lead/", views.lead, name="lead"),
    path("rest/", views.roll_rest, name="roll_rest"),
    path("reveal/", views.reveal, name="reveal_call"),
    path("cancel/", views.cancel, name="cancel_call"),
    path("repeat/", views.repeat, name="repeat_call"),
    *(url for mode in Call.Mode.values for url in kind_of(mode).urls),
]

urlpatterns = [
    path("call/<mode>/", views.new, name="new_call"),
    path("calls/<call_id>/", include(_call)),
    path("log/<entry_id>/no-hero/", clue_views.decline_hero, name="decline_hero"),
    path("clues/<clue_id>/share/", clue_views.share, name="share_clue"),
    path("clues/<clue_id>/take-back/", clue_views.take_back, name="take_back_clue"),
    path("clues/<clue_id>/show/", clue_views.show_held, name="show_held_clue"),
]
