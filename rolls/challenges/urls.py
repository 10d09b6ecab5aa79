from django.urls import URLPattern, URLResolver, include, path

from . import move_views, views

_of_a_character = [
    path("", move_views.act_for, name="challenge_for"),
    path("help/", move_views.help_out, name="help_challenge"),
    path("pass/", move_views.pass_turn, name="pass_turn"),
    path("propose/", move_views.propose, name="propose_skill"),
    path("<skill_id>/", move_views.attempt, name="attempt"),
]
_of_a_challenge: list[URLPattern | URLResolver] = [
    path("for/<character_id>/", include(_of_a_character)),
    path("", views.edit, name="edit_challenge"),
    path("again/", views.edit, {"as_copy": True}, name="run_again"),
    path("close/", views.close, name="close_challenge"),
    path("story/", views.story, name="challenge_story"),
    path("allow/<skill_id>/", move_views.allow, name="allow_skill"),
    path("decline/<skill_id>/", move_views.decline, name="decline_skill"),
    path("award/", move_views.award, name="award"),
    path("next/", move_views.next_turn, name="next_turn"),
    path("won/", move_views.end, {"ending": "won"}, name="win_challenge"),
    path("lost/", move_views.end, {"ending": "lost"}, name="lose_challenge"),
]
urlpatterns = [
    path("challenge/", views.edit, name="new_challenge"),
    path("challenges/<challenge_id>/", include(_of_a_challenge)),
    path("moves/<entry_id>/take-back/", move_views.take_back, name="take_back"),
    path("moves/<entry_id>/accept-loss/", move_views.accept_loss, name="accept_loss"),
]
