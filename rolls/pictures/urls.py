from django.urls import path

from . import views

urlpatterns = [
    path("c/<campaign_id>/pictures/<picture_id>/", views.picture, name="picture"),
    path("c/<campaign_id>/pictures/<picture_id>/large/", views.enlarge, name="enlarge_picture"),
    path("screen/<token>/pictures/<picture_id>/", views.on_screen, name="screen_picture"),
]
