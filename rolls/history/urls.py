from django.urls import path

from . import views

urlpatterns = [
    path("c/<campaign_id>/history/", views.history, name="history"),
    path("c/<campaign_id>/history/csv/", views.history_csv, name="history_csv"),
    path("c/<campaign_id>/sessions/<session_id>/markdown/", views.session_markdown, name="session_markdown"),
]
