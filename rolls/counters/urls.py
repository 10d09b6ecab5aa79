from django.urls import path

from . import views

urlpatterns = [
    path("as/<character_id>/counter/<key>/", views.change_counter, name="change_counter"),
    path("as/<character_id>/counter/<key>/step/", views.step_counter, name="step_counter"),
    path("rest/", views.rest, name="rest"),
]
