from django.urls import path

from . import views

urlpatterns = [
    path("grant/", views.grant, name="grant"),
    path("as/<character_id>/improve/", views.spend, name="spend_grants"),
    path("growth/<entry_id>/take-back/", views.take_back, name="take_back_growth"),
]
