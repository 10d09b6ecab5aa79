from django.urls import path

from . import views

urlpatterns = [
    path("", views.table, name="table"),
    path("stream/", views.stream, name="stream"),
    path("log/", views.log, name="log"),
]
