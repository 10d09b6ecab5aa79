import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from whitenoise import WhiteNoise

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = WhiteNoise(
    get_wsgi_application(),
    settings.STATIC_ROOT,
    settings.STATIC_URL,
    # Under DEBUG, pages name the files without their hashes.
    max_age=0 if settings.DEBUG else 60,
    immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    allow_all_origins=False,
)
