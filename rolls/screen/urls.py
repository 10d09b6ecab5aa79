from django.urls import path

from . import views

urlpatterns = [
    path("c/<campaign_id>/manage/table-screen/", views.screen_settings, name="screen_settings"),
    path("screen/<token>/", views.screen, name="screen"),
    path("screen/<token>/stream/", views.screen_stream, name="screen_stream"),
]
