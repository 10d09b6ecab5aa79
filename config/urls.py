from django.urls import include, path

urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("rolls.urls")),
]
