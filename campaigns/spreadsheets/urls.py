from django.urls import path

from . import views

urlpatterns = [
    path("c/<campaign_id>/files/", views.files, name="files"),
    path("c/<campaign_id>/files/paste/", views.paste_stat_blocks, name="paste_stat_blocks"),
    path("c/<campaign_id>/files/import/", views.import_table, name="import_table"),
    path("c/<campaign_id>/files/export/<kind>.<form>", views.download_table, name="export_table"),
]
