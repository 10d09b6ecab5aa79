from django.urls import path

from . import views

urlpatterns = [
    path("as/<character_id>/", views.pad, name="pad"),
    path("as/<character_id>/hero/", views.hero_points, name="hero_points"),
    path("as/<character_id>/away/", views.away, name="away"),
    path("refill/", views.refill, name="refill"),
    path("tactics/", views.tactics, name="tactics"),
]
