from django.urls import path

from . import lists, views

urlpatterns = [
    path("", views.table, name="table"),
    path("stream/", views.stream, name="stream"),
    path("receipts/", views.receipts, name="receipts"),
    path("log/", views.log, name="log"),
    path("lists/<listing>/", lists.long_list, name="long_list"),
]
