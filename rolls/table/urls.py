from django.urls import path

from . import views

urlpatterns = [
    path("", views.table, name="table"),
    path("board/", views.board, name="board"),
    path("log/", views.log, name="log"),
]
