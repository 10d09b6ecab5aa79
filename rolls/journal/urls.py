from django.urls import path

from . import views

urlpatterns = [
    path("journal/", views.journal, name="journal"),
    path("journal/new/", views.edit, name="new_page"),
    path("journal/<page_id>/", views.show, name="journal_page"),
    path("journal/<page_id>/edit/", views.edit, name="edit_page"),
    path("journal/<page_id>/delete/", views.set_deleted, {"deleted": True}, name="delete_page"),
    path("journal/<page_id>/restore/", views.set_deleted, {"deleted": False}, name="restore_page"),
    path("journal/<page_id>/erase/", views.erase, name="erase_page"),
    path("journal/<page_id>/versions/<version_id>/", views.version, name="page_version"),
    path("journal/<page_id>/cards/<entry_id>/remove/", views.remove_card, name="remove_card"),
    path("log/<entry_id>/journal/", views.add_card, name="add_card"),
]
