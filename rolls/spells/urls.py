from django.urls import path

from . import views

urlpatterns = [path("as/<character_id>/cast/<weapon_id>/", views.cast, name="cast")]
