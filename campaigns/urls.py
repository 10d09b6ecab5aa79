from django.urls import include, path

urlpatterns = [
    path("", include("campaigns.manage.urls")),
    path("", include("campaigns.sheets.urls")),
    path("", include("campaigns.skills.urls")),
    path("", include("campaigns.spreadsheets.urls")),
    path("", include("campaigns.seats.urls")),
    path("", include("campaigns.accounts.urls")),
]
