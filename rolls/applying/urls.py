from django.urls import path

from . import views

urlpatterns = [
    path("log/<entry_id>/apply-to/", views.apply_roll, name="apply_roll"),
    path("log/<entry_id>/share/<character_id>/", views.change_share, name="change_share"),
]
