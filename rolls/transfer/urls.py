from django.urls import path

from . import campaign_views, table_views

urlpatterns = [
    path("c/<campaign_id>/files/", table_views.files, name="files"),
    path("c/<campaign_id>/files/import/", table_views.import_table, name="import_table"),
    path("c/<campaign_id>/files/export/", campaign_views.download_campaign, name="export_campaign"),
    path("c/<campaign_id>/files/export/<kind>.<form>", table_views.download_table, name="export_table"),
    path("campaigns/import/", campaign_views.import_campaign, name="import_campaign"),
]
