from django.urls import path

from . import views

urlpatterns = [
    path("round/", views.advance, name="advance_round"),
    path("round/npcs/", views.declare_npcs, name="declare_npcs"),
    path("as/<character_id>/initiative/", views.declare, name="declare"),
    path("as/<character_id>/damage/<weapon_id>/", views.damage, name="damage"),
    path("as/<character_id>/damage/<weapon_id>/<entry_id>/", views.damage, name="damage"),
]
