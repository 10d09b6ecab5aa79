from django.urls import path

from . import views

urlpatterns = [
    path("dice/", views.roll, name="free_roll"),
    path("as/<character_id>/dice/", views.roll, name="free_roll"),
]
