from django.urls import path

from campaigns.spreadsheets import views as table_views

from . import adventure_views, campaign_views

urlpatterns = [
    path("c/<campaign_id>/files/", table_views.files, name="files"),
    path("c/<campaign_id>/files/import/", table_views.import_table, name="import_table"),
    path("c/<campaign_id>/files/export/", campaign_views.download_campaign, name="export_campaign"),
    path("c/<campaign_id>/files/export/<kind>.<form>", table_views.download_table, name="export_table"),
    path("c/<campaign_id>/prep/export/", adventure_views.download_adventure, name="export_adventure"),
    path("c/<campaign_id>/prep/import/", adventure_views.import_adventure, name="import_adventure"),
    path("c/<campaign_id>/prep/copy/", adventure_views.copy, name="copy_campaign"),
    path("campaigns/import/", campaign_views.import_campaign, name="import_campaign"),
]
