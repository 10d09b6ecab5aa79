from django.urls import path

from . import views

urlpatterns = [
    path("note/", views.write, name="note"),
    path("notes/<note_id>/", views.edit, name="edit_note"),
    path("notes/<note_id>/delete/", views.delete, name="delete_note"),
]
