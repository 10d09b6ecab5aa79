from django.urls import path

from . import sheet, views

urlpatterns = [
    path("c/<campaign_id>/rules/", views.rules, name="rules"),
    path("c/<campaign_id>/rules/no-primer/", views.decline_primer, name="decline_primer"),
    path("c/<campaign_id>/house-rules/", views.edit_house_rules, name="house_rules"),
    path("c/<campaign_id>/party/", views.party, name="party"),
    path("c/<campaign_id>/sheets/<character_id>/", sheet.character_sheet, name="character"),
    path("c/<campaign_id>/odds/", views.odds, name="odds"),
]
