from django.urls import include, path

from . import errors, views

urlpatterns = [
    path("", include("rolls.urls")),
    path("", include("campaigns.urls")),
    path("address/", views.pick_address, name="pick_address"),
    path("backup/", views.download_backup, name="download_backup"),
    path("healthz", views.healthz, name="healthz"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
