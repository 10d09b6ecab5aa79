from django.urls import path

from . import views

urlpatterns = [
    path("c/<campaign_id>/history/", views.history, name="history"),
    path("c/<campaign_id>/history/csv/", views.history_csv, name="history_csv"),
]
