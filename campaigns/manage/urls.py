from django.urls import include, path

from . import views

_campaign = [
    path("manage/", views.manage, name="manage"),
    path("archive/", views.archive, {"archived": True}, name="archive_campaign"),
    path("restore/", views.archive, {"archived": False}, name="restore_campaign"),
    path("delete/", views.delete_campaign, name="delete_campaign"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.new_campaign, name="new_campaign"),
    path("c/<campaign_id>/", include(_campaign)),
]
