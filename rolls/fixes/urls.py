from django.urls import path

from . import views

urlpatterns = [
    path("log/<entry_id>/", views.show, name="entry"),
    path("log/<entry_id>/hero/", views.late_hero, name="late_hero"),
    path("log/<entry_id>/correct/", views.correct, name="correct"),
    path("log/<entry_id>/void/", views.void, name="void"),
    path("log/<entry_id>/reveal/", views.reveal, name="reveal"),
    path("log/<entry_id>/hide/", views.hide, name="hide"),
    path("calls/<call_id>/reveal-rolls/", views.reveal_rolls, name="reveal_rolls"),
]
