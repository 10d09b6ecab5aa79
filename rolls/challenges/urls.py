from django.urls import path

from . import views

urlpatterns = [
    path("challenge/", views.edit, name="new_challenge"),
    path("challenges/<challenge_id>/", views.edit, name="edit_challenge"),
    path("challenges/<challenge_id>/start/", views.start, name="start_challenge"),
    path("challenges/<challenge_id>/close/", views.close, name="close_challenge"),
    path("challenges/<challenge_id>/for/<character_id>/", views.roll_for, name="challenge_for"),
    path("challenges/<challenge_id>/for/<character_id>/<skill_id>/", views.attempt, name="attempt"),
]
