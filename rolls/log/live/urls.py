from django.urls import path

from . import views

urlpatterns = [path("c/<campaign_id>/stream/", views.stream, name="stream")]
