from django.urls import path

from . import adventure_views, campaign_views

urlpatterns = [
    path("c/<campaign_id>/files/export/", campaign_views.download_campaign, name="export_campaign"),
    path("c/<campaign_id>/prep/export/", adventure_views.download_adventure, name="export_adventure"),
    path("c/<campaign_id>/prep/import/", adventure_views.import_adventure, name="import_adventure"),
    path("c/<campaign_id>/prep/copy/", adventure_views.copy, name="copy_campaign"),
    path("campaigns/import/", campaign_views.import_campaign, name="import_campaign"),
]
