from django.urls import path

from . import views

urlpatterns = [
    path("roll/<character_id>/<subject_id>/", views.roll, name="roll"),
]
