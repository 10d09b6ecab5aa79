from django.urls import path

from . import views

urlpatterns = [
    path("as/<character_id>/health/", views.change_health, name="change_health"),
    path("as/<character_id>/death-save/", views.death_save, name="death_save"),
    path("as/<character_id>/down/", views.mark_down, name="mark_down"),
    path("log/<entry_id>/health-back/", views.take_back_health, name="take_back_health"),
    path("log/<entry_id>/health-put-back/", views.put_back_health, name="put_back_health"),
]
