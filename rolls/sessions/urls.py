from django.urls import path

from . import views

urlpatterns = [
    path("c/<campaign_id>/sessions/", views.sessions, name="sessions"),
    path("c/<campaign_id>/sessions/<session_id>/", views.recap, name="recap"),
    path("c/<campaign_id>/sessions/<session_id>/markdown/", views.markdown, name="session_markdown"),
    path("c/<campaign_id>/sessions/<session_id>/chat/", views.chat, name="session_chat"),
    path("c/<campaign_id>/sessions/<session_id>/merge/", views.merge, name="merge_session"),
    path("c/<campaign_id>/sessions/<session_id>/delete/", views.delete, name="delete_session"),
    path("c/<campaign_id>/last-time/", views.last_time, name="last_time"),
    path("c/<campaign_id>/last-time/close/", views.close, name="close_last_time"),
    path("c/<campaign_id>/session/", views.session_dialog, name="session_dialog"),
    path("c/<campaign_id>/session/<session_id>/", views.session_dialog, name="edit_session"),
]
