from django.urls import path

from . import views

urlpatterns = [
    path("c/<campaign_id>/sessions/", views.sessions, name="sessions"),
    path("c/<campaign_id>/sessions/<session_id>/", views.recap, name="recap"),
    path("c/<campaign_id>/session/", views.session_dialog, name="session_dialog"),
    path("c/<campaign_id>/session/<session_id>/", views.session_dialog, name="edit_session"),
]
