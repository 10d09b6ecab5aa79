from django.urls import path

from . import views

urlpatterns = [
    path("as/<character_id>/condition/<name>/", views.condition, name="condition"),
]
